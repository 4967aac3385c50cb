//! Botzone's game ConnectSix, in its simple and its JSON interaction.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::{Dialect, Refusal};
use crate::base::text::{parse_positive, quoted};
use crate::bot::game_request::{GameRequest, Size};
use crate::bot::session::{Action, Command, Reply};
use crate::bot::settings::Settings;
use crate::inarow::notation::Point;
use crate::inarow::rules::{Cell, Color};

/// The side of the site's board.
pub const SIDE: usize = 15;
/// Follows a reply, to ask that the process be kept for the next turn.
pub const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

const TIME: Duration = Duration::from_secs(1);
/// The site's clock also runs while the process starts and exits.
const MARGIN: Duration = Duration::from_millis(130);
/// A search of one second fills far less than this, and the site allows the process 256 MB.
const MEMORY_MB: usize = 64;
const MOST_TURNS: usize = Cell::MAX_SIDE.pow(2);
/// A JSON request of several lines is parsed again after each line, so its size is limited.
const LONGEST_SPREAD_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Botzone {
    keep_running: bool,
    is_json: bool,
    /// The lines so far of a JSON request that has several.
    json: String,
    /// The moves so far of a simple request, and how many it has.
    history: Option<(Vec<Move>, usize)>,
    has_answered: bool,
}

pub fn opens_with(line: &str) -> bool {
    line.starts_with('{') || line.parse::<usize>().is_ok()
}

impl Dialect for Botzone {
    fn open(settings: &mut Settings) -> Self {
        settings.require_connect6();
        settings.game.size.get_or_insert(Size::square(SIDE));
        let time = *settings.time.get_or_insert(TIME);
        settings.margin.get_or_insert(MARGIN.min(time / 2));
        if !settings.is_named("threads") {
            settings.player.threads = 1;
        }
        if !settings.is_named("memory") {
            settings.player.memory_mb = MEMORY_MB;
        }
        // There is no reply for an error, and the host would wait for a move.
        settings.strict |= !settings.is_replay;
        Self { keep_running: settings.keep_running, ..Self::default() }
    }

    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal> {
        self.is_json |= !self.has_answered && self.history.is_none() && line.starts_with('{');
        let commands = if self.is_json { self.parse_json(line)? } else { self.parse_simple(line)? };
        self.has_answered |= !commands.is_empty();
        let quit = (!commands.is_empty() && !self.keep_running).then_some(Command::Quit);
        Ok(commands.into_iter().chain(quit).collect())
    }

    fn is_in_mid_request(&self) -> bool {
        self.history.is_some() || !self.json.is_empty()
    }

    fn render(&self, reply: &Reply) -> Option<String> {
        let turn = match reply {
            Reply::Turn(decision) => Move::of(&decision.turn),
            Reply::Over(_) => Move::of(&[]),
            _ => return None,
        };
        let text = if self.is_json { response(turn) } else { turn.to_string() };
        Some(if self.keep_running { format!("{text}\n{KEEP_RUNNING}") } else { text })
    }

    fn parse_turn(&self, reply: &str) -> Result<Vec<Point>> {
        match serde_json::from_str::<Value>(reply) {
            Ok(object) => Move::deserialize(&object["response"])?.points(),
            Err(_) => reply.parse::<Move>()?.points(),
        }
    }
}

impl Botzone {
    fn parse_simple(&mut self, line: &str) -> Result<Vec<Command>, Refusal> {
        match self.history.take() {
            // The lines of `data` and `globaldata`, which may hold anything, follow the history.
            None if self.has_answered => {
                return Ok(vec![next(line.parse().map_err(Refusal::Unanswerable)?)?]);
            }
            None => {
                let turn = parse_positive(line, MOST_TURNS).context("the number of the turn")?;
                self.history = Some((Vec::new(), 2 * turn - 1));
            }
            Some((mut moves, count)) => {
                moves.push(line.parse()?);
                if moves.len() == count {
                    return Ok(whole_game(&moves)?);
                }
                self.history = Some((moves, count));
            }
        }
        Ok(Vec::new())
    }

