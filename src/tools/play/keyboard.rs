//! Where typed lines come from: a line editor on a terminal, and plain lines elsewhere.

use std::io::{BufRead, ErrorKind};

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::os::lines::{Line, LineReader};

pub enum Keyboard<'a> {
    Editor(Box<DefaultEditor>),
    Plain(Box<LineReader<Box<dyn BufRead + 'a>>>),
}

impl<'a> Keyboard<'a> {
    pub fn editor() -> Result<Self> {
        let config = Config::builder().auto_add_history(true).build();
        Ok(Self::Editor(Box::new(DefaultEditor::with_config(config)?)))
    }

    pub fn plain(input: impl BufRead + 'a) -> Self {
        Self::Plain(Box::new(LineReader::new(Box::new(input))))
    }

    /// `None` at the end of input and at Ctrl-C. Only an editor shows the `prompt` by itself.
    pub fn read_line(&mut self, prompt: &str) -> Result<Option<Line>> {
        match self {
            Self::Plain(lines) => Ok(lines.next().transpose()?),
            Self::Editor(editor) => match editor.readline(prompt) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                // The editor gives up on a line at its first byte that is not UTF-8.
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    Ok(Some(Line::Text(char::REPLACEMENT_CHARACTER.into())))
                }
                line => Ok(Some(Line::Text(line?))),
            },
        }
    }
}
