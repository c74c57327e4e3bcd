//! A rulebook's team, by the names of its characters and items.

use serde::{Deserialize, Serialize};

use crate::rules::Name;
use crate::rules::rulebook::{LineUp, MOST_LEVEL, MOST_SKILLS, PackedSlot, Rulebook};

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
}

impl SavedLineUp {
    pub fn of(book: &Rulebook, line_up: &LineUp) -> Self {
        Self {
            name: line_up.name.clone(),
            members: line_up.members.iter().map(|&it| book.character_names[it].to_owned()).collect(),
            level: line_up.level,
            items: line_up.items.iter().map(|&(item, stock)| (book.skill_names[item].to_owned(), stock)).collect(),
            team: line_up.team.map(|team| book.team_names[team].to_owned()),
        }
    }

    pub fn check(self, book: &Rulebook) -> Result<LineUp, String> {
        let Self { name, members, level, items, team } = self;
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
        Ok(LineUp { name, members, level, items, plays_by_script: false, team })
    }
}
