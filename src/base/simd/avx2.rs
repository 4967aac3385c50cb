//! The AVX2 path.
//!
//! No intrinsic here touches memory. Each is unsafe only because it needs a processor feature,
//! and an [`Avx2`] exists only once [`Avx2::detect`] has found them all.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::lanes::Simd;

/// Packing works within 128-bit halves, which leaves the middle quarters swapped.
const MIDDLE_SWAP: i32 = 0b11_01_10_00;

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
}

impl Simd for Avx2 {
    type Shorts = __m256i;
    type Ints = __m256i;
    type Sums = [__m256i; 4];
    const SUMS_HELD: usize = 2;
    const HAS_FUSED_MULTIPLY_ADD: bool = true;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` shows that the processor has each of these features.
        unsafe { with_features(work) }
    }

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
    fn to_bytes<const SHIFT: i32>(self, low: __m256i, high: __m256i) -> [u8; 32] {
        // SAFETY: `self` shows that the processor has AVX2.
        must_cast(unsafe {
            let (low, high) = (_mm256_srai_epi16::<SHIFT>(low), _mm256_srai_epi16::<SHIFT>(high));
            _mm256_permute4x64_epi64::<MIDDLE_SWAP>(_mm256_packus_epi16(low, high))
        })
    }

    #[inline(always)]
    fn zero_sums(self) -> Self::Sums {
        [self.splat(0); 4]
    }

    #[inline(always)]
    fn add_byte_products(self, mut sums: Self::Sums, quad: [u8; 4], b: &[i8; 128]) -> Self::Sums {
        let copies = self.splat_ints(must_cast(quad));
        for (sum, b) in sums.iter_mut().zip(must_cast::<_, Self::Sums>(*b)) {
            // SAFETY: `self` shows that the processor has AVX2.
            *sum = unsafe { _mm256_add_epi16(*sum, _mm256_maddubs_epi16(copies, b)) };
        }
        sums
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, mut sums: Self::Sums) -> [__m256i; 2] {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            for sum in &mut sums {
                *sum = _mm256_srai_epi32::<SHIFT>(_mm256_madd_epi16(*sum, self.splat(1)));
            }
            [
                _mm256_permute4x64_epi64::<MIDDLE_SWAP>(_mm256_packs_epi32(sums[0], sums[1])),
                _mm256_permute4x64_epi64::<MIDDLE_SWAP>(_mm256_packs_epi32(sums[2], sums[3])),
            ]
        }
    }

    #[inline(always)]
    fn scale(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_mulhrs_epi16(a, b) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, lanes: __m256i) -> i32 {
        must_cast::<_, [i32; 8]>(lanes).into_iter().fold(0, i32::wrapping_add)
    }
}
