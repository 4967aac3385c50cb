//! Who plays which side, and the score between them.

use crate::inarow::rules::{Color, Game, Outcome};
use crate::tools::play::opponent::{PERSON, Score};
use crate::tools::records::Record;

pub struct Seats {
    /// The side of the person, or of the first of two.
    pub first: Color,
    /// The bot's name, unless two people play.
    bot: Option<String>,
    /// Without the game on the board, which `undo` can still reopen.
    score: Score,
    /// The file that the game began from. Its turns were not played in this sitting.
    pub loaded: Option<Record>,
}

impl Seats {
    pub fn new(bot: Option<String>) -> Self {
        Self { first: Color::Black, bot, score: Score::default(), loaded: None }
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

    /// Who played the last turn of `color`'s.
    pub fn last_player(&self, game: &Game, color: Color) -> String {
        match &self.loaded {
            Some(file) if !self.has_played(game, color) => file.name(color),
            _ => self.name(color).to_owned(),
        }
    }

    /// The game for a file, with the variations that it was loaded with. A side is not credited
    /// with turns that somebody else played.
    pub fn record(&self, game: &Game) -> Record {
        let Some(file) = &self.loaded else {
            return Record::new(game.clone(), Color::ALL.map(|color| self.name(color)));
        };
        let name = |color: Color| match (file.names[color.index()].clone(), self.name(color)) {
            (Some(old), new)
                if self.is_bot(color) && self.has_played(game, color) && !old.ends_with(new) =>
            {
                Some(format!("{old}, then {new}"))
            }
            (old, _) => old,
        };
        let mut record = Record { names: Color::ALL.map(name), ..file.clone() };
        record.replace_game(game.clone());
        record
    }

    /// Whether `color` has played a turn in this sitting.
    fn has_played(&self, game: &Game, color: Color) -> bool {
        let loaded = self.loaded.iter().flat_map(|file| file.game.turns());
        let first_own = loaded.zip(game.turns()).take_while(|(old, new)| old == new).count();
        (first_own..game.turns().len()).any(|turn| game.mover_of(turn) == color)
    }

    /// Counts a game that is leaving the board, if it is over.
    pub fn count(&mut self, game: &Game) {
        self.score = self.score_with(game);
    }

    pub fn describe_score(&self, game: &Game) -> String {
        self.score_with(game).describe([self.first, !self.first].map(|color| self.name(color)))
    }

    fn score_with(&self, game: &Game) -> Score {
        match game.outcome().filter(|_| Color::ALL.iter().any(|&it| self.has_played(game, it))) {
            Some(Outcome::Won(color)) => self.score.after(Some(usize::from(color != self.first))),
            Some(Outcome::Draw) => self.score.after(None),
            None => self.score,
        }
    }
}
