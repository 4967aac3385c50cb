//! The contest loop. The [`host`] reads a line, one of the [`dialects`] makes it a command, the
//! [`session`] applies it and asks a player, and the reply becomes a line.

pub mod bench;
pub mod dialects;
pub mod experience;
pub mod game_request;
pub mod host;
pub mod level;
pub mod log_format;
pub mod players;
pub mod session;
pub mod settings;
