//! Where each character stands, and where everything else in a party battle goes.
//!
//! A side stands in one row, or in two. Each character has a cell in its row, as wide as its figure or its plate.

use bevy::prelude::*;

use super::moment::Member;
use super::plate_size;
use crate::game::art::rig;
use crate::game::battle::party::PartyRecord;
use crate::game::screen::View;
use crate::game::stage::banner;
use crate::game::stage::motion::facing;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::root::Stage;
use crate::rules::Side;
use crate::rules::rulebook::{HEALTH, PackedSlot};

/// Up to this many a side stand in one row.
const ROW_LENGTH: usize = 4;
/// The height that the heading and the order of turns take, and that a turn's arithmetic takes when presenting.
const TOP: f32 = 58.0;
const ARITHMETIC_HEIGHT: f32 = 70.0;

fn has_two_rows(record: &PartyRecord) -> bool {
    record.matchup.teams.iter().any(|team| team.members.len() > ROW_LENGTH)
}

/// The least room that the battle needs. The presentation view adds its arithmetic and its controls.
pub fn least_size(view: View, record: &PartyRecord) -> Vec2 {
    let presenting = if view == View::Presentation { Stage::CONTROLS_ROOM + ARITHMETIC_HEIGHT } else { 0.0 };
    vec2(920.0, if has_two_rows(record) { 400.0 } else { 320.0 } + presenting)
}

const MOST_WIDTH: f32 = 1160.0;
const MARGIN: f32 = 6.0;
const MARGIN_FOR_TAGS: f32 = 28.0;
/// Between the two sides, and how much further out a back row begins.
const LEAST_GAP: f32 = 44.0;
const STAGGER: f32 = 40.0;
const CELL_WIDTH: [f32; 2] = [88.0, 138.0];
/// Spare width goes between neighbours, up to this much, and then between the sides.
const MOST_SPACING: f32 = 44.0;
const PLATE_GAP: f32 = 6.0;
/// The height of the tallest figures, at size 1.
const TALLEST: f32 = 236.0;
const LARGEST_SIZE: f32 = 0.74;
/// Over a single row, for the tags of orders.
const HEADROOM: f32 = 34.0;
const MOST_ROW_HEIGHT: f32 = 210.0;
/// The share of any spare height that goes under the front row, so that a tall stage is not all sky.
const FOREGROUND_SHARE: f32 = 0.2;

/// One character on the stage.
pub struct Place {
    pub character: Entity,
    pub slot: PackedSlot,
    pub puppet: Puppet,
    pub plate: Rect,
    /// Whether there is no room over its head.
    pub is_crowded: bool,
}

/// The places on one stage.
#[derive(Component)]
pub struct Formation {
    /// From the furthest to the nearest.
    places: Vec<Place>,
    pub horizon: f32,
    pub banner: Rect,
    /// The highest level that is free for words.
    pub ceiling: f32,
}

/// A row of one side's characters.
struct Row<'a> {
    members: &'a [Member],
    side: Side,
    level: f32,
    /// The height that its figures may have.
    room: f32,
    stagger: f32,
    is_crowded: bool,
}

impl Formation {
    pub fn new(stage: Stage, record: &PartyRecord, members: &[Member]) -> Self {
        let is_presenting = stage.view == View::Presentation;
        let (floor, top) = if is_presenting { (Stage::CONTROLS_ROOM, TOP + ARITHMETIC_HEIGHT) } else { (0.0, TOP) };
        let (ceiling, two_rows) = (stage.size.y - top, has_two_rows(record));
        let under_feet = PLATE_GAP + plate_size::height_with_statuses(record);
        let spare = FOREGROUND_SHARE * (stage.size.y - least_size(stage.view, record).y).min(300.0);
        let front = floor + MARGIN + under_feet + spare;
        let row_height = ((ceiling - front + under_feet) / 2.0).min(MOST_ROW_HEIGHT);

        let mut rows = Vec::new();
        for own in members.chunk_by(|one, other| one.slot.side() == other.slot.side()) {
            let side = own[0].slot.side();
            if own.len() > ROW_LENGTH {
                let (near, far) = own.split_at(own.len().div_ceil(2));
                let row = |members, level, stagger| Row {
                    members,
                    side,
                    level,
                    room: row_height - under_feet - 2.0,
                    stagger,
                    is_crowded: true,
                };
                rows.extend([row(near, front, 0.0), row(far, front + row_height, STAGGER)]);
            } else {
                let level = front + if two_rows { 0.35 * row_height } else { 0.0 };
                rows.push(Row {
                    members: own,
                    side,
                    level,
                    room: ceiling - level - HEADROOM,
                    stagger: 0.0,
                    is_crowded: false,
                });
            }
        }

        let margin = if record.matchup.has_intentions() { MARGIN_FOR_TAGS } else { MARGIN };
        let mut places = spread(&rows, record, stage.size.x.min(MOST_WIDTH) - 2.0 * margin);
        places.sort_by(|one, other| other.puppet.feet.y.total_cmp(&one.puppet.feet.y));
        // Heads leave a low sky room for only half of the banner.
        let sky = stage.size.y - places.iter().map(|place| place.puppet.top().y).fold(0.0, f32::max);
        let banner_size = banner::FULL_SIZE * vec2(1.0, if sky > 1.4 * banner::FULL_SIZE.y { 1.0 } else { 0.5 });
        Self {
            places,
            horizon: front + if two_rows { row_height + 34.0 } else { 84.0 },
            banner: Rect::from_center_size(stage.below_top(0.62 * banner_size.y), banner_size),
            ceiling,
        }
    }

