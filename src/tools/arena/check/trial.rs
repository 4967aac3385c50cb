//! A game in which the arena itself is the bot's opponent.

use crate::inarow::notation::format_cells;
use crate::inarow::rules::line::{Crossing, run_through, through};
use crate::inarow::rules::{Cell, CellSet, Color, Game, Overline, Verdict};
use crate::tools::arena::games::inarow::drivers;
use crate::tools::arena::games::inarow::game::play_turn;
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Fault, FaultKind};

/// How a case ended, if it was not simply passed.
pub enum Finding {
    /// The bot's own moves kept the position in question from arising.
    NotReached,
    /// No fault, but something that the author should know.
    Note(&'static str),
    /// The bot kept to the protocol, and still did the wrong thing.
    Wrong(String),
    /// It would have lost a game by this.
    Fault(Fault),
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub type CaseResult = Result<(), Finding>;

pub struct Trial<'a> {
    pub seat: Seat<'a>,
    pub game: Game,
}

impl Trial<'_> {
    /// Starts a game with these blocks, and lets the bot play the first stone.
    pub fn start_as_black(&mut self, blocks: &[Cell]) -> CaseResult {
        self.start(Color::Black, blocks, &[])?;
        self.ask(0)
    }

    /// Starts a game with these blocks, and lets the bot answer the `first` stone.
    pub fn start_as_white(&mut self, blocks: &[Cell], first: Cell) -> CaseResult {
        self.start(Color::White, blocks, &[])?;
        self.turn(&[first])
    }

    /// Starts a game in which the bot has this colour.
    pub fn start(&mut self, color: Color, blocks: &[Cell], stones: &[Cell]) -> CaseResult {
        if !self.game.turns().is_empty() {
            drivers::end(&mut self.seat);
        }
        self.game = Game::from_cells(self.game.variant(), blocks, stones).expect("a case is legal");
        Ok(drivers::begin(&mut self.seat, &self.game, color)?)
    }

    /// Lets the bot play a turn. It has been told of the first `known` turns.
    pub fn ask(&mut self, known: usize) -> CaseResult {
        let before = self.game.turns().len();
        play_turn(&mut self.seat, &mut self.game, known)?;
        let has_played = self.game.turns().len() > before;
        if has_played { Ok(()) } else { Err(Fault::new(FaultKind::Refusal, "it resigned").into()) }
    }

    /// Plays `stones` and lets the bot answer, unless they are taken or the game is over.
    pub fn turn(&mut self, stones: &[Cell]) -> CaseResult {
        let known = self.game.turns().len();
        let is_due = self.game.play_turn(stones).is_ok() && self.game.outcome().is_none();
        if is_due { self.ask(known) } else { Ok(()) }
    }

    /// Plays a turn that threatens nothing and stops nothing: on the edge, far from other stones.
    pub fn idle_turn(&mut self) -> CaseResult {
        let (variant, mut free) = (self.game.variant(), self.game.board().empty());
        let mut stones = Vec::new();
        for _ in 0..self.game.stones_left() {
            let taken = variant.cells() - free;
            let room = |cell: Cell| taken.into_iter().map(|other| other.distance(cell)).min();
            let remoteness = |&cell: &Cell| (cell.distance(variant.centre()), room(cell));
            stones.extend(free.into_iter().max_by_key(remoteness));
            free = free - CellSet::from_iter(stones.iter().copied());
        }
        self.turn(&stones)
    }

    /// Two stones that give the side to move four of six cells in a row, the rest being empty.
    pub fn turn_that_makes_four(&self) -> Option<[Cell; 2]> {
        let board = self.game.board();
        let (own, empty) = (board.stones(self.game.mover()), board.empty());
        let mut windows = own.into_iter().flat_map(|start| {
            [(1, 0), (0, 1), (1, 1)].map(|(right, down): (usize, usize)| {
                let cell =
                    |step| board.variant().cell(start.x() + step * right, start.y() + step * down);
                (0..6).flat_map(cell).collect::<CellSet>()
            })
        });
        let window =
            windows.find(|&cells| (cells & own).len() == 2 && (cells & empty).len() == 4)?;
        let mut gaps = (window & empty).into_iter();
        Some([gaps.next()?, gaps.next()?])
    }

    /// Takes the bot's turn back, and says what it was, with any line that it made too long.
    pub fn take_back(&mut self) -> String {
        let (turn, color) =
            (self.game.turns()[self.game.turns().len() - 1].clone(), !self.game.mover());
        let run =
            |Crossing { line, offset }| run_through(self.game.board().word(color, line), offset);
        let longest =
            turn.iter().flat_map(|&cell| through(cell)).map(|it| run(it).count_ones()).max();
        self.game.undo().expect("the bot has just moved");
        let (played, rules) =
            (format!("it played {}", format_cells(&turn)), self.game.variant().rules());
        let Some(count @ 7..) = longest else { return played };
        let count = if count == 7 { "seven".to_owned() } else { count.to_string() };
        let effect =
            if rules.overline() == Overline::Loses { "loses" } else { "counts for nothing" };
        format!("{played}; that makes {count} in a row, which {effect} under the {rules} rules")
    }

    /// Two stones with which the side to move would win.
    pub fn winning_turn(&self) -> Option<[Cell; 2]> {
        let empty = self.game.board().empty();
        let pairs = empty.into_iter().flat_map(|a| empty.into_iter().map(move |b| [a, b]));
        pairs.filter(|[a, b]| a < b).find(|turn| self.game.judge(turn) == Some(Verdict::Win))
    }
}
