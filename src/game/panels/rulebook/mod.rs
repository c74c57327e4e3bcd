//! The rulebook's editor, which takes the whole Party tab while it is open.

mod character;
mod completion;
mod controls;
mod entries;
mod example;
mod form;
mod formulas;
mod header;
mod hits;
mod lists;
mod names;
pub mod odds;
mod pages;
mod record;
mod types;

use form::Form;
use header::Header;
use pages::Page;

use super::PanelSystems;
use super::dialog::{Answer, Question};
use super::prelude::*;
use crate::files::rulebook::editing::{Edit, InUse, Place, Section};
use crate::game::battle::{InView, Playback};
use crate::game::forms::rules::Rules;
use crate::game::forms::rules_editor::{Change, RulesEditor};
use crate::game::screen::{Screen, View};
use crate::report::some_of;

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Party).and_then(in_state(View::Panels)).and_then(is_editing);
    app.init_resource::<Position>()
        .add_systems(EguiPrimaryContextPass, show.run_if(is_shown).in_set(PanelSystems::Screen));
}

/// A battle that is started from elsewhere comes before the editor, which returns after it.
pub fn is_editing(editor: Res<RulesEditor>, battles: Query<(), (With<Playback>, With<InView>)>) -> bool {
    editor.draft().is_some() && battles.is_empty()
}

/// Where in the rulebook the person is.
#[derive(Resource, Default)]
struct Position {
    page: Page,
    /// On each page, the open entry. It is a place in the list, which renaming does not change.
    entries: [Option<(Section, usize)>; Page::ALL.len()],
    /// What to show next, once it is in the draft.
    wanted: Option<Place>,
    /// The field that is to have the keyboard, once it is shown.
    focus: Option<Place>,
}

/// The way into the editor.
#[derive(SystemParam)]
pub struct OpenEditor<'w> {
    editor: ResMut<'w, RulesEditor>,
    position: ResMut<'w, Position>,
}

impl OpenEditor<'_> {
    pub fn where_it_was(&mut self) {
        self.editor.is_open = true;
    }

    pub fn at(&mut self, place: Place) {
        (self.editor.is_open, self.position.wanted) = (true, Some(place));
    }

    /// For a new rulebook, whose name comes first.
    pub fn afresh(&mut self) {
        (self.editor.is_open, *self.position) = (true, Position { focus: Some(Place::top("name")), ..default() });
    }

    /// Whether it has been asked for, and the rulebook is still being read.
    pub fn is_opening(&self) -> bool {
        self.editor.is_open
    }
}

fn show(
    mut ui: ResMut<WindowUi>,
    rules: Res<Rules>,
    mut editor: ResMut<RulesEditor>,
    mut position: ResMut<Position>,
    mut header: Header,
    mut answers: pages::Answers,
) {
    let Some((open, draft)) = rules.0.as_ref().zip(editor.draft().cloned()) else { return };
    let is_behind = editor.is_behind() || draft.text() != open.text();
    if let Some(place) = position.wanted.take_if(|_| !is_behind) {
        position.page = Page::of(&place);
        let (page, entry) = (position.page as usize, place.entry());
        position.entries[page] = entry
            .and_then(|(section, name)| Some((section, draft.names(section).find(name)?)))
            .or(position.entries[page]);
    }
    let mut form = Form::new(&draft, open, is_behind, position.focus.take());
    editor.is_open &= !header.show(&mut ui, &mut form);
    let (page, entry) = (position.page, position.entries[position.page as usize]);
    position.page = pages::side_bar(&mut ui, &form, page, &mut answers);
    central_panel(&mut ui, |ui| ui.push_id(page as usize, |ui| pages::show(ui, &mut form, page, entry, &mut answers)));

    position.wanted = form.wanted.take().or(position.wanted.take());
    position.focus = form.focus.take();
    form.into_changes().for_each(|change| editor.make(change));
    ask_before_deleting(&ui, &mut editor);
}

fn ask_before_deleting(ui: &Ui, editor: &mut RulesEditor) {
    let Some(InUse { section, name, users }) = editor.in_use.clone() else { return };
    let text = format!(
        "It is used by {}. Deleting it takes it out of them too, and a formula that reads it will show a fault.",
        some_of(users.iter())
    );
    let question = Question { title: &format!("Delete {name}?"), text: &text, usual: "Keep it", other: "Delete it" };
    let Some(answer) = question.ask(ui) else { return };
    editor.in_use = None;
    if answer == Answer::Other {
        let news = format!("Deleted {name}.");
        editor.make(Change { edits: vec![Edit::Delete { section, name, is_confirmed: true }], news, typed_in: None });
    }
}
