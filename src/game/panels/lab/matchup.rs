//! One duel in depth: its two distributions, and what each stat is worth.

use bevy_egui::egui::{Align, Label, Layout, Ui};

use crate::analysis::tune::{Knob, with_one_more};
use crate::analysis::{Effort, Method, Odds, Outlook};
use crate::game::palette;
use crate::game::panels::answer::Answer;
use crate::game::panels::chart::{self, Histogram};
use crate::game::panels::duel::{DuelForm, LiveOdds, odds_bar, odds_summary};
use crate::game::panels::widgets::{card, cell, leftwards, rightwards, section, small, strong};
use crate::report::{self, odds as words};
use crate::rules::duel::{DuelState, Fighter};
use crate::rules::{Side, Stat};

#[derive(Default)]
pub struct Page {
    outlook: Answer<DuelState, Outlook>,
    worth: Answer<DuelState, Vec<(Side, Knob, Option<Odds>)>>,
    rules: LiveOdds,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, fighters: &[Fighter; 2], form: &mut DuelForm) {
        let state = DuelState::new(fighters.each_ref().map(|fighter| fighter.stats), form.rules);
        let names = report::duel::names(fighters);
        let chart_height = (ui.available_height() - 386.0).clamp(130.0, 420.0);
        let Some(outlook) =
            self.outlook.show(ui, &state, |state, progress| Outlook::of(state, Effort::default(), progress))
        else {
            return;
        };
        headline(ui, &names, &outlook.odds);
        if outlook.odds.is_too_long_to_tell() || outlook.odds.stalemate == 1.0 {
            card(ui, |ui| self.rules.rule_table(ui, form));
            return;
        }
        ui.columns_const(|[left, right]| {
            lengths(left, outlook, chart_height);
            cr_left(right, outlook, &names, &state, chart_height);
        });
        ui.columns_const(|[left, right]| {
            card(left, |ui| {
                section(ui, "One more point is worth");
                if let Some(raised) = self.worth.show(ui, &state, with_one_more) {
                    worth(ui, &names, &outlook.odds, raised);
                }
            });
            card(right, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                section(ui, "With a house rule switched");
                self.rules.rule_table(ui, form);
            });
        });
    }
}

/// Both names over the odds bar.
pub(super) fn headline(ui: &mut Ui, names: &[String; 2], odds: &Odds) {
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.columns_const(|[left, right]| {
            let name = |side: Side| Label::new(strong(&names[side], 16.0, palette::side(side))).truncate();
            left.horizontal(|ui| ui.add(name(Side::First)));
            right.horizontal(|ui| rightwards(ui, |ui| ui.add(name(Side::Second))));
        });
        odds_bar(ui, Some(odds), "", 30.0);
        ui.label(small(format!("{} on average. {}", odds_summary(odds), words::method_in_full(odds)), palette::MUTED));
    });
}

fn lengths(ui: &mut Ui, outlook: &Outlook, height: f32) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let all = &outlook.lengths.chances;
    // Stop where 99.5% is told, or a thin tail would squeeze the rest against the edge.
    let told = all.iter().scan(0.0, |told, chance| {
        *told += chance;
        Some(*told)
    });
    let chances = &all[..(told.take_while(|&told| told < 0.995).count() + 1).min(all.len())];
    section(ui, &format!("Length in rounds{}", if outlook.lengths.is_exact { "" } else { " (simulated)" }));
    chart::histogram(
        ui,
        "lengths",
        height,
        &[Histogram { name: "Ends in round", color: palette::RULE, chances, runs_left: false }],
    );
    let beyond = 1.0 - chances.iter().sum::<f64>();
    let cut = format!(
        "The tail is cut: {} of duels last over {}.",
        words::percent(beyond),
        report::rounds(chances.len().saturating_sub(1))
    );
    ui.label(small(if beyond > 1e-9 { &cut } else { " " }, palette::MUTED));
}

fn cr_left(ui: &mut Ui, outlook: &Outlook, names: &[String; 2], state: &DuelState, height: f32) {
    ui.spacing_mut().item_spacing.y = 4.0;
    section(
        ui,
        &format!("The winner's CR left{}", if outlook.odds.method == Method::Exact { "" } else { " (simulated)" }),
    );
    let titles = Side::BOTH.map(|side| format!("{} wins with CR", names[side]));
    let series = Side::BOTH.map(|side| Histogram {
        name: &titles[side],
        color: palette::side(side),
        chances: &outlook.cr_left[side],
        runs_left: side == Side::First,
    });
    chart::histogram(ui, "cr left", height, &series);
    ui.columns_const(|[left, right]| {
        let unhurt =
            |side: Side| outlook.cr_left[side].get(state.fighters[side].cr.get() as usize).copied().unwrap_or(0.0);
        let caption = |side: Side, text: String| {
            Label::new(small(format!("{text}: unhurt {}", words::percent(unhurt(side))), palette::side(side)))
                .truncate()
        };
        left.add(caption(Side::First, format!("← {}", names[Side::First])));
        right.with_layout(Layout::top_down(Align::Max), |ui| {
            ui.add(caption(Side::Second, format!("→ {}", names[Side::Second])))
        });
    });
}

fn worth(ui: &mut Ui, names: &[String; 2], now: &Odds, raised: &[(Side, Knob, Option<Odds>)]) {
    ui.spacing_mut().item_spacing = [2.0, 2.0].into();
    let width = ui.available_width() * 0.37;
    let mut row = |label: &str, text: &dyn Fn(Side) -> String| {
        let cells = |ui: &mut Ui| {
            for side in [Side::Second, Side::First] {
                cell(ui, width, strong(text(side), 13.0, palette::side(side)));
            }
            leftwards(ui, |ui| ui.label(label));
        };
        ui.horizontal(|ui| rightwards(ui, cells));
    };
    row("", &|side| names[side].chars().take((width / 8.0) as usize).collect());
    for knob in Knob::ALL {
        row(["+1 CR", "+1 armor", "+1 die"][knob as usize], &|side| match raised
            .iter()
            .find(|it| (it.0, it.1) == (side, knob))
            .and_then(|it| it.2)
        {
            Some(odds) => {
                let mark = if odds.method == Method::Exact { "" } else { "≈" };
                format!("{mark}{:+.1} → {}", 100.0 * (odds.of_win(side) - now.of_win(side)), words::win(&odds, side))
                    .replace('-', "−")
            }
            None => "at the limit".to_owned(),
        });
    }
    ui.label(small("Points of win chance gained by the fighter who gets it. CR counts for more when it reaches an even number, which raises the bonus.", palette::MUTED));
}
