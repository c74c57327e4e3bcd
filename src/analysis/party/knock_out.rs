//! The chance of a knock-out within so many hits, counting misses, crits and spread.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::{Cancelled, Chance, Progress, Question};
use crate::rules::party::{BattleSettings, Blow, Landing, Matchup, Slot, Team};
use crate::rules::{Side, Stat};

/// The chance that a target has fallen after each number of uses of one attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnockOut(Vec<Chance>);

/// By side, attacker and enemy, for the attack that does the most on average. `None` where it has no attack.
pub type KnockOuts = [Vec<Vec<Option<KnockOut>>>; 2];

impl KnockOut {
    pub const MOST_HITS: usize = 100;

    /// `amounts` is all that one use can take, with the chance of each. `None` if there are too many sums to follow.
    pub fn exact(amounts: &[(u32, f64)], health: u32) -> Option<Self> {
        const MOST_SUMS: usize = 3_000_000;
        let mut standing = FxHashMap::from_iter([(health, 1.0)]);
        let (mut within, mut fallen, mut sums) = (Vec::new(), None, 0);
        while within.len() < Self::MOST_HITS {
            sums += standing.len() * amounts.len();
            if sums > MOST_SUMS {
                return None;
            }
            for (left, so_far) in std::mem::take(&mut standing) {
                for &(amount, chance) in amounts.iter().filter(|(_, chance)| *chance > 0.0) {
                    match left.saturating_sub(amount) {
                        0 => *fallen.get_or_insert(0.0) += so_far * chance,
                        left => *standing.entry(left).or_default() += so_far * chance,
                    }
                }
            }
            within.push(match fallen {
                None => Chance::Impossible,
                Some(_) if standing.is_empty() => Chance::Certain,
                Some(chance) => Chance::Uncertain(f64::min(chance, 1.0)),
            });
        }
        Some(Self(within))
    }

    /// From the number of uses that each of some tries needed, if [`Self::MOST_HITS`] were enough.
    pub fn sampled(needed: &[Option<usize>]) -> Self {
        let count = |hits| needed.iter().flatten().filter(|&&needed| needed <= hits).count() as u64;
        Self((1..=Self::MOST_HITS).map(|hits| Chance::counted(count(hits), needed.len() as u64)).collect())
    }

    /// `hits` is from 1 to [`Self::MOST_HITS`].
    pub fn within(&self, hits: usize) -> Chance {
        self.0[hits.clamp(1, Self::MOST_HITS) - 1]
    }

    /// The fewest hits that give at least this chance.
    pub fn hits_for(&self, chance: f64) -> Option<usize> {
        (1..=Self::MOST_HITS).find(|&hits| self.within(hits).share() >= chance - 1e-9)
    }
}

/// Asks for the knock-outs between two Classic teams.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnockOutsOf(pub [Team; 2], pub BattleSettings);

impl Question for KnockOutsOf {
    type Answer = KnockOuts;
    const DOING: &'static str = "counting hits to knock out";

    fn answer(&self, _: &Progress) -> Result<KnockOuts, Cancelled> {
        let matchup = Matchup::new(&self.0, self.1);
        let of_pair = |actor: Slot, target: Slot| {
            let blow = matchup.best_blow(actor, target).1;
            let amounts = Landing::ALL.map(|it| (blow.damage(it), blow.chance(it) as f64 / Blow::CHANCE_PARTS as f64));
            KnockOut::exact(&amounts, matchup.unit(target).start_health.get())
        };
        let row = |actor: Slot| matchup.start().living(actor.side.other()).map(|it| of_pair(actor, it)).collect();
        Ok(Side::BOTH.map(|side| matchup.start().living(side).map(row).collect()))
    }
}
