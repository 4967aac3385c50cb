//! Lists in a spreadsheet: a row of column names, then a row for each game, turn or stone.

use std::io::Read;

use anyhow::Result;

use super::line::{A_CELL, Gap, Line, Stone, TOO_MANY, Tail};
use super::turns;
use crate::inarow::rules::{Color, RuleSet};
use crate::tools::records::header::Header;
use crate::tools::records::record::{Found, Options, Record};
use crate::tools::records::scanner::{Scanner, keyword};
use crate::tools::records::stated;

const SEPARATORS: [u8; 4] = *b"\t;,|";
const LONGEST_ROW_BYTES: u64 = 64 << 10;
const GAME_COLUMNS: [&str; 5] = ["GAME", "GAMEID", "GAMENO", "GAMENUMBER", "GAMEINDEX"];
const NUMBER_COLUMNS: [&str; 7] =
    ["TURN", "TURNNUMBER", "MOVE", "MOVENO", "MOVENUMBER", "STEP", "PLY"];
const COLOR_COLUMNS: [&str; 4] = ["COLOR", "COLOUR", "SIDE", "PLAYER"];

/// What the row of names says of the rows below it.
#[derive(Clone)]
pub struct Table {
    separator: u8,
    names: Vec<String>,
    stones: Vec<StoneColumn>,
    /// Whether a game takes many rows.
    is_long: bool,
}

#[derive(Clone, Copy)]
enum StoneColumn {
    Cells(usize),
    Coordinates(usize, usize),
}

struct Row<'a> {
    at: Scanner<'a>,
    fields: Vec<String>,
}

impl Table {
    /// The table whose column names `text` begins with.
    pub fn recognise(text: Scanner) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(text, separator).map_while(Result::ok);
            let (names, first) = (rows.next()?.fields, rows.next()?);
            let is_name = |name: &String| {
                !name.starts_with(|sign: char| sign.is_numeric() || sign == '[')
                    && !name.contains(':')
                    && count_stones(name) < 2
            };
            let named = names.iter().filter(|name| !name.is_empty()).count();
            (named > 1 && names.iter().all(is_name)).then_some(())?;
            let stones = stone_columns(&names, &first)?;
            let mut table = Self { separator, names, stones, is_long: false };
            let [one, other] = [Some(first), rows.next()]
                .map(|row| row.map_or(0, |row| count_stones(&table.stones_in(&row))));
            table.is_long = one == 1 && other <= 2;
            Some(table)
        })
    }

    pub fn games<'a>(
        &'a self,
        text: Scanner<'a>,
        options: &'a Options,
    ) -> impl Iterator<Item = Found<'a>> {
        // Tables that were joined repeat their names.
        let is_data = |row: &Result<Row>| !row.as_ref().is_ok_and(|row| row.fields == self.names);
        let mut rows = rows(text, self.separator).filter(is_data).peekable();
        std::iter::from_fn(move || {
            let mut game = match rows.next()? {
                Ok(first) => vec![first],
                Err(error) => return Some(Found::new(text.line(), || Err(error))),
            };
            while self.is_long
                && game.len() < TOO_MANY
                && let Some(Ok(row)) =
                    rows.next_if(|row| row.as_ref().is_ok_and(|row| self.goes_on(&game[0], row)))
            {
                game.push(row);
            }
            Some(Found::new(game[0].at.line(), move || self.parse(&game, options)))
        })
    }

    fn goes_on(&self, first: &Row, row: &Row) -> bool {
        match self.field(row, &GAME_COLUMNS) {
            Some(game) => {
                game.is_empty()
                    || self.field(first, &GAME_COLUMNS).map(keyword) == Some(keyword(game))
            }
            None => self.number(row).is_none_or(|number| Some(number) != self.number(first)),
        }
    }

    fn parse(&self, rows: &[Row], options: &Options) -> Result<Record> {
        let (mut header, mut stones) = (Header::default(), Vec::new());
        for row in rows {
            if row.fields.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
                let cause = "the row has more fields than there are columns: put a list in quotes";
                return Err(row.at.error(cause));
            }
            let text = self.stones_in(row);
            let line = Line::new(Scanner::new(&text), false);
            match line.tail {
                Tail::Nothing if line.label.is_none() => {}
                Tail::Result(words) => header.state_result(row.at, words.rest()),
                Tail::Unreadable(at) => return Err(row.at.error(at.expectation(A_CELL))),
                _ => return Err(row.at.error(line.text.expectation(A_CELL))),
            }
            for Stone { point, gap, mut number, mut color, .. } in line.stones {
                if self.is_long {
                    number = number.or(self.number(row).filter(|_| gap == Gap::Line));
                    color = color.or(self.color(row, &rows[0]));
                }
                stones.push(Stone { at: row.at, point, gap, number, color });
            }
            for (name, field) in self.names.iter().zip(&row.fields) {
                header.read(row.at, name, field, options)?;
            }
        }
        let mut game = header.new_game(options, RuleSet::Standard)?;
        turns::play(&mut game, &stones)?;
        header.finish(game, options)
    }

    fn stones_in(&self, row: &Row) -> String {
        let field = |column: usize| row.fields.get(column).map_or("", String::as_str);
        let text = |&column: &StoneColumn| match column {
            StoneColumn::Cells(cells) => field(cells).to_owned(),
            StoneColumn::Coordinates(x, y) => match [field(x), field(y)] {
                ["", ""] | ["-1", "-1"] => String::new(),
                [x, y] => format!("{x},{y}"),
            },
        };
        self.stones.iter().map(text).collect::<Vec<_>>().join(" ")
    }

    fn field<'r>(&self, row: &'r Row, keys: &[&str]) -> Option<&'r str> {
        let column = self.names.iter().position(|name| keys.contains(&keyword(name).as_str()))?;
        row.fields.get(column).map(String::as_str)
    }

    fn number(&self, row: &Row) -> Option<usize> {
        NUMBER_COLUMNS.iter().find_map(|&key| self.field(row, &[key])?.parse().ok())
    }

    /// Where players go by numbers or names, the one that moves first is Black.
    fn color(&self, row: &Row, first: &Row) -> Option<Color> {
        let player = self.field(row, &COLOR_COLUMNS).filter(|player| !player.is_empty())?;
        let opener = self.field(first, &COLOR_COLUMNS)?;
        let by_order = if player == opener { Color::Black } else { Color::White };
        stated::side(opener).map_or(Some(by_order), |_| stated::side(player))
    }
}

