//! How long a turn may take, by the limit on a turn and the limit on the whole game.

use std::time::Duration;

use crate::bot::settings::Settings;

/// A game's time is spread as if this many turns were to come. Most games are decided by then.
const TURNS_PLANNED: u32 = 20;
/// Kept for each turn that the board still has room for, so the longest game ends in time too.
const RESERVE_A_TURN: Duration = Duration::from_millis(30);

pub struct Clock {
    /// The limit that the settings or the host named.
    turn_time: Option<Duration>,
    game_time: Option<Duration>,
    /// What the host counts for each turn beyond our own time.
    margin: Duration,
    spent: Duration,
}

impl Clock {
    pub fn new(settings: &Settings) -> Self {
        let (turn_time, game_time) = (settings.time, settings.game_time);
        let margin = settings.margin.unwrap_or_default();
        Self { turn_time, game_time, margin, spent: Duration::ZERO }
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

    /// The time for this turn, when the bot has `turns_left` at most, this one included.
    pub fn limit(&self, turns_left: usize) -> Duration {
        let Some(game_time) = self.game_time else {
            return self.turn_time.unwrap_or(Settings::DEFAULT_TIME);
        };
        // One turn more than can come, so that the last one leaves something too.
        let turns = turns_left as u32 + 1;
        let left = game_time.saturating_sub(self.spent);
        let reserve = RESERVE_A_TURN.saturating_add(self.margin).min(left / turns);
        let share = reserve + (left - reserve * turns) / turns.min(TURNS_PLANNED);
        self.turn_time.map_or(share, |turn_time| turn_time.min(share))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(turn_time: Option<u64>, game_time: u64) -> Clock {
        Clock {
            turn_time: turn_time.map(Duration::from_secs),
            game_time: Some(Duration::from_secs(game_time)),
            margin: Duration::ZERO,
            spent: Duration::ZERO,
        }
    }

    #[test]
    fn the_longest_game_stays_inside_its_time_and_uses_most_of_it() {
        for seconds in [1, 10, 900, 1_000_000] {
            let (mut clock, game_time) = (clock(None, seconds), Duration::from_secs(seconds));
            for turns_left in (1..=91).rev() {
                let limit = clock.limit(turns_left);
                assert!(limit >= Duration::from_millis(10), "{limit:?} of {seconds} s");
                clock.charge(limit);
            }
            assert!(clock.spent < game_time && clock.spent > game_time * 9 / 10);
        }
    }

    #[test]
    fn the_tighter_limit_counts() {
        assert_eq!(clock(Some(2), 900).limit(90), Duration::from_secs(2));
        assert_eq!(clock(Some(60), 900).limit(90).as_secs(), 44);
    }

    #[test]
    fn an_overdrawn_clock_gives_no_time_until_the_next_game() {
        let mut clock = clock(None, 10);
        let first = clock.limit(90);
        clock.charge(Duration::from_secs(11));
        assert_eq!(clock.limit(80), Duration::ZERO);
        clock.restart();
        assert_eq!(clock.limit(90), first);
    }
}
