//! Names, CR bars, armor badges and the round number.

use bevy::prelude::*;

use super::layout::Layout;
use crate::game::art::{Align, Label};
use crate::game::palette;
use crate::game::stage::duel::gauges::armor_badge;
use crate::game::stage::duel::moment::{Duellist, Moment};
use crate::game::stage::health_bar::HealthBar;
use crate::game::stage::layer;
use crate::game::stage::picture::picture;
use crate::game::stage::root::group;
use crate::game::stage::text_effects::PopIn;
use crate::game::stage::timed::Effect;
use crate::rules::Side;

const NAME_TEXT: u32 = 22;

/// A fighter's name, bar and badge.
pub fn fighter_hud(layout: &Layout, fighter: &Duellist) -> impl Bundle {
    let (side, size) = (fighter.side, layout.measures.badge_size);
    let bar = HealthBar { rect: layout.bar(side), side, fills_from_right: side == Side::Second, unit: "CR " };
    let name = Label::new(fighter.name, NAME_TEXT, palette::TEXT)
        .align([Align::Left, Align::Right][side])
        .within(bar.rect.width());
    let badge = armor_badge(fighter.entity, layout.badge(side), size, size);
    (
        group(Vec2::ZERO, layer::HUD),
        children![picture(name, layout.name(side), 0.0), bar.bundle(fighter.entity, 0.0), badge],
    )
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
