//! How figures stand and move.

use bevy::math::FloatExt;
use bevy::math::curve::{Curve, EaseFunction};

use super::motion::{progress, swell};

/// How long everything holds still when a blow lands.
pub const FREEZE: f32 = 0.1;
/// The seconds from the start of a wind-up to the impact.
pub const WIND_UP: f32 = 0.42;
/// The seconds from the start of a fall to hitting the ground.
pub const FALL: f32 = 0.55;

/// A figure's joints. Angles are degrees, positive towards the opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    /// The share of the way to the target.
    pub advance: f32,
    /// Distance moved forwards, and off the ground.
    pub forward: f32,
    pub lift: f32,
    /// The whole body, about the feet.
    pub tilt: f32,
    /// How far the upper body sinks.
    pub crouch: f32,
    pub lean: f32,
    pub head: f32,
    /// From -1, wound up, to 1, striking.
    pub swing: f32,
    pub off_arm: f32,
    pub stride: f32,
    pub cape: f32,
    /// From 0, upright, to 1, lying on the ground.
    pub fallen: f32,
}

impl Pose {
    fn combine(self, other: Self, with: impl Fn(f32, f32) -> f32) -> Self {
        macro_rules! each {
            ($($field:ident)*) => { Self { $($field: with(self.$field, other.$field)),* } };
        }
        each!(advance forward lift tilt crouch lean head swing off_arm stride cape fallen)
    }

    fn scaled(self, share: f32) -> Self {
        self.combine(self, |value, _| value * share)
    }
}

impl std::ops::Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, |own, other| own + other)
    }
}

fn rest() -> Pose {
    Pose::default()
}

/// The pose at `time` on a path that starts at rest and eases into each key in turn.
fn path(time: f32, keys: &[(f32, EaseFunction, Pose)]) -> Pose {
    let (mut from_time, mut from) = (0.0, rest());
    for &(to_time, ease, to) in keys {
        if time < to_time {
            let share = ease.sample_clamped(progress(time, from_time, to_time - from_time));
            return from.combine(to, |from, to| from.lerp(to, share));
        }
        (from_time, from) = (to_time, to);
    }
    from
}

/// Standing and breathing.
pub fn breathe(clock: f32) -> Pose {
    let wave = |lag: f32| (clock * 2.3 - lag).sin();
    Pose {
        crouch: 1.5 + 1.8 * wave(0.0),
        lean: 1.1 * wave(0.4),
        head: -1.4 * wave(0.9),
        swing: 0.03 * wave(0.8),
        off_arm: 2.5 * wave(0.7),
        cape: 3.5 * wave(1.6),
        ..rest()
    }
}

/// Winding up, lunging, following through and stepping back.
pub fn strike(time: f32) -> Pose {
    use EaseFunction::*;
    let wound =
        Pose { forward: -16.0, crouch: 7.0, lean: -13.0, head: 8.0, swing: -1.0, off_arm: -22.0, cape: -8.0, ..rest() };
    let landed = Pose {
        advance: 1.0,
        crouch: 6.0,
        lean: 14.0,
        head: -9.0,
        swing: 0.85,
        off_arm: 26.0,
        stride: 17.0,
        cape: 28.0,
        ..rest()
    };
    let through = Pose { forward: 7.0, crouch: 10.0, lean: 24.0, swing: 1.2, cape: 6.0, ..landed };
    let hop = Pose { advance: 0.4, lift: 13.0, swing: 0.3, stride: -6.0, cape: -14.0, ..rest() };
    let released = WIND_UP + FREEZE;
    path(
        time,
        &[
            (WIND_UP - 0.14, CubicOut, wound),
            (WIND_UP, QuadraticIn, landed),
            (released, Linear, landed),
            (released + 0.14, CubicOut, through),
            (released + 0.36, QuadraticIn, hop),
            (released + 0.58, QuadraticOut, rest()),
        ],
    )
}

