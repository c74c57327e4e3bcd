//! The Duel tab's right panel: the charts and the log, as far as the stage has shown. Before a fight, its risks.

use bevy::ecs::query::QueryData;

use super::odds::LiveOdds;
use super::{chances, log_entries, risks};
use crate::analysis::melee::EncounterState;
use crate::game::battle::duel::{AwaitsDice, DuelRecord, UnrolledDice, WinChances};
use crate::game::battle::{InView, Playback};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::chart;
use crate::game::panels::help::MELEE_ROUND;
use crate::game::panels::log::{LogCopier, LogView};
use crate::game::panels::prelude::*;
use crate::report::melee::{self as words, Names};
use crate::rules::melee::Melee;

/// The duel on stage.
#[derive(QueryData)]
pub struct ShownDuel {
    entity: Entity,
    record: &'static DuelRecord,
    playback: &'static Playback,
    unrolled: &'static UnrolledDice,
    chances: &'static WinChances,
    awaits_dice: Has<AwaitsDice>,
}

pub fn show(
    mut ui: ResMut<WindowUi>,
    duel: Option<Single<ShownDuel, With<InView>>>,
    form: Res<DuelForm>,
    mut odds: LiveOdds,
    mut view: Local<LogView>,
    mut copier: LogCopier,
    mut edits: MessageWriter<EditRequest>,
) {
    if duel.is_none() && !form.shows_rows() {
        return;
    }
    let width = if is_narrow(&ui) && !form.shows_rows() { 240.0 } else { 288.0 };
    panel(&mut ui, Panel::right("duel log"), width, |ui| {
        let Some(duel) = duel else {
            return scrolling(ui, "before the duel", |ui| before_the_fight(ui, &form, &mut odds));
        };
        let chart_height = (ui.available_height() * 0.16).clamp(84.0, 150.0);
        let names = Names::of(&duel.record.encounter);
        let wants_fighters = !is_in_form(duel.record, &form) && offer_to_fill_form(ui);
        cr_chart(ui, duel.record, &names, duel.playback.shown(), chart_height);
        chances::chart(ui, &names.sides(), duel.chances, duel.playback.shown(), chart_height);
        if log_heading(ui, &mut copier, &duel) || wants_fighters {
            let filled = Replacement::WholeDuel(Box::new(form.with_melee(duel.record)));
            edits.write(EditRequest::replace(filled, "Put this fight in the form."));
        }
        let (melee, rounds) = (duel.record, duel.playback.shown());
        view.show(ui, duel.entity, rounds + usize::from(duel.playback.is_over()), |ui, index| {
            for change in words::cr_changes(melee, index, &names) {
                ui.label(small(change, palette::GOOD));
            }
            match melee.rounds[..rounds].get(index) {
                Some(round) => log_entries::round(ui, round, &names),
                None => {
                    log_entries::ending(ui, melee, duel.unrolled.leftover(), duel.awaits_dice, &names);
                    chances::likelihood_of_result(ui, melee, duel.chances);
                    edits.write_batch(log_entries::offer_survivors(ui, &form, melee));
                }
            }
        });
    });
}

fn is_in_form(melee: &Melee, form: &DuelForm) -> bool {
    let fought = melee.encounter.groups().iter().flat_map(|group| group.iter()).map(|fighter| fighter.name.as_str());
    let typed = form
        .groups
        .iter()
        .flatten()
        .flat_map(|row| std::iter::repeat_n(row.fighter.name.trim(), row.copies().unwrap_or(1)));
    fought.eq(typed)
}

/// Returns whether the offer was taken.
fn offer_to_fill_form(ui: &mut Ui) -> bool {
    let offer = button(ui, icon::ARROW_LEFT, "Put them in the form");
    offer.on_hover_text("Watching a fight leaves what you typed as it is.").clicked()
}

/// The chart of each side's CR, all added up, over the first `rounds` of `melee`.
fn cr_chart(ui: &mut Ui, melee: &Melee, names: &Names, rounds: usize, height: f32) {
    section(ui, "CR history");
    let cr = |round: usize, side: Side| f64::from(melee.state_after(round).sides[side].total_cr());
    let most = melee.highest_total_cr();
    let describe = |name: &str, round, cr| format!("{name}: CR {cr} after round {round}");
    let sides = names.sides();
    chart::show(ui, "cr history", height, [rounds.max(4) as f64, most.into()], describe, |plot| {
        for side in Side::BOTH {
            let points = chart::sampled(rounds).map(|round| [round as f64, cr(round, side)]).collect();
            chart::side_line(plot, side, &sides[side], points);
        }
    });
}

/// What stands in for a melee's log before the first fight.
fn before_the_fight(ui: &mut Ui, form: &DuelForm, odds: &mut LiveOdds) {
    if let Ok(encounter) = form.encounter()
        && let Some(odds) = odds.of(EncounterState::of(&encounter))
    {
        risks::in_full(ui, &encounter, &odds);
    }
    card(ui, |ui| {
        ui.label(strong("How a round works", Size::Label, palette::ACCENT));
        for line in MELEE_ROUND {
            ui.label(small(line, palette::TEXT));
        }
        note(ui, "Press Fight! and every roll will be listed here.");
    });
}

/// The log's title and buttons. Returns whether its seed was clicked.
fn log_heading(ui: &mut Ui, copier: &mut LogCopier, shown: &ShownDuelItem) -> bool {
    let (melee, playback): (&Melee, _) = (shown.record, shown.playback);
    let mut reuse_seed = false;
    section_with(ui, "Log", |ui| {
        copier.show(ui, |text| {
            if playback.is_over() {
                words::write_all(text, melee)
            } else {
                words::write_rounds(text, melee, playback.shown())
            }
        });
        if let Some(seed) = melee.seed {
            let button = Button::new(small(format!("Seed {seed}"), palette::TEXT)).truncate();
            let explanation = format!("Put these fighters and seed {seed} in the form, to have this very fight again.");
            reuse_seed = ui.add(button).on_hover_text(explanation).clicked();
        }
    });
    reuse_seed
}
