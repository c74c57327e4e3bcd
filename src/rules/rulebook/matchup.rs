//! Two teams under a rulebook, compiled: where each number of the state is, and each formula as it is for each pair.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::book::{
    Does, Effect, EffectKind, HEALTH, Occasion, Recipient, Rulebook, Skill, Status, Target, TeamEvent, Timing, factor,
};
use super::formula::{Block, Compiled};
use super::luck::Luck;
use super::slot::{PackedSlot, PerSlot, SlotSet};
use super::state::{Calculator, State};
use super::team::{Member, Team};
use crate::rules::Side;

/// Everything that stays fixed during a battle.
#[derive(Debug)]
pub struct Matchup {
    pub book: Arc<Rulebook>,
    pub teams: [Team; 2],
    pub everyone: SlotSet,
    /// The statuses that anyone can come to have, in the rulebook's order. In a battle, a status is a place in this.
    pub statuses: Vec<usize>,
    /// Whether any formula reads `rounds`.
    pub reads_rounds: bool,
    /// The stats that any formula reads, speed included if it settles the order.
    pub stats_read: BTreeSet<usize>,
    pub(super) layout: StateLayout,
    pub(super) fighters: PerSlot<Fighter>,
    /// The pools that absorb damage.
    pub(super) shields: Vec<usize>,
    /// Whether some are likelier targets than others.
    pub(super) has_aggro: bool,
    /// The values that count down to a skill's return.
    pub(super) waits: Vec<usize>,
    /// Those whose scripts choose first, and in the open.
    pub open: SlotSet,
    /// The triggers that need no skill.
    pub(super) triggers: Vec<CompiledTrigger>,
    /// The first side's first.
    pub(super) events: Vec<CompiledEvent>,
    /// Each variable that an effect can set, with its address.
    pub(super) variables: Vec<(usize, usize)>,
    /// The address that has `overkill`, if any formula reads it.
    pub(super) overkill: Option<usize>,
    /// The most steps that are worked out at once.
    pub(super) most_steps: usize,
}

/// Where each character's numbers are among the state's values.
#[derive(Debug, Default)]
pub(super) struct StateLayout {
    /// Each character's first address. Its pools come first, then the stacks and the count of each status, then its stats.
    pub starts: PerSlot<usize>,
    pub pools: usize,
    pub first_stat: usize,
    /// The stats that have an address: each pool's ceiling, in order, then those that a status can change.
    pub stats: Vec<usize>,
    pub size: usize,
}

impl StateLayout {
    /// One more address, after all the others.
    pub fn new_address(&mut self) -> usize {
        self.size += 1;
        self.size - 1
    }

    #[inline]
    pub fn pool(&self, slot: PackedSlot, pool: usize) -> usize {
        self.starts[slot] + pool
    }

    #[inline]
    pub fn stacks(&self, slot: PackedSlot, status: usize) -> usize {
        self.starts[slot] + self.pools + 2 * status
    }

    /// The count of a status with no end is infinite.
    #[inline]
    pub fn count(&self, slot: PackedSlot, status: usize) -> usize {
        self.stacks(slot, status) + 1
    }

    /// The address for one of [`Self::stats`].
    #[inline]
    pub fn stat(&self, slot: PackedSlot, place: usize) -> usize {
        self.starts[slot] + self.first_stat + place
    }
}

/// One character's formulas.
#[derive(Debug, Default)]
pub(super) struct Fighter {
    /// Its skills, then its team's items.
    pub moves: Vec<Move>,
    pub has_skills: bool,
    pub actions: Option<Compiled>,
    pub aggro: Option<Compiled>,
    pub survives: Option<Compiled>,
    /// For each of [`StateLayout::stats`], what [`Member::parts_of`] gives.
    pub bases: Vec<[f64; 3]>,
    /// Each by pool.
    pub start: Vec<(usize, Compiled)>,
    pub each_round: Vec<(usize, Compiled)>,
    pub when_hurt: Vec<(usize, Compiled)>,
    pub statuses: Vec<HeldStatus>,
}

/// A status's formulas for one holder.
#[derive(Debug)]
pub(super) struct HeldStatus {
    pub is_immune: bool,
    /// The statuses that keep it off.
    pub barred_by: Vec<usize>,
    pub opposite: Option<usize>,
    pub rounds: Option<Compiled>,
    /// By place in [`StateLayout::stats`].
    pub add: Vec<(usize, Compiled)>,
    pub multiply: Vec<(usize, Compiled)>,
    pub each_round: Vec<(usize, Compiled)>,
    pub breaks: Option<Compiled>,
}

/// A team's event, for this fight.
#[derive(Debug)]
pub(super) struct CompiledEvent {
    pub side: Side,
    /// Its place among its team's events.
    pub place: usize,
    pub at: Timing,
    pub repeats: bool,
    /// The address that is 1 once it has happened.
    pub has_happened: usize,
    pub when: Option<Compiled>,
    pub effects: Vec<(PackedSlot, Effect<Compiled>)>,
}

