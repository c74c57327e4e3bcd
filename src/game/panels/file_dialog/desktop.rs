//! The dialog that picks a file to open or to save.

use std::path::{Path, PathBuf};

use bevy_egui::EguiClipboard;
use bevy_egui::egui::Event;
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::{ChooseFile, EXTENSIONS, WORK_FILE};
use crate::files::{disk, share};
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::game::storage::FileRequest;

/// The request to open what is on the clipboard.
pub fn read_clipboard(clipboard: Option<&mut EguiClipboard>) -> Option<FileRequest> {
    Some(FileRequest::Paste(clipboard.and_then(EguiClipboard::get_text).unwrap_or_default()))
}

pub struct OpenDialog {
    dialog: FileDialog,
    purpose: ChooseFile,
}

pub fn show(
    ui: Res<WindowUi>,
    mut requests: ResMut<Messages<ChooseFile>>,
    mut files: MessageWriter<FileRequest>,
    mut open: Local<Option<OpenDialog>>,
    mut last_folder: Local<Option<PathBuf>>,
) {
    if let Some(purpose) = requests.drain().last() {
        // The key that asked for the dialog must not be typed into it.
        ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
        *open = Some(OpenDialog { dialog: dialog_for(&purpose, last_folder.clone()), purpose });
    }
    if let Some(OpenDialog { mut dialog, purpose }) = open.take() {
        match dialog.update(ui.ctx()).state().clone() {
            DialogState::Open => *open = Some(OpenDialog { dialog, purpose }),
            DialogState::Picked(path) => {
                *last_folder = path.parent().map(Path::to_owned);
                files.write(purpose.request(path));
            }
            _ => {}
        }
    }
    shortcuts::hold(&ui, open.is_some());
}

fn dialog_for(purpose: &ChooseFile, folder: Option<PathBuf>) -> FileDialog {
    const FILTER: &str = "Ironroll reads";
    let mut dialog = themed_dialog();
    if let Some(folder) = folder {
        dialog = dialog.initial_directory(folder);
    }
    match purpose {
        ChooseFile::Save { name, .. } => {
            dialog = dialog.title("Save as").default_file_name(name);
            dialog.save_file();
        }
        ChooseFile::SaveWork => {
            dialog = dialog.title("Save all your work as").default_file_name(WORK_FILE);
            dialog.save_file();
        }
        ChooseFile::OpenWork => {
            let is_ours = |path: &Path| disk::extension(path).is_some_and(|it| it == share::EXTENSION);
            dialog = dialog
                .title("Open saved work, or something shared")
                .add_file_filter(FILTER, Filter::new(is_ours))
                .default_file_filter(FILTER);
            dialog.pick_file();
        }
        ChooseFile::Export { name, .. } => {
            const WORKBOOK: &str = "Excel workbook";
            dialog = dialog
                .title("Export as")
                .add_save_extension(WORKBOOK, "xlsx")
                .add_save_extension("CSV", "csv")
                .default_save_extension(WORKBOOK)
                .default_file_name(&format!("{name}.xlsx"));
            dialog.save_file();
        }
        ChooseFile::OpenRulebook => {
            const RULEBOOKS: &str = "Rulebooks";
            let is_toml = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
            dialog = dialog
                .title("Open a rulebook")
                .add_file_filter(RULEBOOKS, Filter::new(is_toml))
                .default_file_filter(RULEBOOKS);
            dialog.pick_file();
        }
        ChooseFile::OpenProject => {
            dialog = dialog.title("Choose the folder of an RPG Maker MV or MZ project");
            dialog.pick_directory();
        }
        ChooseFile::Open => {
            dialog = dialog
                .title("Open a spreadsheet, a replay or an RPG Maker project")
                .add_file_filter(FILTER, Filter::new(can_open))
                .default_file_filter(FILTER);
            dialog.pick_file();
        }
    }
    dialog
}

/// The dialog's own filter by extension would hide `.CSV`.
fn can_open(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.split_whitespace().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Drawn by egui, so it needs no desktop portal.
fn themed_dialog() -> FileDialog {
    let mut dialog = FileDialog::new()
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([820.0, 440.0])
        .modal_overlay_color(palette::BACKDROP)
        .show_pinned_folders(false)
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        .device_icon(icon::HARD_DRIVE)
        .removable_device_icon(icon::USB)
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

#[cfg(test)]
mod tests {
    #[test]
    fn an_extension_is_known_in_any_letter_case() {
        let offered = ["HEROES.CSV", "teams.Xlsx", "photo.png", "csv"].map(|name| super::can_open(name.as_ref()));
        assert_eq!(offered, [true, true, false, false]);
    }
}
