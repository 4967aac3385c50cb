//! What to expect of an opponent's next layout.
//!
//! Several theories compete, each trusted by how well it foretold the layouts so far. "No habit"
//! is one of them and starts far ahead, so an opponent without a habit costs nothing. A little
//! trust returns to every theory after each game, so a change of habit is noticed.

use rand::seq::IndexedRandom;

use super::habit::{Habit, Smoothing};
use super::repeats::Repeats;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::inference::{Density, Prior, likely_layout};
use crate::battleship::rules::{Chart, Fleet, Variant};

/// The theories differ in how fast they forget and how much evidence they want. The last three
/// expect ships that do not touch.
const SMOOTHINGS: [Smoothing; 9] = [
    Smoothing { memory: 0.92, doubt: 0.1, gap: 0 },
    Smoothing { memory: 0.99, doubt: 0.1, gap: 0 },
    Smoothing { memory: 0.99, doubt: 2.0, gap: 0 },
    Smoothing { memory: 0.9995, doubt: 0.1, gap: 0 },
    Smoothing { memory: 0.9995, doubt: 2.0, gap: 0 },
    Smoothing { memory: 0.998, doubt: 20.0, gap: 0 },
    Smoothing { memory: 0.99, doubt: 1.0, gap: 1 },
    Smoothing { memory: 0.998, doubt: 8.0, gap: 1 },
    Smoothing { memory: 0.0, doubt: 1e3, gap: 1 },
];
/// The trust that each theory starts with. The rest goes to "no habit".
const FIRST_TRUST: f64 = 0.01;
/// How much of the first trust returns after each game.
const RETURNING: f64 = 0.02;
/// Even an opponent with a habit is expected to break it this often.
const LAPSES: f64 = 0.01;
/// A theory starts over once "no habit" has foretold a run of games this many times better.
const DISCREDITED: f64 = 1e8;
/// What is left of the evidence about repeated layouts after each game.
const REPEAT_MEMORY: f64 = 0.95;
/// Below this rate, repeats are not worth looking for.
const RARE_REPEATS: f64 = 0.02;

#[derive(Clone)]
struct Theory {
    habit: Habit,
    trust: f64,
    /// How many times better "no habit" has predicted the recent games, over the worst stretch.
    discredit: f64,
}

/// A prior that is in play for this game.
#[derive(Clone)]
struct ScaledPrior {
    prior: Prior,
    /// Its chance, over the sum of its weights for all layouts.
    scale: f64,
}

#[derive(Clone)]
pub struct LayoutModel {
    variant: Variant,
    no_habit: Habit,
    theories: Vec<Theory>,
    repeats: Repeats,
    /// The recent games that were put down to a repeat, and those that could have been.
    repeated: f64,
    repeatable: f64,
    /// Worked out at the first shot after each game that is learned from.
    priors: Vec<ScaledPrior>,
}

impl LayoutModel {
    pub fn new(variant: &Variant) -> Self {
        let habit = |smoothing: Smoothing| {
            Habit::new(variant, Smoothing { gap: smoothing.gap.max(variant.gap()), ..smoothing })
        };
        let theory =
            |smoothing| Theory { habit: habit(smoothing), trust: FIRST_TRUST, discredit: 1.0 };
        Self {
            variant: variant.clone(),
            no_habit: habit(SMOOTHINGS[0]),
            theories: SMOOTHINGS.map(theory).into(),
            repeats: Repeats::new(variant.board()),
            repeated: 0.1,
            repeatable: 0.0,
            priors: Vec::new(),
        }
    }

    pub fn learn(&mut self, fleet: &Fleet) {
        let plain = self.no_habit.chance(fleet);
        let mut foretold = self.trust_in_no_habit() * plain;
        for theory in &mut self.theories {
            let own = theory.habit.chance(fleet);
            let chance = (1.0 - LAPSES) * own + LAPSES * plain;
            theory.trust *= chance;
            foretold += theory.trust;
            theory.discredit = (theory.discredit * plain / chance).max(1.0);
            if theory.discredit > DISCREDITED {
                theory.habit.forget();
                theory.discredit = 1.0;
            }
            if own > 0.0 {
                theory.habit.learn(fleet);
            }
        }
        for theory in &mut self.theories {
            theory.trust = (1.0 - RETURNING) * theory.trust / foretold + RETURNING * FIRST_TRUST;
        }
        self.learn_repeats(fleet, foretold);
        self.priors.clear();
    }

