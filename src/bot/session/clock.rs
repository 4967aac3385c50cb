//! How long a turn may take, by the limit on a turn and the limit on the whole game.

use std::time::Duration;

use crate::bot::settings::Settings;

/// A game's time is spread as if this many turns were to come. Most games are decided by then.
const TURNS_PLANNED: u32 = 20;
/// Kept for each turn that the board still has room for, so the longest game ends in time too.
const RESERVE_A_TURN: Duration = Duration::from_millis(30);
/// A close choice may take this many times a turn's share.
const MOST_SHARES: u32 = 3;

pub struct Clock {
    /// The limit that the settings or the host named.
    turn_time: Option<Duration>,
    game_time: Option<Duration>,
    /// What the host counts for each turn beyond our own time.
    margin: Duration,
    spent: Duration,
}

impl Clock {
    pub fn new(
        turn_time: Option<Duration>,
        game_time: Option<Duration>,
        margin: Option<Duration>,
    ) -> Self {
        Self { turn_time, game_time, margin: margin.unwrap_or_default(), spent: Duration::ZERO }
    }

    pub fn limit_turns(&mut self, turn_time: Duration) {
        self.turn_time = Some(turn_time);
    }

    pub fn restart(&mut self) {
        self.spent = Duration::ZERO;
    }

    pub fn charge(&mut self, turn: Duration) {
        self.spent = self.spent.saturating_add(turn).saturating_add(self.margin);
    }

    /// The time to aim for, when the bot has `turns_left` at most, this one included.
    pub fn usual(&self, turns_left: usize) -> Duration {
        self.limit(turns_left, 1)
    }

    /// The time that this turn may never pass. It leaves every later turn its reserve.
    pub fn most(&self, turns_left: usize) -> Duration {
        self.limit(turns_left, MOST_SHARES)
    }

    fn limit(&self, turns_left: usize, shares: u32) -> Duration {
        let Some(game_time) = self.game_time else {
            return self.turn_time.unwrap_or(Settings::DEFAULT_TIME);
        };
        // One turn more than can come, so that the last one leaves something too.
        let turns = turns_left as u32 + 1;
        let left = game_time.saturating_sub(self.spent);
        let reserve = RESERVE_A_TURN.saturating_add(self.margin).min(left / turns);
        let spare = left - reserve * turns;
        let limit =
            reserve + (spare / turns.min(TURNS_PLANNED)).saturating_mul(shares).min(spare / 2);
        self.turn_time.map_or(limit, |turn_time| turn_time.min(limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(turn_time: Option<u64>, game_time: u64) -> Clock {
        Clock::new(turn_time.map(Duration::from_secs), Some(Duration::from_secs(game_time)), None)
    }

    #[test]
    fn the_longest_game_stays_inside_its_time_and_uses_most_of_it() {
        for seconds in [1, 10, 900, 1_000_000] {
            let (mut clock, game_time) = (clock(None, seconds), Duration::from_secs(seconds));
            for turns_left in (1..=91).rev() {
                let limit = clock.usual(turns_left);
                assert!(limit >= Duration::from_millis(10), "{limit:?} of {seconds} s");
                clock.charge(limit);
            }
            assert!(clock.spent < game_time && clock.spent > game_time * 9 / 10);
        }
    }

    #[test]
    fn a_game_in_which_every_turn_runs_long_ends_in_time_too() {
        for seconds in [1, 10, 900] {
            let mut clock = clock(None, seconds);
            for turns_left in (1..=91).rev() {
                let (usual, most) = (clock.usual(turns_left), clock.most(turns_left));
                assert!(Duration::from_millis(10) <= usual && usual <= most && most <= usual * 3);
                clock.charge(most);
            }
            assert!(clock.spent < Duration::from_secs(seconds));
        }
    }

    #[test]
    fn the_tighter_limit_counts() {
        assert_eq!(clock(Some(60), 900).most(90), Duration::from_secs(60));
        assert_eq!(clock(None, 900).most(90).as_secs(), 134);
        assert_eq!(clock(Some(2), 900).usual(90), Duration::from_secs(2));
        assert_eq!(clock(Some(60), 900).usual(90).as_secs(), 44);
    }

    #[test]
    fn an_overdrawn_clock_gives_no_time_until_the_next_game() {
        let mut clock = clock(None, 10);
        let first = clock.usual(90);
        clock.charge(Duration::from_secs(11));
        assert_eq!(clock.usual(80), Duration::ZERO);
        clock.restart();
        assert_eq!(clock.usual(90), first);
    }
}
