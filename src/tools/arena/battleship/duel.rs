//! Two programs fire in turn, one shot each, until a fleet has sunk.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Flags, Sea, Terms, exchange};
use crate::battleship::rules::{Target, Variant};
use crate::bot::game_request::Size;
use crate::tools::arena::entrant::{Entrant, Protocol, Side};
use crate::tools::arena::fault::Fault;
use crate::tools::arena::plan::GamePlan;
use crate::tools::arena::record::Play;
use crate::tools::arena::referee::{Ending, Referee};
use crate::tools::arena::seat::Seat;

/// A's fleet and B's, each with the shots at it. A forfeit may come before a fleet is placed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    seas: [Sea; 2],
}

impl Duel {
    pub fn fingerprint(&self) -> String {
        let [a, b] = &self.seas;
        [&a.fleet, &a.shots, &b.fleet, &b.shots].map(String::as_str).join(";")
    }
}

pub struct DuelReferee {
    terms: Terms,
    variant: Variant,
}

impl DuelReferee {
    pub fn new(size: Option<Size>, flags: &Flags, entrants: [&Entrant; 2]) -> Result<Self> {
        let is_spoken = entrants.iter().all(|entrant| entrant.protocol == Protocol::Contest);
        ensure!(is_spoken, "the cloudict and sau protocols know no Battleship");
        let terms = Terms::new(size, flags)?;
        Ok(Self { variant: terms.variant()?, terms })
    }

    /// The winner, or the side at fault. `targets` gains A's fleet, then B's.
    fn fight(
        &self,
        first: Side,
        seats: &mut [Seat; 2],
        targets: &mut Vec<Target>,
    ) -> Result<Side, (Side, Fault)> {
        let blame = |side: Side| move |fault| (side, fault);
        for (side, seat) in Side::ALL.into_iter().zip(seats.iter_mut()) {
            exchange::start(seat, &self.variant).map_err(blame(side))?;
            let fleet = exchange::ask_fleet(seat, &self.variant).map_err(blame(side))?;
            targets.push(Target::new(&self.variant, fleet));
        }
        let mut shooter = first;
        loop {
            let target = &mut targets[(!shooter).index()];
            let shot = exchange::shoot(&mut seats[shooter.index()], target, &self.terms);
            let shot = shot.map_err(blame(shooter))?;
            exchange::report_shot(&mut seats[(!shooter).index()], shot).map_err(blame(!shooter))?;
            if target.chart().is_cleared() {
                break;
            }
            shooter = !shooter;
        }
        for side in Side::ALL {
            let target = &targets[(!side).index()];
            exchange::finish(&mut seats[side.index()], target, &self.terms).map_err(blame(side))?;
        }
        Ok(shooter)
    }
}

impl Referee for DuelReferee {
    fn plan(&self) -> GamePlan {
        GamePlan::Battleship(self.terms.clone())
    }

    fn play(&self, _pair: u32, first: Side, seats: &mut [Seat; 2]) -> Result<(Ending, Play)> {
        let mut targets = Vec::new();
        let ending = match self.fight(first, seats, &mut targets) {
            Ok(winner) => Ending::Won(winner),
            Err((side, fault)) => Ending::Forfeit(side, fault),
        };
        let seas = [0, 1].map(|side| targets.get(side).map(Sea::of).unwrap_or_default());
        Ok((ending, Play::Battleship(Duel { seas })))
    }
}
