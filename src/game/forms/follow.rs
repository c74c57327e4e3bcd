//! Keeps the forms in step with roster entries that have changed, so that no verdict is of old numbers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::duel::DuelForm;
use super::entries::EntryForm;
use super::fighter::{FighterForm, Row};
use super::party::{CharacterForm, PartyForm, TeamForm};
use super::roster::OpenRoster;
use super::undo::{self, EditRequest, Replacement};
use crate::files::roster::{Entry, Roster};
use crate::game::order::GameSystems;
use crate::rules::Side;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        add_followers.run_if(on_message::<EditRequest>).in_set(GameSystems::Edits).before(undo::obey_requests),
    );
}

/// A change to the roster takes the forms' unedited copies with it, and they are undone with it.
fn add_followers(mut requests: MessageMutator<EditRequest>, followers: Followers, roster: Res<OpenRoster>) {
    for request in requests.read() {
        if let EditRequest::Make(change) = request
            && let Replacement::Roster(edit) = &change.replacement
        {
            let mut parts = followers.replacements(&roster, &edit.put);
            parts.push(std::mem::replace(&mut change.replacement, Replacement::Several(Vec::new())));
            change.replacement = Replacement::Several(parts);
        }
    }
}

/// The forms that hold copies of roster entries.
#[derive(SystemParam)]
pub struct Followers<'w> {
    duel: Res<'w, DuelForm>,
    party: Res<'w, PartyForm>,
    entries: Res<'w, EntryForm>,
}

impl Followers<'_> {
    /// What brings the forms from the entries of `old` to their namesakes in `new`. Whatever was edited there stays.
    pub fn replacements(&self, old: &Roster, new: &Roster) -> Vec<Replacement> {
        let groups = self.duel.groups.iter().enumerate().filter_map(|(place, rows)| {
            let updated: Vec<_> = rows.iter().map(|row| updated_row(row, old, new)).collect();
            (updated != *rows).then_some(Replacement::Group(place, updated))
        });
        let teams = Side::BOTH.into_iter().filter_map(|side| {
            let updated = updated_team(&self.party.teams[side], old, new);
            (updated != self.party.teams[side]).then_some(Replacement::Team(side, updated))
        });
        let mut list = self.entries.list.clone();
        list.fighters.iter_mut().for_each(|entered| follow(&mut entered.entry, old, new));
        list.teams.iter_mut().for_each(|entered| follow(&mut entered.entry, old, new));
        let entrants = (list != self.entries.list).then(|| Replacement::Entrants(Box::new(list)));
        groups.chain(teams).chain(entrants).collect()
    }

    /// The names in the Duel and Party forms whose numbers are not those of their namesakes in `roster`.
    pub fn differing_from(&self, roster: &Roster) -> Vec<String> {
        let fighters =
            self.duel.groups.iter().flatten().map(|row| &row.fighter).filter(|typed| {
                roster.saved::<Fighter>(&typed.name).is_some_and(|saved| typed.stats() != Ok(saved.stats))
            });
        let teams =
            self.party.teams.iter().filter(|typed| {
                roster.saved::<Team>(&typed.name).is_some_and(|saved| typed.team().as_ref() != Ok(saved))
            });
        fighters.map(|it| it.name.clone()).chain(teams.map(|it| it.name.clone())).collect()
    }
}

/// The new version of an entry that is just as `old` has it.
fn successor<'a, E: Entry>(copy: Option<E>, old: &Roster, new: &'a Roster) -> Option<&'a E> {
    let copy = copy?;
    new.saved(copy.name().as_str()).filter(|&new| old.find(copy.name().as_str()) == Some(&copy) && *new != copy)
}

fn follow<E: Entry>(copy: &mut E, old: &Roster, new: &Roster) {
    successor(Some(copy.clone()), old, new).into_iter().for_each(|new| *copy = new.clone());
}

fn updated_row(row: &Row, old: &Roster, new: &Roster) -> Row {
    let typed = &row.fighter;
    let is_unedited = old.find::<Fighter>(&typed.name).is_some_and(|saved| typed.stats() == Ok(saved.stats));
    let Some(fighter) = new.saved::<Fighter>(&typed.name).filter(|new| is_unedited && typed.stats() != Ok(new.stats))
    else {
        return row.clone();
    };
    let fighter =
        FighterForm { figure: fighter.figure.unwrap_or(typed.figure), ..FighterForm::of(fighter, Side::First) };
    Row { copies: row.copies.clone(), fighter }
}

fn updated_team(typed: &TeamForm, old: &Roster, new: &Roster) -> TeamForm {
    if let Some(team) = successor::<Team>(typed.team().ok(), old, new) {
        return TeamForm { open: typed.open.min(team.characters.len() - 1), ..TeamForm::of(team) };
    }
    let updated = |form: &CharacterForm| {
        successor::<Character>(form.character().ok(), old, new).map_or_else(|| form.clone(), CharacterForm::of)
    };
    TeamForm { characters: typed.characters.iter().map(updated).collect(), ..typed.clone() }
}
