//! The fighter, the team and the character that are open in the roster's editor.

use bevy::prelude::*;

use super::duel::usual_fighter;
use super::fighter::FighterForm;
use super::party::{CharacterForm, TeamForm};
use super::roster::OpenRoster;
use crate::files::built_in;
use crate::files::roster::{Edit, Entry, Roster};
use crate::game::order::GameSystems;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};
use crate::rules::{InputError, Side};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(EntryEditor::<Fighter>(None))
        .insert_resource(EntryEditor::<Team>(None))
        .insert_resource(EntryEditor::<Character>(None))
        .add_systems(
            Update,
            (follow_roster::<Fighter>, follow_roster::<Team>, follow_roster::<Character>)
                .run_if(resource_changed::<OpenRoster>)
                .in_set(GameSystems::Follow),
        );
}

/// A roster entry that has a form.
pub trait Editable: Entry {
    type Form: Clone + PartialEq + Send + Sync;

    /// What New starts from.
    fn example() -> Option<Self>;
    fn form(&self) -> Self::Form;
    fn from_form(form: &Self::Form) -> Result<Self, InputError>;
}

impl Editable for Fighter {
    type Form = FighterForm;

    fn example() -> Option<Self> {
        usual_fighter(Side::First).fighter().ok()
    }

    fn form(&self) -> FighterForm {
        FighterForm::of(self, Side::First)
    }

    fn from_form(form: &FighterForm) -> Result<Self, InputError> {
        form.fighter()
    }
}

impl Editable for Team {
    type Form = TeamForm;

    fn example() -> Option<Self> {
        built_in::teams().first().cloned()
    }

    fn form(&self) -> TeamForm {
        TeamForm::of(self)
    }

    fn from_form(form: &TeamForm) -> Result<Self, InputError> {
        form.team()
    }
}

impl Editable for Character {
    type Form = CharacterForm;

    fn example() -> Option<Self> {
        built_in::characters().first().cloned()
    }

    fn form(&self) -> CharacterForm {
        CharacterForm::of(self)
    }

    fn from_form(form: &CharacterForm) -> Result<Self, InputError> {
        form.character()
    }
}

/// The entry of this kind that is being edited, if any.
#[derive(Resource)]
pub struct EntryEditor<E: Editable>(pub Option<EntryDraft<E>>);

/// An entry, and what has been typed over it.
#[derive(Clone, PartialEq)]
pub struct EntryDraft<E: Editable> {
    pub original: E,
    pub form: E::Form,
}

impl<E: Editable> EntryDraft<E> {
    pub fn of(entry: &E) -> Self {
        Self { original: entry.clone(), form: entry.form() }
    }

    /// Whether the form says anything else than the entry does.
    pub fn is_edited(&self) -> bool {
        E::from_form(&self.form).ok() != E::from_form(&self.original.form()).ok()
    }

    /// What Save would save, or why it cannot: `None` if nothing has changed.
    pub fn edited_entry(&self, roster: &Roster) -> Result<Option<E>, String> {
        let entry = E::from_form(&self.form).map_err(|error| error.to_string())?;
        if !self.is_edited() {
            Ok(None)
        } else if entry.key() != self.original.key() && roster.saved::<E>(entry.name().as_str()).is_some() {
            Err(format!("Another saved {} is called {}", E::KIND, entry.name()))
        } else {
            Ok(Some(entry))
        }
    }

    /// Counts what is typed as saved, and returns the change to the roster that saves it.
    pub fn save(&mut self, roster: &Roster) -> Option<Edit> {
        let entry = self.edited_entry(roster).ok()??;
        let original = std::mem::replace(&mut self.original, entry.clone());
        let under_old_name = if entry.key() == original.key() { Roster::default() } else { original.alone() };
        Some(Edit::new(under_old_name, entry.alone()))
    }
}

/// An undo, or a command, may change the open entry. The editor follows, unless something has been typed.
fn follow_roster<E: Editable>(roster: Res<OpenRoster>, mut editor: ResMut<EntryEditor<E>>) {
    let Some(draft) = editor.0.as_ref().filter(|draft| !draft.is_edited()) else { return };
    let current = roster.find::<E>(draft.original.name().as_str());
    if current != Some(&draft.original) {
        editor.0 = current.map(EntryDraft::of);
    }
}