    /// Every character, from the furthest to the nearest.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The place of a character of this stage's battle.
    pub fn place(&self, slot: PackedSlot) -> &Place {
        self.places
            .iter()
            .find(|place| place.slot == slot)
            .expect("every character of a battle has a place on its stage")
    }

    pub fn puppet(&self, slot: PackedSlot) -> Puppet {
        self.place(slot).puppet
    }
}

/// How much larger than the rest each character is drawn. One with many times the usual health is plainly the boss.
fn statures(record: &PartyRecord) -> impl Fn(PackedSlot) -> f32 {
    let health = |slot| record.matchup.ceiling(record.state_after(0), slot, HEALTH);
    let mut everyone: Vec<_> = record.matchup.everyone.map(health).collect();
    everyone.sort_by(f64::total_cmp);
    move |slot| (health(slot) / everyone[(everyone.len() - 1) / 2] / 2.0).powf(0.6).clamp(1.0, 1.9) as f32
}

/// Gives everyone a cell across `width`, with figures as large as fit.
fn spread(rows: &[Row], record: &PartyRecord, width: f32) -> Vec<Place> {
    let stature = statures(record);
    // The others give way, so that a boss towers over them.
    let tallest =
        |row: &Row| row.members.iter().map(|it| rig::of(it.figure).height * stature(it.slot)).fold(TALLEST, f32::max);
    let most_scale =
        rows.iter().map(|row| row.room / if row.is_crowded { TALLEST } else { tallest(row) }).fold(f32::MAX, f32::min);
    let size = |row: &Row, member: &Member, scale: f32| {
        let wanted = scale.min(most_scale) * stature(member.slot);
        wanted.min(row.room / rig::of(member.figure).height)
    };
    let cell = |row: &Row, member: &Member, scale: f32| {
        let [left, right] = rig::of(member.figure).span();
        ((right - left) * size(row, member, scale)).max(CELL_WIDTH[0])
    };
    let side_width = |side: Side, scale: f32, spacing: f32| {
        let row_width =
            |row: &Row| row.stagger + row.members.iter().map(|it| cell(row, it, scale) + spacing).sum::<f32>();
        rows.iter().filter(|row| row.side == side).map(row_width).fold(0.0, f32::max)
    };
    let spare = |scale, spacing| {
        width - LEAST_GAP - Side::BOTH.map(|side| side_width(side, scale, spacing)).iter().sum::<f32>()
    };
    let largest = |most: f32, fits: &dyn Fn(f32) -> bool| {
        (1..=40).rev().map(|step| most * step as f32 / 40.0).find(|&it| fits(it)).unwrap_or(0.0)
    };
    let scale = largest(LARGEST_SIZE, &|scale| spare(scale, 2.0) >= 0.0);
    let spacing = largest(MOST_SPACING, &|spacing| spare(scale, spacing) >= 0.0);
    let gap = LEAST_GAP + 0.5 * spare(scale, spacing).max(0.0);
    let middle = (side_width(Side::First, scale, spacing) - side_width(Side::Second, scale, spacing)) / 2.0;

    let mut places = Vec::new();
    for row in rows {
        let (side, mut out) = (row.side, gap / 2.0 + row.stagger);
        let own_rows = rows.iter().filter(|it| it.side == side);
        let cells = own_rows.flat_map(|row| row.members.iter().map(move |it| cell(row, it, scale) + spacing));
        let plate_size =
            vec2(cells.fold(CELL_WIDTH[1], f32::min) - PLATE_GAP, plate_size::height(record, side)).floor();
        for member in row.members {
            let (size, cell) = (size(row, member, scale), cell(row, member, scale) + spacing);
            let (centre, [left, right]) = (middle - facing(side) * (out + cell / 2.0), rig::of(member.figure).span());
            let plate_size = plate_size
                .with_x((plate_size.x * stature(member.slot)).min(cell - PLATE_GAP).floor().max(plate_size.x));
            // It stands over its plate, as nearly as its cell allows.
            let shift = 0_f32.min(cell / 2.0 - right * size).max(-cell / 2.0 - left * size);
            places.push(Place {
                character: member.entity,
                slot: member.slot,
                puppet: Puppet {
                    figure: member.figure,
                    side,
                    feet: vec2(centre + shift * facing(side), row.level),
                    size,
                },
                plate: Rect::from_center_size(vec2(centre, row.level - PLATE_GAP - plate_size.y / 2.0), plate_size),
                is_crowded: row.is_crowded,
            });
            out += cell;
        }
    }
    places
}
