//! The file of `--sgf`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::print;
use crate::os::output::Output;
use crate::os::{files, stderr};
use crate::tools::records::{self, Loaded, Record, Spelling, after_turns, text_file};
use crate::tools::review::{SIGNATURE, keeps_notes};

/// Fails unless `record` can replace the file with no loss. `--sgf *.sgf` names a user's game as the
/// output, and that is SGF too, so the kind of the file is not enough to go by.
pub fn ensure_replaceable(path: &Path, record: &Record) -> Result<()> {
    if !path.is_file() || files::is_descriptor(path) {
        return Ok(());
    }
    let name = path.display();
    let text = records::open(path).and_then(text_file::read).context(name.to_string())?;
    let is_outdated = |Loaded { record: old, games_in_file, .. }| {
        let start = |it: &Record| after_turns(&it.game, old.game.turns().len());
        let mut tree = record.tree.clone();
        tree.make_main_line(&record.game);
        (games_in_file, &old.left_out, &old.names) == (1, &None, &record.names)
            && old.result().is_none_or(|result| record.result() == Some(result))
            && start(&old) == start(record)
            && keeps_notes(&tree, &old.tree, text.contains(SIGNATURE))
    };
    let old = records::parse(text.as_bytes(), &Default::default());
    ensure!(
        text.trim().is_empty() || text.contains("YUKMOK[") && old.is_ok_and(is_outdated),
        "will not write to {name}: it holds another game, or notes that would be lost; name \
         another file or remove it"
    );
    Ok(())
}

/// To the `file`, or else to standard output.
pub fn write(record: &Record, spelling: Spelling, file: Option<Output>) -> Result<()> {
    let sgf = records::to_sgf(record, spelling)?;
    record.left_out.iter().for_each(stderr::write);
    file.map_or_else(|| print(&sgf), |file| file.write(&sgf))
}
