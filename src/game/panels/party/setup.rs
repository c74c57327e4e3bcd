//! The panels before a party battle: the team editor, and who plays whom.

use super::odds::{self, TeamOdds};
use super::pointer::Pointed;
use super::team_picker::TeamPicker;
use super::{editor, settings};
use crate::analysis::computer::Level;
use crate::analysis::party::Sampling;
use crate::game::battle::LineUp;
use crate::game::battle::party::{PartyRecord, PartyRequest, Player};
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::seed_field;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::game::stage::Hotspot;
use crate::report::party_lab::method;

/// Runs only while the stage has a line-up, and no battle.
pub fn show(
    mut ui: ResMut<WindowUi>,
    _line_up: Single<(), (With<PartyRecord>, With<LineUp>)>,
    hotspots: Query<&Hotspot>,
    mut form: ResMut<PartyForm>,
    mut picker: TeamPicker,
    mut odds: TeamOdds,
    mut requests: MessageWriter<PartyRequest>,
) {
    if let Some(slot) = Pointed::on_stage(&ui, &hotspots).clicked {
        form.open = slot.side;
        form.teams[slot.side].open = slot.index;
    }
    let submitted = shortcuts::submitted(&ui);
    team_editor(&mut ui, &mut form, &mut picker.edits);
    if players_and_start(&mut ui, &mut form, &mut picker, &mut odds, submitted)
        && let Ok(setup) = form.setup()
    {
        requests.write(PartyRequest::start(setup));
    }
}

fn team_editor(ui: &mut Ui, form: &mut PartyForm, edits: &mut Edits) {
    let width = if is_narrow(ui) { 300.0 } else { 336.0 };
    panel(ui, Panel::left("team editor"), width, |ui| {
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                choice(ui, &mut form.open, side, &format!("Player {}'s team", side.number()));
            }
        });
        let side = form.open;
        if let Some((team, news)) =
            scrolling(ui, "team", |ui| editor::team_fields(ui, &mut form.teams[side], side, edits))
        {
            edits.replace(Replacement::Team(side, team), news);
        }
    });
}

/// Returns whether Start was pressed.
fn players_and_start(
    ui: &mut Ui,
    form: &mut PartyForm,
    picker: &mut TeamPicker,
    odds: &mut TeamOdds,
    submitted: bool,
) -> bool {
    let problems: Vec<_> = form.settings().err().into_iter().chain(parse_seed(&form.seed).err()).collect();
    let height = 162.0 + 23.0 * problems.len() as f32;
    let contents = |ui: &mut Ui| {
        live_odds(ui, form, odds);
        let started = ui.columns(3, |columns| {
            for side in Side::BOTH {
                side_card(&mut columns[side as usize], side, |ui| player(ui, form, side, picker));
            }
            settings::exhaustion_row(&mut columns[2], form);
            columns[2].horizontal(|ui| {
                seed_field(ui, &mut form.seed, ROW + ui.spacing().item_spacing.x);
                settings::menu(ui, form, false);
            });
            columns[2].add_space(gap::WIDE);
            start_button(&mut columns[2], "Start battle", form.setup().err(), submitted)
        });
        for error in problems {
            problem(ui, error);
        }
        started
    };
    panel(ui, Panel::bottom("party setup"), height, contents)
}

/// The bar lies over the two players, and its small print over the settings.
fn live_odds(ui: &mut Ui, form: &PartyForm, team_odds: &mut TeamOdds) {
    const HEIGHT: f32 = 22.0;
    let contest = form.contest(Sampling::VERDICT);
    let findings = contest.as_ref().ok().and_then(|contest| team_odds.ask(contest));
    ui.scope(|ui| {
        Density::Table.apply(ui);
        let width = (2.0 * ui.available_width() - ui.spacing().item_spacing.x) / 3.0;
        ui.horizontal(|ui| {
            ui.allocate_ui(vec2(width, HEIGHT), |ui| odds::bar(ui, contest.is_ok(), findings, HEIGHT));
            if let Some(findings) = findings {
                let summary = Label::new(small(odds::summary(findings), palette::MUTED)).truncate();
                let method = method("the first team", &findings.odds);
                let explanation = format!("The odds if both sides play well. {method} The Lab says why.");
                ui.add(summary).on_hover_text(explanation);
            }
        });
    });
}

fn player(ui: &mut Ui, form: &mut PartyForm, side: Side, picker: &mut TeamPicker) {
    let title = format!("Player {}", side.number());
    ui.horizontal(|ui| {
        ui.label(strong(&title, Size::Large, palette::side(side)));
        if form.teams[side].team().is_err() {
            ui.label(small("has a bad value", palette::DANGER));
        }
    });
    let width = ui.available_width();
    picker.show(ui, form, side, width);
    drop_down(ui, &format!("{title} is"), &form.players[side].to_string(), width, |ui| {
        for player in [Player::Human].into_iter().chain(Level::ALL.map(Player::Computer)) {
            if menu_item(ui, &player.to_string()) {
                form.players[side] = player;
            }
        }
    });
}
