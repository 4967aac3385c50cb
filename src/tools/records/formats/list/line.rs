//! One line of a list of stones, cut into its cells, numbers, colours, tags and result.

use crate::inarow::notation::Point;
use crate::inarow::rules::{Cell, Color, Variant};
use crate::tools::records::scanner::{Scanner, Written, keyword, plain};
use crate::tools::records::stated;

pub const A_CELL: &str = "a cell such as 9,9 or j10";
/// More stones or lines than any game has. Reading stops there, so a wrong file costs little.
pub const TOO_MANY: usize = 2 * Cell::SLOTS;
/// Words that may lead the stones, as in `Moves:` or `Game 2:`.
const LEADS: [&str; 4] = ["MOVES", "STONES", "OPENING", "GAME"];

/// What stands between two stones, from the narrowest gap to the widest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// `i11k11` or `I11+K11`.
    Joined,
    Blank,
    Comma,
    /// `;`, `/` or `|`.
    Semicolon,
    /// An empty field: `,,`.
    Hole,
    Line,
    /// A blank line.
    Paragraph,
}

/// A stone, with what the record says of it.
#[derive(Clone, Copy)]
pub struct Stone<'a> {
    pub at: Scanner<'a>,
    pub cell: Written<'a>,
    pub gap: Gap,
    /// The turn number right before it.
    pub number: Option<usize>,
    pub color: Option<Color>,
}

impl Stone<'_> {
    pub fn point(&self) -> Point {
        self.cell.point
    }
}

/// What follows a line's stones.
pub enum Tail<'a> {
    Nothing,
    Result(Scanner<'a>),
    /// `[Black "Pine"]` or `Black: Pine`, as keys and values.
    Tags(Vec<(&'a str, &'a str)>),
    /// Words with no cell among them.
    Title,
    Unreadable(Scanner<'a>),
}

pub struct ListLine<'a> {
    pub text: Scanner<'a>,
    /// A bare number in front of the stones.
    pub label: Option<usize>,
    pub stones: Vec<Stone<'a>>,
    /// A turn number whose stones are on the next line.
    pub open_number: Option<usize>,
    pub tail: Tail<'a>,
}

