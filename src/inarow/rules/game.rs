//! A game in progress: the referee that every move passes through.

use anyhow::{Result, bail, ensure};
use arrayvec::ArrayVec;

use super::{Board, Cell, Color, Content, Variant, Verdict};

/// The stones of one turn, in order of play.
pub type Turn = ArrayVec<Cell, 2>;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Color),
    Draw,
}

/// A board with its history. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// Finished turns. Black's are the even ones.
    turns: Vec<Turn>,
    /// The stones so far of a turn that is not finished.
    pending: Turn,
    winner: Option<Color>,
}

impl Game {
    pub fn new(variant: Variant) -> Self {
        Self { board: Board::new(variant), turns: Vec::new(), pending: Turn::new(), winner: None }
    }

    /// A game with these blocks and, in order of play, these stones.
    pub fn from_cells(variant: Variant, blocks: &[Cell], stones: &[Cell]) -> Result<Self> {
        let mut game = Self::new(variant);
        game.block(blocks)?;
        game.set_up(stones)?;
        Ok(game)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn variant(&self) -> Variant {
        self.board.variant()
    }

    /// The finished turns, oldest first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The stone already played in this turn, if the game stands in mid-turn.
    pub fn pending(&self) -> &[Cell] {
        &self.pending
    }

    /// Every stone in order of play.
    pub fn stones(&self) -> impl Iterator<Item = (Color, Cell)> {
        let turns = self.turns.iter().chain([&self.pending]).zip(Color::ALL.into_iter().cycle());
        turns.flat_map(|(turn, color)| turn.iter().map(move |&cell| (color, cell)))
    }

    pub fn mover(&self) -> Color {
        Color::ALL[self.turns.len() % 2]
    }

    /// How many stones the rules expect from the mover now.
    pub fn stones_left(&self) -> usize {
        let whole = if self.turns.is_empty() { 1 } else { self.variant().stones_a_turn() };
        (whole - self.pending.len()).min(self.board.empty().len())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let full = || self.board.empty().is_empty().then_some(Outcome::Draw);
        self.winner.map(Outcome::Won).or_else(full)
    }

    /// The run that ended the game: the winning line, or the overline that lost.
    #[cfg(any(test, feature = "arena", feature = "interactive"))]
    pub fn deciding_cells(&self) -> Vec<Cell> {
        match self.turns.last() {
            Some(turn) if self.winner.is_some() => self.board.deciding_cells(!self.mover(), turn),
            _ => Vec::new(),
        }
    }

    /// What finishing the mover's turn with `stones`, at most [`Self::stones_left`], would do.
    pub fn judge(&self, stones: &[Cell]) -> Option<Verdict> {
        let turn: Turn = self.pending.iter().chain(stones).copied().collect();
        self.board.judge(self.mover(), &turn)
    }

    /// Adds blocks. Naming a block again is harmless.
    pub fn block(&mut self, cells: &[Cell]) -> Result<()> {
        for &cell in cells {
            self.variant().cell(cell.x(), cell.y())?;
            if let Content::Stone(color) = self.board.content(cell) {
                bail!("{cell} holds a stone of {color}'s");
            }
        }
        for &cell in cells {
            if self.board.empty().contains(cell) {
                self.board.block(cell);
            }
        }
        if !self.pending.is_empty() && self.stones_left() == 0 {
            self.finish_turn();
        }
        Ok(())
    }

    /// Plays one stone. The turn is judged once its last stone is down.
    pub fn play_stone(&mut self, cell: Cell) -> Result<()> {
        self.check_playable(&[cell])?;
        self.put(cell);
        if self.stones_left() == 0 {
            self.finish_turn();
        }
        Ok(())
    }

    /// Finishes the mover's turn with `stones`. As in the contest, one stone may stand for two and
    /// two for one; compare with [`Self::stones_left`] first to be strict.
    pub fn play_turn(&mut self, stones: &[Cell]) -> Result<()> {
        let most = self.variant().stones_a_turn();
        ensure!(!stones.is_empty(), "a turn needs a stone");
        ensure!(stones.len() <= most, "{} stones are too many for a turn", stones.len());
        self.check_playable(stones)?;
        if self.pending.len() + stones.len() > most {
            bail!("only one stone is left in this turn");
        }
        stones.iter().for_each(|&cell| self.put(cell));
        self.finish_turn();
        Ok(())
    }

    /// Plays `stones` as a whole turn of `color`'s, whoever is to move. A turn under way ends
    /// first, and the other side passes with an empty turn if it must.
    pub fn force_turn(&mut self, color: Color, stones: &[Cell]) -> Result<()> {
        let mut game = self.clone();
        if !game.pending.is_empty() {
            game.finish_turn();
        }
        if game.mover() != color {
            game.turns.push(Turn::new());
        }
        game.play_turn(stones)?;
        *self = game;
        Ok(())
    }

    /// Gives the move to the other side, if it is `color`'s.
    pub fn pass(&mut self, color: Color) {
        if self.mover() == color && self.outcome().is_none() {
            self.finish_turn();
        }
    }

    /// Replaces the stones by these, in order of play. Blocks stay.
    pub fn set_up(&mut self, stones: &[Cell]) -> Result<()> {
        let mut game = self.clone();
        while game.undo().is_ok() {}
        stones.iter().try_for_each(|&cell| game.play_stone(cell))?;
        *self = game;
        Ok(())
    }

    /// Takes back the last turn, finished or not.
    pub fn undo(&mut self) -> Result<()> {
        if self.pending.is_empty() {
            let Some(turn) = self.turns.pop() else { bail!("there is no turn to take back") };
            self.pending = turn;
        }
        for cell in self.pending.take() {
            self.board.lift(self.mover(), cell);
        }
        self.turns.pop_if(|passed| passed.is_empty());
        self.winner = None;
        Ok(())
    }

    fn check_playable(&self, stones: &[Cell]) -> Result<()> {
        for (count, &cell) in stones.iter().enumerate() {
            ensure!(self.outcome().is_none(), "{cell} comes after the end of the game");
            self.variant().cell(cell.x(), cell.y())?;
            ensure!(!stones[..count].contains(&cell), "{cell} is named twice");
            match self.board.content(cell) {
                Content::Empty => {}
                Content::Block => bail!("{cell} is blocked"),
                Content::Stone(_) => bail!("{cell} is taken"),
            }
        }
        Ok(())
    }

    fn put(&mut self, cell: Cell) {
        self.board.place(self.mover(), cell);
        self.pending.push(cell);
    }

    fn finish_turn(&mut self) {
        let mover = self.mover();
        self.winner = self.judge(&[]).map(|verdict| match verdict {
            Verdict::Win => mover,
            Verdict::Loss => !mover,
        });
        self.turns.push(self.pending.take());
    }
}
