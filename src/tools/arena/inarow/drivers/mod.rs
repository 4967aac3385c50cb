//! The host's side of each protocol.

mod cloudict;
mod contest;
mod letters;
mod sau;

use super::driver::Driver;
use crate::bot::dialects::Protocol;

pub fn driver(protocol: Protocol) -> &'static dyn Driver {
    match protocol {
        Protocol::Contest => &contest::Contest,
        Protocol::Cloudict => &cloudict::Cloudict,
        Protocol::Sau => &sau::Sau,
        Protocol::Botzone | Protocol::BotzoneJson | Protocol::Gtp => {
            unimplemented!("the arena has no driver for {protocol:?} yet")
        }
    }
}
