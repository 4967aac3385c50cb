//! A reader for each format, and how a file's content tells which one it is.

mod arena;
mod c6;
pub mod list;
pub mod sgf;
mod table;
mod transcript;

use anyhow::{Result, bail};

use super::record::{FoundGame, Options};
use super::scanner::{Scanner, keyword};
use transcript::Evidence;

/// How far down a file its first record may start.
const TITLE_LINES: usize = 100;
const TITLE_BYTES: usize = 512 << 10;

/// The games of a file, each with the number by which `--number` finds it.
type Games<'a> = Box<dyn Iterator<Item = (usize, FoundGame<'a>)> + 'a>;

/// Tells the format from the first lines of `text`, and lets its reader find the games.
pub fn find_games<'a>(text: &'a str, options: &'a Options) -> Result<Games<'a>> {
    let text = Scanner::new(text);
    let top = text.head(TITLE_BYTES);
    if top.lines().next().is_some_and(transcript::is_log) {
        return numbered(transcript::games(text, options));
    }
    let lines = Vec::from_iter(top.content().take(TITLE_LINES));
    let Some(&first) = lines.first() else { bail!("the file holds no game") };
    for &line in &lines {
        let (start, rest) = (top.onwards_from(line), text.onwards_from(line));
        let games = match () {
            () if c6::begins(start) => numbered(c6::games(rest, options))?,
            () if sgf::begins(start) => numbered(sgf::games(rest, options))?,
            () if arena::begins(start) => Box::new(arena::games(rest, options)),
            () => continue,
        };
        return text.head(line.offset()).check_outside().map(|()| games);
    }
    // A line such as `black JJJJ` is a command too, but alone it does not make a transcript.
    let is_listed = |line: &&Scanner| list::begins([**line], options);
    let others = lines.iter().filter(|line| !is_listed(line));
    let evidence = others.map(|&line| transcript::evidence(line)).max();
    if evidence == Some(Evidence::Stones) {
        return numbered(transcript::games(text, options));
    }
    // The column names `x1,y1,x2,y2` look like cells, but no board is that wide.
    let names_axes = |line: &Scanner| keyword(line.rest()).starts_with(['X', 'Y']);
    let titles = lines.iter().take_while(|line| !is_listed(line) || names_axes(line));
    let mut tables = titles.filter_map(|&line| table::games(text.onwards_from(line), options));
    if let Some(games) = tables.next() {
        numbered(games?)
    } else if list::begins(lines.iter().copied(), options) {
        numbered(list::games(text, options))
    } else if ["{\"", "[{\"", "{}"].iter().any(|json| top.onwards_from(first).eat(json)) {
        Err(first.error("this is some other program's JSON: give the stones as a list"))
    } else if evidence == Some(Evidence::Start) || first.rest().starts_with('>') {
        numbered(transcript::games(text, options))
    } else {
        Err(first.expected("SGF, C6, a list or table of stones, a transcript or a log"))
    }
}

fn numbered<'a>(games: impl Iterator<Item = FoundGame<'a>> + 'a) -> Result<Games<'a>> {
    Ok(Box::new((1..).zip(games)))
}
