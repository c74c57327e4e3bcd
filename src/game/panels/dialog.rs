//! Dialogs, which cover everything else until they are closed.

use bevy_egui::egui::Modal;

use super::prelude::*;

/// A titled dialog over everything else. Returns whether it was closed, or `contents` says that it is done.
pub fn dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let frame = Frame::window(ui.style());
    let modal = Modal::new(Id::new(title)).backdrop_color(palette::BACKDROP).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width.min(ui.viewport_rect().width() - 64.0));
        Density::Page.apply(ui);
        let close = |ui: &mut Ui| {
            let close = icon_button(ui, icon::X, "Close").clicked();
            lead(ui, strong(title, Size::Heading, palette::TEXT));
            close
        };
        row_from_right(ui, close) | contents(ui)
    });
    modal.inner || modal.should_close()
}

/// A question with two answers, asked before something is lost.
pub struct Question<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// The answer that has the focus, so it must lose nothing for good.
    pub usual: &'a str,
    pub other: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Usual,
    Other,
    /// The dialog was closed with neither.
    Closed,
}

impl Question<'_> {
    /// Shows the question. `None` until it is answered.
    pub fn ask(&self, ui: &Ui) -> Option<Answer> {
        const WIDTH: f32 = 400.0;
        // A second press of the shortcut that raised the question must not answer it.
        ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        let mut answer = Answer::Closed;
        let is_done = dialog(ui, self.title, WIDTH, |ui| {
            ui.label(self.text);
            ui.horizontal(|ui| {
                let size = vec2((WIDTH - ui.spacing().item_spacing.x) / 2.0, 36.0);
                let other = ui.add_sized(size, Button::new(self.other));
                let usual = primary(ui, self.usual, size, true);
                if ui.memory(|memory| memory.focused().is_none()) || ui.is_sizing_pass() {
                    usual.request_focus();
                }
                if usual.clicked() {
                    answer = Answer::Usual;
                } else if other.clicked() {
                    answer = Answer::Other;
                }
            });
            answer != Answer::Closed
        });
        is_done.then_some(answer)
    }
}
