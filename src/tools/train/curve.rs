//! The learning curve, as a page.

use super::cycle::Generation;
use crate::tools::html::chart::{Axis, Chart};
use crate::tools::html::page;
use crate::tools::stats::Pairs;

const HEADINGS: [&str; 6] = [
    "generation",
    "policy loss",
    "value loss",
    "Elo against the best before",
    "kept",
    "Elo against patterns",
];

pub fn render(generations: &[Generation]) -> String {
    let mut chart = Chart::new(
        Axis { title: "generation", range: 1.0..=generations.len().max(2) as f64 },
        Axis { title: "score against the hand-set patterns, %", range: 0.0..=100.0 },
    );
    let score =
        |generation: &Generation| 100.0 * Pairs(generation.against_patterns).score().unwrap_or(0.0);
    chart.line("reference", [(1.0, 50.0), (generations.len().max(2) as f64, 50.0)]);
    chart.line("series", (1..).map(f64::from).zip(generations.iter().map(score)));
    let table =
        page::table(&HEADINGS, (1..).zip(generations).map(|(number, it)| it.row(number).to_vec()));
    page::document("Learning curve", &(chart.render("The score of each generation") + &table))
}

/// One generation as a line of text.
pub fn describe(number: usize, generation: &Generation) -> String {
    let fields =
        HEADINGS.iter().zip(generation.row(number)).map(|(name, value)| format!("{name} {value}"));
    fields.collect::<Vec<_>>().join(", ")
}
