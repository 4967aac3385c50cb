//! What the games show, as text, JSON, a page and an exit status.

pub mod conduct;
pub mod gates;
pub mod matches;
pub mod overview;
pub mod pages;
pub mod report;
pub mod score;
pub mod standings;
pub mod summary;
