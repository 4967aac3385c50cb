//! What the host's actions do to a game of Connect6 or tic-tac-toe. The session adds the bot's
//! stones by asking a player, and a reader of transcripts by reading the replies.

use anyhow::{Context, Result, bail, ensure};

use super::command::{Action, Position};
use super::reply::Ending;
use crate::inarow::notation::{Point, cells_of, format_cells};
use crate::inarow::rules::{Cell, CellSet, Color, Game, Outcome, Setup, Variant};

/// A game as the protocol has told it. A call that fails changes nothing.
#[derive(Clone)]
pub struct Scoresheet {
    game: Game,
    /// The bot's side: the one that it last moved for, or the other one after the opponent's turn.
    own_side: Option<Color>,
    /// The last request for the bot's stones, until something else changes the game.
    request: Option<Request>,
    /// Whether stones were set up, and nobody has named the side to move.
    is_mover_guessed: bool,
}

#[derive(Clone)]
struct Request {
    before: Game,
    /// The cells of the earlier answers to it, which the host refused.
    refused: Vec<Cell>,
    /// Whether it is for one stone, not for the rest of the turn.
    is_for_stone: bool,
    /// Empty until the bot has answered.
    answer: Vec<Cell>,
}

impl Scoresheet {
    pub fn new(game: Game) -> Self {
        Self { game, own_side: None, request: None, is_mover_guessed: false }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the host waits for the bot's stones.
    pub fn is_due(&self) -> bool {
        self.request.as_ref().is_some_and(|request| request.answer.is_empty())
    }

    /// Whether the bot has played a side, and now waits for the other.
    pub fn is_opponents_turn(&self) -> bool {
        self.own_side == Some(!self.game.mover()) && self.game.outcome().is_none()
    }

    /// The cells that the host has refused in this position.
    pub fn refused(&self) -> &[Cell] {
        self.request.as_ref().map_or(&[], |request| &request.refused)
    }

    /// How the game ended for the bot, if it has.
    pub fn ending(&self) -> Option<Ending> {
        Some(match self.game.outcome()? {
            Outcome::Draw => Ending::Draw,
            Outcome::Won(side) if side == self.own_side.unwrap_or(self.game.mover()) => Ending::Win,
            Outcome::Won(_) => Ending::Loss,
        })
    }

    /// Returns a note where the action was irregular, and was let through so as not to forfeit.
    pub fn apply(&mut self, action: &Action) -> Result<Option<String>> {
        let variant = self.game.variant();
        let (mut note, mut refused) = (None, Vec::new());
        match action {
            Action::Board | Action::State | Action::Analyze(_) => return Ok(None),
            Action::Amend(points) => return self.amend(&cells_of(points, variant)?),
            Action::Begin => {}
            Action::Turn(points) => note = self.play_opponent(&cells_of(points, variant)?)?,
            Action::Retry => {
                let last = self.request.take().context("the last turn was not the bot's")?;
                (self.game, refused) = (last.before, [last.refused, last.answer].concat());
            }
            Action::Replay(color, points) => {
                note = self.replay(*color, &cells_of(points, variant)?)?
            }
            Action::Block(points) => self.game.block(&cells_of(points, variant)?)?,
            Action::Setup(points) => {
                self.game.set_up(&cells_of(points, variant)?)?;
                self.own_side = None;
            }
            Action::Position(position) => {
                self.game.set_position(setup(position, variant)?)?;
                self.own_side = None;
            }
            Action::Undo => self.game.undo()?,
            Action::Stone(side, point) => {
                let mut game = self.for_side(*side)?;
                game.play_stone_or_win(point.on(variant)?)?;
                self.game = game;
            }
            Action::BeginStone(side) => self.game = self.for_side(*side)?,
            Action::UndoStone => {
                let mut stones = self.game.played_cells();
                stones.pop().context("there is no stone to take back")?;
                self.game = self.rebuilt(*self.game.setup(), &stones)?;
            }
            Action::SetUpStones(points) => {
                let is_empty = |side| self.game.board().stones(side).is_empty();
                ensure!(Color::ALL.into_iter().all(is_empty), "the board is not empty");
                self.game.set_position(by_counts(stones(points, variant)?))?;
                (self.own_side, self.is_mover_guessed) = (None, true);
            }
            Action::SetUpMover(side) => {
                ensure!(self.game.stones().next().is_none(), "a stone has been played");
                self.game.set_position(whole_turn(self.game.setup().stones, *side, variant))?;
                self.is_mover_guessed = false;
            }
            Action::Place | Action::Result(..) | Action::Reveal(_) => {
                bail!("that is a command of Battleship: send START battleship first")
            }
        }
        if !action.asks_for_move() {
            self.request = None;
        } else if self.game.outcome().is_none() {
            let (before, is_for_stone) =
                (self.game.clone(), matches!(action, Action::BeginStone(_)));
            self.request = Some(Request { before, refused, is_for_stone, answer: Vec::new() });
        }
        Ok(note)
    }

    /// Plays the bot's stones, in place of any that it gave to the same request before.
    pub fn answer(&mut self, stones: &[Cell]) -> Result<()> {
        let request = self.request.as_mut().context("the bot was not asked for a turn")?;
        let mut game = request.before.clone();
        match stones {
            &[stone] if request.is_for_stone => game.play_stone_or_win(stone)?,
            _ => game.play_turn(stones)?,
        }
        (self.game, self.own_side) = (game, Some(request.before.mover()));
        request.answer = stones.to_vec();
        Ok(())
    }

    /// The game with `side` to move. A set-up does not always tell who moves first, or whether with
    /// one stone or two, so there the colours of the first stones settle it.
    fn for_side(&self, side: Color) -> Result<Game> {
        let (game, setup) = (&self.game, *self.game.setup());
        if side == game.mover() || game.outcome().is_some() {
            return Ok(game.clone());
        }
        let [black, white] = setup.stones.map(|stones| stones.len());
        let played = game.played_cells();
        match played.len() {
            0 if self.is_mover_guessed && black + white > 0 => {
                self.rebuilt(whole_turn(setup.stones, side, game.variant()), &[])
            }
            1 if black == white && black > 0 => {
                let left = if side == setup.next { 2 } else { 1 };
                self.rebuilt(Setup { left, ..setup }, &played)
            }
            _ => bail!("it is {}'s turn", game.mover()),
        }
    }

    fn rebuilt(&self, setup: Setup, stones: &[Cell]) -> Result<Game> {
        let mut game = self.game.clone();
        game.set_position(setup)?;
        stones.iter().try_for_each(|&cell| game.play_stone_or_win(cell))?;
        Ok(game)
    }

    fn amend(&mut self, stones: &[Cell]) -> Result<Option<String>> {
        let own = self.game.board().clone();
        self.answer(stones)?;
        let note = || format!("going on with the logged turn {}", format_cells(stones));
        Ok((own != *self.game.board()).then(note))
    }

    fn play_opponent(&mut self, stones: &[Cell]) -> Result<Option<String>> {
        let (given, most) = (stones.len(), self.game.variant().stones_per_turn());
        ensure!(given <= most, "{given} stones are too many for a turn");
        if self.game.outcome().is_some() {
            return Ok(None);
        }
        let (opponent, expected) = (self.game.mover(), self.game.stones_left());
        if self.game.pending().len() + given > most {
            self.game.force_turn(opponent, stones)?;
        } else {
            self.game.play_turn(stones)?;
        }
        (self.own_side, self.request) = (Some(!opponent), None);
        let note = || format!("played {given} stone(s) where the rules expect {expected}");
        Ok((given != expected).then(note))
    }

    /// Some hosts let a stone land on a taken cell. It is dropped, and the turn still counts.
    fn replay(&mut self, color: Color, stones: &[Cell]) -> Result<Option<String>> {
        let empty = self.game.board().empty();
        let (free, taken): (Vec<_>, Vec<_>) = stones.iter().partition(|&&it| empty.contains(it));
        if free.is_empty() {
            self.game.pass(color);
        } else {
            self.game.force_turn(color, &free)?;
        }
        let note =
            || format!("{color}'s stone on {} is dropped: it is taken", format_cells(&taken));
        Ok((!taken.is_empty()).then(note))
    }
}

fn setup(position: &Position, variant: Variant) -> Result<Setup> {
    let setup = whole_turn(stones(&position.stones, variant)?, position.next, variant);
    Ok(Setup { left: position.left.unwrap_or(setup.left), ..setup })
}

fn stones(points: &[Vec<Point>; 2], variant: Variant) -> Result<[CellSet; 2]> {
    let mut stones = [CellSet::EMPTY; 2];
    for (side, points) in stones.iter_mut().zip(points) {
        for cell in cells_of(points, variant)? {
            ensure!(!side.contains(cell), "{cell} is named twice");
            side.insert(cell);
        }
    }
    Ok(stones)
}

fn whole_turn(stones: [CellSet; 2], next: Color, variant: Variant) -> Setup {
    let is_opening = (stones, next) == (Setup::EMPTY.stones, Setup::EMPTY.next);
    if is_opening { Setup::EMPTY } else { Setup { stones, next, left: variant.stones_per_turn() } }
}

/// In Connect6 the side with fewer stones is to move. Equal counts occur only in mid-turn.
fn by_counts(stones: [CellSet; 2]) -> Setup {
    match stones.map(|stones| stones.len()) {
        [black, white] if black == white => Setup { stones, next: Color::ALL[black % 2], left: 1 },
        [black, white] => Setup { stones, next: Color::ALL[usize::from(white < black)], left: 2 },
    }
}
