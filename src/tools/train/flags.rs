//! Checks that the flags of several commands share.

use std::str::FromStr;

pub fn positive<T: FromStr + PartialOrd + Default>(text: &str) -> Result<T, &'static str> {
    let is_finite = text.parse::<f32>().is_ok_and(f32::is_finite);
    text.parse()
        .ok()
        .filter(|number| is_finite && *number > T::default())
        .ok_or("it must be a number above zero")
}
