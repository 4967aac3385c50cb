//! Sorts the lines of several logs into series: the games that were played under one set of
//! settings, by one version of each program.

use std::collections::HashMap;

use serde_json::json;

use super::Settings;
use crate::tools::matches::log_format::{Checksums, LogLine};

pub struct Series<S: Settings> {
    pub settings: S,
    /// In the order of the logs.
    pub games: Vec<S::Game>,
    pub files: [Checksums; 2],
}

pub struct Merger<S: Settings> {
    pub all: Vec<Series<S>>,
    /// The indices of the series that have the same settings. Their programs' files differ.
    by_settings: HashMap<String, Vec<usize>>,
    /// Where each game is in its series, by the series' index and the game's number.
    by_number: HashMap<(usize, u32), usize>,
}

impl<S: Settings> Merger<S> {
    pub fn new() -> Self {
        Self { all: Vec::new(), by_settings: HashMap::new(), by_number: HashMap::new() }
    }

    /// Adds a game unless its number is taken. Gives `true` if it is taken by a different game.
    pub fn add(&mut self, LogLine { settings, game, files, .. }: LogLine<S, S::Game>) -> bool {
        let index = self.index_of(settings.common(), &files);
        let series = &mut self.all[index];
        series.settings.widen(&settings);
        series.files.iter_mut().zip(files).for_each(|(known, new)| known.0.extend(new.0));
        let at = *self.by_number.entry((index, S::number(&game))).or_insert(series.games.len());
        if at == series.games.len() {
            series.games.push(game);
            return false;
        }
        series.games[at] != game
    }

    fn index_of(&mut self, settings: S, files: &[Checksums]) -> usize {
        let indices = self.by_settings.entry(json!(settings).to_string()).or_default();
        let changed = |index: usize| {
            files.iter().zip(&self.all[index].files).find_map(|(new, old)| new.difference(old))
        };
        if let Some(&index) = indices.iter().rfind(|&&index| changed(index).is_none()) {
            return index;
        }
        if let Some(file) = indices.last().and_then(|&index| changed(index)) {
            eprintln!("warning: {file} is not the same in all the logs, so their games stay apart");
        }
        self.all.push(Series { settings, games: Vec::new(), files: Default::default() });
        *indices.push_mut(self.all.len() - 1)
    }
}
