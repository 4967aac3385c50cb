//! The one list of settings, which the flags, the variables and the file all go by.

use std::fs::OpenOptions;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Settings;
use crate::base::text::{parse_count, parse_seconds, quoted};
use crate::battleship;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::players;
use crate::inarow::search::Tuning;

pub const VARIABLE_PREFIX: &str = "YUKMOK_";
const MOST_THREADS: u64 = 1024;
const MOST_MEMORY_MB: u64 = 1 << 20;

pub struct Setting {
    pub name: &'static str,
    /// What the help calls the value. A switch has none.
    pub value_name: Option<&'static str>,
    pub help: &'static str,
    pub apply: fn(&mut Settings, &str) -> Result<()>,
}

impl Setting {
    pub fn is_path(&self) -> bool {
        matches!(self.value_name, Some("FILE" | "DIR"))
    }

    pub fn variable(&self) -> String {
        format!("{VARIABLE_PREFIX}{}", self.name.to_ascii_uppercase().replace('-', "_"))
    }
}

/// Applied in this order, so a setting may be checked against those above it.
pub const CATALOG: &[Setting] = &[
    Setting {
        name: "game",
        value_name: Some("GAME"),
        help: "What a bare START begins: connect6, tictactoe or battleship [default: connect6]",
        apply: |settings, text| set(&mut settings.game.kind, Some(text.parse()?)),
    },
    Setting {
        name: "rules",
        value_name: Some("RULES"),
        help: "Connect6 rules: 2017, 2017-strict, 2018 or standard [default: 2017]",
        apply: |settings, text| {
            let applies = settings.game.kind() == GameKind::Connect6;
            set(&mut settings.game.rules, applies.then_some(text.parse()?))
        },
    },
    Setting {
        name: "size",
        value_name: Some("N|WxH"),
        help: "The size of that game's board [default: the game's own]",
        apply: |settings, text| {
            settings.game.size = Some(text.parse()?);
            match settings.game.kind() {
                GameKind::Connect6 | GameKind::TicTacToe => settings.game.variant().map(drop),
                // The fleet is named later, and the usual one need not fit.
                GameKind::Battleship => {
                    let fleet = Some("1".parse()?);
                    GameRequest { fleet, ..settings.game.clone() }.battleship().map(drop)
                }
            }
        },
    },
    Setting {
        name: "time",
        value_name: Some("S"),
        help: "Seconds a turn, until LimitTime [default: 7]",
        apply: |settings, text| set(&mut settings.time, Some(parse_seconds(text)?)),
    },
    Setting {
        name: "game-time",
        value_name: Some("S"),
        help: "Seconds for a whole game, which the bot spreads over its turns",
        apply: |settings, text| set(&mut settings.game_time, Some(parse_seconds(text)?)),
    },
    Setting {
        name: "margin",
        value_name: Some("MS"),
        help: "Milliseconds kept back each turn, for a slow judge or link [default: by the limit]",
        apply: |settings, text| {
            set(&mut settings.margin, Some(Duration::from_millis(parse_count(text)?)))
        },
    },
    Setting {
        name: "strict",
        value_name: None,
        help: "Exit with status 1 at the first ERROR or unknown command",
        apply: |settings, text| set(&mut settings.strict, switch(text)?),
    },
    Setting {
        name: "protocol",
        value_name: Some("NAME"),
        help: "The host's dialect: contest, cloudict or sau [default: auto, by the first line]",
        apply: |settings, text| {
            settings.protocol = Some(text.to_owned());
            crate::bot::dialects::Protocol::choose(settings, "").map(drop)
        },
    },
    Setting {
        name: "notation",
        value_name: Some("NAME"),
        help: "How cells are written: numbers (9,9) or letters (j10) [default: numbers]",
        apply: |settings, text| set(&mut settings.notation, text.parse()?),
    },
    Setting {
        name: "log",
        value_name: Some("FILE"),
        help: "Append every line, both ways, to a file that replays as input",
        apply: |settings, text| {
            let file = OpenOptions::new().append(true).create(true).open(text);
            file.with_context(|| format!("cannot write to {text:?}"))?;
            set(&mut settings.log, Some(text.into()))
        },
    },
    Setting {
        name: "threads",
        value_name: Some("N"),
        help: "Search threads [default: the cores available]",
        apply: |settings, text| {
            set(&mut settings.player.threads, positive(text, MOST_THREADS)? as usize)
        },
    },
    Setting {
        name: "memory",
        value_name: Some("MB"),
        help: "Cap on the search's memory [default: 512]",
        apply: |settings, text| {
            set(&mut settings.player.memory_mb, positive(text, MOST_MEMORY_MB)? as usize)
        },
    },
    Setting {
        name: "playouts",
        value_name: Some("N"),
        help: "A fixed effort a turn, summed over the threads, instead of a clock",
        apply: |settings, text| set(&mut settings.playouts, Some(positive(text, u64::MAX)?)),
    },
    Setting {
        name: "seed",
        value_name: Some("N"),
        help: "Seeds every random choice [default: random]",
        apply: |settings, text| set(&mut settings.player.seed, parse_count(text)?),
    },
    Setting {
        name: "player",
        value_name: Some("NAME"),
        help: "The strategy: best, or a baseline such as random [default: best]",
        apply: |settings, text| {
            settings.player.name = text.to_ascii_lowercase();
            // A name that only one game knows is refused when another game starts.
            let serves = |kind| try_player(kind, settings);
            serves(settings.game.kind()).or_else(|error| {
                GameKind::ALL.into_iter().map(serves).find(Result::is_ok).unwrap_or(Err(error))
            })
        },
    },
    Setting {
        name: "level",
        value_name: Some("N"),
        help: "1 (beginner), 2 (easy), 3 (medium), 4 (hard) or 5 (full) [default: 5]",
        apply: |settings, text| {
            let is_best = settings.player.name == players::BEST;
            ensure!(is_best, "a baseline has no levels: drop --level or --player");
            set(&mut settings.player.level, Some(text.parse()?))
        },
    },
    Setting {
        name: "weights",
        value_name: Some("FILE"),
        help: "Connect6 evaluator weights to use instead of the embedded ones",
        apply: |settings, text| {
            settings.player.weights = Some(text.into());
            settings.player.load_weights().map(drop)
        },
    },
    Setting {
        name: "tuning",
        value_name: Some("NAME=VALUE,..."),
        help: "Search constants to override, for experiments",
        apply: |settings, text| {
            settings.player.tuning = text.to_owned();
            text.parse::<Tuning>().map(drop)
        },
    },
    Setting {
        name: "data-dir",
        value_name: Some("DIR"),
        help: "Where Battleship experience is stored [default: the user's data folder]",
        apply: |settings, text| set(&mut settings.data_dir, Some(text.into())),
    },
    Setting {
        name: "team",
        value_name: Some("NAME"),
        help: "The team that INFO names [default: yukmok]",
        apply: |settings, text| set(&mut settings.team, entry_name(text)?),
    },
    Setting {
        name: "department",
        value_name: Some("NAME"),
        help: "The department that INFO names [default: yukmok]",
        apply: |settings, text| set(&mut settings.department, entry_name(text)?),
    },
];

fn set<T>(field: &mut T, value: T) -> Result<()> {
    *field = value;
    Ok(())
}

fn positive(text: &str, most: u64) -> Result<u64> {
    let count = parse_count(text)?;
    ensure!(count >= 1, "it must be at least 1");
    ensure!(count <= most, "it must be at most {most}, not {count}");
    Ok(count)
}

fn switch(text: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => bail!("{} is neither true nor false", quoted(text)),
    }
}

/// The judge splits the reply to `INFO` at commas and colons.
fn entry_name(text: &str) -> Result<String> {
    ensure!(!text.is_empty(), "it is empty");
    let breaks_reply = |sign: char| sign.is_control() || matches!(sign, ',' | ':');
    ensure!(!text.contains(breaks_reply), "{} holds a comma, colon or line end", quoted(text));
    Ok(text.to_owned())
}

/// Whether the player, as set so far, can be made for a game of this kind.
fn try_player(kind: GameKind, settings: &Settings) -> Result<()> {
    if kind == GameKind::Battleship {
        let placer = battleship::Placer::new(&Default::default())?;
        return battleship::player::create(&settings.player.name, &placer).map(drop);
    }
    players::create(GameRequest::of(kind).variant()?, &settings.player).map(drop)
}
