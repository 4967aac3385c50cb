//! Sums up shooters' games, fresh or from logs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::page;
use super::plan::{AnyPlan, Plan, Sinking};
use super::series::Series;
use crate::tools::arena::log::{self, Entry};
use crate::tools::arena::print;
use crate::tools::html;

/// Whether `shoot` wrote this log.
pub fn wrote(log: &Path) -> bool {
    log::first_plan::<AnyPlan>(log).is_some_and(|plan| plan.shooter.is_some())
}

/// What `report` does with the logs of `shoot`.
pub fn report(logs: &[PathBuf], html: Option<&Path>, json: bool) -> Result<ExitCode> {
    let mut all: Vec<Series> = Vec::new();
    for path in logs {
        ensure!(wrote(path), "{} holds no games of shoot, as another log does", path.display());
        for Entry { plan, record, .. } in log::read::<Plan, Sinking>(path)? {
            match all.iter_mut().find(|series| series.plan == plan) {
                Some(series) => series.add(&record)?,
                None => all.push_mut(Series::new(plan)?).add(&record)?,
            }
        }
    }
    conclude(&all, html, logs, json)
}

pub fn conclude(
    all: &[Series],
    html: Option<&Path>,
    logs: &[PathBuf],
    json: bool,
) -> Result<ExitCode> {
    for (index, figures) in all.iter().filter_map(Series::figures).enumerate() {
        match json {
            true => print(serde_json::to_string(&figures)?)?,
            false => print(format!("{}{figures}", if index > 0 { "\n" } else { "" }))?,
        }
    }
    if let Some(path) = html {
        html::page::write(path, &page::render(all), logs)?;
    }
    Ok(ExitCode::SUCCESS)
}