impl<'a> ListLine<'a> {
    /// The `variant` tells whether a bare number is a cell, as it is on a 3×3 board.
    pub fn new(text: Scanner<'a>, variant: Option<Variant>) -> Self {
        let small = variant.is_some_and(Variant::is_3x3);
        let (stones, tail) = (Vec::new(), Tail::Nothing);
        let mut line = Self { text, label: None, stones, open_number: None, tail };
        if let Some(tags) = tags(text) {
            return Self { tail: Tail::Tags(tags), ..line };
        } else if is_ruling(text.rest()) {
            return line;
        } else if !small && let Some(stones) = coordinates(text) {
            return Self { stones, ..line };
        }
        line.tail = match line.read_stones(text, small) {
            Tail::Unreadable(_) if let Some(heading) = line.heading() => heading,
            tail => tail,
        };
        line
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.tail, Tail::Nothing) && self.stones.is_empty() && self.open_number.is_none()
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.tail, Tail::Tags(_) | Tail::Title)
    }

    fn read_stones(&mut self, mut text: Scanner<'a>, small: bool) -> Tail<'a> {
        text.attempt(lead);
        let (mut color, mut reads_pairs) = (None, false);
        let mut gap = Gap::Line;
        while self.stones.len() < TOO_MANY {
            gap = gap.max(separators(&mut text));
            let at = text;
            let mut cells = [None; 2];
            let asks_for_move = !self.stones.is_empty() && at.rest().eq_ignore_ascii_case("next");
            if asks_for_move || matches!(text.peek(), None | Some('#')) {
                break;
            } else if let Some(named) = text.attempt(color_before_stone) {
                (color, reads_pairs) = (Some(named), true);
            } else if let Some(cell) = text.cell() {
                cells[0] = Some(cell);
            } else if stated::is_result(without_comment(text)) {
                return Tail::Result(text.take(without_comment(text).len()));
            } else if let Some(number) = text.attempt(turn_number) {
                (self.open_number, color, reads_pairs) = (Some(number), None, true);
            } else if reads_pairs && let Some(pairs) = text.attempt(letter_pairs) {
                cells = pairs;
            } else if small && let Some(cell) = text.written(|it| it.number().map(Point::Numbered))
            {
                cells[0] = Some(cell);
            } else {
                match text.number() {
                    Some(number) if self.is_untouched() && is_label(text) => {
                        self.label = Some(number)
                    }
                    _ => return Tail::Unreadable(at),
                }
            }
            for cell in cells.into_iter().flatten() {
                let number = self.open_number.take();
                self.stones.push(Stone { at, cell, gap, number, color });
                gap = Gap::Joined;
            }
        }
        Tail::Nothing
    }

    fn is_untouched(&self) -> bool {
        self.stones.is_empty() && self.label.is_none() && self.open_number.is_none()
    }

    fn heading(&self) -> Option<Tail<'a>> {
        let mut text = self.text;
        if !self.is_untouched() {
            return None;
        }
        // A heading has a word of three letters or begins with a year. A mistyped cell has neither.
        let word = { text }.skip_while(char::is_alphanumeric);
        let is_word =
            text.head(80).rest().split(|sign: char| !sign.is_alphabetic()).any(|it| it.len() > 2)
                || word.len() == 4 && word.parse::<u16>().is_ok();
        let ends_in_row =
            text.rest().rsplit_once(',').is_some_and(|(_, y)| y.parse::<u8>().is_ok());
        let key = text.skip_while(|sign| sign != ':');
        let is_tag = text.eat(":");
        // `Venue: Hall B2` holds no stone, but `Whte: B2` does.
        let is_prose = is_tag && stated::side(key).is_none() && { text }.cell().is_none();
        let has_stones = ends_in_row || self.text.holds_cells(if is_prose { 2 } else { 1 });
        if !is_word || has_stones && keyword(key) != "BLOCKS" {
            None
        } else if is_tag {
            Some(Tail::Tags(vec![(key, text.rest().trim())]))
        } else {
            stated::side(word).is_none().then_some(Tail::Title)
        }
    }
}

/// `-----` or the like, which is as good as a blank line.
pub fn is_ruling(text: &str) -> bool {
    text.len() > 2 && text.chars().map(plain).all(|sign| "-=_*~: ".contains(sign))
}

fn without_comment<'a>(text: Scanner<'a>) -> &'a str {
    text.head(80).rest().split(['#', '{']).next().unwrap_or_default().trim_end()
}

/// Moves past whatever separates two stones, with the marks and `{comments}` of game notation.
fn separators(text: &mut Scanner) -> Gap {
    let gap = |sign: char| match sign {
        '+' | '&' | '!' | '?' => Some(Gap::Joined),
        '(' | ')' | '[' | ']' | '"' | '\'' => Some(Gap::Blank),
        ',' | '、' => Some(Gap::Comma),
        ';' | '/' | '|' => Some(Gap::Semicolon),
        _ => sign.is_whitespace().then_some(Gap::Blank),
    };
    let comment = |it: &mut Scanner| {
        it.eat("{").then(|| it.skip_while(|sign| sign != '}'))?;
        it.eat("}").then_some(())
    };
    let (mut strongest, mut is_joined, mut fields) = (Gap::Joined, false, 0);
    loop {
        for sign in text.skip_while(|sign| gap(sign).is_some()).chars().map(plain) {
            strongest = strongest.max(gap(sign).unwrap_or(strongest));
            is_joined |= matches!(sign, '+' | '&');
            fields += usize::from(matches!(sign, ',' | ';'));
        }
        if text.attempt(comment).is_none() {
            return match () {
                () if is_joined => Gap::Joined,
                () if fields > 1 => Gap::Hole,
                () => strongest,
            };
        }
    }
}

