//! The learning curve, as a page.

use super::history::Generation;
use crate::tools::html::chart::{Axis, Chart};
use crate::tools::html::page;
use crate::tools::matches::stats::{Elo, Pairs};

const HEADINGS: [&str; 8] = [
    "generation",
    "policy loss",
    "value loss",
    "Elo against the best before",
    "kept",
    "Elo against patterns",
    "Elo against the first",
    "new positions",
];

pub fn render(generations: &[Generation]) -> String {
    let last = generations.len().max(2) as f64;
    let mut chart = Chart::new(
        Axis { title: "generation", range: 1.0..=last },
        Axis { title: "score against the first weights, %", range: 0.0..=100.0 },
    );
    let point = |(number, it): (u32, &Generation)| {
        Some((number.into(), 100.0 * Pairs(it.against_first).score()?))
    };
    chart.line("reference", [(1.0, 50.0), (last, 50.0)]);
    chart.line("series", (1..).zip(generations).filter_map(point));
    let table =
        page::table(&HEADINGS, (1..).zip(generations).map(|(number, it)| row(number, it).to_vec()));
    page::document("Learning curve", &(chart.render("The score of each generation") + &table))
}

/// One generation as a line of text.
pub fn describe(number: usize, generation: &Generation) -> String {
    let fields =
        HEADINGS.iter().zip(row(number, generation)).map(|(name, value)| format!("{name} {value}"));
    fields.collect::<Vec<_>>().join(", ")
}

fn row(number: usize, generation: &Generation) -> [String; 8] {
    let elo = |counts| Elo::of(&Pairs(counts)).map_or(String::new(), |elo| elo.to_string());
    let loss =
        |index: usize| generation.losses.map_or("unknown".into(), |it| format!("{:.4}", it[index]));
    [
        number.to_string(),
        loss(0),
        loss(1),
        elo(generation.against_best),
        if generation.kept { "yes" } else { "no" }.into(),
        elo(generation.against_patterns),
        elo(generation.against_first),
        Some(generation.positions)
            .filter(|&count| count > 0)
            .map_or(String::new(), |it| it.to_string()),
    ]
}
