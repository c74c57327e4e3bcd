//! The panel under a party battle: orders, forecast and log, and at the end the results.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Margin, Panel, Rect, Ui, UiBuilder};

use super::pointer::Pointed;
use super::view::BattleView;
use super::{forecast, history, orders};
use crate::game::battle::party::{LockIn, PartyRecord, Players, beat};
use crate::game::battle::{Playback, Position};
use crate::game::forms::orders::OrderEntry;
use crate::game::palette;
use crate::game::panels::log::{LogCopier, LogView};
use crate::game::panels::transport::StepsByBeat;
use crate::game::panels::widgets::{card, choice, from_right, panel, section, small, strong};
use crate::game::platform::WindowUi;
use crate::game::screen::View;
use crate::game::stage::Hotspot;
use crate::report;
use crate::rules::Side;
use crate::rules::party::{Action, Event};

const HEIGHT: f32 = 170.0;

/// The log, and how it is being read.
#[derive(SystemParam)]
pub struct Log<'w, 's> {
    view: Local<'s, LogView>,
    copier: LogCopier<'w, 's>,
    /// At the end, whether it is shown in place of the health chart.
    is_preferred: Local<'s, bool>,
}

pub fn show(
    mut ui: ResMut<WindowUi>,
    battle: Single<(Entity, &PartyRecord, &Playback, Option<&Players>)>,
    mut entries: Query<&mut OrderEntry>,
    hotspots: Query<&Hotspot>,
    (layout, steps): (Res<State<View>>, Res<StepsByBeat>),
    mut log: Log,
    mut locks: MessageWriter<LockIn>,
) {
    let (entity, record, playback, players) = *battle;
    let view = BattleView { entity, record, playback, players, names: report::party::names(&record.teams) };
    let mut entry = entries.get_mut(entity).ok().filter(|_| playback.is_caught_up());
    if *layout == View::Presentation && entry.is_none() {
        return;
    }
    let pointed = Pointed::on_stage(&ui, &hotspots);
    panel(Panel::bottom("party battle"), HEIGHT, palette::PANEL, Margin::symmetric(10, 8)).show(&mut ui, |ui| {
        if playback.is_over() {
            return results(ui, &view, &mut log);
        }
        let [mut left, mut middle, mut right] = columns(ui, [0.39, 0.32, 0.29]);
        match &mut entry {
            Some(entry) => {
                if orders::show(&mut left, &view, entry, pointed) {
                    let by_beat = steps.in_view(**layout);
                    locks.write(LockIn { battle: entity, side: entry.side, orders: entry.orders, by_beat });
                }
                tall_card(&mut middle, |ui| forecast_of_pick(ui, &view, entry));
            }
            None => {
                status(&mut left, &view);
                tall_card(&mut middle, |ui| forecast_of_turn(ui, &view));
            }
        }
        right.horizontal(|ui| {
            section(ui, &record.seed.map_or("Log".to_owned(), |seed| format!("Log · seed {seed}")));
            from_right(ui, |ui| history::copy_button(ui, &mut log.copier, &view));
        });
        history::log(&mut right, &mut log.view, &view);
    });
}

fn forecast_of_pick(ui: &mut Ui, view: &BattleView, entry: &OrderEntry) {
    match entry.pick() {
        Some((actor, action)) => forecast::show(ui, view, &entry.state, actor, action, None),
        None => forecast::formula_in_words(ui),
    }
}

fn forecast_of_turn(ui: &mut Ui, view: &BattleView) {
    let Some(Position { clip, seconds }) = view.playback.position() else { return forecast::formula_in_words(ui) };
    let turn = view.record.turn(clip);
    match turn.event {
        Event::Attack { actor, attack, target, landing, .. } => {
            let landed = (seconds >= beat::IMPACT).then_some(landing);
            forecast::show(ui, view, &turn.before, actor, Action::attack(attack, target.index), landed);
        }
        Event::Heal { actor, target, .. } => {
            forecast::show(ui, view, &turn.before, actor, Action::heal(target.index), None)
        }
        Event::Lost { .. } | Event::Exhaustion { .. } => forecast::formula_in_words(ui),
    }
}

fn results(ui: &mut Ui, view: &BattleView, log: &mut Log) {
    let [first, second, mut right] = columns(ui, [0.365, 0.365, 0.27]);
    let tallies = view.record.tallies();
    for (mut ui, side) in [first, second].into_iter().zip(Side::BOTH) {
        tall_card(&mut ui, |ui| history::tallies(ui, view, side, &tallies[side]));
    }
    right.horizontal(|ui| {
        choice(ui, &mut *log.is_preferred, false, "Health");
        choice(ui, &mut *log.is_preferred, true, "Log");
        from_right(ui, |ui| history::copy_button(ui, &mut log.copier, view));
    });
    if *log.is_preferred {
        history::log(&mut right, &mut log.view, view)
    } else {
        history::health_chart(&mut right, view)
    }
}

/// What is going on while nobody is being asked for orders.
fn status(ui: &mut Ui, view: &BattleView) {
    let names = report::party::team_names(&view.record.teams);
    for side in Side::BOTH {
        let player = view.players.map_or("Replay".to_owned(), |players| players.sides[side].to_string());
        ui.label(strong(&names[side], 15.0, palette::side(side)));
        ui.label(small(format!("Player {} · {player}", side.number()), palette::MUTED));
    }
    let has_human = view.players.is_some_and(Players::has_human);
    if view.playback.is_paused() {
        ui.label(small(
            if has_human { "Paused. Play on, or Skip, to give the next orders." } else { "Paused." },
            palette::ACCENT,
        ));
    } else if view.playback.is_caught_up() {
        ui.label(small("The computer is thinking…", palette::MUTED));
    }
}

fn tall_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        ui.set_min_height(ui.available_height());
        contents(ui);
    });
}

/// Splits the width by `shares`.
fn columns<const N: usize>(ui: &mut Ui, shares: [f32; N]) -> [Ui; N] {
    const GAP: f32 = 10.0;
    let whole = ui.max_rect();
    let mut left = whole.left();
    shares.map(|share| {
        let width = ((whole.width() - GAP * (N - 1) as f32) * share).round();
        let rect = Rect::from_x_y_ranges(left..=left + width, whole.y_range());
        left += width + GAP;
        ui.new_child(UiBuilder::new().max_rect(rect))
    })
}
