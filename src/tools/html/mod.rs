//! The parts of self-contained pages.

pub mod chart;
pub mod page;
pub mod viewer;
