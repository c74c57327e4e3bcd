//! Changes that bring every team of a league near a mean score of a half.
//!
//! Each team has two dials. They are turned together with the tactics already known, and then every pair
//! practises afresh and the league is played again, until that agrees.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::adjustment::{Adjustment, Lever};
use super::league::{Fixtures, League};
use super::players::Players;
use super::stats::TeamStat;
use crate::analysis::{Cancelled, Progress};
use crate::rules::Seed;
use crate::rules::party::Team;

/// A league before and after.
#[derive(Clone, Debug)]
pub struct EvenedLeague {
    pub before: League,
    /// For each team.
    pub adjustments: Vec<Vec<Adjustment>>,
    /// With the changed teams.
    pub fixtures: Fixtures,
    pub after: League,
}

impl EvenedLeague {
    pub const MOST_TEAMS: usize = 12;
    /// The mean scores that count as even.
    pub const EVEN: RangeInclusive<f64> = 0.45..=0.55;
    /// The search goes on until every mean is this near a half.
    const AIM: f64 = 0.04;
    const MOST_PASSES: usize = 6;

    pub fn of(original: &Fixtures, progress: &Progress) -> Result<Self, Cancelled> {
        const USUAL_PASSES: usize = 3;
        progress.expect(((1 + USUAL_PASSES) * original.pairs().len()) as u64);
        let before = original.play_expected(progress)?;
        let mut dials = vec![Dials::default(); original.teams.len()];
        let mut best = Self {
            adjustments: vec![Vec::new(); dials.len()],
            fixtures: original.clone(),
            after: before.clone(),
            before,
        };
        let mut fixtures = original.clone();
        for _ in 0..Self::MOST_PASSES {
            if worst_miss(&best.after.totals()) <= Self::AIM {
                break;
            }
            let search = Search::new(original, &fixtures, progress)?;
            dials = search.turn(&STRENGTH, dials, Self::AIM / 2.5)?;
            dials = search.turn(&DODGE, dials, Self::AIM * 0.7)?;
            fixtures = with_dials(original, &dials);
            let after = fixtures.play_expected(progress)?;
            if worst_miss(&after.totals()) < worst_miss(&best.after.totals()) {
                let adjustments =
                    dials.iter().zip(original.teams.iter()).map(|(dials, team)| dials.adjustments(team)).collect();
                best = Self { adjustments, fixtures: fixtures.clone(), after, ..best };
            }
        }
        Ok(best)
    }

    pub fn is_even(&self) -> bool {
        self.after.totals().iter().all(|total| Self::EVEN.contains(total))
    }
}

fn worst_miss(totals: &[f64]) -> f64 {
    totals.iter().map(|total| (total - 0.5).abs()).fold(0.0, f64::max)
}

/// What is done to one team.
#[derive(Clone, Copy, Default)]
struct Dials {
    /// In steps of about 1% of health.
    strength: f64,
    /// Points of dodge. Health moves a chance in leaps, one for each hit survived, and dodge fills the gaps.
    dodge: f64,
}

impl Dials {
    /// Health alone moves this far. Beyond it damage moves too, or battles would drag or end at once.
    const HEALTH_ONLY: f64 = 20.0;

    /// Those that make a difference to `team`.
    fn adjustments(self, team: &Team) -> Vec<Adjustment> {
        let percent = |steps: f64| (100.0 * (1.01_f64.powi(steps.round() as i32) - 1.0)).round() as i32;
        let beyond = self.strength - self.strength.clamp(-Self::HEALTH_ONLY, Self::HEALTH_ONLY);
        let amounts = [
            (TeamStat::Health, percent(self.strength)),
            (TeamStat::Damage, percent(beyond)),
            (TeamStat::Dodge, self.dodge.round() as i32),
        ];
        let all = amounts.map(|(stat, amount)| Lever { stat, character: None }.by(amount));
        all.into_iter().filter(|&adjustment| Adjustment::apply_all(&[adjustment], team, |_| false) != *team).collect()
    }
}

