//! The card at the top of a page about the two typed teams: who they are, the verdict, and each side's plan.

use bevy_egui::egui::Layout;

use crate::analysis::computer::Level;
use crate::analysis::party::{Contest, Findings, Sampling};
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::party::PartyForm;
use crate::game::panels::party::odds::{self, TeamOdds};
use crate::game::panels::party::{TeamPicker, settings};
use crate::game::panels::prelude::*;
use crate::report::{self, party_lab as words};
use crate::rules::Seed;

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
        let contest = self.form.contest(sampling);
        card(ui, |ui| {
            Density::List.apply(ui);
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
            ui.add_space(gap::WIDE);
            tools(ui);
            self.battles.write_batch(enabled(ui, contest.is_some(), |ui| watch_menu(ui, contest)));
            settings::menu(ui, &mut self.form, true);
            from_left(ui, |ui| match contest.map(|contest| self.odds.ask(contest)) {
                Some(Some(findings)) if findings.is_final => {
                    one_line(ui, small(odds::summary(findings), palette::MUTED))
                        .on_hover_text(words::method("the first team", &findings.odds));
                }
                Some(findings) => {
                    if findings.is_some() {
                        note(ui, "First estimate");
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
