//! The duel's panels.

mod form;
mod history;
mod odds;
mod setup;
mod story;

use bevy::prelude::*;
use bevy_egui::egui::{Margin, Panel, Ui};

pub use form::{DuelForm, FighterForm};
use history::Shown;
pub use odds::{LiveOdds, bar as odds_bar, summary as odds_summary};
pub use setup::{fighter_fields, figure_picker, form_fields, house_rules};
use story::Storyteller;

use super::keeping::Library;
use super::log::LogView;
use super::transport::Transport;
use super::widgets::{card, panel, scrolling, section};
use crate::files::replay::Replay;
use crate::game::battle::Playback;
use crate::game::battle::duel::{Dice, DiceCup, DuelRecord, DuelRequest, DuelSetup, LineUp};
use crate::game::palette;
use crate::rules::Side;
use crate::rules::duel::Duel;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    (mut form, mut library): (ResMut<DuelForm>, ResMut<Library>),
    mut line_up: ResMut<LineUp>,
    mut requests: MessageWriter<DuelRequest>,
    mut transport: Transport,
    (mut log, mut odds, mut story): (Local<LogView>, Local<LiveOdds>, Local<Storyteller>),
    duel: Option<Single<(Entity, &DuelRecord, &Playback, &DiceCup)>>,
) {
    let shown = duel.map(|duel| {
        let (entity, duel, playback, cup) = duel.into_inner();
        Shown { entity, duel, playback, leftover_dice: cup.leftover() }
    });
    let is_narrow = ui.available_width() < 1150.0;

    let typed_before = line_up.0.clone();
    let left = panel(Panel::left("duel form"), if is_narrow { 246.0 } else { 264.0 }, palette::PANEL, Margin::same(10));
    let fight = left.show(ui, |ui| setup::show(ui, &mut form, &mut library, &mut odds)).inner;
    line_up.0 = match &line_up.0 {
        Some(last) => Some(Side::BOTH.map(|side| form.fighters[side].update(&last[side]))),
        None => form.fighters().ok(),
    };

    let right =
        panel(Panel::right("duel log"), if is_narrow { 240.0 } else { 288.0 }, palette::PANEL, Margin::same(10));
    right.show(ui, |ui| {
        let chart_height = (ui.available_height() * 0.16).clamp(84.0, 150.0);
        if let Some(shown) = shown {
            history::cr_chart(ui, shown.duel, shown.playback.shown(), chart_height);
            story.chart(ui, shown, chart_height);
            if history::log(ui, &mut log, &mut story, shown)
                && let Some(seed) = shown.duel.seed
            {
                form.seed = seed.to_string();
                form.use_table_dice = false;
            }
        } else {
            scrolling(ui, "before the duel", |ui| {
                history::invitation(ui);
                card(ui, |ui| {
                    section(ui, "With a house rule switched");
                    odds.rule_table(ui, &mut form);
                });
            });
        }
    });
    let rematch = transport.show(
        ui,
        shown.map(|shown| (shown.entity, shown.playback)),
        shown.is_some(),
        |_| {},
        || Some(Replay::Duel(shown?.duel.clone())),
    );

    if fight && let Ok(mut setup) = form.setup() {
        setup.already_seen = shown.map_or(0, |shown| rounds_carried_over(shown, &setup));
        requests.write(DuelRequest::Start(Box::new(setup)));
    } else if let Some(Shown { duel, playback, .. }) = shown {
        if rematch {
            requests.write(DuelRequest::Start(Box::new(DuelSetup::fresh(duel.fighters.clone(), duel.rules))));
        } else if playback.is_over() && typed_before.is_some_and(|before| line_up.0.as_ref() != Some(&before)) {
            // The stage goes back to showing the fighters as they are typed.
            requests.write(DuelRequest::Clear);
        }
    }
}

/// How many rounds need no second showing, when `setup` adds dice to a table duel that had run out.
fn rounds_carried_over(shown: Shown, setup: &DuelSetup) -> usize {
    let Dice::Given(dice, _) = &setup.dice else { return 0 };
    let longer = Duel::from_dice(setup.fighters.clone(), setup.rules, &mut dice.clone());
    let seen = &shown.duel.rounds[..shown.playback.shown()];
    if longer.rounds.len() > seen.len() && longer.rounds.starts_with(seen) { seen.len() } else { 0 }
}
