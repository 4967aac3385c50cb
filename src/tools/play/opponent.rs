//! What the bot is called at the table, and how long it thinks.

use std::time::{Duration, Instant};

use crate::base::budget::Budget;
use crate::bot::level::Level;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::tools::terminal::interrupt;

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
