//! Tells a transcript's commands from its replies, with or without `>` and `<` in front of them.

use anyhow::Result;

use crate::bot::log_format::Entry;
use crate::tools::records::scanner::Scanner;

/// How a reply begins that has no mark. In capitals only, since SAU has a command `error`.
const REPLIES: [&str; 8] = ["OK", "ERROR", "OVER", "SEARCH", "CANDIDATE", "TeamName", "=", "?"];

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// What loggers put between the time and the line, in this order.
const AFTER_TIME: [&str; 6] = ["AM", "PM", "DEBUG", "INFO", "-", ":"];

pub enum Part {
    Command,
    Reply,
    /// A reply, or a log's comment, which says that the command before it was refused.
    Refusal,
    Logged(Result<Entry>),
    /// Any other comment of a log.
    Comment,
}

pub fn parts(text: Scanner) -> impl Iterator<Item = (Scanner, Part)> {
    let (mut is_log, mut follows_next) = (false, false);
    text.lines()
        .flat_map(move |line| {
            // After a full disk, a header may stand on the end of a torn line.
            if line.rest().starts_with('#') || is_log && Entry::is_header(line.rest()) {
                let part = comment(line);
                is_log |= matches!(part, Part::Logged(Ok(Entry::Header)));
                [(is_log || !matches!(part, Part::Comment)).then_some((line, part)), None]
            } else if is_log {
                // Whatever the host sent stands in a log as it came.
                [Some((line, Part::Command)), None]
            } else {
                let parts = split(line, follows_next);
                if let [Some((command, Part::Command)), _] = &parts {
                    follows_next = command.rest().trim().eq_ignore_ascii_case("next");
                }
                parts
            }
        })
        .flatten()
}

fn comment(line: Scanner) -> Part {
    match Entry::parse(line.head(1000).rest()).transpose() {
        Some(Ok(Entry::Refused)) => Part::Refusal,
        Some(entry) => Part::Logged(entry),
        None => Part::Comment,
    }
}

/// A line holds a command, a reply, or both. Cloudict's `move` is a reply if it `follows_next`.
fn split(mut line: Scanner, follows_next: bool) -> [Option<(Scanner, Part)>; 2] {
    while line.attempt(timestamp).is_some() {}
    // A number before a word is that of a GTP request.
    let is_number =
        line.at_digit() && !line.head(20).rest().contains(|sign: char| sign.is_alphabetic());
    let is_turn = is_number || { line }.cell().is_some() || follows_next && { line }.eat("MOVE");
    if is_turn || REPLIES.iter().any(|word| line.rest().starts_with(word)) {
        return [Some(reply(line)), None];
    }
    while line.eat(">") || line.eat("->") {}
    line.peek();
    let mut command = line.take(line.rest().find(['<', '#']).unwrap_or(line.rest().len()));
    let has_reply = line.eat("<");
    line.skip_while(|sign| matches!(sign, '<' | '-'));
    [command.peek().map(|_| (command, Part::Command)), has_reply.then(|| reply(line))]
}

fn reply(mut text: Scanner) -> (Scanner, Part) {
    let is_refusal = text.peek() == Some('?') || { text }.eat("ERROR");
    (text, if is_refusal { Part::Refusal } else { Part::Reply })
}

/// `Mon Jan 01 10:00:00 2024 -`, anything in brackets, or one word of `2024-01-01 10:00:00`.
fn timestamp(line: &mut Scanner) -> Option<()> {
    if line.eat("[") {
        line.skip_while(|sign| sign != ']');
        line.eat("]").then_some(())?;
    } else if WEEKDAYS.iter().any(|day| line.rest().starts_with(day)) {
        let mut word = || line.peek().map(|_| line.skip_while(|sign| !sign.is_whitespace()));
        let [_, _, _, time, _] = [word()?, word()?, word()?, word()?, word()?];
        time.contains(':').then_some(())?;
    } else {
        let word = line.at_digit().then(|| line.skip_while(|sign| !sign.is_whitespace()))?;
        (word.contains(':') || word.matches(['-', '/']).count() == 2).then_some(())?;
    }
    for word in AFTER_TIME {
        line.attempt(|it| {
            (it.eat(word) && it.rest().starts_with(char::is_whitespace)).then_some(())
        });
    }
    Some(())
}
