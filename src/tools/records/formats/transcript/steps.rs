//! Translates a transcript's lines, in any dialect, into the steps of its games.

use std::collections::VecDeque;
use std::iter::Peekable;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::lines::{Part, parts};
use crate::base::text::{quoted, respell_with};
use crate::bot::dialects::{Dialect, Protocol, Refusal, without_comment};
use crate::bot::game_request::GameRequest;
use crate::bot::log_format::Entry;
use crate::bot::session::{Action, Command};
use crate::bot::settings::Settings;
use crate::inarow::notation::Point;
use crate::inarow::rules::Color;
use crate::os::lines::LONGEST_LINE_BYTES;
use crate::tools::records::scanner::Scanner;
use crate::tools::records::stated;

/// The settings in a log that bear on the game.
const LOGGED: [&str; 4] = ["game", "rules", "size", "protocol"];

pub enum Step {
    Start(Start),
    Act(Action),
    /// The bot's stones.
    Answer(Vec<Point>),
    /// GTP's `resign`, by this side or else by the one to move.
    Resignation(Option<Color>),
    /// A reply that holds no stones.
    Remark,
    Damage(Error),
}

/// The start of a game.
#[derive(Clone, Default)]
pub struct Start {
    pub game: GameRequest,
    pub rules_are_assumed: bool,
    /// Whether this is the bot's own log. A turn that the bot accepted then stands, even an odd one.
    pub is_log: bool,
}

