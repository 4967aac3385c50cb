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

    /// The table as one whose games can be saved, if they can.
    fn keeper(&mut self) -> Option<&mut dyn Keeper> {
        None
    }
}

pub trait Keeper {
    fn save(&mut self, path: &Path, console: &mut Console) -> Result<()>;

    fn load(&mut self, path: &Path) -> Result<()>;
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
    match (Command::parse(line)?, table.keeper()) {
        (Command::Help, keeper) => {
            let commands = commands(keeper.is_some());
            return console.say(format_args!("{}\n{commands}", table.rules()));
        }
        (Command::Save(path), Some(keeper)) => return keeper.save(&path, console),
        (Command::Load(path), Some(keeper)) => keeper.load(&path)?,
        (Command::Save(_) | Command::Load(_), None) => bail!("only Connect6 games are saved"),
        (Command::Undo, _) => table.undo()?,
        (Command::Board, _) => {}
        (Command::Nothing | Command::Answer(true), _) if over => table.play_again(console)?,
        (Command::Answer(false), _) if over => return Err(Quit.into()),
        _ if over => bail!("the game is over: answer y or n"),
        (Command::Nothing, _) => return Ok(()),
        (Command::Answer(_), _) => bail!("{} is not a cell", quoted(line)),
        (Command::Hint, _) => return table.hint(console),
        (Command::Cells(points), _) => table.play(&points)?,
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
