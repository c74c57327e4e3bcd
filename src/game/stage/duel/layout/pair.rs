//! One fighter against one: two large figures, with their bars along the top.

use bevy::prelude::*;

use super::{Hud, Layout, Spot};
use crate::game::screen::View;
use crate::game::stage::banner;
use crate::game::stage::duel::moment::Duellist;
use crate::game::stage::duel::tray::DiceTray;
use crate::game::stage::motion::facing;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::root::Stage;
use crate::rules::Side;

/// The measures that differ between the two views.
pub struct Measures {
    pub least_size: Vec2,
    /// How far each fighter's feet are from the middle, and from the bottom.
    feet: Vec2,
    puppet_size: f32,
    bar_height: f32,
    /// The furthest from the middle that a bar and a tray may reach.
    bar_reach: f32,
    tray_reach: f32,
    tray_bottom: f32,
    tray_height: f32,
    /// The height at the foot of a tray that holds its sum.
    sum_height: f32,
    sum_text: u32,
    total_text: u32,
    /// The most room that one die takes.
    die_pitch: f32,
    badge_size: f32,
    /// The round's arithmetic: how far below the top it begins, and its room.
    arithmetic_drop: f32,
    arithmetic_room: Vec2,
    arithmetic_text: f32,
    banner_scale: f32,
}

const WITH_PANELS: Measures = Measures {
    least_size: vec2(680.0, 624.0),
    feet: vec2(178.0, 160.0),
    puppet_size: 1.08,
    bar_height: 22.0,
    bar_reach: 470.0,
    tray_reach: 440.0,
    tray_bottom: 14.0,
    tray_height: 116.0,
    sum_height: 44.0,
    sum_text: 17,
    total_text: 28,
    die_pitch: 54.0,
    badge_size: 1.1,
    arithmetic_drop: 102.0,
    arithmetic_room: vec2(290.0, 140.0),
    arithmetic_text: 20.0,
    banner_scale: 1.0,
};

/// The fighters stand further apart, to leave the middle to the arithmetic.
const PRESENTING: Measures = Measures {
    least_size: vec2(1040.0, 624.0),
    feet: vec2(372.0, 206.0),
    puppet_size: 1.0,
    bar_height: 32.0,
    bar_reach: 560.0,
    tray_reach: 560.0,
    tray_bottom: Stage::CONTROLS_ROOM + 10.0,
    tray_height: 142.0,
    sum_height: 64.0,
    sum_text: 34,
    total_text: 46,
    die_pitch: 70.0,
    badge_size: 1.5,
    arithmetic_drop: 148.0,
    arithmetic_room: vec2(560.0, 250.0),
    arithmetic_text: 40.0,
    banner_scale: 1.3,
};

/// The least gap between a bar or a tray and the side of the stage.
const EDGE_MARGIN: f32 = 24.0;
/// How far behind the feet the sand meets the wall.
const HORIZON_RISE: f32 = 78.0;
/// How far below the top of the stage the names, the bars and the banner are.
const NAME_DROP: f32 = 28.0;
const BAR_DROP: f32 = 47.0;
const BANNER_GAP: f32 = 17.0;
/// How far from the middle the badges are, and the bars and the trays begin.
const BADGE_OUT: f32 = 66.0;
const BADGE_HALF_WIDTH: f32 = 25.0;
const TRAY_OUT: f32 = 20.0;
const NUMBER_RISE: Vec2 = vec2(0.0, 10.0);

pub fn measures(view: View) -> &'static Measures {
    match view {
        View::Panels => &WITH_PANELS,
        View::Presentation => &PRESENTING,
    }
}

pub fn layout(stage: Stage, fighters: [Duellist; 2]) -> Layout {
    let measures = measures(stage.view);
    let Measures { feet, badge_size, tray_bottom, sum_height, sum_text, total_text, die_pitch, .. } = *measures;
    let within_stage = |reach: f32| reach.min(stage.size.x / 2.0 - EDGE_MARGIN);
    let (bar_top, bar_end) = (stage.size.y - BAR_DROP, within_stage(measures.bar_reach));
    let bar_level = bar_top - measures.bar_height / 2.0;
    let spot = |Duellist { side, figure, .. }| {
        let puppet = Puppet { figure, side, feet: vec2(out(side, feet.x), feet.y), size: measures.puppet_size };
        let bar_start = BADGE_OUT + BADGE_HALF_WIDTH * badge_size;
        let hud = Hud::Overhead {
            name: vec2(out(side, bar_end), stage.size.y - NAME_DROP),
            bar: Rect::new(out(side, bar_end), bar_top, out(side, bar_start), bar_top - measures.bar_height),
            badge: vec2(out(side, BADGE_OUT), bar_level),
            badge_size,
        };
        vec![Spot { puppet, hud, depth: 0, number: puppet.top() + NUMBER_RISE }]
    };
    let tray = |side: Side| {
        let (end, top) = (within_stage(measures.tray_reach), tray_bottom + measures.tray_height);
        let rect = Rect::new(out(side, end), tray_bottom, out(side, TRAY_OUT), top);
        DiceTray { side, rect, sum_height, sum_text, total_text, die_pitch }
    };
    // A tall stage has half of its spare height above what is in its sky.
    let spare_height = stage.size.y - measures.least_size.y;
    let in_sky =
        |drop: f32, size: Vec2| Rect::from_center_size(stage.below_top(drop + (spare_height + size.y) / 2.0), size);
    Layout {
        fight: 0,
        spots: fighters.map(spot),
        trays: Side::BOTH.map(tray),
        horizon: feet.y + HORIZON_RISE,
        heading: vec2(0.0, bar_level),
        arithmetic: in_sky(measures.arithmetic_drop, measures.arithmetic_room),
        arithmetic_text: measures.arithmetic_text,
        has_board: stage.view == View::Presentation,
        banner: in_sky(BAR_DROP + measures.bar_height + BANNER_GAP, banner::FULL_SIZE * measures.banner_scale),
    }
}

/// The x that lies `distance` from the middle, on this side's half.
fn out(side: Side, distance: f32) -> f32 {
    -distance * facing(side)
}
