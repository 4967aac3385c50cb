//! Elementary functions built from basic arithmetic, which unlike the system's library gives the
//! same bits on every processor. They are good to about five digits.

use std::f32::consts::{LN_2, LOG2_E};

/// e to the power `x`, with `x` held within ±80.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    /// Adding this leaves a number's nearest integer in the low bits of the sum.
    const ROUNDER: f32 = 12_582_912.0;
    let power = x.clamp(-80.0, 80.0) * LOG2_E;
    let shifted = power + ROUNDER;
    let r = (power - (shifted - ROUNDER)) * LN_2;
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r / 120.0))));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// The natural logarithm of a positive `x`.
#[inline]
pub fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() >> 23) as i32 - 127;
    let mantissa = f32::from_bits(x.to_bits() & 0x007f_ffff | 0x3f80_0000);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let series = 1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0));
    exponent as f32 * LN_2 + 2.0 * ratio * series
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline]
pub fn tanh(x: f32) -> f32 {
    1.0 - 2.0 / (exp(2.0 * x) + 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library() {
        for step in -2000..2000 {
            let x = step as f32 / 100.0;
            assert!((exp(x) / x.exp() - 1.0).abs() < 2e-5, "exp {x}");
            assert!((tanh(x) - x.tanh()).abs() < 2e-5, "tanh {x}");
            assert!((ln(x.exp()) - x).abs() < 2e-5, "ln of exp {x}");
        }
    }
}
