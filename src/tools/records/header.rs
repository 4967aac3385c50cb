//! What a record says besides its stones, and whether the stones agree with it.

use anyhow::{Context, Result, bail, ensure};

use super::record::{Options, Record};
use super::replay;
use super::scanner::{Scanner, keyword, plain};
use super::stated::Stated;
use crate::base::text::quoted;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::notation::{Point, cells_of, parse_points};
use crate::inarow::rules::{Color, Game, Outcome, RuleSet};

/// Editors made for Go fill these in, whatever the game.
const GO_RULES: [&str; 9] =
    ["JAPANESE", "CHINESE", "KOREAN", "AGA", "GOE", "ING", "NZ", "NEWZEALAND", "TROMPTAYLOR"];

/// An unknown tag or column whose name holds one of these may change the game, so it is reported.
const BEARING: [&str; 4] = ["RULE", "VARIANT", "SIZE", "BLOCK"];
const MOST_CAVEATS: usize = 5;

#[derive(Default)]
pub struct Header<'a> {
    /// The game as the record states it. If it has a kind, the options' kind and size are ignored.
    pub game: GameRequest,
    pub names: [String; 2],
    /// Sentences on what the reader left out.
    pub left_out: Vec<String>,
    blocks: Vec<Point>,
    /// How many moves the game is said to have, and where.
    length: Option<(Scanner<'a>, usize)>,
    /// Each place where a result is stated, with its words.
    results: Vec<(Scanner<'a>, String)>,
}

impl<'a> Header<'a> {
    pub fn of_connect6() -> Self {
        Self { game: GameRequest::of(GameKind::Connect6), ..Self::default() }
    }

    /// Takes in a tag or a table's field, and tells whether its key is one that we know.
    pub fn read(
        &mut self,
        at: Scanner<'a>,
        key: &str,
        value: &str,
        options: &Options,
    ) -> Result<bool> {
        let (name, key) = (quoted(key.trim()), keyword(key));
        let read = || {
            match key.replace("PLAYER", "").replace("NAME", "").as_str() {
                _ if value.trim().is_empty() => {}
                "BLACK" | "PB" | "先手" | "黑方" => self.names[0] = value.to_owned(),
                "WHITE" | "PW" | "后手" | "白方" => self.names[1] = value.to_owned(),
                _ if states_result(&key) => self.state_result(at, value),
                "RULES" | "RULE" | "RULESET" | "RU" | "规则" => {
                    self.state_rules(value, options).context(key.clone())?;
                }
                "SIZE" | "BOARDSIZE" | "SZ" => {
                    let size =
                        String::from_iter(value.trim().trim_end_matches(".0").chars().map(plain));
                    let size = size.replace([':', '*'], "x");
                    agree(&mut self.game.size, size.parse::<Size>()?).context(key.clone())?;
                }
                "BLOCKS" | "BLOCK" | "BLOCKED" => {
                    self.blocks.extend(parse_points(&value.replace(';', " "))?);
                }
                "PLYCOUNT" | "MOVECOUNT" | "NUMMOVES" | "TOTALMOVES" => {
                    self.length = value.parse().ok().map(|count| (at, count));
                }
                "FEN" => bail!("a position in FEN is not read: give its stones as moves"),
                key if BEARING.iter().any(|word| key.contains(word)) => {
                    self.left_out.push(format!("{name} may bear on the game, and is not read."));
                }
                _ => return Ok(false),
            }
            Ok(true)
        };
        at.locate({ read }())
    }

    pub fn state_result(&mut self, at: Scanner<'a>, words: &str) {
        if self.results.last().is_none_or(|(_, last)| last != words) {
            self.results.push((at, words.to_owned()));
        }
    }

    fn state_rules(&mut self, name: &str, options: &Options) -> Result<()> {
        let word = keyword(name).replace("CONNECT6", "").replace("RULES", "");
        match RuleSet::ALL.into_iter().find(|rules| keyword(rules.name()) == word) {
            Some(rules) => agree(&mut self.game.rules, rules),
            // KataGomo's word for the rules in which six or more wins.
            None if word.contains("FREESTYLE") => agree(&mut self.game.rules, RuleSet::Standard),
            None if word.is_empty() || GO_RULES.contains(&word.as_str()) => Ok(()),
            None if options.game.rules.is_some() => Ok(()),
            None => bail!("unknown rules {}: say with --rules which they are", quoted(name)),
        }
    }

    /// The empty board. Its rules are the record's, or else the options', or else the `usual` ones.
    pub fn new_game(&self, options: &Options, usual: RuleSet) -> Result<Game> {
        let mut request = if self.game.kind.is_some() { &self.game } else { &options.game }.clone();
        request.size = self.game.size.or(request.size);
        if request.kind() == GameKind::Connect6 {
            request.rules = self.game.rules.or(options.game.rules).or(Some(usual));
        }
        let mut game = options.new_game(request.variant()?)?;
        game.block(&cells_of(&self.blocks, game.variant())?)?;
        Ok(game)
    }

    /// The record, once all its stones are in `game`.
    pub fn finish(self, mut game: Game, options: &Options) -> Result<Record> {
        replay::finish(&mut game)?;
        if let Some((at, count)) = self.length {
            let (stones, turns) = (game.stones().count(), game.turns().len());
            // A half turn or a resignation may count as one more.
            if ![stones, turns, turns + 1].contains(&count) {
                let cause =
                    format!("{count} moves are stated, for {stones} stones in {turns} turns");
                return Err(at.error(cause));
            }
        }
        let mut record = Record::new(game, self.names.each_ref().map(String::as_str));
        let is_assumed = self.game.rules.or(options.game.rules).is_none();
        let mut left_out = self.left_out.clone();
        for (at, words) in &self.results {
            match self.result_in(words, record.game.mover()) {
                Some(Some(stated)) => at.locate(add_result(&mut record, stated))?,
                Some(None) => {}
                None => left_out.push(format!("The result {} is not understood.", quoted(words))),
            }
        }
        left_out.sort();
        left_out.dedup();
        record.left_out =
            left_out.into_iter().take(MOST_CAVEATS).reduce(|all, next| all + " " + &next);
        let assumed = is_assumed.then(|| replay::caveat(&record.game)).flatten();
        assumed.into_iter().chain(record.left_out.clone()).for_each(|it| record.add_caveat(&it));
        Ok(record)
    }

    /// [`Stated::parse`], for which the winner may also be given by name.
    fn result_in(&self, words: &str, mover: Color) -> Option<Option<Stated>> {
        match self.names.each_ref().map(|name| name.trim() == words.trim()) {
            [true, false] => Some(Some(Stated::Resignation { loser: Color::White })),
            [false, true] => Some(Some(Stated::Resignation { loser: Color::Black })),
            _ => Stated::parse(words, mover),
        }
    }
}

/// Whether a tag or a column of this [`keyword`] holds the result.
pub fn states_result(key: &str) -> bool {
    ["RESULT", "WINNER", "WINNERCOLOR", "OUTCOME", "RE", "结果", "胜方"].contains(&key)
}

/// Fails if the board, or an earlier statement, has another result.
pub fn add_result(record: &mut Record, stated: Stated) -> Result<()> {
    let words = |outcome| match outcome {
        Outcome::Won(side) => format!("{side} won"),
        Outcome::Draw => "the game was drawn".to_owned(),
    };
    let said = words(stated.outcome());
    match record.result() {
        None => record.stated = Some(stated),
        Some(known) if known == stated.outcome() => {}
        Some(known) if record.stated.is_some() => {
            bail!("the result says that {said}, but also that {}", words(known))
        }
        Some(known) => {
            let rules = replay::under_rules(&record.game);
            bail!("the result says that {said}, but on the board {}{rules}", words(known))
        }
    }
    Ok(())
}

fn agree<T: PartialEq + Copy>(known: &mut Option<T>, value: T) -> Result<()> {
    ensure!(*known.get_or_insert(value) == value, "it is given twice, and differs");
    Ok(())
}
