//! Replays a transcript from one empty board to the next. The host's commands are applied as the
//! bot would apply them, and the recorded replies stand in for its search.

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::steps::{Start, Step};
use crate::bot::session::{Action, Ending, Scoresheet};
use crate::inarow::notation::{Point, cells_of};
use crate::inarow::rules::{Cell, Color, Game};
use crate::tools::records::record::{Options, Record};
use crate::tools::records::replay;
use crate::tools::records::scanner::Scanner;
use crate::tools::records::stated::Stated;

#[derive(Default)]
pub struct Playback {
    pub line: usize,
    start: Start,
    /// `None` until the first action, and for a game that is not played with stones.
    sheet: Option<Scoresheet>,
    /// Without a stone or an error, a piece of the transcript is no game.
    pub has_stones: bool,
    /// Whether its stones came as a history, as some hosts send it before every move.
    is_history: bool,
    /// The first thing that is wrong with it.
    pub damage: Option<Error>,
    /// An error that counts only if no reply to the last command settles it.
    doubt: Option<Error>,
    /// A sentence on the host's first turn that breaks the rules, if the bot let it pass.
    oddity: Option<String>,
    resigned: Option<Color>,
}

impl Playback {
    pub fn new(line: usize, start: Start) -> Self {
        Self { line, start, ..Self::default() }
    }

    /// `respell` writes the cells of a message in the transcript's own way.
    pub fn follow(
        &mut self,
        at: Scanner,
        step: Step,
        options: &Options,
        respell: impl Fn(&str) -> String,
    ) {
        if let Step::Act(action) = &step {
            self.is_history |= !self.has_stones && matches!(action, Action::Replay(..));
            self.has_stones |= action.adds_stones();
            self.damage = self.damage.take().or(self.doubt.take());
        }
        self.has_stones |= matches!(step, Step::Damage(_));
        let followed = match step {
            _ if self.damage.is_some() => return,
            Step::Act(action) if self.resigned.is_some() && action.adds_stones() => {
                Err(anyhow!("this move comes after a resignation"))
            }
            Step::Resignation(side) => {
                let going_on = self.game().filter(|game| game.outcome().is_none());
                self.resigned = going_on.map(|game| side.unwrap_or(game.mover()));
                Ok(())
            }
            Step::Act(action) => self.act(at, &action, options, &respell),
            Step::Answer(points) => self.answer(&points),
            Step::Remark => self.remark(at),
            Step::Damage(cause) => Err(cause),
            Step::Start(_) => Ok(()),
        };
        self.damage = followed.err().map(|cause| at.error(respell(&format!("{cause:#}"))));
    }

    /// Whether `later` is this game again, as hosts that send the whole history before each turn
    /// give it: with more turns, or cut short by damage.
    pub fn is_continued_by(&self, later: &Self) -> bool {
        let (Some(old), Some(new)) = (self.game(), later.game()) else { return false };
        let is_cut_short = later.damage.is_some() && old.outcome().is_none();
        let is_unanswered =
            old.stones().next().is_none() && self.sheet.as_ref().is_some_and(Scoresheet::is_due);
        let is_asked_again = is_unanswered && old == new && self.damage.is_none();
        is_asked_again
            || later.is_history && (leads_to(old, new) || is_cut_short && leads_to(new, old))
    }

    /// Goes on as `later`, which [`Self::is_continued_by`].
    pub fn continued(self, later: Self) -> Self {
        Self { line: self.line, damage: self.damage.or(later.damage), ..later }
    }

    pub fn into_record(self) -> Result<Record> {
        let game = self.game().cloned();
        match (self.damage.or(self.doubt), game) {
            (None, Some(game)) => {
                let rules = self.start.rules_are_assumed.then(|| replay::caveat(&game)).flatten();
                let caveat =
                    self.oddity.into_iter().chain(rules).reduce(|one, other| one + " " + &other);
                let stated = self.resigned.map(|loser| Stated::Resignation { loser });
                Ok(Record { caveat, stated, ..Record::new(game, [""; 2]) })
            }
            (damage, _) => Err(damage.unwrap_or_else(|| anyhow!("the game has no stones"))),
        }
    }

    fn game(&self) -> Option<&Game> {
        self.sheet.as_ref().map(Scoresheet::game)
    }

