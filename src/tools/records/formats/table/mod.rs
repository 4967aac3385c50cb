//! Games in a spreadsheet: a row of column names, then a row for each game, turn or stone.
//!
//! The `csv` crate gives the fields, and each field of stones is read as a line of a list.

mod columns;
mod rows;

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};

use super::list::{self, A_CELL, Gap, ListLine, Stone, Tail, cells_in};
use crate::base::text::quoted;
use crate::inarow::rules::{Color, RuleSet};
use crate::tools::records::header::Header;
use crate::tools::records::record::{FoundGame, Options, Record};
use crate::tools::records::scanner::{Scanner, keyword};
use crate::tools::records::stated;
use columns::Columns;
use rows::{Row, rows};

const SEPARATORS: [u8; 4] = *b"\t;,|";
/// How much of a table is searched for the columns that hold its stones.
const SAMPLE_ROWS: usize = 10;
const SAMPLE_BYTES: usize = 128 << 10;

/// The games of a table, if `text` begins with the names of its columns.
pub fn games<'a>(
    text: Scanner<'a>,
    options: &'a Options,
) -> Option<Result<impl Iterator<Item = FoundGame<'a>>>> {
    let recognise = |it| Some((it, Rc::new(find_columns(rows(text.head(SAMPLE_BYTES), it))?)));
    let (separator, columns) = SEPARATORS.into_iter().find_map(recognise)?;
    let games = group(&columns, rows(text, separator));
    let found = move |rows: Vec<Row<'a>>| {
        let columns = Rc::clone(&columns);
        FoundGame::new(rows[0].at.line(), move || parse(&columns, &rows, options))
    };
    Some(games.map(|games| games.into_iter().map(found)))
}

fn find_columns<'a>(mut rows: impl Iterator<Item = Row<'a>>) -> Option<Columns> {
    let names = rows.next()?;
    let is_name = |name: &str| {
        !name.trim().starts_with(|sign: char| sign.is_numeric() || sign == '[')
            && !name.contains(':')
            && cells_in(name).len() < 2
    };
    let named = names.fields.iter().filter(|name| !name.trim().is_empty()).count();
    (named > 1 && names.fields.iter().all(is_name)).then_some(())?;
    let sample =
        Vec::from_iter(rows.filter(|it| !it.is_comment(names.fields.len())).take(SAMPLE_ROWS));
    // The first games may have been forfeited, and have no stones to show their column.
    let is_forfeit =
        |row: &&Row| !row.has_stone() && row.fields.iter().any(|it| it.trim().is_empty());
    let start = sample.iter().take_while(is_forfeit).count();
    Columns::new(&names, &sample).or_else(|| Columns::new(&names, &sample[start..]))
}

/// Sorts the rows into games. Rows of turns go by the columns that name the game, and a new game
/// begins where the turn number starts again. A row that names no game belongs with the row above.
fn group<'a>(columns: &Columns, rows: impl Iterator<Item = Row<'a>>) -> Result<Vec<Vec<Row<'a>>>> {
    let (mut games, mut places, mut key) = (Vec::<Vec<Row>>::new(), HashMap::new(), Vec::new());
    for row in rows.filter(|row| !row.is_comment(columns.names.len())) {
        // Tables that were joined repeat their names.
        if row.fields.iter().map(str::trim).eq(&columns.names) {
            places.clear();
            continue;
        }
        let Some(turns) = &columns.turns else {
            games.push(vec![row]);
            continue;
        };
        let name = |&it: &usize| row.number(it).map_or(row.field(it).into(), |it| it.to_string());
        if turns.game.iter().any(|&it| !row.field(it).is_empty()) {
            key = turns.game.iter().map(name).collect();
        }
        let place = places.entry(key.clone()).or_insert(games.len());
        if let Some([first, .., last]) = games.get(*place).map(Vec::as_slice)
            && let Some(turn) = turns.number
            && row.number(turn) == first.number(turn)
            && row.number(turn) < last.number(turn)
        {
            // `1,2,1,2` under `id` may as well be the rows of two games, mixed.
            if keyword(&columns.names[turn]) == "ID" {
                return Err(row.at.error("this id comes again: name its column `game` or `turn`"));
            }
            *place = games.len();
        }
        games.resize_with(games.len().max(*place + 1), Vec::new);
        games[*place].push(row);
    }
    Ok(games)
}

