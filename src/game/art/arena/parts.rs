//! Pieces of SVG that the arenas share.

use super::shape::ArenaShape;
use crate::game::art::scatter;

/// A band across the arena, between two levels, that fades from one colour to another.
pub fn band(shape: ArenaShape, id: &str, [top, bottom]: [f32; 2], [from, to]: [&str; 2]) -> String {
    format!(
        r##"<linearGradient id="{id}" x2="0" y2="1"><stop stop-color="{from}"/><stop offset="1" stop-color="{to}"/></linearGradient>
        <rect y="{top}" width="{}" height="{}" fill="url(#{id})"/>"##,
        shape.width,
        bottom - top
    )
}

/// The ground, with the wall's shadow on it.
pub fn ground(shape: ArenaShape, colors: [&str; 2]) -> String {
    let (width, top) = (shape.width, shape.horizon as f32);
    band(shape, "ground", [top, shape.height as f32], colors)
        + &format!(r##"<rect y="{top}" width="{width}" height="7" fill="#14121f" fill-opacity=".18"/>"##)
}

/// A pool of light where the fighters stand.
pub fn ring(shape: ArenaShape, color: &str, opacity: f32) -> String {
    let (width, depth) = (shape.width as f32, shape.height as f32 - shape.horizon as f32);
    format!(
        r#"<ellipse cx="{}" cy="{}" rx="{}" ry="{}" fill="{color}" fill-opacity="{opacity}"/>"#,
        width / 2.0,
        shape.horizon as f32 + depth * 0.34,
        width * 0.45,
        depth * 0.26
    )
}

/// Something small, drawn around the origin, strewn over the ground about once in `spacing` units of width.
pub fn strewn(shape: ArenaShape, seed: usize, spacing: usize, thing: &str) -> String {
    let (width, top) = (shape.width as f32, shape.horizon as f32 + 12.0);
    let place = |index: usize| {
        let (x, y) = (scatter(seed, index) * width, top + scatter(seed + 1, index) * (shape.height as f32 - top));
        format!(r#"<g transform="translate({x} {y}) scale({})">{thing}</g>"#, 0.7 + 0.6 * scatter(seed + 2, index))
    };
    (0..shape.width as usize / spacing).map(place).collect()
}

/// `drawing` at each pillar, with its origin at the pillar's centre and at this level.
pub fn at_pillars(shape: ArenaShape, level: f32, drawing: impl Fn(usize) -> String) -> String {
    let place = |(index, x)| format!(r#"<g transform="translate({x} {level})">{}</g>"#, drawing(index));
    shape.pillars().enumerate().map(place).collect()
}

/// Each pillar's torch and the light around it. The stage adds the flames.
pub fn torches(shape: ArenaShape, length: f32) -> String {
    let light = r##"<radialGradient id="torch"><stop stop-color="#ffb347" stop-opacity=".42"/>
        <stop offset="1" stop-color="#ffb347" stop-opacity="0"/></radialGradient>"##;
    let torch = format!(
        r##"<circle cy="-10" r="50" fill="url(#torch)"/>
        <path d="M-2.5 {length}V0h5v{length}z" fill="#6b4430"/><path d="M-7 -1h14l-3 7h-8z" fill="#4a2d21"/>"##
    );
    light.to_owned() + &at_pillars(shape, shape.torch_level(), |_| torch.clone())
}

/// Darkens the top, where the stage writes.
pub fn gloom(shape: ArenaShape, color: &str) -> String {
    format!(
        r##"<linearGradient id="gloom" x2="0" y2="1"><stop stop-color="{color}" stop-opacity=".9"/>
        <stop offset="1" stop-color="{color}" stop-opacity=".1"/></linearGradient>
        <rect width="{}" height="{}" fill="url(#gloom)"/>"##,
        shape.width, shape.horizon
    )
}
