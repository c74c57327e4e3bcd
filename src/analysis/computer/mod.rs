//! The computer player of the party battle.

mod habits;
mod search;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use habits::Habits;

use crate::rules::party::{Battle, Exhaustion, Matchup, Orders, SeededLuck, State, Team};
use crate::rules::{InputError, Seed, Side, Stream, choose};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn key(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

impl FromStr for Level {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("A level", text, &Self::ALL, Self::key)
    }
}

/// All that the computer is told: what a person in its seat would see, and random numbers of its own.
///
/// It holds neither the other side's orders, nor the battle's luck, nor the seed behind that luck.
pub struct Question {
    matchup: Matchup,
    state: State,
    side: Side,
    random: Stream,
}

impl Question {
    pub fn new(matchup: &Matchup, state: State, side: Side, seed: Seed) -> Self {
        // A stream for each side and round, so that it does not matter when the question is asked.
        let stream = Stream::COMPUTER + 2 * u64::from(state.rounds) + side as u64;
        Self { matchup: matchup.clone(), state, side, random: Stream::new(seed, stream) }
    }

    /// Legal orders for the side.
    pub fn answer(mut self, level: Level) -> Orders {
        match level {
            Level::Easy => {
                let mut orders = Orders::default();
                for actor in self.state.living(self.side) {
                    let actions = self.matchup.actions(&self.state, actor);
                    orders[actor.index] = actions.get(self.random.below(actions.len().max(1) as u32) as usize).copied();
                }
                orders
            }
            Level::Normal => Habits::new(&self.matchup).greedy(&self.state, self.side),
            Level::Hard => search::best_orders(&Habits::new(&self.matchup), self.state, self.side, self.random.word()),
        }
    }
}

/// A whole battle with the computer on both sides.
pub fn play(teams: [Team; 2], exhaustion: Exhaustion, levels: [Level; 2], seed: Seed) -> Battle {
    let mut battle = Battle::unfought(teams, exhaustion, Some(seed));
    let matchup = battle.matchup();
    let habits = Habits::new(&matchup);
    let mut luck = SeededLuck::new(seed);
    let mut state = matchup.start();
    loop {
        if let Some(outcome) = state.outcome() {
            return Battle { outcome, ..battle };
        }
        let orders = Side::BOTH.map(|side| match levels[side] {
            // The same answer as below, without working out the habits again each round.
            Level::Normal => habits.greedy(&state, side),
            level => Question::new(&matchup, state, side, seed).answer(level),
        });
        let round = matchup.play(state, orders, &mut luck).expect("the computer gives only legal orders");
        state = round.after;
        battle.rounds.push(round);
    }
}
