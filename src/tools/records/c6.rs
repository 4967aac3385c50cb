//! The C6 format of the Chinese contests: `{[C6][Black][White][result]…;B(J,10);W(I,11)…}`.

use anyhow::Result;

use super::scanner::{Scanner, plain};
use super::{Format, Options, Record, replay};
use crate::inarow::rules::{Color, Variant};

pub const FORMAT: Format = Format { starts, own_number: |_| None, parse };

pub fn begins(mut text: Scanner) -> bool {
    text.eat("{[C6]") || text.eat("{C6;")
}

fn starts(text: Scanner) -> Result<Vec<usize>> {
    let braces = text.rest().match_indices(['{', '｛']).map(|(at, _)| at);
    let games = braces.filter(|&at| {
        let mut from = text;
        from.take(at);
        begins(from)
    });
    Ok(games.map(|at| text.offset() + at).collect())
}

fn parse(mut text: Scanner, options: &Options) -> Result<Record> {
    text.expect("{")?;
    let header = header(&mut text)?;
    let mut game = options.new_game(Variant::full_connect6(options.rules_or_standard()))?;
    loop {
        text.skip_while(|sign| sign == ';' || sign.is_whitespace());
        if text.eat("}") {
            break;
        }
        let start = text;
        let color = stone_color(&mut text).ok_or_else(|| text.expected("`B(`, `W(` or `}`"))?;
        let x = text.letter()?;
        text.expect(",")?;
        let y = text.row()?;
        text.expect(")")?;
        start.blame(replay::play(&mut game, color, x, y))?;
        if text.eat("MARK[") {
            text.skip_while(|sign| matches!(sign, '0'..='9' | '-' | '+' | ' '));
            text.expect("]")?;
        }
    }
    replay::finish(&mut game)?;
    let name = |field: usize, suffix| {
        header.get(field).map_or("", |name| name.strip_suffix(suffix).unwrap_or(name))
    };
    Ok(Record::new(game, [name(1, " B"), name(2, " W")]))
}

fn stone_color(text: &mut Scanner) -> Option<Color> {
    let spellings = [("B(", Color::Black), ("W(", Color::White)];
    spellings.into_iter().find(|(word, _)| text.eat(word)).map(|(_, color)| color)
}

/// The fields before the first stone: each in brackets, or else ended by a semicolon.
fn header<'a>(text: &mut Scanner<'a>) -> Result<Vec<&'a str>> {
    let mut fields = Vec::new();
    if text.peek() == Some('[') {
        while text.peek() == Some('[') {
            fields.push(bracketed(text)?);
        }
    } else {
        while stone_color(&mut { *text }).is_none() {
            fields.push(text.skip_while(|sign| !matches!(sign, ';' | '}')));
            if !text.eat(";") {
                break;
            }
        }
    }
    Ok(fields)
}

/// A field may hold brackets of its own, so it ends only where the header could go on.
fn bracketed<'a>(text: &mut Scanner<'a>) -> Result<&'a str> {
    let start = *text;
    text.expect("[")?;
    let inside = text.rest();
    loop {
        text.skip_while(|sign| sign != ']');
        let field = &inside[..inside.len() - text.rest().len()];
        if !text.eat("]") {
            return Err(start.error("this header field is never closed"));
        }
        let next = text.rest().trim_start().chars().next().map(plain);
        if matches!(next, Some('[' | ';' | '}')) || stone_color(&mut { *text }).is_some() {
            return Ok(field);
        }
    }
}
