//! A link's contents as JSON. Whatever has a saved format of its own is written in that, with its version.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Share;
use crate::analysis::rulebook::live;
use crate::files::entries::{SavedLineUp, SavedRound, SavedSettings, SavedSides, SavedTeam};
use crate::files::forms::SavedPlayer;
use crate::files::gauntlet::Career;
use crate::files::replay::Replay;
use crate::files::rulebook::{self, saved::SideFile};
use crate::files::store::{Document, versioned};
use crate::files::tournament::{EntryList, Tournaments};
use crate::rules::Seed;
use crate::rules::melee::HouseRules;
use crate::rules::party::{Battle, SeededLuck, Team};
use crate::rules::rulebook::Selection;
use crate::rules::tournament::RoundOrders;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedShare {
    Encounter {
        rules: HouseRules,
        seed: Option<Seed>,
        #[serde(flatten)]
        sides: SavedSides,
    },
    /// A party battle by its seed and orders, which take a tenth of the room of its replay.
    Battle {
        seed: Seed,
        players: Option<[SavedPlayer; 2]>,
        #[serde(flatten)]
        teams: SavedTeams,
        orders: Vec<SavedRound>,
    },
    Replay(Box<Replay>),
    Rulebook {
        text: String,
        sides: [SideFile; 2],
    },
    Tournament(Box<RawValue>),
    Run(Box<RawValue>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedTeams {
    Classic { teams: [SavedTeam; 2], settings: SavedSettings },
    Rulebook { text: String, teams: Box<[SavedLineUp; 2]> },
}

fn reason(error: impl ToString) -> String {
    error.to_string()
}

pub fn write(share: &Share) -> Result<Vec<u8>, String> {
    let saved = match share.clone() {
        Share::Encounter(encounter, seed) => {
            SavedShare::Encounter { rules: encounter.rules, seed, sides: (&encounter).into() }
        }
        Share::Battle(battle, players) => match by_its_seed(&battle) {
            Some((seed, teams, orders)) => {
                SavedShare::Battle { seed, players, teams, orders: orders.iter().map(SavedRound::from).collect() }
            }
            None => battle.check_size().map(|()| SavedShare::Replay(battle))?,
        },
        Share::Rulebook(text, sides) => SavedShare::Rulebook { text, sides },
        Share::Tournament(event) => {
            let entries = EntryList { fighters: Vec::new(), teams: Vec::new(), ..EntryList::default() };
            let document = Tournaments { entries, latest: Some(*event) };
            SavedShare::Tournament(to_raw_value(&versioned(&document)).map_err(reason)?)
        }
        Share::Run(career) => SavedShare::Run(to_raw_value(&versioned(&*career)).map_err(reason)?),
    };
    serde_json::to_vec(&saved).map_err(reason)
}

/// `None` unless the seed and the orders give the very same party battle.
fn by_its_seed(battle: &Replay) -> Option<(Seed, SavedTeams, Vec<RoundOrders>)> {
    match battle {
        Replay::Melee(_) => None,
        Replay::Party(battle) => {
            let (seed, orders) = (battle.seed?, RoundOrders::of_classic(battle));
            let again =
                classic_after(Battle::unfought(battle.teams.clone(), battle.settings, Some(seed)), seed, &orders);
            let teams = battle.teams.each_ref().map(SavedTeam::from);
            let teams = SavedTeams::Classic { teams, settings: battle.settings.into() };
            (again.rounds == battle.rounds).then_some((seed, teams, orders))
        }
        Replay::Rulebook(battle) => {
            let (seed, orders, book) = (battle.seed?, RoundOrders::of_rulebook(battle), &battle.matchup.book);
            let teams = battle.matchup.teams.each_ref().map(|team| SavedLineUp::of(book, &team.line_up));
            let teams = SavedTeams::Rulebook { text: book.text.clone(), teams: Box::new(teams) };
            (live::after(battle.matchup.clone(), seed, &orders) == *battle).then_some((seed, teams, orders))
        }
    }
}

fn classic_after(mut battle: Battle, seed: Seed, orders: &[RoundOrders]) -> Battle {
    battle.play_orders(&RoundOrders::classic(orders), &mut SeededLuck::new(seed));
    battle
}

pub fn read(json: &[u8]) -> Result<Share, String> {
    fn document<D: Document>(json: &RawValue) -> Result<D, String> {
        D::from_file(D::FORMAT.read(json.get()).map_err(reason)?)
    }
    Ok(match serde_json::from_slice(json).map_err(reason)? {
        SavedShare::Encounter { rules, seed, sides } => {
            Share::Encounter(sides.with_rules(rules).map_err(reason)?, seed)
        }
        SavedShare::Battle { seed, players, teams, orders } => {
            let orders: Vec<_> = orders.into_iter().map(RoundOrders::from).collect();
            Share::Battle(Box::new(teams.after(seed, &orders)?), players)
        }
        SavedShare::Replay(replay) => Share::Battle(replay, None),
        SavedShare::Rulebook { text, sides } => Share::Rulebook(text, sides),
        SavedShare::Tournament(json) => {
            Share::Tournament(Box::new(document::<Tournaments>(&json)?.latest.ok_or("it has no tournament")?))
        }
        SavedShare::Run(json) => {
            let career: Career = document(&json)?;
            (career.run.is_some() || career.adventure.is_some())
                .then(|| Share::of_run(&career))
                .ok_or("it has no run")?
        }
    })
}

impl SavedTeams {
    /// Their battle, after these orders.
    fn after(self, seed: Seed, orders: &[RoundOrders]) -> Result<Replay, String> {
        let (played, battle) = match self {
            Self::Classic { teams, settings } => {
                let [first, second] = teams.map(|team| Team::try_from(team).map_err(reason));
                let battle =
                    classic_after(Battle::unfought([first?, second?], settings.into(), Some(seed)), seed, orders);
                (battle.rounds.len(), Replay::Party(battle))
            }
            Self::Rulebook { text, teams } => {
                let book = Arc::new(rulebook::parse(&text, "its rulebook").map_err(|faults| faults.in_brief())?);
                let [first, second] = teams.map(|team| team.check(&book));
                let matchup = Selection { line_ups: [first?, second?], book }.matchup().map_err(reason)?;
                let battle = live::after(matchup.into(), seed, orders);
                (battle.rounds.len(), Replay::Rulebook(battle))
            }
        };
        if played < orders.len() {
            Err(format!("the orders of round {} cannot be given", played + 1))
        } else {
            Ok(battle)
        }
    }
}
