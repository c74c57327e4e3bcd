//! Where each character stands.

use bevy::math::{Rect, Vec2, vec2};

use crate::game::art::rig::figure_of;
use crate::game::stage::motion::facing;
use crate::game::stage::puppet::Puppet;
use crate::rules::Side;
use crate::rules::party::{Slot, Team};

/// The size of the plate with a character's name, type and health.
const PLATE: Vec2 = vec2(128.0, 42.0);

struct Place {
    puppet: Puppet,
    plate: Rect,
}

/// Up to three a side stand in one row; more make two, the back row with its plates overhead.
pub(super) struct Formation {
    places: [Vec<Place>; 2],
    horizon: f32,
}

impl Formation {
    pub fn new(stage: Vec2, teams: &[Team; 2]) -> Self {
        let has_two_rows = teams.iter().any(|team| team.characters.len() > 3);
        // A tall stage gives some of its spare height to the ground.
        let spare = (stage.y - super::LEAST.y).min(300.0);
        let front = stage.y - 54.0 - spare * 0.12;
        let (size, depth) =
            if has_two_rows { (0.5 + spare * 0.0003, 94.0 + spare * 0.12) } else { (0.62, 26.0 + spare * 0.08) };
        let pitch = (stage.x * 0.146).min(170.0);

        let place = |side: Side, index: usize| {
            let count = teams[side].characters.len();
            let in_front = if count > 3 { count.div_ceil(2) } else { count };
            let is_back = index >= in_front;
            let (column, in_row) = if is_back { (index - in_front, count - in_front) } else { (index, in_front) };
            let out = pitch * (0.84 + column as f32 + (3 - in_row) as f32 * 0.35) + if is_back { 6.0 } else { 0.0 };
            let is_further = is_back || !has_two_rows && column == 1;
            let feet = vec2(stage.x / 2.0 - out * facing(side), front - if is_further { depth } else { 0.0 });
            let puppet = Puppet { figure: figure_of(teams[side].characters[index].element), side, feet, size };
            let plate_y = if is_back { feet.y - 228.0 * size - PLATE.y / 2.0 } else { feet.y + 9.0 + PLATE.y / 2.0 };
            Place { puppet, plate: Rect::from_center_size(vec2(feet.x, plate_y), PLATE) }
        };
        Self {
            places: Side::BOTH.map(|side| (0..teams[side].characters.len()).map(|index| place(side, index)).collect()),
            horizon: front - depth - if has_two_rows { 20.0 } else { 70.0 },
        }
    }

    /// Every character, from the furthest to the nearest.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let of_side = |side: Side| (0..self.places[side].len()).map(move |index| Slot { side, index });
        let mut slots: Vec<_> = Side::BOTH.into_iter().flat_map(of_side).collect();
        slots.sort_by(|&one, &other| self.puppet(one).feet.y.total_cmp(&self.puppet(other).feet.y));
        slots.into_iter()
    }

    pub fn puppet(&self, slot: Slot) -> Puppet {
        self.places[slot].puppet
    }

    pub fn plate(&self, slot: Slot) -> Rect {
        self.places[slot].plate
    }

    /// The figure and its plate.
    pub fn hotspot(&self, slot: Slot) -> Rect {
        let puppet = self.puppet(slot);
        self.plate(slot).union_point(puppet.feet).union_point(puppet.top())
    }

    /// Whether there are plates above the back row, which leaves little sky.
    pub fn is_crowded(&self) -> bool {
        self.places.iter().any(|side| side.len() > 3)
    }

    pub fn horizon(&self) -> f32 {
        self.horizon
    }
}
