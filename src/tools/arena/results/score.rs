//! The running score of a match.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use crate::tools::arena::output::counted;
use crate::tools::matches::log_format::{PlayedGame, Side, pair_of};
use crate::tools::matches::stats::{Elo, EloModel, Hypothesis, Pairs, Sprt};

/// One side's results, game by game.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Results {
    pub fn add(&mut self, game: &PlayedGame, side: Side) {
        *match game.winner {
            None => &mut self.draws,
            Some(winner) if winner == side => &mut self.wins,
            Some(_) => &mut self.losses,
        } += 1;
    }

    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1.
    pub fn score(self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0).then(|| points / f64::from(self.games()))
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)?;
        self.score().map_or(Ok(()), |score| write!(f, " ({:.1}%)", 100.0 * score))
    }
}

/// Takes games in any order, and counts a pair once it has both.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub results: Results,
    pub pairs: Pairs,
    /// The half points of each pair's first game to end, until its second does.
    waiting: HashMap<u32, usize>,
    sprt: Option<Sprt>,
    /// The test's answer, and the pairs at that moment. Games that end later do not reopen it.
    decided: Option<(Hypothesis, Pairs)>,
}

/// Where a sequential test stands, or stood when it ended.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    bounds: [f64; 2],
    pairs: u64,
    accepted: Option<Hypothesis>,
}

impl Tally {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a PlayedGame>, sprt: Option<Sprt>) -> Self {
        let mut tally = Self { sprt, ..Self::default() };
        games.into_iter().for_each(|game| tally.add(game));
        tally
    }

    pub fn add(&mut self, game: &PlayedGame) {
        self.results.add(game, Side::A);
        let pair = pair_of(game.number);
        let Some(other) = self.waiting.remove(&pair) else {
            self.waiting.insert(pair, game.half_points());
            return;
        };
        self.pairs.add(other + game.half_points());
        self.decided =
            self.decided.or_else(|| Some((self.sprt?.accepts(&self.pairs)?, self.pairs)));
    }

    pub fn is_decided(&self) -> bool {
        self.decided.is_some()
    }

    pub fn sprt(&self) -> Option<SprtState> {
        let pairs = self.decided.map_or(self.pairs, |(_, pairs)| pairs);
        self.sprt.map(|test| SprtState {
            test,
            llr: test.llr(&pairs),
            bounds: test.bounds(),
            pairs: pairs.count(),
            accepted: self.decided.map(|(hypothesis, _)| hypothesis),
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.results)?;
        if let Some(elo) = Elo::of(&self.pairs) {
            write!(f, ", Elo {elo}")?;
        }
        self.sprt().map_or(Ok(()), |sprt| write!(f, ", LLR {:.2}", sprt.llr))
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            test: Sprt { elo0, elo1, model, .. }, llr, bounds: [lower, upper], pairs, ..
        } = self;
        let unit = match model {
            EloModel::Logistic => "logistic Elo",
            EloModel::Normalized => "normalized Elo",
        };
        match self.accepted {
            Some(Hypothesis::H0) => write!(f, "H0 accepted: {elo0} {unit} rather than {elo1}")?,
            Some(Hypothesis::H1) => write!(f, "H1 accepted: {elo1} {unit} rather than {elo0}")?,
            None => write!(f, "undecided between {elo0} and {elo1} {unit}")?,
        }
        write!(f, "; LLR {llr:.2} ({lower:.2}, {upper:.2}) after {}", counted(*pairs, "pair"))
    }
}
