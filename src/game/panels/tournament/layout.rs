//! Where each spot of a bracket goes: its upper half on the left, its lower half on the right, and the final between.

use crate::game::panels::prelude::*;
use crate::rules::tournament::Spot;

const HEADING_HEIGHT: f32 = 20.0;
/// A bracket that would need lower rows scrolls instead.
const LOWEST_ROW: f32 = 17.0;
const TALLEST_BOX: f32 = 36.0;
const WIDEST_COLUMN: f32 = 210.0;
const BETWEEN_FINALISTS: f32 = 16.0;

#[derive(Clone, Copy)]
pub struct Layout {
    room: Rect,
    rounds: usize,
    /// Of any but the first, with the gap for the lines after it.
    column: f32,
}

impl Layout {
    pub fn least_height(rounds: usize) -> f32 {
        HEADING_HEIGHT + LOWEST_ROW * (1 << (rounds - 1)) as f32
    }

    pub fn new(room: Rect, rounds: usize) -> Self {
        let columns = Self::columns_out(rounds, rounds) + 1.0;
        let column = ((room.width() - BETWEEN_FINALISTS) / 2.0 - Self::first_column_extra(rounds)) / columns;
        Self { room: room.with_min_y(room.top() + HEADING_HEIGHT), rounds, column: column.min(WIDEST_COLUMN) }
    }

    /// How much wider the entrants' own column is than the others, for the seed and the chance. A small bracket has more to spare.
    fn first_column_extra(rounds: usize) -> f32 {
        if rounds <= 3 { 106.0 } else { 70.0 }
    }

    /// How far from the middle a depth begins. Where a big bracket's boxes are far apart, the next column tucks in between them.
    fn columns_out(rounds: usize, depth: usize) -> f32 {
        (1..depth).map(|inner| if inner >= 2 && inner + 3 <= rounds { 0.5 } else { 1.0 }).sum()
    }

    /// Room for the lines between columns.
    pub fn gap(self) -> f32 {
        (self.column * 0.1).round()
    }

    pub fn is_on_the_left(spot: Spot) -> bool {
        spot.row() < 1 << (spot.depth() - 1)
    }

    /// The box of any spot but the champion's.
    pub fn place(self, spot: Spot) -> Rect {
        let (depth, rows) = (spot.depth(), 1 << (spot.depth() - 1));
        let pitch = self.room.height() / rows as f32;
        let y = self.room.top() + pitch * ((spot.row() % rows) as f32 + 0.5);
        let lowest_pitch = self.room.height() / (1 << (self.rounds - 1)) as f32;
        let is_first = depth == self.rounds;
        let height = if is_first { lowest_pitch - 2.0 } else { (lowest_pitch - 2.0).max(22.0) }.min(TALLEST_BOX);
        let width = self.column - self.gap() + if is_first { Self::first_column_extra(self.rounds) } else { 0.0 };
        let out = BETWEEN_FINALISTS / 2.0 + self.column * Self::columns_out(self.rounds, depth) + width / 2.0;
        let x = self.room.center().x + if Self::is_on_the_left(spot) { -out } else { out };
        Rect::from_center_size(pos2(x, y), vec2(width, height))
    }

    /// The level of the middle of the columns' headings.
    pub fn heading_level(self) -> f32 {
        self.room.top() - HEADING_HEIGHT / 2.0 - 2.0
    }

    /// The free room above the finalists, and below them.
    pub fn centre(self) -> [Rect; 2] {
        const WIDEST: f32 = 380.0;
        let width =
            if self.rounds == 1 { WIDEST } else { (2.0 * (self.column - self.gap()) + BETWEEN_FINALISTS).min(WIDEST) };
        let whole = Rect::from_center_size(self.room.center(), vec2(width, self.room.height()));
        let clear = TALLEST_BOX / 2.0 + 10.0;
        [whole.with_max_y(whole.center().y - clear), whole.with_min_y(whole.center().y + clear)]
    }
}
