//! The judge's side of the contest's protocol.

use crate::inarow::notation::{cells_of, format_cells};
use crate::inarow::rules::{Cell, Game, Kind, Variant};
use crate::tools::arena::games::contest::{self, parse_reply};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Fault, FaultKind};

pub fn begin(seat: &mut Seat, game: &Game) -> Result<(), Fault> {
    contest::start(seat, &start_words(game.variant()))?;
    // One a line, as a contest program reads no more.
    for block in game.board().blocks() {
        contest::command(seat, &format!("BLOCK {block}"))?;
    }
    let stones = game.played_cells();
    if !stones.is_empty() {
        let answer = contest::command(seat, &format!("SETUP {}", format_cells(&stones)));
        if let Err(Fault { cause, .. }) = &answer
            && !seat.notes.has_accepted_setup
        {
            let cause = format!("it does not accept SETUP, which --openings needs ({cause})");
            seat.notes.cannot_play = Some(cause + ": use --blocks");
        }
        answer?;
        seat.notes.has_accepted_setup = true;
    }
    Ok(())
}

pub fn ask_turn(seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault> {
    let news = game.turns().get(known);
    let request = news.map_or("BEGIN".into(), |turn| format!("TURN {}", format_cells(turn)));
    let reply = contest::ask_turn(seat, &request)?;
    let points = parse_reply(&reply).ok_or_else(|| Fault::unexpected(&reply, "a turn"))?;
    cells_of(&points, game.variant()).map_err(|error| Fault::new(FaultKind::Illegal, error))
}

fn start_words(variant: Variant) -> String {
    let (width, height, rules) = (variant.width(), variant.height(), variant.rules());
    match variant.kind() {
        Kind::Connect6 if width == Cell::MAX_SIDE => format!("connect6 rules={rules}"),
        Kind::Connect6 => format!("connect6 size={width} rules={rules}"),
        Kind::TicTacToe => format!("tictactoe size={width}x{height} k={}", variant.winning_run()),
    }
}
