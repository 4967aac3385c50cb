//! Log files: reading, merging and resuming them. Their format is in `tools::matches::log_format`.

pub mod checksums;
pub mod file;
pub mod merge;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::tools::matches::log_format::{Entrant, MatchSettings, Pairing, PlayedGame};

/// What a line of a log holds under `match`.
pub trait Settings: Clone + Serialize + DeserializeOwned {
    type Game: PartialEq + Serialize + DeserializeOwned;

    fn number(game: &Self::Game) -> u32;

    /// In the order of their seats.
    fn programs(&self) -> Vec<Entrant>;

    /// These settings without whatever may differ between logs that `report` merges.
    fn common(&self) -> Self {
        self.clone()
    }

    /// Takes on the greater length, if another merged log has one.
    fn widen(&mut self, _other: &Self) {}
}

/// A shard of a match, or a match that was extended, is still the same match.
impl Settings for MatchSettings {
    type Game = PlayedGame;

    fn number(game: &PlayedGame) -> u32 {
        game.number
    }

    fn programs(&self) -> Vec<Entrant> {
        vec![self.a.clone(), self.b.clone()]
    }

    fn common(&self) -> Self {
        let pairing = self.pairing.map(|pairing| Pairing { of: 0, ..pairing });
        Self { shard: None, games: 0, pairing, ..self.clone() }
    }

    fn widen(&mut self, other: &Self) {
        self.games = self.games.max(other.games);
        if let Some((own, other)) = self.pairing.as_mut().zip(other.pairing) {
            own.of = own.of.max(other.of);
        }
    }
}

/// Fails with a sentence on each setting in which a log differs from the run that would resume it.
pub fn ensure_same<S: Serialize + PartialEq>(logged: &S, wanted: &S) -> Result<()> {
    let causes = || differences(&json!(logged), &json!(wanted), "").join("; ");
    ensure!(logged == wanted, "it has other settings: {}", causes());
    Ok(())
}

/// Each setting is named by its flag. Those of one program have its `side` in their names.
fn differences(old: &Value, new: &Value, side: &str) -> Vec<String> {
    let shown = |value: &Value| if value.is_null() { "none".into() } else { value.to_string() };
    let difference = |(key, new): (&String, &Value)| {
        let Some(old) = old.get(key).filter(|&old| old != new) else { return Vec::new() };
        let name = match (key.as_str(), side) {
            ("a" | "b", _) => return differences(old, new, key),
            ("command", _) => format!("command {}", side.to_uppercase()),
            (_, "") => format!("--{key}"),
            _ => format!("--{key}-{side}"),
        };
        vec![format!("{name} was {}, and is now {}", shown(old), shown(new))]
    };
    new.as_object().into_iter().flatten().flat_map(difference).collect()
}
