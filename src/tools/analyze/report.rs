//! The findings, for people at a terminal.

use super::findings::Findings;
use super::input::Origin;
use super::survey::{PlayerTotals, Survey};
use crate::inarow::notation::Notation;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Color, Game, Outcome};
use crate::tools::review::{Cause, text};
use crate::tools::terminal::diagram::{self, STRONG, paint, side};
use crate::tools::terminal::review;
use crate::tools::wording::{self, counted, percent};

/// A smaller chance of a draw is not worth a mention.
const LEAST_DRAW_CHANCE: f32 = 0.01;

pub fn game(findings: &Findings, notation: Notation) -> String {
    let Findings { record, analysis, .. } = findings;
    let game = &record.game;
    let mut position = vec![heading(findings), diagram::board(game, &[], notation), state(game)];
    position.extend(record.stated.iter().map(|stated| format!("{stated}.")));
    position.extend(findings.caveats());
    let mut sections = vec![position.join("\n")];
    if !findings.book.is_empty() {
        let row = |it: &Candidate| row(game, &Candidate { visits: 1, ..it.clone() }, notation);
        let rows: String = findings.book.iter().map(row).collect();
        sections.push(format!("{}{rows}", paint(STRONG, "In the book")));
    }
    if let Some(best) = analysis.candidates.first() {
        let rows: String = analysis.candidates.iter().map(|it| row(game, it, notation)).collect();
        let playouts = analysis.playouts;
        sections.push(format!("{} (playouts: {playouts}){rows}", paint(STRONG, "Best turns")));
        sections.push(diagram::continuation(game, best, notation));
    }
    match (&findings.losing_turn, findings.loser) {
        (Some(turn), _) => sections.push(review::losing_turn(game, turn, notation)),
        (None, Some(loser)) if !findings.is_interrupted && has_moved(game, loser) => {
            let loser = side(game, loser);
            sections.push(format!("No turn was found that would have held for {loser}."));
        }
        _ => {}
    }
    if !findings.turns().is_empty() {
        sections.push(review::timeline(game, findings.turns(), notation));
    }
    sections.join("\n\n") + "\n"
}

pub fn survey(survey: &Survey, notation: Notation) -> String {
    let mut sections =
        vec![[vec![format!("{}.", survey.extent())], survey.missing()].concat().join("\n")];
    sections.extend(survey.players().iter().map(|(name, it)| player(name, it, notation)));
    let caveats = survey.games.iter().filter_map(|findings| {
        Some(format!("Note on {}: {}", findings.origin, findings.record.caveat.as_ref()?))
    });
    sections.extend(caveats);
    sections.push(
        "To see a position, give its file with --number GAME --turn TURN in place of --all.".into(),
    );
    sections.join("\n\n") + "\n"
}

fn player(name: &str, player: &PlayerTotals, notation: Notation) -> String {
    let PlayerTotals { games, won, drawn, defeats, turns } = player;
    let (games, lost) = (counted(*games, "game"), defeats.len());
    let mut lines = vec![
        format!("{}: {games}, {won} won, {drawn} drawn, {lost} lost", paint(STRONG, name)),
        format!("  {}", text::tally(turns.iter().copied())),
    ];
    for cause in Cause::ALL {
        let defeats = player.lost_by(cause);
        if !defeats.is_empty() {
            lines.push(format!("  {} lost by {}", defeats.len(), paint(STRONG, cause.name())));
        }
        lines.extend(defeats.iter().map(|(findings, defeat)| {
            let sign = if findings.turns_of(defeat).next().is_some() { ',' } else { ':' };
            format!("    {}{sign} {}", findings.origin, findings.explain(defeat, notation))
        }));
    }
    lines.join("\n")
}

fn has_moved(game: &Game, side: Color) -> bool {
    (0..game.turns().len()).any(|turn| game.mover_of(turn) == side)
}

fn heading(Findings { record, origin, .. }: &Findings) -> String {
    let mut heading = paint(STRONG, wording::title(record.game.variant()));
    for color in Color::ALL {
        if let Some(name) = &record.names[color.index()] {
            heading += &format!("   {}: {name}", side(&record.game, color));
        }
    }
    if let Origin { number: Some(number), games_in_file: games_in_file @ 2.., .. } = origin {
        heading +=
            &format!("\nGame {number}. The file holds {games_in_file}; --number chooses another.");
    }
    heading
}

fn state(game: &Game) -> String {
    let (turns, mover) = (game.turns().len(), side(game, game.mover()));
    match game.outcome() {
        None if game.pending().is_empty() => format!("Turn {}: {mover} to move.", turns + 1),
        None => format!("Turn {}: {mover} has one stone left.", turns + 1),
        Some(Outcome::Draw) => format!("Drawn at turn {turns}."),
        Some(Outcome::Won(color)) if turns == 0 => format!("{} has won.", side(game, color)),
        Some(Outcome::Won(color)) if color == game.mover() => {
            format!("{mover} won at turn {turns}, as seven or more in a row loses.")
        }
        Some(Outcome::Won(color)) => format!("{} won at turn {turns}.", side(game, color)),
    }
}

fn row(game: &Game, candidate: &Candidate, notation: Notation) -> String {
    let turn = diagram::name_turn(game, &candidate.line[0], notation);
    let outlook = match candidate.visits {
        0 if candidate.forced.is_none() => "not searched".to_owned(),
        _ => wording::outlook(candidate.win_chance, candidate.forced),
    };
    let may_draw = candidate.forced.is_none() && candidate.draw_chance >= LEAST_DRAW_CHANCE;
    let draws = may_draw.then(|| format!(", with {} draws", percent(candidate.draw_chance)));
    format!("\n  {turn:13} {outlook}{}", draws.unwrap_or_default())
}
