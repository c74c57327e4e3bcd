//! The odds of a melee: exact within a budget of work, and simulated beyond it.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::encounter_state::EncounterState;
use super::tally::Tally;
use super::{exact, simulate};
use crate::analysis::exact::{Budget, Stop};
use crate::analysis::simulate::BATCH;
use crate::analysis::{Cancelled, Chance, Effort, Method, Odds, Progress, margin};
use crate::rules::melee::Encounter;
use crate::rules::{Outcome, Seed, Side};

/// The odds of an encounter. Chances are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeleeOdds {
    /// The chance of each outcome, the mean length of all the fights together, and how these were found.
    pub overall: Odds,
    /// The party wins, and none of it falls.
    pub flawless: f64,
    /// Each of the party's chance of falling, in line-up order.
    pub falls: Vec<f64>,
    /// Where it goes wrong, for each fight.
    pub fights: Vec<FightOdds>,
    /// Whether a chance of 0 means impossible.
    is_complete: bool,
}

/// What can go wrong in one fight of an encounter. Both are chances from the start, not given that it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FightOdds {
    /// The encounter ends here without a win.
    pub not_won: f64,
    /// The first of the party to fall does so here.
    pub first_fall: f64,
}

impl MeleeOdds {
    /// Enough to be within 1 point.
    const BATTLES: u64 = 10_000;

    /// The odds of an encounter. They are exact unless it has too many states, and then good to 1 point unless it
    /// is also very long. Either way, every machine gives the same answer.
    pub fn of(encounter: &Encounter) -> Self {
        Progress::unwatched(|progress| Self::at(&EncounterState::of(encounter), Effort::default(), progress))
    }

    /// The odds counted over `battles` melees, on all cores.
    pub fn simulated(encounter: &Encounter, battles: NonZeroU64, seed: Seed) -> Self {
        Progress::unwatched(|progress| Self::counted(&EncounterState::of(encounter), battles.get(), seed, progress))
    }

    pub(crate) fn at(encounter_state: &EncounterState, effort: Effort, progress: &Progress) -> Result<Self, Cancelled> {
        /// With more states than this, only a fight that is over in a round or two can be solved.
        const TOO_MANY_STATES: f64 = 1e8;
        const BRIEF_ROUNDS: f64 = 3.0;
        if let Some(duel) = encounter_state.as_duel() {
            return Ok(Self::of_duel(Odds::at(&duel, effort, progress)?));
        }
        let work = match exact::most_states(encounter_state) {
            ..TOO_MANY_STATES => effort.work,
            _ if rough_length(encounter_state, effort, progress)? < BRIEF_ROUNDS => effort.work / 50,
            _ => return Self::estimate(encounter_state, effort, progress),
        };
        match exact::solve(encounter_state, &mut Budget::new(work, progress)) {
            Ok(solution) => Ok(Self::new(encounter_state, &solution.tally, Method::Exact, solution.is_complete)),
            Err(Stop::Cancelled) => Err(Cancelled),
            Err(Stop::TooBig) => Self::estimate(encounter_state, effort, progress),
        }
    }

    /// From as many simulated melees as the effort pays for, judged by the length of the first few.
    pub(crate) fn estimate(
        encounter_state: &EncounterState,
        effort: Effort,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let rounds = rough_length(encounter_state, effort, progress)? as u64;
        let affordable = effort.work / 2 / ((rounds + 2) * simulate::round_cost(encounter_state));
        let battles = affordable.min(effort.most_battles).clamp(BATCH, Self::BATTLES);
        Self::counted(encounter_state, battles, effort.seed, &progress.uncounted())
    }

    pub(crate) fn counted(
        encounter_state: &EncounterState,
        battles: u64,
        seed: Seed,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        if let Some(duel) = encounter_state.as_duel() {
            return Odds::counted(&duel, battles, seed, progress).map(Self::of_duel);
        }
        progress.expect(battles);
        let tally = simulate::run(encounter_state, battles, seed, progress)?;
        let wins = [Outcome::First, Outcome::Second].map(|outcome| tally.of_outcome(outcome));
        let counts = wins.into_iter().chain([tally.flawless]).chain(tally.falls);
        let margin = counts.map(|count| margin(count as u64, battles)).fold(0.0, f64::max);
        let undecided = tally.of_outcome(Outcome::Undecided) / battles as f64;
        Ok(Self::new(encounter_state, &tally, Method::Simulated { battles, margin, undecided, seed }, false))
    }

    fn new(encounter_state: &EncounterState, tally: &Tally, method: Method, is_complete: bool) -> Self {
        // Rounding leaves an exact total a hair off 1.
        let share = |weight: f64| (weight / tally.total()).clamp(0.0, 1.0);
        let [first, second, draw, stalemate] = [Outcome::First, Outcome::Second, Outcome::Draw, Outcome::Stalemate]
            .map(|outcome| share(tally.of_outcome(outcome)));
        let can_fall = [second, first].map(|loss| loss + draw > 0.0 || !is_complete);
        let fights = tally.fights[..encounter_state.fights()].iter();
        Self {
            overall: Odds {
                first,
                second,
                draw,
                stalemate,
                mean_rounds: tally.rounds / tally.total(),
                method,
                can_fall,
            },
            flawless: share(tally.flawless),
            falls: tally.falls[..encounter_state.party.len()].iter().copied().map(share).collect(),
            fights: fights
                .map(|it| FightOdds { not_won: share(it.not_won), first_fall: share(it.entered_whole - it.left_whole) })
                .collect(),
            is_complete,
        }
    }

    pub(crate) fn of_duel(overall: Odds) -> Self {
        let falls = overall.second + overall.draw;
        let fight = FightOdds { not_won: falls + overall.stalemate + overall.undecided(), first_fall: falls };
        Self { overall, flawless: overall.first, falls: vec![falls], fights: vec![fight], is_complete: false }
    }

    /// One of these odds' chances, and whether it is a certainty.
    pub(crate) fn chance(&self, share: f64) -> Chance {
        let is_impossible = self.overall.method == Method::Exact && self.is_complete && share == 0.0;
        if is_impossible { Chance::Impossible } else { self.overall.chance(share) }
    }

    /// The chance that the party wins with nobody fallen, and whether it is a certainty.
    pub(crate) fn chance_of_flawless(&self) -> Chance {
        let nobody_can_fall = self.falls.iter().all(|&falls| self.chance(falls) == Chance::Impossible);
        if nobody_can_fall { self.overall.chance_of_win(Side::First) } else { self.chance(self.flawless) }
    }
}

/// The mean number of rounds in a few melees.
fn rough_length(encounter_state: &EncounterState, effort: Effort, progress: &Progress) -> Result<f64, Cancelled> {
    const PILOT: u64 = 16;
    Ok(simulate::run(encounter_state, PILOT, effort.seed, &progress.uncounted())?.rounds / PILOT as f64)
}
