//! The panels before a party battle: the team editor, and who plays whom.

use bevy_egui::egui::{Margin, Panel, Ui};

use super::editor;
use super::form::{PartyForm, TeamForm};
use crate::analysis::computer::Level;
use crate::game::battle::seats::Player;
use crate::game::palette;
use crate::game::panels::fields::{parse_seed, seed_field, stepper};
use crate::game::panels::keeping::Library;
use crate::game::panels::roster::picker;
use crate::game::panels::shortcuts;
use crate::game::panels::widgets::{
    choice, drop_down, menu_button, menu_item, panel, problem, scrolling, side_card, small, start_button, strong,
    switch,
};
use crate::rules::Side;
use crate::rules::party::ExhaustionRound;

/// Shows the form. Returns whether Start was pressed.
pub fn show(ui: &mut Ui, form: &mut PartyForm, library: &mut Library) -> bool {
    let submitted = shortcuts::submitted(ui);
    let width = if ui.available_width() < 1150.0 { 300.0 } else { 336.0 };
    panel(Panel::left("team editor"), width, palette::PANEL, Margin::same(10)).show(ui, |ui| {
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                choice(ui, &mut form.open, side, &format!("Player {}'s team", side.number()));
            }
        });
        scrolling(ui, "team", |ui| editor::team_fields(ui, &mut form.teams[form.open], form.open));
    });

    let problems: Vec<_> = form.exhaustion().err().into_iter().chain(parse_seed(&form.seed).err()).collect();
    let height = 134.0 + 23.0 * problems.len() as f32;
    let contents = |ui: &mut Ui| {
        let started = ui.columns(3, |columns| {
            for side in Side::BOTH {
                side_card(&mut columns[side as usize], side, |ui| seat(ui, form, side, library));
            }
            settings(&mut columns[2], form);
            columns[2].add_space(9.0);
            start_button(&mut columns[2], "Start battle", form.setup().err(), submitted)
        });
        for error in problems {
            problem(ui, error);
        }
        started
    };
    panel(Panel::bottom("party setup"), height, palette::PANEL, Margin::same(10)).show(ui, contents).inner
}

fn seat(ui: &mut Ui, form: &mut PartyForm, side: Side, library: &mut Library) {
    let title = format!("Player {}", side.number());
    ui.horizontal(|ui| {
        ui.label(strong(&title, 15.0, palette::side(side)));
        if form.teams[side].team().is_err() {
            ui.label(small("has a bad value", palette::DANGER));
        }
    });
    let width = ui.available_width();
    let opener = menu_button(ui, &format!("{title} team"), &form.teams[side].name, width)
        .on_hover_text("Pick a team from the roster, or save this one.");
    if let Some(team) = picker::menu(&opener, library, || form.teams[side].team().ok()) {
        (form.teams[side], form.open) = (TeamForm::of(&team), side);
    }
    drop_down(ui, &format!("{title} is"), &form.players[side].to_string(), width, |ui| {
        for player in [Player::Human].into_iter().chain(Level::ALL.map(Player::Computer)) {
            if menu_item(ui, &player.to_string()) {
                form.players[side] = player;
            }
        }
    });
}

fn settings(ui: &mut Ui, form: &mut PartyForm) {
    const EXHAUSTION: &str = "From this round nobody can Heal, and everyone loses 5%, 10%, 15%… of max health a round.";
    ui.horizontal(|ui| {
        switch(ui, &mut form.has_exhaustion, "Exhaustion").on_hover_text(EXHAUSTION);
        ui.add_enabled_ui(form.has_exhaustion, |ui| {
            stepper::<ExhaustionRound>(ui, "Exhaustion round", &mut form.exhaustion).on_hover_text(EXHAUSTION);
        });
    });
    ui.horizontal(|ui| seed_field(ui, &mut form.seed, 0.0));
}
