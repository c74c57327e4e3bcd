//! The strip across the top of the window, with its tabs, and the dialogs that open from it.

use bevy_egui::egui::Layout;

use super::help::{self, Topic};
use super::notices::NewsLine;
use super::prelude::*;
use super::share::ShareMenu;
use super::{PanelSystems, settings, shortcuts};
use crate::game::forms::party::PartyForm;
use crate::game::platform::host;
use crate::game::screen::{Screen, View};
use crate::game::settings::Settings;
use crate::game::storage::SecondWindow;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>().add_systems(
        EguiPrimaryContextPass,
        (show_bar.run_if(in_state(View::Panels)), take_tab_keys, show_dialogs).chain().in_set(PanelSystems::Top),
    );
}

const TABS: [(Screen, &str, Key); 6] = [
    (Screen::Duel, "Duel", Key::Num1),
    (Screen::Party, "Party", Key::Num2),
    (Screen::Gauntlet, "Gauntlet", Key::G),
    (Screen::Tournament, "Tournament", Key::T),
    (Screen::Lab, "Lab", Key::Num3),
    (Screen::Roster, "Roster", Key::Num4),
];
/// A browser keeps the keys above for itself.
const TAB_KEYS: &str = "comma for the tab before, and full stop for the next";
const ICON_WIDTH: f32 = 34.0;

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum OpenDialog {
    #[default]
    None,
    Help(Topic),
    Settings,
}

impl OpenDialog {
    fn help(screen: Screen) -> Self {
        Self::Help(match screen {
            Screen::Party => Topic::Party,
            Screen::Gauntlet => Topic::Gauntlet,
            Screen::Tournament => Topic::Tournament,
            Screen::Duel | Screen::Lab | Screen::Roster => Topic::Duel,
        })
    }
}

fn show_bar(
    mut ui: ResMut<WindowUi>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut next_view: ResMut<NextState<View>>,
    mut dialog: ResMut<OpenDialog>,
    (mut news, mut share): (NewsLine, ShareMenu),
    second_window: Option<Res<SecondWindow>>,
) {
    let contents = |ui: &mut Ui| {
        ui.label(strong("IRONROLL", Size::Heading, palette::ACCENT).extra_letter_spacing(1.0));
        ui.add_space(if is_narrow(ui) { 6.0 } else { 26.0 });
        for (tab, label, key) in TABS {
            let key = if IN_BROWSER { TAB_KEYS.to_owned() } else { shortcuts::command_name(ui, key) };
            if (BarButton { name: label, icon: None, key: Some(&key), is_open: *screen == tab }).show(ui).clicked() {
                NextState::set_if_neq(&mut next_screen, tab);
            }
        }

        if let Some(reason) = second_window.map(|_| SecondWindow::EXPLANATION.to_owned()).or_else(host::storage_problem)
        {
            let reminder = strong(format!("{} Not saving", icon::WARNING), Size::Label, palette::DANGER);
            ui.label(reminder).on_hover_text(reason);
        }

        // A narrow window has icons here, to leave room for the news.
        let uses_icons = is_narrow(ui);
        let tool_width = |name| if uses_icons { ICON_WIDTH } else { width_of(ui, name) } + ui.spacing().item_spacing.x;
        let tools_width: f32 = ["Share", "Present", "Help", "Settings"].map(tool_width).iter().sum();
        let (_, room) = ui.allocate_space(vec2((ui.available_width() - tools_width).max(0.0), ui.available_height()));
        news.show(&mut ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::right_to_left(Align::Center))));

        let mut tool =
            |name, icon, key| BarButton { name, icon: uses_icons.then_some(icon), key, is_open: false }.show(ui);
        share.show(&tool("Share", icon::SHARE_NETWORK, None));
        if tool("Present", icon::PRESENTATION, Some(if IN_BROWSER { "P" } else { "P or F5" })).clicked() {
            next_view.set(View::Presentation);
        }
        if tool("Help", icon::QUESTION, Some("F1")).clicked() {
            *dialog = OpenDialog::help(**screen);
        }
        if tool("Settings", icon::GEAR, Some("F2")).clicked() {
            *dialog = OpenDialog::Settings;
        }
    };
    bar(&mut ui, Panel::top("top bar"), contents);
}

fn take_tab_keys(ui: Res<WindowUi>, screen: Res<State<Screen>>, mut next_screen: ResMut<NextState<Screen>>) {
    let steps = shortcuts::presses(&ui, Key::Period) + (TABS.len() - 1) * shortcuts::presses(&ui, Key::Comma);
    if let Some(place) = TABS.iter().position(|(tab, ..)| *screen == *tab).filter(|_| steps > 0) {
        NextState::set_if_neq(&mut next_screen, TABS[(place + steps) % TABS.len()].0);
    }
    for (tab, _, key) in TABS {
        if shortcuts::consume(&ui, Modifiers::COMMAND, key) {
            NextState::set_if_neq(&mut next_screen, tab);
        }
    }
}

/// A dialog's key closes it too.
fn show_dialogs(
    ui: Res<WindowUi>,
    screen: Res<State<Screen>>,
    mut dialog: ResMut<OpenDialog>,
    mut chosen: ResMut<Settings>,
    party_form: Res<PartyForm>,
) {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    if pressed(Key::F1) {
        *dialog = if let OpenDialog::Help(_) = *dialog { OpenDialog::None } else { OpenDialog::help(**screen) };
    }
    if pressed(Key::F2) {
        *dialog = if *dialog == OpenDialog::Settings { OpenDialog::None } else { OpenDialog::Settings };
    }
    settings::take_keys(&ui, &mut chosen);
    let is_closed = match &mut *dialog {
        OpenDialog::None => false,
        OpenDialog::Help(topic) => help::show(&ui, topic, party_form.damage.settings().unwrap_or_default()),
        OpenDialog::Settings => settings::show(&ui, &mut chosen),
    };
    if is_closed {
        *dialog = OpenDialog::None;
    }
}

/// The same whether or not the tab is open.
fn width_of(ui: &Ui, name: &str) -> f32 {
    let padding = if is_narrow(ui) { 14.0 } else { 24.0 };
    (ui.painter().layout_no_wrap(name.to_owned(), bold(Size::Large), palette::TEXT).size().x + padding).round()
}

struct BarButton<'a> {
    name: &'a str,
    /// Shown in place of the name.
    icon: Option<&'a str>,
    key: Option<&'a str>,
    is_open: bool,
}

impl BarButton<'_> {
    fn show(self, ui: &mut Ui) -> Response {
        let Self { name, icon, key, is_open } = self;
        let (text, width, font) = match icon {
            Some(icon) => (icon, ICON_WIDTH, regular(Size::Heading)),
            None => (name, width_of(ui, name), if is_open { bold(Size::Large) } else { regular(Size::Large) }),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, 36.0), Sense::click());
        let color = if is_open || response.hovered() { palette::TEXT } else { palette::MUTED };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, color);
        if is_open {
            ui.painter().hline(rect.shrink(6.0).x_range(), rect.bottom() + 2.0, (3.0, palette::ACCENT));
        }
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_open, name));
        response.on_hover_text(key.map_or(name.to_owned(), |key| format!("{name}. Key: {key}")))
    }
}
