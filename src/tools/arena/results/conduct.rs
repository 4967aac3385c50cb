//! How a program behaved: its faults, and the time that it took.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::tools::matches::log_format::{FaultKind, PlayedGame, Side};

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Conduct {
    faults: BTreeMap<FaultKind, u64>,
    turns: u64,
    mean_ms: f64,
    worst_ms: f64,
}

impl Conduct {
    /// From games, each with the side that the program had in it.
    pub fn of<'a>(games: impl IntoIterator<Item = (&'a PlayedGame, Side)>) -> Self {
        let (mut conduct, mut total_micros) = (Self::default(), 0);
        for (game, side) in games {
            if let Some(fault) = game.fault_of(side) {
                *conduct.faults.entry(fault.kind).or_default() += 1;
            }
            for &micros in &game.turn_micros[side.index()] {
                conduct.turns += 1;
                conduct.worst_ms = conduct.worst_ms.max(micros as f64 / 1000.0);
                total_micros += u128::from(micros);
            }
        }
        Self { mean_ms: total_micros as f64 / 1000.0 / conduct.turns.max(1) as f64, ..conduct }
    }

    pub fn fault_count(&self) -> u64 {
        self.faults.values().sum()
    }

    pub fn fault_text(&self) -> String {
        let kinds: Vec<_> = self.faults.iter().map(|(kind, n)| format!("{n} {kind}")).collect();
        if kinds.is_empty() { "none".into() } else { kinds.join(", ") }
    }

    pub fn time_text(&self) -> String {
        match self.turns {
            0 => "played no turn".into(),
            _ => format!("mean {:.2} ms, worst {:.2} ms", self.mean_ms, self.worst_ms),
        }
    }
}
