//! A melee: ranks of fighters with a plate each.

use bevy::prelude::*;

use super::{Hud, Layout, Spot};
use crate::game::screen::View;
use crate::game::stage::banner;
use crate::game::stage::duel::hands;
use crate::game::stage::duel::moment::{Duellist, Moment};
use crate::game::stage::duel::tray::DiceTray;
use crate::game::stage::motion::facing;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::root::Stage;
use crate::rules::Side;

/// The measures that differ between the two views.
pub struct Measures {
    pub least_size: Vec2,
    tray_bottom: f32,
    sum_height: f32,
    sum_text: u32,
    total_text: u32,
    /// How far below the top the arithmetic begins, and its height.
    arithmetic_drop: f32,
    arithmetic_height: f32,
    arithmetic_text: f32,
}

const WITH_PANELS: Measures = Measures {
    least_size: vec2(640.0, 510.0),
    tray_bottom: 8.0,
    sum_height: 32.0,
    sum_text: 15,
    total_text: 24,
    arithmetic_drop: 28.0,
    arithmetic_height: 72.0,
    arithmetic_text: 19.0,
};

const PRESENTING: Measures = Measures {
    least_size: vec2(960.0, 640.0),
    tray_bottom: Stage::CONTROLS_ROOM + 8.0,
    sum_height: 48.0,
    sum_text: 28,
    total_text: 38,
    arithmetic_drop: 64.0,
    arithmetic_height: 112.0,
    arithmetic_text: 34.0,
};

const EDGE_MARGIN: f32 = 8.0;
/// How far from the middle the trays begin, and the most that they and the ranks reach.
const TRAY_OUT: f32 = 5.0;
const MOST_REACH: f32 = 560.0;
/// The longest line of arithmetic, as a multiple of the size of its text.
const LINE_LENGTH: f32 = 28.0;
const HEADING_DROP: f32 = 16.0;

/// A tray's room for dice, if they are few and if they are many.
const DICE_HEIGHT: [f32; 2] = [78.0, 118.0];
const DIE_PITCH: f32 = 46.0;

/// The most fighters in one, two and three rows.
const MOST_IN_ROWS: [usize; 3] = [3, 8, 12];
const PLATE_HEIGHT_BY_ROWS: [f32; 3] = [40.0, 36.0, 30.0];
const WIDEST_PLATE: f32 = 124.0;
const PLATE_GAP: f32 = 3.0;
/// The ground between the sides is given up before a column gets narrower than this.
const NARROW_COLUMN: f32 = 94.0;
const WIDEST_COLUMN: f32 = 160.0;
/// Between the two front columns, at the least and at the most.
const NO_MANS_LAND: [f32; 2] = [14.0, 110.0];
/// In a single row, every other fighter stands this much further back.
const STAGGER: f32 = 44.0;
/// The room that a figure of size 1 takes, and the largest size.
const FIGURE: Vec2 = vec2(160.0, 196.0);
const LARGEST_FIGURE: f32 = 0.78;
/// From the furthest feet to the wall, and the least sand that there is.
const BEHIND: f32 = 26.0;
const LEAST_GROUND: f32 = 140.0;
const WALL_HEIGHT: f32 = 150.0;

pub fn measures(view: View) -> &'static Measures {
    match view {
        View::Panels => &WITH_PANELS,
        View::Presentation => &PRESENTING,
    }
}

