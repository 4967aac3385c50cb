//! `yukmok analyze`, on positions and on what the bot and the arena really write.
#![cfg(feature = "interactive")]

#[path = "../arena/browser.rs"]
mod browser;
#[path = "../common/mod.rs"]
mod common;
mod input;
mod page;
mod position;
mod review;
mod support;
mod survey;
