//! Botzone's side of its protocol: a new process for each turn, launched on the clock.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::bot::dialects::botzone::{KEEP_RUNNING, Move, SIDE};
use crate::inarow::notation::cells_of;
use crate::inarow::rules::{Cell, Color, Game};
use crate::tools::arena::inarow::driver::{Driver, FixedGame};
use crate::tools::arena::seat::{Saved, Seat};
use crate::tools::matches::log_format::{Fault, FaultKind};

/// The site calls these the two kinds of interaction.
#[derive(Clone, Copy)]
pub enum Botzone {
    Simple,
    Json,
}

impl Driver for Botzone {
    fn begin(&self, seat: &mut Seat, _: &Game, _: Color) -> Result<(), Fault> {
        seat.kill();
        seat.saved.for_game.clear();
        Ok(())
    }

    fn ask_turn(&self, seat: &mut Seat, game: &Game, _: usize) -> Result<Vec<Cell>, Fault> {
        let history = history(game);
        let request = match (seat.has_spoken(), self) {
            (true, Self::Simple) => history[history.len() - 1].to_string(),
            (true, Self::Json) => json!(history[history.len() - 1]).to_string(),
            (false, _) => {
                seat.relaunch()?;
                self.whole_request(&history, &seat.saved)
            }
        };
        let stay = seat.entrant.keep_running.then_some(KEEP_RUNNING);
        // The site doubles the time of a bot's first turn.
        let times = if history.len() == 1 { 2 } else { 1 };
        let output = seat.on_clock(times, |seat| seat.ask_all(&request, stay))?;
        let turn = self.read(output.trim_start(), &mut seat.saved)?;
        match turn.points().and_then(|points| cells_of(&points, game.variant())) {
            Ok(stones) if stones.is_empty() => {
                Err(Fault::new(FaultKind::Illegal, "played no stone"))
            }
            stones => stones.map_err(|error| Fault::new(FaultKind::Illegal, error)),
        }
    }

    fn end(&self, seat: &mut Seat) {
        seat.kill();
    }

    fn fixed_game(&self) -> Option<FixedGame> {
        Some(FixedGame { side: Some(SIDE), has_openings: true })
    }
}

impl Botzone {
    fn whole_request(self, history: &[Move], Saved { for_game, for_match }: &Saved) -> String {
        match self {
            Self::Simple => {
                let moves: String = history.iter().map(|turn| format!("{turn}\n")).collect();
                format!("{}\n{moves}{for_game}\n{for_match}", history.len().div_ceil(2))
            }
            Self::Json => {
                let from = |first| history.iter().skip(first).step_by(2).collect::<Vec<_>>();
                let (data, globaldata) = (for_game, for_match);
                json!({ "requests": from(0), "responses": from(1), "data": data, "globaldata": globaldata })
                    .to_string()
            }
        }
    }

    /// The move in a turn's output. What the bot leaves out of `saved` stays as it was.
    fn read(self, output: &str, saved: &mut Saved) -> Result<Move, Fault> {
        let (turn, data, globaldata) = match self {
            Self::Simple => {
                let mut parts = output.trim_end().splitn(4, '\n');
                let line = parts.next().unwrap_or_default();
                let turn = line.parse().map_err(|_| Fault::unexpected(line, "x0 y0 x1 y1"))?;
                (turn, parts.nth(1).map(str::to_owned), parts.next().map(str::to_owned))
            }
            Self::Json if output.contains(KEEP_RUNNING) => {
                let cause = "asked to keep running, which needs --keep-running";
                return Err(Fault::new(FaultKind::Malformed, cause));
            }
            Self::Json => {
                let object: Value = serde_json::from_str(output).unwrap_or_default();
                let turn = Move::deserialize(&object["response"]).map_err(|_| {
                    Fault::unexpected(output.trim_end(), "one JSON object with a response")
                })?;
                let text = |it: &Value| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
                (turn, object.get("data").map(text), object.get("globaldata").map(text))
            }
        };
        saved.for_game = data.unwrap_or(std::mem::take(&mut saved.for_game));
        saved.for_match = globaldata.unwrap_or(std::mem::take(&mut saved.for_match));
        Ok(turn)
    }
}

/// Request, response and so on, to the last request. Black's first request has no stones.
fn history(game: &Game) -> Vec<Move> {
    let no_stones = (game.mover() == Color::Black).then(|| Move::of(&[]));
    no_stones.into_iter().chain(game.turns().iter().map(|turn| Move::of(turn))).collect()
}
