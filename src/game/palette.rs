//! Every colour of the panels and the stage's read-outs, named by role.

use bevy_egui::egui::Color32;

use crate::rules::Side;

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The darkest surface: bars, wells and outlines.
pub const INK: Color32 = hex(0x14121f);
pub const PANEL: Color32 = hex(0x1d1a2c);
pub const CARD: Color32 = hex(0x242038);
/// Buttons and fields.
pub const CONTROL: Color32 = hex(0x322d4d);
pub const HOVER: Color32 = hex(0x3e375f);
pub const SELECTION: Color32 = hex(0x5a4d96);
pub const TEXT: Color32 = hex(0xf1ead9);
pub const MUTED: Color32 = hex(0xb5afcc);
pub const ACCENT: Color32 = hex(0xffd166);
pub const DANGER: Color32 = hex(0xff8a7e);
pub const GOOD: Color32 = hex(0x7ddf9a);
/// House rules and other special rules.
pub const RULE: Color32 = hex(0xd0b0ff);
pub const STEEL: Color32 = hex(0xc9d2e3);
/// Sparks, and the trail of a draining bar.
pub const FLASH: Color32 = hex(0xfff3d6);

/// Dims what is behind a dialog.
pub const BACKDROP: Color32 = Color32::from_black_alpha(170);
/// Lightens a filled button under the pointer.
pub const SHEEN: Color32 = Color32::from_rgba_premultiplied(36, 36, 36, 36);

pub const FIRE: Color32 = hex(0xffb347);
/// The top of the arena wall.
pub const PARAPET: Color32 = hex(0x3b3054);

/// Amber for the first side, blue for the second.
pub fn side(side: Side) -> Color32 {
    [hex(0xf29e38), hex(0x4fb3e8)][side]
}

/// The colour of a pool other than health.
pub fn pool(pool: usize) -> Color32 {
    [hex(0x3fae94), hex(0x8f6fe8), hex(0xc9628f)][pool % 3]
}

/// The darker of a side's two tones.
pub fn side_shade(side: Side) -> Color32 {
    [hex(0xb9661b), hex(0x2a72a8)][side]
}

/// A colour as SVG writes it.
pub fn css(color: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", color.r(), color.g(), color.b())
}
