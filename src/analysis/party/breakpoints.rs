//! Where a little more speed or damage changes who acts first, or saves a hit. This is exact.

use serde::{Deserialize, Serialize};

use super::stats::TeamStat;
use crate::rules::Stat;
use crate::rules::party::{BaseDamage, Blow, Landing, Matchup, Slot, Speed};

/// What is gained at a breakpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gain {
    ActsFirst,
    /// The attack knocks the enemy out in this many plain hits, which is fewer than now.
    FewerHits {
        attack: usize,
        hits: u32,
    },
}

/// The least value of a character's stat that gains something against an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoint {
    pub slot: Slot,
    pub enemy: Slot,
    pub gain: Gain,
    pub from: u32,
    pub to: u32,
}

/// How many plain hits of its best attack `actor` needs to knock out `target`; `None` if they do nothing.
pub fn hits_to_knock_out(matchup: &Matchup, actor: Slot, target: Slot) -> Option<u32> {
    hits(matchup.best_blow(actor, target).1, matchup.unit(target).start_health.get())
}

fn hits(blow: Blow, health: u32) -> Option<u32> {
    let damage = blow.damage(Landing::Hit);
    (damage > 0).then(|| health.div_ceil(damage))
}

impl Breakpoint {
    pub fn stat(&self) -> TeamStat {
        if self.gain == Gain::ActsFirst { TeamStat::Speed } else { TeamStat::Damage }
    }

    /// Each character's next breakpoint of speed, and its nearest of damage. The nearest come first.
    pub fn all(matchup: &Matchup) -> Vec<Self> {
        let of_damage = |slot: Slot| {
            let enemies = matchup.start().living(slot.side.other());
            enemies
                .filter_map(|enemy| Self::of_damage(matchup, slot, enemy))
                .min_by_key(|it| (it.to - it.from, it.hits()))
        };
        let mut all: Vec<_> =
            matchup.slots().flat_map(|slot| [Self::of_speed(matchup, slot), of_damage(slot)]).flatten().collect();
        all.sort_by_key(|it| it.to - it.from);
        all
    }

    fn hits(&self) -> u32 {
        if let Gain::FewerHits { hits, .. } = self.gain { hits } else { 0 }
    }

    /// The speed that passes the slowest enemy who now acts sooner, or may.
    pub(super) fn of_speed(matchup: &Matchup, slot: Slot) -> Option<Self> {
        let speed = |slot: Slot| matchup.unit(slot).speed.get();
        let not_slower = matchup.start().living(slot.side.other()).filter(|&enemy| speed(enemy) >= speed(slot));
        let enemy = not_slower.min_by_key(|&enemy| speed(enemy)).filter(|&enemy| speed(enemy) < Speed::MAX)?;
        Some(Self { slot, enemy, gain: Gain::ActsFirst, from: speed(slot), to: speed(enemy) + 1 })
    }

    fn of_damage(matchup: &Matchup, slot: Slot, enemy: Slot) -> Option<Self> {
        let ((attack, blow), health) = (matchup.best_blow(slot, enemy), matchup.unit(enemy).start_health.get());
        let hits_with = |base: u32| hits(Blow { base: BaseDamage(base), ..blow }, health).unwrap_or(u32::MAX);
        let (from, now) = (blow.base.get(), hits_with(blow.base.get()));
        let (mut too_little, mut enough) = (from, Some(BaseDamage::MAX).filter(|&most| hits_with(most) < now)?);
        while enough - too_little > 1 {
            let middle = too_little.midpoint(enough);
            *(if hits_with(middle) < now { &mut enough } else { &mut too_little }) = middle;
        }
        Some(Self { slot, enemy, gain: Gain::FewerHits { attack, hits: hits_with(enough) }, from, to: enough })
    }
}
