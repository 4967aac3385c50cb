//! The learned evaluator: a small graph network over threat patterns.
//!
//! Each empty cell near the play starts from the shapes on its four lines. Live windows then pass
//! messages between the cells that they hold, and a head pools the cells into a value and a policy.
//! Nothing in it depends on a direction or a coordinate, so it has the board's symmetries and
//! serves every size.

pub mod dense;
pub mod features;
pub mod file;
mod forward;
pub mod head;
pub mod links;
pub mod shapes;
pub mod weights;

use std::sync::{Arc, LazyLock};

use self::features::Features;
use self::forward::{Activations, Forward, Layers};
pub use self::weights::Weights;
use super::evaluator::Evaluator;
use super::position::Position;
use crate::base::simd::Path;
use crate::inarow::rules::CellSet;
use crate::inarow::search::{Evaluation, Rated};

/// The numbers that describe a site.
pub const CHANNELS: usize = 32;
/// The channels that travel along one side's links, which is one vector.
pub const LANES: usize = CHANNELS / 2;

const EMBEDDED_FILE: &[u8] = include_bytes!("../../../weights/connect6.weights");

/// The weights that ship inside the binary.
pub fn embedded() -> Arc<Weights> {
    static EMBEDDED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
        Arc::new(Weights::decode(EMBEDDED_FILE).expect("the tests check the embedded weights"))
    });
    Arc::clone(&EMBEDDED)
}

/// Names the embedded weights.
pub fn weights_id() -> String {
    format!("{:016x}", file::stored_id(EMBEDDED_FILE))
}

/// Evaluates positions with shared weights, on one thread.
pub struct Network {
    weights: Arc<Weights>,
    layers: Arc<[Vec<Layers>]>,
    path: Path,
    features: Features,
    activations: Box<Activations>,
}

impl Network {
    pub fn new(weights: Arc<Weights>, path: Path) -> Self {
        let layers = weights.experts.iter().map(|it| it.rounds.iter().map(Layers::new).collect());
        let layers = layers.collect();
        Self {
            weights,
            layers,
            path,
            features: Features::new(),
            activations: bytemuck::zeroed_box(),
        }
    }
}

impl Clone for Network {
    fn clone(&self) -> Self {
        let (weights, layers) = (Arc::clone(&self.weights), Arc::clone(&self.layers));
        Self {
            weights,
            layers,
            features: Features::new(),
            activations: bytemuck::zeroed_box(),
            ..*self
        }
    }
}

impl Evaluator for Network {
    fn evaluate(
        &mut self,
        position: &Position,
        moves: CellSet,
        rated: &mut Vec<Rated>,
    ) -> Evaluation {
        let Self { weights, layers, path, features, activations } = self;
        path.run(Forward { weights, layers, features, activations, position, moves, rated })
    }
}
