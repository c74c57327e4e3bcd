//! Files dropped on the window, and text pasted outside any field.

use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Event, LayerId, Order};

use super::file_dialog::read_clipboard;
use super::prelude::*;
use super::{PanelSystems, shortcuts};
use crate::game::notices::Notices;
use crate::game::storage::{FileRequest, ProjectWork};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PasteClicked>()
        .add_systems(EguiPrimaryContextPass, (take_drops, take_pastes).in_set(PanelSystems::Overlays));
}

/// Asks for whatever text is on the clipboard to be opened.
#[derive(Message)]
pub struct PasteClicked;

fn take_drops(
    ui: Res<WindowUi>,
    mut files: MessageWriter<FileRequest>,
    mut notices: ResMut<Notices>,
    projects: Res<ProjectWork>,
) {
    let (is_hovering, dropped) =
        ui.input(|input| (!input.raw.hovered_files.is_empty(), input.raw.dropped_files.clone()));
    if is_hovering || projects.is_opening() {
        let (painter, window) = (ui.layer_painter(LayerId::new(Order::Tooltip, Id::new("drop"))), ui.viewport_rect());
        painter.rect_filled(window, 0, palette::INK.gamma_multiply(0.92));
        painter.text(
            window.center(),
            Align2::CENTER_CENTER,
            if is_hovering {
                "Drop a spreadsheet, a rulebook, a replay or an RPG Maker project"
            } else {
                "Reading the project…"
            },
            bold(Size::Heading),
            palette::ACCENT,
        );
    }
    if let Some(file) = dropped.first() {
        files.write(FileRequest::Open(file.path().to_owned()));
    }
    if dropped.len() > 1 {
        notices.tell("Only the first file was opened. Drop them one at a time.");
    }
}

fn take_pastes(
    ui: Res<WindowUi>,
    mut clicks: MessageReader<PasteClicked>,
    mut clipboard: Option<ResMut<EguiClipboard>>,
    mut files: MessageWriter<FileRequest>,
) {
    let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    if clicks.read().count() > 0 {
        files.write_batch(read_clipboard(clipboard.as_deref_mut()));
    } else if !ui.text_edit_focused() && !shortcuts::is_covered(&ui) {
        files.write_batch(ui.input(|input| input.events.iter().find_map(pasted)).map(FileRequest::Paste));
    }
}
