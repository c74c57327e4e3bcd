//! How a side chooses in a Classic battle, given a weight for each feature of an action.
//!
//! The characters choose from fastest to slowest, each knowing what the faster ones mean to do. An action's
//! appeal is the product of the weights of its features, and it is picked in proportion to that.

use crate::analysis::fast_party::{FastState, MatchupTables, Order};
use crate::analysis::tactics::{Note, OrderObserver, Policy};
use crate::rules::party::MOST_CHARACTERS;
use crate::rules::rulebook::{PackedSlot, PerSlot};
use crate::rules::{Side, Stat, splitmix};

/// How many features an action has in the practice that seeds rest on.
pub const RELEASED_FEATURES: usize = 3;
/// The same in the check of a verdict.
pub const ALL_FEATURES: usize = 6;

/// How near exhaustion is. See [`phase`].
pub const PHASES: usize = 10;
/// The health of each side's weakest is told apart this finely.
const ROUGH_BANDS: usize = BANDS / 2 + 1;

/// How many hits a target is from falling. See [`Playbook::reach`].
const REACHES: usize = 8;
/// Shares of max health are told apart this finely. One more band is for full health.
const BANDS: usize = 12;

/// Where each kind of feature starts among a side's weights. It depends only on the sizes of the teams.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    own: usize,
    enemies: usize,
    /// How many different sets of survivors are told apart.
    situations: usize,
    target_health: usize,
    target_situation: usize,
    patient_health: usize,
    patient_situation: usize,
    healer_situation: usize,
    aim_in_phase: usize,
    health_in_phase: usize,
    aim_in_race: usize,
    size: usize,
}

impl Layout {
    /// In a bigger battle, there are too many sets of own survivors to learn about each: only their number counts.
    const SMALL_BATTLE: usize = 8;

    pub fn new(table: &MatchupTables, side: Side) -> Self {
        let (own, enemies) = (table.everyone.on(side).size(), table.everyone.on(side.other()).size());
        let situations = if own + enemies <= Self::SMALL_BATTLE { 1 << own } else { own + 1 } << enemies;
        let target_health = own * enemies * 2 * REACHES;
        let target_situation = target_health + enemies * (BANDS + 1);
        let patient_health = target_situation + situations * enemies;
        let patient_situation = patient_health + own * own * (BANDS + 1);
        let healer_situation = patient_situation + situations * own;
        let aim_in_phase = healer_situation + situations * own;
        let health_in_phase = aim_in_phase + own * (own + enemies) * PHASES;
        let aim_in_race = health_in_phase + (own + enemies) * (BANDS + 1) * PHASES;
        let size = aim_in_race + own * (own + enemies) * ROUGH_BANDS * ROUGH_BANDS;
        Self {
            own,
            enemies,
            situations,
            target_health,
            target_situation,
            patient_health,
            patient_situation,
            healer_situation,
            aim_in_phase,
            health_in_phase,
            aim_in_race,
            size,
        }
    }

    #[inline]
    fn situation(&self, state: &FastState, side: Side) -> usize {
        let is_small = self.own + self.enemies <= Self::SMALL_BATTLE;
        let own = if is_small { state.living.bits(side) } else { state.living.on(side).size() };
        own << self.enemies | state.living.bits(side.other())
    }

    #[inline]
    fn attack_feature(&self, actor: PackedSlot, target: PackedSlot, is_under_fire: bool, reach: usize) -> usize {
        ((actor.index() * self.enemies + target.index()) * 2 + usize::from(is_under_fire)) * REACHES + reach
    }

    #[inline]
    fn heal_feature(&self, healer: PackedSlot, patient: PackedSlot, band: usize) -> usize {
        self.patient_health + (healer.index() * self.own + patient.index()) * (BANDS + 1) + band
    }

    /// Those that come after the released ones. `race` is the health of each side's weakest.
    #[inline]
    fn later_features(
        &self,
        actor: PackedSlot,
        target: PackedSlot,
        band: usize,
        phase: usize,
        race: usize,
    ) -> [usize; 3] {
        let place = target.index() + if target.side() == actor.side() { 0 } else { self.own };
        let aim = actor.index() * (self.own + self.enemies) + place;
        [
            self.aim_in_phase + aim * PHASES + phase,
            self.health_in_phase + (place * (BANDS + 1) + band) * PHASES + phase,
            self.aim_in_race + aim * ROUGH_BANDS * ROUGH_BANDS + race,
        ]
    }

