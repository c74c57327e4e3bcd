//! What nearly every panel uses: Bevy's prelude, egui's common types, the design tokens, layouts and widgets.

pub use bevy::ecs::system::SystemParam;
pub use bevy::prelude::*;
pub use bevy_egui::EguiPrimaryContextPass;
// Where Bevy has the same name, such as `Rect`, a panel means egui's.
pub use bevy_egui::egui::{
    Align, Align2, Button, Color32, Frame, Id, Key, Label, Margin, Modifiers, Panel, Popup, Rect, Response, RichText,
    ScrollArea, Sense, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
pub use egui_phosphor::regular as icon;

pub use super::layout::*;
pub use super::shortcuts::{pressed, submitted};
pub use super::text::*;
pub use super::tokens::*;
pub use super::widgets::*;
pub(super) use crate::game::palette;
pub use crate::game::platform::{IN_BROWSER, WindowUi};
pub use crate::game::tasks::calculation::Calculation;
pub use crate::report::chance::percent;
pub use crate::rules::Side;
