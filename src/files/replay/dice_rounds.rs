//! Checking the rounds of a duel's or a melee's file against the rules.

use serde::{Deserialize, Serialize};

use super::common::{ReplayError, already_over, check_outcome};
use crate::report::count;
use crate::report::melee::{Names, round_lines};
use crate::rules::melee::{CrChange, Hand, Melee, MeleeState, Round};
use crate::rules::{Die, Outcome, Side, Stat};

/// A number that a file states. It may be any number, so that a program which lets CR go below 0,
/// or forgets to round down, is shown the arithmetic rather than a syntax error.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Stated(f64);

impl Stated {
    pub fn of(number: impl Into<f64>) -> Self {
        Self(number.into())
    }
}

impl Serialize for Stated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_i64(self.0 as i64) } else { serializer.serialize_f64(self.0) }
    }
}

/// A round as a file has it.
pub trait StatedRound {
    /// The dice of each fighter on a side.
    fn hands(&self, side: Side) -> &[Vec<i16>];
    /// What a fighter's dice came to, if the file has only that.
    fn sum(&self, _side: Side, _place: usize) -> Option<u32> {
        None
    }
    /// The first thing that it states which is not so in `round`.
    fn complaint(&self, round: &Round) -> Option<String>;
}

/// A CR that was changed by hand.
#[derive(Serialize, Deserialize)]
pub struct ChangeEntry {
    /// How many rounds had been fought.
    pub after_rounds: usize,
    #[serde(flatten)]
    pub change: CrChange,
}

/// A fighter's dice as a file has them.
pub fn faces(round: &Round, side: Side, place: usize) -> Vec<i16> {
    round.rolls(side, place).map(|die| die.get() as i16).collect()
}

/// Fights `melee` from the file's dice, stopping at the first round that the file has wrong.
pub fn check(
    mut melee: Melee,
    rounds: &[impl StatedRound],
    changes: &[ChangeEntry],
    outcome: Option<Outcome>,
) -> Result<Melee, ReplayError> {
    let (names, mut changes) = (Names::of(&melee.encounter), changes.iter().peekable());
    for fought in 0..=rounds.len() {
        let refusal = |complaint| ReplayError::Round { round: fought + 1, complaint };
        while let Some(entry) = changes.next_if(|entry| entry.after_rounds == fought) {
            melee.change_cr(entry.change).map_err(|error| refusal(error.to_string()))?;
        }
        if let Some(stated) = rounds.get(fought) {
            melee.rounds.push(check_round(stated, &melee.end(), &names).map_err(refusal)?);
        }
    }
    if let Some(ChangeEntry { after_rounds, .. }) = changes.next() {
        let reason = format!("the change with after_rounds {after_rounds} is out of order, or after the last round");
        return Err(ReplayError::Malformed(reason));
    }
    let actual = melee.end().outcome().unwrap_or(Outcome::Undecided);
    Ok(Melee { outcome: check_outcome(outcome, actual)?, ..melee })
}

fn check_round(stated: &impl StatedRound, state: &MeleeState, names: &Names) -> Result<Round, String> {
    if let Some(outcome) = state.outcome() {
        return Err(already_over(outcome));
    }
    let mut checked = [Vec::new(), Vec::new()];
    for side in Side::BOTH {
        let (hands, troop) = (stated.hands(side), &state.sides[side]);
        if hands.len() != troop.len() {
            let lists = count(hands.len(), "list", "lists");
            return Err(format!(
                "side {} has {lists} of dice, but needs {}, with [] for the fallen",
                side.number(),
                troop.len()
            ));
        }
        for (place, (fighter, name)) in troop.iter().zip(names.on(side, state.fight)).enumerate() {
            let (hand, mut dice) = (&hands[place], Vec::new());
            if let Some(sum) = stated.sum(side, place).filter(|_| hand.is_empty()) {
                checked[side].push(state.hand_of_sum(sum, fighter.pool()).map_err(|error| format!("{name}: {error}"))?);
                continue;
            }
            if hand.len() != fighter.pool() as usize {
                let rolled = count(hand.len(), "die", "dice");
                return Err(format!("{name} has {rolled} in the file, but should roll {}", fighter.pool()));
            }
            for &face in hand {
                let die = u32::try_from(face).ok().and_then(|face| Die::new(face).ok());
                dice.push(die.ok_or_else(|| format!("{name} rolls a {face}, but a die shows 1 to 6"))?);
            }
            let hand = Hand::new(&dice);
            if let Some(sum) = stated.sum(side, place).filter(|&sum| sum != hand.sum) {
                return Err(format!("the file has {sum} as the sum of {name}'s dice, but they come to {}", hand.sum));
            }
            checked[side].push(hand);
        }
    }
    let round = state.settle_hands(checked);
    match stated.complaint(&round) {
        Some(complaint) => {
            Err(format!("{complaint}. The round should be:\n  {}", round_lines(&round, names).join("\n  ")))
        }
        None => Ok(round),
    }
}
