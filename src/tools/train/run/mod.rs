//! The training loop with its history, and its steps as commands of their own.

pub mod commands;
pub mod cycle;
mod history;
