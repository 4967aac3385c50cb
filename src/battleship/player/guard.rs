//! Keeps a faulty player from forfeiting a game.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Player;
use super::simple::Hunter;

pub struct Guarded(pub Box<dyn Player>);

impl Guarded {
    /// Where the player panics, [`Hunter`] is asked instead.
    pub fn ask<T>(&mut self, mut ask: impl FnMut(&mut dyn Player) -> T) -> T {
        catch_unwind(AssertUnwindSafe(|| ask(&mut *self.0))).unwrap_or_else(|_| ask(&mut Hunter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;
    use crate::base::random::{self, Random};
    use crate::battleship::Placer;
    use crate::battleship::rules::{Cell, Chart, Fleet, Target, Variant};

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
        let mut target = Target::new(
            &variant,
            player.ask(|it| it.hide(&Placer::new(&variant).unwrap(), random)),
        );
        while !target.chart().is_cleared() {
            let shot = player.ask(|it| it.aim(target.chart(), Budget::UNLIMITED, random));
            assert!(target.chart().is_open(shot));
            target.fire(shot);
        }
    }
}
