//! A proof as text: the position, then each strategy with one lemma a line.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::{Goal, Lemma, Solution, Strategy};
use crate::base::text::quoted;
use crate::inarow::rules::{Cell, CellSet, Color, Game, Kind, Setup, Turn, Variant};

/// How a proof begins, before its version.
pub const NAME: &str = "yukmok proof";
const VERSION: u32 = 1;
/// More turns than one side can have.
const LONGEST_LINE: usize = 200;

impl Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{NAME} {VERSION}\n{}", position(&self.game))?;
        for Strategy { attacker, goal, root } in &self.strategies {
            writeln!(out, "{}", claim(*attacker, *goal))?;
            Writer::default().lemma(out, root, self.game.board().stones(!*attacker))?;
        }
        writeln!(out, "end")
    }
}

impl FromStr for Solution {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::read(text, NAME, VERSION, |reader| {
            let (game, mut strategies) = (reader.position()?, Vec::new());
            while let Some((attacker, goal)) = reader.claim()? {
                ensure!(strategies.len() < 2, "a proof has two strategies at most");
                let root = reader.lemma(game.board().stones(!attacker))?;
                strategies.push(Strategy { attacker, goal, root });
            }
            Ok(Self { game, strategies })
        })
    }
}

/// The lines that state a position.
pub fn position(game: &Game) -> String {
    let (variant, board) = (game.variant(), game.board());
    let pending: CellSet = game.pending().iter().copied().collect();
    let rules = match variant.kind() {
        Kind::Connect6 => format!("connect6 {} {}", variant.width(), variant.rules()),
        Kind::TicTacToe => {
            format!("tictactoe {} {} {}", variant.width(), variant.height(), variant.winning_run())
        }
    };
    let [black, white] = Color::ALL.map(|color| letters(board.stones(color) - pending));
    let (blocks, next, left) = (letters(board.blocks()), game.mover().name(), game.stones_left());
    let pending = letters(pending);
    format!(
        "game {rules}\nblocks {blocks}\nblack {black}\nwhite {white}\nnext {next} {left} {pending}"
    )
}

/// The line that begins a strategy.
pub fn claim(attacker: Color, goal: Goal) -> String {
    format!("{} {}", attacker.name(), if goal == Goal::Win { "wins" } else { "holds" })
}

/// Two letters a cell, as in SGF, or a dot for none.
pub fn letters(cells: impl IntoIterator<Item = Cell>) -> String {
    let places = cells.into_iter().flat_map(|cell| [cell.x(), cell.y()]);
    let word: String = places.map(|place| char::from(b'a' + place as u8)).collect();
    if word.is_empty() { ".".to_owned() } else { word }
}

pub fn cells(word: &str) -> Result<CellSet> {
    let place = |letter: &u8| {
        Some(usize::from(letter.checked_sub(b'a')?)).filter(|&it| it < Cell::MAX_SIDE)
    };
    let mut cells = CellSet::EMPTY;
    for pair in word.as_bytes().chunks(2).filter(|_| word != ".") {
        let cell = place(&pair[0]).zip(pair.get(1).and_then(place)).map(|(x, y)| Cell::new(x, y));
        let cell = cell.filter(|&cell| !cells.contains(cell));
        cells.insert(cell.with_context(|| format!("{} is not a list of cells", quoted(word)))?);
    }
    Ok(cells)
}

pub fn turn(word: &str) -> Result<Turn> {
    let cells = cells(word)?;
    ensure!(cells.len() <= 2, "{} has too many stones for a turn", quoted(word));
    Ok(cells.into_iter().collect())
}

pub fn number<T: FromStr>(word: &str) -> Result<T> {
    word.parse().ok().with_context(|| format!("{} is not a number", quoted(word)))
}

/// Writes each lemma once, and later its number.
#[derive(Default)]
pub struct Writer {
    shared: HashMap<*const Lemma, usize>,
    written: usize,
}

impl Writer {
    /// The defender's stones are given by how they differ from those `before`.
    pub fn lemma(
        &mut self,
        out: &mut impl Write,
        lemma: &Arc<Lemma>,
        before: CellSet,
    ) -> fmt::Result {
        if let Some(number) = self.shared.get(&Arc::as_ptr(lemma)) {
            return writeln!(out, "@{number}");
        }
        let Lemma { defenders, attack, cases } = &**lemma;
        let changed = letters((*defenders - before) | (before - *defenders));
        writeln!(out, "{changed} {} {}", letters(attack.iter().copied()), cases.len())?;
        if Arc::strong_count(lemma) > 1 {
            self.shared.insert(Arc::as_ptr(lemma), self.written);
        }
        self.written += 1;
        cases.iter().try_for_each(|case| self.lemma(out, case, *defenders))
    }
}

/// Reads the lines of a proof, or of a file that holds parts of one.
pub struct Reader<'a> {
    lines: std::str::Lines<'a>,
    line: usize,
    /// By number. One whose cases are still being read is missing, so none can rest on itself.
    lemmas: Vec<Option<(Arc<Lemma>, usize)>>,
}