    fn act(
        &mut self,
        at: Scanner,
        action: &Action,
        options: &Options,
        respell: impl Fn(&str) -> String,
    ) -> Result<()> {
        let sheet = match &mut self.sheet {
            Some(sheet) => sheet,
            none => none.insert(Scoresheet::new(options.new_game(self.start.game.variant()?)?)),
        };
        let (was_due, game) = (sheet.is_due(), sheet.game());
        if let (Action::Turn(points), Some(_)) = (action, game.outcome())
            && !self.start.is_log
            && let Some(point) = points.first()
        {
            let cause = replay::after_the_end(game, point.on(game.variant())?);
            self.doubt = Some(at.error(respell(&cause)));
        }
        let (mover, wanted, was_over) =
            (game.mover(), game.stones_left(), game.outcome().is_some());
        let replaces = matches!(action, Action::Setup(_));
        let note = sheet.apply(action);
        if was_due
            && !replaces
            && (action.adds_stones() || action.asks_for_move() || !sheet.is_due())
        {
            bail!("the bot's last reply is missing; `yukmok --log FILE` records both sides");
        }
        let is_ended = !was_over && sheet.game().outcome().is_some();
        match (action, note?) {
            _ if self.start.is_log => {}
            (Action::Replay(..), Some(note)) => bail!(note),
            (Action::Replay(color, stones), None) => {
                let given = stones.len();
                ensure!(*color == mover, "this turn is {color}'s, but the next one is {mover}'s");
                ensure!(
                    given == wanted || given < wanted && is_ended,
                    "{given} stone(s) where the turn has {wanted}"
                );
            }
            (_, Some(note)) if !is_ended => {
                self.oddity
                    .get_or_insert_with(|| format!("At line {} the host {note}.", at.line()));
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, points: &[Point]) -> Result<()> {
        let is_due = self.sheet.as_ref().is_some_and(Scoresheet::is_due);
        // The column numbers above a drawn board, `0 1 2`, look like cells of 3×3.
        if !is_due && points.iter().all(|point| matches!(point, Point::Numbered(_))) {
            return Ok(());
        }
        self.has_stones = true;
        let Some(sheet) = &mut self.sheet else { bail!("no command asked for this turn") };
        let before = sheet.game().clone();
        let stones = cells_of(points, before.variant())?;
        if self.start.is_log {
            return sheet.answer(&stones);
        }
        ensure!(before.outcome().is_none(), replay::after_the_end(&before, stones[0]));
        ensure!(is_due, "no command asked for this turn");
        sheet.answer(&stones)?;
        self.doubt = None;
        let (given, wanted, game) = (stones.len(), before.stones_left(), sheet.game());
        let is_whole = given == wanted || game.outcome().is_some() || !game.pending().is_empty();
        ensure!(is_whole, "the reply has {given} stone(s) where the turn has {wanted}");
        Ok(())
    }

    fn remark(&mut self, at: Scanner) -> Result<()> {
        let Some(sheet) = &self.sheet else { return Ok(()) };
        let mut words = at;
        if words.eat("OVER") {
            let (word, verdict) = match sheet.ending() {
                Some(Ending::Win) => ("WIN", "the bot has won"),
                Some(Ending::Loss) => ("LOSS", "the bot has lost"),
                Some(Ending::Draw) => ("DRAW", "the game is drawn"),
                None => ("", "the game is not over"),
            };
            let rules = replay::under_rules(sheet.game());
            ensure!(!word.is_empty() && words.eat(word), "by the stones {verdict}{rules}");
            self.doubt = None;
        } else if sheet.is_due() {
            self.doubt = Some(at.expected("the bot's turn"));
        }
        Ok(())
    }
}

/// Whether `later` begins with the turns of `earlier`, in whatever order within each.
fn leads_to(earlier: &Game, later: &Game) -> bool {
    let count = earlier.stones().count();
    let first = |game: &Game| {
        let mut stones: Vec<(Cell, usize)> =
            game.stones().take(count).map(|(color, cell)| (cell, Color::index(color))).collect();
        stones.sort_unstable();
        stones
    };
    earlier.variant() == later.variant() && first(earlier) == first(later)
}
