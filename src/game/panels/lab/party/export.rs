//! Saving a page of the party Lab as a report or as a spreadsheet.

use crate::files::sheet::Export;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::report::html::Report;
use crate::report::party;
use crate::rules::party::BattleSettings;

#[derive(Clone, Copy)]
pub enum Format {
    Report,
    Tables,
}

/// Returns the format that was picked.
pub fn export_menu(ui: &mut Ui, is_ready: bool) -> Option<Format> {
    let opener = enabled(ui, is_ready, |ui| button(ui, icon::UPLOAD_SIMPLE, "Export"))
        .on_disabled_hover_text("It can be saved once it has been worked out.");
    let formats =
        [(Format::Report, "A report with its charts, as HTML"), (Format::Tables, "The tables, as XLSX or CSV")];
    let menu = |ui: &mut Ui| formats.map(|(format, label)| menu_item(ui, label).then_some(format));
    Popup::menu(&opener).show(menu)?.inner.into_iter().flatten().next().filter(|_| is_ready)
}

impl Format {
    /// `name` has no extension.
    pub fn to_save(self, name: &str, report: &Report) -> ChooseFile {
        match self {
            Self::Report => ChooseFile::Save { name: format!("{name}.html"), bytes: report.html().into_bytes() },
            Self::Tables => ChooseFile::Export { name: name.to_owned(), table: Export::tables(&report.tables()) },
        }
    }
}

pub fn classic_settings(settings: BattleSettings) -> String {
    let without_damage = BattleSettings { damage: Default::default(), ..settings };
    format!("{}. {}", party::settings(without_damage), party::damage_settings(settings.damage))
}
