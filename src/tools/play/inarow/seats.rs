//! Who plays which side, and the score between them.

use crate::inarow::rules::{Color, Game, Outcome};
use crate::tools::play::score::{PERSON, Score};

pub struct Seats {
    /// The side of the person, or of the first of two.
    pub first: Color,
    /// The bot's name, unless two people play.
    bot: Option<String>,
    /// Without the game on the board, which `undo` can still reopen.
    score: Score,
}

impl Seats {
    pub fn new(bot: Option<String>) -> Self {
        Self { first: Color::Black, bot, score: Score::default() }
    }

    pub fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub fn is_bot(&self, color: Color) -> bool {
        self.has_bot() && color != self.first
    }

    pub fn name(&self, color: Color) -> &str {
        match (&self.bot, color == self.first) {
            (Some(_), true) => PERSON,
            (Some(bot), false) => bot,
            (None, true) => "Player 1",
            (None, false) => "Player 2",
        }
    }

    /// Counts a game that is leaving the board, if it is over.
    pub fn count(&mut self, game: &Game) {
        self.score = self.score_with(game);
    }

    pub fn describe_score(&self, game: &Game) -> String {
        self.score_with(game).describe([self.first, !self.first].map(|color| self.name(color)))
    }

    fn score_with(&self, game: &Game) -> Score {
        match game.outcome() {
            Some(Outcome::Won(color)) => self.score.after(Some(usize::from(color != self.first))),
            Some(Outcome::Draw) => self.score.after(None),
            None => self.score,
        }
    }
}
