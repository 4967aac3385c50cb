//! Reviews as one self-contained page.

use std::io::Write;
use std::slice;

use anyhow::Result;

use super::findings::Findings;
use super::survey::{PlayerTotals, Survey};
use crate::inarow::notation::Notation;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Color, Game, Outcome};
use crate::inarow::search::Proof;
use crate::os::output::Output;
use crate::tools::html::page;
use crate::tools::html::viewer::{Comment, Play, Replay, Stones, Variation, Viewer};
use crate::tools::review::{Cause, Label, ReviewedTurn, text, trusted_line};
use crate::tools::wording;

pub fn write_game(output: &Output, findings: &Findings, notation: Notation) -> Result<()> {
    let title = Color::ALL.map(|color| findings.record.name(color)).join(" against ");
    page::write(output, &title, |out| write_viewer(out, slice::from_ref(findings), notation))
}

pub fn write_survey(output: &Output, survey: &Survey, notation: Notation) -> Result<()> {
    let causes = Cause::ALL.map(|cause| format!("by {}", cause.name()));
    let headings = ["Player", "Games", "Won", "Drawn", "Lost"].into_iter();
    let headings: Vec<_> = headings.chain(causes.iter().map(String::as_str)).collect();
    let row = |(name, player): (String, PlayerTotals)| {
        let results = [player.games, player.won, player.drawn, player.defeats.len()];
        let counts = results.into_iter().chain(Cause::ALL.map(|it| player.lost_by(it).len()));
        [name].into_iter().chain(counts.map(|count| count.to_string())).collect()
    };
    page::write(output, &survey.extent(), |out| {
        for sentence in survey.missing() {
            writeln!(out, "<p class=\"missing\">{}</p>", page::escape(&sentence))?;
        }
        let table = page::table(&headings, survey.players().into_iter().map(row));
        write!(out, "{table}<h2>Games</h2>")?;
        write_viewer(out, &survey.games, notation)
    })
}

fn write_viewer(out: &mut dyn Write, games: &[Findings], notation: Notation) -> Result<()> {
    let filters = Cause::ALL.map(|cause| format!("games lost by {}", cause.name()));
    let mut viewer = Viewer::begin(out, &filters.each_ref().map(String::as_str))?;
    viewer.group("Games")?;
    for (place, findings) in (1..).zip(games) {
        // Numbers repeat from one file to the next.
        let own = findings.origin.number.filter(|_| findings.origin.file.is_none());
        viewer.game(&replay(findings, own.unwrap_or(place), notation))?;
    }
    viewer.end()
}

fn replay(findings: &Findings, number: usize, notation: Notation) -> Replay<'_> {
    let (game, defeat) = (&findings.record.game, findings.defeat());
    let player = |color: Color| {
        let tally = text::tally(findings.turns().iter().filter(|turn| turn.side == color));
        let name = findings.record.names[color.index()].iter().map(|name| format!("{name}: "));
        name.chain([tally]).collect()
    };
    let result = match (&defeat, findings.result()) {
        (Some(defeat), _) => {
            let (loser, cause) = (defeat.loser, defeat.cause.name());
            match Vec::from_iter(findings.turns_of(defeat).map(|turn| turn.number))[..] {
                [lost, error] => format!("{loser} lost at turn {lost}; turn {error} was {cause}"),
                [turn] => format!("{loser} lost by {cause} at turn {turn}"),
                _ => format!("{loser} lost by {cause}"),
            }
        }
        (None, Some(Outcome::Won(winner))) => format!("{winner} won"),
        (None, Some(Outcome::Draw)) => "Drawn".to_owned(),
        (None, None) => "Unfinished".to_owned(),
    };
    let mut facts = vec![
        ("Game", wording::title(game.variant())),
        ("Black", player(Color::Black)),
        ("White", player(Color::White)),
        ("Result", result.clone()),
    ];
    let notes = findings.record.stated.iter().map(ToString::to_string);
    facts.extend(notes.chain(findings.caveats()).map(|note| ("Note", note)));
    let mut stones = Stones::new(game);
    stones.comments = Some(findings.turns().iter().map(|it| comment(game, it, notation)).collect());
    stones.opens_at = findings.losing_turn.as_ref().map(|turn| turn.number);
    stones.letters = notation == Notation::Letters;
    let loser = defeat.as_ref().and_then(|it| findings.record.names[it.loser.index()].as_ref());
    let loser = loser.map_or(String::new(), |name| format!(" ({name})"));
    let origin = &findings.origin;
    let name = if origin.file.is_some() { origin.to_string() } else { format!("Game {number}") };
    Replay {
        number,
        title: format!("{name}: {result}{loser}"),
        filters: defeat.iter().map(|defeat| defeat.cause as usize).collect(),
        facts,
        transcript: &[],
        play: Play::Inarow(Box::new(stones)),
    }
}

fn comment(game: &Game, turn: &ReviewedTurn, notation: Notation) -> Comment {
    let ([before, after], label) = (turn.positions(game), turn.label());
    let mut variations = Vec::new();
    if turn.better().is_some() {
        variations.push(variation(&before, &turn.best, "Better line"));
    }
    variations.extend(turn.answer.iter().map(|answer| variation(&after, answer, "Best answer")));
    Comment {
        turn: turn.number,
        chance: turn.black_chance(),
        label: label.map(Label::key),
        text: text::comment(turn, notation),
        advice: text::better(turn, notation),
        variations,
    }
}

fn variation(game: &Game, candidate: &Candidate, unforced_title: &str) -> Variation {
    let title = match candidate.forced {
        Some(Proof::Win(_)) => format!("Forced win for {}", game.mover()),
        _ => unforced_title.to_owned(),
    };
    Variation::new(title, game, trusted_line(candidate))
}
