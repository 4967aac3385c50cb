//! Every setting, with its help and its parser.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::values::Settings;
use crate::base::text::{Notation, parse_count, parse_positive, parse_seconds, quoted};
use crate::bot::dialects::Protocol;
use crate::bot::game_request::{GameKind, Size};
use crate::bot::level::Level;
use crate::bot::players;
use crate::connect6::Tuning;
use crate::inarow::rules::RuleSet;

pub struct Setting {
    pub name: &'static str,
    /// What stands for the value in `--help`. `BOOL` makes it a switch, and `FILE` or `DIR` a path.
    pub value_name: &'static str,
    pub help: &'static str,
    pub set: fn(&mut Settings, &str) -> Result<()>,
}

macro_rules! settings {
    ($(#[doc = $help:literal] $name:literal $value:literal: $($field:ident).+ = $parse:expr;)*) => {
        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: $name,
            value_name: $value,
            help: $help,
            set: |settings, text| $parse(text).map(|value| settings.$($field).+ = value.into()),
        }),*];
    };
}

settings! {
    /// What a bare START begins: connect6, tictactoe or battleship [default: connect6]
    "game" "GAME": game.kind = str::parse::<GameKind>;
    /// Connect6 rules: 2017, 2017-strict, 2018 or standard [default: 2017]
    "rules" "RULES": game.rules = str::parse::<RuleSet>;
    /// The size of the board [default: the game's own]
    "size" "N|WxH": game.size = str::parse::<Size>;
    /// Seconds a turn, until LimitTime [default: 7]
    "time" "S": time = parse_seconds;
    /// Seconds for a whole game, which the bot spreads over its turns
    "game-time" "S": game_time = parse_seconds;
    /// Milliseconds kept back each turn, for a slow judge or link [default: by the limit]
    "margin" "MS": margin = |text| parse_count(text).map(Duration::from_millis);
    /// A fixed effort a turn, summed over the threads, instead of a clock
    "playouts" "N": playouts = |text| parse_positive(text, u64::MAX);
    /// Think on the opponent's time
    "ponder" "BOOL": ponder = yes_or_no;
    /// Exit with status 1 at the first ERROR or unknown command
    "strict" "BOOL": strict = yes_or_no;
    /// Exit with status 101 at a fault inside the bot, instead of playing on: for tests
    "unguarded" "BOOL": unguarded = yes_or_no;
    /// The host's dialect: contest, cloudict, sau, botzone or gtp [default: auto, by the first line]
    "protocol" "NAME": protocol = Protocol::named;
    /// On Botzone, ask that the process be kept between turns
    "keep-running" "BOOL": keep_running = yes_or_no;
    /// How cells are written: numbers (9,9) or letters (j10) [default: numbers]
    "notation" "NAME": notation = str::parse::<Notation>;
    /// Append every line, both ways, to a file that replays as input
    "log" "FILE": log = path;
    /// The strategy: best, or a baseline such as random [default: best]
    "player" "NAME": player.name = players::parse_name;
    /// 1 (beginner), 2 (easy), 3 (medium), 4 (hard) or 5 (full) [default: 5]
    "level" "N": player.level = str::parse::<Level>;
    /// Search threads [default: the cores available]
    "threads" "N": player.threads = |text| parse_positive(text, 1024_usize);
    /// Cap on the search's memory [default: 512]
    "memory" "MB": player.memory_mb = |text| parse_positive(text, 1_usize << 20);
    /// Seeds every random choice [default: random]
    "seed" "N": player.seed = parse_count::<u64>;
    /// Connect6 evaluator weights to use instead of the embedded ones
    "weights" "FILE": player.weights = path;
    /// The opening book, or none [default: the embedded one]
    "book" "FILE|none": player.book = path;
    /// Search constants to override, for experiments
    "tuning" "NAME=VALUE,...": player.tuning = str::parse::<Tuning>;
    /// Where Battleship experience is stored [default: the user's data folder]
    "data-dir" "DIR": data_dir = path;
    /// The team that INFO names [default: yukmok]
    "team" "NAME": team = entry_name;
    /// The department that INFO names [default: yukmok]
    "department" "NAME": department = entry_name;
}

impl Setting {
    pub fn named(name: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.name == name)
    }

    pub fn is_path(&self, value: &str) -> bool {
        matches!(self.value_name, "FILE" | "DIR")
            || self.value_name == "FILE|none" && !players::is_none(value.as_ref())
    }
}

fn yes_or_no(text: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => bail!("{} is neither true nor false", quoted(text)),
    }
}

fn path(text: &str) -> Result<PathBuf> {
    ensure!(!text.is_empty(), "it is empty");
    Ok(text.into())
}

/// The judge splits the reply to `INFO` at commas and colons.
fn entry_name(text: &str) -> Result<String> {
    ensure!(!text.is_empty(), "it is empty");
    let breaks_reply = |sign: char| sign.is_control() || matches!(sign, ',' | ':');
    ensure!(!text.contains(breaks_reply), "{} holds a comma, colon or line end", quoted(text));
    Ok(text.to_owned())
}
