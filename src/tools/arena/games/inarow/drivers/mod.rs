//! The host's side of each protocol.

mod botzone;
mod cloudict;
mod contest;
mod gtp;
mod letters;
mod sau;

use super::driver::Driver;
use crate::bot::dialects::Protocol;

pub fn driver(protocol: Protocol) -> &'static dyn Driver {
    match protocol {
        Protocol::Contest => &contest::Contest,
        Protocol::Cloudict => &cloudict::Cloudict,
        Protocol::Sau => &sau::Sau,
        Protocol::Botzone => &botzone::Botzone::Simple,
        Protocol::BotzoneJson => &botzone::Botzone::Json,
        Protocol::Gtp => &gtp::Gtp,
    }
}
