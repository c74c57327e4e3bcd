//! The smallest changes that reach a wanted chance.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};

use super::encounter_page;
use super::matchup::headline;
use crate::analysis::melee::Prospect;
use crate::analysis::tune::{Advice, Goal, Knob, Suggestion};
use crate::analysis::{Cancelled, Method, Progress};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fighter::{FighterForm, Row};
use crate::game::forms::undo::Replacement;
use crate::game::palette;
use crate::game::panels::duel::builder::Builder;
use crate::game::panels::duel::odds::LiveOdds;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::percent_row;
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{card, cell, choice, from_left, from_right, named, section, small, strong, switch};
use crate::game::platform::WindowUi;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::melee::Names;
use crate::report::odds as words;
use crate::rules::duel::Stats;
use crate::rules::melee::Fighter;
use crate::rules::{Percent, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<Goal>);
}

impl Question for Goal {
    type Answer = Advice;
    const DOING: &'static str = "looking for a fair change";

    fn answer(&self, progress: &Progress) -> Result<Advice, Cancelled> {
        let mut advice = self.advise(progress)?;
        self.add_lengths(&mut advice, progress)?;
        Ok(advice)
    }
}

pub struct Page {
    /// Whose stats may change.
    side: Side,
    target: String,
    locked: [bool; 3],
}

impl Default for Page {
    fn default() -> Self {
        Self { side: Side::First, target: "50".to_owned(), locked: [false; 3] }
    }
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut page: Local<Page>,
    mut form: ResMut<DuelForm>,
    mut odds: LiveOdds,
    mut builder: Builder,
    mut advice: ResMut<Calculation<Goal>>,
    mut edits: Edits,
) {
    encounter_page(&mut ui, &mut form, |ui, encounter, form| {
        let (names, prospect) = (Names::of(encounter).sides(), Prospect::of(encounter));
        if let Some(odds) = odds.of(prospect.clone()) {
            headline(ui, &names, &odds.overall);
        }
        let Some(duel) = prospect.as_duel() else {
            builder.show(ui, form, &mut edits);
            return;
        };
        card(ui, |ui| page.settings(ui, &names));

        let Ok(target) = page.target.parse::<Percent>() else { return };
        let knobs: Vec<_> = Knob::ALL.into_iter().filter(|&knob| !page.locked[knob as usize]).collect();
        if knobs.is_empty() {
            ui.label("Everything is locked. Unlock a stat to get suggestions.");
            return;
        }
        let own = &encounter.groups()[page.side as usize][0];
        let goal = Goal {
            fighters: [duel.fighters[page.side], duel.fighters[page.side.other()]],
            rules: duel.rules,
            target: target.share(),
            knobs,
        };
        if let Some((goal, advice)) = answer_or_progress(ui, &mut advice, goal)
            && let Some(stats) = suggestions(ui, goal, advice)
        {
            let changed = FighterForm::of(&Fighter { stats: stats.into(), ..own.clone() }, page.side);
            let news = format!("Changed {}: {}.", own.name, words::change(duel.fighters[page.side], stats));
            edits.replace(Replacement::Group(page.side as usize, vec![Row::new(1, changed)]), news);
        }
    });
}

impl Page {
    fn settings(&mut self, ui: &mut Ui, names: &[String; 2]) {
        ui.horizontal(|ui| {
            ui.label(small("Change", palette::MUTED));
            for side in Side::BOTH {
                choice(ui, &mut self.side, side, &names[side].chars().take(22).collect::<String>());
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
            if ui.horizontal(|ui| from_right(ui, |ui| row(ui, goal, suggestion))).inner {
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
    from_left(ui, |ui| ui.add(Label::new(change).truncate()));
    apply.clicked()
}
