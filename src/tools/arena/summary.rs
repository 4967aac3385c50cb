//! What a match showed, for people and for programs.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::Serialize;

use super::output::counted;
use super::tally::{Results, SprtState, Tally};
use crate::tools::arena_log::{FaultKind, GameTerms, MatchSettings, PlayedGame, Side};
use crate::tools::stats::{Elo, Pairs};

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Summary<'a> {
    version: u32,
    #[serde(rename = "match")]
    settings: &'a MatchSettings,
    /// Whether every game is played, or a sequential test has its answer.
    pub finished: bool,
    #[serde(flatten)]
    pub overall: Performance,
    /// The same without the games that B forfeited, which say nothing of A's play.
    without_b_forfeits: Performance,
    sprt: Option<SprtState>,
    a_moving_first: Results,
    a_moving_second: Results,
    pub a: Conduct,
    pub b: Conduct,
    /// Games that were played out just as an earlier one was.
    repeats: usize,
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

/// How one program behaved.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Conduct {
    faults: BTreeMap<FaultKind, u64>,
    turns: u64,
    mean_ms: f64,
    worst_ms: f64,
}

impl<'a> Summary<'a> {
    pub fn new(settings: &'a MatchSettings, games: &[PlayedGame]) -> Self {
        let all = Tally::of(games, settings.sprt);
        let only = |keep: &dyn Fn(&&PlayedGame) -> bool| Tally::of(games.iter().filter(keep), None);
        let mut seen = HashSet::new();
        let played_out = games.iter().filter(|game| game.fault.is_none());
        Self {
            version: 1,
            settings,
            finished: all.is_decided() || settings.game_numbers().nth(games.len()).is_none(),
            overall: Performance::new(&all),
            without_b_forfeits: Performance::new(&only(&|game| game.fault_of(Side::B).is_none())),
            sprt: all.sprt(),
            a_moving_first: only(&|game| game.first == Side::A).results,
            a_moving_second: only(&|game| game.first == Side::B).results,
            a: Conduct::new(games, Side::A),
            b: Conduct::new(games, Side::B),
            repeats: played_out.filter(|game| !seen.insert(game.play.fingerprint())).count(),
        }
    }

    /// Headings and their texts, for the terminal and the page alike.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let Self { settings, overall, a, b, repeats, .. } = self;
        let entrant = |side| {
            let entrant = settings.entrant(side);
            let clock = entrant.time.map_or("unclocked".into(), |time| format!("{time} s a turn"));
            format!("{}  [{clock}]", entrant.label())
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
        if !self.finished {
            let planned = settings.game_numbers().count();
            rows.push(("Unfinished", format!("{} of {planned} games are played", overall.games)));
        }
        if *repeats > 0 {
            let remedy = match settings.terms {
                GameTerms::Battleship(_) => "let the programs choose their own seeds",
                _ => "vary the games with --openings or --blocks",
            };
            let warning = format!(
                "{repeats} of {} games repeat an earlier one and prove nothing, so the interval is \
                 too narrow; {remedy}",
                overall.games
            );
            rows.push(("Warning", warning));
        }
        rows
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let width = rows.iter().map(|(heading, _)| heading.len()).max().unwrap_or(0);
        let lines = rows.iter().map(|(heading, text)| format!("{heading:width$}  {text}"));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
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

impl Conduct {
    fn new(games: &[PlayedGame], side: Side) -> Self {
        let mut faults = BTreeMap::new();
        for fault in games.iter().filter_map(|game| game.fault_of(side)) {
            *faults.entry(fault.kind).or_default() += 1;
        }
        let micros = games.iter().flat_map(|game| &game.turn_micros[side.index()]);
        let times = micros.map(|&micros| micros as f64 / 1000.0);
        let turns = times.clone().count() as u64;
        let mean_ms = times.clone().fold(0.0, |sum, time| sum + time) / turns.max(1) as f64;
        Self { faults, turns, mean_ms, worst_ms: times.fold(0.0, f64::max) }
    }

    pub fn fault_count(&self) -> u64 {
        self.faults.values().sum()
    }

    fn fault_text(&self) -> String {
        let kinds: Vec<_> = self.faults.iter().map(|(kind, n)| format!("{n} {kind}")).collect();
        if kinds.is_empty() { "none".into() } else { kinds.join(", ") }
    }

    fn time_text(&self) -> String {
        match self.turns {
            0 => "played no turn".into(),
            _ => format!("mean {:.2} ms, worst {:.2} ms", self.mean_ms, self.worst_ms),
        }
    }
}
