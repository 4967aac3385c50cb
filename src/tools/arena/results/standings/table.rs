//! The programs of a field in order of strength, and how each did against each.

use std::fmt;

use serde::Serialize;

use super::roster::{Field, distinct_names};
use crate::tools::arena::results::conduct::Conduct;
use crate::tools::arena::results::score::Results;
use crate::tools::matches::log_format::Side;
use crate::tools::matches::stats::{Elo, Encounter, joint_ratings};

#[derive(Serialize)]
pub struct Table {
    /// Best first.
    pub standings: Vec<Standing>,
    /// The results of each row's program against each column's, both in the order of `standings`.
    pub crosstable: Vec<Vec<Option<HeadToHead>>>,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    games: u32,
    #[serde(flatten)]
    results: Results,
    score: Option<f64>,
    elo: Option<Elo>,
    #[serde(flatten)]
    conduct: Conduct,
}

#[derive(Clone, Default, Serialize)]
pub struct HeadToHead {
    #[serde(flatten)]
    pub results: Results,
    /// The places of the matches that these games are from.
    #[serde(skip)]
    pub matches: Vec<usize>,
}

impl Table {
    pub const HEADINGS: [&str; 7] =
        ["#", "Program", "Elo (95%)", "Games", "Score", "Faults", "Time a turn"];

    pub fn new(Field { labels, meetings }: &Field) -> Self {
        let count = labels.len();
        let mut cells: Vec<Vec<Option<HeadToHead>>> = vec![vec![None; count]; count];
        let (mut games_of, mut encounters) = (vec![Vec::new(); count], Vec::new());
        for meeting in meetings.iter().filter(|it| !it.played.games.is_empty()) {
            let (games, programs) = (&meeting.played.games, meeting.programs);
            encounters.push(Encounter { programs, pairs: meeting.played.tally().pairs });
            for side in Side::ALL {
                let [own, other] = [side, !side].map(|side| programs[side.index()]);
                let cell = cells[own][other].get_or_insert_default();
                cell.matches.push(meeting.place);
                games.iter().for_each(|game| cell.results.add(game, side));
                games_of[own].extend(games.iter().map(|game| (game, side)));
            }
        }
        let ratings = joint_ratings(count, &encounters);
        // Rounded, so that equal programs keep the order in which they were given.
        let strength = |&it: &usize| ratings[it].map(|rating| (rating.fitted * 1e3).round() as i64);
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|program| std::cmp::Reverse(strength(program)));

        let names = distinct_names(labels.iter().copied());
        let standing = |&program: &usize| {
            let mut results = Results::default();
            games_of[program].iter().for_each(|&(game, side)| results.add(game, side));
            Standing {
                name: names[program].clone(),
                games: results.games(),
                results,
                score: results.score(),
                elo: ratings[program].map(|rating| rating.elo),
                conduct: Conduct::of(games_of[program].iter().copied()),
            }
        };
        let row = |&own: &usize| order.iter().map(|&other| cells[own][other].take()).collect();
        Self {
            standings: order.iter().map(standing).collect(),
            crosstable: order.iter().map(row).collect(),
        }
    }

    /// The texts under [`Self::HEADINGS`].
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.standings.iter().zip(1..).map(|(it, rank): (_, usize)| {
            let elo = it.elo.map_or("unknown".into(), |elo| elo.to_string());
            let (faults, time) = (it.conduct.fault_text(), it.conduct.time_text());
            let cells: [&dyn ToString; 7] =
                [&rank, &it.name, &elo, &it.games, &it.results, &faults, &time];
            cells.map(ToString::to_string).into()
        })
    }
}

impl HeadToHead {
    pub fn percent(&self) -> String {
        format!("{:.0}%", 100.0 * self.results.score().unwrap_or_default())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> =
            [Self::HEADINGS.map(String::from).into()].into_iter().chain(self.rows()).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<_> = (0..Self::HEADINGS.len()).filter_map(width).collect();
        for row in &rows {
            let cells = row.iter().zip(&widths).map(|(text, width)| format!("{text:width$}  "));
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        write!(f, "\nEach row's score against each column\n{:1$}", "", widths[0])?;
        (1..=self.standings.len()).try_for_each(|rank| write!(f, "{rank:5}"))?;
        for (row, rank) in self.crosstable.iter().zip(1..) {
            write!(f, "\n{rank:<0$}", widths[0])?;
            let text =
                |cell: &Option<HeadToHead>| cell.as_ref().map_or("-".into(), HeadToHead::percent);
            row.iter().try_for_each(|cell| write!(f, "{:>5}", text(cell)))?;
        }
        Ok(())
    }
}
