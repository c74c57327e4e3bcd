//! The record of a battle under a rulebook.

use std::sync::Arc;

use super::event::{Event, Observer};
use super::luck::{Luck, Recorded};
use super::matchup::Matchup;
use super::orders::Orders;
use super::round::Referee;
use super::slot::PackedSlot;
use super::state::State;
use crate::rules::{Outcome, Seed};

/// An event, with the value of each step if it is a strike.
#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    pub event: Event,
    pub steps: Vec<f64>,
}

impl Happening {
    pub(super) fn new(matchup: &Matchup, event: Event, steps: &[f64]) -> Self {
        let count = match event {
            Event::Strike { actor, skill, .. } => {
                matchup.moves(actor)[usize::from(skill)].skill.strike.formula.steps.len()
            }
            _ => 0,
        };
        Self { event, steps: steps[..count].to_vec() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub orders: Orders,
    /// Every roll, counted from 1.
    pub rolls: Vec<u32>,
    /// The order of the turns, with ties broken.
    pub sequence: Vec<PackedSlot>,
    pub happenings: Vec<Happening>,
    /// Everyone's health afterwards, in line-up order.
    pub health: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Battle {
    pub matchup: Arc<Matchup>,
    pub seed: Option<Seed>,
    /// The rolls for the pools' starts.
    pub start_rolls: Vec<u32>,
    pub start: State,
    pub rounds: Vec<Round>,
    /// After the last round.
    pub state: State,
    work: u64,
}

impl PartialEq for Battle {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.matchup, &other.matchup) || self.matchup.selection() == other.matchup.selection())
            && (self.seed, &self.start_rolls, &self.rounds) == (other.seed, &other.start_rolls, &other.rounds)
    }
}

impl Eq for Battle {}

impl Battle {
    pub fn start(matchup: Arc<Matchup>, seed: Option<Seed>, luck: impl Luck) -> Self {
        let mut calculator = matchup.calculator(Recorded { luck, rolls: Vec::new() });
        let start = matchup.start(&mut calculator);
        let (start_rolls, work) = (calculator.luck.rolls, calculator.work);
        Self { matchup, seed, start_rolls, state: start.clone(), start, rounds: Vec::new(), work }
    }

    /// Plays and records a round. `give_orders` fills in the blank orders, or says why it cannot.
    pub fn play_round<E>(
        &mut self,
        luck: impl Luck,
        give_orders: impl FnOnce(&State, &mut Orders) -> Result<(), E>,
    ) -> Result<&Round, E> {
        let matchup = &*self.matchup;
        let mut calculator = matchup.calculator(Recorded { luck, rolls: Vec::new() });
        calculator.work = self.work;
        let mut orders = matchup.blank_orders(&self.state, &mut calculator);
        give_orders(&self.state, &mut orders)?;

        let mut recorder = Recorder { matchup, sequence: Vec::new(), happenings: Vec::new() };
        Referee::new(matchup, &mut self.state, &mut calculator, &mut recorder).play_round(&orders);
        self.work = calculator.work;
        let Recorder { sequence, happenings, .. } = recorder;
        let health = matchup.everyone.map(|slot| matchup.health(&self.state, slot)).collect();
        Ok(self.rounds.push_mut(Round { orders, rolls: calculator.luck.rolls, sequence, happenings, health }))
    }

    /// Whether it was stopped because its formulas took too long.
    pub fn is_cut_short(&self) -> bool {
        self.work >= Matchup::MOST_WORK && self.state.both_stand()
    }

    /// How it has ended, or `None` if another round is due.
    pub fn outcome(&self) -> Option<Outcome> {
        (!self.matchup.goes_on(&self.state) || self.is_cut_short()).then(|| self.state.outcome())
    }
}

struct Recorder<'a> {
    matchup: &'a Matchup,
    sequence: Vec<PackedSlot>,
    happenings: Vec<Happening>,
}

impl Observer for Recorder<'_> {
    fn see(&mut self, event: Event, _: &State, steps: &[f64]) {
        self.happenings.push(Happening::new(self.matchup, event, steps));
    }

    fn sequence(&mut self, turns: &[PackedSlot]) {
        self.sequence = turns.to_vec();
    }
}
