//! The `--threads` flag.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

#[derive(Args, Clone, Copy)]
pub struct Threads {
    /// Threads to use [default: the cores available]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Runs `work`, whose parallel parts get this many threads.
    pub fn run(self, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
        ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?
            .install(work)
    }
}

/// The results of jobs `0..jobs` in order, with a progress bar on a terminal.
pub fn map<T: Send>(jobs: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let bar = ProgressBar::new(jobs as u64);
    let results =
        (0..jobs).into_par_iter().with_max_len(1).map(&job).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    results
}
