//! `yukmok-train` as a user runs it, at a tiny scale.
#![cfg(feature = "train")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yukmok-train"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn train(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

fn printed(folder: &Path, arguments: &str) -> String {
    let output = train(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(folder: &Path, arguments: &str) -> String {
    let output = train(folder, arguments);
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A folder that holds `old.games`, in format version 1.
fn folder_with_games() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.games"), include_bytes!("fixtures/training-v1.games"))
        .unwrap();
    folder
}

/// The labelled positions in `training-v2.games`.
const FIXTURE_LABELS: usize = 162;
const LOOP: &str = "loop --untrained 1 --games 2 --pairs 1 --playouts 8 --threads 1";

#[test]
fn a_resumed_loop_ends_as_an_unbroken_one_and_the_bot_loads_its_weights() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    printed(folder, &format!("{LOOP} --dir whole --generations 2"));
    printed(folder, &format!("{LOOP} --dir broken --generations 1"));
    // The folder knows where the run began, and its learning rate.
    let again = LOOP.replace("--untrained 1 ", "");
    let resumed = printed(folder, &format!("{again} --dir broken --generations 2"));
    assert!(resumed.contains("generation 2") && !resumed.contains("generation 1"), "{resumed}");
    for file in ["2.games", "2.weights", "best.weights", "history.json", "curve.html"] {
        let [whole, broken] =
            ["whole", "broken"].map(|run| fs::read(folder.join(run).join(file)).unwrap());
        assert!(whole == broken, "{file} differs");
    }
    assert!(complaint(folder, &format!("{LOOP} --dir whole --seed 2")).contains("other weights"));

    let signature = |weights: &str| {
        let mut bot = Command::new(env!("CARGO_BIN_EXE_yukmok"));
        bot.current_dir(folder).args(["bench", "--playouts", "20", "--weights", weights]);
        let figures = String::from_utf8(bot.output().unwrap().stdout).unwrap();
        figures.lines().find(|line| line.starts_with("signature")).unwrap().to_owned()
    };
    assert_ne!(signature("whole/0.weights"), signature("whole/2.weights"));
}

#[test]
fn a_version_1_history_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("history.json"),
        include_str!("fixtures/training-history-v1.json"),
    )
    .unwrap();
    assert_eq!(printed(folder.path(), &format!("{LOOP} --dir . --generations 1")), "");
    let curve = fs::read_to_string(folder.path().join("curve.html")).unwrap();
    // Seven and a half points of ten are 191 Elo.
    assert!(curve.contains("<td>1.2500<td>0.1250") && curve.contains("<td>no<td>+191"), "{curve}");
}

#[test]
fn a_folder_that_release_0_1_left_carries_on() {
    let folder = folder_with_games();
    let folder = folder.path();
    fs::write(folder.join("history.json"), include_str!("fixtures/training-history-v1.json"))
        .unwrap();
    fs::rename(folder.join("old.games"), folder.join("1.games")).unwrap();
    // A version 1 network of no rounds, all zero.
    let body = vec![0; 2 * (2351 * 64 + 6 * 32) + 4 * 8673];
    let checksum =
        body.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, _| hash.wrapping_mul(0x0100_0000_01b3));
    let weights = [&b"yukmokW\n\x01\x00\x00\x00"[..], &checksum.to_le_bytes(), &body].concat();
    for name in ["0.weights", "1.weights"] {
        fs::write(folder.join(name), &weights).unwrap();
    }
    let output = printed(folder, "loop --dir . --generations 2 --games 1 --pairs 1 --playouts 4");
    assert!(output.contains("generation 2") && !output.contains("generation 1"), "{output}");
    assert!(fs::read(folder.join("1.weights")).unwrap() == weights);
}

