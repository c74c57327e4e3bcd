//! How the odds moved in the course of a battle.

use rayon::prelude::*;

use serde::{Deserialize, Serialize};

use super::computer::Level;
use super::melee::EncounterState;
use super::party::{Sampling, Trial};
use super::rulebook::live;
use super::{Cancelled, Chance, Effort, MeleeOdds, Method, Progress, Question};
use crate::rules::Side;
use crate::rules::melee::{Encounter, HouseRule, MeleeState, Troop};
use crate::rules::party::{Matchup, State};
use crate::rules::rulebook::{self, Selection};

/// The first side's and the second's chance of winning after some of the rounds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Story {
    /// By the number of rounds fought, rising. A long duel has a point only every so often.
    pub points: Vec<(usize, [Chance; 2])>,
    pub is_simulated: bool,
}

/// The stretch of a duel that did most for its winner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    /// The first and last round of it, which differ only in a long duel.
    pub rounds: [usize; 2],
    /// The winner's chance before and after.
    pub chances: [Chance; 2],
}

impl Story {
    const MOST_POINTS: usize = 100;

    pub fn extend(&mut self, more: Self) {
        self.points.extend(more.points);
        self.is_simulated |= more.is_simulated;
    }

    /// The points that give nothing away once `rounds` have been shown.
    pub fn until(&self, rounds: usize) -> &[(usize, [Chance; 2])] {
        &self.points[..self.points.partition_point(|&(round, _)| round <= rounds)]
    }

    /// Where the winner's chance rose most.
    pub fn turning_point(&self, winner: Side) -> Option<TurningPoint> {
        let turns = self.points.windows(2).map(|pair| TurningPoint {
            rounds: [pair[0].0 + 1, pair[1].0],
            chances: [pair[0].1[winner], pair[1].1[winner]],
        });
        let gain = |turn: &TurningPoint| turn.chances[1].share() - turn.chances[0].share();
        turns.max_by(|one, other| gain(one).total_cmp(&gain(other))).filter(|turn| gain(turn) > 1e-9)
    }
}

/// Asks for the story of consecutive states of a melee.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeleeStory {
    pub encounter: Encounter,
    /// How many rounds came before the first of them.
    pub rounds_before: usize,
    pub states: Vec<MeleeState>,
}

impl Question for MeleeStory {
    type Answer = Story;
    const DOING: &'static str = "working out the chances of a duel";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let Self { encounter, rounds_before, states } = self;
        // While nothing that matters changes, neither do the odds: only the two ends of such a stretch need a point.
        let is_same = |one: &MeleeState, other: &MeleeState| {
            (one.sides, one.fight) == (other.sides, other.fight)
                && (one.bloodless == other.bloodless || !one.rules.has(HouseRule::Fatigue))
        };
        let is_lull = |at: usize| {
            at > 0
                && states.get(at + 1).is_some_and(|next| is_same(next, &states[at]) && is_same(next, &states[at - 1]))
        };
        let telling: Vec<_> = (0..states.len()).filter(|&at| !is_lull(at) || states[at].can_rage()).collect();
        let stride = telling.len().div_ceil(Story::MOST_POINTS).max(1);
        let is_chosen = |&(index, _): &(usize, &usize)| index % stride == 0 || index + 1 == telling.len();
        let chosen: Vec<_> = telling.iter().enumerate().filter(is_chosen).map(|(_, &at)| at).collect();

        let full = Effort::default();
        // A group's solver is slow to give up, and the line has to keep up with the stage.
        let most_work = if encounter.as_pair().is_some() { full.work } else { full.work / 25 };
        let effort = Effort { work: most_work.min(8 * most_work / chosen.len().max(1) as u64), ..full };
        let point = |&at: &usize| {
            let standing = states[at].sides.each_ref().map(Troop::is_standing);
            let (chances, is_simulated) = if standing == [true; 2] {
                let odds = MeleeOdds::at(&EncounterState::at(encounter, states[at]), effort, progress)?.overall;
                (
                    (!odds.is_too_long_to_tell()).then(|| Side::BOTH.map(|side| odds.chance_of_win(side))),
                    odds.method != Method::Exact,
                )
            } else {
                (Some(standing.map(|stands| if stands { Chance::Certain } else { Chance::Impossible })), false)
            };
            Ok((chances.map(|chances| (rounds_before + at, chances)), is_simulated))
        };
        let points: Vec<_> = chosen.par_iter().map(point).collect::<Result<_, _>>()?;
        Ok(Story {
            is_simulated: points.iter().any(|(_, it)| *it),
            points: points.into_iter().filter_map(|(point, _)| point).collect(),
        })
    }
}

/// Asks for the story of consecutive states of a party battle, if both sides were to play well from each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartyStory {
    pub matchup: Matchup,
    pub states: Vec<State>,
}

impl Question for PartyStory {
    type Answer = Story;
    const DOING: &'static str = "working out the chances of a party battle";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        /// Where battles are very long, fewer are played for each point.
        const ROUNDS_FOR_EACH_POINT: f64 = 300_000.0;
        const PILOT_BATTLES: u32 = 20;
        let Self { matchup, states } = self;
        let trial = |battles| Trial { matchup: matchup.clone(), sampling: Sampling { battles, ..Sampling::AS_PLAYED } };
        let length = trial(PILOT_BATTLES).odds(progress)?.series.mean_rounds();
        let trial = trial(((ROUNDS_FOR_EACH_POINT / length) as u32).clamp(PILOT_BATTLES, Sampling::AS_PLAYED.battles));
        let point = |state: &State| {
            let chances = match state.outcome() {
                Some(outcome) => Side::BOTH.map(|side| Chance::exactly((outcome.winner() == Some(side)).into(), 1)),
                None => trial.odds_from(*state, progress).map(|odds| Side::BOTH.map(|side| odds.win(side)))?,
            };
            Ok((state.rounds as usize, chances))
        };
        Ok(Story { points: latest_and_some(states).map(point).collect::<Result<_, _>>()?, is_simulated: true })
    }
}

/// The same under a rulebook, with each side played at its level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulebookStory {
    pub selection: Selection,
    pub levels: [Level; 2],
    pub states: Vec<rulebook::State>,
}

impl Question for RulebookStory {
    type Answer = Story;
    const DOING: &'static str = PartyStory::DOING;

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let mut points = Vec::new();
        for state in latest_and_some(&self.states) {
            let chances = match state.outcome().winner() {
                Some(winner) => Some(Side::BOTH.map(|side| Chance::exactly((winner == side).into(), 1))),
                None => live::chances(&self.selection, self.levels, state, progress)?,
            };
            points.extend(chances.map(|chances| (state.rounds as usize, chances)));
        }
        Ok(Story { points, is_simulated: true })
    }
}

/// As many states as a story has room for, counted from the end so that the latest is among them.
fn latest_and_some<T>(states: &[T]) -> impl Iterator<Item = &T> {
    states.iter().rev().step_by(states.len().div_ceil(Story::MOST_POINTS).max(1)).rev()
}
