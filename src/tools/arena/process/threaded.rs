//! A program's stdin and stdout where a pipe has no deadline, as on Windows: each gets a thread.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

pub struct Pipes {
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (input, texts) = mpsc::channel::<String>();
        let write = move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
        thread::Builder::new().spawn(write)?;
        let (sender, output) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = stdout.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input: Some(input), output })
    }

    /// Never waits for the program to read.
    pub fn write(&mut self, text: String) {
        // A program that has stopped reading misses the request, and fails to answer it.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// Ends the program's input, after all that was written.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next output, which is empty at its end. `None` comes after `wait` at the latest.
    pub fn read(&mut self, wait: Duration) -> Option<Vec<u8>> {
        match self.output.recv_timeout(wait) {
            Err(RecvTimeoutError::Timeout) => None,
            received => Some(received.unwrap_or_default()),
        }
    }
}
