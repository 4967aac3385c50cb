//! Training games: what they hold, where their labels come from, and their files.

pub mod corpus;
pub mod episode;
pub mod format;
pub mod labels;
