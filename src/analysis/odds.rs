//! The odds of a duel: exact within a budget of work, and simulated beyond it.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::exact::{self, Budget, Detail, Endings, Stop};
use super::simulate::{BATCH, Counts, Simulator};
use super::{Cancelled, Chance, Progress, Question};
use crate::rules::duel::{DuelState, HouseRule, HouseRules, Stats};
use crate::rules::melee::MeleeState;
use crate::rules::{Die, ROUND_LIMIT, Seed, Side, Stat};

/// How the odds were found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// Solved, to within 1e-9.
    Exact,
    /// Counted over many battles.
    #[non_exhaustive]
    Simulated {
        /// How many.
        battles: u64,
        /// The 95% margin of error of the chances.
        margin: f64,
        /// The share that met the safety stop, and so counts towards no outcome.
        undecided: f64,
        /// The seed that they came from.
        seed: Seed,
    },
}

/// The chance of each outcome of a duel or a melee, from 0 to 1, and its mean length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// The first side wins.
    pub first: f64,
    /// The second side wins.
    pub second: f64,
    /// Both fall together.
    pub draw: f64,
    /// Neither can ever hurt the other.
    pub stalemate: f64,
    /// The expected number of rounds.
    pub mean_rounds: f64,
    /// How these were found.
    pub method: Method,
    /// Whether each side can fall at all, which a chance too small for an `f64` does not tell.
    pub(crate) can_fall: [bool; 2],
}

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// For the exact solver, in units of roughly a nanosecond. Simulation then gets a quarter as much.
    pub work: u64,
    /// For simulation.
    pub seed: Seed,
    pub most_battles: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { work: 1_000_000_000, seed: Seed(1), most_battles: 1_000_000 }
    }
}

impl Effort {
    /// The usual effort with a fraction of the work, for a question that is asked many times.
    pub fn divided_by(parts: u64) -> Self {
        Self { work: Self::default().work / parts, ..Self::default() }
    }
}

impl Odds {
    /// The odds of a duel. They are exact unless that would take over about a second or 256 MB.
    /// Either way, every machine gives the same answer.
    pub fn of(fighters: [Stats; 2], rules: HouseRules) -> Self {
        Progress::unwatched(|progress| Self::at(&DuelState::new(fighters, rules), Effort::default(), progress))
    }

    /// The odds counted over `battles` duels, on all cores.
    pub fn simulated(fighters: [Stats; 2], rules: HouseRules, battles: NonZeroU64, seed: Seed) -> Self {
        Progress::unwatched(|progress| Self::counted(&DuelState::new(fighters, rules), battles.get(), seed, progress))
    }

    /// The chance that `side` wins.
    pub fn of_win(&self, side: Side) -> f64 {
        [self.first, self.second][side]
    }

    /// [`Self::of_win`], and whether it is a certainty.
    pub(crate) fn chance_of_win(&self, side: Side) -> Chance {
        if !self.can_fall[side.other()] {
            Chance::Impossible
        } else if !self.can_fall[side] && self.stalemate == 0.0 && self.undecided() == 0.0 {
            Chance::Certain
        } else {
            self.chance(self.of_win(side))
        }
    }

    /// One of these odds' shares, with the size of the sample that it came from.
    pub(crate) fn chance(&self, share: f64) -> Chance {
        Chance::from_tries(share, self.battles())
    }

    /// How many were simulated; `None` if the odds are exact.
    pub(crate) fn battles(&self) -> Option<u64> {
        if let Method::Simulated { battles, .. } = self.method { Some(battles) } else { None }
    }

    /// The odds of a duel that has reached `state`.
    pub(crate) fn at(state: &DuelState, effort: Effort, progress: &Progress) -> Result<Self, Cancelled> {
        Self::with_cost(state, effort, progress).map(|(odds, _)| odds)
    }

    /// Like [`Self::at`] and much quicker for a large duel, but exact odds come with no mean length: it is NaN.
    pub(crate) fn without_length(state: &DuelState, effort: Effort, progress: &Progress) -> Result<Self, Cancelled> {
        Ok(match exactly(state, Detail::Winner, &mut Budget::new(effort.work, progress))? {
            Some(endings) => Self { mean_rounds: f64::NAN, ..Self::new(state, &endings, Method::Exact) },
            None => Self::of_counts(state, &affordable_counts(state, effort, progress)?, effort.seed).0,
        })
    }

