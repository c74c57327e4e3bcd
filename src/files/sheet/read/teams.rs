//! Characters gathered into teams, in the order in which the teams first appear.

use std::collections::HashMap;

use crate::files::roster::key;
use crate::files::sheet::players::Players;
use crate::rules::Name;
use crate::rules::party::{Character, MOST_CHARACTERS, Team};

/// A character and its player.
type Member = (Character, Option<String>);

#[derive(Default)]
pub struct Teams {
    places: HashMap<String, usize>,
    teams: Vec<(Name, Vec<Member>)>,
}

impl Teams {
    pub fn add(&mut self, team: Name, member: Member) -> Result<(), String> {
        let place = *self.places.entry(key(team.as_str())).or_insert(self.teams.len());
        if place == self.teams.len() {
            self.teams.push((team, Vec::new()));
        }
        let (name, members) = &mut self.teams[place];
        if members.len() == MOST_CHARACTERS {
            return Err(format!("team \"{name}\" already has {MOST_CHARACTERS} characters, the most allowed"));
        }
        members.push(member);
        Ok(())
    }

    /// Each team, with its players.
    pub fn finish(self) -> impl Iterator<Item = (Team, Option<String>)> {
        self.teams.into_iter().filter_map(|(name, members)| {
            let (characters, players): (Vec<_>, Vec<_>) = members.into_iter().unzip();
            Some((Team { name, characters: characters.try_into().ok()? }, Players::of_team(&players)))
        })
    }
}
