//! The stones that SGF sets up before the first move: `AB`, `AW`, `AE`, `PL` and our `LEFT`.

use anyhow::{Context, Result};

use super::syntax::{Property, cell};
use crate::inarow::rules::{Cell, CellSet, Color, Game, Setup, Variant};
use crate::tools::records::scanner::Scanner;
use crate::tools::records::stated;

/// Sets up what the properties `before` the first move hold. The moves' `colors` may tell the turn.
pub fn set_up(game: &mut Game, before: &[Property], colors: &[Color]) -> Result<()> {
    let (mut stones, mut next, mut left, mut last) = ([CellSet::EMPTY; 2], None, None, None);
    for property @ &Property { value, .. } in before {
        match property.name.as_str() {
            name @ ("AB" | "AW" | "AE") => {
                let cells = cells(value, game.variant())?;
                let is_taken = |side: Color| !(stones[(!side).index()] & cells).is_empty();
                let side = stated::side(&name[1..]);
                if side.is_some_and(is_taken) {
                    let cause = format!("{} is set up in both colours", value.rest());
                    return Err(value.error(cause));
                }
                for cell in cells {
                    stones.iter_mut().for_each(|set| set.remove(cell));
                    side.inspect(|side| stones[side.index()].insert(cell));
                }
            }
            "PL" => {
                let side = stated::side(&property.text().replace('1', "B").replace('2', "W"));
                next = Some(side.ok_or_else(|| value.expected("`B` or `W`"))?);
            }
            "LEFT" => left = Some({ value }.number().ok_or_else(|| value.expected("1 or 2"))?),
            _ => continue,
        }
        last = Some(value);
    }
    let [black, white] = stones.map(|set| set.len());
    let Some(last) = last.filter(|_| black + white > 0 || left.is_some()) else { return Ok(()) };
    // An ordinary game has equal counts in mid-turn, and the mover one stone behind otherwise.
    let total = black + white;
    let in_order = Color::ALL[total.div_ceil(2) % 2];
    let is_ordinary = match in_order {
        _ if total % 2 == 0 => black == white,
        Color::Black => black + 1 == white,
        Color::White => white + 1 == black,
    };
    let told = next.or(colors.first().copied());
    let next = told.or(is_ordinary.then_some(in_order));
    let next = last.locate(next.context("the counts do not tell who moves: add PL[B] or PL[W]"))?;
    let has_one_move = matches!(colors, [first, second, ..] if first != second);
    let in_mid_turn = black == white && next == in_order && (told.is_none() || has_one_move);
    let left = left.unwrap_or(if in_mid_turn { 1 } else { 2 });
    last.locate(game.set_position(Setup { stones, next, left }))
}

/// One cell, or the rectangle between two corners: `aa:cd`.
pub fn cells(mut value: Scanner, variant: Variant) -> Result<CellSet> {
    if value.peek().is_none() {
        return Ok(CellSet::EMPTY);
    }
    let corner = |text: &mut Scanner| { *text }.locate(cell(text)?.on(variant));
    let one = corner(&mut value)?;
    let other = if value.eat(":") { corner(&mut value)? } else { one };
    if value.peek().is_some() {
        return Err(value.expected("`]`"));
    }
    let between =
        |at: usize, one: usize, other: usize| one.min(other) <= at && at <= one.max(other);
    let is_inside = |cell: &Cell| {
        between(cell.x(), one.x(), other.x()) && between(cell.y(), one.y(), other.y())
    };
    Ok(variant.cells().into_iter().filter(is_inside).collect())
}
