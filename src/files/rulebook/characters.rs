//! The `[characters]` of a rulebook.

use super::reader::{Item, Kind, Reader};
use crate::rules::rulebook::formula::Scope;
use crate::rules::rulebook::{ByLevel, Character, LEVEL, MAX_HEALTH, MOST_IN_A_POOL, MOST_LEVEL, MOST_SKILLS};
use crate::rules::{InputError, grouped};

/// Any word that is not here can name a stat. So a new field has a hyphen, which no stat has.
pub const CHARACTER_FIELDS: [&str; 14] = [
    "name",
    "like",
    "types",
    "takes",
    "immune",
    "skills",
    "actions",
    "statuses",
    "start_health",
    "figure",
    "own-add",
    "own-multiply",
    "own-max",
    "own-text",
];

impl Reader<'_> {
    pub(super) fn read_characters(&mut self, items: &[Item]) {
        let mut characters: Vec<_> = items.iter().map(|item| self.read_character(item)).collect();
        // Each chain of `like` is followed once. One that comes back to a character of the same walk is a circle.
        let mut walks = vec![None; characters.len()];
        for first in 0..characters.len() {
            let (mut last, mut next) = (first, Some(first));
            while let Some(character) = next.filter(|&it| walks[it].is_none()) {
                walks[character] = Some(first);
                (last, next) = (character, characters[character].like);
            }
            if next.is_some_and(|met| walks[met] == Some(first)) {
                let like = self.entries(&items[last]).into_iter().find(|field| field.field() == "like");
                let circle = format!("{:?} would be like itself, since like goes round in a circle", items[last].key);
                self.refuse(like.map_or(0..0, |like| like.value.span()), |_| circle);
                characters[last].like = None;
            }
        }
        self.book.characters = characters;
    }

    fn read_character(&mut self, item: &Item) -> Character {
        let mut character = Character::default();
        for field in self.entries(item) {
            match field.field().as_str() {
                "name" => character.name = self.parsed(&field),
                "like" => character.like = self.named(&field, Kind::Character),
                "types" => character.types = Some(self.all_named(&field, Kind::Type)),
                "own-add" => character.add = Some(self.by_name(&field, Kind::Stat, Self::number)),
                "own-multiply" => character.multiply = Some(self.by_name(&field, Kind::Stat, Self::number)),
                "own-max" => character.at_most = Some(self.by_name(&field, Kind::Stat, Self::number)),
                "own-text" => character.text = self.description(&field),
                "takes" => character.takes = Some(self.factors(&field)),
                "immune" => character.immune = Some(self.all_named(&field, Kind::Status)),
                "statuses" => character.statuses = Some(self.all_named(&field, Kind::Status)),
                "actions" => character.actions = self.formula(&field, Scope::CHARACTER),
                "start_health" => character.start_health = self.by_level(&field, Scope::CHARACTER, MOST_IN_A_POOL),
                "figure" => character.figure = self.parsed(&field),
                "skills" => {
                    let entries = self.list(&field);
                    self.is_within(&entries, MOST_SKILLS, "skills in this list");
                    character.skills = Some(entries.iter().filter_map(|entry| self.read_known(entry)).collect());
                }
                name => match (self.book.names.stats.find(name), self.book.names.pools.find(name)) {
                    (Some(stat), _) => {
                        let is_ceiling = self.book.pools.iter().any(|pool| pool.ceiling == stat);
                        let most = if is_ceiling {
                            MOST_IN_A_POOL
                        } else if stat == LEVEL {
                            MOST_LEVEL.into()
                        } else {
                            f64::MAX
                        };
                        let value = match field.as_number() {
                            Some(..1.0) if stat == MAX_HEALTH => self.must_be(&field, "at least 1"),
                            _ => self.by_level(&field, Scope::LEVEL, most),
                        };
                        character.stats.extend(value.map(|value| (stat, value)));
                    }
                    (None, Some(_)) => {
                        self.refuse(field.key_span, |_| format!("{name} is a pool. Did you mean \"max_{name}\"?"))
                    }
                    (None, None) => self.unknown_field(&field, "stat or field of a character", |reader| {
                        reader.book.names.stats.iter().chain(CHARACTER_FIELDS).collect()
                    }),
                },
            }
        }
        character
    }

    pub(super) fn parsed<T: std::str::FromStr<Err = InputError>>(&mut self, item: &Item) -> Option<T> {
        self.text(item)?
            .parse()
            .map_or_else(|error: InputError| self.fault(item.value.span(), |_| error.to_string()), Some)
    }

    fn by_level(&mut self, item: &Item, scope: Scope, most: f64) -> Option<ByLevel> {
        let Some(list) = item.value.get_ref().as_array() else {
            return self.formula_up_to(item, scope, most).map(ByLevel::Formula);
        };
        if list.is_empty() {
            return self.fault(item.value.span(), |_| "a list by level needs at least one number".to_owned());
        }
        let mut number = |value| {
            let item = Item { value, key_span: 0..0, path: String::new(), ..*item };
            let number = self.number(&item)?;
            (number <= most)
                .then_some(number)
                .or_else(|| self.must_be(&item, &format!("no more than the limit of {}", grouped(most as u64))))
        };
        Some(ByLevel::List(list.iter().map(|value| number(value).unwrap_or(0.0)).collect()))
    }
}
