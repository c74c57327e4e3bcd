//! The panel under a party battle: orders, forecast and log, and at the end the results.

use super::pointer::Pointed;
use super::view::BattleView;
use super::{forecast, history, orders};
use crate::game::battle::party::{LockIn, PartyChances, PartyRecord, Players, beat};
use crate::game::battle::{InView, Playback, Position};
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::log::{LogCopier, LogView};
use crate::game::panels::prelude::*;
use crate::game::panels::transport::StepsByBeat;
use crate::game::screen::View;
use crate::game::stage::Hotspot;
use crate::report;
use crate::rules::party::{Action, Event};

const HEIGHT: f32 = 174.0;

/// The log, and how it is being read.
#[derive(SystemParam)]
pub struct Log<'w, 's> {
    view: Local<'s, LogView>,
    copier: LogCopier<'w, 's>,
    /// Where there is room for only one of them, during a battle and at its end.
    shown: Local<'s, [Option<HistoryTab>; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum HistoryTab {
    Log,
    Chance,
    Health,
}

impl Log<'_, '_> {
    /// Shows one of `tabs`, at first the first, with the buttons that choose.
    fn show_one_of(&mut self, ui: &mut Ui, view: &BattleView, tabs: &[HistoryTab]) {
        let chosen = &mut self.shown[usize::from(view.playback.is_over())];
        let mut shown = chosen.filter(|tab| tabs.contains(tab)).unwrap_or(tabs[0]);
        ui.horizontal(|ui| {
            if tabs.len() == 1 {
                section(ui, &view.record.seed.map_or("Log".to_owned(), |seed| format!("Log · seed {seed}")));
            }
            Density::Packed.apply(ui);
            for &tab in tabs.iter().filter(|_| tabs.len() > 1) {
                if choice(ui, &mut shown, tab, ["Log", "Chance", "Health"][tab as usize]).changed() {
                    *chosen = Some(tab);
                }
            }
            from_right(ui, |ui| history::copy_button(ui, &mut self.copier, view));
        });
        match shown {
            HistoryTab::Log => history::log(ui, &mut self.view, view),
            HistoryTab::Chance => history::chance_line(ui, view),
            HistoryTab::Health => history::health_chart(ui, view),
        }
    }
}

type ShownBattle<'a> = (Entity, &'a PartyRecord, &'a PartyChances, &'a Playback, Option<&'a Players>);

pub fn show(
    mut ui: ResMut<WindowUi>,
    battle: Single<ShownBattle, With<InView>>,
    mut entries: Query<&mut OrderEntry>,
    hotspots: Query<&Hotspot>,
    (layout, steps): (Res<State<View>>, Res<StepsByBeat>),
    mut log: Log,
    mut locks: MessageWriter<LockIn>,
) {
    let (entity, record, chances, playback, players) = *battle;
    let view = BattleView { entity, record, chances, playback, players, names: report::party::names(&record.teams) };
    let mut entry = entries.get_mut(entity).ok().filter(|_| playback.is_caught_up());
    if *layout == View::Presentation && entry.is_none() {
        return;
    }
    let pointed = Pointed::on_stage(&ui, &hotspots);
    panel(&mut ui, Panel::bottom("party battle"), HEIGHT, |ui| {
        if playback.is_over() {
            return results(ui, &view, &mut log);
        }
        let [mut left, mut middle] = if is_narrow(ui) {
            let [left, middle, mut right] = columns(ui, [0.41, 0.32, 0.27], gap::WIDE);
            log.show_one_of(&mut right, &view, &[HistoryTab::Log, HistoryTab::Chance]);
            [left, middle]
        } else {
            let [left, middle, mut chances, mut right] = columns(ui, [0.34, 0.26, 0.18, 0.22], gap::WIDE);
            history::chance_line(&mut chances, &view);
            log.show_one_of(&mut right, &view, &[HistoryTab::Log]);
            [left, middle]
        };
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
    });
}

fn forecast_of_pick(ui: &mut Ui, view: &BattleView, entry: &OrderEntry) {
    match entry.pick() {
        Some((actor, action)) => forecast::show(ui, view, &entry.state, actor, action, None),
        None => forecast::formula_in_words(ui, view.record.settings.damage),
    }
}

fn forecast_of_turn(ui: &mut Ui, view: &BattleView) {
    let Some(Position { clip, seconds }) = view.playback.position() else {
        return forecast::formula_in_words(ui, view.record.settings.damage);
    };
    let turn = view.record.turn(clip);
    match turn.event {
        Event::Attack { actor, attack, target, landing, .. } => {
            let landed = (seconds >= beat::IMPACT).then_some(landing);
            forecast::show(ui, view, &turn.before, actor, Action::attack(attack, target.index), landed);
        }
        Event::Heal { actor, target, .. } => {
            forecast::show(ui, view, &turn.before, actor, Action::heal(target.index), None)
        }
        Event::Lost { .. } | Event::Exhaustion { .. } => forecast::formula_in_words(ui, view.record.settings.damage),
    }
}

fn results(ui: &mut Ui, view: &BattleView, log: &mut Log) {
    let [first, second, mut right] = columns(ui, [0.365, 0.365, 0.27], gap::WIDE);
    let tallies = view.record.tallies();
    for (mut ui, side) in [first, second].into_iter().zip(Side::BOTH) {
        tall_card(&mut ui, |ui| history::tallies(ui, view, side, &tallies[side]));
    }
    log.show_one_of(&mut right, view, &[HistoryTab::Chance, HistoryTab::Health, HistoryTab::Log]);
}

/// What is going on while nobody is being asked for orders.
fn status(ui: &mut Ui, view: &BattleView) {
    let names = report::party::team_names(&view.record.teams);
    for side in Side::BOTH {
        let player = view.players.map_or("Replay".to_owned(), |players| players.sides[side].to_string());
        ui.label(strong(&names[side], Size::Large, palette::side(side)));
        note(ui, format!("Player {} · {player}", side.number()));
    }
    let has_human = view.players.is_some_and(Players::has_human);
    if view.playback.is_paused() {
        ui.label(small(
            if has_human { "Paused. Play on, or Skip, to give the next orders." } else { "Paused." },
            palette::ACCENT,
        ));
    } else if view.playback.is_caught_up() {
        note(ui, "The computer is thinking…");
    }
}

fn tall_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        ui.set_min_height(ui.available_height());
        contents(ui);
    });
}
