//! What the programs need of the operating system. The games use none of it.

pub mod files;
pub mod lines;
pub mod stderr;
pub mod ulimit;