    /// The logarithms of the weights before any practice: finish off the wounded, and heal those in danger.
    pub fn instincts(&self, table: &MatchupTables, side: Side) -> Vec<f32> {
        const BY_REACH: [f32; REACHES] = [-1.5, 2.0, 1.2, 1.0, 0.5, 0.0, -0.4, -0.8];
        let mut instincts = vec![0.0; self.size];
        for actor in table.everyone.on(side) {
            let enemies = table.everyone.on(side.other());
            let hardest = enemies.map(|target| table.best[actor][target].mean).fold(f32::MIN_POSITIVE, f32::max);
            for target in enemies {
                let weakness = 2.0 * (table.best[actor][target].mean / hardest - 1.0);
                for (reach, appeal) in BY_REACH.into_iter().enumerate() {
                    instincts[self.attack_feature(actor, target, false, reach)] = appeal + weakness;
                    instincts[self.attack_feature(actor, target, true, reach)] = appeal + weakness;
                }
            }
            let healing = table.numbers[actor].healing as f32;
            for patient in table.everyone.on(side) {
                for band in 0..=BANDS {
                    let missing = 1.0 - band as f32 / BANDS as f32;
                    let restored = healing.min(missing * table.numbers[patient].max_health as f32);
                    instincts[self.heal_feature(actor, patient, band)] =
                        4.0 * restored / (restored + hardest) + missing - 3.0;
                }
            }
        }
        instincts
    }

    /// The features of attacking anyone else while the enemy at `favourite` stands.
    pub fn distractions_from(self, favourite: usize) -> impl Iterator<Item = usize> {
        let situations = (0..self.situations).filter(move |situation| situation >> favourite & 1 == 1);
        situations.flat_map(move |situation| {
            let others = (0..self.enemies).filter(move |&target| target != favourite);
            others.map(move |target| self.target_situation + situation * self.enemies + target)
        })
    }
}

/// 0 while exhaustion is far off, then one more for each of the six rounds before it and the first three of it.
#[inline]
pub fn phase(table: &MatchupTables, state: &FastState) -> usize {
    table.exhaustion.0.map_or(0, |start| ((state.rounds + 8).saturating_sub(start.get()) as usize).min(PHASES - 1))
}

/// One thing that a character could do.
#[derive(Clone, Copy)]
struct Choice<const N: usize> {
    order: Order,
    features: [u16; N],
    appeal: f32,
}

/// A table, with the divisions that reading a battle needs done beforehand.
pub struct Playbook<'a> {
    pub(super) layouts: [Layout; 2],
    table: &'a MatchupTables,
    hits_per_point: PerSlot<PerSlot<f32>>,
    bands_per_point: PerSlot<f32>,
}

impl<'a> Playbook<'a> {
    pub fn new(table: &'a MatchupTables) -> Self {
        let layouts = Side::BOTH.map(|side| Layout::new(table, side));
        let mut playbook =
            Self { layouts, table, hits_per_point: PerSlot::default(), bands_per_point: PerSlot::default() };
        for slot in table.everyone {
            // The nudge puts full health in the top band, whichever way the division rounds.
            playbook.bands_per_point[slot] = (BANDS as f32 + 1e-5) / table.numbers[slot].max_health as f32;
            for target in table.everyone.on(slot.side().other()) {
                playbook.hits_per_point[slot][target] = 1.0 / (table.best[slot][target].hit as f32).max(0.5);
            }
        }
        playbook
    }

    /// 0 if `left` is nothing, 1 if a hit takes it, 2 if a critical hit does, and more for each further hit.
    #[inline]
    fn reach(&self, actor: PackedSlot, target: PackedSlot, left: i32) -> usize {
        let best = &self.table.best[actor][target];
        let whole_hits = ((left as f32 - 0.5) * self.hits_per_point[actor][target]) as i32;
        let steps = i32::from(left > 0) + i32::from(left > best.critical as i32) + whole_hits.max(0);
        steps.min(REACHES as i32 - 1) as usize
    }

    #[inline]
    fn band(&self, slot: PackedSlot, health: i32) -> usize {
        ((health as f32 * self.bands_per_point[slot]) as i32).clamp(0, BANDS as i32) as usize
    }

