//! Games to analyse, and ways to run the command.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::{Run, run, yukmok};

/// Black, to move, has two open threes and wins by force.
pub const TWO_THREES: &str =
    "9,9 0,0 0,18 10,9 11,9 18,0 18,18 5,4 5,5 0,9 18,9 5,6 14,16 9,0 9,18";
/// White ignores an open four at turn 6, and Black makes six.
pub const BLUNDER: &str = "9,9 9,8 10,8 10,9 2,2 8,10 9,10 11,9 12,9 0,0 0,18 13,9 14,9";
/// Black leaves its six unplayed at turn 9, and White makes one.
pub const SIX_NOT_TAKEN: &str =
    "9,9 0,0 1,0 10,9 11,9 2,0 18,18 5,4 5,5 0,9 18,9 12,9 3,15 3,0 9,18 5,6 5,7 4,0 5,0";

pub fn attempt(flags: &str, input: &str) -> Run {
    run(yukmok(&format!("analyze {flags}")).env_remove("CLICOLOR_FORCE"), input)
}

pub fn text(flags: &str, input: &str) -> String {
    let Run { status, stdout, stderr } = attempt(flags, input);
    assert_eq!((status, stderr.as_str()), (Some(0), ""));
    stdout.join("\n")
}

pub fn findings(flags: &str, input: &str) -> Value {
    serde_json::from_str(&text(&format!("--json {flags}"), input)).unwrap()
}

/// The stones of a list of turns, as the protocol writes them.
pub fn stones(turns: &Value) -> String {
    let cells = turns.as_array().unwrap().iter().flat_map(|turn| turn.as_array().unwrap());
    cells.map(|cell| format!("{},{}", cell[0], cell[1])).collect::<Vec<_>>().join(" ")
}

/// The deadline only turns a hang into a failure.
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}
