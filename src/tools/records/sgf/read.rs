//! From SGF properties to a game.

use anyhow::{Context, Result, ensure};

use super::setup;
use super::syntax::{CONNECT6, GO, Property, VERSION, main_line, point};
use crate::inarow::rules::{Color, Game, RuleSet};
use crate::tools::records::header::Header;
use crate::tools::records::record::{Options, Record};
use crate::tools::records::scanner::{Scanner, keyword};
use crate::tools::records::{replay, stated};

const GOMOKU: usize = 4;
/// Well-known properties that put no stone on the board, whatever their values look like.
const HARMLESS: &str = "AN AP AR BC BR BT C CA CP CR DD DT EV FG GC GM GN ID L LB LN M MA N ON OT \
                        PB PC PL PW RE RO RU SL SO SQ TB TR TW US VW WC WR WT";

pub fn parse(text: Scanner, options: &Options) -> Result<Record> {
    let properties = main_line(text)?;
    // The first stone may come before the size in the root node, so the header is read first.
    let mut header = read_header(&properties, options)?;
    let mut game = text.locate(header.new_game(options, RuleSet::Standard))?;
    let is_move = |property: &&Property| matches!(property.name.as_str(), "B" | "W" | "TURN");
    let moves = properties.iter().filter(is_move).filter(|it| !is_pass(it.value));
    let colors: Vec<Color> = moves.filter_map(|it| stated::side(&it.name)).collect();
    check_game(&properties, &colors)?;
    let first_move = properties.iter().position(|it| is_move(&it)).unwrap_or(properties.len());
    for block in properties.iter().filter(|it| it.name == "BLOCKS") {
        let mut value = block.value;
        let cell = point(&mut value)?.on(game.variant());
        if value.peek().is_some() {
            return Err(value.expected("one cell only"));
        }
        block.value.locate(cell.and_then(|cell| game.block(&[cell])))?;
    }
    setup::set_up(&mut game, &properties[..first_move], &colors)?;
    let last_stone = properties.iter().rposition(|it| is_move(&it) && !is_pass(it.value));
    let mut has_resigned = false;
    for (index, Property { name, value }) in properties.iter().enumerate() {
        match (name.as_str(), stated::side(name)) {
            ("B" | "W" | "TURN", _) if has_resigned => {
                return Err(value.error("this move comes after a resignation"));
            }
            ("B" | "W", _) if { *value }.eat("RESIGN") => {
                header.state_result(*value, &format!("{name} resigns"));
                has_resigned = true;
            }
            // Editors for Go need a pass between the two stones of a turn, and end with passes.
            ("B" | "W", Some(color))
                if is_pass(*value) && (color != game.mover() || Some(index) > last_stone) => {}
            ("PL", _)
                if index > first_move && stated::side(value.rest()) == Some(!game.mover()) =>
            {
                return Err(value.error(format_args!("by the stones {} is to move", game.mover())));
            }
            ("B" | "W", Some(color)) => play(&mut game, color, *value)?,
            ("TURN", _) => play_odd_turn(&mut game, *value)?,
            ("AB" | "AW" | "AE", _) if index > first_move => check_shown(&game, name, *value)?,
            ("AB" | "AW" | "AE" | "BLOCKS", _) => {}
            _ if holds_stones(*value) && !HARMLESS.split(' ').any(|known| known == name) => {
                return Err(value.error(format_args!("{name} holds cells, and is not known")));
            }
            _ => {}
        }
    }
    header.finish(game, options)
}

fn read_header<'a>(properties: &[Property<'a>], options: &Options) -> Result<Header<'a>> {
    let mut header = Header::of_connect6();
    for property @ &Property { value, .. } in properties {
        match property.name.as_str() {
            "YUKMOK" if { value }.number() != Some(VERSION) => {
                return Err(value.expected(format_args!("version {VERSION} of yukmok's SGF")));
            }
            "RE" if property.text() == "0" => header.state_result(value, "draw"),
            name @ ("PB" | "PW" | "RE" | "RU" | "SZ") => {
                header.read(value, name, &property.text(), options)?;
            }
            _ => {}
        }
    }
    Ok(header)
}

/// Programs made for Go or gomoku tag Connect6 as their own game. Its order of colours tells it.
fn check_game(properties: &[Property], colors: &[Color]) -> Result<()> {
    let says_connect6 = |it: &Property| match it.name.as_str() {
        "GM" | "RU" => keyword(&it.text()).contains("CONNECT6"),
        name => name == "YUKMOK",
    };
    let tag = properties.iter().find(|it| it.name == "GM" && !it.text().is_empty());
    let Some(tag) = tag.filter(|_| !properties.iter().any(says_connect6)) else { return Ok(()) };
    let has_pair = colors.windows(2).take(2).any(|two| two[0] == two[1]);
    match { tag.value }.number() {
        Some(CONNECT6) => Ok(()),
        Some(GO | GOMOKU) if has_pair => Ok(()),
        _ => Err(tag.value.error(format_args!(
            "GM[{:.20}] is another game; Connect6 is GM[{CONNECT6}], with two stones a turn",
            tag.text().escape_debug().to_string()
        ))),
    }
}

fn is_pass(value: Scanner) -> bool {
    matches!(value.rest().trim(), "" | "tt")
}

fn play(game: &mut Game, color: Color, mut stones: Scanner) -> Result<()> {
    loop {
        let start = stones;
        start.locate(replay::play(game, color, point(&mut stones)?))?;
        stones.eat(",");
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
    while stones.peek().is_some() && turn.len() <= 2 {
        turn.push(start.locate(point(&mut stones)?.on(game.variant()))?);
    }
    start.locate(game.force_turn(color, &turn))
}

/// After the first move, set-up stones may only show what the board holds already.
fn check_shown(game: &Game, name: &str, value: Scanner) -> Result<()> {
    let board = game.board();
    let there = stated::side(&name[1..]).map_or(board.empty(), |color| board.stones(color));
    let check = |cell| {
        ensure!(there.contains(cell), "{name} changes {cell} in mid-game");
        Ok(())
    };
    let checked = setup::cells(value, game.variant())?.into_iter().try_for_each(check);
    value.locate(checked.context("stones are set up only before the first move"))
}

/// Whether a value is cells and nothing else, with or without their colour.
fn holds_stones(mut value: Scanner) -> bool {
    let mut count = 0;
    loop {
        let is_parting = |sign: char| ",;:+-/|()".contains(sign) || sign.is_whitespace();
        value.skip_while(is_parting);
        value.attempt(|it| stated::side(it.skip_while(|sign| !is_parting(sign))));
        value.skip_while(is_parting);
        if value.cell().or_else(|| value.letter_pair()).is_none() {
            return count > 0 && value.peek().is_none();
        }
        count += 1;
    }
}
