//! A game of Connect6 or tic-tac-toe between the bot and a host.

use anyhow::{Context, Result, bail, ensure};

use super::guard::Guarded;
use super::{Action, Ending, Reply};
use crate::base::budget::Budget;
use crate::base::stderr;
use crate::bot::players;
use crate::inarow::drawing::draw;
use crate::inarow::notation::{cells_of, format_cells};
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, Color, Game, Outcome, Variant};

pub struct StonesTable {
    game: Game,
    player: Guarded,
    /// The side that the bot last moved for, or that the opponent's last turn did not play.
    own_side: Option<Color>,
    /// The bot's turn, for as long as it is the last thing that happened.
    last_answer: Option<Answered>,
}

struct Answered {
    before: Game,
    /// The cells of every turn that was offered in that position.
    offered: Vec<Cell>,
}

impl StonesTable {
    pub fn new(variant: Variant, options: &players::Options) -> Result<Self> {
        let player = Guarded::new(variant, options)?;
        Ok(Self { game: Game::new(variant), player, own_side: None, last_answer: None })
    }

    /// Whether this table's player plays `variant` too.
    pub fn can_host(&self, variant: Variant) -> bool {
        self.game.variant().kind() == variant.kind()
    }

    pub fn restart(&mut self, variant: Variant) {
        self.game = Game::new(variant);
        (self.own_side, self.last_answer) = (None, None);
    }

    /// Whether the side to move has yet to play its first turn.
    pub fn is_opening(&self) -> bool {
        self.game.turns().len() < 2
    }

    /// The most turns that one side can still have.
    pub fn turns_left(&self) -> usize {
        self.game.board().empty().len() / (2 * self.game.variant().stones_a_turn()) + 1
    }

    pub fn act(&mut self, action: Action, budget: Budget) -> Result<Reply> {
        let variant = self.game.variant();
        match action {
            Action::Board => return Ok(Reply::Drawing(draw(&self.game))),
            Action::Begin => return self.answer(Vec::new(), budget),
            Action::Turn(points) => {
                self.play_opponent(&cells_of(&points, variant)?)?;
                return self.answer(Vec::new(), budget);
            }
            Action::Retry => {
                let last = self.last_answer.take().context("the last turn was not the bot's")?;
                self.game = last.before;
                return self.answer(last.offered, budget);
            }
            Action::Amend(points) => return self.amend(&cells_of(&points, variant)?),
            Action::Replay(color, points) => {
                // A host that overwrites a stone must not put the sides out of step.
                let mut stones = cells_of(&points, variant)?;
                stones.retain(|&cell| self.game.board().empty().contains(cell));
                if stones.is_empty() {
                    self.game.pass(color);
                } else {
                    self.game.force_turn(color, &stones)?;
                }
            }
            Action::Place | Action::Result(..) | Action::Reveal(_) => {
                bail!("that is a command of Battleship: send START battleship first")
            }
            Action::Block(points) => self.game.block(&cells_of(&points, variant)?)?,
            Action::Setup(points) => {
                self.game.set_up(&cells_of(&points, variant)?)?;
                self.own_side = None;
            }
            Action::Undo => self.game.undo()?,
        }
        self.last_answer = None;
        Ok(Reply::Ok)
    }

    fn play_opponent(&mut self, stones: &[Cell]) -> Result<()> {
        let (given, most) = (stones.len(), self.game.variant().stones_a_turn());
        ensure!(given <= most, "{given} stones are too many for a turn");
        if self.game.outcome().is_some() {
            return Ok(());
        }
        let (opponent, expected) = (self.game.mover(), self.game.stones_left());
        if self.game.pending().len() + given > most {
            self.game.force_turn(opponent, stones)?;
        } else {
            self.game.play_turn(stones)?;
        }
        (self.own_side, self.last_answer) = (Some(!opponent), None);
        if given != expected {
            stderr::write(format_args!(
                "played {given} stone(s) where the rules expect {expected}"
            ));
        }
        Ok(())
    }

    /// The bot's turn, off the `refused` cells if there is room, or else how the game ended.
    fn answer(&mut self, refused: Vec<Cell>, budget: Budget) -> Result<Reply> {
        let mover = self.game.mover();
        if let Some(outcome) = self.game.outcome() {
            return Ok(Reply::Over(match outcome {
                Outcome::Draw => Ending::Draw,
                Outcome::Won(winner) if winner == self.own_side.unwrap_or(mover) => Ending::Win,
                Outcome::Won(_) => Ending::Loss,
            }));
        }
        let (before, mut seen, mut offered) = (self.game.clone(), self.game.clone(), refused);
        if before.board().empty().len() < offered.len() + before.stones_left() {
            offered.clear();
        }
        seen.block(&offered)?;
        let decision = self.player.choose(&seen, budget);
        self.game.play_turn(&decision.turn)?;
        offered.extend(&decision.turn);
        (self.own_side, self.last_answer) = (Some(mover), Some(Answered { before, offered }));
        Ok(Reply::Turn(decision))
    }

    fn amend(&mut self, stones: &[Cell]) -> Result<Reply> {
        let last = self.last_answer.as_mut().context("the last turn was not the bot's")?;
        let mut game = last.before.clone();
        game.play_turn(stones)?;
        if game.board() != self.game.board() {
            stderr::write(format_args!("going on with the logged turn {}", format_cells(stones)));
        }
        if !last.offered.ends_with(stones) {
            last.offered = stones.to_vec();
        }
        self.game = game;
        Ok(Reply::Nothing)
    }
}
