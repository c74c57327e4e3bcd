//! One file of a project's database. An entry that cannot be read costs only itself.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::folder::Folder;
use crate::report::count;

/// JSON as JavaScript takes it, where `1.0` is 1 and a null counts as nothing. Scripts that edit a project write both.
fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    fn tidy(value: &mut Value) {
        match value {
            Value::Number(number) if let Some(it) = number.as_f64().filter(|&it| it as i64 as f64 == it) => {
                *value = (it as i64).into()
            }
            Value::Array(list) => list.iter_mut().for_each(tidy),
            Value::Object(table) => {
                table.retain(|_, it| !it.is_null());
                table.values_mut().for_each(tidy);
            }
            _ => {}
        }
    }
    serde_json::from_str(json).or_else(|_| {
        let mut value = serde_json::from_str(json)?;
        tidy(&mut value);
        serde_json::from_str(&value.to_string())
    })
}

/// A file in `data` that is used whole or not at all, or the rest of a sentence that begins with its name.
pub fn read_whole<T: DeserializeOwned>(folder: &Folder, file: &str) -> Result<T, String> {
    parse(&folder.data(file)?).map_err(|error| format!("is damaged: {error}"))
}

/// A name without control characters, or codes such as `\I[64]` for an icon.
pub fn plain(name: &str) -> String {
    let mut parts = name.split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let argument = part.trim_start_matches(|it: char| it.is_ascii_alphabetic()).strip_prefix('[');
        plain += argument.and_then(|it| it.split_once(']')).map_or(part, |(_, rest)| rest);
    }
    plain.replace(char::is_control, " ").trim().to_owned()
}

/// An entry of a [`Table`].
pub trait Named: DeserializeOwned {
    fn name(&self) -> &str;
}

/// One file of the database. An entry's id is its place.
#[derive(Debug)]
pub struct Table<T> {
    /// What the editor calls it.
    pub tab: &'static str,
    entries: Vec<Option<T>>,
    /// Whether the file itself was whole.
    pub was_read: bool,
    /// The ids of the entries that are there, and cannot be read.
    damaged: Vec<usize>,
}

impl<T: Named> Table<T> {
    /// The editor stops at 2,000, or 9,999 in MZ.
    const MOST: usize = 20_000;
    const MOST_PROBLEMS: usize = 10;

    pub fn read(folder: &Folder, tab: &'static str, problems: &mut Vec<String>) -> Self {
        let mut table = Self { tab, entries: Vec::new(), was_read: false, damaged: Vec::new() };
        let file = table.file();
        let text = match folder.data(&file) {
            Ok(text) => text,
            Err(reason) => {
                problems.push(format!("{file} {reason}"));
                return table;
            }
        };
        let mut unread = Vec::new();
        match serde_json::from_str::<Vec<&RawValue>>(&text) {
            Ok(all) => {
                unread.extend(
                    (all.len() > Self::MOST).then(|| format!("{file} has more than the limit of 20,000 entries")),
                );
                let entries = all.iter().enumerate().take(Self::MOST).skip(1);
                unread.extend(entries.filter_map(|(id, entry)| table.put(id, entry.get()).err()));
                table.was_read = true;
            }
            Err(error) => {
                // The editor writes each entry on a line of its own, with its id first.
                for line in text.lines().map(|line| line.trim().trim_end_matches(',')) {
                    let id = line.strip_prefix("{\"id\":").and_then(|rest| rest.split(',').next()?.trim().parse().ok());
                    if let Some(id) = id.filter(|&id| (1..Self::MOST).contains(&id) && table.get(id).is_none()) {
                        unread.extend(table.put(id, line).err());
                    }
                }
                let saved = count(table.iter().count(), "entry", "entries");
                problems.push(format!("{file} is damaged: {error}. {saved} could still be read"));
            }
        }
        let more = unread.split_off(unread.len().min(Self::MOST_PROBLEMS)).len();
        problems.extend(unread.into_iter().chain((more > 0).then(|| format!("{file}: {more} more cannot be read"))));
        table
    }

    fn put(&mut self, id: usize, json: &str) -> Result<(), String> {
        let entry = parse(json).map_err(|error| {
            self.damaged.push(id);
            let name = serde_json::from_str::<Value>(json).ok().and_then(|it| it["name"].as_str().map(str::to_owned));
            let error = error.to_string();
            let reason = error.rsplit_once(" at line ").map_or(&*error, |(reason, _)| reason);
            format!("{}: {} cannot be read: {reason:.200}", self.file(), self.place_of(id, &name.unwrap_or_default()))
        })?;
        if self.entries.len() <= id {
            self.entries.resize_with(id + 1, || None);
        }
        self.entries[id] = entry;
        Ok(())
    }

    pub fn file(&self) -> String {
        format!("{}.json", self.tab.replace(' ', ""))
    }

    pub fn get(&self, id: usize) -> Option<&T> {
        self.entries.get(id)?.as_ref()
    }

    /// Whether the game itself surely has no such entry.
    pub fn lacks(&self, id: usize) -> bool {
        self.get(id).is_none() && self.was_read && !self.damaged.contains(&id)
    }

    /// Its file, if only some entries could be saved from that.
    pub fn salvaged(&self) -> Option<String> {
        (!self.was_read && self.iter().next().is_some()).then(|| self.file())
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.entries.iter().enumerate().filter_map(|(id, entry)| Some((id, entry.as_ref()?)))
    }

    /// Those that are neither blank nor a divider such as `-----Armors`.
    pub fn named(&self) -> impl Iterator<Item = (usize, &T)> {
        let is_divider = |name: &str| ["--", "==", "__", "**", "―", "──"].iter().any(|it| name.starts_with(it));
        self.iter().filter(move |(_, it)| !it.name().trim().is_empty() && !is_divider(it.name().trim()))
    }

    /// An entry's name, which is empty if it has none.
    pub fn name(&self, id: usize) -> String {
        self.get(id).map(|entry| plain(entry.name())).unwrap_or_default()
    }

    /// "0007 Ogre", as the editor lists it.
    pub fn title(&self, id: usize) -> String {
        title(id, &self.name(id))
    }

    /// "Enemies › 0007 Ogre".
    pub fn place(&self, id: usize) -> String {
        self.place_of(id, &self.name(id))
    }

    fn place_of(&self, id: usize, name: &str) -> String {
        format!("{} › {}", self.tab, title(id, name))
    }
}

pub fn title(id: usize, name: &str) -> String {
    format!("{id:04} {:.60}", plain(name)).trim().to_owned()
}
