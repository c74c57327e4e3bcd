//! What a project's maps and events say about its battles: where each troop is met, and what they change.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::Deserialize;

use super::database::{Command, Database, MapInfo};
use super::events::{self, Shared};
use super::folder::Folder;
use super::table::{Table, read_whole};

#[derive(Debug, Default)]
pub struct World {
    /// By troop.
    pub places: BTreeMap<usize, Vec<String>>,
    /// The first actor whom an event adds to the party.
    pub first_to_join: Option<usize>,
    pub has_maps: bool,
    changed: Vec<RangeInclusive<Shared>>,
    /// Each with the troop whose page changes it.
    changed_in_battle: Vec<(usize, RangeInclusive<Shared>)>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Map {
    encounter_list: Vec<Encounter>,
    events: Vec<Option<MapEvent>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Encounter {
    #[serde(default)]
    troop_id: usize,
    weight: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MapEvent {
    pages: Vec<MapPage>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct MapPage {
    list: Vec<Command>,
}

/// What one map or common event holds.
#[derive(Default)]
struct Part {
    file: String,
    /// Each with where it is met.
    troops: Vec<(usize, String)>,
    joining: Option<usize>,
    changed: Vec<RangeInclusive<Shared>>,
    problems: Vec<String>,
}

impl Part {
    fn of_map(folder: &Folder, id: usize, name: String) -> Self {
        let mut part = Self { file: format!("Map{id:03}.json"), ..Self::default() };
        let name = if name.is_empty() { format!("Map {id:03}") } else { name };
        match read_whole::<Map>(folder, &part.file) {
            Ok(map) => {
                let random = map.encounter_list.iter().filter(|it| it.weight != Some(0.0));
                part.troops.extend(random.map(|it| (it.troop_id, format!("{name} (at random)"))));
                let commands = map.events.iter().flatten().flat_map(|event| &event.pages).flat_map(|page| &page.list);
                part.add(commands, &format!("{name} (by an event)"));
            }
            Err(reason) => {
                part.problems.push(format!("{} {reason}. The troops of {name} are not known", part.file));
                // Its events could change anything.
                part.changed.push(Shared::Variable(0)..=Shared::Switch(usize::MAX));
            }
        }
        part
    }

    fn add<'a>(&mut self, commands: impl Iterator<Item = &'a Command>, place: &str) {
        const CHANGE_PARTY: u32 = 129;
        const BATTLE: u32 = 301;
        for command in commands {
            match command.code {
                BATTLE => match command.numbers() {
                    [0, troop, ..] => self.troops.push((troop as usize, place.to_owned())),
                    [1, ..] => self.problems.push(format!(
                        "{}: a variable chooses a troop in {place}, so that troop may be missing from those in use",
                        self.file
                    )),
                    _ => {}
                },
                CHANGE_PARTY if let [actor, 0, ..] = command.numbers() => {
                    _ = self.joining.get_or_insert(actor as usize)
                }
                _ => self.changed.extend(changed_by(command)),
            }
        }
    }
}

fn changed_by(command: &Command) -> impl Iterator<Item = RangeInclusive<Shared>> {
    events::changed_by(command).into_iter().chain(events::changed_by_script(command).map(|it| it..=it))
}

impl World {
    pub fn read(folder: &Folder, database: &Database, problems: &mut Vec<String>) -> Self {
        let infos = Table::<MapInfo>::read(folder, "MapInfos", problems);
        let mut ids: Vec<_> = infos.iter().map(|(id, _)| id).collect();
        if ids.is_empty() || !infos.was_read {
            let id_of = |file: &str| file.strip_prefix("map")?.strip_suffix(".json")?.parse::<usize>().ok();
            ids = folder.file_names().filter_map(id_of).collect();
        }
        let mut parts: Vec<_> = ids.par_iter().map(|&id| Part::of_map(folder, id, infos.name(id))).collect();
        for (id, event) in database.common_events.iter() {
            let part = parts.push_mut(Part { file: database.common_events.file(), ..Part::default() });
            part.add(event.list.iter(), &database.common_events.place(id));
        }

        let mut world = Self { has_maps: !ids.is_empty(), ..Self::default() };
        for (id, troop) in database.troops.iter() {
            let changed = troop.pages.iter().flat_map(|page| &page.list).flat_map(changed_by);
            world.changed_in_battle.extend(changed.map(|range| (id, range)));
        }
        for mut part in parts {
            for (troop, place) in part.troops {
                if database.troops.get(troop).is_none() && database.troops.was_read {
                    part.problems
                        .push(format!("{}: {place} has troop {troop:04}, which is not in Troops.json", part.file));
                }
                let places = world.places.entry(troop).or_default();
                places.extend((places.last() != Some(&place)).then_some(place));
            }
            part.problems.dedup();
            problems.extend(part.problems);
            world.first_to_join = world.first_to_join.or(part.joining.filter(|&it| database.actors.get(it).is_some()));
            world.changed.extend(part.changed);
        }
        world
    }

    /// Whether any map or common event changes it.
    pub fn changes(&self, shared: Shared) -> bool {
        self.changed.iter().any(|range| range.contains(&shared))
    }

    /// The troops whose pages change it.
    pub fn troops_changing(&self, shared: Shared) -> BTreeSet<usize> {
        self.changed_in_battle.iter().filter(|(_, range)| range.contains(&shared)).map(|&(troop, _)| troop).collect()
    }
}
