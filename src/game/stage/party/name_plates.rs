//! The plate with each character's name, types and pools, and its statuses under that.

use bevy::prelude::*;

use super::formation::{Formation, Place};
use super::moment::{Battles, Moment};
use super::plate_size::{HEALTH_LINE, NAME_LINE, POOL_LINE, STATUS_LINE, other_pools};
use super::tag::Tag;
use crate::game::art::looks::{self, Badge};
use crate::game::art::{Align, Label};
use crate::game::battle::party::{PartyRecord, beat};
use crate::game::palette;
use crate::game::stage::health_bar::{Gauge, HealthBar};
use crate::game::stage::picture::{PlacedPicture, picture, plate};
use crate::game::stage::root::{FighterOf, group};
use crate::game::stage::text_effects::Appear;
use crate::game::stage::timed::Effect;
use crate::game::stage::{StageSystems, layer};
use crate::rules::Stat;
use crate::rules::rulebook::{self, HEALTH, Matchup, PackedSlot};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (direct_bars, dim_the_fallen, hide_the_absent).in_set(StageSystems::Direct));
}

const ROUNDING: u32 = 7;
const OPACITY: f32 = 0.9;
const PADDING: f32 = 5.0;
const NAME_TEXT: u32 = 12;
const STATUS_TEXT: u32 = 10;
const BADGE_SIZE: f32 = 14.0;
/// No more fit. The panel's tip has the rest.
const MOST_TYPES: usize = 2;
const LEAST_STATUS_WIDTH: f32 = 40.0;
const FALLEN_OPACITY: f32 = 0.45;

#[derive(Component)]
struct CharacterName;

#[derive(Component)]
struct NamePlate;

/// The pool that a bar shows.
#[derive(Component)]
struct BarOf(usize);

pub fn health_bar(place: &Place) -> Rect {
    let top = place.plate.max.y - NAME_LINE - 1.0;
    Rect::new(place.plate.min.x + PADDING, top - HEALTH_LINE + PADDING, place.plate.max.x - PADDING, top)
}

/// A type's sign, `size` across.
pub fn badge(badge: Badge, centre: Vec2, size: f32, layer: f32) -> PlacedPicture {
    const PROP_SIZE: f32 = 42.0;
    match badge.prop {
        Some(prop) => picture(prop, centre, layer).sized(size / PROP_SIZE),
        None => picture(Label::new(badge.icon.0, size as u32, badge.color).flat(), centre, layer),
    }
}

pub fn spawn(parent: &mut ChildSpawnerCommands, record: &PartyRecord, place: &Place) {
    let (rect, slot, matchup) = (place.plate, place.slot, &record.matchup);
    parent.spawn((NamePlate, FighterOf(place.character), group(Vec2::ZERO, layer::HUD))).with_children(|parts| {
        parts.spawn(plate(rect, ROUNDING, palette::INK, 0.0).faded(OPACITY));
        let (level, mut right) = (rect.max.y - NAME_LINE / 2.0 - 0.5, rect.max.x - PADDING);
        for &element in matchup.member(slot).types.iter().take(MOST_TYPES).rev() {
            let sign = looks::of_type(&matchup.book.names.types[element]);
            parts.spawn(badge(sign, vec2(right - BADGE_SIZE / 2.0, level), BADGE_SIZE, layer::ABOVE));
            right -= BADGE_SIZE;
        }
        if let Some(armor) = record.classic().map(|it| it.character(slot.into()).armor).filter(|it| it.get() > 0) {
            let words = Label::new(armor.to_string(), STATUS_TEXT, palette::STEEL).flat().align(Align::Right);
            let shield = Label::new(egui_phosphor::regular::SHIELD, NAME_TEXT, palette::STEEL).flat();
            parts.spawn(picture(words, vec2(right - 2.0, level), layer::ABOVE));
            right -= 6.0 * armor.to_string().len() as f32 + BADGE_SIZE;
            parts.spawn(picture(shield, vec2(right + 5.0, level), layer::ABOVE));
        }
        let name = Label::new(&record.names[slot], NAME_TEXT, palette::TEXT).flat().align(Align::Left);
        let name = picture(name.within(right - rect.min.x - PADDING), vec2(rect.min.x + PADDING, level), layer::ABOVE);
        parts.spawn((CharacterName, FighterOf(place.character), name));

        let mut bar = |pool, rect, color| {
            let bar = HealthBar { rect, color, fills_from_right: false, unit: "" };
            parts.spawn((BarOf(pool), bar.bundle(place.character, layer::ABOVE)));
        };
        let (health, pools) = (health_bar(place), other_pools(record, slot).collect::<Vec<_>>());
        bar(HEALTH, health, palette::side(slot.side()));
        let pitch = (health.width() + PADDING) / pools.len() as f32;
        for (index, &pool) in pools.iter().enumerate() {
            let corner = vec2(health.min.x + pitch * index as f32, health.min.y - POOL_LINE);
            bar(pool, Rect::from_corners(corner, corner + vec2(pitch - PADDING, POOL_LINE - 3.0)), palette::pool(pool));
        }
    });
}

