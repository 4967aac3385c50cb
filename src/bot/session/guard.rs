//! Keeps a faulty player from forfeiting a game.

use std::panic::{self, AssertUnwindSafe};
use std::process;

use anyhow::Result;

use crate::base::budget::Budget;
use crate::bot::players::{self, Options};
use crate::inarow::baselines::ClassicPlayer;
use crate::inarow::player::{Analysis, Decision, Player};
use crate::inarow::rules::{Game, Turn, Variant, Verdict};
use crate::os::stderr;

/// The status with which Rust ends a program that panics.
const PANICKED: i32 = 101;

/// Makes every panic a note on stderr. If `unguarded`, the first one also ends the process, so that
/// a test notices a panic which the bot would have survived.
pub fn report_panics(unguarded: bool) {
    // The usual hook writes to stderr itself, where it could block or be read as a move.
    panic::set_hook(Box::new(move |panic| {
        stderr::write(panic.to_string().replace('\n', " "));
        if unguarded {
            stderr::flush();
            process::exit(PANICKED);
        }
    }));
}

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

    fn ask<T>(&mut self, game: &Game, ask: impl FnOnce(&mut dyn Player) -> T) -> Option<T> {
        let work = || {
            if self.has_failed {
                self.player = players::create(game.variant(), &self.options).ok()?;
            }
            Some(ask(self.player.as_mut()))
        };
        let answer = panic::catch_unwind(AssertUnwindSafe(work)).ok().flatten();
        self.has_failed = answer.is_none();
        answer
    }
}

impl Player for Guarded {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        let checked = |player: &mut dyn Player| {
            let decision = player.choose(game, budget);
            let (turn, is_whole) = (&decision.turn, decision.turn.len() == game.stones_left());
            assert!(is_whole && game.clone().play_turn(turn).is_ok(), "{turn:?} is no legal turn");
            decision
        };
        self.ask(game, checked).unwrap_or_else(|| {
            stderr::write("the player failed, so a simpler one chose this turn");
            Decision { turn: fallback(game, self.options.seed), analysis: None }
        })
    }

    fn ponder(&mut self, game: &Game, budget: Budget) {
        self.ask(game, |player| player.ponder(game, budget));
    }

    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        self.ask(game, |player| player.analyze(game, budget, top)).unwrap_or_default()
    }
}

/// A turn that wins, or else that of the `classic` baseline, changed if it would make a losing
/// overline. This shares no code with the search.
fn fallback(game: &Game, seed: u64) -> Turn {
    let usual = ClassicPlayer::new(seed).choose(game, Budget::UNLIMITED).turn;
    let empty = game.board().empty();
    let pairs = empty.into_iter().flat_map(|a| empty.into_iter().map(move |b| [a, b]));
    let turns = pairs.filter(|[a, b]| a <= b).map(|[a, b]| match a == b {
        true => Turn::from_iter([a]),
        false => Turn::from([a, b]),
    });
    let merit = |turn: &Turn| {
        let verdict = game.judge(turn);
        let in_common = [0, 1].map(|stone| usual.get(stone).is_some_and(|it| turn.contains(it)));
        (verdict == Some(Verdict::Win), verdict.is_none(), in_common)
    };
    turns.filter(|turn| turn.len() == game.stones_left()).max_by_key(merit).unwrap_or(usual)
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;
    use crate::inarow::notation::parse_cells;
    use crate::inarow::rules::{Cell, RuleSet};

    /// Plays these cells whatever the position, or panics.
    struct Faulty(Option<Vec<Cell>>);

    impl Player for Faulty {
        fn choose(&mut self, _: &Game, _: Budget) -> Decision {
            let cells = self.0.as_ref().expect("a panic on purpose");
            Decision { turn: cells.iter().copied().collect(), analysis: None }
        }
    }

    fn guarded(fault: Option<Vec<Cell>>) -> Guarded {
        let options = Options::default().named("random");
        Guarded { player: Box::new(Faulty(fault)), options, has_failed: false }
    }

    fn game(rules: RuleSet, stones: &str) -> Game {
        let variant = Variant::full_connect6(rules);
        Game::from_cells(variant, &[], &parse_cells(stones, variant).unwrap()).unwrap()
    }

    #[test]
    fn every_fault_ends_in_a_legal_turn_and_a_new_player() {
        let variant = Variant::connect6(9, RuleSet::Standard).unwrap();
        let [block, taken, free, outside] = [3, 4, 5, 9].map(|x| Cell::new(x, 4));
        let game = Game::from_cells(variant, &[block], &[taken]).unwrap();
        let illegal = [block, taken, free, outside].map(|second| Some(vec![free, second]));
        for fault in [None, Some(vec![]), Some(vec![free])].into_iter().chain(illegal) {
            let mut guarded = guarded(fault.clone());
            for fails in [true, false] {
                let turn = guarded.choose(&game, Budget::playouts(1)).turn;
                assert_eq!((turn.len(), guarded.has_failed), (2, fails), "{fault:?}");
                game.clone().play_turn(&turn).unwrap();
            }
        }
    }

    #[test]
    fn the_turn_after_a_panic_takes_a_win_and_makes_no_overline() {
        let five = "1,4 10,10 12,12 1,5 1,6 14,10 16,3 1,7 1,8 10,1 18,18";
        let split_four = "1,4 10,10 12,12 1,5 1,8 14,10 16,3 1,9 5,0 10,1 18,18";
        // The only gap in Black's line makes seven, and White has closed the far ends.
        let only_seven = "1,1 1,0 1,8 1,2 1,3 14,10 16,3 1,4 1,6 10,1 18,18 1,7 9,9 5,18 18,7";
        for (stones, verdict) in
            [(five, Some(Verdict::Win)), (split_four, Some(Verdict::Win)), (only_seven, None)]
        {
            let game = game(RuleSet::Contest2018, stones);
            let classic = ClassicPlayer::new(1).choose(&game, Budget::UNLIMITED).turn;
            assert_ne!(game.judge(&classic), verdict, "{stones}");
            let turn = guarded(None).choose(&game, Budget::UNLIMITED).turn;
            assert_eq!(game.judge(&turn), verdict, "{stones}");
        }
    }

    /// The hook ends the process, so the test runs itself again in another.
    #[test]
    fn a_fault_that_would_be_survived_ends_an_unguarded_process() {
        if let Ok(unguarded) = env::var("GUARD_TEST") {
            report_panics(unguarded == "true");
            guarded(Some(vec![])).choose(&game(RuleSet::Standard, ""), Budget::UNLIMITED);
            return stderr::flush();
        }
        for (unguarded, status) in [("false", 0), ("true", PANICKED)] {
            let mut again = Command::new(env::current_exe().unwrap());
            let output = again
                .arg("ends_an_unguarded_process")
                .env("GUARD_TEST", unguarded)
                .output()
                .unwrap();
            assert_eq!(output.status.code(), Some(status));
            let went_on = String::from_utf8_lossy(&output.stdout).contains("test result");
            assert_eq!(went_on, status == 0);
        }
    }
}
