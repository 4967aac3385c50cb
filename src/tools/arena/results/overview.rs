//! What games show whoever played them: how they ended, which colour won, and which repeat.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use serde::Serialize;

use super::matches::Match;
use super::score::Results;
use crate::tools::matches::log_format::{GameTerms, Play, PlayedGame};

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Overview {
    endings: BTreeMap<&'static str, u64>,
    /// Black's results, or in Battleship those of the side that fired first.
    first_mover: Results,
    /// Games that were played out just as an earlier one of their match was.
    repeats: usize,
}

impl Overview {
    pub fn of<'a>(matches: impl IntoIterator<Item = &'a Match>) -> Self {
        let (mut overview, hasher) = (Self::default(), RandomState::new());
        for Match { settings, games, .. } in matches {
            let mut seen = HashSet::new();
            for game in games {
                *overview.endings.entry(ending(&settings.terms, game)).or_default() += 1;
                overview.first_mover.add(game, game.first);
                let is_new =
                    game.fault.is_some() || seen.insert(hasher.hash_one(game.play.fingerprint()));
                overview.repeats += usize::from(!is_new);
            }
        }
        overview
    }

    pub fn rows(&self, terms: &GameTerms) -> Vec<(&'static str, String)> {
        let Self { endings, first_mover, repeats } = self;
        let games = first_mover.games();
        if games == 0 {
            return Vec::new();
        }
        let mut endings: Vec<_> = endings.iter().collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let counts =
            endings.iter().map(|(ending, count)| format!("{count} {}", ending.replace('-', " ")));
        let (heading, remedy) = match terms {
            GameTerms::Battleship(_) => {
                ("First to fire", "let the programs choose their own seeds")
            }
            GameTerms::Connect6(_) | GameTerms::Tictactoe(_) => {
                ("Black scores", "vary the games with --openings or --blocks")
            }
        };
        let mut rows = vec![
            ("Endings", counts.collect::<Vec<_>>().join(", ")),
            (heading, first_mover.to_string()),
        ];
        if *repeats > 0 {
            let warning = format!(
                "{repeats} of {games} games repeat an earlier one and prove nothing, so the \
                 interval is too narrow; {remedy}"
            );
            rows.push(("Warning", warning));
        }
        rows
    }
}

fn ending(terms: &GameTerms, game: &PlayedGame) -> &'static str {
    let run = match &game.play {
        Play::Stones(moves) => moves.line.split_whitespace().count(),
        Play::Battleship { .. } => 0,
    };
    match (terms, run) {
        _ if game.fault.is_some() => "fault",
        _ if game.winner.is_none() && has_empty_cells(terms, game) => "dead-position",
        _ if game.winner.is_none() => "full-board",
        (GameTerms::Battleship(_), _) => "fleet-sunk",
        (GameTerms::Tictactoe(_), _) => "line",
        (GameTerms::Connect6(_), 0) => "resignation",
        (GameTerms::Connect6(_), ..=6) => "six",
        (GameTerms::Connect6(_), _) => "overline",
    }
}

fn has_empty_cells(terms: &GameTerms, game: &PlayedGame) -> bool {
    let Play::Stones(moves) = &game.play else { return false };
    let taken = moves.turns().chain([&*moves.blocks]).flat_map(str::split_whitespace).count();
    terms.variant().is_ok_and(|variant| taken < variant.cells().len())
}