pub fn layout(stage: Stage, moment: &Moment, fighters: &[Vec<Duellist>; 2]) -> Layout {
    let measures = measures(stage.view);
    let reach = (stage.size.x / 2.0 - EDGE_MARGIN).min(MOST_REACH);
    let has_many = Side::BOTH.into_iter().any(|side| !hands::are_few(moment.group(side), reach - TRAY_OUT));
    let tray_top = measures.tray_bottom + measures.sum_height + DICE_HEIGHT[usize::from(has_many)];
    let tray = |side: Side| DiceTray {
        side,
        rect: Rect::new(-facing(side) * reach, measures.tray_bottom, -facing(side) * TRAY_OUT, tray_top),
        sum_height: measures.sum_height,
        sum_text: measures.sum_text,
        total_text: measures.total_text,
        die_pitch: DIE_PITCH,
    };

    let half_line = reach.min(LINE_LENGTH * measures.arithmetic_text / 2.0);
    let sky_top = stage.size.y - measures.arithmetic_drop;
    let arithmetic = Rect::new(-half_line, sky_top - measures.arithmetic_height, half_line, sky_top);
    let half_field = Rect::new(0.0, tray_top + PLATE_GAP, reach, arithmetic.min.y);
    let spots = fighters.each_ref().map(|side| ranks(side, half_field));
    let furthest = spots.iter().flatten().map(|spot| spot.puppet.feet.y).fold(0.0, f32::max);
    let sky_height = measures.arithmetic_drop + measures.arithmetic_height;
    let horizon = (furthest + BEHIND).max(tray_top + LEAST_GROUND);
    Layout {
        fight: moment.fight,
        spots,
        trays: Side::BOTH.map(tray),
        horizon,
        heading: stage.below_top(HEADING_DROP),
        arithmetic,
        arithmetic_text: measures.arithmetic_text,
        has_board: horizon + WALL_HEIGHT > arithmetic.min.y,
        banner: Rect::from_center_size(stage.below_top(sky_height / 2.0), banner::FULL_SIZE),
    }
}

/// One side in columns from the middle outwards, within `field`, whose x is the distance from the middle.
fn ranks(fighters: &[Duellist], field: Rect) -> Vec<Spot> {
    let rows = MOST_IN_ROWS.iter().take_while(|&&most| most < fighters.len()).count().min(MOST_IN_ROWS.len() - 1) + 1;
    let columns = fighters.len().div_ceil(rows) as f32;
    let roomy_width = ((field.width() - NO_MANS_LAND[1] / 2.0) / columns).min(WIDEST_COLUMN);
    let column_width = roomy_width.max(NARROW_COLUMN).min((field.width() - NO_MANS_LAND[0] / 2.0) / columns);
    let front = (field.width() - columns * column_width).clamp(NO_MANS_LAND[0] / 2.0, NO_MANS_LAND[1] / 2.0);
    let plate = vec2((column_width - PLATE_GAP).min(WIDEST_PLATE), PLATE_HEIGHT_BY_ROWS[rows - 1]);
    let stagger = if rows == 1 { STAGGER } else { 0.0 };
    let figure_room = vec2(column_width, (field.height() - stagger) / rows as f32 - plate.y - PLATE_GAP);
    let size = (figure_room / FIGURE).min_element().min(LARGEST_FIGURE);
    let row_height = plate.y + PLATE_GAP + size * FIGURE.y;

    let spot = |fighter: &Duellist| {
        // Each column is read from the top, which is the furthest.
        let (column, row) = (fighter.place / rows, rows - 1 - fighter.place % rows);
        let step_back = if fighters.len() == 1 { 0.5 } else { (column % 2) as f32 };
        let level = field.min.y + row as f32 * row_height + stagger * step_back;
        let x = -facing(fighter.side) * (front + (column as f32 + 0.5) * column_width);
        let puppet =
            Puppet { figure: fighter.figure, side: fighter.side, feet: vec2(x, level + plate.y + PLATE_GAP), size };
        Spot {
            puppet,
            // In ranks there is another fighter's plate just overhead.
            number: if rows == 1 { puppet.top() } else { puppet.feet.midpoint(puppet.top()) },
            hud: Hud::Plate(Rect::from_center_size(vec2(x, level + plate.y / 2.0), plate)),
            depth: (2 * (MOST_IN_ROWS.len() - row) - column % 2) as u8,
        }
    };
    fighters.iter().map(spot).collect()
}
