//! What the players do over whole games. Every game is seeded, so each figure repeats.

use super::*;
use crate::base::budget::Budget;
use crate::base::random::{Random, seeded};
use crate::base::time::Instant;
use crate::battleship::grid::Places;
use crate::battleship::learning::FinishedGame;
use crate::battleship::rules::{Fleet, Ship, Target, Variant};

struct Shooter {
    placer: Placer,
    player: Box<dyn Player>,
    random: Random,
}

impl Shooter {
    fn new(name: &str, variant: &Variant) -> Self {
        let placer = Placer::new(variant).unwrap();
        Self { player: create(name, &placer).unwrap(), placer, random: seeded(1, 0) }
    }

    /// Fires until `fleet` has sunk, or `most` shots are spent, and learns from the game.
    fn attack(&mut self, fleet: Fleet, most: usize, budget: Budget) -> Target {
        let mut target = Target::new(self.placer.variant(), fleet);
        while !target.chart().is_cleared() && target.chart().shots().len() < most {
            let cell = self.player.aim(target.chart(), budget, &mut self.random);
            assert!(target.chart().is_open(cell), "{cell} again");
            target.fire(cell);
        }
        let layout = self.player.guess(target.chart(), &mut self.random);
        layout.iter().for_each(|layout| target.chart().check(layout).unwrap());
        self.player.learn(&FinishedGame { layout, defence: None });
        target
    }

    fn mean_shots(
        &mut self,
        games: usize,
        mut layout: impl FnMut(&Placer, &mut Random) -> Fleet,
    ) -> f64 {
        let layouts = &mut seeded(2, games as u64);
        let mut shots = |_| {
            let fleet = layout(&self.placer, layouts);
            self.attack(fleet, usize::MAX, Budget::UNLIMITED).chart().shots().len()
        };
        (0..games).map(&mut shots).sum::<usize>() as f64 / games as f64
    }
}

/// Layouts whose ships nearly always lie where `likes` says.
fn habit(likes: impl Fn(Ship) -> bool) -> impl Fn(&Placer, &mut Random) -> Fleet {
    move |placer, random| {
        let (board, classes) = (placer.variant().board(), placer.variant().classes());
        let weight = |ship| if likes(ship) { 1.0 } else { 1e-6 };
        let weights = classes.into_iter().map(|(length, _)| Places::from_fn(board, length, weight));
        placer.weighted(&Vec::from_iter(weights), random)
    }
}

fn top(ship: Ship) -> bool {
    ship.last().y < 3
}

fn bottom(ship: Ship) -> bool {
    ship.first().y > 4
}

#[test]
fn the_baselines_rank_as_they_should() {
    let mean = |name| Shooter::new(name, &Variant::default()).mean_shots(150, Placer::random);
    let [random, hunt, sampled] = ["random", "hunt", "montecarlo"].map(mean);
    // The last of 16 cells among 64 comes at 16 * 65 / 17 on average.
    assert!((random - 61.18).abs() < 1.0, "{random}");
    assert!(hunt < random - 15.0 && sampled < hunt - 3.0, "{hunt}, {sampled}");
}

#[test]
fn a_lone_ship_of_two_is_hunted_on_one_colour() {
    let variant = Variant::known(6, 6, &[2], true);
    for ship in variant.board().ships(2) {
        let fleet = Fleet::new(&variant, &[ship]).unwrap();
        let target = Shooter::new("best", &variant).attack(fleet, 36, Budget::UNLIMITED);
        let misses = target.chart().turn(target.chart().hits().next().unwrap()).unwrap();
        assert!(misses < 18, "{misses} misses before {ship}");
    }
}

#[test]
fn a_habit_is_learned_and_so_is_its_change() {
    let mut shooter = Shooter::new("best", &Variant::default());
    for habit in [habit(top as fn(Ship) -> bool), habit(bottom)] {
        shooter.mean_shots(20, &habit);
        // Three rows have 24 cells.
        let learned = shooter.mean_shots(10, &habit);
        assert!(learned < 24.0, "{learned}");
    }
}

#[test]
fn games_that_are_lost_halfway_teach_too() {
    let (mut shooter, layouts) = (Shooter::new("best", &Variant::default()), &mut seeded(3, 0));
    for _ in 0..40 {
        let fleet = habit(top)(&shooter.placer, layouts);
        shooter.attack(fleet, 15, Budget::UNLIMITED);
    }
    let learned = shooter.mean_shots(4, habit(top));
    assert!(learned < 25.0, "{learned}");
}

