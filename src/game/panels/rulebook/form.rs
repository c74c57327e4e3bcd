//! What every part of the editor reads, and where it puts the changes that it wants.

use toml_edit::Value;

use crate::files::rulebook::editing::{Draft, Edit, Place, Section};
use crate::game::forms::rules::OpenRulebook;
use crate::game::forms::rules_editor::Change;
use crate::game::panels::fields::{TextField, select_all, while_typing};
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::rules::rulebook::Rulebook;

pub struct Form<'a> {
    pub draft: &'a Draft,
    pub open: &'a OpenRulebook,
    /// The latest version that had no faults.
    pub book: &'a Rulebook,
    /// Whether some changes are not in the draft yet.
    pub is_behind: bool,
    /// What to show next.
    pub wanted: Option<Place>,
    /// The field that is to have the keyboard.
    pub focus: Option<Place>,
    changes: Vec<Change>,
    /// They come last, because the click that ends one may make a change under the old name.
    renamings: Vec<Change>,
}

impl<'a> Form<'a> {
    pub fn new(draft: &'a Draft, open: &'a OpenRulebook, is_behind: bool, focus: Option<Place>) -> Self {
        let (changes, renamings) = Default::default();
        Self { draft, open, book: open.book(), is_behind, wanted: None, focus, changes, renamings }
    }

    pub fn into_changes(self) -> impl Iterator<Item = Change> {
        self.changes.into_iter().chain(self.renamings)
    }

    pub fn change(&mut self, news: impl Into<String>, edits: impl Into<Vec<Edit>>) {
        self.changes.push(Change { edits: edits.into(), news: news.into(), typed_in: None });
    }

    pub fn rename(&mut self, from: &str, to: &str, edit: Edit) {
        self.renamings.push(Change { edits: vec![edit], news: format!("Renamed {from} to {to}."), typed_in: None });
    }

    /// A change to one field, which needs no announcing.
    pub fn fill_in(&mut self, place: &Place, edits: impl Into<Vec<Edit>>) {
        let news = format!("Changed {place}.");
        self.changes.push(Change { edits: edits.into(), news, typed_in: Some(place.clone()) });
    }

    /// Sets a field, or with `None` leaves it out.
    pub fn set(&mut self, place: &Place, value: Option<Value>) {
        self.fill_in(place, [value.map_or(Edit::Remove(place.clone()), |value| Edit::Set(place.clone(), value))]);
    }

    pub fn has_fault(&self, place: &Place) -> bool {
        self.draft.faults_within(place).next().is_some()
    }

    /// Says what is wrong at a place, or anywhere within it.
    pub fn faults_within(&self, ui: &mut Ui, place: &Place) {
        self.draft.faults_within(place).take(3).for_each(|fault| say_fault(ui, &fault.message));
    }

    /// Says what is wrong with a table or a list itself.
    pub fn faults_at(&self, ui: &mut Ui, place: &Place) {
        self.draft.faults.iter().filter(|it| it.place == *place).for_each(|fault| say_fault(ui, &fault.message));
    }

    /// Gives `field` the keyboard, if it is the one that was waited for.
    pub fn offer_focus(&mut self, ui: &Ui, place: &Place, field: &Response, text: &str) {
        if !self.is_behind && self.focus.take_if(|it| it == place).is_some() {
            field.request_focus();
            select_all(ui, field.id, text);
            field.scroll_to_me(None);
        }
    }

    /// A field for `value`, which is at `place`. Returns what is in it, if that was just changed.
    pub fn text(&mut self, ui: &mut Ui, place: &Place, field: TextField, value: &str, width: f32) -> Option<String> {
        let (name, field) = (field.name(), field.flagged(self.has_fault(place)));
        let (response, typed) = while_typing(ui, name, value, self.is_behind, |ui, text| field.show(ui, text, width));
        self.offer_focus(ui, place, &response, value);
        typed
    }

    /// The field for an entry's name. Returns why what is in it will not do.
    pub fn name(&mut self, ui: &mut Ui, section: Section, name: &str, width: f32) -> Option<String> {
        let (draft, label) = (self.draft, format!("Name of the {}", section.noun()));
        let refusal = |text: &str| section.refusal(text, name, |it| draft.names(it));
        let field = finished_text(ui, TextField::new(&label).bold(), name, width, refusal);
        self.offer_focus(ui, &section.place(name), &field.response, name);
        if let Some(to) = field.finished {
            self.rename(name, &to, Edit::Rename { section, from: name.to_owned(), to: to.clone() });
        }
        field.refusal
    }
}

pub struct FinishedText {
    pub response: Response,
    /// A new value, once it is allowed and the field has been left.
    pub finished: Option<String>,
    pub refusal: Option<String>,
}

/// A field for a name, which changes only when the typing is over. One that is refused stays in the field.
pub fn finished_text(
    ui: &mut Ui,
    field: TextField,
    value: &str,
    width: f32,
    refusal: impl Fn(&str) -> Option<String>,
) -> FinishedText {
    let id = ui.id().with((field.name(), value));
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_owned());
    let refusal = |text: &str| if text == value { None } else { refusal(text) };
    let response = field.flagged(refusal(&text).is_some()).show(ui, &mut text, width);
    let refusal = refusal(&text);
    let is_abandoned = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
    let is_over = !response.has_focus() && refusal.is_none();
    if is_over || is_abandoned {
        ui.data_mut(|data| data.remove::<String>(id));
    } else {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let finished = (is_over && !is_abandoned && text.trim() != value).then(|| text.trim().to_owned());
    FinishedText { response, finished, refusal }
}

pub fn say_fault(ui: &mut Ui, message: &str) {
    let stop = if message.ends_with(['?', '.']) { "" } else { "." };
    ui.add(Label::new(small(format!("{} {}{stop}", icon::WARNING, capitalised(message)), palette::DANGER)).wrap());
}

/// A small button that is only an icon.
pub fn tool(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(TOOL, ROW), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, corner::CONTROL, palette::HOVER);
    }
    let color = if response.hovered() { palette::TEXT } else { palette::MUTED };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, regular(Size::Large), color);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

pub const TOOL: f32 = 22.0;
pub const LABEL_WIDTH: f32 = 104.0;

/// The width that is left in a row, less that of so many [`tool`]s.
pub fn room(ui: &Ui, tools: usize) -> f32 {
    (ui.available_width() - tools as f32 * (TOOL + ui.spacing().item_spacing.x)).max(40.0)
}

/// Text at the left of a column of a fixed width.
pub fn label(ui: &mut Ui, text: &str, color: Color32, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
    let words = abridged(ui, text, regular(Size::Label), color, width);
    ui.painter().galley(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, color);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    response
}

/// A link that adds something, in a row as tall as a field.
pub fn add_link(ui: &mut Ui, text: &str, name: &str) -> Response {
    ui.horizontal(|ui| link(ui, &format!("{} {text}", icon::PLUS), name)).inner
}
