//! The smallest changes that reach a wanted chance.

use super::encounter_page;
use super::matchup::headline;
use crate::analysis::Method;
use crate::analysis::melee::EncounterState;
use crate::analysis::tune::{Advice, DuelStat, Goal, Suggestion};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fighter::{FighterForm, Row};
use crate::game::forms::undo::Replacement;
use crate::game::panels::duel::builder::Builder;
use crate::game::panels::duel::odds::LiveOdds;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::percent_row;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::melee::Names;
use crate::report::odds as words;
use crate::rules::Percent;
use crate::rules::duel::Stats;
use crate::rules::melee::Fighter;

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
        let (names, encounter_state) = (Names::of(encounter).sides(), EncounterState::of(encounter));
        if let Some(odds) = odds.of(encounter_state.clone()) {
            headline(ui, &names, &odds.overall);
        }
        let Some(duel) = encounter_state.as_duel() else {
            builder.show(ui, form, &mut edits);
            return;
        };
        card(ui, |ui| page.settings(ui, &names));

        let Ok(target) = page.target.parse::<Percent>() else { return };
        let tunable: Vec<_> = DuelStat::ALL.into_iter().filter(|&stat| !page.locked[stat as usize]).collect();
        if tunable.is_empty() {
            ui.label("Everything is locked. Unlock a stat to get suggestions.");
            return;
        }
        let own = &encounter.groups()[page.side as usize][0];
        let goal = Goal {
            fighters: [duel.fighters[page.side], duel.fighters[page.side.other()]],
            rules: duel.rules,
            target: target.share(),
            tunable,
        };
        if let Some((goal, advice)) = answer_or_progress(ui, &mut advice, goal)
            && let Some(stats) = suggestions(ui, goal, advice, &names[page.side])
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
            note(ui, "Change");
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
                for stat in DuelStat::ALL {
                    switch(ui, &mut self.locked[stat as usize], &format!("Lock {}", stat.label()));
                }
            });
        });
    }
}

/// The widths of the columns.
const CHANCE: f32 = 70.0;
const LENGTH: f32 = 100.0;
const APPLY: f32 = 60.0;

/// Lists the advice. Returns the stats of a suggestion that was applied.
fn suggestions(ui: &mut Ui, goal: &Goal, advice: &Advice, name: &str) -> Option<Stats> {
    let mut applied = None;
    let mut list = |ui: &mut Ui, suggestions: &[Suggestion]| {
        Density::List.apply(ui);
        let headings = [(CHANCE, format!("{name}'s chance")), (LENGTH, String::new()), (APPLY, String::new())];
        ui.scope(|ui| {
            Density::Table.apply(ui);
            table_row(ui, "", headings.map(|(width, text)| (width, small(text, palette::MUTED))));
        });
        for suggestion in suggestions {
            if row_from_right(ui, |ui| row(ui, goal, suggestion)) {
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
                Density::List.apply(ui);
                ui.label(strong(shortfall, Size::Label, palette::ACCENT));
                list(ui, sweep.straddle.as_ref().map_or(&sweep.best[..sweep.best.len().min(1)], |pair| pair));
            });
        }
    }
    applied
}

/// Returns whether Apply was pressed.
fn row(ui: &mut Ui, goal: &Goal, suggestion: &Suggestion) -> bool {
    let (odds, change) = (&suggestion.odds, words::change(goal.fighters[Side::First], suggestion.stats));
    let apply = enabled(ui, goal.change(suggestion) > 0, |ui| {
        named(ui.add_sized([APPLY, ROW], Button::new("Apply")), &format!("Apply {change}"))
    });
    cell(ui, LENGTH, small(format!("{} rounds", words::mean_rounds(odds)), palette::MUTED));
    cell(
        ui,
        CHANCE,
        strong(
            words::win(odds, Side::First),
            Size::Body,
            if goal.is_reached_by(suggestion) { palette::GOOD } else { palette::TEXT },
        ),
    );
    if odds.method != Method::Exact {
        note(ui, words::method(odds));
    }
    lead(ui, change);
    apply.clicked()
}
