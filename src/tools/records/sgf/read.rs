//! From SGF properties to a game.

use anyhow::{Result, bail, ensure};

use super::syntax::{Property, walk_main_line};
use super::{CONNECT6, VERSION};
use crate::inarow::rules::{Cell, Color, Game, RuleSet, Variant};
use crate::tools::records::scanner::Scanner;
use crate::tools::records::{Options, Record, replay};

pub fn parse(text: Scanner, options: &Options) -> Result<Record> {
    // The first stone may come before the size in the root node, so the header is read first.
    let mut header = Header::default();
    walk_main_line(text, |property| property.value.blame(header.read(property)))?;
    let variant = text.blame(header.variant(options))?;
    let mut game = options.new_game(variant)?;
    walk_main_line(text, |property| match property.name.as_str() {
        "B" => play(&mut game, Color::Black, property.value),
        "W" => play(&mut game, Color::White, property.value),
        "BLOCKS" if header.ours => {
            let (x, y) = point(&mut { property.value })?;
            property.value.blame(variant.cell(x, y).and_then(|cell| game.block(&[cell])))
        }
        "TURN" if header.ours => play_odd_turn(&mut game, property.value),
        _ => Ok(()),
    })?;
    replay::finish(&mut game)?;
    Ok(Record::new(game, header.names.each_ref().map(String::as_str)))
}

#[derive(Default)]
struct Header {
    ours: bool,
    size: Option<usize>,
    rules: Option<String>,
    names: [String; 2],
}

impl Header {
    fn read(&mut self, property: &Property) -> Result<()> {
        let number = || {
            let (name, text) = (&property.name, property.text());
            let square = text.split_once(':').filter(|(width, height)| width == height);
            match square.map_or(text.as_str(), |(side, _)| side).parse::<usize>() {
                Ok(number) => Ok(number),
                Err(_) => bail!("{name} must be a number, not {text:.20}"),
            }
        };
        match property.name.as_str() {
            "GM" if !property.text().eq_ignore_ascii_case("connect6") => {
                let game = number()?;
                ensure!(game == CONNECT6, "GM[{game}] is another game; Connect6 is GM[{CONNECT6}]");
            }
            "YUKMOK" => {
                let version = number()?;
                ensure!(version == VERSION, "this yukmok reads version {VERSION}, not {version}");
                self.ours = true;
            }
            "SZ" => self.size = Some(number()?),
            "RU" => self.rules = Some(property.text()),
            "PB" => self.names[Color::Black.index()] = property.text(),
            "PW" => self.names[Color::White.index()] = property.text(),
            "AB" | "AW" | "AE" => bail!("set-up stones have no order of play; give them as moves"),
            _ => {}
        }
        Ok(())
    }

    fn variant(&self, options: &Options) -> Result<Variant> {
        let rules = match self.rules.as_deref().map(str::parse::<RuleSet>) {
            Some(Ok(rules)) => rules,
            Some(Err(error)) if self.ours => return Err(error),
            // Editors made for Go fill in rules of their own.
            _ => options.rules_or_standard(),
        };
        Variant::connect6(self.size.unwrap_or(Cell::MAX_SIDE), rules)
    }
}

fn play(game: &mut Game, color: Color, mut stones: Scanner) -> Result<()> {
    if stones.eat("RESIGN") {
        return Ok(());
    }
    loop {
        let start = stones;
        let (x, y) = point(&mut stones)?;
        start.blame(replay::play(game, color, x, y))?;
        if stones.peek().is_none() {
            return Ok(());
        }
    }
}

/// A whole turn, such as `W:JJ`, whose count or colour only a lenient host allows.
fn play_odd_turn(game: &mut Game, mut stones: Scanner) -> Result<()> {
    let start = stones;
    let color =
        if stones.eat("B:") { Color::Black } else { stones.expect("W:").map(|()| Color::White)? };
    let mut turn = Vec::new();
    while stones.peek().is_some() {
        let (x, y) = point(&mut stones)?;
        turn.push(start.blame(game.variant().cell(x, y))?);
    }
    start.blame(game.force_turn(color, &turn))
}

/// `JJ` or `j10`.
fn point(text: &mut Scanner) -> Result<(usize, usize)> {
    Ok((text.letter()?, if text.at_digit() { text.row()? } else { text.letter()? }))
}
