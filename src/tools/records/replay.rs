//! Puts a record's stones on the board, checking them against the rules.

use anyhow::{Result, bail, ensure};

use crate::inarow::rules::{Color, Game, Turn, Verdict};

/// Plays a stone that the record says is `color`'s.
pub fn play(game: &mut Game, color: Color, x: usize, y: usize) -> Result<()> {
    let (cell, mover) = (game.variant().cell(x, y)?, game.mover());
    if game.outcome().is_some() {
        let rules = game.variant().rules();
        bail!("{cell} comes after the end of the game, under the {rules} rules (see --rules)");
    }
    if color != mover && game.turns().is_empty() {
        bail!("White moves first: the record leaves out Black's first stone");
    }
    ensure!(color == mover, "{cell} is {color}'s, but the next stone is {mover}'s");
    game.play_stone(cell)
}

/// Many records stop at the winning stone, and leave out the spare one.
pub fn finish(game: &mut Game) -> Result<()> {
    if game.judge(&[]) != Some(Verdict::Win) {
        return Ok(());
    }
    let turn: Turn = game.pending().iter().copied().collect();
    game.undo()?;
    game.play_turn(&turn)
}
