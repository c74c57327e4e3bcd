//! A vault of pointed arches and tombs.

use super::parts::{at_pillars, band, gloom, ground, ring, strewn, torches};
use super::shape::ArenaShape;
use crate::game::art::scatter;

const BONE: &str =
    r##"<path d="M-7 1l14 -3M-8 -1v3M7 -4l1 3" stroke="#cfd0c0" stroke-opacity=".3" stroke-width="2.5"/>"##;
const SKULL: &str = r##"<path d="M-4 0v-3q-4 -2 -4 -7q0 -7 8 -7t8 7q0 5 -4 7v3z" fill="#8f9a9c"/>
    <path d="M-5.5 -11h4v4h-4zM1.5 -11h4v4h-4z" fill="#161c2b"/>"##;

pub fn backdrop(shape: ArenaShape) -> String {
    [
        band(shape, "wall", [0.0, shape.horizon as f32 + 1.0], ["#232b40", "#36425a"]),
        masonry(shape),
        arches(shape),
        columns(shape),
        gloom(shape, "#131726"),
        ground(shape, ["#56647a", "#2a3047"]),
        flagstones(shape),
        ring(shape, "#8fe0d2", 0.1),
        strewn(shape, 70, 80, BONE),
        torches(shape, 24.0),
    ]
    .concat()
}

/// Only some of the blocks are picked out.
fn masonry(shape: ArenaShape) -> String {
    const BLOCK: [usize; 2] = [44, 22];
    let across = shape.width as usize / BLOCK[0] + 1;
    let block = |index: usize| {
        let (column, row) = (index % across, index / across);
        format!("M{} {}h41v19h-41z", column * BLOCK[0] + row % 2 * BLOCK[0] / 2, row * BLOCK[1])
    };
    let blocks = (0..across * (shape.horizon as usize / BLOCK[1])).filter(|&index| scatter(73, index) < 0.3);
    format!(r##"<path d="{}" fill="#8fa3c0" fill-opacity=".09"/>"##, blocks.map(block).collect::<String>())
}

/// Between the pillars, tombs and shelves of skulls take turns.
fn arches(shape: ArenaShape) -> String {
    let upright = (shape.horizon as f32 * 0.38).clamp(70.0, 150.0);
    let tomb = r##"<ellipse cy="-46" rx="52" ry="40" fill="#5fd0b8" fill-opacity=".07"/>
        <path d="M-44 0v-28h88v28z" fill="#3d4a62"/><path d="M-50 -28v-7l10 -7h80l10 7v7z" fill="#52617c"/>
        <path d="M-30 -19h60M-22 -11h44" stroke="#2b354b" stroke-width="3"/>
        <path d="M-26 -42v-13h5v13zM-16 -42v-8h5v8z" fill="#a9b0a8"/><path d="M-23.5 -64q5 7 0 8q-5 -1 0 -8zM-13.5 -58q4 6 0 7q-4 -1 0 -7z" fill="#8fe0d2"/>"##;
    let skull = |place: i32| {
        format!(r#"<g transform="translate({} {})">{SKULL}</g>"#, place % 5 * 22 - 44, -20 - place / 5 * 32)
    };
    at_pillars(shape, shape.horizon as f32, |index| {
        let skulls = (0..10).filter(|&place| scatter(74 + index, place as usize) < 0.7).map(skull);
        let shelves = r##"<path d="M-62 -20h124v5h-124zM-62 -52h124v5h-124z" fill="#3d4a62"/>"##;
        let inside = if index % 2 == 0 { tomb.to_owned() } else { skulls.collect::<String>() + shelves };
        format!(
            r##"<g transform="translate({} 0)"><path d="M-66 4v-{upright}q0 -50 66 -78q66 28 66 78v{upright}" fill="#161c2b" stroke="#485672" stroke-width="9"/>{inside}</g>"##,
            shape.bay() / 2.0
        )
    })
}

fn columns(shape: ArenaShape) -> String {
    let height = shape.horizon;
    at_pillars(shape, height as f32, |index| {
        format!(
            r##"<path d="M-19 0v-{height}h38v{height}z" fill="#414e69"/><path d="M-19 0v-{height}h11v{height}z" fill="#313b53"/>
            <path d="M-26 0v-14l7 -8h38l7 8v14zM-19 -128l-7 -8v-8h52v8l-7 8z" fill="#52617c"/>
            <path d="M44 -{height}v{}" stroke="#66738c" stroke-width="4" stroke-dasharray="5 7"/>"##,
            height as f32 * (0.2 + 0.25 * scatter(90, index))
        )
    })
}

/// The rows grow towards the viewer.
fn flagstones(shape: ArenaShape) -> String {
    let (width, mut joints) = (shape.width as f32, String::new());
    let (mut level, mut depth, mut is_staggered) = (shape.horizon as f32, 13.0, false);
    while level < shape.height as f32 {
        let length = 5.0 * depth;
        for stone in 0..=(width / length) as usize {
            joints += &format!("M{} {level}v{depth}", (stone as f32 + if is_staggered { 0.5 } else { 0.0 }) * length);
        }
        (level, depth, is_staggered) = (level + depth, depth * 1.25, !is_staggered);
        joints += &format!("M0 {level}h{width}");
    }
    format!(r##"<path d="{joints}" stroke="#14121f" stroke-opacity=".17" stroke-width="2"/>"##)
}
