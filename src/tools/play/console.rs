//! Questions and answers on a terminal, or on pipes that stand in for one.

use std::fmt::{self, Display};
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};

use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::command::{is_any, with_commas, yes_or_no};
use crate::base::text::{Notation, quoted, respell_with};
use crate::os::interrupt;
use crate::os::lines::{InputLine, LineReader};

/// The person has left. It travels as an error, so that every question can end the program.
#[derive(Debug)]
pub struct Quit;

impl Display for Quit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the player has left")
    }
}

impl std::error::Error for Quit {}

pub struct Console<'a> {
    keyboard: Keyboard<'a>,
    output: Box<dyn Write + 'a>,
    /// Whether somebody is typing, and so sees their own line ends.
    attended: bool,
    /// A refusal spells its cells as the last line did, or else in the notation.
    last_line: String,
    notation: Notation,
}

impl<'a> Console<'a> {
    /// At a terminal, Ctrl-C cuts a search short, and at a prompt it leaves.
    pub fn standard(notation: Notation) -> Result<Self> {
        let attended = io::stdin().is_terminal() && io::stdout().is_terminal();
        let keyboard = match attended {
            true => interrupt::catch().and_then(|()| Keyboard::editor())?,
            false => Keyboard::plain(io::stdin().lock()),
        };
        let output = Box::new(anstream::stdout());
        Ok(Self { keyboard, output, attended, last_line: String::new(), notation })
    }

    /// Stands in for somebody who types `input` at a terminal.
    #[cfg(test)]
    pub fn scripted(input: &'a str, output: &'a mut Vec<u8>) -> Self {
        let (keyboard, output) = (Keyboard::plain(input.as_bytes()), Box::new(output));
        let (last_line, notation) = Default::default();
        Self { keyboard, output, attended: true, last_line, notation }
    }

    pub fn is_attended(&self) -> bool {
        self.attended
    }

    pub fn say(&mut self, text: impl Display) -> Result<()> {
        self.write(&format!("{text}\n"))
    }

    /// Asks until `read` accepts the answer, giving its reason for each one that it does not.
    pub fn ask<T>(&mut self, prompt: &str, mut read: impl FnMut(&str) -> Result<T>) -> Result<T> {
        loop {
            let answer = self.answer(prompt)?;
            match read(&answer) {
                Ok(value) => return Ok(value),
                Err(reason) => self.refuse(&reason)?,
            }
        }
    }

    pub fn refuse(&mut self, reason: &anyhow::Error) -> Result<()> {
        let as_typed = |x, y| Some(self.notation.as_typed(x, y, &self.last_line));
        let reason = respell_with(&format!("{reason:#}"), as_typed);
        let is_cell = reason.split(' ').next().is_some_and(|word| word.contains(char::is_numeric));
        let (first, rest) =
            reason.split_at_checked(1).filter(|_| !is_cell).unwrap_or(("", &reason));
        self.say(format_args!("{}{}. Try again.", first.to_uppercase(), rest.trim_end_matches('.')))
    }

    /// A question of yes or no, where Enter alone means `default`.
    pub fn confirm(&mut self, question: &str, default: bool) -> Result<bool> {
        let prompt = format!("{question} [{}] ", if default { "Y/n" } else { "y/N" });
        self.ask(&prompt, |answer| {
            let choice = if answer.is_empty() { Some(default) } else { yes_or_no(answer) };
            choice.with_context(|| format!("{} is neither y nor n", quoted(answer)))
        })
    }

    /// One line without its outer blanks. `quit` and the end of input are [`Quit`].
    pub fn answer(&mut self, prompt: &str) -> Result<String> {
        if let Keyboard::Plain(_) = self.keyboard {
            self.write(prompt)?;
        }
        let line = self.keyboard.read_line(&strip_str(prompt).to_string())?;
        interrupt::clear();
        if !self.attended {
            self.write("\n")?;
        }
        match line.ok_or(Quit)? {
            InputLine::Text(text) if is_any(text.trim(), &["quit", "exit", "q"]) => {
                Err(Quit.into())
            }
            InputLine::Text(text) => {
                self.last_line = with_commas(&text);
                Ok(text.trim().to_owned())
            }
            InputLine::TooLong => {
                self.say("That line is too long.")?;
                self.answer(prompt)
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<()> {
        match self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Quit.into()),
            result => Ok(result?),
        }
    }
}

/// Where typed lines come from: a line editor on a terminal, and plain lines elsewhere.
enum Keyboard<'a> {
    Editor(Box<DefaultEditor>),
    Plain(Box<LineReader<Box<dyn BufRead + 'a>>>),
}

impl<'a> Keyboard<'a> {
    fn editor() -> Result<Self> {
        let config = Config::builder().auto_add_history(true).build();
        Ok(Self::Editor(Box::new(DefaultEditor::with_config(config)?)))
    }

    fn plain(input: impl BufRead + 'a) -> Self {
        Self::Plain(Box::new(LineReader::new(Box::new(input))))
    }

    /// `None` at the end of input and at Ctrl-C. Only an editor shows the `prompt` by itself.
    fn read_line(&mut self, prompt: &str) -> Result<Option<InputLine>> {
        match self {
            Self::Plain(lines) => Ok(lines.next().transpose()?),
            Self::Editor(editor) => match editor.readline(prompt) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                // The editor gives up on a line at its first byte that is not UTF-8.
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    Ok(Some(InputLine::Text(char::REPLACEMENT_CHARACTER.into())))
                }
                line => Ok(Some(InputLine::Text(line?))),
            },
        }
    }
}
