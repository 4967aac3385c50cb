//! Simple players, against which the engine and other people's bots are measured.

mod classic;
mod random;
mod ucb1;

pub use classic::ClassicPlayer;
pub use random::RandomPlayer;
pub use ucb1::Ucb1Player;
