//! The computer on both sides of many fast Classic battles.

use std::cmp::Reverse;

use super::playable::{Batches, Playable, Possible};
use super::series::{End, Totals};
use crate::analysis::classic_tactics::{self, ALL_FEATURES, Playbook};
use crate::analysis::computer::{Level, Situation};
use crate::analysis::fast_party::{FastLuck, FastState, ImaginedLuck, MatchupTables, Order, Watcher};
use crate::analysis::tactics::{Plans, Practice, Tactics};
use crate::analysis::{Cancelled, Progress};
use crate::rules::party::{Blow, MOST_CHARACTERS, Matchup, Slot, State};
use crate::rules::rulebook::{PackedSlot, PerSlot};
use crate::rules::{Seed, Side, Stat};

#[derive(Clone)]
pub struct Players {
    levels: [Level; 2],
    tactics: Option<Tactics>,
}

impl Playable for Matchup {
    type Players = Players;

    fn players(&self, levels: [Level; 2], practice: Practice, progress: &Progress) -> Result<Players, Cancelled> {
        // Against another level, the question is how the `tactical` of real battles does.
        let is_checked = levels == [Level::Tactical; 2];
        let practice = if practice == Practice::Checked && !is_checked { Practice::Full } else { practice };
        let tactics = levels.contains(&Level::Tactical).then(|| classic_tactics::tactics(self, practice, progress));
        Ok(Players { levels, tactics: tactics.transpose()? })
    }

    fn range(players: &Players) -> Option<[f64; 2]> {
        players.tactics.as_ref()?.range
    }

    fn possible(&self) -> Possible {
        let (start, exhaustion) = (self.start(), self.settings().exhaustion);
        let can_be_hurt = |target: Slot| {
            start.living(target.side.other()).any(|actor| self.best_blow(actor, target).1.expected() > 0)
        };
        Possible {
            fall: Side::BOTH.map(|side| exhaustion.0.is_some() || start.living(side).all(can_be_hurt)),
            draw: exhaustion.0.is_some(),
            undecided: !exhaustion.ends_every_battle(),
        }
    }

    fn play<T: Totals>(
        &self,
        players: &Players,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<T, Cancelled> {
        players.play::<ImaginedLuck, T>(self, self.start(), battles, seed, progress)
    }
}

impl Players {
    /// Plays `battles` battles on from `start`, on all cores.
    pub fn play<Luck: FastLuck, T: Totals>(
        &self,
        matchup: &Matchup,
        start: State,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<T, Cancelled> {
        let table = MatchupTables::new(matchup);
        let player = |side: Side| match (self.levels[side], &self.tactics) {
            (Level::Normal, _) => Player::Normal(Box::new(Greedy::new(matchup, side))),
            (Level::Tactical, Some(tactics)) => Player::Tactical(&tactics.plans[side]),
            (level, _) => Player::Asked(level),
        };
        let (is_slow, playbook) = (self.levels.contains(&Level::Hard), Playbook::new(&table));
        let fast = FastBattles { matchup, table: &table, playbook, players: Side::BOTH.map(player), is_slow, progress };
        let batches = Batches { battles, most_rounds: matchup.settings().exhaustion.most_rounds(), is_slow };
        batches.play(progress, |mut indexes, totals| {
            indexes
                .try_for_each(|index| fast.battle(FastState::from(&start), Luck::of_battle(seed, index.into()), totals))
        })
    }
}

enum Player<'a> {
    Normal(Box<Greedy>),
    Tactical(&'a Plans),
    /// A level with no fast path.
    Asked(Level),
}

struct FastBattles<'a> {
    matchup: &'a Matchup,
    table: &'a MatchupTables,
    playbook: Playbook<'a>,
    players: [Player<'a>; 2],
    is_slow: bool,
    progress: &'a Progress,
}

impl FastBattles<'_> {
    fn battle(&self, mut field: FastState, mut luck: impl FastLuck, totals: &mut impl Totals) -> Result<(), Cancelled> {
        /// In the unit of [`End::work`].
        const WORK_OF_AN_ACTION: u64 = 20;
        let (table, mut orders) = (self.table, PerSlot::default());
        while !field.is_over() {
            for side in Side::BOTH {
                match &self.players[side] {
                    Player::Normal(greedy) => greedy.give_orders(table, &field, side, &mut orders),
                    Player::Tactical(plans) => {
                        let (policy, key) = (plans.draw(|| luck.plan_key(side)), luck.player_key(field.rounds, side));
                        self.playbook.give_orders::<ALL_FEATURES>(policy, &field, side, key, &mut orders, &mut ());
                    }
                    Player::Asked(level) => self.ask(*level, &field, side, luck.seed(), &mut orders)?,
                }
            }
            for order in field.living.map(|actor| orders[actor]).filter(|order| order.action_kind != Order::HEAL) {
                totals.aimed(field.living, order.target);
            }
            table.play_round(&mut field, &orders, &mut luck, &mut TotalsWatcher(totals));
            if self.is_slow {
                self.progress.advance(1);
            }
        }
        totals.battle_ends(End {
            outcome: field.outcome(),
            standing: field.living,
            rounds: field.rounds,
            health_left: field.living.on(Side::First).map(|slot| u64::from(field.health[slot])).sum(),
            work: WORK_OF_AN_ACTION * u64::from(field.rounds) * table.everyone.size() as u64,
        });
        Ok(())
    }

