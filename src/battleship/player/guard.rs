//! Keeps a faulty player from forfeiting a game.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

use super::Player;
use super::simple::Hunter;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::aim::RatedShot;
use crate::battleship::learning::FinishedGame;
use crate::battleship::placer::Placer;
use crate::battleship::rules::{Cell, Chart, Fleet};

/// Where the player that it wraps panics, [`Hunter`] stands in.
pub struct Guarded(pub Box<dyn Player>);

impl Guarded {
    fn attempt<T>(&mut self, mut act: impl FnMut(&mut dyn Player) -> T) -> T {
        catch_unwind(AssertUnwindSafe(|| act(&mut *self.0))).unwrap_or_else(|_| act(&mut Hunter))
    }
}

impl Player for Guarded {
    fn aim(&mut self, chart: &Chart, budget: Budget, random: &mut Random) -> Cell {
        self.attempt(|player| player.aim(chart, budget, random))
    }

    fn rate_shots(
        &self,
        chart: &Chart,
        budget: Budget,
        random: &mut Random,
    ) -> Result<Vec<RatedShot>> {
        self.0.rate_shots(chart, budget, random)
    }

    fn hide(&mut self, placer: &Placer, random: &mut Random) -> Fleet {
        self.attempt(|player| player.hide(placer, random))
    }

    fn guess(&mut self, chart: &Chart, random: &mut Random) -> Option<Fleet> {
        self.attempt(|player| player.guess(chart, random))
    }

    fn learn(&mut self, game: &FinishedGame) {
        self.attempt(|player| player.learn(game));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random;
    use crate::battleship::rules::{Target, Variant};

    struct Faulty;

    impl Player for Faulty {
        fn aim(&mut self, _: &Chart, _: Budget, _: &mut Random) -> Cell {
            panic!("on purpose")
        }

        fn hide(&mut self, _: &Placer, _: &mut Random) -> Fleet {
            panic!("on purpose")
        }
    }

    #[test]
    fn a_player_that_always_panics_still_hides_and_sinks_a_fleet() {
        let (variant, random) = (Variant::default(), &mut random::seeded(1, 0));
        let mut player = Guarded(Box::new(Faulty));
        let mut target =
            Target::new(&variant, player.hide(&Placer::new(&variant).unwrap(), random));
        while !target.chart().is_cleared() {
            let shot = player.aim(target.chart(), Budget::UNLIMITED, random);
            assert!(target.chart().is_open(shot));
            target.fire(shot);
        }
    }
}
