//! The C6 format of the Chinese contests: `{[C6][Black][White][result]…;B(J,10);W(I,11)…}`.

use anyhow::Result;

use crate::inarow::rules::{Color, Game, RuleSet};
use crate::tools::records::header::Header;
use crate::tools::records::record::{FoundGame, Options, Record};
use crate::tools::records::replay;
use crate::tools::records::scanner::{Scanner, plain};

const LARGEST_GAME_BYTES: usize = 256 << 10;

pub fn begins(mut text: Scanner) -> bool {
    opening(&mut text).is_some()
}

pub fn games<'a>(
    mut text: Scanner<'a>,
    options: &'a Options,
) -> impl Iterator<Item = FoundGame<'a>> {
    std::iter::from_fn(move || {
        text = next_start(text)?;
        let mut inside = text.head(LARGEST_GAME_BYTES);
        opening(&mut inside);
        inside.skip_while(|sign| !matches!(sign, '{' | '\n'));
        let end =
            next_start(inside).map_or(inside.offset() + inside.rest().len(), |it| it.offset());
        let game = text.take_counted(end - text.offset());
        Some(FoundGame::new(game.line(), move || parse(game, options)))
    })
}

/// Moves past the start of a game, if one is here, and tells whether its header uses brackets.
fn opening(text: &mut Scanner) -> Option<bool> {
    let openings = [("{[C6]", true), ("{{C6}", true), ("[C6]", true), ("{C6;", false)];
    openings.into_iter().find(|(word, _)| text.eat(word)).map(|(_, has_brackets)| has_brackets)
}

/// A game starts at a brace, or at the start of a line if it has lost its brace.
fn next_start(mut text: Scanner) -> Option<Scanner> {
    while text.peek().is_some() {
        if begins(text) {
            return Some(text);
        }
        text.eat("{");
        text.skip_while(|sign| !matches!(sign, '{' | '\n'));
    }
    None
}

fn parse(mut text: Scanner, options: &Options) -> Result<Record> {
    let mut header = Header::of_connect6();
    let fields = fields(&mut text)?;
    for ((name, field), suffix) in header.names.iter_mut().zip(&fields).zip([" B", " W"]) {
        *name = field.rest().strip_suffix(suffix).unwrap_or(field.rest()).to_owned();
    }
    // A header that has no result has the date in its place.
    if let Some(&result) = fields.get(2).filter(|field| !is_date(field.rest())) {
        header.state_result(result, result.rest());
    }
    let mut game = header.new_game(options, RuleSet::Standard)?;
    loop {
        text.skip_while(|sign| matches!(sign, ';' | ',') || sign.is_whitespace());
        // Some programs never write the closing brace.
        if text.eat("}") || text.peek().is_none() && !game.turns().is_empty() {
            break;
        }
        play(&mut game, &mut text)?;
    }
    text.check_outside()?;
    header.finish(game, options)
}

fn is_date(field: &str) -> bool {
    field.bytes().take_while(u8::is_ascii_digit).count() >= 4
}

fn play(game: &mut Game, text: &mut Scanner) -> Result<()> {
    let start = *text;
    let color = stone_color(text).ok_or_else(|| text.expected("`B(`, `W(` or `}`"))?;
    let cell = text.cell().ok_or_else(|| text.expected("a cell such as J,10"))?;
    text.expect(")")?;
    start.locate(replay::play(game, color, cell))?;
    if text.eat("MARK[") || text.eat(";MARK[") {
        text.skip_while(|sign| matches!(sign, '0'..='9' | '-' | '+' | ' '));
        text.expect("]")?;
    }
    Ok(())
}

fn stone_color(text: &mut Scanner) -> Option<Color> {
    let spellings = [("B(", Color::Black), ("W(", Color::White)];
    spellings.into_iter().find(|(word, _)| text.eat(word)).map(|(_, color)| color)
}

/// Whether there is a `(J,10)` here, whatever stands before it.
fn holds_stone(mut text: Scanner) -> bool {
    while text.peek().is_some() {
        text.skip_while(|sign| sign != '(');
        let has_comma = text.rest().chars().take(6).map(plain).any(|sign| sign == ',');
        if text.eat("(") && has_comma && text.cell().is_some() && text.eat(")") {
            return true;
        }
    }
    false
}

/// The fields between `C6` and the first stone: each in brackets, or else ended by a semicolon.
fn fields<'a>(text: &mut Scanner<'a>) -> Result<Vec<Scanner<'a>>> {
    let (has_brackets, mut fields) = (opening(text) == Some(true), Vec::new());
    loop {
        let field = match text.peek() {
            Some('[') if has_brackets => bracketed(text)?,
            Some(next) if !has_brackets && next != '}' && stone_color(&mut { *text }).is_none() => {
                let length = { *text }.skip_while(|sign| !matches!(sign, ';' | '}')).len();
                let field = text.take(length);
                text.eat(";");
                field
            }
            _ => return Ok(fields),
        };
        if holds_stone(field) {
            return Err(field.expected("a header field, or a stone such as B(J,10)"));
        }
        fields.push(field);
    }
}

/// A name may hold a `]`, so a field ends only at one that is followed by another field or a stone.
fn bracketed<'a>(text: &mut Scanner<'a>) -> Result<Scanner<'a>> {
    let start = *text;
    text.expect("[")?;
    let mut inside = *text;
    loop {
        text.skip_while(|sign| sign != ']');
        let length = text.offset() - inside.offset();
        if !text.eat("]") {
            return Err(start.error("this header field is never closed"));
        }
        let goes_on = matches!(text.peek(), None | Some('[' | ';' | ',' | '}'));
        if goes_on || stone_color(&mut { *text }).is_some() {
            return Ok(inside.take(length));
        }
    }
}