    /// Like [`Self::at`], with the work that the solver used.
    pub(crate) fn with_cost(state: &DuelState, effort: Effort, progress: &Progress) -> Result<(Self, u64), Cancelled> {
        let mut budget = Budget::new(effort.work, progress);
        Ok(match exactly(state, Detail::Endings, &mut budget)? {
            Some(endings) => (Self::new(state, &endings, Method::Exact), effort.work - budget.work),
            None => (Self::of_counts(state, &affordable_counts(state, effort, progress)?, effort.seed).0, effort.work),
        })
    }

    pub(crate) fn counted(state: &DuelState, battles: u64, seed: Seed, progress: &Progress) -> Result<Self, Cancelled> {
        progress.expect(battles);
        Ok(Self::of_counts(state, &Simulator::new(state, seed).run(battles, progress)?, seed).0)
    }

    /// The share of simulated duels that never finished.
    pub(crate) fn undecided(&self) -> f64 {
        match self.method {
            Method::Exact => 0.0,
            Method::Simulated { undecided, .. } => undecided,
        }
    }

    /// Whether so many duels met the safety stop that the chances mean little.
    pub(crate) fn is_too_long_to_tell(&self) -> bool {
        self.undecided() > 0.05
    }

    fn new(state: &DuelState, endings: &Endings, method: Method) -> Self {
        let [first, second] = endings.cr_left.each_ref().map(|chances| chances.iter().sum::<f64>() + 0.0);
        let Endings { draw, stalemate, mean_rounds, .. } = *endings;
        // Rounding leaves the exact total a hair off 1.
        let total = if method == Method::Exact { first + second + draw + stalemate } else { 1.0 };
        let can_fall = Side::BOTH.map(|side| [second, first][side] + draw > 0.0 || can_fall(state, side));
        let [first, second, draw, stalemate] = [first, second, draw, stalemate].map(|chance| (chance / total).min(1.0));
        Self { first, second, draw, stalemate, mean_rounds, method, can_fall }
    }

    fn of_counts(state: &DuelState, counts: &Counts, seed: Seed) -> (Self, Endings) {
        let battles = counts.battles();
        let share = |count: u64| count as f64 / battles as f64;
        let wins = counts.cr_left.each_ref().map(|counts| counts.iter().sum::<u64>());
        let endings = Endings {
            cr_left: counts.cr_left.each_ref().map(|counts| counts.iter().copied().map(share).collect()),
            draw: share(counts.draw),
            stalemate: share(counts.stalemate),
            mean_rounds: share(counts.rounds()),
        };
        let margin = margin(wins[0], battles).max(margin(wins[1], battles));
        let method = Method::Simulated { battles, margin, undecided: share(counts.undecided), seed };
        (Self { first: share(wins[0]), second: share(wins[1]), ..Self::new(state, &endings, method) }, endings)
    }
}

/// The 95% margin of a share, by Agresti and Coull's method, which stays honest at 0 and 1.
pub fn margin(count: u64, out_of: u64) -> f64 {
    let (trials, share) = (out_of as f64 + 4.0, (count as f64 + 2.0) / (out_of as f64 + 4.0));
    1.96 * (share * (1.0 - share) / trials).sqrt()
}

fn exactly(state: &DuelState, detail: Detail, budget: &mut Budget) -> Result<Option<Endings>, Cancelled> {
    if state.is_stalemate() {
        return Ok(Some(Endings { stalemate: 1.0, ..Endings::default() }));
    }
    match exact::solve(state, detail, budget) {
        Ok(endings) => Ok(Some(endings)),
        Err(Stop::TooBig) => Ok(None),
        Err(Stop::Cancelled) => Err(Cancelled),
    }
}

/// As many simulated duels as the effort pays for, judged by the length of the first few.
fn affordable_counts(state: &DuelState, effort: Effort, progress: &Progress) -> Result<Counts, Cancelled> {
    const PILOT: u64 = 16;
    let simulator = Simulator::new(state, effort.seed);
    let cost = (simulator.run(PILOT, &progress.uncounted())?.rounds() / PILOT + 2) * simulator.round_cost();
    simulator.run((effort.work / 4 / cost).min(effort.most_battles).max(BATCH), &progress.uncounted())
}

