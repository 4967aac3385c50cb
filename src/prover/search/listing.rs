//! Lists a position's turns one by one, the likeliest first.

use crate::base::math;
use crate::inarow::rules::{Cell, CellSet, Turn};
use crate::inarow::search::Rated;
use crate::prover::lemmas::{self, Turns};

/// The surprise of a cell that the policy does not rate.
const UNRATED: f32 = 14.0;
/// The surprise that a turn's best second stone is taken to have until the policy is asked.
const SECOND: f32 = 0.5;

/// Cells by their surprise, which is minus the logarithm of their prior.
#[derive(Default)]
pub struct Ranking {
    /// The likeliest last.
    rated: Vec<(Cell, f32)>,
    unrated: CellSet,
}

impl Ranking {
    /// The softmax runs over all that is `rated`, so a cell outside `cells` still takes its share.
    pub fn new(cells: CellSet, rated: &[Rated]) -> Self {
        let top = rated.iter().map(|it| it.logit).fold(f32::MIN, f32::max);
        let sum: f32 = rated.iter().map(|it| math::exp(it.logit - top)).sum();
        let base = top + math::ln(sum.max(1.0));
        let wanted = rated.iter().filter(|it| cells.contains(it.cell));
        let mut rated: Vec<_> = wanted.map(|it| (it.cell, UNRATED.min(base - it.logit))).collect();
        rated.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        Self { unrated: cells - rated.iter().map(|it| it.0).collect(), rated }
    }

    fn surprise(&self) -> Option<f32> {
        self.rated.last().map(|it| it.1).or((!self.unrated.is_empty()).then_some(UNRATED))
    }

    fn pop(&mut self) -> Option<(Cell, f32)> {
        self.rated.pop().or_else(|| {
            let cell = self.unrated.into_iter().next()?;
            self.unrated.remove(cell);
            Some((cell, UNRATED))
        })
    }

    fn bytes(&self) -> usize {
        size_of::<Row>() + self.rated.capacity() * size_of::<(Cell, f32)>()
    }
}

/// The turns that begin with one stone.
struct Row {
    first: Cell,
    surprise: f32,
    seconds: Ranking,
}

#[derive(Default)]
pub struct Listing {
    firsts: Ranking,
    rows: Vec<Row>,
    /// The first stones so far. A later row leaves them out, so that no turn comes twice.
    begun: CellSet,
}

impl Listing {
    /// Lists the turns that begin with one of `firsts`, which the policy has `rated`.
    pub fn new(firsts: CellSet, rated: &[Rated]) -> Self {
        Self { firsts: Ranking::new(firsts, rated), ..Self::default() }
    }

    /// An estimate of the next turn's surprise. `None` if no turn is left.
    pub fn surprise(&self) -> Option<f32> {
        let first = self.firsts.surprise().map(|it| it + SECOND);
        first.into_iter().chain(self.best_row().map(|it| it.1)).reduce(f32::min)
    }

    /// The likeliest of `turns` that has not come yet. `rank` rates the cells after a first stone.
    pub fn next(
        &mut self,
        turns: &Turns,
        mut rank: impl FnMut(Cell, CellSet) -> Ranking,
    ) -> Option<(Turn, f32)> {
        loop {
            let first = self.firsts.surprise().map_or(f32::INFINITY, |it| it + SECOND);
            let (pair, surprise) = match self.best_row() {
                Some((index, surprise)) if surprise <= first => {
                    let row = &mut self.rows[index];
                    ([row.first, row.seconds.pop()?.0], surprise)
                }
                _ => match self.firsts.pop()? {
                    (cell, surprise) if turns.stones == 1 => ([cell; 2], surprise),
                    (first, surprise) => {
                        let cells = turns.seconds(first) - self.begun;
                        self.begun.insert(first);
                        self.rows.retain(|row| row.seconds.surprise().is_some());
                        if !cells.is_empty() {
                            self.rows.push(Row { first, surprise, seconds: rank(first, cells) });
                        }
                        continue;
                    }
                },
            };
            if turns.contains(pair) {
                return Some((lemmas::turn(pair), surprise));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.firsts.bytes() + self.rows.iter().map(|row| row.seconds.bytes()).sum::<usize>()
    }

    fn best_row(&self) -> Option<(usize, f32)> {
        let rows = self.rows.iter().enumerate();
        let surprises =
            rows.filter_map(|(at, row)| Some((at, row.surprise + row.seconds.surprise()?)));
        surprises.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
