//! The conversation that all the games share.

use std::path::Path;

use anyhow::{Result, bail};

use super::command::Command;
use super::console::{Console, Quit};
use crate::base::text::quoted;
use crate::inarow::notation::Point;

/// What follows the first advice on how to move.
pub const OTHER_COMMANDS: &str = "Or: undo, hint, help, quit.";

/// One game after another. A call that fails changes nothing.
pub trait Table {
    fn is_over(&self) -> bool;

    /// Asks for the person's move.
    fn prompt(&self) -> String;

    /// The rules, the board's marks, and how to move.
    fn rules(&self) -> String;

    /// Lets the bot move if it is to, and shows what the person has to answer.
    fn go_on(&mut self, console: &mut Console) -> Result<()>;

    fn play(&mut self, points: &[Point]) -> Result<()>;

    /// Goes back to the start of a person's last turn.
    fn undo(&mut self) -> Result<()>;

    fn hint(&mut self, console: &mut Console) -> Result<()>;

    fn play_again(&mut self, console: &mut Console) -> Result<()>;

    /// Whether it has `save` and `load`.
    fn can_save(&self) -> bool {
        false
    }

    fn save(&mut self, _: &Path, _: &mut Console) -> Result<()> {
        Ok(())
    }

    fn load(&mut self, _: &Path) -> Result<()> {
        Ok(())
    }
}

/// Goes on until the person leaves.
pub fn converse(table: &mut impl Table, console: &mut Console) -> Result<()> {
    table.go_on(console)?;
    loop {
        let prompt = if table.is_over() { "Play again? [Y/n] ".to_owned() } else { table.prompt() };
        let line = console.answer(&prompt)?;
        match obey(table, &line, console) {
            Err(error) if error.is::<Quit>() => return Err(error),
            Err(reason) => console.refuse(&reason)?,
            Ok(()) => {}
        }
    }
}

fn obey(table: &mut impl Table, line: &str, console: &mut Console) -> Result<()> {
    let over = table.is_over();
    match Command::parse(line)? {
        Command::Help => {
            return console.say(format_args!("{}\n{}", table.rules(), commands(table.can_save())));
        }
        Command::Save(_) | Command::Load(_) if !table.can_save() => {
            bail!("only Connect6 games are saved")
        }
        Command::Save(path) => return table.save(&path, console),
        Command::Load(path) => table.load(&path)?,
        Command::Undo => table.undo()?,
        Command::Board => {}
        Command::Nothing | Command::Answer(true) if over => table.play_again(console)?,
        Command::Answer(false) if over => return Err(Quit.into()),
        _ if over => bail!("the game is over: answer y or n"),
        Command::Nothing => return Ok(()),
        Command::Answer(_) => bail!("{} is not a cell", quoted(line)),
        Command::Hint => return table.hint(console),
        Command::Cells(points) => table.play(&points)?,
    }
    table.go_on(console)
}

fn commands(can_save: bool) -> String {
    let commands = [
        (true, "  undo       take back your last turn"),
        (true, "  hint       see what the bot suggests"),
        (true, "  board      draw the board again"),
        (can_save, "  save FILE  write the game as SGF, for load or yukmok analyze"),
        (can_save, "  load FILE  go on with a saved game"),
        (true, "  quit       leave"),
    ];
    let offered = commands.into_iter().filter_map(|(offered, line)| offered.then_some(line));
    offered.collect::<Vec<_>>().join("\n")
}
