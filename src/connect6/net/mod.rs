//! The learned evaluator: a small graph network over threat patterns.
//!
//! Each empty cell near the play starts from the shapes on its four lines. Live windows then pass
//! messages between the cells that they hold, and a head pools the cells into a value and a policy.
//! Nothing in it depends on a direction or a coordinate, so it has the board's symmetries and
//! serves every size.

pub mod features;
mod forward;
pub mod head;
pub mod links;
pub mod shapes;
pub mod weights;

use std::sync::{Arc, LazyLock};

use self::forward::{Forward, Scratch};
pub use self::weights::Weights;
use super::Evaluator;
use super::position::Position;
use crate::base::simd::Path;
use crate::inarow::rules::CellSet;
use crate::inarow::search::Rated;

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
    format!("{:016x}", weights::stored_id(EMBEDDED_FILE))
}

/// Evaluates positions with shared weights, on one thread.
pub struct Network {
    weights: Arc<Weights>,
    path: Path,
    scratch: Scratch,
}

impl Network {
    pub fn new(weights: Arc<Weights>, path: Path) -> Self {
        Self { weights, path, scratch: Scratch::new() }
    }
}

impl Clone for Network {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.weights), self.path)
    }
}

impl Evaluator for Network {
    fn evaluate(&mut self, position: &Position, moves: CellSet, rated: &mut Vec<Rated>) -> f32 {
        let (weights, scratch) = (&*self.weights, &mut self.scratch);
        self.path.run(Forward { weights, scratch, position, moves, rated })
    }
}
