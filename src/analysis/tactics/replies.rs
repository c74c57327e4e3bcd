//! Checking what practice settled on. Each side learns a best reply to the other's plans, and while either gains by
//! that, its reply joins its own plans. In the literature's words it is the double oracle method.

use std::sync::Arc;

use rayon::prelude::*;

use super::game::Game;
use super::policy::{Plans, Policy, Tactics};
use super::practice::{Course, Role, knob};
use crate::analysis::fast_party::{FastLuck, ImaginedLuck};
use crate::analysis::{Cancelled, Progress};
use crate::rules::{Outcome, Seed, Side};

/// What came of some battles between two sets of plans. Each is a share of the battles.
#[derive(Clone, Copy, Default)]
struct Sample {
    score: f32,
    exhausted: f32,
    undecided: f32,
}

fn sample<G: Game>(game: &G, plans: [&Plans; 2], actions: usize) -> Sample {
    const LANES: u64 = 4;
    let lane = |lane: u64| {
        let (mut totals, mut battles, mut taken) = (Sample::default(), 0, 0);
        while (taken as f32) < actions as f32 * game.batch_share() / LANES as f32 || battles == 0 {
            let luck = ImaginedLuck::of_battle(Seed(u64::MAX / 4 + lane), battles);
            let ending = game.play(Side::BOTH.map(|side| &**plans[side].draw(|| luck.plan_key(side))), luck, &mut ());
            totals.score += ending.score();
            totals.exhausted += f32::from(ending.is_exhausted);
            totals.undecided += f32::from(ending.outcome == Outcome::Undecided);
            (battles, taken) = (battles + 1, taken + ending.actions.max(1));
        }
        (totals, battles as f32)
    };
    let lanes: Vec<_> = (0..LANES).into_par_iter().map(lane).collect();
    let mean = |part: fn(&Sample) -> f32| {
        lanes.iter().map(|(totals, _)| part(totals)).sum::<f32>() / lanes.iter().map(|(_, count)| count).sum::<f32>()
    };
    Sample { score: mean(|it| it.score), exhausted: mean(|it| it.exhausted), undecided: mean(|it| it.undecided) }
}

/// The shares of each side's policies that are hardest to answer, given the first side's score for each pair.
fn equilibrium(scores: &[Vec<f32>]) -> [Vec<f32>; 2] {
    const ROUNDS: usize = 20_000;
    // Fictitious play: each side keeps adding its best answer to all that the other has played.
    let (mut played, mut totals) = [scores.len(), scores[0].len()]
        .map(|size| vec![0.0_f32; size])
        .map(|it| (it.clone(), it))
        .into_iter()
        .unzip::<_, _, Vec<_>, Vec<_>>();
    let best =
        |totals: &[f32]| (0..totals.len()).max_by(|&one, &other| totals[one].total_cmp(&totals[other])).unwrap_or(0);
    for _ in 0..ROUNDS {
        let [row, column] = [best(&totals[0]), best(&totals[1])];
        played[0][row] += 1.0;
        played[1][column] += 1.0;
        totals[0].iter_mut().zip(scores).for_each(|(total, scores)| *total += scores[column] - 0.5);
        totals[1].iter_mut().zip(&scores[row]).for_each(|(total, score)| *total += 0.5 - score);
    }
    [0, 1].map(|side| played[side].iter().map(|count| count / ROUNDS as f32).collect())
}

/// Every policy that each side has found, and how each pair of them does.
struct Population<'a, G> {
    game: &'a G,
    policies: [Vec<Arc<Policy>>; 2],
    scores: Vec<Vec<f32>>,
}

impl<G: Game> Population<'_, G> {
    fn add(&mut self, policies: [Arc<Policy>; 2]) {
        self.policies.iter_mut().zip(policies).for_each(|(known, policy)| known.push(policy));
        self.scores.push(Vec::new());
        for (scores, first) in self.scores.iter_mut().zip(&self.policies[Side::First]) {
            for second in &self.policies[Side::Second][scores.len()..] {
                let plans = [first, second].map(|policy| Plans::from(policy.clone()));
                scores.push(sample(self.game, plans.each_ref(), knob("CELL", 200_000.0) as usize).score);
            }
        }
    }

    fn best_plans(&self) -> [Plans; 2] {
        let mut scores = self.scores.clone();
        if self.game.is_mirror() {
            for (row, cells) in scores.iter_mut().enumerate() {
                cells.iter_mut().zip(&self.scores).for_each(|(cell, other)| *cell = (*cell + 1.0 - other[row]) / 2.0);
            }
        }
        let shares = equilibrium(&scores);
        Side::BOTH.map(|side| {
            let shares = &shares[if self.game.is_mirror() { Side::First } else { side }];
            Plans(shares.iter().copied().zip(self.policies[side].iter().cloned()).filter(|it| it.0 > 0.0).collect())
        })
    }
}

