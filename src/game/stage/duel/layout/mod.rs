//! Where everything in a dice fight goes. One against one is laid out by [`pair`], and anything larger by [`ranks`].

mod pair;
mod ranks;

use bevy::prelude::*;

use super::moment::{Duellist, Moment};
use super::tray::DiceTray;
use crate::game::screen::View;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::root::{Stage, StageArea};
use crate::rules::Side;

/// The places on the stage of one fight.
#[derive(Component)]
pub struct Layout {
    pub fight: usize,
    pub spots: [Vec<Spot>; 2],
    pub trays: [DiceTray; 2],
    pub horizon: f32,
    /// Where the round's number goes.
    pub heading: Vec2,
    pub arithmetic: Rect,
    pub arithmetic_text: f32,
    /// Whether the arithmetic lies over more than sky, and so needs a board behind it.
    pub has_board: bool,
    pub banner: Rect,
}

/// One fighter's part of the stage.
#[derive(Clone, Copy)]
pub struct Spot {
    pub puppet: Puppet,
    pub hud: Hud,
    /// Higher is nearer.
    pub depth: u8,
    /// Where its damage is written.
    pub number: Vec2,
}

/// Where a fighter's name, CR and armor are.
#[derive(Clone, Copy)]
pub enum Hud {
    /// Along the top of the stage.
    Overhead { name: Vec2, bar: Rect, badge: Vec2, badge_size: f32 },
    /// At its feet.
    Plate(Rect),
}

impl Layout {
    /// `None` if there is next to no room.
    pub fn fitting(
        area: StageArea,
        view: View,
        moment: &Moment,
        fighters: &[Vec<Duellist>; 2],
    ) -> Option<(Stage, Self)> {
        if moment.is_pair() {
            let pair = [*fighters[Side::First].first()?, *fighters[Side::Second].first()?];
            Stage::fitting(area, view, pair::measures(view).least_size).map(|stage| (stage, pair::layout(stage, pair)))
        } else {
            let stage = Stage::fitting(area, view, ranks::measures(view).least_size)?;
            Some((stage, ranks::layout(stage, moment, fighters)))
        }
    }

    pub fn spot(&self, side: Side, place: usize) -> Spot {
        self.spots[side][place]
    }
}