#[test]
fn shards_from_elsewhere_join_a_generation_once_and_damaged_ones_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let shard = include_bytes!("fixtures/training-v2.games");
    let positions = |run: &str| {
        let output = printed(folder, &format!("{LOOP} --dir {run} --generations 1"));
        output.trim().rsplit(' ').next().unwrap().parse::<usize>().unwrap()
    };
    fs::create_dir_all(folder.join("fed/inbox")).unwrap();
    fs::write(folder.join("fed/inbox/a.games"), shard).unwrap();
    fs::write(folder.join("fed/inbox/cut.games"), &shard[..shard.len() - 3]).unwrap();
    assert!(complaint(folder, &format!("{LOOP} --dir fed")).contains("cut.games"));
    fs::write(folder.join("fed/inbox/cut.games"), shard).unwrap();
    assert_eq!(positions("fed") - positions("alone"), FIXTURE_LABELS);
}

#[test]
fn games_of_every_version_are_fitted() {
    for (version, games) in [
        (1, &include_bytes!("fixtures/training-v1.games")[..]),
        (2, include_bytes!("fixtures/training-v2.games")),
        (3, include_bytes!("fixtures/training-v3.games")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games"), games).unwrap();
        let losses = printed(folder.path(), "fit games --out w");
        let has = |part: &str| losses.contains(&format!("{part} 0."));
        assert!(has("value") && has("policy"), "{losses}");
        assert_eq!(
            [has("value at leaves"), losses.contains("draw ")],
            [version == 3; 2],
            "{losses}"
        );
    }
}

#[test]
fn a_resumed_tuning_ends_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let tune = |flags: &str| printed(folder, &format!("tune --playouts 10 {flags}"));
    let whole = tune("--out whole --pairs 40");
    let half = tune("--out broken --pairs 32 --threads 1");
    assert_eq!(half.clone() + &tune("--out broken --pairs 40"), whole);
    assert!(!whole.ends_with(half.split_once(": ").unwrap().1), "no constant moved");
    fs::write(folder.join("old"), include_str!("fixtures/tuning-v1.json")).unwrap();
    let old = tune("--out old --pairs 64");
    assert!(old.starts_with("after 64 pairs: exploration=1.25,"), "{old}");
    assert!(old.contains("fpu_reduction=0.5,"), "{old}");
    fs::write(folder.join("broken"), "{").unwrap();
    assert!(complaint(folder, "tune --out broken").contains("cannot load broken"));
}

#[test]
fn a_duel_tells_the_stronger_side() {
    let folder = folder_with_games();
    printed(folder.path(), "fit old.games --out weak --untrained 1");
    let result = printed(folder.path(), "duel --against weak --pairs 5 --playouts 20");
    assert!(result.contains("in 10 games"), "{result}");
    assert!(result.ends_with("[0, 0, 0, 0, 5]\n"), "{result}");
}

#[test]
fn proofs_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    let four = "9,9 0,0 0,2 10,9 11,9 0,4 0,6 12,9 5,5 2,0 4,0";
    fs::write(folder.path().join("open"), format!("{four}\n9,9\n")).unwrap();
    assert_eq!(printed(folder.path(), "prove open --time 1"), "1 of 2 proved\n");
    fs::write(folder.path().join("won"), format!("{four} 13,9 14,9\n9,9 9,9")).unwrap();
    assert!(complaint(folder.path(), "prove won --reach").contains("line 2: 9,9 is taken"));
}

#[test]
fn self_play_depends_on_the_seed_and_not_on_the_threads() {
    let folder = tempfile::tempdir().unwrap();
    let games = |flags: &str| {
        printed(folder.path(), &format!("selfplay --games 3 --playouts 8 --out it.games {flags}"));
        fs::read(folder.path().join("it.games")).unwrap()
    };
    assert!(games("--seed 1 --threads 1") == games("--seed 1 --threads 2"));
    assert!(games("--seed 1") != games("--seed 2"));
}

#[test]
fn fitting_lowers_the_loss() {
    let folder = folder_with_games();
    let folder = folder.path();
    let fit = "fit old.games --out new.weights --untrained 1 --epochs 60 --rate 0.02";
    let losses: Vec<f32> = printed(folder, fit)
        .lines()
        .map(|line| {
            line.split_once("policy ").unwrap().1.split(',').next().unwrap().parse().unwrap()
        })
        .collect();
    assert!(losses.len() == 60 && losses[59] < losses[0] / 2.0, "{losses:?}");
}

