//! What a person puts on a sea: a fleet, drawn at random or placed ship by ship, and shots.

use anyhow::{Context, Result, bail, ensure};

use super::view;
use crate::base::random::Random;
use crate::base::text::{Notation, Point, parse_points, quoted};
use crate::battleship::Placer;
use crate::battleship::rules::{Board, Cell, Fleet, Heading, Ship, Variant};
use crate::tools::play::command::{typed_cells, yes_or_no};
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
                text => add(parse_ship(text, length, variant.board())?, &mut ships, variant)?,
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

pub fn parse_shot(text: &str, board: Board) -> Result<Cell> {
    let [cell] = parse_cells(text, board)?[..] else { bail!("fire at one cell at a time") };
    Ok(cell)
}

/// Both ends, or one and then a way.
fn parse_ship(text: &str, length: u8, board: Board) -> Result<Ship> {
    let (ends, way) =
        text.split_at(text.rfind(|it: char| it.is_ascii_digit()).map_or(0, |at| at + 1));
    let unreadable = || format!("{} is not a ship", quoted(text));
    ensure!(!ends.is_empty(), unreadable());
    let from = |first, heading| {
        board.ship(first, heading, length).context("the ship would run off the board")
    };
    let ship = match (&parse_cells(&ends.replace('-', " "), board)?[..], way.trim()) {
        (&[one, other], "") => Ship::between(one, other)?,
        (&[only], "") if length == 1 => Ship::single(only),
        (&[first], "down" | "d") => from(first, Heading::Down)?,
        (&[first], "across" | "right" | "a" | "r") => from(first, Heading::Across)?,
        _ => bail!("{}: give both ends, or one and then down or across", unreadable()),
    };
    ensure!(ship.length() == length, "{ship} is {} long, not {length}", ship.length());
    Ok(ship)
}

fn parse_cells(text: &str, board: Board) -> Result<Vec<Cell>> {
    let cell = |point: Point| board.checked(point.try_into()?);
    parse_points(&typed_cells(text)?)?.into_iter().map(cell).collect()
}
