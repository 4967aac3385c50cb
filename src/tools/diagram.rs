//! Boards for people, in colour. Everything is marked in plain text too, as `anstream` drops the
//! colour off a terminal and under `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::inarow::drawing::{draw_wide_grid, mark};
use crate::inarow::notation::{Notation, format_cells};
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Cell, Color, Content, Game, Kind, Turn};
use crate::inarow::search::Proof;

pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `Black (X)` in Connect6, and `X` in tic-tac-toe.
pub fn side(game: &Game, color: Color) -> String {
    let mark = paint(style_of(color), mark(color));
    match game.variant().kind() {
        Kind::Connect6 => format!("{color} ({mark})"),
        Kind::TicTacToe => mark,
    }
}

/// Such as `Connect6, 2017 rules`.
pub fn title(game: &Game) -> String {
    let variant = game.variant();
    match variant.kind() {
        Kind::Connect6 => format!("Connect6, {} rules", variant.rules()),
        Kind::TicTacToe => format!("Tic-tac-toe, {} in a row", variant.winning_run()),
    }
}

/// What a turn leads to, such as `a forced win in 3 turns` or `a win chance of 62%`.
pub fn outlook(candidate: &Candidate) -> String {
    let within = |turns| if turns == 1 { "1 turn".to_owned() } else { format!("{turns} turns") };
    match candidate.forced {
        Some(Proof::Win(turns)) => format!("a forced win in {}", within(turns)),
        Some(Proof::Loss(turns)) => format!("a forced loss in {}", within(turns)),
        Some(Proof::Draw) => "a draw with best play".to_owned(),
        // Only a proof is certain.
        None => format!("a win chance of {:.0}%", (100.0 * candidate.win_chance).clamp(1.0, 99.0)),
    }
}

/// The last turn stands in `( )` and the deciding line in `[ ]`; `suggested` cells show `<?>`.
pub fn board(game: &Game, suggested: &[Cell]) -> String {
    let deciding = game.deciding_cells();
    grid(game, |cell| match game.board().content(cell) {
        Content::Stone(color) if deciding.contains(&cell) => {
            Some(paint(style_of(color).invert(), format_args!("[{}]", mark(color))))
        }
        Content::Stone(color) if last_stones(game).contains(&cell) => {
            Some(paint(style_of(color), format_args!("({})", mark(color))))
        }
        Content::Empty if suggested.contains(&cell) => {
            Some(paint(AnsiColor::Green.on_default().bold(), "<?>"))
        }
        Content::Empty => number(game, cell).map(|number| format!(" {} ", paint(FAINT, number))),
        _ => None,
    })
}

/// The board with the turns of `line`, which starts with the mover's, numbered from 1.
pub fn board_with_line(game: &Game, line: &[Turn]) -> String {
    grid(game, |cell| {
        let index = line.iter().position(|turn| turn.contains(&cell))?;
        let color = if index % 2 == 0 { game.mover() } else { !game.mover() };
        Some(format!("{} ", paint(style_of(color), format_args!("{:2}", index + 1))))
    })
}

/// Such as `9,9 8,10`, and on 3×3 `6 (2,1)`.
pub fn name_turn(game: &Game, turn: &[Cell]) -> String {
    match turn.first().and_then(|&cell| number(game, cell)) {
        Some(number) => format!("{number} ({})", format_cells(turn)),
        None => format_cells(turn),
    }
}

/// On 3×3 the cells have numbers too.
fn number(game: &Game, cell: Cell) -> Option<usize> {
    let is_3x3 = (game.variant().width(), game.variant().height()) == (3, 3);
    is_3x3.then(|| 3 * cell.y() + cell.x() + 1)
}

fn grid(game: &Game, special: impl Fn(Cell) -> Option<String>) -> String {
    let shown = |x, y| {
        let cell = Cell::new(x, y);
        let plain = || match game.board().content(cell) {
            Content::Empty => paint(FAINT, '.'),
            Content::Block => paint(AnsiColor::Magenta.on_default(), '#'),
            Content::Stone(color) => paint(style_of(color), mark(color)),
        };
        special(cell).unwrap_or_else(|| format!(" {} ", plain()))
    };
    if number(game, Cell::new(0, 0)).is_none() {
        return draw_wide_grid(
            game.variant().width(),
            game.variant().height(),
            Notation::Numbers,
            shown,
        );
    }
    // Ruled, which keeps the cells' numbers apart from the coordinates.
    let rule = "\n   +---+---+---+";
    let row = |y| format!("{rule}\n{y:2} |{}|", [0, 1, 2].map(|x| shown(x, y)).join("|"));
    format!("     0   1   2{}{rule}", [0, 1, 2].map(row).concat())
}

fn last_stones(game: &Game) -> &[Cell] {
    match game.turns().last() {
        Some(turn) if game.pending().is_empty() => turn,
        _ => game.pending(),
    }
}

/// Neither black nor white, which would vanish on one background or the other.
fn style_of(color: Color) -> Style {
    match color {
        Color::Black => AnsiColor::Red.on_default().bold(),
        Color::White => AnsiColor::Cyan.on_default().bold(),
    }
}
