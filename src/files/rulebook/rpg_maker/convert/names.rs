//! The key of each entry in the rulebook. A project's names repeat and may be blank, and keys may do neither.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::left_out::Bearer;
use super::{Conversion, Use};
use crate::files::rulebook::rpg_maker::battler::Traits;
use crate::files::rulebook::rpg_maker::database::code;
use crate::files::rulebook::rpg_maker::events::Shared;
use crate::files::rulebook::rpg_maker::table::plain;
use crate::rules::Name;

#[derive(Default)]
pub struct Keys {
    pub characters: BTreeMap<Bearer, String>,
    pub usables: BTreeMap<Use, String>,
    pub states: BTreeMap<usize, String>,
    pub buffs: BTreeMap<(usize, bool), String>,
    pub elements: BTreeMap<usize, String>,
    /// How many variables and switches have each word.
    shared_words: HashMap<String, usize>,
}

/// The keys of one table, in lower case.
#[derive(Default)]
pub struct Taken(pub HashSet<String>);

impl Taken {
    /// `name` if it is free, and otherwise with its id. A blank one is such as "Enemy 7".
    pub fn claim(&mut self, name: &str, noun: &str, id: usize) -> String {
        // A formula has a name between quotation marks of the kind that it lacks.
        let name = if name.is_empty() { format!("{noun} {id}") } else { name.replace('"', "'") };
        let with = |suffix: String| format!("{} {suffix}", fitted(&name, Name::LONGEST - 1 - suffix.len()));
        let others = (1..).map(|copy| with(if copy == 1 { format!("#{id}") } else { format!("#{id}.{copy}") }));
        let mut keys = [fitted(&name, Name::LONGEST)].into_iter().chain(others);
        keys.find(|key| self.0.insert(key.to_lowercase())).unwrap_or_default()
    }
}

pub fn fitted(name: &str, most: usize) -> String {
    name.chars().take(most).collect::<String>().trim().to_owned()
}

/// As much of a name as a formula can have as a word. `None` if that is nothing.
pub fn word(name: &str) -> Option<String> {
    const LONGEST: usize = 28;
    let lower = name.to_lowercase();
    let parts: Vec<_> = lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    Some(fitted(&parts.join("_"), LONGEST)).filter(|word| word.starts_with(char::is_alphabetic))
}

/// A name as a formula has it.
pub fn quoted(name: &str) -> String {
    if name.contains('\'') { format!("\"{name}\"") } else { format!("'{name}'") }
}

impl Keys {
    pub fn of(conversion: &Conversion) -> Self {
        let (database, mut keys) = (conversion.database, Self::default());
        let [mut characters, mut usables, mut statuses, mut types] = std::array::from_fn(|_| Taken::default());
        for battler in &conversion.battlers {
            let (name, noun) = match battler.is_actor() {
                true => (database.actors.name(battler.id), "Actor"),
                false => (database.enemies.name(battler.id), "Enemy"),
            };
            keys.characters.insert(Bearer::of(battler), characters.claim(&name, noun, battler.id));
        }
        for &usable in conversion.usables.keys() {
            let key = match usable {
                Use::Skill(id) => usables.claim(&database.skills.name(id), "Skill", id),
                Use::Item(id) => usables.claim(&database.items.name(id), "Item", id),
            };
            keys.usables.insert(usable, key);
        }
        for &id in conversion.states.keys() {
            keys.states.insert(id, statuses.claim(&database.states.name(id), "State", id));
        }
        for &(parameter, is_up) in &conversion.buffs {
            let name = format!("{} {}", database.term(parameter), if is_up { "up" } else { "down" });
            keys.buffs.insert((parameter, is_up), statuses.claim(&name, "Buff", parameter));
        }

        let traits: Vec<_> = conversion.all_traits().copied().collect();
        let mut elements = &traits.ids(code::ELEMENT_RATE) | &traits.ids(code::ATTACK_ELEMENT);
        elements.extend(conversion.usables.values().filter_map(|it| usize::try_from(it.damage.element_id).ok()));
        for id in elements.into_iter().filter(|&id| id > 0) {
            keys.elements.insert(id, types.claim(&database.system.elements.get(id).unwrap_or_default(), "Element", id));
        }
        let shared = database.system.variables.0.iter().chain(&database.system.switches.0).flatten();
        for word in shared.filter_map(|name| word(&plain(name))) {
            *keys.shared_words.entry(word).or_default() += 1;
        }
        keys
    }
}

impl Conversion<'_> {
    /// The word of its own name if no other has that, and otherwise such as `switch_3`.
    pub(super) fn shared_key(&self, shared: Shared) -> String {
        let is_own = |word: &String| {
            self.keys.shared_words.get(word) == Some(&1)
                && !word.starts_with("switch_")
                && !word.starts_with("variable_")
        };
        let (kind, id) = shared.kind_and_id();
        let own = shared.name(self.database).and_then(|name| word(&name)).filter(is_own);
        own.unwrap_or_else(|| format!("{}_{id}", kind.to_lowercase()))
    }

    /// `a.has('Poison')`, if the state can come up.
    pub(super) fn has_state(&self, who: char, state: usize) -> Option<String> {
        Some(format!("{who}.has({})", quoted(self.keys.states.get(&state)?)))
    }

    /// `b.takes('Fire')`, or 1 for an element that nothing has.
    pub(super) fn element_rate(&self, who: char, element: usize) -> String {
        self.keys.elements.get(&element).map_or("1".to_owned(), |key| format!("{who}.takes({})", quoted(key)))
    }
}
