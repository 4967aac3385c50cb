//! What the columns of a table hold, told by their names and the first rows.

use csv::StringRecord;

use crate::inarow::rules::Color;
use crate::tools::records::formats::list::cells_in;
use crate::tools::records::scanner::{keyword, plain};
use crate::tools::records::stated;

const GAME: &str = "GAME GAMEID GAMENO GAMENUMBER GAMEINDEX MATCH MATCHID";
const TURN: &str = "TURN TURNNUMBER MOVE MOVENO MOVENUMBER STEP PLY 手数";
/// These name the game if the first two rows agree in them, and else count turns or stones.
const COUNTER: &str = " ID NO N NUMBER INDEX ROUND 序号";
const COLOR: &str = "COLOR COLOUR SIDE PLAYER";
/// These hold no stone where they look like one: a player `K9`, a round `R1`, a time of `3,5`.
const LABELS: &str = "GAME GAMEID GAMENO MATCH MATCHID ID ROUND BOARD TABLE GROUP EVENT NAME PLAYER \
                      BLACKPLAYER WHITEPLAYER BLACKNAME WHITENAME PB PW WINNER TIME SECONDS EVAL \
                      SCORE VALUE WINRATE";

pub struct Columns {
    pub names: Vec<String>,
    /// In order of play.
    pub stones: Vec<Stones>,
    /// `None` if each row is a game.
    pub turns: Option<TurnRows>,
}

#[derive(Clone, Copy)]
pub enum Stones {
    /// A list of cells. On a score sheet, all are one side's.
    Cells(usize, Option<Color>),
    Coordinates(usize, usize),
}

/// The other columns of a table in which a row is a turn or a stone.
pub struct TurnRows {
    /// Together they name a row's game.
    pub game: Vec<usize>,
    pub number: Option<usize>,
    pub color: Option<usize>,
}

impl Columns {
    /// `None` if no column holds stones.
    pub fn new(names: &StringRecord, rows: &[StringRecord]) -> Option<Self> {
        let (first, second) = (rows.first()?, &rows.get(1).cloned().unwrap_or_default());
        let names = Vec::from_iter(names.iter().map(|name| name.trim().to_owned()));
        let mut columns = Self { names, stones: Vec::new(), turns: None };
        columns.stones = columns.find_stones(first)?;
        let count = |row| {
            let text = columns.stones.iter().map(|it| it.text(row)).collect::<Vec<_>>().join(" ");
            let mut points = Vec::from_iter(cells_in(&text).iter().map(|it| it.point));
            points.dedup();
            points.len()
        };
        let is_sheet = matches!(columns.stones[0], Stones::Cells(_, Some(_)));
        if is_sheet || count(first) == 1 && count(second) <= 2 {
            columns.turns = Some(columns.turn_rows(first, second));
        }
        Some(columns)
    }

    fn find_stones(&self, first: &StringRecord) -> Option<Vec<Stones>> {
        let count = |column| cells_in(field(first, column)).len();
        let side = |column: usize| stated::side(&self.names[column]);
        let is_moves = |column| self.stem(column) == "MOVES";
        let has_stones = |column| count(column) > 0 && first.len() <= self.names.len();
        let best = (0..self.names.len())
            .filter(|&it| side(it).is_none() && !self.stem(it).starts_with("BLOCK"))
            .filter(|&it| is_moves(it) || has_stones(it) && !self.is_label(it, count(it)))
            .max_by_key(|&it| {
                (has_stones(it), is_moves(it), count(it), self.stem(it).contains("MOVE"))
            });
        let [xs, ys] = [&["X", "COL", "COLUMN"][..], &["Y", "ROW"]].map(|it| self.family(it));
        if !xs.is_empty() && xs.len() == ys.len() && best.is_none_or(|it| count(it) < 3) {
            return Some(xs.into_iter().zip(ys).map(|(x, y)| Stones::Coordinates(x, y)).collect());
        }
        let columns = match best {
            Some(best) => self.family(&[&self.stem(best)]),
            None => {
                let mut sides =
                    Vec::from_iter((0..self.names.len()).filter(|&it| side(it).is_some()));
                sides.sort_by_key(|&it| (self.number(it), side(it).map(Color::index)));
                sides.first().is_some_and(|&black| count(black) > 0).then_some(sides)?
            }
        };
        // In `move,move1,move2` the first counts the turns.
        let is_counter =
            |column| field(first, column).parse::<usize>().is_ok() && Some(column) != best;
        Some(
            columns
                .into_iter()
                .filter(|&it| !is_counter(it))
                .map(|it| Stones::Cells(it, side(it)))
                .collect(),
        )
    }

