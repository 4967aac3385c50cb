//! A reader for each format, and how a file's content tells which one it is.

mod arena;
mod c6;
pub mod list;
pub mod sgf;
mod table;
mod transcript;

use anyhow::{Result, bail};

use crate::tools::records::record::{Found, Options};
use crate::tools::records::scanner::{Scanner, keyword};
use list::Source;
use table::Table;
use transcript::Sign;

/// How far down a file its first record may start.
const TITLE_LINES: usize = 100;
const TITLE_BYTES: usize = 512 << 10;

pub enum Format {
    C6,
    Sgf,
    Arena,
    Transcript,
    Table(Table),
    List(Source),
}

impl Format {
    /// The format, and the offset from which it is read.
    pub fn recognise(text: Scanner, source: Source, options: &Options) -> Result<(Self, usize)> {
        let text = text.head(TITLE_BYTES);
        if text.lines().next().is_some_and(transcript::is_log) {
            return Ok((Self::Transcript, 0));
        }
        let head: Vec<Scanner> = text.content().take(TITLE_LINES).collect();
        let Some(&first) = head.first() else { bail!("the file holds no game") };
        for onwards in head.iter().map(|&line| text.onwards_from(line)) {
            let format = match () {
                () if c6::begins(onwards) => Self::C6,
                () if sgf::begins(onwards) => Self::Sgf,
                () if arena::begins(onwards) => Self::Arena,
                () => continue,
            };
            text.head(onwards.offset()).check_outside()?;
            return Ok((format, onwards.offset()));
        }
        // `black JJJJ` is both a list and a command, and `New game` a command and a list's title.
        let is_listed = |line: &&Scanner| list::begins([**line], options);
        let sign = head.iter().filter(|it| !is_listed(it)).map(|&it| transcript::sign(it)).max();
        if sign == Some(Sign::Stones) {
            return Ok((Self::Transcript, 0));
        }
        // The column names `x1,y1,x2,y2` look like cells, but no board is that wide.
        let names_axes = |line: &Scanner| keyword(line.rest()).starts_with(['X', 'Y']);
        for &line in head.iter().take_while(|it| !is_listed(it) || names_axes(it)) {
            if let Some(table) = Table::recognise(text.onwards_from(line)) {
                return Ok((Self::Table(table), line.offset()));
            }
        }
        if list::begins(head, options) {
            Ok((Self::List(source), 0))
        } else if ["{\"", "[{\"", "{}"].iter().any(|json| text.onwards_from(first).eat(json)) {
            Err(first.error("this is some other program's JSON: give the stones as a list"))
        } else if sign == Some(Sign::Command) || first.rest().starts_with('>') {
            Ok((Self::Transcript, 0))
        } else {
            Err(first.expected("SGF, C6, a list or table of stones, a transcript or a log"))
        }
    }

    pub fn games<'a>(
        &'a self,
        text: Scanner<'a>,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Found<'a>> + 'a> {
        match self {
            Self::C6 => Box::new(c6::games(text, options)),
            Self::Sgf => Box::new(sgf::games(text, options)),
            Self::Arena => Box::new(arena::games(text, options)),
            Self::Transcript => Box::new(transcript::games(text, options)),
            Self::Table(table) => table.games(text, options),
            Self::List(source) => Box::new(list::games(text, *source, options)),
        }
    }
}
