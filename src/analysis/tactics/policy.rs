//! What practice arrives at.

use std::sync::Arc;

use super::growth::exp;
use crate::rules::Side;

/// One way of playing: a weight for each feature. A choice is picked in proportion to the product of its weights.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub logarithms: Vec<f32>,
    pub weights: Vec<f32>,
}

impl FromIterator<f32> for Policy {
    /// From the logarithms of its weights.
    fn from_iter<I: IntoIterator<Item = f32>>(logarithms: I) -> Self {
        let logarithms: Vec<_> = logarithms.into_iter().collect();
        Self { weights: logarithms.iter().copied().map(exp).collect(), logarithms }
    }
}

/// One side's policies, each with the share of battles in which it is followed. There is at least one.
#[derive(Clone, Debug)]
pub struct Plans(pub(super) Vec<(f32, Arc<Policy>)>);

impl From<Arc<Policy>> for Plans {
    fn from(policy: Arc<Policy>) -> Self {
        Self(vec![(1.0, policy)])
    }
}

impl Plans {
    /// The policy for one battle. `random` is called only if there is a choice.
    #[inline]
    pub fn draw(&self, random: impl FnOnce() -> u64) -> &Arc<Policy> {
        let shares = self.0.iter().map(|(share, _)| *share);
        &self.0[if self.0.len() == 1 { 0 } else { draw(shares, random()) }].1
    }

    pub(super) fn likeliest(&self) -> &Arc<Policy> {
        &self.0.iter().max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or(&self.0[0]).1
    }
}

/// The index of one of some shares that add up to 1.
pub fn draw(mut shares: impl Iterator<Item = f32>, random: u64) -> usize {
    let mut rest = (random >> 40) as f32 / (1 << 24) as f32;
    let reaches = |share| {
        rest -= share;
        rest < 0.0
    };
    shares.position(reaches).unwrap_or(0)
}

/// How each side of one match-up plays. It suits a slightly changed match-up too, if only numbers have changed.
#[derive(Clone, Debug)]
pub struct Tactics {
    pub plans: [Plans; 2],
    /// If either side's plans can still be answered: the first side's score against the best reply to its own, and
    /// with its best reply to the other's.
    pub range: Option<[f64; 2]>,
}

impl Tactics {
    pub(super) fn of_policies(policies: [Arc<Policy>; 2]) -> Self {
        Self { plans: policies.map(Plans::from), range: None }
    }

    /// Each side's likeliest plan, with the logarithms of its weights changed. A side that does not learn has none.
    pub fn map(&self, change: impl Fn(Side, &[f32]) -> Vec<f32>) -> Self {
        Self::of_policies(Side::BOTH.map(|side| match self.plans[side].likeliest() {
            policy if policy.logarithms.is_empty() => policy.clone(),
            policy => Arc::new(change(side, &policy.logarithms).into_iter().collect()),
        }))
    }

    /// The same, with the sides changed over.
    pub fn swapped(&self) -> Self {
        let plans = Side::BOTH.map(|side| self.plans[side.other()].clone());
        Self { plans, range: self.range.map(|[low, high]| [1.0 - high, 1.0 - low]) }
    }
}
