//! The game in progress: takes typed commands, asks a player for moves and gives typed replies.

mod battleship;
mod clock;
mod command;
pub mod guard;
mod inarow;
mod reply;
mod scoresheet;

use std::time::Instant;

use anyhow::Result;

pub use command::{Action, Command};
pub use reply::{Ending, Reply};
pub use scoresheet::Scoresheet;

use crate::base::budget::Budget;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::settings::Settings;
use crate::inarow::rules::Cell;
use battleship::BattleshipTable;
use clock::Clock;
use inarow::InARowTable;

/// One host's games, one after another.
pub struct Session {
    settings: Settings,
    clock: Clock,
    /// `None` until a game is needed.
    table: Option<Table>,
    battleship: BattleshipTable,
}

/// A game with the player that sits at it.
enum Table {
    InARow(Box<InARowTable>),
    Battleship,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        let battleship = BattleshipTable::default();
        Self { clock: Clock::new(&settings), settings, table: None, battleship }
    }

    /// Carries out a command that arrived at `asked`. One that fails changes nothing.
    pub fn handle(&mut self, command: Command, asked: Instant) -> Result<Reply> {
        match command {
            Command::Start(request) => {
                self.start(request)?;
                self.clock.restart();
                Ok(Reply::Ok)
            }
            Command::LimitTime(limit) => {
                self.clock.limit_turns(limit);
                Ok(Reply::Nothing)
            }
            Command::Info => {
                let Settings { team, department, .. } = self.settings.clone();
                Ok(Reply::Info { team, department })
            }
            Command::Quit => Ok(Reply::Quit),
            Command::Play(action) => self.act_on_the_clock(action, asked),
        }
    }

    fn act_on_the_clock(&mut self, action: Action, asked: Instant) -> Result<Reply> {
        let mut turns_left = Cell::MAX_SIDE.pow(2);
        if let Some(Table::InARow(table)) = &self.table {
            turns_left = table.turns_left();
            // A host that replays the game before each move gives no other sign of a new one.
            if action == Action::Begin && table.is_opening() {
                self.clock.restart();
            }
        }
        let asks_for_move = action.asks_for_move();
        let reply = self.act(action, self.settings.budget(asked, self.clock.limit(turns_left)))?;
        if asks_for_move {
            self.clock.charge(asked.elapsed());
        }
        Ok(reply)
    }

    fn start(&mut self, request: GameRequest) -> Result<()> {
        let request = request.or(&self.settings.game);
        if request.kind() == GameKind::Battleship {
            self.battleship.start(&request.battleship()?, request.opponent, &self.settings)?;
            self.table = Some(Table::Battleship);
            return Ok(());
        }
        let variant = request.variant()?;
        match &mut self.table {
            // The player stays, as it holds a large table of memory.
            Some(Table::InARow(table)) if table.can_host(variant) => table.restart(variant),
            table => {
                *table =
                    Some(Table::InARow(InARowTable::new(variant, &self.settings.player)?.into()))
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action, budget: Budget) -> Result<Reply> {
        match &mut self.table {
            Some(Table::InARow(table)) => table.act(action, budget),
            Some(Table::Battleship) => self.battleship.act(action, budget),
            None => {
                self.start(GameRequest::default())?;
                self.act(action, budget)
            }
        }
    }
}
