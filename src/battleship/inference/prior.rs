//! How the opponent is believed to lay out a fleet, before any shot.

use super::clearance::Clearance;
use crate::battleship::grid::Places;
use crate::battleship::rules::Variant;

/// A layout is as likely as the product of its ships' weights.
#[derive(Clone, Debug)]
pub struct Prior {
    /// Shortest ships first.
    pub(super) classes: Vec<Class>,
    /// The water that the ships keep between them, which may be more than the rules ask.
    pub(super) gap: u8,
}

/// The ships of one length.
#[derive(Clone, Debug)]
pub(super) struct Class {
    pub ships: u8,
    /// They sum to one.
    pub weights: Places,
}

impl Prior {
    /// One table of weights for each of the variant's classes.
    pub fn new(variant: &Variant, weights: Vec<Places>, gap: u8) -> Self {
        let classes =
            variant.classes().into_iter().zip(weights).map(|((_, ships), mut weights)| {
                weights.normalise();
                Class { ships, weights }
            });
        Self { classes: classes.collect(), gap }
    }

    /// Every layout is equally likely.
    pub fn uniform(variant: &Variant) -> Self {
        Self::new(variant, Self::even_weights(variant), variant.gap())
    }

    /// The usual random placement: longest ship first, each anywhere that is still free.
    pub fn random(variant: &Variant) -> Self {
        Self::longest_first(variant, Self::even_weights(variant), variant.gap())
    }

    pub fn even_weights(variant: &Variant) -> Vec<Places> {
        let even = |(length, _)| Places::from_fn(variant.board(), length, |_| 1.0);
        variant.classes().into_iter().map(even).collect()
    }

    /// Ships are drawn by these weights, longest first, and redrawn when they collide.
    ///
    /// A product of weights would favour the places that leave room for later ships, which such
    /// a placer ignores. Dividing by that room takes the favour back.
    pub fn longest_first(variant: &Variant, weights: Vec<Places>, gap: u8) -> Self {
        const LEAST_ROOM: f32 = 0.2;
        let drawn = Self::new(variant, weights, gap).classes;
        let mut weights: Vec<Places> = drawn.iter().map(|class| class.weights.clone()).collect();
        let mut clearance = Clearance::new(variant.board());
        for (i, later) in drawn.iter().enumerate() {
            clearance.avoid(&later.weights, gap);
            for earlier in &mut weights[i + 1..] {
                let room = clearance.chances(earlier.length());
                for _ in 0..later.ships {
                    earlier.merge(room, |weight, room| weight / room.max(LEAST_ROOM));
                }
            }
        }
        Self::new(variant, weights, gap)
    }
}
