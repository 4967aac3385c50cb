//! Sorts the games of several logs into matches.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::tools::arena::log;
use crate::tools::arena::output::counted;
use crate::tools::arena_log::{LogLine, MatchSettings, PlayedGame};

/// The games played under the same settings.
pub struct Match {
    pub settings: MatchSettings,
    pub games: Vec<PlayedGame>,
    /// Where in `games` each game number is.
    places: HashMap<u32, usize>,
}

pub fn merge(logs: &[PathBuf]) -> Result<Vec<Match>> {
    let mut matches: Vec<Match> = Vec::new();
    for path in logs {
        let mut replayed = 0;
        for LogLine { settings, game, .. } in log::read::<MatchSettings, PlayedGame>(path)? {
            let settings = MatchSettings { shard: None, ..settings };
            let is_same = |known: &Match| {
                MatchSettings { games: settings.games, ..known.settings.clone() } == settings
            };
            let place = matches.iter().position(is_same).unwrap_or_else(|| {
                let (games, places) = Default::default();
                matches.push(Match { settings: settings.clone(), games, places });
                matches.len() - 1
            });
            replayed += u64::from(!matches[place].add(settings.games, game));
        }
        if replayed > 0 {
            eprintln!(
                "warning: left out {} of {}, played a second time under the same settings; \
                 another --seed gives new games",
                counted(replayed, "game"),
                path.display()
            );
        }
    }
    ensure!(!matches.is_empty(), "there is no game in the logs");
    // A sequential test depends on the order in which its games ended.
    for unordered in matches.iter_mut().filter(|it| it.settings.sprt.is_none()) {
        unordered.games.sort_by_key(|game| game.number);
    }
    Ok(matches)
}

impl Match {
    /// Counts each game number once. Fails if another game holds this one's number.
    fn add(&mut self, planned_games: u32, game: PlayedGame) -> bool {
        self.settings.games = self.settings.games.max(planned_games);
        let place = *self.places.entry(game.number).or_insert(self.games.len());
        match self.games.get(place) {
            Some(known) => *known == game,
            None => {
                self.games.push(game);
                true
            }
        }
    }
}
