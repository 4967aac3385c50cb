//! Protocol transcripts, with or without `>` and `<` in front of their lines, and the bot's logs.

mod exchanges;

use anyhow::{Result, bail};

use super::scanner::Scanner;
use super::{Format, Options, Record};
use crate::bot::dialects::{letters, without_comment};
use crate::bot::game_request::GameRequest;
use crate::bot::session::{Action, Command};
use crate::inarow::notation::{Point, cells_of, parse_points};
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
                Command::Play(action) if adds_stones(&action) => starts.extend(start.take()),
                _ => {}
            }
        }
    }
    Ok(starts)
}

fn adds_stones(action: &Action) -> bool {
    matches!(action, Action::Begin | Action::Turn(_) | Action::Setup(_) | Action::Replay(..))
}

fn parse(text: Scanner, options: &Options) -> Result<Record> {
    // The dialect and the settings come from further up.
    let all = exchanges(text.with_all_above(), &options.game);
    let mut replay = Replay::at(Game::new(Variant::full_connect6(RuleSet::default())));
    let (mut request, mut begun) = (Some(options.game.clone()), false);
    for Exchange { line, commands, reply } in all.filter(|it| it.line.offset() >= text.offset()) {
        for command in line.blame(commands)? {
            match command {
                Command::Start(_) if begun => return Ok(Record::new(replay.game, [""; 2])),
                Command::Start(named) => request = Some(named),
                Command::Play(action) => {
                    if let Some(request) = request.take() {
                        replay = Replay::at(options.new_game(line.blame(request.variant())?)?);
                    }
                    begun |= adds_stones(&action);
                    line.blame(replay.act(&action))?;
                    if let (true, Some(reply)) = (replay.awaits_reply, reply) {
                        reply.blame(replay.answer(without_comment(reply.rest())))?;
                    }
                }
                _ => {}
            }
        }
    }
    Ok(Record::new(replay.game, [""; 2]))
}

/// Follows the commands as the bot did, with its recorded replies in place of its thinking.
struct Replay {
    game: Game,
    awaits_reply: bool,
}

impl Replay {
    fn at(game: Game) -> Self {
        Self { game, awaits_reply: false }
    }

    fn act(&mut self, action: &Action) -> Result<()> {
        let variant = self.game.variant();
        let cells = |points: &[Point]| cells_of(points, variant);
        match action {
            Action::Block(points) => return self.game.block(&cells(points)?),
            Action::Setup(points) => self.game.set_up(&cells(points)?)?,
            _ if !adds_stones(action) && !matches!(action, Action::Undo | Action::Retry) => {
                return Ok(());
            }
            _ if self.awaits_reply => {
                bail!("the bot's last reply is missing; `yukmok --log FILE` records both sides")
            }
            Action::Undo | Action::Retry => self.game.undo()?,
            Action::Replay(color, points) => self.game.force_turn(*color, &cells(points)?)?,
            Action::Turn(points) if self.game.outcome().is_none() => {
                self.game.play_turn(&cells(points)?)?;
            }
            _ => {}
        }
        let asks = matches!(action, Action::Begin | Action::Turn(_) | Action::Retry);
        self.awaits_reply = asks && self.game.outcome().is_none();
        Ok(())
    }

    fn answer(&mut self, reply: &str) -> Result<()> {
        let points = match letters::split_command(reply) {
            (word, stones) if word == "move" => letters::parse_move(&stones)?,
            _ => parse_points(reply)?,
        };
        self.awaits_reply = false;
        self.game.play_turn(&cells_of(&points, self.game.variant())?)
    }
}
