//! Nothing that the arena starts outlives it, however it ends.

use std::process::{Child, Command};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{Arena, Ended, RANDOM, assert_has, match_of, wait_until};

/// A program that ignores polite signals, starts `helper`, and notes both their ids.
fn family(arena: &Arena, helper: &str, then: &str) -> &'static str {
    arena.script(&format!("trap '' INT TERM HUP; {helper} & echo $$ $! >> ids; {then}"))
}

/// How many of the noted processes still run. A zombie does not.
fn survivors(arena: &Arena) -> usize {
    let ids = arena.read("ids");
    assert!(!ids.is_empty());
    let runs = |id: &&str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&letter| letter != b'Z')
    };
    ids.split_whitespace().filter(runs).count()
}

fn signal_in_mid_game(arena: &Arena, signal: Signal) -> Child {
    let child = arena.start(&match_of(family(arena, "sleep 900", "wait"), RANDOM, "--log log"));
    wait_until(|| arena.read("ids").ends_with('\n'));
    assert_eq!(survivors(arena), 2);
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    child
}

#[test]
fn a_finished_match_leaves_no_grandchild() {
    let arena = Arena::new();
    arena.play(family(&arena, "sleep 900", "echo pass"), RANDOM, "--games 2");
    wait_until(|| survivors(&arena) == 0);
}

#[test]
fn an_interrupt_kills_all_and_blames_nobody() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let arena = Arena::new();
        let ended = Ended::of(signal_in_mid_game(&arena, signal));
        assert_eq!((ended.status, arena.read("log").len()), (Some(130), 0));
        assert_has(&ended.stdout, "0 of 100 games are played");
        wait_until(|| survivors(&arena) == 0);
    }
}

#[test]
fn even_sigkill_leaves_nothing() {
    let arena = Arena::new();
    signal_in_mid_game(&arena, Signal::SIGKILL).wait().unwrap();
    wait_until(|| survivors(&arena) == 0);
}

#[test]
fn a_match_under_nohup_survives_a_hangup() {
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_yukmok-arena"));
    nohup.args(["match", "sh -c 'kill -HUP $PPID'", "yes OK", "--games", "2"]);
    assert_eq!(nohup.output().unwrap().status.code(), Some(0));
}

#[test]
fn a_program_that_ignores_quit_is_killed() {
    let arena = Arena::new();
    let program = format!("sh -c 'echo $$ >> ids; {RANDOM}; exec sleep 900'");
    assert_eq!(arena.play(&program, RANDOM, "--games 2")["games"], 2);
    wait_until(|| survivors(&arena) == 0);
}
