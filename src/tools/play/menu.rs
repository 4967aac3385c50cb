//! Asks somebody who named no game for whatever their flags left open.

use anyhow::{Context, Result};

use super::args::{Args, SideChoice};
use super::console::Console;
use crate::base::text::{parse_count, quoted};
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::level::Level;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::rules::RuleSet;
use crate::tools::wording::describe_rules;

const MOST_BLOCKS: usize = 18;

pub fn ask(console: &mut Console, args: &mut Args, settings: &mut Settings) -> Result<()> {
    let games = GameKind::ALL.map(|kind| (kind.name().to_owned(), kind));
    let kind = choose(console, "Which game?", &games, 0)?;
    settings.game = GameRequest::of(kind).or(&settings.game);
    if settings.player.level.is_none() && !args.two_players && settings.player.name == players::BEST
    {
        let mut opponents = Level::ALL.map(|level| (level.name().to_owned(), Some(level))).to_vec();
        let (other, flag) = match kind {
            GameKind::Battleship => {
                ("paper (the bot helps you in a game on paper)", &mut args.paper)
            }
            GameKind::Connect6 | GameKind::TicTacToe => {
                ("friend (two people share the keyboard)", &mut args.two_players)
            }
        };
        opponents.push((other.to_owned(), None));
        settings.player.level = choose(console, "Which opponent?", &opponents, 2)?;
        *flag = settings.player.level.is_none();
    }
    if args.side.is_none() && !args.two_players && !args.paper {
        let first = console.confirm("Do you want to start?", true)?;
        args.side = Some(if first { SideChoice::First } else { SideChoice::Second });
    }
    if kind == GameKind::Connect6 && settings.game.rules.is_none() {
        let rules =
            RuleSet::ALL.map(|rules| (format!("{rules:11} {}", describe_rules(rules)), rules));
        settings.game.rules =
            Some(choose(console, "Which rules? Six in a row wins, and", &rules, 0)?);
    }
    if kind == GameKind::Connect6 && args.blocks.is_none() {
        args.blocks = Some(console.ask("How many random blocks? [0] ", |answer| {
            let count = parse_count(if answer.is_empty() { "0" } else { answer }).ok();
            let count = count.filter(|&count| count <= MOST_BLOCKS);
            count.with_context(|| format!("Type a number from 0 to {MOST_BLOCKS}"))
        })?);
    }
    Ok(())
}

/// Takes an option's number or its first word, and Enter alone for the one at `default`.
fn choose<T: Copy>(
    console: &mut Console,
    question: &str,
    options: &[(String, T)],
    default: usize,
) -> Result<T> {
    console.say(question)?;
    for (number, (label, _)) in (1..).zip(options) {
        console.say(format_args!("  {number}  {label}"))?;
    }
    console.ask(&format!("Choose [{}] ", default + 1), |answer| {
        let is_chosen = |(index, (label, _)): &(usize, &(String, T))| {
            let is_named =
                label.split(' ').next().is_some_and(|word| word.eq_ignore_ascii_case(answer));
            is_named || answer.parse() == Ok(index + 1) || answer.is_empty() && *index == default
        };
        let chosen = options.iter().enumerate().find(is_chosen).map(|(_, (_, value))| *value);
        chosen.with_context(|| format!("{} is not one of 1 to {}", quoted(answer), options.len()))
    })
}
