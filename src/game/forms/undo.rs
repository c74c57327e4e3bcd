//! Every change that overwrites what a person typed or saved goes through here, so that it can be undone.

use std::mem::{replace, swap};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::duel::DuelForm;
use super::entries::EntryForm;
use super::entry_editor::{Editable, EntryDraft, EntryEditor};
use super::fighter::{FighterForm, Row};
use super::party::{PartyForm, TeamForm};
use super::roster::{OpenRoster, RosterEdited};
use super::rules::Rules;
use crate::files::roster::{Edit, Entry, NamedEncounter, Roster};
use crate::files::tournament::EntryList;
use crate::game::battle::party::{FillsForm, PartyRecord};
use crate::game::notices::{Notices, Offer};
use crate::game::order::GameSystems;
use crate::rules::Side;
use crate::rules::melee::{Encounter, Fighter};
use crate::rules::party::{Character, Team};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<EditRequest>()
        .init_resource::<History>()
        .add_systems(Update, fill_party_form.in_set(GameSystems::Follow))
        .add_systems(
            Last,
            (save_draft::<Fighter>, save_draft::<Team>, save_draft::<Character>)
                .run_if(on_message::<AppExit>)
                .in_set(GameSystems::Closing),
        )
        .add_systems(Last, obey_requests.run_if(on_message::<EditRequest>).in_set(GameSystems::Edits));
}

/// New contents for a part of the forms or the roster.
pub enum Replacement {
    /// It takes the place of one of a pair, and joins the party or the last group of a melee.
    Fighter(Side, FighterForm),
    /// The rows of the group at this place in the form.
    Group(usize, Vec<Row>),
    TableDice {
        table_dice: String,
        next_dice: String,
    },
    /// Fighters and rules for the form, and the name that they are saved under.
    Encounter(NamedEncounter),
    WholeDuel(Box<DuelForm>),
    Team(Side, TeamForm),
    Rules(Rules),
    FighterDraft(Option<EntryDraft<Fighter>>),
    TeamDraft(Option<EntryDraft<Team>>),
    CharacterDraft(Option<EntryDraft<Character>>),
    Entrants(Box<EntryList>),
    Roster(Edit),
    /// They are made, and undone, as one.
    Several(Vec<Replacement>),
}

/// A replacement, with the sentence that announces it.
pub struct Change {
    pub(super) replacement: Replacement,
    news: String,
    /// It is not announced, and it joins the last change if that has the same news.
    is_typing: bool,
}

/// What the panels can ask for.
#[derive(Message)]
pub enum EditRequest {
    Make(Box<Change>),
    Undo,
    Redo,
}

impl EditRequest {
    pub fn replace(replacement: Replacement, news: impl Into<String>) -> Self {
        Self::Make(Box::new(Change { replacement, news: news.into(), is_typing: false }))
    }

    /// The same for filling in a field, which the news names.
    pub fn typed(replacement: Replacement, news: String) -> Self {
        Self::Make(Box::new(Change { replacement, news, is_typing: true }))
    }

    /// Puts two fighters in the Duel tab's form, in place of whoever is there.
    pub fn set_up_pair(fighters: [Fighter; 2], form: &DuelForm) -> Self {
        let news = format!("Set up {} against {}.", fighters[0].name, fighters[1].name);
        let form = form.with_encounter(&Encounter::pair(fighters, form.rules));
        Self::replace(Replacement::WholeDuel(Box::new(DuelForm { name: String::new(), open_fight: 0, ..form })), news)
    }

    /// Puts two Classic teams in the Party tab's form, in place of any rulebook.
    pub fn set_up_teams(teams: &[Team; 2]) -> Self {
        let both = [Side::Second, Side::First].map(|side| Replacement::Team(side, TeamForm::of(&teams[side])));
        let parts = both.into_iter().chain([Replacement::Rules(Rules(None))]).collect();
        Self::replace(Replacement::Several(parts), format!("Set up {} against {}.", teams[0].name, teams[1].name))
    }

    /// Saves an entry, in place of any with its name.
    pub fn put<E: Entry>(entry: E, roster: &Roster) -> Self {
        let verb = if roster.saved::<E>(entry.name().as_str()).is_some() { "Replaced" } else { "Saved" };
        let news = format!("{verb} {} in the roster.", entry.name());
        Self::replace(Replacement::Roster(Edit::new(Roster::default(), entry.alone())), news)
    }

    /// Saves what is typed in the roster's editor, if it has changed and is valid.
    pub fn save<E: Editable>(draft: &mut EntryDraft<E>, roster: &Roster) -> Option<Self> {
        let edit = draft.save(roster)?;
        Some(Self::replace(Replacement::Roster(edit), format!("Saved {}.", draft.original.name())))
    }
}

/// What would put each change back, and each undone change forward again.
///
/// Both are made by swapping, so whatever was typed after a change survives its undoing.
#[derive(Resource, Default)]
pub struct History {
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl History {
    /// The news of the change that Undo would take back.
    pub fn latest(&self) -> Option<&str> {
        self.undo.last().map(|change| change.news.as_str())
    }
}

/// Everything that can be replaced.
#[derive(SystemParam)]
pub(super) struct Work<'w> {
    duel: ResMut<'w, DuelForm>,
    party: ResMut<'w, PartyForm>,
    rules: ResMut<'w, Rules>,
    fighter_editor: ResMut<'w, EntryEditor<Fighter>>,
    team_editor: ResMut<'w, EntryEditor<Team>>,
    character_editor: ResMut<'w, EntryEditor<Character>>,
    entries: ResMut<'w, EntryForm>,
    roster: ResMut<'w, OpenRoster>,
    roster_edits: MessageWriter<'w, RosterEdited>,
}

