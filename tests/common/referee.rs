//! The rules of Connect6 and tic-tac-toe the slow and obvious way, sharing no code with the bot.

/// Column and row.
pub type Spot = (usize, usize);

pub const RULE_SETS: [&str; 4] = ["2017", "2017-strict", "2018", "standard"];
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Empty,
    Block,
    /// Black is side 0.
    Stone(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won(usize),
    Draw,
}

/// A call that returns `None` was illegal; one that succeeds gives the new position.
#[derive(Clone, Debug)]
pub struct Referee {
    pub width: usize,
    pub height: usize,
    pub k: usize,
    pub stones_a_turn: usize,
    pub rules: &'static str,
    grid: Vec<Mark>,
    /// The side that has the first turn, and the stones in it.
    first_turn: (usize, usize),
    turns: Vec<(usize, Vec<Spot>)>,
    pending: Vec<Spot>,
    winner: Option<usize>,
}

impl Referee {
    pub fn connect6(size: usize, rules: &'static str) -> Self {
        Self { stones_a_turn: 2, rules, ..Self::tictactoe(size, size, 6) }
    }

    pub fn tictactoe(width: usize, height: usize, k: usize) -> Self {
        let (grid, turns, pending) = (vec![Mark::Empty; width * height], Vec::new(), Vec::new());
        let (rules, first_turn) = ("standard", (0, 1));
        Self {
            width,
            height,
            k,
            stones_a_turn: 1,
            rules,
            grid,
            first_turn,
            turns,
            pending,
            winner: None,
        }
    }

    /// The command that begins this game.
    pub fn start_command(&self) -> String {
        let Self { width, height, k, rules, .. } = self;
        match self.stones_a_turn {
            2 => format!("START connect6 size={width} rules={rules}"),
            _ => format!("START tictactoe size={width}x{height} k={k}"),
        }
    }

    /// `None` off the board.
    pub fn at(&self, (x, y): Spot) -> Option<Mark> {
        (x < self.width && y < self.height).then(|| self.grid[y * self.width + x])
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }

    pub fn empty(&self) -> Vec<Spot> {
        self.spots().filter(|&spot| self.at(spot) == Some(Mark::Empty)).collect()
    }

    pub fn mover(&self) -> usize {
        self.turns.last().map_or(self.first_turn.0, |(side, _)| 1 - side)
    }

    pub fn stones_left(&self) -> usize {
        let whole = if self.turns.is_empty() { self.first_turn.1 } else { self.stones_a_turn };
        let room = self.grid.iter().filter(|&&mark| mark == Mark::Empty).take(2).count();
        room.min(whole - self.pending.len())
    }

    pub fn end(&self) -> Option<End> {
        match self.winner {
            Some(side) => Some(End::Won(side)),
            None => (!self.grid.contains(&Mark::Empty)).then_some(End::Draw),
        }
    }

    pub fn with_blocks(&self, spots: &[Spot]) -> Option<Self> {
        let mut next = self.clone();
        for &spot in spots {
            matches!(next.at(spot)?, Mark::Empty | Mark::Block).then_some(())?;
            next.set(spot, Mark::Block);
        }
        next.finish_if_whole();
        Some(next)
    }

    pub fn with_stone(&self, spot: Spot) -> Option<Self> {
        let mut next = self.clone();
        next.put(self.mover(), &[spot])?;
        next.finish_if_whole();
        Some(next)
    }

    /// A turn of one stone or two, whichever the rules expect.
    pub fn with_turn(&self, spots: &[Spot]) -> Option<Self> {
        (1..=self.stones_a_turn).contains(&spots.len()).then_some(())?;
        let mut next = self.clone();
        if self.pending.len() + spots.len() > self.stones_a_turn {
            next.finish(self.mover());
        }
        next.put(self.mover(), spots)?;
        next.finish(self.mover());
        Some(next)
    }

    pub fn with_setup(&self, spots: &[Spot]) -> Option<Self> {
        let bare = self.with_position([&[], &[]], 0, 1)?;
        spots.iter().try_fold(bare, |position, &spot| position.with_stone(spot))
    }

    /// Each side's stones, with no history.
    pub fn with_position(&self, stones: [&[Spot]; 2], next: usize, left: usize) -> Option<Self> {
        (1..=self.stones_a_turn).contains(&left).then_some(())?;
        let bare = |&mark| if mark == Mark::Block { mark } else { Mark::Empty };
        let grid = self.grid.iter().map(bare).collect();
        let mut position =
            Self { grid, first_turn: (next, left), pending: Vec::new(), ..self.clone() };
        let mut winners = Vec::new();
        for (side, spots) in stones.into_iter().enumerate() {
            position.winner = None;
            position.put(side, spots)?;
            position.finish(side);
            winners.extend(position.winner);
        }
        (winners.len() < 2).then(|| Self { turns: Vec::new(), winner: winners.pop(), ..position })
    }

    pub fn with_undo(&self) -> Option<Self> {
        let mut next = Self { pending: Vec::new(), winner: None, ..self.clone() };
        let last = if self.pending.is_empty() { next.turns.pop()?.1 } else { self.pending.clone() };
        last.into_iter().for_each(|spot| next.set(spot, Mark::Empty));
        Some(next)
    }

    /// The lengths of the four runs of `side`'s through `spot`.
    pub fn runs(&self, side: usize, (x, y): Spot) -> [usize; 4] {
        let reach = |dx: isize, dy: isize| {
            let spot = |n| (x.wrapping_add_signed(n * dx), y.wrapping_add_signed(n * dy));
            let counts = |&n: &isize| match self.at(spot(n)) {
                Some(Mark::Block) => self.rules == "2018",
                mark => mark == Some(Mark::Stone(side)),
            };
            (1..).take_while(counts).count()
        };
        DIRECTIONS.map(|(dx, dy)| 1 + reach(dx, dy) + reach(-dx, -dy))
    }

    fn set(&mut self, (x, y): Spot, mark: Mark) {
        self.grid[y * self.width + x] = mark;
    }

    fn put(&mut self, side: usize, spots: &[Spot]) -> Option<()> {
        for &spot in spots {
            (self.winner.is_none() && self.at(spot)? == Mark::Empty).then_some(())?;
            self.set(spot, Mark::Stone(side));
            self.pending.push(spot);
        }
        Some(())
    }

    fn finish_if_whole(&mut self) {
        if !self.pending.is_empty() && self.stones_left() == 0 {
            self.finish(self.mover());
        }
    }

    fn finish(&mut self, side: usize) {
        let turn = std::mem::take(&mut self.pending);
        let runs: Vec<usize> = turn.iter().flat_map(|&spot| self.runs(side, spot)).collect();
        let (exact, over) = (runs.contains(&self.k), runs.iter().any(|&run| run > self.k));
        self.winner = match self.rules {
            "2017-strict" | "2018" if over => Some(1 - side),
            "standard" if over => Some(side),
            _ => exact.then_some(side),
        };
        self.turns.push((side, turn));
    }
}
