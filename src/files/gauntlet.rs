//! The contents of `gauntlet.json`: the latest run, and the best ones.

use serde::{Deserialize, Serialize};

use super::adventure::SavedAdventure;
use super::entries::SavedTeam;
use super::format::Format;
use super::replay::Replay;
use super::store::Document;
use crate::rules::gauntlet::adventure::{self, Record};
use crate::rules::gauntlet::{Card, CardKind, Difficulty, FIGHTS, Foe, Leg, Road, Run, Score};
use crate::rules::party::Team;
use crate::rules::{Name, Scenery, Seed};

/// All that is remembered of the Gauntlet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Career {
    /// The latest run is one of these two, by its road. It stays once it is over, until it is put away.
    pub run: Option<Run>,
    pub adventure: Option<adventure::Run>,
    /// Of the adventures before the latest.
    pub record: Record,
    /// Best first within each road and difficulty.
    best: Vec<Score>,
    /// On the Classic road.
    pub hints_read: usize,
    pub knows_the_adventure: bool,
}

impl Career {
    const BEST_KEPT: usize = 5;

    pub fn best(&self, road: Road, difficulty: Difficulty) -> impl Iterator<Item = &Score> {
        self.best.iter().filter(move |score| (score.road(), score.difficulty) == (road, difficulty))
    }

    /// Whether a run is there to be played on.
    pub fn is_under_way(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_over()) || self.adventure.as_ref().is_some_and(|run| !run.is_over())
    }

    /// Whether the latest run has come to its first fight.
    pub fn has_fought(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.legs.is_empty())
            || self.adventure.as_ref().is_some_and(|run| !run.fights.is_empty())
    }

    /// The record, with the latest run in it.
    pub fn record_so_far(&self) -> Record {
        self.adventure.as_ref().map_or_else(|| self.record.clone(), |run| self.record.with(run))
    }

    /// The latest run's, if it is over.
    pub fn score(&self) -> Option<Score> {
        self.run.as_ref().and_then(Run::score).or_else(|| self.adventure.as_ref()?.score())
    }

    /// Keeps the run's score if it is over, and among the best. A seed has only one.
    pub fn note_score(&mut self) {
        self.best.extend(self.score().filter(|score| score.wins > 0));
        self.best.sort_by_key(|score| (score.road(), score.difficulty, score.rank()));
        for score in std::mem::take(&mut self.best) {
            let better = || self.best(score.road(), score.difficulty);
            if better().all(|it| (it.edition, it.seed) != (score.edition, score.seed))
                && better().count() < Self::BEST_KEPT
            {
                self.best.push(score);
            }
        }
    }

    /// Takes on another career's best scores, journal and unlocks.
    pub fn add_achievements(&mut self, other: &Self) {
        self.record.add(other.record_so_far());
        self.best.extend(other.best.iter().cloned());
        self.note_score();
    }

    /// Forgets the latest run, apart from its score and what it adds to the record.
    pub fn put_away(&mut self) {
        self.record = self.record_so_far();
        (self.run, self.adventure) = (None, None);
    }
}

/// Format 2 adds all that is about the Adventure.
#[derive(Serialize, Deserialize)]
pub struct CareerFile {
    run: Option<SavedRun>,
    best: Vec<SavedScore>,
    hints_read: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    adventure: Option<AdventureFile>,
}

