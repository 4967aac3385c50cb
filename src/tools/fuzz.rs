//! What the targets under `fuzz/` call. Any input may be refused; none may panic or hang.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use bytemuck::cast_slice_mut;
use clap::{Args, Command, FromArgMatches};

use crate::base::simd;
use crate::bot::game_request::GameRequest;
use crate::bot::host;
use crate::bot::settings::{self, Settings};
use crate::connect6::Evaluator;
use crate::connect6::net::{Network, Weights};
use crate::connect6::position::Position;
use crate::inarow::rules::{RuleSet, Variant};
use crate::tools::arena::games::inarow::openings::Openings;
use crate::tools::{arena, play, records, train};

static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::temp_dir().join(format!("yukmok-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    folder
});

/// The bot's own protocol, in all three games.
pub fn contest(bytes: &[u8]) {
    replies("contest", bytes);
}

/// The Cloudict dialect.
pub fn cloudict(bytes: &[u8]) {
    replies("cloudict", bytes);
}

/// The SAU dialect, whose host tolerates nothing but replies.
pub fn sau(bytes: &[u8]) {
    for line in replies("sau", bytes).lines() {
        assert!(line.starts_with("name ") || line.starts_with("move ") && line.len() == 9);
    }
}

/// Both of Botzone's interactions, which get one move or nothing.
pub fn botzone(bytes: &[u8]) {
    assert!(replies("botzone", bytes).lines().count() <= 1);
    replies("auto", &[b"# yukmok log 1: \n# setting keep-running = true\n", bytes].concat());
}

/// GTP, in which every response ends at its first empty line.
pub fn gtp(bytes: &[u8]) {
    let output = replies("gtp", bytes);
    assert!(output.is_empty() || output.ends_with("\n\n"));
    assert!(output.split_terminator("\n\n").all(|response| response.starts_with(['=', '?'])));
}

/// A log of `--log`, with the settings in it.
pub fn log(bytes: &[u8]) {
    replies("auto", &[b"# yukmok log 1: \n", bytes].concat());
}

/// `yukmok.toml`.
pub fn settings(bytes: &[u8]) {
    let _ = settings::sources::in_file(bytes, Path::new("yukmok.toml"));
}

/// Game records of every format.
pub fn record(bytes: &[u8]) {
    let options = records::Options::default();
    let _ = records::parse(bytes, &options);
}

/// The Connect6 evaluator's weights. No mutation gets past the checksum, so the input also fills
/// a well-formed file, with which both vector paths must agree.
pub fn weights(bytes: &[u8]) {
    if let Ok(weights) = Weights::decode(bytes) {
        assert!(Weights::decode(&weights.clone().encode()).unwrap() == weights);
    }
    let Some((&rounds, numbers)) = bytes.split_first() else { return };
    let mut filled = Weights::zeroed(usize::from(rounds % 3));
    let (integers, floats) = filled.tensors();
    for tensor in integers.into_iter().map(cast_slice_mut::<_, u8>) {
        tensor.chunks_mut(numbers.len().max(1)).for_each(|chunk| {
            let length = chunk.len().min(numbers.len());
            chunk[..length].copy_from_slice(&numbers[..length]);
        });
    }
    for (float, &number) in floats.into_iter().flatten().zip(numbers.iter().cycle()) {
        *float = f32::from(number.cast_signed()).powi(3) / 2048.0;
    }
    let Ok(weights) = Weights::decode(&filled.encode()).map(Arc::new) else { return };
    let mut position = Position::opening(Variant::full_connect6(RuleSet::default()), []);
    for &number in numbers.iter().take(100) {
        position.empty().into_iter().nth(number.into()).inspect(|&cell| position.play(cell));
    }
    let [portable, fastest] = [simd::Path::Portable, simd::Path::fastest()].map(|path| {
        let (mut network, mut rated) = (Network::new(Arc::clone(&weights), path), Vec::new());
        (network.evaluate(&position, position.empty(), &mut rated), rated)
    });
    assert_eq!(portable, fastest);
}

/// What a person types in `yukmok play`, and a file of openings.
pub fn typed(bytes: &[u8]) {
    let _ = play::command::Command::parse(&String::from_utf8_lossy(bytes));
    let _ = Openings::read(bytes, Variant::full_connect6(RuleSet::default()));
}

/// Stored Battleship experience.
pub fn experience(bytes: &[u8]) {
    let _ = crate::bot::experience::format::read(bytes, &Default::default());
}

/// A match log, through to its summary and its page.
pub fn arena_log(bytes: &[u8]) {
    let [log, page] = ["match.jsonl", "match.html"].map(|name| SCRATCH.join(name));
    fs::write(&log, bytes).unwrap();
    let _ =
        arena::cli::report::run(&parse(&[log.to_str().unwrap(), "--html", page.to_str().unwrap()]));
}

/// The trainer's two formats of games.
pub fn training_games(bytes: &[u8]) {
    let _ = train::data::corpus::decode(bytes);
    for header in [b"yukmokG\n\x01\x00", &train::data::format::encode(&[])[..]] {
        let _ = train::data::format::decode(&[header, bytes].concat()[..]);
    }
}

/// A random player and a short clock keep the time in the parsers.
fn replies(protocol: &str, input: &[u8]) -> String {
    let data = SCRATCH.join("data");
    let cheap = ["--player=random", "--game-time=0.01", "--seed=1", "--threads=1", "--memory=1"];
    let named = ["--protocol", protocol, "--data-dir", data.to_str().unwrap()];
    let command = Command::new("fuzz").no_binary_name(true).args(settings::all_flags());
    let matches = command.clone().get_matches_from([&cheap[..], &named].concat());
    let settings =
        Settings::load(settings::sources::in_flags(&command, &matches).unwrap()).unwrap();
    let mut output = Vec::new();
    let _ = host::converse(settings, &host::Input::read(Cursor::new(input.to_vec())), &mut output);
    let _ = fs::remove_dir_all(data);
    String::from_utf8(output).unwrap()
}

fn parse<A: Args + FromArgMatches>(arguments: &[&str]) -> A {
    let command = A::augment_args(Command::new("fuzz")).no_binary_name(true);
    A::from_arg_matches(&command.get_matches_from(arguments)).unwrap()
}
