//! Duels fought at speed: one table look-up a round instead of a roll for every die.
//!
//! Like the exact solver it restates the rules, and property tests tie it to them.

use std::ops::Range;

use rayon::prelude::*;

use super::alias::{Alias, Random};
use super::sums::{D5, D6, SIX, add_dice};
use super::{Cancelled, Progress};
use crate::rules::duel::{AttackDice, DuelState, HouseRule};
use crate::rules::melee::MeleeState;
use crate::rules::{ROUND_LIMIT, Seed, Side, Stat};

/// Duels are fought in batches with a random stream each, so the number of threads does not matter.
pub const BATCH: u64 = 256;

fn sum_of(die: &[f64], count: u32) -> Alias {
    Alias::new(add_dice(vec![1.0], die, count))
}

/// Any number of one kind of die, as a sum of tables for 1, 2, 4, 8… of them.
struct Pool(Vec<Alias>);

impl Pool {
    fn new(die: &[f64], most: u32) -> Self {
        Self((0..u32::BITS - most.leading_zeros()).map(|power| sum_of(die, 1 << power)).collect())
    }

    fn draw(&self, mut count: i32, random: &mut Random) -> i32 {
        let mut sum = 0;
        while count != 0 {
            sum += self.0[count.trailing_zeros() as usize].draw(random);
            count &= count - 1;
        }
        sum
    }
}

enum Tables {
    /// All the starting dice at once, and those that rage adds.
    Gap { start: Alias, extra: Pool },
    /// With `critical`: how many dice are sixes, and what the others show.
    Sixes { sixes: Pool, others: Pool },
}

/// Counts over many duels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// For each side, how many it won with each CR left.
    pub cr_left: [Vec<u64>; 2],
    pub draw: u64,
    pub stalemate: u64,
    pub undecided: u64,
    /// How many lasted each number of rounds.
    pub lengths: Vec<u64>,
}

fn count(counts: &mut Vec<u64>, index: usize, times: u64) {
    if counts.len() <= index {
        counts.resize(index + 1, 0);
    }
    counts[index] += times;
}

impl Counts {
    pub fn battles(&self) -> u64 {
        self.lengths.iter().sum()
    }

    pub fn rounds(&self) -> u64 {
        self.lengths.iter().zip(0..).map(|(duels, length)| duels * length).sum()
    }

    fn plus(mut self, more: Self) -> Self {
        let [first, second] = &mut self.cr_left;
        for (counts, more) in
            [(first, &more.cr_left[0]), (second, &more.cr_left[1]), (&mut self.lengths, &more.lengths)]
        {
            more.iter().enumerate().for_each(|(index, &times)| count(counts, index, times));
        }
        Self {
            draw: self.draw + more.draw,
            stalemate: self.stalemate + more.stalemate,
            undecided: self.undecided + more.undecided,
            ..self
        }
    }
}

pub struct Simulator {
    start: DuelState,
    tables: Tables,
    key: u64,
}

impl Simulator {
    pub fn new(start: &DuelState, seed: Seed) -> Self {
        let dice: u32 = start.fighters.iter().map(|fighter| fighter.dice.get()).sum();
        let extra = if start.can_rage() { 2 * AttackDice::MAX - dice } else { 0 };
        let tables = if start.rules.has(HouseRule::Critical) {
            Tables::Sixes { sixes: Pool::new(SIX, dice + extra), others: Pool::new(D5, dice + extra) }
        } else {
            Tables::Gap { start: sum_of(D6, dice), extra: Pool::new(D6, extra) }
        };
        Self { start: *start, tables, key: seed.nth(0).0 }
    }

    /// About how many units of work a round takes.
    pub fn round_cost(&self) -> u64 {
        match self.tables {
            Tables::Gap { .. } if !self.start.can_rage() => 8,
            _ => 60,
        }
    }

    /// Fights the first `battles` duels of the seed on all cores, advancing `progress` by one for each.
    pub fn run(&self, battles: u64, progress: &Progress) -> Result<Counts, Cancelled> {
        // Threads report in rarely, so that they do not fight over the counter.
        const STRETCH: u64 = 16 * BATCH;
        let stretch = |mut counts: Counts, index: u64| {
            let duels = index * STRETCH..((index + 1) * STRETCH).min(battles);
            for first in duels.clone().step_by(BATCH as usize) {
                progress.check()?;
                self.batch(first..(first + BATCH).min(battles), &mut counts);
            }
            progress.advance(duels.end - duels.start);
            Ok(counts)
        };
        if battles <= STRETCH {
            return stretch(Counts::default(), 0);
        }
        (0..battles.div_ceil(STRETCH))
            .into_par_iter()
            .try_fold(Counts::default, stretch)
            .try_reduce(Counts::default, |one, other| Ok(one.plus(other)))
    }

