//! GTP's time: main time, then periods in each of which a number of stones is due.

use std::time::Duration;

use crate::bot::session::Command;
use crate::inarow::rules::Color;

/// More turns than one side has in any game.
const MOST_TURNS: u32 = 100;
/// Before periods, a turn may take this fraction of the main time that is left.
const MAIN_SHARE: u32 = 20;

#[derive(Default)]
pub struct Clock {
    /// `None` for no limit.
    main: Option<Duration>,
    /// A stone's share of a period, unless the game is lost when the main time ends.
    overtime: Option<Duration>,
    /// For each side, the time left and the stones due in it, as told since its last stone.
    left: [Option<(Duration, u32)>; 2],
}

impl Clock {
    pub fn new(main: Duration, period: Duration, stones: u32) -> Self {
        let is_unlimited = !period.is_zero() && stones == 0;
        let overtime = period.checked_div(stones).filter(|share| !share.is_zero());
        Self { main: (!is_unlimited).then_some(main), overtime, left: [None; 2] }
    }

    pub fn at_start(&mut self) -> Command {
        self.left = [None; 2];
        self.main.map_or(Command::SetClock { turn: None, game: None }, |main| {
            self.in_main_time(main, MOST_TURNS)
        })
    }

    pub fn note(&mut self, side: Color, time: Duration, stones: u32) {
        self.left[side.index()] = Some((time, stones));
    }

    /// `None` if there is no news, and the session's own count holds.
    pub fn before_stone(&mut self, side: Color) -> Option<Command> {
        let (time, stones) = self.left[side.index()].take()?;
        Some(match time.checked_div(stones) {
            Some(share) => Command::SetClock { turn: Some(share), game: None },
            None => self.in_main_time(time, MAIN_SHARE),
        })
    }

    /// A whole turn is searched within the time of its first stone.
    fn in_main_time(&self, main: Duration, turns: u32) -> Command {
        let turn = self.overtime.map(|share| share.saturating_add(main / turns));
        Command::SetClock { turn, game: turn.is_none().then_some(main) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(turn: Option<u64>, game: Option<u64>) -> Command {
        let [turn, game] = [turn, game].map(|seconds| seconds.map(Duration::from_secs));
        Command::SetClock { turn, game }
    }

    fn clock(main: u64, period: u64, stones: u32) -> Clock {
        Clock::new(Duration::from_secs(main), Duration::from_secs(period), stones)
    }

    #[test]
    fn each_kind_of_time_setting_gives_its_limit() {
        assert_eq!(clock(0, 1, 0).at_start(), set(None, None));
        assert_eq!(clock(300, 0, 0).at_start(), set(None, Some(300)));
        assert_eq!(clock(0, 20, 5).at_start(), set(Some(4), None));
        assert_eq!(clock(300, 20, 5).at_start(), set(Some(7), None));
    }

    #[test]
    fn the_time_left_counts_once_and_for_its_own_side() {
        for (mut clock, stones, expected) in [
            (clock(300, 0, 0), 0, set(None, Some(60))),
            (clock(300, 20, 5), 0, set(Some(7), None)),
            (clock(300, 90, 5), 3, set(Some(20), None)),
        ] {
            clock.note(Color::White, Duration::from_secs(60), stones);
            assert_eq!(clock.before_stone(Color::Black), None);
            assert_eq!(clock.before_stone(Color::White), Some(expected));
            assert_eq!(clock.before_stone(Color::White), None);
        }
    }
}
