//! The JSON form of a battle under a rulebook. It holds the rulebook's whole text, and every order and roll.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::common::{Kind, ReplayError, already_over, any_seed, check_outcome, difference, json};
use crate::files::entries::SavedLineUp;
use crate::files::format::Format;
use crate::files::rulebook;
use crate::report;
use crate::rules::party::Slot;
use crate::rules::rulebook::{
    Battle, Cause, Event, Happening, Matchup, Order, Orders, PackedSlot, Rolled, Round, State, Unusable,
};
use crate::rules::{Outcome, Seed, Side};

pub const FORMAT: Format = Format::FIRST;

#[derive(Serialize, Deserialize)]
pub struct RulebookFile {
    format: u32,
    kind: Kind,
    #[serde(default, deserialize_with = "any_seed")]
    seed: Option<Seed>,
    rulebook: String,
    teams: [SavedLineUp; 2],
    /// For the pools' starts.
    #[serde(default)]
    rolls: Vec<u32>,
    rounds: Vec<RoundEntry>,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct RoundEntry {
    /// By side, then by character.
    orders: [Vec<Vec<OrderEntry>>; 2],
    rolls: Vec<u32>,
    sequence: Vec<Slot>,
    events: Vec<Value>,
    health: [Vec<u64>; 2],
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct OrderEntry {
    /// A place among the character's skills, which its team's items follow.
    skill: u8,
    /// A place in the line-up of the side that the skill is for.
    target: Option<usize>,
}

impl From<&Battle> for RulebookFile {
    fn from(battle: &Battle) -> Self {
        let book = &battle.matchup.book;
        Self {
            format: FORMAT.version(),
            kind: Kind::Rulebook,
            seed: battle.seed,
            rulebook: book.text.clone(),
            teams: battle.matchup.teams.each_ref().map(|team| SavedLineUp::of(book, &team.line_up)),
            rolls: battle.start_rolls.clone(),
            rounds: battle.rounds.iter().map(|round| RoundEntry::new(&battle.matchup, round)).collect(),
            outcome: Some(battle.outcome().unwrap_or(Outcome::Undecided)),
        }
    }
}

impl RoundEntry {
    fn new(matchup: &Matchup, round: &Round) -> Self {
        let order = |order: &Order| OrderEntry { skill: order.skill, target: order.target.map(PackedSlot::index) };
        let (first, second) = round.health.split_at(matchup.everyone.on(Side::First).size());
        Self {
            orders: Side::BOTH
                .map(|side| matchup.everyone.on(side).map(|it| round.orders[it].iter().map(order).collect()).collect()),
            rolls: round.rolls.clone(),
            sequence: round.sequence.iter().map(|&packed| packed.into()).collect(),
            events: round.happenings.iter().map(|happening| event(matchup, happening)).collect(),
            health: [first, second].map(|health| health.iter().map(|&it| it as u64).collect()),
        }
    }
}

fn event(matchup: &Matchup, Happening { event, steps }: &Happening) -> Value {
    let (slot, pools) = (Slot::from, &matchup.book.names.pools);
    match *event {
        Event::Uses { actor, skill, is_forced } => {
            json!({"event": "uses", "actor": slot(actor), "skill": matchup.move_name(actor, skill), "forced": is_forced})
        }
        Event::Lost { actor, skill, why } => {
            json!({"event": "lost", "actor": slot(actor), "skill": matchup.move_name(actor, skill), "why": unusable(why)})
        }
        Event::Skips { actor } => json!({"event": "skips", "actor": slot(actor)}),
        Event::Retargeted { aimed_at, target } => {
            json!({"event": "retargeted", "from": slot(aimed_at), "target": slot(target)})
        }
        Event::NoTarget => json!({"event": "no_target"}),
        Event::Reaction { kind, by, target } => json!({"event": kind, "actor": slot(by), "target": slot(target)}),
        Event::Strike { actor, skill, target, roll } => {
            let written = &matchup.moves(actor)[usize::from(skill)].skill.strike.formula.source.steps;
            let steps: Vec<_> = written
                .iter()
                .zip(steps)
                .filter_map(|(step, value)| Some(json!([step.name.as_ref()?, value])))
                .collect();
            json!({
                "event": "strike", "actor": slot(actor), "skill": matchup.move_name(actor, skill), "target": slot(target),
                "steps": steps, "hit": roll.is_hit, "crit": roll.is_crit, "amount": roll.amount as u64,
            })
        }
        Event::Pool { who, pool, from, to, cause } => {
            json!({"event": "pool", "who": slot(who), "pool": &pools[pool], "from": from as u64, "to": to as u64, "why": why(cause)})
        }
        Event::Status { who, status, to, count, cause, .. } => {
            let rounds = count.is_finite().then_some(count as u64);
            json!({"event": "status", "who": slot(who), "status": matchup.status_name(status), "stacks": to as u64, "rounds": rounds, "why": why(cause)})
        }
        Event::Refused { who, status, why } => {
            json!({"event": "refused", "who": slot(who), "status": matchup.status_name(status), "why": why})
        }
        Event::Falls { who } => json!({"event": "falls", "who": slot(who)}),
        Event::Rises { who } => json!({"event": "rises", "who": slot(who)}),
        Event::Moves { who, is_in } => json!({"event": if is_in { "enters" } else { "leaves" }, "who": slot(who)}),
        Event::Triggered { side, event } => json!({"event": "team_event", "side": side.number(), "index": event}),
        Event::Fires { holder, status } => {
            json!({"event": "trigger", "who": slot(holder), "status": matchup.status_name(status)})
        }
        Event::Variable { variable, to } => {
            json!({"event": "variable", "variable": &matchup.book.names.variables[variable], "to": to})
        }
        Event::RoundEnds => json!({"event": "round_ends"}),
    }
}

fn why(cause: Cause) -> &'static str {
    match cause {
        Cause::Cost => "cost",
        Cause::Strike => "strike",
        Cause::Absorbed => "absorbed",
        Cause::Drain => "drain",
        Cause::Hurt => "when_hurt",
        Cause::Effect => "effect",
        Cause::TeamEvent => "team_event",
        Cause::Immunity(_) => "immunity",
        Cause::EachRound => "each_round",
        Cause::Status(_) => "status",
        Cause::CeilingFell => "ceiling",
        Cause::Opposite(_) => "opposite",
        Cause::Control(_) => "control",
        Cause::Expired => "expired",
        Cause::Broken => "broken",
        Cause::Fell => "fell",
    }
}

fn unusable(why: Unusable) -> &'static str {
    match why {
        Unusable::Fallen => "fallen",
        Unusable::Interrupted => "interrupted",
        Unusable::MustSkip => "skip",
        Unusable::Cost(_) => "cost",
        Unusable::NoUses => "uses",
        Unusable::Cooldown => "cooldown",
        Unusable::NoStock => "stock",
        Unusable::Condition => "usable",
    }
}

