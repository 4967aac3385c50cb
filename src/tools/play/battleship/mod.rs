//! A sitting of Battleship: against the bot, or beside a game on paper.

mod duel;
mod paper;
mod placing;
mod view;

use anyhow::{Result, ensure};

use super::args::Args;
use super::console::Console;
use crate::bot::settings::Settings;

pub fn play(console: &mut Console, args: &Args, settings: &Settings) -> Result<()> {
    ensure!(!args.two_players, "two people cannot hide their fleets on one screen");
    ensure!(
        args.blocks.is_none() && args.resume.is_none() && !args.eval,
        "battleship takes no --blocks, --resume or --eval"
    );
    if args.paper {
        paper::play(console, settings)
    } else {
        duel::play(console, args.side, settings)
    }
}
