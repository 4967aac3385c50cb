//! Inference against plain enumeration, which knows only how a fleet answers shots.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::base::budget::Budget;
use crate::base::random::{Random, seeded};
use crate::battleship::grid::{Grid, Places};
use crate::battleship::rules::{Answer, Board, Cell, Chart, Fleet, Ship, Target, Variant};

/// Every layout. Swapping two ships of one length gives no new one.
fn all_layouts(variant: &Variant) -> Vec<Fleet> {
    let mut partial: Vec<Vec<Ship>> = vec![vec![]];
    for &length in variant.lengths() {
        let extend = |ships: &Vec<Ship>| -> Vec<Vec<Ship>> {
            let is_next = |new: &Ship| ships.iter().all(|old| old.length() != length || old < new);
            let places = variant.board().ships(length).filter(is_next);
            let free = places.filter(|new| !new.collides_with_any(ships, variant.gap()));
            free.map(|new| [&ships[..], &[new]].concat()).collect()
        };
        partial = partial.iter().flat_map(extend).collect();
    }
    partial.iter().map(|ships| Fleet::new(variant, ships).unwrap()).collect()
}

/// Calls `check` before every shot of some random games, with the layouts that fit so far.
fn along_random_games(variant: &Variant, games: u64, mut check: impl FnMut(&Chart, &[&Fleet])) {
    let layouts = all_layouts(variant);
    for game in 0..games {
        let mut random = seeded(game, 1);
        let tells_lengths = game % 2 == 0;
        let mut truth = Target::new(variant, layouts.choose(&mut random).unwrap().clone());
        let mut rivals: Vec<Target> =
            layouts.iter().map(|l| Target::new(variant, l.clone())).collect();
        let mut chart = Chart::new(variant);
        let mut cells: Vec<Cell> = variant.board().cells().collect();
        cells.shuffle(&mut random);
        for cell in cells {
            check(&chart, &rivals.iter().map(Target::fleet).collect::<Vec<_>>());
            let told = match truth.fire(cell) {
                Answer::Sunk(_) if !tells_lengths => Answer::Sunk(None),
                answer => answer,
            };
            chart.record(cell, told);
            rivals.retain_mut(|rival| told.agrees_with(rival.fire(cell)));
        }
    }
}

fn exact_chances(chart: &Chart, fitting: &[&Fleet], weight: impl Fn(&Fleet) -> f64) -> Grid {
    let total: f64 = fitting.iter().map(|fleet| weight(fleet)).sum();
    let mut chances = Grid::zeros(chart.board());
    for fleet in fitting {
        let share = (weight(fleet) / total) as f32;
        fleet.cells().filter(|&cell| chart.is_open(cell)).for_each(|cell| chances[cell] += share);
    }
    chances
}

fn worst_difference(board: Board, one: &Grid, other: &Grid) -> f32 {
    board.cells().map(|cell| (one[cell] - other[cell]).abs()).fold(0.0, f32::max)
}

/// The worst and the mean, over the positions, of the largest error in any cell's chance.
fn errors(variant: &Variant, prior: &Prior, games: u64) -> (f32, f32) {
    let weight = |fleet: &Fleet| -> f64 {
        let of = |ship: &Ship| {
            let class = prior.classes.iter().find(|class| class.weights.length() == ship.length());
            f64::from(class.unwrap().weights[*ship])
        };
        fleet.ships().iter().map(of).product()
    };
    let mut errors = Vec::new();
    along_random_games(variant, games, |chart, fitting| {
        let density = Density::infer(chart, prior, Budget::UNLIMITED, &mut seeded(0, 0)).unwrap();
        let exact = exact_chances(chart, fitting, weight);
        errors.push(worst_difference(chart.board(), &density.hit_chances(), &exact));
    });
    (errors.iter().copied().fold(0.0, f32::max), errors.iter().sum::<f32>() / errors.len() as f32)
}

fn uneven_prior(variant: &Variant, random: &mut Random) -> Prior {
    let uneven =
        |(length, _)| Places::from_fn(variant.board(), length, |_| random.random_range(0.1..1.0));
    Prior::new(variant, variant.classes().into_iter().map(uneven).collect(), variant.gap())
}

