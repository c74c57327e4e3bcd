//! Editing one entrant, without touching the roster.

use crate::files::tournament::Entered;
use crate::game::panels::dialog::dialog;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::game::panels::roster::editor::EditedEntry;
use crate::rules::{InputError, Name};

/// What is typed for an entrant while its dialog is open.
pub struct EntrantDraft<E: EditedEntry> {
    place: usize,
    form: E::Form,
    player: String,
}

impl<E: EditedEntry> EntrantDraft<E> {
    pub fn of(entrants: &[Entered<E>], place: usize) -> Self {
        let Entered { entry, player, .. } = &entrants[place];
        Self { place, form: entry.form(), player: player.as_ref().map(Name::to_string).unwrap_or_default() }
    }

    fn player(&self) -> Result<Option<Name>, InputError> {
        Some(self.player.trim()).filter(|name| !name.is_empty()).map(str::parse).transpose()
    }

    /// Shows the dialog if it is open. Returns the changed entrants once it is saved.
    pub fn show(
        open: &mut Option<Self>,
        ui: &Ui,
        entrants: &[Entered<E>],
        edits: &mut Edits,
    ) -> Option<Vec<Entered<E>>> {
        let (draft, mut saved) = (open.as_mut()?, None);
        let is_closed = dialog(ui, &format!("Entrant {}", draft.place + 1), 280.0, |ui| {
            ui.horizontal(|ui| {
                note(ui, "Player");
                TextField::new("Player").hint("Shown beside the name").show(
                    ui,
                    &mut draft.player,
                    ui.available_width(),
                );
            });
            draft.player().err().into_iter().for_each(|error| problem(ui, error));
            ScrollArea::vertical().max_height(ui.viewport_rect().height() - 220.0).show(ui, |ui| {
                Density::List.apply(ui);
                E::fields(ui, &mut draft.form, edits).into_iter().for_each(|(changed, _)| draft.form = changed);
            });
            let valid = E::from_form(&draft.form).ok().zip(draft.player().ok());
            let save = primary(ui, "Save", vec2(ui.available_width(), TALL_ROW), valid.is_some());
            saved = valid.filter(|_| save.clicked()).map(|valid| (draft.place, valid));
            saved.is_some()
        });
        open.take_if(|_| is_closed);
        let ((place, edited), mut entrants) = (saved?, entrants.to_vec());
        let entered = entrants.get_mut(place)?;
        (entered.entry, entered.player) = edited;
        Some(entrants)
    }
}
