//! The card at the top of a page about the two typed teams: who they are, the verdict, and each side's plan.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, ResMut};
use bevy_egui::egui::{Align, Label, Layout, Ui};

use crate::analysis::computer::Level;
use crate::analysis::party::Sampling;
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::party::PartyForm;
use crate::game::palette;
use crate::game::panels::party::odds::{self, Contest, Findings, TeamOdds};
use crate::game::panels::party::{TeamPicker, settings};
use crate::game::panels::widgets::{card, drop_down, from_left, from_right, is_narrow, menu_item, problem, small};
use crate::report::{self, party_lab as words};
use crate::rules::{Seed, Side};

#[derive(SystemParam)]
pub struct Headline<'w> {
    pub form: ResMut<'w, PartyForm>,
    pub picker: TeamPicker<'w>,
    pub odds: TeamOdds<'w>,
    battles: MessageWriter<'w, PartyRequest>,
}

impl Headline<'_> {
    /// Shows the card, with `tools` beside its own buttons.
    pub fn show(&mut self, ui: &mut Ui, sampling: Sampling, tools: impl FnOnce(&mut Ui)) {
        let contest = Contest::as_typed(&self.form, sampling);
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.horizontal(|ui| self.top_row(ui, contest.as_ref().ok(), tools));
            let findings = contest.as_ref().ok().and_then(|contest| self.odds.ask(contest));
            odds::bar(ui, contest.is_ok(), findings, 26.0);
            // The same height whatever is known, so that the fields below stay put while they are typed in.
            ui.vertical(|ui| {
                ui.set_min_height(if is_narrow(ui) { 35.0 } else { 18.0 });
                match (&contest, findings) {
                    (Err(error), _) => problem(ui, error),
                    (Ok(contest), Some(findings)) => plans(ui, contest, findings),
                    (Ok(_), None) => {}
                }
            });
        });
    }

    fn top_row(&mut self, ui: &mut Ui, contest: Option<&Contest>, tools: impl FnOnce(&mut Ui)) {
        let width = if is_narrow(ui) { 150.0 } else { 200.0 };
        let mut picker = |ui: &mut Ui, form: &PartyForm, side: Side| {
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(palette::side(side));
                self.picker.show(ui, form, side, width);
            });
        };
        picker(ui, &self.form, Side::First);
        from_right(ui, |ui| {
            picker(ui, &self.form, Side::Second);
            ui.add_space(8.0);
            tools(ui);
            self.battles.write_batch(ui.add_enabled_ui(contest.is_some(), |ui| watch_menu(ui, contest)).inner);
            settings::menu(ui, &mut self.form, true);
            from_left(ui, |ui| match contest.map(|contest| self.odds.ask(contest)) {
                Some(Some(findings)) if findings.is_final => {
                    ui.add(Label::new(small(odds::summary(findings), palette::MUTED)).truncate())
                        .on_hover_text(words::method("the first team", &findings.odds));
                }
                Some(findings) => {
                    if findings.is_some() {
                        ui.label(small("First estimate", palette::MUTED));
                    }
                    self.odds.show_progress(ui);
                }
                None => {}
            });
        });
    }
}

fn watch_menu(ui: &mut Ui, contest: Option<&Contest>) -> Option<PartyRequest> {
    let mut picked = None;
    drop_down(ui, "Watch", "Watch", 100.0, |ui| {
        for level in Level::ALL {
            if menu_item(ui, &format!("Played by {}", level.key())) {
                picked = Some(level);
            }
        }
    });
    let (contest, players) = (contest?, [Player::Computer(picked?); 2]);
    Some(PartyRequest::start(PartySetup::live(contest.teams.clone(), contest.settings, players, Seed::random())))
}

fn plans(ui: &mut Ui, contest: &Contest, findings: &Findings) {
    let (names, matchup) = (report::party::names(&contest.teams), contest.matchup());
    let title = if contest.sampling.levels[0] == Level::Tactical { "Best plan" } else { "Its play" };
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            let plan = words::plan(&findings.details.plan(&matchup, side), side, &names);
            ui.with_layout(Layout::top_down([Align::Min, Align::Max][side]), |ui| {
                ui.label(small(format!("{title}: {plan}"), palette::TEXT))
            });
        }
    });
}
