//! What a match showed, for people and for programs.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::hash::{BuildHasher, RandomState};

use serde::Serialize;

use super::score::{Match, MatchScore, Score, SprtState};
use crate::tools::arena::output::Rows;
use crate::tools::matches::log_format::{
    FaultKind, GameTerms, MatchSettings, Play, PlayedGame, Side,
};
use crate::tools::matches::stats::{Elo, Pairs};
use crate::tools::wording::counted;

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
    a_moving_first: Score,
    a_moving_second: Score,
    pub a: ProgramCounts,
    pub b: ProgramCounts,
    #[serde(flatten)]
    counts: GameCounts,
}

/// A's score over the games, and its rating over the whole pairs among them.
#[derive(Serialize)]
pub struct Performance {
    games: u32,
    #[serde(flatten)]
    pub score: Score,
    #[serde(rename = "score")]
    share: Option<f64>,
    pairs: Pairs,
    pub elo: Option<Elo>,
}

impl<'a> Summary<'a> {
    pub fn new(played: &'a Match) -> Self {
        let Match { settings, games, score, .. } = played;
        let moving_first = |side| Score::of(games.iter().filter(|game| game.first == side));
        let earned = MatchScore::of(played.without_b_forfeits(), None);
        let of_side = |side| ProgramCounts::of(games.iter().map(|game| (game, side)));
        Self {
            version: 1,
            settings,
            finished: played.is_finished(),
            overall: Performance::new(score),
            without_b_forfeits: Performance::new(&earned),
            sprt: score.sprt(),
            a_moving_first: moving_first(Side::A),
            a_moving_second: moving_first(Side::B),
            a: of_side(Side::A),
            b: of_side(Side::B),
            counts: GameCounts::of([played]),
        }
    }

    pub fn rows(&self) -> Rows {
        let Self { settings, overall, a, b, counts, .. } = self;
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
        rows.extend(counts.rows(&settings.terms));
        if !self.finished {
            let planned = settings.game_numbers().count();
            rows.push(("Unfinished", format!("{} of {planned} games are played", overall.games)));
        }
        Rows(rows)
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().fmt(f)
    }
}

impl Performance {
    fn new(&MatchScore { games: score, pairs, .. }: &MatchScore) -> Self {
        Self { games: score.games(), score, share: score.share(), pairs, elo: Elo::of(&pairs) }
    }

    fn score_text(&self) -> String {
        format!("{} in {}", self.score, counted(self.games as usize, "game"))
    }

    fn elo_text(&self) -> String {
        let pairs = counted(self.pairs.count() as usize, "pair");
        let known = |elo| format!("{elo} at 95% confidence, from {pairs}");
        self.elo.map_or("unknown without a whole pair".into(), known)
    }
}

/// One program's faults, turns and time.
#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct ProgramCounts {
    faults: BTreeMap<FaultKind, u64>,
    turns: u64,
    mean_ms: f64,
    worst_ms: f64,
}

impl ProgramCounts {
    /// From games, each with the side that the program had in it.
    pub fn of<'a>(games: impl IntoIterator<Item = (&'a PlayedGame, Side)>) -> Self {
        let (mut counts, mut total_micros) = (Self::default(), 0);
        for (game, side) in games {
            if let Some(fault) = game.fault_of(side) {
                *counts.faults.entry(fault.kind).or_default() += 1;
            }
            for &micros in &game.turn_micros[side.index()] {
                counts.turns += 1;
                counts.worst_ms = counts.worst_ms.max(micros as f64 / 1000.0);
                total_micros += u128::from(micros);
            }
        }
        Self { mean_ms: total_micros as f64 / 1000.0 / counts.turns.max(1) as f64, ..counts }
    }

    pub fn fault_count(&self) -> u64 {
        self.faults.values().sum()
    }

    pub fn fault_text(&self) -> String {
        let kinds: Vec<_> = self.faults.iter().map(|(kind, n)| format!("{n} {kind}")).collect();
        if kinds.is_empty() { "none".into() } else { kinds.join(", ") }
    }

    pub fn time_text(&self) -> String {
        match self.turns {
            0 => "played no turn".into(),
            _ => format!("mean {:.2} ms, worst {:.2} ms", self.mean_ms, self.worst_ms),
        }
    }
}

/// How games ended, which colour won them, and how many repeat, whoever played them.
#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct GameCounts {
    endings: BTreeMap<&'static str, u64>,
    /// Black's results, or in Battleship those of the side that fired first.
    first_mover: Score,
    /// Games that were played out just as an earlier one of their match was.
    repeats: usize,
}

impl GameCounts {
    pub fn of<'a>(matches: impl IntoIterator<Item = &'a Match>) -> Self {
        let (mut counts, hasher) = (Self::default(), RandomState::new());
        for Match { settings, games, .. } in matches {
            let mut seen = HashSet::new();
            for game in games {
                *counts.endings.entry(ending(&settings.terms, game)).or_default() += 1;
                counts.first_mover.add(game, game.first);
                let is_new =
                    game.fault.is_some() || seen.insert(hasher.hash_one(game.play.fingerprint()));
                counts.repeats += usize::from(!is_new);
            }
        }
        counts
    }

    pub fn rows(&self, terms: &GameTerms) -> Vec<(&'static str, String)> {
        let Self { endings, first_mover, repeats } = self;
        let games = first_mover.games();
        if games == 0 {
            return Vec::new();
        }
        let mut endings: Vec<_> = endings.iter().collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let texts =
            endings.iter().map(|(ending, count)| format!("{count} {}", ending.replace('-', " ")));
        let (heading, remedy) = match terms {
            GameTerms::Battleship(_) => ("First to fire", "let the programs choose their seeds"),
            _ => ("Black scores", "vary the games with --openings or --blocks"),
        };
        let mut rows = vec![
            ("Endings", texts.collect::<Vec<_>>().join(", ")),
            (heading, first_mover.to_string()),
        ];
        if *repeats > 0 {
            let warning = format!(
                "{repeats} of {games} games repeat an earlier one and prove nothing, so the \
                 interval is too narrow; {remedy}"
            );
            rows.push(("Warning", warning));
        }
        rows
    }
}

fn ending(terms: &GameTerms, game: &PlayedGame) -> &'static str {
    let (Play::Stones(moves), None) = (&game.play, &game.fault) else {
        return if game.fault.is_some() { "fault" } else { "fleet-sunk" };
    };
    let taken = || moves.turns().chain([&*moves.blocks]).flat_map(str::split_whitespace).count();
    match (game.winner, moves.line.split_whitespace().count()) {
        (None, _) if terms.variant().is_ok_and(|it| taken() < it.cells().len()) => "dead-position",
        (None, _) => "full-board",
        _ if matches!(terms, GameTerms::Tictactoe(_)) => "line",
        (_, 0) => "resignation",
        (_, ..=6) => "six",
        _ => "overline",
    }
}
