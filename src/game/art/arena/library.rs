//! A reading room, with shelves up into the dark.

use super::parts::{at_pillars, band, gloom, ground, strewn, torches};
use super::shape::ArenaShape;
use crate::game::art::scatter;

const LOOSE_PAGE: &str = r##"<path d="M-9 2l5 -5h13l-4 5z" fill="#e6dcc3" fill-opacity=".3"/>"##;
const SPINES: [&str; 6] = ["#7a3f45", "#4a5a72", "#8a6a42", "#4b6650", "#5d4570", "#8c7c66"];
const SHELF_HEIGHT: f32 = 42.0;
/// The panelling under the lowest shelf.
const PLINTH: f32 = 26.0;

pub fn backdrop(shape: ArenaShape) -> String {
    [
        band(shape, "wall", [0.0, shape.horizon as f32 + 1.0], ["#1f1622", "#2e1f27"]),
        shelves(shape),
        ladders_and_columns(shape),
        gloom(shape, "#1a1220"),
        ground(shape, ["#7a5238", "#3f2929"]),
        floorboards(shape),
        rug(shape),
        strewn(shape, 50, 90, LOOSE_PAGE),
        torches(shape, 24.0),
    ]
    .concat()
}

fn shelves(shape: ArenaShape) -> String {
    let (width, lowest) = (shape.width, shape.horizon as f32 - PLINTH);
    let shelf = |row: usize| {
        let level = lowest - row as f32 * SHELF_HEIGHT;
        books(shape, row, level) + &format!(r##"<rect y="{level}" width="{width}" height="5" fill="#553828"/>"##)
    };
    let plinth = format!(r##"<rect y="{lowest}" width="{width}" height="{}" fill="#402a22"/>"##, PLINTH + 1.0);
    plinth + &(0..(lowest / SHELF_HEIGHT).ceil() as usize).map(shelf).collect::<String>()
}

/// One shelf's books, as a path for each colour.
fn books(shape: ArenaShape, row: usize, level: f32) -> String {
    const GAP_SHARE: f32 = 0.1;
    let (mut spines, mut x) = (SPINES.map(|_| String::new()), 0.0);
    for book in 0.. {
        let random = |seed: usize| scatter(seed + 10 * row, book);
        let (thickness, height) = (7.0 + 7.0 * random(53), 22.0 + 12.0 * random(54));
        if random(55) > GAP_SHARE {
            spines[(random(56) * SPINES.len() as f32) as usize] +=
                &format!("M{x} {level}v-{height}h{thickness}v{height}z");
        }
        x += thickness + 1.2;
        if x > shape.width as f32 {
            break;
        }
    }
    spines
        .iter()
        .zip(SPINES)
        .map(|(path, color)| format!(r#"<path d="{path}" fill="{color}" fill-opacity=".7"/>"#))
        .collect()
}

fn ladders_and_columns(shape: ArenaShape) -> String {
    const RUNG_STEP: usize = 20;
    let height = shape.horizon;
    let rungs: String = (1..height as usize / RUNG_STEP).map(|rung| format!("M0 -{}h26", rung * RUNG_STEP)).collect();
    at_pillars(shape, height as f32, |index| {
        let column = format!(
            r##"<path d="M-17 0v-{height}h34v{height}z" fill="#4a3026"/><path d="M7 0v-{height}h10v{height}z" fill="#5e3e2d"/>
            <path d="M-23 0v-30h46v30zM-21 -150v-9h42v9z" fill="#6b4430"/>"##
        );
        let ladder = format!(
            r##"<path transform="translate(46 0) skewX(-7)" d="M0 0v-{height}M26 0v-{height}{rungs}" stroke="#7d5638" stroke-width="4" fill="none"/>"##
        );
        if index % 3 == 1 { column + &ladder } else { column }
    })
}

/// They run towards a point far behind the wall.
fn floorboards(shape: ArenaShape) -> String {
    const BOARD: f32 = 46.0;
    let (middle, spread) = (shape.width as f32 / 2.0, 1.0 + (shape.height as f32 - shape.horizon as f32) / 260.0);
    let each_way = (middle / BOARD) as i32;
    let joint = |board: i32| {
        let out = board as f32 * BOARD;
        format!("M{} {}L{} {}", middle + out, shape.horizon, middle + out * spread, shape.height)
    };
    let joints: String = (-each_way..=each_way).map(joint).collect();
    format!(r##"<path d="{joints}" stroke="#14121f" stroke-opacity=".16" stroke-width="2"/>"##)
}

fn rug(shape: ArenaShape) -> String {
    let (width, depth) = (shape.width as f32, shape.height as f32 - shape.horizon as f32);
    let oval = |share: f32, paint: &str| {
        format!(r#"<ellipse rx="{}" ry="{}" {paint}/>"#, width * 0.45 * share, depth * 0.3 * share)
    };
    format!(
        r#"<g transform="translate({} {})">{}{}{}</g>"#,
        width / 2.0,
        shape.horizon as f32 + depth * 0.42,
        oval(1.0, r##"fill="#7c3f43""##),
        oval(0.92, r##"fill="none" stroke="#c9973a" stroke-opacity=".45" stroke-width="2.5" stroke-dasharray="14 9""##),
        oval(0.5, r##"fill="#8d4c48""##)
    )
}
