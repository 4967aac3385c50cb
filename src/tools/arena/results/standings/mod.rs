//! Many programs on one scale.

mod overall;
mod roster;
mod table;

pub use self::overall::{MOST_PROGRAMS, Standings};
pub use self::roster::distinct_names;
pub use self::table::{HeadToHead, Table};
