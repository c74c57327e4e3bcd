//! Each fighter's CR bar and armor badge.

use bevy::prelude::*;

use super::moment::Duels;
use crate::game::art::{Label, Prop};
use crate::game::palette;
use crate::game::stage::health_bar::Gauge;
use crate::game::stage::motion::{progress, swell};
use crate::game::stage::picture::{Picture, picture, shown_if};
use crate::game::stage::root::FighterOf;
use crate::game::stage::{StageSystems, layer};
use crate::rules::Stat;
use crate::rules::melee::Armor;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, direct_bars.in_set(StageSystems::Direct))
        .add_systems(PostUpdate, animate_badges.in_set(StageSystems::Animate));
}

/// A shield with a fighter's armor on it.
#[derive(Component)]
struct ArmorBadge;

/// A child of a badge.
#[derive(Component)]
enum BadgePart {
    Crack,
    Number,
}

/// The badge of `fighter`. Its number has a size of its own, so that a small badge can still be read.
pub fn armor_badge(fighter: Entity, position: Vec2, size: f32, number_size: f32) -> impl Bundle {
    /// The shield is widest above its origin.
    const NUMBER_RISE: f32 = 2.0;
    let number = picture(armor_number(Armor(0)), Vec2::Y * NUMBER_RISE * size.min(1.0), 2.0 * layer::ABOVE);
    (
        ArmorBadge,
        FighterOf(fighter),
        picture(Prop::Badge, position, layer::ABOVE).sized(size),
        children![
            (BadgePart::Crack, picture(Prop::Crack, Vec2::ZERO, layer::ABOVE).sized(size)),
            (BadgePart::Number, number.sized(number_size)),
        ],
    )
}

fn armor_number(armor: Armor) -> Label {
    const TEXT_BY_DIGITS: [u32; 4] = [16, 16, 14, 11];
    let digits = armor.to_string();
    let size = TEXT_BY_DIGITS[digits.len().min(TEXT_BY_DIGITS.len()) - 1];
    Label::new(digits, size, palette::INK).flat()
}

fn direct_bars(mut bars: Query<(&FighterOf, &mut Gauge)>, duels: Duels) {
    for (fighter_of, mut gauge) in &mut bars {
        let Some((it, moment)) = duels.moment_of(fighter_of.0) else { continue };
        let (from, to) = (moment.before(it.side, it.place).cr.get(), moment.after(it.side, it.place).cr.get());
        let steady = Gauge::steady(from, moment.full_cr(it.side, it.place));
        gauge.set_if_neq(if from == to {
            steady
        } else {
            Gauge { to, seconds: moment.seconds - moment.beats.new_cr, ..steady }
        });
    }
}

/// A badge swells when it absorbs a blow, and again when it cracks.
fn animate_badges(
    mut badges: Query<(&FighterOf, &Children, &mut Transform), With<ArmorBadge>>,
    mut parts: Query<(&BadgePart, &mut Picture, &mut Visibility)>,
    duels: Duels,
) {
    const SWELLING: f32 = 0.45;
    const SWELL_SECONDS: f32 = 0.35;
    for (fighter_of, children, mut transform) in &mut badges {
        let Some((it, moment)) = duels.moment_of(fighter_of.0) else { continue };
        let armor = moment.stats(it.side, it.place).armor;
        let absorbs = moment.round.is_some_and(|round| round.blows[it.side][it.place].absorbed > 0);
        let is_cracked = armor < moment.before(it.side, it.place).armor;
        let swelling = |happens: bool, start| {
            if happens { SWELLING * swell(progress(moment.seconds, start, SWELL_SECONDS)) } else { 0.0 }
        };
        let scale = 1.0 + swelling(absorbs, moment.beats.impact) + swelling(is_cracked, moment.beats.house_rules);
        transform.scale = Vec2::splat(scale).extend(1.0);

        let mut own_parts = parts.iter_many_mut(children);
        while let Some((part, mut picture, mut visibility)) = own_parts.fetch_next() {
            match part {
                BadgePart::Crack => _ = visibility.set_if_neq(shown_if(is_cracked)),
                BadgePart::Number => Picture::set_art(&mut picture, armor_number(armor)),
            }
        }
    }
}