impl<'a> Reader<'a> {
    /// Reads the first line, then the `body`, which must take all. An error names its line.
    pub fn read<T>(
        text: &'a str,
        name: &str,
        version: u32,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut reader = Self { lines: text.lines(), line: 0, lemmas: Vec::new() };
        let first = reader.next().ok().and_then(|line| line.strip_prefix(name));
        let stated: u32 = number(first.with_context(|| format!("it is no {name}"))?.trim())?;
        ensure!(stated == version, "it has version {stated}, and this release reads {version}");
        let read = body(&mut reader).and_then(|read| {
            ensure!(reader.next().is_err(), "something follows the end");
            Ok(read)
        });
        read.with_context(|| format!("line {}", reader.line))
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<&'a str> {
        let mut lines = self.lines.by_ref().inspect(|_| self.line += 1).map(str::trim);
        lines.find(|line| !line.is_empty()).context("the file is cut short")
    }

    /// The next line's words after `key`.
    fn keyed(&mut self, key: &str) -> Result<Vec<&'a str>> {
        let mut words = self.next()?.split_ascii_whitespace();
        ensure!(words.next() == Some(key), "`{key}` is missing");
        Ok(words.take(5).collect())
    }

    pub fn position(&mut self) -> Result<Game> {
        let mut game = Game::new(match self.keyed("game")?[..] {
            ["connect6", size, rules] => Variant::connect6(number(size)?, rules.parse()?)?,
            ["tictactoe", x, y, k] => Variant::tictactoe(number(x)?, number(y)?, number(k)?)?,
            _ => bail!("the game is unknown"),
        });
        let mut list = |key| cells(&self.keyed(key)?.join(" "));
        game.block(&Vec::from_iter(list("blocks")?))?;
        let stones = [list("black")?, list("white")?];
        let [next, left, pending] = self.keyed("next")?[..] else {
            bail!("`next` takes three words")
        };
        let next =
            Color::ALL.into_iter().find(|it| it.name() == next).context("the side is unknown")?;
        let (left, pending) = (usize::from(number::<u8>(left)?), turn(pending)?);
        ensure!(left > 0, "no stone is left to play");
        game.set_position(Setup { stones, next, left: left + pending.len() })?;
        pending.into_iter().try_for_each(|cell| game.play_stone(cell))?;
        Ok(game)
    }

    /// What the next strategy claims, or nothing at the end. Its lemmas are numbered from 0.
    pub fn claim(&mut self) -> Result<Option<(Color, Goal)>> {
        let line = self.next()?;
        self.lemmas.clear();
        let claims = Color::ALL.into_iter().flat_map(|it| [(it, Goal::Win), (it, Goal::Hold)]);
        let found = claims.into_iter().find(|&(attacker, goal)| claim(attacker, goal) == line);
        ensure!(found.is_some() || line == "end", "{} is no strategy", quoted(line));
        Ok(found)
    }

    pub fn lemma(&mut self, before: CellSet) -> Result<Arc<Lemma>> {
        Ok(self.within(before, LONGEST_LINE)?.0)
    }

    /// Reads a lemma that is at most `turns` lemmas deep, and returns it with its depth.
    fn within(&mut self, before: CellSet, turns: usize) -> Result<(Arc<Lemma>, usize)> {
        const TOO_LONG: &str = "a line is longer than any game";
        let line = self.next()?;
        if let Some(word) = line.strip_prefix('@') {
            let known = self.lemmas.get(number::<usize>(word)?).cloned().flatten();
            let known =
                known.with_context(|| format!("lemma {word} is not proved before this line"))?;
            ensure!(known.1 <= turns, TOO_LONG);
            return Ok(known);
        }
        let [changed, attack, count] = words(line).context("this is no lemma")?;
        let (changed, attack, place) = (cells(changed)?, turn(attack)?, self.lemmas.len());
        let defenders = (before - changed) | (changed - before);
        let (turns, mut longest) = (turns.checked_sub(1).context(TOO_LONG)?, 0);
        let count: u32 = number(count)?;
        let mut cases = Vec::with_capacity(count.min(4) as usize);
        self.lemmas.push(None);
        for _ in 0..count {
            let (case, length) = self.within(defenders, turns)?;
            cases.push(case);
            longest = longest.max(length);
        }
        let read = (Arc::new(Lemma { defenders, attack, cases }), longest + 1);
        Ok(self.lemmas[place].insert(read).clone())
    }
}

/// The words of a line, if it has exactly `N`.
pub fn words<const N: usize>(line: &str) -> Option<[&str; N]> {
    let mut words = line.split_ascii_whitespace();
    let first = std::array::from_fn(|_| words.next().unwrap_or_default());
    (!first.contains(&"") && words.next().is_none()).then_some(first)
}
