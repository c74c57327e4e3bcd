//! The record of a party battle.

use super::{
    BattleSettings, Character, Event, Landing, Luck, MOST_CHARACTERS, Matchup, Orders, ScriptedLuck, Slot, State, Team,
};
use crate::rules::{Outcome, Seed};

/// One character's turn, or exhaustion's, with the health around it so that views need no arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub event: Event,
    pub before: State,
    pub after: State,
}

impl Turn {
    pub fn knocks_out(&self, slot: Slot) -> bool {
        self.before.health[slot] > 0 && self.after.health[slot] == 0
    }

    /// The health that a character lost, which stops at what it had.
    pub fn loss(&self, slot: Slot) -> u32 {
        self.before.health[slot].saturating_sub(self.after.health[slot])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub orders: [Orders; 2],
    /// The order of the turns, with ties broken.
    pub sequence: Vec<Slot>,
    pub turns: Vec<Turn>,
    pub after: State,
}

impl Round {
    /// The luck that plays this round again.
    pub fn luck(&self) -> ScriptedLuck {
        let rolls = |turn: &Turn| if let Event::Attack { rolls, .. } = turn.event { Some(rolls) } else { None };
        ScriptedLuck { sequence: self.sequence.clone(), rolls: self.turns.iter().filter_map(rolls).flatten().collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    pub teams: [Team; 2],
    pub settings: BattleSettings,
    pub seed: Option<Seed>,
    pub rounds: Vec<Round>,
    pub outcome: Outcome,
}

/// What one character did and suffered. Damage counts only the health really lost to attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub dealt: u64,
    pub taken: u64,
    /// Health restored to anyone by this character.
    pub healed: u64,
    /// Critical hits among its attacks that were not dodged.
    pub crits: u32,
    pub expected_crits: f64,
    pub dodges: u32,
    pub expected_dodges: f64,
}

impl Battle {
    pub fn unfought(teams: [Team; 2], settings: BattleSettings, seed: Option<Seed>) -> Self {
        Self { teams, settings, seed, rounds: Vec::new(), outcome: Outcome::Undecided }
    }

    /// Plays on with these orders, as far as they are legal and the battle lasts.
    pub fn play_orders(&mut self, rounds: &[[Orders; 2]], luck: &mut impl Luck) {
        let matchup = self.matchup();
        for &orders in rounds {
            let state = Some(self.state()).filter(|state| state.outcome().is_none());
            let Some(Ok(round)) = state.map(|state| matchup.play(state, orders, luck)) else { break };
            self.rounds.push(round);
        }
        self.outcome = self.state().outcome().unwrap_or(Outcome::Undecided);
    }

    /// Both sides' orders in each round. With the seed, they give the same battle again.
    pub fn orders(&self) -> Vec<[Orders; 2]> {
        self.rounds.iter().map(|round| round.orders).collect()
    }

    pub fn matchup(&self) -> Matchup {
        Matchup::new(&self.teams, self.settings)
    }

    pub fn character(&self, slot: Slot) -> &Character {
        &self.teams[slot.side].characters[slot.index]
    }

    /// The state after this many rounds, or after the last one if there were fewer.
    pub fn state_after(&self, rounds: usize) -> State {
        self.rounds[..rounds.min(self.rounds.len())].last().map_or_else(|| self.matchup().start(), |round| round.after)
    }

    /// The state after the last round.
    pub fn state(&self) -> State {
        self.state_after(self.rounds.len())
    }

    /// Each character's totals over the whole battle.
    pub fn tallies(&self) -> [[Tally; MOST_CHARACTERS]; 2] {
        let mut tallies: [[Tally; MOST_CHARACTERS]; 2] = Default::default();
        for turn in self.rounds.iter().flat_map(|round| &round.turns) {
            match turn.event {
                Event::Attack { actor, target, blow, landing, .. } => {
                    tallies[actor].dealt += u64::from(turn.loss(target));
                    tallies[target].taken += u64::from(turn.loss(target));
                    tallies[target].expected_dodges += blow.dodge.share();
                    if landing == Landing::Dodged {
                        tallies[target].dodges += 1;
                    } else {
                        tallies[actor].expected_crits += blow.crit.share();
                        tallies[actor].crits += u32::from(landing == Landing::Critical);
                    }
                }
                Event::Heal { actor, amount, .. } => tallies[actor].healed += u64::from(amount),
                Event::Lost { .. } | Event::Exhaustion { .. } => {}
            }
        }
        tallies
    }
}
