//! The plate with each fighter's name, CR and armor.

use bevy::prelude::*;

use crate::game::art::{Align, Label};
use crate::game::palette;
use crate::game::stage::duel::gauges::armor_badge;
use crate::game::stage::duel::moment::{Duellist, Duels};
use crate::game::stage::health_bar::HealthBar;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{FighterOf, group};
use crate::game::stage::{StageSystems, layer};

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

pub fn name_plate(rect: Rect, fighter: &Duellist) -> impl Bundle {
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
        HealthBar { rect: bar, side: fighter.side, fills_from_right: false, unit: "" }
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