/// Whether all that the file states is so. A later release may add fields, and a whole number may be written `5.0`.
fn agrees(stated: &Value, actual: &Value) -> bool {
    match (stated, actual) {
        (Value::Object(stated), Value::Object(actual)) => {
            stated.iter().all(|(key, it)| actual.get(key).is_some_and(|actual| agrees(it, actual)))
        }
        (Value::Array(stated), Value::Array(actual)) => {
            stated.len() == actual.len() && stated.iter().zip(actual).all(|(one, other)| agrees(one, other))
        }
        (Value::Number(stated), Value::Number(actual)) => stated.as_f64() == actual.as_f64(),
        _ => stated == actual,
    }
}

impl RulebookFile {
    /// Plays the battle from its orders and rolls, stopping at the first round that the file has wrong.
    pub fn check(self) -> Result<Battle, ReplayError> {
        let malformed = |error: &dyn ToString| ReplayError::Malformed(error.to_string());
        let book = Arc::new(rulebook::parse(&self.rulebook, "its rulebook").map_err(|faults| malformed(&faults))?);
        let team = |saved: SavedLineUp| saved.check(&book).map(|line_up| book.team(&line_up, None));
        let [first, second] = self.teams.map(|saved| team(saved).map_err(ReplayError::Malformed));
        let matchup = Matchup::new(&book, [first?, second?]).map_err(|error| malformed(&error))?;
        let mut battle = Battle::start(Arc::new(matchup), self.seed, Rolled(self.rolls.iter()));
        if let Some(complaint) = difference("the starting rolls", Some(&self.rolls), Some(&battle.start_rolls)) {
            return Err(ReplayError::Malformed(complaint));
        }
        for (entry, round) in self.rounds.iter().zip(1..) {
            entry.check(&mut battle).map_err(|complaint| ReplayError::Round { round, complaint })?;
        }
        check_outcome(self.outcome, battle.outcome().unwrap_or(Outcome::Undecided))?;
        Ok(battle)
    }
}

