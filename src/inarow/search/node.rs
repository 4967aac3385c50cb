//! A position in the tree, and the arithmetic of choosing among its moves.

use smallvec::SmallVec;

use super::edge::{Edge, NO_NODE, Standing};
use super::explorer::{Evaluation, Prospect, Proved};
use super::proof::Proof;
use super::style::Style;
use super::tuning::TreeTuning;
use crate::base::math;
use crate::inarow::rules::{Cell, Color};

/// The edges that fit inside a node. Most nodes never need more.
pub const INLINE_EDGES: usize = 8;
/// Exploration starts to grow at about this many visits.
const GROWTH_SCALE: f32 = 64.0;
/// The priors of open moves are scaled up as others are settled, but by no more than this.
const MOST_PRIOR_BOOST: f32 = 20.0;
/// The solver tries again each time the visits have grown by this factor.
const PROOF_INTERVAL: u64 = 4;
/// Narrowing is tried again each time the lost moves have grown by this factor.
const NARROWING_INTERVAL: u32 = 3;
/// A busy edge is chosen for a batch of playouts at once: one for each this many of its visits.
/// Otherwise every thread would want the root's lock at every playout.
const VISITS_PER_BATCHED_PLAYOUT: u32 = 48;
const LARGEST_BATCH: u32 = 64;
/// Keeps a win that is only expected below one that is proved.
const MOST_UNPROVED: f32 = 0.97;
/// A respite lifts a position towards this value.
const CLEARLY_LOST: f32 = -0.65;

/// What a playout should do at a node.
pub enum NextStep {
    /// Take this edge, for this many playouts.
    Descend { edge: usize, playouts: u32 },
    /// Ask the game for a proof again.
    Prove(Prospect),
    /// Ask the game which stones can still defend, now that this many are lost.
    Narrow { lost: u32 },
    /// List more moves.
    Widen,
    /// Nothing is left to learn here.
    Stop,
}

/// A position, from its mover's side.
#[derive(Debug)]
pub struct Node {
    pub key: u64,
    /// Best prior first, so the visited ones lead.
    pub edges: SmallVec<[Edge; INLINE_EDGES]>,
    pub standing: Standing,
    pub visits: u32,
    pub mover: Color,
    /// The evaluator's own opinion. At a forced move it is not asked, and the error is infinite.
    pub evaluation: Evaluation,
    /// The best prior among the moves that have no edge yet.
    pub next_prior: f32,
    /// How many moves have no edge yet. Nothing but a win is proved while any is left.
    pub unlisted: u16,
    /// The second stone of a winning turn that the game proved whole.
    pub partner: Option<Cell>,
    /// How long the moves that narrowing ruled out resist.
    pub narrowed_loss: u8,
    /// Whether a playout has passed since the store last looked for a node to recycle.
    pub in_use: bool,
    /// Whether a thread is listing more moves.
    pub is_widening: bool,
    proofs_tried: u8,
    narrowings_tried: u8,
}

impl Node {
    pub fn new(key: u64, mover: Color) -> Self {
        Self {
            key,
            mover,
            edges: SmallVec::new(),
            standing: Standing::default(),
            visits: 0,
            evaluation: Evaluation { error: f32::INFINITY, ..Evaluation::of(0.0) },
            next_prior: 0.0,
            unlisted: 0,
            partner: None,
            narrowed_loss: 0,
            in_use: false,
            is_widening: false,
            proofs_tried: 0,
            narrowings_tried: 0,
        }
    }

    pub fn judge(&mut self, evaluation: Evaluation, tuning: &TreeTuning) {
        let Evaluation { value, draw, .. } = evaluation;
        let excess = tuning.value_shrinkage * value + tuning.mover_handicap * (1.0 - draw);
        self.evaluation =
            Evaluation { value: value - (1.0 - value * value) * excess, ..evaluation };
        self.standing = self.estimate(tuning);
    }

    /// The evaluator's opinion, with the chance of a win that the solver has not found.
    fn estimate(&self, tuning: &TreeTuning) -> Standing {
        let Evaluation { value, draw, tactics, .. } = self.evaluation;
        let missed = (tuning.tactics_value * tactics).min(MOST_UNPROVED);
        let (value, draw) = (value + (1.0 - value) * missed, draw * (1.0 - missed));
        Standing { value, draw, ..Standing::default() }
    }