/// A line of two or four bare numbers, as a spreadsheet has a turn: `8;10;10;10`. A stone that
/// the turn does not have may be -1, -1.
fn coordinates(mut text: Scanner) -> Option<Vec<Stone>> {
    let mut stones = Vec::new();
    for gap in [Gap::Line, Gap::Blank] {
        separators(&mut text);
        let at = text;
        let cell = text.written(|it| {
            let x = it.number()?;
            separators(it);
            Some(Point::At { x, y: it.number()? })
        })?;
        stones.push(Stone { at, cell, gap, number: None, color: None });
        separators(&mut text);
        while text.eat("-1") {
            separators(&mut text);
        }
        if text.peek().is_none() {
            return Some(stones);
        }
    }
    None
}

/// What may stand before a game on one line: one of the [`LEADS`], or Cloudict's `new xxx`.
fn lead(text: &mut Scanner) -> Option<()> {
    if text.eat("NEWXXX") {
        return text.peek().map(drop);
    }
    LEADS.iter().any(|word| text.eat(word)).then(|| text.number())?;
    (text.eat(":") && text.holds_cells(1)).then_some(())
}

/// `3.`, `3)` or `Turn 3:`, but not the `8.` of `8.8`.
fn turn_number(text: &mut Scanner) -> Option<usize> {
    let _ = text.eat("TURN") || text.eat("MOVE");
    let number = text.number()?;
    let mark = text.skip_while(|sign| matches!(sign, '.' | ')' | ':' | '、'));
    let is_decimal = text.rest().starts_with(|next: char| next.is_ascii_digit());
    (!mark.is_empty() && (!is_decimal || { *text }.cell().is_some())).then_some(number)
}

fn is_label(mut after: Scanner) -> bool {
    separators(&mut after) > Gap::Joined && (!after.at_digit() || after.cell().is_some())
}

fn color_before_stone(text: &mut Scanner) -> Option<Color> {
    let word = text.skip_while(char::is_alphabetic);
    let has_colon = text.eat(":");
    let is_separated = separators(text) > Gap::Joined || has_colon;
    let mut ahead = *text;
    (is_separated && !word.is_empty())
        .then(|| ahead.cell().or_else(|| letter_pairs(&mut ahead)?[0]))??;
    stated::side(word)
}

/// Cloudict's `IKKK`, where one stone is `JJ`, `JJJJ` or `JJ@@`. A name such as `Pine` is none.
fn letter_pairs<'a>(text: &mut Scanner<'a>) -> Option<[Option<Written<'a>>; 2]> {
    let length = { *text }.skip_while(|sign| sign.is_alphanumeric() || sign == '@').len();
    let mut word = text.take(length);
    let letters = word.rest();
    let is_mixed = letters.contains(char::is_lowercase) && letters.contains(char::is_uppercase);
    let first = word.letter_pair().filter(|_| !is_mixed)?;
    let second = if word.eat("@@") { None } else { word.letter_pair() };
    word.peek().is_none().then_some([Some(first), second.filter(|it| it.point != first.point)])
}

/// The tags of a line that has nothing else. A value such as `"K9"` is a name here, not a cell.
fn tags<'a>(mut text: Scanner<'a>) -> Option<Vec<(&'a str, &'a str)>> {
    let tags = Vec::from_iter(std::iter::from_fn(|| text.attempt(tag)).take(TOO_MANY));
    (!tags.is_empty() && text.peek().is_none()).then_some(tags)
}

/// `[Black "Pine"]`.
fn tag<'a>(text: &mut Scanner<'a>) -> Option<(&'a str, &'a str)> {
    text.eat("[").then(|| text.peek())??;
    let is_key = text.peek()?.is_alphabetic() && { *text }.cell().is_none();
    let key = is_key.then(|| text.skip_while(|sign| sign.is_alphanumeric() || sign == '_'))?;
    // Without quotes, `[White i11 k11]` is a turn.
    let is_turn = stated::side(key).is_some() && { *text }.cell().is_some();
    text.peek().filter(|_| !is_turn)?;
    let end = if text.rest().starts_with('"') { "\"]" } else { "]" };
    let length = text.rest().find(end).or_else(|| text.rest().find(']'))?;
    let value = text.take(length).rest().trim().trim_matches(['"', '\'', '“', '”']);
    text.eat("\"");
    text.eat("]").then_some((key, value))
}
