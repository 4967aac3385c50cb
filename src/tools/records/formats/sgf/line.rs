//! Plays one line of an SGF tree, from the root to a leaf.

use anyhow::{Context, Result, ensure};

use super::setup;
use super::syntax::{Property, cell};
use crate::inarow::rules::{Color, Game};
use crate::tools::records::scanner::Scanner;
use crate::tools::records::{replay, stated};

/// Well-known properties that put no stone on the board, whatever their values look like.
const HARMLESS: &str = "AN AP AR BC BL BR BT C CA CP CR DD DT EV FG GC GM GN HA ID KM L LABEL LB LN \
                        M MA N OB ON OT OW PB PC PL PW RE RO RU SL SO SQ SZ TB TM TR TW US V VW WC \
                        WL WR WT";

pub struct TreeLine<'a> {
    pub game: Game,
    /// For each property, the turn that its node belongs to: from 1, and 0 for the root.
    pub turn_of: Vec<usize>,
    /// Where a side resigned in place of a move.
    pub resignation: Option<(Scanner<'a>, Color)>,
}

impl<'a> TreeLine<'a> {
    /// Plays the `properties` on the empty board of `game`.
    pub fn play(properties: &[Property<'a>], mut game: Game) -> Result<Self> {
        for block in properties.iter().filter(|it| it.name == "BLOCKS") {
            let mut value = block.value;
            let written = cell(&mut value)?;
            if value.peek().is_some() {
                return Err(value.expected("one cell only"));
            }
            block.value.locate(written.on(game.variant()).and_then(|cell| game.block(&[cell])))?;
        }
        let first_move = properties.iter().position(is_move).unwrap_or(properties.len());
        setup::set_up(&mut game, &properties[..first_move], &Self::colors(properties))?;
        let last_stone = properties.iter().rposition(|it| is_move(it) && !is_pass(it.value));
        let mut line = Self { game, turn_of: Vec::new(), resignation: None };
        for node in properties.chunk_by(|one, next| one.node == next.node) {
            for (index, property) in (line.turn_of.len()..).zip(node) {
                line.follow(property, index > first_move, Some(index) > last_stone)?;
            }
            let turn = line.game.turns().len() + line.game.pending().len();
            line.turn_of.extend(node.iter().map(|_| turn));
        }
        replay::finish(&mut line.game).map(|()| line)
    }

    /// The colours of the moves that are no passes.
    pub fn colors(properties: &[Property]) -> Vec<Color> {
        let moves = properties.iter().filter(|it| is_move(it) && !is_pass(it.value));
        moves.filter_map(|it| color(&it.name)).collect()
    }

    fn follow(&mut self, property: &Property<'a>, has_begun: bool, has_ended: bool) -> Result<()> {
        let (name, value, game) = (property.name.as_str(), property.value, &mut self.game);
        match (name, color(name)) {
            _ if is_move(property) && self.resignation.is_some() => {
                return Err(value.error("this move comes after a resignation"));
            }
            (_, Some(side)) if { value }.eat("RESIGN") => self.resignation = Some((value, side)),
            // Editors for Go need a pass between the two stones of a turn, and end with passes.
            (_, Some(side)) if is_pass(value) && (side != game.mover() || has_ended) => {}
            (_, Some(side)) => play(game, side, value)?,
            ("TURN", _) => play_odd_turn(game, value)?,
            ("PL", _) if has_begun && stated::side(value.rest()) == Some(!game.mover()) => {
                return Err(value.error(format_args!("by the stones {} is to move", game.mover())));
            }
            ("AB" | "AW" | "AE", _) if has_begun => check_shown(game, name, value)?,
            ("AB" | "AW" | "AE" | "BLOCKS", _) => {}
            _ if !HARMLESS.split(' ').any(|known| known == name) && holds_stones(value) => {
                return Err(value.error(format_args!("{name} holds cells, and is not known")));
            }
            _ => {}
        }
        Ok(())
    }
}

fn color(name: &str) -> Option<Color> {
    match name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

fn is_move(property: &Property) -> bool {
    matches!(property.name.as_str(), "B" | "W" | "TURN")
}

fn is_pass(value: Scanner) -> bool {
    matches!(value.rest().trim(), "" | "tt")
}

fn play(game: &mut Game, color: Color, mut stones: Scanner) -> Result<()> {
    loop {
        let start = stones;
        start.locate(replay::play(game, color, cell(&mut stones)?))?;
        stones.eat(",");
        if stones.peek().is_none() {
            return Ok(());
        }
    }
}

/// Our `TURN[W:JJ]`: a turn that a host allowed, though its count or its colour breaks the rules.
fn play_odd_turn(game: &mut Game, mut stones: Scanner) -> Result<()> {
    let start = stones;
    let color =
        if stones.eat("B:") { Color::Black } else { stones.expect("W:").map(|()| Color::White)? };
    let mut turn = Vec::new();
    while stones.peek().is_some() && turn.len() <= 2 {
        turn.push(start.locate(cell(&mut stones)?.on(game.variant()))?);
    }
    start.locate(game.force_turn(color, &turn))
}

/// After the first move, set-up stones may only show what the board holds already.
fn check_shown(game: &Game, name: &str, value: Scanner) -> Result<()> {
    let board = game.board();
    let there = color(&name[1..]).map_or(board.empty(), |color| board.stones(color));
    let check = |cell| {
        ensure!(there.contains(cell), "{name}[{}] changes the board in mid-game", value.rest());
        Ok(())
    };
    let checked = setup::cells(value, game.variant())?.into_iter().try_for_each(check);
    value.locate(checked.context("stones are set up only before the first move"))
}

/// Whether a value is cells and nothing else, with or without their colour.
fn holds_stones(mut value: Scanner) -> bool {
    let mut count = 0;
    loop {
        let is_separator = |sign: char| ",;:+-/|()".contains(sign) || sign.is_whitespace();
        value.skip_while(is_separator);
        value.attempt(|it| stated::side(it.skip_while(|sign| !is_separator(sign))));
        value.skip_while(is_separator);
        match value.cell().or_else(|| value.letter_pair()) {
            Some(cell) if cell.fits_a_board() => count += 1,
            found => return count > 0 && found.is_none() && value.peek().is_none(),
        }
    }
}
