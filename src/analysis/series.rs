//! Many party battles between the same two teams.

use rayon::prelude::*;

use super::computer::{self, Level};
use super::{Cancelled, Progress};
use crate::rules::party::{Battle, Exhaustion, MOST_CHARACTERS, Team};
use crate::rules::{Outcome, Seed};

/// One character's totals over a series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Career {
    pub dealt: u64,
    pub survived: u64,
}

/// Totals over a series. They are whole numbers, so the order of adding them does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub battles: u64,
    pub first: u64,
    pub second: u64,
    pub draw: u64,
    pub undecided: u64,
    pub rounds: u64,
    pub careers: [[Career; MOST_CHARACTERS]; 2],
}

impl Series {
    /// Plays `battles` battles on all cores, advancing `progress` by one for each.
    pub fn play(
        teams: &[Team; 2],
        exhaustion: Exhaustion,
        levels: [Level; 2],
        seed: Seed,
        battles: u32,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let play = |index: u32| {
            progress.check()?;
            let battle = computer::play(teams.clone(), exhaustion, levels, seed.nth(index.into()));
            progress.advance(1);
            Ok(Self::of(&battle))
        };
        (0..battles).into_par_iter().map(play).try_reduce(Self::default, |total, more| Ok(total.plus(&more)))
    }

    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.battles.max(1) as f64
    }

    fn of(battle: &Battle) -> Self {
        let is = |outcome| u64::from(battle.outcome == outcome);
        let (tallies, end) = (battle.tallies(), battle.state());
        let career = |side: usize, index: usize| Career {
            dealt: tallies[side][index].dealt,
            survived: u64::from(end.health[side][index] > 0),
        };
        Self {
            battles: 1,
            first: is(Outcome::First),
            second: is(Outcome::Second),
            draw: is(Outcome::Draw),
            undecided: is(Outcome::Undecided),
            rounds: battle.rounds.len() as u64,
            careers: std::array::from_fn(|side| std::array::from_fn(|index| career(side, index))),
        }
    }

    fn plus(mut self, more: &Self) -> Self {
        self.battles += more.battles;
        self.first += more.first;
        self.second += more.second;
        self.draw += more.draw;
        self.undecided += more.undecided;
        self.rounds += more.rounds;
        for (career, more) in self.careers.as_flattened_mut().iter_mut().zip(more.careers.as_flattened()) {
            career.dealt += more.dealt;
            career.survived += more.survived;
        }
        self
    }
}
