mod files;
mod lists;
mod sgf;
mod tables;
mod transcripts;

use super::*;
use crate::bot::game_request::GameRequest;
use crate::inarow::rules::{Color, Outcome, RuleSet};

const FIVE_STONES: &str = "9,9 8,10 10,10 9,8 9,10";
const BLACK_WON: Option<Outcome> = Some(Outcome::Won(Color::Black));
const WHITE_WON: Option<Outcome> = Some(Outcome::Won(Color::White));

/// A file as people have them, from `tests/fixtures/records`.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/records").join(name))
        .unwrap()
}

fn under(rules: RuleSet) -> Options {
    let game = GameRequest { rules: Some(rules), ..GameRequest::default() };
    Options { game, ..Options::default() }
}

fn numbered(bytes: impl AsRef<[u8]>) -> Result<Vec<(usize, Result<Record>)>> {
    Ok(super::games(&text_file::read(bytes.as_ref())?, &Options::default())?.collect())
}

/// Each game's stones, or why it is refused.
fn games(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let refusal = |error| format!("{error:#}");
    let told = |(_, game): (_, Result<Record>)| game.map_or_else(refusal, |game| stones(&game));
    match numbered(bytes) {
        Ok(games) => games.into_iter().map(told).collect(),
        Err(error) => vec![refusal(error)],
    }
}

fn record(bytes: impl AsRef<[u8]>) -> Record {
    parse(bytes.as_ref(), &Options::default()).unwrap().record
}

fn stones(record: &Record) -> String {
    record.game.stones().map(|(_, cell)| cell.to_string()).collect::<Vec<_>>().join(" ")
}

fn names(record: &Record) -> [&str; 2] {
    record.names.each_ref().map(|name| name.as_deref().unwrap_or(""))
}

#[track_caller]
fn assert_games(cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().map(|&(text, right)| (text, games(text), right));
    let wrong: Vec<_> = wrong.filter(|(_, read, right)| read != right).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each text is the five stones, with their colours, however its lines end.
#[track_caller]
fn assert_five_stones(texts: &[&str]) {
    let ends = ["\n", "\r\n", "\r", " \n\n"];
    let saved = Vec::from_iter(texts.iter().flat_map(|it| ends.map(|end| it.replace('\n', end))));
    assert_games(&Vec::from_iter(saved.iter().map(|text| (text.as_str(), &[FIVE_STONES][..]))));
    for text in &saved {
        assert_eq!(record(text).game.turns(), record(FIVE_STONES).game.turns(), "{text}");
    }
}

/// Each text's first game is refused with a message that begins so.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    let told = |text: &str| match parse(text.as_bytes(), &Options::default()) {
        Ok(loaded) => stones(&loaded.record),
        Err(error) => format!("{error:#}"),
    };
    let wrong = cases.iter().map(|&(text, right)| (text, told(text), right));
    let wrong: Vec<_> = wrong.filter(|(_, told, right)| !told.starts_with(right)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
