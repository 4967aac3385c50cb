//! A game in progress: the referee that every move passes through.

use anyhow::{Result, bail, ensure};
use arrayvec::ArrayVec;

use super::{Board, Cell, Color, Content, Setup, Variant, Verdict};

/// The stones of one turn, in order of play.
pub type Turn = ArrayVec<Cell, 2>;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side made its line, or the other made an overline that loses.
    Won(Color),
    /// The board is full.
    Draw,
}

/// A board with its history. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    setup: Setup,
    /// Finished turns. The sides alternate, so one that passes has an empty turn.
    turns: Vec<Turn>,
    /// The stones so far of a turn that is not finished.
    pending: Turn,
    winner: Option<Color>,
}

impl Game {
    pub fn new(variant: Variant) -> Self {
        Self {
            board: Board::new(variant),
            setup: Setup::EMPTY,
            turns: Vec::new(),
            pending: Turn::new(),
            winner: None,
        }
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

    /// What stood on the board before the first turn.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The side that plays the turn at this place in [`Self::turns`].
    pub fn mover_of(&self, turn: usize) -> Color {
        Color::ALL[(self.setup.next.index() + turn) % 2]
    }

    /// The finished turns, oldest first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The stone already played in this turn, if the game stands in mid-turn.
    pub fn pending(&self) -> &[Cell] {
        &self.pending
    }

    /// The finished turns, and then the one under way if it has a stone.
    pub fn turns_so_far(&self) -> impl Iterator<Item = &Turn> {
        self.turns.iter().chain((!self.pending.is_empty()).then_some(&self.pending))
    }

    /// The cells of [`Self::stones`].
    pub fn played_cells(&self) -> Vec<Cell> {
        self.turns_so_far().flatten().copied().collect()
    }

    /// Every stone in order of play. Those of the [`Self::setup`] were not played.
    pub fn stones(&self) -> impl Iterator<Item = (Color, Cell)> {
        let turns = self.turns_so_far().zip((0..).map(|turn| self.mover_of(turn)));
        turns.flat_map(|(turn, color)| turn.iter().map(move |&cell| (color, cell)))
    }

    pub fn mover(&self) -> Color {
        self.mover_of(self.turns.len())
    }

    /// How many stones the rules expect from the mover now.
    pub fn stones_left(&self) -> usize {
        let whole =
            if self.turns.is_empty() { self.setup.left } else { self.variant().stones_per_turn() };
        (whole - self.pending.len()).min(self.board.empty().len())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let full = || self.board.empty().is_empty().then_some(Outcome::Draw);
        self.winner.map(Outcome::Won).or_else(full)
    }

    /// Whether the last turn lost by making seven or more. In no other way does a turn let the other
    /// side win, but a position may be set up already won.
    pub fn is_lost_by_overline(&self) -> bool {
        self.winner == Some(self.mover()) && !self.turns().is_empty()
    }

    /// The run that ended the game: the winning line, or the overline that lost.
    pub fn deciding_cells(&self) -> Vec<Cell> {
        match self.turns.last() {
            Some(turn) if self.winner.is_some() => self.board.deciding_cells(!self.mover(), turn),
            None if self.winner.is_some() => {
                let run = |color: Color| {
                    let stones: Vec<_> = self.board.stones(color).into_iter().collect();
                    self.board.deciding_cells(color, &stones)
                };
                Color::ALL.into_iter().flat_map(run).collect()
            }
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

    /// Plays one stone. If it wins, the game ends there, without the turn's second stone.
    pub fn play_stone_or_win(&mut self, cell: Cell) -> Result<()> {
        self.check_playable(&[cell])?;
        let wins = self.judge(&[cell]) == Some(Verdict::Win);
        if wins { self.play_turn(&[cell]) } else { self.play_stone(cell) }
    }

    /// Finishes the mover's turn with `stones`. As in the contest, one stone may stand for two and
    /// two for one; compare with [`Self::stones_left`] first to be strict.
    pub fn play_turn(&mut self, stones: &[Cell]) -> Result<()> {
        let most = self.variant().stones_per_turn();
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
        let mut game = self.cleared();
        stones.iter().try_for_each(|&cell| game.play_stone(cell))?;
        *self = game;
        Ok(())
    }

    /// Replaces the stones by a position with no history. Blocks stay.
    pub fn set_position(&mut self, setup: Setup) -> Result<()> {
        let (mut game, most) = (self.cleared(), self.variant().stones_per_turn());
        let left = setup.left;
        ensure!((1..=most).contains(&left), "a turn of this game cannot have {left} stones left");
        for color in Color::ALL {
            for cell in setup.stones[color.index()] {
                game.check_empty(cell)?;
                game.board.place(color, cell);
            }
        }
        let winners = setup.winners(&game.board);
        ensure!(winners.len() < 2, "both sides have a line that ends the game");
        (game.setup, game.winner) = (setup, winners.first().copied());
        *self = game;
        Ok(())
    }

    fn cleared(&self) -> Self {
        let mut game = Self::new(self.variant());
        self.board.blocks().into_iter().for_each(|cell| game.board.block(cell));
        game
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
            ensure!(!stones[..count].contains(&cell), "{cell} is named twice");
            self.check_empty(cell)?;
        }
        Ok(())
    }

    fn check_empty(&self, cell: Cell) -> Result<()> {
        self.variant().cell(cell.x(), cell.y())?;
        match self.board.content(cell) {
            Content::Empty => Ok(()),
            Content::Block => bail!("{cell} is blocked"),
            Content::Stone(_) => bail!("{cell} is taken"),
        }
    }

    fn put(&mut self, cell: Cell) {
        self.board.place(self.mover(), cell);
        self.pending.push(cell);
    }

    fn finish_turn(&mut self) {
        self.winner = self.judge(&[]).map(|verdict| verdict.winner(self.mover()));
        self.turns.push(self.pending.take());
    }
}
