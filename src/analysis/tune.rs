//! What each stat is worth, and the changes that bring a duel to a wanted chance.

use std::collections::BTreeMap;

use rayon::prelude::*;

use serde::{Deserialize, Serialize};

use super::search::{Found, bisect, growing, stride_and_bisect};
use super::{Cancelled, Effort, Odds, Progress, Question};
use crate::rules::duel::{Armor, AttackDice, CombatRating, DuelState, HouseRules, Stats};
use crate::rules::{Side, Stat};

/// A stat that can be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DuelStat {
    Cr,
    Armor,
    Dice,
}

impl DuelStat {
    pub const ALL: [Self; 3] = [Self::Cr, Self::Armor, Self::Dice];

    pub fn label(self) -> &'static str {
        match self {
            Self::Cr => "CR",
            Self::Armor => "armor",
            Self::Dice => "dice",
        }
    }

    pub fn of(self, stats: Stats) -> u32 {
        [stats.cr.get(), stats.armor.get(), stats.dice.get()][self as usize]
    }

    fn limits(self) -> [u32; 2] {
        [[CombatRating::MIN, CombatRating::MAX], [Armor::MIN, Armor::MAX], [AttackDice::MIN, AttackDice::MAX]]
            [self as usize]
    }

    /// `stats` with this one set; `None` if that is out of range.
    pub fn set(self, stats: Stats, value: u32) -> Option<Stats> {
        Some(match self {
            Self::Cr => Stats { cr: CombatRating::new(value).ok()?, ..stats },
            Self::Armor => Stats { armor: Armor::new(value).ok()?, ..stats },
            Self::Dice => Stats { dice: AttackDice::new(value).ok()?, ..stats },
        })
    }

    fn shift(self, stats: Stats, by: i32) -> Option<Stats> {
        self.set(stats, self.of(stats).checked_add_signed(by)?)
    }
}

/// Asks for a duel's odds with one more point of each side's each stat. They are `None` at the stat's limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OneMoreOfEachStat(pub DuelState);

impl Question for OneMoreOfEachStat {
    type Answer = Vec<(Side, DuelStat, Option<Odds>)>;
    const DOING: &'static str = "working out what each stat is worth";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let raise = |(side, stat): (Side, DuelStat)| {
            let raised = stat.shift(self.0.fighters[side], 1).map(|stats| {
                let mut state = self.0;
                state.fighters[side] = stats;
                Odds::at(&state, Effort::default(), progress)
            });
            Ok((side, stat, raised.transpose()?))
        };
        let all: Vec<_> = Side::BOTH.into_iter().flat_map(|side| DuelStat::ALL.map(|stat| (side, stat))).collect();
        all.into_par_iter().map(raise).collect()
    }
}

/// What is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// The first is the one to change.
    pub fighters: [Stats; 2],
    pub rules: HouseRules,
    /// The first fighter's chance of winning.
    pub target: f64,
    /// The stats that are not locked.
    pub tunable: Vec<DuelStat>,
}

/// New stats for the first fighter, and the odds that they give.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Suggestion {
    pub stats: Stats,
    pub odds: Odds,
}

/// The best values of one stat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub stat: DuelStat,
    /// Closest first, then smallest change.
    pub best: Vec<Suggestion>,
    /// The neighbouring values between which the chance passes the target, if it does.
    pub straddle: Option<[Suggestion; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advice {
    pub sweeps: Vec<Sweep>,
    /// Changes to several stats that reach the target, smallest first.
    pub combinations: Vec<Suggestion>,
}

impl Goal {
    /// A chance this close to the target has reached it.
    pub const TOLERANCE: f64 = 0.01;
    /// Work below which a duel is cheap enough to try hundreds of variations of.
    const CHEAP: u64 = 3_000_000;

    /// A duel too big to solve is simulated to within half the tolerance, and no further.
    fn effort() -> Effort {
        Effort { most_battles: 40_000, ..Effort::default() }
    }

    pub fn is_reached_by(&self, suggestion: &Suggestion) -> bool {
        (suggestion.odds.first - self.target).abs() <= Self::TOLERANCE
    }

    /// The number of points changed.
    pub fn change(&self, suggestion: &Suggestion) -> u32 {
        DuelStat::ALL
            .into_iter()
            .map(|stat| stat.of(suggestion.stats).abs_diff(stat.of(self.fighters[Side::First])))
            .sum()
    }

    /// Orders suggestions by closeness, to the solver's precision, and then by the size of the change.
    pub fn rank(&self, suggestion: &Suggestion) -> (u64, u32) {
        (self.miss(&suggestion.odds), self.change(suggestion))
    }

    fn miss(&self, odds: &Odds) -> u64 {
        if odds.is_too_long_to_tell() { u64::MAX } else { ((odds.first - self.target).abs() * 1e9).round() as u64 }
    }

    pub fn advise(&self, progress: &Progress) -> Result<Advice, Cancelled> {
        let (_, cost) = Odds::with_cost(&DuelState::new(self.fighters, self.rules), Self::effort(), progress)?;
        let own = self.fighters[Side::First];
        // Small changes to the coarser stats, each finished off with the finest.
        let mut bases = vec![own];
        for stat in self.tunable.iter().skip(1).filter(|_| cost < 10 * Self::CHEAP) {
            bases = bases.iter().flat_map(|&base| (-2..=2).filter_map(move |by| stat.shift(base, by))).collect();
        }
        bases.retain(|&base| base != own);
        progress.expect((self.tunable.len() * Search::USUAL_TRIES) as u64);

        let sweep = |base: Stats, stat: DuelStat, thorough: bool| {
            Search { goal: self, base, stat, thorough, tried: BTreeMap::new(), progress }.run(cost < Self::CHEAP)
        };
        let sweeps = self.tunable.par_iter().map(|&stat| sweep(own, stat, true)).collect::<Result<_, _>>()?;
        let finished: Vec<_> =
            bases.par_iter().map(|&base| sweep(base, self.tunable[0], false)).collect::<Result<_, _>>()?;
        let changes_several =
            |it: &Suggestion| DuelStat::ALL.into_iter().filter(|stat| stat.of(it.stats) != stat.of(own)).count() > 1;
        let mut combinations: Vec<_> = finished
            .into_iter()
            .flat_map(|sweep| sweep.best)
            .filter(|it| self.is_reached_by(it) && changes_several(it))
            .collect();
        combinations.sort_by_key(|it| (self.change(it), self.miss(&it.odds)));
        combinations.truncate(3);
        Ok(Advice { sweeps, combinations })
    }

    /// Gives each suggestion its mean length, which [`Self::advise`] leaves out to save time.
    fn add_lengths(&self, advice: &mut Advice, progress: &Progress) -> Result<(), Cancelled> {
        let of_sweeps =
            advice.sweeps.iter_mut().flat_map(|it| it.best.iter_mut().chain(it.straddle.iter_mut().flatten()));
        let lacking: Vec<_> =
            of_sweeps.chain(&mut advice.combinations).filter(|it| it.odds.mean_rounds.is_nan()).collect();
        lacking.into_par_iter().try_for_each(|it| {
            it.odds.mean_rounds = Odds::at(&self.duel_with(it.stats), Self::effort(), progress)?.mean_rounds;
            Ok(())
        })
    }

    fn duel_with(&self, stats: Stats) -> DuelState {
        DuelState::new([stats, self.fighters[Side::Second]], self.rules)
    }
}

impl Question for Goal {
    type Answer = Advice;
    const DOING: &'static str = "looking for a fair change";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let mut advice = self.advise(progress)?;
        self.add_lengths(&mut advice, progress)?;
        Ok(advice)
    }
}

