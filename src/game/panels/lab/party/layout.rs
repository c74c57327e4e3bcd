//! What the party Lab's pages are laid out with.

use bevy_egui::egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use crate::files::sheet::Export;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::widgets::{button, card, central_panel, scrolling};
use crate::report::party_lab::caption;
use crate::report::{Table, party};
use crate::rules::party::BattleSettings;

const GAP: f32 = 10.0;

/// A page that scrolls if it must.
pub fn page(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    central_panel(ui, |ui| {
        scrolling(ui, id, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            contents(ui);
        });
    });
}

/// Cards side by side, each with its share of the width and all as tall as the tallest.
pub fn cards<const N: usize>(ui: &mut Ui, id: &str, shares: [f32; N], mut contents: impl FnMut(&mut Ui, usize)) {
    let id = ui.id().with(id);
    let last_height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let whole = ui.available_rect_before_wrap();
    let (mut left, mut bottom, mut height) = (whole.left(), whole.top(), 0.0_f32);
    for (index, share) in shares.into_iter().enumerate() {
        let width = ((whole.width() - GAP * (N - 1) as f32) * share).floor();
        let room = Rect::from_min_size([left, whole.top()].into(), vec2(width, f32::INFINITY));
        let mut column =
            ui.new_child(UiBuilder::new().id(id.with(index)).max_rect(room).layout(Layout::top_down(Align::Min)));
        let filled = card(&mut column, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui, index);
            height = height.max(ui.min_rect().height());
            ui.expand_to_include_y(ui.min_rect().top() + last_height);
        });
        bottom = bottom.max(filled.response.rect.bottom());
        left += width + GAP;
    }
    ui.allocate_space(vec2(whole.width(), bottom - whole.top()));
    if (height - last_height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, height));
        ui.request_discard("a row of cards changed height");
    }
}

/// Returns whether it was pressed.
pub fn export_button(ui: &mut Ui, is_ready: bool) -> bool {
    let response = ui.add_enabled_ui(is_ready, |ui| button(ui, icon::UPLOAD_SIMPLE, "Export")).inner;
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
