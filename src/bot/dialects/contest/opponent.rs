//! The one option of `START` that is free text: the name of a Battleship opponent.

use anyhow::{Result, ensure};

/// Cuts `opponent=NAME` out of the options of `START`, as a name may hold any character and so
/// must not be read like the rest. In double quotes it may hold blanks.
pub fn take_opponent(options: &str) -> Result<(String, Option<String>)> {
    const KEY: &str = "opponent";
    let lower = options.to_ascii_lowercase();
    let starts_word = |at: usize| options[..at].chars().next_back().is_none_or(char::is_whitespace);
    let mut keys = lower.match_indices(KEY).map(|(at, _)| at).filter(|&at| starts_word(at));
    let value = |at: usize| Some((at, options[at + KEY.len()..].trim_start().strip_prefix('=')?));
    let Some((at, value)) = keys.find_map(value) else { return Ok((options.to_owned(), None)) };

    let text = value.trim_start();
    let in_quotes = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let (name, rest) = in_quotes
        .filter(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace))
        .unwrap_or_else(|| text.split_once(char::is_whitespace).unwrap_or((text, "")));
    let is_next_option = text.len() < value.len() && !text.starts_with('"') && name.contains('=');
    ensure!(!name.is_empty() && !is_next_option, "opponent needs a name");
    Ok((format!("{} {rest}", &options[..at]), Some(name.to_owned())))
}
