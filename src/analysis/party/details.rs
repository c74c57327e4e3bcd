//! What happens in a match-up's battles: who is aimed at, what is used and who falls.

use std::collections::BTreeMap;

use super::series::{Series, Totals};
use crate::analysis::Chance;
use crate::analysis::fast_party::{Field, Order, PerSeat, Seat, Watcher};
use crate::rules::Side;
use crate::rules::party::{Deed, MOST_ATTACKS, MOST_CHARACTERS, Matchup, Slot};

/// One character's totals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Career {
    /// By [`Order::deed`].
    uses: [u64; MOST_ATTACKS + 1],
    dealt: u64,
    survived: u64,
    heals_received: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub series: Series,
    /// How many battles lasted each number of rounds.
    lengths: BTreeMap<u32, u64>,
    careers: PerSeat<Career>,
    /// By who was standing on a character's side, how many attacks were aimed at it.
    aimed_at: Vec<PerSeat<u64>>,
}

/// How a side mostly plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Each enemy that it goes for in turn, with the share of its attacks that this gets. The last one is left out.
    pub targets: Vec<(Slot, f64)>,
    /// The share of its healers' turns that go on healing; `None` if it has no healer.
    pub healing: Option<f64>,
    /// Who gets most of that healing, if anyone does.
    pub patient: Option<Slot>,
}

impl Details {
    /// The lengths between which four battles in five end.
    pub fn usual_length(&self) -> [u32; 2] {
        [0.1, 0.9].map(|share| {
            let mut so_far = 0;
            let reaches_share = |&(_, &count): &(&u32, &u64)| {
                so_far += count;
                self.series.share(so_far) >= share
            };
            self.lengths.iter().find(reaches_share).map_or(0, |(&rounds, _)| rounds)
        })
    }

    /// The share of a character's turns in which it did `deed`; `None` if it never did.
    pub fn usage(&self, slot: Slot, deed: Deed) -> Option<f64> {
        let uses = &self.careers[slot.into()].uses;
        let count = uses[if let Deed::Attack(attack) = deed { attack } else { Order::HEAL.into() }];
        (count > 0).then(|| count as f64 / uses.iter().sum::<u64>() as f64)
    }

    /// The chance that a character falls.
    pub fn falls(&self, slot: Slot) -> Chance {
        Chance::counted(self.series.battles - self.careers[slot.into()].survived, self.series.battles)
    }

    /// The health that a character's attacks took, per battle.
    pub fn dealt(&self, slot: Slot) -> f64 {
        self.series.share(self.careers[slot.into()].dealt)
    }

    pub fn plan(&self, matchup: &Matchup, side: Side) -> Plan {
        let start = matchup.start();
        let career = |slot: Slot| &self.careers[slot.into()];
        let healers = || start.living(side).filter(|&slot| matchup.can_heal(&start, slot));
        let turns: u64 = healers().flat_map(|healer| career(healer).uses).sum();
        let heals: u64 = start.living(side).map(|ally| career(ally).heals_received).sum();
        Plan {
            targets: self.targets(start.living(side.other()).collect()),
            healing: healers().next().map(|_| heals as f64 / turns.max(1) as f64),
            patient: start.living(side).find(|&ally| 3 * career(ally).heals_received > 2 * heals),
        }
    }

    fn targets(&self, mut standing: Vec<Slot>) -> Vec<(Slot, f64)> {
        let mut targets = Vec::new();
        while standing.len() > 1 {
            let aimed_at = &self.aimed_at[standing.iter().map(|slot| 1 << slot.index).sum::<usize>()];
            let attacks: u64 = standing.iter().map(|&slot| aimed_at[slot.into()]).sum();
            let most = standing.iter().copied().max_by_key(|&slot| aimed_at[slot.into()]);
            let Some(target) = most.filter(|_| attacks > 0) else { break };
            targets.push((target, aimed_at[target.into()] as f64 / attacks as f64));
            standing.retain(|&slot| slot != target);
        }
        targets
    }
}

impl Default for Details {
    fn default() -> Self {
        Self {
            series: Series::default(),
            lengths: BTreeMap::new(),
            careers: PerSeat::default(),
            aimed_at: vec![PerSeat::default(); 1 << MOST_CHARACTERS],
        }
    }
}

impl Watcher for Details {
    fn saw(&mut self, actor: Seat, order: Order, dealt: u32) {
        self.careers[actor].uses[usize::from(order.deed)] += 1;
        self.careers[actor].dealt += u64::from(dealt);
        self.careers[order.target].heals_received += u64::from(order.deed == Order::HEAL);
    }
}

impl Totals for Details {
    fn round_begins(&mut self, field: &Field, orders: &PerSeat<Order>) {
        for Order { target, .. } in field.living.map(|actor| orders[actor]).filter(|order| order.deed != Order::HEAL) {
            self.aimed_at[field.living.bits(target.side())][target] += 1;
        }
    }

    fn battle_ends(&mut self, field: &Field) {
        self.series.battle_ends(field);
        *self.lengths.entry(field.rounds).or_default() += 1;
        field.living.for_each(|seat| self.careers[seat].survived += 1);
    }

    fn add(&mut self, more: &Self) {
        self.series.add(&more.series);
        more.lengths.iter().for_each(|(&rounds, count)| *self.lengths.entry(rounds).or_default() += count);
        for seat in
            Side::BOTH.into_iter().flat_map(|side| (0..MOST_CHARACTERS).map(move |index| Seat::new(side, index)))
        {
            let (career, other) = (&mut self.careers[seat], &more.careers[seat]);
            career.uses.iter_mut().zip(other.uses).for_each(|(uses, more)| *uses += more);
            career.dealt += other.dealt;
            career.survived += other.survived;
            career.heals_received += other.heals_received;
            self.aimed_at.iter_mut().zip(&more.aimed_at).for_each(|(aims, more)| aims[seat] += more[seat]);
        }
    }
}
