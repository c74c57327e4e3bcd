//! One side or both play batches of imagined battles, and after each batch lean towards what went well.
//!
//! In the literature's words it is regularised natural policy gradient, with a learnt critic.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::{Game, Manner};
use super::lesson::{Lesson, TrainingContext};
use super::openings::Openings;
use super::policy::{Plans, Policy, Tactics};
use super::value::Evidence;
use crate::analysis::{Cancelled, Progress};
use crate::rules::{Seed, Side};

/// A batch is split this many ways whatever the number of cores, so that its sums come out the same everywhere.
const LANES: usize = 4;

/// How strongly, by the end of the tryouts, the favourites that have done better are preferred.
const KEENNESS: f32 = 30.0;
/// The share of battles that explore at first. It falls to nothing by the time that the weights are averaged.
const EXPLORATION: f32 = 0.4;
/// The finished weights are the average over this last share of a course.
const AVERAGED_SHARE: f32 = 0.25;
/// How much of a finished policy's weights a course starts from.
const SOFTNESS: f32 = 0.4;

/// How long the sides practise. It is counted in actions, never in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Practice {
    /// For the two thousand pairs of a big tournament.
    Brief,
    /// For a first estimate, and for big leagues.
    Quick,
    Full,
    /// A full practice, whose plans are then checked against best replies.
    Checked,
}

impl Practice {
    /// What the sides settle on, before any check. It depends on nothing but the game, so it is the same everywhere.
    pub fn run(self, game: &impl Game, progress: &Progress) -> Result<Tactics, Cancelled> {
        let (batches, actions) = match self {
            Self::Brief => (25, 9_000),
            Self::Quick => (50, 22_000),
            Self::Full | Self::Checked => (140, 62_000),
        };
        let course = Course { batches, actions, decisiveness: decisiveness(game), ..Course::USUAL };
        course.run(game, [Role::Learns(None); 2], progress).map(Tactics::of_policies)
    }
}

/// A side that learns alone has no need to stay unpredictable.
fn decisiveness(game: &impl Game) -> f32 {
    if Side::BOTH.into_iter().all(|side| game.learns(side)) { 2.0 } else { 6.0 }
}

impl Tactics {
    /// More practice, which starts from these tactics instead of from instinct.
    pub fn resumed(
        &self,
        game: &impl Game,
        batches: usize,
        actions: usize,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        /// Below 1, so that the side still tries other things.
        const KEPT: f32 = 0.8;
        let course = Course { batches, actions, decisiveness: decisiveness(game), number: 3, ..Course::USUAL };
        let factor = KEPT / (course.decisiveness * SOFTNESS);
        let start = self.map(|_, logarithms| logarithms.iter().map(|it| it * factor).collect());
        let roles = start.plans.each_ref().map(|plans| Role::Learns(Some(plans.likeliest())));
        course.run(game, roles, progress).map(Self::of_policies)
    }
}

/// What a side does in a course.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// It starts from a softened copy of this policy, or else from its instincts.
    Learns(Option<&'a Policy>),
    Follows(&'a Plans),
}

/// One stretch of practice.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub batches: usize,
    /// In each batch.
    pub actions: usize,
    /// For this share of the course, every battle has a favourite target.
    pub tryout_share: f32,
    /// How much of the game's usual hindsight it uses.
    pub hindsight_share: f32,
    /// The finished weights are raised to this power, which drops most of the experimenting.
    pub decisiveness: f32,
    /// Courses with different numbers meet different luck.
    pub number: u64,
}

impl Course {
    pub const USUAL: Self =
        Self { batches: 140, actions: 62_000, tryout_share: 0.4, hindsight_share: 1.0, decisiveness: 2.0, number: 0 };

