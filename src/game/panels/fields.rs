//! Text fields that keep whatever is typed, and flag it in place when the rules refuse it.

use std::str::FromStr;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{
    Align, Align2, FontId, Frame, Id, Key, Margin, Modifiers, Rect, Response, RichText, Sense, StrokeKind, TextEdit,
    Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::theme::{ROUNDING, ROW, bold, regular};
use super::widgets::{named, problem, rightwards};
use crate::game::palette;
use crate::rules::{InputError, Stat, grouped};

/// How a one-line field looks and what it is called.
pub struct Field<'a> {
    name: &'a str,
    hint: &'a str,
    font: FontId,
    align: Align,
    is_bad: bool,
}

impl<'a> Field<'a> {
    /// `name` must be unique within the surrounding `Ui`.
    pub fn new(name: &'a str) -> Self {
        Self { name, hint: "", font: regular(14.0), align: Align::Min, is_bad: false }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn bold(self) -> Self {
        Self { font: bold(14.5), ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub fn flagged(self, is_bad: bool) -> Self {
        Self { is_bad, ..self }
    }

    pub fn show(self, ui: &mut Ui, text: &mut String, width: f32) -> Response {
        let (_, rect) = ui.allocate_space(vec2(width, ROW));
        self.show_in(ui, text, rect, rect)
    }

    /// Paints the field over `frame`, and edits the text in the part of it that is `inner`.
    fn show_in(self, ui: &mut Ui, text: &mut String, frame: Rect, inner: Rect) -> Response {
        let outline = (if self.is_bad { 1.5 } else { 0.0 }, palette::DANGER);
        ui.painter().rect(frame, ROUNDING, palette::CONTROL, outline, StrokeKind::Inside);
        let id = ui.id().with(self.name);
        let padding = if self.align == Align::Center { 2 } else { 8 };
        let edit = TextEdit::singleline(text)
            .id(id)
            .frame(Frame::new().inner_margin(Margin::symmetric(padding, 0)))
            .font(self.font)
            .hint_text(self.hint.to_owned())
            .horizontal_align(self.align)
            .vertical_align(Align::Center);
        let response = ui.new_child(UiBuilder::new().max_rect(inner)).add_sized(inner.size(), edit);
        // Arriving by Tab, or clicking a number, selects it all, so that typing replaces it.
        let by_pointer = ui.input(|input| input.pointer.any_down() || input.pointer.any_click());
        let is_number = self.align == Align::Center;
        if response.gained_focus() && !by_pointer || is_number && response.clicked() {
            select_all(ui, id, text);
        }
        named(response, self.name)
    }
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    if let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(ui.ctx(), id);
    }
}

/// A labelled row for a stat, with its explanation on hover and any problem beneath it.
pub fn stat_row<S: Stat + FromStr<Err = InputError>>(ui: &mut Ui, owner: &str, text: &mut String, explanation: &str) {
    let explanation = format!("{explanation} From {} to {}.", S::MIN, grouped(S::MAX));
    ui.horizontal(|ui| {
        ui.label(RichText::new(S::LABEL).color(palette::MUTED)).on_hover_text(&explanation);
        rightwards(ui, |ui| stepper::<S>(ui, &format!("{owner} {}", S::LABEL), text).on_hover_text(&explanation));
    });
    if let Err(error) = text.parse::<S>() {
        problem(ui, error);
    }
}

/// A number between a minus and a plus. Tab passes over those two; the arrow keys do their job.
pub fn stepper<S: Stat + FromStr>(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let (_, rect) = ui.allocate_space(vec2(92.0, ROW));
    let mut change = 0;
    if ui.memory(|memory| memory.has_focus(ui.id().with(name))) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i64;
        change = presses(Key::ArrowUp) - presses(Key::ArrowDown);
    }
    let field = Field::new(name).bold().centred().flagged(text.parse::<S>().is_err());
    let response = field.show_in(ui, text, rect, rect.shrink2(vec2(24.0, 0.0)));

    for (step, sign, verb, corner) in [(-1, "−", "Lower", Align2::LEFT_TOP), (1, "+", "Raise", Align2::RIGHT_TOP)] {
        let area = corner.align_size_within_rect(Vec2::new(24.0, ROW), rect);
        let button = ui.interact(area, response.id.with(verb), Sense::CLICK);
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{verb} {name}")));
        if button.hovered() {
            ui.painter().rect_filled(area, ROUNDING, palette::HOVER);
        }
        ui.painter().text(area.center(), Align2::CENTER_CENTER, sign, regular(16.0), palette::MUTED);
        change += if button.clicked() { step } else { 0 };
    }
    if change != 0 {
        let (min, max) = (i64::from(S::MIN), i64::from(S::MAX));
        let typed = text.trim().replace(',', "").parse::<i64>();
        *text = typed.map_or(min, |value| value.saturating_add(change).clamp(min, max)).to_string();
        select_all(ui, response.id, text);
    }
    response
}