#[test]
fn the_experience_baseline_learns_and_its_twin_does_not() {
    let fixed = |placer: &Placer, _: &mut Random| placer.random(&mut seeded(4, 0));
    let mean = |name| Shooter::new(name, &Variant::default()).mean_shots(30, fixed);
    assert!(mean("experience") < 20.0 && mean("montecarlo") > 25.0);
}

#[test]
fn the_fleet_moves_away_from_early_fire_and_stays_varied() {
    let variant = Variant::default();
    let mut shooter = Shooter::new("best", &variant);
    let mut fleets = Vec::new();
    for _ in 0..200 {
        let mut target =
            Target::new(&variant, shooter.player.hide(&shooter.placer, &mut shooter.random));
        for cell in variant.board().cells() {
            if !target.chart().is_cleared() {
                target.fire(cell);
            }
        }
        fleets.push(target.fleet().clone());
        shooter.player.learn(&FinishedGame { layout: None, defence: Some(target) });
    }
    let late = &fleets[100..];
    let in_lower_half = late.iter().flat_map(Fleet::cells).filter(|cell| cell.y >= 4).count();
    assert!(in_lower_half > 1300, "{in_lower_half} of 1600");
    assert!(late.iter().collect::<std::collections::HashSet<_>>().len() > 90);
}

#[test]
fn every_player_finishes_tight_odd_and_large_games_without_repeating_a_shot() {
    for variant in [
        Variant::known(1, 1, &[1], true),
        Variant::known(1, 7, &[3, 2], false),
        Variant::known(6, 5, &[5, 5, 4, 4, 3, 3, 2, 2, 1, 1], true),
        Variant::known(7, 7, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], false),
        Variant::known(7, 7, &[1; 16], false),
        Variant::known(26, 26, &[6, 5, 5, 4, 4, 4, 3, 3, 3, 3], true),
    ] {
        for name in ["best", "experience", "hunt"] {
            let mut shooter = Shooter::new(name, &variant);
            let fleet = shooter.placer.random(&mut seeded(2, 0));
            let target = shooter.attack(fleet.clone(), usize::MAX, Budget::UNLIMITED);
            assert!(fleet.cells().all(|cell| target.chart().is_hit(cell)), "{name}, {variant}");
        }
    }
}

#[test]
fn on_tight_odd_and_large_boards_the_best_player_misses_far_less_than_chance() {
    for (variant, games, share) in [
        (Variant::known(1, 7, &[3, 2], false), 60, 0.55),
        (Variant::known(7, 7, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], false), 2, 0.36),
        // This fleet has only one layout.
        (Variant::known(7, 7, &[1; 16], false), 2, 0.0),
        (Variant::known(26, 26, &[6, 5, 5, 4, 4, 4, 3, 3, 3, 3], true), 2, 0.58),
    ] {
        let hits: f64 = variant.lengths().iter().copied().map(f64::from).sum();
        let misses = Shooter::new("best", &variant).mean_shots(games, Placer::random) - hits;
        // In a random order, each cell of water comes before the last hit with this chance.
        let by_chance = (variant.board().area() as f64 - hits) * hits / (hits + 1.0);
        assert!(misses <= share * by_chance, "{variant}: {misses} misses, {by_chance} by chance");
    }
}

#[test]
fn a_deadline_that_has_passed_still_gets_sensible_shots() {
    let mut shooter = Shooter::new("best", &Variant::known(12, 12, &[2; 20], true));
    let fleet = shooter.placer.random(&mut shooter.random);
    let shots =
        shooter.attack(fleet, usize::MAX, Budget::until(Instant::now())).chart().shots().len();
    assert!(shots < 120, "{shots}");
}

struct Faulty;

impl Player for Faulty {
    fn aim(&mut self, _: &Chart, _: Budget, _: &mut Random) -> Cell {
        panic!("on purpose")
    }

    fn hide(&mut self, _: &Placer, _: &mut Random) -> Fleet {
        panic!("on purpose")
    }
}

#[test]
fn a_player_that_always_panics_still_hides_and_sinks_a_fleet() {
    let (variant, random) = (Variant::default(), &mut seeded(1, 0));
    let mut player = Guarded(Box::new(Faulty));
    let fleet = player.ask(|it| it.hide(&Placer::new(&variant).unwrap(), random));
    let mut target = Target::new(&variant, fleet);
    while !target.chart().is_cleared() {
        let shot = player.ask(|it| it.aim(target.chart(), Budget::UNLIMITED, random));
        assert!(target.chart().is_open(shot));
        target.fire(shot);
    }
}
