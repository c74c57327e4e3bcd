//! Keeps the Duel and Party forms in step with roster entries that a spreadsheet has changed.

use super::duel::DuelForm;
use super::fighter::{FighterForm, Row};
use super::party::{CharacterForm, PartyForm, TeamForm};
use super::undo::Replacement;
use crate::files::roster::{Entry, Roster};
use crate::rules::Side;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

/// What brings the forms from the entries of `old` to their namesakes in `new`. Whatever was edited there stays.
pub fn replacements(duel: &DuelForm, party: &PartyForm, old: &Roster, new: &Roster) -> Vec<Replacement> {
    let groups = duel.groups.iter().enumerate().filter_map(|(place, rows)| {
        let updated: Vec<_> = rows.iter().map(|row| updated_row(row, old, new)).collect();
        (updated != *rows).then_some(Replacement::Group(place, updated))
    });
    let teams = Side::BOTH.into_iter().filter_map(|side| {
        let updated = updated_team(&party.teams[side], old, new);
        (updated != party.teams[side]).then_some(Replacement::Team(side, updated))
    });
    groups.chain(teams).collect()
}

fn updated_row(row: &Row, old: &Roster, new: &Roster) -> Row {
    let typed = &row.fighter;
    let is_unedited = old.saved::<Fighter>(&typed.name).is_some_and(|saved| typed.stats() == Ok(saved.stats));
    let Some(fighter) = new.saved::<Fighter>(&typed.name).filter(|_| is_unedited) else { return row.clone() };
    let fighter =
        FighterForm { figure: fighter.figure.unwrap_or(typed.figure), ..FighterForm::of(fighter, Side::First) };
    Row { copies: row.copies.clone(), fighter }
}

fn updated_team(typed: &TeamForm, old: &Roster, new: &Roster) -> TeamForm {
    fn successor<'a, E: Entry>(typed: Option<E>, old: &Roster, new: &'a Roster) -> Option<&'a E> {
        let typed = typed?;
        new.saved(typed.name().as_str()).filter(|_| old.saved(typed.name().as_str()) == Some(&typed))
    }
    if let Some(team) = successor::<Team>(typed.team().ok(), old, new) {
        return TeamForm { open: typed.open.min(team.characters.len() - 1), ..TeamForm::of(team) };
    }
    let updated = |form: &CharacterForm| {
        successor::<Character>(form.character().ok(), old, new).map_or_else(|| form.clone(), CharacterForm::of)
    };
    TeamForm { characters: typed.characters.iter().map(updated).collect(), ..typed.clone() }
}