    /// Gives each living character of `side` an order, by `N` features of each action. `key` is its random number.
    #[inline]
    pub fn give_orders<const N: usize>(
        &self,
        policy: &Policy,
        state: &FastState,
        side: Side,
        key: u64,
        orders: &mut PerSlot<Order>,
        observer: &mut impl OrderObserver<[u16; N]>,
    ) {
        let (table, layout) = (self.table, &self.layouts[side]);
        let weakest = |side: Side| state.living.on(side).map(|it| self.band(it, state.health[it] as i32) / 2).min();
        let (phase, race) = match N {
            RELEASED_FEATURES => (0, 0),
            _ => (phase(table, state), weakest(side).unwrap_or(0) * ROUGH_BANDS + weakest(side.other()).unwrap_or(0)),
        };
        let situation = layout.situation(state, side);
        let allows_healing = table.allows_healing(state);
        // What the orders so far would do to each character's health, if every attack were a plain hit.
        let mut planned = PerSlot::<i32>::default();
        let mut choices = [Choice { order: Order::default(), features: [0; N], appeal: 0.0 }; 2 * MOST_CHARACTERS];
        for &actor in table.by_speed[side].iter().filter(|&&actor| state.living.has(actor)) {
            let (mut count, mut total) = (0, 0.0);
            let mut offer = |order: Order, band: usize, released: [usize; RELEASED_FEATURES]| {
                let all = [released, layout.later_features(actor, order.target, band, phase, race)];
                let features: [usize; N] = std::array::from_fn(|index| all.as_flattened()[index]);
                let appeal = features.iter().map(|&feature| policy.weights[feature]).product::<f32>();
                // With more than three weights, a product could pass what an `f32` holds.
                let appeal = if N == RELEASED_FEATURES { appeal } else { appeal.clamp(1e-37, 1e37) };
                choices[count] = Choice { order, features: features.map(|feature| feature as u16), appeal };
                total += appeal;
                count += 1;
            };
            for target in state.living.on(side.other()) {
                let left = state.health[target] as i32 + planned[target];
                let band = self.band(target, left);
                let features = [
                    layout.attack_feature(actor, target, planned[target] != 0, self.reach(actor, target, left)),
                    layout.target_health + target.index() * (BANDS + 1) + band,
                    layout.target_situation + situation * layout.enemies + target.index(),
                ];
                offer(Order { action_kind: table.best[actor][target].attack, target }, band, features);
            }
            let healing = table.numbers[actor].healing as i32;
            if healing > 0 && allows_healing {
                for patient in state.living.on(side) {
                    let band = self.band(patient, state.health[patient] as i32 + planned[patient]);
                    let features = [
                        layout.heal_feature(actor, patient, band),
                        layout.patient_situation + situation * layout.own + patient.index(),
                        layout.healer_situation + situation * layout.own + actor.index(),
                    ];
                    offer(Order::heal(patient), band, features);
                }
            }

            let stands = |&enemy: &PackedSlot| state.health[enemy] as i32 + planned[enemy] > 0;
            if let Some(favourite) = observer.favourite(side).map(|it| PackedSlot::new(side.other(), it)).filter(stands)
            {
                divert_attacks(&mut choices[..state.living.on(side.other()).size()], favourite);
            }

            let picked = pick(&choices[..count], total, splitmix::nth(key, actor.index() as u64));
            let order = choices[picked].order;
            planned[order.target] +=
                if order.action_kind == Order::HEAL { healing } else { -(table.best[actor][order.target].hit as i32) };
            orders[actor] = order;
            if let Some(notes) = observer.notes(side).filter(|_| count > 1) {
                let scale = 1.0 / total;
                let note =
                    |(index, it): (usize, &Choice<N>)| Note::new(it.features, it.appeal * scale, index == picked);
                notes.extend(choices[..count].iter().enumerate().map(note));
            }
        }
    }
}

/// Gives the appeal of all the attacks to the one on `favourite`.
#[inline]
fn divert_attacks<const N: usize>(attacks: &mut [Choice<N>], favourite: PackedSlot) {
    let appeal: f32 = attacks.iter().map(|attack| attack.appeal).sum();
    for attack in attacks {
        attack.appeal = if attack.order.target == favourite { appeal } else { 0.0 };
    }
}

/// The index of a choice, drawn in proportion to its appeal.
#[inline]
fn pick<const N: usize>(choices: &[Choice<N>], total: f32, random: u64) -> usize {
    const STEPS: i32 = 1 << 24;
    let mut rest = total * ((random >> 40) as i32 as f32 / STEPS as f32);
    let mut picked = 0;
    for choice in &choices[..choices.len().saturating_sub(1)] {
        rest -= choice.appeal;
        picked += usize::from(rest >= 0.0);
    }
    picked
}
