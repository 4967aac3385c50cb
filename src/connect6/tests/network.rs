//! The network's paths, symmetries and file format.

use std::sync::Arc;

use rand::Rng;

use super::{positions, scaled};
use crate::base::random;
use crate::base::simd::Path;
use crate::connect6::net::{self, Network, Weights};
use crate::connect6::position::Position;
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::rules::{Cell, Game, RuleSet, Variant};
use crate::inarow::search::{Evaluation, Rated};

fn evaluate(network: &mut Network, game: &Game) -> (Evaluation, Vec<Rated>) {
    let mut rated = Vec::new();
    (network.evaluate(&Position::new(game), game.board().empty(), &mut rated), rated)
}

#[test]
fn every_path_gives_the_same_bits_even_when_sums_overflow() {
    let mut wild = Weights::clone(&net::embedded());
    let mut random = random::seeded(8, 0);
    wild.tensors().0.into_iter().for_each(|integers| random.fill(integers));
    for weights in [net::embedded(), Arc::new(wild)] {
        let network = |path| Network::new(Arc::clone(&weights), path);
        let mut networks: Vec<_> = Path::available().map(network).collect();
        for game in positions(8, &[6, 13, 19]).take(scaled(300)) {
            // A fresh one also shows that nothing is left over from the last position.
            let expected = evaluate(&mut network(Path::Portable), &game);
            networks.iter_mut().for_each(|it| assert_eq!(evaluate(it, &game), expected));
        }
    }
}

#[test]
fn cells_by_a_lone_block_are_rated_where_it_counts_as_a_stone() {
    let mut network = Network::new(net::embedded(), Path::fastest());
    for rules in RuleSet::ALL {
        let (block, stone) = (Cell::new(15, 9), Cell::new(6, 8));
        let game = Game::from_cells(Variant::full_connect6(rules), &[block], &[stone]).unwrap();
        let is_rated = evaluate(&mut network, &game).1.iter().any(|it| it.cell == Cell::new(14, 8));
        assert_eq!(is_rated, rules.blocks_are_stones(), "{rules}");
    }
}

#[test]
fn turning_or_mirroring_the_board_changes_nothing() {
    let mut network = Network::new(net::embedded(), Path::fastest());
    for game in positions(9, &[9, 19]).take(scaled(300)) {
        let last = game.variant().width() - 1;
        let turned = |cell: Cell| Cell::new(last - cell.y(), cell.x());
        let mirrored = |cell: Cell| Cell::new(last - cell.x(), cell.y());
        for map in [&turned as &dyn Fn(Cell) -> Cell, &mirrored] {
            let blocks: Vec<Cell> = game.board().blocks().into_iter().map(map).collect();
            let stones: Vec<Cell> = game.stones().map(|(_, cell)| map(cell)).collect();
            let image = Game::from_cells(game.variant(), &blocks, &stones).unwrap();
            let (value, mut rated) = evaluate(&mut network, &game);
            rated.iter_mut().for_each(|it| it.cell = map(it.cell));
            rated.sort_by_key(|it| it.cell);
            assert_eq!((value, rated), evaluate(&mut network, &image));
        }
    }
}

/// A version 1 file of one round, written out without the encoder. Real ones are too large to keep.
fn version_1_file() -> Vec<u8> {
    let noise = |count: u64| (0..count).map(|index| (random::scramble(index) % 201) as i16 - 100);
    let integers = noise(2351 * 64 + 6 * 32 + 6176).flat_map(i16::to_le_bytes);
    let floats = noise(8673).flat_map(|number| (f32::from(number) / 512.0).to_le_bytes());
    let checksum = 0xe039_2f93_f6a6_d382_u64.to_le_bytes();
    b"yukmokW\n\x01\x00\x01\x00"
        .iter()
        .copied()
        .chain(checksum)
        .chain(integers)
        .chain(floats)
        .collect()
}

