//! Looking back over a run: its closest call, and its luck against expectation.

use rayon::prelude::*;

use super::trial;
use crate::analysis::{Cancelled, Chance, Progress};
use crate::rules::Side;
use crate::rules::gauntlet::{Leg, Run};
use crate::rules::party::{Battle, Tally};

#[derive(Clone, Debug)]
pub struct Review {
    /// The company's chance at the start of each fight.
    pub chances: Vec<Chance>,
    /// `None` if nothing was won.
    pub closest_call: Option<CloseCall>,
    /// The wins to be expected of the fights that were finished.
    pub expected_wins: f64,
    /// Critical hits and dodges: the company's, and the enemies'.
    pub luck: [Luck; 2],
}

/// The lowest that the chance fell in a fight that was won.
#[derive(Clone, Copy, Debug)]
pub struct CloseCall {
    pub fight: usize,
    /// How many rounds had been played.
    pub rounds: usize,
    pub chance: Chance,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Luck {
    pub seen: u32,
    pub expected: f64,
}

impl Review {
    pub fn of(run: &Run, progress: &Progress) -> Result<Self, Cancelled> {
        let lines: Vec<_> =
            run.legs.par_iter().map(|leg| chance_line(&leg.battle, progress)).collect::<Result<_, _>>()?;
        let fights = || run.legs.iter().zip(&lines).enumerate();
        let calls = fights().filter(|(_, (leg, _))| leg.is_won()).flat_map(|(fight, (_, line))| {
            line.iter().enumerate().map(move |(rounds, &chance)| CloseCall { fight, rounds, chance })
        });
        let finished = fights().filter(|(_, (leg, _))| leg.battle.state().outcome().is_some());
        Ok(Self {
            chances: lines.iter().map(|line| line[0]).collect(),
            closest_call: calls.min_by(|one, other| one.chance.share().total_cmp(&other.chance.share())),
            expected_wins: finished.map(|(_, (_, line))| line[0].share()).sum(),
            luck: Side::BOTH.map(|side| luck(&run.legs, side)),
        })
    }
}

/// The company's chance before each round, and at least before the first.
fn chance_line(battle: &Battle, progress: &Progress) -> Result<Vec<Chance>, Cancelled> {
    let trial = trial(battle.matchup());
    let before = |round| Ok(trial.odds_from(battle.state_after(round), progress)?.win(Side::First));
    (0..battle.rounds.len().max(1)).map(before).collect()
}

fn luck(legs: &[Leg], side: Side) -> Luck {
    let add = |luck: Luck, tally: Tally| Luck {
        seen: luck.seen + tally.crits + tally.dodges,
        expected: luck.expected + tally.expected_crits + tally.expected_dodges,
    };
    legs.iter().flat_map(|leg| leg.battle.tallies()[side]).fold(Luck::default(), add)
}
