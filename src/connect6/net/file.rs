//! The weights file, which `docs/training.md` describes.

use anyhow::{Result, bail, ensure};
use bytemuck::cast_slice_mut;

use super::features::EXPERTS;
use super::head::Outputs;
use super::weights::{Expert, MOST_ROUNDS, Weights};

pub const MAGIC: &[u8; 8] = b"yukmokW\n";
const VERSION: u16 = 3;
const HEADER_BYTES: usize = 20;
const LARGEST_HEAD_WEIGHT: f32 = 1000.0;
/// Logits for the outputs that an older version lacks. They stand for an ordinary position.
const USUAL_OUTPUTS: Outputs = [0.0, -1.5, -2.5, -3.0, 0.0];

impl Weights {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.starts_with(MAGIC), "this is not a yukmok weights file");
        let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else {
            bail!("the file is cut short")
        };
        let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let (version, rounds) = (field(8), usize::from(field(10)));
        ensure!(rounds <= MOST_ROUNDS, "the file is damaged: it claims {rounds} rounds");
        ensure!(
            (1..=VERSION).contains(&version),
            "the file has format version {version}; this build reads 1 to {VERSION}"
        );
        let mut weights = Self::zeroed(rounds);
        weights.experts.iter_mut().for_each(|expert| expert.head.output_bias = USUAL_OUTPUTS);
        let (integers, floats) = weights.tensors_in(version);
        read_numbers(body, integers, floats)?;
        if version == 1 {
            weights.spread_version_1();
        }
        ensure!(checksum(body) == stored_id(bytes), "the file is damaged: its checksum is wrong");
        Ok(weights)
    }

    #[cfg(feature = "train")]
    pub fn is_current_version(file: &[u8]) -> bool {
        file.get(MAGIC.len()..).is_some_and(|rest| rest.starts_with(&VERSION.to_le_bytes()))
    }

    pub fn encode(mut self) -> Vec<u8> {
        let rounds = self.rounds() as u16;
        let (integers, floats) = self.tensors();
        let integers = integers.into_iter().flatten().flat_map(|value| value.to_le_bytes());
        let floats = floats.into_iter().flatten().flat_map(|value| value.to_le_bytes());
        let body: Vec<u8> = integers.chain(floats).collect();
        let checksum = checksum(&body).to_le_bytes();
        [MAGIC, &VERSION.to_le_bytes()[..], &rounds.to_le_bytes(), &checksum, &body].concat()
    }

    /// Every integer and every float, in the order of the file.
    pub fn tensors(&mut self) -> (Vec<&mut [i16]>, Vec<&mut [f32]>) {
        self.tensors_in(VERSION)
    }

    /// Those that a version of the file holds. The others mean the same if they are left zero.
    fn tensors_in(&mut self, version: u16) -> (Vec<&mut [i16]>, Vec<&mut [f32]>) {
        let (experts, matrices, outputs) = match version {
            1 => (1, 2, 1),
            2 => (EXPERTS, 3, 3),
            _ => (EXPERTS, 3, USUAL_OUTPUTS.len()),
        };
        let mut integers =
            vec![cast_slice_mut(&mut self.shapes), cast_slice_mut(&mut self.contexts)];
        let mut floats = Vec::new();
        for Expert { rounds, head } in &mut self.experts[..experts] {
            for round in rounds {
                integers.push(cast_slice_mut(&mut round.links));
                integers.push(cast_slice_mut(&mut round.mix[..matrices]));
                integers.push(cast_slice_mut(&mut round.bias));
                integers.extend((version >= 3).then(|| cast_slice_mut(&mut round.own_gains)));
            }
            floats.extend([
                head.board.as_flattened_mut(),
                head.board_bias.as_flattened_mut(),
                head.policy.as_flattened_mut(),
                &mut head.policy_bias,
                head.judge.as_flattened_mut(),
                &mut head.judge_bias,
            ]);
            let rows = head.outputs.iter_mut().chain([&mut head.output_bias]);
            floats.extend(rows.map(|row| &mut row[..outputs]));
        }
        (integers, floats)
    }

    /// Version 1 has one expert, whose dense layers hold the weights of each two inputs side by side.
    fn spread_version_1(&mut self) {
        let mut only = self.experts[0].clone();
        let matrices = only.rounds.iter_mut().map(|round| round.mix.as_flattened_mut());
        for pair in matrices.flat_map(|rows| rows.as_chunks_mut::<2>().0) {
            let interleaved = pair.concat();
            *pair =
                [0, 1].map(|input| std::array::from_fn(|output| interleaved[2 * output + input]));
        }
        self.experts.fill(only);
    }
}

fn read_numbers(body: &[u8], integers: Vec<&mut [i16]>, floats: Vec<&mut [f32]>) -> Result<()> {
    let integer_bytes = 2 * integers.iter().map(|tensor| tensor.len()).sum::<usize>();
    let float_bytes = 4 * floats.iter().map(|tensor| tensor.len()).sum::<usize>();
    let expected = HEADER_BYTES + integer_bytes + float_bytes;
    let length = HEADER_BYTES + body.len();
    ensure!(length == expected, "the file is damaged: it is not {expected} bytes long");
    let (integer_part, float_part) = body.split_at(integer_bytes);
    for (value, &bytes) in integers.into_iter().flatten().zip(integer_part.as_chunks().0) {
        *value = i16::from_le_bytes(bytes);
    }
    for (value, &bytes) in floats.into_iter().flatten().zip(float_part.as_chunks().0) {
        *value = f32::from_le_bytes(bytes);
        ensure!(value.abs() <= LARGEST_HEAD_WEIGHT, "the file holds the unusable weight {value}");
    }
    Ok(())
}

/// The checksum in the header of a whole weights file, which also names it.
pub fn stored_id(file: &[u8]) -> u64 {
    file[..HEADER_BYTES].last_chunk().copied().map_or(0, u64::from_le_bytes)
}

/// 64-bit FNV-1a.
pub fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
