//! The JSON form of a party battle.

use serde::{Deserialize, Serialize};

use super::common::{Kind, ReplayError, already_over, any_seed, check_outcome, difference, json};
use crate::files::entries::{SavedDamageSettings, SavedOrder, SavedTeam, migrate_teams_to_version_2};
use crate::files::format::Format;
use crate::report;
use crate::rules::party::{
    Action, Battle, BattleSettings, DamageSettings, Event, Exhaustion, Matchup, Orders, Roll, Round, ScriptedLuck,
    Slot, Team, Turn,
};
use crate::rules::{Outcome, Seed, Side};

pub const FORMAT: Format = Format { migrations: &[Some(migrate_to_version_2)] };

/// Version 2 added the damage settings, and more to a character.
fn migrate_to_version_2(file: &mut serde_json::Value) {
    migrate_teams_to_version_2(file);
    file.as_object_mut().and_then(|fields| fields.remove("damage"));
}

/// A party battle as it is written.
#[derive(Serialize, Deserialize)]
pub struct PartyFile {
    format: u32,
    kind: Kind,
    #[serde(default, deserialize_with = "any_seed")]
    seed: Option<Seed>,
    #[serde(deserialize_with = "Exhaustion::deserialize")]
    exhaustion: Exhaustion,
    /// Left out when they are the usual ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    damage: Option<SavedDamageSettings>,
    teams: [SavedTeam; 2],
    rounds: Vec<RoundEntry>,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct RoundEntry {
    orders: [Vec<Option<SavedOrder>>; 2],
    sequence: Vec<Slot>,
    events: Vec<EventEntry>,
    health: [Vec<u32>; 2],
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventEntry {
    Attack { actor: Slot, target: Slot, rolls: [Roll; 2], critical: bool, dodged: bool, damage: u32, health: u32 },
    Heal { actor: Slot, target: Slot, amount: u32, health: u32 },
    Lost { actor: Slot },
    Exhaustion { percent: u32 },
}

impl From<&Turn> for EventEntry {
    fn from(turn: &Turn) -> Self {
        match turn.event {
            Event::Attack { actor, target, blow, rolls, landing, .. } => Self::Attack {
                actor,
                target,
                rolls,
                critical: rolls[0].is_within(blow.crit),
                dodged: rolls[1].is_within(blow.dodge),
                damage: blow.damage(landing),
                health: turn.after.health[target],
            },
            Event::Heal { actor, target, amount, .. } => {
                Self::Heal { actor, target, amount, health: turn.after.health[target] }
            }
            Event::Lost { actor } => Self::Lost { actor },
            Event::Exhaustion { percent } => Self::Exhaustion { percent },
        }
    }
}

impl RoundEntry {
    fn new(round: &Round, teams: &[Team; 2]) -> Self {
        let size = |side: Side| teams[side].characters.len();
        Self {
            orders: Side::BOTH
                .map(|side| round.orders[side][..size(side)].iter().map(|order| order.map(SavedOrder::from)).collect()),
            sequence: round.sequence.clone(),
            events: round.turns.iter().map(EventEntry::from).collect(),
            health: Side::BOTH.map(|side| round.after.health[side][..size(side)].to_vec()),
        }
    }
}

impl From<&Battle> for PartyFile {
    fn from(battle: &Battle) -> Self {
        let damage = Some(battle.settings.damage).filter(|&damage| damage != DamageSettings::default()).map(Into::into);
        let teams = battle.teams.each_ref().map(SavedTeam::from);
        Self {
            format: if damage.is_some() || teams.iter().any(SavedTeam::needs_version_2) { 2 } else { 1 },
            kind: Kind::Party,
            seed: battle.seed,
            exhaustion: battle.settings.exhaustion,
            damage,
            teams,
            rounds: battle.rounds.iter().map(|round| RoundEntry::new(round, &battle.teams)).collect(),
            outcome: Some(battle.outcome),
        }
    }
}

impl PartyFile {
    /// Plays the battle from its orders and rolls, stopping at the first round that the file has wrong.
    pub fn check(self) -> Result<Battle, ReplayError> {
        let check_team =
            |team: SavedTeam| Team::try_from(team).map_err(|error| ReplayError::Malformed(error.to_string()));
        let [first, second] = self.teams.map(check_team);
        let damage = self.damage.map(DamageSettings::from).unwrap_or_default();
        let mut battle =
            Battle::unfought([first?, second?], BattleSettings { exhaustion: self.exhaustion, damage }, self.seed);
        let matchup = battle.matchup();
        for (entry, number) in self.rounds.iter().zip(1..) {
            let round =
                entry.check(&battle, &matchup).map_err(|complaint| ReplayError::Round { round: number, complaint })?;
            battle.rounds.push(round);
        }
        let outcome = battle.state().outcome().unwrap_or(Outcome::Undecided);
        Ok(Battle { outcome: check_outcome(self.outcome, outcome)?, ..battle })
    }
}

impl RoundEntry {
    fn orders(&self, battle: &Battle, side: Side) -> Result<Orders, String> {
        let (given, size) = (&self.orders[side], battle.teams[side].characters.len());
        if given.len() != size {
            return Err(format!("side {} has {} entries in its orders, but needs {size}", side.number(), given.len()));
        }
        Ok(std::array::from_fn(|index| given.get(index).copied().flatten().map(Action::from)))
    }

    fn check(&self, battle: &Battle, matchup: &Matchup) -> Result<Round, String> {
        let state = battle.state();
        if let Some(outcome) = state.outcome() {
            return Err(already_over(outcome));
        }
        let orders = [self.orders(battle, Side::First)?, self.orders(battle, Side::Second)?];
        let rolls = |event: &EventEntry| if let EventEntry::Attack { rolls, .. } = event { Some(*rolls) } else { None };
        let mut luck = ScriptedLuck {
            sequence: self.sequence.clone(),
            rolls: self.events.iter().filter_map(rolls).flatten().collect(),
        };
        let round = matchup.play(state, orders, &mut luck).map_err(|illegal| illegal.to_string())?;

        let actual = Self::new(&round, &battle.teams);
        if let Some(complaint) = difference("the sequence", Some(&self.sequence), Some(&actual.sequence)) {
            return Err(complaint);
        }
        let count = self.events.len().max(actual.events.len());
        if let Some(index) = (0..count).find(|&index| self.events.get(index) != actual.events.get(index)) {
            let stated = self.events.get(index).map_or("nothing".to_owned(), json);
            let lines = round
                .turns
                .get(index)
                .map(|turn| report::party::turn(battle, turn, &report::party::names(&battle.teams)));
            let right = lines.map_or(" nothing more.".to_owned(), |lines| {
                lines.iter().map(|line| format!("\n  {}", line.text)).collect()
            });
            return Err(format!("for event {} the file has {stated}, but the rules give:{right}", index + 1));
        }
        difference("health", Some(&self.health), Some(&actual.health)).map_or(Ok(round), Err)
    }
}
