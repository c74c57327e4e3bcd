//! Remembers what a person is in the middle of: a roster edit, a party battle, a duel at the table.

use std::sync::Arc;

use bevy::prelude::*;

use super::autosave::{self, Autosave};
use crate::files::format::Format;
use crate::files::in_progress::{self, InProgressFile, SavedEdit, SavedPartyBattle};
use crate::files::replay::Replay;
use crate::files::store::Document;
use crate::game::battle::party::{PartyBattle, PartyRecord, PartySetup, Player, Players};
use crate::game::battle::{Hosted, Playback};
use crate::game::forms::entry_editor::{Editable, EntryDraft, EntryEditor};
use crate::game::forms::fight::LastTableDuel;
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::rules::InputError;
use crate::rules::melee::{Fighter, Melee};
use crate::rules::party::{Character, Team};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, save_work_in_progress.in_set(GameSystems::Storage));
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct InProgress {
    fighter_draft: Option<EntryDraft<Fighter>>,
    team_draft: Option<EntryDraft<Team>>,
    character_draft: Option<EntryDraft<Character>>,
    party_battle: Option<PlayedBattle>,
    table_duel: Option<Arc<Melee>>,
}

/// A party battle that a person has begun and not finished.
#[derive(Clone, PartialEq)]
struct PlayedBattle {
    players: [Player; 2],
    so_far: PartyBattle,
}

pub(super) fn load(world: &mut World) {
    let InProgress { fighter_draft, team_draft, character_draft, party_battle, table_duel } = autosave::start(world);
    let has_draft = fighter_draft.is_some() || team_draft.is_some() || character_draft.is_some();
    let news = match (party_battle.is_some(), has_draft) {
        (true, true) => Some("Your party battle and your roster edit are waiting in their tabs."),
        (true, false) => Some("Your battle is waiting in the Party tab."),
        (false, true) => Some("Your unsaved edit is waiting in the Roster tab."),
        (false, false) => None,
    };
    if let Some(news) = news {
        world.resource_mut::<Notices>().tell(news);
    }
    world.insert_resource(EntryEditor(fighter_draft));
    world.insert_resource(EntryEditor(team_draft));
    world.insert_resource(EntryEditor(character_draft));
    world.insert_resource(LastTableDuel(table_duel));
    if let Some(PlayedBattle { players, so_far }) = party_battle {
        PartySetup::resuming(so_far, players).spawn(&mut world.commands());
        world.flush();
    }
}

fn save_work_in_progress(
    fighter_editor: Res<EntryEditor<Fighter>>,
    team_editor: Res<EntryEditor<Team>>,
    character_editor: Res<EntryEditor<Character>>,
    table_duel: Res<LastTableDuel>,
    battles: Query<(&PartyRecord, &Players, &Playback), Without<Hosted>>,
    mut autosave: Autosave<InProgress>,
) {
    fn edited<E: Editable>(editor: &EntryEditor<E>) -> Option<EntryDraft<E>> {
        editor.0.as_ref().filter(|draft| draft.is_edited()).cloned()
    }
    let party_battle = battles
        .iter()
        .find(|(_, players, playback)| players.has_human() && !playback.has_ended())
        .map(|(record, players, _)| PlayedBattle { players: players.sides, so_far: record.battle().clone() });
    autosave.save(InProgress {
        fighter_draft: edited(&fighter_editor),
        team_draft: edited(&team_editor),
        character_draft: edited(&character_editor),
        party_battle,
        table_duel: table_duel.0.clone(),
    });
}

impl Document for InProgress {
    const NAME: &'static str = "in-progress";
    const FORMAT: Format = in_progress::FORMAT;
    type File = InProgressFile;

    fn version_needed(file: &InProgressFile) -> u32 {
        file.version_needed()
    }

    fn to_file(&self) -> InProgressFile {
        let Self { fighter_draft, team_draft, character_draft, party_battle, table_duel } = self.clone();
        InProgressFile {
            fighter_edit: fighter_draft
                .map(|draft| SavedEdit { original: (&draft.original).into(), typed: draft.form.into() }),
            team_edit: team_draft
                .map(|draft| SavedEdit { original: (&draft.original).into(), typed: draft.form.into() }),
            character_edit: character_draft
                .map(|draft| SavedEdit { original: (&draft.original).into(), typed: draft.form.into() }),
            party_battle: party_battle.map(|battle| SavedPartyBattle {
                players: battle.players.map(Into::into),
                so_far: battle.so_far.into(),
            }),
            table_duel: table_duel.map(|duel| Replay::Melee(Arc::unwrap_or_clone(duel))),
        }
    }

    fn from_file(file: InProgressFile) -> Result<Self, String> {
        fn draft<E, Saved, Typed>(edit: Option<SavedEdit<Saved, Typed>>) -> Result<Option<EntryDraft<E>>, String>
        where
            E: Editable<Form: From<Typed>> + TryFrom<Saved, Error = InputError>,
        {
            let Some(SavedEdit { original, typed }) = edit else { return Ok(None) };
            Ok(Some(EntryDraft {
                original: E::try_from(original).map_err(|error| error.to_string())?,
                form: typed.into(),
            }))
        }
        let (fighter_draft, team_draft) = (draft(file.fighter_edit)?, draft(file.team_edit)?);
        let character_draft = draft(file.character_edit)?;
        let unfinished = |SavedPartyBattle { players, so_far }| {
            let so_far = PartyBattle::of(so_far).filter(|battle| battle.outcome().is_none());
            let so_far = so_far.ok_or("party_battle is not an unfinished party battle")?;
            Ok::<_, String>(PlayedBattle { players: players.map(Into::into), so_far })
        };
        let party_battle = file.party_battle.map(unfinished).transpose()?;
        let table_duel = match file.table_duel {
            Some(Replay::Melee(duel)) => Some(Arc::new(duel)),
            Some(_) => return Err("table_duel is not a duel".to_owned()),
            None => None,
        };
        Ok(Self { fighter_draft, team_draft, character_draft, party_battle, table_duel })
    }
}
