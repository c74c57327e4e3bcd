//! Every policy that each side has found, how each pair of them does, and the best way to mix them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::policy::{Plans, Policy};
use crate::analysis::fast_party::{FastLuck, ImaginedLuck};
use crate::analysis::{Cancelled, Progress};
use crate::rules::{Outcome, Seed, Side};

/// What came of some battles between two sets of plans. Each is a share of the battles.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Sample {
    pub score: f32,
    pub exhausted: f32,
    pub undecided: f32,
}

/// Plays battles until about so many actions have been taken. Every sample meets the same luck.
pub fn sample<G: Game>(game: &G, plans: [&Plans; 2], actions: usize, progress: &Progress) -> Result<Sample, Cancelled> {
    const LANES: usize = 4;
    let mut lanes = [(Sample::default(), 0); LANES];
    progress.in_lanes(&mut lanes, |lane, result| {
        let (mut totals, mut battles, mut taken) = (Sample::default(), 0, 0);
        while taken <= actions / LANES {
            let luck = ImaginedLuck::of_battle(Seed(u64::MAX / 4 + lane as u64), battles);
            let ending = game.play(Side::BOTH.map(|side| &**plans[side].draw(|| luck.plan_key(side))), luck, &mut ());
            totals.score += ending.score();
            totals.exhausted += f32::from(ending.is_exhausted);
            totals.undecided += f32::from(ending.outcome == Outcome::Undecided);
            (battles, taken) = (battles + 1, taken + ending.actions.max(1));
        }
        *result = (totals, battles);
        Ok(())
    })?;
    let battles: f32 = lanes.iter().map(|&(_, battles)| battles as f32).sum();
    let mean = |part: fn(&Sample) -> f32| lanes.iter().map(|(totals, _)| part(totals)).sum::<f32>() / battles;
    Ok(Sample { score: mean(|it| it.score), exhausted: mean(|it| it.exhausted), undecided: mean(|it| it.undecided) })
}

const ACTIONS_A_PAIR: usize = 100_000;

/// How often a side follows each of its policies. Any that were added later have no share.
pub type Shares = Vec<f32>;

pub struct Population<'a, G> {
    game: &'a G,
    policies: [Vec<Arc<Policy>>; 2],
    /// The first side's, by its policy and then the second's.
    scores: Vec<Vec<f32>>,
}

impl<'a, G: Game> Population<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self { game, policies: Default::default(), scores: Vec::new() }
    }

    /// Where the teams are built alike, each side may copy the other's policy too.
    pub fn add(&mut self, policies: [Arc<Policy>; 2], progress: &Progress) -> Result<(), Cancelled> {
        let is_shared = self.game.can_swap_policies() && !self.game.is_mirror();
        for side in Side::BOTH {
            self.policies[side]
                .extend(if is_shared { &policies[..] } else { std::slice::from_ref(&policies[side]) }.iter().cloned());
        }
        self.scores.resize(self.policies[Side::First].len(), Vec::new());
        for (scores, first) in self.scores.iter_mut().zip(&self.policies[Side::First]) {
            for second in &self.policies[Side::Second][scores.len()..] {
                let plans = [first, second].map(|policy| Plans::from(policy.clone()));
                scores.push(sample(self.game, plans.each_ref(), ACTIONS_A_PAIR, progress)?.score);
            }
        }
        Ok(())
    }

    /// What a side's policy scores against the other's.
    fn score(&self, side: Side, own: usize, other: usize) -> f32 {
        let [as_first, as_second] = [self.scores[own][other], 1.0 - self.scores[other][own]];
        if self.game.is_mirror() { as_first.midpoint(as_second) } else { [as_first, as_second][side] }
    }

    /// The shares that are hardest to answer with any policy that is known.
    ///
    /// It is fictitious play: each side keeps adding its best answer to all that the other has played.
    pub fn equilibrium(&self) -> [Shares; 2] {
        const ROUNDS: usize = 10_000;
        let size = self.scores.len();
        let (mut shares, mut leads) = ([vec![0.0; size], vec![0.0; size]], [vec![0.0_f32; size], vec![0.0; size]]);
        for _ in 0..ROUNDS {
            let best = leads
                .each_ref()
                .map(|leads| (0..size).max_by(|&one, &other| leads[one].total_cmp(&leads[other])).unwrap_or(0));
            for side in Side::BOTH {
                shares[side][best[side]] += 1.0 / ROUNDS as f32;
                leads[side]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(own, lead)| *lead += self.score(side, own, best[side.other()]) - 0.5);
            }
        }
        shares
    }

    pub fn plans(&self, shares: &[Shares; 2]) -> [Plans; 2] {
        let followed = |side: Side| shares[side].iter().copied().zip(self.policies[side].iter().cloned());
        Side::BOTH.map(|side| Plans(followed(side).filter(|&(share, _)| share > 0.0).collect()))
    }

    /// The most that the first side can count on with any of these shares, and the least that the second can hold it to.
    pub fn range(&self, candidates: &[[Shares; 2]]) -> [f32; 2] {
        let assured = |side: Side, shares: &Shares| {
            let against =
                |other| shares.iter().enumerate().map(|(own, share)| share * self.score(side, own, other)).sum::<f32>();
            (0..self.scores.len()).map(against).fold(1.0, f32::min)
        };
        let [first, second] =
            Side::BOTH.map(|side| candidates.iter().map(|it| assured(side, &it[side])).fold(0.0, f32::max));
        [first, 1.0 - second]
    }
}
