//! Design tokens: the type sizes, spacing and corners that every panel uses. Colours are in `game/palette.rs`.

use bevy_egui::egui::{FontFamily, FontId, Ui, Vec2};

/// The height of buttons and fields.
pub const ROW: f32 = 26.0;
/// The height of the buttons in a bar or a footer.
pub const TALL_ROW: f32 = 30.0;
/// The height of a line of small text.
pub const LINE: f32 = 18.0;

/// The sizes of text.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// Headings in capitals, and the axes of charts.
    Tiny,
    /// Notes and tables.
    Small,
    /// Links, switches and the titles of cards.
    Label,
    Body,
    /// Tabs, names and main buttons.
    Large,
    /// The titles of dialogs.
    Heading,
    Title,
    Display,
}

impl Size {
    fn points(self) -> f32 {
        match self {
            Self::Tiny => 11.0,
            Self::Small => 12.5,
            Self::Label => 13.0,
            Self::Body => 14.0,
            Self::Large => 15.0,
            Self::Heading => 18.0,
            Self::Title => 23.0,
            Self::Display => 30.0,
        }
    }
}

pub fn regular(size: Size) -> FontId {
    FontId::proportional(size.points())
}

pub fn bold(size: Size) -> FontId {
    FontId::new(size.points(), FontFamily::Name("bold".into()))
}

/// For formulas.
pub fn code() -> FontId {
    FontId::monospace(Size::Label.points())
}

/// The gaps between things.
pub mod gap {
    pub const TIGHT: f32 = 3.0;
    pub const NORMAL: f32 = 6.0;
    pub const WIDE: f32 = 10.0;
}

/// The radii of corners.
pub mod corner {
    /// Bars, cells and check boxes.
    pub const SMALL: u8 = 4;
    /// Buttons and fields.
    pub const CONTROL: u8 = 6;
    pub const CARD: u8 = 9;
    pub const DIALOG: u8 = 12;
}

/// How closely the rest of a `Ui` is laid out.
#[derive(Clone, Copy)]
pub enum Density {
    /// Lines of text and narrow columns, with nothing between them.
    Flush,
    /// Rows of small text.
    Table,
    /// Rows of controls.
    List,
    /// Tiles and buttons that must share a narrow row.
    Packed,
    /// A row of tall buttons.
    Bar,
    /// Cards and paragraphs.
    Page,
}

impl Density {
    pub fn apply(self, ui: &mut Ui) {
        let spacing = ui.spacing_mut();
        match self {
            Self::Flush => (spacing.item_spacing, spacing.interact_size.y) = (Vec2::new(2.0, 0.0), LINE),
            Self::Table => (spacing.item_spacing.y, spacing.interact_size.y) = (2.0, LINE),
            Self::List => spacing.item_spacing.y = gap::TIGHT,
            Self::Packed => (spacing.item_spacing, spacing.button_padding.x) = (Vec2::splat(gap::TIGHT), 4.0),
            Self::Bar => spacing.interact_size.y = TALL_ROW,
            Self::Page => spacing.item_spacing.y = gap::WIDE,
        }
    }
}
