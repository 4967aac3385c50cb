//! `yukmok bench`: speed on fixed work.

mod connect6;

use std::io::{self, Write};

use anyhow::Result;

use crate::base::budget::Budget;
use crate::base::random;
use crate::base::time::Instant;
use crate::battleship::rules::{Target, Variant};
use crate::battleship::{Placer, Series};
use crate::bot::settings::Settings;

const BATTLESHIP_GAMES: u32 = 200;

/// Prints one figure a line, as `name: value`.
pub fn run(settings: &Settings) -> Result<()> {
    let out = &mut io::stdout().lock();
    connect6::run(settings, out)?;
    battleship(out)?;
    Ok(out.flush()?)
}

/// The best player sinks random fleets, checking each result and learning from each game.
fn battleship(out: &mut impl Write) -> Result<()> {
    for variant in [Variant::default(), Variant::boxed()] {
        let (placer, mut layouts) = (Placer::new(&variant)?, random::seeded(1, 0));
        let mut series = Series::new(&variant, "best", random::seeded(1, 1))?;
        let start = Instant::now();
        for _ in 0..BATTLESHIP_GAMES {
            let mut target = Target::new(&variant, placer.random(&mut layouts));
            series.place();
            while series.outcome().is_none() {
                let answer = target.fire(series.aim(Budget::UNLIMITED)?);
                series.take_result(None, answer, Budget::UNLIMITED)?;
            }
            series.next_game();
        }
        let milliseconds = (start.elapsed() / BATTLESHIP_GAMES).as_secs_f64() * 1000.0;
        writeln!(out, "milliseconds a Battleship game, {}: {milliseconds:.2}", variant.board())?;
    }
    Ok(())
}
