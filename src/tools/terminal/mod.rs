//! What the commands for people share: drawings in a terminal, progress, and Ctrl-C.

pub mod diagram;
mod graph;
pub mod interrupt;
pub mod review;
