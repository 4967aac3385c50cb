//! What a vector path offers, and the work that is written once for all of them.

/// Operations on sixteen 16-bit lanes and eight 32-bit lanes. A value of the type is proof that
/// the processor has the instructions.
pub trait Simd: Copy {
    type Shorts: Copy;
    type Ints: Copy;
    /// Sixty-four 16-bit lanes, for a dense layer's sums.
    type Sums: Copy;
    /// How many [`Self::Sums`] the registers hold, with room to work.
    const SUMS_HELD: usize;
    /// Whether multiplying bytes is so slow that it pays to skip the zeros.
    const SKIPS_ZEROS: bool = false;
    /// Whether `f32::mul_add` is one instruction. It rounds differently, so only training uses it.
    const HAS_FUSED_MULTIPLY_ADD: bool = false;

    /// Runs `work` with the path's instructions. This is for code that cannot be inlined into a
    /// [`Kernel`], such as a recursion. Mark the closure `#[inline(always)]`.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn load(self, lanes: &[i16; 16]) -> Self::Shorts;
    fn store(self, lanes: Self::Shorts) -> [i16; 16];
    fn splat(self, value: i16) -> Self::Shorts;
    fn splat_ints(self, value: i32) -> Self::Ints;
    /// Saturates.
    fn add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn min(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn max(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// Shifts right and saturates to unsigned bytes.
    fn to_bytes<const SHIFT: i32>(self, low: Self::Shorts, high: Self::Shorts) -> [u8; 32];
    fn zero_sums(self) -> Self::Sums;
    /// Multiplies `b` by copies of `quad`, and adds two neighbouring products to each sum. Their
    /// total saturates, and the sum wraps.
    fn add_byte_products(self, sums: Self::Sums, quad: [u8; 4], b: &[i8; 128]) -> Self::Sums;
    /// Adds each two neighbouring sums, shifts right and saturates to 16 bits.
    fn narrow<const SHIFT: i32>(self, sums: Self::Sums) -> [Self::Shorts; 2];
    /// Multiplies by `b`, which has 15 fractional bits and is above -1, and rounds.
    fn scale(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// Adds the products of two neighbouring lanes to each sum. Wraps.
    fn add_products(self, sums: Self::Ints, a: Self::Shorts, b: Self::Shorts) -> Self::Ints;
    /// The sum of the lanes. Wraps.
    fn total(self, lanes: Self::Ints) -> i32;
}

/// Work that is compiled once for each path. Mark `run` and its hot callees `#[inline(always)]`,
/// or they are compiled without the path's instructions.
pub trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}
