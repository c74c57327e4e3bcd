//! The editor beside the roster's table.

use crate::files::built_in;
use crate::files::sheet::Export;
use crate::game::forms::entry_editor::{Editable, EntryDraft};
use crate::game::forms::fighter::FighterForm;
use crate::game::forms::party::{CharacterForm, TeamForm};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::duel::{fighter_fields, figure_picker};
use crate::game::panels::entries::{Edits, ListedEntry};
use crate::game::panels::party::{character_fields, team_fields};
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::game::screen::Screen;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

/// What differs between the pages of fighters, teams and characters.
pub trait EditedEntry: ListedEntry + Editable {
    /// Where it fights.
    const SCREEN: Screen;
    /// A spreadsheet to fill in.
    const TEMPLATE: &'static str;

    fn export(entries: &[Self]) -> Export;
    /// Shows the fields. Returns the form after any change that must be undoable, and the news of that.
    fn fields(ui: &mut Ui, form: &mut Self::Form, edits: &mut Edits) -> Option<(Self::Form, String)>;
    /// What puts a draft in the editor.
    fn in_editor(draft: EntryDraft<Self>) -> Replacement;
}

impl EditedEntry for Fighter {
    const SCREEN: Screen = Screen::Duel;
    const TEMPLATE: &'static str = built_in::FIGHTERS_TEMPLATE;

    fn export(fighters: &[Self]) -> Export {
        Export::fighters(fighters)
    }

    fn fields(ui: &mut Ui, form: &mut FighterForm, _: &mut Edits) -> Option<(FighterForm, String)> {
        let row = card(ui, |ui| fighter_fields(ui, "Entry", form, 0.0)).inner;
        figure_picker(ui, row, "Entry", form, Side::First);
        portrait::whole_figure(ui, form.figure);
        None
    }

    fn in_editor(draft: EntryDraft<Self>) -> Replacement {
        Replacement::FighterDraft(Some(draft))
    }
}

impl EditedEntry for Team {
    const SCREEN: Screen = Screen::Party;
    const TEMPLATE: &'static str = built_in::TEAMS_TEMPLATE;

    fn export(teams: &[Self]) -> Export {
        Export::teams(teams)
    }

    fn fields(ui: &mut Ui, form: &mut TeamForm, edits: &mut Edits) -> Option<(TeamForm, String)> {
        team_fields(ui, form, Side::First, edits)
    }

    fn in_editor(draft: EntryDraft<Self>) -> Replacement {
        Replacement::TeamDraft(Some(draft))
    }
}

impl EditedEntry for Character {
    const SCREEN: Screen = Screen::Party;
    const TEMPLATE: &'static str = built_in::CHARACTERS_TEMPLATE;

    fn export(characters: &[Self]) -> Export {
        Export::characters(characters)
    }

    fn fields(ui: &mut Ui, form: &mut CharacterForm, _: &mut Edits) -> Option<(CharacterForm, String)> {
        character_fields(ui, form, Side::First)
    }

    fn in_editor(draft: EntryDraft<Self>) -> Replacement {
        Replacement::CharacterDraft(Some(draft))
    }
}

/// What the editor can ask of its page.
pub enum Asked<E> {
    Use(Side, E),
    Copy,
    Delete,
}

/// Shows the fields of the open entry, and its buttons.
pub fn show<E: EditedEntry>(ui: &mut Ui, draft: &mut EntryDraft<E>, edits: &mut Edits) -> Option<Asked<E>> {
    let is_submitted = submitted(ui);
    let mut changed = None;
    let asked = form_with_footer(
        ui,
        &mut (&mut *draft, &mut *edits),
        |ui, (draft, edits)| changed = E::fields(ui, &mut draft.form, edits),
        |ui, (draft, edits)| footer(ui, draft, edits, is_submitted),
    );
    if let Some((form, news)) = changed {
        edits.replace(E::in_editor(EntryDraft { original: draft.original.clone(), form }), news);
    }
    asked
}

fn footer<E: EditedEntry>(
    ui: &mut Ui,
    draft: &mut EntryDraft<E>,
    edits: &mut Edits,
    is_submitted: bool,
) -> Option<Asked<E>> {
    let is_saved = E::all_in(&edits.roster).iter().any(|entry| entry.name() == draft.original.name());
    let edited = draft.edited_entry(&edits.roster);
    match &edited {
        Err(reason) if E::from_form(&draft.form).is_ok() => problem(ui, reason),
        Ok(Some(_)) => _ = ui.label(small("Changed. Moving on or closing saves it too.", palette::ACCENT)),
        _ if !is_saved => _ = note(ui, "Built in. Saving a change keeps your own version."),
        _ => {}
    }
    let side = ui.horizontal(side_buttons).inner;
    let mut asked = side.zip(E::from_form(&draft.form).ok()).map(|(side, entry)| Asked::Use(side, entry));

    ui.horizontal(|ui| {
        Density::Bar.apply(ui);
        if edited == Ok(None) {
            if button(ui, icon::COPY, "Copy").clicked() {
                asked = Some(Asked::Copy);
            }
        } else if button(ui, icon::ARROW_U_UP_LEFT, "Revert").clicked() {
            edits
                .replace(E::in_editor(EntryDraft::of(&draft.original)), format!("Reverted {}.", draft.original.name()));
        }
        let delete = enabled(ui, is_saved, |ui| button(ui, icon::TRASH, "Delete"));
        if delete.on_disabled_hover_text("Built-in entries cannot be deleted.").clicked()
            || is_saved && pressed(ui, Key::Delete)
        {
            asked = Some(Asked::Delete);
        }
        let can_save = matches!(edited, Ok(Some(_)));
        if primary(ui, "Save", vec2(ui.available_width(), TALL_ROW), can_save).clicked() || is_submitted {
            edits.requests.write_batch(EditRequest::save(draft, &edits.roster));
        }
    });
    asked
}

/// Returns the side whose button was clicked.
fn side_buttons(ui: &mut Ui) -> Option<Side> {
    let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 28.0);
    let is_clicked = Side::BOTH.map(|side| {
        let name = format!("Use on side {}", side.number());
        let button = Button::new(strong(format!("{} {name}", icon::SWORD), Size::Label, palette::side(side)));
        named(ui.add_sized(size, button), &name).clicked()
    });
    Side::BOTH.into_iter().find(|&side| is_clicked[side])
}
