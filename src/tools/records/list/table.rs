//! Lists in a spreadsheet: a row of column names, then a row for each game, turn or stone.

use anyhow::Result;

use super::line::{A_CELL, Gap, Line, Stone, TOO_MANY, Tail};
use super::rows::{Row, rows};
use super::turns;
use crate::inarow::rules::{Color, RuleSet};
use crate::tools::records::header::Header;
use crate::tools::records::record::{Found, Options, Record};
use crate::tools::records::scanner::{Scanner, keyword};
use crate::tools::records::stated;

const SEPARATORS: [u8; 4] = *b"\t;,|";
/// The rows by which the columns' meanings are told.
const SAMPLE_ROWS: usize = 4;
const GAME_NAMES: [&str; 5] = ["GAME", "GAMEID", "GAMENO", "GAMENUMBER", "GAMEINDEX"];
const NUMBER_NAMES: [&str; 8] =
    ["TURN", "TURNNUMBER", "MOVE", "MOVENO", "MOVENUMBER", "STEP", "PLY", "手数"];
/// These count games if the first two rows agree in them, and else turns or stones.
const COUNTER_NAMES: [&str; 10] =
    ["", "ID", "NO", "N", "NUMBER", "INDEX", "MATCH", "MATCHID", "ROUND", "序号"];
const COLOR_NAMES: [&str; 4] = ["COLOR", "COLOUR", "SIDE", "PLAYER"];

/// What the row of names says of the rows below it.
pub struct Table {
    separator: u8,
    names: Vec<String>,
    stones: Vec<StoneColumn>,
    /// `None` if each row is a game.
    long: Option<Long>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StoneColumn {
    Cells(usize),
    Coordinates(usize, usize),
}

/// The other columns of a table in which a game takes many rows.
#[derive(Clone, Copy)]
struct Long {
    game: Option<usize>,
    number: Option<usize>,
    color: Option<usize>,
}

impl Table {
    /// The table whose column names `text` begins with.
    pub fn recognise(text: Scanner) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(text, separator).map_while(Result::ok);
            let names = rows.next()?.fields;
            let is_name = |name: &String| {
                !name.starts_with(|sign: char| sign.is_numeric() || sign == '[')
                    && !name.contains(':')
                    && count_stones(name) < 2
            };
            let named = names.iter().filter(|name| !name.is_empty()).count();
            (named > 1 && names.iter().all(is_name)).then_some(())?;
            let sample = Vec::from_iter(rows.take(SAMPLE_ROWS));
            let stones = stone_columns(&names, &sample)?;
            let mut table = Self { separator, names, stones, long: None };
            let count = |row: &Row| count_stones(&table.stones_in(row));
            let is_by_color = table.stones.iter().all(|&it| table.color_of(it).is_some());
            if is_by_color || count(&sample[0]) == 1 && sample.get(1).map_or(0, count) <= 2 {
                table.long = Some(Long::new(&table.names, &sample));
            }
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
            while let Some(long) = self.long
                && game.len() < TOO_MANY
                && let Some(Ok(row)) =
                    rows.next_if(|row| row.as_ref().is_ok_and(|row| long.goes_on(&game[0], row)))
            {
                game.push(row);
            }
            Some(Found::new(game[0].at.line(), move || self.parse(&game, options)))
        })
    }

    fn parse(&self, rows: &[Row], options: &Options) -> Result<Record> {
        self.check_is_one_game(rows)?;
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
                if let Some(long) = self.long {
                    number = number.or(long.number(row).filter(|_| gap == Gap::Line));
                    color = color.or(long.color(row, &rows[0]));
                }
                stones.push(Stone { at: row.at, point, gap, number, color });
            }
            for (column, name) in self.names.iter().enumerate() {
                if !self.stones.contains(&StoneColumn::Cells(column)) {
                    header.read(row.at, name, row.field(column), options)?;
                }
            }
        }
        let mut game = header.new_game(options, RuleSet::Standard)?;
        turns::play(&mut game, &stones)?;
        header.finish(game, options)
    }

    /// Where no column tells games apart, an empty row may do so, or stand there by accident.
    fn check_is_one_game(&self, rows: &[Row]) -> Result<()> {
        let parts = Vec::from_iter(rows.chunk_by(|_, next| !next.follows_blank));
        let is_game = |part: &&[Row]| {
            let stones: usize = part.iter().map(|row| count_stones(&self.stones_in(row))).sum();
            stones > 1 && stones % 2 == 1
        };
        match (self.long, &parts[..]) {
            (Some(Long { game: None, number: None, .. }), [_, second, ..])
                if parts.iter().all(is_game) =>
            {
                Err(second[0].at.error("a new game may begin here: add a column `game`"))
            }
            _ => Ok(()),
        }
    }

    /// The row's stones as a line of a list.
    fn stones_in(&self, row: &Row) -> String {
        let text = |&column: &StoneColumn| match column {
            StoneColumn::Cells(cells) => match (self.color_of(column), row.field(cells)) {
                (Some(color), turn) if count_stones(turn) > 0 => format!("{color} {turn}"),
                (_, stones) => stones.to_owned(),
            },
            StoneColumn::Coordinates(x, y) => match [row.field(x), row.field(y)] {
                ["", ""] | ["-1", "-1"] => String::new(),
                [x, y] => format!("{x},{y}"),
            },
        };
        let is_one_turn = self.long.is_some() && self.color_of(self.stones[0]).is_none();
        Vec::from_iter(self.stones.iter().map(text)).join(if is_one_turn { " " } else { ";" })
    }

    /// A score sheet has a column for each side.
    fn color_of(&self, column: StoneColumn) -> Option<Color> {
        let StoneColumn::Cells(cells) = column else { return None };
        stated::side(&self.names[cells])
    }
}

