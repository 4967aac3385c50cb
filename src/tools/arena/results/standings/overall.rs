//! The summary of a tournament, or of several matches that share programs.

use serde::Serialize;

use super::roster::{Field, Meeting, fields};
use super::table::Table;
use crate::tools::arena::output::{Rows, counted};
use crate::tools::arena::results::matches::Match;
use crate::tools::arena::results::overview::Overview;
use crate::tools::arena::run::attendance::Absence;
use crate::tools::matches::log_format::{MatchSettings, PlayedGame};

/// A crosstable grows with the square of this, and the work of the ratings with its cube.
pub const MOST_PROGRAMS: usize = 256;

#[derive(Serialize)]
pub struct Standings<'a> {
    version: u32,
    /// The game, as the summary words it.
    game: String,
    pub finished: bool,
    games: usize,
    #[serde(flatten)]
    pub table: Table,
    absent: &'a [Absence],
    #[serde(flatten)]
    overview: Overview,
    #[serde(skip)]
    meetings: Vec<Meeting<'a>>,
}

impl<'a> Standings<'a> {
    /// One for each tournament, and for each set of matches that share programs.
    pub fn of(matches: &'a [Match], absent: &'a [Absence]) -> Vec<Self> {
        let is_worth_a_table = |field: &Field| {
            let count = field.labels.len();
            if count > MOST_PROGRAMS {
                eprintln!("warning: {count} programs are too many for standings");
            }
            count <= MOST_PROGRAMS
                && (field.meetings.len() > 1 || pairings(&field.meetings).count() > 0)
        };
        fields(matches)
            .into_iter()
            .filter(is_worth_a_table)
            .map(|it| Self::new(it, absent))
            .collect()
    }

    fn new(field: Field<'a>, absent: &'a [Absence]) -> Self {
        let (table, meetings) = (Table::new(&field), field.meetings);
        let matches = || meetings.iter().map(|it| it.played);
        let planned = matches().filter_map(|it| Some(it.settings.pairing?.of as usize)).max();
        let has_all = absent.is_empty() && pairings(&meetings).count() >= planned.unwrap_or(0);
        let MatchSettings { terms, seed, .. } = &meetings[0].played.settings;
        let is_uniform =
            matches().all(|it| it.settings.terms == *terms && it.settings.seed == *seed);
        let others = if is_uniform { "" } else { ", and other starts" };
        Self {
            version: 1,
            game: format!("{terms}, seed {seed}{others}"),
            finished: has_all && matches().all(Match::is_finished),
            games: matches().map(|it| it.games.len()).sum(),
            table,
            absent,
            overview: Overview::of(matches()),
            meetings,
        }
    }

    pub fn is_tournament(&self) -> bool {
        pairings(&self.meetings).next().is_some()
    }

    pub fn last_match(&self) -> usize {
        self.meetings[self.meetings.len() - 1].place
    }

    /// The name and the games of a tournament's first entrant, which is A in each of them.
    pub fn first_entrant(&self) -> Option<(&'a str, Vec<&'a PlayedGame>)> {
        let first = pairings(&self.meetings).min_by_key(|it| it.played.settings.place())?;
        let own = pairings(&self.meetings).filter(|it| it.programs[0] == first.programs[0]);
        Some((first.played.settings.a.label(), own.flat_map(|it| &it.played.games).collect()))
    }

    pub fn rows(&self) -> Rows {
        let programs = counted(self.table.standings.len() as u64, "program");
        let games = counted(self.games as u64, "game");
        let state = if self.finished { "" } else { "; unfinished" };
        let mut rows = vec![
            ("Game", self.game.clone()),
            ("Played", format!("{games} among {programs}{state}")),
        ];
        rows.extend(self.overview.rows(&self.meetings[0].played.settings.terms));
        let first_line = |it: &Absence| it.to_string().lines().take(1).collect();
        rows.extend(self.absent.iter().map(|absence| ("Absent", first_line(absence))));
        Rows(rows)
    }
}

fn pairings<'m, 'a>(meetings: &'m [Meeting<'a>]) -> impl Iterator<Item = &'m Meeting<'a>> {
    meetings.iter().filter(|it| it.played.settings.pairing.is_some())
}
