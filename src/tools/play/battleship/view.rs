//! Battleship's boards on the screen.

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};

use crate::battleship::Grid;
use crate::battleship::aim::RatedShot;
use crate::battleship::rules::{Answer, Board, Cell, Chart, Ship, Target};
use crate::inarow::drawing::draw_wide_grid;
use crate::inarow::notation::Notation;
use crate::tools::terminal::diagram::{FAINT, paint};

pub const LEGEND: &str =
    "# is a ship, o a miss, x a hit and X a sunk ship; ( ) marks the last shot.";
const SCREEN_COLUMNS: usize = 80;
const GUTTER: usize = 4;
const SHIP: Style = AnsiColor::Green.on_default().bold();
const HIT: Style = AnsiColor::Red.on_default().bold();
const MISS: Style = AnsiColor::Blue.on_default();
/// From the least likely cells to the likeliest.
const HEAT: [Style; 4] = [
    FAINT,
    AnsiColor::Cyan.on_default(),
    AnsiColor::Yellow.on_default().bold(),
    AnsiColor::Red.on_default().bold().invert(),
];

/// Such as `3,4 sunk 2`.
pub fn describe_shot((cell, answer): (Cell, Answer), notation: Notation) -> String {
    format!("{} {answer}", cell.name(notation))
}

/// Ships that are not under fire yet.
pub fn fleet(board: Board, ships: &[Ship], notation: Notation) -> String {
    grid(board, notation, |cell| match ships.iter().find(|ship| ship.covers(cell)) {
        // Ships may touch, and their lengths tell them apart.
        Some(ship) => format!("{} ", paint(SHIP, format_args!("{:2}", ship.length()))),
        None => format!(" {} ", paint(FAINT, '.')),
    })
}

/// A board as its owner sees it.
pub fn own_board(target: &Target, notation: Notation) -> String {
    grid(target.chart().board(), notation, |cell| {
        let ship = target.fleet().ship_at(cell);
        let is_sunk = ship.is_some_and(|ship| ship.cells().all(|part| target.chart().is_hit(part)));
        let unshot = if ship.is_some() { paint(SHIP, '#') } else { paint(FAINT, '.') };
        shot(target.chart(), cell, is_sunk).unwrap_or_else(|| format!(" {unshot} "))
    })
}

/// A board as its attacker sees it. Only the shot that sinks a ship shows as sunk: where ships touch,
/// the attacker is not told which other hits were that ship.
pub fn enemy_board(chart: &Chart, notation: Notation) -> String {
    grid(chart.board(), notation, |cell| {
        charted(chart, cell).unwrap_or_else(|| format!(" {} ", paint(FAINT, '.')))
    })
}

/// The same, with each open cell's chance of a hit in per cent.
pub fn heat_map(chart: &Chart, shots: &[RatedShot], notation: Notation) -> String {
    let mut chances = Grid::zeros(chart.board());
    shots.iter().for_each(|shot| chances[shot.cell] = shot.chance);
    let top = chances.max().max(f32::MIN_POSITIVE);
    grid(chart.board(), notation, |cell| {
        let heat = HEAT[((chances[cell] / top).powi(2) * 3.3) as usize % HEAT.len()];
        let percent = (100.0 * chances[cell]).min(99.0);
        charted(chart, cell)
            .unwrap_or_else(|| format!("{} ", paint(heat, format_args!("{percent:2.0}"))))
    })
}

/// Two blocks of lines next to each other, or one above the other if they are too wide.
pub fn side_by_side(left: &str, right: &str) -> String {
    let columns = |line: &str| strip_str(line).map(|text| text.chars().count()).sum::<usize>();
    let [left_width, right_width] =
        [left, right].map(|block| block.lines().map(columns).max().unwrap_or(0));
    if left_width + GUTTER + right_width > SCREEN_COLUMNS {
        return format!("{left}\n{right}");
    }
    let join =
        |(left, right)| format!("{left}{}{right}", " ".repeat(left_width + GUTTER - columns(left)));
    left.lines().zip(right.lines()).map(join).collect::<Vec<_>>().join("\n")
}

fn charted(chart: &Chart, cell: Cell) -> Option<String> {
    shot(chart, cell, chart.answer(cell).is_some_and(Answer::is_sinking))
}

fn shot(chart: &Chart, cell: Cell, is_sunk: bool) -> Option<String> {
    let mark = match chart.answer(cell)? {
        Answer::Miss => paint(MISS, 'o'),
        _ => paint(HIT, if is_sunk { 'X' } else { 'x' }),
    };
    let is_last = chart.shots().last().is_some_and(|&(last, _)| last == cell);
    Some(if is_last { format!("({mark})") } else { format!(" {mark} ") })
}

fn grid(board: Board, notation: Notation, mark: impl Fn(Cell) -> String) -> String {
    draw_wide_grid(board.width(), board.height(), notation, |x, y| {
        mark(Cell { x: x as u8, y: y as u8 })
    })
}
