//! One side's way of playing: a weight for each thing that can be true of an action.
//!
//! The characters choose from fastest to slowest, each knowing what the faster ones mean to do. An action's
//! appeal is the product of the weights of its cues, and it is picked in proportion to that.

use super::growth::exp;
use crate::analysis::fast_party::{Field, Order, PerSeat, Seat, Table};
use crate::analysis::splitmix;
use crate::rules::Side;
use crate::rules::party::MOST_CHARACTERS;

/// The indexes of the weights that bear on one action.
pub type Cues = [u16; 3];

/// How many hits a target is from falling. See [`Reader::reach`].
const REACHES: usize = 8;
/// Shares of max health are told apart this finely. One more band is for full health.
const BANDS: usize = 12;

/// Where each kind of cue starts among a side's weights. It depends only on the sizes of the teams.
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
    pub size: usize,
}

impl Layout {
    /// In a bigger battle, there are too many sets of own survivors to learn about each: only their number counts.
    const SMALL_BATTLE: usize = 8;

    pub fn new(table: &Table, side: Side) -> Self {
        let (own, enemies) = (table.everyone.on(side).size(), table.everyone.on(side.other()).size());
        let situations = if own + enemies <= Self::SMALL_BATTLE { 1 << own } else { own + 1 } << enemies;
        let target_health = own * enemies * 2 * REACHES;
        let target_situation = target_health + enemies * (BANDS + 1);
        let patient_health = target_situation + situations * enemies;
        let patient_situation = patient_health + own * own * (BANDS + 1);
        let healer_situation = patient_situation + situations * own;
        let size = healer_situation + situations * own;
        Self {
            own,
            enemies,
            situations,
            target_health,
            target_situation,
            patient_health,
            patient_situation,
            healer_situation,
            size,
        }
    }

    #[inline]
    fn situation(&self, field: &Field, side: Side) -> usize {
        let is_small = self.own + self.enemies <= Self::SMALL_BATTLE;
        let own = if is_small { field.living.bits(side) } else { field.living.on(side).size() };
        own << self.enemies | field.living.bits(side.other())
    }

    #[inline]
    fn attack_cue(&self, actor: Seat, target: Seat, is_under_fire: bool, reach: usize) -> usize {
        ((actor.index() * self.enemies + target.index()) * 2 + usize::from(is_under_fire)) * REACHES + reach
    }

    #[inline]
    fn heal_cue(&self, healer: Seat, patient: Seat, band: usize) -> usize {
        self.patient_health + (healer.index() * self.own + patient.index()) * (BANDS + 1) + band
    }

    /// The logarithms of the weights before any practice: finish off the wounded, and heal those in danger.
    pub fn instincts(&self, table: &Table, side: Side) -> Vec<f32> {
        const BY_REACH: [f32; REACHES] = [-1.5, 2.0, 1.2, 1.0, 0.5, 0.0, -0.4, -0.8];
        let mut instincts = vec![0.0; self.size];
        for actor in table.everyone.on(side) {
            let enemies = table.everyone.on(side.other());
            let hardest = enemies.map(|target| table.best[actor][target].mean).fold(f32::MIN_POSITIVE, f32::max);
            for target in enemies {
                let weakness = 2.0 * (table.best[actor][target].mean / hardest - 1.0);
                for (reach, appeal) in BY_REACH.into_iter().enumerate() {
                    instincts[self.attack_cue(actor, target, false, reach)] = appeal + weakness;
                    instincts[self.attack_cue(actor, target, true, reach)] = appeal + weakness;
                }
            }
            let healing = table.numbers[actor].healing as f32;
            for patient in table.everyone.on(side) {
                for band in 0..=BANDS {
                    let missing = 1.0 - band as f32 / BANDS as f32;
                    let restored = healing.min(missing * table.numbers[patient].max_health as f32);
                    instincts[self.heal_cue(actor, patient, band)] =
                        4.0 * restored / (restored + hardest) + missing - 3.0;
                }
            }
        }
        instincts
    }

    /// The cues of attacking anyone else while the enemy at `favourite` stands.
    pub fn distractions_from(self, favourite: usize) -> impl Iterator<Item = usize> {
        let situations = (0..self.situations).filter(move |situation| situation >> favourite & 1 == 1);
        situations.flat_map(move |situation| {
            let others = (0..self.enemies).filter(move |&target| target != favourite);
            others.map(move |target| self.target_situation + situation * self.enemies + target)
        })
    }
}

/// Looks on while orders are given in practice.
pub trait Coach {
    /// The enemy that every attack is to go to, until it is as good as down.
    fn favourite(&self) -> Option<Seat> {
        None
    }

    /// Is shown each character's choices, and which was picked.
    fn saw(&mut self, _choices: &[Choice], _total_appeal: f32, _picked: usize) {}
}

/// A real battle has no coach.
impl Coach for () {}

/// One thing that a character could do.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub order: Order,
    pub cues: Cues,
    pub appeal: f32,
}

