//! Finds the programs that matches share.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::json;

use super::score::Match;
use crate::tools::matches::log_format::{Checksums, GameTerms, Side};

/// Matches of one game that a chain of shared programs ties together.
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

    /// The matches of a tournament's first entrant, which is A in each of them.
    pub fn matches_of_first_entrant(&self) -> Vec<&'a Match> {
        let first = self.pairings().min_by_key(|it| it.played.settings.index());
        let own = self
            .pairings()
            .filter(|it| first.is_some_and(|first| it.programs[0] == first.programs[0]));
        own.map(|it| it.played).collect()
    }
}

/// A program is the same in two matches if its name, its settings and its files are.
pub fn fields(matches: &[Match]) -> Vec<Field<'_>> {
    let mut known: HashMap<String, Vec<(&Checksums, usize)>> = HashMap::new();
    // A union-find forest: following these links from a program leads to its field's first one.
    let mut leaders: Vec<usize> = Vec::new();
    let mut sides = Vec::new();
    for played in matches {
        let ids = Side::ALL.map(|side| {
            let key = json!([game_of(&played.settings.terms), played.settings.entrant(side)]);
            let (versions, files) =
                (known.entry(key.to_string()).or_default(), &played.files[side.index()]);
            let same = versions.iter().find(|(other, _)| files.difference(other).is_none());
            same.map(|&(_, id)| id).unwrap_or_else(|| {
                versions.push((files, leaders.len()));
                *leaders.push_mut(leaders.len())
            })
        });
        let [a, b] = ids.map(|id| leader(&mut leaders, id));
        leaders[a.max(b)] = a.min(b);
        sides.push(ids);
    }
    let mut fields: BTreeMap<usize, Field> = BTreeMap::new();
    let mut indices = vec![None; leaders.len()];
    for ((index, played), ids) in matches.iter().enumerate().zip(sides).filter(|(_, [a, b])| a != b)
    {
        let field = fields.entry(leader(&mut leaders, ids[0])).or_default();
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

fn leader(leaders: &mut [usize], mut id: usize) -> usize {
    while leaders[id] != id {
        leaders[id] = leaders[leaders[id]];
        id = leaders[id];
    }
    id
}
