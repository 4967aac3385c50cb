//! One run of the prover, with its progress and its checkpoint.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::report::{Report, Source};
use super::{Args, files, until_interrupted};
use crate::base::budget::Budget;
use crate::bot::settings::Settings;
use crate::inarow::rules::Game;
use crate::os::output::Output;
use crate::os::stderr;
use crate::proof::Solution;
use crate::prover::Prover;
use crate::tools::proving::{self, confirm};
use crate::tools::wording::counted;

/// Progress is shown and saved after a quarter of the time so far, within these bounds.
const SHORTEST_STRETCH: Duration = Duration::from_secs(1);
const LONGEST_STRETCH: Duration = Duration::from_secs(60);
/// The search runs at least this many times as long as it saves.
const SEARCH_PER_SAVE: u32 = 20;

/// Searches until it is done, a limit is reached, or it is interrupted. Every proof is checked.
pub fn run(
    game: &Game,
    args: &Args,
    settings: &Settings,
    checkpoint: Option<Output>,
) -> Result<(Report, Option<Solution>)> {
    let (prover, start) = (proving::prover(game, &settings.player)?, Instant::now());
    let mut prover = if args.all { prover.wanting_all() } else { prover };
    if let Some(path) = checkpoint.as_ref().and_then(files::with_contents) {
        files::read_text(path, files::CHECKPOINT, settings.player.memory_mb)
            .and_then(|text| prover.restore(&text))
            .with_context(|| format!("cannot resume from {}", path.display()))?;
        stderr::write(format_args!("resuming after {} positions", prover.work()));
    }
    let whole = Budget { playouts: super::playouts(settings), ..until_interrupted(args.time)? };
    let (resumed, mut next_save) = (prover.work(), start);
    loop {
        let stretch = (start.elapsed() / 4).clamp(SHORTEST_STRETCH, LONGEST_STRETCH);
        prover.advance(whole.less(prover.work() - resumed).within(stretch));
        let is_over = prover.is_done() || whole.is_spent(prover.work() - resumed);
        let now = Instant::now();
        if let Some(file) = checkpoint.as_ref().filter(|_| is_over || now >= next_save) {
            files::write(file, fmt::from_fn(|out| prover.save(out)))?;
            next_save = now + now.elapsed() * SEARCH_PER_SAVE;
        }
        if is_over {
            return finish(game, prover, start);
        }
        let found = match (prover.winning().count(), prover.favourite()) {
            (0, Some(turn)) => format!(", most of them after {}", settings.notation.cells(&turn)),
            (0, None) => String::new(),
            (count, _) => format!(", {} so far", counted(count, "winning turn")),
        };
        let seconds = start.elapsed().as_secs();
        stderr::write(format_args!("{seconds} s: {} positions{found}", prover.work()));
    }
}

fn finish(game: &Game, prover: Prover, start: Instant) -> Result<(Report, Option<Solution>)> {
    let (result, solution, wins) =
        (prover.result(), prover.solution(), Vec::from_iter(prover.winning()));
    let (positions, is_full, has_all) = (prover.work(), prover.is_full(), prover.has_all());
    // The checker needs the memory.
    drop(prover);
    let lemmas = solution.as_ref().map(confirm).transpose()?.map_or(0, |checked| checked.lemmas);
    wins.iter().skip(1).try_for_each(|(_, _, solution)| confirm(solution).map(drop))?;
    let source = Source::Search { positions, lemmas, time: start.elapsed(), is_full };
    let winning = wins.into_iter().map(|(turn, turns, _)| (turn, turns)).collect();
    Ok((Report { game: game.clone(), result, winning, has_all, source }, solution))
}