#[test]
fn a_version_1_file_keeps_its_meaning() {
    let weights = Arc::new(Weights::decode(&version_1_file()).unwrap());
    let stones =
        [(9, 9), (8, 10), (10, 10), (9, 11), (7, 9), (9, 10)].map(|(x, y)| Cell::new(x, y));
    let game =
        Game::from_cells(Variant::full_connect6(RuleSet::Contest2018), &[Cell::new(6, 9)], &stones);
    let (evaluation, rated) = evaluate(&mut Network::new(weights, Path::fastest()), &game.unwrap());
    let (tactics, error) = (0.18, Evaluation::USUAL_ERROR);
    assert!((evaluation.tactics - tactics).abs() + (evaluation.error - error).abs() < 0.005);
    assert!(
        evaluation.tactics > Tuning::default().solver.least_tactics,
        "every leaf gets a glance"
    );
    // The figures of release 0.1, whose dense layers kept more bits.
    let logits: f32 = rated.iter().map(|it| it.logit).sum();
    assert!((evaluation.value - 0.011_554).abs() < 0.003, "{evaluation:?}");
    assert!(
        rated.len() == 52 && (logits - 24.285).abs() / 52.0 < 0.03,
        "{logits} in {}",
        rated.len()
    );
}

/// Asserts what a file of one round makes of a position: its outputs from the value on, and the sum of
/// its logits. The rounding of a product may differ from release to release, and nothing else.
fn assert_meaning(
    version: u8,
    round_integers: u64,
    head_floats: u64,
    outputs: &[f32],
    logits: f32,
) {
    let noise = |count: u64| (0..count).map(|index| (random::scramble(index) % 201) as i16 - 100);
    let integers = noise(2351 * 64 + 6 * 32 + 4 * round_integers).flat_map(i16::to_le_bytes);
    let floats =
        noise(4 * head_floats).flat_map(|number| (f32::from(number) / 512.0).to_le_bytes());
    let body: Vec<u8> = integers.chain(floats).collect();
    let header =
        [&b"yukmokW\n"[..], &[version, 0, 1, 0], &net::file::checksum(&body).to_le_bytes()];
    let weights = Arc::new(Weights::decode(&[&header.concat()[..], &body].concat()).unwrap());
    let game = super::game(RuleSet::Contest2017, "9,9 8,10 10,10 9,11 7,9 9,10");
    let (evaluation, rated) = evaluate(&mut Network::new(weights, Path::fastest()), &game);
    let Evaluation { value, tactics, error, draw } = evaluation;
    for (found, expected) in [value, tactics, error, draw].iter().zip(outputs) {
        assert!((found - expected).abs() < 0.0005, "{evaluation:?}");
    }
    let found: f32 = rated.iter().map(|it| it.logit).sum();
    assert!((found - logits).abs() / (rated.len() as f32) < 0.002, "{found}");
}

#[test]
fn a_version_3_file_keeps_its_meaning() {
    assert_meaning(3, 9248, 8805, &[0.016_752, 0.495_898, 0.494_061, 0.461_697], -10.329);
}

#[test]
fn a_version_2_file_keeps_its_meaning() {
    assert_meaning(2, 7200, 8739, &[0.113_39, 0.499_504, 0.605_819], -10.307);
}

#[test]
fn damaged_and_foreign_files_are_refused_with_the_cause() {
    let file = Weights::clone(&net::embedded()).encode();
    assert!(Weights::decode(&file).unwrap() == *net::embedded());
    let changed = |at: usize, byte: u8| [&file[..at], &[byte], &file[at + 1..]].concat();
    let mut not_a_number = Weights::zeroed(0);
    not_a_number.experts[1].head.output_bias[0] = f32::NAN;
    for (bytes, cause) in [
        (b"PK\x03\x04".to_vec(), "not a yukmok weights file"),
        (file[..12].to_vec(), "cut short"),
        (file[..file.len() - 1].to_vec(), "bytes long"),
        (changed(8, 9), "format version 9"),
        (changed(10, 200), "200 rounds"),
        (changed(5000, !file[5000]), "checksum"),
        (not_a_number.encode(), "unusable weight NaN"),
    ] {
        let error = Weights::decode(&bytes).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
