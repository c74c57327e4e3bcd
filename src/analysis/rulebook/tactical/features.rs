//! Where each feature of a choice is among a side's weights, and what the weights are before any practice.
//!
//! The layout depends on who has which skills, and not on any number. A policy therefore suits a changed match-up.

use crate::analysis::rulebook::estimates::Purpose;
use crate::rules::Side;
use crate::rules::rulebook::{Matchup, PackedSlot, PerSlot};

/// Shares of health are told apart this finely. One more band is for the fallen.
pub const BANDS: usize = 16;
/// The same, for what matters less.
pub const ROUGH_BANDS: usize = 6;
/// How many ratios are told apart, each about 1.4 times the last.
pub const RATIOS: usize = 12;
/// Rounds are told apart one by one at first, and then four at a time.
pub const ROUNDS: usize = 18;
/// With more statuses than this, some share their features.
pub const MOST_STATUSES: usize = 32;
/// A status that is about to end, has one more round, has two, or has more.
pub const COUNTS: usize = 4;
/// What a target has of the status that a skill gives: none, some that could be added to, or all. See also [`FeatureLayout::use_of`].
pub const REDUNDANCIES: usize = 3;
pub const SUPPLIES: usize = 4;

/// Something about the whole situation, which bears on each of a character's skills with a weight of its own.
#[derive(Clone, Copy)]
pub enum Context {
    OwnHealth,
    EnemyHealth,
    WeakestAlly,
    /// Its own side's health and the enemy's together.
    Race,
    /// How many stand on each side.
    Numbers,
    Round,
    /// The damage that the enemy is expected to do in this round.
    Threat,
    /// Its own health, against that damage.
    Danger,
    Pool,
    OwnStatus,
    AllyStatus,
    EnemyStatus,
    /// Unlike the others, this depends on the target.
    TargetStatus,
}

const CONTEXTS: usize = Context::TargetStatus as usize + 1;

/// One side's weights.
pub struct FeatureLayout {
    side: Side,
    own: usize,
    enemies: usize,
    statuses: usize,
    /// Where each context's values begin, counted in values.
    contexts: [usize; CONTEXTS],
    /// How many values the contexts have in all.
    values: usize,
    moves: PerSlot<usize>,
    /// Where each character's weights of each kind begin.
    in_context: PerSlot<usize>,
    on_target: PerSlot<usize>,
    by_use: PerSlot<usize>,
    /// Where the weights that the characters share begin.
    target_health: usize,
    target_situation: usize,
    merit: usize,
    size: usize,
}

impl FeatureLayout {
    pub fn new(matchup: &Matchup, side: Side) -> Self {
        let (own, enemies) = (matchup.everyone.on(side).size(), matchup.everyone.on(side.other()).size());
        let statuses = matchup.statuses.len().min(MOST_STATUSES);
        let rough = ROUGH_BANDS + 1;
        let mut values = [0; CONTEXTS];
        for (context, count) in [
            (Context::OwnHealth, BANDS + 1),
            (Context::EnemyHealth, BANDS + 1),
            (Context::WeakestAlly, BANDS / 2 + 1),
            (Context::Race, rough * rough),
            (Context::Numbers, (own + 1) * (enemies + 1)),
            (Context::Round, ROUNDS),
            (Context::Threat, RATIOS),
            (Context::Danger, RATIOS),
            (Context::Pool, matchup.book.pools.len() * (BANDS / 2 + 1)),
            (Context::OwnStatus, statuses * COUNTS),
            (Context::AllyStatus, statuses),
            (Context::EnemyStatus, statuses * COUNTS),
            (Context::TargetStatus, statuses),
        ] {
            values[context as usize] = count;
        }
        let contexts = std::array::from_fn(|context| values[..context].iter().sum());

        let mut size = 0;
        let mut take = |count: usize| {
            size += count;
            size - count
        };
        let [mut moves, mut in_context, mut on_target, mut by_use] = [PerSlot::default(); 4];
        for actor in matchup.everyone.on(side) {
            moves[actor] = matchup.moves(actor).len();
            in_context[actor] = take(moves[actor] * values.iter().sum::<usize>());
            on_target[actor] = take(moves[actor] * PackedSlot::PER_SIDE * RATIOS);
            by_use[actor] = take(moves[actor] * REDUNDANCIES * 2 * SUPPLIES);
        }
        let target_health = take(Purpose::COUNT * PackedSlot::PER_SIDE * (BANDS + 1));
        let target_situation = take((enemies << enemies) + (own << own));
        let merit = take(Purpose::COUNT * RATIOS);
        Self {
            side,
            own,
            enemies,
            statuses,
            contexts,
            values: values.iter().sum(),
            moves,
            in_context,
            on_target,
            by_use,
            target_health,
            target_situation,
            merit,
            size,
        }
    }

