//! The network in floating point, and how it is fitted to labelled positions.

pub mod adam;
mod backward;
pub mod fit;
pub mod forward;
mod linear;
pub mod loss;
pub mod model;
mod optimiser;
