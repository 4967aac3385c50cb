//! What `solve` found, for people and for programs.

use std::time::Duration;

use serde_json::{Value, json};

use crate::inarow::notation::Notation;
use crate::inarow::rules::{Cell, Game, Outcome, Turn};
use crate::inarow::search::Proof;
use crate::tools::terminal::diagram::{self, STRONG, paint, side};
use crate::tools::wording::{self, counted};

const JSON_VERSION: u32 = 1;

pub struct Report {
    pub game: Game,
    /// For the side to move.
    pub result: Option<Proof>,
    /// The first turns that are proved to win, each with its length.
    pub winning: Vec<(Turn, u8)>,
    /// Whether no other turn can win.
    pub has_all: bool,
    pub source: Source,
}

pub enum Source {
    /// The game is over.
    Board,
    Book,
    Search {
        positions: u64,
        lemmas: usize,
        time: Duration,
        is_full: bool,
    },
}

impl Report {
    /// A result that is known without a search, and that has no winning turn to list.
    pub fn settled(game: &Game, result: Proof, source: Source) -> Self {
        Self {
            game: game.clone(),
            result: Some(result),
            winning: Vec::new(),
            has_all: true,
            source,
        }
    }

    pub fn json(&self) -> Value {
        let (result, turns) = match self.result {
            Some(Proof::Win(turns)) => ("win", Some(turns)),
            Some(Proof::Loss(turns)) => ("loss", Some(turns)),
            Some(Proof::Draw) => ("draw", None),
            None => ("unknown", None),
        };
        let cells = |(turn, _): &(Turn, u8)| Vec::from_iter(turn.iter().map(|it| [it.x(), it.y()]));
        let positions =
            if let Source::Search { positions, .. } = self.source { positions } else { 0 };
        json!({
            "version": JSON_VERSION,
            "result": result,
            "turns": turns,
            "winning": Vec::from_iter(self.winning.iter().map(cells)),
            "complete": self.has_all,
            "book": matches!(self.source, Source::Book),
            "positions": positions,
        })
    }

    pub fn text(&self, notation: Notation, wants_all: bool) -> String {
        let game = &self.game;
        let first = self.winning.first().map_or(&[][..], |(turn, _)| turn);
        let mut lines =
            vec![heading(game, first, notation), paint(STRONG, verdict(game, self.result))];
        for (turn, turns) in &self.winning {
            let turn = diagram::name_turn(game, turn, notation);
            lines.push(format!("  {turn:13} wins within {}", counted((*turns).into(), "turn")));
        }
        if wants_all && !self.winning.is_empty() {
            let others =
                if self.has_all { "No other turn wins." } else { "Other turns may win too." };
            lines.push(others.into());
        }
        match self.source {
            Source::Board => {}
            Source::Book => {
                lines.push("The book has this result. --proof finds the proof again.".into())
            }
            Source::Search { positions, lemmas, time, is_full } => {
                let mut line =
                    format!("Searched {positions} positions in {:.1} s.", time.as_secs_f64());
                if self.result.is_some() {
                    line +=
                        &format!(" The proof has {}, and is checked.", counted(lemmas, "lemma"));
                }
                if is_full {
                    line += "\nWhat is proved so far fills the memory: raise --memory.";
                }
                lines.push(line);
            }
        }
        lines.join("\n") + "\n"
    }
}

/// The game's name and its board, with the `marked` cells picked out.
pub fn heading(game: &Game, marked: &[Cell], notation: Notation) -> String {
    let title = paint(STRONG, wording::title(game.variant()));
    format!("{title}\n{}", diagram::board(game, marked, notation))
}

/// An `outcome` that is reached within `turns`, as the side to move sees it.
pub fn for_mover(game: &Game, outcome: Outcome, turns: u8) -> Proof {
    match outcome {
        Outcome::Won(winner) if winner == game.mover() => Proof::Win(turns),
        Outcome::Won(_) => Proof::Loss(turns),
        Outcome::Draw => Proof::Draw,
    }
}

/// Such as `Black (X) to move wins within 5 turns.`
pub fn verdict(game: &Game, result: Option<Proof>) -> String {
    let [mover, other] = [game.mover(), !game.mover()].map(|color| side(game, color));
    let within = |turns: u8| counted(turns.into(), "turn");
    match result {
        Some(Proof::Win(0)) => format!("{mover} has won."),
        Some(Proof::Loss(0)) => format!("{other} has won."),
        Some(Proof::Win(turns)) => format!("{mover} to move wins within {}.", within(turns)),
        Some(Proof::Loss(turns)) => {
            format!("{mover} to move loses: {other} wins within {}.", within(turns))
        }
        Some(Proof::Draw) if game.outcome().is_some() => "The game is drawn.".to_owned(),
        Some(Proof::Draw) => format!("With {mover} to move, it is a draw."),
        None => format!("With {mover} to move, it is not proved."),
    }
}