/// The steps of a transcript, each with the place that it was read from.
pub struct Steps<'a> {
    parts: Peekable<Box<dyn Iterator<Item = (Scanner<'a>, Part)> + 'a>>,
    /// The steps of the latest line that are yet to be handed out.
    queue: VecDeque<(Scanner<'a>, Step)>,
    run: Run,
}

/// One run of the bot. A log may hold many.
#[derive(Default)]
struct Run {
    /// The game that the settings ask for.
    game: GameRequest,
    /// The settings that its log names. `None` outside a log.
    logged: Option<Vec<(String, String)>>,
    /// `None` until a line tells it.
    dialect: Option<(Protocol, Box<dyn Dialect>)>,
    is_gtp: bool,
    rules_are_open: bool,
    /// Whether there is a command that `OK` could answer.
    may_confirm: bool,
}

impl<'a> Steps<'a> {
    /// `game` stands in for the settings that the transcript does not name.
    pub fn new(text: Scanner<'a>, game: GameRequest) -> Self {
        let parts: Box<dyn Iterator<Item = _>> = Box::new(parts(text));
        Self {
            parts: parts.peekable(),
            queue: VecDeque::new(),
            run: Run { game, ..Run::default() },
        }
    }

    /// Writes the cells in a message about `line` as the transcript's dialect does.
    pub fn respell(&self, message: &str, line: &str) -> String {
        respell_with(message, |x, y| self.run.dialect.as_ref()?.1.spell(x, y, line))
    }
}

impl<'a> Iterator for Steps<'a> {
    type Item = (Scanner<'a>, Step);

    fn next(&mut self) -> Option<Self::Item> {
        let Self { parts, queue, run } = self;
        while queue.is_empty() {
            let (at, part) = parts.next()?;
            let steps = match part {
                Part::Command => {
                    // `name` opens a ConnectMore session too, but only GTP answers with `=` or `?`.
                    run.is_gtp |=
                        parts.peek().is_some_and(|it| it.0.rest().starts_with(['=', '?']));
                    run.command(at, parts.next_if(|it| matches!(it.1, Part::Refusal)).is_some())
                }
                Part::Reply => run.reply(at).map(Vec::from_iter),
                Part::Logged(entry) => entry.map(|entry| Vec::from_iter(run.note(entry))),
                Part::Refusal | Part::Comment => continue,
            };
            let steps = steps.unwrap_or_else(|cause| vec![Step::Damage(cause)]);
            queue.extend(steps.into_iter().map(|step| (at, step)));
        }
        queue.pop_front()
    }
}

impl Run {
    fn note(&mut self, entry: Entry) -> Option<Step> {
        match (entry, &mut self.logged) {
            (Entry::Played(stones), _) => return Some(Step::Answer(stones)),
            (Entry::Header, _) => *self = Self { logged: Some(Vec::new()), ..Self::default() },
            (Entry::Setting { name, value }, Some(logged)) if LOGGED.contains(&name.as_str()) => {
                logged.retain(|(earlier, _)| *earlier != name);
                logged.push((name, value));
            }
            _ => {}
        }
        None
    }

    fn command(&mut self, at: Scanner, is_refused: bool) -> Result<Vec<Step>> {
        let line = Some(at.rest()).filter(|line| line.len() <= 2 * LONGEST_LINE_BYTES);
        let line = without_comment(line.unwrap_or("?"));
        let mut steps = Vec::new();
        if self.dialect.is_none() && self.open(line)? {
            steps.push(self.start(GameRequest::default()));
        }
        let parsed = match &mut self.dialect {
            Some((_, dialect)) => dialect.parse(line),
            None => Err(Refusal::Unknown),
        };
        self.may_confirm = !matches!(parsed, Err(Refusal::Unknown));
        match parsed {
            _ if is_refused => {}
            Err(_) if let Some(side) = resignation(line) => steps.push(Step::Resignation(side)),
            Ok(commands) => steps.extend(commands.into_iter().filter_map(|it| self.step(it))),
            Err(Refusal::Malformed(cause)) => steps.push(Step::Damage(cause)),
            Err(Refusal::Unknown) if self.logged.is_none() && holds_stones(Scanner::new(line)) => {
                let cause = anyhow!("{} holds stones, but is no command", quoted(line));
                steps.push(Step::Damage(cause));
            }
            Err(_) => {}
        }
        Ok(steps)
    }

    /// Chooses the dialect as the bot would for a first `line`. Gives `false` for a line that is no
    /// command, such as a title.
    fn open(&mut self, line: &str) -> Result<bool> {
        let mut settings = Settings::default();
        match &self.logged {
            Some(logged) => settings = settings.with_logged(logged)?,
            None => settings.game = self.game.clone(),
        }
        let rules_are_open = self.logged.is_none() && self.game.rules.is_none();
        let protocol = if self.is_gtp { Protocol::Gtp } else { Protocol::choose(&settings, line) };
        let is_unknown = matches!(protocol.open(&mut settings).parse(line), Err(Refusal::Unknown));
        if is_unknown && self.logged.is_none() {
            return Ok(false);
        }
        self.dialect = Some((protocol, protocol.open(&mut settings)));
        (self.game, self.rules_are_open) = (settings.game, rules_are_open);
        Ok(true)
    }

    fn step(&self, command: Command) -> Option<Step> {
        let is_contest = matches!(self.dialect, Some((Protocol::Contest, _)));
        match command {
            Command::Start(request) => Some(self.start(request)),
            // ConnectMore has no other way to begin a game.
            Command::Play(Action::Setup(stones)) if stones.is_empty() && !is_contest => {
                Some(self.start(GameRequest::default()))
            }
            Command::Play(action) => Some(Step::Act(action)),
            _ => None,
        }
    }

    fn start(&self, request: GameRequest) -> Step {
        let rules_are_assumed = self.rules_are_open && request.rules.is_none();
        let (game, is_log) = (request.or(&self.game), self.logged.is_some());
        Step::Start(Start { game, rules_are_assumed, is_log })
    }

    fn reply(&mut self, at: Scanner) -> Result<Option<Step>> {
        let reply = without_comment(at.head(200).rest());
        let Some((_, dialect)) = &self.dialect else {
            ensure!(!holds_stones(Scanner::new(reply)), "this reply comes before any command");
            return Ok(None);
        };
        if reply == "OK" && !std::mem::take(&mut self.may_confirm) {
            bail!("this `OK` answers no command");
        }
        let turn = dialect.parse_turn(reply).ok().filter(|stones| !stones.is_empty());
        let answer = resignation(reply).map(Step::Resignation).or(turn.map(Step::Answer));
        Ok(answer.or(Some(Step::Remark)))
    }
}

/// `Some` for `= resign` and `play b resign`, with the side if the line names one.
fn resignation(line: &str) -> Option<Option<Color>> {
    let mut words = line.rsplit([' ', '=']);
    words.next()?.eq_ignore_ascii_case("resign").then(|| words.next().and_then(stated::side))
}

/// Whether a line has a cell, or ends in a move such as `IKKK`.
fn holds_stones(line: Scanner) -> bool {
    let before = line.rest().trim_end_matches(|letter| matches!(letter, '@'..='S'));
    let is_parted = before.ends_with(|sign: char| sign.is_whitespace() || sign.is_lowercase());
    let is_move = is_parted && line.rest().len() - before.len() == 4;
    is_move || line.holds_cells(1)
}
