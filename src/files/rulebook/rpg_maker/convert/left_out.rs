//! What the conversion leaves out or assumes, and the rest of `[source]`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::text::{Text, field, inline, list, unless_empty};
use super::{Conversion, PARTY, Use};
use crate::files::rulebook::rpg_maker::battler::{Battler, Traits};
use crate::files::rulebook::rpg_maker::database::{Database, PARAMETERS, Trait, code};
use crate::files::rulebook::rpg_maker::events::Shared;
use crate::files::rulebook::rpg_maker::table::{Named, Table, plain};
use crate::report::some_of;

const TAGS: &str = "Its note tags, which are for plugins, are not read";

/// Something that is left out bears on every battle that has one of its bearers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearer {
    Everything,
    Party,
    Troop(usize),
    Actor(usize),
    Enemy(usize),
    Use(Use),
}

impl Bearer {
    pub fn of(battler: &Battler) -> Self {
        if battler.is_actor() { Self::Actor(battler.id) } else { Self::Enemy(battler.id) }
    }
}

#[derive(Default)]
pub struct Findings {
    pub notes: Vec<String>,
    pub noted: HashSet<String>,
    /// By where and what.
    pub left_out: BTreeMap<(String, String), BTreeSet<Bearer>>,
    /// Each with those who read it.
    pub variables: BTreeMap<Shared, BTreeSet<Bearer>>,
    /// Those that a formula reads as `v[n]`, which is undefined until it has been set.
    pub indexed: BTreeSet<Shared>,
    /// What is left out if anything turns out to read one of some variables.
    pub if_read: Vec<(RangeInclusive<Shared>, String, String, Bearer)>,
}

