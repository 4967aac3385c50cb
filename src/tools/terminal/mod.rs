//! What the commands for people share: drawings and reviews in a terminal.

pub mod diagram;
mod graph;
pub mod review;
