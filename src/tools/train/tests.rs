//! The gradient against finite differences, and quantised play against the trained model.

use std::sync::Arc;

use rand::Rng;

use super::backprop::Pass;
use super::corpus;
use super::data::{self, Label};
use super::model::Model;
use crate::base::random;
use crate::base::simd::{Path, Portable};
use crate::connect6::Evaluator;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::{self, Network};
use crate::connect6::position::Position;
use crate::connect6::tests::positions;
use crate::inarow::rules::{Cell, RuleSet};

#[test]
fn the_gradient_matches_finite_differences() {
    const STEP: f32 = 2e-3;
    let mut random = random::seeded(1, 0);
    let mut model = Model::untrained(2, &mut random);
    let samples: Vec<(Position, Label)> = positions(1, &[13, 19])
        .step_by(7)
        .take(12)
        .map(|game| {
            let position = Position::new(&game);
            let policy = holding_stones(&position).into_iter().step_by(9).zip(1..=8).collect();
            (position, Label { value: 0.4, policy })
        })
        .collect();
    let objective = |model: &Model, mut gradient: Option<&mut Model>| -> f64 {
        let folded = model.folded();
        let mut pass = Pass::new(&folded);
        let learn = |(position, label): &(_, _)| {
            pass.learn::<Portable>(position, label, gradient.as_deref_mut())
        };
        samples.iter().map(learn).map(|loss| loss.objective()).sum()
    };
    let mut gradient = Model::zeroed(2);
    objective(&model, Some(&mut gradient));
    gradient.unfold_gradient();
    for (index, (slopes, _)) in gradient.tensors().into_iter().enumerate() {
        // Uphill, by a random amount in each number, so that no two errors cancel.
        let size = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let direction: Vec<f32> =
            slopes.iter().map(|slope| slope / size * random.random::<f32>()).collect();
        let mut moved = |distance: f32| {
            let values = model.tensors().swap_remove(index).0;
            values.iter_mut().zip(&direction).for_each(|(value, step)| *value += distance * step);
            objective(&model, None)
        };
        let measured = (moved(STEP) - moved(-2.0 * STEP)) / f64::from(2.0 * STEP);
        moved(STEP);
        let expected: f32 = slopes.iter().zip(&direction).map(|(slope, step)| slope * step).sum();
        assert!(
            (measured / f64::from(expected) - 1.0).abs() < 0.03,
            "tensor {index}: {measured} or {expected}"
        );
    }
}

#[test]
fn the_quantised_network_agrees_with_the_model() {
    let model = Model::dequantised(&net::embedded());
    assert!(model.quantised() == *net::embedded());
    let (mut pass, mut network) =
        (Pass::new(&model), Network::new(Arc::new(model.quantised()), Path::fastest()));
    for game in positions(2, &[9, 19]).take(300) {
        let (position, mut rated) = (Position::new(&game), Vec::new());
        let value = network.evaluate(&position, position.empty(), &mut rated);
        let outlook = pass.forward::<Portable>(&position);
        assert!((value - (outlook.value / 2.0).tanh()).abs() < 0.05, "{value} in {game:?}");
        for it in rated {
            let logit = pass.logit(&outlook, it.cell).unwrap();
            assert!((it.logit - logit).abs() < 0.3, "{it:?} or {logit}");
        }
    }
}

#[test]
fn a_corpus_is_imported_and_survives_saving() {
    // Rules 2018 with a block at 1,0. Black's 9,9 has no label. White's 10,9 has the value -0.25
    // and a policy of 30 for itself and 20 for 0,1.
    let entry = |cell: u16, weight: u16| (cell + 512 * weight).to_le_bytes();
    let bytes =
        [&[7, 1, 1, 2, 1, 0, 180, 0, 0, 181, 0, 2, 231][..], &entry(181, 30), &entry(19, 20)]
            .concat();
    let games = data::decode(&data::encode(&corpus::decode(&bytes).unwrap())).unwrap();
    let [game] = &games[..] else { panic!("{games:?}") };
    assert_eq!(
        (game.variant.rules(), &game.blocks[..]),
        (RuleSet::Contest2018, &[Cell::new(1, 0)][..])
    );
    assert_eq!((game.plies[0].cell, &game.plies[0].label), (Cell::new(9, 9), &None));
    let policy = [(Cell::new(10, 9), 30), (Cell::new(0, 1), 20)].into_iter().collect();
    assert_eq!(game.plies[1].label, Some(Label { value: -0.25, policy }));

    let saved = data::encode(&games);
    let cause = |bytes: &[u8]| format!("{:#}", data::decode(bytes).unwrap_err());
    assert!(cause(&saved[..saved.len() - 1]).contains("game 1: the file is cut short"));
    assert!(cause(&bytes).contains("not a yukmok games file"));
    assert!(cause(b"yukmokG\n\x02\x00").contains("format version 2"));
    let mut repeated = games.clone();
    repeated[0].plies[1].cell = Cell::new(9, 9);
    assert!(cause(&data::encode(&repeated)).contains("9,9 is taken"));
}
