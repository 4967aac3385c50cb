//! The arena's binary, run as a user would. The misbehaving programs are shell scripts.
#![cfg(all(unix, feature = "arena"))]

mod battleship;
mod browser;
mod check;
mod clocks;
mod faults;
mod lifetime;
mod logs;
mod matches;
mod openings;
mod outputs;
mod page;
mod protocols;
mod starter;
mod support;
mod tournaments;
mod verdicts;
mod viewer;
