//! A cursor over a record's text, whose errors name the place.

use std::fmt::Display;
use std::ops::Range;

use anyhow::{Context, Error, Result, anyhow};

/// Reads one part of a text. Full-width forms and lower case read as ASCII capitals.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    /// From the start of the whole text, so that lines can be counted, to the end of the part.
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, part: Range<usize>) -> Self {
        Self { text: &text[..part.end], at: part.start }
    }

    /// The same text from its very top.
    pub fn with_all_above(self) -> Self {
        Self { at: 0, ..self }
    }

    /// What is left, as a text of its own. Use it where errors are thrown away: placing one in the
    /// whole text means counting every line above it.
    pub fn alone(self) -> Self {
        Self { text: self.rest(), at: 0 }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// What is left, as it was written.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Splits off the next `bytes` bytes.
    pub fn take(&mut self, bytes: usize) -> Self {
        let part = Self::new(self.text, self.at..self.at + bytes);
        self.at += bytes;
        part
    }

    /// Each line that is left, without its line end.
    pub fn lines(mut self) -> impl Iterator<Item = Self> {
        self.rest().split_inclusive('\n').map(move |line| {
            let mut whole = self.take(line.len());
            whole.take(line.trim_end().len())
        })
    }

    /// The next character that is not a blank, which it moves up to.
    pub fn peek(&mut self) -> Option<char> {
        self.skip_while(char::is_whitespace);
        self.rest().chars().next().map(plain)
    }

    /// Moves past the characters that satisfy `accept`, and returns them.
    pub fn skip_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest().find(|letter| !accept(plain(letter)));
        self.take(length.unwrap_or(self.rest().len())).rest()
    }

    /// Moves past `word`, given in capitals, if it comes next. Blanks count for nothing.
    pub fn eat(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        let found = word.chars().all(|letter| ahead.next() == Some(letter));
        if found {
            *self = ahead;
        }
        found
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(format_args!("`{word}`"))) }
    }

    /// A letter as a number, from 0 for `A`.
    pub fn letter(&mut self) -> Result<usize> {
        let letter = self.peek().filter(char::is_ascii_uppercase);
        let letter = letter.ok_or_else(|| self.expected("a letter"))?;
        self.next();
        Ok(letter as usize - 'A' as usize)
    }

    pub fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn number(&mut self) -> Result<usize> {
        if !self.at_digit() {
            return Err(self.expected("a number"));
        }
        let start = *self;
        let digits = self.skip_while(|digit| digit.is_ascii_digit());
        let number = digits.chars().map(plain).collect::<String>().parse();
        number.map_err(|_| start.error("the number is too large"))
    }

    /// A row numbered from 1, as a number from 0.
    pub fn row(&mut self) -> Result<usize> {
        let start = *self;
        self.number()?.checked_sub(1).ok_or_else(|| start.error("rows are numbered from 1"))
    }

    /// Says that `what` should come next, and what does.
    pub fn expected(mut self, what: impl Display) -> Error {
        self.peek();
        match self.rest().chars().take_while(|&next| next != '\n').take(12).collect::<String>() {
            found if found.is_empty() => self.error(format_args!("expected {what}, found the end")),
            found => self.error(format_args!("expected {what}, found {found:?}")),
        }
    }

    pub fn error(self, cause: impl Display) -> Error {
        anyhow!("{cause}").context(self.place())
    }

    /// Puts this place in front of an error.
    pub fn blame<T>(self, result: Result<T>) -> Result<T> {
        result.with_context(|| self.place())
    }

    fn next(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.at += self.rest().chars().next()?.len_utf8();
        Some(next)
    }

    fn place(mut self) -> String {
        self.peek();
        let before = &self.text[..self.at];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count();
        format!("line {}, column {}", before.matches('\n').count() + 1, column + 1)
    }
}

/// The ASCII capital, digit or sign that `letter` stands for, or else `letter` itself.
pub fn plain(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
    .to_ascii_uppercase()
}
