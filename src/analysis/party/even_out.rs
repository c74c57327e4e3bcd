//! Changes that bring every team of a league near a mean score of a half.
//!
//! Each team has two scaling. They are turned together with the tactics already known, and then every pair
//! practises afresh and the league is played again, until that agrees.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::adjustment::{Adjustment, TunableStat};
use super::league::{Entrant, Fixtures, League};
use super::playable::Playable;
use super::stats::TeamStat;
use crate::analysis::computer::Level;
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Progress, Question};
use crate::rules::party::Team;
use crate::rules::{Seed, Side};

/// A team that [`Scaling`] can make stronger or weaker.
pub trait Scalable: Entrant {
    type Stat: Clone;

    /// Whether [`Scaling::dodge`] does anything to it.
    const HAS_DODGE: bool;

    /// The adjustments that make a difference to it, and the team with them made.
    fn scaled(&self, scaling: Scaling, settings: &Self::Settings) -> (Vec<Adjustment<Self::Stat>>, Self);
}

/// A league before and after.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "Fixtures<T>: Serialize + DeserializeOwned, T::Stat: Serialize + DeserializeOwned")]
pub struct EvenedLeague<T: Scalable = Team> {
    pub before: League,
    /// For each team.
    pub adjustments: Vec<Vec<Adjustment<T::Stat>>>,
    /// With the changed teams.
    pub fixtures: Fixtures<T>,
    pub after: League,
}

impl EvenedLeague {
    pub const MOST_TEAMS: usize = 12;
    /// The mean scores that count as even.
    pub const EVEN: RangeInclusive<f64> = 0.45..=0.55;
    /// The search goes on until every mean is this near a half.
    const AIM: f64 = 0.04;
    const ROUGH_PASSES: usize = 2;
    const MOST_PASSES: usize = 6;
}

impl<T: Scalable> EvenedLeague<T> {
    pub fn of(original: &Fixtures<T>, progress: &Progress) -> Result<Self, Cancelled> {
        const USUAL_PASSES: usize = 3;
        progress.expect(((1 + USUAL_PASSES) * original.pairs().len()) as u64);
        let before = original.play_expected(progress)?;
        let mut scaling = vec![Scaling::default(); original.teams.len()];
        let mut best = Self {
            adjustments: vec![Vec::new(); scaling.len()],
            fixtures: original.clone(),
            after: before.clone(),
            before,
        };
        let mut fixtures = original.clone();
        // Checking tactics takes many times as long as finding them, so the first passes get near without it.
        let is_checked =
            original.sampling.practice == Practice::Checked && original.sampling.levels.contains(&Level::Tactical);
        let rough_passes = if is_checked { EvenedLeague::ROUGH_PASSES } else { 0 };
        for pass in 0..EvenedLeague::MOST_PASSES {
            if best.after.worst_miss() <= EvenedLeague::AIM {
                break;
            }
            if is_checked && pass <= rough_passes {
                fixtures.sampling.practice = Practice::Full;
            }
            let search = Search::new(original, &fixtures, progress)?;
            scaling = search.turn(&STRENGTH, scaling, EvenedLeague::AIM / 2.5)?;
            if T::HAS_DODGE {
                scaling = search.turn(&DODGE, scaling, EvenedLeague::AIM * 0.7)?;
            }
            fixtures = with_scaling(original, &scaling);
            if pass < rough_passes {
                progress.advance(original.pairs().len() as u64);
                continue;
            }
            let after = fixtures.play_expected(progress)?;
            if after.worst_miss() < best.after.worst_miss() {
                let scaled = |(&scaling, team): (&Scaling, &T)| team.scaled(scaling, &original.settings).0;
                let adjustments = scaling.iter().zip(original.teams.iter()).map(scaled).collect();
                best = Self { adjustments, fixtures: fixtures.clone(), after, ..best };
            }
        }
        Ok(best)
    }

    pub fn is_even(&self) -> bool {
        self.after.totals().iter().all(|total| EvenedLeague::EVEN.contains(&total.share()))
    }
}

/// Asks for a league to be evened out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EvenOut(pub Fixtures);

impl Question for EvenOut {
    type Answer = EvenedLeague;
    const DOING: &'static str = "evening out a league";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        EvenedLeague::of(&self.0, progress)
    }
}

impl League {
    fn worst_miss(&self) -> f64 {
        worst_miss(&Chance::shares(&self.totals()))
    }
}

fn worst_miss(totals: &[f64]) -> f64 {
    totals.iter().map(|total| (total - 0.5).abs()).fold(0.0, f64::max)
}

/// What is done to one team.
#[derive(Clone, Copy, Default)]
pub struct Scaling {
    /// In steps of about 1% of health.
    pub strength: f64,
    /// Points of dodge. Health moves a chance in leaps, one for each hit survived, and dodge fills the gaps.
    dodge: f64,
}

impl Scaling {
    /// The percentage that this many steps of strength come to.
    pub fn percent(steps: f64) -> i32 {
        (100.0 * (1.01_f64.powi(steps.round() as i32) - 1.0)).round() as i32
    }
}

impl Scalable for Team {
    type Stat = TeamStat;

    const HAS_DODGE: bool = true;

