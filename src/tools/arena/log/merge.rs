//! Sorts the games of several logs into matches.

use std::collections::HashMap;

use anyhow::Result;

use crate::tools::arena::results::matches::Match;
use crate::tools::matches::log_format::{Checksums, LogLine, MatchSettings, Pairing};

#[derive(Default)]
pub struct Merger {
    matches: Vec<Match>,
    /// The places of the matches with the same settings. They differ in their programs' files.
    by_settings: HashMap<String, Vec<usize>>,
    /// Where each game is in its match, by the match's place and the game's number.
    by_number: HashMap<(usize, u32), usize>,
}

impl Merger {
    /// Counts each game once, and tells whether another game already had this one's number.
    pub fn add(&mut self, LogLine { settings, game, files, .. }: LogLine) -> Result<bool> {
        let place = self.place_of(&settings, &files)?;
        let known = &mut self.matches[place];
        known.settings.games = known.settings.games.max(settings.games);
        if let Some((known, new)) = known.settings.pairing.as_mut().zip(settings.pairing) {
            known.of = known.of.max(new.of);
        }
        known.files.iter_mut().zip(files).for_each(|(known, new)| known.0.extend(new.0));
        let at = *self.by_number.entry((place, game.number)).or_insert(known.games.len());
        let is_replayed = known.games.get(at).map(|earlier| *earlier != game);
        known.games.extend(is_replayed.is_none().then_some(game));
        Ok(is_replayed == Some(true))
    }

    pub fn into_matches(mut self) -> Vec<Match> {
        // A sequential test depends on the order in which its games ended.
        for unordered in self.matches.iter_mut().filter(|it| it.settings.sprt.is_none()) {
            unordered.games.sort_by_key(|game| game.number);
        }
        // Shards meet a tournament's pairings in different orders.
        self.matches.sort_by_key(|it| it.settings.place());
        self.matches
    }

    /// A shard of a match, or a match that was extended, is still the same match.
    fn place_of(&mut self, settings: &MatchSettings, files: &[Checksums]) -> Result<usize> {
        let pairing = settings.pairing.map(|pairing| Pairing { of: 0, ..pairing });
        let settings = MatchSettings { shard: None, games: 0, pairing, ..settings.clone() };
        let places = self.by_settings.entry(serde_json::to_string(&settings)?).or_default();
        let changed = |place: usize| {
            files.iter().zip(&self.matches[place].files).find_map(|(new, old)| new.difference(old))
        };
        if let Some(&place) = places.iter().rfind(|&&place| changed(place).is_none()) {
            return Ok(place);
        }
        if let Some(file) = places.last().and_then(|&place| changed(place)) {
            eprintln!("warning: {file} is not the same in all the logs, so their games stay apart");
        }
        self.matches.push(Match::new(settings));
        Ok(*places.push_mut(self.matches.len() - 1))
    }
}