fn parse(columns: &Columns, rows: &[Row], options: &Options) -> Result<Record> {
    let texts = rows.iter().map(|row| row.at.locate(stones_in(columns, row)));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let (mut header, mut stones) = (Header::default(), Vec::<Stone>::new());
    let turns = columns.turns.as_ref();
    // A blank line may end a game if no column does, and the file is not double-spaced.
    let blanks_tell = turns.is_some_and(|it| it.game.is_empty() && it.number.is_none())
        && !rows[1..].iter().all(|row| row.follows_blank);
    for (row, text) in rows.iter().zip(&texts) {
        let line = ListLine::new(Scanner::new(text), None);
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
        let number = turns.and_then(|it| row.number(it.number?));
        let color = turns.and_then(|it| color(it.color?, row, &rows[0]));
        stones.extend(line.stones.iter().map(|&stone| Stone {
            at: row.at,
            number: stone.number.or(number.filter(|_| stone.gap == Gap::Line)),
            color: stone.color.or(color),
            ..stone
        }));
    }
    for row in rows {
        read_other_columns(columns, row, &stones, &mut header, options)?;
    }
    let mut game = header.new_game(options, RuleSet::Standard)?;
    list::play(&mut game, &stones)?;
    header.finish(game, options)
}

/// The row's stones as a line of a list.
fn stones_in(columns: &Columns, row: &Row) -> Result<String> {
    let Columns { names, stones, turns } = columns;
    if let Some([one, next]) = columns.gap().map(|names| names.map(quoted)) {
        bail!("a column is missing between {one} and {next}");
    }
    ensure!(!row.has_open_quote(), "a quote in this row is never closed");
    ensure!(
        row.fields.iter().skip(names.len()).all(|field| field.trim().is_empty()),
        "the row has more fields than there are columns: put a list in quotes, with no blank \
         before them"
    );
    ensure!(stones.iter().any(|it| it.column < row.fields.len()), "the row ends before its stones");
    let is_one_turn = turns.is_some() && stones[0].side.is_none();
    Ok(columns.texts(row).join(if is_one_turn { " " } else { ";" }))
}

/// Takes in names, rules and the like, and makes sure that no other column has more stones.
fn read_other_columns<'a>(
    columns: &Columns,
    row: &Row<'a>,
    stones: &[Stone],
    header: &mut Header<'a>,
    options: &Options,
) -> Result<()> {
    for (column, name) in columns.names.iter().enumerate().filter(|it| !columns.holds_stones(it.0))
    {
        let cells = cells_in(row.field(column));
        let is_unread = |point| stones.iter().all(|stone| stone.point() != point);
        if header.read(row.at, name, row.field(column), options)?
            || columns.is_label(column, cells.len())
            || !cells.iter().any(|cell| cell.fits_a_board() && is_unread(cell.point))
        {
            continue;
        }
        let [name, read] = [name, &columns.names[columns.stones[0].column]].map(|it| quoted(it));
        // Beside a whole game, a lone `3,5` or `B2` is more often a time or a group.
        if cells.len() > 1 || columns.turns.is_some() || stones.len().is_multiple_of(2) {
            let cause = format!("the columns {name} and {read} both hold stones: keep one");
            return Err(row.at.error(cause));
        }
        header.left_out.push(format!("The column {name} may hold a stone, and is not read."));
    }
    Ok(())
}

/// Where players go by numbers or names, the one that moves first is Black.
fn color(column: usize, row: &Row, first: &Row) -> Option<Color> {
    let player = Some(row.field(column)).filter(|player| !player.is_empty())?;
    let opener = first.field(column);
    let by_order = if player == opener { Color::Black } else { Color::White };
    stated::side(opener).map_or(Some(by_order), |_| stated::side(player))
}
