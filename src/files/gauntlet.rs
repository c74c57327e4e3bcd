//! The contents of `gauntlet.json`: the latest run, and the best ones.

use serde::{Deserialize, Serialize};

use super::entries::SavedTeam;
use super::format::Format;
use super::replay::Replay;
use super::store::Document;
use crate::rules::gauntlet::{Card, CardKind, Difficulty, FIGHTS, Foe, Leg, Run, Score};
use crate::rules::party::Team;
use crate::rules::{Name, Scenery, Seed};

/// All that is remembered of the Gauntlet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Career {
    /// It stays once it is over, until another is begun.
    pub run: Option<Run>,
    /// Best first within each difficulty.
    best: Vec<Score>,
    pub hints_read: usize,
}

impl Career {
    const BEST_KEPT: usize = 5;

    pub fn best(&self, difficulty: Difficulty) -> impl Iterator<Item = &Score> {
        self.best.iter().filter(move |score| score.difficulty == difficulty)
    }

    /// Keeps the run's score if it is over, and among the best. A seed has only one.
    pub fn note_score(&mut self) {
        self.best.extend(self.run.as_ref().and_then(Run::score).filter(|score| score.wins > 0));
        self.best.sort_by_key(|score| (score.difficulty, score.rank()));
        for score in std::mem::take(&mut self.best) {
            let is_new_seed = self.best(score.difficulty).all(|better| better.seed != score.seed);
            if is_new_seed && self.best(score.difficulty).count() < Self::BEST_KEPT {
                self.best.push(score);
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct CareerFile {
    run: Option<SavedRun>,
    best: Vec<SavedScore>,
    hints_read: usize,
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
    seed: Seed,
    difficulty: Difficulty,
    company: Name,
    wins: usize,
    rounds: usize,
}

impl Document for Career {
    const NAME: &'static str = "gauntlet";
    const FORMAT: Format = Format::FIRST;
    type File = CareerFile;

    fn to_file(&self) -> CareerFile {
        let score =
            |Score { seed, difficulty, company, wins, rounds }| SavedScore { seed, difficulty, company, wins, rounds };
        let Self { run, best, hints_read } = self.clone();
        CareerFile { run: run.map(SavedRun::from), best: best.into_iter().map(score).collect(), hints_read }
    }

    fn from_file(CareerFile { run, best, hints_read }: CareerFile) -> Result<Self, String> {
        let score =
            |SavedScore { seed, difficulty, company, wins, rounds }| Score { seed, difficulty, company, wins, rounds };
        Ok(Self { run: run.map(Run::try_from).transpose()?, best: best.into_iter().map(score).collect(), hints_read })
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
