//! The contents of `tournament.json`: the entry form, and the latest tournament.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::built_in;
use super::entries::{SavedFighter, SavedOrders, SavedSettings, SavedTeam};
use super::format::Format;
use super::store::Document;
use crate::rules::melee::{Fighter, HouseRules};
use crate::rules::party::{Orders, Team};
use crate::rules::tournament::{Bout, Entrants, Field, Fixture, Tournament};
use crate::rules::{InputError, Name, Outcome, Seed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seeding {
    #[default]
    InOrder,
    ByStrength,
    AtRandom,
}

/// A fighter or a team in the entry form.
#[derive(Clone, Debug, PartialEq)]
pub struct Entered<E> {
    pub entry: E,
    /// Whose it is, to be shown beside its name.
    pub player: Option<Name>,
    /// Whether a person gives its orders. Only a team takes any.
    pub is_played_by_person: bool,
}

impl<E> From<E> for Entered<E> {
    fn from(entry: E) -> Self {
        Self { entry, player: None, is_played_by_person: false }
    }
}

/// What the next tournament will be drawn from. It keeps both lists, so that switching between them loses neither.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryList {
    pub is_for_teams: bool,
    pub fighters: Vec<Entered<Fighter>>,
    pub teams: Vec<Entered<Team>>,
    pub rules: HouseRules,
    pub seeding: Seeding,
    /// As typed.
    pub seed: String,
}

impl EntryList {
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        (0..self.len()).map(|place| {
            if self.is_for_teams { &self.teams[place].entry.name } else { &self.fighters[place].entry.name }
        })
    }

    pub fn players(&self) -> Vec<Option<Name>> {
        let player =
            |place: usize| if self.is_for_teams { &self.teams[place].player } else { &self.fighters[place].player };
        (0..self.len()).map(|place| player(place).clone()).collect()
    }

    pub fn len(&self) -> usize {
        if self.is_for_teams { self.teams.len() } else { self.fighters.len() }
    }
}

/// Ready to be drawn, so that a newcomer has something to press.
impl Default for EntryList {
    fn default() -> Self {
        Self {
            is_for_teams: false,
            fighters: built_in::fighters().iter().take(8).cloned().map(Entered::from).collect(),
            teams: built_in::teams().iter().cloned().map(Entered::from).collect(),
            rules: HouseRules::default(),
            seeding: Seeding::default(),
            seed: String::new(),
        }
    }
}

/// A tournament, and what people have to do with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tournament: Tournament,
    /// The entrants whose orders a person gives.
    pub people: BTreeSet<usize>,
    /// Whose each entrant is, where that is known.
    pub players: BTreeMap<usize, Name>,
    /// Those of the next fixture, if a person has begun it.
    pub orders_so_far: Vec<[Orders; 2]>,
}

impl Event {
    /// An entrant's name, with its player's.
    pub fn name(&self, entrant: usize) -> Name {
        self.tournament.field().name(entrant).with_player(self.players.get(&entrant).map(Name::as_str))
    }

    /// The tournament for putting into words, in which everyone goes by [`Self::name`].
    pub fn named(&self) -> Tournament<Vec<Name>> {
        self.tournament.with_field((0..self.tournament.field().len()).map(|entrant| self.name(entrant)).collect())
    }

    pub fn has_person(&self, fixture: Fixture) -> bool {
        fixture.pair.iter().any(|entrant| self.people.contains(entrant))
    }