/// Taking a blow of `force`, from 0 to 1, that landed `time` ago.
pub fn flinch(time: f32, force: f32) -> Pose {
    use EaseFunction::*;
    let struck = Pose {
        forward: -34.0,
        tilt: -5.0,
        crouch: 6.0,
        lean: -20.0,
        head: -20.0,
        swing: -0.3,
        off_arm: 30.0,
        stride: -7.0,
        cape: -22.0,
        ..rest()
    }
    .scaled(0.45 + 0.55 * force);
    path(
        time,
        &[
            (0.01, Linear, struck.scaled(0.3)),
            (FREEZE, Linear, struck.scaled(0.3)),
            (FREEZE + 0.14, CubicOut, struck),
            (FREEZE + 0.6, SineInOut, rest()),
        ],
    )
}

/// Bracing against a blow that lands at time 0 and does no harm.
pub fn brace(time: f32) -> Pose {
    use EaseFunction::*;
    let braced = Pose { forward: -7.0, crouch: 9.0, lean: 6.0, head: 8.0, swing: -0.3, off_arm: -16.0, ..rest() };
    path(time + 0.16, &[(0.16, CubicOut, braced), (0.36, Linear, braced), (0.7, SineInOut, rest())])
}

/// Buckling, toppling and bouncing once on the ground.
pub fn fall(time: f32) -> Pose {
    use EaseFunction::*;
    let buckled = Pose { crouch: 10.0, lean: 10.0, head: 20.0, swing: 0.5, fallen: 0.06, ..rest() };
    let down = Pose { head: -8.0, off_arm: -14.0, stride: -15.0, cape: -32.0, fallen: 1.0, ..rest() };
    let bounce = Pose { lift: 7.0, head: 12.0, stride: -6.0, fallen: 0.93, ..down };
    path(
        time,
        &[
            (0.18, QuadraticOut, buckled),
            (FALL, CubicIn, down),
            (FALL + 0.11, QuadraticOut, bounce),
            (FALL + 0.24, QuadraticIn, down),
        ],
    )
}

/// Raising the weapon and jumping three times.
pub fn cheer(time: f32) -> Pose {
    let raised = Pose { lean: -6.0, head: -10.0, swing: -0.62, off_arm: 40.0, ..rest() };
    let jumps = progress(time, 0.2, 1.5) * 3.0;
    let air = swell(jumps.fract());
    path(time, &[(0.3, EaseFunction::BackOut, raised)])
        + Pose { lift: 24.0 * air, swing: -0.15 * air, stride: -6.0 * air, cape: 14.0 * air, ..rest() }
}

/// Leaping back from a blow that would land at time 0.
pub fn dodge(time: f32) -> Pose {
    use EaseFunction::*;
    let away = Pose { forward: -74.0, lift: 26.0, tilt: -13.0, lean: -12.0, stride: 12.0, cape: -34.0, ..rest() };
    let down = Pose { forward: -80.0, crouch: 12.0, lean: 8.0, ..rest() };
    path(time + 0.16, &[(0.18, CubicOut, away), (0.36, QuadraticIn, down), (0.8, SineInOut, rest())])
}

/// Lifting both arms to work a spell.
pub fn cast(time: f32) -> Pose {
    use EaseFunction::*;
    let lifted = Pose { lift: 6.0, lean: -7.0, head: -12.0, swing: -0.55, off_arm: 50.0, cape: 16.0, ..rest() };
    path(time, &[(0.3, CubicOut, lifted), (0.8, Linear, lifted), (1.15, SineInOut, rest())])
}

/// Sagging with exhaustion.
pub fn slump(time: f32) -> Pose {
    use EaseFunction::*;
    let low = Pose { crouch: 15.0, lean: 20.0, head: 22.0, swing: 0.6, off_arm: -20.0, ..rest() };
    path(time, &[(0.35, CubicOut, low), (0.7, Linear, low), (1.1, SineInOut, rest())])
}

/// Getting up again, `time` after being revived.
pub fn rise(time: f32) -> Pose {
    fall(FALL - time.max(0.0))
}
