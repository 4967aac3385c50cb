//! The commands and their flags.

pub mod entrant_flags;
pub mod match_command;
pub mod match_flags;
pub mod openings;
pub mod report;
pub mod shoot;
pub mod tournament;
