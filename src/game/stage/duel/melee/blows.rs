//! The damage splitting across the losers, and what is seen when each share lands.

use bevy::prelude::*;

use super::formation::{Formation, Spot};
use crate::game::art::Label;
use crate::game::battle::duel::beat::{self, OF_MELEE};
use crate::game::palette;
use crate::game::stage::duel::moment::Moment;
use crate::game::stage::motion::{progress, settle};
use crate::game::stage::picture::picture;
use crate::game::stage::pose::FREEZE;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::text_effects::PopIn;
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

pub fn spawn(clip: &mut ChildSpawnerCommands, formation: &Formation, moment: &Moment, round: &Round) {
    for side in Side::BOTH {
        for place in round.before.sides[side].places_standing() {
            let (spot, blow) = (formation.spot(side, place), round.blows[side][place]);
            spawn_numbers(clip, formation, spot, blow, round.loser == Some(side));
            spawn_sparks(clip, spot.puppet, blow, moment.force(side, place));
        }
        for place in round.fallen(side) {
            clip.spawn(effects::dust(formation.spot(side, place).puppet, OF_MELEE.new_cr));
        }
    }
    if round.loser.is_none() {
        let clash = Vec2::Y * formation.spot(Side::First, 0).puppet.chest().y;
        clip.spawn(effects::ripple(clash, OF_MELEE.impact, 1.0, palette::ACCENT));
    }
}

/// A loser's share arrives at it, and becomes what got through.
fn spawn_numbers(clip: &mut ChildSpawnerCommands, formation: &Formation, spot: Spot, blow: Blow, has_lost: bool) {
    let (size, position) = (NUMBER_TEXT[0] + NUMBER_TEXT[1] * spot.puppet.size, spot.number);
    let number = |text: String, color| picture(Label::new(text, size as u32, color), position, layer::WORDS);
    if has_lost {
        let origin = vec2(0.0, formation.arithmetic.max.y - 2.0 * formation.arithmetic_text) - position;
        let share = Share { origin }.starting(SPLITS_AT, number(blow.share.to_string(), palette::ACCENT));
        clip.spawn(share.until(OF_MELEE.impact + FREEZE));
    }
    let result = match blow.hit() {
        0 if has_lost => number("0".to_owned(), palette::STEEL),
        0 => return,
        hit => number(format!("−{hit}"), palette::DANGER),
    };
    clip.spawn(PopIn { from_scale: 0.4 }.starting(OF_MELEE.impact + FREEZE, result));
}

fn spawn_sparks(clip: &mut ChildSpawnerCommands, puppet: Puppet, blow: Blow, force: f32) {
    if blow.share + blow.hit() == 0 {
        return;
    }
    let to_scale =
        Transform::from_translation(puppet.chest().extend(0.0)).with_scale(Vec2::splat(puppet.size).extend(1.0));
    clip.spawn((to_scale, Visibility::default())).with_children(|sparks| {
        if blow.share > 0 {
            sparks.spawn(effects::slash(Vec2::ZERO, OF_MELEE.impact, puppet.side.other()));
        }
        if blow.hit() > 0 {
            sparks.spawn(effects::impact(Vec2::ZERO, OF_MELEE.impact, force, palette::FLASH));
        } else {
            sparks.spawn(effects::ripple(Vec2::ZERO, OF_MELEE.impact, 1.0, palette::STEEL));
        }
    });
}
