//! The tie between a spreadsheet and the roster entries, or the rulebook's characters, that came from it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::files::disk::Stamp;
use crate::files::roster::{Edit, Entry, OnConflict, Roster};
use crate::files::rulebook::imported::{Brought, Destination, SheetBook};
use crate::files::sheet::{Choices, Reading, Spreadsheet};
use crate::report::some_names;
use crate::rules::Name;
use crate::rules::rulebook::Rulebook;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    #[serde(serialize_with = "as_text")]
    pub path: PathBuf,
    /// Of the file when it was last read, or tried.
    pub stamp: Option<Stamp>,
    pub(super) choices: Choices,
    /// What was chosen for names that the file has twice, if it had any.
    on_repeat: Option<OnConflict>,
    /// For each kind of entry, the keys of those that came from the file.
    entries: BTreeMap<String, BTreeSet<String>>,
    /// What it brought to a rulebook, if it went there instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rulebook: Option<Brought>,
    /// What was said of the file when it was last read.
    notes: Vec<String>,
    /// The headings of its unread columns that look like combat stats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unused_stats: Vec<String>,
    ends_with_line_break: bool,
}

/// JSON cannot hold a path that is not Unicode. Such a file is simply not found after a restart.
fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

/// A note without the row and the value that it gives as an example, which change with every edit.
fn gist(note: &str) -> &str {
    let Some(of_row) = note.strip_prefix("Row ") else { return note };
    let mut words = of_row
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .split(|c: char| c.is_ascii_digit() || "\",.".contains(c));
    words.next().unwrap_or_default()
}

/// What a file holds now.
pub struct Fresh {
    pub stamp: Option<Stamp>,
    pub roster: Roster,
    rulebook: Option<(Arc<Rulebook>, Brought)>,
    notes: Vec<String>,
    unused_stats: Vec<String>,
    ends_with_line_break: bool,
}

impl Fresh {
    pub fn new(stamp: Option<Stamp>, sheet: &Spreadsheet, reading: &Reading) -> Self {
        Self {
            stamp,
            roster: reading.good_entries().clone(),
            rulebook: None,
            notes: reading.notes(),
            unused_stats: reading.unused_stats.clone(),
            ends_with_line_break: sheet.ends_with_line_break,
        }
    }

    pub fn under_rulebook(stamp: Option<Stamp>, sheet: &Spreadsheet, read: &SheetBook) -> Result<Self, String> {
        let rulebook = Some((read.settled()?.clone(), read.brought.clone()));
        Ok(Self { rulebook, ..Self::new(stamp, sheet, &read.reading) })
    }
}

/// What brings the roster, or the open rulebook, up to date with a file.
pub struct Update {
    pub edit: Edit,
    pub rulebook: Option<Arc<Rulebook>>,
    /// Names in the file that belong to entries from elsewhere, which stay as they are.
    pub taken: Vec<Name>,
    /// Guesses and readings that the file did not need before.
    pub new_notes: Vec<String>,
}

