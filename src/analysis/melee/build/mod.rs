//! Building an encounter: the changes that bring a party to a wanted chance.
//!
//! Each kind of change is a [`Tunable`] with whole-number settings. These fights tip sharply, so the answer for a tunable is
//! the two neighbouring settings between which the chance passes the target.

mod tunable;

use rayon::prelude::*;

pub use tunable::{PartyStat, Tunable};

use serde::{Deserialize, Serialize};

use super::encounter_state::EncounterState;
use super::odds::MeleeOdds;
use crate::analysis::search::{Found, growing, stride_and_bisect};
use crate::analysis::{Cancelled, Effort, Progress, Question};
use crate::rules::melee::{Encounter, Fighter, Group};

/// Whose chance the target is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// The first side wins
    #[default]
    Win,
    /// The first side wins, and none of it falls
    Flawless,
}

impl Aim {
    pub fn of(self, odds: &MeleeOdds) -> f64 {
        match self {
            Self::Win => odds.overall.first,
            Self::Flawless => odds.flawless,
        }
    }
}

/// What may be changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    /// The numbers and ratings of the enemies.
    Enemies,
    /// The enemies, who are made afresh from one or two kinds of these.
    Mixes(Vec<Fighter>),
    /// These stats of the party.
    Party(Vec<PartyStat>),
}

impl Scope {
    /// The rest of a larger roster is left out of the mixes.
    pub const MOST_CANDIDATES: usize = 60;

    /// Mixes of the first of these fighters, leaving out the party's own.
    pub fn mixes<'a>(roster: impl Iterator<Item = &'a Fighter>, encounter: &Encounter) -> Self {
        let is_enemy = |fighter: &&Fighter| encounter.party().iter().all(|hero| hero.name != fighter.name);
        Self::Mixes(roster.filter(is_enemy).take(Self::MOST_CANDIDATES).cloned().collect())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brief {
    pub encounter: Encounter,
    pub aim: Aim,
    /// From 0 to 1.
    pub target: f64,
    pub scope: Scope,
    /// The fight whose enemies may be changed, from 0.
    pub fight: usize,
}

/// An encounter on offer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposal {
    pub encounter: Encounter,
    pub odds: MeleeOdds,
}

/// What one tunable can do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposals {
    pub tunable: Tunable,
    /// The settings on either side of the target, the safer first. Only the nearest, if the chance never passes it.
    pub proposals: Vec<Proposal>,
}

impl Brief {
    /// A chance this close to the target has reached it.
    pub const TOLERANCE: f64 = 0.025;
    const MOST_BRACKETS: usize = 6;

    /// How far a proposal is from the target.
    pub fn miss(&self, proposal: &Proposal) -> f64 {
        if proposal.odds.overall.is_too_long_to_tell() {
            1.0
        } else {
            (self.aim.of(&proposal.odds) - self.target).abs()
        }
    }

    fn least_miss(&self, bracket: &Proposals) -> f64 {
        bracket.proposals.iter().map(|proposal| self.miss(proposal)).fold(1.0, f64::min)
    }

    /// A bracket for each of the most useful tunables. The plainest changes come first; mixes, the closest first.
    pub fn advise(&self, progress: &Progress) -> Result<Vec<Proposals>, Cancelled> {
        // Solving the answers at the end takes about as long as finding them.
        const SOLVING: u64 = 2 * Brief::MOST_BRACKETS as u64 * Brief::BATTLES;
        progress.expect(SOLVING);
        let tunables = match &self.scope {
            Scope::Enemies => self.tunables_of_enemies(progress)?,
            Scope::Mixes(candidates) => self.best_mixes(candidates, progress)?,
            Scope::Party(stats) => Tunable::of_party(self.encounter.party(), stats),
        };
        let mut brackets = self.turn_all(tunables, Self::BATTLES, progress)?;
        if matches!(self.scope, Scope::Mixes(_)) {
            brackets.sort_by(|one, other| self.least_miss(one).total_cmp(&self.least_miss(other)));
        }
        self.keep_the_closest(&mut brackets, Self::MOST_BRACKETS);

        // A small fight is worth solving exactly.
        let effort = Effort::divided_by(10);
        let proposals: u64 = brackets.iter().map(|bracket| bracket.proposals.len() as u64).sum();
        brackets.par_iter_mut().flat_map(|bracket| &mut bracket.proposals).try_for_each(|proposal| {
            proposal.odds = MeleeOdds::at(&EncounterState::of(&proposal.encounter), effort, &progress.uncounted())?;
            progress.advance(SOLVING / proposals);
            Ok(())
        })?;
        Ok(brackets)
    }

    /// For the last search, and for the rougher ones that choose what to search.
    const BATTLES: u64 = 10_000;
    const ROUGH_BATTLES: u64 = 1_000;

    /// Drops the brackets that miss by most, leaving the others in their order.
    fn keep_the_closest(&self, brackets: &mut Vec<Proposals>, most: usize) {
        let mut order: Vec<_> = (0..brackets.len()).collect();
        order.sort_by(|&one, &other| self.least_miss(&brackets[one]).total_cmp(&self.least_miss(&brackets[other])));
        let mut places = 0..;
        brackets.retain(|_| places.next().is_some_and(|place| order.iter().take(most).any(|&kept| kept == place)));
    }

