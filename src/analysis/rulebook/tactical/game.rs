//! A rulebook's match-up as the learner sees it.

use std::collections::BTreeSet;

use super::choosing::{Chooser, Features, Turn};
use super::features::{COUNTS, FeatureLayout, MOST_STATUSES, ROUNDS, SUPPLIES, band, count_band, round_band};
use crate::analysis::computer::Level;
use crate::analysis::fast_party::{FastLuck, ImaginedLuck};
use crate::analysis::rulebook::estimates::Estimates;
use crate::analysis::rulebook::simple::View;
use crate::analysis::tactics::{Ending, Game, Manner, OrderObserver, Policy, ValueFunction};
use crate::rules::Side;
use crate::rules::rulebook::{HEALTH, KeyedLuck, Luck, Matchup, Referee, State};

/// How finely a pool is told apart in a position, and each side's health beside the other's.
const POOL_BANDS: usize = 6;
const RACE_BANDS: usize = 10;
/// The work that takes as long as an ordinary action, with its choosing.
const WORK_OF_AN_ACTION: u64 = 130;
/// A practice battle is stopped once it has done this much, and scored by health.
const MOST_WORK: u64 = 1_000_000;

pub struct RulebookGame<'a> {
    matchup: &'a Matchup,
    estimates: Estimates<'a>,
    layouts: [FeatureLayout; 2],
    /// `tactical` for a side that learns.
    levels: [Level; 2],
    /// The values that count uses, cooldowns and items.
    counters: Vec<usize>,
    /// Each side's skills that cost something or run out. Doing without one in some battles shows what saving is worth.
    limited: [Vec<usize>; 2],
}

impl<'a> RulebookGame<'a> {
    pub fn new(matchup: &'a Matchup, levels: [Level; 2]) -> Self {
        // `hard` is too slow to practise against, so another `tactical` stands in for it.
        let levels = levels.map(|level| if level == Level::Hard { Level::Tactical } else { level });
        let moves = matchup.everyone.flat_map(|slot| matchup.moves(slot));
        let mut counters: Vec<_> = moves.flat_map(|it| [it.uses, it.wait, it.stock]).flatten().collect();
        counters.sort_unstable();
        counters.dedup();
        let limited = Side::BOTH.map(|side| {
            let moves = matchup.everyone.on(side).flat_map(|slot| matchup.moves(slot));
            moves.filter(|it| !it.is_free).map(|it| it.skill.id).collect::<BTreeSet<_>>().into_iter().collect()
        });
        let layouts = Side::BOTH.map(|side| FeatureLayout::new(matchup, side));
        Self { matchup, estimates: Estimates::new(matchup), layouts, levels, counters, limited }
    }

    /// Adds the features of a position, and returns how many there are in all.
    fn describe(&self, view: View, features: &mut Vec<u32>) -> usize {
        let View { matchup, state, .. } = view;
        let mut first = 0;
        let mut add = |value: Option<usize>, values: usize| {
            features.extend(value.map(|value| (first + value) as u32));
            first += values;
        };
        for slot in matchup.everyone {
            add(
                Some(band(matchup.share_of_health(state, slot) as f32, ValueFunction::BANDS)),
                ValueFunction::BANDS + 1,
            );
        }
        let [first_side, second_side] = Side::BOTH.map(|side| band(view.share_of_health(side), RACE_BANDS));
        add(Some(first_side * (RACE_BANDS + 1) + second_side), (RACE_BANDS + 1) * (RACE_BANDS + 1));
        add(Some(round_band(state.rounds)), ROUNDS);
        for side in Side::BOTH {
            add(Some(state.standing.bits(side)), 1 << matchup.everyone.on(side).size());
        }
        for &counter in &self.counters {
            add((state.values[counter] as usize).min(SUPPLIES).checked_sub(1), SUPPLIES);
        }
        let statuses = matchup.statuses.len().min(MOST_STATUSES);
        for slot in matchup.everyone {
            for pool in HEALTH + 1..matchup.book.pools.len() {
                let (held, ceiling) = (matchup.pool(state, slot, pool), matchup.ceiling(state, slot, pool));
                add(
                    (held > 0.0 && state.standing.has(slot)).then(|| band((held / ceiling) as f32, POOL_BANDS)),
                    POOL_BANDS + 1,
                );
            }
            for status in matchup.held(state, slot).take(COUNTS) {
                let is_stacked = usize::from(matchup.stacks(state, slot, status) > 1.0);
                add(
                    Some(
                        (status % statuses * 2 + is_stacked) * COUNTS + count_band(matchup.count(state, slot, status)),
                    ),
                    0,
                );
            }
            add(None, statuses * 2 * COUNTS);
        }
        first
    }
}