impl Work<'_> {
    /// Makes the change, which becomes its own opposite.
    fn exchange(&mut self, replacement: &mut Replacement) {
        match replacement {
            Replacement::Fighter(side, fighter) => {
                let (group, fighter) = ([0, self.duel.groups.len() - 1][*side], fighter.clone());
                let rows = if self.duel.shows_rows() {
                    self.duel.group_with(group, fighter)
                } else {
                    vec![Row::new(1, fighter)]
                };
                *replacement = Replacement::Group(group, replace(&mut self.duel.groups[group], rows));
            }
            Replacement::Group(place, rows) => {
                self.duel.groups.get_mut(*place).into_iter().for_each(|it| swap(it, rows))
            }
            Replacement::TableDice { table_dice, next_dice } => {
                swap(&mut self.duel.table_dice, table_dice);
                swap(&mut self.duel.next_dice, next_dice);
            }
            Replacement::Encounter(NamedEncounter { name, encounter }) => {
                let form = DuelForm { name: name.to_string(), open_fight: 0, ..self.duel.with_encounter(encounter) };
                *replacement = Replacement::WholeDuel(Box::new(replace(&mut self.duel, form)));
            }
            Replacement::WholeDuel(form) => swap(&mut *self.duel, form),
            Replacement::Team(side, team) => {
                swap(&mut self.party.teams[*side], team);
                self.party.open = *side;
            }
            Replacement::Rules(rules) => swap(&mut *self.rules, rules),
            Replacement::FighterDraft(draft) => swap(&mut self.fighter_editor.0, draft),
            Replacement::TeamDraft(draft) => swap(&mut self.team_editor.0, draft),
            Replacement::CharacterDraft(draft) => swap(&mut self.character_editor.0, draft),
            Replacement::Entrants(list) => swap(&mut self.entries.list, list),
            Replacement::Several(parts) => {
                parts.iter_mut().for_each(|part| self.exchange(part));
                parts.reverse();
            }
            Replacement::Roster(edit) => {
                let opposite = self.roster.apply(edit);
                self.roster_edits.write(RosterEdited(replace(edit, opposite)));
            }
        }
    }
}

/// A party battle that asked for it puts its teams in the form, once it has really begun.
fn fill_party_form(battles: Query<&PartyRecord, Added<FillsForm>>, mut edits: MessageWriter<EditRequest>) {
    edits.write_batch(
        battles.iter().filter_map(PartyRecord::classic).map(|battle| EditRequest::set_up_teams(&battle.teams)),
    );
}

pub(super) fn obey_requests(
    mut requests: ResMut<Messages<EditRequest>>,
    mut work: Work,
    mut history: ResMut<History>,
    mut notices: ResMut<Notices>,
) {
    let History { undo, redo } = &mut *history;
    for request in requests.drain() {
        let is_new = matches!(request, EditRequest::Make(_));
        let (change, is_undoing) = match request {
            EditRequest::Make(change) => {
                redo.clear();
                (Some(*change), false)
            }
            EditRequest::Undo => (undo.pop(), true),
            EditRequest::Redo => (redo.pop(), false),
        };
        let Some(mut change) = change else { continue };
        work.exchange(&mut change.replacement);
        if is_undoing {
            notices.tell_and_offer(format!("Undone: {}", change.news), Offer::Redo);
            redo.push(change);
        } else if is_new && change.is_typing {
            // An older offer to undo would now take back this instead.
            notices.withdraw_offer();
            if !undo.last().is_some_and(|last| last.is_typing && last.news == change.news) {
                undo.push(change);
            }
        } else {
            notices.tell_and_offer(change.news.clone(), Offer::Undo);
            undo.push(change);
        }
    }
    forget_large_rulebooks(undo);
}

/// Each change to a rulebook holds all of its old text, and many times as much that was read from it.
fn forget_large_rulebooks(undo: &mut Vec<Change>) {
    const MOST_BYTES: usize = 16 << 20;
    const LEAST_KEPT: usize = 3;
    let mut bytes = 0;
    let last_forgotten = undo.iter().rposition(|change| {
        if let Replacement::Rules(Rules(Some(open))) = &change.replacement {
            bytes += open.text().len();
        }
        bytes > MOST_BYTES
    });
    undo.drain(..last_forgotten.map_or(0, |last| last + 1).min(undo.len().saturating_sub(LEAST_KEPT)));
}

/// Closing the window saves a valid edit, just as moving to another entry does.
fn save_draft<E: Editable>(
    mut editor: ResMut<EntryEditor<E>>,
    roster: Res<OpenRoster>,
    mut edits: MessageWriter<EditRequest>,
) {
    edits.write_batch(editor.0.as_mut().and_then(|draft| EditRequest::save(draft, &roster)));
}
