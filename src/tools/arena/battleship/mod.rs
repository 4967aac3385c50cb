//! Battleship in the arena: [`duel`]s between two programs, and [`shoot`] for one side alone.

pub mod duel;
mod exchange;
mod placement;
pub mod shoot;

use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::{Deserialize, Serialize};

use crate::battleship::Placer;
use crate::battleship::rules::{Cell, Target, Variant};
use crate::bot::game_request::{GameKind, GameRequest, Lengths, Size, Touch};

#[derive(Args, Default, PartialEq)]
#[group(id = "sea")]
pub struct Flags {
    /// Battleship's ships, by their lengths [default: 5,4,3,2,2]
    #[arg(long, value_name = "N,N,…")]
    fleet: Option<Lengths>,
    /// Whether ships may touch [default: yes]
    #[arg(long, value_name = "yes|no")]
    touch: Option<Touch>,
    /// Report a sinking without the ship's length
    #[arg(long)]
    no_lengths: bool,
    /// Show the opponent's fleet with REVEAL after each game
    #[arg(long)]
    reveal: bool,
}

/// The flags with their defaults filled in, as the log keeps them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Terms {
    size: String,
    fleet: String,
    touch: String,
    no_lengths: bool,
    reveal: bool,
}

impl Terms {
    /// Fails unless the fleet fits the board.
    fn new(size: Option<Size>, flags: &Flags) -> Result<Self> {
        let variant = Self::request(size, flags.fleet.clone(), flags.touch)?;
        Placer::new(&variant)?;
        Ok(Self {
            size: variant.board().to_string(),
            fleet: variant.fleet_text(),
            touch: variant.touch_text().to_owned(),
            no_lengths: flags.no_lengths,
            reveal: flags.reveal,
        })
    }

    fn variant(&self) -> Result<Variant> {
        Self::request(
            Some(self.size.parse()?),
            Some(self.fleet.parse()?),
            Some(self.touch.parse()?),
        )
    }

    fn request(
        size: Option<Size>,
        fleet: Option<Lengths>,
        touch: Option<Touch>,
    ) -> Result<Variant> {
        GameRequest { size, fleet, touch, ..GameRequest::of(GameKind::Battleship) }.battleship()
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, fleet {}, touch {}", self.size, self.fleet, self.touch)?;
        let extras = [(self.no_lengths, "no lengths"), (self.reveal, "revealed")];
        extras.iter().filter(|extra| extra.0).try_for_each(|extra| write!(f, ", {}", extra.1))
    }
}

/// One fleet and the shots at it, as the protocol writes them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sea {
    fleet: String,
    shots: String,
}

impl Sea {
    fn of(target: &Target) -> Self {
        let shots: Vec<String> =
            target.chart().shots().iter().map(|shot| shot.0.to_string()).collect();
        Self { fleet: target.fleet().to_string(), shots: shots.join(" ") }
    }

    fn shots(&self) -> impl Iterator<Item = Result<Cell>> {
        self.shots.split_whitespace().map(str::parse)
    }
}
