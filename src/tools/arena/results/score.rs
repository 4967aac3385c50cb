//! A match: its games, and the score and the sequential test that follow from them.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use crate::tools::matches::log_format::{Checksums, MatchSettings, PlayedGame, Side, pair_of};
use crate::tools::matches::stats::{Elo, EloModel, Hypothesis, Pairs, Sprt};
use crate::tools::wording::counted;

pub struct Match {
    pub settings: MatchSettings,
    /// In the order in which they were counted.
    pub games: Vec<PlayedGame>,
    pub score: MatchScore,
    /// Where each game is in `games`, by its number.
    places: HashMap<u32, usize>,
    /// How many of the games a run found in its log. A gate does not pass on those.
    pub restored: usize,
    /// A's files and B's, if `report` has read them from logs.
    pub files: [Checksums; 2],
}

impl Match {
    pub fn new(settings: MatchSettings) -> Self {
        let (score, (games, places, files)) =
            (MatchScore::of([], settings.sprt), Default::default());
        Self { settings, games, score, places, restored: 0, files }
    }

    pub fn game(&self, number: u32) -> Option<&PlayedGame> {
        Some(&self.games[*self.places.get(&number)?])
    }

    /// Counts a game, unless its number has been counted.
    pub fn add(&mut self, game: PlayedGame) {
        if *self.places.entry(game.number).or_insert(self.games.len()) == self.games.len() {
            self.score.add(self.games.push_mut(game));
        }
    }

    /// Whether every game is played, or a sequential test has its answer.
    pub fn is_finished(&self) -> bool {
        self.settings.game_numbers().nth(self.games.len()).is_none()
            || self.score.accepted().is_some()
    }

    /// The games that say something of A's play.
    pub fn without_b_forfeits(&self) -> impl Iterator<Item = &PlayedGame> {
        self.games.iter().filter(|game| game.fault_of(Side::B).is_none())
    }
}

/// One side's wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Score {
    /// A's score.
    pub fn of<'a>(games: impl Iterator<Item = &'a PlayedGame>) -> Self {
        MatchScore::of(games, None).games
    }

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
    pub fn share(self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0).then(|| points / f64::from(self.games()))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)?;
        self.share().map_or(Ok(()), |score| write!(f, " ({:.1}%)", 100.0 * score))
    }
}

/// A's score by games and by pairs. Games may come in any order: a pair counts once it has both.
#[derive(Clone, Debug, Default)]
pub struct MatchScore {
    pub games: Score,
    pub pairs: Pairs,
    /// For each pair that has only one game so far, A's half points in that game.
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

impl MatchScore {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a PlayedGame>, sprt: Option<Sprt>) -> Self {
        let mut score = Self { sprt, ..Self::default() };
        games.into_iter().for_each(|game| score.add(game));
        score
    }

    pub fn add(&mut self, game: &PlayedGame) {
        self.games.add(game, Side::A);
        let pair = pair_of(game.number);
        let Some(other) = self.waiting.remove(&pair) else {
            self.waiting.insert(pair, game.half_points());
            return;
        };
        self.pairs.add(other + game.half_points());
        self.decided =
            self.decided.or_else(|| Some((self.sprt?.accepts(&self.pairs)?, self.pairs)));
    }

    pub fn accepted(&self) -> Option<Hypothesis> {
        self.decided.map(|(hypothesis, _)| hypothesis)
    }

    pub fn sprt(&self) -> Option<SprtState> {
        let pairs = self.decided.map_or(self.pairs, |(_, pairs)| pairs);
        self.sprt.map(|test| SprtState {
            test,
            llr: test.llr(&pairs),
            bounds: test.bounds(),
            pairs: pairs.count(),
            accepted: self.accepted(),
        })
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.games)?;
        if let Some(elo) = Elo::of(&self.pairs) {
            write!(f, ", Elo {elo}")?;
        }
        self.sprt().map_or(Ok(()), |sprt| write!(f, ", LLR {:.2}", sprt.llr))
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { elo0, elo1, model, .. }, llr, bounds: [lower, upper], .. } = self;
        let unit = match model {
            EloModel::Logistic => "logistic Elo",
            EloModel::Normalized => "normalized Elo",
        };
        match self.accepted {
            Some(Hypothesis::H0) => write!(f, "H0 accepted: {elo0} {unit} rather than {elo1}")?,
            Some(Hypothesis::H1) => write!(f, "H1 accepted: {elo1} {unit} rather than {elo0}")?,
            None => write!(f, "undecided between {elo0} and {elo1} {unit}")?,
        }
        let pairs = counted(self.pairs as usize, "pair");
        write!(f, "; LLR {llr:.2} ({lower:.2}, {upper:.2}) after {pairs}")
    }
}