impl Conversion<'_> {
    pub(super) fn note(&self, note: String) {
        let mut findings = self.findings.borrow_mut();
        if findings.noted.insert(note.clone()) {
            findings.notes.push(note);
        }
    }

    pub(super) fn leave_out(&self, what: String, place: &str, bearers: impl IntoIterator<Item = Bearer>) {
        self.findings.borrow_mut().left_out.entry((place.to_owned(), what)).or_default().extend(bearers);
    }

    pub(super) fn leave_out_if_read(&self, range: RangeInclusive<Shared>, what: String, place: &str, bearer: Bearer) {
        self.findings.borrow_mut().if_read.push((range, what, place.to_owned(), bearer));
    }

    /// How a formula reads a variable or a switch.
    pub(super) fn read(&self, shared: Shared, reader: Bearer) -> String {
        self.findings.borrow_mut().variables.entry(shared).or_default().insert(reader);
        format!("v.{}", self.shared_key(shared))
    }

    /// The key of one that an event sets.
    pub(super) fn set(&self, shared: Shared) -> String {
        self.findings.borrow_mut().variables.entry(shared).or_default();
        self.shared_key(shared)
    }

    /// Reports an id that points nowhere. `file` and `place` say where it is written.
    pub(super) fn check_reference<T: Named>(
        &self,
        table: &Table<T>,
        id: usize,
        file: &str,
        place: &str,
        bearers: impl IntoIterator<Item = Bearer>,
    ) {
        if table.get(id).is_none() {
            let what = format!("{} › {id:04}, which is missing from {} or cannot be read", table.tab, table.file());
            // A file that is not whole has a note of its own.
            if table.was_read {
                self.note(format!("{file}: {place} names {what}"));
            }
            self.leave_out(format!("It names {what}"), place, bearers);
        }
    }

    pub(super) fn note_tags(&self, note: &str, place: &str, bearers: impl IntoIterator<Item = Bearer>) {
        let inside = note.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
        let names = inside
            .filter_map(|tag| tag.split(':').next())
            .map(plain)
            .filter(|it| it.starts_with(char::is_alphanumeric));
        let tags = some_of(names.map(|name| format!("<{name:.40}>")).collect::<BTreeSet<_>>().into_iter());
        if !tags.is_empty() {
            self.leave_out(format!("{TAGS}: {tags}"), place, bearers);
        }
    }

    pub(super) fn auto_battle(&self, traits: &[Trait], place: &str, bearers: impl IntoIterator<Item = Bearer>) {
        if traits.has(code::SPECIAL_FLAG, 0) {
            self.leave_out(
                "Auto Battle is not followed: its holder takes orders like anyone else".to_owned(),
                place,
                bearers,
            );
        }
    }

    fn leave_out_of_everything(&self) {
        let (database, all) = (self.database, [Bearer::Everything]);
        if database.is_mz && database.system.battle_system > 0 {
            let what = "The time-progress battle system is played as turn-based, so being fast counts for less";
            self.leave_out(what.to_owned(), "System 1 › Battle System", all);
        }
        if !database.system.was_read {
            let what =
                format!("It cannot be read, so the game is taken to be for {} with its usual options", self.program());
            self.leave_out(what, "System.json", all);
        }
        let Database { actors, classes, skills, weapons, armors, enemies, troops, states, .. } = database;
        let of_party = [actors.salvaged(), classes.salvaged(), weapons.salvaged(), armors.salvaged()];
        let others = [skills.salvaged(), enemies.salvaged(), troops.salvaged(), states.salvaged()];
        for file in of_party.into_iter().chain(others).flatten() {
            self.leave_out("It is damaged, so what could be read of it may not be as you meant".to_owned(), &file, all);
        }
        if self.project.plugins.is_err() {
            self.leave_out(
                "It cannot be read, so it is not known which plugins are on".to_owned(),
                "js/plugins.js",
                all,
            );
        }
        for plugin in self.project.plugins.iter().flatten() {
            let name = format!("{:.60}", plain(&plugin.name));
            let why = plugin
                .replaces
                .as_ref()
                .map_or("By its name, it may change battles".to_owned(), |it| format!("It changes {it}"));
            self.leave_out(format!("The plugin {name} is not run. {why}"), &format!("Plugins › {name}"), all);
        }
    }

    fn leave_out_assumed_values(&self) {
        let (variables, if_read) = {
            let mut findings = self.findings.borrow_mut();
            (findings.variables.clone(), std::mem::take(&mut findings.if_read))
        };
        for (_, what, place, bearer) in
            if_read.into_iter().filter(|(range, ..)| variables.keys().any(|it| range.contains(it)))
        {
            self.leave_out(what, &place, [bearer]);
        }
        for (shared, readers) in
            variables.into_iter().filter(|(it, readers)| self.setup.value(*it).is_none() && !readers.is_empty())
        {
            let (title, value) =
                (shared.title(self.database), if let Shared::Switch(_) = shared { "off" } else { "0" });
            self.note(format!("{title} is taken to be {value}, as in a new game, until you set it"));
            let (world, writers) = (&self.project.world, self.project.world.troops_changing(shared));
            // A troop that sets it for its own battle is followed. Any other may find it as that battle left it.
            let troops = || self.database.troops.iter().filter(|(id, _)| !writers.contains(id));
            let is_elsewhere = |reader: &Bearer| match *reader {
                Bearer::Troop(id) => !writers.contains(&id),
                Bearer::Enemy(id) => troops().any(|(_, troop)| troop.members.iter().any(|it| it.enemy_id == id)),
                _ => troops().next().is_some(),
            };
            let what = format!("It is taken to be {value}, but the game's events change it. You can set it");
            if world.changes(shared) {
                self.leave_out(what, &title, readers);
            } else if !writers.is_empty() {
                self.leave_out(what, &title, readers.into_iter().filter(is_elsewhere));
            } else if world.has_maps && self.findings.borrow().indexed.contains(&shared) {
                let what =
                    "It is taken to be 0. No event sets it, so in the game a formula with its v[n] gives nothing";
                self.leave_out(what.to_owned(), &title, readers);
            }
        }
        for battler in
            self.battlers.iter().filter(|it| self.has_tp && it.is_actor() && it.traits.has(code::SPECIAL_FLAG, 3))
        {
            let what = "It preserves TP from earlier battles, and starts with none here".to_owned();
            self.leave_out(what, &self.database.actors.place(battler.id), [Bearer::of(battler)]);
        }
    }

    /// `teams` has the key of each troop that is a team.
    pub(super) fn write_source(&self, text: &mut Text, teams: &BTreeMap<usize, String>) {
        const MOST_PLACES: usize = 30;
        self.leave_out_of_everything();
        self.leave_out_assumed_values();
        let costs = [field("mp", "MP Cost")].into_iter().chain(self.has_tp.then(|| field("tp", "TP Cost")));
        let stats = inline(PARAMETERS.map(|(key, _, in_editor)| field(key, in_editor)));
        text.table(
            &["source"],
            [field("program", self.program()), field("stats", stats), field("costs", inline(costs))],
        );
        let characters =
            self.battlers.iter().map(|it| field(&self.keys.characters[&Bearer::of(it)], self.home_of(it).1));
        text.table(&["source", "characters"], characters);
        text.table(&["source", "skills"], self.keys.usables.iter().map(|(&id, key)| field(key, self.place_of(id))));
        let places = self.project.world.places.iter();
        text.table(
            &["source", "teams"],
            places.filter_map(|(id, all)| Some(field(teams.get(id)?, list(all.iter().take(MOST_PLACES))))),
        );

        // What bears on everything comes first, and note tags, which are many, come last.
        let findings = self.findings.borrow();
        let mut left_out: Vec<_> = findings.left_out.iter().collect();
        left_out.sort_by_key(|((_, what), bearers)| (!bearers.contains(&Bearer::Everything), what.starts_with(TAGS)));
        for ((place, what), bearers) in left_out {
            let keys = |table: &str, key: &dyn Fn(&Bearer) -> Option<String>| {
                unless_empty(table, list(bearers.iter().filter_map(key)))
            };
            let lists = [
                keys("teams", &|it| match it {
                    Bearer::Party if !self.party.is_empty() => Some(PARTY.to_owned()),
                    Bearer::Troop(id) => teams.get(id).cloned(),
                    _ => None,
                }),
                keys("characters", &|it| self.keys.characters.get(it).cloned()),
                keys("skills", &|it| if let Bearer::Use(id) = it { self.keys.usables.get(id).cloned() } else { None }),
            ];
            if bearers.contains(&Bearer::Everything) || lists.iter().any(Option::is_some) {
                let fields = [field("what", what), field("where", place)];
                text.item(&["source", "left_out"], fields.into_iter().chain(lists.into_iter().flatten()));
            }
        }
    }
}