impl Link {
    /// The link made by importing `fresh` into `saved`.
    pub fn new(path: PathBuf, choices: Choices, on_conflict: OnConflict, fresh: &Fresh, saved: &Roster) -> Self {
        fn keys<E: Entry>(incoming: &[E], saved: &Roster, on_conflict: OnConflict) -> (String, BTreeSet<String>) {
            let mut keys: BTreeSet<_> = incoming.iter().map(E::key).collect();
            if on_conflict == OnConflict::Keep {
                E::all_in(saved).iter().for_each(|kept| _ = keys.remove(&kept.key()));
            }
            (E::KIND.to_owned(), keys)
        }
        let Roster { fighters, teams, characters, .. } = &fresh.roster;
        let entries =
            [keys(fighters, saved, on_conflict), keys(teams, saved, on_conflict), keys(characters, saved, on_conflict)];
        let on_repeat = (!Roster::default().conflicts(&fresh.roster).is_empty()).then_some(on_conflict);
        let (notes, ends_with_line_break) = (fresh.notes.clone(), fresh.ends_with_line_break);
        Self {
            path,
            stamp: fresh.stamp,
            choices,
            on_repeat,
            entries: entries.into(),
            rulebook: fresh.rulebook.as_ref().map(|(_, brought)| brought.clone()),
            notes,
            unused_stats: fresh.unused_stats.clone(),
            ends_with_line_break,
        }
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether an entry of this kind and name came from the file.
    pub fn brought<E: Entry>(&self, entry: &E) -> bool {
        self.entries.get(E::KIND).is_some_and(|keys| keys.contains(&entry.key()))
    }

    pub fn brought_any<E: Entry>(&self) -> bool {
        self.entries.get(E::KIND).is_some_and(|keys| !keys.is_empty())
    }

    /// Where the file goes when it is read again, if its rulebook is the one that is open.
    fn destination(&self, open: Option<Arc<Rulebook>>) -> Option<Destination> {
        let destination =
            Destination { file_name: self.file_name(), open, joins: true, earlier: self.rulebook.clone()? };
        destination.linked().is_some().then_some(destination)
    }

    /// Whether any entry that came from the file is still there, or its rulebook is open.
    pub fn is_in(&self, saved: &Roster, open: Option<Arc<Rulebook>>) -> bool {
        self.destination(open).is_some()
            || saved.fighters.iter().any(|it| self.brought(it))
            || saved.teams.iter().any(|it| self.brought(it))
            || saved.characters.iter().any(|it| self.brought(it))
    }

    /// Whether the only names of `incoming` that are taken came from this file in the first place.
    pub fn owns_all_conflicts(&self, incoming: &Roster, saved: &Roster) -> bool {
        fn foreign<E: Entry>(file: &Link, saved: &[E]) -> Vec<E> {
            saved.iter().filter(|&entry| !file.brought(entry)).cloned().collect()
        }
        let (fighters, teams) = (foreign(self, &saved.fighters), foreign(self, &saved.teams));
        let others = Roster { fighters, teams, characters: foreign(self, &saved.characters), encounters: Vec::new() };
        others.conflicts(incoming).is_empty()
    }

    /// Reads the file with the answers given before, or says why what it holds now cannot be trusted.
    ///
    /// A file that has only just changed is held to more: it must end its last line if it did before.
    pub fn read(&self, has_just_changed: bool, open: Option<Arc<Rulebook>>) -> Result<Fresh, String> {
        const HALF_WRITTEN: &str = "it stops in the middle of a line, so it may be only half written";
        let stamp = Stamp::of(&self.path);
        let sheet = Spreadsheet::open(&self.path).map_err(|error| error.to_string())?;
        let is_cut_short = has_just_changed && self.ends_with_line_break && !sheet.ends_with_line_break;
        if self.rulebook.is_some() && is_cut_short {
            return Err(HALF_WRITTEN.to_owned());
        } else if self.rulebook.is_some() {
            let read = self.destination(open).and_then(|destination| destination.read(&sheet, &self.choices));
            let read =
                read.ok_or("its rulebook is not open, or has a fault. Choose it in the Party tab's Rules menu")?;
            return Fresh::under_rulebook(stamp, &sheet, &read?);
        }
        let reading = sheet.read(&self.choices).map_err(|error| error.to_string())?;
        let roster = reading.roster().ok_or_else(|| reading.obstacle().unwrap_or_default())?;
        let repeated = Roster::default().conflicts(roster);
        if roster.len() == 0 {
            Err("it has no rows under its header".to_owned())
        } else if is_cut_short {
            Err(HALF_WRITTEN.to_owned())
        } else if self.on_repeat.is_none() && !repeated.is_empty() {
            Err(format!("it has these names twice: {}", some_names(repeated.iter())))
        } else {
            Ok(Fresh::new(stamp, &sheet, &reading))
        }
    }

    /// Takes on what the file holds now. Entries that have left the file leave the roster.
    pub fn update(&mut self, fresh: Fresh, saved: &Roster) -> Update {
        let mut incoming = Roster::default();
        let on_conflict = self.on_repeat.unwrap_or(OnConflict::Replace);
        incoming.apply(&Edit { remove: Roster::default(), put: fresh.roster, on_conflict });

        let (mut remove, mut put, mut taken) = (Roster::default(), Roster::default(), Vec::new());
        (remove.fighters, put.fighters) = self.changes(incoming.fighters, saved, &mut taken);
        (remove.teams, put.teams) = self.changes(incoming.teams, saved, &mut taken);
        (remove.characters, put.characters) = self.changes(incoming.characters, saved, &mut taken);
        let new_notes =
            fresh.notes.iter().filter(|note| self.notes.iter().all(|old| gist(old) != gist(note))).cloned().collect();
        (self.stamp, self.notes, self.ends_with_line_break) = (fresh.stamp, fresh.notes, fresh.ends_with_line_break);
        self.unused_stats = fresh.unused_stats;
        let rulebook;
        (rulebook, self.rulebook) = fresh.rulebook.unzip();
        Update { edit: Edit::new(remove, put), rulebook, taken, new_notes }
    }

    /// The entries of one kind to remove, and those to put.
    fn changes<E: Entry>(&mut self, incoming: Vec<E>, saved: &Roster, taken: &mut Vec<Name>) -> (Vec<E>, Vec<E>) {
        let own = self.entries.entry(E::KIND.to_owned()).or_default();
        let before = std::mem::take(own);
        let by_key: HashMap<_, _> = E::all_in(saved).iter().map(|entry| (entry.key(), entry)).collect();
        let mut put = Vec::new();
        for entry in incoming {
            let key = entry.key();
            match by_key.get(&key) {
                Some(&same) if *same == entry && !before.contains(&key) => continue,
                Some(_) if !before.contains(&key) => {
                    taken.push(entry.name().clone());
                    continue;
                }
                Some(&same) if *same == entry => {}
                _ => put.push(entry),
            }
            own.insert(key);
        }
        (before.difference(own).filter_map(|key| by_key.get(key)).map(|&gone| gone.clone()).collect(), put)
    }
}
