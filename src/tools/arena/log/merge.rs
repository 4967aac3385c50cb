//! Sorts the games of several logs into series: matches, or the runs of shooters. Games belong to
//! one series if they were played under the same settings, by the same version of each program.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};

use crate::tools::arena::games::battleship::shoot::{ShootSettings, Sinking};
use crate::tools::arena::results::score::Match;
use crate::tools::arena::results::shots::Shooter;
use crate::tools::matches::log_format::{Checksums, LogLine, MatchSettings, Pairing};

#[derive(Default)]
pub struct Merger {
    pub matches: Vec<Match>,
    pub shooters: Vec<Shooter>,
    /// For each set of settings, the index of each series that has them, and its programs' files.
    series: HashMap<String, Vec<(usize, [Checksums; 2])>>,
}

impl Merger {
    /// Adds a game unless its number is taken. Gives `true` if it is taken by a different game.
    pub fn add_game(&mut self, LogLine { settings, game, files, .. }: LogLine) -> bool {
        // A shard of a match, or a match that was extended, is still the same match.
        let (games, pairing) = (settings.games, settings.pairing);
        let any_size = pairing.map(|pairing| Pairing { of: 0, ..pairing });
        let common = MatchSettings { shard: None, games: 0, pairing: any_size, ..settings };
        let (index, files) = self.find(json!(common), files, self.matches.len());
        if index == self.matches.len() {
            self.matches.push(Match::new(common));
        }
        let played = &mut self.matches[index];
        played.files = files;
        played.settings.games = played.settings.games.max(games);
        played.settings.pairing = played.settings.pairing.max(pairing);
        let is_other = played.game(game.number).is_some_and(|known| *known != game);
        played.add(game);
        is_other
    }

    /// [`Self::add_game`] for a game of `shoot`.
    pub fn add_sinking(&mut self, line: LogLine<ShootSettings, Sinking>) -> Result<bool> {
        let (index, _) = self.find(json!(line.settings), line.files, self.shooters.len());
        if index == self.shooters.len() {
            self.shooters.push(Shooter::new(line.settings)?);
        }
        let shooter = &mut self.shooters[index];
        let is_other = shooter.games.get(&line.game.number).is_some_and(|it| *it != line.game);
        shooter.add(line.game).map(|()| is_other)
    }

    /// The index of a game's series, which is `next` if it is new, and all its programs' files.
    fn find(
        &mut self,
        settings: Value,
        files: Vec<Checksums>,
        next: usize,
    ) -> (usize, [Checksums; 2]) {
        let all = self.series.entry(settings.to_string()).or_default();
        let changed = |(_, known): &(_, [Checksums; 2])| {
            files.iter().zip(known).find_map(|(new, old)| new.difference(old))
        };
        let place = all.iter().rposition(|series| changed(series).is_none()).unwrap_or_else(|| {
            if let Some(file) = all.last().and_then(changed) {
                eprintln!(
                    "warning: {file} is not the same in all the logs, so their games stay apart"
                );
            }
            all.push((next, Default::default()));
            all.len() - 1
        });
        all[place].1.iter_mut().zip(files).for_each(|(known, new)| known.0.extend(new.0));
        all[place].clone()
    }
}
