//! `tournament.json` as it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Between, Entered, EntryList, Event, RulebookEntries, Seeding, Tournaments};
use crate::files::entries::{SavedFighter, SavedLineUp, SavedRound, SavedSettings, SavedTeam};
use crate::files::format::Format;
use crate::files::rulebook;
use crate::files::store::Document;
use crate::rules::melee::{Fighter, HouseRules};
use crate::rules::party::Team;
use crate::rules::rulebook::LineUp;
use crate::rules::tournament::{Bout, Entrants, Field, RulebookTeams, Tournament};
use crate::rules::{InputError, Name, Outcome, Seed};

#[derive(Serialize, Deserialize)]
pub struct TournamentsFile {
    entries: SavedEntries,
    latest: Option<SavedEvent>,
}

#[derive(Serialize, Deserialize)]
struct SavedEntries {
    for_teams: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    under_rulebook: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rulebooks: BTreeMap<String, SavedRulebookEntries>,
    fighters: Vec<SavedEnteredFighter>,
    teams: Vec<SavedEnteredTeam>,
    rules: HouseRules,
    seeding: Seeding,
    seed: String,
}

#[derive(Serialize, Deserialize)]
struct SavedRulebookEntries {
    teams: Vec<SavedEnteredTeam<String>>,
    level: String,
}

#[derive(Serialize, Deserialize)]
struct SavedEnteredTeam<T = SavedTeam> {
    team: T,
    played_by_person: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Name>,
}

impl<T> SavedEnteredTeam<T> {
    fn of<E>(entered: &Entered<E>, team: T) -> Self {
        Self { team, played_by_person: entered.is_played_by_person, player: entered.player.clone() }
    }

