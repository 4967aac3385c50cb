//! The one source of random numbers.

use rand::SeedableRng;

/// Named, so that a seed gives the same games in every version and on every processor.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// An independent generator for each `stream` of one `seed`.
pub fn seeded(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(scramble(seed) ^ stream)
}

/// Spreads every bit of `value` over the result, one to one (the SplitMix64 step).
pub const fn scramble(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A hash of `values` in their order. Stored files go by it, so it must never change.
pub fn digest(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |hash, value| scramble(hash ^ value))
}
