//! Every setting, with its flag, its help and its type.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{ArgAction, Parser};

use super::given::Given;
use crate::base::budget::Budget;
use crate::base::text::{Notation, parse_count, parse_positive, parse_seconds, quoted};
use crate::base::time::Instant;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::players;
use crate::inarow::rules::RuleSet;

// A field's doc comment is its line of `--help`.
#[derive(Clone, Debug, Parser)]
#[command(no_binary_name = true, next_help_heading = "Settings")]
pub struct Settings {
    #[command(flatten)]
    pub game: GameRequest,
    /// Seconds a turn, until LimitTime [default: 7]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub time: Option<Duration>,
    /// Seconds for a whole game, which the bot spreads over its turns
    #[arg(id = "game-time", long, value_name = "S", value_parser = parse_seconds)]
    pub game_time: Option<Duration>,
    /// Milliseconds kept back each turn, for a slow judge or link [default: by the limit]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub margin: Option<Duration>,
    /// A fixed effort a turn, summed over the threads, instead of a clock
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_positive(text, u64::MAX))]
    pub playouts: Option<u64>,
    /// Exit with status 1 at the first ERROR or unknown command
    #[arg(long, switch = ())]
    pub strict: bool,
    /// Exit with status 101 at a fault inside the bot, instead of playing on: for tests
    #[arg(long, switch = ())]
    pub unguarded: bool,
    /// The host's dialect: contest, cloudict, sau, botzone or gtp [default: auto, by the first line]
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<String>,
    /// On Botzone, ask that the process be kept between turns
    #[arg(id = "keep-running", long, switch = ())]
    pub keep_running: bool,
    /// How cells are written: numbers (9,9) or letters (j10) [default: numbers]
    #[arg(long, value_name = "NAME", default_value = "numbers")]
    pub notation: Notation,
    /// Append every line, both ways, to a file that replays as input
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    pub player: players::Options,
    /// Where Battleship experience is stored [default: the user's data folder]
    #[arg(id = "data-dir", long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The team that INFO names [default: yukmok]
    #[arg(long, value_name = "NAME", default_value = "yukmok", value_parser = entry_name)]
    pub team: String,
    /// The department that INFO names [default: yukmok]
    #[arg(long, value_name = "NAME", default_value = "yukmok", value_parser = entry_name)]
    pub department: String,
    /// Whether the input is a log, whose games must not be stored a second time.
    #[arg(skip)]
    pub is_replay: bool,
    /// What these were made from, the highest in rank first.
    #[arg(skip)]
    pub(super) given: Vec<Given>,
}

impl Settings {
    /// The contest's limit.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(7);

    /// For a host of Connect6 alone, whose rules are the standard ones unless others are named.
    pub fn require_connect6(&mut self) {
        let size = self.game.size.filter(|_| self.game.kind() == GameKind::Connect6);
        let rules = self.game.rules.or(Some(RuleSet::Standard));
        self.game = GameRequest { size, rules, ..GameRequest::of(GameKind::Connect6) };
    }

    /// The budget for a move that was `asked` for and is due `limit` later.
    pub fn budget(&self, asked: Instant, limit: Duration) -> Budget<'static> {
        self.playouts.map_or_else(|| Budget::for_turn(asked, limit, self.margin), Budget::playouts)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::parse_from::<_, &str>([])
    }
}

trait Switch {
    /// `--name` is `--name=true`, so that a flag can also turn off what the file turns on.
    fn switch(self, _: ()) -> Self;
}

impl Switch for clap::Arg {
    fn switch(self, (): ()) -> Self {
        let switch =
            self.action(ArgAction::Set).num_args(0..=1).require_equals(true).required(false);
        switch
            .value_name("BOOL")
            .default_value("false")
            .default_missing_value("true")
            .value_parser(yes_or_no)
    }
}

fn yes_or_no(text: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => bail!("{} is neither true nor false", quoted(text)),
    }
}

fn milliseconds(text: &str) -> Result<Duration> {
    parse_count(text).map(Duration::from_millis)
}

/// The judge splits the reply to `INFO` at commas and colons.
fn entry_name(text: &str) -> Result<String> {
    ensure!(!text.is_empty(), "it is empty");
    let breaks_reply = |sign: char| sign.is_control() || matches!(sign, ',' | ':');
    ensure!(!text.contains(breaks_reply), "{} holds a comma, colon or line end", quoted(text));
    Ok(text.to_owned())
}
