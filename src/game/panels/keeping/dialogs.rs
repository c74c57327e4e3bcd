//! Files in and out: the file dialog, dropped files and pasted cells.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Align2, Color32, Event, Id, LayerId, Order, Ui};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icon;

use super::Library;
use super::import::Import;
use crate::files::disk;
use crate::files::replay::Replay;
use crate::game::palette;
use crate::game::panels::job::Job;
use crate::game::panels::shortcuts;
use crate::game::panels::theme::bold;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileRequest>();
}

/// What a panel can ask to have done with a file.
#[derive(Message, Clone)]
pub enum FileRequest {
    /// Ask for a spreadsheet or a replay, and open it.
    Choose,
    Open(PathBuf),
    /// Import the cells on the clipboard.
    Paste,
    /// Ask where to save these bytes.
    Save {
        name: String,
        bytes: Vec<u8>,
    },
}

impl FileRequest {
    /// Asks where to save a battle.
    pub fn save_replay(replay: &Replay) -> Self {
        let [first, second] =
            replay.names().map(|name| name.as_str().replace(|c: char| !c.is_alphanumeric() && c != ' ', ""));
        Self::Save { name: format!("{first} vs {second}.json"), bytes: replay.to_bytes() }
    }
}

/// Whatever is open, or being opened.
#[derive(Default)]
pub(super) struct Dialogs {
    /// With the bytes to save, if it is not for opening.
    dialog: Option<(FileDialog, Option<Vec<u8>>)>,
    last_folder: Option<PathBuf>,
    import: Option<Import>,
    replay: Option<Job<Result<Replay, String>>>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut requests: MessageReader<FileRequest>,
    mut library: ResMut<Library>,
    mut clipboard: Option<ResMut<EguiClipboard>>,
    mut dialogs: Local<Dialogs>,
) {
    for request in requests.read() {
        // The key that asked for a dialog must not be typed into it.
        ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
        match request {
            FileRequest::Choose => dialogs.ask(None),
            FileRequest::Save { name, bytes } => dialogs.ask(Some((name, bytes.clone()))),
            FileRequest::Open(path) => dialogs.open(path),
            FileRequest::Paste => match clipboard.as_mut().and_then(|clipboard| clipboard.get_text()) {
                Some(text) => dialogs.import = Some(Import::paste(text)),
                None => library
                    .notices
                    .problem("the clipboard holds no text. Copy some cells, with their header row, first."),
            },
        }
    }
    dialogs.take_drops_and_pastes(ui, &mut library);
    dialogs.show_file_dialog(ui, &mut library);
    shortcuts::hold(ui, dialogs.dialog.is_some());
    dialogs.import.take_if(|import| import.show(ui, &mut library));
    match dialogs.replay.as_mut().and_then(Job::poll) {
        Some(Ok(replay)) => commands.queue(move |world: &mut World| crate::game::panels::watch(world, &replay)),
        Some(Err(problem)) => library.notices.problem(problem),
        None => {}
    }
}

impl Dialogs {
    fn open(&mut self, path: &Path) {
        let path = path.to_owned();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.replay =
                Some(Job::start(move |_| Replay::open(&path).map_err(|error| format!("\"{name}\": {error}"))));
        } else {
            self.import = Some(Import::open(path));
        }
    }

    fn take_drops_and_pastes(&mut self, ui: &Ui, library: &mut Library) {
        let (is_hovering, dropped) =
            ui.input(|input| (!input.raw.hovered_files.is_empty(), input.raw.dropped_files.clone()));
        if is_hovering {
            let (painter, window) =
                (ui.layer_painter(LayerId::new(Order::Tooltip, Id::new("drop"))), ui.viewport_rect());
            painter.rect_filled(window, 0, palette::INK.gamma_multiply(0.92));
            painter.text(
                window.center(),
                Align2::CENTER_CENTER,
                "Drop a spreadsheet or a replay",
                bold(26.0),
                palette::ACCENT,
            );
        }
        if let Some(file) = dropped.first() {
            self.open(file.path());
        }
        if dropped.len() > 1 {
            library.notices.tell("Only the first file was opened. Drop them one at a time.");
        }
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        if !ui.text_edit_focused()
            && self.dialog.is_none()
            && let Some(text) = ui.input(|input| input.events.iter().find_map(pasted))
        {
            self.import = Some(Import::paste(text));
        }
    }

    /// Opens the dialog: for saving, if it is given a name and bytes.
    fn ask(&mut self, saving: Option<(&str, Vec<u8>)>) {
        let mut dialog = themed_dialog();
        if let Some(folder) = &self.last_folder {
            dialog = dialog.initial_directory(folder.clone());
        }
        if let Some((name, _)) = &saving {
            dialog = dialog.title("Save as").default_file_name(name);
            dialog.save_file();
        } else {
            const FILTER: &str = "Ironroll reads";
            let extensions = vec!["csv", "tsv", "txt", "xlsx", "ods", "json"];
            dialog = dialog
                .title("Open a spreadsheet or a replay")
                .add_file_filter_extensions(FILTER, extensions)
                .default_file_filter(FILTER);
            dialog.pick_file();
        }
        self.dialog = Some((dialog, saving.map(|(_, bytes)| bytes)));
    }

    fn show_file_dialog(&mut self, ui: &Ui, library: &mut Library) {
        let Some((mut dialog, bytes)) = self.dialog.take() else { return };
        match (dialog.update(ui.ctx()).state().clone(), bytes) {
            (DialogState::Open, bytes) => self.dialog = Some((dialog, bytes)),
            (DialogState::Picked(path), bytes) => {
                self.last_folder = path.parent().map(Path::to_owned);
                match bytes.map(|bytes| disk::write(&path, &bytes)) {
                    None => self.open(&path),
                    Some(Ok(())) => library.notices.tell(format!("Saved {}", path.display())),
                    Some(Err(error)) => {
                        library.notices.problem(format!("cannot save {}: {}", path.display(), error.kind()))
                    }
                }
            }
            _ => {}
        }
    }
}

/// Drawn by egui, so it needs no desktop portal.
fn themed_dialog() -> FileDialog {
    let mut dialog = FileDialog::new()
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([820.0, 480.0])
        .modal_overlay_color(Color32::from_black_alpha(170))
        .show_pinned_folders(false)
        .show_devices(false)
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        .parent_directory_icon(icon::ARROW_UP)
        .back_icon(icon::ARROW_LEFT)
        .forward_icon(icon::ARROW_RIGHT)
        .new_folder_icon(icon::FOLDER_PLUS)
        .menu_icon(icon::LIST)
        .search_icon(icon::MAGNIFYING_GLASS)
        .path_edit_icon(icon::PENCIL_SIMPLE);
    let labels = dialog.labels_mut();
    [labels.open_button, labels.save_button, labels.cancel_button] = ["Open", "Save", "Cancel"].map(str::to_owned);
    dialog
}
