//! Picking a file to open or to save: in a dialog of our own, or in a browser with its picker and downloads.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod picker;

use std::path::PathBuf;

pub use picker::read_clipboard;

use super::PanelSystems;
use super::prelude::*;
use crate::files::replay::Replay;
use crate::files::sheet::Export;
use crate::game::storage::FileRequest;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChooseFile>().add_systems(EguiPrimaryContextPass, picker::show.in_set(PanelSystems::Overlays));
}

/// What [`ChooseFile::Open`] offers. Formats that are not read are among them, so as to be explained.
const EXTENSIONS: &str = "csv tsv tab txt md xlsx xlsm ods fods json jsonl yaml yml ironroll xls xlsb numbers \
    tres asset prefab rpgproject rmmzproject rvproj2 rvproj rxproj";
const WORK_FILE: &str = "My work.ironroll";

/// Asks for the dialog.
#[derive(Message)]
pub enum ChooseFile {
    /// A spreadsheet, a replay or a project's own file.
    Open,
    OpenRulebook,
    OpenProject,
    /// All that is saved, or something shared that was too big for a link.
    OpenWork,
    SaveWork,
    Save {
        name: String,
        bytes: Vec<u8>,
    },
    /// A table, as XLSX or CSV. The name has no extension.
    Export {
        name: String,
        table: Export,
    },
}

impl ChooseFile {
    pub fn to_save_replay(replay: &Replay) -> Self {
        let [first, second] = replay.names().map(|name| name.replace(|c: char| !c.is_alphanumeric() && c != ' ', ""));
        Self::Save { name: format!("{first} vs {second}.json"), bytes: replay.to_bytes() }
    }

    fn request(self, path: PathBuf) -> FileRequest {
        match self {
            Self::Open | Self::OpenRulebook | Self::OpenProject | Self::OpenWork => FileRequest::Open(path),
            Self::SaveWork => FileRequest::WriteWork(path),
            Self::Save { name, bytes } => FileRequest::Write { path, bytes, offered_name: name },
            Self::Export { table, .. } => FileRequest::Export { path, table },
        }
    }
}
