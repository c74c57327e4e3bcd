//! The odds of the duel in the form, and what each house rule would do to them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{App, Local, ResMut};
use bevy_egui::egui::{Button, Label, Ui, vec2};
use egui_phosphor::regular as icon;
use rayon::prelude::*;

use crate::analysis::{Cancelled, Effort, Method, Odds, Progress};
use crate::game::forms::duel::DuelForm;
use crate::game::palette;
use crate::game::panels::dialog::dialog;
use crate::game::panels::odds_bar;
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{cell, from_left, from_right, named, section, small, strong};
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::duel::rule_title;
use crate::report::odds as words;
use crate::rules::Side;
use crate::rules::duel::{DuelState, HouseRule, HouseRules};

/// A duel expected to last this many rounds takes over four minutes to watch.
const VERY_LONG: f64 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((calculation::plugin::<OddsOf>, calculation::plugin::<EachRuleSwitched>));
}

/// The odds of a duel.
#[derive(Clone, PartialEq)]
pub struct OddsOf(pub DuelState);

impl Question for OddsOf {
    type Answer = Odds;
    const DOING: &'static str = "working out the odds";

    fn answer(&self, progress: &Progress) -> Result<Odds, Cancelled> {
        Odds::at(&self.0, Effort::default(), progress)
    }
}

/// The odds of a duel as it is, and with each house rule in turn switched on or off.
#[derive(Clone, PartialEq)]
pub struct EachRuleSwitched(DuelState);

impl Question for EachRuleSwitched {
    type Answer = Vec<(HouseRules, Odds)>;
    const DOING: &'static str = "comparing the house rules";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let DuelState { fighters, rules, .. } = self.0;
        let switched =
            HouseRule::ALL.iter().map(|&rule| if rules.has(rule) { rules.without(rule) } else { rules.with(rule) });
        let all: Vec<_> = [rules].into_iter().chain(switched).collect();
        all.into_par_iter()
            .map(|rules| Ok((rules, OddsOf(DuelState::new(fighters, rules)).answer(progress)?)))
            .collect()
    }
}

/// The answers that follow the form.
#[derive(SystemParam)]
pub struct LiveOdds<'w, 's> {
    odds: ResMut<'w, Calculation<OddsOf>>,
    by_rule: ResMut<'w, Calculation<EachRuleSwitched>>,
    is_comparing: Local<'s, bool>,
}

impl LiveOdds<'_, '_> {
    /// The odds bar and the expected length, with a flag on a very long duel.
    pub fn show(&mut self, ui: &mut Ui, form: &mut DuelForm) {
        let state = form.state().ok();
        let odds = state.and_then(|state| self.odds.ask(OddsOf(state)).answered()).map(|(_, odds)| *odds);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal(|ui| {
                let heading =
                    section(ui, &odds.map_or("Odds".to_owned(), |odds| format!("Odds ({})", words::method(&odds))));
                odds.map(|odds| heading.on_hover_text(words::method_in_full(&odds)));
            });
            bar(ui, odds.as_ref(), if state.is_some() { "Working it out…" } else { "Waiting for valid stats" }, 22.0);
            ui.add(Label::new(small(odds.map_or(" ".to_owned(), |odds| summary(&odds)), palette::MUTED)).truncate());
        });
        if odds.is_some_and(|odds| odds.mean_rounds >= VERY_LONG) {
            let flag =
                Button::new(strong(format!("{} Very long. Compare rules…", icon::HOURGLASS), 13.0, palette::ACCENT));
            *self.is_comparing |=
                named(ui.add_sized(vec2(ui.available_width(), 26.0), flag), "Very long. Compare rules").clicked();
        }
        if *self.is_comparing {
            *self.is_comparing = !dialog(ui, "What each house rule would do", 420.0, |ui| {
                ui.label(small("Click a rule to switch it on or off.", palette::MUTED));
                self.rule_table(ui, form)
            });
        }
    }

    /// The duel's length and odds with each rule switched. Returns whether one was clicked.
    pub fn rule_table(&mut self, ui: &mut Ui, form: &mut DuelForm) -> bool {
        let Ok(state) = form.state() else { return false };
        let Some((EachRuleSwitched(state), rows)) = answer_or_progress(ui, &mut self.by_rule, EachRuleSwitched(state))
        else {
            return false;
        };
        let rules_before = form.rules;
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        let has_room = ui.available_width() > 300.0;
        let length_width = if has_room
            || rows.iter().any(|(_, odds)| odds.mean_rounds >= 1e5 || odds.stalemate + odds.undecided() > 0.0)
        {
            66.0
        } else {
            46.0
        };
        let numbers = |ui: &mut Ui, [first, second, rounds]: [String; 3]| {
            cell(ui, length_width, small(rounds, palette::TEXT));
            if has_room {
                cell(ui, 60.0, small(second, palette::side(Side::Second)));
            }
            cell(ui, 46.0, small(first, palette::side(Side::First)));
        };
        ui.horizontal(|ui| from_right(ui, |ui| numbers(ui, ["1st wins", "2nd wins", "Rounds"].map(str::to_owned))));
        for (rules, odds) in rows {
            let length = if odds.stalemate > 0.5 { "stalemate".to_owned() } else { words::mean_rounds(odds) };
            let mark = if odds.method == Method::Exact { "" } else { "≈" };
            let row = |ui: &mut Ui| {
                numbers(
                    ui,
                    [
                        format!("{mark}{}", words::win(odds, Side::First)),
                        format!("{mark}{}", words::win(odds, Side::Second)),
                        length,
                    ],
                );
                let label = small(
                    words::rule_change(state.rules, *rules, if has_room { rule_title } else { HouseRule::key }),
                    palette::TEXT,
                );
                from_left(ui, |ui| {
                    if *rules == state.rules { ui.label(label) } else { ui.add(Button::new(label).truncate()) }
                })
            };
            if ui.horizontal(|ui| from_right(ui, row)).inner.on_hover_text(words::method_in_full(odds)).clicked() {
                form.rules = *rules;
            }
        }
        form.rules != rules_before
    }
}

fn summary(odds: &Odds) -> String {
    format!("Lasts {} rounds{}", words::mean_rounds(odds), other_outcomes(odds))
}

/// " · Draw 1.2%", for each outcome that is not a win.
pub fn other_outcomes(odds: &Odds) -> String {
    words::other_outcomes(odds).into_iter().map(|(name, chance)| format!(" · {name} {chance}")).collect()
}

/// The odds bar. `otherwise` is shown when there are no odds.
pub fn bar(ui: &mut Ui, odds: Option<&Odds>, otherwise: &str, height: f32) {
    let chances = match odds {
        None => Err(otherwise),
        Some(odds) if odds.is_too_long_to_tell() => Err("Too long to tell"),
        Some(odds) if odds.first + odds.second == 0.0 => Err("Nobody can win"),
        Some(odds) => Ok(Side::BOTH.map(|side| odds.chance_of_win(side))),
    };
    odds_bar::show(ui, chances, height);
}
