//! How much one request may search.

use std::time::Duration;

use serde::Deserialize;

use crate::base::budget::Budget;
use crate::tools::review;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    Milliseconds(u16),
    /// Gives the same result on every machine, on one thread.
    Playouts(u32),
}

impl Effort {
    /// Begins now.
    pub fn budget(self) -> Budget<'static> {
        match self.into() {
            review::Effort::Time(time) => Budget::UNLIMITED.within(time),
            review::Effort::Playouts(playouts) => Budget::playouts(playouts),
        }
    }
}

impl From<Effort> for review::Effort {
    fn from(effort: Effort) -> Self {
        match effort {
            Effort::Milliseconds(time) => Self::Time(Duration::from_millis(time.into())),
            Effort::Playouts(playouts) => Self::Playouts(playouts.into()),
        }
    }
}