#[test]
fn chances_are_exact_on_small_boards() {
    for variant in [
        Variant::known(4, 4, &[3, 2, 2], true),
        Variant::known(5, 4, &[2, 4, 1], true),
        Variant::known(4, 5, &[3, 2, 1], false),
        Variant::known(6, 5, &[3, 3], false),
        Variant::known(1, 9, &[2, 2, 1], true),
        Variant::known(3, 3, &[3, 2, 2, 1], true),
        Variant::known(5, 4, &[4, 3, 2, 2], true),
    ] {
        for prior in [Prior::uniform(&variant), uneven_prior(&variant, &mut seeded(1, 0))] {
            let (worst, _) = errors(&variant, &prior, 12);
            assert!(worst < 1e-4, "{variant}: off by {worst}");
        }
    }
}

#[test]
fn chances_are_close_where_layouts_are_too_many_to_list() {
    for variant in [
        Variant::known(7, 6, &[4, 3, 2], true),
        Variant::known(7, 6, &[3, 2, 2], false),
        Variant::known(4, 4, &[3, 3, 2, 2, 2], true),
    ] {
        let (worst, mean) = errors(&variant, &Prior::uniform(&variant), 4);
        assert!(worst < 0.03 && mean < 0.003, "{variant}: off by {worst}, on average {mean}");
    }
}

#[test]
fn the_boxed_game_has_about_its_known_number_of_layouts() {
    let variant = Variant::boxed();
    let (chart, prior) = (Chart::new(&variant), Prior::uniform(&variant));
    let apart =
        Density::infer(&chart, &prior, Budget::UNLIMITED, &mut seeded(0, 0)).unwrap().weight;
    let places = |&length: &u8| variant.board().ships(length).count() as f64;
    let layouts = apart * variant.lengths().iter().map(places).product::<f64>();
    assert!((layouts / 30_093_975_536.0 - 1.0).abs() < 0.05, "{layouts}");
}

#[test]
fn samples_follow_the_exact_chances() {
    const SAMPLES: usize = 4000;
    let variant = Variant::known(4, 4, &[3, 2, 2], true);
    let (prior, mut random) = (Prior::uniform(&variant), seeded(0, 0));
    along_random_games(&variant, 2, |chart, fitting| {
        let mut density = Density::empty(&variant);
        sample_layouts(chart, &prior, SAMPLES, Budget::UNLIMITED, &mut random, |ships| {
            density.add_layout(chart, ships, 1.0);
        });
        let exact = exact_chances(chart, fitting, |_| 1.0);
        assert!(worst_difference(chart.board(), &density.hit_chances(), &exact) < 0.04);
        chart.check(&likely_layout(chart, &prior, &mut random).unwrap()).unwrap();
    });
}

#[test]
fn a_layout_is_found_just_when_one_fits() {
    let answers = [Answer::Miss, Answer::Hit, Answer::Sunk(None), Answer::Sunk(Some(2))];
    let (mut random, mut seen) = (seeded(0, 0), [0, 0]);
    for variant in [Variant::known(4, 3, &[3, 2, 2], true), Variant::known(4, 4, &[2, 2, 1], false)]
    {
        along_random_games(&variant, 6, |chart, fitting| {
            let cell = chart.open_cells().next().unwrap();
            for answer in answers {
                let mut chart = chart.clone();
                chart.record(cell, answer);
                let is_possible = fitting.iter().any(|fleet| chart.check(fleet).is_ok());
                assert_eq!(fitting.iter().any(|fleet| chart.fits(fleet)), is_possible);
                match find_layout(&chart, Budget::UNLIMITED, &mut random) {
                    Found::Layout(fleet) => chart.check(&fleet).unwrap(),
                    _ => assert!(!is_possible, "{:?}", chart.shots()),
                }
                seen[usize::from(is_possible)] += 1;
            }
        });
    }
    assert!(seen.iter().all(|&cases| cases > 100), "{seen:?}");
}
