//! Imports games labelled by another model's search.

use std::io::BufRead;

use anyhow::{Result, bail};

use super::episode::Episode;
use super::format::Reader;
use crate::inarow::rules::{Cell, RuleSet, Variant};

/// Reads the corpus format that `docs/training.md` describes.
pub fn decode(source: impl BufRead) -> Result<Vec<Episode>> {
    Reader(source).episodes(|reader| {
        let [code, _result, blocks, stones] = reader.take()?;
        let variant = Variant::full_connect6(match code {
            0 => RuleSet::Standard,
            2 => RuleSet::Contest2017,
            6 => RuleSet::Contest2017Strict,
            7 => RuleSet::Contest2018,
            _ => bail!("unknown rules code {code}"),
        });
        let cell = |number: u16| {
            variant.cell(usize::from(number) % Cell::MAX_SIDE, usize::from(number) / Cell::MAX_SIDE)
        };
        let blocks = (0..blocks).map(|_| cell(reader.number()?)).collect::<Result<_>>()?;
        let mut episode = Episode::new(variant, blocks);
        for node in 0..usize::from(stones) {
            episode.add(node, cell(reader.number()?)?);
            let [length] = reader.take()?;
            if length > 0 {
                let label = &mut episode.nodes[node].label;
                label.value =
                    Some((f32::from(i8::from_le_bytes(reader.take()?)) / 100.0).clamp(-1.0, 1.0));
                label.policy = reader.policy(length, |reader| {
                    let entry = reader.number()?;
                    Ok((cell(entry % 512)?, (entry / 512) as u8))
                })?;
            }
        }
        Ok(episode)
    })
}
