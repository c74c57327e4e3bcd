//! Many party battles: between two teams, or between every pair.

use rayon::prelude::*;

use super::computer::{self, Level};
use super::{Cancelled, Progress};
use crate::rules::party::{Battle, Exhaustion, MOST_CHARACTERS, Team};
use crate::rules::{Outcome, Seed, Side};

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

/// What a league is played with.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixtures {
    pub teams: std::sync::Arc<[Team]>,
    pub exhaustion: Exhaustion,
    pub level: Level,
    /// For each pair.
    pub battles: u32,
    pub seed: Seed,
}

/// Every team against every other.
#[derive(Clone, Debug)]
pub struct League {
    /// Row `i` has team `i`, on the first side, against teams 0 to `i`.
    rows: Vec<Vec<Series>>,
}

impl League {
    pub fn play(fixtures: &Fixtures, progress: &Progress) -> Result<Self, Cancelled> {
        let Fixtures { teams, exhaustion, level, battles, seed } = fixtures;
        progress.expect((teams.len() * (teams.len() + 1) / 2) as u64 * u64::from(*battles));
        let pair = |row: &Team, column: &Team| {
            Series::play(&[row.clone(), column.clone()], *exhaustion, [*level; 2], *seed, *battles, progress)
        };
        let row = |row: usize| teams[..=row].iter().map(|column| pair(&teams[row], column)).collect();
        Ok(Self { rows: (0..teams.len()).map(row).collect::<Result<_, _>>()? })
    }

    /// The series of a pair, and which side of it `row` is.
    fn series(&self, row: usize, column: usize) -> (&Series, Side) {
        if column <= row { (&self.rows[row][column], Side::First) } else { (&self.rows[column][row], Side::Second) }
    }

    fn against_others(&self, row: usize) -> impl Iterator<Item = (&Series, Side)> {
        (0..self.rows.len()).filter(move |&column| column != row).map(move |column| self.series(row, column))
    }

    /// The share of battles that `row` won against `column`, and its 95% margin.
    pub fn win(&self, row: usize, column: usize) -> (f64, f64) {
        let (series, side) = self.series(row, column);
        let wins = [series.first, series.second][side];
        (wins as f64 / series.battles as f64, super::margin(wins, series.battles))
    }

    fn mean(&self, row: usize, count: impl Fn(&Series, Side) -> u64) -> f64 {
        let battles: u64 = self.against_others(row).map(|(series, _)| series.battles).sum();
        self.against_others(row).map(|(series, side)| count(series, side)).sum::<u64>() as f64 / battles.max(1) as f64
    }

    /// The share of its battles against other teams that a team won.
    pub fn total(&self, row: usize) -> f64 {
        self.mean(row, |series, side| [series.first, series.second][side])
    }

    /// A character's damage a battle against other teams, and the share of those battles that it survived.
    pub fn career(&self, row: usize, index: usize) -> (f64, f64) {
        (
            self.mean(row, |series, side| series.careers[side][index].dealt),
            self.mean(row, |series, side| series.careers[side][index].survived),
        )
    }
}
