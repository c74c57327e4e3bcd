//! Short messages in the corner of the window.

use bevy_egui::egui::{Align2, Area, Color32, Frame, Id, Key, Label, Modifiers, Order, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::game::palette;
use crate::game::panels::widgets::{button, icon_button};

/// News passes by itself. A problem stays until it is dismissed.
#[derive(Default)]
pub struct Notices {
    news: Option<News>,
    problems: Vec<String>,
}

struct News {
    text: String,
    can_undo: bool,
    since: Option<f64>,
}

impl Notices {
    const SECONDS: f64 = 8.0;
    const MOST_PROBLEMS: usize = 3;

    pub fn tell(&mut self, text: impl Into<String>) {
        self.news = Some(News { text: text.into(), can_undo: false, since: None });
    }

    pub(super) fn tell_with_undo(&mut self, text: String) {
        self.news = Some(News { text, can_undo: true, since: None });
    }

    pub fn problem(&mut self, problem: impl ToString) {
        let mut text = problem.to_string();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !self.problems.contains(&text) {
            self.problems.push(text);
        }
    }

    /// Returns whether Undo was pressed.
    pub(super) fn show(&mut self, ui: &Ui) -> bool {
        let now = ui.input(|input| input.time);
        self.news.take_if(|news| now - *news.since.get_or_insert(now) > Self::SECONDS);
        if !self.problems.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            self.problems.remove(0);
        }
        if self.news.is_none() && self.problems.is_empty() {
            return false;
        }
        let mut undo = false;
        Area::new(Id::new("notices")).order(Order::Foreground).anchor(Align2::CENTER_TOP, vec2(0.0, 50.0)).show(
            ui.ctx(),
            |ui| {
                let mut shown = 0;
                self.problems.retain(|text| {
                    shown += 1;
                    shown > Self::MOST_PROBLEMS
                        || !toast(ui, icon::WARNING, palette::DANGER, text, |ui| {
                            icon_button(ui, icon::X, "Dismiss").clicked()
                        })
                });
                if let Some(news) = &self.news {
                    undo = toast(ui, icon::CHECK_CIRCLE, palette::GOOD, &news.text, |ui| {
                        news.can_undo && button(ui, icon::ARROW_U_UP_LEFT, "Undo").clicked()
                    });
                }
            },
        );
        undo
    }
}

fn toast(ui: &mut Ui, icon: &str, color: Color32, text: &str, action: impl FnOnce(&mut Ui) -> bool) -> bool {
    let contents = |ui: &mut Ui| {
        ui.label(RichText::new(icon).size(18.0).color(color));
        ui.scope(|ui| {
            ui.set_max_width(520.0);
            ui.add(Label::new(text).wrap());
        });
        action(ui)
    };
    Frame::popup(ui.style()).fill(palette::INK).stroke((1.5, color)).show(ui, |ui| ui.horizontal(contents).inner).inner
}
