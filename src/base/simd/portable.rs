//! The path for any processor. `wide` maps it to SSE2 on x86-64 and to NEON on Arm.

use bytemuck::must_cast;
use wide::{i16x8, i32x4, i32x8, u8x16};

use super::lanes::Simd;

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Shorts = [i16x8; 2];
    type Ints = [i32x4; 2];
    type Sums = [i16x8; 8];
    const SUMS_HELD: usize = 1;
    const SKIPS_ZEROS: bool = true;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, lanes: &[i16; 16]) -> Self::Shorts {
        must_cast(*lanes)
    }

    #[inline(always)]
    fn store(self, lanes: Self::Shorts) -> [i16; 16] {
        must_cast(lanes)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Self::Shorts {
        [i16x8::splat(value); 2]
    }

    #[inline(always)]
    fn splat_ints(self, value: i32) -> Self::Ints {
        [i32x4::splat(value); 2]
    }

    #[inline(always)]
    fn add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts {
        [a[0].saturating_add(b[0]), a[1].saturating_add(b[1])]
    }

    #[inline(always)]
    fn min(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts {
        [a[0].min(b[0]), a[1].min(b[1])]
    }

    #[inline(always)]
    fn max(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts {
        [a[0].max(b[0]), a[1].max(b[1])]
    }

    #[inline(always)]
    fn to_bytes<const SHIFT: i32>(self, low: Self::Shorts, high: Self::Shorts) -> [u8; 32] {
        must_cast([
            u8x16::narrow_i16x8(low[0] >> SHIFT, low[1] >> SHIFT),
            u8x16::narrow_i16x8(high[0] >> SHIFT, high[1] >> SHIFT),
        ])
    }

    #[inline(always)]
    fn zero_sums(self) -> Self::Sums {
        [i16x8::ZERO; 8]
    }

    #[inline(always)]
    fn add_byte_products(self, mut sums: Self::Sums, quad: [u8; 4], b: &[i8; 128]) -> Self::Sums {
        let quad = u32::from_le_bytes(quad);
        let even: i16x8 = must_cast([quad & 0x00ff_00ff; 4]);
        let odd: i16x8 = must_cast([quad >> 8 & 0x00ff_00ff; 4]);
        for (sum, b) in sums.iter_mut().zip(must_cast::<_, Self::Sums>(*b)) {
            *sum += (even * (b << 8u8 >> 8u8)).saturating_add(odd * (b >> 8u8));
        }
        sums
    }

    #[inline(always)]
    fn narrow<const SHIFT: i32>(self, sums: Self::Sums) -> [Self::Shorts; 2] {
        let totals = sums.map(|sum| sum.dot(i16x8::ONE) >> SHIFT);
        must_cast(must_cast::<_, [i32x8; 4]>(totals).map(i16x8::from_i32x8_saturate))
    }

    #[inline(always)]
    fn scale(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts {
        [a[0].mul_scale_round(b[0]), a[1].mul_scale_round(b[1])]
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Ints, a: Self::Shorts, b: Self::Shorts) -> Self::Ints {
        [sums[0] + a[0].dot(b[0]), sums[1] + a[1].dot(b[1])]
    }

    #[inline(always)]
    fn total(self, lanes: Self::Ints) -> i32 {
        (lanes[0] + lanes[1]).to_array().into_iter().fold(0, i32::wrapping_add)
    }
}
