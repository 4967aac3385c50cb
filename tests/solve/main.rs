//! `yukmok solve`, `verify` and `book`, and the bot's play from a book.
#![cfg(feature = "interactive")]

mod book;
#[path = "../common/mod.rs"]
mod common;
mod proofs;

use std::path::Path;

use serde_json::Value;

use common::{Run, run, yukmok};

/// White's reply is far from the centre, and loses to a quiet turn.
const LOST: &str = "9,9 6,7 9,12";

fn attempt(folder: &Path, words: &str) -> Run {
    run(
        yukmok(words).current_dir(folder).env("YUKMOK_MEMORY", "256").env_remove("CLICOLOR_FORCE"),
        "",
    )
}

fn text(folder: &Path, words: &str) -> String {
    let run = attempt(folder, words);
    assert_eq!(run.status, Some(0), "{words}: {run:?}");
    run.stdout.join("\n")
}

fn json(folder: &Path, words: &str) -> Value {
    serde_json::from_str(&text(folder, &format!("{words} --json"))).unwrap()
}

fn refusal(folder: &Path, words: &str) -> String {
    let run = attempt(folder, words);
    assert!(matches!(run.status, Some(1 | 2)) && run.stdout.is_empty(), "{words}: {run:?}");
    run.stderr
}

/// The cells of a turn in JSON, as the protocol writes them.
fn stones(turn: &Value) -> String {
    let cells = turn.as_array().unwrap().iter().map(|cell| format!("{},{}", cell[0], cell[1]));
    cells.collect::<Vec<_>>().join(" ")
}

fn fixtures() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
}
