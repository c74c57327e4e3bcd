//! News and problems. Both have room of their own, so that neither ever covers a control.

use bevy_egui::egui::text::LayoutJob;

use super::prelude::*;
use super::{PanelSystems, shortcuts};
use crate::game::forms::undo::{EditRequest, History};
use crate::game::notices::{Notices, Offer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_problems.in_set(PanelSystems::Problems));
}

/// The latest news, with Undo.
#[derive(SystemParam)]
pub struct NewsLine<'w> {
    notices: Res<'w, Notices>,
    history: Res<'w, History>,
    edits: MessageWriter<'w, EditRequest>,
}

impl NewsLine<'_> {
    /// Fills `ui` from its right end, and takes the keys for undo and redo.
    pub fn show(&mut self, ui: &mut Ui) {
        let news = self.notices.news();
        let undo_key = shortcuts::command_name(ui, Key::Z);
        let clicked = match (news.and_then(|news| news.offer), self.history.latest()) {
            (Some(Offer::Undo), _) => {
                let undo = button(ui, icon::ARROW_U_UP_LEFT, "Undo").on_hover_text(format!("Key: {undo_key}"));
                undo.clicked().then_some(EditRequest::Undo)
            }
            (Some(Offer::Redo), _) => button(ui, icon::ARROW_U_UP_RIGHT, "Redo").clicked().then_some(EditRequest::Redo),
            (None, Some(latest)) => {
                let undo = icon_button(ui, icon::ARROW_U_UP_LEFT, &format!("Undo ({undo_key}): {latest}"));
                undo.clicked().then_some(EditRequest::Undo)
            }
            (None, None) => None,
        };
        self.edits.write_batch(clicked.or_else(|| undo_keys(ui)));
        if let Some(news) = news {
            let mut text =
                LayoutJob::simple(news.text.clone(), regular(Size::Small), palette::GOOD, ui.available_width());
            text.wrap.max_rows = 2;
            ui.add(Label::new(ui.painter().layout_job(text)));
        }
    }
}

/// Inside a field, the same keys undo typing.
fn undo_keys(ui: &Ui) -> Option<EditRequest> {
    if ui.text_edit_focused() {
        None
    } else if shortcuts::consume(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) {
        Some(EditRequest::Redo)
    } else {
        shortcuts::consume(ui, Modifiers::COMMAND, Key::Z).then_some(EditRequest::Undo)
    }
}

/// A strip under the top bar. Older problems come back as newer ones are dismissed.
fn show_problems(mut ui: ResMut<WindowUi>, mut notices: ResMut<Notices>) {
    const MOST_SHOWN: usize = 3;
    let problems = notices.problems();
    let Some(latest) = problems.last() else { return };
    let mut dismissed = shortcuts::consume(&ui, Modifiers::NONE, Key::Escape).then_some(latest);

    let frame = Frame::new().fill(palette::CARD).stroke((1.5, palette::DANGER)).inner_margin(Margin::symmetric(14, 5));
    for problem in problems.iter().rev().take(MOST_SHOWN) {
        let row = |ui: &mut Ui| {
            if icon_button(ui, icon::X, "Dismiss").clicked() {
                dismissed = Some(problem);
            }
            from_left(ui, |ui| {
                ui.label(RichText::new(icon::WARNING).font(regular(Size::Heading)).color(palette::DANGER));
                ui.add(Label::new(small(problem, palette::TEXT)).wrap());
            });
        };
        let strip = Panel::top(Id::new(("problem", problem))).resizable(false).show_separator_line(false);
        strip.frame(frame).show(&mut ui, |ui| row_from_right(ui, row));
    }
    if let Some(problem) = dismissed.cloned() {
        notices.dismiss(&problem);
    }
}
