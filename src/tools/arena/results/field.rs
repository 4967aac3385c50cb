//! Finds the programs that matches share.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::json;

use super::score::Match;
use crate::tools::matches::log_format::{Checksums, GameTerms, Side};

/// Programs that can be rated on one scale, because a chain of matches connects them all.
#[derive(Default)]
pub struct Field<'a> {
    pub labels: Vec<&'a str>,
    pub meetings: Vec<Meeting<'a>>,
}

/// A match, with its index among all matches and the indices of A and B in its field.
pub struct Meeting<'a> {
    pub played: &'a Match,
    pub index: usize,
    pub programs: [usize; 2],
}

impl<'a> Field<'a> {
    /// Its matches that are part of a tournament.
    fn pairings(&self) -> impl Iterator<Item = &Meeting<'a>> {
        self.meetings.iter().filter(|it| it.played.settings.pairing.is_some())
    }

    /// Whether no match is missing from a tournament, and no game from a match.
    pub fn is_finished(&self) -> bool {
        let planned = self.pairings().filter_map(|it| it.played.settings.pairing).map(|it| it.of);
        self.pairings().count() >= planned.max().unwrap_or(0) as usize
            && self.meetings.iter().all(|it| it.played.is_finished())
    }

    /// For the first entrant of each tournament, its matches. It is A in all of them.
    pub fn matches_of_first_entrants(&self) -> impl Iterator<Item = Vec<&'a Match>> {
        let index = |it: &Meeting| it.played.settings.index();
        let first = self.pairings().map(index).min();
        let openers = self.pairings().filter(|it| Some(index(it)) == first);
        BTreeSet::from_iter(openers.map(|it| it.programs[0])).into_iter().map(|program| {
            self.pairings().filter(|it| it.programs[0] == program).map(|it| it.played).collect()
        })
    }
}

/// A program is the same in two matches if its name, its settings and its files are.
pub fn fields(matches: &[Match]) -> Vec<Field<'_>> {
    let mut known: HashMap<String, Vec<(&Checksums, usize)>> = HashMap::new();
    // Programs are numbered as they appear, and a field is known by its lowest number. This holds
    // that number for each program.
    let mut firsts: Vec<usize> = Vec::new();
    let mut sides = Vec::new();
    for played in matches {
        let ids = Side::ALL.map(|side| {
            let key = json!([game_of(&played.settings.terms), played.settings.entrant(side)]);
            let (versions, files) =
                (known.entry(key.to_string()).or_default(), &played.files[side.index()]);
            let same = versions.iter().find(|(other, _)| files.difference(other).is_none());
            same.map(|&(_, id)| id).unwrap_or_else(|| {
                versions.push((files, firsts.len()));
                *firsts.push_mut(firsts.len())
            })
        });
        // The match makes one field of A's and B's.
        let [a, b] = ids.map(|id| firsts[id]);
        firsts.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
        sides.push(ids);
    }
    let mut fields: BTreeMap<usize, Field> = BTreeMap::new();
    let mut indices = vec![None; firsts.len()];
    for ((index, played), ids) in matches.iter().enumerate().zip(sides).filter(|(_, [a, b])| a != b)
    {
        let field = fields.entry(firsts[ids[0]]).or_default();
        let programs = Side::ALL.map(|side| {
            *indices[ids[side.index()]].get_or_insert_with(|| {
                field.labels.push(played.settings.entrant(side).label());
                field.labels.len() - 1
            })
        });
        field.meetings.push(Meeting { played, index, programs });
    }
    fields.into_values().collect()
}

/// The labels, with `#2`, `#3` and so on after those that came before.
pub fn distinct_names<'a>(labels: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |label: &str| {
        let mut names =
            [label.to_owned()].into_iter().chain((2..).map(|n| format!("{label} #{n}")));
        names.find(|name| taken.insert(name.clone())).expect("the numbers do not end")
    };
    labels.into_iter().map(name).collect()
}

/// The board and the rules. Ratings hold across blocks and openings.
fn game_of(terms: &GameTerms) -> String {
    match terms {
        GameTerms::Connect6(terms) => format!("{} {}", terms.size, terms.rules),
        GameTerms::Tictactoe(terms) => format!("{} {}", terms.size, terms.k),
        GameTerms::Battleship(terms) => terms.to_string(),
    }
}
