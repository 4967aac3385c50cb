//! Black's win chance over a game, drawn in a terminal.

use anstyle::{AnsiColor, Style};

use super::diagram::{self, FAINT, paint};
use crate::inarow::rules::Color;
use crate::tools::review::{Label, ReviewedTurn};

/// With the axis, a graph fits 80 columns.
const MOST_COLUMNS: usize = 72;
/// Above the line of an even game, and below it.
const ROWS: i32 = 5;

/// The sign for a label under the graph, and the colour of both.
pub fn sign(label: Label) -> (char, Style) {
    match label {
        Label::Mistake => ('?', AnsiColor::Yellow.on_default().bold()),
        Label::Blunder => ('!', AnsiColor::Red.on_default().bold()),
        Label::MissedWin => ('*', AnsiColor::Magenta.on_default().bold()),
    }
}

/// Bars of the leading side's mark. In a long game each stands for several turns.
pub fn draw(timeline: &[ReviewedTurn]) -> String {
    let bars: Vec<_> = timeline.chunks(timeline.len().div_ceil(MOST_COLUMNS).max(1)).collect();
    let width = (MOST_COLUMNS / bars.len().max(1)).min(3);
    let row = |axis: &str, shown: &dyn Fn(&[ReviewedTurn]) -> Option<String>| {
        let gap = " ".repeat(width - 1);
        let cell = |bar: &&[_]| format!("{}{gap}", shown(bar).unwrap_or(" ".into()));
        format!("{axis:>4}  {}", bars.iter().map(cell).collect::<String>()).trim_end().to_owned()
    };
    let level = |level: i32| {
        let axis =
            if level % ROWS == 0 { format!("{}%", 50 + 50 * level / ROWS) } else { "".into() };
        row(&axis, &|bar| {
            let lead = 2.0 * bar.last()?.black_chance() - 1.0;
            match (lead * ROWS as f32).round() as i32 {
                _ if level == 0 => Some(paint(FAINT, '-')),
                height if (1..=height).contains(&level) => Some(diagram::stone(Color::Black)),
                height if (height..0).contains(&level) => Some(diagram::stone(Color::White)),
                _ => None,
            }
        })
    };
    let signs = row("", &|bar| {
        let (sign, style) = sign(bar.iter().find_map(ReviewedTurn::label)?);
        Some(paint(style, sign))
    });
    let numbers = bars.iter().step_by(5).map(|bar| format!("{:<1$}", bar[0].number, 5 * width));
    let numbers = format!("turn  {}", numbers.collect::<String>().trim_end());
    (-ROWS..=ROWS).rev().map(level).chain([signs, numbers]).collect::<Vec<_>>().join("\n")
}
