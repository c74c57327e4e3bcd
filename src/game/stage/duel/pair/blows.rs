//! What is seen when a round's blow lands.

use bevy::prelude::*;

use super::layout::Layout;
use crate::game::art::{Label, Prop};
use crate::game::battle::duel::beat::OF_PAIR;
use crate::game::palette;
use crate::game::stage::duel::moment::Moment;
use crate::game::stage::picture::picture;
use crate::game::stage::pose::FREEZE;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::text_effects::{FadeIn, floating};
use crate::game::stage::timed::Effect;
use crate::game::stage::{effects, layer};
use crate::rules::Side;
use crate::rules::melee::Round;

const IMPACT: f32 = OF_PAIR.impact;

/// How far above a head its damage appears, and above a clash the word "Tie".
const WORD_RISE: Vec2 = vec2(0.0, 10.0);
const TIE_RISE: Vec2 = vec2(0.0, 20.0);
const TIE_TEXT: u32 = 32;
const TIE_FORCE: f32 = 0.45;
const TIE_RIPPLE: f32 = 1.2;
const GLANCE_TEXT: u32 = 24;
/// From the lightest blow to the heaviest.
const DAMAGE_TEXT: [f32; 2] = [38.0, 54.0];

const BADGE_RIPPLE: f32 = 0.6;
const CRACK_FORCE: f32 = 0.1;
const ABSORBED_TEXT: f32 = 13.7;
const ABSORBED_DROP: f32 = 29.0;

pub fn spawn(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment, round: &Round, puppets: [Puppet; 2]) {
    match round.loser {
        None => {
            let clash = puppets[Side::First].chest().midpoint(puppets[Side::Second].chest());
            clip.spawn(effects::ripple(clash, IMPACT, TIE_RIPPLE, palette::ACCENT));
            clip.spawn(effects::impact(clash, IMPACT, TIE_FORCE, palette::ACCENT));
            if !layout.is_presenting() {
                clip.spawn(floating(Label::new("Tie", TIE_TEXT, palette::ACCENT), clash + TIE_RISE, IMPACT));
            }
        }
        Some(loser) => {
            let puppet = puppets[loser];
            clip.spawn(effects::slash(puppet.chest(), IMPACT, loser.other()));
            if moment.hit(loser, 0) == 0 {
                clip.spawn(effects::ripple(puppet.chest(), IMPACT, 1.0, palette::STEEL));
                clip.spawn(effects::impact(puppet.chest(), IMPACT, 0.0, palette::STEEL));
                clip.spawn(floating(
                    Label::new("Glances off", GLANCE_TEXT, palette::STEEL),
                    puppet.top() + WORD_RISE,
                    IMPACT,
                ));
            }
        }
    }
    for side in Side::BOTH {
        if moment.hit(side, 0) > 0 {
            let (puppet, force) = (puppets[side], moment.force(side, 0));
            let size = DAMAGE_TEXT[0].lerp(DAMAGE_TEXT[1], force) as u32;
            let damage = Label::new(format!("−{}", moment.hit(side, 0)), size, palette::DANGER);
            clip.spawn(effects::impact(puppet.chest(), IMPACT, force, palette::FLASH));
            clip.spawn(floating(damage, puppet.top() + WORD_RISE, IMPACT + FREEZE));
        }
        spawn_on_badge(clip, layout, round, side);
    }
}

fn spawn_on_badge(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round, side: Side) {
    let absorbed = round.blows[side][0].absorbed;
    let (badge, size) = (layout.badge(side), layout.measures.badge_size);
    if absorbed > 0 {
        let absorbed = Label::new(format!("absorbs {absorbed}"), (ABSORBED_TEXT * size) as u32, palette::STEEL);
        clip.spawn(effects::ripple(badge, IMPACT, BADGE_RIPPLE, palette::STEEL));
        // When presenting, the names of the beats have this room.
        if !layout.is_presenting() {
            let position = badge - Vec2::Y * ABSORBED_DROP * size;
            clip.spawn(FadeIn.starting(IMPACT, picture(absorbed, position, layer::WORDS)));
        }
    }
    if round.after.sides[side][0].armor < round.before.sides[side][0].armor {
        clip.spawn(effects::debris(Prop::Spark, badge, OF_PAIR.house_rules, CRACK_FORCE, palette::STEEL));
    }
}