/// Those of `x` and `y`, or else the one with the most stones and its like: `move1`, `move2`.
fn stone_columns(names: &[String], first: &Row) -> Option<Vec<StoneColumn>> {
    let stem = |name: &String| keyword(name).replace(char::is_numeric, "");
    let stems: Vec<String> = names.iter().map(stem).collect();
    let columns = |wanted: &[&str]| {
        Vec::from_iter((0..stems.len()).filter(|&column| wanted.contains(&stems[column].as_str())))
    };
    let merit = |column: usize| {
        let stones = first.fields.get(column).map_or(0, |field| count_stones(field));
        (stones, stems[column] == "MOVES", stems[column].contains("MOVE"))
    };
    let best = (0..names.len()).max_by_key(|&column| merit(column))?;
    let (xs, ys) = (columns(&["X", "COL", "COLUMN"]), columns(&["Y", "ROW"]));
    let (stones, is_named, _) = merit(best);
    if stones < 3 && !xs.is_empty() && xs.len() == ys.len() {
        return Some(xs.into_iter().zip(ys).map(|(x, y)| StoneColumn::Coordinates(x, y)).collect());
    }
    let fits = stones > 0 && first.fields.len() <= names.len();
    (fits || is_named)
        .then(|| columns(&[&stems[best]]).into_iter().map(StoneColumn::Cells).collect())
}

fn count_stones(field: &str) -> usize {
    Line::new(Scanner::new(field), false).stones.len()
}

/// The rows that are not empty.
fn rows(mut text: Scanner, separator: u8) -> impl Iterator<Item = Result<Row>> {
    let (source, start) = (text.rest().as_bytes().take(LONGEST_ROW_BYTES), text.offset());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .comment(Some(b'#'))
        .has_headers(false)
        .flexible(true)
        .from_reader(source);
    let mut record = csv::StringRecord::new();
    let is_filler = |field: &str| field.trim().is_empty() || field.starts_with("```");
    std::iter::from_fn(move || {
        loop {
            reader.get_mut().set_limit(LONGEST_ROW_BYTES);
            // The text is UTF-8 in memory, and rows may differ in length, so nothing can fail.
            let is_row = reader.read_record(&mut record).ok()?;
            if reader.get_ref().limit() == 0 && !reader.get_ref().get_ref().is_empty() {
                *reader.get_mut().get_mut() = &[];
                return Some(Err(text.error("the row is too long")));
            }
            let end = is_row.then(|| start + reader.position().byte() as usize)?;
            let mut at = text.take_counted(end - text.offset());
            if !record.iter().all(is_filler) {
                at.peek();
                return Some(Ok(Row { at, fields: fields(&record, separator) }));
            }
        }
    })
}

/// After `, ` a quote does not open a field in CSV, though people mean it to.
fn fields(record: &csv::StringRecord, separator: u8) -> Vec<String> {
    let mut fields: Vec<String> = Vec::new();
    for field in record.iter().map(str::trim) {
        match fields.last_mut() {
            Some(open) if open.starts_with('"') && !open[1..].ends_with('"') => {
                open.push(separator.into());
                open.push_str(field);
            }
            _ => fields.push(field.to_owned()),
        }
    }
    fields.iter().map(|field| field.trim_matches('"').to_owned()).collect()
}
