//! The panel under a party battle: orders, forecast and log, and at the end the results.

use bevy::prelude::Entity;
use bevy_egui::egui::{Margin, Panel, Rect, Ui, UiBuilder};

use super::orders::Draft;
use super::{Pointed, View, forecast, history};
use crate::game::battle::party::{Pointing, beat};
use crate::game::battle::seats::{LockIn, Player};
use crate::game::palette;
use crate::game::panels::log::LogView;
use crate::game::panels::widgets::{card, choice, panel, rightwards, section, small, strong};
use crate::rules::Side;
use crate::rules::party::{Action, Event};

/// What the panel remembers between frames.
#[derive(Default)]
pub struct Desk {
    log: LogView,
    /// With the battle and the round that it is for.
    draft: Option<(Entity, u32, Draft)>,
    prefers_log: bool,
}

impl Desk {
    const HEIGHT: f32 = 170.0;

    /// The characters for the stage to mark.
    pub(super) fn pointing(&self, view: &View) -> Pointing {
        let pick = self.draft.as_ref().filter(|_| view.awaited().is_some()).and_then(|(.., draft)| draft.pick(view));
        Pointing { actor: pick.map(|(actor, _)| actor), target: pick.map(|(actor, action)| action.target_of(actor)) }
    }

    /// Shows the panel. Returns a person's orders when they are locked in.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &View, pointed: Pointed) -> Option<LockIn> {
        let contents = |ui: &mut Ui| {
            if view.playback.is_over() {
                self.results(ui, view);
                return None;
            }
            let [mut left, mut middle, mut right] = columns(ui, [0.39, 0.32, 0.29]);
            let locked = self.orders(&mut left, view, pointed);
            tall_card(&mut middle, |ui| self.forecast(ui, view));
            right.horizontal(|ui| {
                section(ui, &view.record.seed.map_or("Log".to_owned(), |seed| format!("Log · seed {seed}")));
                rightwards(ui, |ui| history::copy_button(ui, &mut self.log, view));
            });
            history::log(&mut right, &mut self.log, view);
            locked
        };
        panel(Panel::bottom("party desk"), Self::HEIGHT, palette::PANEL, Margin::symmetric(10, 8))
            .show(ui, contents)
            .inner
    }

    fn orders(&mut self, ui: &mut Ui, view: &View, pointed: Pointed) -> Option<LockIn> {
        let Some(side) = view.awaited() else {
            status(ui, view);
            return None;
        };
        let turn = (view.entity, view.state.rounds, side);
        self.draft.take_if(|(battle, round, draft)| (*battle, *round, draft.side) != turn);
        let is_second_human = side == Side::Second && view.players() == Some([Player::Human; 2]);
        let (.., draft) = self.draft.get_or_insert_with(|| (turn.0, turn.1, Draft::new(view, side, is_second_human)));
        draft.show(ui, view, pointed).map(|orders| LockIn { side, orders })
    }

    fn forecast(&self, ui: &mut Ui, view: &View) {
        if view.awaited().is_some() {
            return match self.draft.as_ref().and_then(|(.., draft)| draft.pick(view)) {
                Some((actor, action)) => forecast::show(ui, view, &view.state, actor, action, None),
                None => forecast::formula_in_words(ui),
            };
        }
        let Some((scene, time)) = view.playback.on_stage() else { return forecast::formula_in_words(ui) };
        let (round, step) = view.record.scene(scene);
        let step = &round.turns[step];
        match step.event {
            Event::Attack { actor, attack, target, landing, .. } => {
                let landed = (time >= beat::IMPACT).then_some(landing);
                forecast::show(ui, view, &step.before, actor, Action::attack(attack, target.index), landed);
            }
            Event::Heal { actor, target, .. } => {
                forecast::show(ui, view, &step.before, actor, Action::heal(target.index), None)
            }
            Event::Lost { .. } | Event::Exhaustion { .. } => forecast::formula_in_words(ui),
        }
    }

    fn results(&mut self, ui: &mut Ui, view: &View) {
        let [first, second, mut right] = columns(ui, [0.365, 0.365, 0.27]);
        let tallies = view.record.tallies();
        for (mut ui, side) in [first, second].into_iter().zip(Side::BOTH) {
            tall_card(&mut ui, |ui| history::tallies(ui, view, side, &tallies[side]));
        }
        right.horizontal(|ui| {
            choice(ui, &mut self.prefers_log, false, "Health");
            choice(ui, &mut self.prefers_log, true, "Log");
            rightwards(ui, |ui| history::copy_button(ui, &mut self.log, view));
        });
        if self.prefers_log {
            history::log(&mut right, &mut self.log, view)
        } else {
            history::health_chart(&mut right, view)
        }
    }
}

/// What is going on while nobody is being asked for orders.
fn status(ui: &mut Ui, view: &View) {
    let names = crate::report::party::team_names(&view.record.teams);
    for side in Side::BOTH {
        let player = view.players().map_or("Replay".to_owned(), |players| players[side].to_string());
        ui.label(strong(&names[side], 15.0, palette::side(side)));
        ui.label(small(format!("Player {} · {player}", side.number()), palette::MUTED));
    }
    let has_human = view.players().is_some_and(|players| players.contains(&Player::Human));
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
