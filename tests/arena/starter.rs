//! The bot that entrants copy.

use serde_json::json;

use crate::support::{Arena, CLASSIC};

const STARTER: &str = concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/starter.py'");

#[test]
fn it_passes_check() {
    let report =
        Arena::new().run(&format!("check {} --time 600", shell_words::quote(STARTER))).stdout;
    // A busy machine can fail the cases that are about time.
    let is_timed = |line: &&str| ["limit", "quit", "whole"].iter().any(|it| line.contains(it));
    let cases = report.lines().filter(|line| !line.starts_with(' ') && !is_timed(line));
    let others: Vec<_> =
        cases.filter(|line| line.starts_with("FAIL") || line.starts_with("note")).collect();
    assert!(others.is_empty() && report.contains("ok    setup"), "{report}");
}

#[test]
fn it_plays_from_blocks_and_openings_without_a_fault() {
    let summary = Arena::new().play(STARTER, CLASSIC, "--games 4 --blocks 6 --openings even");
    assert_eq!((&summary["games"], &summary["a"]["faults"]), (&json!(4), &json!({})));
}
