//! How a side chooses under a rulebook, given a weight for each feature.
//!
//! The characters choose from fastest to slowest, each knowing what the faster ones mean to do. An order's appeal is
//! the product of the weights of its features, and it is picked in proportion to that.

use arrayvec::ArrayVec;

use super::features::{
    BANDS, COUNTS, Context, FeatureLayout, RATIOS, ROUGH_BANDS, SUPPLIES, band, count_band, ratio, round_band,
};
use crate::analysis::rulebook::estimates::Purpose;
use crate::analysis::rulebook::simple::View;
use crate::analysis::tactics::{Note, OrderObserver, Policy, draw, exp};
use crate::rules::Side;
use crate::rules::rulebook::{
    Calculator, EffectKind, HEALTH, KeyedLuck, Move, Order, Orders, PackedSlot, PerSlot, Recipient, SPEED, SlotSet,
    Target,
};

/// Each note has one feature, since the number that a choice has varies.
pub type Features = [u32; 1];

/// A choice less likely than this teaches too little to be worth noting, unless it is picked.
const LEAST_NOTED: f32 = 0.002;
/// How many of a target's statuses are looked at.
const TARGET_STATUSES: usize = 2;

/// One thing that a character could do.
struct Choice {
    order: Order,
    purpose: Purpose,
    /// The health that it would take or restore, as far as that is of any use.
    amount: f32,
    /// Those that depend on more than the skill.
    features: ArrayVec<u32, { 5 + TARGET_STATUSES }>,
    appeal: f32,
}

/// Chooses one side's orders. It is kept from round to round only to reuse its memory.
#[derive(Default)]
pub struct Chooser {
    /// What holds for the whole side in this round.
    shared: Vec<(Context, usize)>,
    /// The features of the actor's first skill that do not depend on a target.
    contexts: Vec<usize>,
    choices: Vec<Choice>,
    /// What the orders so far would do to each character's health.
    planned: PerSlot<f32>,
    /// The skill of each order so far, and whom it is for.
    intended: Vec<(usize, SlotSet)>,
    /// The damage that the enemy is expected to do to each of the side.
    threat: f32,
}

/// All that one side's choosing goes by.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub view: View<'a>,
    pub layout: &'a FeatureLayout,
    pub policy: &'a Policy,
    pub side: Side,
    pub is_enemy_scripted: bool,
    /// A skill that nobody is to use, by its place in the rulebook.
    pub withheld: Option<usize>,
}

impl Chooser {
    /// Fills in the side's orders.
    pub fn give_orders(
        &mut self,
        turn: Turn,
        orders: &mut Orders,
        calculator: &mut Calculator<KeyedLuck>,
        observer: &mut impl OrderObserver<Features>,
    ) {
        let Turn { view, side, .. } = turn;
        let mut actors: ArrayVec<PackedSlot, { PackedSlot::PER_SIDE }> =
            view.state.standing.on(side).filter(|&it| orders[it].room() > 0).collect();
        if actors.is_empty() {
            return;
        }
        actors.sort_by(|&one, &other| {
            view.matchup.member(other).stats[SPEED].total_cmp(&view.matchup.member(one).stats[SPEED])
        });
        self.planned = PerSlot::default();
        self.intended.clear();
        self.survey(turn, orders, calculator);
        let favourite = observer.favourite(side).map(|index| PackedSlot::new(side.other(), index));
        for actor in actors {
            for _ in 0..orders[actor].room() {
                self.list_choices(turn, actor, favourite, orders, calculator);
                calculator.work += 12 * self.choices.len() as u64;
                let picked = match self.choices.len() {
                    0 => break,
                    1 => 0,
                    _ => self.pick(turn, actor, calculator.luck.word(), observer),
                };
                orders[actor].push(self.choices[picked].order);
                self.intend(view, actor, self.choices[picked].order);
            }
        }
    }

