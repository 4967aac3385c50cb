//! Games to and from files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::text::quoted;
use crate::bot::settings::Settings;
use crate::inarow::rules::Kind;
use crate::os::output::Output;
use crate::tools::play::console::Console;
use crate::tools::records::{self, Record, SGF};

/// Asks before it replaces a file, unless that is the one that the game was last `saved_to`.
pub fn save(
    sgf: &str,
    path: PathBuf,
    saved_to: &mut Option<PathBuf>,
    console: &mut Console,
) -> Result<()> {
    let name = quoted(&path.to_string_lossy());
    let output = Output::claim(&path, SGF, None::<&Path>).context("cannot save")?;
    let is_foreign = path.is_file() && saved_to.as_ref() != Some(&path);
    if is_foreign && !console.confirm(&format!("{name} exists. Replace it?"), false)? {
        return console.say("Not saved.");
    }
    output.write(sgf)?;
    *saved_to = Some(path);
    console.say(format_args!("Saved to {name}."))
}

pub fn load(path: &Path, settings: &Settings) -> Result<Record> {
    ensure!(settings.game.variant()?.kind() == Kind::Connect6, "only Connect6 games are resumed");
    let options = records::Options { game: settings.game.clone(), ..Default::default() };
    let record = records::load(path, &options).context("cannot load")?.record;
    let kind = record.game.variant().kind();
    ensure!(kind == Kind::Connect6, "there is no Connect6 game in {}", path.display());
    Ok(record)
}
