//! How long a turn may take, by the limit on a turn, the limit on the whole game, and overtime.

use std::time::Duration;

use crate::bot::settings::Settings;

/// A game's time is spread as if this many turns were to come. Most games are decided by then.
const TURNS_PLANNED: u32 = 20;
/// Kept for each turn that the board still has room for, so the longest game ends in time too.
const RESERVE_PER_TURN: Duration = Duration::from_millis(30);
/// A close choice may take this many times a turn's share.
const MOST_SHARES: u32 = 3;
/// A host's clock also runs while a request and its reply are on their way.
const LAG_PER_STONE: Duration = Duration::from_millis(10);

/// The bot counts the time that it spends. When the host tells what is left, that replaces the count.
#[derive(Clone)]
pub struct Clock {
    /// The limit that the settings or the host named.
    turn_time: Option<Duration>,
    game_time: Option<Duration>,
    /// What is left of the game's time.
    left: Option<Duration>,
    overtime: Option<Overtime>,
    /// The clock for the next turn, if the host has told it with `GAMETIME`.
    told: Option<Told>,
    /// What the host counts for each turn beyond our own time.
    margin: Duration,
}

#[derive(Clone, Copy)]
struct Told {
    left: Duration,
    turn_time: Option<Duration>,
}

/// How much play the bot may still have before it.
#[derive(Clone, Copy)]
pub struct Ahead {
    /// This one included.
    pub turns: usize,
    /// In this turn.
    pub stones: usize,
}

impl Clock {
    pub fn new(settings: &Settings) -> Self {
        let Settings { time: turn_time, game_time, margin, .. } = *settings;
        let margin = margin.unwrap_or_default();
        Self { turn_time, game_time, left: game_time, overtime: None, told: None, margin }
    }

    /// The clock of a host that gives `main` time, and then perhaps periods.
    pub fn with_time(self, main: Duration, period: Option<Period>) -> Self {
        let overtime = period.map(Overtime::new);
        Self { game_time: Some(main), left: Some(main), overtime, ..self }
    }

    pub fn limit_turns(&mut self, turn_time: Duration) {
        self.turn_time = Some(turn_time);
        self.told.iter_mut().for_each(|told| told.turn_time = Some(turn_time));
    }

    /// For the next turn the game's time is `left`, and the limit on a turn is `turn_time`.
    pub fn tell_game_time(&mut self, left: Duration, turn_time: Option<Duration>) {
        self.told = Some(Told { left, turn_time });
    }

    /// What is left of the period, or of the main time if no stones are due.
    pub fn tell_time_left(&mut self, left: Period) {
        if left.stones == 0 {
            self.left = Some(left.time);
            self.overtime.iter_mut().for_each(Overtime::restart);
        } else {
            self.left = Some(Duration::ZERO);
            self.overtime.get_or_insert(Overtime::new(left)).tell(left);
        }
    }

    pub fn restart(&mut self) {
        self.left = self.game_time;
        self.overtime.iter_mut().for_each(Overtime::restart);
    }

    /// Counts the time of a reply.
    pub fn charge(&mut self, spent: Duration) {
        let Some(left) = self.told.take().map(|told| told.left).or(self.left) else { return };
        self.left = Some(left.saturating_sub(spent.saturating_add(self.margin)));
        if let (Some(overtime), Some(beyond)) = (&mut self.overtime, spent.checked_sub(left)) {
            overtime.charge_stone(beyond.saturating_add(self.margin));
        }
    }

    /// The time to aim for.
    pub fn usual(&self, ahead: Ahead) -> Duration {
        self.limit(ahead, 1)
    }

    /// The time that this turn may never pass. It leaves every later turn its reserve.
    pub fn most(&self, ahead: Ahead) -> Duration {
        self.limit(ahead, MOST_SHARES)
    }

