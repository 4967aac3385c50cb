//! The ways to account for the hits, found by placing one ship at a time.
//!
//! All the ways are kept while they are few. Past a limit they are thinned at random and the
//! survivors weigh more to make up for it, so the work is bounded and the sums stay unbiased.

use arrayvec::ArrayVec;
use rand::Rng;

use super::Prior;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::grid::{Grid, Places};
use crate::battleship::rules::{Answer, Cell, Chart, MAX_SHIPS, Ship};

/// When explanations are thinned, one that covers one more hit counts this many times more.
const WORTH_OF_A_HIT: f64 = 4.0;
/// Added to the weight of a class's hiding places, so that its scale is never zero.
const LEAST_SCALE: f32 = 0.02;

/// Some of the ships in their places. The rest are hidden.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub placed: ArrayVec<Ship, MAX_SHIPS>,
    /// How many ships of each class are not placed.
    pub left: [u8; MAX_SHIPS],
    /// The product of the placed ships' weights, each over its class's scale.
    pub weight: f64,
    /// [`WORTH_OF_A_HIT`] for each hit covered. It only steers the thinning.
    promise: f64,
}

impl Explanation {
    /// The class of each ship that is not placed, longest first.
    pub fn hidden_classes(&self) -> impl Iterator<Item = usize> {
        let classes = self.left.iter().enumerate().rev();
        classes.flat_map(|(class, &ships)| (0..ships).map(move |_| class))
    }

    pub fn ships_left(&self) -> usize {
        self.left.iter().map(|&ships| usize::from(ships)).sum()
    }
}

/// An explanation of the next round: a parent, with or without one more ship of some class.
struct Child {
    parent: u32,
    added: Option<(u8, Ship)>,
    weight: f64,
    promise: f64,
}

/// The explanations of one chart.
pub struct Explanations<'a> {
    chart: &'a Chart,
    pub prior: &'a Prior,
    /// For each class, the weights of the places that no shot has touched or ruled out.
    pub hiding_places: Vec<Places>,
    /// For each class, what its weights are divided by to keep explanations comparable.
    pub scales: Vec<f64>,
    pub all: Vec<Explanation>,
    width: usize,
}

impl<'a> Explanations<'a> {
    /// About `width` explanations at most, each covering every hit. There are none if the
    /// thinning lost all those that lead somewhere, or if no layout fits.
    pub fn new(
        chart: &'a Chart,
        prior: &'a Prior,
        width: usize,
        budget: Budget,
        random: &mut Random,
    ) -> Self {
        const WIDTH_WHEN_LATE: usize = 16;
        let hiding_places = hiding_places(chart, prior);
        let scales = hiding_places.iter().map(|places| f64::from(places.sum() + LEAST_SCALE));
        let left = std::array::from_fn(|i| prior.classes.get(i).map_or(0, |class| class.ships));
        let all = vec![Explanation { placed: ArrayVec::new(), left, weight: 1.0, promise: 1.0 }];
        let mut this = Self { chart, prior, scales: scales.collect(), hiding_places, all, width };

        // A sinking has the fewest explanations, so those go first.
        let mut hits: Vec<Cell> = chart.hits().collect();
        hits.sort_by_key(|&hit| !chart.answer(hit).is_some_and(Answer::is_sinking));
        for hit in hits {
            if this.all.len() > WIDTH_WHEN_LATE && budget.is_out_of_time() {
                this.width = WIDTH_WHEN_LATE;
            }
            this.cover(hit, random);
        }
        this.all.iter_mut().for_each(|explanation| explanation.promise = 1.0);
        this
    }

    /// Places a ship on `hit` in each explanation that has none there yet.
    fn cover(&mut self, hit: Cell, random: &mut Random) {
        let covers = |parent: &Explanation| parent.placed.iter().any(|ship| ship.covers(hit));
        if self.all.iter().all(covers) {
            return;
        }
        let (chart, gap) = (self.chart, self.prior.gap);
        let mut options = Vec::new();
        for (class, weights) in self.prior.classes.iter().map(|class| &class.weights).enumerate() {
            let ships = chart.board().ships_through(hit, weights.length());
            ships.filter(|&ship| chart.admits(ship, gap) && weights[ship] > 0.0).for_each(|ship| {
                let hits = ship.cells().filter(|&cell| !chart.is_open(cell));
                let promise: f64 = hits.map(|_| WORTH_OF_A_HIT).product();
                options.push((class, ship, f64::from(weights[ship]) / self.scales[class], promise));
            });
        }
        self.advance(random, |parent, add| {
            if covers(parent) {
                return add(None, 1.0, 1.0);
            }
            for &(class, ship, weight, promise) in &options {
                let candidates = parent.left[class];
                if candidates > 0 && !ship.collides_with_any(&parent.placed, gap) {
                    add(Some((class as u8, ship)), weight * f64::from(candidates), promise);
                }
            }
        });
    }

