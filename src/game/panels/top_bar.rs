//! The strip across the top of the window, with its tabs.

use bevy::prelude::{InMut, Local, ResMut, Resource};
use bevy_egui::egui::{Align2, Key, Margin, Modifiers, Panel, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::help::{self, Topic};
use super::preferences;
use super::theme::{bold, regular};
use super::widgets::{panel, strong};
use crate::game::battle::Pace;
use crate::game::palette;
use crate::game::settings::Settings;

/// A screen of the game.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Duel,
    Party,
    Lab,
    Roster,
}

const TABS: [(Tab, &str, Key); 4] = [
    (Tab::Duel, "Duel", Key::Num1),
    (Tab::Party, "Party", Key::Num2),
    (Tab::Lab, "Lab", Key::Num3),
    (Tab::Roster, "Roster", Key::Num4),
];

/// The dialog that is open.
#[derive(Clone, Copy)]
pub(super) enum Dialog {
    Help(Topic),
    Settings,
}

/// Shows the bar, and the dialogs that open from it.
pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut tab: ResMut<Tab>,
    mut settings: ResMut<Settings>,
    mut pace: ResMut<Pace>,
    mut dialog: Local<Option<Dialog>>,
) {
    panel(Panel::top("top bar"), 44.0, palette::INK, Margin::symmetric(16, 0)).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(strong("IRONROLL", 20.0, palette::ACCENT).extra_letter_spacing(1.0));
            ui.add_space(26.0);
            for (page, label, key) in TABS {
                if tab_button(ui, label, Modifiers::COMMAND, key, page == *tab) {
                    *tab = page;
                }
            }
            ui.add_space(ui.available_width() - 150.0);
            if tab_button(ui, "Help", Modifiers::NONE, Key::F1, false) {
                let topic = if *tab == Tab::Party { Topic::Party } else { Topic::Duel };
                *dialog = if let Some(Dialog::Help(_)) = *dialog { None } else { Some(Dialog::Help(topic)) };
            }
            if tab_button(ui, "Settings", Modifiers::NONE, Key::F2, false) {
                *dialog = if let Some(Dialog::Settings) = *dialog { None } else { Some(Dialog::Settings) };
            }
        });
    });
    preferences::shortcuts(ui, &mut settings);
    dialog.take_if(|dialog| match dialog {
        Dialog::Help(topic) => help::show(ui, topic),
        Dialog::Settings => preferences::show(ui, &mut settings, &mut pace),
    });
}

fn tab_button(ui: &mut Ui, label: &str, modifiers: Modifiers, key: Key, is_open: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(72.0, 36.0), Sense::click());
    let font = if is_open { bold(15.0) } else { regular(15.0) };
    let color = if is_open || response.hovered() { palette::TEXT } else { palette::MUTED };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font, color);
    if is_open {
        ui.painter().hline(rect.shrink(10.0).x_range(), rect.bottom() + 2.0, (3.0, palette::ACCENT));
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_open, label));
    let clicked =
        response.on_hover_text(format!("Key: {}{}", if modifiers.any() { "Ctrl+" } else { "" }, key.name())).clicked();
    clicked || ui.input_mut(|input| input.consume_key(modifiers, key))
}
