//! A person's fleet: drawn at random, or placed ship by ship.

use anyhow::{Result, bail, ensure};

use super::{typed, view};
use crate::base::random::Random;
use crate::base::text::{Notation, quoted};
use crate::battleship::Placer;
use crate::battleship::rules::{Fleet, Ship, Variant};
use crate::tools::play::command::yes_or_no;
use crate::tools::play::console::Console;

const CHOICES: &str = "Enter keeps this fleet, s shuffles it, and p lets you place it yourself.";
const HOW_TO_PLACE: &str = "Give both ends, 0,0-4,0, or one and a way: 0,0 down. Or: undo, random.";

pub fn choose_fleet(
    placer: &Placer,
    notation: Notation,
    random: &mut Random,
    console: &mut Console,
) -> Result<Fleet> {
    let variant = placer.variant();
    let mut fleet = placer.random(random);
    loop {
        let picture = view::fleet(variant.board(), fleet.ships(), notation);
        console.say(format_args!("\nYour fleet\n{picture}\n{CHOICES}"))?;
        fleet = match console.answer("Fleet> ")?.to_lowercase().as_str() {
            answer if answer.is_empty() || yes_or_no(answer) == Some(true) => return Ok(fleet),
            "s" | "shuffle" | "random" => placer.random(random),
            "p" | "place" | "n" | "no" => match place_by_hand(variant, notation, console)? {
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

/// `None` if the person would rather have a random fleet after all.
fn place_by_hand(
    variant: &Variant,
    notation: Notation,
    console: &mut Console,
) -> Result<Option<Fleet>> {
    let (mut ships, how_to_place) = (Vec::new(), notation.respell(HOW_TO_PLACE));
    while let Some(&length) = variant.lengths().get(ships.len()) {
        let picture = view::fleet(variant.board(), &ships, notation);
        console.say(format_args!("\n{picture}\n{how_to_place}"))?;
        let gives_up = console.ask(&format!("Ship of {length}> "), |answer| {
            match answer.to_lowercase().as_str() {
                "undo" | "u" => drop(ships.pop()),
                "help" | "h" | "?" => bail!("{HOW_TO_PLACE}"),
                "random" => return Ok(true),
                text => add(typed::ship(text, length, variant.board())?, &mut ships, variant)?,
            }
            Ok(false)
        })?;
        if gives_up {
            return Ok(None);
        }
    }
    Fleet::new(variant, &ships).map(Some)
}

fn add(ship: Ship, placed: &mut Vec<Ship>, variant: &Variant) -> Result<()> {
    ensure!(!ship.collides_with_any(placed, 0), "{ship} overlaps another ship");
    ensure!(!ship.collides_with_any(placed, variant.gap()), "{ship} touches another ship");
    placed.push(ship);
    Ok(())
}