    /// The enemies of the fight that is being changed.
    pub fn enemies_in<'a>(&self, encounter: &'a Encounter) -> &'a Group {
        &encounter.enemies()[self.fight]
    }

    /// Each kind's number and rating. Whole monsters are coarse, so the nearest numbers get a rating tunable too.
    fn tunables_of_enemies(&self, progress: &Progress) -> Result<Vec<Tunable>, Cancelled> {
        let kinds: Vec<_> = self.enemies_in(&self.encounter).kinds().map(|(copies, it)| (copies, it.clone())).collect();
        let numbers: Vec<_> = (0..kinds.len()).map(|kind| Tunable::Number { kinds: kinds.clone(), kind }).collect();
        let mut tunables = numbers.clone();
        tunables.extend((0..kinds.len()).map(|kind| Tunable::Rating { kinds: kinds.clone(), kind }));
        if let [(copies, fighter)] = &kinds[..] {
            let nearest = self.turn_all(numbers, Self::ROUGH_BATTLES, progress)?;
            let sizes = nearest.iter().flat_map(|it| &it.proposals).map(|it| self.enemies_in(&it.encounter));
            let other_sizes = sizes.map(|group| group.len()).filter(|size| size != copies);
            tunables.extend(other_sizes.map(|size| Tunable::Rating { kinds: vec![(size, fighter.clone())], kind: 0 }));
        }
        Ok(tunables)
    }

    /// Each candidate alone, and then as many as the party can take of one, topped up with a weaker one.
    fn best_mixes(&self, candidates: &[Fighter], progress: &Progress) -> Result<Vec<Tunable>, Cancelled> {
        const FOLLOWERS: usize = 3;
        let alone = |fighter: &Fighter| Tunable::Number { kinds: vec![(1, fighter.clone())], kind: 0 };
        let singles = candidates.iter().map(alone).collect();
        let mut brackets = self.turn_all(singles, Self::ROUGH_BATTLES, progress)?;

        // The most of each that keeps the chance above the target, strongest kind first.
        let safe = |bracket: &Proposals| {
            let proposal = bracket.proposals.first().filter(|it| self.aim.of(&it.odds) >= self.target)?;
            let group = self.enemies_in(&proposal.encounter);
            Some((group.len(), group[0].clone()))
        };
        let mut ranked: Vec<_> = brackets.iter().filter_map(safe).collect();
        ranked.sort_by_key(|(most, _)| *most);
        let mut pairs = Vec::new();
        for (place, (most, leader)) in ranked.iter().enumerate().filter(|(_, (most, _))| *most < Group::MOST) {
            let weaker = &ranked[place + 1..];
            for (_, follower) in weaker.iter().step_by(weaker.len().div_ceil(FOLLOWERS).max(1)) {
                let kinds = vec![(most.div_ceil(2), leader.clone()), (1, follower.clone())];
                pairs.push(Tunable::Number { kinds, kind: 1 });
            }
        }
        brackets.extend(self.turn_all(pairs, Self::ROUGH_BATTLES, progress)?);
        brackets.sort_by(|one, other| self.least_miss(one).total_cmp(&self.least_miss(other)));

        // One mix for each leader gives more of a choice.
        let mut tunables: Vec<Tunable> = Vec::new();
        for Proposals { tunable, .. } in brackets {
            if tunables.len() < Self::MOST_BRACKETS && tunables.iter().all(|kept| kept.leader() != tunable.leader()) {
                tunables.push(tunable);
            }
        }
        Ok(tunables)
    }

    fn turn_all(&self, tunables: Vec<Tunable>, battles: u64, progress: &Progress) -> Result<Vec<Proposals>, Cancelled> {
        progress.expect(tunables.len() as u64 * battles);
        let turn = |tunable| self.turn(tunable, battles, progress).inspect(|_| progress.advance(battles));
        tunables.into_par_iter().map(turn).collect()
    }

    /// Strides out from where the tunable is in doubling steps until the chance passes the target, then bisects.
    fn turn(&self, tunable: Tunable, battles: u64, progress: &Progress) -> Result<Proposals, Cancelled> {
        let effort = Effort { most_battles: battles, ..Effort::divided_by(10) };
        let propose = |setting: i32| {
            let encounter = tunable.set(&self.encounter, self.fight, setting);
            MeleeOdds::estimate(&EncounterState::of(&encounter), effort, progress)
                .map(|odds| Proposal { encounter, odds })
        };
        // A target of 100% is met as long as nothing else is seen to happen.
        let is_safe = |proposal: &Proposal| self.aim.of(&proposal.odds) >= self.target.max(f64::MIN_POSITIVE);
        let start = propose(tunable.present())?;
        let (starts_safe, mut closest) = (is_safe(&start), start.clone());
        let attempt = |setting| {
            let proposal = propose(setting)?;
            // A much larger change must do better than the simulation's noise to be worth offering.
            if self.miss(&proposal) < self.miss(&closest) - Self::TOLERANCE / 2.0 {
                closest = proposal.clone();
            }
            Ok(proposal)
        };
        let (strides, range) =
            (growing(if starts_safe == tunable.helps_party() { -1 } else { 1 }, 2), tunable.settings(&self.encounter));
        let found =
            stride_and_bisect((tunable.present(), start), strides, range, attempt, |it| is_safe(it) != starts_safe)?;
        let proposals = match found {
            Found::Crossing([(_, near), (_, far)]) if starts_safe => vec![near, far],
            Found::Crossing([(_, near), (_, far)]) => vec![far, near],
            Found::Limit(_) => vec![closest],
        };
        Ok(Proposals { tunable, proposals })
    }
}

impl Question for Brief {
    type Answer = Vec<Proposals>;
    const DOING: &'static str = "building an encounter";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.advise(progress)
    }
}
