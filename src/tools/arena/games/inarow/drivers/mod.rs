//! The host's side of each protocol.

mod botzone;
mod cloudict;
mod contest;
mod driver;
pub mod gtp;
mod sau;

pub use self::driver::{Driver, wins_alone};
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
