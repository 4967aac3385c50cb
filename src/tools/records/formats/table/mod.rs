//! Games in a spreadsheet: a row of column names, then a row for each game, turn or stone.
//!
//! The `csv` crate gives the fields, and each field of stones is read as a line of a list.

mod columns;
mod rows;

use std::collections::HashMap;

use anyhow::Result;
use csv::StringRecord;

use super::list::{self, A_CELL, Gap, Line, Stone, Tail, cells_in};
use crate::base::text::quoted;
use crate::inarow::rules::{Color, RuleSet};
use crate::tools::records::header::Header;
use crate::tools::records::record::{Found, Options, Record};
use crate::tools::records::scanner::{Scanner, keyword};
use crate::tools::records::stated;
use columns::{Columns, Stones, TurnRows, field, whole_number};
use rows::{Row, rows};

const SEPARATORS: [u8; 4] = *b"\t;,|";
/// The rows in which the stones are looked for.
const SAMPLE_ROWS: usize = 10;
/// Rows of turns are all held at once, since the rows of several games may be mixed.
const MOST_TURN_ROWS: usize = 1_000_000;

pub struct Table {
    separator: u8,
    columns: Columns,
}

impl Table {
    /// The table whose column names `text` begins with.
    pub fn recognise(text: Scanner) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(text, separator).map_while(Result::ok);
            let names = rows.next()?.fields;
            let is_name = |name: &str| {
                !name.trim().starts_with(|sign: char| sign.is_numeric() || sign == '[')
                    && !name.contains(':')
                    && cells_in(name).len() < 2
            };
            let named = names.iter().filter(|name| !name.trim().is_empty()).count();
            (named > 1 && names.iter().all(is_name)).then_some(())?;
            let rows = rows.filter(|row| !row.is_comment(names.len())).map(|row| row.fields);
            let sample = Vec::from_iter(rows.take(SAMPLE_ROWS));
            // The first games may have been forfeited, and have no stones to show their column.
            let lacks_stones = |row: &&StringRecord| {
                row.iter().any(|it| it.trim().is_empty())
                    && row.iter().all(|it| cells_in(it).is_empty())
            };
            let start = sample.iter().take_while(lacks_stones).count();
            let columns =
                Columns::new(&names, &sample).or_else(|| Columns::new(&names, &sample[start..]))?;
            Some(Self { separator, columns })
        })
    }

    pub fn games<'a>(
        &'a self,
        text: Scanner<'a>,
        options: &'a Options,
    ) -> Box<dyn Iterator<Item = Found<'a>> + 'a> {
        let found = move |game: Result<Vec<Row<'a>>>| {
            let line = game.as_ref().map_or(text.line(), |rows| rows[0].at.line());
            Found::new(line, move || self.parse(&game?, options))
        };
        let rows = rows(text, self.separator)
            .filter(|row| !row.as_ref().is_ok_and(|row| row.is_comment(self.columns.names.len())));
        match &self.columns.turns {
            None => {
                let rows = rows.filter(|row| !row.as_ref().is_ok_and(|row| self.is_names(row)));
                Box::new(rows.map(move |row| found(row.map(|row| vec![row]))))
            }
            Some(turns) => match self.group(rows, turns) {
                Ok(games) => Box::new(games.into_iter().map(Ok).map(found)),
                Err(error) => Box::new([found(Err(error))].into_iter()),
            },
        }
    }

    /// Tables that were joined repeat their names.
    fn is_names(&self, row: &Row) -> bool {
        row.fields.iter().map(str::trim).eq(&self.columns.names)
    }

    /// Sorts rows of turns into games: by the columns that name the game, and anew where the turn
    /// number starts again. A row that names no game belongs with the row above.
    fn group<'a>(
        &self,
        rows: impl Iterator<Item = Result<Row<'a>>>,
        turns: &TurnRows,
    ) -> Result<Vec<Vec<Row<'a>>>> {
        let (mut games, mut places, mut key) = (Vec::<Vec<Row>>::new(), HashMap::new(), Vec::new());
        let number = |row: &Row| whole_number(field(&row.fields, turns.number?));
        for (count, row) in rows.enumerate() {
            let row = row?;
            if count == MOST_TURN_ROWS {
                return Err(row.at.error(format_args!("the table has over {count} rows")));
            } else if self.is_names(&row) {
                places.clear();
                continue;
            }
            let named = turns.game.iter().map(|&it| field(&row.fields, it));
            let named = named.map(|it| whole_number(it).map_or(it.to_owned(), |it| it.to_string()));
            if named.clone().any(|name| !name.is_empty()) {
                key = named.collect();
            }
            let place = places.entry(key.clone()).or_insert(games.len());
            if let Some([first, .., last]) = games.get(*place).map(Vec::as_slice)
                && number(&row) == number(first)
                && number(&row) < number(last)
            {
                // `1,2,1,2` under `id` may as well be the rows of two games, mixed.
                if turns.number.is_some_and(|it| keyword(&self.columns.names[it]) == "ID") {
                    return Err(row
                        .at
                        .error("this id comes again: name its column `game` or `turn`"));
                }
                *place = games.len();
            }
            games.resize_with(games.len().max(*place + 1), Vec::new);
            games[*place].push(row);
        }
        Ok(games)
    }

    fn parse(&self, rows: &[Row], options: &Options) -> Result<Record> {
        if let Some([one, next]) = self.columns.gap().map(|names| names.map(quoted)) {
            return Err(rows[0]
                .at
                .error(format_args!("a column is missing between {one} and {next}")));
        }
        let texts = rows.iter().map(|row| self.stones_in(row)).collect::<Result<Vec<_>>>()?;
        let (mut header, mut stones) = (Header::default(), Vec::<Stone>::new());
        let turns = self.columns.turns.as_ref();
        // A blank line may end a game if no column does, and the file is not double-spaced.
        let blanks_tell = turns.is_some_and(|it| it.game.is_empty() && it.number.is_none())
            && !rows[1..].iter().all(|row| row.follows_blank);
        for (row, text) in rows.iter().zip(&texts) {
            let line = Line::new(Scanner::new(text), None);
            match line.tail {
                Tail::Nothing if line.label.is_none() => {}
                Tail::Result(words) => header.state_result(row.at, words.rest()),
                Tail::Unreadable(at) => return Err(row.at.error(at.expectation(A_CELL))),
                _ => return Err(row.at.error(line.text.expectation(A_CELL))),
            }
            let is_whole = stones.len() > 1 && stones.len() % 2 == 1;
            if blanks_tell && row.follows_blank && is_whole && line.stones.len() == 1 {
                return Err(row.at.error("a new game may begin here: add a column `game`"));
            }
            let number = turns.and_then(|it| whole_number(field(&row.fields, it.number?)));
            let color = turns.and_then(|it| color(it.color?, row, &rows[0]));
            stones.extend(line.stones.iter().map(|&stone| Stone {
                at: row.at,
                number: stone.number.or(number.filter(|_| stone.gap == Gap::Line)),
                color: stone.color.or(color),
                ..stone
            }));
        }
        for row in rows {
            self.read_other_columns(row, &stones, &mut header, options)?;
        }
        let mut game = header.new_game(options, RuleSet::Standard)?;
        list::play(&mut game, &stones)?;
        header.finish(game, options)
    }

    /// The row's stones as a line of a list.
    fn stones_in(&self, row: &Row) -> Result<String> {
        let Columns { names, stones, turns } = &self.columns;
        if row.has_open_quote() {
            return Err(row.at.error("a quote in this row is never closed"));
        } else if row.fields.iter().skip(names.len()).any(|field| !field.trim().is_empty()) {
            let cause = "the row has more fields than there are columns: put a list in quotes, \
                         with no blank before them";
            return Err(row.at.error(cause));
        } else if stones.iter().all(|it| it.column() >= row.fields.len()) {
            return Err(row.at.error("the row ends before its stones"));
        }
        let is_one_turn = turns.is_some() && !matches!(stones[0], Stones::Cells(_, Some(_)));
        let texts = Vec::from_iter(stones.iter().map(|it| it.text(&row.fields)));
        Ok(texts.join(if is_one_turn { " " } else { ";" }))
    }

    /// Takes in names, rules and the like, and makes sure that no other column has more stones.
    fn read_other_columns<'a>(
        &self,
        row: &Row<'a>,
        stones: &[Stone],
        header: &mut Header<'a>,
        options: &Options,
    ) -> Result<()> {
        let Columns { names, turns, .. } = &self.columns;
        for (column, name) in names.iter().enumerate().filter(|it| !self.columns.holds_stones(it.0))
        {
            let value = field(&row.fields, column);
            let cells = cells_in(value);
            if header.read(row.at, name, value, options)?
                || self.columns.is_label(column, cells.len())
            {
                continue;
            }
            let is_unread = |point| stones.iter().all(|stone| stone.point() != point);
            if !cells.iter().any(|cell| cell.fits_a_board() && is_unread(cell.point)) {
                continue;
            }
            let [name, read] = [name, &names[self.columns.stones[0].column()]].map(|it| quoted(it));
            // Beside a whole game, a lone `3,5` or `B2` is more often a time or a group.
            if cells.len() > 1 || turns.is_some() || stones.len().is_multiple_of(2) {
                let cause = format!("the columns {name} and {read} both hold stones: keep one");
                return Err(row.at.error(cause));
            }
            header.left_out.push(format!("The column {name} may hold a stone, and is not read."));
        }
        Ok(())
    }
}

/// Where players go by numbers or names, the one that moves first is Black.
fn color(column: usize, row: &Row, first: &Row) -> Option<Color> {
    let player = Some(field(&row.fields, column)).filter(|player| !player.is_empty())?;
    let opener = field(&first.fields, column);
    let by_order = if player == opener { Color::Black } else { Color::White };
    stated::side(opener).map_or(Some(by_order), |_| stated::side(player))
}
