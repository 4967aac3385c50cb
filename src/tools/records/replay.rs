//! Puts a record's stones on the board, checking them against the rules.

use anyhow::{Result, bail, ensure};

use super::scanner::Written;
use crate::inarow::rules::{
    Cell, Color, Game, Kind, Outcome, RuleSet, Setup, Turn, Variant, Verdict,
};

/// Plays a stone that the record says is `color`'s.
pub fn play(game: &mut Game, color: Color, stone: Written) -> Result<()> {
    let cell = stone.on(game.variant())?;
    stone.respell(play_cell(game, color, cell), cell)
}

fn play_cell(game: &mut Game, color: Color, cell: Cell) -> Result<()> {
    let mover = game.mover();
    // Programs that store two stones for every turn write the first turn's stone twice.
    if game.stones().eq([(color, cell)]) && color != mover {
        return Ok(());
    }
    ensure!(game.outcome().is_none(), after_the_end(game, cell));
    if color != mover && game.stones().next().is_none() && *game.setup() == Setup::EMPTY {
        bail!("White moves first: the record leaves out Black's first stone");
    }
    ensure!(color == mover, "{cell} is {color}'s, but the next stone is {mover}'s");
    game.play_stone(cell)
}

/// Many records stop at the winning stone, and leave out the spare one.
pub fn finish(game: &mut Game) -> Result<()> {
    if game.pending().is_empty() || game.judge(&[]) != Some(Verdict::Win) {
        return Ok(());
    }
    let turn: Turn = game.pending().iter().copied().collect();
    let mover = game.mover();
    game.undo()?;
    game.force_turn(mover, &turn)
}

pub fn after_the_end(game: &Game, cell: Cell) -> String {
    format!("{cell} comes after the end of the game{}", under_rules(game))
}

/// Names the rules at the end of an error, since under others the record might be right.
pub fn under_rules(game: &Game) -> String {
    match game.variant().kind() {
        Kind::Connect6 => format!(", under the {} rules (see --rules)", game.variant().rules()),
        Kind::TicTacToe => String::new(),
    }
}

/// For a game whose rules were assumed: how other rules would judge it, if they differ.
pub fn caveat(game: &Game) -> Option<String> {
    let (variant, own) = (game.variant(), verdict(game));
    let others = match variant.kind() {
        Kind::Connect6 => RuleSet::ALL.into_iter().filter(|&rules| rules != variant.rules()),
        Kind::TicTacToe => return None,
    };
    let differences: Vec<String> = others
        .filter_map(|rules| Some((rules, verdict(&replayed(game, rules).ok()?))))
        .filter(|(_, other)| *other != own)
        .map(|(rules, other)| format!("under {rules} {other}"))
        .collect();
    let (rules, list) = (variant.rules(), differences.join("; "));
    (!list.is_empty())
        .then(|| format!("The {rules} rules are assumed, and the result depends on them: {list}."))
}

fn verdict(game: &Game) -> String {
    match game.outcome() {
        Some(Outcome::Won(side)) => format!("{side} wins at turn {}", game.turns().len()),
        Some(Outcome::Draw) => "the game is drawn".to_owned(),
        None => "the game is not over".to_owned(),
    }
}

/// The same turns under other rules, as far as the game then goes.
fn replayed(game: &Game, rules: RuleSet) -> Result<Game> {
    let variant = Variant::connect6(game.variant().width(), rules)?;
    let mut other = Game::from_cells(variant, &Vec::from_iter(game.board().blocks()), &[])?;
    other.set_position(*game.setup())?;
    for turn in game.turns() {
        match other.outcome() {
            Some(_) => return Ok(other),
            None if turn.is_empty() => other.pass(other.mover()),
            None => other.play_turn(turn)?,
        }
    }
    if other.outcome().is_none() {
        game.pending().iter().try_for_each(|&cell| other.play_stone(cell))?;
    }
    finish(&mut other).map(|()| other)
}
