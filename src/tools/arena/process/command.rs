//! From an entrant's command line to a program. It is split as a shell would, but no shell runs.

use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn words(line: &str) -> Result<Vec<String>> {
    // On Windows a backslash belongs to a path, and escapes nothing.
    Ok(shell_words::split(&line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" }))?)
}

pub fn command(line: &str, folder: Option<&Path>) -> Result<Command> {
    let words = words(line)?;
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = match folder {
        // Platforms disagree on which folder a relative path starts from.
        Some(folder) if program.contains(path::is_separator) => {
            Command::new(path::absolute(folder.join(program))?)
        }
        _ => Command::new(program),
    };
    command.args(arguments);
    if let Some(folder) = folder {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        command.current_dir(folder);
    }
    Ok(command)
}
