//! Looking back over a run: its closest call, and its luck against expectation.

use rayon::prelude::*;

use serde::{Deserialize, Serialize};

use super::trial;
use crate::analysis::{Cancelled, Chance, Progress, Question};
use crate::rules::gauntlet::{Leg, Run, settings};
use crate::rules::party::{Battle, Orders, SeededLuck, Tally, Team};
use crate::rules::{Outcome, Seed, Side};

#[derive(Clone, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CloseCall {
    pub fight: usize,
    /// How many rounds had been played.
    pub rounds: usize,
    pub chance: Chance,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Luck {
    pub seen: u32,
    pub expected: f64,
}

/// Asks for the review of a run. Each battle is its teams, its seed and its orders, which play it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewOf(Vec<([Team; 2], Seed, Vec<[Orders; 2]>)>);

impl From<&Run> for ReviewOf {
    fn from(run: &Run) -> Self {
        let battle =
            |Leg { battle, .. }: &Leg| (battle.teams.clone(), battle.seed.unwrap_or(run.seed), battle.orders());
        Self(run.legs.iter().map(battle).collect())
    }
}

impl Question for ReviewOf {
    type Answer = Review;
    const DOING: &'static str = "looking back over a run";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let play = |(teams, seed, orders): &([Team; 2], Seed, Vec<[Orders; 2]>)| {
            let mut battle = Battle::unfought(teams.clone(), settings(), Some(*seed));
            battle.play_orders(orders, &mut SeededLuck::new(*seed));
            battle
        };
        let battles: Vec<_> = self.0.iter().map(play).collect();
        let lines: Vec<_> = battles.par_iter().map(|battle| chance_line(battle, progress)).collect::<Result<_, _>>()?;
        let fights = || battles.iter().map(|battle| battle.state().outcome()).zip(&lines).enumerate();
        let calls =
            fights().filter(|(_, (outcome, _))| *outcome == Some(Outcome::First)).flat_map(|(fight, (_, line))| {
                line.iter().enumerate().map(move |(rounds, &chance)| CloseCall { fight, rounds, chance })
            });
        let finished = fights().filter(|(_, (outcome, _))| outcome.is_some());
        Ok(Review {
            chances: lines.iter().map(|line| line[0]).collect(),
            closest_call: calls.min_by(|one, other| one.chance.share().total_cmp(&other.chance.share())),
            expected_wins: finished.map(|(_, (_, line))| line[0].share()).fold(0.0, |sum, share| sum + share),
            luck: Side::BOTH.map(|side| luck(&battles, side)),
        })
    }
}

/// The company's chance before each round, and at least before the first.
fn chance_line(battle: &Battle, progress: &Progress) -> Result<Vec<Chance>, Cancelled> {
    let trial = trial(battle.matchup());
    let before = |round| Ok(trial.odds_from(battle.state_after(round), progress)?.win(Side::First));
    (0..battle.rounds.len().max(1)).map(before).collect()
}

fn luck(battles: &[Battle], side: Side) -> Luck {
    let add = |luck: Luck, tally: Tally| Luck {
        seen: luck.seen + tally.crits + tally.dodges,
        expected: luck.expected + tally.expected_crits + tally.expected_dodges,
    };
    battles.iter().flat_map(|battle| battle.tallies()[side]).fold(Luck::default(), add)
}
