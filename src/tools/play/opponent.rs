//! The bot as an opponent: what it is called, how long it thinks, and the score against it.

use std::time::{Duration, Instant};

use crate::base::budget::Budget;
use crate::bot::level::Level;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::os::interrupt;

/// People are less patient than the contest's seven seconds.
pub const THINKING_TIME: Duration = Duration::from_secs(3);

pub fn name(settings: &Settings) -> String {
    match settings.player.level.unwrap_or_default() {
        _ if settings.player.name != players::BEST => settings.player.name.clone(),
        Level::Full => "yukmok".to_owned(),
        level => format!("yukmok {}", level.name()),
    }
}

pub fn budget(settings: &Settings) -> Budget<'static> {
    let budget = settings.budget(Instant::now(), settings.time.unwrap_or(THINKING_TIME));
    Budget { stop: Some(&interrupt::RAISED), ..budget }
}

/// What the screen and saved games call the one person at the keyboard.
pub const PERSON: &str = "You";

/// Games won by each of two seats, and tied.
#[derive(Clone, Copy, Default)]
pub struct Score {
    wins: [u32; 2],
    ties: u32,
}

impl Score {
    /// With one more game, won by that seat or else tied.
    pub fn after(mut self, winner: Option<usize>) -> Self {
        *winner.map_or(&mut self.ties, |seat| &mut self.wins[seat]) += 1;
        self
    }

    pub fn describe(self, names: [&str; 2]) -> String {
        let ([first, second], [won, lost]) = (names, self.wins);
        format!("Score: {first} {won}, {second} {lost}, ties {}.", self.ties)
    }
}
