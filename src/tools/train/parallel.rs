//! Spreads numbered jobs over threads.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;

/// The `--threads` flag.
#[derive(Args, Clone, Copy)]
pub struct Threads {
    /// Threads to use [default: the cores available]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// The results of jobs `0..jobs` in order, with a progress bar on a terminal.
    pub fn map<T: Send>(
        self,
        jobs: usize,
        job: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (next, bar) = (AtomicUsize::new(0), ProgressBar::new(jobs as u64));
        let work = || -> Vec<(usize, Result<T>)> {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let results =
                numbers.take_while(|&number| number < jobs).map(|number| (number, job(number)));
            results.inspect(|_| bar.inc(1)).collect()
        };
        let mut results: Vec<_> =
            run_all((0..self.count()).map(|_| work)).into_iter().flatten().collect();
        bar.finish_and_clear();
        results.sort_by_key(|(number, _)| *number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// Runs the first task here and each other on a thread of its own.
pub fn run_all<T: Send>(mut tasks: impl Iterator<Item = impl FnOnce() -> T + Send>) -> Vec<T> {
    thread::scope(|scope| {
        let own = tasks.next();
        let others: Vec<_> = tasks.map(|task| scope.spawn(task)).collect();
        let joined = others
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        own.map(|task| task()).into_iter().chain(joined).collect()
    })
}
