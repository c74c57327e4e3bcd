//! The entry list of the next tournament.

use bevy::prelude::*;

use crate::files::roster::Roster;
use crate::files::tournament::{EnteredTeam, EntryList};
use crate::game::art::rig::mentioned_in;
use crate::rules::melee::Fighter;
use crate::rules::party::{BattleSettings, Team};
use crate::rules::tournament::{Entrants, Field};
use crate::rules::{Figure, InputError};

#[derive(Resource, Default)]
pub struct EntryForm {
    pub list: EntryList,
    /// Whether it is shown in place of the latest tournament's bracket.
    pub is_open: bool,
}

impl EntryForm {
    /// More than can take part, so that a sheet with a few too many can be cut down here.
    pub const MOST_LISTED: usize = 200;

    pub fn field(&self, settings: BattleSettings) -> Result<Field, InputError> {
        Field::new(if self.list.is_for_teams {
            Entrants::Teams(self.list.teams.iter().map(|entered| entered.team.clone()).collect(), settings)
        } else {
            Entrants::Fighters(self.list.fighters.clone(), self.list.rules)
        })
    }

    /// The list with a sheet's fighters in place of its own, or its teams and characters if it has more of those.
    pub fn with_sheet(&self, sheet: &Roster) -> EntryList {
        let teams = sheet.teams.iter().cloned().chain(sheet.characters.iter().cloned().map(Team::of_one));
        if sheet.fighters.len() > sheet.teams.len() + sheet.characters.len() {
            EntryList { is_for_teams: false, fighters: with_figures(&sheet.fighters), ..self.list.clone() }
        } else {
            EntryList { is_for_teams: true, teams: teams.map(EnteredTeam::from).collect(), ..self.list.clone() }
        }
    }
}

/// Those who have no figure get one each in turn, so that a class is not all one face.
fn with_figures(fighters: &[Fighter]) -> Vec<Fighter> {
    let dress = |(fighter, &spare): (&Fighter, &Figure)| {
        let figure = fighter.figure.or_else(|| mentioned_in(fighter.name.as_str())).or(Some(spare));
        Fighter { figure, ..fighter.clone() }
    };
    fighters.iter().zip(Figure::ALL.iter().cycle()).map(dress).collect()
}
