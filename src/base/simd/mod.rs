//! Vector arithmetic, chosen at run time. Every path gives the same bits.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;

pub use self::portable::Portable;

/// Operations on sixteen 16-bit lanes and eight 32-bit lanes. A value of the type is proof that
/// the processor has the instructions.
pub trait Simd: Copy {
    type Shorts: Copy;
    type Ints: Copy;
    /// Whether one register holds all the lanes of a value.
    const IS_256_BITS: bool = false;
    /// Whether `f32::mul_add` is one instruction. It rounds differently, so only training uses it.
    #[cfg(feature = "train")]
    const HAS_FUSED_MULTIPLY_ADD: bool = false;

    fn load(self, lanes: &[i16; 16]) -> Self::Shorts;
    fn store(self, lanes: Self::Shorts) -> [i16; 16];
    fn splat(self, value: i16) -> Self::Shorts;
    /// Eight copies of two 16-bit numbers that lie side by side in memory.
    fn splat_pair(self, pair: i32) -> Self::Shorts;
    fn splat_ints(self, value: i32) -> Self::Ints;
    /// Saturates.
    fn add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn min(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn max(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// One bit for each two neighbouring lanes, none negative, of which either is above zero.
    fn positive_pairs(self, lanes: Self::Shorts) -> u8;
    /// The upper 16 bits of each product.
    fn multiply_high(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// Adds the products of two neighbouring lanes to each sum. Wraps.
    fn add_products(self, sums: Self::Ints, a: Self::Shorts, b: Self::Shorts) -> Self::Ints;
    /// Shifts right and saturates to 16 bits.
    fn narrow<const SHIFT: i32>(self, low: Self::Ints, high: Self::Ints) -> Self::Shorts;
    /// The sum of the lanes. Wraps.
    fn total(self, lanes: Self::Ints) -> i32;
}

/// Work that is compiled once for each path. Mark `run` and its hot callees `#[inline(always)]`,
/// or they are compiled without the path's instructions.
pub trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// A way to run kernels on this processor.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Path {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => kernel.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(kernel),
        }
    }
}