    fn parse_json(&mut self, line: &str) -> Result<Vec<Command>> {
        #[derive(Deserialize)]
        struct History {
            requests: Vec<Move>,
            #[serde(default)]
            responses: Vec<Move>,
        }

        let text = std::mem::take(&mut self.json) + line;
        let object = match serde_json::from_str::<Value>(&text) {
            Err(error) if error.is_eof() && text.len() < LONGEST_SPREAD_BYTES => {
                self.json = text + "\n";
                return Ok(Vec::new());
            }
            object => object.context("the request is not JSON")?,
        };
        if self.has_answered && object.get("requests").is_none() {
            let request = Move::deserialize(object.get("request").unwrap_or(&object));
            return Ok(vec![next(request.context("the request is no move")?)?]);
        }
        let History { requests, responses } =
            History::deserialize(object).context("the request")?;
        let (asked, answered) = (requests.len(), responses.len());
        ensure!(asked == answered + 1, "{asked} request(s) do not go with {answered} response(s)");
        let pairs = requests.iter().zip(&responses).flat_map(|(&theirs, &ours)| [theirs, ours]);
        whole_game(&pairs.chain([requests[answered]]).collect::<Vec<_>>())
    }
}

fn response(turn: Move) -> String {
    let Move { x0, y0, x1, y1 } = turn;
    // In the order that the site's own sample has, for readers that go by place.
    format!(r#"{{"response":{{"x0":{x0},"y0":{y0},"x1":{x1},"y1":{y1}}}}}"#)
}

/// Black's first request has no stones, and is no turn.
fn whole_game(moves: &[Move]) -> Result<Vec<Command>> {
    let turns = moves.iter().map(Move::points).collect::<Result<Vec<_>>>()?;
    let stones = turns.concat();
    if let Some(index) = (0..stones.len()).find(|&index| stones[..index].contains(&stones[index])) {
        bail!("stone {} of the history is on a point that is taken", index + 1);
    }
    let skipped = usize::from(turns[0].is_empty());
    let sides = Color::ALL.into_iter().cycle();
    let replays =
        sides.zip(turns.into_iter().skip(skipped)).map(|(side, turn)| Action::Replay(side, turn));
    let actions = replays.chain([Action::Begin]).map(Command::Play);
    Ok([Command::Start(GameRequest::default())].into_iter().chain(actions).collect())
}

fn next(request: Move) -> Result<Command> {
    Ok(Command::Play(Action::Turn(request.points()?)))
}

/// One or two stones, or none. A missing stone is at -1, -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    #[serde(deserialize_with = "coordinate")]
    x0: i32,
    #[serde(deserialize_with = "coordinate")]
    y0: i32,
    #[serde(deserialize_with = "coordinate")]
    x1: i32,
    #[serde(deserialize_with = "coordinate")]
    y1: i32,
}

/// A judge may pass a move on as the other bot wrote it, so `7.0` and `"7"` are 7.
fn coordinate<'de, D: Deserializer<'de>>(field: D) -> Result<i32, D::Error> {
    let text = Value::deserialize(field)?.to_string();
    let number = text.trim_matches('"').trim_end_matches(".0").parse();
    number.map_err(|_| de::Error::custom(format!("{} is no coordinate", quoted(&text))))
}

impl Move {
    pub fn of(stones: &[Cell]) -> Self {
        let at =
            |index| stones.get(index).map_or((-1, -1), |it: &Cell| (it.x() as i32, it.y() as i32));
        let ((x0, y0), (x1, y1)) = (at(0), at(1));
        Self { x0, y0, x1, y1 }
    }

    pub fn points(&self) -> Result<Vec<Point>> {
        let point = |(x, y): (i32, i32)| match (x.try_into(), y.try_into()) {
            (Ok(x), Ok(y)) => Ok(Point::At { x, y }),
            _ => bail!("{x},{y} is off the board"),
        };
        let places = [(self.x0, self.y0), (self.x1, self.y1)];
        places.into_iter().filter(|&place| place != (-1, -1)).map(point).collect()
    }
}

impl FromStr for Move {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<i32>, _> = text.split_whitespace().map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[x0, y0, x1, y1]) => Ok(Self { x0, y0, x1, y1 }),
            _ => Err(anyhow!("{} is not a move: write x0 y0 x1 y1", quoted(text))),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.x0, self.y0, self.x1, self.y1)
    }
}
