//! The Go Text Protocol, with GoGui's additions for games other than Go.

mod views;

use anyhow::{Context, Result, bail};

use super::{Dialect, Refusal};
use crate::base::text::{parse_count, parse_time_left, quoted};
use crate::bot::game_request::{GameRequest, Size};
use crate::bot::session::{Action, Command, Period, Query, Reply, Report};
use crate::bot::settings::Settings;
use crate::inarow::notation::Point;
use crate::inarow::rules::{Cell, Color, Game, RuleSet, Variant};

/// Each command, followed by what it takes.
const COMMANDS: [&str; 27] = [
    "protocol_version",
    "name",
    "version",
    "known_command NAME",
    "list_commands",
    "quit",
    "boardsize SIZE",
    "clear_board",
    "komi NUMBER",
    "play COLOUR POINT",
    "genmove COLOUR",
    "undo",
    "showboard",
    "time_settings MAIN PERIOD STONES",
    "time_left COLOUR SECONDS STONES",
    "gogui-setup COLOUR POINT ...",
    "gogui-setup_player COLOUR",
    "gogui-rules_game_id",
    "gogui-rules_board_size",
    "gogui-rules_side_to_move",
    "gogui-rules_legal_moves",
    "gogui-rules_final_result",
    "gogui-rules_board",
    "gogui-rules_board_gfx",
    "gogui-rules_captured_count",
    "gogui-analyze_commands",
    "yukmok-analyze turns|line",
];
const ANALYZE_COMMANDS: &str =
    "gfx/Best Turns/yukmok-analyze turns\ngfx/Main Line/yukmok-analyze line";
/// Cells are written as in Go: a letter other than `I`, then the row from 1 at the bottom.
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

pub struct Gtp {
    size: usize,
    /// The request that is being answered.
    request: Request,
}

#[derive(Default)]
struct Request {
    id: String,
    response: Response,
    /// The standard's words for a failure of this command. The cause comes after them.
    failure: &'static str,
}

/// How the text of a response is made.
#[derive(Default)]
enum Response {
    #[default]
    FromReply,
    Text(String),
    OfGame(fn(&Game) -> String),
    OfAnalysis(fn(&Report, usize) -> String),
}

/// `name` is not among these, since ConnectMore opens with it too.
pub fn opens_with(line: &str) -> bool {
    let line = cleaned(line);
    let word = split_id(&line).1.split_whitespace().next().unwrap_or_default();
    ["protocol_version", "list_commands", "boardsize", "clear_board"].contains(&word)
}

impl Dialect for Gtp {
    fn open(settings: &mut Settings) -> Self {
        settings.require_connect6();
        let size = settings.game.size.map_or(Cell::MAX_SIDE, |size| size.width);
        Self { size, request: Request::default() }
    }

    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal> {
        let line = cleaned(line);
        let (id, rest) = split_id(&line);
        self.request = Request { id: id.to_owned(), ..Request::default() };
        let words: Vec<&str> = rest.split_whitespace().collect();
        let usage = words.first().and_then(|name| usage(name)).ok_or(Refusal::Unknown)?;
        let (response, commands) = self.translate(&words, usage)?;
        self.request.response = response;
        Ok(commands)
    }

    fn render(&self, reply: &Reply) -> Option<String> {
        let Request { id, response, .. } = &self.request;
        let text = match (response, reply) {
            (_, Reply::Over(_)) => return Some(format!("?{id} the game is over\n")),
            (Response::Text(text), _) => text.clone(),
            (Response::OfGame(view), Reply::Game(game)) => view(game),
            (Response::OfAnalysis(view), Reply::Analysis(report)) => view(report, self.size),
            (_, Reply::Turn(decision)) => format_vertex(decision.turn[0], self.size),
            (_, Reply::Info { team, .. }) => team.clone(),
            _ => String::new(),
        };
        Some(format!("={id} {text}\n"))
    }

    fn render_refusal(&self, refusal: &Refusal) -> Option<String> {
        let Request { id, failure, .. } = &self.request;
        Some(match refusal {
            Refusal::Unknown => format!("?{id} unknown command\n"),
            Refusal::Malformed(cause) | Refusal::Unanswerable(cause) => {
                format!("?{id} {failure}{cause:#}\n")
            }
        })
    }

    fn spell(&self, x: usize, y: usize, _: &str) -> Option<String> {
        (x.max(y) < self.size).then(|| format_vertex(Cell::new(x, y), self.size))
    }

    fn parse_turn(&self, reply: &str) -> Result<Vec<Point>> {
        let text = reply.trim().strip_prefix('=').map(|rest| split_id(rest).1);
        let text = text.with_context(|| format!("{} is not a move", quoted(reply)))?;
        Ok(vec![parse_vertex(text.trim(), self.size)?])
    }
}

