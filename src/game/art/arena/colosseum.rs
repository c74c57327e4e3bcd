//! The colosseum at dusk, and its crowd.

use super::parts::{at_pillars, ground, ring, strewn, torches};
use super::shape::ArenaShape;
use crate::game::art::scatter;

const PEBBLE: &str = r##"<ellipse rx="4" ry="1.5" fill="#14121f" fill-opacity=".13"/>"##;

pub fn backdrop(shape: ArenaShape) -> String {
    [
        sky(shape),
        mountains(shape, 1, 96.0, "#5b3a66"),
        mountains(shape, 2, 62.0, "#43305a"),
        wall(shape),
        torches(shape, 24.0),
        ground(shape, ["#8a5a44", "#4a2f35"]),
        ring(shape, "#e0a568", 0.17),
        strewn(shape, 6, 12, PEBBLE),
    ]
    .concat()
}

fn sky(shape: ArenaShape) -> String {
    let (width, parapet) = (shape.width as f32, shape.parapet());
    let mut svg = format!(
        r##"<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#1a1633"/><stop offset=".5" stop-color="#3d2a5c"/>
        <stop offset="1" stop-color="#c9626c"/></linearGradient><rect width="{width}" height="{parapet}" fill="url(#sky)"/>"##
    );
    for star in 0..shape.width as usize / 10 {
        let (x, y) = (scatter(3, star) * width, scatter(4, star) * parapet * 0.65);
        let radius = 0.5 + scatter(5, star) * 0.7;
        svg += &format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#f1ead9" fill-opacity=".45"/>"##);
    }
    svg
}

fn mountains(shape: ArenaShape, seed: usize, height: f32, color: &str) -> String {
    const STEP: usize = 66;
    let (base, height) = (shape.parapet() + 2.0, height.min(shape.parapet() * 0.6));
    let peak = |index: usize| {
        let rise = if (index + seed).is_multiple_of(2) { 0.7 } else { 0.3 } + 0.3 * scatter(seed, index);
        format!("L{} {}", index * STEP, base - height * rise)
    };
    let ridge: String = (0..shape.width as usize / STEP + 2).map(peak).collect();
    format!(r#"<path d="M0 {base}{ridge}V{base}z" fill="{color}"/>"#)
}

fn wall(shape: ArenaShape) -> String {
    const GATE: &str = r##"<path d="M24 130V66a28 28 0 0 1 56 0v64z" fill="#1b1530"/>
        <path d="M38 130V42M52 130V38M66 130V42M24 76h56M24 102h56" stroke="#251d3b" stroke-width="3" fill="none"/>
        <path d="M-20 24h18m6 -7h20M-18 108h16m4 8h16" stroke="#352a4e" stroke-width="4"/>"##;
    let (width, top) = (shape.width, shape.parapet());
    format!(
        r##"<rect y="{top}" width="{width}" height="130" fill="#2c2342"/><rect y="{top}" width="{width}" height="10" fill="#3b3054"/>"##
    ) + &at_pillars(shape, top, |_| GATE.to_owned())
}

pub fn crowd(width: u32, row: u32) -> String {
    let seed = 10 + row as usize;
    let color = if row == 0 { "#30254a" } else { "#221a36" };
    let spectator = |index: usize| {
        let x = index as f32 * 15.0 + row as f32 * 7.0 + scatter(seed, index) * 5.0;
        let y = -19.0 + row as f32 * 5.0 - scatter(seed + 2, index) * 6.0;
        let arm = if scatter(seed + 4, index) > 0.8 { "m2 7l-3 -13l2.5 -1l4 12z" } else { "" };
        format!(
            r#"<circle cx="{x}" cy="{y}" r="4.2"/><path d="M{} {}v-1q0 -5 6 -5t6 5V8h-12zm0 -8{arm}"/>"#,
            x - 6.0,
            y + 9.0
        )
    };
    format!(r#"<g fill="{color}">{}</g>"#, (0..=width as usize / 15).map(spectator).collect::<String>())
}
