//! The Lab tab: who wins, why, and what would make it fair.

mod entrants;
mod everyone;
mod fair;
pub(super) mod heat_map;
mod matchup;
mod teams;

use bevy::prelude::*;
use bevy_egui::egui::{Margin, Panel, Ui, vec2};

use super::duel::{DuelForm, form_fields};
use super::keeping::{FileRequest, Library};
use super::party::PartyForm;
use super::shortcuts;
use super::top_bar::Tab;
use super::widgets::{choice, form_with_footer, panel, problem, scrolling, sheet, start_button};
use crate::game::battle::duel::{DuelRequest, DuelSetup};
use crate::game::battle::party::PartyRequest;
use crate::game::palette;

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    MatchUp,
    Fair,
    Everyone,
    Teams,
}

#[derive(Default)]
pub(super) struct Lab {
    section: Section,
    matchup: matchup::Page,
    fair: fair::Page,
    everyone: everyone::Page,
    teams: teams::Page,
}

/// The left panel of every page.
fn side_panel(ui: &Ui) -> Panel {
    panel(
        Panel::left("lab settings"),
        if ui.available_width() < 1150.0 { 246.0 } else { 264.0 },
        palette::PANEL,
        Margin::same(10),
    )
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    (mut form, party_form, mut library): (ResMut<DuelForm>, Res<PartyForm>, ResMut<Library>),
    (mut duels, mut parties, mut files): (
        MessageWriter<DuelRequest>,
        MessageWriter<PartyRequest>,
        MessageWriter<FileRequest>,
    ),
    mut tab: ResMut<Tab>,
    mut lab: Local<Lab>,
) {
    let bar = panel(Panel::top("lab pages"), 42.0, palette::PANEL, Margin { left: 10, right: 10, top: 10, bottom: 0 });
    bar.show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            use Section::*;
            for (section, label) in [
                (MatchUp, "Match-up"),
                (Fair, "Make it fair"),
                (Everyone, "Everyone against everyone"),
                (Teams, "Party teams"),
            ] {
                choice(ui, &mut lab.section, section, label);
            }
        })
    });

    let wants_duel = match lab.section {
        Section::MatchUp | Section::Fair => pair_page(ui, &mut lab, &mut form, &mut library),
        Section::Everyone => {
            let pair = lab.everyone.show(ui, &library, &mut form.rules, &mut files);
            let rules = form.rules;
            pair.inspect(|pair| form.set(pair, rules)).is_some()
        }
        Section::Teams => {
            if let Some(setup) = lab.teams.show(ui, &library, party_form.exhaustion().unwrap_or_default(), &mut files) {
                parties.write(PartyRequest::Start(Box::new(setup)));
                *tab = Tab::Party;
            }
            false
        }
    };
    if wants_duel && let Ok(fighters) = form.fighters() {
        duels.write(DuelRequest::Start(Box::new(DuelSetup::fresh(fighters, form.rules))));
        *tab = Tab::Duel;
    }
}

/// A page about the two fighters in the duel's form. Returns whether to watch them fight.
fn pair_page(ui: &mut Ui, lab: &mut Lab, form: &mut DuelForm, library: &mut Library) -> bool {
    let submitted = shortcuts::submitted(ui);
    let fields = |ui: &mut Ui, form: &mut DuelForm| form_fields(ui, form, library);
    let watch = |ui: &mut Ui, form: &mut DuelForm| start_button(ui, "Watch a fight", form.fighters().err(), submitted);
    let wants_duel = side_panel(ui).show(ui, |ui| form_with_footer(ui, form, fields, watch)).inner;
    sheet(ui, |ui| {
        scrolling(ui, "pair", |ui| {
            ui.spacing_mut().item_spacing = vec2(10.0, 8.0);
            match form.fighters() {
                Err(error) => problem(ui, error),
                Ok(fighters) if lab.section == Section::Fair => lab.fair.show(ui, &fighters, form),
                Ok(fighters) => lab.matchup.show(ui, &fighters, form),
            }
        });
    });
    wants_duel
}
