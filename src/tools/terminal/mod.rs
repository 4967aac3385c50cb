//! What the commands for people share: drawings in a terminal, and progress.

pub mod diagram;
mod graph;
pub mod review;
