//! The smallest changes that reach a wanted chance.

use bevy_egui::egui::{Label, Ui};
use egui_phosphor::regular as icon;

use super::matchup::headline;
use crate::analysis::tune::{Advice, Goal, Knob, Suggestion};
use crate::analysis::{Effort, Method, Odds};
use crate::game::palette;
use crate::game::panels::answer::Answer;
use crate::game::panels::duel::{DuelForm, FighterForm};
use crate::game::panels::fields::percent_row;
use crate::game::panels::widgets::{
    button, card, cell, choice, leftwards, named, rightwards, section, small, strong, switch,
};
use crate::report::{self, odds as words};
use crate::rules::duel::{DuelState, Fighter, Stats};
use crate::rules::{Percent, Side};

pub struct Page {
    /// Whose stats may change.
    side: Side,
    target: String,
    locked: [bool; 3],
    /// The stats before each change that was applied.
    undo: Vec<(Side, Stats)>,
    odds: Answer<DuelState, Odds>,
    advice: Answer<Goal, Advice>,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            side: Side::First,
            target: "50".to_owned(),
            locked: [false; 3],
            undo: Vec::new(),
            odds: Answer::default(),
            advice: Answer::default(),
        }
    }
}

fn set_stats(form: &mut FighterForm, stats: Stats) {
    (form.cr, form.armor, form.dice) = (stats.cr.to_string(), stats.armor.to_string(), stats.dice.to_string());
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, fighters: &[Fighter; 2], form: &mut DuelForm) {
        let names = report::duel::names(fighters);
        let state = DuelState::new(fighters.each_ref().map(|fighter| fighter.stats), form.rules);
        if let Some(odds) = self.odds.show(ui, &state, |state, progress| Odds::at(state, Effort::default(), progress)) {
            headline(ui, &names, odds);
        }
        card(ui, |ui| self.settings(ui, &names, form));

        let Ok(target) = self.target.parse::<Percent>() else { return };
        let knobs: Vec<_> = Knob::ALL.into_iter().filter(|&knob| !self.locked[knob as usize]).collect();
        if knobs.is_empty() {
            ui.label("Everything is locked. Unlock a stat to get suggestions.");
            return;
        }
        let own = fighters[self.side].stats;
        let goal = Goal {
            fighters: [own, fighters[self.side.other()].stats],
            rules: form.rules,
            target: target.share(),
            knobs,
        };
        if let Some(advice) = self.advice.show(ui, &goal, Goal::advise)
            && let Some(stats) = suggestions(ui, &goal, advice)
        {
            self.undo.push((self.side, own));
            set_stats(&mut form.fighters[self.side], stats);
        }
    }

    fn settings(&mut self, ui: &mut Ui, names: &[String; 2], form: &mut DuelForm) {
        ui.horizontal(|ui| {
            ui.label(small("Change", palette::MUTED));
            for side in Side::BOTH {
                choice(ui, &mut self.side, side, &names[side].chars().take(22).collect::<String>());
            }
            let undo = rightwards(ui, |ui| {
                ui.add_enabled_ui(!self.undo.is_empty(), |ui| button(ui, icon::ARROW_U_UP_LEFT, "Undo")).inner
            });
            if let Some((side, stats)) = undo.clicked().then(|| self.undo.pop()).flatten() {
                set_stats(&mut form.fighters[side], stats);
            }
        });
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(230.0);
                percent_row(
                    ui,
                    "Target chance",
                    &mut self.target,
                    "The chance of winning that the changed fighter should have.",
                );
            });
            ui.horizontal(|ui| {
                for knob in Knob::ALL {
                    switch(ui, &mut self.locked[knob as usize], &format!("Lock {}", knob.label()));
                }
            });
        });
    }
}

/// Lists the advice. Returns the stats of a suggestion that was applied.
fn suggestions(ui: &mut Ui, goal: &Goal, advice: &Advice) -> Option<Stats> {
    let mut applied = None;
    let mut list = |ui: &mut Ui, suggestions: &[Suggestion]| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for suggestion in suggestions {
            if ui.horizontal(|ui| rightwards(ui, |ui| row(ui, goal, suggestion))).inner {
                applied = Some(suggestion.stats);
            }
        }
    };
    let singles = advice.sweeps.iter().flat_map(|sweep| sweep.best.iter());
    let mut reaching: Vec<_> =
        singles.filter(|it| goal.is_reached_by(it)).chain(&advice.combinations).copied().collect();
    reaching.sort_by_key(|it| (goal.change(it), goal.rank(it)));
    reaching.dedup_by_key(|it| it.stats);
    reaching.truncate(4);
    card(ui, |ui| {
        section(ui, "Within 1 point of the target, smallest change first");
        if reaching.is_empty() {
            ui.label("No small change to the unlocked stats gets there. The closest are below.");
        }
        list(ui, &reaching);
    });
    for sweep in &advice.sweeps {
        if let Some(shortfall) = words::shortfall(goal, sweep) {
            card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.label(strong(shortfall, 13.5, palette::ACCENT));
                list(ui, sweep.straddle.as_ref().map_or(&sweep.best[..sweep.best.len().min(1)], |pair| pair));
            });
        }
    }
    applied
}

/// Returns whether Apply was pressed.
fn row(ui: &mut Ui, goal: &Goal, suggestion: &Suggestion) -> bool {
    let (odds, change) = (&suggestion.odds, words::change(goal.fighters[Side::First], suggestion.stats));
    let apply = ui
        .add_enabled_ui(goal.change(suggestion) > 0, |ui| named(ui.button("Apply"), &format!("Apply {change}")))
        .inner;
    cell(ui, 100.0, small(format!("{} rounds", words::mean_rounds(odds)), palette::MUTED));
    cell(
        ui,
        70.0,
        strong(
            words::win(odds, Side::First),
            14.0,
            if goal.is_reached_by(suggestion) { palette::GOOD } else { palette::TEXT },
        ),
    );
    if odds.method != Method::Exact {
        ui.label(small(words::method(odds), palette::MUTED));
    }
    leftwards(ui, |ui| ui.add(Label::new(change).truncate()));
    apply.clicked()
}