    /// Takes the result of the next fixture.
    pub fn record(&mut self, bout: Bout) {
        self.tournament.record(bout);
        self.orders_so_far.clear();
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tournaments {
    pub entries: EntryList,
    pub latest: Option<Event>,
}

#[derive(Serialize, Deserialize)]
pub struct TournamentsFile {
    entries: SavedEntries,
    latest: Option<SavedEvent>,
}

#[derive(Serialize, Deserialize)]
struct SavedEntries {
    for_teams: bool,
    fighters: Vec<SavedEnteredFighter>,
    teams: Vec<SavedEnteredTeam>,
    rules: HouseRules,
    seeding: Seeding,
    seed: String,
}

#[derive(Serialize, Deserialize)]
struct SavedEnteredTeam {
    team: SavedTeam,
    played_by_person: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Name>,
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
    orders_so_far: Vec<SavedOrders>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SavedEntrants {
    Fighters { fighters: Vec<SavedFighter>, rules: HouseRules },
    Teams { teams: Vec<SavedTeam>, settings: SavedSettings },
}

#[derive(Serialize, Deserialize)]
struct SavedBout {
    outcome: Outcome,
    rounds: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    orders: Vec<SavedOrders>,
}

fn saved<'a, T: 'a, Saved: From<&'a T>>(items: &'a [T]) -> Vec<Saved> {
    items.iter().map(Saved::from).collect()
}

fn checked<Saved, T: TryFrom<Saved, Error = InputError>>(items: Vec<Saved>) -> Result<Vec<T>, InputError> {
    items.into_iter().map(T::try_from).collect()
}

impl Document for Tournaments {
    const NAME: &'static str = "tournament";
    /// Version 2 only added players.
    const FORMAT: Format = Format { migrations: &[None] };
    type File = TournamentsFile;

    fn version_needed(TournamentsFile { entries, latest }: &TournamentsFile) -> u32 {
        let has_players = entries.fighters.iter().any(|it| it.player.is_some())
            || entries.teams.iter().any(|it| it.player.is_some())
            || latest.iter().any(|event| !event.players.is_empty());
        if has_players { 2 } else { 1 }
    }

    fn to_file(&self) -> TournamentsFile {
        TournamentsFile { entries: (&self.entries).into(), latest: self.latest.as_ref().map(SavedEvent::from) }
    }

    fn from_file(file: TournamentsFile) -> Result<Self, String> {
        let read =
            || Ok(Self { entries: file.entries.try_into()?, latest: file.latest.map(Event::try_from).transpose()? });
        read().map_err(|error: InputError| error.to_string())
    }
}

impl From<&EntryList> for SavedEntries {
    fn from(list: &EntryList) -> Self {
        let fighter =
            |it: &Entered<Fighter>| SavedEnteredFighter { fighter: (&it.entry).into(), player: it.player.clone() };
        let team = |it: &Entered<Team>| SavedEnteredTeam {
            team: (&it.entry).into(),
            played_by_person: it.is_played_by_person,
            player: it.player.clone(),
        };
        Self {
            for_teams: list.is_for_teams,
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
        SavedEntries { for_teams, fighters, teams, rules, seeding, seed }: SavedEntries,
    ) -> Result<Self, InputError> {
        let team = |it: SavedEnteredTeam| {
            Ok(Entered { entry: it.team.try_into()?, player: it.player, is_played_by_person: it.played_by_person })
        };
        let fighter =
            |it: SavedEnteredFighter| Ok(Entered { player: it.player, ..Fighter::try_from(it.fighter)?.into() });
        let fighters = fighters.into_iter().map(fighter).collect::<Result<_, InputError>>()?;
        let teams = teams.into_iter().map(team).collect::<Result<_, _>>()?;
        Ok(Self { is_for_teams: for_teams, fighters, teams, rules, seeding, seed })
    }
}

impl From<&Event> for SavedEvent {
    fn from(Event { tournament, people, players, orders_so_far }: &Event) -> Self {
        let entrants = match tournament.field().entrants() {
            Entrants::Fighters(fighters, rules) => SavedEntrants::Fighters { fighters: saved(fighters), rules: *rules },
            Entrants::Teams(teams, settings) => {
                SavedEntrants::Teams { teams: saved(teams), settings: (*settings).into() }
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
    type Error = InputError;

    fn try_from(
        SavedEvent { seed, entrants, people, players, battles, orders_so_far }: SavedEvent,
    ) -> Result<Self, InputError> {
        let entrants = match entrants {
            SavedEntrants::Fighters { fighters, rules } => Entrants::Fighters(checked(fighters)?, rules),
            SavedEntrants::Teams { teams, settings } => Entrants::Teams(checked(teams)?, settings.into()),
        };
        let (mut tournament, stated) = (Tournament::new(Field::new(entrants)?, seed), battles.len());
        let all_orders = |rounds: Vec<SavedOrders>| rounds.into_iter().map(Into::into).collect();
        for SavedBout { outcome, rounds, orders } in battles {
            tournament.record(Bout { outcome, rounds, orders: all_orders(orders) });
        }
        let fought = tournament.bouts().len();
        if fought < stated {
            return Err(InputError::new("The number of battles", format!("at most {fought}"), &stated.to_string()));
        }
        Ok(Self { tournament, people, players, orders_so_far: all_orders(orders_so_far) })
    }
}
