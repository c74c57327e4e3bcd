//! A Classic match-up as the learner sees it.

use super::playbook::{PHASES, Playbook, RELEASED_FEATURES, phase};
use crate::analysis::fast_party::{FastLuck, FastState, ImaginedLuck, MatchupTables};
use crate::analysis::tactics::{Ending, Game, Manner, OrderObserver, Policy, ValueFunction};
use crate::rules::party::{MOST_CHARACTERS, Matchup};
use crate::rules::rulebook::PerSlot;
use crate::rules::{Side, Stat};

const BANDS: usize = ValueFunction::BANDS;
const HEALTH_WEIGHTS: usize = 2 * MOST_CHARACTERS * (BANDS + 1);

/// Each choice has `N` features.
pub struct ClassicGame<'a, const N: usize> {
    matchup: &'a Matchup,
    table: &'a MatchupTables,
    playbook: Playbook<'a>,
    start: FastState,
    bands_per_point: PerSlot<f32>,
}

impl<'a, const N: usize> ClassicGame<'a, N> {
    const SEES_EXHAUSTION: bool = N > RELEASED_FEATURES;

    pub fn new(matchup: &'a Matchup, table: &'a MatchupTables) -> Self {
        let mut bands_per_point = PerSlot::default();
        for slot in table.everyone {
            bands_per_point[slot] = BANDS as f32 / table.numbers[slot].max_health as f32;
        }
        Self {
            matchup,
            table,
            playbook: Playbook::new(table),
            start: FastState::from(&matchup.start()),
            bands_per_point,
        }
    }

    /// Where the weights for each character's health in each phase begin.
    fn first_phase_weight(&self) -> usize {
        HEALTH_WEIGHTS + (1 << self.table.everyone.size())
    }

    /// A feature for each character's health, and one for who is standing.
    #[inline]
    fn describe(&self, state: &FastState, features: &mut Vec<u32>) {
        let health = self.table.everyone.enumerate().map(|(place, slot)| {
            let band = (state.health[slot] as i32 as f32 * self.bands_per_point[slot] + 0.999_9) as i32;
            (place * (BANDS + 1)) as u32 + band.min(BANDS as i32) as u32
        });
        let first = match phase(self.table, state) {
            phase @ 1.. if Self::SEES_EXHAUSTION => self.first_phase_weight() + (phase - 1) * HEALTH_WEIGHTS,
            _ => 0,
        };
        features.extend(health.map(|feature| first as u32 + feature));
        features.push((HEALTH_WEIGHTS + self.table.situation(state.living)) as u32);
    }

    fn share_of_health(&self, state: &FastState, side: Side) -> f32 {
        let left: u32 = self.table.everyone.on(side).map(|slot| state.health[slot]).sum();
        let full: u32 = self.table.everyone.on(side).map(|slot| self.table.numbers[slot].max_health).sum();
        left as f32 / full as f32
    }
}

impl<const N: usize> Game for ClassicGame<'_, N> {
    type Features = [u16; N];

    fn manner(&self) -> Manner {
        // One against one with no Heal, each side has only its best attack to choose, so there is nothing to learn.
        let has_no_choice = |side| matches!(self.matchup.units(side), [only] if only.healing.get() == 0);
        let batch_share = f32::from(!Side::BOTH.into_iter().all(has_no_choice));
        let released = Manner { batch_share, step: 1.0, fading: 1.0, hindsight: 0.7, health_weight: 0.1 };
        if Self::SEES_EXHAUSTION { Manner { step: 0.6, ..released } } else { released }
    }

    fn learns(&self, _: Side) -> bool {
        true
    }

    fn is_mirror(&self) -> bool {
        self.matchup.units(Side::First) == self.matchup.units(Side::Second)
    }

    fn can_swap_policies(&self) -> bool {
        let healers = |side| self.matchup.units(side).iter().map(|unit| unit.healing.get() > 0);
        healers(Side::First).eq(healers(Side::Second))
    }

    fn enemies(&self, side: Side) -> usize {
        self.table.everyone.on(side.other()).size()
    }

    fn instincts(&self, side: Side) -> Vec<f32> {
        self.playbook.layouts[side].instincts(self.table, side)
    }

    fn distractions(&self, side: Side, favourite: usize) -> Vec<usize> {
        self.playbook.layouts[side].distractions_from(favourite).collect()
    }

    fn first_values(&self) -> ValueFunction {
        let sizes = Side::BOTH.map(|side| self.table.everyone.on(side).size());
        let mut values = ValueFunction::counting_health(sizes, self.first_phase_weight(), sizes[0] + sizes[1] + 1);
        if Self::SEES_EXHAUSTION {
            (1..PHASES).for_each(|_| values.weights.extend_from_within(..HEALTH_WEIGHTS));
        }
        values
    }

    fn play(
        &self,
        policies: [&Policy; 2],
        mut luck: ImaginedLuck,
        observer: &mut impl OrderObserver<[u16; N]>,
    ) -> Ending {
        let (mut state, mut orders, mut actions) = (self.start, PerSlot::default(), 0);
        while !state.is_over() && state.rounds < Self::HORIZON {
            for side in Side::BOTH {
                let key = luck.player_key(state.rounds, side);
                self.playbook.give_orders(policies[side], &state, side, key, &mut orders, observer);
            }
            observer.round_begins(|features| self.describe(&state, features));
            actions += state.living.size();
            self.table.play_round(&mut state, &orders, &mut luck, &mut ());
        }
        let health = Side::BOTH.map(|side| self.share_of_health(&state, side));
        Ending { outcome: state.outcome(), health, actions, is_exhausted: !self.table.allows_healing(&state) }
    }
}