    fn limit(&self, ahead: Ahead, shares: u32) -> Duration {
        let (left, turn_time) =
            self.told.map_or((self.left, self.turn_time), |it| (Some(it.left), it.turn_time));
        let Some(left) = left else { return turn_time.unwrap_or(Settings::DEFAULT_TIME) };
        if let Some(overtime) = self.overtime {
            return overtime.limit(ahead.stones).saturating_add(left / TURNS_PLANNED);
        }
        // One turn more than can come, so that the last one leaves something too.
        let turns = ahead.turns as u32 + 1;
        let reserve = RESERVE_PER_TURN.saturating_add(self.margin).min(left / turns);
        let spare = left - reserve * turns;
        let limit =
            reserve + (spare / turns.min(TURNS_PLANNED)).saturating_mul(shares).min(spare / 2);
        turn_time.map_or(limit, |turn_time| turn_time.min(limit))
    }
}

/// A time, and the stones that are due in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub time: Duration,
    pub stones: u32,
}

impl Period {
    /// The time for each turn that begins in the period, if the first has `stones_left`. A turn is
    /// searched at its first stone, and its second takes no time.
    fn share(self, stones_left: usize) -> Duration {
        self.time / (1 + self.stones.saturating_sub(stones_left as u32).div_ceil(2))
    }
}

/// GTP's overtime: once the main time is over, a number of stones is due in each period.
#[derive(Clone, Copy)]
struct Overtime {
    whole: Period,
    left: Period,
    /// Whether `left` is the host's word, and not our own count.
    is_told: bool,
}

impl Overtime {
    fn new(whole: Period) -> Self {
        Self { whole, left: whole, is_told: false }
    }

    fn restart(&mut self) {
        *self = Self::new(self.whole);
    }

    fn tell(&mut self, left: Period) {
        (self.left, self.is_told) = (left, true);
    }

    fn charge_stone(&mut self, spent: Duration) {
        let Period { time, stones } = self.left;
        let time = time.saturating_sub(spent).saturating_sub(LAG_PER_STONE);
        let left = Period { time, stones: stones.saturating_sub(1) };
        (self.left, self.is_told) = (if left.stones == 0 { self.whole } else { left }, false);
    }

