//! Each fighter's name, CR bar and armor badge, and the number of the round.

use bevy::prelude::*;

use super::gauges::armor_badge;
use super::layout::{Hud, Layout};
use super::moment::{Duellist, Duels, Moment};
use crate::game::art::{Align, Label};
use crate::game::palette;
use crate::game::stage::health_bar::HealthBar;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{FighterOf, group};
use crate::game::stage::text_effects::PopIn;
use crate::game::stage::timed::Effect;
use crate::game::stage::{StageSystems, layer};
use crate::rules::Side;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, dim_the_fallen.in_set(StageSystems::Direct));
}

const ROUNDING: u32 = 7;
const OPACITY: f32 = 0.96;
const FALLEN_OPACITY: f32 = 0.45;
/// As shares of the plate's height.
const PADDING: f32 = 0.12;
const NAME_TEXT: f32 = 0.35;
const BAR_HEIGHT: f32 = 0.42;
const BADGE_ROOM: f32 = 0.62;
const BADGE_SIZE: f32 = 0.0135;
const BADGE_NUMBER_SIZE: f32 = 0.022;

#[derive(Component)]
struct FighterName;

pub fn spawn(stage: &mut ChildSpawnerCommands, hud: Hud, fighter: &Duellist) {
    const OVERHEAD_TEXT: u32 = 22;
    match hud {
        Hud::Plate(rect) => stage.spawn(name_plate(rect, fighter)),
        Hud::Overhead { name, bar, badge, badge_size } => {
            let Duellist { entity, side, .. } = *fighter;
            let label = Label::new(fighter.name, OVERHEAD_TEXT, palette::TEXT).align([Align::Left, Align::Right][side]);
            let parts = children![
                picture(label.within(bar.width()), name, 0.0),
                HealthBar {
                    rect: bar,
                    color: palette::side(side),
                    fills_from_right: side == Side::Second,
                    unit: "CR "
                }
                .bundle(entity, 0.0),
                armor_badge(entity, badge, badge_size, badge_size),
            ];
            stage.spawn((group(Vec2::ZERO, layer::HUD), parts))
        }
    };
}

fn name_plate(rect: Rect, fighter: &Duellist) -> impl Bundle {
    let (unit, inner) = (rect.height(), rect.inflate(-PADDING * rect.height()));
    let bar = Rect::new(inner.min.x, inner.min.y, inner.max.x - BADGE_ROOM * unit, inner.min.y + BAR_HEIGHT * unit);
    let name = Label::new(fighter.name, (NAME_TEXT * unit).round() as u32, palette::TEXT).flat().align(Align::Left);
    let name_level = f32::midpoint(bar.max.y, rect.max.y) + 0.5;
    let badge_centre = vec2(inner.max.x - BADGE_ROOM * unit / 2.0 + 2.0, rect.center().y - PADDING * unit);
    let parts = children![
        plate(rect, ROUNDING, palette::INK, 0.0).faded(OPACITY),
        (
            FighterName,
            FighterOf(fighter.entity),
            picture(name.within(bar.width() + 4.0), vec2(bar.min.x, name_level), 2.0 * layer::ABOVE)
        ),
        HealthBar { rect: bar, color: palette::side(fighter.side), fills_from_right: false, unit: "" }
            .bundle(fighter.entity, layer::ABOVE),
        armor_badge(fighter.entity, badge_centre, BADGE_SIZE * unit, BADGE_NUMBER_SIZE * unit),
    ];
    (group(Vec2::ZERO, layer::HUD), parts)
}

fn dim_the_fallen(mut names: Query<(&FighterOf, &mut Sprite), With<FighterName>>, duels: Duels) {
    for (fighter_of, mut sprite) in &mut names {
        let Some((it, moment)) = duels.moment_of(fighter_of.0) else { continue };
        sprite.color.set_alpha(if moment.stats(it.side, it.place).is_standing() { 1.0 } else { FALLEN_OPACITY });
    }
}

pub fn spawn_heading(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment) {
    match layout.spot(Side::First, 0).hud {
        Hud::Overhead { name, .. } => spawn_round_number(clip, layout.heading, vec2(0.0, name.y), moment),
        // The banner has its room.
        Hud::Plate(_) if moment.finale.is_some() => {}
        Hud::Plate(_) => spawn_line(clip, layout, moment),
    }
}

/// The number of the round on stage, or "VS" before the first.
fn spawn_round_number(clip: &mut ChildSpawnerCommands, place: Vec2, word_place: Vec2, moment: &Moment) {
    const WORD_TEXT: u32 = 13;
    const NUMBER_TEXT: u32 = 36;
    const NUMBER_WIDTH: f32 = 74.0;
    const VERSUS_TEXT: u32 = 28;
    let Some(round) = moment.round_number() else {
        clip.spawn(picture(Label::new("VS", VERSUS_TEXT, palette::ACCENT), place, layer::HUD));
        return;
    };
    let number = Label::new(round.to_string(), NUMBER_TEXT, palette::ACCENT).within(NUMBER_WIDTH);
    let from_scale = if moment.finale.is_some() || moment.changed.is_some() { 1.0 } else { 0.6 };
    clip.spawn(picture(Label::new("ROUND", WORD_TEXT, palette::MUTED).flat(), word_place, layer::HUD));
    clip.spawn(PopIn { from_scale }.starting(0.0, picture(number, place, layer::HUD)));
}

/// "FIGHT 1 OF 2 · ROUND 3".
fn spawn_line(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment) {
    const SHARE_OF_ARITHMETIC: f32 = 0.6;
    const LEAST_TEXT: f32 = 13.0;
    let fights = moment.melee.encounter.enemies().len();
    let fight = (fights > 1).then(|| format!("FIGHT {} OF {fights}", moment.fight + 1));
    let round = match moment.round_number() {
        Some(round) => format!("ROUND {round}"),
        None => Side::BOTH.map(|side| moment.group(side).len().to_string()).join(" AGAINST "),
    };
    let text = fight.into_iter().chain([round]).collect::<Vec<_>>().join(" · ");
    let size = (SHARE_OF_ARITHMETIC * layout.arithmetic_text).max(LEAST_TEXT);
    clip.spawn(picture(Label::new(text, size as u32, palette::ACCENT), layout.heading, layer::HUD));
}
