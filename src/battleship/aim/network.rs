//! A network with one hidden layer, small enough to run on every cell.

use std::fmt;

use anyhow::{Result, ensure};

const VERSION_LINE: &str = "# yukmok battleship policy ";
const VERSION: &str = "1";

/// A typical input. Subtracting it first makes the hidden layer quicker to fit.
pub const TYPICAL_INPUT: f32 = 0.4;

/// The weights: a row of `HIDDEN` for each input and one for the biases; then for each output its
/// weights on the hidden units, on the inputs themselves, and its bias.
#[derive(Clone)]
pub struct Network<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>(pub Vec<f32>);

impl<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>
    Network<INPUTS, HIDDEN, OUTPUTS>
{
    pub const FIRST_LAYER: usize = (INPUTS + 1) * HIDDEN;
    pub const OUTPUT_ROW: usize = HIDDEN + INPUTS + 1;
    pub const WEIGHTS: usize = Self::FIRST_LAYER + OUTPUTS * Self::OUTPUT_ROW;

    /// Reads the weights from text with `#` comment lines. One that names no version has version 1.
    pub fn parse(text: &str) -> Result<Self> {
        let version = text.lines().find_map(|line| line.strip_prefix(VERSION_LINE)).unwrap_or("1");
        ensure!(
            version == VERSION,
            "it has version {version}, and this bot reads version {VERSION}"
        );
        let numbers =
            text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let weights: Vec<f32> = numbers.map(str::parse).collect::<Result<_, _>>()?;
        ensure!(weights.len() == Self::WEIGHTS, "{} weights, not {}", weights.len(), Self::WEIGHTS);
        Ok(Self(weights))
    }

    pub fn hidden(&self, inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
        let rows = self.0.as_chunks::<HIDDEN>().0;
        let mut sums = rows[INPUTS];
        for (row, input) in rows.iter().zip(inputs) {
            sums = std::array::from_fn(|unit| sums[unit] + row[unit] * (input - TYPICAL_INPUT));
        }
        sums.map(|sum| sum.max(0.0))
    }

    pub fn outputs(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let hidden = self.hidden(inputs);
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        std::array::from_fn(|output| {
            let row = &self.0[Self::FIRST_LAYER + output * Self::OUTPUT_ROW..];
            dot(&hidden, row) + dot(inputs, &row[HIDDEN..]) + row[HIDDEN + INPUTS]
        })
    }
}

impl<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> fmt::Display
    for Network<INPUTS, HIDDEN, OUTPUTS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{VERSION_LINE}{VERSION}")?;
        writeln!(f, "# In the order of network.rs. `yukmok-train battleship` writes it.")?;
        self.0.chunks(HIDDEN).try_for_each(|row| {
            let numbers: Vec<String> = row.iter().map(|weight| format!("{weight:.4}")).collect();
            writeln!(f, "{}", numbers.join(" "))
        })
    }
}
