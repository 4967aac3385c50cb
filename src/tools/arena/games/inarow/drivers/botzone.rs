//! Botzone's side of its protocol: a new process for each turn, launched on the clock.
//!
//! As in the site's runner, botzone-local, `data` comes back on the next turn only. `globaldata`
//! is kept until the bot sends a new one that is not empty.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::bot::dialects::Protocol;
use crate::bot::dialects::botzone::{KEEP_RUNNING, Move};
use crate::inarow::notation::cells_of;
use crate::inarow::rules::{Cell, Color, Game};
use crate::tools::arena::process::seat::{Notes, Seat};
use crate::tools::matches::log_format::{Fault, FaultKind};

pub fn begin(seat: &mut Seat) -> Result<(), Fault> {
    seat.kill();
    (seat.notes.responses, seat.notes.data) = Default::default();
    Ok(())
}

pub fn ask_turn(seat: &mut Seat, game: &Game) -> Result<Vec<Cell>, Fault> {
    // Requests and responses alternate. Black's first request has no stones.
    let no_stones = (game.mover() == Color::Black).then(|| Move::of(&[]));
    let turns = game.turns().iter().map(|turn| Move::of(turn));
    let history: Vec<Move> = no_stones.into_iter().chain(turns).collect();
    let is_json = seat.entrant.protocol == Protocol::BotzoneJson;
    let request = match (seat.has_spoken(), is_json) {
        (true, false) => history[history.len() - 1].to_string(),
        (true, true) => json!(history[history.len() - 1]).to_string(),
        (false, _) => {
            seat.relaunch()?;
            whole_request(&history, &seat.notes, is_json)
        }
    };
    let stay = seat.entrant.keep_running.then_some(KEEP_RUNNING);
    // The site doubles the time of a bot's first turn.
    let times = if history.len() == 1 { 2 } else { 1 };
    let output = seat.on_clock(times, |seat| seat.ask_all(&request, stay))?;
    let turn = read(output.trim(), &mut seat.notes, is_json)?;
    match turn.points().and_then(|points| cells_of(&points, game.variant())) {
        Ok(stones) if stones.is_empty() => Err(Fault::new(FaultKind::Illegal, "played no stone")),
        stones => stones.map_err(|error| Fault::new(FaultKind::Illegal, error)),
    }
}

fn whole_request(history: &[Move], notes: &Notes, is_json: bool) -> String {
    let stored = [("data", &notes.data), ("globaldata", &notes.globaldata)];
    if !is_json {
        let moves: String = history.iter().map(|turn| format!("{turn}\n")).collect();
        let [data, globaldata] = stored.map(|(_, text)| text.as_str().unwrap_or_default());
        return format!("{}\n{moves}{data}\n{globaldata}", history.len().div_ceil(2));
    }
    // The bot's own responses come back as it wrote them, after those of the opening.
    let opening = history.len() / 2 - notes.responses.len();
    let given = history.iter().skip(1).step_by(2).take(opening).map(|turn| json!(turn));
    let responses: Vec<Value> = given.chain(notes.responses.iter().cloned()).collect();
    let requests: Vec<&Move> = history.iter().step_by(2).collect();
    let mut request = json!({ "requests": requests, "responses": responses });
    for (key, value) in stored.into_iter().filter(|(_, value)| !is_empty(value)) {
        request[key] = value.clone();
    }
    request.to_string()
}

/// The move in a turn's output. The rest of it goes into `notes`.
fn read(output: &str, notes: &mut Notes, is_json: bool) -> Result<Move, Fault> {
    let (turn, data, globaldata) = if !is_json {
        let mut parts = output.splitn(4, '\n');
        let line = parts.next().unwrap_or_default();
        let turn = line.parse().map_err(|_| Fault::unexpected(line, "x0 y0 x1 y1"))?;
        (turn, json!(parts.nth(1)), json!(parts.next()))
    } else if output.contains(KEEP_RUNNING) {
        let cause = "asked to keep running, which needs --keep-running";
        return Err(Fault::new(FaultKind::Malformed, cause));
    } else {
        let mut object: Value = serde_json::from_str(output).unwrap_or_default();
        if object.get("response").is_none() {
            object = json!({ "response": object });
        }
        let turn = Move::deserialize(&object["response"])
            .map_err(|_| Fault::unexpected(output, "one JSON object with a response"))?;
        notes.responses.push(object["response"].take());
        (turn, object["data"].take(), object["globaldata"].take())
    };
    notes.data = data;
    if !is_empty(&globaldata) {
        notes.globaldata = globaldata;
    }
    Ok(turn)
}

/// The values that count as false in Python, which botzone-local does not pass on.
fn is_empty(value: &Value) -> bool {
    [json!(null), json!(false), json!(0), json!(0.0), json!(""), json!([]), json!({})]
        .contains(value)
}
