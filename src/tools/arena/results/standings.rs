//! The programs of a tournament, or of matches that share programs, in order of strength.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::field::{Field, distinct_names};
use super::score::Score;
use super::summary::{GameCounts, ProgramCounts};
use crate::tools::arena::output::Rows;
use crate::tools::matches::log_format::{GameTerms, MatchSettings, Side};
use crate::tools::matches::stats::{Elo, Encounter, joint_ratings};
use crate::tools::wording::counted;

/// A crosstable grows with the square of this, and the work of the ratings with its cube.
pub const MOST_PROGRAMS: usize = 256;
pub const HEADINGS: [&str; 7] =
    ["#", "Program", "Elo (95%)", "Games", "Score", "Faults", "Time a turn"];

#[derive(Serialize)]
pub struct Standings<'a> {
    version: u32,
    /// The game, as the summary words it.
    game: String,
    #[serde(skip)]
    terms: &'a GameTerms,
    finished: bool,
    games: usize,
    /// Best first.
    pub standings: Vec<Standing>,
    /// Each row's program against each column's, both in the order of `standings`.
    pub crosstable: Vec<Vec<Option<HeadToHead>>>,
    absent: &'a [Absence],
    #[serde(flatten)]
    counts: GameCounts,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    games: u32,
    #[serde(flatten)]
    score: Score,
    #[serde(rename = "score")]
    share: Option<f64>,
    elo: Option<Elo>,
    #[serde(flatten)]
    counts: ProgramCounts,
}

#[derive(Clone, Default, Serialize)]
pub struct HeadToHead {
    #[serde(flatten)]
    pub score: Score,
    /// The indices of the matches that these games are from.
    #[serde(skip)]
    pub matches: Vec<usize>,
}

/// A program that could not play at all.
#[derive(Serialize)]
pub struct Absence {
    pub name: String,
    pub cause: String,
}

impl<'a> Standings<'a> {
    /// `None` for a single match, whose summary says it all.
    pub fn new(field: &Field<'a>, absent: &'a [Absence]) -> Option<Self> {
        let (count, matches) = (field.labels.len(), || field.meetings.iter().map(|it| it.played));
        let MatchSettings { terms, seed, pairing, .. } = &field.meetings[0].played.settings;
        if count > MOST_PROGRAMS {
            eprintln!("warning: {count} programs are too many for standings");
        }
        if count > MOST_PROGRAMS || field.meetings.len() == 1 && pairing.is_none() {
            return None;
        }
        let mut cells: Vec<Vec<Option<HeadToHead>>> = vec![vec![None; count]; count];
        let (mut games_of, mut encounters) = (vec![Vec::new(); count], Vec::new());
        for meeting in field.meetings.iter().filter(|it| !it.played.games.is_empty()) {
            let (games, programs) = (&meeting.played.games, meeting.programs);
            encounters.push(Encounter { programs, pairs: meeting.played.score.pairs });
            for side in Side::ALL {
                let [own, other] = [side, !side].map(|side| programs[side.index()]);
                let cell = cells[own][other].get_or_insert_default();
                cell.matches.push(meeting.index);
                games.iter().for_each(|game| cell.score.add(game, side));
                games_of[own].extend(games.iter().map(|game| (game, side)));
            }
        }
        let ratings = joint_ratings(count, &encounters);
        let mut order: Vec<usize> = (0..count).collect();
        // Rounded, so that equal programs keep the order in which they were given.
        order.sort_by_key(|&it| Reverse(ratings[it].map(|it| (it.fitted * 1e3).round() as i64)));

        let names = distinct_names(field.labels.iter().copied());
        let standing = |&program: &usize| {
            let (mut score, name) = (Score::default(), names[program].clone());
            games_of[program].iter().for_each(|&(game, side)| score.add(game, side));
            let elo = ratings[program].map(|rating| rating.elo);
            let counts = ProgramCounts::of(games_of[program].iter().copied());
            Standing { name, games: score.games(), score, share: score.share(), elo, counts }
        };
        let row = |&own: &usize| order.iter().map(|&other| cells[own][other].take()).collect();
        let is_alike = matches().all(|it| it.settings.terms == *terms && it.settings.seed == *seed);
        let others = if is_alike { "" } else { ", and other starts" };
        Some(Self {
            version: 1,
            game: format!("{terms}, seed {seed}{others}"),
            terms,
            finished: field.is_finished() && absent.is_empty(),
            games: matches().map(|it| it.games.len()).sum(),
            standings: order.iter().map(standing).collect(),
            crosstable: order.iter().map(row).collect(),
            absent,
            counts: GameCounts::of(matches()),
        })
    }

    /// What stands above the table.
    pub fn rows(&self) -> Rows {
        let (games, programs) = (counted(self.games, "game"), self.standings.len());
        let state = if self.finished { "" } else { "; unfinished" };
        let played = format!("{games} among {programs} programs{state}");
        let mut rows = vec![("Game", self.game.clone()), ("Played", played)];
        rows.extend(self.counts.rows(self.terms));
        let first_line = |it: &Absence| it.to_string().lines().take(1).collect();
        rows.extend(self.absent.iter().map(|absence| ("Absent", first_line(absence))));
        Rows(rows)
    }

    /// The texts under [`HEADINGS`].
    pub fn table(&self) -> impl Iterator<Item = Vec<String>> {
        self.standings.iter().zip(1..).map(|(it, rank): (_, usize)| {
            let elo = it.elo.map_or("unknown".into(), |elo| elo.to_string());
            let (faults, time) = (it.counts.fault_text(), it.counts.time_text());
            let cells: [&dyn ToString; 7] =
                [&rank, &it.name, &elo, &it.games, &it.score, &faults, &time];
            cells.map(ToString::to_string).into()
        })
    }
}

impl HeadToHead {
    pub fn percent(&self) -> String {
        format!("{:.0}%", 100.0 * self.score.share().unwrap_or_default())
    }
}

impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.rows())?;
        let rows: Vec<_> =
            [HEADINGS.map(String::from).into()].into_iter().chain(self.table()).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<_> = (0..HEADINGS.len()).filter_map(width).collect();
        for row in &rows {
            let cells = row.iter().zip(&widths).map(|(text, width)| format!("{text:width$}  "));
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        write!(f, "\nEach row's score against each column\n{:1$}", "", widths[0])?;
        (1..=self.standings.len()).try_for_each(|rank| write!(f, "{rank:5}"))?;
        for (row, rank) in self.crosstable.iter().zip(1..) {
            write!(f, "\n{rank:<0$}", widths[0])?;
            for cell in row {
                write!(f, "{:>5}", cell.as_ref().map_or("-".into(), HeadToHead::percent))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` cannot play: {}", self.name, self.cause)
    }
}
