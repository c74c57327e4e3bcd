//! The line that says what is happening, and under it who acts when.

use bevy::prelude::*;

use super::formation::Formation;
use super::moment::{Battles, Moment};
use crate::game::art::Label;
use crate::game::palette;
use crate::game::stage::picture::{picture, plate, shown_if};
use crate::game::stage::root::{FighterOf, Stage, group};
use crate::game::stage::{StageSystems, layer};
use crate::rules::rulebook::{PackedSlot, Turn, TurnKind, Unusable};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, light_the_actor.in_set(StageSystems::Animate));
}

/// How far below the top the heading and the pills are.
const HEADING_DROP: f32 = 15.0;
const PILL_DROP: f32 = 43.0;
const HEADING_TEXT: u32 = 13;
const NAME_TEXT: u32 = 12;
const TIE_TEXT: u32 = 14;
const MARGIN: f32 = 4.0;
/// Left free at each end of the heading, for the chart of types and the buttons.
const CORNER: f32 = 236.0;
const LARGEST_PITCH: f32 = 104.0;
const PILL_GAP: f32 = 9.0;
const PILL_HEIGHT: f32 = 19.0;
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

/// Until the round is played, characters of equal speed are joined as a tie. The order may be `foreseen`.
pub fn spawn(
    clip: &mut ChildSpawnerCommands,
    stage: Stage,
    formation: &Formation,
    moment: &Moment,
    foreseen: Option<&[PackedSlot]>,
) {
    let (record, state) = (moment.record, moment.state);
    let (likely, speeds): (Vec<_>, Vec<_>) = record.matchup.likely_sequence(state).into_iter().unzip();
    let sequence = moment.turn.map_or(foreseen.unwrap_or(&likely), |turn| &record.rounds[turn.round()].sequence);
    let is_certain = moment.turn.is_none() && !record.matchup.has_uncertain_sequence(state);
    let ties_with_next = |index: usize| {
        is_certain && record.matchup.book.battle.shuffles_ties && speeds.get(index) == speeds.get(index + 1)
    };

    let mut heading = vec![format!("Round {}", state.rounds + 1)];
    let order = if is_certain || foreseen.is_some() && !record.matchup.book.battle.shuffles_ties {
        "Action order"
    } else {
        "Likely order"
    };
    heading.push(moment.turn.map_or(order.to_owned(), |turn| what_happens(moment, turn)));
    let exhaustion = record.classic().map_or(0, |battle| battle.settings.exhaustion.percent(state.rounds + 1));
    if moment.turn.is_none() && exhaustion > 0 {
        heading.push(format!("Exhaustion: no Heal, and −{exhaustion}% to all"));
    } else if (0..sequence.len()).any(ties_with_next) {
        heading.push("= is a tie, settled at random".to_owned());
    }
    let room = stage.size.x - 2.0 * MARGIN;
    let heading = Label::new(heading.join(" · "), HEADING_TEXT, palette::TEXT).within(stage.size.x - 2.0 * CORNER);
    clip.spawn(picture(heading, stage.below_top(HEADING_DROP), layer::HUD));

    let pitch = (room / sequence.len() as f32).min(LARGEST_PITCH).floor();
    for (index, &slot) in sequence.iter().enumerate() {
        let centre = stage.below_top(PILL_DROP) + Vec2::X * (index as f32 - (sequence.len() - 1) as f32 / 2.0) * pitch;
        let opacity = if moment.state.standing.has(slot) { 1.0 } else { FALLEN_OPACITY };
        clip.spawn(pill(formation, &record.names[slot], slot, centre, pitch - PILL_GAP, opacity));
        if ties_with_next(index) {
            clip.spawn(picture(Label::new("=", TIE_TEXT, palette::TEXT), centre + Vec2::X * pitch / 2.0, layer::WORDS));
        }
    }
}

fn pill(formation: &Formation, name: &str, slot: PackedSlot, centre: Vec2, width: f32, opacity: f32) -> impl Bundle {
    let (place, rounding) = (formation.place(slot), PILL_ROUNDING[slot.side()]);
    let rect = Rect::from_center_size(Vec2::ZERO, vec2(width, PILL_HEIGHT));
    let name = |color| {
        let label = Label::new(name, NAME_TEXT, color).flat().within(width - 2.0 * MARGIN);
        picture(label, Vec2::ZERO, 2.0 * layer::ABOVE).faded(opacity)
    };
    let parts = children![
        plate(rect, rounding, palette::side(slot.side()), 0.0).faded(opacity),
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

fn what_happens(moment: &Moment, turn: &Turn) -> String {
    let (record, matchup) = (moment.record, &moment.record.matchup);
    let name = |slot: PackedSlot| &record.names[slot];
    match turn.kind {
        TurnKind::Uses { actor, skill } => {
            let whom = match turn.target() {
                Some(_) if moment.targets.size() > 1 => format!(" on {} targets", moment.targets.size()),
                Some(target) if target != actor => format!(" on {}", name(target)),
                _ => String::new(),
            };
            format!("{} uses {}{whom}", name(actor), matchup.move_name(actor, skill))
        }
        TurnKind::Counters { actor } => format!("{} counters with {}", name(actor), matchup.move_name(actor, 0)),
        TurnKind::Lost { actor, why: Unusable::Fallen } => format!("{} has fallen", name(actor)),
        TurnKind::Lost { actor, .. } => format!("{} loses the order", name(actor)),
        TurnKind::Skips { actor } => format!("{} cannot act", name(actor)),
        TurnKind::TeamEvent { side, event } => crate::report::rulebook::team_event(matchup, side, event),
        TurnKind::RoundEnds => record.classic().map_or("The round ends".to_owned(), |battle| {
            format!("Exhaustion takes {}% of max health", battle.settings.exhaustion.percent(turn.before.rounds + 1))
        }),
    }
}

fn light_the_actor(mut faces: Query<(&PillFace, &FighterOf, &mut Visibility)>, battles: Battles) {
    for (face, fighter_of, mut visibility) in &mut faces {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        let wanted = if moment.actor == Some(slot) { PillFace::Filled } else { PillFace::Hollow };
        visibility.set_if_neq(shown_if(*face == wanted));
    }
}
