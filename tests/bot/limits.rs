//! Machines that grant less than the settings ask for.

use crate::common::{BINARY, Bot, isolated, run, spots, yukmok};

const TWO_TURNS: &str = "TURN 9,9\nFROB\nTURN 0,0 0,18\n";

fn assert_two_searched_turns(command: &mut std::process::Command) {
    let run = run(command, TWO_TURNS);
    assert_eq!(run.status, Some(0), "{run:?}");
    assert_eq!(run.stdout.iter().map(|turn| spots(turn).len()).collect::<Vec<_>>(), [2, 2]);
    assert!(run.stderr.contains("FROB") && !run.stderr.contains("player failed"), "{run:?}");
}

#[test]
fn a_memory_limit_below_the_setting_still_gets_turns() {
    for limit in ["-v 200000", "-d 50000"] {
        let script =
            format!("ulimit {limit} && exec \"$0\" --memory 4096 --threads 4 --playouts 500");
        assert_two_searched_turns(isolated("sh").args(["-c", &script, BINARY]));
    }
}

#[test]
fn many_threads_fit_a_limit_on_address_space() {
    for (kb, threads) in [(524_288, 64), (262_144, 256), (1_100_000, 64)] {
        let flags = format!("--threads {threads} --memory 16 --playouts 3000");
        let script = format!("ulimit -v {kb} && exec \"$0\" {flags}");
        // As on a host with eight cores, for which glibc allows this many arenas.
        let mut command = isolated("sh");
        command.env("MALLOC_ARENA_MAX", "64").args(["-c", &script, BINARY]);
        let mut bot = Bot::start(&mut command);
        assert_eq!(spots(&bot.ask("TURN 9,9")).len(), 2);
        // Whether a full address space aborts is luck, so this asks for room to spare.
        assert!(bot.memory_kb("VmPeak") < kb / 2, "{} of {kb}", bot.memory_kb("VmPeak"));
    }
}

#[test]
fn threads_that_cannot_start_are_done_without() {
    // No system has room for a stack of this size.
    assert_two_searched_turns(
        yukmok("--threads 4").env("RUST_MIN_STACK", (1u64 << 60).to_string()),
    );
}

#[test]
fn a_long_search_stays_within_the_memory_cap() {
    let mut bot = Bot::start(&mut yukmok("--memory 1 --playouts 30000"));
    assert_eq!(bot.ask("START"), "OK");
    let before = bot.memory_kb("VmHWM");
    assert_eq!(spots(&bot.ask("TURN 9,9")).len(), 2);
    assert!(bot.memory_kb("VmHWM") < before + (4 << 10));
}
