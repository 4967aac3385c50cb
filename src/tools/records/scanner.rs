//! A cursor over a record's text, whose errors name the place.

use std::fmt::Display;

use anyhow::{Context, Error, Result, anyhow};
use arrayvec::ArrayString;

use crate::base::text::respell_with;
use crate::bot::dialects::letters;
use crate::inarow::notation::{Notation, Point};
use crate::inarow::rules::{Cell, Variant};

const LONGEST_ASIDE_BYTES: usize = 64 << 10;

/// Reads one part of a text. Full-width forms and lower case read as ASCII capitals.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    /// From the start of the whole text to the end of the part.
    text: &'a str,
    at: usize,
    /// A place whose line is known. An error counts lines from here, and not from the top.
    counted: Place,
}

/// A cell as somebody wrote it, so that a message about it can use the same spelling.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub point: Point,
    text: &'a str,
}

impl Written<'_> {
    pub fn on(self, variant: Variant) -> Result<Cell> {
        respell(self.point.on(variant), |_, _| Some(self.text.to_owned()))
    }

    /// Whether it is a cell of the largest board.
    pub fn fits_a_board(self) -> bool {
        matches!(self.point, Point::At { x, y } if x.max(y) < Cell::MAX_SIDE)
    }

    /// Respells this stone's `cell` in an error of the rules, which know only `x,y`.
    pub fn respell<T>(self, result: Result<T>, cell: Cell) -> Result<T> {
        respell(result, |x, y| ((x, y) == (cell.x(), cell.y())).then(|| self.text.to_owned()))
    }
}

/// Spells the cells in an error as the line `typed` has them.
pub fn as_typed<T>(result: Result<T>, typed: &str) -> Result<T> {
    respell(result, |x, y| Some(Notation::Numbers.as_typed(x, y, typed)))
}

fn respell<T>(result: Result<T>, spell: impl Fn(usize, usize) -> Option<String>) -> Result<T> {
    result.map_err(|error| anyhow!(respell_with(&format!("{error:#}"), spell)))
}

