//! Keeps a faulty player from forfeiting a game.

use std::panic::{self, AssertUnwindSafe};

use anyhow::Result;

use crate::base::budget::Budget;
use crate::base::stderr;
use crate::bot::players::{self, Options};
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::{Game, Variant};

/// The stand-in, which shares no code with the search and answers at once.
const SUBSTITUTE: &str = "classic";

/// Gives a legal turn even if the player that it wraps panics or returns an illegal one.
pub struct Guarded {
    player: Box<dyn Player>,
    options: Options,
    /// The player is replaced on the next turn: freeing its memory now could make the reply late.
    has_failed: bool,
}

impl Guarded {
    pub fn new(variant: Variant, options: &Options) -> Result<Self> {
        let player = players::create(variant, options)?;
        Ok(Self { player, options: options.clone(), has_failed: false })
    }
}

impl Player for Guarded {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        let own = if_legal(game, || {
            if self.has_failed {
                self.player = players::create(game.variant(), &self.options).ok()?;
            }
            Some(self.player.choose(game, budget))
        });
        self.has_failed = own.is_none();
        own.unwrap_or_else(|| {
            stderr::write("the player failed, so a simpler one chose this turn");
            let options = self.options.named(SUBSTITUTE);
            let substitute = || players::create(game.variant(), &options).ok();
            if_legal(game, || Some(substitute()?.choose(game, budget))).unwrap_or_else(|| {
                let turn = game.board().empty().into_iter().take(game.stones_left()).collect();
                Decision { turn, analysis: None }
            })
        })
    }
}

fn if_legal(game: &Game, choose: impl FnOnce() -> Option<Decision>) -> Option<Decision> {
    let decision = panic::catch_unwind(AssertUnwindSafe(choose)).ok()??;
    let is_whole = decision.turn.len() == game.stones_left();
    (is_whole && game.clone().play_turn(&decision.turn).is_ok()).then_some(decision)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::settings::Settings;
    use crate::inarow::rules::{Cell, RuleSet};

    /// Plays these cells whatever the position, or panics.
    struct Faulty(Option<Vec<Cell>>);

    impl Player for Faulty {
        fn choose(&mut self, _: &Game, _: Budget) -> Decision {
            let cells = self.0.as_ref().expect("a panic on purpose");
            Decision { turn: cells.iter().copied().collect(), analysis: None }
        }
    }

    #[test]
    fn every_fault_ends_in_a_legal_turn_and_a_new_player() {
        let variant = Variant::connect6(9, RuleSet::Standard).unwrap();
        let [block, taken, free, outside] = [3, 4, 5, 9].map(|x| Cell::new(x, 4));
        let game = Game::from_cells(variant, &[block], &[taken]).unwrap();
        let illegal = [block, taken, free, outside].map(|second| Some(vec![free, second]));
        for fault in [None, Some(vec![]), Some(vec![free])].into_iter().chain(illegal) {
            let options = Options { name: "random".to_owned(), ..Settings::default().player };
            let player = Box::new(Faulty(fault.clone()));
            let mut guarded = Guarded { player, options, has_failed: false };
            for fails in [true, false] {
                let turn = guarded.choose(&game, Budget::playouts(1)).turn;
                assert_eq!((turn.len(), guarded.has_failed), (2, fails), "{fault:?}");
                game.clone().play_turn(&turn).unwrap();
            }
        }
    }
}
