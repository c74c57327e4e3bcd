//! A rulebook's team, by the names of its characters and items.

use serde::{Deserialize, Serialize};

use crate::rules::Name;
use crate::rules::rulebook::{LineUp, Loadout, MOST_LEVEL, MOST_SKILLS, PackedSlot, Rulebook};

#[derive(Serialize, Deserialize)]
pub struct SavedLineUp {
    name: Name,
    members: Vec<String>,
    level: Option<u32>,
    #[serde(default)]
    items: Vec<(String, u32)>,
    /// The key of the rulebook's team that it is, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team: Option<String>,
    /// Only a battle of the Adventure has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    loadouts: Vec<SavedLoadout>,
}

#[derive(Serialize, Deserialize)]
struct SavedLoadout {
    skills: Vec<String>,
    statuses: Vec<String>,
    add: Vec<(String, i32)>,
    percent: Vec<(String, u32)>,
    start_health: Option<u32>,
}

impl SavedLoadout {
    fn of(book: &Rulebook, loadout: &Loadout) -> Self {
        let stat = |stat: usize| book.names.stats[stat].to_owned();
        Self {
            skills: loadout.skills.iter().map(|&it| book.skill_names[it].to_owned()).collect(),
            statuses: loadout.statuses.iter().map(|&it| book.names.statuses[it].to_owned()).collect(),
            add: loadout.add.iter().map(|&(it, by)| (stat(it), by)).collect(),
            percent: loadout.percent.iter().map(|&(it, by)| (stat(it), by)).collect(),
            start_health: loadout.start_health,
        }
    }

    fn check(self, book: &Rulebook) -> Result<Loadout, String> {
        fn by_stat<T>(book: &Rulebook, list: Vec<(String, T)>) -> Result<Vec<(usize, T)>, String> {
            list.into_iter().map(|(stat, by)| Ok((book.names.stats.require("stat", &stat)?, by))).collect()
        }
        Ok(Loadout {
            skills: self.skills.iter().map(|it| book.skill_names.require("skill", it)).collect::<Result<_, _>>()?,
            statuses: self
                .statuses
                .iter()
                .map(|it| book.names.statuses.require("status", it))
                .collect::<Result<_, _>>()?,
            add: by_stat(book, self.add)?,
            percent: by_stat(book, self.percent)?,
            start_health: self.start_health,
        })
    }
}

impl SavedLineUp {
    pub fn of(book: &Rulebook, line_up: &LineUp) -> Self {
        Self {
            name: line_up.name.clone(),
            members: line_up.members.iter().map(|&it| book.character_names[it].to_owned()).collect(),
            level: line_up.level,
            items: line_up.items.iter().map(|&(item, stock)| (book.skill_names[item].to_owned(), stock)).collect(),
            team: line_up.team.map(|team| book.team_names[team].to_owned()),
            loadouts: line_up.loadouts.iter().map(|it| SavedLoadout::of(book, it)).collect(),
        }
    }

    pub fn check(self, book: &Rulebook) -> Result<LineUp, String> {
        let Self { name, members, level, items, team, loadouts } = self;
        if !(1..=PackedSlot::PER_SIDE).contains(&members.len()) || items.len() > MOST_SKILLS || level > Some(MOST_LEVEL)
        {
            return Err(format!(
                "a team has 1 to {} members, up to {MOST_SKILLS} kinds of item, and a level up to {MOST_LEVEL}",
                PackedSlot::PER_SIDE
            ));
        }
        let members =
            members.iter().map(|it| book.character_names.require("character", it)).collect::<Result<_, _>>()?;
        let items = items
            .iter()
            .map(|(it, stock)| Ok((book.skill_names.require("skill", it)?, *stock)))
            .collect::<Result<_, String>>()?;
        let team = team.map(|key| book.team_names.require("team", &key)).transpose()?;
        let loadouts = loadouts.into_iter().map(|it| it.check(book)).collect::<Result<_, _>>()?;
        Ok(LineUp { level, items, team, loadouts, ..LineUp::of(name, members) })
    }
}
