//! Writing a sheet's rows into a rulebook, over what they were before. Whatever the sheet has no column for is kept.

use std::collections::HashMap;

use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};

use super::Brought;
use crate::files::rulebook::edit::{inner, section, set};
use crate::files::rulebook::sheets::character;
use crate::files::sheet::{StatRow, StatSheet};
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::catalogue::Index;

/// `book` is what `document` holds. If `attacks_are_typed`, a character's first skill has its own first type.
pub fn write(
    document: &mut DocumentMut,
    book: &Rulebook,
    sheet: &StatSheet,
    earlier: &Brought,
    attacks_are_typed: bool,
) -> Brought {
    let mut writer = Writer { book, sheet, attacks_are_typed, keys: Index::default(), namesakes: HashMap::new() };
    let Some(characters) = section(document, "characters") else { return Brought::default() };
    let mut members = |rows| writer.write_all(characters, rows);
    let teams: Vec<_> = sheet.teams.iter().map(|(name, rows)| (name.as_str(), members(rows))).collect();
    members(&sheet.characters);
    let mut gone = Index::default();
    earlier.characters.iter().filter(|key| writer.keys.find(key).is_none()).for_each(|key| _ = gone.add(key));
    for character in gone.iter().filter_map(|key| book.character_names.find(key)) {
        characters.remove(&book.character_names[character]);
    }

    if let Some(table) = section(document, "teams") {
        for (name, line_up) in book.team_names.iter().zip(&book.teams) {
            let members = line_up.members.iter().map(|&member| &book.character_names[member]);
            let staying: Array = members.filter(|key| gone.find(key).is_none()).collect();
            let is_it = |other: &str| other.to_lowercase() == name.to_lowercase();
            if teams.iter().any(|(other, _)| is_it(other)) {
                continue;
            } else if staying.is_empty() || earlier.teams.iter().any(|other| is_it(other)) {
                table.remove(name);
            } else if staying.len() < line_up.members.len() {
                inner(table, name).into_iter().for_each(|team| set(team, "members", staying.clone().into()));
            }
        }
        for (name, members) in &teams {
            match book.team_names.find(name).and_then(|team| table.get_mut(&book.team_names[team])?.as_table_like_mut())
            {
                Some(team) => set(team, "members", members.clone().into()),
                None => _ = table.insert(name, InlineTable::from_iter([("members", members.clone())]).into()),
            }
        }
    }
    Brought {
        characters: writer.keys.iter().map(str::to_owned).collect(),
        teams: teams.into_iter().map(|(name, _)| name.to_owned()).collect(),
    }
}

struct Writer<'a> {
    book: &'a Rulebook,
    sheet: &'a StatSheet,
    attacks_are_typed: bool,
    /// Of the rows written so far.
    keys: Index,
    /// By name, the last row that had it, its key, and how many different rows have had it.
    namesakes: HashMap<String, (&'a StatRow, String, usize)>,
}

impl<'a> Writer<'a> {
    /// Returns their keys.
    fn write_all(&mut self, characters: &mut dyn TableLike, rows: &'a [StatRow]) -> Array {
        rows.iter().map(|row| self.write(characters, row)).collect()
    }

    /// A row that repeats another is the same character. One that only shares its name is "Goblin 2".
    fn write(&mut self, characters: &mut dyn TableLike, row: &'a StatRow) -> String {
        let name = row.name.as_str();
        let (mut key, mut number) = match self.namesakes.get(&name.to_lowercase()) {
            Some((last, key, _)) if *last == row => return key.clone(),
            Some((_, key, number)) => (key.clone(), *number),
            None => (name.to_owned(), 1),
        };
        while self.keys.find(&key).is_some() {
            number += 1;
            key = format!("{name:.33} {number}");
        }
        self.keys.add(&key);
        self.namesakes.insert(name.to_lowercase(), (row, key.clone(), number));

        let mut new = character(self.book, row, key != name);
        new.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        let known = self.book.character_names.find(&key);
        match known.and_then(|it| Some((it, characters.get_mut(&self.book.character_names[it])?.as_table_like_mut()?)))
        {
            Some((place, old)) => self.update(old, &new, place, row),
            None => {
                self.give_attack_its_type(&mut new, row);
                characters.insert(&key, new.into());
            }
        }
        key
    }

    fn update(&self, old: &mut dyn TableLike, new: &InlineTable, place: usize, row: &StatRow) {
        let Self { book, sheet, .. } = self;
        let stats = sheet.stats.iter().map(|&stat| &book.names.stats[stat]);
        for field in stats.chain(sheet.other_fields.iter().copied()) {
            let written = old.iter().map(|(key, _)| key.to_owned()).find(|key| key.eq_ignore_ascii_case(field));
            match new.get(field) {
                Some(value) => set(old, field, value.clone()),
                None => _ = written.and_then(|key| old.remove(&key)),
            }
        }
        let had = book.characters[place].types.as_ref().and_then(|types| types.first());
        if sheet.other_fields.contains("types") && had != row.types.first() {
            self.give_attack_its_type(old, row);
        }
    }

    fn give_attack_its_type(&self, character: &mut dyn TableLike, row: &StatRow) {
        let Some(attack) = self.book.skill_names.iter().next().filter(|_| self.attacks_are_typed) else { return };
        let skills = character.get_mut("skills").and_then(Item::as_array_mut);
        let is_attack = |known: &&mut Value| {
            let name = known.as_inline_table().map_or(Some(&**known), |table| table.get("skill"));
            name.and_then(Value::as_str).is_some_and(|name| name.eq_ignore_ascii_case(attack))
        };
        let Some(known) = skills.and_then(|skills| skills.iter_mut().find(is_attack)) else { return };
        let mut own = known.as_inline_table().cloned().unwrap_or_else(|| InlineTable::from_iter([("skill", attack)]));
        own.remove("type");
        own.extend(row.types.first().map(|&first| ("type", &self.book.names.types[first])));
        own.fmt();
        *known = if own.len() > 1 { own.into() } else { attack.into() };
    }
}
