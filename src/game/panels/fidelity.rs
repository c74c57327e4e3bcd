//! The mark that says whether a converted rulebook's battle is faithful to its game.

use bevy_egui::egui::PopupCloseBehavior;

use super::prelude::*;
use crate::report::rulebook::fidelity::{Fidelity, premise};

/// An icon, so that colour is not the only sign.
pub fn sign(is_faithful: bool) -> (&'static str, Color32) {
    if is_faithful { (icon::CHECK_CIRCLE, palette::GOOD) } else { (icon::APPROXIMATE_EQUALS, palette::ACCENT) }
}

/// A button with the word, which opens what is left out.
pub fn mark(ui: &mut Ui, fidelity: &Fidelity) {
    let (symbol, color) = sign(fidelity.is_faithful());
    let words = match fidelity.left_out.len() {
        0 => fidelity.word().to_owned(),
        some => format!("{}: {some} left out", fidelity.word()),
    };
    let words = if fidelity.origin.changed.is_empty() { words } else { format!("{words}, with changes") };
    let opener = named(ui.add(Button::new(small(format!("{symbol} {words}"), color)).truncate()), &words);
    let opener = opener.on_hover_text(fidelity.summary());
    list(&opener, &fidelity.summary(), |ui| {
        for left_out in fidelity.left_out.iter().take(MOST_LISTED) {
            ui.label(strong(&left_out.place, Size::Small, palette::TEXT));
            note(ui, format!("{}.", left_out.what));
            ui.add_space(gap::TIGHT);
        }
        ui.label(small(premise(fidelity.origin), palette::TEXT));
    });
}

/// A longer list would slow the window. `ironroll rulebook check` has it all.
pub const MOST_LISTED: usize = 300;

/// The scrolling popup of `opener`.
pub fn list(opener: &Response, title: &str, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(460.0);
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Wrap);
        ui.with_layout(bevy_egui::egui::Layout::top_down(Align::Min), |ui| {
            ui.label(strong(title, Size::Label, palette::TEXT));
            Density::Table.apply(ui);
            ScrollArea::vertical().max_height(ui.viewport_rect().height() * 0.5).show(ui, contents);
        });
    });
}