/// "Poison 3", "Rage ×2": its stacks, or else the rounds that it has left.
fn status_words(matchup: &Matchup, state: &rulebook::State, slot: PackedSlot, status: usize) -> String {
    let (name, stacks, count) =
        (matchup.status_name(status), matchup.stacks(state, slot, status), matchup.count(state, slot, status));
    match count {
        _ if stacks > 1.0 || matchup.status(status).most_stacks > 1 => format!("{name} ×{stacks}"),
        1.0..1000.0 => format!("{name} {count}"),
        _ => name.to_owned(),
    }
}

/// Everyone's statuses. Those of a turn change when the bars do.
pub fn spawn_statuses(clip: &mut ChildSpawnerCommands, formation: &Formation, moment: &Moment) {
    let matchup = &moment.record.matchup;
    let change = moment.turn.map_or(f32::INFINITY, beat::change);
    let spans = [Some((moment.state, 0.0, change)), moment.turn.map(|turn| (&*turn.after, change, f32::INFINITY))];
    for (place, (state, from, until)) in
        formation.places().iter().flat_map(|it| spans.into_iter().flatten().map(move |span| (it, span)))
    {
        let chip = |status| {
            let color = match matchup.is_harmful(status) {
                true => palette::DANGER,
                // What helps an enemy is a warning.
                false if matchup.open.has(place.slot) => palette::FIRE,
                false => palette::GOOD,
            };
            (status_words(matchup, state, place.slot, status), color)
        };
        if let shield @ 1.0.. = matchup.shield(state, place.slot) {
            let words = format!("{}{shield}", egui_phosphor::regular::SHIELD);
            let tag = Tag { lines: &[&words], size: NAME_TEXT, color: palette::STEEL, most_width: place.plate.width() };
            let centre = vec2(place.plate.min.x + PADDING, health_bar(place).center().y);
            for part in tag.pictures(centre, layer::HUD + 1.0).into_iter().filter(|_| state.standing.has(place.slot)) {
                clip.spawn((FighterOf(place.character), Appear.starting(from, part).until(until)));
            }
        }
        let shown = matchup.held(state, place.slot).filter(|&status| !matchup.status(status).is_hidden);
        let mut chips: Vec<_> = shown.map(chip).collect();
        let most = ((place.plate.width() / LEAST_STATUS_WIDTH) as usize).max(2);
        if chips.len() > most {
            let more = chips.split_off(most - 1).len();
            chips.push((format!("+{more}"), palette::MUTED));
        }
        let pitch = (place.plate.width() + 2.0) / chips.len() as f32;
        for (index, (words, color)) in chips.iter().enumerate() {
            let tag = Tag { lines: &[words], size: STATUS_TEXT, color: *color, most_width: pitch - 2.0 };
            let centre = place.plate.min + vec2(pitch * (index as f32 + 0.5) - 1.0, -STATUS_LINE / 2.0 - 0.5);
            for part in tag.pictures(centre, layer::HUD) {
                clip.spawn((FighterOf(place.character), Appear.starting(from, part).until(until)));
            }
        }
    }
}

fn direct_bars(mut bars: Query<(&FighterOf, &BarOf, &mut Gauge)>, battles: Battles) {
    for (fighter_of, &BarOf(pool), mut gauge) in &mut bars {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        let matchup = &moment.record.matchup;
        let read = |state| [matchup.pool(state, slot, pool) as u32, matchup.ceiling(state, slot, pool) as u32];
        let [from, full] = read(moment.state);
        let change = moment.turn.filter(|turn| read(&turn.after) != [from, full]).map(|turn| {
            let ([to, new_full], seconds) = (read(&turn.after), moment.seconds - beat::change(turn));
            Gauge { from, to, full: if seconds < 0.0 { full } else { new_full }, seconds }
        });
        gauge.set_if_neq(change.unwrap_or(Gauge::steady(from, full)));
    }
}

fn dim_the_fallen(mut names: Query<(&FighterOf, &mut Sprite), With<CharacterName>>, battles: Battles) {
    for (fighter_of, mut sprite) in &mut names {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        sprite.color.set_alpha(if moment.state.standing.has(slot) { 1.0 } else { FALLEN_OPACITY });
    }
}

fn hide_the_absent(mut plates: Query<(&FighterOf, &mut Visibility), With<NamePlate>>, battles: Battles) {
    for (fighter_of, mut visibility) in &mut plates {
        let Some((slot, moment)) = battles.moment_of(fighter_of.0) else { continue };
        visibility.set_if_neq(if moment.absence(slot) < 0.5 { Visibility::Inherited } else { Visibility::Hidden });
    }
}