    fn scaled(&self, scaling: Scaling, _: &Self::Settings) -> (Vec<Adjustment>, Self) {
        /// Health alone moves this far. Beyond it damage moves too, or battles would drag or end at once.
        const HEALTH_ONLY: f64 = 20.0;
        let beyond = scaling.strength - scaling.strength.clamp(-HEALTH_ONLY, HEALTH_ONLY);
        let amounts = [
            (TeamStat::Health, Scaling::percent(scaling.strength)),
            (TeamStat::Damage, Scaling::percent(beyond)),
            (TeamStat::Dodge, scaling.dodge.round() as i32),
        ];
        let with = |adjustments: &[Adjustment]| Adjustment::apply_all(adjustments, self, |_| false);
        let all = amounts.map(|(stat, amount)| TunableStat { stat, character: None }.by(amount));
        let adjustments: Vec<_> = all.into_iter().filter(|&adjustment| with(&[adjustment]) != *self).collect();
        let team = with(&adjustments);
        (adjustments, team)
    }
}

fn with_scaling<T: Scalable>(original: &Fixtures<T>, scaling: &[Scaling]) -> Fixtures<T> {
    let teams = original.teams.iter().zip(scaling).map(|(team, &scaling)| team.scaled(scaling, &original.settings).1);
    Fixtures { teams: teams.collect(), ..original.clone() }
}

/// One number of a [`Scaling`], and how it is searched.
struct ScalingPart {
    setting: fn(&mut Scaling) -> &mut f64,
    /// The first step for a team that loses everything.
    first_stride: f64,
    farthest: f64,
    /// Only differences matter, so one team is left at 0: the one this far up the order of settings.
    anchor: f64,
}

const STRENGTH: ScalingPart =
    ScalingPart { setting: |scaling| &mut scaling.strength, first_stride: 12.0, farthest: 160.0, anchor: 0.5 };
/// A team may have no dodge to lose, so it is only ever raised.
const DODGE: ScalingPart =
    ScalingPart { setting: |scaling| &mut scaling.dodge, first_stride: 10.0, farthest: 20.0, anchor: 0.0 };

/// Evens out the league as it goes with tactics that are already known.
struct Search<'a, T: Entrant> {
    original: &'a Fixtures<T>,
    pairs: Vec<([usize; 2], Players<T>)>,
    progress: &'a Progress,
}

type Players<T> = <<T as Entrant>::Matchup as Playable>::Players;

impl<'a, T: Scalable> Search<'a, T> {
    fn new(original: &'a Fixtures<T>, practised: &Fixtures<T>, progress: &'a Progress) -> Result<Self, Cancelled> {
        let prepare = |pair| Ok((pair, practised.trial(pair).players(progress)?));
        Ok(Self {
            original,
            pairs: original
                .pairs()
                .into_par_iter()
                .filter(|[row, column]| row != column)
                .map(prepare)
                .collect::<Result<_, _>>()?,
            progress,
        })
    }

    fn totals(&self, scaling: &[Scaling]) -> Result<Vec<f64>, Cancelled> {
        /// Each team's mean is judged from about this many battles.
        const BATTLES: u32 = 8_000;
        let (fixtures, others) = (with_scaling(self.original, scaling), scaling.len() as u32 - 1);
        let seed = Seed(!fixtures.sampling.seed.0);
        let score = |(pair, players): &([usize; 2], Players<T>)| {
            let series = fixtures.trial(*pair).matchup.series(players, BATTLES / others, seed, self.progress)?;
            Ok((*pair, series.score(Side::First)))
        };
        let mut totals = vec![0.0; scaling.len()];
        for ([row, column], score) in self.pairs.par_iter().map(score).collect::<Result<Vec<_>, _>>()? {
            totals[row] += score / f64::from(others);
            // Otherwise the column's team has a row of its own.
            if fixtures.treats_sides_alike() {
                totals[column] += (1.0 - score) / f64::from(others);
            }
        }
        Ok(totals)
    }

    /// Turns `part` for every team until the worst miss is at most `goal`, and returns the best settings met.
    fn turn(&self, part: &ScalingPart, mut scaling: Vec<Scaling>, goal: f64) -> Result<Vec<Scaling>, Cancelled> {
        const MOST_TURNS: usize = 30;
        let (mut strides, mut last_shortfalls) = (vec![part.first_stride; scaling.len()], vec![0.0; scaling.len()]);
        let (mut best, mut best_miss) = (scaling.clone(), f64::INFINITY);
        for _ in 0..MOST_TURNS {
            let totals = self.totals(&scaling)?;
            if worst_miss(&totals) < best_miss {
                (best, best_miss) = (scaling.clone(), worst_miss(&totals));
            }
            if best_miss <= goal {
                break;
            }

            // A stride shrinks when it overshoots, and grows while it does not.
            for (team, total) in totals.into_iter().enumerate() {
                let shortfall = 2.0 * (0.5 - total);
                strides[team] *= if shortfall * last_shortfalls[team] < 0.0 { 0.6 } else { 1.15 };
                *(part.setting)(&mut scaling[team]) += strides[team] * shortfall;
                last_shortfalls[team] = shortfall;
            }
            let mut sorted: Vec<_> = scaling.iter_mut().map(|scaling| *(part.setting)(scaling)).collect();
            sorted.sort_by(f64::total_cmp);
            let anchor = sorted[((sorted.len() - 1) as f64 * part.anchor) as usize];
            for setting in scaling.iter_mut().map(part.setting) {
                *setting = (*setting - anchor).clamp(-part.farthest, part.farthest);
            }
        }
        Ok(best)
    }
}
