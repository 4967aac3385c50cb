//! One run of the prover, with its progress and its checkpoint.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::files;
use super::report::{Report, Source};
use crate::base::budget::Budget;
use crate::base::simd;
use crate::bot::players::Options;
use crate::bot::settings::Settings;
use crate::connect6::book::Book;
use crate::connect6::net::Network;
use crate::inarow::notation::Notation;
use crate::inarow::rules::Game;
use crate::os::output::Output;
use crate::os::{limits, stderr};
use crate::proof::{self, Solution};
use crate::prover::Prover;
use crate::tools::terminal::interrupt;
use crate::tools::wording::counted;

/// Progress is shown and saved after a quarter of the time so far, within these bounds.
const SHORTEST_STRETCH: Duration = Duration::from_secs(1);
const LONGEST_STRETCH: Duration = Duration::from_secs(60);
/// The search runs at least this many times as long as it saves.
const SEARCH_A_SAVE: u32 = 20;

pub struct Session {
    game: Game,
    prover: Prover,
    notation: Notation,
    checkpoint: Option<Output>,
    wants_all: bool,
    start: Instant,
}

pub fn network(options: &Options) -> Result<Network> {
    Ok(Network::new(options.load_weights()?, simd::Path::fastest()))
}

pub fn prover(game: &Game, options: &Options) -> Result<Prover> {
    let threads = options.threads.min(limits::most_threads());
    Ok(Prover::new(game, &network(options)?, threads, limits::room_mb(options.memory_mb)))
}

/// Nothing that the prover says is passed on unless the checker agrees.
pub fn confirm(solution: &Solution) -> Result<proof::Checked> {
    proof::check(solution).context("this is a fault in yukmok: the checker rejects its proof")
}

impl Session {
    pub fn new(
        game: &Game,
        settings: &Settings,
        book: Option<&Arc<Book>>,
        wants_all: bool,
        checkpoint: Option<Output>,
    ) -> Result<Self> {
        let (mut prover, start) = (prover(game, &settings.player)?, Instant::now());
        prover = book.into_iter().fold(prover, Prover::with_book);
        prover = if wants_all { prover.wanting_all() } else { prover };
        let saved = checkpoint.as_ref().map(Output::path);
        if let Some(path) = saved.filter(|path| path.metadata().is_ok_and(|it| it.len() > 0)) {
            files::read_text(path, files::CHECKPOINT, settings.player.memory_mb)
                .and_then(|text| prover.restore(&text))
                .with_context(|| format!("cannot resume from {}", path.display()))?;
            stderr::write(format_args!("resuming after {} positions", prover.work()));
        }
        Ok(Self {
            game: game.clone(),
            prover,
            notation: settings.notation,
            checkpoint,
            wants_all,
            start,
        })
    }

    /// Searches until it is done, a limit is reached, or it is interrupted.
    pub fn run(&mut self, time: Duration, positions: Option<u64>) -> Result<()> {
        let whole =
            Budget { playouts: positions, stop: Some(&interrupt::RAISED), ..Budget::UNLIMITED };
        let (whole, first) = (whole.within(time), self.prover.work());
        let mut next_save = Instant::now();
        loop {
            let stretch = (self.start.elapsed() / 4).clamp(SHORTEST_STRETCH, LONGEST_STRETCH);
            self.prover.advance(whole.less(self.prover.work() - first).within(stretch));
            let is_over = self.prover.is_done() || whole.is_spent(self.prover.work() - first);
            let now = Instant::now();
            if let Some(file) = self.checkpoint.as_ref().filter(|_| is_over || now >= next_save) {
                let text = fmt::from_fn(|out| self.prover.save(out));
                file.write_with(|out| Ok(write!(out, "{text}")?))?;
                next_save = now + now.elapsed() * SEARCH_A_SAVE;
            }
            if is_over {
                return Ok(());
            }
            stderr::write(self.progress());
        }
    }

    fn progress(&self) -> String {
        let found = match (self.prover.winning().count(), self.prover.favourite()) {
            (0, Some(turn)) => format!(", most of them after {}", self.notation.cells(&turn)),
            (0, None) => String::new(),
            (count, _) => format!(", {} so far", counted(count, "winning turn")),
        };
        format!("{} s: {} positions{found}", self.start.elapsed().as_secs(), self.prover.work())
    }

    /// What was found, and its proof.
    pub fn finish(self) -> Result<(Report, Option<Solution>)> {
        let Self { game, prover, wants_all, start, .. } = self;
        let (result, solution, winning) =
            (prover.result(), prover.solution(), Vec::from_iter(prover.winning()));
        let (positions, is_full, has_all) = (prover.work(), prover.is_full(), prover.has_all());
        drop(prover);
        let lemmas =
            solution.as_ref().map(confirm).transpose()?.map_or(0, |checked| checked.lemmas);
        winning.iter().skip(1).try_for_each(|(_, _, solution)| confirm(solution).map(drop))?;
        let source = Source::Search { positions, lemmas, time: start.elapsed(), is_full };
        let winning = winning.into_iter().map(|(turn, turns, _)| (turn, turns)).collect();
        Ok((Report { winning, wants_all, has_all, ..Report::new(&game, result, source) }, solution))
    }
}
