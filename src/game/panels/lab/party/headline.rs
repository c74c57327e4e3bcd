//! The card at the top of a page about two teams: who they are, the verdict, and each side's plan.

use bevy_egui::egui::Layout;

use super::choices::Choices;
use super::fight::{Fight, FightOdds, Known};
use super::rulebook::LabRules;
use crate::analysis::computer::Level;
use crate::analysis::party::{Contest, Sampling};
use crate::analysis::rulebook::OddsOf;
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::party::PartyForm;
use crate::game::panels::party::{TeamPicker, odds, settings};
use crate::game::panels::prelude::*;
use crate::report::party_lab as words;
use crate::rules::Seed;

#[derive(SystemParam)]
pub struct Headline<'w> {
    pub form: ResMut<'w, PartyForm>,
    pub rules: LabRules<'w>,
    pub picker: TeamPicker<'w>,
    pub odds: FightOdds<'w>,
    battles: MessageWriter<'w, PartyRequest>,
}

impl Headline<'_> {
    /// The two teams, or what is wrong with them. `classic` is how they are played under Classic.
    pub fn fight(&self, choices: &Choices, classic: Sampling) -> Result<Fight, String> {
        match self.rules.open() {
            Some(open) => open.selection().map(|selection| Fight::Rulebook(OddsOf::new(selection, choices.plays))),
            None => self.form.contest(classic).map(Fight::Classic).map_err(|error| error.to_string()),
        }
    }

    /// Shows the card, with `tools` beside its own buttons.
    pub fn show(&mut self, ui: &mut Ui, fight: &Result<Fight, String>, tools: impl FnOnce(&mut Ui)) {
        card(ui, |ui| {
            Density::List.apply(ui);
            ui.horizontal(|ui| self.top_row(ui, fight.as_ref().ok(), tools));
            let known = fight.as_ref().map_err(String::clone).and_then(|fight| {
                self.odds.ask(fight).transpose().map_err(|too_large| words::capitalised(&too_large.to_string()))
            });
            odds::bar(ui, known.is_ok(), known.iter().flatten().next().map(|known| known.findings), 26.0);
            // The same height whatever is known, so that the fields below stay put while they are typed in.
            ui.vertical(|ui| {
                ui.set_min_height(if is_narrow(ui) { 35.0 } else { 18.0 });
                match known {
                    Err(error) => problem(ui, error),
                    Ok(Some(known)) => plans(ui, &known),
                    Ok(None) => {}
                }
            });
        });
    }

    fn team(&mut self, ui: &mut Ui, side: Side) {
        if self.rules.open().is_some() {
            self.rules.team_menu(ui, side, if is_narrow(ui) { 124.0 } else { 180.0 });
            self.rules.level_field(ui, side);
        } else {
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(palette::side(side));
                self.picker.show(ui, &self.form, side, if is_narrow(ui) { 150.0 } else { 200.0 });
            });
        }
    }

    fn top_row(&mut self, ui: &mut Ui, fight: Option<&Fight>, tools: impl FnOnce(&mut Ui)) {
        self.team(ui, Side::First);
        from_right(ui, |ui| {
            self.team(ui, Side::Second);
            ui.add_space(gap::WIDE);
            tools(ui);
            match fight {
                Some(Fight::Rulebook(OddsOf { selection, sampling })) => {
                    let players = sampling.levels.map(Player::Computer);
                    let watch = || PartyRequest::under_rulebook(selection.clone(), players, Seed::random());
                    self.battles.write_batch(button(ui, icon::PLAY, "Watch").clicked().then(watch));
                }
                _ if self.rules.open().is_some() => {}
                _ => {
                    let contest = if let Some(Fight::Classic(contest)) = fight { Some(contest) } else { None };
                    self.battles.write_batch(enabled(ui, contest.is_some(), |ui| watch_menu(ui, contest)));
                    settings::menu(ui, &mut self.form, true);
                }
            }
            fight.inspect(|fight| from_left(ui, |ui| self.summary(ui, fight)));
        });
    }

    fn summary(&mut self, ui: &mut Ui, fight: &Fight) {
        match self.odds.ask(fight) {
            Some(Err(_)) => {}
            Some(Ok(Known { findings, .. })) if findings.is_final => {
                one_line(ui, small(odds::summary(findings), palette::MUTED))
                    .on_hover_text(words::method("the first team", &findings.odds));
            }
            known => {
                if known.is_some() {
                    note(ui, "First estimate");
                }
                self.odds.show_progress(ui, fight);
            }
        }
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

fn plans(ui: &mut Ui, known: &Known) {
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            let is_best = known.findings.odds.sampling.levels[side] == Level::Tactical;
            let title = if is_best { "Best plan" } else { "Its play" };
            ui.with_layout(Layout::top_down([Align::Min, Align::Max][side]), |ui| {
                ui.label(small(format!("{title}: {}", known.words.plan(side)), palette::TEXT))
            });
        }
    });
}