/// A table, with the divisions that reading a battle needs done beforehand.
pub struct Reader<'a> {
    pub table: &'a Table,
    hits_per_point: PerSeat<PerSeat<f32>>,
    bands_per_point: PerSeat<f32>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table) -> Self {
        let mut reader = Self { table, hits_per_point: PerSeat::default(), bands_per_point: PerSeat::default() };
        for seat in table.everyone {
            // The nudge puts full health in the top band, whichever way the division rounds.
            reader.bands_per_point[seat] = (BANDS as f32 + 1e-5) / table.numbers[seat].max_health as f32;
            for target in table.everyone.on(seat.side().other()) {
                reader.hits_per_point[seat][target] = 1.0 / (table.best[seat][target].hit as f32).max(0.5);
            }
        }
        reader
    }

    /// 0 if `left` is nothing, 1 if a hit takes it, 2 if a critical hit does, and more for each further hit.
    #[inline]
    fn reach(&self, actor: Seat, target: Seat, left: i32) -> usize {
        let best = &self.table.best[actor][target];
        let whole_hits = ((left as f32 - 0.5) * self.hits_per_point[actor][target]) as i32;
        let steps = i32::from(left > 0) + i32::from(left > best.critical as i32) + whole_hits.max(0);
        steps.min(REACHES as i32 - 1) as usize
    }

    #[inline]
    fn band(&self, seat: Seat, health: i32) -> usize {
        ((health as f32 * self.bands_per_point[seat]) as i32).clamp(0, BANDS as i32) as usize
    }
}

/// One side's weights.
#[derive(Clone, Debug)]
pub struct Playbook {
    layout: Layout,
    weights: Vec<f32>,
}

impl Playbook {
    pub fn new(layout: Layout, logarithms: impl Iterator<Item = f32>) -> Self {
        Self { layout, weights: logarithms.map(exp).collect() }
    }

    pub fn size(&self) -> usize {
        self.weights.len()
    }

    /// Gives each living character of `side` an order. `key` is its random number.
    #[inline]
    pub fn give_orders(
        &self,
        reader: &Reader,
        field: &Field,
        side: Side,
        key: u64,
        orders: &mut PerSeat<Order>,
        coach: &mut impl Coach,
    ) {
        let (table, layout) = (reader.table, &self.layout);
        let situation = layout.situation(field, side);
        let allows_healing = table.allows_healing(field);
        // What the orders so far would do to each character's health, if every attack were a plain hit.
        let mut planned = PerSeat::<i32>::default();
        let mut choices = [Choice::default(); 2 * MOST_CHARACTERS];
        for &actor in table.by_speed[side].iter().filter(|&&actor| field.living.has(actor)) {
            let (mut count, mut total) = (0, 0.0);
            let mut offer = |order: Order, cues: [usize; 3]| {
                let appeal = self.weights[cues[0]] * self.weights[cues[1]] * self.weights[cues[2]];
                choices[count] = Choice { order, cues: cues.map(|cue| cue as u16), appeal };
                total += appeal;
                count += 1;
            };
            for target in field.living.on(side.other()) {
                let left = field.health[target] as i32 + planned[target];
                let cues = [
                    layout.attack_cue(actor, target, planned[target] != 0, reader.reach(actor, target, left)),
                    layout.target_health + target.index() * (BANDS + 1) + reader.band(target, left),
                    layout.target_situation + situation * layout.enemies + target.index(),
                ];
                offer(Order { deed: table.best[actor][target].attack, target }, cues);
            }
            let healing = table.numbers[actor].healing as i32;
            if healing > 0 && allows_healing {
                for patient in field.living.on(side) {
                    let cues = [
                        layout.heal_cue(
                            actor,
                            patient,
                            reader.band(patient, field.health[patient] as i32 + planned[patient]),
                        ),
                        layout.patient_situation + situation * layout.own + patient.index(),
                        layout.healer_situation + situation * layout.own + actor.index(),
                    ];
                    offer(Order::heal(patient), cues);
                }
            }

            let stands = |&enemy: &Seat| field.health[enemy] as i32 + planned[enemy] > 0;
            if let Some(favourite) = coach.favourite().filter(stands) {
                divert_attacks(&mut choices[..field.living.on(side.other()).size()], favourite);
            }

            let picked = pick(&choices[..count], total, splitmix::nth(key, actor.index() as u64));
            let order = choices[picked].order;
            planned[order.target] +=
                if order.deed == Order::HEAL { healing } else { -(table.best[actor][order.target].hit as i32) };
            orders[actor] = order;
            coach.saw(&choices[..count], total, picked);
        }
    }
}

/// Gives the appeal of all the attacks to the one on `favourite`.
#[inline]
fn divert_attacks(attacks: &mut [Choice], favourite: Seat) {
    let appeal: f32 = attacks.iter().map(|attack| attack.appeal).sum();
    for attack in attacks {
        attack.appeal = if attack.order.target == favourite { appeal } else { 0.0 };
    }
}

/// The index of a choice, drawn in proportion to its appeal.
#[inline]
fn pick(choices: &[Choice], total: f32, random: u64) -> usize {
    const STEPS: i32 = 1 << 24;
    let mut rest = total * ((random >> 40) as i32 as f32 / STEPS as f32);
    let mut picked = 0;
    for choice in &choices[..choices.len().saturating_sub(1)] {
        rest -= choice.appeal;
        picked += usize::from(rest >= 0.0);
    }
    picked
}
