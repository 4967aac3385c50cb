//! The game in progress: takes typed commands, asks a player for moves and gives typed replies.

mod battleship;
mod clock;
mod command;
pub mod guard;
mod inarow;
mod reply;
mod scoresheet;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;

pub use clock::Period;
pub use command::{Action, Command, Limits, Position, Query};

pub use reply::{Ending, Reply, Report};
pub use scoresheet::Scoresheet;

use crate::base::budget::Budget;
use crate::base::time::Instant;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::settings::Settings;
use crate::inarow::rules::Cell;
use battleship::BattleshipSession;
use clock::{Ahead, Clock};
use inarow::InARowSession;

/// A host may never tell that a game is over, so pondering ends by itself.
const LONGEST_PONDER: Duration = Duration::from_secs(600);

/// One host's games, one after another.
pub struct Session {
    settings: Settings,
    clock: Clock,
    /// By colour. They replace `clock` where a host gives each side its own time.
    side_clocks: [Option<Clock>; 2],
    /// `None` until a game is needed.
    current: Option<Current>,
    battleship: BattleshipSession,
}

/// The game in progress.
enum Current {
    InARow(Box<InARowSession>),
    Battleship,
}

/// When a command's time began, and what cuts its search short.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub asked: Instant,
    pub stop: Option<&'a AtomicBool>,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        let (clock, battleship) = (Clock::new(&settings), BattleshipSession::default());
        Self { settings, clock, side_clocks: [None, None], current: None, battleship }
    }

    /// With `--ponder`, thinks on the opponent's time until `stop` is raised.
    pub fn ponder(&mut self, stop: &AtomicBool) {
        if let (true, Some(Current::InARow(game))) = (self.settings.ponder, &mut self.current) {
            game.ponder(Budget { stop: Some(stop), ..Budget::UNLIMITED }.within(LONGEST_PONDER));
        }
    }

    /// Carries out a command. One that fails changes nothing. Any [`Reply::Progress`] or
    /// [`Reply::Note`] on the way goes to `report`.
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
                self.side_clocks.iter_mut().flatten().for_each(Clock::restart);
                return Ok(Reply::Ok);
            }
            Command::LimitTime(limit) => self.clock.limit_turns(limit),
            Command::GameTime(left) => {
                let own_limit = self.settings.time.filter(|_| self.settings.is_named("time"));
                self.clock.tell_game_time(left, own_limit);
            }
            Command::TimeSettings(time) => {
                let clock = time.map(|(main, period)| self.clock.clone().with_time(main, period));
                self.side_clocks = [clock.clone(), clock];
            }
            Command::TimeLeft(side, left) => {
                let clock = self.side_clocks[side.index()].get_or_insert(self.clock.clone());
                clock.tell_time_left(left);
            }
            Command::Info => {
                let [team, department] = [&self.settings.team, &self.settings.department]
                    .map(|name| name.as_deref().unwrap_or("yukmok").to_owned());
                return Ok(Reply::Info { team, department });
            }
            Command::Help => return Ok(Reply::Help(self.kind())),
            Command::Play(action) => return self.act(action, call, report),
            Command::Stop | Command::Quit => {}
        }
        Ok(Reply::Nothing)
    }

    fn kind(&self) -> GameKind {
        match &self.current {
            Some(Current::InARow(game)) => game.kind().into(),
            Some(Current::Battleship) => GameKind::Battleship,
            None => self.settings.game.kind(),
        }
    }

    fn start(&mut self, request: GameRequest) -> Result<()> {
        let request = request.or(&self.settings.game);
        if request.kind() == GameKind::Battleship {
            self.battleship.start(&request.battleship()?, request.opponent, &self.settings)?;
            self.current = Some(Current::Battleship);
            return Ok(());
        }
        let variant = request.variant()?;
        match &mut self.current {
            // The player stays, as it holds a large search tree.
            Some(Current::InARow(game)) if game.kind() == variant.kind() => game.restart(variant),
            current => {
                let game = InARowSession::new(variant, &self.settings.player)?;
                *current = Some(Current::InARow(game.into()));
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action, call: Call, report: &mut dyn FnMut(&Reply)) -> Result<Reply> {
        let (clock, ahead) = match &self.current {
            Some(Current::InARow(game)) => {
                // A host that replays the game before each move gives no other sign of a new one.
                if action == Action::Begin && game.is_opening() {
                    self.clock.restart();
                }
                let side = if let Action::BeginStone(side) = action { side } else { game.mover() };
                (self.side_clocks[side.index()].as_mut().unwrap_or(&mut self.clock), game.ahead())
            }
            Some(Current::Battleship) => {
                (&mut self.clock, Ahead { turns: Cell::MAX_SIDE.pow(2), stones: 1 })
            }
            None => {
                self.start(GameRequest::default())?;
                return self.act(action, call, report);
            }
        };
        let budget = |time| Budget { stop: call.stop, ..self.settings.budget(call.asked, time) };
        let (usual, most) = (clock.usual(ahead), clock.most(ahead));
        let asks_for_move = action.asks_for_move();
        let may_run_long = asks_for_move && matches!(self.current, Some(Current::InARow(_)));
        let budget = match action {
            Action::Analyze(Query { limits: Some(Limits { time, playouts }), .. }) => {
                let timed = |time| Budget::for_turn(call.asked, time, self.settings.margin);
                Budget { playouts, stop: call.stop, ..time.map_or(Budget::UNLIMITED, timed) }
            }
            _ if may_run_long && usual < most => {
                Budget { target: budget(usual).deadline, ..budget(most) }
            }
            _ => budget(usual),
        };
        let reply = match &mut self.current {
            Some(Current::InARow(game)) => game.act(action, budget, report)?,
            _ => self.battleship.act(action, budget, self.settings.notation)?,
        };
        if asks_for_move {
            clock.charge(call.asked.elapsed());
        }
        Ok(reply)
    }
}