    fn turn_rows(&self, first: &StringRecord, second: &StringRecord) -> TurnRows {
        let repeats =
            |&it: &usize| !field(first, it).is_empty() && field(first, it) == field(second, it);
        let counts = |&it: &usize| matches!(whole_number(field(first, it)), Some(0 | 1));
        let game = Vec::from_iter(self.named(GAME).chain(self.named(COUNTER).filter(repeats)));
        let turn = self.named(TURN).find(|&it| whole_number(field(first, it)).is_some());
        // Beside a column of games, a counter may run on from one game to the next.
        let number = turn.or_else(|| self.named(COUNTER).find(counts).filter(|_| game.is_empty()));
        TurnRows { game, number, color: self.named(COLOR).next() }
    }

    /// Whether a field of this column is a name or a figure, though it reads as so many `cells`.
    pub fn is_label(&self, column: usize, cells: usize) -> bool {
        cells < 3 && is_among(&self.stem(column), LABELS)
    }

    pub fn holds_stones(&self, column: usize) -> bool {
        self.stones.iter().any(|stones| match *stones {
            Stones::Cells(cells, _) => cells == column,
            Stones::Coordinates(x, y) => x == column || y == column,
        })
    }

    /// The names of two neighbours, such as `move2` and `move4`, between which a column is missing.
    pub fn gap(&self) -> Option<[&str; 2]> {
        let pairs = self.stones.windows(2).map(|two| [two[0].column(), two[1].column()]);
        let skips = |&[one, next]: &[usize; 2]| self.number(next) > self.number(one).max(1) + 1;
        pairs.into_iter().find(skips).map(|two| two.map(|it| self.names[it].as_str()))
    }

    fn named(&self, wanted: &str) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |&it| is_among(&self.names[it], wanted))
    }

    /// The columns with one of these stems, in the order of their numbers.
    fn family(&self, stems: &[&str]) -> Vec<usize> {
        let all = (0..self.names.len()).filter(|&it| stems.contains(&self.stem(it).as_str()));
        let mut columns = Vec::from_iter(all);
        columns.sort_by_key(|&it| self.number(it));
        columns
    }

    /// A name without its number: `MOVE` for `move_10` and for `second move`.
    fn stem(&self, column: usize) -> String {
        self.numbered_name(column).replace(char::is_numeric, "")
    }

    fn number(&self, column: usize) -> usize {
        self.numbered_name(column).replace(|sign: char| !sign.is_numeric(), "").parse().unwrap_or(0)
    }

    fn numbered_name(&self, column: usize) -> String {
        keyword(&self.names[column]).replace("FIRST", "1").replace("SECOND", "2")
    }
}

impl Stones {
    pub fn column(self) -> usize {
        let (Self::Cells(column, _) | Self::Coordinates(column, _)) = self;
        column
    }

    /// What `row` has here, spelled as in a list. A stone that a turn lacks may be -1, -1.
    pub fn text(self, row: &StringRecord) -> String {
        match self {
            Self::Cells(column, Some(side)) if !cells_in(field(row, column)).is_empty() => {
                format!("{side} {}", field(row, column))
            }
            Self::Cells(column, _) => field(row, column).to_owned(),
            Self::Coordinates(x, y) => match [x, y].map(|it| without_zero(field(row, it))) {
                ["", ""] | ["-1", "-1"] => String::new(),
                [x, y] => format!("{x},{y}"),
            },
        }
    }
}

/// Without its outer blanks. A row that is too short has empty fields.
pub fn field(row: &StringRecord, column: usize) -> &str {
    row.get(column).unwrap_or_default().trim()
}

pub fn whole_number(field: &str) -> Option<usize> {
    String::from_iter(without_zero(field).chars().map(plain)).parse().ok()
}

/// A column of numbers with a gap in it comes out of a data frame as `9.0`.
fn without_zero(number: &str) -> &str {
    number.strip_suffix(".0").unwrap_or(number)
}

fn is_among(name: &str, keywords: &str) -> bool {
    let name = keyword(name);
    keywords.split(' ').any(|known| known == name)
}
