//! The line that says what is happening, and under it who acts when.

use bevy::prelude::*;

use super::formation::Formation;
use super::moment::{Battles, Moment};
use crate::game::art::Label;
use crate::game::palette;
use crate::game::stage::picture::{picture, plate, shown_if};
use crate::game::stage::root::{FighterOf, Stage, group};
use crate::game::stage::{StageSystems, layer};
use crate::rules::party::{Event, Slot};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, light_the_actor.in_set(StageSystems::Animate));
}

/// How far below the top the heading and the pills are.
const HEADING_DROP: f32 = 11.0;
const PILL_DROP: f32 = 32.0;
const HEADING_TEXT: u32 = 13;
const NAME_TEXT: u32 = 12;
const TIE_TEXT: u32 = 14;
const MARGIN: f32 = 4.0;
const LARGEST_PITCH: f32 = 104.0;
const PILL_GAP: f32 = 10.0;
const PILL_HEIGHT: f32 = 20.0;
const PILL_BORDER: f32 = 1.5;
/// The second side's pills are square, so that the sides differ by more than colour.
const PILL_ROUNDING: [u32; 2] = [10, 3];
const FALLEN_OPACITY: f32 = 0.3;

/// A pill is filled while its character is the actor, and hollow otherwise.
#[derive(Component, PartialEq)]
enum PillFace {
    Filled,
    Hollow,
}

/// Until the round is played, characters of equal speed are joined as a tie.
pub fn spawn(clip: &mut ChildSpawnerCommands, stage: Stage, formation: &Formation, moment: &Moment) {
    let matchup = moment.battle.matchup();
    let sequence: Vec<_> =
        moment.round.map_or_else(|| matchup.by_speed(&moment.state).collect(), |round| round.sequence.clone());
    let speed = |index: usize| sequence.get(index).map(|&slot| matchup.unit(slot).speed);
    let ties_with_next = |index: usize| moment.turn.is_none() && speed(index) == speed(index + 1);

    let mut heading = vec![format!("Round {}", moment.state.rounds + 1)];
    heading.push(moment.turn.map_or("Action order".to_owned(), |turn| what_happens(moment, formation, turn.event)));
    if (0..sequence.len()).any(ties_with_next) {
        heading.push("= is a tie, settled at random".to_owned());
    }
    let exhaustion = matchup.exhaustion_due(&moment.state);
    if moment.turn.is_none() && exhaustion > 0 {
        heading.push(format!("Exhaustion: no Heal, and −{exhaustion}% to all"));
    }
    let room = stage.size.x - 2.0 * MARGIN;
    let heading = Label::new(heading.join(" · "), HEADING_TEXT, palette::TEXT).within(room);
    clip.spawn(picture(heading, stage.below_top(HEADING_DROP), layer::HUD));

    let pitch = (room / sequence.len() as f32).min(LARGEST_PITCH).floor();
    for (index, &slot) in sequence.iter().enumerate() {
        let centre = stage.below_top(PILL_DROP) + Vec2::X * (index as f32 - (sequence.len() - 1) as f32 / 2.0) * pitch;
        let opacity = if moment.state.health[slot] > 0 { 1.0 } else { FALLEN_OPACITY };
        clip.spawn(pill(formation, slot, centre, pitch - PILL_GAP, opacity));
        if ties_with_next(index) {
            clip.spawn(picture(Label::new("=", TIE_TEXT, palette::TEXT), centre + Vec2::X * pitch / 2.0, layer::WORDS));
        }
    }
}

fn pill(formation: &Formation, slot: Slot, centre: Vec2, width: f32, opacity: f32) -> impl Bundle {
    let (place, rounding) = (formation.place(slot), PILL_ROUNDING[slot.side]);
    let rect = Rect::from_center_size(Vec2::ZERO, vec2(width, PILL_HEIGHT));
    let name = |color| {
        let label = Label::new(&place.name, NAME_TEXT, color).flat().within(width - 2.0 * MARGIN);
        picture(label, Vec2::ZERO, 2.0 * layer::ABOVE).faded(opacity)
    };
    let parts = children![
        plate(rect, rounding, palette::side(slot.side), 0.0).faded(opacity),
        (PillFace::Filled, FighterOf(place.character), name(palette::INK)),
        (PillFace::Hollow, FighterOf(place.character), name(palette::TEXT)),
        (
            PillFace::Hollow,
            FighterOf(place.character),
            plate(rect.inflate(-PILL_BORDER), rounding - 1, palette::INK, layer::ABOVE)
        ),
    ];
    (group(centre, layer::HUD), parts)
}

fn what_happens(moment: &Moment, formation: &Formation, event: Event) -> String {
    let name = |slot| formation.name(slot);
    match event {
        Event::Attack { actor, attack, target, .. } => {
            let attack = &moment.battle.character(actor).attacks[attack];
            format!("{} uses {} ({}) on {}", name(actor), attack.name, attack.element.label(), name(target))
        }
        Event::Heal { actor, target, .. } => format!("{} heals {}", name(actor), name(target)),
        Event::Lost { actor } => format!("{} has fallen", name(actor)),
        Event::Exhaustion { percent } => format!("Exhaustion takes {percent}% of max health"),
    }
}

fn light_the_actor(mut faces: Query<(&PillFace, &FighterOf, &mut Visibility)>, battles: Battles) {
    for (face, fighter_of, mut visibility) in &mut faces {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        let wanted = if moment.actor == Some(slot) { PillFace::Filled } else { PillFace::Hollow };
        visibility.set_if_neq(shown_if(*face == wanted));
    }
}
