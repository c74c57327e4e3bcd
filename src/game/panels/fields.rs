//! Text fields that keep whatever is typed, and flag it in place when the rules refuse it.

use std::str::FromStr;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{FontId, TextEdit};

use super::prelude::*;
use crate::game::forms::parse_seed;
use crate::rules::melee::{Attack, AttackDice};
use crate::rules::{InputError, Name, Percent, Stat, grouped};

/// How a one-line field looks and what it is called.
pub struct TextField<'a> {
    name: &'a str,
    hint: &'a str,
    font: FontId,
    align: Align,
    fill: Color32,
    color: Color32,
    is_bad: bool,
    /// Before and after text that is not centred.
    padding: i8,
    wraps: bool,
}

impl<'a> TextField<'a> {
    /// `name` must be unique within the surrounding `Ui`.
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            hint: "",
            font: regular(Size::Body),
            align: Align::Min,
            fill: palette::CONTROL,
            color: palette::TEXT,
            is_bad: false,
            padding: 8,
            wraps: false,
        }
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    /// For a formula.
    pub fn code(self) -> Self {
        Self { font: code(), ..self }
    }

    /// Long text makes it taller instead of scrolling, and line breaks are kept. Enter still ends the typing.
    pub fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    pub fn colored(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn bold(self) -> Self {
        Self { font: bold(Size::Body), ..self }
    }

    /// For a cell of a table.
    pub fn compact(self) -> Self {
        Self { font: bold(Size::Small), padding: 5, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub fn filled(self, fill: Color32) -> Self {
        Self { fill, ..self }
    }

    pub fn flagged(self, is_bad: bool) -> Self {
        Self { is_bad, ..self }
    }

    pub fn show(self, ui: &mut Ui, text: &mut String, width: f32) -> Response {
        let room = width - 2.0 * f32::from(self.padding);
        let lines = self.wraps.then(|| ui.painter().layout(text.clone(), self.font.clone(), self.color, room));
        let (_, rect) = ui.allocate_space(vec2(width, lines.map_or(ROW, |it| ROW.max(it.size().y + gap::NORMAL))));
        self.show_in(ui, text, rect, rect)
    }

    /// Paints the field over `frame`, and edits the text in the part of it that is `inner`.
    pub fn show_in(self, ui: &mut Ui, text: &mut String, frame: Rect, inner: Rect) -> Response {
        let outline = (if self.is_bad { 1.5 } else { 0.0 }, palette::DANGER);
        ui.painter().rect(frame, corner::CONTROL, self.fill, outline, StrokeKind::Inside);
        let id = ui.id().with(self.name);
        let padding = if self.align == Align::Center { 1 } else { self.padding };
        let edit = match self.wraps {
            true => TextEdit::multiline(text).desired_rows(1).return_key(None),
            false => TextEdit::singleline(text),
        };
        let edit = edit
            .id(id)
            .frame(Frame::new().inner_margin(Margin::symmetric(padding, 0)))
            .font(self.font)
            .text_color(self.color)
            .hint_text(self.hint.to_owned())
            .horizontal_align(self.align)
            .vertical_align(Align::Center);
        let response = ui.new_child(UiBuilder::new().max_rect(inner)).add_sized(inner.size(), edit);
        if self.wraps && response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            response.surrender_focus();
        }
        // Arriving by Tab, or clicking a number, selects it all, so that typing replaces it.
        let by_pointer = ui.input(|input| input.pointer.any_down() || input.pointer.any_click());
        let is_number = self.align == Align::Center;
        if response.gained_focus() && !by_pointer || is_number && response.clicked() {
            select_all(ui, id, text);
        }
        named(response, self.name)
    }
}

/// Selects the text of the field with this id, so that typing replaces it.
pub fn select_all(ui: &Ui, id: Id, text: &str) {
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
        from_right(ui, |ui| stepper::<S>(ui, &format!("{owner} {}", S::LABEL), text).on_hover_text(&explanation));
    });
    check::<S>(ui, text);
}

/// A stat between a minus and a plus.
pub fn stepper<S: Stat + FromStr>(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let is_bad = text.parse::<S>().is_err();
    stepping_field(ui, name, text, is_bad, stepped::<S>)
}

fn stepped<S: Stat>(text: &str, change: i64) -> String {
    let (min, max) = (i64::from(S::MIN), i64::from(S::MAX));
    let typed = text.trim().replace(',', "").parse::<i64>();
    typed.map_or(min, |value| value.saturating_add(change).clamp(min, max)).to_string()
}

pub const ATTACK_HELP: &str = "Six-sided dice rolled each round, from 1 to 999. Write 4d6+15 for fixed adds instead of half \
    the CR, or mr for a monster whose CR is its rating.";