    /// Lets a lost position count as less lost while its mover's stone is free to go anywhere. The
    /// other side then turns to forcing lines, whose wins can be proved.
    pub fn add_respite(&mut self, style: &Style) {
        if self.unlisted > 0 && self.narrowed_loss == 0 {
            let Standing { value, respite, .. } = &mut self.standing;
            *respite += style.respite_share() * (CLEARLY_LOST - *value - *respite).max(0.0);
        }
    }

    pub fn settle(&mut self, Proved { proof, turn }: Proved) {
        self.standing = Standing::proven(proof);
        if let Some(&first) = turn.first() {
            // Appended, since other threads hold the indices of the edges before it.
            let mut edge = Edge::new(first, 0.0);
            edge.set(self.standing);
            self.edges.push(edge);
            self.partner = turn.get(1).copied();
        }
    }

    /// Chooses by PUCT for at most `playouts` playouts, and claims the step so that no other
    /// thread repeats it.
    pub fn next_step(
        &mut self,
        style: &Style,
        is_mid_turn: bool,
        may_grow: bool,
        playouts: u32,
    ) -> NextStep {
        let tuning = &style.tuning;
        self.in_use = true;
        if self.standing.proof.is_some() {
            return NextStep::Stop;
        }
        let (visits, tactics) = (self.visits.saturating_add(1), self.evaluation.tactics);
        if visits as f32 * (1.0 + tuning.solver_haste * tactics)
            >= tuning.solver_delay * PROOF_INTERVAL.pow(self.proofs_tried.into()) as f32
        {
            self.proofs_tried += 1;
            return NextStep::Prove(Prospect { visits, value: self.standing.value, tactics });
        }
        let (mut open_prior, mut tried_prior, mut lost) = (self.next_prior, 0.0, 0);
        for edge in &self.edges {
            open_prior += if edge.proof().is_none() { edge.prior() } else { 0.0 };
            tried_prior += if edge.visits > 0 { edge.prior() } else { 0.0 };
            lost += u32::from(edge.is_lost());
        }
        if lost >= NARROWING_INTERVAL.pow(self.narrowings_tried.into())
            && may_grow
            && self.narrowed_loss == 0
        {
            self.narrowings_tried = lost.ilog(NARROWING_INTERVAL) as u8 + 1;
            return NextStep::Narrow { lost };
        }
        let urge = self.exploration(tuning, is_mid_turn) * (self.visits as f32 + 1.0).sqrt()
            / open_prior.max(1.0 / MOST_PRIOR_BOOST);
        let reduction =
            if is_mid_turn { tuning.mid_turn_fpu_reduction } else { tuning.fpu_reduction };
        match self.best_edge(style, urge, reduction * tried_prior.sqrt(), may_grow) {
            None => NextStep::Stop,
            Some(edge) if edge == self.edges.len() => {
                self.is_widening = true;
                NextStep::Widen
            }
            Some(edge) => {
                let visits = &mut self.edges[edge].visits;
                let playouts =
                    (1 + *visits / VISITS_PER_BATCHED_PLAYOUT).min(LARGEST_BATCH).min(playouts);
                *visits = visits.saturating_add(playouts);
                self.visits = self.visits.saturating_add(playouts);
                NextStep::Descend { edge, playouts }
            }
        }
    }

    /// The weight of the prior against the value. Where the game is all but decided, or the
    /// evaluator is sure of itself, values lie closer together and so must count for more.
    fn exploration(&self, tuning: &TreeTuning, is_mid_turn: bool) -> f32 {
        let growth = math::ln(1.0 + self.visits as f32 / GROWTH_SCALE);
        let doubt = (self.evaluation.error.min(0.5) / Evaluation::USUAL_ERROR).sqrt();
        (tuning.exploration + tuning.exploration_growth * growth)
            * if is_mid_turn { tuning.mid_turn_exploration } else { 1.0 }
            * (1.0 - tuning.decided_damping * self.standing.value * self.standing.value)
            * (1.0 + tuning.doubt_exploration * (doubt - 1.0))
    }

    /// One past the last edge stands for the moves that have none yet.
    fn best_edge(
        &self,
        style: &Style,
        urge: f32,
        first_play_reduction: f32,
        may_grow: bool,
    ) -> Option<usize> {
        let draw_value = style.draw_value(self.mover);
        let own = self.standing.utility(draw_value);
        let untried_value = own - first_play_reduction;
        let (mut best, mut best_score) = (None, f32::MIN);
        for (index, edge) in
            self.edges.iter().enumerate().filter(|(_, edge)| edge.proof().is_none())
        {
            if edge.visits == 0 {
                let is_best = untried_value + urge * edge.prior() > best_score;
                return if is_best { Some(index) } else { best };
            }
            let utility = edge.utility(draw_value);
            let pull = style.tuning.parent_weight * (own - utility);
            let score = utility + (pull + urge * edge.prior()) / (edge.visits as f32 + 1.0);
            if score > best_score {
                (best, best_score) = (Some(index), score);
            }
        }
        let may_widen = may_grow && self.unlisted > 0 && !self.is_widening;
        if may_widen && untried_value + urge * self.next_prior > best_score {
            return Some(self.edges.len());
        }
        best
    }

