//! The parts of self-contained pages.

pub mod page;
pub mod plot;
pub mod viewer;
