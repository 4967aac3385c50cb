//! Finds the programs that matches share.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::json;

use crate::tools::arena::results::matches::Match;
use crate::tools::matches::log_format::{Checksums, GameTerms, Side};

/// Matches of one game that a chain of shared programs ties together.
#[derive(Default)]
pub struct Field<'a> {
    pub labels: Vec<&'a str>,
    pub meetings: Vec<Meeting<'a>>,
}

/// A match, with its place among all matches and the places of A and B in its field.
pub struct Meeting<'a> {
    pub played: &'a Match,
    pub place: usize,
    pub programs: [usize; 2],
}

/// A program is the same in two matches if its name, its settings and its files are.
pub fn fields(matches: &[Match]) -> Vec<Field<'_>> {
    let mut known: HashMap<String, Vec<(&Checksums, usize)>> = HashMap::new();
    // Each program leads to another of its field, and so in the end to the field's first.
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
    let mut places = vec![None; leaders.len()];
    for ((place, played), ids) in matches.iter().enumerate().zip(sides).filter(|(_, [a, b])| a != b)
    {
        let field = fields.entry(leader(&mut leaders, ids[0])).or_default();
        let programs = Side::ALL.map(|side| {
            *places[ids[side.index()]].get_or_insert_with(|| {
                field.labels.push(played.settings.entrant(side).label());
                field.labels.len() - 1
            })
        });
        field.meetings.push(Meeting { played, place, programs });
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
