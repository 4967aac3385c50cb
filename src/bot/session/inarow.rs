//! A game of Connect6 or tic-tac-toe between the bot and a host.

use anyhow::Result;

use super::command::Action;
use super::guard::Guarded;
use super::reply::Reply;
use super::scoresheet::Scoresheet;
use crate::base::budget::Budget;
use crate::base::stderr;
use crate::bot::players;
use crate::inarow::player::Player;
use crate::inarow::rules::{Game, Variant};

pub struct InARowTable {
    sheet: Scoresheet,
    player: Guarded,
}

impl InARowTable {
    pub fn new(variant: Variant, options: &players::Options) -> Result<Self> {
        let player = Guarded::new(variant, options)?;
        Ok(Self { sheet: Scoresheet::new(Game::new(variant)), player })
    }

    /// Whether this table's player plays `variant` too.
    pub fn can_host(&self, variant: Variant) -> bool {
        self.sheet.game().variant().kind() == variant.kind()
    }

    pub fn restart(&mut self, variant: Variant) {
        self.sheet = Scoresheet::new(Game::new(variant));
    }

    /// Whether the side to move has yet to play its first turn.
    pub fn is_opening(&self) -> bool {
        self.sheet.game().turns().len() < 2
    }

    /// The most turns that one side can still have.
    pub fn turns_left(&self) -> usize {
        let game = self.sheet.game();
        game.board().empty().len() / (2 * game.variant().stones_a_turn()) + 1
    }

    pub fn act(&mut self, action: Action, budget: Budget) -> Result<Reply> {
        self.sheet.apply(&action)?.iter().for_each(stderr::write);
        match (action, self.sheet.ending()) {
            (Action::Board, _) => Ok(Reply::Game(self.sheet.game().clone().into())),
            (action, Some(ending)) if action.asks_for_move() => Ok(Reply::Over(ending)),
            _ if self.sheet.is_due() => self.answer(budget),
            _ => Ok(Reply::Ok),
        }
    }

    /// The bot's turn, off the cells that the host has refused if there is room.
    fn answer(&mut self, budget: Budget) -> Result<Reply> {
        let (mut seen, refused) = (self.sheet.game().clone(), self.sheet.refused());
        if seen.board().empty().len() >= refused.len() + seen.stones_left() {
            seen.block(refused)?;
        }
        let decision = self.player.choose(&seen, budget);
        self.sheet.answer(&decision.turn)?;
        Ok(Reply::Turn(decision))
    }
}
