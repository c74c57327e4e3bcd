//! One duel in depth: its two distributions, and what each stat is worth. For a melee, its risks.

use bevy_egui::egui::Layout;

use super::encounter_page;
use crate::analysis::melee::EncounterState;
use crate::analysis::tune::{DuelStat, OneMoreOfEachStat};
use crate::analysis::{Chance, DistributionsOf, Method, Odds, OddsWithDistributions};
use crate::game::forms::duel::DuelForm;
use crate::game::panels::chart::{self, Histogram};
use crate::game::panels::duel::RuleTable;
use crate::game::panels::duel::odds::{self, LiveOdds};
use crate::game::panels::duel::risks;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::melee::Names;
use crate::report::{self, odds as words};
use crate::rules::Stat;
use crate::rules::duel::DuelState;
use crate::rules::melee::Encounter;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut distributions: ResMut<Calculation<DistributionsOf>>,
    mut raised: ResMut<Calculation<OneMoreOfEachStat>>,
    mut live_odds: LiveOdds,
    mut rule_table: RuleTable,
) {
    encounter_page(&mut ui, &mut form, |ui, encounter, form| {
        let Some(typed) = EncounterState::of(encounter).as_duel() else {
            return melee(ui, encounter, &mut live_odds, |ui| rule_table.show(ui, form, false));
        };
        let names = Names::of(encounter).sides();
        let chart_height = (ui.available_height() - 386.0).clamp(130.0, 420.0);
        let Some((DistributionsOf(state), distributions)) =
            answer_or_progress(ui, &mut distributions, DistributionsOf(typed))
        else {
            return;
        };
        headline(ui, &names, &distributions.odds);
        if distributions.odds.is_too_long_to_tell() || distributions.odds.stalemate == 1.0 {
            card(ui, |ui| rule_table.show(ui, form, false));
            return;
        }
        ui.columns_const(|[left, right]| {
            lengths(left, distributions, chart_height);
            cr_left(right, distributions, &names, state, chart_height);
        });
        ui.columns_const(|[left, right]| {
            card(left, |ui| {
                section(ui, "One more point is worth");
                if let Some((_, raised)) = answer_or_progress(ui, &mut raised, OneMoreOfEachStat(typed)) {
                    worth(ui, &names, &distributions.odds, raised);
                }
            });
            card(right, |ui| {
                section(ui, "House rules");
                rule_table.show(ui, form, false);
            });
        });
    });
}

fn melee(ui: &mut Ui, encounter: &Encounter, live_odds: &mut LiveOdds, rule_table: impl FnOnce(&mut Ui)) {
    let Some(odds) = live_odds.of(EncounterState::of(encounter)) else {
        ui.label("Working it out…");
        return;
    };
    headline(ui, &Names::of(encounter).sides(), &odds.overall);
    ui.columns_const(|[left, right]| {
        risks::in_full(left, encounter, &odds);
        card(right, |ui| (section(ui, "House rules"), rule_table(ui)));
    });
}

/// Both names over the odds bar.
pub(super) fn headline(ui: &mut Ui, names: &[String; 2], odds: &Odds) {
    card(ui, |ui| {
        Density::List.apply(ui);
        ui.columns_const(|[left, right]| {
            let name = |side: Side| Label::new(strong(&names[side], Size::Large, palette::side(side))).truncate();
            left.horizontal(|ui| ui.add(name(Side::First)));
            right.horizontal(|ui| from_right(ui, |ui| ui.add(name(Side::Second))));
        });
        odds::bar(ui, Some(odds), "", 30.0);
        let length = format!("Lasts {} rounds on average", words::mean_rounds(odds));
        note(ui, format!("{length}{}. {}", odds::other_outcomes(odds), words::method_in_full(odds)));
    });
}

fn lengths(ui: &mut Ui, distributions: &OddsWithDistributions, height: f32) {
    Density::List.apply(ui);
    let all = &distributions.lengths.chances;
    // Stop where 99.5% is told, or a thin tail would squeeze the rest against the edge.
    let told = all.iter().scan(0.0, |told, chance| {
        *told += chance;
        Some(*told)
    });
    let chances = &all[..(told.take_while(|&told| told < 0.995).count() + 1).min(all.len())];
    section(
        ui,
        &format!("Length in rounds{}", if distributions.lengths.battles.is_none() { "" } else { " (simulated)" }),
    );
    chart::histogram(
        ui,
        "lengths",
        height,
        &[Histogram {
            name: "Ends in round",
            color: palette::RULE,
            chances,
            chance_of: &|rounds| distributions.chance_of_length(rounds),
            runs_left: false,
        }],
    );
    let beyond = 1.0 - chances.iter().sum::<f64>();
    let cut = format!(
        "The tail is cut: {} of duels last over {}.",
        percent(Chance::from_tries(beyond, distributions.lengths.battles)),
        report::rounds(chances.len().saturating_sub(1))
    );
    note(ui, if beyond > 1e-9 { &cut } else { " " });
}

fn cr_left(ui: &mut Ui, distributions: &OddsWithDistributions, names: &[String; 2], state: &DuelState, height: f32) {
    Density::List.apply(ui);
    section(
        ui,
        &format!(
            "The winner's CR left{}",
            if distributions.odds.method == Method::Exact { "" } else { " (simulated)" }
        ),
    );
    let titles = Side::BOTH.map(|side| format!("{} wins with CR", names[side]));
    let chance_of = Side::BOTH.map(|side| move |left| distributions.chance_of_cr_left(side, left));
    let series = Side::BOTH.map(|side| Histogram {
        name: &titles[side],
        color: palette::side(side),
        chances: &distributions.cr_left[side],
        chance_of: &chance_of[side],
        runs_left: side == Side::First,
    });
    chart::histogram(ui, "cr left", height, &series);
    ui.columns_const(|[left, right]| {
        let unhurt =
            |side: Side| distributions.chance_of_cr_left(side, state.fighters[side].cr.get() as usize..=usize::MAX);
        let caption = |side: Side, text: String| {
            Label::new(small(format!("{text}: unhurt {}", percent(unhurt(side))), palette::side(side))).truncate()
        };
        left.add(caption(Side::First, format!("← {}", names[Side::First])));
        right.with_layout(Layout::top_down(Align::Max), |ui| {
            ui.add(caption(Side::Second, format!("→ {}", names[Side::Second])))
        });
    });
}

fn worth(ui: &mut Ui, names: &[String; 2], now: &Odds, raised: &[(Side, DuelStat, Option<Odds>)]) {
    Density::Table.apply(ui);
    let width = ui.available_width() * 0.37;
    let mut row = |label: &str, text: &dyn Fn(Side) -> String| {
        table_row(ui, label, Side::BOTH.map(|side| (width, strong(text(side), Size::Label, palette::side(side)))));
    };
    row("", &|side| names[side].chars().take((width / 8.0) as usize).collect());
    for stat in DuelStat::ALL {
        row(["+1 CR", "+1 armor", "+1 die"][stat as usize], &|side| match raised
            .iter()
            .find(|it| (it.0, it.1) == (side, stat))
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
    note(
        ui,
        "Points of win chance gained by the fighter who gets it. CR counts for more when it reaches an even number, which raises the bonus.",
    );
}
