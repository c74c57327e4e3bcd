//! The coach of an adventure. It studies each round while the stage shows it, so that it is ready when the fight ends.

use std::collections::BTreeMap;
use std::ops::Range;
use std::task::Poll;

use bevy::prelude::*;

use super::Gauntlet;
use crate::analysis::rulebook::coach::{Advice, AdviceOn};
use crate::game::tasks::{Answering, Tasks};
use crate::rules::gauntlet::adventure::Run;

#[derive(Resource, Default)]
pub struct Coach {
    /// By fight and round. `None` where the work has failed.
    advice: BTreeMap<(usize, usize), Option<Advice>>,
    task: Option<((usize, usize), Answering<AdviceOn>)>,
}

/// What the coach has to say of some fights.
pub struct Coaching<'a> {
    /// The fight and the round that threw away the most, of those that it has gone over.
    pub worst: Option<(usize, usize, &'a Advice)>,
    pub rounds_to_go: usize,
}

/// Each fight and round, the latest first.
fn rounds(run: &Run, fights: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    fights.flat_map(|fight| (0..run.fights[fight].battle.rounds.len()).map(move |round| (fight, round))).rev()
}

impl Coach {
    pub fn advice(&self, fight: usize, round: usize) -> Option<&Advice> {
        self.advice.get(&(fight, round))?.as_ref()
    }

    pub fn on(&self, run: &Run, fights: Range<usize>) -> Coaching<'_> {
        let (known, unknown): (Vec<_>, Vec<_>) = rounds(run, fights).partition(|round| self.advice.contains_key(round));
        let mistakes = known.iter().filter_map(|&(fight, round)| Some((fight, round, self.advice(fight, round)?)));
        let worst =
            mistakes.filter(|it| it.2.cost() > 0.0).max_by(|one, other| one.2.cost().total_cmp(&other.2.cost()));
        Coaching { worst, rounds_to_go: unknown.len() }
    }
}

pub(super) fn follow_run(gauntlet: Res<Gauntlet>, mut coach: ResMut<Coach>, tasks: Res<Tasks>) {
    let (Some(run), Coach { advice, task }) = (&gauntlet.adventure, &mut *coach) else { return };
    if let Some((round, work)) = task {
        let Poll::Ready(answer) = work.poll() else { return };
        // Every wound heals after a boss.
        let is_boss = run.fights.get(round.0).is_some_and(|fight| fight.place == run.boss_of(fight.place.act));
        advice.insert(
            *round,
            answer.and_then(Result::ok).flatten().map(|it| if is_boss { it.by_chance_alone() } else { it }),
        );
    }
    let next = rounds(run, 0..run.fights.len()).find(|round| !advice.contains_key(round));
    *task = next.map(|(fight, round)| ((fight, round), tasks.ask(AdviceOn::round(&run.fights[fight].battle, round))));
}