/// Each side's best reply to the other's plans, and the first side's score against the second's and with its own.
fn replies<G: Game>(
    game: &G,
    plans: &[Plans; 2],
    course: Course,
    is_warm: bool,
    progress: &Progress,
) -> Result<([Arc<Policy>; 2], [f32; 2]), Cancelled> {
    let reply_of = |side: Side| {
        let likeliest = plans[side].0.iter().max_by(|one, other| one.0.total_cmp(&other.0)).map(|it| &*it.1);
        let mut roles = plans.each_ref().map(Role::Follows);
        roles[side] = Role::Learns(likeliest.filter(|_| is_warm));
        let reply = course.run(game, roles, progress)?[side].clone();
        let (mut against, own) = (plans.each_ref(), Plans::from(reply.clone()));
        against[side] = &own;
        Ok((reply, sample(game, against, knob("EVAL", 300_000.0) as usize).score))
    };
    let (first, high) = reply_of(Side::First)?;
    let (second, low) = if game.is_mirror() { (first.clone(), 1.0 - high) } else { reply_of(Side::Second)? };
    Ok(([first, second], [low, high]))
}

impl Tactics {
    /// These tactics if neither side has a much better reply to them, and otherwise the best that more work finds.
    pub fn checked<G: Game>(self, game: &G, progress: &Progress) -> Result<Self, Cancelled> {
        let show = knob("SHOW", 0.0) > 0.0;
        let first_look = sample(game, self.plans.each_ref(), 300_000);
        if first_look.undecided > 0.5 {
            return Ok(self);
        }
        let short = Course {
            batches: knob("SB", 30.0) as usize,
            actions: knob("SA", 25_000.0) as usize,
            tryout_share: knob("ST", 0.4),
            decisiveness: 4.0,
            number: 1,
        };
        let (first_replies, [low, high]) = replies(game, &self.plans, short, knob("SW", 0.0) > 0.0, progress)?;
        if show {
            eprintln!("first {:.3} exhausted {:.2} [{low:.3} {high:.3}]", first_look.score, first_look.exhausted);
        }
        let gain = (high - first_look.score).max(first_look.score - low);
        if gain < knob("TOL", 0.03) && first_look.exhausted < 0.05 {
            return Ok(self);
        }
        let mut population = Population { game, policies: Default::default(), scores: Vec::new() };
        population.add(self.plans.each_ref().map(|plans| plans.0[0].1.clone()));
        population.add(first_replies);
        for number in 0..knob("SELF", 1.0) as u64 {
            let course = Course {
                number: 2 + number,
                batches: knob("PB", 200.0) as usize,
                actions: knob("PA", 62_000.0) as usize,
                tryout_share: knob("PT", 0.3),
                decisiveness: knob("PD", 2.0),
            };
            population.add(course.run(game, [Role::Learns(None); 2], progress)?);
        }
        let mut last = None;
        for number in 0..knob("ITER", 4.0) as u64 {
            let plans = population.best_plans();
            let course = Course {
                batches: knob("RB", 70.0) as usize,
                actions: knob("RA", 40_000.0) as usize,
                tryout_share: knob("RT", 0.3),
                decisiveness: knob("RD", 3.0),
                number: 10 + number,
            };
            let (found, [low, high]) = replies(game, &plans, course, knob("RW", 0.0) > 0.0, progress)?;
            let score = sample(game, plans.each_ref(), 300_000).score;
            if show {
                eprintln!(
                    "  {score:.3} [{low:.3} {high:.3}] {:?}",
                    plans.each_ref().map(|it| it.0.iter().map(|it| (it.0 * 100.0) as u32).collect::<Vec<_>>())
                );
            }
            if (high - score).max(score - low) < knob("TOL", 0.03) {
                return Ok(Self { plans, range: None });
            }
            last = Some(Self { plans, range: Some([low.min(score).into(), high.max(score).into()]) });
            population.add(found);
        }
        Ok(last.unwrap_or(self))
    }
}