    fn batch(&self, duels: Range<u64>, counts: &mut Counts) {
        let mut random = Random::of_batch(self.key, duels.start);
        if self.start.is_stalemate() {
            counts.stalemate += duels.end - duels.start;
            return count(&mut counts.lengths, 0, duels.end - duels.start);
        }
        let is_simple =
            self.start.rules.iter().all(|rule| matches!(rule, HouseRule::Fatigue | HouseRule::ShrinkingDice));
        for _ in duels {
            if is_simple { self.duel::<true>(&mut random, counts) } else { self.duel::<false>(&mut random, counts) }
        }
    }

    /// `SIMPLE` promises that no rule but `fatigue` is on, so that the others compile away.
    #[inline(always)]
    fn duel<const SIMPLE: bool>(&self, random: &mut Random, counts: &mut Counts) {
        let has = |rule| !SIMPLE && self.start.rules.has(rule);
        let tires_after = if self.start.rules.has(HouseRule::Fatigue) { MeleeState::FATIGUE_AFTER } else { u32::MAX };
        let fighters = self.start.fighters;
        let (mut cr, mut armor) = (fighters.map(|it| it.cr.get() as i32), fighters.map(|it| it.armor.get() as i32));
        let mut dice = fighters.map(|it| it.dice.get() as i32);
        let start_dice = dice[0] + dice[1];
        let (mut bloodless, mut rounds) = (self.start.bloodless, 0);
        while cr[0].min(cr[1]) > 0 && rounds < ROUND_LIMIT {
            let (gap, sixes) = match &self.tables {
                Tables::Gap { start, extra } => {
                    let extra = if SIMPLE { 0 } else { extra.draw(dice[0] + dice[1] - start_dice, random) };
                    (start.draw(random) + extra + dice[0] - 6 * dice[1], [0, 0])
                }
                Tables::Sixes { sixes, others } => {
                    let sixes = dice.map(|count| sixes.draw(count, random));
                    let rest = [dice[0] - sixes[0], dice[1] - sixes[1]];
                    (others.draw(rest[0] + rest[1], random) + rest[0] - 5 * rest[1] + 6 * (sixes[0] - sixes[1]), sixes)
                }
            };
            let lead = gap + (cr[0] >> 1) - (cr[1] >> 1);
            let lost = [lead < 0, lead > 0].map(i32::from);
            let least = i32::from(has(HouseRule::MinDamage));
            let hits =
                [(-lead - armor[0]).max(least * lost[0]) + sixes[1], (lead - armor[1]).max(least * lost[1]) + sixes[0]];
            cr = [cr[0] - hits[0], cr[1] - hits[1]];
            rounds += 1;

            if has(HouseRule::ArmorWear) {
                armor = [(armor[0] - lost[0]).max(0), (armor[1] - lost[1]).max(0)];
            }
            bloodless = std::hint::select_unpredictable(hits[0] | hits[1] == 0, bloodless + 1, 0);
            if bloodless >= tires_after {
                armor = armor.map(|armor| armor >> 1);
            }
            if has(HouseRule::Rage) && (self.start.rounds + rounds).is_multiple_of(MeleeState::RAGE_EVERY) {
                dice = dice.map(|count| (count + 1).min(AttackDice::MAX as i32));
                if cr[0].min(cr[1]) > 0 && self.is_stalemate(cr, dice) {
                    counts.stalemate += 1;
                    return count(&mut counts.lengths, rounds as usize, 1);
                }
            }
        }
        let winner = usize::from(cr[0] < cr[1]);
        match (cr[0].min(cr[1]), cr[0].max(cr[1])) {
            (..=0, left @ 1..) => count(&mut counts.cr_left[winner], left as usize, 1),
            (..=0, _) => counts.draw += 1,
            _ => counts.undecided += 1,
        }
        count(&mut counts.lengths, rounds as usize, 1);
    }

    /// Armor is as it began, since no rule that changes it allows a stalemate.
    fn is_stalemate(&self, cr: [i32; 2], dice: [i32; 2]) -> bool {
        let mut state = self.start;
        for side in Side::BOTH {
            (state.fighters[side].cr.0, state.fighters[side].dice.0) = (cr[side] as u32, dice[side] as u32);
        }
        state.is_stalemate()
    }
}