    /// The time for a turn that has `stones_left`.
    fn limit(&self, stones_left: usize) -> Duration {
        let share = self.left.share(stones_left);
        // Unless it has told us, the host may have begun the periods a stone sooner or later than
        // we think. An even pace is safe wherever they begin.
        if self.is_told { share } else { share.min(self.whole.share(2)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn clock(turn_time: Option<u32>, game_time: u32) -> Clock {
        let mut settings = Settings::default();
        settings.time = turn_time.map(|seconds| SECOND * seconds);
        Clock::new(&settings).with_time(SECOND * game_time, None)
    }

    fn turns(turns: usize) -> Ahead {
        Ahead { turns, stones: 2 }
    }

    #[test]
    fn the_longest_game_stays_inside_its_time_and_uses_most_of_it() {
        for seconds in [1, 10, 900, 1_000_000] {
            let (mut clock, game_time) = (clock(None, seconds), SECOND * seconds);
            for turns_left in (1..=91).rev() {
                let limit = clock.usual(turns(turns_left));
                assert!(limit >= Duration::from_millis(10), "{limit:?} of {seconds} s");
                clock.charge(limit);
            }
            assert!(clock.left.is_some_and(|left| !left.is_zero() && left < game_time / 10));
        }
    }

    #[test]
    fn a_game_in_which_every_turn_runs_long_ends_in_time_too() {
        for seconds in [1, 10, 900] {
            let mut clock = clock(None, seconds);
            for turns_left in (1..=91).rev() {
                let (usual, most) = (clock.usual(turns(turns_left)), clock.most(turns(turns_left)));
                assert!(Duration::from_millis(10) <= usual && usual <= most && most <= usual * 3);
                clock.charge(most);
            }
            assert!(clock.left > Some(Duration::ZERO));
        }
    }

    #[test]
    fn the_tighter_limit_counts() {
        assert_eq!(clock(Some(60), 900).most(turns(90)), Duration::from_secs(60));
        assert_eq!(clock(None, 900).most(turns(90)).as_secs(), 134);
        assert_eq!(clock(Some(2), 900).usual(turns(90)), Duration::from_secs(2));
        assert_eq!(clock(Some(60), 900).usual(turns(90)).as_secs(), 44);
    }

    #[test]
    fn an_overdrawn_clock_gives_no_time_until_the_next_game() {
        let mut clock = clock(None, 10);
        let first = clock.usual(turns(90));
        clock.charge(Duration::from_secs(11));
        assert_eq!(clock.usual(turns(80)), Duration::ZERO);
        clock.restart();
        assert_eq!(clock.usual(turns(90)), first);
    }

    #[test]
    fn a_told_game_time_outranks_earlier_limits_for_one_turn_and_the_count_goes_on_from_it() {
        let mut told = clock(None, 10);
        told.limit_turns(SECOND);
        told.tell_game_time(SECOND * 900, None);
        told.restart();
        assert_eq!(told.usual(turns(90)), clock(None, 900).usual(turns(90)));
        told.charge(SECOND * 40);
        assert_eq!((told.usual(turns(90)), told.left), (SECOND, Some(SECOND * 860)));
        told.tell_game_time(SECOND * 900, None);
        told.limit_turns(SECOND * 2);
        assert_eq!(told.most(turns(90)), SECOND * 2);
    }

    /// Plays a long game against a host's own count, in which each stone takes `lag` longer.
    /// Returns the limit of each turn.
    fn play_overtime(
        (main, period): (Duration, Period),
        first_turn: usize,
        lag: Duration,
        is_told: bool,
    ) -> Vec<Duration> {
        let mut clock = clock(None, 0).with_time(main, Some(period));
        let (mut main, mut left) = (main, period);
        let turn = |stones| {
            if is_told {
                let main_left = Period { time: main, stones: 0 };
                clock.tell_time_left(if main.is_zero() { left } else { main_left });
            }
            let limit = clock.most(Ahead { turns: 90, stones });
            for spent in [limit.saturating_sub(lag * 3), Duration::ZERO].into_iter().take(stones) {
                clock.charge(spent);
                if let Some(beyond) = (spent + lag).checked_sub(main) {
                    left.time = left.time.checked_sub(beyond).expect("the bot is late");
                    left.stones -= 1;
                    left = if left.stones == 0 { period } else { left };
                }
                main = main.saturating_sub(spent + lag);
            }
            limit
        };
        [first_turn].into_iter().chain([2; 89]).map(turn).collect()
    }

    #[test]
    fn overtime_is_used_and_never_overrun_whether_or_not_the_host_tells_the_time() {
        for (main, stones) in
            [0, 1, 20, 300].into_iter().flat_map(|main| (1..8).map(move |n| (main, n)))
        {
            for (first_turn, is_told) in [(1, false), (2, false), (1, true), (2, true)] {
                let period = Period { time: SECOND * 4, stones };
                let limits =
                    play_overtime((SECOND * main, period), first_turn, SECOND / 100, is_told);
                let late_mean = limits[70..].iter().sum::<Duration>() / 20;
                let even_pace = period.time / stones.div_ceil(2);
                assert!(late_mean > even_pace * 9 / 10, "{main} s, {stones} stones: {limits:?}");
            }
        }
    }

    #[test]
    fn a_period_of_two_stones_gives_a_turn_all_its_time() {
        let period = Period { time: SECOND, stones: 2 };
        assert_eq!(play_overtime((Duration::ZERO, period), 2, Duration::ZERO, false), [SECOND; 90]);
        let mut clock = clock(None, 0).with_time(Duration::ZERO, Some(period));
        clock.tell_time_left(Period { stones: 1, ..period });
        assert_eq!(clock.most(Ahead { turns: 90, stones: 1 }), SECOND);
    }
}