/// The search along one stat.
struct Search<'a> {
    goal: &'a Goal,
    base: Stats,
    stat: DuelStat,
    /// Otherwise it stays near the starting value.
    thorough: bool,
    tried: BTreeMap<u32, Suggestion>,
    progress: &'a Progress,
}

impl Search<'_> {
    const USUAL_TRIES: usize = 16;

    fn odds(&mut self, value: u32) -> Result<Odds, Cancelled> {
        if let Some(known) = self.tried.get(&value) {
            return Ok(known.odds);
        }
        let stats = self.stat.set(self.base, value).unwrap_or(self.base);
        let odds = Odds::without_length(&self.goal.duel_with(stats), Goal::effort(), self.progress)?;
        self.tried.insert(value, Suggestion { stats, odds });
        if self.thorough && self.tried.len() < Self::USUAL_TRIES {
            self.progress.advance(1);
        }
        Ok(odds)
    }

    /// More of a stat nearly always helps, so this strides out in doubling steps and then bisects.
    /// Under `fatigue` armor can hurt, so when it `is_cheap` every nearby value is tried as well.
    fn run(mut self, is_cheap: bool) -> Result<Sweep, Cancelled> {
        let (goal, start, [least, most]) = (self.goal, self.stat.of(self.base), self.stat.limits());
        let goes_up = self.odds(start)?.first < goal.target;
        let has_passed =
            |odds: &Odds| if goes_up { odds.first >= goal.target - 5e-10 } else { odds.first <= goal.target + 5e-10 };
        let (origin, step) = ((start as i32, self.odds(start)?), if goes_up { 1 } else { -1 });
        let strides = [step].into_iter().chain(growing(step, 2)).take(if self.thorough { 15 } else { 6 });
        let found = match stride_and_bisect(
            origin,
            strides,
            least as i32..=most as i32,
            |value| self.odds(value as u32),
            has_passed,
        )? {
            Found::Crossing([_, (value, _)]) => Some(value as u32),
            Found::Limit(_) => None,
        };

        // Where the chance has levelled off, the smallest change that gets as close is the one wanted.
        let closest = self
            .tried
            .iter()
            .min_by_key(|(_, it)| goal.rank(it))
            .map_or(origin, |(&value, it)| (value as i32, it.odds));
        let is_as_close = |odds: &Odds| goal.miss(odds) <= goal.miss(&closest.1);
        let centre = match found {
            Some(value) => value,
            None => bisect([origin, closest], |value| self.odds(value as u32), is_as_close)?[1].0 as u32,
        };
        if self.thorough {
            let around = |value: u32, reach: u32| value.saturating_sub(reach).max(least)..=(value + reach).min(most);
            for value in
                around(centre, 1).chain(around(start, if is_cheap && self.stat == DuelStat::Armor { 24 } else { 0 }))
            {
                self.odds(value)?;
            }
            // Where more is always better, a value is among the best three only if its neighbour is among the best two.
            for value in around(centre, 2).filter(|value| value.abs_diff(centre) == 2) {
                let neighbour = goal.miss(&self.odds(value.midpoint(centre))?);
                if self.stat == DuelStat::Armor
                    || self.tried.values().filter(|it| goal.miss(&it.odds) < neighbour).count() < 2
                {
                    self.odds(value)?;
                }
            }
        }

        let below = found.and_then(|value| if goes_up { value.checked_sub(1) } else { Some(value) });
        let straddle = below.and_then(|below| Some([*self.tried.get(&below)?, *self.tried.get(&(below + 1))?]));
        let mut best: Vec<_> = self.tried.into_values().filter(|it| !it.odds.is_too_long_to_tell()).collect();
        best.sort_by_key(|it| goal.rank(it));
        best.truncate(3);
        Ok(Sweep { stat: self.stat, best, straddle })
    }
}
