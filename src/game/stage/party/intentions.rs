//! What the enemies mean to do, as it would turn out with the orders that a person has picked so far.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use egui_phosphor::regular as icon;

use super::formation::{Formation, Place};
use super::moment::Moment;
use super::tag::Tag;
use super::turn_order;
use crate::analysis::rulebook::{Foreseen, Preview};
use crate::game::art::Prop;
use crate::game::battle::party::PartyRecord;
use crate::game::forms::orders::OrderEntry;
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::motion::swell;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::Stage;
use crate::rules::rulebook::{Does, EffectKind, HEALTH, Order, PackedSlot, Recipient};

const TEXT: u32 = 12;
const DOT: f32 = 3.0;
const DOT_PITCH: f32 = 8.0;
const ARROWHEAD_RISE: f32 = 11.0;
/// For the pointer over a target.
const POINTER_ROOM: f32 = 17.0;
const ARC_HEIGHT: f32 = 46.0;

/// Spawns the order of turns, and a tag and a line for each intention. Returns the round that they show.
pub fn spawn(
    parent: &mut ChildSpawnerCommands,
    stage: Stage,
    formation: &Formation,
    moment: &Moment,
    entry: &OrderEntry,
) -> Preview {
    let (record, matchup, orders) = (moment.record, &moment.record.matchup, entry.orders_with_pick());
    let preview = Preview::of(matchup, &entry.state, &orders);
    // Someone without an order would go before all, so each is taken to use its first skill.
    let mut filled = orders;
    matchup
        .everyone
        .filter(|&slot| !matchup.moves(slot).is_empty())
        .for_each(|slot| filled[slot].push(Order::default()));
    turn_order::spawn(parent, stage, formation, moment, Some(&Preview::of(matchup, &entry.state, &filled).sequence));

    for place in formation.places().iter().filter(|place| matchup.open.has(place.slot)) {
        let outcomes: Vec<_> =
            (0..orders[place.slot].len()).map(|it| preview.of_order(&orders, place.slot, it)).collect();
        let words: Vec<_> = orders[place.slot]
            .iter()
            .zip(&outcomes)
            .map(|(&order, &it)| in_words(record, place.slot, order, it))
            .collect();
        for (index, (([title, detail], color), outcome)) in words.iter().zip(outcomes).enumerate() {
            let most_width = place.plate.width().max(104.0) + 6.0;
            let tag = Tag { lines: &[title, detail], size: TEXT, color: *color, most_width };
            let centre = tag_place(formation, place, tag.extent(), [index, words.len()]);
            for part in tag.pictures(centre, layer::HUD + 1.0) {
                parent.spawn(part);
            }
            let is_aimed = orders[place.slot][index].target.is_some();
            let victim =
                outcome.and_then(|it| it.strikes.first()).filter(|(it, _)| is_aimed && it.side() == entry.side);
            if let Some(&(victim, _)) = victim {
                spawn_line(parent, formation, centre - Vec2::X * tag.extent().x / 2.0, formation.puppet(victim).top());
            }
        }
    }
    preview
}

/// Over its head. Several go down in front of it, in the order in which they are carried out.
fn tag_place(formation: &Formation, place: &Place, extent: Vec2, [index, count]: [usize; 2]) -> Vec2 {
    let pitch = extent.y + 3.0;
    let above = vec2(place.plate.center().x, place.puppet.top().y + POINTER_ROOM + pitch * (count as f32 - 0.5));
    let first = if place.is_crowded || above.y + pitch / 2.0 > formation.ceiling + 4.0 {
        vec2(place.plate.min.x.min(place.puppet.feet.x - 30.0), above.y.min(formation.ceiling - pitch / 2.0))
    } else {
        above
    };
    first - Vec2::Y * pitch * index as f32
}

/// A dotted arc, with an arrowhead.
fn spawn_line(parent: &mut ChildSpawnerCommands, formation: &Formation, from: Vec2, to: Vec2) {
    let (to, dots) = (to + Vec2::Y * ARROWHEAD_RISE, (from.distance(to) / DOT_PITCH) as usize);
    let height = ARC_HEIGHT.min(formation.ceiling - from.y.midpoint(to.y)).max(0.0);
    for dot in 1..dots {
        let share = dot as f32 / dots as f32;
        let rect = Rect::from_center_size(from.lerp(to, share) + Vec2::Y * height * swell(share), Vec2::splat(DOT));
        parent.spawn(plate(rect.inflate(1.0), 3, palette::INK, layer::HUD - 1.0));
        parent.spawn(plate(rect, 2, palette::DANGER, layer::HUD - 1.0 + layer::ABOVE));
    }
    parent.spawn(
        picture(Prop::Pointer, to - Vec2::Y * ARROWHEAD_RISE, layer::HUD - 0.5).sized(0.75).tinted(palette::DANGER),
    );
}

/// "Bite 9 ×2" and "Nick, Poison", with their colour.
fn in_words(
    record: &PartyRecord,
    actor: PackedSlot,
    order: Order,
    outcome: Option<&Foreseen>,
) -> ([String; 2], Color32) {
    let matchup = &record.matchup;
    let (name, chosen) = (matchup.move_name(actor, order.skill), &matchup.moves(actor)[usize::from(order.skill)]);
    let Some(Foreseen { strikes, .. }) = outcome else {
        return ([name.to_owned(), "stopped".to_owned()], palette::GOOD);
    };
    let amounts = || strikes.iter().filter_map(|&(_, amount)| amount).map(|amount| amount as u32);
    let on_first = strikes.iter().filter(|it| it.0 == strikes[0].0).count();
    let amount = match (chosen.does, amounts().min(), amounts().max()) {
        (Does::Nothing, ..) | (_, None, _) | (_, _, None) => String::new(),
        (Does::Heal, _, Some(most)) if chosen.skill.pool == HEALTH => format!(" +{most}"),
        (Does::Heal, _, Some(most)) => format!(" {}{most}", icon::SHIELD),
        (_, Some(least), Some(most)) => {
            let times = if on_first > 1 { format!(" ×{on_first}") } else { String::new() };
            if least == most { format!(" {most}{times}") } else { format!(" {least}–{most}{times}") }
        }
    };
    let whom = match strikes.first() {
        Some(&(target, None)) if amounts().next().is_none() => Some(format!("misses {}", record.names[target])),
        Some(_) if strikes.len() > on_first && order.target.is_none() => Some("all".to_owned()),
        Some(&(target, _)) if target == actor && !chosen.target.is_hostile() => None,
        Some(&(target, _)) => Some(record.names[target].clone()),
        None => Some("nobody".to_owned()),
    };
    let effect = chosen.skill.effects.list.iter().find_map(|effect| match effect.kind {
        EffectKind::Give { status, .. } if whom.is_none() || effect.on == Recipient::Target => {
            Some(matchup.book.names.statuses[status].to_owned())
        }
        EffectKind::Change { pool, .. } => Some(matchup.book.pool_label(pool).to_owned()),
        _ => None,
    });
    let detail = match (whom, chosen.skill.text.as_deref().map(str::to_owned).or(effect)) {
        (Some(whom), Some(effect)) => format!("{whom} · {effect}"),
        (Some(whom), None) if strikes.iter().any(|(_, amount)| amount.is_some()) => format!("on {whom}"),
        (whom, effect) => whom.or(effect).unwrap_or_else(|| "on itself".to_owned()),
    };
    ([format!("{name}{amount}"), detail], if chosen.target.is_hostile() { palette::DANGER } else { palette::RULE })
}
