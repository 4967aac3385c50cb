//! The judge's side of Battleship's commands. The judge holds every fleet, and trusts no answer.

use crate::battleship::rules::{Answer, Cell, Fleet, Target, Variant, parse_ships};
use crate::inarow::notation::Point;
use crate::tools::arena::games::contest::{self, any_line, parse_reply};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{BattleshipTerms, Fault, FaultKind, ShotFleet};

pub fn start(seat: &mut Seat, variant: &Variant) -> Result<(), Fault> {
    contest::start(seat, &format!("battleship {variant}"))
}

pub fn ask_fleet(seat: &mut Seat, variant: &Variant) -> Result<Fleet, Fault> {
    let reply = seat.ask("PLACE", any_line)?;
    let ships = parse_ships(&reply).ok().filter(|_| !reply.contains(char::is_alphabetic));
    let ships = ships.ok_or_else(|| Fault::unexpected(&reply, "a fleet"))?;
    Fleet::new(variant, &ships).map_err(|error| Fault::new(FaultKind::Illegal, error))
}

/// Has the program fire once at `target`, and tells it the result.
pub fn shoot(
    seat: &mut Seat,
    target: &mut Target,
    terms: &BattleshipTerms,
) -> Result<(Cell, Answer), Fault> {
    let illegal = |cause: String| Fault::new(FaultKind::Illegal, cause);
    let reply = contest::ask_turn(seat, "BEGIN")?;
    let Some(&[Point::At { x, y }]) = parse_reply(&reply).as_deref() else {
        return Err(Fault::unexpected(&reply, "a shot"));
    };
    let cell = target.chart().board().cell(x, y).map_err(|error| illegal(error.to_string()))?;
    // Otherwise a game could go on for ever.
    if !target.chart().is_open(cell) {
        return Err(illegal(format!("fired at {cell} again")));
    }
    let answer = target.fire(cell);
    let told = if terms.no_lengths && answer.is_sinking() { Answer::Sunk(None) } else { answer };
    contest::command(seat, &format!("RESULT {told}"))?;
    Ok((cell, answer))
}

/// Tells the program of a shot at its fleet, which it must answer truthfully.
pub fn report_shot(seat: &mut Seat, (cell, truth): (Cell, Answer)) -> Result<(), Fault> {
    let reply = seat.ask(&format!("TURN {cell}"), any_line)?;
    match reply.parse::<Answer>() {
        Ok(answer) if answer.agrees_with(truth) => Ok(()),
        Ok(answer) => {
            let cause = format!("answered {answer} at {cell}, where its PLACE makes it {truth}");
            Err(Fault::new(FaultKind::Illegal, cause))
        }
        Err(_) => Err(Fault::unexpected(&reply, "miss, hit or sunk")),
    }
}

/// Shows the program the fleet that it fired at, if the terms say so.
pub fn finish(seat: &mut Seat, target: &Target, terms: &BattleshipTerms) -> Result<(), Fault> {
    if terms.reveal {
        contest::command(seat, &format!("REVEAL {}", target.fleet()))
    } else {
        Ok(())
    }
}

/// A fleet and the shots at it, for the log.
pub fn logged(target: &Target) -> ShotFleet {
    let shots: Vec<String> = target.chart().shots().iter().map(|shot| shot.0.to_string()).collect();
    ShotFleet { fleet: target.fleet().to_string(), shots: shots.join(" ") }
}
