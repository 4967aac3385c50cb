//! A person's fleet: drawn at random, or placed ship by ship.

use anyhow::{Context, Result, bail, ensure};

use super::{typed, view};
use crate::base::random::Random;
use crate::base::text::quoted;
use crate::battleship::Placer;
use crate::battleship::rules::{Fleet, Heading, Ship, Variant};
use crate::tools::play::command::{points, yes_or_no};
use crate::tools::play::console::Console;

const CHOICES: &str = "Enter keeps this fleet, s shuffles it, and p lets you place it yourself.";
const HOW_TO_PLACE: &str = "Give both ends, 0,0-4,0, or one and a way: 0,0 down. Or: undo, random.";

pub fn choose_fleet(placer: &Placer, random: &mut Random, console: &mut Console) -> Result<Fleet> {
    let variant = placer.variant();
    let mut fleet = placer.random(random);
    loop {
        let picture = view::fleet(variant.board(), fleet.ships());
        console.say(format_args!("\nYour fleet\n{picture}\n{CHOICES}"))?;
        fleet = match console.answer("Fleet> ")?.to_lowercase().as_str() {
            answer if answer.is_empty() || yes_or_no(answer) == Some(true) => return Ok(fleet),
            "s" | "shuffle" | "random" => placer.random(random),
            "p" | "place" | "n" | "no" => match place_by_hand(variant, console)? {
                Some(fleet) => return Ok(fleet),
                None => placer.random(random),
            },
            "help" | "h" | "?" => fleet,
            answer => {
                console.say(format_args!("{} is none of the choices.", quoted(answer)))?;
                fleet
            }
        };
    }
}

enum Step {
    Add(Ship),
    Undo,
    GiveUp,
}

/// `None` if the person would rather have a random fleet after all.
fn place_by_hand(variant: &Variant, console: &mut Console) -> Result<Option<Fleet>> {
    let mut ships = Vec::new();
    while let Some(&length) = variant.lengths().get(ships.len()) {
        console.say(format_args!("\n{}\n{HOW_TO_PLACE}", view::fleet(variant.board(), &ships)))?;
        let step = console.ask(&format!("Ship of {length}> "), |answer| {
            Ok(match answer.to_lowercase().as_str() {
                "undo" | "u" => Step::Undo,
                "help" | "h" | "?" => bail!("{HOW_TO_PLACE}"),
                "random" => Step::GiveUp,
                text => Step::Add(checked(read_ship(text, length, variant)?, &ships, variant)?),
            })
        })?;
        match step {
            Step::Add(ship) => ships.push(ship),
            Step::Undo => drop(ships.pop()),
            Step::GiveUp => return Ok(None),
        }
    }
    Fleet::new(variant, &ships).map(Some)
}

fn read_ship(text: &str, length: u8, variant: &Variant) -> Result<Ship> {
    let (cells, way) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unreadable = || format!("{} is not a ship", quoted(text));
    let ends = points(&cells.replace('-', " ")).ok().with_context(unreadable)?;
    let ends: Vec<_> =
        ends.into_iter().map(|end| typed::cell(end, variant.board())).collect::<Result<_>>()?;
    let from = |first, heading| {
        variant.board().ship(first, heading, length).context("the ship would run off the board")
    };
    let ship = match (&ends[..], way) {
        (&[one, other], "") => Ship::between(one, other)?,
        (&[only], "") if length == 1 => Ship::single(only),
        (&[first], "down" | "d") => from(first, Heading::Down)?,
        (&[first], "across" | "right" | "a" | "r") => from(first, Heading::Across)?,
        _ => bail!("{}: give both ends, or one and then down or across", unreadable()),
    };
    ensure!(ship.length() == length, "{ship} is {} long, not {length}", ship.length());
    Ok(ship)
}

fn checked(ship: Ship, placed: &[Ship], variant: &Variant) -> Result<Ship> {
    ensure!(!ship.collides_with_any(placed, 0), "{ship} overlaps another ship");
    ensure!(!ship.collides_with_any(placed, variant.gap()), "{ship} touches another ship");
    Ok(ship)
}
