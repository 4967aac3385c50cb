//! Proofs.

use serde_json::{Value, json};

use super::effort::Effort;
use super::search::Searcher;
use crate::inarow::rules::Game;

pub fn solve(searcher: &mut Searcher, game: &Game, effort: Effort) -> Value {
    let best = &searcher.analyze(game, effort, 1)["candidates"][0];
    let turn = Some(&best["line"][0]).filter(|_| best["proof"]["result"] == "win");
    json!({ "proof": best["proof"], "turn": turn, "progress": format!("{} visits", best["visits"]) })
}
