//! A moonlit clearing among pines.

use super::parts::{at_pillars, band, ground, ring, strewn, torches};
use super::shape::ArenaShape;
use crate::game::art::scatter;

const TUFT: &str = r##"<path d="M-6 0l-3 -9l6 6l2 -11l3 11l6 -7l-2 10z" fill="#5f8f5e" fill-opacity=".45"/>"##;
const TOADSTOOL: &str = r##"<path d="M-1.5 0v-6h3v6z" fill="#a9a88f"/><path d="M-6 -5q6 -10 12 0z" fill="#b0585a"/>"##;

pub fn backdrop(shape: ArenaShape) -> String {
    let horizon = shape.horizon as f32;
    [
        band(shape, "sky", [0.0, horizon + 1.0], ["#101c2c", "#3f7d78"]),
        moon(shape),
        pines(shape, 20, 190.0, "#2c5a5e"),
        pines(shape, 23, 135.0, "#1f444b"),
        trunks(shape),
        leaves(shape, 26, 4.0, 46.0, "#10242a"),
        leaves(shape, 29, horizon + 4.0, 30.0, "#1c3d38"),
        ground(shape, ["#3f6647", "#1f3631"]),
        ring(shape, "#b5c98a", 0.16),
        strewn(shape, 32, 22, TUFT),
        strewn(shape, 35, 130, TOADSTOOL),
        fireflies(shape),
        torches(shape, 76.0),
    ]
    .concat()
}

fn moon(shape: ArenaShape) -> String {
    format!(
        r##"<g transform="translate({} {})" fill="#dfeee0"><circle r="58" fill-opacity=".05"/><circle r="40" fill-opacity=".07"/>
        <circle r="25" fill-opacity=".6"/><g fill="#a9c4b8"><circle cx="-8" cy="-6" r="5"/><circle cx="8" cy="9" r="3.5"/></g></g>"##,
        shape.width as f32 - 62.0,
        (shape.horizon as f32 - 210.0).max(104.0)
    )
}

fn pines(shape: ArenaShape, seed: usize, height: f32, color: &str) -> String {
    const STEP: f32 = 44.0;
    let pine = |index: usize| {
        let x = STEP * (index as f32 + scatter(seed, index) - 0.5);
        let size = height.min(shape.horizon as f32 * 0.7) / 100.0 * (0.7 + 0.3 * scatter(seed + 1, index));
        format!(
            r#"<path transform="translate({x} {}) scale({size})" d="M0 -100l12 28h-6l15 28h-8l19 44h-64l19 -44h-8l15 -28h-6z"/>"#,
            shape.horizon
        )
    };
    format!(r#"<g fill="{color}">{}</g>"#, (0..(shape.width as f32 / STEP) as usize + 2).map(pine).collect::<String>())
}

/// A great tree behind each torch.
fn trunks(shape: ArenaShape) -> String {
    let top = -(shape.horizon as f32);
    at_pillars(shape, shape.horizon as f32, |index| {
        let (lean, fork) = (24.0 * (scatter(38, index) - 0.5), top * (0.55 + 0.2 * scatter(39, index)));
        let reach = if index % 2 == 0 { 74 } else { -74 };
        format!(
            r##"<path d="M{} {fork}q{reach} -14 {reach} {fork}" fill="none" stroke="#1a2f35" stroke-width="12"/>
            <path d="M-44 0q22 -14 24 -60L{} {top}h34L20 -60q2 46 26 60z" fill="#1a2f35"/>
            <path d="M24 0q-16 -20 -16 -60L{} {top}h10L20 -60q2 46 26 60z" fill="#27444a"/>"##,
            lean * 0.6,
            lean - 17.0,
            lean + 7.0
        )
    })
}

/// A row of rounded foliage along a level.
fn leaves(shape: ArenaShape, seed: usize, level: f32, size: f32, color: &str) -> String {
    let clump = |index: usize| {
        let (x, radius) =
            (size * (index as f32 + scatter(seed, index) - 0.5), size * (0.6 + 0.5 * scatter(seed + 1, index)));
        format!(r#"<ellipse cx="{x}" cy="{level}" rx="{}" ry="{radius}" fill="{color}"/>"#, radius * 1.3)
    };
    (0..(shape.width as f32 / size) as usize + 2).map(clump).collect()
}

fn fireflies(shape: ArenaShape) -> String {
    let firefly = |index: usize| {
        let (x, y) = (scatter(41, index) * shape.width as f32, shape.horizon as f32 - 130.0 * scatter(42, index));
        format!(r#"<circle cx="{x}" cy="{y}" r="4.5" fill-opacity=".12"/><circle cx="{x}" cy="{y}" r="1.3"/>"#)
    };
    format!(r##"<g fill="#e4f59a">{}</g>"##, (0..shape.width as usize / 45).map(firefly).collect::<String>())
}
