//! What the answers so far say about where the ships are.
//!
//! A ship is *found* once it has been hit, and *hidden* until then. [`explanation`] lists the ways
//! in which found ships can account for the hits. For each of those, [`hidden`] works out where the
//! other ships are likely to be without listing their layouts. [`Density`] adds it all up.

mod backtrack;
mod clearance;
mod density;
mod explanation;
mod hidden;
mod prior;
mod sample;
#[cfg(test)]
mod tests;

pub use backtrack::{Found, find_layout};
pub use density::Density;
pub use prior::Prior;
pub use sample::{likely_layout, sample_layouts};
