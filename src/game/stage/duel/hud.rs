//! Names, CR bars, armor badges and the round number.

use bevy::prelude::*;

use super::layout::Layout;
use super::moment::{Duellist, Duels, Moment};
use crate::game::art::{Align, Label, Prop};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::health_bar::{Gauge, HealthBar};
use crate::game::stage::motion::{progress, swell};
use crate::game::stage::picture::{Picture, picture, shown_if};
use crate::game::stage::root::{FighterOf, group};
use crate::game::stage::text_effects::PopIn;
use crate::game::stage::timed::Effect;
use crate::game::stage::{StageSystems, layer};
use crate::rules::duel::Armor;
use crate::rules::{Side, Stat};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, direct_bars.in_set(StageSystems::Direct))
        .add_systems(PostUpdate, animate_badges.in_set(StageSystems::Animate));
}

const NAME_TEXT: u32 = 22;

/// A shield with a fighter's armor on it.
#[derive(Component)]
struct ArmorBadge;

/// A child of a badge.
#[derive(Component)]
enum BadgePart {
    Crack,
    Number,
}

/// A fighter's name, bar and badge.
pub fn fighter_hud(layout: &Layout, fighter: &Duellist) -> impl Bundle {
    /// The shield is widest above its origin.
    const NUMBER_RISE: Vec2 = vec2(0.0, 2.0);
    let (side, size) = (fighter.side, layout.measures.badge_size);
    let bar = HealthBar { rect: layout.bar(side), side, fills_from_right: side == Side::Second, unit: "CR " };
    let name = Label::new(fighter.name, NAME_TEXT, palette::TEXT)
        .align([Align::Left, Align::Right][side])
        .within(bar.rect.width());
    let badge = (
        ArmorBadge,
        FighterOf(fighter.entity),
        picture(Prop::Badge, layout.badge(side), 0.0).sized(size),
        children![
            (BadgePart::Crack, picture(Prop::Crack, Vec2::ZERO, layer::ABOVE).sized(size)),
            (BadgePart::Number, picture(armor_number(Armor(0)), NUMBER_RISE, 2.0 * layer::ABOVE).sized(size)),
        ],
    );
    (
        group(Vec2::ZERO, layer::HUD),
        children![picture(name, layout.name(side), 0.0), bar.bundle(fighter.entity, 0.0), badge],
    )
}

fn armor_number(armor: Armor) -> Label {
    const TEXT_BY_DIGITS: [u32; 4] = [16, 16, 14, 11];
    let digits = armor.to_string();
    let size = TEXT_BY_DIGITS[digits.len().min(TEXT_BY_DIGITS.len()) - 1];
    Label::new(digits, size, palette::INK).flat()
}

/// The number of the round on stage, or "VS" before the first.
pub fn spawn_round_number(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment) {
    const WORD_TEXT: u32 = 13;
    const NUMBER_TEXT: u32 = 36;
    const NUMBER_WIDTH: f32 = 74.0;
    const VERSUS_TEXT: u32 = 28;
    let Some(round) = moment.round else {
        clip.spawn(picture(Label::new("VS", VERSUS_TEXT, palette::ACCENT), layout.round_number(), layer::HUD));
        return;
    };
    let number = Label::new(round.after.rounds.to_string(), NUMBER_TEXT, palette::ACCENT).within(NUMBER_WIDTH);
    let from_scale = if moment.finale.is_some() { 1.0 } else { 0.6 };
    clip.spawn(picture(Label::new("ROUND", WORD_TEXT, palette::MUTED).flat(), layout.round_word(), layer::HUD));
    clip.spawn(PopIn { from_scale }.starting(0.0, picture(number, layout.round_number(), layer::HUD)));
}

fn direct_bars(mut bars: Query<(&FighterOf, &mut Gauge)>, duels: Duels) {
    for (fighter_of, mut gauge) in &mut bars {
        let Some((side, moment)) = duels.moment_of(fighter_of.0) else { continue };
        let full = moment.full_cr(side);
        gauge.set_if_neq(moment.round.map_or(Gauge::steady(full, full), |round| Gauge {
            from: round.before.fighters[side].cr.get(),
            to: round.after.fighters[side].cr.get(),
            full,
            seconds: moment.seconds - beat::NEW_CR,
        }));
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
        let Some((side, moment)) = duels.moment_of(fighter_of.0) else { continue };
        let armor = moment.stats(side).armor;
        let absorbs = moment.round.is_some_and(|round| round.loser == Some(side) && round.absorbed > 0);
        let is_cracked = moment.round.is_some_and(|round| armor < round.before.fighters[side].armor);
        let swelling = |happens: bool, start| {
            if happens { SWELLING * swell(progress(moment.seconds, start, SWELL_SECONDS)) } else { 0.0 }
        };
        let scale = 1.0 + swelling(absorbs, beat::IMPACT) + swelling(is_cracked, beat::HOUSE_RULES);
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
