//! A battle divided into turns, each with the state around it, so that a view needs no arithmetic.

use std::ops::Range;
use std::sync::Arc;

use super::battle::Happening;
use super::book::HEALTH;
use super::event::{Event, Observer, Reaction, Roll, Unusable};
use super::luck::Luck;
use super::matchup::Matchup;
use super::orders::Orders;
use super::round::Referee;
use super::slot::PackedSlot;
use super::state::State;
use crate::rules::Side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurnKind {
    Uses { actor: PackedSlot, skill: u8 },
    Counters { actor: PackedSlot },
    Lost { actor: PackedSlot, why: Unusable },
    Skips { actor: PackedSlot },
    TeamEvent { side: Side, event: usize },
    RoundEnds,
}

/// One order, one counter, or the end of a round in which something happens.
#[derive(Clone, Debug)]
pub struct Turn {
    pub kind: TurnKind,
    pub happenings: Vec<Happening>,
    pub before: Arc<State>,
    pub after: Arc<State>,
}

/// What one turn did to one character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Impact {
    pub strikes: u32,
    pub hits: u32,
    pub has_crit: bool,
    /// The total of the strikes' amounts.
    pub amount: f64,
    /// Health really lost and gained, by any cause.
    pub lost: f64,
    pub gained: f64,
}

impl Turn {
    /// The index of its round.
    pub fn round(&self) -> usize {
        self.before.rounds as usize
    }

    pub fn actor(&self) -> Option<PackedSlot> {
        use TurnKind::*;
        match self.kind {
            Uses { actor, .. } | Counters { actor } | Lost { actor, .. } | Skips { actor } => Some(actor),
            TeamEvent { .. } | RoundEnds => None,
        }
    }

    /// The skill that is used, with its user.
    pub fn skill(&self) -> Option<(PackedSlot, u8)> {
        match self.kind {
            TurnKind::Uses { actor, skill } => Some((actor, skill)),
            TurnKind::Counters { actor } => Some((actor, 0)),
            _ => None,
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Event> + Clone {
        self.happenings.iter().map(|happening| happening.event)
    }

    /// Each strike's target and roll.
    pub fn strikes(&self) -> impl Iterator<Item = (PackedSlot, Roll)> + Clone {
        self.events()
            .filter_map(|it| if let Event::Strike { target, roll, .. } = it { Some((target, roll)) } else { None })
    }

    /// Who made the first reaction of this kind, and whom the strike was for.
    pub fn reaction(&self, wanted: Reaction) -> Option<(PackedSlot, PackedSlot)> {
        self.events().find_map(|event| match event {
            Event::Reaction { kind, by, target } if kind == wanted => Some((by, target)),
            _ => None,
        })
    }

    /// Whom its first strike was for.
    pub fn target(&self) -> Option<PackedSlot> {
        self.events().find_map(|event| match event {
            Event::Strike { target, .. } | Event::Reaction { target, .. } => Some(target),
            _ => None,
        })
    }

    pub fn impact_on(&self, slot: PackedSlot) -> Impact {
        let mut impact = Impact::default();
        for event in self.events() {
            match event {
                Event::Strike { target, roll, .. } if target == slot => {
                    impact.strikes += 1;
                    impact.hits += u32::from(roll.is_hit);
                    impact.has_crit |= roll.is_crit;
                    impact.amount += roll.amount;
                }
                Event::Pool { who, pool: HEALTH, from, to, .. } if who == slot => {
                    impact.lost += (from - to).max(0.0);
                    impact.gained += (to - from).max(0.0);
                }
                _ => {}
            }
        }
        impact
    }

    pub fn knocks_out(&self, slot: PackedSlot) -> bool {
        self.before.standing.without(self.after.standing).has(slot) && !self.moves(slot)
    }

    pub fn revives(&self, slot: PackedSlot) -> bool {
        self.after.standing.without(self.before.standing).has(slot) && !self.moves(slot)
    }

    /// Whether it brings a character into the battle, or takes it out.
    pub fn moves(&self, slot: PackedSlot) -> bool {
        self.events().any(|event| matches!(event, Event::Moves { who, .. } if who == slot))
    }

    pub fn fells_anyone(&self) -> bool {
        !self.before.standing.without(self.after.standing).is_empty()
    }

    /// Whether it is the end of a round, and changes nobody's health.
    pub fn is_routine(&self) -> bool {
        self.kind == TurnKind::RoundEnds && !self.events().any(|it| matches!(it, Event::Pool { pool: HEALTH, .. }))
    }
}

#[derive(Clone, Debug)]
pub struct RoundOfTurns {
    /// The order in which the characters acted.
    pub sequence: Vec<PackedSlot>,
    /// Places among the battle's turns.
    pub turns: Range<usize>,
    after: Arc<State>,
}

/// The turns of a battle so far.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub matchup: Arc<Matchup>,
    pub rounds: Vec<RoundOfTurns>,
    pub turns: Vec<Turn>,
    start: Arc<State>,
    work: u64,
}

impl Timeline {
    pub fn new(matchup: Arc<Matchup>, luck: impl Luck) -> Self {
        let mut calculator = matchup.calculator(luck);
        let start = Arc::new(matchup.start(&mut calculator));
        Self { work: calculator.work, matchup, rounds: Vec::new(), turns: Vec::new(), start }
    }

