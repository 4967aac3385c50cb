//! Boards and results in plain ASCII.

use crate::inarow::notation::Notation;
use crate::inarow::rules::{Cell, Color, Content, Game, Outcome};
use crate::inarow::search::Proof;

/// The board, and under it who is to move or how the game ended. `X` is Black, `O` is White and
/// `#` is a block. There is no final line end.
pub fn draw(game: &Game, notation: Notation) -> String {
    let mark = |x, y| content_mark(game.board().content(Cell::new(x, y)));
    let grid = draw_grid(game.variant().width(), game.variant().height(), notation, mark);
    format!("{grid}\n{}", state(game))
}

/// Who is to move, or how the game ended.
pub fn state(game: &Game) -> String {
    match game.outcome() {
        None => format!("{} ({}) to move", game.mover(), mark(game.mover())),
        Some(Outcome::Won(color)) => format!("{color} ({}) has won", mark(color)),
        Some(Outcome::Draw) => "Drawn".to_owned(),
    }
}

/// Any grid, with its columns and rows named. `mark(x, y)` must look one character wide.
pub fn draw_grid<M: std::fmt::Display>(
    width: usize,
    height: usize,
    notation: Notation,
    mark: impl Fn(usize, usize) -> M,
) -> String {
    draw_wide_grid(width, height, notation, |x, y| format!(" {} ", mark(x, y)))
}

/// The same for marks that look three characters wide, such as a stone in brackets.
pub fn draw_wide_grid(
    width: usize,
    height: usize,
    notation: Notation,
    mark: impl Fn(usize, usize) -> String,
) -> String {
    let header: String = (0..width).map(|x| format!("{:>3}", notation.column(x))).collect();
    let row = |y| (0..width).map(|x| mark(x, y)).collect::<String>();
    let rows: String =
        (0..height).map(|y| format!("\n{:2} {}", notation.row(y), row(y).trim_end())).collect();
    format!("  {header}{rows}")
}

pub fn mark(color: Color) -> char {
    match color {
        Color::Black => 'X',
        Color::White => 'O',
    }
}

pub fn content_mark(content: Content) -> char {
    match content {
        Content::Empty => '.',
        Content::Block => '#',
        Content::Stone(color) => mark(color),
    }
}

/// Such as `win in 3`.
pub fn describe_proof(proof: Proof) -> String {
    match proof {
        Proof::Win(turns) => format!("win in {turns}"),
        Proof::Loss(turns) => format!("loss in {turns}"),
        Proof::Draw => "draw".to_owned(),
    }
}
