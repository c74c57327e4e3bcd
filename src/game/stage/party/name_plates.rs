//! The plate with each character's name, type and health.

use bevy::prelude::*;

use super::formation::Place;
use super::moment::Battles;
use crate::game::art::{Align, Label, Prop};
use crate::game::battle::party::beat;
use crate::game::palette;
use crate::game::stage::health_bar::{Gauge, HealthBar};
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{FighterOf, group};
use crate::game::stage::{StageSystems, layer};
use crate::rules::Stat;
use crate::rules::party::Element;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (direct_bars, dim_the_fallen).in_set(StageSystems::Direct));
}

const ROUNDING: u32 = 8;
const OPACITY: f32 = 0.9;
const PADDING: f32 = 7.0;
/// How far below the plate's top its line of words is.
const WORDS_DROP: f32 = 11.0;
const NAME_TEXT: u32 = 13;
const TYPE_TEXT: u32 = 11;
/// About how wide a letter of the type is, and the least gap between it and the name.
const TYPE_LETTER_WIDTH: f32 = 6.3;
const WORD_GAP: f32 = 4.0;
const BAR_HEIGHT: f32 = 15.0;
const BAR_RISE: f32 = 5.0;
/// The room at the end of the bar for the type's icon.
const ICON_ROOM: f32 = 28.0;
const ICON_SIZE: f32 = 0.42;
const FALLEN_OPACITY: f32 = 0.45;

#[derive(Component)]
struct CharacterName;

pub fn name_plate(place: &Place) -> impl Bundle {
    let rect = place.plate;
    // The icon tells the type too, so armor may have the place of the word.
    let kind = match place.element {
        _ if place.armor.get() > 0 => format!("Armor {}", place.armor),
        Element::None => String::new(),
        element => element.label().to_owned(),
    };
    let words_level = rect.max.y - WORDS_DROP;
    let name_room = rect.width() - 2.0 * PADDING - WORD_GAP - TYPE_LETTER_WIDTH * kind.len() as f32;
    let name = Label::new(&place.name, NAME_TEXT, palette::TEXT).flat().align(Align::Left).within(name_room);
    let kind = Label::new(kind, TYPE_TEXT, palette::MUTED).flat().align(Align::Right);
    let bar = Rect::new(
        rect.min.x + PADDING,
        rect.min.y + BAR_RISE,
        rect.max.x - ICON_ROOM,
        rect.min.y + BAR_RISE + BAR_HEIGHT,
    );
    let parts = children![
        plate(rect, ROUNDING, palette::INK, 0.0).faded(OPACITY),
        (
            CharacterName,
            FighterOf(place.character),
            picture(name, vec2(rect.min.x + PADDING, words_level), layer::ABOVE)
        ),
        picture(kind, vec2(rect.max.x - PADDING, words_level), layer::ABOVE),
        picture(Prop::from(place.element), vec2(rect.max.x - ICON_ROOM / 2.0, bar.center().y), layer::ABOVE)
            .sized(ICON_SIZE),
        HealthBar { rect: bar, side: place.slot.side, fills_from_right: false, unit: "" }
            .bundle(place.character, layer::ABOVE),
    ];
    (group(Vec2::ZERO, layer::HUD), parts)
}

fn direct_bars(mut bars: Query<(&FighterOf, &mut Gauge)>, battles: Battles) {
    for (fighter_of, mut gauge) in &mut bars {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        let steady = Gauge::steady(moment.state.health[slot], moment.battle.character(slot).max_health.get());
        let change = moment.turn.map(|turn| turn.after.health[slot]).filter(|&after| after != steady.from);
        gauge.set_if_neq(change.map_or(steady, |to| Gauge {
            to,
            seconds: moment.seconds - beat::NEW_HEALTH,
            ..steady
        }));
    }
}

fn dim_the_fallen(mut names: Query<(&FighterOf, &mut Sprite), With<CharacterName>>, battles: Battles) {
    for (fighter_of, mut sprite) in &mut names {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        sprite.color.set_alpha(if moment.state.health[slot] > 0 { 1.0 } else { FALLEN_OPACITY });
    }
}