impl Gtp {
    fn translate(&mut self, words: &[&str], usage: &str) -> Result<(Response, Vec<Command>)> {
        let text = |text: &str| (Response::Text(text.to_owned()), Vec::new());
        let view = |view| (Response::OfGame(view), vec![Command::Play(Action::Board)]);
        let run = |commands| (Response::FromReply, commands);
        let analyze = |view, top| {
            let query = Query { top, ..Query::default() };
            (Response::OfAnalysis(view), vec![Command::Play(Action::Analyze(query))])
        };
        Ok(match *words {
            ["protocol_version"] => text("2"),
            ["name"] => run(vec![Command::Info]),
            ["version"] => text(env!("CARGO_PKG_VERSION")),
            ["known_command", name] => text(&self::usage(name).is_some().to_string()),
            ["list_commands"] => text(&COMMANDS.map(name_in).join("\n")),
            ["quit"] => run(vec![Command::Quit]),
            ["boardsize", size] => {
                let size = parse_count(size)?;
                self.request.failure = "unacceptable size: ";
                self.size = Variant::connect6(size, RuleSet::Standard)?.width();
                run(self.new_game())
            }
            ["clear_board"] => run(self.new_game()),
            ["komi", points] if points.parse::<f64>().is_ok() => text(""),
            ["play", side, point] => {
                let side = parse_color(side)?;
                self.request.failure = "illegal move: ";
                let stone = Action::Stone(side, parse_vertex(point, self.size)?);
                run(vec![Command::Play(stone)])
            }
            ["genmove", side] => run(vec![Command::Play(Action::BeginStone(parse_color(side)?))]),
            ["undo"] => {
                self.request.failure = "cannot undo: ";
                run(vec![Command::Play(Action::UndoStone)])
            }
            ["time_settings", main, time, stones] => {
                let (main, period) = (parse_time_left(main)?, parse_period(time, stones)?);
                run(vec![Command::TimeSettings(match period {
                    Period { time, .. } if time.is_zero() => Some((main, None)),
                    Period { stones: 0, .. } => None,
                    period => Some((main, Some(period))),
                })])
            }
            ["time_left", side, time, stones] => {
                run(vec![Command::TimeLeft(parse_color(side)?, parse_period(time, stones)?)])
            }
            ["gogui-setup", ref pairs @ ..] if pairs.len() % 2 == 0 => {
                let mut stones = [Vec::new(), Vec::new()];
                for pair in pairs.chunks(2) {
                    stones[parse_color(pair[0])?.index()].push(parse_vertex(pair[1], self.size)?);
                }
                run(vec![Command::Play(Action::SetUpStones(stones))])
            }
            ["gogui-setup_player", side] => {
                run(vec![Command::Play(Action::SetUpMover(parse_color(side)?))])
            }
            ["showboard"] => view(views::showboard),
            ["gogui-rules_game_id"] => text("Connect6"),
            ["gogui-rules_board_size"] => text(&self.size.to_string()),
            ["gogui-rules_side_to_move"] => view(views::side_to_move),
            ["gogui-rules_legal_moves"] => view(views::legal_moves),
            ["gogui-rules_final_result"] => view(views::final_result),
            ["gogui-rules_board"] => view(views::board),
            ["gogui-rules_board_gfx"] => view(views::board_gfx),
            ["gogui-rules_captured_count"] => text("0 0"),
            ["gogui-analyze_commands"] => text(ANALYZE_COMMANDS),
            ["yukmok-analyze", "turns"] => analyze(views::best_turns, Query::default().top),
            ["yukmok-analyze", "line"] => analyze(views::main_line, 1),
            _ => bail!("syntax error: write {usage}"),
        })
    }

    fn new_game(&self) -> Vec<Command> {
        let size = Some(Size::square(self.size));
        vec![Command::Start(GameRequest { size, ..GameRequest::default() })]
    }
}

fn usage(name: &str) -> Option<&'static str> {
    COMMANDS.into_iter().find(|usage| name_in(usage) == name)
}

fn name_in(usage: &str) -> &str {
    usage.split_once(' ').map_or(usage, |(name, _)| name)
}

/// In lower case, and without the control characters that the standard has an engine discard.
fn cleaned(line: &str) -> String {
    line.replace(|sign: char| sign.is_control() && sign != '\t', "").to_ascii_lowercase()
}

/// The number that a request may begin with, and the rest.
fn split_id(line: &str) -> (&str, &str) {
    line.split_at(line.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(line.len()))
}

fn parse_color(word: &str) -> Result<Color> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => bail!("{} is neither black nor white", quoted(word)),
    }
}

fn parse_period(time: &str, stones: &str) -> Result<Period> {
    Ok(Period { time: parse_time_left(time)?, stones: parse_count(stones)? })
}

pub fn format_vertex(cell: Cell, size: usize) -> String {
    format!("{}{}", &COLUMNS[cell.x()..=cell.x()], size - cell.y())
}

pub fn parse_vertex(text: &str, size: usize) -> Result<Point> {
    let parse = || {
        let (letter, row) = text.split_at_checked(1)?;
        let x = COLUMNS[..size].find(&letter.to_ascii_uppercase())?;
        let row = row.parse().ok().filter(|row| (1..=size).contains(row))?;
        Some(Point::At { x, y: size - row })
    };
    parse().with_context(|| format!("{} is no point of the {size}x{size} board", quoted(text)))
}