    #[cold]
    fn ask(
        &self,
        level: Level,
        field: &FastState,
        side: Side,
        seed: Seed,
        orders: &mut PerSlot<Order>,
    ) -> Result<(), Cancelled> {
        Order::enter(
            Situation::new(self.matchup, field.state(), side, seed).answer(level, self.progress)?,
            side,
            orders,
        );
        Ok(())
    }
}

struct TotalsWatcher<'a, T>(&'a mut T);

impl<T: Totals> Watcher for TotalsWatcher<'_, T> {
    #[inline]
    fn saw(&mut self, actor: PackedSlot, order: Order, amount: u32) {
        let is_heal = order.action_kind == Order::HEAL;
        self.0.used(actor, order.action_kind);
        self.0.hurt(Some(actor), if is_heal { 0 } else { amount });
        self.0.healed(if is_heal { amount } else { 0 });
        if is_heal {
            self.0.tended(order.target);
        }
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
    habits: [PerSlot<Habit>; 1 << MOST_CHARACTERS],
}

impl Greedy {
    fn new(matchup: &Matchup, side: Side) -> Self {
        let (start, mut habits) = (matchup.start(), [PerSlot::<Habit>::default(); 1 << MOST_CHARACTERS]);
        for actor in start.living(side) {
            let blow_on = |target: Slot| (target, matchup.best_blow(actor, target));
            let mut blows: Vec<_> = start.living(side.other()).map(blow_on).collect();
            blows.sort_by_key(|(_, (_, blow))| Reverse(blow.expected()));
            let healing = u64::from(matchup.unit(actor).healing.get()) * Blow::CHANCE_PARTS;
            for (enemies, habits) in habits.iter_mut().enumerate() {
                if let Some(&(target, (attack, blow))) =
                    blows.iter().find(|(target, _)| enemies >> target.index & 1 == 1)
                {
                    let attack = Order { action_kind: attack as u8, target: target.into() };
                    habits[actor.into()] = Habit { attack, would_rather_heal: healing > blow.expected() };
                }
            }
        }
        Self { habits }
    }

    #[inline]
    fn give_orders(&self, table: &MatchupTables, field: &FastState, side: Side, orders: &mut PerSlot<Order>) {
        let habits = &self.habits[field.living.bits(side.other())];
        let (mut has_healer, mut has_patient) = (false, false);
        // Going through the fallen too keeps the loop's length the same, which is faster than skipping them.
        for &slot in &table.by_speed[side] {
            orders[slot] = habits[slot].attack;
            has_healer |= field.living.has(slot) & habits[slot].would_rather_heal;
            has_patient |= field.living.has(slot) & (3 * field.health[slot] < table.numbers[slot].max_health);
        }
        if has_healer & has_patient & table.allows_healing(field) {
            let patient = table.weakest(field, side);
            for &healer in table.by_speed[side].iter().filter(|&&slot| habits[slot].would_rather_heal) {
                orders[healer] = Order::heal(patient);
            }
        }
    }
}
