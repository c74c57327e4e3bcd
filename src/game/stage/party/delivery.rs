//! How a skill gets to its target: with its user, through the air, from the sky, or around the target itself.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::game::art::looks::{Delivery, Style};
use crate::game::art::{Prop, scatter};
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::motion::{facing, settle, swell};
use crate::game::stage::picture::picture;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::timed::{self, Age, Effect, Look};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((timed::plugin::<Missile>, timed::plugin::<Mark>, timed::plugin::<Mote>, timed::plugin::<Halo>));
}

/// How long a missile is in the air.
pub const FLIGHT: f32 = 0.36;
/// What misses flies on past, for this many times as long.
const OVERSHOOT: f32 = 1.3;
/// From the thrower's chest, facing right.
const HAND: Vec2 = vec2(30.0, 10.0);
const MISSILE_LAG: f32 = 0.02;
const ARC_HEIGHT: f32 = 74.0;
const MARK_LEAD: f32 = 0.06;
/// Props are drawn to suit a figure of this size.
const USUAL_SIZE: f32 = 0.62;

/// One strike, which arrives `impact` seconds into the clip.
pub fn spawn(clip: &mut ChildSpawnerCommands, style: Style, from: Puppet, to: Puppet, impact: f32, misses: bool) {
    let has_own_colors =
        matches!(style.prop, Prop::Rock | Prop::Paper | Prop::Fireball | Prop::Shard | Prop::Spike | Prop::Plus);
    let size = style.size * (to.size / USUAL_SIZE).clamp(0.75, 1.15);
    let prop = |position| {
        let prop = picture(style.prop, position, layer::EFFECTS + 2.0 * layer::ABOVE).sized(size);
        if has_own_colors { prop } else { prop.tinted(style.color()) }
    };
    match style.delivery {
        Delivery::Close | Delivery::Above => {
            _ = clip.spawn(Mark { facing: facing(from.side) }.starting(impact - MARK_LEAD, prop(to.chest())));
        }
        Delivery::Thrown | Delivery::Shot => {
            let hand = from.chest() + HAND * from.size * vec2(facing(from.side), 1.0);
            let (is_thrown, in_air) =
                (style.delivery == Delivery::Thrown, FLIGHT * if misses { OVERSHOOT } else { 1.0 });
            for index in 0..style.count {
                let place = index as f32 - (style.count - 1) as f32 / 2.0;
                let start = impact - FLIGHT + MISSILE_LAG * place;
                let tumbles = matches!(style.prop, Prop::Rock | Prop::Paper);
                let missile =
                    Missile { path: to.chest() - hand, arc: if is_thrown { ARC_HEIGHT } else { 0.0 }, place, tumbles };
                clip.spawn(missile.starting(start, prop(hand)).until(start + in_air));
            }
        }
        Delivery::Rising | Delivery::Sinking => {
            /// The motes set off along a line this wide, and travel between these levels of a figure of size 1.
            const WIDTH: f32 = 150.0;
            const LEVELS: [f32; 2] = [30.0, 190.0];
            let sinks = style.delivery == Delivery::Sinking;
            let (start, [first, last]) = (impact - 0.3, if sinks { [LEVELS[1], LEVELS[0]] } else { LEVELS });
            clip.spawn(halo(to, start, style.color()));
            for index in 0..style.count {
                let position = to.feet + vec2((scatter(41, index) - 0.5) * WIDTH, first) * to.size;
                let mote = Mote { rise: (last - first) * to.size, angle: if sinks { PI } else { 0.0 } };
                clip.spawn(mote.starting(start + 0.05 * index as f32, prop(position)));
            }
        }
    }
}

/// A light that swells and fades round a figure.
pub fn halo(puppet: Puppet, start: f32, color: bevy_egui::egui::Color32) -> impl Bundle {
    const SIZE: f32 = 4.0;
    Halo.starting(start, picture(Prop::Glow, puppet.chest(), layer::DUST).tinted(color).sized(SIZE * puppet.size))
}

/// A shaft of light on someone who is raised.
pub fn revival(puppet: Puppet, start: f32) -> impl Bundle {
    Halo.starting(
        start,
        picture(Prop::Beam, puppet.chest(), layer::EFFECTS).tinted(palette::FLASH).sized(1.6 * puppet.size),
    )
}

#[derive(Component)]
struct Missile {
    path: Vec2,
    arc: f32,
    /// Counted from the middle one.
    place: f32,
    /// Otherwise it points the way that it flies.
    tumbles: bool,
}

impl Effect for Missile {
    fn look(&self, age: Age) -> Look {
        const FAN: f32 = 13.0;
        const SPIN: f32 = 7.0;
        let (flown, height) = (age.seconds / FLIGHT, self.arc + FAN * self.place);
        let heading = self.path + Vec2::Y * 4.0 * height * (1.0 - 2.0 * flown);
        Look {
            offset: self.path * flown + Vec2::Y * height * swell(flown),
            angle: if self.tumbles { self.place - SPIN * flown * self.path.x.signum() } else { heading.to_angle() },
            ..default()
        }
    }
}

/// Springs up where a blow lands, and fades.
#[derive(Component)]
struct Mark {
    facing: f32,
}

impl Effect for Mark {
    const SECONDS: f32 = 0.5;

    fn look(&self, age: Age) -> Look {
        let scale = 0.5 + 0.5 * settle(4.0 * age.share);
        Look { scale: vec2(self.facing, 1.0) * scale, opacity: 2.5 * (1.0 - age.share), ..default() }
    }
}

#[derive(Component)]
struct Halo;

impl Effect for Halo {
    const SECONDS: f32 = 1.0;

    fn look(&self, age: Age) -> Look {
        Look { opacity: 0.6 * swell(age.share), ..default() }
    }
}

#[derive(Component)]
struct Mote {
    rise: f32,
    angle: f32,
}

impl Effect for Mote {
    const SECONDS: f32 = 0.7;

    fn look(&self, age: Age) -> Look {
        let offset = Vec2::Y * self.rise * age.share;
        Look { offset, angle: self.angle, scale: Vec2::splat(swell(age.share)), ..default() }
    }
}
