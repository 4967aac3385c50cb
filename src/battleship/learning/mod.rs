//! What finished games teach about an opponent.

mod habit;
mod hiding;
mod layouts;
mod record;
mod repeats;

pub use hiding::Hiding;
pub use layouts::Layouts;
pub use record::Record;
