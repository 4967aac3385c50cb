//! The gradient against finite differences, and quantised play against the trained model.

use std::collections::HashSet;
use std::sync::Arc;

use rand::Rng;

use super::data::episode::{Episode, Label};
use super::data::labels::{improved_policy, softmax};
use super::data::{corpus, format};
use super::net::fit::Batch;
use super::net::forward::Activations;
use super::net::loss::policy_share;
use super::net::model::Model;
use super::play::selfplay;
use crate::base::random;
use crate::base::simd::{Path, Portable};
use crate::connect6::Evaluator;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::{self, Network};
use crate::connect6::position::Position;
use crate::connect6::tests::positions;
use crate::inarow::rules::{Cell, RuleSet};
use crate::inarow::search::{Choice, Proof, Rated};

#[test]
fn the_gradients_match_finite_differences() {
    const STEP: f32 = 2e-3;
    let mut random = random::seeded(1, 0);
    let mut model = Model::untrained(2, &mut random);
    // The error's output is left out of the objective, so here it must reach nothing below it.
    model.shared.head.outputs.iter_mut().for_each(|row| row[2] = 0.0);
    model.shared.head.output_bias[2] = -30.0;
    let labelled = |game: crate::inarow::rules::Game| {
        let mut episode = Episode::new(game.variant(), game.board().blocks().into_iter().collect());
        let node = game.stones().fold(0, |node, (_, cell)| episode.add(node, cell));
        let stones = holding_stones(&Position::new(&game));
        let policy = stones.into_iter().step_by(9).zip(1..=8).collect();
        let unlisted = if stones.len() > 1 { 20 * (node % 2) as u8 } else { 0 };
        episode.nodes[node].label = Label {
            value: Some(0.4),
            policy,
            unlisted,
            is_solved: Some(node % 3 == 0),
            is_drawn: None,
            is_leaf: node / 2 % 2 == 0,
        };
        episode
    };
    let episodes: Vec<_> = positions(1, &[13, 19]).step_by(7).take(24).map(labelled).collect();
    let samples: Vec<_> = episodes.iter().map(|it| (it, it.nodes.len() - 1)).collect();
    let objective = |model: &Model, gradients: Option<&mut Model>| {
        Path::Portable.run(Batch { model: &model.folded(), samples: &samples, gradients }).objective
    };
    let mut gradients = Model::zeroed(2);
    objective(&model, Some(&mut gradients));
    for head in gradients.experts.iter_mut().map(|expert| &mut expert.head) {
        head.outputs.iter_mut().for_each(|row| row[2] = 0.0);
        head.output_bias[2] = 0.0;
    }
    gradients.unfold_gradients();
    for (index, (slopes, _)) in gradients.tensors().into_iter().enumerate() {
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
    let (mut activations, played) = (Activations::new(model.rounds()), model.as_played());
    let mut network = Network::new(Arc::new(model.quantised()), Path::fastest());
    let (mut value_errors, mut policy_errors) = (Vec::new(), Vec::new());
    let episodes = format::decode(&include_bytes!("../../../tests/fixtures/training-v2.games")[..]);
    for episode in episodes.unwrap() {
        for position in episode.labelled().map(|node| episode.position(node)) {
            let mut rated = Vec::new();
            let value = network.evaluate(&position, position.empty(), &mut rated).value;
            let outlook = activations.forward::<Portable>(&played, &position);
            value_errors.push(value - (net::head::evaluation(outlook.outputs).value));
            assert_eq!(rated.len(), activations.logits.len());
            let ours = softmax(rated.iter().map(|it| it.logit));
            let theirs = softmax(activations.logits.iter().copied());
            let gaps = ours.into_iter().zip(theirs).map(|(a, b)| (a - b).abs());
            policy_errors.push(gaps.sum::<f32>() / 2.0);
        }
    }
    let mean = |errors: &[f32]| errors.iter().map(|it| it.abs()).sum::<f32>() / errors.len() as f32;
    let errors = [mean(&value_errors), mean(&policy_errors)];
    assert!(errors[0] < 0.012 && errors[1] < 0.03, "{errors:?}");
}

#[test]
fn a_weight_just_below_half_a_step_is_rounded_in_training_as_it_is_in_play() {
    let mut model = Model::zeroed(1);
    model.shared.rounds[0].mix[0][0][0] = 0.499 / 64.0;
    let played = |model: &Model| model.as_played().experts[0].rounds[0].mix[0][0][0];
    assert_eq!([played(&model), played(&Model::dequantised(&model.quantised()))], [1.0 / 64.0; 2]);
}

#[test]
fn a_policy_label_follows_the_search_and_keeps_a_weight_for_the_rest() {
    let choice = |x, value, proof| Choice {
        cell: Cell::new(x, 0),
        partner: None,
        visits: 20,
        value,
        draw: 0.0,
        proof,
    };
    let choices =
        [choice(0, -1.0, Some(Proof::Loss(3))), choice(1, 0.0, None), choice(2, 0.3, None)];
    let logit = |x| if x < 3 { 3.0 - 0.5 * x as f32 } else { 0.0 };
    let rated = Vec::from_iter((0..18).map(|x| Rated { cell: Cell::new(x, 0), logit: logit(x) }));
    let (mut policy, unlisted) = improved_policy(&rated, &choices);
    policy.sort();
    // Cell 2 deserves 25 × 0.3 more than cell 1 and has 0.5 less, so each moves by 0.4 × 20/21 × 4.
    assert_eq!(Vec::from_iter(policy.iter().map(|it| it.1)), [0, 20, 255, 8, 8, 8, 8, 8]);
    assert_eq!(unlisted, 75);
}

#[test]
fn a_policy_counts_most_where_the_mover_did_better_than_expected() {
    // An even position, with an expected error of 0.076.
    let share = |value| {
        policy_share([0.0, 0.0, -2.5, 0.0, 0.0], &Label { value: Some(value), ..Label::default() })
    };
    let shares = [-0.8, 0.0, 0.21, 0.8].map(|value| (100.0 * share(value)).round());
    assert_eq!(shares, [8.0, 17.0, 104.0, 200.0]);
}

#[test]
fn self_play_labels_what_the_rules_bear_out() {
    let episodes = selfplay::play(&net::embedded(), 12, 1, 16).unwrap();
    for episode in &episodes {
        for node in episode.labelled() {
            let (label, holding) =
                (&episode.nodes[node].label, holding_stones(&episode.position(node)));
            assert!(
                label.is_solved == Some(true)
                    || label.policy.iter().all(|it| holding.contains(it.0))
            );
            assert!(label.value.is_none() || label.is_solved != Some(true));
        }
    }
}

#[test]
fn self_play_labels_new_leaves_whatever_comes_of_them() {
    let episodes = selfplay::play(&net::embedded(), 24, 1, 12).unwrap();
    let (mut leaves, mut solved, mut others) = (0, 0, 0);
    for episode in &episodes {
        let mut keys = HashSet::new();
        for node in episode.labelled() {
            let label = &episode.nodes[node].label;
            // The solver judges every leaf, and nothing else.
            assert_eq!(label.is_leaf, label.is_solved == Some(false));
            let Some(is_solved) = label.is_solved else {
                others += 1;
                continue;
            };
            assert!(keys.insert(episode.position(node).key()), "a leaf comes twice");
            (leaves, solved) = (leaves + 1, solved + usize::from(is_solved));
        }
    }
    // After stones that a search has checked, fewer than one position in fifty has a short win.
    assert!(leaves > 2 * others && 20 * solved > leaves, "{solved} of {leaves}, and {others}");
}

#[test]
fn a_corpus_is_imported_and_survives_saving() {
    // Rules 2018 with a block at 1,0. Black's 9,9 has no label. White's 10,9 has the value -0.25
    // and a policy of 30 for itself and 20 for 0,1.
    let entry = |cell: u16, weight: u16| (cell + 512 * weight).to_le_bytes();
    let bytes =
        [&[7, 1, 1, 2, 1, 0, 180, 0, 0, 181, 0, 2, 231][..], &entry(181, 30), &entry(19, 20)]
            .concat();
    let saved = format::encode(&corpus::decode(&bytes[..]).unwrap());
    let games = format::decode(&saved[..]).unwrap();
    let [game] = &games[..] else { panic!("{games:?}") };
    assert_eq!(
        (game.variant.rules(), &game.blocks[..]),
        (RuleSet::Contest2018, &[Cell::new(1, 0)][..])
    );
    assert_eq!(game.stones(2), [Cell::new(9, 9), Cell::new(10, 9)]);
    let policy = [(Cell::new(10, 9), 30), (Cell::new(0, 1), 20)].into_iter().collect();
    assert_eq!(game.labelled().collect::<Vec<_>>(), [1]);
    assert_eq!(game.nodes[1].label, Label { value: Some(-0.25), policy, ..Label::default() });

    let cause = |bytes: &[u8]| format!("{:#}", format::decode(bytes).unwrap_err());
    assert!(cause(&saved[..saved.len() - 1]).contains("game 1: the file is cut short"));
    assert!(cause(&saved[..18]).contains("checksum"));
    assert!(cause(&bytes).contains("not a yukmok games file"));
    assert!(cause(b"yukmokG\n\x09\x00").contains("format version 9"));
    let mut repeated = games.clone();
    repeated[0].nodes[2].stone = Cell::new(9, 9);
    assert!(cause(&format::encode(&repeated)).contains("9,9 is taken"));
}
