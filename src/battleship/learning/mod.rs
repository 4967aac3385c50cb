//! What finished games teach about an opponent.

mod finished_game;
mod habit;
mod hiding;
mod layout_model;
mod repeats;

pub use finished_game::FinishedGame;
pub use hiding::Hiding;
pub use layout_model::LayoutModel;
