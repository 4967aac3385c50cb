//! What stands behind the page in `web/`: it answers the page's requests, from `yukmok board`'s
//! server or as WebAssembly. The page holds the game, so a request says all that it needs.

mod battle;
mod line;
mod position;
mod request;
mod review;
mod search;
#[cfg(feature = "board")]
pub mod server;
mod solve;
mod study;
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod wasm;
