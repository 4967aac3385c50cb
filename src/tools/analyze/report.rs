//! The findings, for people.

use super::Findings;
use super::review::{Mistake, Review};
use crate::inarow::notation::format_cells;
use crate::inarow::player::{Analysis, Candidate};
use crate::inarow::rules::{Color, Game, Outcome, Turn};
use crate::inarow::search::Proof;
use crate::tools::diagram::{self, STRONG, paint, side};

/// Further on, a line that is not forced rests on a handful of playouts.
const MAIN_LINE_TURNS: usize = 8;

pub fn render(findings: &Findings) -> String {
    let game = &findings.record.game;
    let mut sections =
        vec![format!("{}\n{}\n{}", heading(findings), diagram::board(game, &[]), state(game))];
    if let Some(analysis) = &findings.analysis {
        sections.push(best_turns(analysis));
        sections.extend(analysis.candidates.first().map(|best| continuation(game, best)));
    }
    match &findings.review {
        Some(Review { mistake: Some(mistake), .. }) => sections.extend(turning_point(mistake)),
        Some(Review { loser, mistake: None }) => {
            sections.push(format!(
                "No turn was found that would have held for {}.",
                side(game, *loser)
            ));
        }
        None => {}
    }
    sections.join("\n\n") + "\n"
}

fn heading(Findings { record, place_in_file: (number, games), .. }: &Findings) -> String {
    let mut heading = paint(STRONG, diagram::title(&record.game));
    for color in Color::ALL {
        if let Some(name) = &record.names[color.index()] {
            heading += &format!("   {}: {name}", side(&record.game, color));
        }
    }
    if *games > 1 {
        heading += &format!("\nGame {number}. The file holds {games}; --number chooses another.");
    }
    heading
}

fn state(game: &Game) -> String {
    let (turns, mover) = (game.turns().len(), side(game, game.mover()));
    match game.outcome() {
        None if game.pending().is_empty() => format!("Turn {}: {mover} to move.", turns + 1),
        None => format!("Turn {}: {mover} has one stone left.", turns + 1),
        Some(Outcome::Draw) => format!("Drawn at turn {turns}."),
        Some(Outcome::Won(color)) if color == game.mover() => {
            format!("{mover} won at turn {turns}, as seven or more in a row loses.")
        }
        Some(Outcome::Won(color)) => format!("{} won at turn {turns}.", side(game, color)),
    }
}

fn best_turns(analysis: &Analysis) -> String {
    let row = |candidate: &Candidate| {
        let turn = candidate.line.first().map_or(String::new(), |turn| format_cells(turn));
        format!("\n  {turn:13} {}", diagram::outlook(candidate))
    };
    let rows: String = analysis.candidates.iter().map(row).collect();
    format!("{} (playouts: {}){rows}", paint(STRONG, "Best turns"), analysis.playouts)
}

/// The candidate's line turn by turn, and on the board if it is a forced win for either side.
fn continuation(game: &Game, candidate: &Candidate) -> String {
    let winner = match candidate.forced {
        Some(Proof::Win(_)) => game.mover(),
        Some(Proof::Loss(_)) => !game.mover(),
        Some(Proof::Draw) | None => {
            let line = &candidate.line[..candidate.line.len().min(MAIN_LINE_TURNS)];
            return format!("{}{}", paint(STRONG, "Main line"), listed(game, line));
        }
    };
    format!(
        "{} {}{}\n{}",
        paint(STRONG, "Forced win for"),
        side(game, winner),
        listed(game, &candidate.line),
        diagram::board_with_line(game, &candidate.line)
    )
}

fn listed(game: &Game, line: &[Turn]) -> String {
    let sides = [game.mover(), !game.mover()].into_iter().cycle();
    let row = |(number, (color, turn)): (usize, (Color, &Turn))| {
        format!("\n{number:4}. {}  {}", side(game, color), format_cells(turn))
    };
    (1..).zip(sides.zip(line)).map(row).collect()
}

fn turning_point(Mistake { before, after, played, punishment, held }: &Mistake) -> Vec<String> {
    let better = held.line.first().cloned().unwrap_or_default();
    let (loser, winner) = (side(before, before.mover()), side(before, !before.mover()));
    let consequence = punishment.as_ref().map_or("which ended the game".to_owned(), |answer| {
        format!("leaving {winner} {}", diagram::outlook(answer))
    });
    let verdict = format!(
        "{}\n{}\n{loser} played ({}), {consequence}.\n<{}> held, with {}.",
        paint(STRONG, format_args!("The game was lost at turn {}", after.turns().len())),
        diagram::board(after, &better),
        format_cells(played),
        format_cells(&better),
        diagram::outlook(held),
    );
    let forced = punishment.iter().filter(|answer| matches!(answer.forced, Some(Proof::Win(_))));
    [verdict].into_iter().chain(forced.map(|answer| continuation(after, answer))).collect()
}
