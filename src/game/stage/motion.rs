//! Curves for animating with a single time value.

use bevy::math::curve::{Curve, EaseFunction};

use crate::rules::Side;

/// How far `time` is through the `length` seconds that begin at `start`, from 0 to 1.
pub fn progress(time: f32, start: f32, length: f32) -> f32 {
    ((time - start) / length).clamp(0.0, 1.0)
}

/// Like [`progress`], but `None` before and after.
pub fn during(time: f32, start: f32, length: f32) -> Option<f32> {
    (start..start + length).contains(&time).then(|| progress(time, start, length))
}

/// Fast, then slowing to a stop.
pub fn settle(progress: f32) -> f32 {
    EaseFunction::CubicOut.sample_clamped(progress)
}

/// Overshoots 1 a little, then returns.
pub fn pop(progress: f32) -> f32 {
    EaseFunction::BackOut.sample_clamped(progress)
}

/// Rises from 0 to 1 and falls back.
pub fn swell(progress: f32) -> f32 {
    4.0 * progress * (1.0 - progress)
}

/// The direction along x that a side faces.
pub fn facing(side: Side) -> f32 {
    [1.0, -1.0][side]
}
