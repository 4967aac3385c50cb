//! How a program is to be run, as flags and a tournament's file give it.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;
use serde::Deserialize;

use crate::bot::dialects::Protocol;
use crate::tools::matches::log_format::{Entrant, Seconds};

/// Whatever is left out falls back on the flags for all programs.
#[derive(Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct EntrantFlags {
    #[arg(skip)]
    pub command: String,
    #[arg(skip)]
    pub name: Option<String>,
    /// Seconds a turn for each program, or `none` for no limit [default: 1, or none with
    /// --game-time]
    #[arg(long, value_name = "S")]
    pub time: Option<TimeLimit>,
    /// Seconds for all of a program's turns in one game [default: none]
    #[arg(long, value_name = "S")]
    pub game_time: Option<TimeLimit>,
    /// The protocol that the programs speak [default: contest]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    pub protocol: Option<Protocol>,
    /// The folder that the programs run in, and that their commands start from
    #[arg(long, value_name = "DIR")]
    #[serde(alias = "folder")]
    pub dir: Option<PathBuf>,
    /// A line to send after each launch, such as "depth 4"; may be repeated
    #[arg(long, value_name = "LINE")]
    pub init: Vec<String>,
    /// For programs that read LimitTime as a whole number, as the contest's skeleton does: take
    /// whole seconds only, and send a large limit where there is no clock
    #[arg(long)]
    pub whole_seconds: bool,
    /// Let Botzone bots ask to stay for their next turn; their input then has no end
    #[arg(long)]
    pub keep_running: bool,
}

impl EntrantFlags {
    pub fn entrant(self, all: &Self) -> Result<Entrant> {
        let game_time = self.game_time.or(all.game_time).and_then(|limit| limit.0);
        let default_time = game_time.is_none().then_some(Seconds(1.0));
        let entrant = Entrant {
            command: self.command,
            name: self.name,
            dir: self.dir.or_else(|| all.dir.clone()),
            protocol: self.protocol.or(all.protocol).unwrap_or_default(),
            init: [&all.init[..], &self.init].concat(),
            time: self.time.or(all.time).map_or(default_time, |limit| limit.0),
            game_time,
            whole_seconds: self.whole_seconds || all.whole_seconds,
            keep_running: self.keep_running || all.keep_running,
        };
        let fraction = entrant.time.into_iter().chain(game_time).find(|it| it.0.fract() != 0.0);
        if let Some(time) = fraction.filter(|_| entrant.reads_whole_seconds()) {
            let why = if entrant.whole_seconds { "" } else { " speaks GTP, which" };
            bail!("`{}`{why} takes whole seconds only, not {time}", entrant.label());
        }
        Ok(entrant)
    }
}

/// Seconds, or `none` for no limit.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct TimeLimit(pub Option<Seconds>);

impl FromStr for TimeLimit {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(if text.eq_ignore_ascii_case("none") { None } else { Some(text.parse()?) }))
    }
}

impl TryFrom<toml::Value> for TimeLimit {
    type Error = anyhow::Error;

    fn try_from(value: toml::Value) -> Result<Self> {
        match value {
            toml::Value::Integer(seconds) => seconds.to_string().parse(),
            toml::Value::Float(seconds) => seconds.to_string().parse(),
            other => other.as_str().unwrap_or_default().parse(),
        }
    }
}
