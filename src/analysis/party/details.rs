//! What happens in a match-up's battles: who is aimed at, what is used and who falls.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::series::{Culprit, End, Series, Totals};
use crate::analysis::Chance;
use crate::analysis::fast_party::Order;
use crate::rules::party::{ActionKind, Matchup, Slot};
use crate::rules::rulebook::{PackedSlot, PerSlot, SlotSet};
use crate::rules::{Outcome, Side};

/// One character's totals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Career {
    /// By place in its list of skills, as far as the last that was used.
    uses: Vec<u64>,
    dealt: u64,
    survived: u64,
    heals_received: u64,
    was_hurt: bool,
}

/// The first side's totals over the battles that it won.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Wins {
    health_left: u64,
    standing: u64,
    items: BTreeMap<usize, u64>,
}

/// What the first side has left, and has used up, after an average win.
#[derive(Clone, Debug, PartialEq)]
pub struct WinCost {
    pub health_left: f64,
    pub standing: f64,
    /// By place among the rulebook's skills.
    pub items: Vec<(usize, f64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub series: Series,
    /// How many battles lasted each number of rounds.
    lengths: BTreeMap<u32, u64>,
    careers: PerSlot<Career>,
    /// By who was standing on a character's side, how many attacks were aimed at it.
    aimed_at: PerSlot<Vec<u64>>,
    /// How many of each side's falls had each cause.
    culprits: [BTreeMap<Culprit, u64>; 2],
    wins: Wins,
    /// The items that the first side has used in the battle being played.
    items_used: Vec<usize>,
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

    /// The share of a character's turns in which it did `action_kind`; `None` if it never did.
    pub fn usage(&self, slot: Slot, action_kind: ActionKind) -> Option<f64> {
        self.usage_of(
            slot.into(),
            if let ActionKind::Attack(attack) = action_kind { attack } else { Order::HEAL.into() },
        )
    }

    /// The same, for the skill at this place in its list.
    pub fn usage_of(&self, packed: PackedSlot, skill: usize) -> Option<f64> {
        let uses = &self.careers[packed].uses;
        let count = uses.get(skill).copied().unwrap_or(0);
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

    pub fn was_hurt(&self, slot: PackedSlot) -> bool {
        self.careers[slot].was_hurt
    }

    pub fn culprits(&self, victims: Side) -> &BTreeMap<Culprit, u64> {
        &self.culprits[victims]
    }

    /// `None` if there were too few wins to tell.
    pub fn win_cost(&self) -> Option<WinCost> {
        const FEWEST_WINS: u64 = 20;
        let wins = self.series.wins[Side::First];
        let mean = |total: u64| total as f64 / wins as f64;
        (wins >= FEWEST_WINS).then(|| WinCost {
            health_left: mean(self.wins.health_left),
            standing: mean(self.wins.standing),
            items: self.wins.items.iter().map(|(&item, &used)| (item, mean(used))).collect(),
        })
    }

    pub fn plan(&self, matchup: &Matchup, side: Side) -> Plan {
        let start = matchup.start();
        let healers = start.living(side).filter(|&slot| matchup.can_heal(&start, slot));
        self.plan_of(matchup.slots().map(PackedSlot::from).collect(), healers.map(PackedSlot::from).collect(), side)
    }

    /// [`Self::plan`] under any rules. `healers` are those of `side` who can heal.
    pub fn plan_of(&self, everyone: SlotSet, healers: SlotSet, side: Side) -> Plan {
        let turns: u64 = healers.flat_map(|healer| &self.careers[healer].uses).sum();
        let heals: u64 = everyone.on(side).map(|ally| self.careers[ally].heals_received).sum();
        Plan {
            targets: self.targets(everyone.on(side.other())),
            healing: healers.first().map(|_| heals as f64 / turns.max(1) as f64),
            patient: everyone.on(side).find(|&ally| 3 * self.careers[ally].heals_received > 2 * heals).map(Slot::from),
        }
    }

    fn targets(&self, mut standing: SlotSet) -> Vec<(Slot, f64)> {
        let mut targets = Vec::new();
        while standing.size() > 1 {
            let aimed_at =
                move |packed: PackedSlot| self.aimed_at[packed].get(standing.bits(packed.side())).copied().unwrap_or(0);
            let attacks: u64 = standing.map(aimed_at).sum();
            let Some(target) = standing.max_by_key(|&packed| aimed_at(packed)).filter(|_| attacks > 0) else { break };
            targets.push((target.into(), aimed_at(target) as f64 / attacks as f64));
            standing.remove_if(target, true);
        }
        targets
    }
}

/// Adds to one of a list of counts, which grows as needed.
fn add_at(counts: &mut Vec<u64>, place: usize, more: u64) {
    if counts.len() <= place {
        counts.resize(place + 1, 0);
    }
    counts[place] += more;
}

fn add_all<K: Copy + Ord>(counts: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
    more.iter().for_each(|(&key, count)| *counts.entry(key).or_default() += count);
}

impl Totals for Details {
    fn series(&mut self) -> &mut Series {
        &mut self.series
    }

    fn aimed(&mut self, standing: SlotSet, target: PackedSlot) {
        add_at(&mut self.aimed_at[target], standing.bits(target.side()), 1);
    }

    fn used(&mut self, actor: PackedSlot, skill: u8) {
        add_at(&mut self.careers[actor].uses, skill.into(), 1);
    }

    fn tended(&mut self, patient: PackedSlot) {
        self.careers[patient].heals_received += 1;
    }

    fn hurt(&mut self, by: Option<PackedSlot>, amount: u32) {
        self.series.hurt(by, amount);
        by.inspect(|&actor| self.careers[actor].dealt += u64::from(amount));
    }

    fn wounded(&mut self, who: PackedSlot) {
        self.careers[who].was_hurt = true;
    }

    fn fell(&mut self, who: PackedSlot, culprit: Culprit) {
        *self.culprits[who.side()].entry(culprit).or_default() += 1;
    }

    fn used_item(&mut self, side: Side, skill: usize) {
        self.items_used.extend((side == Side::First).then_some(skill));
    }

    fn battle_ends(&mut self, end: End) {
        self.series.count(end);
        if end.outcome == Outcome::First {
            self.wins.health_left += end.health_left;
            self.wins.standing += end.standing.size() as u64;
            self.items_used.iter().for_each(|&item| *self.wins.items.entry(item).or_default() += 1);
        }
        self.items_used.clear();
        *self.lengths.entry(end.rounds).or_default() += 1;
        end.standing.for_each(|packed| self.careers[packed].survived += 1);
    }

    fn add(&mut self, more: &Self) {
        self.series.add(&more.series);
        add_all(&mut self.lengths, &more.lengths);
        Side::BOTH.into_iter().for_each(|side| add_all(&mut self.culprits[side], &more.culprits[side]));
        self.wins.health_left += more.wins.health_left;
        self.wins.standing += more.wins.standing;
        add_all(&mut self.wins.items, &more.wins.items);
        for packed in Side::BOTH
            .into_iter()
            .flat_map(|side| (0..PackedSlot::PER_SIDE).map(move |index| PackedSlot::new(side, index)))
        {
            let (career, other) = (&mut self.careers[packed], &more.careers[packed]);
            career.dealt += other.dealt;
            career.survived += other.survived;
            career.heals_received += other.heals_received;
            career.was_hurt |= other.was_hurt;
            for (counts, more) in
                [(&mut career.uses, &other.uses), (&mut self.aimed_at[packed], &more.aimed_at[packed])]
            {
                more.iter().enumerate().for_each(|(place, &count)| add_at(counts, place, count));
            }
        }
    }
}
