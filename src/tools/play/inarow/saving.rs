//! Games to and from files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::seats::Seats;
use crate::base::text::quoted;
use crate::bot::settings::Settings;
use crate::inarow::rules::{Game, Kind};
use crate::os::output::Output;
use crate::tools::play::console::Console;
use crate::tools::records::{self, Record, SGF, Spelling};

/// Remembers the file that `save` may replace without asking.
#[derive(Default)]
pub struct Saver(Option<PathBuf>);

impl Saver {
    pub fn save(
        &mut self,
        game: &Game,
        seats: &Seats,
        path: PathBuf,
        spelling: Spelling,
        console: &mut Console,
    ) -> Result<()> {
        let (sgf, name) =
            (records::to_sgf(&seats.record(game), spelling)?, quoted(&path.to_string_lossy()));
        // The file that the game was loaded from may be replaced, once the person confirms it.
        let output = Output::claim(&path, SGF, None::<&Path>).context("cannot save")?;
        let is_foreign = path.is_file() && self.0.as_ref() != Some(&path);
        if is_foreign && !console.confirm(&format!("{name} exists. Replace it?"), false)? {
            return console.say("Not saved.");
        }
        output.write(sgf)?;
        self.0 = Some(output.path().to_owned());
        console.say(format_args!("Saved to {name}."))
    }
}

pub fn load(path: &Path, settings: &Settings) -> Result<Record> {
    ensure!(is_saved(settings.game.variant()?.kind()), "only Connect6 games are resumed");
    let options = records::Options { game: settings.game.clone(), ..Default::default() };
    let record = records::load(path, &options).context("cannot load")?.record;
    let kind = record.game.variant().kind();
    ensure!(is_saved(kind), "there is no Connect6 game in {}", path.display());
    Ok(record)
}

pub fn is_saved(kind: Kind) -> bool {
    match kind {
        Kind::Connect6 => true,
        Kind::TicTacToe => false,
    }
}
