//! The bot's own protocol, a superset of the Samsung DS Connect6 contest's.

mod analysis;
mod help;
mod start;

use anyhow::{Context, Result, ensure};

use super::{Dialect, Refusal};
use crate::base::text::{parse_seconds, parse_time_left, quoted};
use crate::battleship::rules::{parse_result, parse_ships};
use crate::bot::session::{Action, Command, Ending, Reply};
use crate::bot::settings::Settings;
use crate::inarow::drawing::draw;
use crate::inarow::notation::{Notation, Point, parse_points};

pub struct Contest {
    notation: Notation,
}

impl Dialect for Contest {
    fn open(settings: &mut Settings) -> Self {
        // The contest's judge need not send its limit, so that holds even under `--game-time`.
        settings.time.get_or_insert(Settings::DEFAULT_TIME);
        Self { notation: settings.notation }
    }

    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal> {
        parse(line).map(|command| vec![command])
    }

    fn render(&self, reply: &Reply) -> Option<String> {
        render(reply, self.notation)
    }

    fn render_refusal(&self, refusal: &Refusal) -> Option<String> {
        let Refusal::Malformed(cause) = refusal else { return None };
        Some(format!("ERROR {cause:#}"))
    }

    fn spell(&self, x: usize, y: usize, line: &str) -> Option<String> {
        // A command's name has several letters, and a reply may begin with a column's one.
        let rest = line.trim_start_matches(char::is_alphabetic);
        Some(self.notation.as_typed(x, y, if line.len() - rest.len() > 1 { rest } else { line }))
    }

    fn parse_turn(&self, reply: &str) -> Result<Vec<Point>> {
        parse_points(reply)
    }

    /// The contest's judge has only ever been seen with replies in Windows text mode.
    fn line_end(&self) -> &'static str {
        if cfg!(windows) { "\r\n" } else { "\n" }
    }
}

/// Reads a line that has lost its comment and is not empty.
pub fn parse(line: &str) -> Result<Command, Refusal> {
    let (word, rest) =
        line.split_at(line.find(|sign: char| !sign.is_alphabetic()).unwrap_or(line.len()));
    let (word, rest) = (word.to_ascii_uppercase(), rest.trim());
    let alone = |command| {
        ensure!(rest.is_empty(), "{word} takes nothing after it, not {}", quoted(rest));
        Ok(command)
    };
    Ok(match word.as_str() {
        "START" => Command::Start(start::parse_game(rest)?),
        "LIMITTIME" => Command::LimitTime(
            parse_seconds(rest).context("LimitTime is ignored").map_err(Refusal::Unanswerable)?,
        ),
        "GAMETIME" => Command::GameTime(
            parse_time_left(rest).context("GAMETIME is ignored").map_err(Refusal::Unanswerable)?,
        ),
        "INFO" => Command::Info,
        "QUIT" => Command::Quit,
        "HELP" => Command::Help,
        "STOP" => Command::Stop,
        "ANALYZE" | "ANALYSE" => Command::Play(Action::Analyze(analysis::parse_query(rest)?)),
        "POSITION" => Command::Play(Action::Position(analysis::parse_position(rest)?)),
        "BOARD" => alone(Command::Play(Action::Board))?,
        "STATE" => alone(Command::Play(Action::State))?,
        "UNDO" => alone(Command::Play(Action::Undo))?,
        "BEGIN" => Command::Play(Action::Begin),
        "BLOCK" => Command::Play(Action::Block(some_points(&word, rest)?)),
        "TURN" => Command::Play(Action::Turn(some_points(&word, rest)?)),
        "SETUP" => Command::Play(Action::Setup(parse_points(rest)?)),
        "PLACE" => alone(Command::Play(Action::Place))?,
        "RESULT" => {
            let (chosen, answer) = parse_result(rest)?;
            Command::Play(Action::Result(chosen, answer))
        }
        "REVEAL" => Command::Play(Action::Reveal(parse_ships(rest)?)),
        _ => return Err(Refusal::Unknown),
    })
}

fn render(reply: &Reply, notation: Notation) -> Option<String> {
    Some(match reply {
        Reply::Nothing | Reply::Note(_) => return None,
        Reply::Ok => "OK".to_owned(),
        Reply::Info { team, department } => format!("TeamName:{team},Department:{department}"),
        Reply::Game(game) => format!("{}\nOK", draw(game, notation)),
        Reply::State(game) => analysis::render_state(game, notation),
        Reply::Drawing(drawing) => format!("{drawing}\nOK"),
        Reply::Help(game) => format!("{}\nOK", help::help(*game)),
        Reply::Progress(report) => analysis::render_turns(report, notation),
        Reply::Analysis(report) => format!("{}\nOK", analysis::render_turns(report, notation)),
        Reply::Shots(shots, taken) => {
            format!("{}\nOK", analysis::render_shots(shots, *taken, notation))
        }
        Reply::Turn(decision) => notation.cells(&decision.turn),
        Reply::Fleet(fleet) => notation.respell(&fleet.to_string()),
        Reply::Shot(cell) => cell.name(notation),
        Reply::Answer(answer) => answer.to_string(),
        Reply::Over(Ending::Win) => "OVER win".to_owned(),
        Reply::Over(Ending::Loss) => "OVER loss".to_owned(),
        Reply::Over(Ending::Draw) => "OVER draw".to_owned(),
    })
}

fn some_points(command: &str, text: &str) -> Result<Vec<Point>> {
    ensure!(!text.is_empty(), "{command} needs a cell: write x,y");
    parse_points(text)
}