impl Game for RulebookGame<'_> {
    type Features = Features;

    fn manner(&self) -> Manner {
        // An action takes longer than in Classic, so there are fewer, unless many characters have to learn.
        let batch_share = (0.065 * self.matchup.everyone.size() as f32).max(0.3);
        // What is spent now is missed only much later, which the value function sees poorly, so hindsight counts more.
        Manner { batch_share, step: 0.6, fading: 0.4, hindsight: 0.95, health_weight: 0.2 }
    }

    fn learns(&self, side: Side) -> bool {
        self.levels[side] == Level::Tactical
    }

    fn is_mirror(&self) -> bool {
        let [first, second] = &self.matchup.teams;
        let rules = &self.matchup.book.battle;
        // Ties by line-up favour the first side.
        first.is_same_as(second) && rules.shuffles_ties
    }

    fn can_swap_policies(&self) -> bool {
        let skills = |slot| self.matchup.moves(slot).iter().map(|it| it.skill.id).collect::<Vec<_>>();
        self.matchup.everyone.on(Side::First).map(skills).eq(self.matchup.everyone.on(Side::Second).map(skills))
    }

    fn enemies(&self, side: Side) -> usize {
        self.matchup.everyone.on(side.other()).size()
    }

    fn instincts(&self, side: Side) -> Vec<f32> {
        self.layouts[side].instincts(self.matchup)
    }

    fn distractions(&self, side: Side, favourite: usize) -> Vec<usize> {
        self.layouts[side].distractions_from(favourite)
    }

    fn first_values(&self) -> ValueFunction {
        let view = View { matchup: self.matchup, estimates: &self.estimates, state: &self.estimates.start };
        let mut at_start = Vec::new();
        let weights = self.describe(view, &mut at_start);
        let sizes = Side::BOTH.map(|side| self.matchup.everyone.on(side).size());
        ValueFunction::counting_health(
            sizes,
            weights,
            at_start.len() + self.counters.len() / 2 + self.matchup.statuses.len().min(sizes[0] + sizes[1]),
        )
    }

    fn play(&self, policies: [&Policy; 2], luck: ImaginedLuck, observer: &mut impl OrderObserver<Features>) -> Ending {
        let (matchup, estimates, seed) = (self.matchup, &self.estimates, luck.seed());
        let mut calculator = matchup.calculator(KeyedLuck::of_battle(seed));
        let (mut state, mut chooser) = (State::default(), Chooser::default());
        matchup.restart(&mut state, &estimates.start, &mut calculator);
        let withheld = Side::BOTH.map(|side| {
            let mut luck = KeyedLuck::of_player(seed, side);
            let is_exploring = luck.happens(observer.exploration().into());
            self.limited[side].get(luck.pick(self.limited[side].len())).copied().filter(|_| is_exploring)
        });
        while matchup.goes_on(&state) && state.rounds < Self::HORIZON && calculator.work < MOST_WORK {
            calculator.luck.round_begins(state.rounds);
            let (mut orders, view) =
                (matchup.blank_orders(&state, &mut calculator), View { matchup, estimates, state: &state });
            for side in Side::BOTH {
                if self.learns(side) {
                    let is_enemy_scripted = self.levels[side.other()] == Level::Script;
                    let turn = Turn {
                        view,
                        layout: &self.layouts[side],
                        policy: policies[side],
                        side,
                        is_enemy_scripted,
                        withheld: withheld[side],
                    };
                    chooser.give_orders(turn, &mut orders, &mut calculator, observer);
                } else {
                    view.give_orders(self.levels[side], side, &mut orders, &mut calculator);
                }
            }
            observer.round_begins(|features| _ = self.describe(view, features));
            calculator.work += WORK_OF_AN_ACTION;
            Referee::new(matchup, &mut state, &mut calculator, &mut ()).play_round(&orders);
        }
        let health = Side::BOTH.map(|side| View { matchup, estimates, state: &state }.share_of_health(side));
        Ending {
            outcome: state.outcome(),
            health,
            actions: (calculator.work / WORK_OF_AN_ACTION) as usize,
            is_exhausted: false,
        }
    }
}
