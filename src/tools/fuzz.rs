//! What the targets under `fuzz/` call. Any input may be refused; none may panic or hang.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use bytemuck::cast_slice_mut;
use clap::{Args, Command, FromArgMatches};

use crate::base::budget::Budget;
use crate::base::simd;
use crate::bot::host;
use crate::bot::settings::{self, Settings};
use crate::connect6::Evaluator;
use crate::connect6::book::{self, Book};
use crate::connect6::net::{self, Network, Weights};
use crate::connect6::position::Position;
use crate::inarow::rules::{Game, RuleSet, Variant};
use crate::proof::file::Reader;
use crate::proof::{self, Solution};
use crate::prover::{CHECKPOINT, Follower, Prover};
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

/// A proof. If the checker accepts it, it must unfold, and be the same proof once it is written.
pub fn proof(bytes: &[u8]) {
    let Ok(solution) = String::from_utf8_lossy(bytes).parse::<Solution>() else { return };
    let Ok(checked) = proof::check(&solution) else { return };
    assert_eq!(proof::check(&solution.to_string().parse().unwrap()).unwrap(), checked);
    Follower::new(&solution).unfold();
}

/// A checkpoint of `solve`, from which the search goes on a little.
pub fn checkpoint(bytes: &[u8]) {
    let (text, mut game) = (String::from_utf8_lossy(bytes), None);
    let _ = Reader::read(&text, CHECKPOINT, 1, |it| it.position().map(|it| game = Some(it)));
    let Some(game) = game.filter(|game| game.outcome().is_none()) else { return };
    let mut prover =
        Prover::new(&game, &Network::new(net::embedded(), simd::Path::fastest()), 1, 64);
    if prover.restore(&text).is_ok() {
        prover.advance(Budget::playouts(20));
    }
}

/// A book. No mutation gets past the checksum or hits a position's key, so the input also becomes
/// the records of one position in a well-formed file. Every turn that it gives must be legal.
pub fn book(bytes: &[u8]) {
    let _ = Book::decode(bytes);
    let variant = Variant::connect6(9, RuleSet::Standard).unwrap();
    let game = Game::from_cells(variant, &[], &[variant.centre()]).unwrap();
    let (key, _) = book::key(game.board(), game.mover()).unwrap();
    let records: Vec<u8> = bytes.chunks(5).flat_map(|rest| [&key, rest].concat()).collect();
    let file = [book::NAME, &[book::VERSION], &book::checksum(&records), &records].concat();
    for entry in Book::decode(&file).unwrap().turns(&game) {
        game.clone().play_turn(&entry.turn).unwrap();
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

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::base::random;

    /// Keeps the targets working between runs of the fuzzer.
    #[test]
    fn every_target_takes_a_stored_file_and_damaged_copies_of_it() {
        let random = &mut random::seeded(1, 0);
        let mut run = |target: fn(&[u8]), name: &str, copies: usize| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
            let whole = fs::read(folder.join(name)).unwrap();
            target(&whole);
            for _ in 0..copies {
                let mut copy = whole.clone();
                let [to, from] = [(); 2].map(|()| random.random_range(0..whole.len()));
                copy[to] = whole[from];
                target(&copy);
            }
        };
        run(proof, "proof-v1.txt", 300);
        run(checkpoint, "solve-checkpoint-v1.txt", 50);
        run(book, "book-v1.book", 50);
        run(record, "saved-game-v2.sgf", 50);
        run(experience, "battleship-experience-v1.txt", 50);
        run(training_games, "training-v3.games", 2);
        run(arena_log, "arena-log-v1.jsonl", 2);
        for target in [contest, cloudict, sau, botzone, gtp, log, settings, typed, weights] {
            run(target, "log-v1.txt", 2);
        }
        fs::remove_dir_all(&*SCRATCH).unwrap();
    }
}