impl Long {
    fn new(names: &[String], sample: &[Row]) -> Self {
        let repeats =
            |&it: &usize| sample.get(1).is_some_and(|row| row.field(it) == sample[0].field(it));
        let counts = |&it: &usize| matches!(sample[0].field(it), "0" | "1");
        let counters =
            || named(names, &COUNTER_NAMES).filter(|&it| !sample[0].field(it).is_empty());
        let turns =
            named(names, &NUMBER_NAMES).find(|&it| sample[0].field(it).parse::<usize>().is_ok());
        let game = named(names, &GAME_NAMES).next().or_else(|| counters().find(repeats));
        // Beside a column of games, a counter may run on from one game to the next.
        let number = turns.or_else(|| counters().filter(counts).find(|_| game.is_none()));
        Self { game, number, color: named(names, &COLOR_NAMES).next() }
    }

    fn goes_on(self, first: &Row, row: &Row) -> bool {
        match self.game.map(|game| [first, row].map(|row| keyword(row.field(game)))) {
            Some([first, game]) => game.is_empty() || game == first,
            None => self.number(row).is_none_or(|number| Some(number) != self.number(first)),
        }
    }

    fn number(self, row: &Row) -> Option<usize> {
        row.field(self.number?).parse().ok()
    }

    /// Where players go by numbers or names, the one that moves first is Black.
    fn color(self, row: &Row, first: &Row) -> Option<Color> {
        let player = Some(row.field(self.color?)).filter(|player| !player.is_empty())?;
        let opener = first.field(self.color?);
        let by_order = if player == opener { Color::Black } else { Color::White };
        stated::side(opener).map_or(Some(by_order), |_| stated::side(player))
    }
}

/// The columns that have one of these [`keyword`]s as their name.
fn named(names: &[String], wanted: &[&str]) -> impl Iterator<Item = usize> {
    (0..names.len()).filter(|&column| wanted.contains(&keyword(&names[column]).as_str()))
}

/// Those of `x` and `y`, or else the one with the most stones and its like: `move1`, `move2`.
fn stone_columns(names: &[String], sample: &[Row]) -> Option<Vec<StoneColumn>> {
    let first = sample.first()?;
    let stem = |name: &String| keyword(name).replace(char::is_numeric, "");
    let stems: Vec<String> = names.iter().map(stem).collect();
    let merit = |column: usize| {
        let stones = count_stones(first.field(column));
        (stones, stems[column] == "MOVES", stems[column].contains("MOVE"))
    };
    let best = (0..names.len()).max_by_key(|&column| merit(column))?;
    let (stones, is_named, _) = merit(best);
    let [xs, ys] =
        [&["X", "COL", "COLUMN"][..], &["Y", "ROW"]].map(|it| Vec::from_iter(named(&stems, it)));
    if stones < 3 && !xs.is_empty() && xs.len() == ys.len() {
        return Some(xs.into_iter().zip(ys).map(|(x, y)| StoneColumn::Coordinates(x, y)).collect());
    }
    // Where a field is a turn at most, any column of ever new cells holds stones, whatever its name.
    let is_label =
        |it| named(names, &GAME_NAMES).chain(named(names, &["ID"])).any(|label| label == it);
    let holds_turns = |column: usize| {
        let fields =
            Vec::from_iter(sample.iter().map(|row| row.field(column)).filter(|it| !it.is_empty()));
        let is_new =
            |at: usize| count_stones(fields[at]) > 0 && !fields[..at].contains(&fields[at]);
        stones < 3 && !fields.is_empty() && (0..fields.len()).all(is_new) && !is_label(column)
    };
    let columns = (0..names.len()).filter(|&it| stems[it] == stems[best] || holds_turns(it));
    let fits = stones > 0 && first.fields.len() <= names.len();
    (fits || is_named).then(|| columns.map(StoneColumn::Cells).collect())
}

fn count_stones(field: &str) -> usize {
    Line::new(Scanner::new(field), false).stones.len()
}