    /// In each explanation with more than `spared` hidden ships, places the longest of those.
    pub fn place_hidden(&mut self, spared: usize, random: &mut Random) {
        let gap = self.prior.gap;
        let scaled = |(places, scale): (&Places, &f64)| -> Vec<(Ship, f64)> {
            places.iter().map(|(ship, weight)| (ship, f64::from(weight) / scale)).collect()
        };
        let options: Vec<_> = self.hiding_places.iter().zip(&self.scales).map(scaled).collect();
        self.advance(random, |parent, add| {
            let longest = parent.hidden_classes().next();
            let Some(class) = longest.filter(|_| parent.ships_left() > spared) else {
                return add(None, 1.0, 1.0);
            };
            for &(ship, weight) in &options[class] {
                if !ship.collides_with_any(&parent.placed, gap) {
                    add(Some((class as u8, ship)), weight, 1.0);
                }
            }
        });
    }

    /// Replaces the explanations by their children, which `expand` gives as the ship added and
    /// the factors on weight and promise.
    fn advance(
        &mut self,
        random: &mut Random,
        expand: impl Fn(&Explanation, &mut dyn FnMut(Option<(u8, Ship)>, f64, f64)),
    ) {
        let mut children = Vec::new();
        for (parent, explanation) in (0..).zip(&self.all) {
            expand(explanation, &mut |added, weight, promise| {
                let (weight, promise) =
                    (explanation.weight * weight, explanation.promise * promise);
                children.push(Child { parent, added, weight, promise });
            });
        }
        thin(&mut children, self.width, random);
        let grown = children.into_iter().map(|Child { parent, added, weight, promise }| {
            let mut explanation =
                Explanation { weight, promise, ..self.all[parent as usize].clone() };
            if let Some((class, ship)) = added {
                explanation.left[usize::from(class)] -= 1;
                explanation.placed.push(ship);
            }
            explanation
        });
        self.all = grown.collect();
    }

    /// The factor that turns an explanation's weight into a product of the prior's weights.
    pub fn scale(&self) -> f64 {
        let classes = self.prior.classes.iter().zip(&self.scales);
        classes.flat_map(|(class, &scale)| (0..class.ships).map(move |_| scale)).product()
    }
}

/// Keeps each child with a chance that follows its prospects, and divides its weight by that
/// chance. The draws are evenly spaced, which adds less noise than independent ones.
fn thin(children: &mut Vec<Child>, width: usize, random: &mut Random) {
    if children.len() <= width {
        return;
    }
    let prospects = |child: &Child| child.weight * child.promise;
    let chance_per_unit = width as f64 / children.iter().map(prospects).sum::<f64>();
    let mut credit: f64 = random.random();
    children.retain_mut(|child| {
        let chance = (prospects(child) * chance_per_unit).min(1.0);
        credit += chance;
        let kept = credit >= 1.0;
        if kept {
            credit -= 1.0;
            child.weight /= chance;
        }
        kept
    });
}

fn hiding_places(chart: &Chart, prior: &Prior) -> Vec<Places> {
    let board = chart.board();
    let mut unexplored = Grid::from_fn(board, |cell| f32::from(chart.is_open(cell)));
    if prior.gap > 0 {
        let halos = chart.hits().flat_map(|hit| board.around(Ship::single(hit), prior.gap));
        halos.for_each(|cell| unexplored[cell] = 0.0);
    }
    let classes = prior.classes.iter().map(|class| {
        let mut places = class.weights.clone();
        places.fold_cells(&unexplored, |weight, unexplored| weight * unexplored);
        places
    });
    classes.collect()
}