/// A status's trigger, for one holder and one other character.
#[derive(Debug)]
pub(super) struct CompiledTrigger {
    pub at: Occasion,
    pub holder: PackedSlot,
    /// It is `b`, and the effects' target.
    pub other: PackedSlot,
    pub status: usize,
    pub is_once_a_side: bool,
    pub when: Option<Compiled>,
    pub effects: Vec<Effect<Compiled>>,
}

/// A skill or an item, as one character has it.
#[derive(Debug)]
pub struct Move {
    pub skill: Arc<Skill>,
    pub target: Target,
    pub does: Does,
    /// By pool.
    pub cost: Vec<(usize, Compiled)>,
    /// The values that count its uses so far, the rounds until it returns, and an item's stock.
    pub uses: Option<usize>,
    pub wait: Option<usize>,
    pub stock: Option<usize>,
    pub usable: Option<Compiled>,
    pub weight: Compiled,
    pub when: Option<Compiled>,
    /// Whether nothing but being able to act is needed to use it.
    pub is_free: bool,
    /// Whether anyone might counter, reflect or cover it.
    pub(super) meets_reactions: bool,
    pub(super) has_aim: bool,
    pub(super) order: Compiled,
    pub(super) picks: Option<Compiled>,
    /// Those of its use.
    pub(super) triggers: Vec<CompiledTrigger>,
    /// Whether its strikes have effects or triggers.
    pub(super) has_consequences: bool,
    /// For everyone on either side, since reactions and control can send it anywhere.
    pub(super) on: [Vec<Pairing>; 2],
}

/// A move's formulas against one target.
#[derive(Debug)]
pub(super) struct Pairing {
    pub aim: Option<Compiled>,
    pub times: Option<Compiled>,
    pub counter: Compiled,
    pub reflect: Compiled,
    /// Those who might step in.
    pub cover: Vec<(PackedSlot, Compiled)>,
    pub strike: Block<u32>,
    pub effects: Vec<Effect<Compiled>>,
    pub triggers: Vec<CompiledTrigger>,
}

impl Move {
    /// The values that its strike on `target` depends on.
    pub fn inputs(&self, target: PackedSlot) -> Vec<usize> {
        let mut inputs = BTreeSet::new();
        let pairing = &self.on[target];
        let mut note = |&address: &u32| _ = inputs.insert(address as usize);
        pairing.strike.reads(&mut note);
        pairing.times.iter().chain(&self.picks).for_each(|formula| formula.reads(&mut note));
        inputs.into_iter().collect()
    }

    /// Whether a script can pick it in any state.
    #[inline]
    pub fn is_always_scripted(&self) -> bool {
        self.is_free && self.when.is_none() && self.weight.as_number().is_some_and(|weight| weight > 0.0)
    }

    /// Whether luck has a say in whether it can be used.
    pub fn has_luck(&self) -> bool {
        self.cost.iter().map(|(_, cost)| cost).chain(&self.usable).any(Compiled::has_luck)
    }

    /// What its strike does besides its amount.
    pub fn effects(&self, target: PackedSlot) -> &[Effect<Compiled>] {
        &self.on[target].effects
    }
}

impl Matchup {
    pub fn calculator<L: Luck>(&self, luck: L) -> Calculator<L> {
        Calculator::new(luck, self.most_steps)
    }

    pub fn member(&self, slot: PackedSlot) -> &Member {
        &self.teams[slot.side()].members[slot.index()]
    }

    #[inline]
    pub fn moves(&self, slot: PackedSlot) -> &[Move] {
        &self.fighters[slot].moves
    }

    pub fn move_name(&self, slot: PackedSlot, index: u8) -> &str {
        &self.book.skill_names[self.moves(slot)[usize::from(index)].skill.id]
    }

    #[inline]
    pub fn status(&self, status: usize) -> &Status {
        &self.book.statuses[self.statuses[status]]
    }

    pub fn status_name(&self, status: usize) -> &str {
        &self.book.names.statuses[self.statuses[status]]
    }

    /// One of the events of a side's team.
    pub fn team_event(&self, side: Side, event: usize) -> Option<&TeamEvent> {
        self.book.rules_of(&self.teams[side].line_up)?.events.get(event)
    }

    /// Whether a character is out of the battle without having fallen.
    #[inline]
    pub fn is_absent(&self, state: &State, slot: PackedSlot) -> bool {
        !state.standing.has(slot) && self.health(state, slot) > 0.0
    }

    pub fn pool_address(&self, slot: PackedSlot, pool: usize) -> usize {
        self.layout.pool(slot, pool)
    }

    /// The address of each pool of each character.
    pub fn pool_addresses(&self) -> Vec<usize> {
        self.everyone.flat_map(|slot| (0..self.layout.pools).map(move |pool| self.layout.pool(slot, pool))).collect()
    }

