//! The host's side of each protocol.

mod contest;
mod letters;

use super::driver::Driver;
use crate::tools::arena::seat::Seat;
use crate::tools::arena_log::Protocol;

pub fn driver(seat: &Seat) -> &'static dyn Driver {
    match seat.entrant.protocol {
        Protocol::Contest => &contest::Contest,
        Protocol::Cloudict => &letters::Cloudict,
        Protocol::Sau => &letters::Sau,
    }
}
