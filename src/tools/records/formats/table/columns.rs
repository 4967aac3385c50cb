//! What the columns of a table hold, told by their names and the first rows.

use super::rows::Row;
use crate::inarow::rules::Color;
use crate::tools::records::formats::list::cells_in;
use crate::tools::records::scanner::keyword;
use crate::tools::records::stated;

const GAME: &str = "GAME GAMEID GAMENO GAMENUMBER GAMEINDEX MATCH MATCHID";
const TURN: &str = "TURN TURNNUMBER MOVE MOVENO MOVENUMBER STEP PLY 手数";
/// Such a column names the game if the first two rows agree in it, and else counts the turns.
/// The list begins with a blank, for a column that has no name.
const COUNTER: &str = " ID NO N NUMBER INDEX ROUND 序号";
const COLOR: &str = "COLOR COLOUR SIDE PLAYER";
/// Columns whose values may look like cells: a player `K9`, a round `R1`, a time of `3,5`.
const LABELS: &str = "GAME GAMEID GAMENO MATCH MATCHID ID ROUND BOARD TABLE GROUP EVENT NAME PLAYER \
                      BLACKPLAYER WHITEPLAYER BLACKNAME WHITENAME PB PW WINNER TIME SECONDS EVAL \
                      SCORE VALUE WINRATE";

pub struct Columns {
    pub names: Vec<String>,
    /// In order of play.
    pub stones: Vec<StoneColumn>,
    /// `None` if each row is a game.
    pub turns: Option<TurnRows>,
}

/// A column that holds stones.
pub struct StoneColumn {
    pub column: usize,
    /// The column of y, if `column` holds only x.
    y: Option<usize>,
    /// Whose stones they are, if each side has a column.
    pub side: Option<Color>,
}

impl StoneColumn {
    fn text(&self, row: &Row) -> String {
        match (row.field(self.column), self.y, self.side) {
            (_, Some(y), _) => match [row.digits(self.column), row.digits(y)] {
                // This stands for the second stone of a turn that has only one.
                ["", ""] | ["-1", "-1"] => String::new(),
                [x, y] => format!("{x},{y}"),
            },
            (cells, _, Some(side)) if !cells_in(cells).is_empty() => format!("{side} {cells}"),
            (cells, ..) => cells.to_owned(),
        }
    }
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
    pub fn new(names: &Row, rows: &[Row]) -> Option<Self> {
        let (first, second) = (rows.first()?, rows.get(1));
        let names = Vec::from_iter(names.fields.iter().map(|name| name.trim().to_owned()));
        let mut columns = Self { names, stones: Vec::new(), turns: None };
        columns.stones = columns.find_stones(first)?;
        let count = |row| {
            let text = columns.texts(row).join(" ");
            cells_in(&text).chunk_by(|one, next| one.point == next.point).count()
        };
        if columns.stones[0].side.is_some() || count(first) == 1 && second.map_or(0, count) <= 2 {
            columns.turns = Some(columns.turn_rows(first, second));
        }
        Some(columns)
    }

    fn find_stones(&self, first: &Row) -> Option<Vec<StoneColumn>> {
        let count = |column| cells_in(first.field(column)).len();
        let side = |column: usize| stated::side(&self.names[column]);
        let is_moves = |column| self.stem(column) == "MOVES";
        let has_stones = |column| count(column) > 0 && first.fields.len() <= self.names.len();
        let best = (0..self.names.len())
            .filter(|&it| side(it).is_none() && !self.stem(it).starts_with("BLOCK"))
            .filter(|&it| is_moves(it) || has_stones(it) && !self.is_label(it, count(it)))
            .max_by_key(|&it| {
                (has_stones(it), is_moves(it), count(it), self.stem(it).contains("MOVE"))
            });
        let stones = |column, y| StoneColumn { column, y, side: side(column) };
        let [xs, ys] = [&["X", "COL", "COLUMN"][..], &["Y", "ROW"]].map(|it| self.family(it));
        if !xs.is_empty() && xs.len() == ys.len() && best.is_none_or(|it| count(it) < 3) {
            return Some(xs.into_iter().zip(ys).map(|(x, y)| stones(x, Some(y))).collect());
        }
        let mut sides = Vec::from_iter((0..self.names.len()).filter(|&it| side(it).is_some()));
        sides.sort_by_key(|&it| (self.number(it), side(it).map(Color::index)));
        let sides = sides.first().is_some_and(|&black| count(black) > 0).then_some(sides);
        let columns = best.map(|best| self.family(&[&self.stem(best)])).or(sides)?;
        // In `move,move1,move2` the first counts the turns.
        let is_counter = |it| first.field(it).parse::<usize>().is_ok() && Some(it) != best;
        Some(columns.into_iter().filter(|&it| !is_counter(it)).map(|it| stones(it, None)).collect())
    }

    fn turn_rows(&self, first: &Row, second: Option<&Row>) -> TurnRows {
        let repeats = |&it: &usize| {
            !first.field(it).is_empty()
                && second.is_some_and(|row| row.field(it) == first.field(it))
        };
        let counts = |&it: &usize| matches!(first.number(it), Some(0 | 1));
        let game = Vec::from_iter(self.named(GAME).chain(self.named(COUNTER).filter(repeats)));
        let turn = self.named(TURN).find(|&it| first.number(it).is_some());
        // Beside a column of games, a counter may run on from one game to the next.
        let number = turn.or_else(|| self.named(COUNTER).find(counts).filter(|_| game.is_empty()));
        TurnRows { game, number, color: self.named(COLOR).next() }
    }

    /// What `row` has in each column of stones, spelled as in a list.
    pub fn texts(&self, row: &Row) -> Vec<String> {
        self.stones.iter().map(|column| column.text(row)).collect()
    }

    /// Whether a field of this column is a name or a figure, though it reads as so many `cells`.
    pub fn is_label(&self, column: usize, cells: usize) -> bool {
        cells < 3 && is_among(&self.stem(column), LABELS)
    }

    pub fn holds_stones(&self, column: usize) -> bool {
        self.stones.iter().any(|it| it.column == column || it.y == Some(column))
    }

    /// The names of two neighbours, such as `move2` and `move4`, between which a column is missing.
    pub fn gap(&self) -> Option<[&str; 2]> {
        let mut pairs = self.stones.windows(2).map(|two| [two[0].column, two[1].column]);
        let skips = |&[one, next]: &[usize; 2]| self.number(next) > self.number(one).max(1) + 1;
        pairs.find(skips).map(|two| two.map(|it| self.names[it].as_str()))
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

fn is_among(name: &str, keywords: &str) -> bool {
    let name = keyword(name);
    keywords.split(' ').any(|known| known == name)
}
