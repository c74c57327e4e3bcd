//! The menu through which the Duel and Party forms pick from the roster and save to it.

use bevy_egui::egui::PopupCloseBehavior;

use super::listing::{Filter, Listing};
use super::{Edits, ListedEntry};
use crate::game::forms::undo::EditRequest;
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::game::panels::tile::Tile;

/// What the menu says beside each entry, and under them all.
pub struct Details<'a, E> {
    pub describe: &'a mut dyn FnMut(&E) -> String,
    pub legend: Option<&'a str>,
}

/// The menu of `opener`, which picks an entry for `side`. `current` is what Save would save.
pub fn menu<E: ListedEntry>(
    opener: &Response,
    side: Side,
    edits: &mut Edits,
    details: Details<E>,
    current: impl FnOnce() -> Option<E>,
) {
    if let Some(entry) = choose(opener, edits, details, current) {
        entry.use_on(side, edits);
    }
}

/// Like [`menu`], but returns the entry that was picked.
pub fn choose<E: ListedEntry>(
    opener: &Response,
    edits: &mut Edits,
    details: Details<E>,
    current: impl FnOnce() -> Option<E>,
) -> Option<E> {
    const WIDTH: f32 = 270.0;
    const ENTRY_HEIGHT: f32 = 32.0;
    let id = opener.id.with("picker");
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        let (mut filter, mut listing): (Filter, Listing) =
            ui.data(|data| data.get_temp(id)).filter(|_| !opener.clicked()).unwrap_or_default();
        let search = TextField::new("Search the roster").hint("Search the roster").show(ui, &mut filter.search, WIDTH);
        // The click that opens the menu takes the focus away again, so once is not enough.
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(shortcuts::entered) {
            search.request_focus();
        }
        listing.update::<E>(&edits.roster, &filter);
        let entered = search.lost_focus() && ui.input(shortcuts::entered);
        let mut picked = listing.get::<E>(&edits.roster, 0).filter(|_| entered).cloned();

        Density::List.apply(ui);
        let height = (listing.len() as f32 * (ENTRY_HEIGHT + gap::TIGHT)).min(280.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show_rows(
            ui,
            ENTRY_HEIGHT,
            listing.len(),
            |ui, rows| {
                for entry in rows.filter_map(|row| listing.get::<E>(&edits.roster, row)) {
                    let tile = Tile { title: entry.name().as_str(), detail: &(details.describe)(entry), chosen: false };
                    let response =
                        tile.show(ui, vec2(ui.available_width(), ENTRY_HEIGHT), |ui, rect| entry.paint(ui, rect));
                    if response.gained_focus() {
                        ui.scroll_to_rect(response.rect.expand(ENTRY_HEIGHT), None);
                    }
                    if response.clicked() {
                        picked = Some(entry.clone());
                    }
                }
            },
        );
        ui.data_mut(|data| data.insert_temp(id, (filter, listing)));
        if let Some(legend) = details.legend {
            ui.vertical(|ui| note(ui, legend));
        }

        if let Some(entry) = current() {
            ui.separator();
            let verb =
                if edits.roster.saved::<E>(entry.name().as_str()).is_some() { "Replace the saved" } else { "Save" };
            if button(ui, icon::FLOPPY_DISK, &format!("{verb} {}", entry.name())).clicked() {
                edits.requests.write(EditRequest::put(entry, &edits.roster));
                ui.close();
            }
        }
        picked.inspect(|_| ui.close())
    };
    Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(contents)?.inner
}
