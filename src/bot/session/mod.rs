//! The game in progress: takes typed commands, asks a player for moves and gives typed replies.

mod battleship;
mod clock;
mod command;
pub mod guard;
mod inarow;
mod reply;
mod scoresheet;

use std::sync::atomic::AtomicBool;

use anyhow::Result;

pub use command::{Action, Command, Effort, Position, Query};
pub use reply::{Ending, Reply, Report};
pub use scoresheet::Scoresheet;

use crate::base::budget::Budget;
use crate::base::time::Instant;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::settings::Settings;
use crate::inarow::rules::{Cell, Kind};
use battleship::BattleshipSession;
use clock::Clock;
use inarow::InARowTable;

/// One host's games, one after another.
pub struct Session {
    settings: Settings,
    clock: Clock,
    /// `None` until a game is needed.
    table: Option<Table>,
    battleship: BattleshipSession,
}

/// A game with the player that sits at it.
enum Table {
    InARow(Box<InARowTable>),
    Battleship,
}

/// When a command was taken up, and what cuts its search short.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub asked: Instant,
    pub stop: Option<&'a AtomicBool>,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        let battleship = BattleshipSession::default();
        let clock = Clock::new(settings.time, settings.game_time, settings.margin);
        Self { clock, settings, table: None, battleship }
    }

    /// Carries out a command. One that fails changes nothing. Any [`Reply::Progress`] goes to `report`.
    pub fn handle(
        &mut self,
        command: Command,
        call: Call,
        report: &mut dyn FnMut(&Reply),
    ) -> Result<Reply> {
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
            Command::SetClock { turn, game } => {
                let Settings { time, game_time, margin, .. } = self.settings;
                self.clock = Clock::new(turn.or(time), game.or(game_time), margin);
                Ok(Reply::Nothing)
            }
            Command::Info => {
                let [team, department] = [&self.settings.team, &self.settings.department]
                    .map(|name| name.as_deref().unwrap_or("yukmok").to_owned());
                Ok(Reply::Info { team, department })
            }
            Command::Help => Ok(Reply::Help(self.kind())),
            Command::Stop | Command::Quit => Ok(Reply::Nothing),
            Command::Play(action) => self.act(action, call, report),
        }
    }

    fn kind(&self) -> GameKind {
        match &self.table {
            Some(Table::InARow(table)) => match table.kind() {
                Kind::Connect6 => GameKind::Connect6,
                Kind::TicTacToe => GameKind::TicTacToe,
            },
            Some(Table::Battleship) => GameKind::Battleship,
            None => self.settings.game.kind(),
        }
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
            Some(Table::InARow(table)) if table.kind() == variant.kind() => table.restart(variant),
            table => {
                *table =
                    Some(Table::InARow(InARowTable::new(variant, &self.settings.player)?.into()))
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action, call: Call, report: &mut dyn FnMut(&Reply)) -> Result<Reply> {
        // A host that replays the game before each move gives no other sign of a new one.
        if action == Action::Begin
            && matches!(&self.table, Some(Table::InARow(it)) if it.is_opening())
        {
            self.clock.restart();
        }
        let budget = Budget { stop: call.stop, ..self.budget(&action, call.asked) };
        let asks_for_move = action.asks_for_move();
        let reply = match &mut self.table {
            Some(Table::InARow(table)) => table.act(action, budget, report)?,
            Some(Table::Battleship) => {
                self.battleship.act(action, budget, self.settings.notation)?
            }
            None => {
                self.start(GameRequest::default())?;
                return self.act(action, call, report);
            }
        };
        if asks_for_move {
            self.clock.charge(call.asked.elapsed());
        }
        Ok(reply)
    }

    fn budget(&self, action: &Action, asked: Instant) -> Budget<'static> {
        if let Action::Analyze(Query { effort: Some(Effort { time, playouts }), .. }) = *action {
            let timed = |time| Budget::for_turn(asked, time, self.settings.margin);
            return Budget { playouts, ..time.map_or(Budget::UNLIMITED, timed) };
        }
        let budget = |time| self.settings.budget(asked, time);
        let Some(Table::InARow(table)) = &self.table else {
            return budget(self.clock.usual(Cell::MAX_SIDE.pow(2)));
        };
        let (usual, most) =
            (self.clock.usual(table.turns_left()), self.clock.most(table.turns_left()));
        if action.asks_for_move() && usual < most {
            Budget { target: budget(usual).deadline, ..budget(most) }
        } else {
            budget(usual)
        }
    }
}
