//! The flags that choose a game of Battleship.

use anyhow::Result;
use clap::Args;

use crate::battleship::Placer;
use crate::bot::game_request::{GameKind, GameRequest, Lengths, Size, Touch};
use crate::tools::matches::log_format::BattleshipTerms;

#[derive(Args, Default, PartialEq)]
pub struct BattleshipFlags {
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

impl BattleshipFlags {
    /// Fails unless the fleet fits the board.
    pub fn terms(&self, size: Option<Size>) -> Result<BattleshipTerms> {
        let (fleet, touch) = (self.fleet.clone(), self.touch);
        let request = GameRequest { size, fleet, touch, ..GameRequest::of(GameKind::Battleship) };
        let variant = request.battleship()?;
        Placer::new(&variant)?;
        Ok(BattleshipTerms {
            size: variant.board().to_string(),
            fleet: variant.fleet_text(),
            touch: variant.touch_text().to_owned(),
            no_lengths: self.no_lengths,
            reveal: self.reveal,
        })
    }
}
