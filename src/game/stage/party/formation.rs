//! Where each character stands, and where everything else in a party battle goes.

use bevy::prelude::*;

use super::moment::Member;
use crate::game::screen::View;
use crate::game::stage::banner;
use crate::game::stage::motion::facing;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::root::Stage;
use crate::rules::Side;
use crate::rules::party::{Element, FlatArmor, Slot};

/// The least room that the battle needs. The presentation view adds its arithmetic and its controls.
pub fn least_size(view: View) -> Vec2 {
    match view {
        View::Panels => vec2(920.0, 352.0),
        View::Presentation => vec2(920.0, 352.0 + Stage::CONTROLS_ROOM),
    }
}

/// The size of the plate with a character's name, type and health.
const PLATE: Vec2 = vec2(128.0, 42.0);
/// Between the feet and the plate under them, and from the feet to a plate overhead at size 1.
const PLATE_GAP: f32 = 9.0;
const OVERHEAD: f32 = 228.0;

/// Up to this many a side stand in one row. More make two, the back row with its plates overhead.
const ROW_LENGTH: usize = 3;
/// The distance between neighbours, as a share of the stage's width and at most.
const PITCH_SHARE: f32 = 0.146;
const LARGEST_PITCH: f32 = 170.0;
/// In pitches: from the middle to the first in a full row, and further for each one that a row lacks.
const FIRST_OUT: f32 = 0.84;
const OUT_PER_GAP: f32 = 0.35;
const BACK_ROW_OUT: f32 = 6.0;

/// A measure that grows with the stage's spare height, so that a tall stage is not all sky.
struct Growing {
    least: f32,
    per_spare_unit: f32,
}

const MOST_SPARE_HEIGHT: f32 = 300.0;
const FRONT_LEVEL: Growing = Growing { least: 54.0, per_spare_unit: 0.12 };

/// How a side's rows are spaced.
struct Rows {
    puppet_size: Growing,
    /// How much further up the stage the back row, or the middle of a single row, stands.
    depth: Growing,
    /// From there to the wall.
    behind: f32,
}

const ONE_ROW: Rows = Rows {
    puppet_size: Growing { least: 0.62, per_spare_unit: 0.0 },
    depth: Growing { least: 26.0, per_spare_unit: 0.08 },
    behind: 70.0,
};

const TWO_ROWS: Rows = Rows {
    puppet_size: Growing { least: 0.5, per_spare_unit: 0.0003 },
    depth: Growing { least: 94.0, per_spare_unit: 0.12 },
    behind: 20.0,
};

/// Plates overhead leave a low sky room for only this much of the banner.
const LOW_BANNER: Vec2 = vec2(1.0, 0.5);
/// The gap above the banner, as a share of its height.
const BANNER_DROP_SHARE: f32 = 0.12;
/// How far below the top the chart of types is. When presenting, it is this far from the left instead of in the middle.
const TYPE_CHART_DROP: f32 = 108.0;
const TYPE_CHART_INSET: f32 = 62.0;
/// The height that a turn's arithmetic needs, on top of the least.
const ARITHMETIC_HEIGHT: f32 = 70.0;

/// One character on the stage.
pub struct Place {
    pub character: Entity,
    pub slot: Slot,
    pub name: String,
    pub element: Element,
    pub armor: FlatArmor,
    pub puppet: Puppet,
    pub plate: Rect,
}

/// The places on one stage.
#[derive(Component)]
pub struct Formation {
    /// From the furthest to the nearest.
    places: Vec<Place>,
    pub puppet_size: f32,
    pub horizon: f32,
    pub banner: Rect,
    pub type_chart: Vec2,
}

impl Formation {
    pub fn new(stage: Stage, members: Vec<Member>) -> Self {
        let counts = Side::BOTH.map(|side| members.iter().filter(|member| member.slot.side == side).count());
        let has_two_rows = counts.iter().any(|&count| count > ROW_LENGTH);
        let rows = if has_two_rows { TWO_ROWS } else { ONE_ROW };
        let is_presenting = stage.view == View::Presentation;
        let (floor, reserved) = if is_presenting { (Stage::CONTROLS_ROOM, ARITHMETIC_HEIGHT) } else { (0.0, 0.0) };
        let spare_height = stage.size.y - least_size(stage.view).y;
        let grown = |measure: Growing| {
            measure.least + measure.per_spare_unit * (spare_height - reserved).clamp(0.0, MOST_SPARE_HEIGHT)
        };
        let (front, depth, size) = (floor + grown(FRONT_LEVEL), grown(rows.depth), grown(rows.puppet_size));
        let pitch = (stage.size.x * PITCH_SHARE).min(LARGEST_PITCH);

        let place = |member: &Member| {
            let (Slot { side, index }, count) = (member.slot, counts[member.slot.side]);
            let in_front = if count > ROW_LENGTH { count.div_ceil(2) } else { count };
            let is_back = index >= in_front;
            let (column, in_row) = if is_back { (index - in_front, count - in_front) } else { (index, in_front) };
            let pitches_out = FIRST_OUT + column as f32 + (ROW_LENGTH - in_row) as f32 * OUT_PER_GAP;
            let out = pitch * pitches_out + if is_back { BACK_ROW_OUT } else { 0.0 };
            let is_further = is_back || !has_two_rows && column == 1;
            let feet = vec2(-out * facing(side), front + if is_further { depth } else { 0.0 });
            let plate_rise = if is_back { OVERHEAD * size + PLATE.y / 2.0 } else { -PLATE_GAP - PLATE.y / 2.0 };
            Place {
                character: member.entity,
                slot: member.slot,
                name: member.appearance.name.clone(),
                element: member.element,
                armor: member.armor,
                puppet: Puppet { figure: member.appearance.figure, side, feet, size },
                plate: Rect::from_center_size(feet + Vec2::Y * plate_rise, PLATE),
            }
        };
        let mut places: Vec<_> = members.iter().map(place).collect();
        places.sort_by(|one, other| other.puppet.feet.y.total_cmp(&one.puppet.feet.y));

        let has_tall_sky = spare_height > ARITHMETIC_HEIGHT;
        let banner_size = banner::FULL_SIZE * if has_two_rows && !has_tall_sky { LOW_BANNER } else { Vec2::ONE };
        let chart_shift = if is_presenting && has_tall_sky { TYPE_CHART_INSET - stage.size.x / 2.0 } else { 0.0 };
        Self {
            places,
            puppet_size: size,
            horizon: front + depth + rows.behind,
            banner: Rect::from_center_size(stage.below_top((BANNER_DROP_SHARE + 0.5) * banner_size.y), banner_size),
            type_chart: stage.below_top(TYPE_CHART_DROP) + Vec2::X * chart_shift,
        }
    }

    /// Every character, from the furthest to the nearest.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The place of a character of this stage's battle.
    pub fn place(&self, slot: Slot) -> &Place {
        self.places
            .iter()
            .find(|place| place.slot == slot)
            .expect("every character of a battle has a place on its stage")
    }

    pub fn puppet(&self, slot: Slot) -> Puppet {
        self.place(slot).puppet
    }

    pub fn name(&self, slot: Slot) -> &str {
        &self.place(slot).name
    }
}
