//! The referee of Battleship. It holds every fleet, and trusts no answer.

use anyhow::Result;
use clap::Args;

use crate::battleship::Placer;
use crate::battleship::rules::{Answer, Cell, Fleet, Target, parse_ships};
use crate::bot::game_request::{GameKind, GameRequest, Lengths, Size, Touch};
use crate::inarow::notation::Point;
use crate::tools::arena::games::contest::{self, any_line, parse_reply};
use crate::tools::arena::games::referee::{Referee, Ruling};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{
    BattleshipTerms, Fault, FaultKind, GameTerms, Play, ShotFleet, Side,
};

#[derive(Args, Default, PartialEq)]
pub struct BattleshipFlags {
    /// Battleship's ships, by their lengths [default: 5,4,3,2,2]
    #[arg(long, value_name = "N,N,…")]
    fleet: Option<Lengths>,
    /// Whether ships may touch [default: yes]
    #[arg(long, value_name = "yes|no")]
    touch: Option<Touch>,
    /// Report a sinking without the ship's length
    #[arg(long)]
    no_lengths: bool,
    /// Show the opponent's fleet with REVEAL after each game
    #[arg(long)]
    reveal: bool,
}

pub struct BattleshipReferee {
    pub terms: BattleshipTerms,
    pub placer: Placer,
}

impl BattleshipReferee {
    /// Fails unless the fleet fits the board.
    pub fn new(size: Option<Size>, flags: &BattleshipFlags) -> Result<Self> {
        let BattleshipFlags { ref fleet, touch, no_lengths, reveal } = *flags;
        let game = GameRequest::of(GameKind::Battleship);
        let variant = GameRequest { size, fleet: fleet.clone(), touch, ..game }.battleship()?;
        let (size, touch) = (variant.board().to_string(), variant.touch_text().to_owned());
        let terms =
            BattleshipTerms { size, fleet: variant.fleet_text(), touch, no_lengths, reveal };
        Ok(Self { terms, placer: Placer::new(&variant)? })
    }

    pub fn start(&self, seat: &mut Seat) -> Result<(), Fault> {
        contest::start(seat, &format!("battleship {}", self.placer.variant()))
    }

    pub fn ask_fleet(&self, seat: &mut Seat) -> Result<Fleet, Fault> {
        let reply = seat.ask("PLACE", any_line)?;
        let ships = parse_ships(&reply).ok().filter(|_| !reply.contains(char::is_alphabetic));
        let ships = ships.ok_or_else(|| Fault::unexpected(&reply, "a fleet"))?;
        Fleet::new(self.placer.variant(), &ships)
            .map_err(|error| Fault::new(FaultKind::Illegal, error))
    }

    /// Has the program fire once at `target`, and tells it the result.
    pub fn shoot(&self, seat: &mut Seat, target: &mut Target) -> Result<(Cell, Answer), Fault> {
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
        let told =
            if self.terms.no_lengths && answer.is_sinking() { Answer::Sunk(None) } else { answer };
        contest::command(seat, &format!("RESULT {told}"))?;
        Ok((cell, answer))
    }

    /// Tells the program of a shot at its fleet, which it must answer truthfully.
    pub fn report_shot(&self, seat: &mut Seat, (cell, truth): (Cell, Answer)) -> Result<(), Fault> {
        let reply = seat.ask(&format!("TURN {cell}"), any_line)?;
        match reply.parse::<Answer>() {
            Ok(answer) if answer.agrees_with(truth) => Ok(()),
            Ok(answer) => {
                let cause =
                    format!("answered {answer} at {cell}, where its PLACE makes it {truth}");
                Err(Fault::new(FaultKind::Illegal, cause))
            }
            Err(_) => Err(Fault::unexpected(&reply, "miss, hit or sunk")),
        }
    }

    /// Shows the program the fleet that it fired at, if the terms say so.
    pub fn finish(&self, seat: &mut Seat, target: &Target) -> Result<(), Fault> {
        let request = format!("REVEAL {}", target.fleet());
        if self.terms.reveal { contest::command(seat, &request) } else { Ok(()) }
    }

    /// The programs fire in turn, one shot each, until a fleet has sunk.
    ///
    /// Gives the winner, or the side at fault. Either way `targets` then holds the fleets that were
    /// placed, A's first, with the shots at them.
    fn fight(
        &self,
        first: Side,
        seats: &mut [Seat],
        targets: &mut Vec<Target>,
    ) -> Result<Side, (Side, Fault)> {
        let fault_of = |side: Side| move |fault| (side, fault);
        for (side, seat) in Side::ALL.into_iter().zip(seats.iter_mut()) {
            self.start(seat).map_err(fault_of(side))?;
            let fleet = self.ask_fleet(seat).map_err(fault_of(side))?;
            targets.push(Target::new(self.placer.variant(), fleet));
        }
        let mut shooter = first;
        loop {
            let target = &mut targets[(!shooter).index()];
            let shot = self.shoot(&mut seats[shooter.index()], target);
            let shot = shot.map_err(fault_of(shooter))?;
            self.report_shot(&mut seats[(!shooter).index()], shot).map_err(fault_of(!shooter))?;
            if target.chart().is_cleared() {
                break;
            }
            shooter = !shooter;
        }
        for side in Side::ALL {
            let target = &targets[(!side).index()];
            self.finish(&mut seats[side.index()], target).map_err(fault_of(side))?;
        }
        Ok(shooter)
    }
}

impl Referee for BattleshipReferee {
    fn terms(&self) -> GameTerms {
        GameTerms::Battleship(self.terms.clone())
    }

    fn play(&self, _pair: u32, first: Side, seats: &mut [Seat]) -> Result<(Ruling, Play)> {
        let mut targets = Vec::new();
        let ruling = match self.fight(first, seats, &mut targets) {
            Ok(winner) => Ruling::Won(winner),
            Err((side, fault)) => Ruling::Forfeit(side, fault),
        };
        let fleets = [0, 1].map(|side| targets.get(side).map(logged).unwrap_or_default());
        Ok((ruling, Play::Battleship { fleets }))
    }
}

/// A fleet and the shots at it, for the log.
pub fn logged(target: &Target) -> ShotFleet {
    let shots: Vec<String> = target.chart().shots().iter().map(|shot| shot.0.to_string()).collect();
    ShotFleet { fleet: target.fleet().to_string(), shots: shots.join(" ") }
}
