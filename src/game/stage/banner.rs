//! The banner that ends a battle, and its confetti.

use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;

use super::layer;
use super::motion::progress;
use super::picture::{picture, plate};
use super::root::{Stage, group};
use super::text_effects::{FadeIn, PopIn};
use super::timed::{self, Age, Effect, Look};
use crate::game::art::{Label, Prop, scatter};
use crate::game::battle::Playback;
use crate::game::palette;
use crate::report::Verdict;
use crate::rules::Side;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((timed::plugin::<Unfurl>, timed::plugin::<Confetti>));
}

/// The seconds into the finale at which the banner appears and the winner cheers.
pub const RAISED: f32 = 0.6;
const UNFURL_SECONDS: f32 = 0.3;
const HEADLINE_DELAY: f32 = 0.12;
/// The banner's size where there is room for it.
pub const FULL_SIZE: Vec2 = vec2(480.0, 84.0);

/// How excited the crowd is, `seconds` into the finale.
pub fn ovation(seconds: f32) -> f32 {
    const RISING: f32 = 0.2;
    const DYING_DOWN: f32 = 1.0;
    progress(seconds, RAISED, RISING) - progress(seconds, Playback::FINALE_SECONDS - DYING_DOWN, DYING_DOWN)
}

/// The verdict, in `frame`.
pub fn banner(frame: Rect, verdict: &Verdict, winner: Option<Side>) -> impl Bundle {
    const BORDER: u32 = 2;
    const ROUNDING: u32 = 14;
    const PADDING: f32 = 18.0;
    /// The sizes of the two lines grow with the banner's height, and their places are shares of it.
    const HEADLINE_SIZE: [f32; 2] = [7.0, 1.0 / 3.0];
    const DETAIL_SIZE: [f32; 2] = [9.0, 1.0 / 12.0];
    const HEADLINE_RISE: f32 = 0.16;
    const DETAIL_RISE: f32 = -0.28;

    let color = winner.map_or(palette::TEXT, palette::side);
    let line = |text: &str, [least, growth]: [f32; 2], color, rise: f32| {
        let label = Label::new(text, (least + growth * frame.height()) as u32, color)
            .flat()
            .within(frame.width() - 2.0 * PADDING);
        picture(label, frame.center() + Vec2::Y * rise * frame.height(), 2.0 * layer::ABOVE)
    };
    let headline = line(&verdict.headline, HEADLINE_SIZE, color, HEADLINE_RISE);
    let detail = line(verdict.detail.trim_end_matches('.'), DETAIL_SIZE, palette::TEXT, DETAIL_RISE);
    let parts = children![
        Unfurl.starting(RAISED, plate(frame.inflate(BORDER as f32), ROUNDING + BORDER, color, 0.0)),
        Unfurl.starting(RAISED, plate(frame, ROUNDING, palette::INK, layer::ABOVE)),
        PopIn { from_scale: 0.0 }.starting(RAISED + HEADLINE_DELAY, headline),
        FadeIn.starting(RAISED + UNFURL_SECONDS, detail),
    ];
    (group(Vec2::ZERO, layer::BANNER), parts)
}

/// Opens outwards from its middle.
#[derive(Component)]
struct Unfurl;

impl Effect for Unfurl {
    fn look(&self, age: Age) -> Look {
        let open = progress(age.seconds, 0.0, UNFURL_SECONDS);
        Look { crop: [(1.0 - open) / 2.0, (1.0 + open) / 2.0], ..default() }
    }
}

#[derive(Component)]
struct Confetti {
    drop: f32,
    spin_speed: f32,
    phase: f32,
}

impl Effect for Confetti {
    const SECONDS: f32 = 2.1;
    const IS_FLASHY: bool = true;

    fn look(&self, age: Age) -> Look {
        const SWAY: f32 = 14.0;
        const TURN_PER_SPIN: f32 = 0.4;
        const FADING_SHARE: f32 = 0.25;
        let spin = age.seconds * self.spin_speed + self.phase;
        Look {
            offset: vec2(SWAY * spin.sin(), -self.drop * age.share),
            angle: spin * TURN_PER_SPIN,
            scale: vec2(1.0, spin.cos()),
            opacity: (1.0 - age.share) / FADING_SHARE,
            ..default()
        }
    }
}

/// Confetti in the winner's colour, falling from the top of the stage.
pub fn confetti(stage: Stage, winner: Side) -> impl Bundle {
    const PIECES: usize = 48;
    const LATEST_START: f32 = 1.1;
    const SPIN_SPEED: [f32; 2] = [4.0, 9.0];
    const DROP_SHARE_OF_HEIGHT: f32 = 0.75;
    let colors = [palette::side(winner), palette::ACCENT, palette::FLASH];
    let piece = move |index: usize| {
        let confetti = Confetti {
            drop: stage.size.y * DROP_SHARE_OF_HEIGHT,
            spin_speed: SPIN_SPEED[0].lerp(SPIN_SPEED[1], scatter(32, index)),
            phase: index as f32,
        };
        let position = Vec2::X * (scatter(33, index) - 0.5) * stage.size.x;
        let picture = picture(Prop::Confetti, position, 0.0).tinted(colors[index % colors.len()]);
        confetti.starting(RAISED + LATEST_START * scatter(31, index), picture)
    };
    (group(stage.below_top(0.0), layer::CONFETTI), Children::spawn(SpawnIter((0..PIECES).map(piece))))
}
