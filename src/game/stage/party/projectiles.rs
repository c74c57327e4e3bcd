//! How an attack gets to its target: a lobbed boulder, a flurry of sheets, two crossing cuts, or just one.

use bevy::prelude::*;

use crate::game::art::Prop;
use crate::game::battle::party::beat::IMPACT;
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::motion::{facing, settle, swell};
use crate::game::stage::picture::picture;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::timed::{self, Age, Effect, Look};
use crate::rules::party::Element;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((timed::plugin::<Boulder>, timed::plugin::<Sheet>, timed::plugin::<Cut>));
}

/// How long a thrown attack is in the air.
pub const FLIGHT: f32 = 0.36;
/// What misses flies on past, for this many times as long.
const OVERSHOOT: f32 = 1.3;
/// From the thrower's chest, facing right.
const HAND: Vec2 = vec2(30.0, 10.0);

const BOULDER_SIZE: f32 = 1.15;
const SHEETS: i8 = 7;
const SHEET_SIZE: f32 = 0.55;
const SHEET_LAG: f32 = 0.02;
const CUT_SIZE: f32 = 5.0;
const CUT_ANGLE: f32 = 0.7;
const CUT_LEAD: f32 = 0.05;

pub fn spawn(clip: &mut ChildSpawnerCommands, element: Element, from: Puppet, to: Puppet, misses: bool) {
    let hand = from.chest() + HAND * vec2(facing(from.side), 1.0);
    let path = to.chest() - hand;
    let (thrown, in_air) = (IMPACT - FLIGHT, FLIGHT * if misses { OVERSHOOT } else { 1.0 });
    match element {
        Element::Rock => {
            let boulder = picture(Prop::Rock, hand, layer::EFFECTS).sized(BOULDER_SIZE);
            clip.spawn(Boulder { path }.starting(thrown, boulder).until(thrown + in_air));
        }
        Element::Paper => {
            for place in (-SHEETS / 2..=SHEETS / 2).map(f32::from) {
                let (start, sheet) =
                    (thrown + SHEET_LAG * place, picture(Prop::Paper, hand, layer::EFFECTS).sized(SHEET_SIZE));
                clip.spawn(Sheet { path, place }.starting(start, sheet).until(start + in_air));
            }
        }
        Element::Scissors | Element::None => {
            let cuts = if element == Element::Scissors { 2 } else { 1 };
            for angle in [-CUT_ANGLE, CUT_ANGLE].into_iter().take(cuts) {
                let cut = picture(Prop::Spark, to.chest(), layer::EFFECTS).sized(CUT_SIZE).tinted(palette::FLASH);
                clip.spawn(Cut { angle }.starting(IMPACT - CUT_LEAD, cut));
            }
        }
    }
}

#[derive(Component)]
struct Boulder {
    path: Vec2,
}

impl Effect for Boulder {
    fn look(&self, age: Age) -> Look {
        const ARC_HEIGHT: f32 = 74.0;
        const SPIN: f32 = 7.0;
        let flown = age.seconds / FLIGHT;
        Look {
            offset: self.path * flown + Vec2::Y * ARC_HEIGHT * swell(flown),
            angle: -SPIN * flown * self.path.x.signum(),
            ..default()
        }
    }
}

#[derive(Component)]
struct Sheet {
    path: Vec2,
    /// Counted from the middle one.
    place: f32,
}

impl Effect for Sheet {
    fn look(&self, age: Age) -> Look {
        const FAN: f32 = 13.0;
        const FLUTTER: f32 = 7.0;
        const SPIN: f32 = 9.0;
        const FLIP: f32 = 14.0;
        let flown = age.seconds / FLIGHT;
        let angle = flown * SPIN + self.place;
        let sway = FAN * self.place * swell(flown.min(1.0)) + FLUTTER * angle.sin();
        Look { offset: self.path * flown + Vec2::Y * sway, angle, scale: vec2((flown * FLIP).cos(), 1.0), ..default() }
    }
}

#[derive(Component)]
struct Cut {
    angle: f32,
}

impl Effect for Cut {
    const SECONDS: f32 = 0.4;

    fn look(&self, age: Age) -> Look {
        const STRETCH: Vec2 = vec2(1.4, 0.5);
        /// The share of its life in which it reaches its full length.
        const OPENING_SHARE: f32 = 1.0 / 3.0;
        Look {
            angle: self.angle,
            scale: STRETCH * vec2(settle(age.share / OPENING_SHARE), 1.0 - age.share),
            ..default()
        }
    }
}
