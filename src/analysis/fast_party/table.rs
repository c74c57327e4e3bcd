//! A match-up's numbers, laid out for looking up.

use crate::rules::party::{Exhaustion, Landing, MOST_ATTACKS, MOST_CHARACTERS, Matchup, Slot};
use crate::rules::rulebook::{PackedSlot, PerSlot, SlotSet};
use crate::rules::{Side, Stat};

/// A character's numbers. Chances are in hundredths of a percent.
#[derive(Clone, Copy, Default)]
pub struct Numbers {
    pub max_health: u32,
    pub healing: u32,
    pub crit: u32,
    pub dodge: u32,
}

/// A character's best attack on one enemy.
#[derive(Clone, Copy, Default)]
pub struct BestAttack {
    pub attack: u8,
    pub hit: u32,
    pub critical: u32,
    pub mean: f32,
}

/// Some characters from fastest to slowest, with ties still in line-up order.
#[derive(Clone, Copy, Default)]
pub(super) struct TurnOrder {
    pub packed_slots: [PackedSlot; 2 * MOST_CHARACTERS],
    pub count: u8,
    /// A bit for each turn whose character has the same speed as the next one's.
    pub ties: u16,
}

impl TurnOrder {
    fn new(matchup: &Matchup, by_speed: impl Iterator<Item = Slot>) -> Self {
        let (mut order, mut last_speed) = (Self::default(), None);
        for slot in by_speed {
            let speed = matchup.unit(slot).speed;
            if last_speed.replace(speed) == Some(speed) {
                order.ties |= 1 << (order.count - 1);
            }
            order.packed_slots[usize::from(order.count)] = slot.into();
            order.count += 1;
        }
        order
    }
}

/// All that stays fixed in a battle.
pub struct MatchupTables {
    pub everyone: SlotSet,
    pub numbers: PerSlot<Numbers>,
    /// By attacker and defender.
    pub best: PerSlot<PerSlot<BestAttack>>,
    /// By attacker, defender and attack: the damage of a hit, then of a critical hit.
    pub(super) damage: Box<PerSlot<PerSlot<[[u32; 2]; MOST_ATTACKS]>>>,
    /// For each set of living characters: see [`Self::turn_order`].
    turn_orders: Vec<TurnOrder>,
    first_side_size: usize,
    /// Each side from fastest to slowest.
    pub by_speed: [Vec<PackedSlot>; 2],
    pub exhaustion: Exhaustion,
}

impl MatchupTables {
    pub fn new(matchup: &Matchup) -> Self {
        let start = matchup.start();
        let by_speed: Vec<_> = matchup.by_speed(&start).collect();
        let first_side_size = matchup.units(Side::First).len();
        let turn_order = |situation: usize| {
            let is_living = |slot: &Slot| situation >> ([0, first_side_size][slot.side] + slot.index) & 1 == 1;
            TurnOrder::new(matchup, by_speed.iter().copied().filter(is_living))
        };
        let slots_of = |side| by_speed.iter().filter(|slot| slot.side == side).map(|&slot| slot.into()).collect();
        let mut table = Self {
            everyone: by_speed.iter().map(|&slot| PackedSlot::from(slot)).collect(),
            numbers: PerSlot::default(),
            best: PerSlot::default(),
            damage: Box::default(),
            turn_orders: (0..1 << by_speed.len()).map(turn_order).collect(),
            first_side_size,
            by_speed: Side::BOTH.map(slots_of),
            exhaustion: matchup.settings().exhaustion,
        };
        for actor in matchup.slots() {
            let unit = matchup.unit(actor);
            table.numbers[actor.into()] = Numbers {
                max_health: unit.max_health.get(),
                healing: unit.healing.get(),
                crit: unit.crit.hundredths(),
                dodge: unit.dodge.hundredths(),
            };
            for target in start.living(actor.side.other()) {
                table.enter_blows(matchup, actor, target);
            }
        }
        table
    }

    #[inline]
    pub(super) fn turn_order(&self, living: SlotSet) -> TurnOrder {
        self.turn_orders[self.situation(living)]
    }

    /// A number for each set of living characters, from 0 to 2 to the power of how many there are.
    #[inline]
    pub fn situation(&self, living: SlotSet) -> usize {
        living.bits(Side::Second) << self.first_side_size | living.bits(Side::First)
    }

    fn enter_blows(&mut self, matchup: &Matchup, actor: Slot, target: Slot) {
        let damages = &mut self.damage[actor.into()][target.into()];
        for (attack, damage) in damages.iter_mut().enumerate().take(matchup.unit(actor).moves.len()) {
            let blow = matchup.blow(actor, attack, target);
            *damage = [blow.damage(Landing::Hit), blow.damage(Landing::Critical)];
        }
        let (attack, blow) = matchup.best_blow(actor, target);
        let [hit, critical] = damages[attack];
        self.best[actor.into()][target.into()] =
            BestAttack { attack: attack as u8, hit, critical, mean: blow.mean() as f32 };
    }
}