#[derive(Default, Serialize, Deserialize)]
struct AdventureFile {
    run: Option<SavedAdventure>,
    record: Record,
    hints_read: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedRun {
    seed: Seed,
    difficulty: Difficulty,
    road: Vec<SavedFoe>,
    legs: Vec<SavedLeg>,
    offer: Vec<SavedCard>,
    given_up: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedFoe {
    team: SavedTeam,
    problem: String,
    scenery: Scenery,
}

#[derive(Serialize, Deserialize)]
struct SavedLeg {
    card_kind: CardKind,
    card_name: Name,
    battle: Replay,
}

#[derive(Serialize, Deserialize)]
struct SavedCard {
    kind: CardKind,
    name: Name,
    receiver: Option<usize>,
    company: SavedTeam,
}

#[derive(Serialize, Deserialize)]
struct SavedScore {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edition: Option<u32>,
    seed: Seed,
    difficulty: Difficulty,
    company: Name,
    wins: usize,
    rounds: usize,
}

impl Document for Career {
    const NAME: &'static str = "gauntlet";
    const FORMAT: Format = Format { migrations: &[None] };
    type File = CareerFile;

    fn version_needed(file: &CareerFile) -> u32 {
        1 + u32::from(file.adventure.is_some())
    }

    fn to_file(&self) -> CareerFile {
        let score = |Score { edition, seed, difficulty, company, wins, rounds }| SavedScore {
            edition,
            seed,
            difficulty,
            company,
            wins,
            rounds,
        };
        let Self { run, adventure, record, best, hints_read, knows_the_adventure } = self.clone();
        let has_adventured = adventure.is_some() || record != Record::default() || knows_the_adventure;
        let adventure = AdventureFile {
            run: adventure.as_ref().map(SavedAdventure::from),
            record,
            hints_read: knows_the_adventure,
        };
        CareerFile {
            run: run.map(SavedRun::from),
            best: best.into_iter().map(score).collect(),
            hints_read,
            adventure: has_adventured.then_some(adventure),
        }
    }

    fn from_file(CareerFile { run, best, hints_read, adventure }: CareerFile) -> Result<Self, String> {
        let score = |SavedScore { edition, seed, difficulty, company, wins, rounds }| Score {
            edition,
            seed,
            difficulty,
            company,
            wins,
            rounds,
        };
        let AdventureFile { run: adventure, record, hints_read: knows_the_adventure } = adventure.unwrap_or_default();
        if run.is_some() && adventure.is_some() {
            return Err("it has a run on each road, and there can be only one".to_owned());
        }
        Ok(Self {
            run: run.map(Run::try_from).transpose()?,
            adventure: adventure.map(TryFrom::try_from).transpose()?,
            record,
            best: best.into_iter().map(score).collect(),
            hints_read,
            knows_the_adventure,
        })
    }
}

impl From<Run> for SavedRun {
    fn from(Run { seed, difficulty, road, legs, offer, is_given_up }: Run) -> Self {
        let foe = |Foe { team, problem, scenery }| SavedFoe { team: (&team).into(), problem, scenery };
        let leg =
            |Leg { card_kind, card_name, battle }| SavedLeg { card_kind, card_name, battle: Replay::Party(battle) };
        let card =
            |Card { kind, name, receiver, company }| SavedCard { kind, name, receiver, company: (&company).into() };
        Self {
            seed,
            difficulty,
            road: road.map(foe).into(),
            legs: legs.into_iter().map(leg).collect(),
            offer: offer.into_iter().map(card).collect(),
            given_up: is_given_up,
        }
    }
}

impl TryFrom<SavedRun> for Run {
    type Error = String;

    fn try_from(saved: SavedRun) -> Result<Self, String> {
        let checked = |team: SavedTeam| Team::try_from(team).map_err(|error| error.to_string());
        let foe = |SavedFoe { team, problem, scenery }| Ok(Foe { team: checked(team)?, problem, scenery });
        let card =
            |SavedCard { kind, name, receiver, company }| Ok(Card { kind, name, receiver, company: checked(company)? });
        let leg = |SavedLeg { card_kind, card_name, battle }| match battle {
            Replay::Party(battle) => Ok(Leg { card_kind, card_name, battle }),
            _ => Err("a battle of the run is not a Classic party battle".to_owned()),
        };
        let road: Vec<_> = saved.road.into_iter().map(foe).collect::<Result<_, String>>()?;
        let run = Self {
            seed: saved.seed,
            difficulty: saved.difficulty,
            road: road
                .try_into()
                .map_err(|road: Vec<_>| format!("the road has {} fights, not {FIGHTS}", road.len()))?,
            legs: saved.legs.into_iter().map(leg).collect::<Result<_, _>>()?,
            offer: saved.offer.into_iter().map(card).collect::<Result<_, String>>()?,
            is_given_up: saved.given_up,
        };
        check(&run).map(|()| run).map_err(str::to_owned)
    }
}

fn check(run: &Run) -> Result<(), &'static str> {
    const MOST_CARDS: usize = 3;
    let is_choice_due = run.legs.iter().all(Leg::is_won) && !run.is_cleared();
    if run.legs.len() > FIGHTS || !run.legs.iter().rev().skip(1).all(Leg::is_won) {
        Err("the run goes on after its end")
    } else if run.is_given_up && run.legs.is_empty() {
        Err("the run was given up before it began")
    } else if run.offer.len() > MOST_CARDS || run.offer.is_empty() == is_choice_due {
        Err("the cards on offer do not fit the battles")
    } else {
        Ok(())
    }
}
