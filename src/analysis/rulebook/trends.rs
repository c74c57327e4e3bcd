//! What stands out across a whole curve.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimates::hits_to_knock_out;
use super::remarks::{ALWAYS, CLOSE, HARDLY, favourite_attack, is_first_of_its_kind, most_usage, unhurt};
use super::survey::{Point, Points};
use crate::analysis::computer::Level;
use crate::rules::Side;
use crate::rules::rulebook::Matchup;

/// Rows and steps are places in the curve, and characters and skills are places in the rulebook.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trend {
    /// The party cannot hurt an enemy at so many steps, of which `step` is the last.
    Unhurt { character: usize, steps: usize, step: usize },
    /// Played well, the party hardly uses it in any of so many close fights.
    HardlyUsed { skill: usize, fights: usize },
    /// Played well, a character with other attacks nearly always chooses this one, in each of so many close fights.
    AlwaysBest { character: usize, skill: usize, fights: usize },
}

/// Fewer close fights than this say little about a skill.
const FEWEST_FIGHTS: usize = 3;

/// `matchup` gives that of a row and a step. Cells that are not finished are passed over.
pub(super) fn trends(points: &Points, matchup: impl Fn(usize, usize) -> Matchup) -> Vec<Trend> {
    let mut never_hurt = BTreeMap::<usize, Vec<usize>>::new();
    let mut shares = BTreeMap::<usize, Vec<f64>>::new();
    let mut favourites = BTreeMap::<usize, Vec<(usize, f64)>>::new();
    for (row, points) in points.iter().enumerate() {
        for (step, Point { odds, details, .. }) in points.iter().enumerate() {
            let is_close = CLOSE.contains(&odds.series.score(Side::First));
            let Some(details) = details.as_ref().filter(|_| is_close || odds.series.wins[0] == 0) else { continue };
            let matchup = &matchup(row, step);
            let character = |slot| matchup.member(slot).character;
            for slot in unhurt(matchup, details, &hits_to_knock_out(matchup)).on(Side::Second) {
                never_hurt.entry(character(slot)).or_default().push(step);
            }
            if !is_close || odds.sampling.levels[Side::First] != Level::Tactical {
                continue;
            }
            for (skill, share) in most_usage(matchup, details, Side::First) {
                shares.entry(skill).or_default().push(share);
            }
            for slot in matchup.everyone.on(Side::First).filter(|&slot| is_first_of_its_kind(matchup, slot)) {
                favourites.entry(character(slot)).or_default().extend(favourite_attack(matchup, details, slot));
            }
        }
    }

    let unhurt = never_hurt.into_iter().filter_map(|(character, mut steps)| {
        steps.sort_unstable();
        steps.dedup();
        Some(Trend::Unhurt { character, steps: steps.len(), step: *steps.last()? })
    });
    let hardly_used = shares.into_iter().filter_map(|(skill, shares)| {
        let holds = shares.len() >= FEWEST_FIGHTS && shares.iter().all(|&share| share < HARDLY);
        holds.then_some(Trend::HardlyUsed { skill, fights: shares.len() })
    });
    let always_best = favourites.into_iter().filter_map(|(character, all)| {
        let &(skill, _) = all.first()?;
        let holds = all.len() >= FEWEST_FIGHTS && all.iter().all(|&(it, share)| it == skill && share >= ALWAYS);
        holds.then_some(Trend::AlwaysBest { character, skill, fights: all.len() })
    });
    unhurt.chain(hardly_used).chain(always_best).collect()
}

/// Where along a row a chance is at least the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Always,
    Never,
    /// At this step and at all that follow.
    From(usize),
    /// At this step and at all before it.
    UpTo(usize),
    /// Only in the middle.
    Sometimes,
}

impl Reach {
    pub fn of(chances: &[f64], target: f64) -> Self {
        let is_enough = |chance: &&f64| **chance >= target;
        let leading = chances.iter().take_while(is_enough).count();
        let trailing = chances.iter().rev().take_while(is_enough).count();
        match chances.iter().filter(is_enough).count() {
            0 => Self::Never,
            all if all == chances.len() => Self::Always,
            _ if trailing > 0 => Self::From(chances.len() - trailing),
            _ if leading > 0 => Self::UpTo(leading - 1),
            _ => Self::Sometimes,
        }
    }
}

/// The value, between two steps, at which a rising chance passes a half for good.
pub fn even_at(values: &[f64], chances: &[f64]) -> Option<f64> {
    let Reach::From(step) = Reach::of(chances, 0.5) else { return None };
    let share = (0.5 - chances[step - 1]) / (chances[step] - chances[step - 1]);
    Some(values[step - 1] + share * (values[step] - values[step - 1]))
}

/// The rows that need far more levels than those around them, given the level that each needs.
///
/// There are none unless the rows mostly rise, as they do in a rulebook that lists its enemies as they are met.
pub fn spikes(levels: &[f64]) -> Vec<usize> {
    const FEWEST_ROWS: usize = 4;
    let pairs = || (0..levels.len()).flat_map(|later| (0..later).map(move |earlier| levels[later] - levels[earlier]));
    let (rising, falling) = (pairs().filter(|&it| it > 0.0).count(), pairs().filter(|&it| it < 0.0).count());
    if levels.len() < FEWEST_ROWS || rising < 2 * falling {
        return Vec::new();
    }
    let mut rises: Vec<_> = levels.array_windows().map(|[before, after]| (after - before).abs()).collect();
    rises.sort_by(f64::total_cmp);
    let usual = rises[(rises.len() - 1) / 2].max(1.0);
    let is_spike = |&row: &usize| {
        let (up, down) = (levels[row] - levels[row - 1], levels.get(row + 1).map_or(0.0, |next| levels[row] - next));
        // A row that only follows an easy one is none.
        let is_highest = levels[..row].iter().rev().take(2).all(|&it| levels[row] - it >= 2.0 * usual);
        is_highest && (up >= 3.0 * usual || down >= 2.0 * usual)
    };
    (1..levels.len()).filter(is_spike).collect()
}
