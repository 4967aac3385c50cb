//! A program's stdin and stdout on Unix, where one thread can wait on both with a deadline.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};

pub struct Pipes {
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    /// What did not fit into the pipe yet.
    unsent: VecDeque<u8>,
    is_closing: bool,
}

impl Pipes {
    pub fn new(stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        fcntl(&stdin, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(Self { stdin: Some(stdin), stdout, unsent: VecDeque::new(), is_closing: false })
    }

    /// Never waits for the program to read.
    pub fn write(&mut self, text: String) {
        self.unsent.extend(text.as_bytes());
        self.flush();
    }

    /// Ends the program's input, after all that was written.
    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.flush();
    }

    /// The next output, which is empty at its end. `None` comes after `wait` at the latest.
    pub fn read(&mut self, wait: Duration) -> Option<Vec<u8>> {
        self.flush();
        let mut awaited = vec![PollFd::new(self.stdout.as_fd(), PollFlags::POLLIN)];
        let stdin = self.stdin.iter().filter(|_| !self.unsent.is_empty());
        awaited.extend(stdin.map(|stdin| PollFd::new(stdin.as_fd(), PollFlags::POLLOUT)));
        poll(&mut awaited, u16::try_from(wait.as_micros().div_ceil(1000)).unwrap_or(u16::MAX))
            .ok()?;
        awaited[0].any().filter(|&is_ready| is_ready)?;
        let mut bytes = vec![0; 4096];
        let length = self.stdout.read(&mut bytes).unwrap_or(0);
        bytes.truncate(length);
        Some(bytes)
    }

    fn flush(&mut self) {
        while let Some(stdin) = &mut self.stdin
            && !self.unsent.is_empty()
        {
            match stdin.write(self.unsent.make_contiguous()) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // A program that has stopped reading misses the request, and fails to answer it.
                Err(_) => self.stdin = None,
            }
        }
        self.stdin.take_if(|_| self.is_closing);
    }
}
