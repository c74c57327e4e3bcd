//! Saved fighters, teams, single characters and encounters.

mod entry;
mod file;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

pub use entry::{Entry, Roster, key};

pub use super::entries::NamedEncounter;
use crate::report::{count, listed};
use crate::rules::Name;
use crate::rules::melee::Fighter;
use crate::rules::party::{Character, Team};

/// What to do with an entry whose name is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnConflict {
    /// Keep the entry that was there first
    Keep,
    /// Put the new entry in its place
    Replace,
}

/// A change to a roster. It names entries, so it can be applied to whatever is saved by then.
#[derive(Clone, Debug)]
pub struct Edit {
    pub remove: Roster,
    pub put: Roster,
    pub on_conflict: OnConflict,
}

impl Edit {
    /// Removes some entries, then adds others or replaces their namesakes.
    pub fn new(remove: Roster, put: Roster) -> Self {
        Self { remove, put, on_conflict: OnConflict::Replace }
    }
}

impl Roster {
    pub fn len(&self) -> usize {
        self.fighters.len() + self.teams.len() + self.characters.len() + self.encounters.len()
    }

    /// "3 fighters and 1 team", leaving out a kind of which there is none.
    pub fn size_in_words(&self) -> String {
        let sizes = [
            (self.fighters.len(), Fighter::KIND),
            (self.teams.len(), Team::KIND),
            (self.characters.len(), Character::KIND),
        ];
        let present = sizes.into_iter().filter(|&(size, _)| size > 0);
        let words: Vec<_> = present.map(|(size, kind)| count(size, kind, &format!("{kind}s"))).collect();
        if words.is_empty() { "0 fighters and 0 teams".to_owned() } else { listed(&words) }
    }

    /// The saved entry of that name.
    pub fn saved<E: Entry>(&self, name: &str) -> Option<&E> {
        let wanted = key(name);
        E::all_in(self).iter().find(|entry| entry.key() == wanted)
    }

    /// The saved entry of that name, or else the built-in one.
    pub fn find<E: Entry>(&self, name: &str) -> Option<&E> {
        self.saved(name).or_else(|| E::built_in().iter().find(|entry| entry.key() == key(name)))
    }

    /// The saved entries, then the built-in ones that they do not hide.
    pub fn with_built_in<E: Entry>(&self) -> impl Iterator<Item = &E> {
        let taken: HashSet<_> = E::all_in(self).iter().map(E::key).collect();
        E::all_in(self).iter().chain(E::built_in().iter().filter(move |entry| !taken.contains(&entry.key())))
    }

    /// The names in `incoming` that are saved already, or that it holds twice.
    pub fn conflicts(&self, incoming: &Self) -> Vec<Name> {
        fn of<E: Entry>(saved: &[E], incoming: &[E]) -> Vec<Name> {
            let mut taken: HashSet<_> = saved.iter().map(E::key).collect();
            incoming.iter().filter(|entry| !taken.insert(entry.key())).map(|entry| entry.name().clone()).collect()
        }
        [
            of(&self.fighters, &incoming.fighters),
            of(&self.teams, &incoming.teams),
            of(&self.characters, &incoming.characters),
        ]
        .concat()
    }

    /// `name`, or the first of "name 2", "name 3"… that nothing has.
    pub fn free_name<E: Entry>(&self, name: &str) -> Option<Name> {
        let taken: HashSet<_> = self.with_built_in().map(E::key).collect();
        let stem: String =
            name.trim_end_matches(|c: char| c.is_ascii_digit()).chars().take(Name::LONGEST - 7).collect();
        let numbered = (2_u64..).map(|number| format!("{} {number}", stem.trim_end()));
        [name.to_owned()].into_iter().chain(numbered).find(|name| !taken.contains(&key(name)))?.parse().ok()
    }

    /// Makes the change, and returns the one that undoes it.
    pub fn apply(&mut self, edit: &Edit) -> Edit {
        let (fighters_added, fighters_lost) = apply(&mut self.fighters, edit);
        let (teams_added, teams_lost) = apply(&mut self.teams, edit);
        let (characters_added, characters_lost) = apply(&mut self.characters, edit);
        let (encounters_added, encounters_lost) = apply(&mut self.encounters, edit);
        Edit::new(
            Self {
                fighters: fighters_added,
                teams: teams_added,
                characters: characters_added,
                encounters: encounters_added,
            },
            Self {
                fighters: fighters_lost,
                teams: teams_lost,
                characters: characters_lost,
                encounters: encounters_lost,
            },
        )
    }
}

/// Returns the entries that are new, and those that were removed or replaced.
fn apply<E: Entry>(entries: &mut Vec<E>, edit: &Edit) -> (Vec<E>, Vec<E>) {
    let to_remove: HashSet<_> = E::all_in(&edit.remove).iter().map(E::key).collect();
    let mut lost: Vec<_> =
        entries.extract_if(.., |entry| !to_remove.is_empty() && to_remove.contains(&entry.key())).collect();
    let old_count = entries.len();
    let mut places: HashMap<_, _> = entries.iter().map(E::key).zip(0..).collect();
    let mut replaced = HashSet::new();
    for entry in E::all_in(&edit.put) {
        let place = *places.entry(entry.key()).or_insert(entries.len());
        if place == entries.len() {
            entries.push(entry.clone());
        } else if edit.on_conflict == OnConflict::Replace {
            let old = std::mem::replace(&mut entries[place], entry.clone());
            if place < old_count && replaced.insert(place) {
                lost.push(old);
            }
        }
    }
    (entries[old_count..].to_vec(), lost)
}
