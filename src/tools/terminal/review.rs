//! A review as a terminal shows it, while it runs and when it is done.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::diagram::{self, STRONG, paint, side};
use super::graph;
use crate::inarow::notation::Notation;
use crate::inarow::rules::{Color, Game};
use crate::inarow::search::Proof;
use crate::tools::review::text::{better, consequence, span, tally};
use crate::tools::review::{Label, ReviewedTurn};
use crate::tools::wording::{outlook, percent};

pub fn progress_bar(count: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("Reviewing {bar:30} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::new(count as u64).with_style(style.expect("the template is valid"));
    let bar = bar.with_message(things).with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

/// Every turn, the graph, and each side's count of labels.
pub fn timeline(game: &Game, turns: &[ReviewedTurn], notation: Notation) -> String {
    let black = side(game, Color::Black);
    let rows: String = turns.iter().map(|it| format!("\n{}", row(game, it, notation))).collect();
    let legend = Label::ALL.map(|label| {
        let (sign, style) = graph::sign(label);
        format!("   {} {}", paint(style, sign), label.name())
    });
    let tallies = Color::ALL.map(|color| {
        format!("{}: {}.", side(game, color), tally(turns.iter().filter(|it| it.side == color)))
    });
    let (legend, graph) = (legend.concat(), graph::draw(turns));
    [
        format!("{}, with the win chance of {black} after it{rows}", paint(STRONG, "Every turn")),
        format!("{} {black}{legend}\n{graph}", paint(STRONG, "Win chance of")),
        tallies.join("\n"),
    ]
    .join("\n\n")
}

/// The turn that lost the game, what held, and the forced win that it allowed.
pub fn losing_turn(game: &Game, turn: &ReviewedTurn, notation: Notation) -> String {
    let ([_, after], better) = (turn.positions(game), &turn.best.line[0]);
    let verdict = format!(
        "{}\n{}\n{} played ({}), {}.\n<{}> held, with {}.",
        paint(STRONG, format_args!("The game was lost at turn {}", turn.number)),
        diagram::board(&after, better, notation),
        side(game, turn.side),
        notation.cells(turn.stones()),
        consequence(turn, &side(game, !turn.side)),
        notation.cells(better),
        outlook(turn.best.win_chance, turn.best.forced),
    );
    match turn.answer.as_ref().filter(|answer| matches!(answer.forced, Some(Proof::Win(_)))) {
        Some(win) => format!("{verdict}\n\n{}", diagram::continuation(&after, win, notation)),
        None => verdict,
    }
}

fn row(game: &Game, turn: &ReviewedTurn, notation: Notation) -> String {
    let chance = match turn.played.forced {
        Some(Proof::Draw) => "draw".to_owned(),
        Some(_) if turn.black_chance() > 0.5 => "won".to_owned(),
        Some(_) => "lost".to_owned(),
        None => percent(turn.black_chance()),
    };
    let stones = diagram::name_turn(game, turn.stones(), notation);
    let row = format!("{:4}. {}  {stones:11} {chance:>4}", turn.number, diagram::stone(turn.side));
    match turn.label().zip(better(turn, notation)) {
        Some((label, better)) => {
            let name = paint(graph::sign(label).1, format_args!("{:10}", label.name()));
            let span = span(turn).map_or(String::new(), |span| format!("\n{:28}{span}", ""));
            format!("{row}  {name}  {better}{span}")
        }
        None => row,
    }
}
