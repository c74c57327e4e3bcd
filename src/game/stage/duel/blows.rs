//! What is seen when a round's damage lands.

use bevy::prelude::*;

use super::layout::{Hud, Layout, Spot};
use super::moment::Moment;
use crate::game::art::{Label, Prop};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::screen::View;
use crate::game::stage::motion::{progress, settle};
use crate::game::stage::picture::picture;
use crate::game::stage::pose::FREEZE;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::text_effects::{FadeIn, PopIn, floating};
use crate::game::stage::timed::{self, Age, Effect, Look};
use crate::game::stage::{effects, layer};
use crate::rules::Side;
use crate::rules::melee::{Blow, Round};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(timed::plugin::<Share>);
}

/// The size of a number over a figure: for the smallest figures, and more for each unit of a figure's size.
const NUMBER_TEXT: [f32; 2] = [15.0, 26.0];
const SPLITS_AT: f32 = beat::DAMAGE + 0.2;

/// One fighter's share of the damage, on its way from the arithmetic to that fighter.
#[derive(Component)]
struct Share {
    /// From where it ends to where it begins.
    origin: Vec2,
}

impl Effect for Share {
    fn look(&self, age: Age) -> Look {
        const FLIGHT_SECONDS: f32 = 0.5;
        Look { offset: self.origin * (1.0 - settle(progress(age.seconds, 0.0, FLIGHT_SECONDS))), ..default() }
    }
}

pub fn spawn(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment, round: &Round, view: View) {
    const TIE_TEXT: u32 = 32;
    const TIE_RISE: Vec2 = vec2(0.0, 20.0);
    const TIE_FORCE: f32 = 0.45;
    let impact = moment.beats.impact;
    for side in Side::BOTH {
        for place in round.before.sides[side].places_standing() {
            let (spot, blow, force) = (layout.spot(side, place), round.blows[side][place], moment.force(side, place));
            spawn_sparks(clip, spot.puppet, blow, force, impact);
            match spot.hud {
                Hud::Plate(_) => spawn_share(clip, layout, spot, blow, round.loser == Some(side), impact),
                Hud::Overhead { badge, badge_size, .. } => {
                    spawn_damage(clip, spot, blow, force, impact);
                    // When presenting, the names of the beats have the room for words.
                    spawn_on_badge(clip, moment, round, side, badge, (view == View::Panels).then_some(badge_size));
                }
            }
        }
    }
    if round.loser.is_none() {
        let [first, second] = Side::BOTH.map(|side| layout.spot(side, 0).puppet);
        let clash = first.chest().midpoint(second.chest());
        clip.spawn(effects::ripple(clash, impact, first.size, palette::ACCENT));
        clip.spawn(effects::impact(clash, impact, TIE_FORCE * first.size, palette::ACCENT));
        if moment.is_pair() && view == View::Panels {
            clip.spawn(floating(Label::new("Tie", TIE_TEXT, palette::ACCENT), clash + TIE_RISE, impact));
        }
    }
}

/// The dust raised by those who fall in this clip.
pub fn spawn_dust(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment) {
    for side in Side::BOTH {
        for (place, spot) in layout.spots[side].iter().enumerate() {
            if let Some(start) = moment.falls_at(side, place).filter(|&start| start >= 0.0) {
                clip.spawn(effects::dust(spot.puppet, start));
            }
        }
    }
}

/// A loser's share arrives at it, and becomes what got through.
fn spawn_share(clip: &mut ChildSpawnerCommands, layout: &Layout, spot: Spot, blow: Blow, has_lost: bool, impact: f32) {
    let (size, position) = (NUMBER_TEXT[0] + NUMBER_TEXT[1] * spot.puppet.size, spot.number);
    let number = |text: String, color| picture(Label::new(text, size as u32, color), position, layer::WORDS);
    if has_lost {
        let origin = vec2(0.0, layout.arithmetic.max.y - 2.0 * layout.arithmetic_text) - position;
        let share = Share { origin }.starting(SPLITS_AT, number(blow.share.to_string(), palette::ACCENT));
        clip.spawn(share.until(impact + FREEZE));
    }
    let result = match blow.hit() {
        0 if has_lost => number("0".to_owned(), palette::STEEL),
        0 => return,
        hit => number(format!("−{hit}"), palette::DANGER),
    };
    clip.spawn(PopIn { from_scale: 0.4 }.starting(impact + FREEZE, result));
}

fn spawn_sparks(clip: &mut ChildSpawnerCommands, puppet: Puppet, blow: Blow, force: f32, impact: f32) {
    if blow.share + blow.hit() == 0 {
        return;
    }
    let to_scale =
        Transform::from_translation(puppet.chest().extend(0.0)).with_scale(Vec2::splat(puppet.size).extend(1.0));
    clip.spawn((to_scale, Visibility::default())).with_children(|sparks| {
        if blow.share > 0 {
            sparks.spawn(effects::slash(Vec2::ZERO, impact, puppet.side.other()));
        }
        if blow.hit() > 0 {
            sparks.spawn(effects::impact(Vec2::ZERO, impact, force, palette::FLASH));
        } else {
            sparks.spawn(effects::ripple(Vec2::ZERO, impact, 1.0, palette::STEEL));
        }
    });
}

/// The large number over one of a pair.
fn spawn_damage(clip: &mut ChildSpawnerCommands, spot: Spot, blow: Blow, force: f32, impact: f32) {
    const GLANCE_TEXT: u32 = 24;
    /// From the lightest blow to the heaviest.
    const DAMAGE_TEXT: [f32; 2] = [38.0, 54.0];
    let label = match blow.hit() {
        0 if blow.share == 0 => return,
        0 => Label::new("Glances off", GLANCE_TEXT, palette::STEEL),
        hit => Label::new(format!("−{hit}"), DAMAGE_TEXT[0].lerp(DAMAGE_TEXT[1], force) as u32, palette::DANGER),
    };
    clip.spawn(floating(label, spot.number, impact + FREEZE));
}

/// `words` is the size of the badge, if there is room to write under it.
fn spawn_on_badge(
    clip: &mut ChildSpawnerCommands,
    moment: &Moment,
    round: &Round,
    side: Side,
    badge: Vec2,
    words: Option<f32>,
) {
    const RIPPLE: f32 = 0.6;
    const CRACK_FORCE: f32 = 0.1;
    const TEXT: f32 = 13.7;
    const DROP: f32 = 29.0;
    let (absorbed, beats) = (round.blows[side][0].absorbed, moment.beats);
    if absorbed > 0 {
        clip.spawn(effects::ripple(badge, beats.impact, RIPPLE, palette::STEEL));
        if let Some(size) = words {
            let label = Label::new(format!("absorbs {absorbed}"), (TEXT * size) as u32, palette::STEEL);
            clip.spawn(FadeIn.starting(beats.impact, picture(label, badge - Vec2::Y * DROP * size, layer::WORDS)));
        }
    }
    if moment.after(side, 0).armor < moment.before(side, 0).armor {
        clip.spawn(effects::debris(Prop::Spark, badge, beats.house_rules, CRACK_FORCE, palette::STEEL));
    }
}
