//! What a match showed, for people and for programs.

use serde::Serialize;

use super::conduct::Conduct;
use super::matches::Match;
use super::overview::Overview;
use super::score::{Results, SprtState, Tally};
use crate::tools::arena::output::{Rows, counted};
use crate::tools::matches::log_format::{MatchSettings, PlayedGame, Side};
use crate::tools::matches::stats::{Elo, Pairs};

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Summary<'a> {
    version: u32,
    #[serde(rename = "match")]
    settings: &'a MatchSettings,
    /// Whether every game is played, or a sequential test has its answer.
    finished: bool,
    #[serde(flatten)]
    pub overall: Performance,
    /// The same without the games that B forfeited, which say nothing of A's play.
    without_b_forfeits: Performance,
    sprt: Option<SprtState>,
    a_moving_first: Results,
    a_moving_second: Results,
    pub a: Conduct,
    pub b: Conduct,
    #[serde(flatten)]
    overview: Overview,
}

/// A's score over the games, and its rating over the whole pairs among them.
#[derive(Serialize)]
pub struct Performance {
    games: u32,
    #[serde(flatten)]
    pub results: Results,
    pub score: Option<f64>,
    pairs: Pairs,
    pub elo: Option<Elo>,
}

impl<'a> Summary<'a> {
    pub fn new(played: &'a Match) -> Self {
        let (Match { settings, games, .. }, all) = (played, played.tally());
        let only = |keep: &dyn Fn(&&PlayedGame) -> bool| Tally::of(games.iter().filter(keep), None);
        let conduct = |side| Conduct::of(games.iter().map(|game| (game, side)));
        Self {
            version: 1,
            settings,
            finished: played.is_finished(),
            overall: Performance::new(&all),
            without_b_forfeits: Performance::new(&only(&|game| game.fault_of(Side::B).is_none())),
            sprt: all.sprt(),
            a_moving_first: only(&|game| game.first == Side::A).results,
            a_moving_second: only(&|game| game.first == Side::B).results,
            a: conduct(Side::A),
            b: conduct(Side::B),
            overview: Overview::of([played]),
        }
    }

    pub fn rows(&self) -> Rows {
        let Self { settings, overall, a, b, overview, .. } = self;
        let entrant = |side| {
            let entrant = settings.entrant(side);
            let limits = [(entrant.time, "turn"), (entrant.game_time, "game")].into_iter();
            let limits = limits.filter_map(|(time, what)| Some(format!("{} s a {what}", time?)));
            let clock = limits.reduce(|turn, game| format!("{turn}, {game}"));
            format!("{}  [{}]", entrant.label(), clock.unwrap_or("unclocked".into()))
        };
        let [first, second] = settings.terms.roles();
        let (moving_first, moving_second) = (self.a_moving_first, self.a_moving_second);
        let mut rows = vec![
            ("A", entrant(Side::A)),
            ("B", entrant(Side::B)),
            ("Game", format!("{}, seed {}", settings.terms, settings.seed)),
            ("Score of A", overall.score_text()),
            ("Elo of A", overall.elo_text()),
        ];
        rows.extend(self.sprt.map(|sprt| ("SPRT", sprt.to_string())));
        if b.fault_count() > 0 {
            let rest = &self.without_b_forfeits;
            let text = format!("{}; Elo {}", rest.score_text(), rest.elo_text());
            rows.push(("B's forfeits aside", text));
        }
        rows.extend([
            ("A by colour", format!("{first} {moving_first}, {second} {moving_second}")),
            ("Faults", format!("A {}; B {}", a.fault_text(), b.fault_text())),
            ("Time a turn", format!("A {}; B {}", a.time_text(), b.time_text())),
        ]);
        rows.extend(overview.rows(&settings.terms));
        if !self.finished {
            let planned = settings.game_numbers().count();
            rows.push(("Unfinished", format!("{} of {planned} games are played", overall.games)));
        }
        Rows(rows)
    }
}

impl Performance {
    fn new(&Tally { results, pairs, .. }: &Tally) -> Self {
        let elo = Elo::of(&pairs);
        Self { games: results.games(), results, score: results.score(), pairs, elo }
    }

    fn score_text(&self) -> String {
        format!("{} in {}", self.results, counted(self.games.into(), "game"))
    }

    fn elo_text(&self) -> String {
        let pairs = counted(self.pairs.count(), "pair");
        let known = |elo| format!("{elo} at 95% confidence, from {pairs}");
        self.elo.map_or("unknown without a whole pair".into(), known)
    }
}
