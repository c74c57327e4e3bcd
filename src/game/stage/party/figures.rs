//! The characters' poses.

use bevy::math::Vec2;

use super::Moment;
use crate::game::art::Prop;
use crate::game::battle::party::beat;
use crate::game::palette;
use crate::game::stage::motion::{facing, progress};
use crate::game::stage::pose::{self, Pose};
use crate::game::stage::{Canvas, banner, effects};
use crate::rules::party::{Element, Event, Landing, Slot};

/// When a knocked-out character starts to fall.
const TOPPLE: f32 = beat::IMPACT + 0.3;
/// How dim the fallen are.
const FALLEN_LIGHT: f32 = 0.4;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let event = moment.step.map(|(step, ..)| step.event);
    let actor = event.map_or(moment.pointing.actor, Event::actor);
    let target = match event {
        Some(Event::Attack { target, .. } | Event::Heal { target, .. }) => Some(target),
        Some(_) => None,
        None => moment.pointing.target,
    };
    let is_friendly = actor.zip(target).is_some_and(|(actor, target)| actor.side == target.side);
    let target_color = if is_friendly { palette::GOOD } else { palette::DANGER };
    for (slot, ring, color) in [(actor, Prop::ActorRing, palette::ACCENT), (target, Prop::TargetRing, target_color)] {
        if let Some(puppet) = slot.map(|slot| moment.formation.puppet(slot)) {
            canvas.draw(ring, puppet.feet).size(puppet.size).tint(color);
        }
    }

    // The fallen lie behind everyone, and whoever acts passes in front.
    let mut slots: Vec<_> = moment.formation.slots().collect();
    slots.sort_by_key(|&slot| (moment.state.health[slot] > 0, event.is_some() && Some(slot) == actor));
    for slot in slots {
        let (pose, lunge, light) = bearing(canvas, moment, slot);
        moment.formation.puppet(slot).draw(canvas, pose, lunge, light);
    }

    if let Some(puppet) = target.filter(|_| event.is_none()).map(|slot| moment.formation.puppet(slot)) {
        let bob = Vec2::Y * (3.0 * (canvas.clock * 5.0).sin() + 6.0);
        canvas.draw(Prop::Pointer, puppet.top() + bob).tint(target_color);
    }
}

/// A character's pose, where it lunges to, and its brightness.
fn bearing(canvas: &mut Canvas, moment: &Moment, slot: Slot) -> (Pose, Vec2, f32) {
    if moment.state.health[slot] == 0 {
        return (pose::fall(f32::INFINITY), Vec2::ZERO, FALLEN_LIGHT);
    }
    let puppet = moment.formation.puppet(slot);
    let breath = pose::breathe(canvas.clock + slot.index as f32 * 0.9 + slot.side.number() as f32 * 0.4);
    let Some((step, _, time)) = moment.step else {
        let cheering = moment.finale.filter(|_| moment.battle.outcome.winner() == Some(slot.side));
        let cheer =
            cheering.map_or(Pose::default(), |time| pose::cheer(time - banner::RAISED - 0.1 * slot.index as f32));
        return (breath + cheer, Vec2::ZERO, 1.0);
    };

    let since_impact = time - beat::IMPACT;
    let mut lunge = Vec2::ZERO;
    let mut light = if step.loss(slot) > 0 { effects::flash(canvas, since_impact) } else { 1.0 };
    let mut pose = match step.event {
        Event::Attack { actor, attack, target, .. } if actor == slot => {
            // Blades go to the enemy; rocks and paper are thrown, and need time to fly.
            if moment.battle.character(actor).attacks[attack].element == Element::Scissors {
                lunge = puppet.lunge_to(&moment.formation.puppet(target));
                pose::strike(since_impact + pose::WIND_UP, 1.0)
            } else {
                lunge.x = 18.0 * facing(slot.side);
                pose::strike(since_impact + pose::WIND_UP + super::action::FLIGHT, 1.0)
            }
        }
        Event::Attack { target, landing: Landing::Dodged, .. } if target == slot => pose::dodge(since_impact),
        Event::Attack { target, .. } if target == slot && step.loss(slot) == 0 => pose::brace(since_impact),
        Event::Attack { target, .. } if target == slot => pose::flinch(since_impact, moment.force(slot)),
        Event::Heal { actor, .. } if actor == slot => pose::cast(time - beat::RESULT),
        Event::Exhaustion { .. } => pose::slump(since_impact + 0.3),
        _ => Pose::default(),
    };
    if step.knocks_out(slot) && time >= TOPPLE {
        pose = pose + pose::fall(time - TOPPLE);
        light = 1.0 - (1.0 - FALLEN_LIGHT) * progress(time, TOPPLE + pose::FALL, 0.4);
        effects::dust(canvas, &puppet, time - TOPPLE);
    } else {
        pose = pose + breath;
    }
    (pose, lunge, light)
}