    #[inline]
    pub fn pool(&self, state: &State, slot: PackedSlot, pool: usize) -> f64 {
        state.values[self.layout.pool(slot, pool)]
    }

    #[inline]
    pub fn ceiling(&self, state: &State, slot: PackedSlot, pool: usize) -> f64 {
        state.values[self.layout.stat(slot, pool)]
    }

    #[inline]
    pub fn health(&self, state: &State, slot: PackedSlot) -> f64 {
        self.pool(state, slot, HEALTH)
    }

    /// From 0 to 1.
    #[inline]
    pub fn share_of_health(&self, state: &State, slot: PackedSlot) -> f64 {
        self.health(state, slot) / self.ceiling(state, slot, HEALTH)
    }

    /// A side's total health.
    pub fn health_left(&self, state: &State, side: Side) -> f64 {
        state.standing.on(side).map(|slot| self.health(state, slot)).sum()
    }

    #[inline]
    pub fn stacks(&self, state: &State, slot: PackedSlot, status: usize) -> f64 {
        state.values[self.layout.stacks(slot, status)]
    }

    /// The rounds that a status has left. It is infinite for one with no end.
    #[inline]
    pub fn count(&self, state: &State, slot: PackedSlot, status: usize) -> f64 {
        state.values[self.layout.count(slot, status)]
    }

    /// The statuses that a character has.
    #[inline]
    pub fn held(&self, state: &State, slot: PackedSlot) -> impl Iterator<Item = usize> {
        let count = if state.holders.has(slot) { self.statuses.len() } else { 0 };
        (0..count).filter(move |&status| self.stacks(state, slot, status) > 0.0)
    }

    #[inline]
    pub fn is_immune(&self, slot: PackedSlot, status: usize) -> bool {
        self.fighters[slot].statuses[status].is_immune
    }

    /// Whether a status takes control, or is something that enemies give.
    pub fn is_harmful(&self, status: usize) -> bool {
        let harms = |effects: &[Effect], is_target_hostile: bool| {
            effects.iter().any(|it| {
                matches!(it.kind, EffectKind::Give { status: id, .. } if id == self.statuses[status])
                    && (matches!(it.on, Recipient::Enemies | Recipient::WeakestEnemy)
                        || it.on == Recipient::Target && is_target_hostile)
            })
        };
        let mut moves = self.everyone.flat_map(|slot| self.moves(slot));
        let mut triggers = (0..self.statuses.len()).flat_map(|it| &self.status(it).triggers);
        self.status(status).control.is_some()
            || moves.any(|it| harms(&it.skill.effects.list, it.target.is_hostile()))
            || triggers.any(|it| harms(&it.effects, matches!(it.at, Occasion::Hit | Occasion::Struck)))
    }

    /// What a character's statuses would do to its health, if the round ended now.
    pub fn health_each_round(&self, state: &State, slot: PackedSlot, calculator: &mut Calculator<impl Luck>) -> f64 {
        let changes = self.held(state, slot).flat_map(|status| &self.fighters[slot].statuses[status].each_round);
        changes.filter(|(pool, _)| *pool == HEALTH).map(|(_, by)| calculator.value(by, state)).sum()
    }

    /// All that a character's absorbing pools hold.
    pub fn shield(&self, state: &State, slot: PackedSlot) -> f64 {
        self.shields.iter().map(|&pool| self.pool(state, slot, pool)).sum()
    }

    /// Whether either side's scripts choose first, and in the open.
    #[inline]
    pub fn has_intentions(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a character's orders for the next round are a player's to give.
    pub fn takes_orders(&self, state: &State, slot: PackedSlot) -> bool {
        state.standing.has(slot) && state.control[slot].is_none() && !self.open.has(slot)
    }

    /// What `type` is for a skill on `target`, whether or not its formula reads it.
    pub fn type_factor(&self, state: &State, actor: PackedSlot, skill: u8, target: PackedSlot) -> f64 {
        let Some(element) = self.moves(actor)[usize::from(skill)].skill.element else { return 1.0 };
        let member = self.member(target);
        let by_chart = member.types.iter().map(|&own| factor(&self.book.chart[element], own));
        let by_statuses = self.held(state, target).map(|status| factor(&self.status(status).takes, element));
        by_chart.chain(by_statuses).product::<f64>() * factor(&member.takes, element)
    }

    /// The one with the lowest share of health; on a tie, the first in the line-up.
    pub fn weakest(&self, state: &State, slots: SlotSet) -> Option<PackedSlot> {
        slots.min_by(|&one, &other| self.share_of_health(state, one).total_cmp(&self.share_of_health(state, other)))
    }

    /// Whether the rules allow another round.
    #[inline]
    pub fn goes_on(&self, state: &State) -> bool {
        state.both_stand() & (state.rounds < self.book.battle.round_limit)
    }
}
