//! What a project does not say: who is in the party by now, what they wear and carry, and its variables' values.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Project;
use super::events::Shared;
use crate::files::format::Format;
use crate::files::store::Document;
use crate::rules::rulebook::PackedSlot;

/// Each number is an id in the project. Whatever is not given is as a new game has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub party: Vec<usize>,
    /// By actor, then by slot. 0 is nothing.
    pub gear: BTreeMap<usize, Vec<usize>>,
    /// How many of each.
    pub items: BTreeMap<usize, u32>,
    pub variables: BTreeMap<usize, i32>,
    pub switches: BTreeMap<usize, bool>,
}

impl Setup {
    /// `None` if it has not been set.
    pub fn value(&self, shared: Shared) -> Option<i32> {
        match shared {
            Shared::Variable(id) => self.variables.get(&id).copied(),
            Shared::Switch(id) => self.switches.get(&id).map(|&is_on| is_on.into()),
        }
    }
}

impl Project {
    /// How many of a party fight, unless a plugin says otherwise.
    pub const BATTLE_MEMBERS: usize = 4;

    /// Whether an actor is there, with its class.
    pub fn can_fight(&self, actor: usize) -> bool {
        self.database.actors.get(actor).is_some_and(|it| self.database.classes.get(it.class_id).is_some())
    }

    /// The actors of the party, and how they were guessed if nothing names them.
    pub fn party(&self, setup: &Setup) -> (Vec<usize>, Option<String>) {
        let able = |ids: &[usize], most: usize| {
            let is_first = |&(place, id): &(usize, &usize)| !ids[..place].contains(id) && self.can_fight(*id);
            ids.iter().enumerate().filter(is_first).map(|(_, &id)| id).take(most).collect::<Vec<_>>()
        };
        let named =
            [able(&setup.party, PackedSlot::PER_SIDE), able(&self.database.system.party_members, Self::BATTLE_MEMBERS)];
        if let Some(party) = named.into_iter().find(|party| !party.is_empty()) {
            return (party, None);
        }
        let actors = &self.database.actors;
        let joining = self.world.first_to_join.map(|id| (id, "the first whom an event adds"));
        let others = actors.named().chain(actors.iter()).map(|(id, _)| (id, "the first actor"));
        let guess = joining.into_iter().chain(others).find(|&(id, _)| self.can_fight(id));
        let note =
            |(id, why)| format!("System.json has no starting party, so the party is {}, {why}", actors.title(id));
        (guess.iter().map(|&(id, _)| id).collect(), guess.map(note))
    }
}

/// The contents of `projects.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub struct KnownProjects {
    /// The latest first.
    pub projects: Vec<KnownProject>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownProject {
    pub folder: PathBuf,
    pub title: String,
    #[serde(default)]
    pub setup: Setup,
}

impl Document for KnownProjects {
    const NAME: &'static str = "projects";
    const FORMAT: Format = Format::FIRST;
    type File = Self;

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Result<Self, String> {
        Ok(file)
    }
}