/// Whether `side` falls if it rolls only ones against only sixes.
fn can_fall(state: &DuelState, side: Side) -> bool {
    // Under both of these, being hurt a little can pay off later, so the worst dice prove nothing.
    if state.rules.has(HouseRule::Rage) && state.rules.has(HouseRule::Fatigue) {
        return true;
    }
    let (mut state, mut unchanged) = (*state, 0);
    while state.fighters.iter().all(|fighter| fighter.is_standing()) && unchanged <= MeleeState::FATIGUE_AFTER {
        let face = |roller: Side| Die(if roller == side { Die::MIN } else { Die::MAX });
        let after =
            state.settle(Side::BOTH.map(|roller| vec![face(roller); state.fighters[roller].dice.get() as usize])).after;
        unchanged = if after.fighters == state.fighters { unchanged + 1 } else { 0 };
        state = after;
    }
    !state.fighters[side].is_standing()
}

/// The chance of each whole number from 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Spread {
    pub chances: Vec<f64>,
    /// How many duels were simulated; `None` if the chances are exact.
    pub battles: Option<u64>,
}

/// The odds of a duel with its distributions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OddsWithDistributions {
    pub odds: Odds,
    /// Its long tail is cut, so the chances may add up to less than 1.
    pub lengths: Spread,
    /// For each side, winning with each CR left.
    pub cr_left: [Vec<f64>; 2],
}

impl OddsWithDistributions {
    const MOST_ROUNDS: usize = 600;

    /// The chance that the duel lasts a number of rounds in `rounds`.
    pub fn chance_of_length(&self, rounds: RangeInclusive<usize>) -> Chance {
        self.chance_within(&self.lengths.chances, rounds, self.lengths.battles, true)
    }

    /// The chance that `side` wins with a CR in `left`.
    pub fn chance_of_cr_left(&self, side: Side, left: RangeInclusive<usize>) -> Chance {
        match self.odds.chance_of_win(side) {
            Chance::Impossible => Chance::Impossible,
            win => self.chance_within(&self.cr_left[side], left, self.odds.battles(), win == Chance::Certain),
        }
    }

    fn chance_within(
        &self,
        chances: &[f64],
        range: RangeInclusive<usize>,
        battles: Option<u64>,
        is_complete: bool,
    ) -> Chance {
        let inside: f64 = chances.iter().take(range.end().saturating_add(1)).skip(*range.start()).sum();
        let has_no_others = chances.iter().enumerate().all(|(value, &chance)| chance == 0.0 || range.contains(&value));
        let is_one_sided = self.odds.can_fall != [true; 2];
        if is_complete && battles.is_none() && is_one_sided && has_no_others && inside > 1.0 - 1e-12 {
            Chance::Certain
        } else {
            Chance::from_tries(inside, battles)
        }
    }

    pub fn of(state: &DuelState, effort: Effort, progress: &Progress) -> Result<Self, Cancelled> {
        let counted_lengths = |counts: &Counts| {
            let battles = counts.battles() as f64;
            let mut chances: Vec<_> = counts.lengths.iter().map(|&count| count as f64 / battles).collect();
            chances.truncate(ROUND_LIMIT as usize);
            Spread { chances, battles: Some(counts.battles()) }
        };
        let Some(endings) = exactly(state, Detail::Endings, &mut Budget::new(effort.work, progress))? else {
            let counts = affordable_counts(state, effort, progress)?;
            let (odds, endings) = Odds::of_counts(state, &counts, effort.seed);
            return Ok(Self { odds, lengths: counted_lengths(&counts), cr_left: endings.cr_left });
        };
        let lengths = match exact::lengths(state, Self::MOST_ROUNDS, &mut Budget::new(effort.work, progress)) {
            Ok(chances) if chances.len() > Self::MOST_ROUNDS || chances.iter().sum::<f64>() > 0.99 => {
                Spread { chances, battles: None }
            }
            _ => counted_lengths(&affordable_counts(state, effort, progress)?),
        };
        Ok(Self { odds: Odds::new(state, &endings, Method::Exact), lengths, cr_left: endings.cr_left })
    }
}

/// Asks for the odds of a duel, with its distributions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DistributionsOf(pub DuelState);

impl Question for DistributionsOf {
    type Answer = OddsWithDistributions;
    const DOING: &'static str = "working out a match-up";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        OddsWithDistributions::of(&self.0, Effort::default(), progress)
    }
}
