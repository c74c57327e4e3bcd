//! The entry list of the next tournament.

use bevy::prelude::*;

use crate::files::roster::Roster;
use crate::files::sheet::Players;
use crate::files::tournament::{Entered, EntryList};
use crate::rules::melee::Fighter;
use crate::rules::party::{BattleSettings, Team};
use crate::rules::tournament::{Entrants, Field};
use crate::rules::{Figure, InputError, Name};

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
            Entrants::Teams(self.list.teams.iter().map(|entered| entered.entry.clone()).collect(), settings)
        } else {
            Entrants::Fighters(
                self.list.fighters.iter().map(|entered| entered.entry.clone()).collect(),
                self.list.rules,
            )
        })
    }

    /// The list with a sheet's fighters in place of its own, or its teams and characters if it has more of those.
    pub fn with_sheet(&self, sheet: &Roster, players: &Players) -> EntryList {
        let teams = sheet.teams.iter().cloned().chain(sheet.characters.iter().cloned().map(Team::of_one));
        if sheet.fighters.len() > sheet.teams.len() + sheet.characters.len() {
            EntryList {
                is_for_teams: false,
                fighters: entered(with_figures(&sheet.fighters), &players.fighters),
                ..self.list.clone()
            }
        } else {
            EntryList {
                is_for_teams: true,
                teams: entered(teams, &[&players.teams[..], &players.characters].concat()),
                ..self.list.clone()
            }
        }
    }
}

fn entered<E>(entries: impl IntoIterator<Item = E>, players: &[Option<String>]) -> Vec<Entered<E>> {
    let player = |place: usize| players.get(place)?.as_deref().map(Name::fitted);
    entries.into_iter().enumerate().map(|(place, entry)| Entered { player: player(place), ..entry.into() }).collect()
}

/// Those who have no figure get one each in turn, so that a class is not all one face.
fn with_figures(fighters: &[Fighter]) -> Vec<Fighter> {
    let own = |fighter: &Fighter| fighter.figure.or_else(|| Figure::mentioned_in(fighter.name.as_str()));
    let taken: Vec<_> = fighters.iter().filter_map(own).collect();
    let unused = Figure::ALL.iter().filter(|figure| !taken.contains(figure));
    let mut spares = unused.chain(Figure::ALL.iter().cycle()).copied();
    fighters
        .iter()
        .map(|fighter| Fighter { figure: own(fighter).or_else(|| spares.next()), ..fighter.clone() })
        .collect()
}