    /// Notes what is the same for every character of the side.
    fn survey(&mut self, turn: Turn, orders: &Orders, calculator: &mut Calculator<KeyedLuck>) {
        let Turn { view: view @ View { matchup, state, .. }, layout, side, .. } = turn;
        let (allies, enemies) = (state.standing.on(side), state.standing.on(side.other()));
        let actions = |enemy: PackedSlot| (orders[enemy].len() + orders[enemy].room()) as f32;
        self.threat = enemies.map(|enemy| actions(enemy) * threat(turn, enemy, calculator)).sum();
        let [own, other] = [side, side.other()].map(|side| view.share_of_health(side));
        let usual_health =
            matchup.everyone.on(side).map(|it| matchup.ceiling(state, it, HEALTH) as f32).fold(1.0, f32::max);
        self.shared.clear();
        self.shared.extend([
            (Context::EnemyHealth, band(other, BANDS)),
            (Context::Race, band(own, ROUGH_BANDS) * (ROUGH_BANDS + 1) + band(other, ROUGH_BANDS)),
            (Context::Round, round_band(state.rounds)),
            (Context::Threat, ratio(self.threat / usual_health, RATIOS as i32 - 2)),
        ]);
        if matchup.everyone.size() > 2 {
            self.shared.push((
                Context::Numbers,
                allies.size() * (matchup.everyone.on(side.other()).size() + 1) + enemies.size(),
            ));
        }
        let first_status = self.shared.len();
        for enemy in enemies {
            for status in matchup.held(state, enemy).take(COUNTS) {
                let value = layout.status(status) * COUNTS + count_band(matchup.count(state, enemy, status));
                if self.shared[first_status..].iter().all(|&(_, listed)| listed != value) {
                    self.shared.push((Context::EnemyStatus, value));
                }
            }
        }
    }

    fn list_contexts(&mut self, Turn { view: View { matchup, state, .. }, layout, side, .. }: Turn, actor: PackedSlot) {
        let share = |slot: PackedSlot| {
            (matchup.health(state, slot) as f32 + self.planned[slot]) / matchup.ceiling(state, slot, HEALTH) as f32
        };
        let contexts = &mut self.contexts;
        contexts.clear();
        let mut add = |context, value| {
            let feature = layout.in_context(actor, context, value);
            if !matches!(context, Context::AllyStatus) || !contexts.contains(&feature) {
                contexts.push(feature);
            }
        };
        self.shared.iter().for_each(|&(context, value)| add(context, value));
        add(Context::OwnHealth, band(share(actor), BANDS));
        add(Context::Danger, ratio(matchup.health(state, actor) as f32 / self.threat.max(1e-3), 4));
        let others = state.standing.on(side).filter(|&ally| ally != actor);
        if let Some(weakest) = others.clone().map(share).reduce(f32::min) {
            add(Context::WeakestAlly, band(weakest, BANDS / 2));
        }
        for pool in (HEALTH + 1..matchup.book.pools.len()).filter(|&pool| matchup.ceiling(state, actor, pool) > 0.0) {
            let share = matchup.pool(state, actor, pool) / matchup.ceiling(state, actor, pool);
            add(Context::Pool, pool * (BANDS / 2 + 1) + band(share as f32, BANDS / 2));
        }
        for status in matchup.held(state, actor).take(COUNTS) {
            add(Context::OwnStatus, layout.status(status) * COUNTS + count_band(matchup.count(state, actor, status)));
        }
        for status in others.flat_map(|ally| matchup.held(state, ally).take(TARGET_STATUSES)) {
            add(Context::AllyStatus, layout.status(status));
        }
    }

    fn list_choices(
        &mut self,
        turn: Turn,
        actor: PackedSlot,
        favourite: Option<PackedSlot>,
        orders: &Orders,
        calculator: &mut Calculator<KeyedLuck>,
    ) {
        let View { matchup, state, .. } = turn.view;
        let favourite = favourite.filter(|&it| matchup.health(state, it) as f32 + self.planned[it] > 0.0);
        self.choices.clear();
        for (skill, chosen) in matchup.moves(actor).iter().enumerate() {
            let candidates = matchup.candidates(state, actor, chosen.target);
            // A revival may be ordered before anyone has fallen, if someone is about to.
            let is_in_danger =
                |ally: PackedSlot| ally != actor && matchup.health(state, ally) as f32 <= 1.5 * self.threat;
            let is_of_use = !candidates.is_empty() || state.standing.on(actor.side()).any(is_in_danger);
            if !is_of_use
                || turn.view.matchup.is_spoken_for(turn.view.state, actor, chosen, orders)
                || turn.withheld == Some(chosen.skill.id)
                || matchup.objection(state, actor, chosen, calculator).is_some()
            {
                continue;
            }
            match (chosen.target, favourite) {
                (Target::Enemy, Some(favourite)) if Purpose::of(chosen) == Purpose::Damage => {
                    self.offer(turn, actor, skill, Some(favourite), candidates);
                }
                (kind, _) if kind.is_chosen() && !candidates.is_empty() => {
                    candidates.for_each(|it| self.offer(turn, actor, skill, Some(it), candidates))
                }
                _ => self.offer(turn, actor, skill, None, candidates),
            }
        }
    }