    /// Adds a round that has been fought, by playing it again with the same orders and luck.
    pub fn push(&mut self, orders: &Orders, luck: impl Luck) {
        let (mut state, mut calculator) = (self.state().clone(), self.matchup.calculator(luck));
        calculator.work = self.work;
        // It may take rolls, as it did the first time.
        self.matchup.blank_orders(&state, &mut calculator);
        let mut divider = Divider { matchup: &self.matchup, sequence: Vec::new(), user: None, turns: Vec::new() };
        Referee::new(&self.matchup, &mut state, &mut calculator, &mut divider).play_round(orders);

        let (Divider { sequence, mut turns, .. }, after) = (divider, Arc::new(state));
        turns.last_mut().into_iter().for_each(|last| last.after = after.clone());
        turns.retain(|turn| turn.kind != TurnKind::RoundEnds || turn.happenings.len() > 1);
        let first = self.turns.len();
        self.turns.extend(turns);
        self.rounds.push(RoundOfTurns { sequence, turns: first..self.turns.len(), after });
        self.work = calculator.work;
    }

    /// The state after this many rounds, or after the last one if there were fewer.
    pub fn state_after(&self, rounds: usize) -> &State {
        self.rounds[..rounds.min(self.rounds.len())].last().map_or(&self.start, |round| &round.after)
    }

    /// The state after the last round.
    pub fn state(&self) -> &State {
        self.state_after(self.rounds.len())
    }

    /// How many rounds are complete once this many turns have been taken.
    pub fn rounds_within(&self, turns: usize) -> usize {
        self.rounds.partition_point(|round| round.turns.end <= turns)
    }
}

/// Divides a round's events into turns.
struct Divider<'a> {
    matchup: &'a Matchup,
    sequence: Vec<PackedSlot>,
    /// Whose order is being carried out.
    user: Option<PackedSlot>,
    turns: Vec<Turn>,
}

impl Observer for Divider<'_> {
    fn see(&mut self, event: Event, state: &State, steps: &[f64]) {
        // None of the events that open a turn has changed the state.
        let opens = match event {
            Event::Uses { actor, skill, .. } => {
                self.user = Some(actor);
                Some(TurnKind::Uses { actor, skill })
            }
            Event::Strike { actor, skill, .. } if self.turns.last().and_then(Turn::actor) != Some(actor) => {
                Some(if self.user == Some(actor) {
                    TurnKind::Uses { actor, skill }
                } else {
                    TurnKind::Counters { actor }
                })
            }
            Event::Lost { actor, why, .. } => Some(TurnKind::Lost { actor, why }),
            Event::Skips { actor } => Some(TurnKind::Skips { actor }),
            Event::Triggered { side, event } => Some(TurnKind::TeamEvent { side, event }),
            Event::RoundEnds => Some(TurnKind::RoundEnds),
            // A status can end after the turn of someone who had no order.
            Event::Status { who, .. } if self.turns.is_empty() => Some(TurnKind::Skips { actor: who }),
            _ => None,
        };
        if let Some(kind) = opens {
            let now = Arc::new(state.clone());
            self.turns.last_mut().into_iter().for_each(|last| last.after = now.clone());
            self.turns.push(Turn { kind, happenings: Vec::new(), before: now.clone(), after: now });
        }
        if let Some(turn) = self.turns.last_mut() {
            turn.happenings.push(Happening::new(self.matchup, event, steps));
        }
    }

    fn sequence(&mut self, turns: &[PackedSlot]) {
        self.sequence = turns.to_vec();
    }
}