impl RoundEntry {
    fn check(&self, battle: &mut Battle) -> Result<(), String> {
        if let Some(outcome) = battle.outcome() {
            return Err(already_over(outcome));
        }
        let matchup = battle.matchup.clone();
        let round =
            battle.play_round(Rolled(self.rolls.iter()), |state, orders| self.give_orders(&matchup, state, orders))?;
        let actual = Self::new(&matchup, round);
        if let Some(complaint) = difference("the sequence", Some(&self.sequence), Some(&actual.sequence)) {
            return Err(complaint);
        }
        let is_wrong = |&index: &usize| {
            !self.events.get(index).zip(actual.events.get(index)).is_some_and(|(one, other)| agrees(one, other))
        };
        if let Some(index) = (0..self.events.len().max(actual.events.len())).find(is_wrong) {
            let stated = self.events.get(index).map_or("nothing".to_owned(), json);
            let lines = round.happenings.get(index).map(|it| report::rulebook::Log::new(&matchup).lines(it));
            let right = lines.map_or(" nothing more.".to_owned(), |lines| {
                lines.iter().map(|it| format!("\n  {}", it.text)).collect()
            });
            return Err(format!("for event {} the file has {stated}, but the rules give:{right}", index + 1));
        }
        let rolls = difference("the rolls", Some(&self.rolls), Some(&actual.rolls));
        rolls.or_else(|| difference("health", Some(&self.health), Some(&actual.health))).map_or(Ok(()), Err)
    }

    fn give_orders(&self, matchup: &Matchup, state: &State, orders: &mut Orders) -> Result<(), String> {
        for side in Side::BOTH {
            let (given, packed_slots) = (&self.orders[side], matchup.everyone.on(side));
            if given.len() != packed_slots.size() {
                return Err(format!(
                    "side {} has {} entries in its orders, but needs {}",
                    side.number(),
                    given.len(),
                    packed_slots.size()
                ));
            }
            // Intentions, and the orders of the controlled, are not a player's to give.
            let is_players = |actor| state.control[actor].is_none() && !matchup.open.has(actor);
            for (actor, entries) in packed_slots.zip(given).filter(|&(actor, _)| is_players(actor)) {
                let refuse = |why: String| format!("character {} of side {} {why}", actor.index() + 1, side.number());
                if entries.len() > orders[actor].room() {
                    return Err(refuse(format!("has {} orders, but gets {}", entries.len(), orders[actor].room())));
                }
                for entry in entries {
                    orders[actor].push(entry.check(matchup, state, actor).map_err(refuse)?);
                }
            }
        }
        Ok(())
    }
}

impl OrderEntry {
    fn check(self, matchup: &Matchup, state: &State, actor: PackedSlot) -> Result<Order, String> {
        let chosen = matchup
            .moves(actor)
            .get(usize::from(self.skill))
            .ok_or_else(|| format!("has no skill at index {}", self.skill))?;
        if let Some(why) = matchup.certain_objection(state, actor, chosen) {
            return Err(format!(
                "cannot use {}, because of its {}",
                matchup.move_name(actor, self.skill),
                unusable(why)
            ));
        }
        let find = |index| {
            matchup
                .candidates(state, actor, chosen.target)
                .find(|packed| packed.index() == index && chosen.target.is_chosen())
        };
        let target = self
            .target
            .map(|index| find(index).ok_or_else(|| format!("cannot aim that skill at index {index}")))
            .transpose()?;
        Ok(Order { skill: self.skill, target })
    }
}