    #[inline]
    fn offer(
        &mut self,
        turn: Turn,
        actor: PackedSlot,
        skill: usize,
        aimed_at: Option<PackedSlot>,
        candidates: SlotSet,
    ) {
        let Turn { view: view @ View { matchup, state, estimates }, layout, .. } = turn;
        let chosen = &matchup.moves(actor)[skill];
        let (purpose, targets) = (Purpose::of(chosen), aimed_at.map_or(candidates, |it| std::iter::once(it).collect()));
        let spread = if chosen.target == Target::RandomEnemy { targets.size() as f32 } else { 1.0 };

        // Of several targets, the one on whom it comes nearest to finishing its job speaks for all.
        let (mut amount, mut nearest) = (0.0, (RATIOS - 1, targets.first().unwrap_or(actor)));
        for target in targets {
            let (left, full) = (
                matchup.health(state, target) as f32 + self.planned[target],
                matchup.ceiling(state, target, HEALTH) as f32,
            );
            let reach = match purpose {
                Purpose::Damage if target.side() == actor.side() => {
                    amount -= estimates.mean(state, actor, skill, target).min(left);
                    RATIOS - 1
                }
                Purpose::Damage => {
                    let mean = estimates.mean(state, actor, skill, target) / spread;
                    amount += mean.min(left.max(0.25 * mean));
                    if left > 0.0 {
                        ratio(left / mean.max(1e-3), 3).max(1)
                    } else if aimed_at.is_some() {
                        0
                    } else {
                        RATIOS - 1
                    }
                }
                Purpose::Heal => {
                    amount += estimates.mean(state, actor, skill, target).min(full - left).max(0.0);
                    ratio(left / self.threat.max(1e-3), 4)
                }
                _ => band(left / full, RATIOS - 1),
            };
            if reach < nearest.0 {
                nearest = (reach, target);
            }
        }

        let is_repeated = self.intended.iter().any(|&(id, _)| id == chosen.skill.id);
        let mut features = ArrayVec::new();
        let mut add = |feature: usize| features.push(feature as u32);
        add(layout.on_target(actor, skill, nearest.1, nearest.0));
        add(layout.use_of(
            actor,
            skill,
            self.redundancy(view, chosen, targets),
            is_repeated,
            view.matchup.times_left(view.state, actor, chosen, SUPPLIES as u8).saturating_sub(1).into(),
        ));
        if let Some(target) = aimed_at.or((purpose == Purpose::Heal).then_some(nearest.1)) {
            let left = matchup.health(state, target) as f32 + self.planned[target];
            add(layout.target_health(
                purpose,
                target,
                band(left / matchup.ceiling(state, target, HEALTH) as f32, BANDS),
            ));
        }
        if let Some(target) = aimed_at.filter(|_| candidates.size() > 1) {
            if purpose != Purpose::Hinder {
                add(layout.target_situation(target, state.standing.bits(target.side())));
            }
            for status in matchup.held(state, target).take(TARGET_STATUSES) {
                add(layout.in_context(actor, Context::TargetStatus, layout.status(status)) + skill);
            }
        }
        self.choices.push(Choice {
            order: Order { skill: skill as u8, target: aimed_at },
            purpose,
            amount,
            features,
            appeal: 0.0,
        });
    }

    /// One of the [`REDUNDANCIES`](super::features::REDUNDANCIES), for the target and the status that are most in need.
    #[inline]
    fn redundancy(&self, View { matchup, state, .. }: View, chosen: &Move, targets: SlotSet) -> usize {
        let mut least = targets.is_empty().then_some(2);
        for target in targets {
            for effect in chosen.effects(target).iter().filter(|effect| effect.on == Recipient::Target) {
                let redundancy = match effect.kind {
                    EffectKind::Change { .. } | EffectKind::Set { .. } | EffectKind::Move { .. } => continue,
                    _ if self.intended.iter().any(|&(id, whom)| id == chosen.skill.id && whom.has(target)) => 2,
                    EffectKind::Cure { status } => 2 * usize::from(matchup.stacks(state, target, status) == 0.0),
                    EffectKind::Give { status, .. } if matchup.is_immune(target, status) => 2,
                    EffectKind::Give { status, .. } => match matchup.stacks(state, target, status) {
                        0.0 => 0,
                        stacks if stacks < matchup.status(status).most_stacks.into() => 1,
                        _ => 1 + usize::from(matchup.count(state, target, status) > 1.0),
                    },
                };
                least = Some(least.unwrap_or(redundancy).min(redundancy));
            }
        }
        least.unwrap_or(0)
    }

