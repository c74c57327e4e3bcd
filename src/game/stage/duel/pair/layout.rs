//! Where everything in a duel goes, in each view.

use bevy::prelude::*;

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
    least_size: Vec2,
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
    pub badge_size: f32,
    /// The round's arithmetic: how far below the top it begins, and its room.
    arithmetic_drop: f32,
    arithmetic_room: Vec2,
    pub arithmetic_text: f32,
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

/// The places on one stage.
pub struct Layout {
    pub stage: Stage,
    pub measures: &'static Measures,
}

impl Layout {
    pub fn new(stage: Stage) -> Self {
        Self { stage, measures: measures(stage.view) }
    }

    pub fn least_size(view: View) -> Vec2 {
        measures(view).least_size
    }

    pub fn is_presenting(&self) -> bool {
        self.stage.view == View::Presentation
    }

    pub fn horizon(&self) -> f32 {
        self.measures.feet.y + HORIZON_RISE
    }

    pub fn puppet(&self, fighter: &Duellist) -> Puppet {
        let Measures { feet, puppet_size, .. } = *self.measures;
        Puppet {
            figure: fighter.figure,
            side: fighter.side,
            feet: vec2(out(fighter.side, feet.x), feet.y),
            size: puppet_size,
        }
    }

    pub fn bar(&self, side: Side) -> Rect {
        let top = self.stage.size.y - BAR_DROP;
        let inner = BADGE_OUT + BADGE_HALF_WIDTH * self.measures.badge_size;
        Rect::new(
            out(side, self.within_stage(self.measures.bar_reach)),
            top,
            out(side, inner),
            top - self.measures.bar_height,
        )
    }

    /// Over the outer end of the bar.
    pub fn name(&self, side: Side) -> Vec2 {
        vec2(out(side, self.within_stage(self.measures.bar_reach)), self.stage.size.y - NAME_DROP)
    }

    pub fn badge(&self, side: Side) -> Vec2 {
        vec2(out(side, BADGE_OUT), self.bar(side).center().y)
    }

    /// Between the badges, under the word "round".
    pub fn round_number(&self) -> Vec2 {
        vec2(0.0, self.bar(Side::First).center().y)
    }

    pub fn round_word(&self) -> Vec2 {
        self.stage.below_top(NAME_DROP)
    }

    pub fn tray(&self, side: Side) -> DiceTray {
        let Measures { tray_reach, tray_bottom, tray_height, sum_height, sum_text, total_text, die_pitch, .. } =
            *self.measures;
        let rect = Rect::new(
            out(side, self.within_stage(tray_reach)),
            tray_bottom,
            out(side, TRAY_OUT),
            tray_bottom + tray_height,
        );
        DiceTray { side, rect, sum_height, sum_text, total_text, die_pitch }
    }

    /// The room for the round's arithmetic.
    pub fn arithmetic(&self) -> Rect {
        self.in_sky(self.measures.arithmetic_drop, self.measures.arithmetic_room)
    }

    pub fn banner(&self) -> Rect {
        self.in_sky(BAR_DROP + self.measures.bar_height + BANNER_GAP, banner::FULL_SIZE * self.measures.banner_scale)
    }

    /// A rectangle `drop` below the top. A tall stage has half of its spare height above it.
    fn in_sky(&self, drop: f32, size: Vec2) -> Rect {
        let spare_height = self.stage.size.y - self.measures.least_size.y;
        Rect::from_center_size(self.stage.below_top(drop + (spare_height + size.y) / 2.0), size)
    }

    fn within_stage(&self, reach: f32) -> f32 {
        reach.min(self.stage.size.x / 2.0 - EDGE_MARGIN)
    }
}

fn measures(view: View) -> &'static Measures {
    match view {
        View::Panels => &WITH_PANELS,
        View::Presentation => &PRESENTING,
    }
}

/// The x that lies `distance` from the middle, on this side's half.
fn out(side: Side, distance: f32) -> f32 {
    -distance * facing(side)
}
