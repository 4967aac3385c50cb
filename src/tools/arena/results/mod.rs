//! What the games show, as text, JSON, a page and an exit status.

pub mod field;
pub mod gates;
mod pages;
pub mod report;
pub mod score;
pub mod shots;
pub mod standings;
pub mod summary;
