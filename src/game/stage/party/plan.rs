//! The orders that a person has given so far, and the health that they put at stake.
//!
//! They come from the [`OrderEntry`], which goes when they are locked in, so the other player never sees them.

use bevy::prelude::*;

use super::formation::{Formation, Place};
use super::name_plates;
use super::tag::Tag;
use crate::analysis::Chance;
use crate::analysis::rulebook::chance_of_falling;
use crate::game::art::Art;
use crate::game::battle::party::PartyRecord;
use crate::game::forms::orders::OrderEntry;
use crate::game::palette;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{Showing, StageOf, group};
use crate::game::stage::{StageSystems, layer};
use crate::report::chance::bare_percent;
use crate::rules::rulebook::{Does, HEALTH, Middling, Order, PackedSlot, Target};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Formation, ShownPlan>()
        .add_systems(PostUpdate, show_plans.in_set(StageSystems::SpawnClip));
}

const TAG_TEXT: u32 = 11;

/// The orders that a stage is showing, with the one being considered last.
#[derive(Component, Default)]
struct ShownPlan {
    given: Vec<(PackedSlot, Order)>,
    pick: Option<(PackedSlot, Order)>,
    sprites: Option<Entity>,
}

fn show_plans(
    mut commands: Commands,
    mut stages: Query<(Entity, &StageOf, &Showing, &Formation, &mut ShownPlan)>,
    battles: Query<(&PartyRecord, &OrderEntry)>,
) {
    for (stage, stage_of, showing, formation, mut shown) in &mut stages {
        let battle = battles.get(stage_of.0).ok().filter(|_| matches!(showing, Showing::BetweenRounds(_)));
        let (given, pick) = battle.map(|(_, entry)| (entry.given().collect(), entry.pick())).unwrap_or_default();
        if (&shown.given, shown.pick) == (&given, pick) {
            continue;
        }
        shown.sprites.inspect(|&old| commands.entity(old).despawn());
        let sprites = battle.map(|(record, entry)| {
            let mut sprites = commands.spawn((ChildOf(stage), group(Vec2::ZERO, 0.0)));
            sprites.with_children(|parent| {
                for place in formation.places() {
                    spawn_orders(parent, record, entry, place);
                    spawn_stake(parent, record, entry, place);
                }
            });
            sprites.id()
        });
        *shown = ShownPlan { given, pick, sprites };
    }
}

/// A tag for each of a character's orders: over its head, or where there is no room, across its legs.
fn spawn_orders(parent: &mut ChildSpawnerCommands, record: &PartyRecord, entry: &OrderEntry, place: &Place) {
    let mut foot =
        vec2(place.plate.center().x, if place.is_crowded { place.puppet.feet.y } else { place.puppet.top().y + 4.0 });
    let own: Vec<_> = entry.given().filter(|&(actor, _)| actor == place.slot).collect();
    if !place.is_crowded {
        foot.y -= 32.0 * own.len().saturating_sub(1) as f32;
    }
    for &(actor, order) in own.iter().rev() {
        let target = order.target.map(|target| format!("on {}", record.names[target]));
        let lines: Vec<_> =
            [record.matchup.move_name(actor, order.skill)].into_iter().chain(target.as_deref()).collect();
        let tag =
            Tag { lines: &lines, size: TAG_TEXT, color: palette::side(entry.side), most_width: place.plate.width() };
        for part in tag.pictures(foot + Vec2::Y * tag.extent().y / 2.0, layer::HUD + 1.0) {
            parent.spawn(part);
        }
        foot.y += tag.extent().y + 2.0;
    }
}

/// Stripes over the health that typical hits would take, a glow over what would be healed, and the chance of a fall.
fn spawn_stake(parent: &mut ChildSpawnerCommands, record: &PartyRecord, entry: &OrderEntry, place: &Place) {
    let (matchup, state, slot) = (&record.matchup, &entry.state, place.slot);
    let (mut attacks, mut healing) = (Vec::new(), 0.0);
    for (actor, order) in entry.given().chain(entry.pick()).filter(|&(actor, it)| entry.targets(actor, it).has(slot)) {
        let chosen = &matchup.moves(actor)[usize::from(order.skill)];
        if chosen.skill.pool != HEALTH || chosen.target == Target::RandomEnemy {
            continue;
        }
        let odds = entry.forecast(record, actor, order.skill, slot);
        let strikes = chosen.strikes(slot, state, &mut matchup.calculator(Middling));
        match chosen.does {
            Does::Damage | Does::Drain => attacks.extend(std::iter::repeat_n(odds, strikes as usize)),
            Does::Heal => healing += strikes * f64::from(odds.typical().0),
            Does::Nothing => {}
        }
    }
    let shields = (0..matchup.book.pools.len()).filter(|&pool| matchup.book.pools[pool].absorbs);
    let (health, shield) = (matchup.health(state, slot), shields.map(|it| matchup.pool(state, slot, it)).sum::<f64>());
    let damage = attacks.iter().map(|odds| f64::from(odds.typical().0)).sum::<f64>() - shield;

    let (bar, full) = (name_plates::health_bar(place), matchup.ceiling(state, slot, HEALTH));
    let at = |health: f64| bar.min.x + bar.width() * (health / full).clamp(0.0, 1.0) as f32;
    // Between a bar's fill and its number.
    let on_bar = layer::HUD + 3.5 * layer::ABOVE;
    if damage > 0.0 {
        let width = (at(health) - at(health - damage)).ceil() as u32;
        parent.spawn(picture(
            Art::Hatch { width, height: bar.height() as u32 },
            vec2(at(health - damage), bar.max.y),
            on_bar,
        ));
    } else if healing > 0.0 && health < full {
        parent.spawn(
            plate(Rect::new(at(health), bar.min.y, at(health + healing), bar.max.y), 2, palette::GOOD, on_bar)
                .faded(0.6),
        );
    }
    let chance = chance_of_falling((health + shield) as u32, attacks.iter().map(|odds| &**odds));
    if let Some(chance) = chance.filter(|&chance| health > 0.0 && chance >= 0.005) {
        let words = if chance > 1.0 - 1e-9 {
            "would fall".to_owned()
        } else {
            format!("falls: {}%", bare_percent(Chance::Uncertain(chance)))
        };
        let tag = Tag { lines: &[&words], size: TAG_TEXT, color: palette::ACCENT, most_width: place.plate.width() };
        for part in tag.pictures(vec2(place.plate.center().x, place.plate.max.y + 10.0), layer::HUD + 1.0) {
            parent.spawn(part);
        }
    }
}