    /// A layout that comes back counts as a repeat only in part: the likelier the theories made it,
    /// which `foretold` says, the less.
    fn learn_repeats(&mut self, fleet: &Fleet, foretold: f64) {
        if !self.repeats.is_empty() {
            let rate = self.repeat_rate().max(RARE_REPEATS / 4.0);
            let as_repeat = rate * self.repeats.chance(fleet);
            let share = as_repeat / (as_repeat + (1.0 - rate) * foretold);
            self.repeated = REPEAT_MEMORY * self.repeated + share;
            self.repeatable = REPEAT_MEMORY * self.repeatable + 1.0;
        }
        self.repeats.learn(fleet);
    }

    fn trust_in_no_habit(&self) -> f64 {
        1.0 - self.theories.iter().map(|theory| theory.trust).sum::<f64>()
    }

    fn repeat_rate(&self) -> f64 {
        self.repeated / (self.repeatable + 0.3)
    }

    /// Where the ships are likely to be, given the past games and this one's `chart`.
    pub fn density(
        &mut self,
        chart: &Chart,
        budget: Budget,
        random: &mut Random,
    ) -> Option<Density> {
        let mut mixed = Density::empty(&self.variant);
        for (density, _) in self.infer(chart, budget, random) {
            mixed.add(&density, density.weight);
        }
        for (fleet, chance) in self.fitting_repeats(chart) {
            mixed.add_layout(chart, fleet.ships(), chance);
        }
        (mixed.weight > 0.0).then_some(mixed)
    }

    /// One layout that fits `chart`, as likely as it is thought to be. Learning from such a draw
    /// adds no bias, whereas the ships that we found are just those that lay where we looked.
    pub fn guess(&mut self, chart: &Chart, random: &mut Random) -> Option<Fleet> {
        let drawn = self.infer(chart, Budget::UNLIMITED, random).into_iter().filter_map(
            |(density, prior)| Some((likely_layout(chart, prior, random)?, density.weight)),
        );
        let mut options: Vec<(Fleet, f64)> = drawn.collect();
        let repeats = self.fitting_repeats(chart).filter(|(fleet, _)| chart.fits(fleet));
        options.extend(repeats.map(|(fleet, chance)| (fleet.clone(), chance)));
        options.choose_weighted(random, |option| option.1).ok().map(|option| option.0.clone())
    }

    fn fitting_repeats(&self, chart: &Chart) -> impl Iterator<Item = (&Fleet, f64)> {
        let rate = self.repeat_rate();
        let fitting = (rate > RARE_REPEATS).then(|| self.repeats.fitting(chart));
        fitting.into_iter().flatten().map(move |(fleet, chance)| (fleet, rate * chance))
    }

    /// Each prior's density, weighted by the chance of that prior and `chart` together.
    fn infer(
        &mut self,
        chart: &Chart,
        budget: Budget,
        random: &mut Random,
    ) -> Vec<(Density, &Prior)> {
        if self.priors.is_empty() {
            self.priors = self.choose_priors(budget, random);
        }
        let inferred = self.priors.iter().filter_map(|ScaledPrior { prior, scale }| {
            let mut density = Density::infer(chart, prior, budget, random)?;
            density.weight *= scale;
            (density.weight > 0.0).then_some((density, prior))
        });
        inferred.collect()
    }

    /// The most trusted theory if it leads, and always "no habit" to fall back on.
    fn choose_priors(&self, budget: Budget, random: &mut Random) -> Vec<ScaledPrior> {
        let (blank, fresh) = (Chart::new(&self.variant), 1.0 - self.repeat_rate());
        let mut scaled = |prior: Prior, chance: f64| {
            let whole = Density::infer(&blank, &prior, budget, random).map(|all| all.weight);
            ScaledPrior { scale: fresh * chance / whole.unwrap_or(1.0), prior }
        };
        let (plain, doubt) = (Prior::random(&self.variant), self.trust_in_no_habit());
        let leader = self.theories.iter().max_by(|a, b| a.trust.total_cmp(&b.trust));
        match leader.filter(|leader| leader.trust > doubt) {
            Some(leader) => vec![scaled(leader.habit.prior(), 1.0 - doubt), scaled(plain, doubt)],
            None => vec![scaled(plain, 1.0)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::seeded;
    use crate::battleship::Placer;

    #[test]
    fn no_habit_is_seen_where_there_is_none() {
        let (variant, random) = (Variant::default(), &mut seeded(1, 0));
        let (placer, mut layouts) = (Placer::new(&variant).unwrap(), LayoutModel::new(&variant));
        let mut misled = 0;
        for _ in 0..1000 {
            layouts.learn(&placer.random(random));
            let sees_repeats = layouts.repeatable > 5.0 && layouts.repeat_rate() > RARE_REPEATS;
            misled += u32::from(
                layouts.choose_priors(Budget::UNLIMITED, random).len() > 1 || sees_repeats,
            );
        }
        assert!(misled < 50, "in {misled} games");
    }
}
