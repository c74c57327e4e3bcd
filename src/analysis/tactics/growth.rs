//! The exponential, from plain arithmetic.
//!
//! The standard library's may differ in its last digit between systems, and a seed must give the same battle on all.

/// Roughly eˣ, for `x` held within ±25 so that three can be multiplied without overflow.
#[inline]
pub fn exp(x: f32) -> f32 {
    const SQUARINGS: u32 = 8;
    let small_step = 1.0 + x.clamp(-25.0, 25.0) / (1 << SQUARINGS) as f32;
    (0..SQUARINGS).fold(small_step, |power, _| power * power)
}
