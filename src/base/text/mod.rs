//! Numbers and cells as people spell them.

mod points;

use std::borrow::Cow;
use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

pub use points::{Notation, Point, parse_points, respell_with, words};

/// `text` cut to `most` characters, so that quoting somebody's input keeps a message short.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// Somebody's input, made fit for a one-line message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 40))
}

/// A whole number from 0 up.
pub fn parse_count<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T> {
    text.trim().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => anyhow!("{} is too large", quoted(text)),
        _ => anyhow!("{} is not a whole number from 0 up", quoted(text)),
    })
}

/// A whole number from 1 to `most`.
pub fn parse_positive<T>(text: &str, most: T) -> Result<T>
where
    T: FromStr<Err = ParseIntError> + From<u8> + Ord + Display,
{
    let count = parse_count(text)?;
    ensure!(count >= T::from(1), "it must be at least 1");
    ensure!(count <= most, "it must be at most {most}, not {count}");
    Ok(count)
}

/// A time above zero. Decimals are allowed.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds.is_finite() => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => bail!("{} is not a number of seconds above 0, such as 7 or 0.5", quoted(text)),
    }
}

/// The seconds on a clock. One that has run out may show less than zero.
pub fn parse_time_left(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse::<f64>().unwrap_or(f64::NAN);
    ensure!(seconds.is_finite(), "{} is not a number of seconds", quoted(text));
    Ok(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
}
