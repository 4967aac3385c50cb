//! Flags, variables and `yukmok.toml`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{BINARY, isolated, replies, run, yukmok};

/// The binary in a folder of its own, beside a `yukmok.toml`.
struct Installed(TempDir);

impl Installed {
    fn new(toml: impl AsRef<[u8]>) -> Self {
        let installed = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        // A copy could not be run while a process forked by another test holds it open.
        fs::hard_link(BINARY, installed.binary()).unwrap();
        fs::write(installed.0.path().join("yukmok.toml"), toml).unwrap();
        installed
    }

    fn binary(&self) -> PathBuf {
        self.0.path().join(format!("team{}", std::env::consts::EXE_SUFFIX))
    }

    fn command(&self) -> Command {
        isolated(self.binary())
    }
}

fn assert_refused(command: &mut Command, parts: &[&str]) {
    let run = run(command, "START\n");
    assert_eq!((run.status, run.stdout.len()), (Some(2), 0), "{parts:?}: {run:?}");
    assert!(parts.iter().all(|part| run.stderr.contains(part)), "{parts:?}: {run:?}");
}

#[test]
fn a_flag_outranks_a_variable_which_outranks_the_file() {
    let installed = Installed::new("team = 'file'\ndepartment = 'lab'\n");
    let mut command = installed.command();
    let info = |command: &mut Command| run(command, "INFO").stdout;
    assert_eq!(info(command.env("YUKMOK_TEAM", "")), ["TeamName:file,Department:lab"]);
    assert_eq!(info(command.env("YUKMOK_TEAM", "var")), ["TeamName:var,Department:lab"]);
    assert_eq!(info(command.args(["--team", "flag"])), ["TeamName:flag,Department:lab"]);
}

#[test]
fn the_file_is_read_as_windows_saves_it_and_its_paths_start_beside_it() {
    let text = "\u{feff}# ours\r\nrules = 2018\r\nsize = 7\r\ngame_time = 1.5\r\nstrict = true\r\n\
                log = 'games.log'\r\nteam = \"육목\"";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()] {
        let installed = Installed::new(bytes);
        let run = run(&mut installed.command(), "INFO\nBLOCK 7,0\nINFO\n");
        let expected = ["TeamName:육목,Department:yukmok", "ERROR 7,0 is off the 7x7 board"];
        assert_eq!((run.status, run.stdout), (Some(1), expected.map(String::from).into()));
        assert!(installed.0.path().join("games.log").exists());
    }
}

#[test]
fn a_wrong_setting_names_itself_and_its_source() {
    let wrong = [
        ("game", "chess"),
        ("rules", "2019"),
        ("size", "5"),
        ("time", "-1"),
        ("time", "nan"),
        ("game-time", "0"),
        ("margin", "0.5"),
        ("strict", "maybe"),
        ("protocol", "gomocup"),
        ("log", "no/such/folder/log"),
        ("threads", "0"),
        ("memory", "99999999999999999999"),
        ("playouts", "many"),
        ("seed", "-3"),
        ("player", "nobody"),
        ("weights", "no-such-file"),
        ("tuning", "nothing=1"),
        ("team", "a,b"),
        ("department", "a:b"),
    ];
    for (name, value) in wrong {
        assert_refused(isolated(BINARY).arg(format!("--{name}={value}")), &[&format!("--{name}")]);
        let variable = format!("YUKMOK_{}", name.to_uppercase().replace('-', "_"));
        assert_refused(isolated(BINARY).env(&variable, value), &[&variable]);
        let installed = Installed::new(format!("# ours\n{name} = '{value}'\n"));
        assert_refused(&mut installed.command(), &[name, "line 2", "yukmok.toml"]);
    }
}

#[test]
fn a_damaged_file_names_its_line() {
    for line in ["tiem = 1", "time 1", "rules = standard", "time = [1]", "[bot]", "seed = 2"] {
        let installed = Installed::new(format!("seed = 1\n\n{line}\n"));
        assert_refused(&mut installed.command(), &["line 3", "yukmok.toml"]);
    }
}

#[test]
fn a_misspelt_variable_gets_a_note() {
    let run = run(yukmok("").env("YUKMOK_TIEM", "1"), "START");
    assert!(run.stdout == ["OK"] && run.stderr.contains("YUKMOK_TIEM"), "{run:?}");
}

#[test]
fn size_and_rules_apply_to_the_settings_game_only() {
    let script = "BLOCK 30,0;START connect6;BLOCK 30,0;START size=5x3;BLOCK 30,0;START;BLOCK 30,0";
    let errors = replies("--game tictactoe --size 4 --rules 2018", script).into_iter().step_by(2);
    let sizes = ["4x4", "19x19", "5x3", "4x4"];
    assert!(errors.eq(sizes.map(|size| format!("ERROR 30,0 is off the {size} board"))));
}

#[test]
fn a_seed_repeats_a_game_whatever_the_time_limit() {
    let game =
        |flags: &str, limit: &str| replies(flags, &format!("{limit};{}", "BEGIN;".repeat(6)));
    assert_eq!(game("--seed 5", "LimitTime 0.000001"), game("--seed 5", "LimitTime 100"));
    assert_ne!(game("--player random --seed 5", ""), game("--player random --seed 6", ""));
}

#[test]
fn the_version_names_the_weights_and_the_vector_path() {
    let version = run(&mut yukmok("--version"), "").stdout.concat();
    let start = concat!("yukmok ", env!("CARGO_PKG_VERSION"), " (weights ");
    let (id, path) = version.strip_prefix(start).unwrap().split_once(", vector path ").unwrap();
    assert!(u64::from_str_radix(id, 16).is_ok() && path.len() > 1, "{version}");
}

#[test]
fn every_setting_is_in_the_manual() {
    let manual = include_str!("../../docs/settings.md");
    let help = run(&mut yukmok("-h"), "").stdout;
    let flags = help.iter().filter_map(|line| line.trim().strip_prefix("--"));
    let names: Vec<&str> = flags.filter_map(|flag| flag.split([' ', '[']).next()).collect();
    assert!(names.len() > 15, "{help:?}");
    for name in names {
        assert!(manual.contains(&format!("`--{name}")), "--{name}");
    }
}

#[test]
fn a_command_takes_its_own_settings_on_either_side_of_it_and_no_others() {
    for flags in ["--threads 0 bench", "bench --threads 0", "--threads 1 bench --threads 0"] {
        assert_refused(&mut yukmok(flags), &["--threads on the command line", "at least 1"]);
    }
    for flags in ["--team Pine bench", "bench --team Pine"] {
        assert_refused(&mut yukmok(flags), &["--team"]);
    }
}

#[test]
fn each_process_has_a_seed_of_its_own() {
    let game = || run(yukmok("--player random").env_remove("YUKMOK_SEED"), "BEGIN\n".repeat(5));
    assert_ne!(game(), game());
}