    fn entered(self) -> Entered<T> {
        Entered { entry: self.team, player: self.player, is_played_by_person: self.played_by_person }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedEnteredFighter {
    #[serde(flatten)]
    fighter: SavedFighter,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Name>,
}

#[derive(Serialize, Deserialize)]
struct SavedEvent {
    seed: Seed,
    /// In order of seeding.
    entrants: SavedEntrants,
    people: BTreeSet<usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    players: BTreeMap<usize, Name>,
    /// In the order fought, from which the bracket follows.
    battles: Vec<SavedBout>,
    orders_so_far: Vec<SavedRound>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SavedEntrants {
    Fighters { fighters: Vec<SavedFighter>, rules: HouseRules },
    Teams { teams: Vec<SavedTeam>, settings: SavedSettings },
    Rulebook { rulebook: String, teams: Vec<SavedRulebookTeam> },
}

#[derive(Serialize, Deserialize)]
struct SavedRulebookTeam {
    #[serde(flatten)]
    line_up: SavedLineUp,
    plays_by_script: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedBout {
    outcome: Outcome,
    rounds: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    orders: Vec<SavedRound>,
}

fn saved<'a, T: 'a, Saved: From<&'a T>>(items: &'a [T]) -> Vec<Saved> {
    items.iter().map(Saved::from).collect()
}

fn checked<Saved, T: TryFrom<Saved, Error = InputError>>(items: Vec<Saved>) -> Result<Vec<T>, InputError> {
    items.into_iter().map(T::try_from).collect()
}

impl Document for Tournaments {
    const NAME: &'static str = "tournament";
    /// Version 2 only added players, and version 3 rulebooks.
    const FORMAT: Format = Format { migrations: &[None, None] };
    type File = TournamentsFile;

    fn version_needed(TournamentsFile { entries, latest }: &TournamentsFile) -> u32 {
        let has_players = entries.fighters.iter().any(|it| it.player.is_some())
            || entries.teams.iter().any(|it| it.player.is_some())
            || latest.iter().any(|event| !event.players.is_empty());
        let has_rulebook = entries.under_rulebook
            || !entries.rulebooks.is_empty()
            || latest.iter().any(|event| matches!(event.entrants, SavedEntrants::Rulebook { .. }));
        match (has_rulebook, has_players) {
            (true, _) => 3,
            (_, true) => 2,
            _ => 1,
        }
    }

    fn to_file(&self) -> TournamentsFile {
        TournamentsFile { entries: (&self.entries).into(), latest: self.latest.as_ref().map(SavedEvent::from) }
    }

    fn from_file(file: TournamentsFile) -> Result<Self, String> {
        let entries = EntryList::try_from(file.entries).map_err(|error| error.to_string())?;
        Ok(Self { entries, latest: file.latest.map(Event::try_from).transpose().map_err(|error| error.to_string())? })
    }
}

impl From<&EntryList> for SavedEntries {
    fn from(list: &EntryList) -> Self {
        let fighter =
            |it: &Entered<Fighter>| SavedEnteredFighter { fighter: (&it.entry).into(), player: it.player.clone() };
        let team = |it: &Entered<Team>| SavedEnteredTeam::of(it, (&it.entry).into());
        let rulebook = |(name, RulebookEntries { teams, level }): (&String, &RulebookEntries)| {
            let teams = teams.iter().map(|it| SavedEnteredTeam::of(it, it.entry.clone())).collect();
            (name.clone(), SavedRulebookEntries { teams, level: level.clone() })
        };
        Self {
            for_teams: list.between != Between::Fighters,
            under_rulebook: list.between == Between::RulebookTeams,
            rulebooks: list.rulebooks.iter().map(rulebook).collect(),
            fighters: list.fighters.iter().map(fighter).collect(),
            teams: list.teams.iter().map(team).collect(),
            rules: list.rules,
            seeding: list.seeding,
            seed: list.seed.clone(),
        }
    }
}

impl TryFrom<SavedEntries> for EntryList {
    type Error = InputError;

    fn try_from(
        SavedEntries { for_teams, under_rulebook, rulebooks, fighters, teams, rules, seeding, seed }: SavedEntries,
    ) -> Result<Self, InputError> {
        let team = |it: SavedEnteredTeam| {
            Ok(Entered { entry: it.team.try_into()?, player: it.player, is_played_by_person: it.played_by_person })
        };
        let fighter =
            |it: SavedEnteredFighter| Ok(Entered { player: it.player, ..Fighter::try_from(it.fighter)?.into() });
        let fighters = fighters.into_iter().map(fighter).collect::<Result<_, InputError>>()?;
        let teams = teams.into_iter().map(team).collect::<Result<_, _>>()?;
        let rulebook = |(name, SavedRulebookEntries { teams, level })| {
            (name, RulebookEntries { teams: teams.into_iter().map(SavedEnteredTeam::entered).collect(), level })
        };
        let between = match (under_rulebook, for_teams) {
            (true, _) => Between::RulebookTeams,
            (_, true) => Between::Teams,
            _ => Between::Fighters,
        };
        Ok(Self {
            between,
            rulebooks: rulebooks.into_iter().map(rulebook).collect(),
            fighters,
            teams,
            rules,
            seeding,
            seed,
        })
    }
}

impl From<&Event> for SavedEvent {
    fn from(Event { tournament, people, players, orders_so_far }: &Event) -> Self {
        let entrants = match tournament.field().entrants() {
            Entrants::Fighters(fighters, rules) => SavedEntrants::Fighters { fighters: saved(fighters), rules: *rules },
            Entrants::Teams(teams, settings) => {
                SavedEntrants::Teams { teams: saved(teams), settings: (*settings).into() }
            }
            Entrants::Rulebook(teams) => {
                let team = |line_up: &LineUp| SavedRulebookTeam {
                    line_up: SavedLineUp::of(teams.book(), line_up),
                    plays_by_script: line_up.plays_by_script,
                };
                let rulebook = teams.book().text.clone();
                SavedEntrants::Rulebook { rulebook, teams: teams.line_ups().iter().map(team).collect() }
            }
        };
        let bout =
            |(_, it): &(_, Bout)| SavedBout { outcome: it.outcome, rounds: it.rounds, orders: saved(&it.orders) };
        let battles = tournament.bouts().iter().map(bout).collect();
        Self {
            seed: tournament.seed(),
            entrants,
            people: people.clone(),
            players: players.clone(),
            battles,
            orders_so_far: saved(orders_so_far),
        }
    }
}

impl TryFrom<SavedEvent> for Event {
    type Error = Box<dyn std::error::Error>;

    fn try_from(
        SavedEvent { seed, entrants, people, players, battles, orders_so_far }: SavedEvent,
    ) -> Result<Self, Self::Error> {
        let entrants = match entrants {
            SavedEntrants::Fighters { fighters, rules } => Entrants::Fighters(checked(fighters)?, rules),
            SavedEntrants::Teams { teams, settings } => Entrants::Teams(checked(teams)?, settings.into()),
            SavedEntrants::Rulebook { rulebook, teams } => {
                Field::check_size(teams.len())?;
                let book = Arc::new(rulebook::parse(&rulebook, "its rulebook").map_err(|faults| faults.to_string())?);
                let team = |SavedRulebookTeam { line_up, plays_by_script }| {
                    line_up.check(&book).map(|line_up| LineUp { plays_by_script, ..line_up })
                };
                let line_ups = teams.into_iter().map(team).collect::<Result<_, _>>()?;
                Entrants::Rulebook(RulebookTeams::new(book, line_ups)?)
            }
        };
        let (mut tournament, stated) = (Tournament::new(Field::new(entrants)?, seed), battles.len());
        let all_orders = |rounds: Vec<SavedRound>| rounds.into_iter().map(Into::into).collect();
        for SavedBout { outcome, rounds, orders } in battles {
            tournament.record(Bout { outcome, rounds, orders: all_orders(orders) });
        }
        let fought = tournament.bouts().len();
        if fought < stated {
            return Err(
                InputError::new("The number of battles", format!("at most {fought}"), &stated.to_string()).into()
            );
        }
        Ok(Self { tournament, people, players, orders_so_far: all_orders(orders_so_far) })
    }
}