#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, counted: Place { offset: 0, line: 1, column: 1 } }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn line(&self) -> usize {
        self.place().line
    }

    /// What is left, as it was written.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Splits off the next `bytes` bytes.
    pub fn take(&mut self, bytes: usize) -> Self {
        let part = Self { text: &self.text[..self.at + bytes], ..*self };
        self.at += bytes;
        part
    }

    /// [`Self::take`], after counting the lines so far. It suits long steps, such as a whole game.
    pub fn take_counted(&mut self, bytes: usize) -> Self {
        self.counted = self.place();
        self.take(bytes)
    }

    /// No more than the next `bytes` bytes, which bounds the work on a wrong file.
    pub fn head(mut self, bytes: usize) -> Self {
        self.take(self.rest().floor_char_boundary(bytes))
    }

    /// Each line that is not blank, without its outer blanks.
    pub fn lines(mut self) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            self.peek()?;
            Some(self.take_counted(self.rest().lines().next()?.trim_end().len()))
        })
    }

    /// The lines that are neither comments nor the fences of a code block.
    pub fn content(self) -> impl Iterator<Item = Self> + Clone {
        let starts = |line: &Self, any: [&str; 3]| any.iter().any(|it| line.rest().starts_with(it));
        // A table's first column may be named `#`.
        self.lines()
            .filter(move |it| !starts(it, ["#", "//", "```"]) || starts(it, ["#,", "#;", "#\t"]))
    }

    /// This text from the place of `part` to its own end.
    pub fn onwards_from(self, part: Self) -> Self {
        Self { text: self.text, ..part }
    }

    /// The next character that is not a blank, which it moves up to.
    pub fn peek(&mut self) -> Option<char> {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next().map(plain)
    }

    /// Moves past the characters that satisfy `accept`, and returns them.
    pub fn skip_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest().find(|letter| !accept(plain(letter)));
        self.take(length.unwrap_or(self.rest().len())).rest()
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Moves past `word`, given in capitals, if it comes next. Blanks count for nothing.
    pub fn eat(&mut self, word: &str) -> bool {
        self.attempt(|it| word.chars().all(|letter| it.next() == Some(letter)).then_some(()))
            .is_some()
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(format_args!("`{word}`"))) }
    }

    pub fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn number(&mut self) -> Option<usize> {
        self.attempt(|it| ascii([it.digits()?])?.parse().ok())
    }

    /// `9,9`, `j10` or `J,10`.
    pub fn cell(&mut self) -> Option<Written<'a>> {
        self.written(|it| {
            let (column, comma) = match it.digits() {
                Some(x) => (x, it.eat(",").then_some(",")?),
                None => (it.letter().inspect(|_| _ = it.eat(","))?, ""),
            };
            // `j0` is no cell. Ruling it out here saves the making of an error message.
            let row = it.digits().filter(|&row| !comma.is_empty() || row != "0")?;
            ascii([column, comma, row])?.parse().ok()
        })
    }

    /// `JJ`.
    pub fn letter_pair(&mut self) -> Option<Written<'a>> {
        self.written(|it| letters::parse_pair(&ascii([it.letter()?, it.letter()?])?))
    }

    /// A cell that `read` finds here.
    pub fn written(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<Point>,
    ) -> Option<Written<'a>> {
        let start = self.at;
        let point = self.attempt(read)?;
        Some(Written { point, text: self.text[start..self.at].trim() })
    }

    /// Whether at least `count` words here are cells of the largest board.
    pub fn holds_cells(mut self, mut count: usize) -> bool {
        while count > 0 && self.peek().is_some() {
            self.skip_while(|sign| !sign.is_alphanumeric());
            match self.attempt(|it| it.cell().filter(|cell| cell.fits_a_board())) {
                Some(_) => count -= 1,
                None => _ = self.skip_while(char::is_alphanumeric),
            }
        }
        count == 0
    }

    /// Fails if the text between two games holds moves: of SGF, of C6, or as a list.
    pub fn check_outside(self) -> Result<()> {
        for line in self.head(LONGEST_ASIDE_BYTES).content() {
            let has_move = [";B[", ";W[", ";B(", ";W("].iter().any(|it| line.rest().contains(it));
            if has_move || line.holds_cells(3) {
                let cause = "these stones are outside any game: a bracket is amiss, or the file \
                             mixes formats";
                return Err(line.error(cause));
            }
        }
        Ok(())
    }

    /// Says that `what` should come next, and what does.
    pub fn expected(self, what: impl Display) -> Error {
        self.error(self.expectation(what))
    }

    /// [`Self::expected`] without the place.
    pub fn expectation(mut self, what: impl Display) -> String {
        self.peek();
        match self.rest().chars().take_while(|&next| next != '\n').take(12).collect::<String>() {
            found if found.is_empty() => format!("expected {what}, found the end"),
            found => format!("expected {what}, found {found:?}"),
        }
    }

    pub fn error(self, cause: impl Display) -> Error {
        anyhow!("{cause}").context(self.name_of_place())
    }

    /// Puts this place in front of an error.
    pub fn locate<T>(self, result: Result<T>) -> Result<T> {
        result.with_context(|| self.name_of_place())
    }

    fn next(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.at += self.rest().chars().next()?.len_utf8();
        Some(next)
    }

    fn letter(&mut self) -> Option<&'a str> {
        self.peek().filter(char::is_ascii_uppercase)?;
        Some(self.take(self.rest().chars().next()?.len_utf8()).rest())
    }

    fn digits(&mut self) -> Option<&'a str> {
        self.at_digit().then(|| self.skip_while(|digit| digit.is_ascii_digit()))
    }

    fn place(&self) -> Place {
        let Place { offset, line, column } = self.counted;
        let passed = &self.text[offset..self.at];
        let (column, last_line) =
            passed.rsplit_once('\n').map_or((column, passed), |(_, last)| (1, last));
        let line = line + passed.bytes().filter(|&byte| byte == b'\n').count();
        Place { offset: self.at, line, column: column + last_line.chars().count() }
    }

    fn name_of_place(mut self) -> String {
        self.peek();
        let Place { line, column, .. } = self.place();
        format!("line {line}, column {column}")
    }
}

/// The ASCII capital, digit or sign that `letter` stands for, or else `letter` itself.
pub fn plain(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        '–' | '—' | '−' => '-',
        '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        _ => letter,
    }
    .to_ascii_uppercase()
}

/// A word's letters and digits, by which `Board_Size` and `board size` are the same.
pub fn keyword(word: &str) -> String {
    word.chars().take(64).map(plain).filter(|sign| sign.is_alphanumeric()).collect()
}

/// The pieces as one word in lower case, unless it is too long for a cell or a count.
fn ascii<const N: usize>(pieces: [&str; N]) -> Option<ArrayString<12>> {
    let mut word = ArrayString::new();
    let mut letters = pieces.into_iter().flat_map(str::chars).map(plain);
    letters.try_for_each(|letter| word.try_push(letter.to_ascii_lowercase())).ok()?;
    Some(word)
}
