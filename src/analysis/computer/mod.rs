//! The computer player of the party battle.

mod decision;
mod habits;
pub mod search;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use habits::Habits;

use super::{Cancelled, Progress, classic_tactics};
use crate::rules::party::{Battle, BattleSettings, Matchup, Orders, SeededLuck, State, Team};
use crate::rules::{InputError, Seed, Side, Stream, choose};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Normal,
    Hard,
    Tactical,
    /// As a rulebook's own weights and conditions say. Classic has none, so there it is random.
    Script,
}

impl Level {
    /// Those of a Classic battle.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Tactical];

    pub fn key(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Tactical => "tactical",
            Self::Hard => "hard",
            Self::Script => "script",
        }
    }
}

impl FromStr for Level {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("A level", text, &Self::ALL, Self::key)
    }
}

/// All that the computer is told: what a person in its slot would see, and random numbers of its own.
///
/// It holds neither the other side's orders, nor the battle's luck, nor the seed behind that luck.
pub struct Situation {
    matchup: Matchup,
    state: State,
    side: Side,
    random: Stream,
}

impl Situation {
    pub fn new(matchup: &Matchup, state: State, side: Side, seed: Seed) -> Self {
        Self { matchup: matchup.clone(), state, side, random: Stream::of_computer(seed, state.rounds, side) }
    }

    /// Legal orders for the side.
    pub fn answer(mut self, level: Level, progress: &Progress) -> Result<Orders, Cancelled> {
        progress.check()?;
        let Self { matchup, state, side, random } = &mut self;
        Ok(match level {
            Level::Easy | Level::Script => {
                let mut orders = Orders::default();
                for actor in state.living(*side) {
                    let actions = matchup.actions(state, actor);
                    orders[actor.index] = actions.get(random.below(actions.len().max(1) as u32) as usize).copied();
                }
                orders
            }
            Level::Normal => Habits::new(matchup).greedy(state, *side),
            Level::Tactical => classic_tactics::orders(matchup, state, *side, random.word(), progress)?,
            Level::Hard => decision::best_orders(&Habits::new(matchup), *state, *side, random.word()),
        })
    }

    /// [`Self::answer`], for a level that takes only microseconds.
    #[cfg(test)]
    pub fn answer_at_once(self, level: Level) -> Orders {
        Progress::unwatched(|progress| self.answer(level, progress))
    }
}

/// A whole battle with the computer on both sides.
pub fn play(
    teams: [Team; 2],
    settings: BattleSettings,
    levels: [Level; 2],
    seed: Seed,
    progress: &Progress,
) -> Result<Battle, Cancelled> {
    play_on(Battle::unfought(teams, settings, Some(seed)), &[], levels, seed, progress)
}

/// The rest of a battle, after the rounds that these orders give.
pub fn play_on(
    mut battle: Battle,
    orders_so_far: &[[Orders; 2]],
    levels: [Level; 2],
    seed: Seed,
    progress: &Progress,
) -> Result<Battle, Cancelled> {
    let mut luck = SeededLuck::new(seed);
    battle.play_orders(orders_so_far, &mut luck);
    let (matchup, mut state) = (battle.matchup(), battle.state());
    progress.expect(battle.settings.exhaustion.most_rounds().into());
    loop {
        if let Some(outcome) = state.outcome() {
            return Ok(Battle { outcome, ..battle });
        }
        let [first, second] =
            Side::BOTH.map(|side| Situation::new(&matchup, state, side, seed).answer(levels[side], progress));
        let round = matchup.play(state, [first?, second?], &mut luck).expect("the computer gives only legal orders");
        state = round.after;
        battle.rounds.push(round);
        progress.advance(1);
    }
}
