//! The Lab tab: who wins, why, and what would make it fair.

mod entrants;
mod everyone;
mod fair;
pub(super) mod heat_map;
mod matchup;
mod teams;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Margin, Panel, Ui, vec2};

use super::duel::form_fields;
use super::entries::Edits;
use super::widgets::{central_panel, choice, form_panel, form_with_footer, panel, problem, scrolling, start_button};
use super::{PanelSystems, shortcuts};
use crate::game::battle::duel::{DuelRequest, DuelSetup};
use crate::game::forms::duel::DuelForm;
use crate::game::palette;
use crate::game::platform::WindowUi;
use crate::game::screen::Screen;
use crate::rules::duel::Fighter;

pub(super) fn plugin(app: &mut App) {
    use LabPage::*;
    let pages = (
        show_pages,
        show_pair_form.run_if(in_state(MatchUp).or_else(in_state(Fair))),
        matchup::show.run_if(in_state(MatchUp)),
        fair::show.run_if(in_state(Fair)),
        everyone::show.run_if(in_state(Everyone)),
        teams::show.run_if(in_state(Teams)),
    );
    app.init_state::<LabPage>()
        .add_plugins((matchup::plugin, fair::plugin, everyone::plugin, teams::plugin))
        .add_systems(EguiPrimaryContextPass, pages.chain().run_if(in_state(Screen::Lab)).in_set(PanelSystems::Screen));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum LabPage {
    #[default]
    MatchUp,
    Fair,
    Everyone,
    Teams,
}

fn show_pages(mut ui: ResMut<WindowUi>, page: Res<State<LabPage>>, mut next_page: ResMut<NextState<LabPage>>) {
    const PAGES: [(LabPage, &str); 4] = [
        (LabPage::MatchUp, "Match-up"),
        (LabPage::Fair, "Make it fair"),
        (LabPage::Everyone, "Everyone against everyone"),
        (LabPage::Teams, "Party teams"),
    ];
    let mut chosen = **page;
    let bar = panel(Panel::top("lab pages"), 42.0, palette::PANEL, Margin { left: 10, right: 10, top: 10, bottom: 0 });
    bar.show(&mut ui, |ui| {
        ui.horizontal_centered(|ui| PAGES.map(|(page, label)| choice(ui, &mut chosen, page, label)))
    });
    if *page != chosen {
        next_page.set(chosen);
    }
}

/// The duel's form, beside a page about its two fighters.
fn show_pair_form(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut edits: Edits,
    mut duels: MessageWriter<DuelRequest>,
) {
    let submitted = shortcuts::submitted(&ui);
    let fields = |ui: &mut Ui, form: &mut DuelForm| form_fields(ui, form, &mut edits);
    let watch = |ui: &mut Ui, form: &mut DuelForm| start_button(ui, "Watch a fight", form.fighters().err(), submitted);
    if form_panel(&mut ui, "lab form", |ui| form_with_footer(ui, &mut *form, fields, watch))
        && let Ok(fighters) = form.fighters()
    {
        duels.write(DuelRequest::start(DuelSetup::fresh(fighters, form.rules)));
    }
}

/// The body of a page about the two fighters in the duel's form.
fn pair_page(ui: &mut Ui, form: &mut DuelForm, contents: impl FnOnce(&mut Ui, &[Fighter; 2], &mut DuelForm)) {
    central_panel(ui, |ui| {
        scrolling(ui, "pair", |ui| {
            ui.spacing_mut().item_spacing = vec2(10.0, 8.0);
            match form.fighters() {
                Ok(fighters) => contents(ui, &fighters, form),
                Err(error) => problem(ui, error),
            }
        });
    });
}
