//! How much one request may search. The page asks for a long search as many short slices.

use std::time::Duration;

use serde::Deserialize;

use crate::base::budget::Budget;
use crate::tools::review;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slice {
    Milliseconds(u16),
    /// Gives the same result on every machine, on one thread.
    Playouts(u32),
}

impl Slice {
    /// Its time runs from this call.
    pub fn budget(self) -> Budget<'static> {
        match self.into() {
            review::Allowance::Time(time) => Budget::UNLIMITED.within(time),
            review::Allowance::Playouts(playouts) => Budget::playouts(playouts),
        }
    }
}

impl From<Slice> for review::Allowance {
    fn from(effort: Slice) -> Self {
        match effort {
            Slice::Milliseconds(time) => Self::Time(Duration::from_millis(time.into())),
            Slice::Playouts(playouts) => Self::Playouts(playouts.into()),
        }
    }
}