    /// Takes back visits that were claimed for a batch and not made.
    pub fn refund(&mut self, edge: usize, playouts: u32) {
        self.edges[edge].visits = self.edges[edge].visits.saturating_sub(playouts);
        self.visits = self.visits.saturating_sub(playouts);
    }

    /// Works the standing out afresh from the edges. Unlike a running sum, this stays right when a
    /// child is reached through another parent, and forgets a move once it is refuted.
    pub fn refresh(&mut self, style: &Style) {
        if self.standing.proof.is_some() {
            return;
        }
        let (tuning, draw_value) = (&style.tuning, style.draw_value(self.mover));
        let own = self.standing.utility(draw_value);
        let mut weights = tuning.estimate_weight
            * (Evaluation::USUAL_ERROR / self.evaluation.error.max(0.01)).sqrt();
        let estimate = self.estimate(tuning);
        let (mut sum, mut draws) = (weights * estimate.value, weights * estimate.draw);
        let (mut respites, mut best_proof) = (0.0, Proof::Loss(self.narrowed_loss));
        let mut all_proven = self.unlisted == 0;
        for edge in &self.edges {
            let mut weight = if edge.child == NO_NODE { 0.0 } else { edge.visits as f32 };
            if let Some(proof) = edge.proof() {
                weight = weight.min(tuning.lost_move_weight);
                if proof.merit() > best_proof.merit() {
                    best_proof = proof;
                }
            } else {
                all_proven = false;
                if weight == 0.0 {
                    continue;
                }
                // The mover will not play what turned out worse, however often it was tried.
                weight /= 1.0 + tuning.backup_sharpness * (own - edge.utility(draw_value)).max(0.0);
            }
            sum += weight * edge.value();
            draws += weight * edge.draw();
            respites += weight * edge.respite();
            weights += weight;
        }
        if all_proven || matches!(best_proof, Proof::Win(_)) {
            self.standing = Standing::proven(best_proof);
        } else if weights > 0.0 {
            self.standing.value = (sum / weights).max(best_proof.value());
            // A proved draw is a floor under the value, and the mover then takes it.
            let takes_draw = best_proof == Proof::Draw && sum < 0.0;
            self.standing.draw = if takes_draw { 1.0 } else { draws / weights };
            self.standing.respite = if takes_draw { 0.0 } else { respites / weights };
            self.add_respite(style);
        }
    }

    pub fn is_forced(&self) -> bool {
        self.unlisted == 0 && self.edges.len() == 1
    }

    /// The memory that its edges take outside the node.
    pub fn spilled_bytes(&self) -> usize {
        if self.edges.spilled() { self.edges.capacity() * size_of::<Edge>() } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A node with further moves, whose one searched move has this standing.
    fn backed_up(value: f32, respite: f32, side: Option<Color>, narrowed_loss: u8) -> Standing {
        let mut edge = Edge::new(Cell::default(), 1.0);
        (edge.child, edge.visits) = (0, 1);
        edge.set(Standing { value, respite, ..Standing::default() });
        let mut node = Node { unlisted: 99, narrowed_loss, ..Node::new(0, Color::Black) };
        node.edges.push(edge);
        let tuning = TreeTuning { respite_share: 0.5, ..TreeTuning::default() };
        node.refresh(&Style { tuning, side });
        node.standing
    }

    #[test]
    fn free_stones_give_a_lost_side_respite_in_an_analysis_and_leave_its_value_alone() {
        for (value, below, side, narrowed_loss, expected) in [
            (-0.95, 0.0, None, 0, 0.15),
            (-0.95, 0.125, None, 0, 0.2125),
            (-0.95, 0.125, None, 3, 0.125),
            (-0.5, 0.0, None, 0, 0.0),
            (0.95, -0.125, None, 0, -0.125),
            (-0.95, 0.0, Some(Color::White), 0, 0.0),
        ] {
            let standing = backed_up(value, below, side, narrowed_loss);
            assert!((standing.value - value).abs() < 1e-3, "{standing:?}");
            assert!((standing.respite - expected).abs() < 1e-3, "{standing:?}, not {expected}");
        }
    }
}
