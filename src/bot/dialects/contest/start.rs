//! The options of `START`.

use anyhow::{Context, Result, bail, ensure};

use crate::base::text::{parse_count, quoted, words};
use crate::bot::game_request::GameRequest;

/// What follows `START`: a game, a size and `key=value` pairs, each at most once.
pub fn parse_game(text: &str) -> Result<GameRequest> {
    let (text, opponent) = take_opponent(text)?;
    let mut request = GameRequest { opponent, ..GameRequest::default() };
    for word in words(&text, &['=']) {
        let (key, value) = match word.split_once('=') {
            Some((key, value)) => (key.to_ascii_lowercase(), value),
            None if word.starts_with(char::is_alphabetic) => ("game".to_owned(), word.as_str()),
            None => ("size".to_owned(), word.as_str()),
        };
        let was_set = match key.as_str() {
            "game" => request.kind.replace(value.parse()?).is_some(),
            "size" => request.size.replace(value.parse()?).is_some(),
            "rules" => request.rules.replace(value.parse()?).is_some(),
            "k" => request.k.replace(parse_count(value).context("k")?).is_some(),
            "fleet" => request.fleet.replace(value.parse()?).is_some(),
            "touch" => request.touch.replace(value.parse()?).is_some(),
            "opponent" => true,
            _ => bail!("START has no option {}", quoted(&key)),
        };
        ensure!(!was_set, "{key} is given twice");
    }
    Ok(request)
}

/// Cuts `opponent=NAME` out of the options of `START`, as a name may hold any character and so
/// must not be read like the rest. In double quotes it may hold blanks.
fn take_opponent(options: &str) -> Result<(String, Option<String>)> {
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