    /// The feature of a character's first skill in a context. Those of its other skills follow.
    #[inline]
    pub fn in_context(&self, actor: PackedSlot, context: Context, value: usize) -> usize {
        self.in_context[actor] + (self.contexts[context as usize] + value) * self.moves[actor]
    }

    /// A status's number among those that have features.
    #[inline]
    pub fn status(&self, status: usize) -> usize {
        if status < self.statuses { status } else { status % self.statuses }
    }

    /// `reach` is how near the skill comes to finishing its job on this target.
    #[inline]
    pub fn on_target(&self, actor: PackedSlot, skill: usize, target: PackedSlot, reach: usize) -> usize {
        self.on_target[actor] + (skill * PackedSlot::PER_SIDE + target.index()) * RATIOS + reach
    }

    /// `is_repeated` if an ally means to use it too. `supply` is how many more times it can be used.
    #[inline]
    pub fn use_of(
        &self,
        actor: PackedSlot,
        skill: usize,
        redundancy: usize,
        is_repeated: bool,
        supply: usize,
    ) -> usize {
        self.by_use[actor] + ((skill * REDUNDANCIES + redundancy) * 2 + usize::from(is_repeated)) * SUPPLIES + supply
    }

    #[inline]
    pub fn target_health(&self, purpose: Purpose, target: PackedSlot, band: usize) -> usize {
        self.target_health + (purpose as usize * PackedSlot::PER_SIDE + target.index()) * (BANDS + 1) + band
    }

    /// `standing` is the bits of the target's side.
    #[inline]
    pub fn target_situation(&self, target: PackedSlot, standing: usize) -> usize {
        let (before, size) =
            if target.side() == self.side { (self.enemies << self.enemies, self.own) } else { (0, self.enemies) };
        self.target_situation + before + standing * size + target.index()
    }

    /// `ratio` compares what it does with the most damage that the character could do. See [`ratio`].
    #[inline]
    pub fn merit(&self, purpose: Purpose, ratio: usize) -> usize {
        self.merit + purpose as usize * RATIOS + ratio
    }

    /// The logarithms of the weights before any practice: hit hard, finish off the wounded, heal those in danger, and
    /// give no status twice.
    pub fn instincts(&self, matchup: &Matchup) -> Vec<f32> {
        const DAMAGE_BY_MERIT: [f32; RATIOS] = [-2.5, -2.5, -2.3, -2.0, -1.7, -1.3, -0.9, -0.4, 0.3, 0.3, 0.3, 0.3];
        const HEALING_BY_MERIT: [f32; RATIOS] = [-4.0, -4.0, -3.5, -3.0, -2.5, -2.0, -1.5, -1.0, -0.5, -0.2, 0.0, 0.2];
        const DAMAGE_BY_REACH: [f32; RATIOS] = [-1.5, 1.0, 1.0, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.0, 0.0, 0.0];
        const BY_REDUNDANCY: [f32; REDUNDANCIES] = [0.0, -0.5, -2.5];
        let mut instincts = vec![0.0; self.size];
        instincts[self.merit(Purpose::Damage, 0)..][..RATIOS].copy_from_slice(&DAMAGE_BY_MERIT);
        instincts[self.merit(Purpose::Heal, 0)..][..RATIOS].copy_from_slice(&HEALING_BY_MERIT);
        for ally in matchup.everyone.on(self.side) {
            for band in 0..=BANDS {
                instincts[self.target_health(Purpose::Heal, ally, band)] = 1.5 - 3.0 * band as f32 / BANDS as f32;
            }
        }
        for actor in matchup.everyone.on(self.side) {
            for (skill, chosen) in matchup.moves(actor).iter().enumerate() {
                let (purpose, has_effects) = (Purpose::of(chosen), !chosen.effects(actor).is_empty());
                for target in matchup.everyone.on(self.side.other()).filter(|_| purpose == Purpose::Damage) {
                    instincts[self.on_target(actor, skill, target, 0)..][..RATIOS].copy_from_slice(&DAMAGE_BY_REACH);
                }
                let usual = match purpose {
                    Purpose::Damage | Purpose::Heal => f32::from(has_effects),
                    Purpose::Revive => 1.0,
                    Purpose::Hinder | Purpose::Help => -0.3,
                };
                for (redundancy, loss) in BY_REDUNDANCY.into_iter().enumerate() {
                    let loss = if matches!(purpose, Purpose::Damage | Purpose::Heal) { loss.max(-usual) } else { loss };
                    instincts[self.use_of(actor, skill, redundancy, false, 0)..][..2 * SUPPLIES].fill(usual + loss);
                }
            }
        }
        instincts
    }

