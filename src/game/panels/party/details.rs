//! The details of a party battle: the forecast, the chances and the log, and at the end the totals.

use super::view::BattleView;
use super::{forecast, history};
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::log::{LogCopier, LogView};
use crate::game::panels::prelude::*;

const HEIGHT: f32 = 170.0;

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
                section(ui, &view.record.battle().seed().map_or("Log".to_owned(), |seed| format!("Log · seed {seed}")));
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

pub fn show(ui: &mut Ui, view: &BattleView, entry: Option<&OrderEntry>, log: &mut Log) {
    panel(ui, Panel::bottom("party details"), HEIGHT, |ui| {
        if view.playback.is_over() {
            let [first, second, mut right] = columns(ui, [0.365, 0.365, 0.27], gap::WIDE);
            for (mut ui, side) in [first, second].into_iter().zip(Side::BOTH) {
                tall_card(&mut ui, |ui| history::tallies(ui, view, side));
            }
            return log.show_one_of(&mut right, view, &[HistoryTab::Chance, HistoryTab::Health, HistoryTab::Log]);
        }
        let [mut left, mut chances, mut right] = columns(ui, [0.36, 0.24, 0.4], gap::WIDE);
        tall_card(&mut left, |ui| match entry {
            Some(entry) => forecast::of_pick(ui, view, entry),
            None => forecast::of_turn(ui, view),
        });
        history::chance_line(&mut chances, view);
        log.show_one_of(&mut right, view, &[HistoryTab::Log]);
    });
}

fn tall_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        ui.set_min_height(ui.available_height());
        scrolling(ui, "card", contents);
    });
}
