//! The text of an experience file: a header, then a line for each game.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};

use crate::base::text::quoted;
use crate::battleship::FinishedGame;
use crate::battleship::rules::{Fleet, Target, Variant};
use crate::os::lines::{InputLine, LineReader};

const MAGIC: &str = "yukmok battleship experience";
const VERSION: u32 = 1;
/// Stands for a part of a game that was not played, or that the player kept no note of.
const MISSING: &str = "-";

/// A game, parsed or as text, with a number that no other has.
pub type Numbered<T> = (u64, T);

pub fn header(variant: &Variant, opponent: &str) -> String {
    let (game, name) = (variant.longest_first(), quoted(opponent));
    format!("{MAGIC} {VERSION}\n{game}\n# Against {name}: id | its fleet | our fleet | its shots\n")
}

pub fn write(header: &str, games: &[Numbered<String>]) -> String {
    let lines = games.iter().map(|(id, game)| format!("{id:016x} | {game}\n"));
    [header.to_owned(), lines.collect()].concat()
}

/// A file without any text holds no games.
pub fn read(input: impl BufRead, variant: &Variant) -> Result<Vec<Numbered<FinishedGame>>> {
    let (mut games, mut lines_read) = (Vec::new(), 0);
    for (line, number) in LineReader::new(input).zip(1..) {
        let InputLine::Text(line) = line? else { bail!("line {number} is too long") };
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let read = match lines_read {
            0 => check_version(line),
            1 => check_variant(line, variant),
            _ => parse_game(line, variant).map(|game| games.push(game)),
        };
        read.with_context(|| format!("line {number}"))?;
        lines_read += 1;
    }
    Ok(games)
}

fn check_version(line: &str) -> Result<()> {
    let version = line.strip_prefix(MAGIC).and_then(|rest| rest.trim().parse::<u32>().ok());
    let version = version.context("it is not Battleship experience")?;
    ensure!(version == VERSION, "it has version {version}, and this bot reads version {VERSION}");
    Ok(())
}

fn check_variant(line: &str, variant: &Variant) -> Result<()> {
    let game = variant.longest_first().to_string();
    ensure!(line.split_whitespace().eq(game.split(' ')), "it is not for {game}");
    Ok(())
}

pub fn write_game(FinishedGame { layout, defence }: &FinishedGame) -> String {
    let fleet = |fleet: Option<&Fleet>| fleet.map_or(MISSING.to_owned(), Fleet::to_string);
    let (theirs, ours) = (fleet(layout.as_ref()), fleet(defence.as_ref().map(Target::fleet)));
    let shots = defence.iter().flat_map(|defence| defence.chart().shots());
    let shots: String = shots.map(|(cell, _)| format!(" {cell}")).collect();
    format!("{theirs} | {ours} |{shots}")
}

fn parse_game(text: &str, variant: &Variant) -> Result<Numbered<FinishedGame>> {
    let fields: Vec<&str> = text.split('|').map(str::trim).collect();
    let [id, theirs, ours, shots] = fields[..] else { bail!("a game has four parts") };
    let id = u64::from_str_radix(id, 16).context("its id")?;
    let fleet = |text| (text != MISSING).then(|| Fleet::parse(variant, text)).transpose();
    let mut defence = fleet(ours)?.map(|fleet| Target::new(variant, fleet));
    for shot in shots.split_whitespace() {
        let defence = defence.as_mut().context("there are shots at no fleet")?;
        defence.fire(variant.board().checked(shot.parse()?)?);
    }
    Ok((id, FinishedGame { layout: fleet(theirs)?, defence }))
}