fn with_dials(original: &Fixtures, dials: &[Dials]) -> Fixtures {
    let teams = original.teams.iter().zip(dials);
    let teams = teams.map(|(team, dials)| Adjustment::apply_all(&dials.adjustments(team), team, |_| false));
    Fixtures { teams: teams.collect(), ..original.clone() }
}

/// One of the [`Dials`], and how it is turned.
struct Dial {
    setting: fn(&mut Dials) -> &mut f64,
    /// The first step for a team that loses everything.
    first_stride: f64,
    farthest: f64,
    /// Only differences matter, so one team is left at 0: the one this far up the order of settings.
    anchor: f64,
}

const STRENGTH: Dial = Dial { setting: |dials| &mut dials.strength, first_stride: 12.0, farthest: 160.0, anchor: 0.5 };
/// A team may have no dodge to lose, so it is only ever raised.
const DODGE: Dial = Dial { setting: |dials| &mut dials.dodge, first_stride: 10.0, farthest: 20.0, anchor: 0.0 };

/// Evens out the league as it goes with tactics that are already known.
struct Search<'a> {
    original: &'a Fixtures,
    pairs: Vec<([usize; 2], Players)>,
    progress: &'a Progress,
}

impl<'a> Search<'a> {
    fn new(original: &'a Fixtures, practised: &Fixtures, progress: &'a Progress) -> Result<Self, Cancelled> {
        let prepare = |pair| Ok((pair, practised.trial(pair).players(progress)?));
        Ok(Self { original, pairs: original.pairs().into_par_iter().map(prepare).collect::<Result<_, _>>()?, progress })
    }

    fn totals(&self, dials: &[Dials]) -> Result<Vec<f64>, Cancelled> {
        /// Each team's mean is judged from about this many battles.
        const BATTLES: u32 = 8_000;
        let (fixtures, others) = (with_dials(self.original, dials), dials.len() as u32 - 1);
        let seed = Seed(!fixtures.sampling.seed.0);
        let score = |(pair, players): &([usize; 2], Players)| {
            Ok((*pair, players.score(&fixtures.trial(*pair).matchup, BATTLES / others, seed, self.progress)?))
        };
        let mut totals = vec![0.0; dials.len()];
        for ([row, column], score) in self.pairs.par_iter().map(score).collect::<Result<Vec<_>, _>>()? {
            totals[row] += score / f64::from(others);
            totals[column] += (1.0 - score) / f64::from(others);
        }
        Ok(totals)
    }

    /// Turns `dial` for every team until the worst miss is at most `goal`, and returns the best settings met.
    fn turn(&self, dial: &Dial, mut dials: Vec<Dials>, goal: f64) -> Result<Vec<Dials>, Cancelled> {
        const MOST_TURNS: usize = 30;
        let (mut strides, mut last_shortfalls) = (vec![dial.first_stride; dials.len()], vec![0.0; dials.len()]);
        let (mut best, mut best_miss) = (dials.clone(), f64::INFINITY);
        for _ in 0..MOST_TURNS {
            let totals = self.totals(&dials)?;
            if worst_miss(&totals) < best_miss {
                (best, best_miss) = (dials.clone(), worst_miss(&totals));
            }
            if best_miss <= goal {
                break;
            }

            // A stride shrinks when it overshoots, and grows while it does not.
            for (team, total) in totals.into_iter().enumerate() {
                let shortfall = 2.0 * (0.5 - total);
                strides[team] *= if shortfall * last_shortfalls[team] < 0.0 { 0.6 } else { 1.15 };
                *(dial.setting)(&mut dials[team]) += strides[team] * shortfall;
                last_shortfalls[team] = shortfall;
            }
            let mut sorted: Vec<_> = dials.iter_mut().map(|dials| *(dial.setting)(dials)).collect();
            sorted.sort_by(f64::total_cmp);
            let anchor = sorted[((sorted.len() - 1) as f64 * dial.anchor) as usize];
            for setting in dials.iter_mut().map(dial.setting) {
                *setting = (*setting - anchor).clamp(-dial.farthest, dial.farthest);
            }
        }
        Ok(best)
    }
}