    /// The index of a choice, drawn in proportion to its appeal.
    fn pick(
        &mut self,
        turn: Turn,
        actor: PackedSlot,
        random: u64,
        observer: &mut impl OrderObserver<Features>,
    ) -> usize {
        let logarithms = &turn.policy.logarithms[..];
        self.list_contexts(turn, actor);
        let damages = self.choices.iter().filter(|choice| choice.purpose == Purpose::Damage);
        let most_damage = damages.map(|choice| choice.amount).fold(1e-3, f32::max);
        let (mut highest, mut in_context) = (f32::MIN, (usize::MAX, 0.0));
        for choice in &mut self.choices {
            if let Purpose::Damage | Purpose::Heal = choice.purpose {
                choice.features.push(turn.layout.merit(choice.purpose, ratio(choice.amount / most_damage, 8)) as u32);
            }
            let own: f32 = choice.features.iter().map(|&feature| logarithms[feature as usize]).sum();
            let skill = usize::from(choice.order.skill);
            if in_context.0 != skill {
                in_context = (skill, self.contexts.iter().map(|&first| logarithms[first + skill]).sum());
            }
            choice.appeal = own + in_context.1;
            highest = highest.max(choice.appeal);
        }
        self.choices.iter_mut().for_each(|choice| choice.appeal = exp(choice.appeal - highest));
        let total: f32 = self.choices.iter().map(|choice| choice.appeal).sum();
        self.choices.iter_mut().for_each(|choice| choice.appeal /= total);
        let picked = draw(self.choices.iter().map(|choice| choice.appeal), random);
        if let Some(notes) = observer.notes(turn.side) {
            self.note(picked, notes);
        }
        picked
    }

    fn note(&self, picked: usize, notes: &mut Vec<Note<Features>>) {
        let is_telling = |chance: f32, is_picked: bool| (f32::from(is_picked) - chance).abs() > LEAST_NOTED;
        for (index, choice) in
            self.choices.iter().enumerate().filter(|(index, it)| is_telling(it.appeal, *index == picked))
        {
            notes.extend(choice.features.iter().map(|&feature| Note::new([feature], choice.appeal, index == picked)));
        }
        for same_skill in self.choices.chunk_by(|one, other| one.order.skill == other.order.skill) {
            let (skill, chance) = (same_skill[0].order.skill, same_skill.iter().map(|choice| choice.appeal).sum());
            let is_picked = skill == self.choices[picked].order.skill;
            if is_telling(chance, is_picked) {
                notes.extend(
                    self.contexts.iter().map(|&first| Note::new([first as u32 + u32::from(skill)], chance, is_picked)),
                );
            }
        }
    }

    /// Counts an order as given, for those who choose after.
    fn intend(&mut self, View { matchup, state, estimates }: View, actor: PackedSlot, order: Order) {
        let chosen = &matchup.moves(actor)[usize::from(order.skill)];
        let targets =
            order.target.map_or(matchup.candidates(state, actor, chosen.target), |it| std::iter::once(it).collect());
        self.intended.push((chosen.skill.id, targets));
        let factor = match Purpose::of(chosen) {
            Purpose::Damage if chosen.target == Target::RandomEnemy => -1.0 / targets.size() as f32,
            Purpose::Damage => -1.0,
            Purpose::Heal | Purpose::Revive => 1.0,
            Purpose::Hinder | Purpose::Help => return,
        };
        targets.for_each(|target| {
            self.planned[target] += factor * estimates.mean(state, actor, order.skill.into(), target)
        });
    }
}

/// The damage that one order of an enemy is expected to do to one of the side: by its script, or else at worst.
fn threat(
    Turn { view, side, is_enemy_scripted, .. }: Turn,
    enemy: PackedSlot,
    calculator: &mut Calculator<KeyedLuck>,
) -> f32 {
    let View { matchup, state, estimates } = view;
    let Some(victim) = state.standing.on(side).first() else { return 0.0 };
    let damage = |skill: usize| match Purpose::of(&matchup.moves(enemy)[skill]) {
        Purpose::Damage => estimates.mean(state, enemy, skill, victim),
        _ => 0.0,
    };
    if !is_enemy_scripted {
        let usable = matchup
            .moves(enemy)
            .iter()
            .enumerate()
            .filter(|(_, it)| matchup.objection(state, enemy, it, calculator).is_none());
        return usable.map(|(skill, _)| damage(skill)).fold(0.0, f32::max);
    }
    let mut weights = ArrayVec::new();
    view.matchup.script_weights(view.state, enemy, |_| false, calculator, &mut weights);
    let likely = weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
    (likely.map(|(skill, weight)| weight * f64::from(damage(skill))).sum::<f64>()
        / weights.iter().sum::<f64>().max(1e-300)) as f32
}
