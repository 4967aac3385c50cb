//! The network's parameters, and their file format (described in `docs/training.md`).

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::features::CONTEXTS;
use super::head::Head;
use super::links::KINDS;
use super::shapes::SHAPES;

/// The numbers that describe a site.
pub const CHANNELS: usize = 32;
/// The channels that travel along one side's links, which is one vector.
pub const LANES: usize = CHANNELS / 2;
pub const MOST_ROUNDS: usize = 16;

/// The integer that stands for 1 in a channel.
pub const ONE: i16 = 512;
/// A site's channels stay below this, so that the six in a link add up within 16 bits.
pub const SITE_CEILING: i16 = 10 * ONE;
/// A link's channels stay below this, so that the 24 through a site add up within 16 bits.
pub const LINK_CEILING: i16 = 5 * ONE / 2;
/// The fractional bits of [`Round::mix`].
pub const MIX_BITS: i32 = 11;

const MAGIC: &[u8; 8] = b"yukmokW\n";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 20;
const LARGEST_FILE: u64 = 1 << 22;
const LARGEST_HEAD_WEIGHT: f32 = 1000.0;

/// Sixteen channels, aligned for one vector load.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Half(pub [i16; LANES]);

/// A site's channels. The first half travels along the mover's links, the second along the others.
pub type Row = [Half; 2];

/// One round of messages: from sites to links, back to the sites, and through a dense layer.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    /// By side and kind of link: a gain with 16 fractional bits, and a bias.
    pub links: [[[Half; 2]; KINDS]; 2],
    /// For each pair of inputs (a site's channels, then its messages), the two weights of every
    /// output side by side.
    pub mix: [[Half; 4]; CHANNELS],
    pub bias: Row,
}

/// A quantised network.
#[derive(Clone, PartialEq)]
pub struct Weights {
    /// By shape, for the mover and the other side.
    pub shapes: Vec<[Row; 2]>,
    pub contexts: [Row; CONTEXTS],
    pub rounds: Vec<Round>,
    pub head: Box<Head>,
}

impl Weights {
    pub fn zeroed(rounds: usize) -> Self {
        Self {
            shapes: vec![Zeroable::zeroed(); SHAPES.views.len()],
            contexts: Zeroable::zeroed(),
            rounds: vec![Zeroable::zeroed(); rounds],
            head: bytemuck::zeroed_box(),
        }
    }

    pub fn load(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(anyhow::Error::from)
            .and_then(|_| Self::decode(&bytes))
            .with_context(|| format!("cannot load the weights {}", path.display()))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.starts_with(MAGIC), "this is not a yukmok weights file");
        let Some((header, body)) = bytes.split_at_checked(HEADER_BYTES) else {
            bail!("the file is cut short")
        };
        let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let (version, rounds) = (field(8), usize::from(field(10)));
        ensure!(
            version == VERSION,
            "the file has format version {version}; this build reads {VERSION}"
        );
        ensure!(rounds <= MOST_ROUNDS, "the file is damaged: it claims {rounds} rounds");

        let mut weights = Self::zeroed(rounds);
        let (integers, floats) = weights.tensors();
        let integer_bytes = 2 * integers.iter().map(|tensor| tensor.len()).sum::<usize>();
        let expected = HEADER_BYTES + integer_bytes + 4 * floats.len();
        ensure!(bytes.len() == expected, "the file is damaged: it is not {expected} bytes long");
        ensure!(checksum(body) == stored_id(bytes), "the file is damaged: its checksum is wrong");

        let (integer_part, float_part) = body.split_at(integer_bytes);
        for (value, &bytes) in integers.into_iter().flatten().zip(integer_part.as_chunks().0) {
            *value = i16::from_le_bytes(bytes);
        }
        for (value, &bytes) in floats.iter_mut().zip(float_part.as_chunks().0) {
            *value = f32::from_le_bytes(bytes);
            ensure!(
                value.abs() <= LARGEST_HEAD_WEIGHT,
                "the file holds the unusable weight {value}"
            );
        }
        Ok(weights)
    }

    #[cfg(any(test, feature = "train"))]
    pub fn encode(mut self) -> Vec<u8> {
        let rounds = self.rounds.len() as u16;
        let (integers, floats) = self.tensors();
        let integers = integers.into_iter().flatten().flat_map(|value| value.to_le_bytes());
        let body: Vec<u8> =
            integers.chain(floats.iter().flat_map(|value| value.to_le_bytes())).collect();
        let checksum = checksum(&body).to_le_bytes();
        [MAGIC, &VERSION.to_le_bytes()[..], &rounds.to_le_bytes(), &checksum, &body].concat()
    }

    /// Every number, in the order of the file.
    pub fn tensors(&mut self) -> ([&mut [i16]; 3], &mut [f32]) {
        let integers = [
            cast_slice_mut(&mut self.shapes),
            cast_slice_mut(&mut self.contexts),
            cast_slice_mut(&mut self.rounds),
        ];
        (integers, cast_slice_mut(std::slice::from_mut(&mut *self.head)))
    }
}

/// The checksum in the header of a whole weights file, which also names it.
pub fn stored_id(file: &[u8]) -> u64 {
    file[..HEADER_BYTES].last_chunk().copied().map_or(0, u64::from_le_bytes)
}

/// 64-bit FNV-1a.
fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
