//! Characters gathered into teams, in the order in which the teams first appear.

use std::collections::HashMap;

use crate::files::roster::key;
use crate::rules::Name;
use crate::rules::party::{Character, MOST_CHARACTERS, Team};

#[derive(Default)]
pub struct Teams {
    places: HashMap<String, usize>,
    teams: Vec<(Name, Vec<Character>)>,
}

impl Teams {
    pub fn add(&mut self, team: Name, character: Character) -> Result<(), String> {
        let place = *self.places.entry(key(team.as_str())).or_insert(self.teams.len());
        if place == self.teams.len() {
            self.teams.push((team, Vec::new()));
        }
        let (name, members) = &mut self.teams[place];
        if members.len() == MOST_CHARACTERS {
            return Err(format!("team \"{name}\" already has {MOST_CHARACTERS} characters, the most allowed"));
        }
        members.push(character);
        Ok(())
    }

    pub fn finish(self) -> impl Iterator<Item = Team> {
        self.teams.into_iter().filter_map(|(name, members)| Some(Team { name, characters: members.try_into().ok()? }))
    }
}
