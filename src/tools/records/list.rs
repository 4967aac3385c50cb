//! Stones in order of play: `9,9 8,10 10,10`, or Little Golem's `1.j10 2.i11k11`.

use anyhow::Result;

use super::scanner::Scanner;
use super::{Format, Options, Record, replay};

pub const FORMAT: Format = Format { starts, own_number: |_| None, parse };

pub fn begins(line: Scanner) -> bool {
    points(line.alone()).next().is_some_and(|point| point.is_ok())
}

/// One game a line, unless the lines are numbered on, or are each a single turn.
fn starts(text: Scanner) -> Result<Vec<usize>> {
    let lines = || text.lines().filter(|&line| points(line.alone()).next().is_some());
    if lines().all(|line| points(line.alone()).nth(2).is_none()) {
        return Ok(vec![text.offset()]);
    }
    let goes_on =
        |mut line: Scanner| line.at_digit() && line.number().is_ok_and(|n| n > 1) && line.eat(".");
    let later = lines().skip(1).filter(|&line| !goes_on(line.alone())).map(|line| line.offset());
    Ok([text.offset()].into_iter().chain(later).collect())
}

fn parse(text: Scanner, options: &Options) -> Result<Record> {
    let mut game = options.new_game(options.game.variant()?)?;
    for point in text.lines().flat_map(points) {
        let Point { place, x, y } = point?;
        let mover = game.mover();
        place.blame(replay::play(&mut game, mover, x, y))?;
    }
    replay::finish(&mut game)?;
    Ok(Record::new(game, [""; 2]))
}

struct Point<'a> {
    place: Scanner<'a>,
    x: usize,
    y: usize,
}

/// The points on one line, up to the first error.
fn points(mut line: Scanner<'_>) -> impl Iterator<Item = Result<Point<'_>>> {
    skip_leading_count(&mut line);
    let mut failed = false;
    std::iter::from_fn(move || {
        let next = if failed { None } else { next_point(&mut line).transpose() };
        failed = !matches!(next, Some(Ok(_)));
        next
    })
}

/// Collections of problems start each line with a number, such as the turns to win in.
fn skip_leading_count(line: &mut Scanner) {
    let mut ahead = *line;
    ahead.skip_while(char::is_whitespace);
    ahead.skip_while(|digit| digit.is_ascii_digit());
    let after_count = ahead;
    if ahead.at_digit() && ahead.number().is_ok() && ahead.eat(",") {
        *line = after_count;
    }
}

fn next_point<'a>(line: &mut Scanner<'a>) -> Result<Option<Point<'a>>> {
    loop {
        line.skip_while(|sign| matches!(sign, ',' | ';' | '(' | ')' | '"') || sign.is_whitespace());
        let place = *line;
        if matches!(line.peek(), None | Some('#')) || line.eat("RESIGN") {
            return Ok(None);
        }
        if line.at_digit() {
            let x = line.number()?;
            if line.eat(",") {
                return Ok(Some(Point { place, x, y: line.number()? }));
            }
            if line.eat(".") && !line.rest().starts_with(|digit: char| digit.is_ascii_digit()) {
                continue;
            }
        } else if line.peek().is_some_and(|letter| letter.is_ascii_uppercase()) {
            let x = line.letter()?;
            if line.at_digit() {
                return Ok(Some(Point { place, x, y: line.row()? }));
            }
        }
        return Err(place.expected("a cell such as 9,9 or j10"));
    }
}
