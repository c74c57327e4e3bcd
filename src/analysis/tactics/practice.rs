//! Both sides play batches of imagined battles, and after each batch lean towards what went well.
//!
//! In the literature's words it is self-play by regularised natural policy gradient, with a learnt critic.

use rayon::prelude::*;

use super::judge::Judge;
use super::lesson::{Evidence, Ground, Lesson};
use super::openings::Openings;
use super::playbook::{Layout, Playbook, Reader};
use crate::analysis::fast_party::{Field, Table};
use crate::analysis::{Cancelled, Progress};
use crate::rules::party::Matchup;
use crate::rules::{Seed, Side, Stat};

/// A batch is split this many ways whatever the number of cores, so that its sums come out the same everywhere.
const LANES: usize = 4;

/// For this share of a practice, every battle has a favourite target.
const TRYOUT_SHARE: f32 = 0.4;
/// How strongly, by the end of that, the favourites that have done better are preferred.
const KEENNESS: f32 = 30.0;
/// The finished weights are the average over this last share of it.
const AVERAGED_SHARE: f32 = 0.25;
/// The finished weights are raised to this power, which drops most of the experimenting.
const DECISIVENESS: f32 = 2.0;

/// How long the sides practise. It is counted in actions, never in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    /// For the two thousand pairs of a big tournament.
    Brief,
    /// For a first estimate, and for big leagues.
    Quick,
    Full,
}

impl Practice {
    fn batches(self) -> usize {
        match self {
            Self::Brief => 25,
            Self::Quick => 50,
            Self::Full => 140,
        }
    }

    fn actions_in_a_batch(self, matchup: &Matchup) -> usize {
        // One against one with no Heal, each side has only its best attack to choose, so there is nothing to learn.
        let has_no_choice = |side| matches!(matchup.units(side), [only] if only.healing.get() == 0);
        match self {
            _ if Side::BOTH.into_iter().all(has_no_choice) => LANES,
            Self::Brief => 9_000,
            Self::Quick => 22_000,
            Self::Full => 62_000,
        }
    }

    pub(super) fn run(self, matchup: &Matchup, progress: &Progress) -> Result<[Playbook; 2], Cancelled> {
        let table = Table::new(matchup);
        let (reader, start) = (Reader::new(&table), Field::from(&matchup.start()));
        let is_mirror = matchup.units(Side::First) == matchup.units(Side::Second);
        let mut pupils = Side::BOTH.map(|side| Pupil::new(&table, side));
        let mut openings = Side::BOTH.map(|side| Openings::new(table.everyone.on(side.other()).size()));
        let mut judge = Judge::new(&table);
        let mut lessons: [Lesson; LANES] = Default::default();

        let [tryout_batches, averaged_batches] =
            [TRYOUT_SHARE, AVERAGED_SHARE].map(|share| (share * self.batches() as f32).round() as usize);
        for batch in 0..self.batches() {
            progress.check()?;
            let elapsed = batch as f32 / self.batches() as f32;
            let is_tryout = batch < tryout_batches;
            if batch == tryout_batches {
                pupils.iter_mut().zip(&openings).for_each(|(pupil, openings)| pupil.turn_to(openings.best()));
            }

            let playbooks = pupils.each_ref().map(Pupil::playbook);
            let ground = Ground {
                reader: &reader,
                start,
                playbooks: &playbooks,
                openings: is_tryout.then_some(&openings),
                judge: &judge,
            };
            lessons.par_iter_mut().enumerate().for_each(|(lane, lesson)| {
                lesson.learn(
                    &ground,
                    Seed(u64::MAX / 2 + (batch * LANES + lane) as u64),
                    self.actions_in_a_batch(matchup) / LANES,
                );
            });

            let pace = Pace::at(elapsed, &lessons);
            for side in Side::BOTH {
                // In a mirror match both sides learn from all that either did, and so stay exactly equal.
                let teachers = if is_mirror { &Side::BOTH[..] } else { &[side] };
                let taught =
                    || lessons.iter().flat_map(|lesson| teachers.iter().map(move |&teacher| (lesson, teacher)));
                pupils[side].learn(&pooled(taught().map(|(lesson, teacher)| &lesson.for_playbooks[teacher])), pace);
                if is_tryout {
                    let memory = 1.0 - 3.0 / tryout_batches as f32;
                    openings[side].record(taught().map(|(lesson, teacher)| &lesson.for_openings[teacher]), memory);
                    openings[side].plan(KEENNESS * elapsed / TRYOUT_SHARE);
                }
                if batch + averaged_batches >= self.batches() {
                    pupils[side].add_to_average(1.0 / averaged_batches as f32);
                }
            }
            teach_judge(&mut judge, &pooled(lessons.iter().map(|lesson| &lesson.for_judge)), table.everyone.size() + 1);
        }
        Ok(pupils.each_ref().map(Pupil::finished_playbook))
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

/// A position has `cue_count` weights, which share each correction between them.
fn teach_judge(judge: &mut Judge, evidence: &[Evidence], cue_count: usize) {
    const CAUTION: f32 = 2.0;
    for (weight, evidence) in judge.weights.iter_mut().zip(evidence) {
        *weight += evidence.gain / (evidence.exposure + CAUTION) / cue_count as f32;
    }
}

/// How far one batch moves the weights.
#[derive(Clone, Copy)]
struct Pace {
    step: f32,
    /// The share of what was learnt that is forgotten. It keeps every choice alive long enough to be tried.
    fading: f32,
}

impl Pace {
    /// Fading dies away as the practice goes on, so that the sides make up their minds slowly.
    fn at(elapsed: f32, lessons: &[Lesson]) -> Self {
        // Gains are measured against the usual swing, so that a lopsided battle teaches as much as a close one.
        let rounds: u32 = lessons.iter().map(|lesson| lesson.rounds_played).sum();
        let usual_swing = (lessons.iter().map(|lesson| lesson.squared_swings).sum::<f32>() / rounds as f32).sqrt();
        let remaining = 1.0 - elapsed;
        Self { step: 1.0 / (usual_swing + 0.01), fading: 0.005 + 0.045 * remaining * remaining }
    }
}

/// One side's weights as they are learnt, each as its logarithm.
struct Pupil {
    layout: Layout,
    instincts: Vec<f32>,
    /// What practice has added to the instincts.
    leanings: Vec<f32>,
    average_leanings: Vec<f32>,
}

impl Pupil {
    fn new(table: &Table, side: Side) -> Self {
        let layout = Layout::new(table, side);
        let blank = vec![0.0; layout.size];
        Self { layout, instincts: layout.instincts(table, side), leanings: blank.clone(), average_leanings: blank }
    }

    fn playbook(&self) -> Playbook {
        Playbook::new(
            self.layout,
            self.instincts.iter().zip(&self.leanings).map(|(instinct, leaning)| instinct + leaning),
        )
    }

    fn finished_playbook(&self) -> Playbook {
        let both = self.instincts.iter().zip(&self.average_leanings);
        Playbook::new(self.layout, both.map(|(instinct, leaning)| DECISIVENESS * (instinct + leaning)))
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

    /// Makes `favourite` the likeliest target for as long as it stands.
    fn turn_to(&mut self, favourite: usize) {
        const RELUCTANCE: f32 = 3.0;
        self.layout.distractions_from(favourite).for_each(|cue| self.leanings[cue] -= RELUCTANCE);
    }
}