/// Like [`stat_row`], for dice that may have adds or be a monster's.
pub fn attack_row(ui: &mut Ui, owner: &str, text: &mut String) {
    let step = |text: &str, change: i64| match text.parse() {
        Ok(Attack::Monster) => text.to_owned(),
        Ok(Attack::Plain(dice)) => stepped::<AttackDice>(&dice.to_string(), change),
        Ok(Attack::Fixed(dice, adds)) => {
            format!("{}d6{:+}", stepped::<AttackDice>(&dice.to_string(), change), adds.get())
        }
        Err(_) => stepped::<AttackDice>(text, change),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(AttackDice::LABEL).color(palette::MUTED)).on_hover_text(ATTACK_HELP);
        let (name, is_bad) = (format!("{owner} {}", AttackDice::LABEL), text.parse::<Attack>().is_err());
        from_right(ui, |ui| stepping_field(ui, &name, text, is_bad, step).on_hover_text(ATTACK_HELP));
    });
    check::<Attack>(ui, text);
}

/// Tab passes over the minus and the plus; the arrow keys do their job.
pub fn stepping_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    is_bad: bool,
    step: impl Fn(&str, i64) -> String,
) -> Response {
    const LETTERS_THAT_FIT: usize = 5;
    let width = if text.chars().count() > LETTERS_THAT_FIT { ui.available_width().clamp(94.0, 124.0) } else { 94.0 };
    let (_, rect) = ui.allocate_space(vec2(width, ROW));
    let mut change = 0;
    if ui.memory(|memory| memory.has_focus(ui.id().with(name))) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i64;
        change = presses(Key::ArrowUp) - presses(Key::ArrowDown);
    }
    let field = TextField::new(name).bold().centred().flagged(is_bad);
    let response = field.show_in(ui, text, rect, rect.shrink2(vec2(22.0, 0.0)));

    for (by, sign, verb, corner) in [(-1, "−", "Lower", Align2::LEFT_TOP), (1, "+", "Raise", Align2::RIGHT_TOP)] {
        let area = corner.align_size_within_rect(Vec2::new(22.0, ROW), rect);
        let button = ui.interact(area, response.id.with(verb), Sense::CLICK);
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{verb} {name}")));
        if button.hovered() {
            ui.painter().rect_filled(area, corner::CONTROL, palette::HOVER);
        }
        ui.painter().text(area.center(), Align2::CENTER_CENTER, sign, regular(Size::Large), palette::MUTED);
        change += if button.clicked() { by } else { 0 };
    }
    if change != 0 {
        *text = step(text, change);
        select_all(ui, response.id, text);
    }
    response
}

/// A labelled row for a percentage, like [`stat_row`].
pub fn percent_row(ui: &mut Ui, label: &str, text: &mut String, explanation: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{label}, %")).color(palette::MUTED)).on_hover_text(explanation);
        let is_bad = Percent::read(label, text).is_err();
        let step = |text: &str, change: i64| {
            let hundredths =
                Percent::read(label, text).map_or(0, |percent| i64::from(percent.hundredths()) + change * 100);
            (hundredths.clamp(0, Percent::WHOLE.into()) as f64 / 100.0).to_string()
        };
        from_right(ui, |ui| stepping_field(ui, label, text, is_bad, step).on_hover_text(explanation));
    });
    if let Err(error) = Percent::read(label, text) {
        problem(ui, error);
    }
}

/// A name's field, flagged if the name is not allowed.
pub fn name_field(ui: &mut Ui, label: &str, text: &mut String, width: f32) -> Response {
    let field = TextField::new(label).bold().hint("Name").flagged(text.parse::<Name>().is_err());
    field.show(ui, text, width).on_hover_text("A name of 1 to 40 characters, in any script.")
}

/// Says what is wrong with `text`, if anything is.
pub fn check<T: FromStr<Err = InputError>>(ui: &mut Ui, text: &str) {
    if let Err(error) = text.parse::<T>() {
        problem(ui, error);
    }
}

/// The seed's label and field.
pub fn seed_field(ui: &mut Ui, text: &mut String, room_after: f32) {
    ui.label(RichText::new("Seed").color(palette::MUTED));
    let field = TextField::new("Seed").hint("random").flagged(ui.is_enabled() && parse_seed(text).is_err());
    field
        .show(ui, text, ui.available_width() - room_after)
        .on_hover_text("The same seed always gives the same luck. Leave it empty for a new one.");
}

/// Shows a field, called `name`, for a value that is not kept as text. Returns what is in it, if that was just changed.
///
/// It holds what was typed for as long as it has the focus or `is_pending`, and otherwise `value`.
/// An emptied field counts only once it is left, so that retyping a number keeps its place and comment in a file.
pub fn while_typing(
    ui: &mut Ui,
    name: &str,
    value: &str,
    is_pending: bool,
    field: impl FnOnce(&mut Ui, &mut String) -> Response,
) -> (Response, Option<String>) {
    let id = ui.id().with((name, "typed"));
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let before = text.clone();
    let response = field(ui, &mut text);
    let has_changed = if text.trim().is_empty() { response.lost_focus() && text != value } else { text != before };
    if response.has_focus() || has_changed || is_pending && text != value {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (response, has_changed.then_some(text))
}
