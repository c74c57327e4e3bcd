//! The entry list of the next tournament.

use std::sync::Arc;

use bevy::prelude::*;

use super::party::PartyForm;
use super::rules::{Rules, parse_level};
use crate::files::roster::Roster;
use crate::files::sheet::Players;
use crate::files::tournament::{Between, Entered, EntryList, RulebookEntries};
use crate::rules::melee::Fighter;
use crate::rules::party::Team;
use crate::rules::rulebook::{LineUp, Rulebook};
use crate::rules::tournament::{Entrants, Field, RulebookTeams};
use crate::rules::{Figure, Name};

#[derive(Resource, Default)]
pub struct EntryForm {
    pub list: EntryList,
    /// Whether it is shown in place of the latest tournament's bracket.
    pub is_open: bool,
}

impl EntryForm {
    /// More than can take part, so that a sheet with a few too many can be cut down here.
    pub const MOST_LISTED: usize = 200;

    /// The entrants for the open rulebook: its own teams, until the list is changed.
    pub fn under(&self, book: &Rulebook) -> RulebookEntries {
        self.list.rulebooks.get(&book.name).cloned().unwrap_or_else(|| {
            let teams = book.team_titles().take(Self::MOST_LISTED).map(|name| name.to_owned().into());
            RulebookEntries { teams: teams.collect(), level: String::new() }
        })
    }

    /// The entrants that the list gives, or why it gives none.
    pub fn sign_up(&self, party: &PartyForm, rules: &Rules) -> Result<SignUp, String> {
        let (entrants, people) = match self.list.between {
            Between::Fighters => (
                Listed::Ready(Entrants::Fighters(entries(&self.list.fighters), self.list.rules)),
                people(&self.list.fighters),
            ),
            Between::Teams => {
                let settings = party.settings().map_err(|error| error.to_string())?;
                (Listed::Ready(Entrants::Teams(entries(&self.list.teams), settings)), people(&self.list.teams))
            }
            Between::RulebookTeams => {
                let book = rules.0.as_ref().ok_or("Choose a rulebook on the Party tab")?.faultless()?;
                let RulebookEntries { teams, level } = self.under(book);
                let level = parse_level(&level)?;
                let line_up = |entered: &Entered<String>| {
                    let line_up = book.entrant(&entered.entry)?;
                    Ok(LineUp { level: level.or(line_up.level), ..line_up })
                };
                (
                    Listed::Rulebook(book.clone(), teams.iter().map(line_up).collect::<Result<_, String>>()?),
                    people(&teams),
                )
            }
        };
        Field::check_size(people.len()).map_err(|error| error.to_string())?;
        Ok(SignUp { entrants, people })
    }

    /// The list with a sheet's fighters in place of its own, or its teams and characters if it has more of those.
    pub fn with_sheet(&self, sheet: &Roster, players: &Players) -> EntryList {
        let teams = sheet.teams.iter().cloned().chain(sheet.characters.iter().cloned().map(Team::of_one));
        if sheet.fighters.len() > sheet.teams.len() + sheet.characters.len() {
            EntryList {
                between: Between::Fighters,
                fighters: entered(with_figures(&sheet.fighters), &players.fighters),
                ..self.list.clone()
            }
        } else {
            EntryList {
                between: Between::Teams,
                teams: entered(teams, &[&players.teams[..], &players.characters].concat()),
                ..self.list.clone()
            }
        }
    }
}

/// Those who are to take part, in the order of the list.
pub struct SignUp {
    entrants: Listed,
    /// Each one's player, and whether a person gives its orders.
    pub people: Vec<(Option<Name>, bool)>,
}

enum Listed {
    Ready(Entrants),
    /// Trying every pair of these is too slow for each frame.
    Rulebook(Arc<Rulebook>, Vec<LineUp>),
}

impl SignUp {
    pub fn field(&self) -> Result<Field, String> {
        let entrants = match &self.entrants {
            Listed::Ready(entrants) => entrants.clone(),
            Listed::Rulebook(book, line_ups) => Entrants::Rulebook(
                RulebookTeams::new(book.clone(), line_ups.clone()).map_err(|error| error.to_string())?,
            ),
        };
        Field::new(entrants).map_err(|error| error.to_string())
    }
}

fn entries<E: Clone>(list: &[Entered<E>]) -> Vec<E> {
    list.iter().map(|entered| entered.entry.clone()).collect()
}

fn people<E>(list: &[Entered<E>]) -> Vec<(Option<Name>, bool)> {
    list.iter().map(|entered| (entered.player.clone(), entered.is_played_by_person)).collect()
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
