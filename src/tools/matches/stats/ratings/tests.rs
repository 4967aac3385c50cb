use rand::Rng;

use super::*;
use crate::base::random::{self, Random};

fn rate(count: usize, table: &[([usize; 2], [u64; 5])]) -> Vec<Option<Elo>> {
    let encounter = |&(programs, counts)| Encounter { programs, pairs: Pairs(counts) };
    let ratings = joint_ratings(count, &table.iter().map(encounter).collect::<Vec<_>>());
    ratings.into_iter().map(|rating| Some(rating?.elo)).collect()
}

fn texts(count: usize, table: &[([usize; 2], [u64; 5])]) -> Vec<String> {
    let text = |elo: Option<Elo>| elo.map_or("none".into(), |elo| elo.to_string());
    rate(count, table).into_iter().map(text).collect()
}

/// A simulated table with draws, unequal lengths and two pairings missing. The figures are those
/// of a binomial GLM in statsmodels 0.15, with a row for each pair and robust (HC0) errors.
#[test]
fn agrees_with_statsmodels() {
    let table = [
        ([0, 1], [7, 7, 36, 7, 43]),
        ([0, 2], [0, 9, 33, 17, 41]),
        ([1, 2], [18, 13, 65, 13, 31]),
        ([0, 3], [6, 3, 26, 16, 49]),
        ([1, 3], [8, 8, 59, 25, 40]),
        ([0, 4], [0, 3, 18, 21, 58]),
        ([1, 4], [1, 6, 43, 23, 67]),
        ([2, 4], [10, 7, 56, 28, 79]),
        ([3, 4], [19, 11, 78, 26, 86]),
        ([1, 5], [0, 1, 23, 26, 90]),
        ([2, 5], [2, 6, 30, 33, 109]),
        ([3, 5], [4, 7, 52, 26, 131]),
        ([4, 5], [13, 17, 79, 33, 118]),
    ];
    let estimates = [206.44, 90.99, 50.00, 6.73, -104.19, -249.96];
    let errors = [21.72, 15.32, 17.05, 16.52, 14.09, 17.34];
    for ((elo, estimate), error) in rate(6, &table).into_iter().zip(estimates).zip(errors) {
        let elo = elo.unwrap();
        assert!((elo.estimate - estimate).abs() < 0.01, "{elo:?}");
        assert!(((elo.high - elo.estimate) / error - 1.0).abs() < 0.03, "{elo:?}");
    }
}

/// How the two games of a simulated pair come about.
#[derive(Clone, Copy, Debug)]
enum Games {
    Independent,
    /// Up to this share of games is drawn.
    Drawish(f64),
    /// The opening decides this share of the even chances, for one colour in both games.
    Lopsided(f64),
}

fn simulate(games: Games, score: f64, random: &mut Random) -> usize {
    let room = 2.0 * score.min(1.0 - score);
    let (draws, lean) = match games {
        Games::Independent => (0.0, 0.0),
        Games::Drawish(share) => (share * room, 0.0),
        Games::Lopsided(share) => (0.0, share * room / 2.0),
    };
    let mut play = |score: f64| match random.random::<f64>() {
        luck if luck < draws => 1,
        luck => 2 * usize::from(luck < score + draws / 2.0),
    };
    play(score + lean) + play(score - lean)
}

#[test]
fn the_intervals_cover_the_true_ratings_95_times_in_100() {
    const RATINGS: usize = 3000;
    let mut random = random::seeded(3, 0);
    for (count, length, is_gauntlet, games) in [
        (4, 10, false, Games::Independent),
        (12, 10, false, Games::Drawish(0.5)),
        (6, 50, false, Games::Lopsided(0.7)),
        (6, 25, true, Games::Drawish(0.2)),
    ] {
        let mut covered = 0;
        for _ in 0..RATINGS / count {
            let truth: Vec<f64> = (0..count).map(|_| random.random_range(-200.0..200.0)).collect();
            let mut table = Vec::new();
            for b in 1..count {
                for a in 0..if is_gauntlet { 1 } else { b } {
                    let (score, mut pairs) =
                        (expected_score(truth[a] - truth[b]), Pairs::default());
                    (0..length).for_each(|_| pairs.add(simulate(games, score, &mut random)));
                    table.push(([a, b], pairs.0));
                }
            }
            let mean = truth.iter().sum::<f64>() / count as f64;
            let ratings = rate(count, &table).into_iter().flatten().zip(&truth);
            covered +=
                ratings.filter(|(elo, it)| (elo.low..=elo.high).contains(&(*it - mean))).count();
        }
        let share = covered as f64 / RATINGS as f64;
        println!("{count} programs, {length} pairs, gauntlet {is_gauntlet}, {games:?}: {share:.3}");
        assert!((0.935..0.97).contains(&share), "{share}");
    }
}

#[test]
fn no_wins_or_no_losses_give_a_bound() {
    const SWEEP: [u64; 5] = [0, 0, 0, 0, 10];
    let even = ([1, 2], [2, 0, 6, 0, 2]);
    let table = [([0, 1], SWEEP), ([0, 2], SWEEP), even, ([1, 3], SWEEP), ([2, 3], SWEEP)];
    // A match of twenty pairs, all won, has the same bound.
    let texts = texts(4, &table);
    assert_eq!([&texts[0], &texts[3]], ["above +378", "below -378"]);
    assert!(rate(4, &table)[1].unwrap().estimate.abs() < 1e-3, "{texts:?}");
}

#[test]
fn the_only_finite_rating_still_has_an_interval() {
    let table = [[0, 1], [0, 2], [1, 2]].map(|programs| (programs, [0, 0, 0, 0, 10]));
    let Elo { estimate, low, high } = rate(3, &table)[1].unwrap();
    assert!(estimate.abs() < 1e-3 && (100.0..1000.0).contains(&high), "{estimate} {high}");
    assert!((low + high).abs() < 1e-3, "{low} {high}");
}

#[test]
fn a_ladder_of_sweeps_is_ranked_in_order() {
    let rung = |top| Encounter { programs: [top, top + 1], pairs: Pairs([0, 0, 0, 0, 500]) };
    let ratings: Vec<_> =
        joint_ratings(6, &[0, 1, 2, 3, 4].map(rung)).into_iter().flatten().collect();
    assert!(
        ratings.is_sorted_by(|upper, lower| upper.fitted > lower.fitted + 400.0),
        "{ratings:?}"
    );
    assert!(ratings[1..5].iter().all(|it| (it.elo.high - it.elo.low).is_finite()), "{ratings:?}");
}

#[test]
fn programs_that_no_game_connects_are_not_compared() {
    let table = [([0, 1], [1, 0, 5, 0, 4]), ([2, 3], [1, 0, 5, 0, 4]), ([0, 4], [0; 5])];
    assert_eq!(texts(5, &table), ["unknown", "unknown", "unknown", "unknown", "none"]);
    assert_eq!(texts(2, &[]), ["none", "none"]);
}
