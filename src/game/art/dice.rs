//! The faces of a die.

use crate::game::palette::{self, css};
use crate::rules::{Die, Side, Stat};

/// The width of a die in stage units.
pub const DIE_SIZE: f32 = 44.0;

/// Where the pips of a face sit, on a grid from -1 to 1.
fn pips(face: Die) -> &'static [(i8, i8)] {
    match face.get() {
        1 => &[(0, 0)],
        2 => &[(-1, -1), (1, 1)],
        3 => &[(-1, -1), (0, 0), (1, 1)],
        4 => &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
        5 => &[(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
        _ => &[(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
    }
}

pub(super) fn die(face: Option<Die>, side: Side) -> String {
    let (edge, shade) = (css(palette::side(side)), css(palette::side_shade(side)));
    let fill = if face.is_some() { "#fbf5e6" } else { "#3a2c40" };
    let mut svg = format!(
        r#"<rect x="-22" y="-18" width="44" height="44" rx="9" fill="{shade}"/>
        <rect x="-21" y="-21" width="42" height="42" rx="8" fill="{fill}" stroke="{edge}" stroke-width="2"/>"#
    );
    for (x, y) in face.map_or(&[][..], pips) {
        svg += &format!(r##"<circle cx="{}" cy="{}" r="4.2" fill="#14121f"/>"##, x * 11, y * 11);
    }
    if face.is_none() {
        svg += &format!(r#"<path d="M0 -8l8 8l-8 8l-8 -8z" fill="{shade}"/>"#);
    }
    svg
}
