//! Two programs fire in turn, one shot each, until a fleet has sunk.

use anyhow::Result;

use super::referee::{BattleshipReferee, logged};
use crate::battleship::rules::Target;
use crate::tools::arena::games::referee::{Referee, Ruling};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Fault, GameTerms, Play, Side};

impl BattleshipReferee {
    /// Gives the winner, or the side at fault. Either way `targets` then holds the fleets that were
    /// placed, A's first, with the shots at them.
    fn fight(
        &self,
        first: Side,
        seats: &mut [Seat],
        targets: &mut Vec<Target>,
    ) -> Result<Side, (Side, Fault)> {
        let fault_of = |side: Side| move |fault| (side, fault);
        for (side, seat) in Side::ALL.into_iter().zip(seats.iter_mut()) {
            self.start(seat).map_err(fault_of(side))?;
            let fleet = self.ask_fleet(seat).map_err(fault_of(side))?;
            targets.push(Target::new(self.placer.variant(), fleet));
        }
        let mut shooter = first;
        loop {
            let target = &mut targets[(!shooter).index()];
            let shot = self.shoot(&mut seats[shooter.index()], target);
            let shot = shot.map_err(fault_of(shooter))?;
            self.report_shot(&mut seats[(!shooter).index()], shot).map_err(fault_of(!shooter))?;
            if target.chart().is_cleared() {
                break;
            }
            shooter = !shooter;
        }
        for side in Side::ALL {
            let target = &targets[(!side).index()];
            self.finish(&mut seats[side.index()], target).map_err(fault_of(side))?;
        }
        Ok(shooter)
    }
}

impl Referee for BattleshipReferee {
    fn terms(&self) -> GameTerms {
        GameTerms::Battleship(self.terms.clone())
    }

    fn play(&self, _pair: u32, first: Side, seats: &mut [Seat]) -> Result<(Ruling, Play)> {
        let mut targets = Vec::new();
        let ruling = match self.fight(first, seats, &mut targets) {
            Ok(winner) => Ruling::Won(winner),
            Err((side, fault)) => Ruling::Forfeit(side, fault),
        };
        let fleets = [0, 1].map(|side| targets.get(side).map(logged).unwrap_or_default());
        Ok((ruling, Play::Battleship { fleets }))
    }
}
