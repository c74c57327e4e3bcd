//! The menu through which the Duel and Party forms pick from the roster and save to it.

use bevy_egui::egui::{Popup, PopupCloseBehavior, Response, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::shelf::{Filter, Listing, Shelved};
use crate::game::panels::fields::Field;
use crate::game::panels::keeping::Library;
use crate::game::panels::shortcuts;
use crate::game::panels::widgets::{Tile, button};

/// The menu of `opener`. `current` is what Save would save. Returns the entry picked.
pub fn menu<E: Shelved>(opener: &Response, library: &mut Library, current: impl FnOnce() -> Option<E>) -> Option<E> {
    const WIDTH: f32 = 270.0;
    const ROW: f32 = 32.0;
    let id = opener.id.with("picker");
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        let (mut filter, mut listing): (Filter, Listing) =
            ui.data(|data| data.get_temp(id)).filter(|_| !opener.clicked()).unwrap_or_default();
        let search = Field::new("Search the roster").hint("Search the roster").show(ui, &mut filter.search, WIDTH);
        if opener.clicked() || ui.is_sizing_pass() {
            search.request_focus();
        }
        listing.update::<E>(library, &filter);
        let entered = search.lost_focus() && ui.input(shortcuts::entered);
        let mut picked = listing.get::<E>(library, 0).filter(|_| entered).map(|(entry, _)| entry.clone());

        ui.spacing_mut().item_spacing.y = 3.0;
        let height = (listing.len() as f32 * (ROW + 3.0)).min(280.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show_rows(
            ui,
            ROW,
            listing.len(),
            |ui, rows| {
                for (entry, _) in rows.filter_map(|row| listing.get::<E>(library, row)) {
                    let tile = Tile { title: entry.name().as_str(), detail: &entry.summary(), chosen: false };
                    let response = tile.show(ui, vec2(ui.available_width(), ROW), |ui, rect| entry.paint(ui, rect));
                    if response.gained_focus() {
                        ui.scroll_to_rect(response.rect.expand(ROW), None);
                    }
                    if response.clicked() {
                        picked = Some(entry.clone());
                    }
                }
            },
        );
        ui.data_mut(|data| data.insert_temp(id, (filter, listing)));

        if let Some(entry) = current() {
            ui.separator();
            let verb =
                if library.roster().saved::<E>(entry.name().as_str()).is_some() { "Replace the saved" } else { "Save" };
            if button(ui, icon::FLOPPY_DISK, &format!("{verb} {}", entry.name())).clicked() {
                library.put(entry);
                ui.close();
            }
        }
        if picked.is_some() {
            ui.close();
        }
        picked
    };
    Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(contents)?.inner
}
