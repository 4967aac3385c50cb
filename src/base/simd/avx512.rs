//! The AVX-512 path: dense layers in 512 bits, and AVX2 with twice the registers for the rest.
//!
//! No intrinsic here touches memory. Each is unsafe only because it needs a processor feature,
//! and an [`Avx512`] exists only once [`Avx512::detect`] has found them all.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::avx2::Avx2;
use super::lanes::Simd;

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        // VBMI2 is not used. It marks the processors that keep their clock rate on wide vectors.
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| found).map(Self)
    }
}

macro_rules! as_in_avx2 {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            self.0.$name($($argument),*)
        }
    )*};
}

impl Simd for Avx512 {
    type Shorts = __m256i;
    type Ints = __m256i;
    type Sums = [__m512i; 2];
    const SUMS_HELD: usize = 4;
    const HAS_FUSED_MULTIPLY_ADD: bool = true;

    as_in_avx2! {
        load(lanes: &[i16; 16]) -> __m256i;
        store(lanes: __m256i) -> [i16; 16];
        splat(value: i16) -> __m256i;
        splat_ints(value: i32) -> __m256i;
        add(a: __m256i, b: __m256i) -> __m256i;
        min(a: __m256i, b: __m256i) -> __m256i;
        max(a: __m256i, b: __m256i) -> __m256i;
        scale(a: __m256i, b: __m256i) -> __m256i;
        add_products(sums: __m256i, a: __m256i, b: __m256i) -> __m256i;
        total(lanes: __m256i) -> i32;
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt,avx512f,avx512bw,avx512vl")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` shows that the processor has each of these features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn to_bytes<const SHIFT: i32>(self, low: __m256i, high: __m256i) -> [u8; 32] {
        self.0.to_bytes::<SHIFT>(low, high)
    }

    #[inline(always)]
    fn zero_sums(self) -> Self::Sums {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn add_byte_products(self, mut sums: Self::Sums, quad: [u8; 4], b: &[i8; 128]) -> Self::Sums {
        // SAFETY: `self` shows that the processor has AVX-512 F and BW.
        unsafe {
            let copies = _mm512_set1_epi32(must_cast(quad));
            for (sum, b) in sums.iter_mut().zip(must_cast::<_, Self::Sums>(*b)) {
                *sum = _mm512_add_epi16(*sum, _mm512_maddubs_epi16(copies, b));
            }
        }
        sums
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, [low, high]: Self::Sums) -> [__m256i; 2] {
        // SAFETY: `self` shows that the processor has AVX-512 F and BW.
        unsafe {
            let (one, shift) = (_mm512_set1_epi16(1), _mm512_set1_epi32(SHIFT));
            [
                _mm512_cvtsepi32_epi16(_mm512_srav_epi32(_mm512_madd_epi16(low, one), shift)),
                _mm512_cvtsepi32_epi16(_mm512_srav_epi32(_mm512_madd_epi16(high, one), shift)),
            ]
        }
    }
}
