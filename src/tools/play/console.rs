//! Questions and answers on a terminal, or on pipes that stand in for one.

use std::fmt::{self, Display};
use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::Result;

use super::command::{is_any, yes_or_no};
use crate::base::text::{Line, LineReader, quoted};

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
    input: LineReader<Box<dyn BufRead + 'a>>,
    output: Box<dyn Write + 'a>,
    /// Whether somebody is typing, and so sees their own line ends.
    attended: bool,
}

impl<'a> Console<'a> {
    pub fn standard() -> Self {
        let attended = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self::new(io::stdin().lock(), anstream::stdout(), attended)
    }

    pub fn new(input: impl BufRead + 'a, output: impl Write + 'a, attended: bool) -> Self {
        Self { input: LineReader::new(Box::new(input)), output: Box::new(output), attended }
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
        let reason = format!("{reason:#}");
        let (first, rest) = reason.split_at_checked(1).unwrap_or(("", &reason));
        self.say(format_args!("{}{}. Try again.", first.to_uppercase(), rest.trim_end_matches('.')))
    }

    /// A question of yes or no, where Enter alone means `default`.
    pub fn confirm(&mut self, question: &str, default: bool) -> Result<bool> {
        let prompt = format!("{question} [{}] ", if default { "Y/n" } else { "y/N" });
        loop {
            match self.answer(&prompt)? {
                answer if answer.is_empty() => return Ok(default),
                answer => match yes_or_no(&answer) {
                    Some(choice) => return Ok(choice),
                    None => self.say(format_args!("{} is neither y nor n.", quoted(&answer)))?,
                },
            }
        }
    }

    /// One line without its outer blanks. `quit` and the end of input are [`Quit`].
    pub fn answer(&mut self, prompt: &str) -> Result<String> {
        self.write(prompt)?;
        let line = self.input.next().transpose()?;
        if line.is_none() || !self.attended {
            self.write("\n")?;
        }
        match line.ok_or(Quit)? {
            Line::Text(text) if is_any(text.trim(), &["quit", "exit", "q"]) => Err(Quit.into()),
            Line::Text(text) => Ok(text.trim().to_owned()),
            Line::TooLong => {
                self.say("That line is too long.")?;
                self.answer(prompt)
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<()> {
        match self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Quit.into()),
            result => Ok(result?),
        }
    }
}
