//! The tables of a rulebook whose keys are names.

use toml_edit::{Item, Value};

use super::place::{Place, Step, is_same};
use super::tree::{self, entries};
use crate::files::rulebook::skills::{KNOWN_FIELDS, SKILL_FIELDS};
use crate::files::rulebook::tables::is_taken_in_a_character;
use crate::rules::Name;
use crate::rules::rulebook::BUILT_IN_STATS;
use crate::rules::rulebook::catalogue::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Stats,
    Pools,
    SkillStats,
    Variables,
    Types,
    Formulas,
    Statuses,
    Skills,
    Characters,
    Teams,
}

impl Section {
    pub const ALL: [Self; 10] = [
        Self::Stats,
        Self::Pools,
        Self::SkillStats,
        Self::Variables,
        Self::Types,
        Self::Formulas,
        Self::Statuses,
        Self::Skills,
        Self::Characters,
        Self::Teams,
    ];

    /// Its key in the file, and what one of its entries is called.
    fn row(self) -> (&'static str, &'static str) {
        match self {
            Self::Stats => ("stats", "stat"),
            Self::Pools => ("pools", "pool"),
            Self::SkillStats => ("skill_stats", "skill stat"),
            Self::Variables => ("variables", "variable"),
            Self::Types => ("types", "type"),
            Self::Formulas => ("formulas", "formula"),
            Self::Statuses => ("statuses", "status"),
            Self::Skills => ("skills", "skill"),
            Self::Characters => ("characters", "character"),
            Self::Teams => ("teams", "team"),
        }
    }

    pub fn key(self) -> &'static str {
        self.row().0
    }

    pub fn noun(self) -> &'static str {
        self.row().1
    }

    pub fn place(self, name: &str) -> Place {
        Place::top(self.key()).key(name)
    }

    /// Whether formulas use its names as bare words.
    pub fn has_words(self) -> bool {
        matches!(self, Self::Stats | Self::Pools | Self::SkillStats | Self::Variables)
    }

    /// Those that every rulebook has, written or not.
    pub fn built_in(self) -> Vec<&'static str> {
        match self {
            Self::Stats => BUILT_IN_STATS.map(|(name, _)| name).into(),
            Self::Pools => vec!["health"],
            Self::Formulas => vec!["attack", "heal"],
            _ => Vec::new(),
        }
    }

    /// Every name that it has in a rulebook, with or without faults.
    pub(super) fn names(self, top: &Item) -> Index {
        let written = |section: Self| entries(tree::child(top, section.key()));
        let mut names = Index::default();
        self.built_in().into_iter().chain(written(self).map(|(name, _)| name)).for_each(|name| _ = names.add(name));
        match self {
            Self::Stats => {
                written(Self::Pools).for_each(|(pool, _)| _ = names.add(&format!("max_{pool}")));
                for (name, stat) in written(self) {
                    let place = names.add(name);
                    let others = tree::items(tree::child(stat, "also")).filter_map(Item::as_str);
                    others.for_each(|other| names.add_alias(other, place));
                }
            }
            Self::Types => {
                written(self).flat_map(|(_, row)| entries(Some(row))).for_each(|(name, _)| _ = names.add(name))
            }
            _ => {}
        }
        names
    }

    /// Why an entry cannot have this name. `names` gives each section's, and `old` is the name that it has now.
    pub fn refusal<'a>(self, name: &str, old: &str, names: impl Fn(Self) -> &'a Index) -> Option<String> {
        if let Err(error) = name.parse::<Name>() {
            return Some(error.to_string());
        }
        let (name, lower) = (name.trim(), name.trim().to_lowercase());
        let is_word = !name.starts_with(char::is_numeric) && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let has = |section: Self, name: &str| names(section).find(name).is_some();
        let means_something_else = match self {
            Self::Stats => has(Self::Pools, name) || is_taken_in_a_character(&lower),
            Self::Pools => {
                has(Self::Stats, name) || has(Self::Stats, &format!("max_{name}")) || is_taken_in_a_character(&lower)
            }
            Self::SkillStats => SKILL_FIELDS.iter().chain(&KNOWN_FIELDS).any(|&field| field == lower),
            _ => false,
        };
        if is_same(name, old) {
            None
        } else if self.has_words() && !is_word {
            Some(format!(
                "Formulas use this name, so it must be letters, digits and _, and begin with a letter, unlike {name:?}"
            ))
        } else if has(self, name) {
            Some(format!("There is already a {} called {name:?}", self.noun()))
        } else {
            means_something_else.then(|| format!("{name:?} already means something else. Choose another name"))
        }
    }
}

/// Sets a value. A character has many fields, so it gets a heading of its own.
pub(super) fn put(top: &mut Item, place: &Place, value: Value) -> Option<()> {
    tree::set(top, place, value)?;
    let characters = Place::top(Section::Characters.key());
    if place.parent() == characters && tree::get(top, &characters)?.is_table() {
        let character = tree::make(top, place)?;
        *character = character.clone().into_table().ok()?.into();
    }
    Some(())
}

impl Place {
    /// The skill, character or the like that it is in.
    pub fn entry(&self) -> Option<(Section, &str)> {
        let [Step::Key(table), Step::Key(name), ..] = &self.0[..] else { return None };
        Some((Section::ALL.into_iter().find(|section| is_same(section.key(), table))?, name))
    }
}
