//! The computer on both sides of many fast battles.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::series::{Series, Totals};
use crate::analysis::computer::{Level, Question};
use crate::analysis::fast_party::{FastLuck, Field, ImaginedLuck, Order, PerSeat, Seat, Table};
use crate::analysis::tactics::playbook::{Playbook, Reader};
use crate::analysis::tactics::{Practice, Tactics};
use crate::analysis::{Cancelled, Progress};
use crate::rules::party::{Blow, MOST_CHARACTERS, Matchup, Slot, State};
use crate::rules::{Seed, Side, Stat};

/// Two levels, ready for a match-up or for small changes to it.
#[derive(Clone)]
pub struct Players {
    levels: [Level; 2],
    tactics: Option<Tactics>,
}

impl Players {
    pub fn prepare(
        matchup: &Matchup,
        levels: [Level; 2],
        practice: Practice,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let tactics =
            levels.contains(&Level::Tactical).then(|| Tactics::of(matchup, practice, progress)).transpose()?;
        Ok(Self { levels, tactics })
    }

    /// The same seed gives the same luck to whatever match-up is played. It is not counted in `progress`.
    pub fn series(
        &self,
        matchup: &Matchup,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<Series, Cancelled> {
        self.play::<ImaginedLuck, _>(matchup, matchup.start(), battles, seed, &progress.uncounted())
    }

    /// The first side's score in [`Self::series`].
    pub fn score(&self, matchup: &Matchup, battles: u32, seed: Seed, progress: &Progress) -> Result<f64, Cancelled> {
        Ok(self.series(matchup, battles, seed, progress)?.score(Side::First))
    }

    /// Plays `battles` battles on from `start`, on all cores.
    pub fn play<Luck: FastLuck, T: Totals>(
        &self,
        matchup: &Matchup,
        start: State,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<T, Cancelled> {
        let table = Table::new(matchup);
        let reader = Reader::new(&table);
        let player = |side: Side| match (self.levels[side], &self.tactics) {
            (Level::Normal, _) => Player::Normal(Box::new(Greedy::new(matchup, side))),
            (Level::Tactical, Some(tactics)) => Player::Tactical(&tactics.0[side]),
            (level, _) => Player::Asked(level),
        };
        let is_slow = self.levels.contains(&Level::Hard);
        let contest = Contest { matchup, reader: &reader, players: Side::BOTH.map(player), is_slow, progress };

        // Progress is counted in rounds, so that even one slow battle shows some.
        let most_rounds = u64::from(matchup.settings().exhaustion.most_rounds());
        progress.expect(u64::from(battles) * most_rounds);
        let batch_size = if is_slow { 1 } else { 128 };
        let play_batch = |mut totals: T, batch: u32| {
            progress.check()?;
            let indexes = batch * batch_size..((batch + 1) * batch_size).min(battles);
            let mut steps = indexes.len() as u64 * most_rounds;
            for index in indexes {
                let end = contest.battle(Field::from(&start), Luck::of_battle(seed, index.into()), &mut totals)?;
                steps = steps.saturating_sub(if is_slow { end.rounds.into() } else { 0 });
            }
            progress.advance(steps);
            Ok(totals)
        };
        let batches = (0..battles.div_ceil(batch_size)).into_par_iter();
        batches.try_fold(T::default, play_batch).try_reduce(T::default, |mut totals, more| {
            totals.add(&more);
            Ok(totals)
        })
    }
}

enum Player<'a> {
    Normal(Box<Greedy>),
    Tactical(&'a Playbook),
    /// A level with no fast path.
    Asked(Level),
}

struct Contest<'a> {
    matchup: &'a Matchup,
    reader: &'a Reader<'a>,
    players: [Player<'a>; 2],
    is_slow: bool,
    progress: &'a Progress,
}

impl Contest<'_> {
    /// Returns how it ended.
    fn battle(&self, mut field: Field, mut luck: impl FastLuck, totals: &mut impl Totals) -> Result<Field, Cancelled> {
        let (table, mut orders) = (self.reader.table, PerSeat::default());
        while !field.is_over() {
            for side in Side::BOTH {
                match &self.players[side] {
                    Player::Normal(greedy) => greedy.give_orders(table, &field, side, &mut orders),
                    Player::Tactical(playbook) => {
                        let key = luck.player_key(field.rounds, side);
                        playbook.give_orders(self.reader, &field, side, key, &mut orders, &mut ());
                    }
                    Player::Asked(level) => self.ask(*level, &field, side, luck.seed(), &mut orders)?,
                }
            }
            totals.round_begins(&field, &orders);
            table.play_round(&mut field, &orders, &mut luck, totals);
            if self.is_slow {
                self.progress.advance(1);
            }
        }
        totals.battle_ends(&field);
        Ok(field)
    }

    #[cold]
    fn ask(
        &self,
        level: Level,
        field: &Field,
        side: Side,
        seed: Seed,
        orders: &mut PerSeat<Order>,
    ) -> Result<(), Cancelled> {
        let answer = Question::new(self.matchup, field.state(), side, seed).answer(level, self.progress)?;
        for (index, action) in answer.into_iter().enumerate() {
            orders[Seat::new(side, index)] = action.map(|action| Order::of(action, side)).unwrap_or_default();
        }
        Ok(())
    }
}

/// What `normal` does with one character against one set of living enemies.
#[derive(Clone, Copy, Default)]
struct Habit {
    attack: Order,
    would_rather_heal: bool,
}

/// The `normal` level as a table, by living enemies and actor.
struct Greedy {
    habits: [PerSeat<Habit>; 1 << MOST_CHARACTERS],
}

impl Greedy {
    fn new(matchup: &Matchup, side: Side) -> Self {
        let (start, mut habits) = (matchup.start(), [PerSeat::<Habit>::default(); 1 << MOST_CHARACTERS]);
        for actor in start.living(side) {
            let blow_on = |target: Slot| (target, matchup.best_blow(actor, target));
            let mut blows: Vec<_> = start.living(side.other()).map(blow_on).collect();
            blows.sort_by_key(|(_, (_, blow))| Reverse(blow.expected()));
            let healing = u64::from(matchup.unit(actor).healing.get()) * Blow::CHANCE_PARTS;
            for (enemies, habits) in habits.iter_mut().enumerate() {
                if let Some(&(target, (attack, blow))) =
                    blows.iter().find(|(target, _)| enemies >> target.index & 1 == 1)
                {
                    let attack = Order { deed: attack as u8, target: target.into() };
                    habits[actor.into()] = Habit { attack, would_rather_heal: healing > blow.expected() };
                }
            }
        }
        Self { habits }
    }

    #[inline]
    fn give_orders(&self, table: &Table, field: &Field, side: Side, orders: &mut PerSeat<Order>) {
        let habits = &self.habits[field.living.bits(side.other())];
        let (mut has_healer, mut has_patient) = (false, false);
        // Going through the fallen too keeps the loop's length the same, which is faster than skipping them.
        for &seat in &table.by_speed[side] {
            orders[seat] = habits[seat].attack;
            has_healer |= field.living.has(seat) & habits[seat].would_rather_heal;
            has_patient |= field.living.has(seat) & (3 * field.health[seat] < table.numbers[seat].max_health);
        }
        if has_healer & has_patient & table.allows_healing(field) {
            let patient = table.weakest(field, side);
            for &healer in table.by_speed[side].iter().filter(|&&seat| habits[seat].would_rather_heal) {
                orders[healer] = Order::heal(patient);
            }
        }
    }
}
