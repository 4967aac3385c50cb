//! Boards for people, in colour. Everything is marked in plain text too, as `anstream` drops the
//! colour off a terminal and under `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::inarow::drawing::{draw_wide_grid, mark};
use crate::inarow::notation::Notation;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Cell, Color, Content, Game, Kind, Turn};
use crate::inarow::search::Proof;
use crate::tools::review::trusted_line;

pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();
const BLOCK: Style = AnsiColor::Magenta.on_default();
const SUGGESTION: Style = AnsiColor::Green.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn stone(color: Color) -> String {
    paint(style_of(color), mark(color))
}

/// `Black (X)` in Connect6, and `X` in tic-tac-toe.
pub fn side(game: &Game, color: Color) -> String {
    match game.variant().kind() {
        Kind::Connect6 => format!("{color} ({})", stone(color)),
        Kind::TicTacToe => stone(color),
    }
}

/// The last turn stands in `( )` and the deciding line in `[ ]`; `suggested` cells show `<?>`.
pub fn board(game: &Game, suggested: &[Cell], notation: Notation) -> String {
    let (deciding, last_turn) = (game.deciding_cells(), game.turns_so_far().last());
    grid(game, notation, |cell| match game.board().content(cell) {
        Content::Stone(color) if deciding.contains(&cell) => {
            Some(paint(style_of(color).invert(), format_args!("[{}]", mark(color))))
        }
        Content::Block if deciding.contains(&cell) => Some(paint(BLOCK.invert(), "[#]")),
        Content::Stone(color) if last_turn.is_some_and(|turn| turn.contains(&cell)) => {
            Some(paint(style_of(color), format_args!("({})", mark(color))))
        }
        Content::Empty if suggested.contains(&cell) => Some(paint(SUGGESTION, "<?>")),
        Content::Empty => number(game, cell).map(|number| format!(" {} ", paint(FAINT, number))),
        _ => None,
    })
}

/// The candidate's line turn by turn, and on the board if it is a forced win for either side.
pub fn continuation(game: &Game, candidate: &Candidate, notation: Notation) -> String {
    let sides = || [game.mover(), !game.mover()].into_iter().cycle();
    let row = |(number, (color, turn)): (usize, (Color, &Turn))| {
        format!("\n{number:4}. {}  {}", side(game, color), notation.cells(turn))
    };
    let line = trusted_line(candidate);
    let rows: String = (1..).zip(sides().zip(line)).map(row).collect();
    let winner = match candidate.forced {
        Some(Proof::Win(_)) => game.mover(),
        Some(Proof::Loss(_)) => !game.mover(),
        Some(Proof::Draw) | None => return format!("{}{rows}", paint(STRONG, "Main line")),
    };
    let numbered = grid(game, notation, |cell| {
        let (number, (color, _)) =
            (1..).zip(sides().zip(line)).find(|it| it.1.1.contains(&cell))?;
        Some(format!("{} ", paint(style_of(color), format_args!("{number:2}"))))
    });
    format!("{} {}{rows}\n{numbered}", paint(STRONG, "Forced win for"), side(game, winner))
}

/// Such as `9,9 8,10`, and on 3×3 `6 (2,1)`.
pub fn name_turn(game: &Game, turn: &[Cell], notation: Notation) -> String {
    match turn.first().map(|&cell| number(game, cell)) {
        Some(Some(number)) => format!("{number} ({})", notation.cells(turn)),
        Some(None) => notation.cells(turn),
        None => "pass".to_owned(),
    }
}

/// On 3×3 the cells have numbers too.
pub fn number(game: &Game, cell: Cell) -> Option<usize> {
    game.variant().is_3x3().then(|| 3 * cell.y() + cell.x() + 1)
}

fn grid(game: &Game, notation: Notation, special: impl Fn(Cell) -> Option<String>) -> String {
    let shown = |x, y| {
        let cell = Cell::new(x, y);
        let plain = || match game.board().content(cell) {
            Content::Empty => paint(FAINT, '.'),
            Content::Block => paint(BLOCK, '#'),
            Content::Stone(color) => stone(color),
        };
        special(cell).unwrap_or_else(|| format!(" {} ", plain()))
    };
    if !game.variant().is_3x3() {
        return draw_wide_grid(game.variant().width(), game.variant().height(), notation, shown);
    }
    // Ruled, which keeps the cells' numbers apart from the coordinates.
    let rule = "\n   +---+---+---+";
    let row =
        |y| format!("{rule}\n{:2} |{}|", notation.row(y), [0, 1, 2].map(|x| shown(x, y)).join("|"));
    let columns = [0, 1, 2].map(|x| notation.column(x)).join("   ");
    format!("     {columns}{}{rule}", [0, 1, 2].map(row).concat())
}

/// Neither black nor white, which would vanish on one background or the other.
fn style_of(color: Color) -> Style {
    match color {
        Color::Black => AnsiColor::Red.on_default().bold(),
        Color::White => AnsiColor::Cyan.on_default().bold(),
    }
}