    /// A side's weights in `old`, laid out for `new`, which has the same characters but perhaps other skills.
    ///
    /// A skill that is new gets its instincts, and so does whatever concerns statuses if those differ.
    pub fn carry(weights: &[f32], side: Side, old: &Matchup, new: &Matchup) -> Vec<f32> {
        let (from, to) = (Self::new(old, side), Self::new(new, side));
        let mut carried = to.instincts(new);
        let mut copy = |from: usize, to: usize, count: usize| {
            carried[to..][..count].copy_from_slice(&weights[from..][..count]);
        };
        copy(from.target_health, to.target_health, to.size - to.target_health);
        let has_same_statuses = old.statuses == new.statuses;
        let values = if has_same_statuses { to.values } else { to.contexts[Context::OwnStatus as usize] };
        for actor in new.everyone.on(side) {
            let mut unmatched: Vec<_> = old.moves(actor).iter().enumerate().collect();
            for (skill, chosen) in new.moves(actor).iter().enumerate() {
                let Some(found) = unmatched.iter().position(|(_, it)| it.skill.id == chosen.skill.id) else { continue };
                let (was, _) = unmatched.remove(found);
                for value in 0..values {
                    let first = |layout: &Self| layout.in_context(actor, Context::OwnHealth, value);
                    copy(first(&from) + was, first(&to) + skill, 1);
                }
                let (first, count) = (PackedSlot::default(), PackedSlot::PER_SIDE * RATIOS);
                copy(from.on_target(actor, was, first, 0), to.on_target(actor, skill, first, 0), count);
                let count = REDUNDANCIES * 2 * SUPPLIES;
                copy(from.use_of(actor, was, 0, false, 0), to.use_of(actor, skill, 0, false, 0), count);
            }
        }
        carried
    }

    /// The features of aiming at anyone else while the enemy at `favourite` stands.
    pub fn distractions_from(&self, favourite: usize) -> Vec<usize> {
        let situations = (0..1 << self.enemies).filter(|standing| standing >> favourite & 1 == 1);
        let others =
            (0..self.enemies).filter(move |&index| index != favourite).map(|it| PackedSlot::new(self.side.other(), it));
        situations
            .flat_map(|standing| others.clone().map(move |target| self.target_situation(target, standing)))
            .collect()
    }
}

/// A share from 0 to 1 as one of `bands`, or 0 for nothing at all.
#[inline]
pub fn band(share: f32, bands: usize) -> usize {
    /// Adding this leaves the nearest whole number in the low bits, which is quicker than a cast.
    const NO_FRACTION: f32 = (1 << 23) as f32;
    let above = share * bands as f32 + 0.499_9;
    (((if above > 0.0 { above } else { 0.0 }) + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()).min(bands as u32)
        as usize
}

/// One of the [`RATIOS`], two for each doubling. `one` is that of a ratio from 1 to 1.5.
#[inline]
pub fn ratio(ratio: f32, one: i32) -> usize {
    // These bits of a float are its exponent, and the first of its fraction.
    let steps = (ratio.max(0.0).to_bits() >> 22) as i32 - (1.0_f32.to_bits() >> 22) as i32;
    (steps + one).clamp(0, RATIOS as i32 - 1) as usize
}

#[inline]
pub fn round_band(rounds: u32) -> usize {
    (if rounds < 8 { rounds } else { 6 + rounds / 4 } as usize).min(ROUNDS - 1)
}

/// One of the [`COUNTS`].
#[inline]
pub fn count_band(count: f64) -> usize {
    count.min(COUNTS as f64 - 1.0) as usize
}