#[test]
fn a_fit_resumes_from_its_own_checkpoint_only() {
    let folder = folder_with_games();
    let folder = folder.path();
    let fit = "fit old.games --out new.weights --untrained 1";
    printed(folder, &format!("{fit} --epochs 3"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2, "a checkpoint was left behind");

    let killed_after_two_lines = |flags: &str| {
        let mut endless = command(folder, &format!("{fit} --epochs 60000 {flags}"));
        let mut child = endless.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let (first, _) = (lines.next().unwrap(), lines.next());
        child.kill().unwrap();
        child.wait().unwrap();
        first
    };
    assert!(killed_after_two_lines("--rate 0.01").starts_with("epoch 1 "));
    assert!(killed_after_two_lines("--rate 0.02").starts_with("epoch 1 "));
    assert!(killed_after_two_lines("--rate 0.01").starts_with("resuming from"));
}

#[test]
fn added_rounds_change_nothing_until_they_are_fitted() {
    let folder = folder_with_games();
    let fitted = |rounds: u8| {
        let fit = format!("fit old.games --out w --rate 1e-9 --threads 1 --rounds {rounds}");
        let losses = printed(folder.path(), &fit).split_once(": ").unwrap().1.to_owned();
        (losses, fs::metadata(folder.path().join("w")).unwrap().len())
    };
    let [none, many, more] = [0, 12, 16].map(fitted);
    assert!(none.0 != many.0 && many.0 == more.0 && many.1 < more.1, "{none:?} {many:?} {more:?}");
}

#[test]
fn weights_and_games_are_not_written_over_each_other() {
    let folder = folder_with_games();
    let folder = folder.path();
    printed(folder, "fit old.games --out w --untrained 1");
    fs::create_dir(folder.join("run")).unwrap();
    fs::write(folder.join("run/curve.html"), "my notes").unwrap();
    let files =
        || ["w", "old.games", "run/curve.html"].map(|it| fs::read(folder.join(it)).unwrap());
    let before = files();
    for arguments in [
        "selfplay --games 1 --weights w --out w",
        "selfplay --games 1 --out w",
        "fit old.games --weights w --out ./w",
        &format!("{LOOP} --dir run --generations 1"),
    ] {
        assert!(complaint(folder, arguments).contains("will not write"), "{arguments}");
    }
    assert!(files() == before);
}

#[test]
fn the_solver_learns_from_self_play() {
    let folder = tempfile::tempdir().unwrap();
    printed(folder.path(), "selfplay --games 6 --playouts 16 --out it.games");
    let weights = |steps: u32| {
        let output = printed(folder.path(), &format!("solver it.games --steps {steps}"));
        output.split_once("\nWeights {").unwrap().1.to_owned()
    };
    assert_eq!(weights(20), weights(20));
    assert_ne!(weights(20), weights(1));
}

#[test]
fn bad_input_names_its_cause_and_writes_nothing() {
    let folder = folder_with_games();
    for (arguments, cause) in [
        ("fit absent.games --out w", "cannot load the games absent.games"),
        ("fit old.games --out no/such/w", "cannot write no/such/w"),
        ("fit old.games --out w --weights old.games", "not a yukmok weights file"),
        ("fit old.games --out w --epochs inf", "above zero"),
        ("fit old.games --out w --rate 1e30 --epochs 3", "diverged"),
        ("fit old.games --out w --rate 1e6", "diverged"),
        ("fit old.games --out old.games", "it is an input"),
        ("selfplay --out old.games --weights old.games", "not a yukmok weights file"),
        ("battleship --out old.games", "is not a Battleship policy"),
        ("tune --out old.games", "cannot load old.games"),
        ("solver old.games", "too few wins"),
        ("import old.games --out w", "game 1: unknown rules code"),
        ("selfplay --out w --games 0", "above zero"),
    ] {
        let complaint = complaint(folder.path(), arguments);
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
