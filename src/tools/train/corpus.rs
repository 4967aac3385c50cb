//! Imports games labelled by another model's search.

use anyhow::{Result, bail};

use super::data::{Episode, Label, Ply, Reader};
use crate::inarow::rules::{Cell, RuleSet, Variant};

/// Reads the corpus format that `docs/training.md` describes.
pub fn decode(bytes: &[u8]) -> Result<Vec<Episode>> {
    Reader(bytes).episodes(|reader| {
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
        let mut plies = Vec::new();
        for _ in 0..stones {
            let (played, [entries]) = (cell(reader.number()?)?, reader.take()?);
            let mut label = None;
            if entries > 0 {
                let value = f32::from(i8::from_le_bytes(reader.take()?)) / 100.0;
                let policy = (0..entries).map(|_| {
                    let entry = reader.number()?;
                    Ok((cell(entry % 512)?, (entry / 512) as u8))
                });
                label = Some(Label::checked(value.clamp(-1.0, 1.0), policy)?);
            }
            plies.push(Ply { cell: played, label });
        }
        Episode { variant, blocks, plies }.checked()
    })
}
