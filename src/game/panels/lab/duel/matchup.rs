//! One duel in depth: its two distributions, and what each stat is worth. For a melee, its risks.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, Ui};

use super::encounter_page;
use crate::analysis::melee::Prospect;
use crate::analysis::tune::{Knob, with_one_more};
use crate::analysis::{Cancelled, Effort, Method, Odds, Outlook, Progress};
use crate::game::forms::duel::DuelForm;
use crate::game::palette;
use crate::game::panels::chart::{self, Histogram};
use crate::game::panels::duel::odds::{self, LiveOdds};
use crate::game::panels::duel::risks;
use crate::game::panels::duel::rule_table::RuleTable;
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{card, cell, from_left, from_right, section, small, strong};
use crate::game::platform::WindowUi;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::chance::percent;
use crate::report::melee::Names;
use crate::report::{self, odds as words};
use crate::rules::duel::DuelState;
use crate::rules::melee::Encounter;
use crate::rules::{Side, Stat};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((calculation::plugin::<OutlookOf>, calculation::plugin::<OneMoreOfEachStat>));
}

/// The odds of a duel, with its distributions.
#[derive(Clone, PartialEq)]
pub struct OutlookOf(DuelState);

impl Question for OutlookOf {
    type Answer = Outlook;
    const DOING: &'static str = "working out a match-up";

    fn answer(&self, progress: &Progress) -> Result<Outlook, Cancelled> {
        Outlook::of(&self.0, Effort::default(), progress)
    }
}

/// The odds of a duel with each stat in turn raised by one.
#[derive(Clone, PartialEq)]
pub struct OneMoreOfEachStat(DuelState);

impl Question for OneMoreOfEachStat {
    type Answer = Vec<(Side, Knob, Option<Odds>)>;
    const DOING: &'static str = "working out what each stat is worth";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        with_one_more(&self.0, progress)
    }
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut outlook: ResMut<Calculation<OutlookOf>>,
    mut raised: ResMut<Calculation<OneMoreOfEachStat>>,
    mut live_odds: LiveOdds,
    mut rule_table: RuleTable,
) {
    encounter_page(&mut ui, &mut form, |ui, encounter, form| {
        let Some(typed) = Prospect::of(encounter).as_duel() else {
            return melee(ui, encounter, &mut live_odds, |ui| _ = rule_table.show(ui, form));
        };
        let names = Names::of(encounter).sides();
        let chart_height = (ui.available_height() - 386.0).clamp(130.0, 420.0);
        let Some((OutlookOf(state), outlook)) = answer_or_progress(ui, &mut outlook, OutlookOf(typed)) else { return };
        headline(ui, &names, &outlook.odds);
        if outlook.odds.is_too_long_to_tell() || outlook.odds.stalemate == 1.0 {
            card(ui, |ui| rule_table.show(ui, form));
            return;
        }
        ui.columns_const(|[left, right]| {
            lengths(left, outlook, chart_height);
            cr_left(right, outlook, &names, state, chart_height);
        });
        ui.columns_const(|[left, right]| {
            card(left, |ui| {
                section(ui, "One more point is worth");
                if let Some((_, raised)) = answer_or_progress(ui, &mut raised, OneMoreOfEachStat(typed)) {
                    worth(ui, &names, &outlook.odds, raised);
                }
            });
            card(right, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                section(ui, "With a house rule switched");
                rule_table.show(ui, form);
            });
        });
    });
}

fn melee(ui: &mut Ui, encounter: &Encounter, live_odds: &mut LiveOdds, rule_table: impl FnOnce(&mut Ui)) {
    let Some(odds) = live_odds.of(Prospect::of(encounter)) else {
        ui.label("Working it out…");
        return;
    };
    headline(ui, &Names::of(encounter).sides(), &odds.overall);
    ui.columns_const(|[left, right]| {
        risks::in_full(left, encounter, &odds);
        card(right, |ui| (section(ui, "With a house rule switched"), rule_table(ui)));
    });
}

/// Both names over the odds bar.
pub(super) fn headline(ui: &mut Ui, names: &[String; 2], odds: &Odds) {
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.columns_const(|[left, right]| {
            let name = |side: Side| Label::new(strong(&names[side], 16.0, palette::side(side))).truncate();
            left.horizontal(|ui| ui.add(name(Side::First)));
            right.horizontal(|ui| from_right(ui, |ui| ui.add(name(Side::Second))));
        });
        odds::bar(ui, Some(odds), "", 30.0);
        let length = format!("Lasts {} rounds on average", words::mean_rounds(odds));
        ui.label(small(
            format!("{length}{}. {}", odds::other_outcomes(odds), words::method_in_full(odds)),
            palette::MUTED,
        ));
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
        &[Histogram {
            name: "Ends in round",
            color: palette::RULE,
            chances,
            chance_of: &|rounds| outlook.chance_of_length(rounds),
            runs_left: false,
        }],
    );
    let beyond = 1.0 - chances.iter().sum::<f64>();
    let cut = format!(
        "The tail is cut: {} of duels last over {}.",
        percent(beyond),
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
    let chance_of = Side::BOTH.map(|side| move |left| outlook.chance_of_cr_left(side, left));
    let series = Side::BOTH.map(|side| Histogram {
        name: &titles[side],
        color: palette::side(side),
        chances: &outlook.cr_left[side],
        chance_of: &chance_of[side],
        runs_left: side == Side::First,
    });
    chart::histogram(ui, "cr left", height, &series);
    ui.columns_const(|[left, right]| {
        let unhurt = |side: Side| outlook.chance_of_cr_left(side, state.fighters[side].cr.get() as usize..=usize::MAX);
        let caption = |side: Side, text: String| {
            Label::new(small(format!("{text}: unhurt {}", percent(unhurt(side))), palette::side(side))).truncate()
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
            from_left(ui, |ui| ui.label(label));
        };
        ui.horizontal(|ui| from_right(ui, cells));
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
