//! Two programs fire in turn, one shot each, until a fleet has sunk.

use anyhow::{Result, ensure};

use super::exchange;
use super::flags::BattleshipFlags;
use crate::battleship::rules::{Target, Variant};
use crate::bot::dialects::Protocol;
use crate::bot::game_request::Size;
use crate::tools::arena::games::referee::{Referee, Ruling};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{BattleshipTerms, Entrant, Fault, GameTerms, Play, Side};

pub struct DuelReferee {
    terms: BattleshipTerms,
    variant: Variant,
}

impl DuelReferee {
    pub fn new(size: Option<Size>, flags: &BattleshipFlags, entrants: &[Entrant]) -> Result<Self> {
        let is_spoken = entrants.iter().all(|entrant| entrant.protocol == Protocol::Contest);
        ensure!(is_spoken, "only the contest protocol knows Battleship");
        let terms = flags.terms(size)?;
        Ok(Self { variant: terms.variant()?, terms })
    }

    /// The winner, or the side at fault. `targets` gains A's fleet, then B's.
    fn fight(
        &self,
        first: Side,
        seats: &mut [Seat],
        targets: &mut Vec<Target>,
    ) -> Result<Side, (Side, Fault)> {
        let fault_of = |side: Side| move |fault| (side, fault);
        for (side, seat) in Side::ALL.into_iter().zip(seats.iter_mut()) {
            exchange::start(seat, &self.variant).map_err(fault_of(side))?;
            let fleet = exchange::ask_fleet(seat, &self.variant).map_err(fault_of(side))?;
            targets.push(Target::new(&self.variant, fleet));
        }
        let mut shooter = first;
        loop {
            let target = &mut targets[(!shooter).index()];
            let shot = exchange::shoot(&mut seats[shooter.index()], target, &self.terms);
            let shot = shot.map_err(fault_of(shooter))?;
            exchange::report_shot(&mut seats[(!shooter).index()], shot)
                .map_err(fault_of(!shooter))?;
            if target.chart().is_cleared() {
                break;
            }
            shooter = !shooter;
        }
        for side in Side::ALL {
            let target = &targets[(!side).index()];
            exchange::finish(&mut seats[side.index()], target, &self.terms)
                .map_err(fault_of(side))?;
        }
        Ok(shooter)
    }
}

impl Referee for DuelReferee {
    fn terms(&self) -> GameTerms {
        GameTerms::Battleship(self.terms.clone())
    }

    fn play(&self, _pair: u32, first: Side, seats: &mut [Seat]) -> Result<(Ruling, Play)> {
        let mut targets = Vec::new();
        let ruling = match self.fight(first, seats, &mut targets) {
            Ok(winner) => Ruling::Won(winner),
            Err((side, fault)) => Ruling::Forfeit(side, fault),
        };
        let fleets = [0, 1].map(|side| targets.get(side).map(exchange::logged).unwrap_or_default());
        Ok((ruling, Play::Battleship { fleets }))
    }
}
