//! Protocol transcripts, with or without `>` and `<` in front of their lines, and the bot's logs.

mod exchanges;

use anyhow::{Result, bail};

use super::scanner::Scanner;
use super::{Format, Options, Record};
use crate::bot::dialects::{letters, without_comment};
use crate::bot::game_request::GameRequest;
use crate::bot::session::{Action, Command, Scoresheet};
use crate::inarow::notation::{cells_of, parse_points};
use crate::inarow::rules::{Game, RuleSet, Variant};
use exchanges::{Exchange, exchanges};

pub const FORMAT: Format = Format { starts, own_number: |_| None, parse };

pub fn begins(text: Scanner) -> bool {
    let first_line = text.lines().find(|line| !line.rest().is_empty()).unwrap_or(text);
    let is_command = exchanges(first_line, &GameRequest::default()).any(|it| it.commands.is_ok());
    is_command || starts(text).is_ok_and(|starts| !starts.is_empty())
}

/// A game counts once it asks for a turn or is given stones.
fn starts(text: Scanner) -> Result<Vec<usize>> {
    let (mut starts, mut start) = (Vec::new(), Some(text.offset()));
    for Exchange { line, commands, .. } in exchanges(text, &GameRequest::default()) {
        for command in commands.unwrap_or_default() {
            match command {
                Command::Start(_) if start.is_none() => start = Some(line.offset()),
                Command::Play(action) if action.adds_stones() => starts.extend(start.take()),
                _ => {}
            }
        }
    }
    Ok(starts)
}

fn parse(text: Scanner, options: &Options) -> Result<Record> {
    // The dialect and the settings come from further up.
    let all = exchanges(text.with_all_above(), &options.game);
    let mut sheet = Scoresheet::new(Game::new(Variant::full_connect6(RuleSet::default())));
    let (mut request, mut begun) = (Some(options.game.clone()), false);
    for Exchange { line, commands, reply } in all.filter(|it| it.line.offset() >= text.offset()) {
        for command in line.blame(commands)? {
            match command {
                Command::Start(_) if begun => {
                    return Ok(Record::new(sheet.game().clone(), [""; 2]));
                }
                Command::Start(named) => request = Some(named),
                Command::Play(action) => {
                    if let Some(request) = request.take() {
                        sheet = Scoresheet::new(options.new_game(line.blame(request.variant())?)?);
                    }
                    begun |= action.adds_stones();
                    line.blame(apply(&mut sheet, &action))?;
                    if let (true, Some(reply)) = (sheet.is_due(), reply) {
                        reply.blame(answer(&mut sheet, without_comment(reply.rest())))?;
                    }
                }
                _ => {}
            }
        }
    }
    Ok(Record::new(sheet.game().clone(), [""; 2]))
}

/// The stones of a reply, in whichever dialect.
fn answer(sheet: &mut Scoresheet, reply: &str) -> Result<()> {
    let points = match letters::split_command(reply) {
        (word, stones) if word == "move" => letters::parse_move(&stones)?,
        _ => parse_points(reply)?,
    };
    sheet.answer(&cells_of(&points, sheet.game().variant())?)
}

fn apply(sheet: &mut Scoresheet, action: &Action) -> Result<()> {
    if sheet.is_due() && (action.adds_stones() || matches!(action, Action::Undo | Action::Retry)) {
        bail!("the bot's last reply is missing; `yukmok --log FILE` records both sides")
    }
    sheet.apply(action).map(drop)
}
