//! The panels before a party battle: the team editor, and who plays whom.

use bevy::prelude::*;
use bevy_egui::egui::{Margin, Panel, Ui};

use super::editor;
use super::pointer::Pointed;
use crate::analysis::computer::Level;
use crate::game::battle::LineUp;
use crate::game::battle::party::{PartyRecord, PartyRequest, Player};
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::Replacement;
use crate::game::palette;
use crate::game::panels::entries::{Edits, picker};
use crate::game::panels::fields::{seed_field, stepper};
use crate::game::panels::shortcuts;
use crate::game::panels::widgets::{
    choice, drop_down, is_narrow, menu_button, menu_item, panel, problem, scrolling, side_card, small, start_button,
    strong, switch,
};
use crate::game::platform::WindowUi;
use crate::game::stage::Hotspot;
use crate::rules::Side;
use crate::rules::party::ExhaustionRound;

/// Runs only while the stage has a line-up, and no battle.
pub fn show(
    mut ui: ResMut<WindowUi>,
    _line_up: Single<(), (With<PartyRecord>, With<LineUp>)>,
    hotspots: Query<&Hotspot>,
    mut form: ResMut<PartyForm>,
    mut edits: Edits,
    mut requests: MessageWriter<PartyRequest>,
) {
    if let Some(slot) = Pointed::on_stage(&ui, &hotspots).clicked {
        form.open = slot.side;
        form.teams[slot.side].open = slot.index;
    }
    let submitted = shortcuts::submitted(&ui);
    team_editor(&mut ui, &mut form, &mut edits);
    if players_and_start(&mut ui, &mut form, &mut edits, submitted)
        && let Ok(setup) = form.setup()
    {
        requests.write(PartyRequest::start(setup));
    }
}

fn team_editor(ui: &mut Ui, form: &mut PartyForm, edits: &mut Edits) {
    let width = if is_narrow(ui) { 300.0 } else { 336.0 };
    panel(Panel::left("team editor"), width, palette::PANEL, Margin::same(10)).show(ui, |ui| {
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                choice(ui, &mut form.open, side, &format!("Player {}'s team", side.number()));
            }
        });
        let side = form.open;
        if let Some((team, news)) = scrolling(ui, "team", |ui| editor::team_fields(ui, &mut form.teams[side], side)) {
            edits.replace(Replacement::Team(side, team), news);
        }
    });
}

/// Returns whether Start was pressed.
fn players_and_start(ui: &mut Ui, form: &mut PartyForm, edits: &mut Edits, submitted: bool) -> bool {
    let problems: Vec<_> = form.exhaustion().err().into_iter().chain(parse_seed(&form.seed).err()).collect();
    let height = 134.0 + 23.0 * problems.len() as f32;
    let contents = |ui: &mut Ui| {
        let started = ui.columns(3, |columns| {
            for side in Side::BOTH {
                side_card(&mut columns[side as usize], side, |ui| player(ui, form, side, edits));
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

fn player(ui: &mut Ui, form: &mut PartyForm, side: Side, edits: &mut Edits) {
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
    picker::menu(&opener, side, edits, || form.teams[side].team().ok());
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
