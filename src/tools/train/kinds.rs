//! The kinds of file that training writes, as the guard on outputs tells them apart.

use super::data::format;
use crate::connect6::net::file;
use crate::os::output::FileKind;

pub const WEIGHTS: FileKind =
    FileKind { name: "a file of weights", begins: |it| it.starts_with(file::MAGIC) };
pub const GAMES: FileKind =
    FileKind { name: "a file of training games", begins: |it| it.starts_with(format::MAGIC) };
pub const HISTORY: FileKind =
    FileKind { name: "a training history", begins: |it| has_key(it, "generations") };
pub const TUNING: FileKind =
    FileKind { name: "a tuner's checkpoint", begins: |it| has_key(it, "tuning") };
pub const POLICY: FileKind = FileKind {
    name: "a Battleship policy",
    begins: |it| it.starts_with(b"# yukmok battleship policy"),
};

/// Whether a file begins as a JSON object that has `key` near its start.
fn has_key(start: &[u8], key: &str) -> bool {
    start.starts_with(b"{") && String::from_utf8_lossy(start).contains(&format!("\"{key}\":"))
}
