//! The AVX2 path, and the engine's only `unsafe`.
//!
//! No intrinsic here touches memory. Each is unsafe only because it needs a processor feature,
//! and an [`Avx2`] exists only once [`Avx2::detect`] has found them all.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{Kernel, Simd};

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn with_features<K: Kernel>(simd: Avx2, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `self` shows that the processor has each of these features.
        unsafe { with_features(self, kernel) }
    }
}

impl Simd for Avx2 {
    type Shorts = __m256i;
    type Ints = __m256i;
    const IS_256_BITS: bool = true;
    #[cfg(feature = "train")]
    const HAS_FUSED_MULTIPLY_ADD: bool = true;

    #[inline(always)]
    fn load(self, lanes: &[i16; 16]) -> __m256i {
        must_cast(*lanes)
    }

    #[inline(always)]
    fn store(self, lanes: __m256i) -> [i16; 16] {
        must_cast(lanes)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m256i {
        must_cast([value; 16])
    }

    #[inline(always)]
    fn splat_pair(self, pair: i32) -> __m256i {
        self.splat_ints(pair)
    }

    #[inline(always)]
    fn splat_ints(self, value: i32) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_set1_epi32(value) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_adds_epi16(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_min_epi16(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_max_epi16(a, b) }
    }

    #[inline(always)]
    fn positive_pairs(self, lanes: __m256i) -> u8 {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            _mm256_movemask_ps(must_cast(_mm256_cmpgt_epi32(lanes, self.splat_ints(0)))) as u8
        }
    }

    #[inline(always)]
    fn multiply_high(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_mulhi_epi16(a, b) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, low: __m256i, high: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            let packed = _mm256_packs_epi32(
                _mm256_srai_epi32::<SHIFT>(low),
                _mm256_srai_epi32::<SHIFT>(high),
            );
            // Packing works within 128-bit halves, which leaves the middle quarters swapped.
            _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
        }
    }

    #[inline(always)]
    fn total(self, lanes: __m256i) -> i32 {
        must_cast::<_, [i32; 8]>(lanes).into_iter().fold(0, i32::wrapping_add)
    }
}