    /// Returns the policy of each side that learnt. That of any other is empty.
    pub fn run<G: Game>(self, game: &G, roles: [Role; 2], progress: &Progress) -> Result<[Arc<Policy>; 2], Cancelled> {
        let mut learners = Side::BOTH.map(|side| match roles[side] {
            Role::Learns(start) if game.learns(side) => PolicyLearner::new(game.instincts(side), start),
            _ => PolicyLearner::default(),
        });
        let sizes = learners.each_ref().map(|learner| learner.instincts.len());
        let is_mirror = game.is_mirror() && !sizes.contains(&0);
        let mut openings = Side::BOTH.map(|side| Openings::new(game.enemies(side)));
        let mut values = game.first_values();
        let mut lessons: [Lesson<G::Features>; LANES] = Default::default();

        let manner = Manner { hindsight: self.hindsight_share * game.manner().hindsight, ..game.manner() };
        let actions = ((self.actions as f32 * manner.batch_share) as usize / LANES).max(1);
        let [tryout_batches, averaged_batches] =
            [self.tryout_share, AVERAGED_SHARE].map(|share| (share * self.batches as f32).round() as usize);
        let learning_sides = || Side::BOTH.into_iter().filter(|&side| sizes[side] > 0);
        for batch in 0..self.batches {
            progress.check()?;
            let elapsed = batch as f32 / self.batches as f32;
            let is_tryout = batch < tryout_batches;
            if batch == tryout_batches && batch > 0 {
                learning_sides().for_each(|side| learners[side].avoid(game.distractions(side, openings[side].best())));
            }

            let plans = Side::BOTH.map(|side| match roles[side] {
                Role::Learns(_) => learners[side].policy().into(),
                Role::Follows(plans) => plans.clone(),
            });
            let openings_now = is_tryout.then_some(&openings);
            let context = TrainingContext {
                game,
                manner,
                plans: &plans,
                sizes,
                openings: openings_now,
                values: &values,
                exploration: EXPLORATION * (1.0 - elapsed / (1.0 - AVERAGED_SHARE)).max(0.0),
            };
            progress.in_lanes(&mut lessons, |lane, lesson| {
                let series = Seed(u64::MAX / 2 + (self.number << 32) + (batch * LANES + lane) as u64);
                lesson.learn(&context, series, actions);
                Ok(())
            })?;

            let pace = Pace::at(elapsed, manner, &lessons);
            for side in learning_sides() {
                // In a mirror match both sides learn from all that either did, and so stay exactly equal.
                let teachers = if is_mirror { &Side::BOTH[..] } else { &[side] };
                let taught =
                    || lessons.iter().flat_map(|lesson| teachers.iter().map(move |&teacher| (lesson, teacher)));
                learners[side].learn(&pooled(taught().map(|(lesson, teacher)| &lesson.for_policies[teacher])), pace);
                if is_tryout {
                    let memory = 1.0 - 3.0 / tryout_batches as f32;
                    openings[side].record(taught().map(|(lesson, teacher)| &lesson.for_openings[teacher]), memory);
                    openings[side].plan(KEENNESS * elapsed / self.tryout_share);
                }
                if batch + averaged_batches >= self.batches {
                    learners[side].add_to_average(1.0 / averaged_batches as f32);
                }
            }
            values.learn(&pooled(lessons.iter().map(|lesson| &lesson.for_values)));
        }
        Ok(learners.map(|learner| learner.finished_policy(self.decisiveness)))
    }
}

fn pooled<'a>(parts: impl Iterator<Item = &'a Vec<Evidence>>) -> Vec<Evidence> {
    let mut totals = Vec::new();
    for part in parts {
        totals.resize(part.len(), Evidence::default());
        for (total, more) in totals.iter_mut().zip(part) {
            total.gain += more.gain;
            total.exposure += more.exposure;
        }
    }
    totals
}

/// How far one batch moves the weights.
#[derive(Clone, Copy)]
struct Pace {
    step: f32,
    /// The share of what was learnt that is forgotten. It keeps every choice alive long enough to be tried.
    fading: f32,
}

impl Pace {
    /// Fading dies away as the course goes on, so that the sides make up their minds slowly.
    fn at<Features>(elapsed: f32, manner: Manner, lessons: &[Lesson<Features>]) -> Self {
        // Gains are measured against the usual swing, so that a lopsided battle teaches as much as a close one.
        let rounds = lessons.iter().map(|lesson| lesson.rounds_played).sum::<u32>().max(1);
        let usual_swing = (lessons.iter().map(|lesson| lesson.squared_swings).sum::<f32>() / rounds as f32).sqrt();
        let remaining = 1.0 - elapsed;
        Self {
            step: manner.step / (usual_swing + 0.01),
            fading: (0.005 + 0.045 * remaining * remaining) * manner.fading,
        }
    }
}

/// One side's weights as they are learnt, each as its logarithm.
#[derive(Default)]
struct PolicyLearner {
    instincts: Vec<f32>,
    /// What practice has added to the instincts.
    leanings: Vec<f32>,
    average_leanings: Vec<f32>,
}

impl PolicyLearner {
    fn new(instincts: Vec<f32>, start: Option<&Policy>) -> Self {
        let blank = vec![0.0; instincts.len()];
        let from = |start: &Policy| {
            start.logarithms.iter().zip(&instincts).map(|(it, instinct)| SOFTNESS * it - instinct).collect()
        };
        Self { leanings: start.map_or(blank.clone(), from), average_leanings: blank, instincts }
    }

    fn policy(&self) -> Arc<Policy> {
        Arc::new(self.instincts.iter().zip(&self.leanings).map(|(instinct, leaning)| instinct + leaning).collect())
    }

    fn finished_policy(&self, decisiveness: f32) -> Arc<Policy> {
        let both = self.instincts.iter().zip(&self.average_leanings);
        Arc::new(both.map(|(instinct, leaning)| decisiveness * (instinct + leaning)).collect())
    }

    fn learn(&mut self, evidence: &[Evidence], pace: Pace) {
        /// A weight that was hardly tested hardly moves.
        const CAUTION: f32 = 20.0;
        for (leaning, evidence) in self.leanings.iter_mut().zip(evidence) {
            *leaning += pace.step * evidence.gain / (evidence.exposure + CAUTION) - pace.fading * *leaning;
        }
    }

    fn add_to_average(&mut self, share: f32) {
        self.average_leanings.iter_mut().zip(&self.leanings).for_each(|(average, leaning)| *average += share * leaning);
    }

    fn avoid(&mut self, features: Vec<usize>) {
        const RELUCTANCE: f32 = 3.0;
        features.into_iter().for_each(|feature| self.leanings[feature] -= RELUCTANCE);
    }
}
