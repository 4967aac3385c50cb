//! The comments that give a `--log` its meaning. The host's commands stand between them as they
//! came, so a log replays as input.

use anyhow::{Result, ensure};

use crate::inarow::notation::{Point, parse_points};

pub const VERSION: u32 = 1;
pub const HEADER: &str = "# yukmok log ";
pub const SETTING: &str = "# setting ";
pub const PLAYED: &str = "# played ";
/// After the time of a comment: a line of the bot's reply.
pub const REPLY: &str = "<";
/// After the time of a comment: why a command was refused, where the reply does not say so.
pub const NOTE: &str = "!";

/// A comment that matters to whoever reads the log back.
#[derive(Debug, PartialEq, Eq)]
pub enum Entry {
    /// A run of the bot begins.
    Header,
    Setting {
        name: String,
        value: String,
    },
    /// The stones that the bot answered with.
    Played(Vec<Point>),
    /// The command above changed nothing.
    Refused,
}

impl Entry {
    pub fn is_header(line: &str) -> bool {
        matches!(Self::parse(line), Ok(Some(Self::Header)))
    }

    /// `None` for any other comment.
    pub fn parse(line: &str) -> Result<Option<Self>> {
        let line = line.trim().replace(char::is_whitespace, " ");
        // After a full disk, release 0.2.0 wrote the next header on the end of a torn line.
        let glued = line.rsplit_once(HEADER).filter(|(_, rest)| rest.contains(", Unix time "));
        if let Some(rest) = glued.map(|(_, rest)| rest).or(line.strip_prefix(HEADER)) {
            let version = rest.split_once(':').and_then(|(version, _)| version.parse::<u32>().ok());
            let Some(version) = version else { return Ok(None) };
            ensure!(version <= VERSION, "this log has version {version}: it needs a newer yukmok");
            return Ok(Some(Self::Header));
        }
        if let Some((name, value)) = line.strip_prefix(SETTING).and_then(|s| s.split_once('=')) {
            let (name, value) = (name.trim().into(), value.trim().into());
            return Ok(Some(Self::Setting { name, value }));
        }
        if let Some(turn) = line.strip_prefix(PLAYED) {
            return Ok(parse_points(turn).ok().map(Self::Played));
        }
        Ok(is_refusal(&line).then_some(Self::Refused))
    }
}

fn is_refusal(line: &str) -> bool {
    match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["#", time, ..] if time.parse::<f64>().is_err() => false,
        ["#", _, NOTE, _] => true,
        // GTP's refusals begin with a question mark.
        ["#", _, REPLY, word] => word == "ERROR" || word.starts_with('?'),
        _ => false,
    }
}
