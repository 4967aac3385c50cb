//! The network's parameters.

use bytemuck::{Pod, Zeroable};

use super::features::{CONTEXTS, EXPERTS};
use super::head::Head;
use super::links::KINDS;
use super::shapes::SHAPES;
use super::{CHANNELS, LANES};

pub const MOST_ROUNDS: usize = 16;

/// The integer that stands for 1 in a channel.
pub const ONE: i16 = 512;
/// A site's channels stay below this, so that the six in a link add up within 16 bits.
pub const SITE_CEILING: i16 = 10 * ONE;
/// A link's channels stay below this, so that the 24 through a site add up within 16 bits.
pub const LINK_CEILING: i16 = 5 * ONE / 2;
/// The fractional bits of a [`Matrix`]. Play keeps fewer; the rest let training carry on.
pub const MATRIX_BITS: i32 = 11;

/// Sixteen channels, aligned for one vector load.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Half(pub [i16; LANES]);

/// A site's channels. The first half travels along the mover's links, the second along the others.
pub type Row = [Half; 2];

/// One row an input.
pub type Matrix = [[i16; CHANNELS]; CHANNELS];

/// One round of messages: from sites to links, back to the sites, and through a dense layer.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    /// By side and kind of link: a gain with 16 fractional bits, and a bias.
    pub links: [[[Half; 2]; KINDS]; 2],
    /// For a site's channels, its messages, and each channel's peak over the whole board.
    pub mix: [Matrix; 3],
    pub bias: Row,
    /// By side and kind of link: a further gain on the channels of the site that gets the message.
    pub own_gains: [[Half; KINDS]; 2],
}

/// The layers for one kind of position.
#[derive(Clone, PartialEq)]
pub struct Expert {
    pub rounds: Vec<Round>,
    pub head: Box<Head>,
}

/// A quantised network.
#[derive(Clone, PartialEq)]
pub struct Weights {
    /// By shape, for the mover and the other side.
    pub shapes: Vec<[Row; 2]>,
    pub contexts: [Row; CONTEXTS],
    pub experts: [Expert; EXPERTS],
}

impl Weights {
    pub fn zeroed(rounds: usize) -> Self {
        let expert =
            |_| Expert { rounds: vec![Zeroable::zeroed(); rounds], head: bytemuck::zeroed_box() };
        Self {
            shapes: vec![Zeroable::zeroed(); SHAPES.views.len()],
            contexts: Zeroable::zeroed(),
            experts: std::array::from_fn(expert),
        }
    }

    pub fn rounds(&self) -> usize {
        self.experts[0].rounds.len()
    }
}
