//! The orders that a person has given so far, and the health that they put at stake.
//!
//! They come from the [`OrderEntry`], which goes when they are locked in, so the other player never sees them.

use bevy::prelude::*;

use super::formation::{Formation, Place};
use super::moment::Battles;
use super::tag::Tag;
use super::{intentions, name_plates};
use crate::analysis::Chance;
use crate::analysis::rulebook::{Preview, chance_of_falling};
use crate::game::art::Art;
use crate::game::battle::party::PartyRecord;
use crate::game::forms::orders::OrderEntry;
use crate::game::palette;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{Showing, Stage, StageOf, group};
use crate::game::stage::{StageSystems, layer};
use crate::report::chance::bare_percent;
use crate::rules::rulebook::{Does, HEALTH, Matchup, Middling, Order, PackedSlot, State, Target};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Formation, ShownPlan>()
        .add_systems(PostUpdate, show_plans.in_set(StageSystems::SpawnClip));
}

const TAG_TEXT: u32 = 11;
const STAKE_TEXT: u32 = 12;

type GivenAndConsidered = (Vec<(PackedSlot, Order)>, Option<Order>);

/// The orders that a stage is showing.
#[derive(Component, Default)]
struct ShownPlan {
    /// `None` while no orders are being picked.
    orders: Option<GivenAndConsidered>,
    sprites: Option<Entity>,
}

/// What the orders would do to one character.
struct Stake {
    /// To its health.
    change: f64,
    chance_of_falling: Option<f64>,
}

fn show_plans(
    mut commands: Commands,
    mut stages: Query<(Entity, &Stage, &StageOf, &Formation, &mut ShownPlan)>,
    showings: Query<&Showing>,
    entries: Query<&OrderEntry>,
    battles: Battles,
) {
    for (entity, &stage, &StageOf(battle), formation, mut shown) in &mut stages {
        let entry = entries.get(battle).ok().filter(|_| matches!(showings.get(entity), Ok(Showing::BetweenRounds(_))));
        let orders = entry.map(|entry| (entry.given().collect(), entry.pick().map(|(_, order)| order)));
        if shown.orders == orders {
            continue;
        }
        shown.sprites.inspect(|&old| commands.entity(old).despawn());
        let sprites = entry.zip(battles.moment(battle)).map(|(entry, moment)| {
            let mut sprites = commands.spawn((ChildOf(entity), group(Vec2::ZERO, 0.0)));
            sprites.with_children(|parent| {
                let (record, has_intentions) = (moment.record, moment.record.matchup.has_intentions());
                let preview = has_intentions.then(|| intentions::spawn(parent, stage, formation, &moment, entry));
                for place in
                    formation.places().iter().filter(|place| !record.matchup.is_absent(&entry.state, place.slot))
                {
                    spawn_orders(parent, record, entry, place);
                    let stake = match &preview {
                        Some(preview) => stake_of_round(&record.matchup, &entry.state, preview, place.slot),
                        None => stake_of_own_orders(record, entry, place.slot),
                    };
                    spawn_stake(parent, record, entry, place, stake);
                }
            });
            sprites.id()
        });
        *shown = ShownPlan { orders, sprites };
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

/// What the whole round would do to one character, if nobody were lucky or unlucky.
fn stake_of_round(matchup: &Matchup, state: &State, preview: &Preview, slot: PackedSlot) -> Stake {
    let [before, after] = [state, &preview.after].map(|state| matchup.health(state, slot));
    Stake { change: after - before, chance_of_falling: Some(f64::from(!preview.after.standing.has(slot))) }
}

/// While the other side's orders are secret: what typical hits would take, or else what would be healed.
fn stake_of_own_orders(record: &PartyRecord, entry: &OrderEntry, slot: PackedSlot) -> Stake {
    let (matchup, state) = (&record.matchup, &entry.state);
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
    let (health, shield) = (matchup.health(state, slot), matchup.shield(state, slot));
    let damage = attacks.iter().map(|odds| f64::from(odds.typical().0)).sum::<f64>() - shield;
    Stake {
        change: if damage > 0.0 { -damage } else { healing },
        chance_of_falling: chance_of_falling((health + shield) as u32, attacks.iter().map(|odds| &**odds)),
    }
}

/// Stripes over the health that would be lost, a glow over what would be healed, and the chance of a fall.
fn spawn_stake(
    parent: &mut ChildSpawnerCommands,
    record: &PartyRecord,
    entry: &OrderEntry,
    place: &Place,
    stake: Stake,
) {
    let (matchup, state, slot) = (&record.matchup, &entry.state, place.slot);
    let (health, damage, healing) = (matchup.health(state, slot), -stake.change, stake.change);
    let (bar, full) = (name_plates::health_bar(place), matchup.ceiling(state, slot, HEALTH));
    let at = |health: f64| bar.min.x + bar.width() * (health / full).clamp(0.0, 1.0) as f32;
    // Between a bar's fill and its number.
    let on_bar = layer::HUD + 3.5 * layer::ABOVE;
    if damage > 0.0 {
        let width = (at(health) - at(health - damage)).ceil() as u32;
        parent.spawn(
            picture(Art::Hatch { width, height: bar.height() as u32 }, vec2(at(health - damage), bar.max.y), on_bar)
                .faded(0.6),
        );
    } else if healing > 0.0 && health < full {
        parent.spawn(
            plate(Rect::new(at(health), bar.min.y, at(health + healing), bar.max.y), 2, palette::GOOD, on_bar)
                .faded(0.6),
        );
    }
    let is_own = slot.side() == entry.side;
    let (words, color) = match stake.chance_of_falling.filter(|&chance| health > 0.0 && chance >= 0.005) {
        Some(chance) if chance > 1.0 - 1e-9 => {
            ("would fall".to_owned(), if is_own { palette::DANGER } else { palette::ACCENT })
        }
        Some(chance) => (format!("falls: {}%", bare_percent(Chance::Uncertain(chance))), palette::ACCENT),
        None if matchup.has_intentions() && damage > 0.0 => {
            (format!("−{damage}"), if is_own { palette::DANGER } else { palette::ACCENT })
        }
        None => return,
    };
    let tag = Tag { lines: &[&words], size: STAKE_TEXT, color, most_width: place.plate.width() };
    for part in tag.pictures(vec2(place.plate.center().x, place.plate.max.y + 10.0), layer::HUD + 1.0) {
        parent.spawn(part);
    }
}
