//! Saving a page of the party Lab as a spreadsheet.

use crate::files::sheet::Export;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::report::party_lab::caption;
use crate::report::{Table, party};
use crate::rules::party::BattleSettings;

/// Returns whether it was pressed.
pub fn export_button(ui: &mut Ui, is_ready: bool) -> bool {
    let response = enabled(ui, is_ready, |ui| button(ui, icon::UPLOAD_SIMPLE, "Export"));
    response.on_hover_text("Save this page's tables as XLSX or CSV.").clicked()
}

/// The tables as a file, under the settings that they were played with.
pub fn to_save(file_name: &str, settings: BattleSettings, tables: &[Table]) -> ChooseFile {
    let settings = format!(
        "{}. {}",
        party::settings(BattleSettings { damage: Default::default(), ..settings }),
        party::damage_settings(settings.damage)
    );
    let tables = &[&[caption(settings)], tables].concat();
    ChooseFile::Export { name: file_name.to_owned(), table: Export::tables(tables) }
}
