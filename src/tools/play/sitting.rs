//! The conversation that all the games share.

use anyhow::{Result, bail};

use super::command::{Command, InarowCommand, yes_or_no};
use super::console::{Console, Quit};
use crate::base::text::quoted;

/// What follows the first advice on how to move.
pub const OTHER_COMMANDS: &str = "Or: undo, hint, help, quit.";

const COMMANDS: &str = "  undo, redo     take back your last turn, and play it again
  turns          list the turns so far
  hint           see what the bot suggests
  board          draw the board again
  quit           leave";

/// A person at one of the games. A call that fails changes nothing.
pub trait Sitting {
    fn is_over(&self) -> bool;

    /// Asks for the person's move.
    fn prompt(&self) -> String;

    /// The rules, the board's marks, how to move, and any commands of this game's own.
    fn help(&self) -> String;

    /// Lets the bot move if it is to, and shows what the person has to answer.
    fn go_on(&mut self, console: &mut Console) -> Result<()>;

    fn play(&mut self, line: &str) -> Result<()>;

    /// Goes back to the start of a person's last turn.
    fn undo(&mut self) -> Result<()>;

    /// Reverses an `undo`, unless something has been played since.
    fn redo(&mut self) -> Result<()>;

    /// A line for each turn so far.
    fn turns(&self) -> Vec<String>;

    fn hint(&mut self, console: &mut Console) -> Result<()>;

    fn obey(&mut self, _: InarowCommand, _: &mut Console) -> Result<()> {
        bail!("Battleship has no such command (see help)")
    }
}

/// Returns when a game is over and the person wants another. Leaving is the error [`Quit`].
pub fn converse(sitting: &mut impl Sitting, console: &mut Console) -> Result<()> {
    sitting.go_on(console)?;
    loop {
        let prompt =
            if sitting.is_over() { "Play again? [Y/n] ".to_owned() } else { sitting.prompt() };
        let line = console.answer(&prompt)?;
        if sitting.is_over() && (line.is_empty() || yes_or_no(&line) == Some(true)) {
            return Ok(());
        }
        match obey(sitting, &line, console) {
            Err(error) if error.is::<Quit>() => return Err(error),
            Err(reason) => console.refuse(&reason)?,
            Ok(()) => {}
        }
    }
}

fn obey(sitting: &mut impl Sitting, line: &str, console: &mut Console) -> Result<()> {
    let over = sitting.is_over();
    match Command::parse(line)? {
        Command::Help => return console.say(format_args!("{}\n{COMMANDS}", sitting.help())),
        Command::Turns => return console.say(in_columns(&sitting.turns())),
        Command::Inarow(command) => return sitting.obey(command, console),
        Command::Undo => sitting.undo()?,
        Command::Redo => sitting.redo()?,
        Command::Board => {}
        Command::Answer(false) if over => return Err(Quit.into()),
        _ if over => bail!("the game is over: answer y or n"),
        Command::Nothing => return Ok(()),
        Command::Answer(_) => bail!("{} is not a cell", quoted(line)),
        Command::Hint => return sitting.hint(console),
        Command::Move(line) => sitting.play(line)?,
    }
    sitting.go_on(console)
}

/// Two turns to a line, so that each side has a column.
fn in_columns(turns: &[String]) -> String {
    let mut numbered = (1..).zip(turns).map(|(number, turn)| format!("{number:3}. {turn:24}"));
    let lines = turns.chunks(2).map(|pair| numbered.by_ref().take(pair.len()).collect::<String>());
    let lines: Vec<_> = lines.map(|line| line.trim_end().to_owned()).collect();
    if lines.is_empty() { "Nothing has been played yet.".to_owned() } else { lines.join("\n") }
}
