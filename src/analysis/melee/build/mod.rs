//! Building an encounter: the changes that bring a party to a wanted chance.
//!
//! Each kind of change is a [`Dial`] with whole-number settings. These fights tip sharply, so the answer for a dial is
//! the two neighbouring settings between which the chance passes the target.

mod dial;

use rayon::prelude::*;

pub use dial::{Dial, PartyStat};

use super::odds::MeleeOdds;
use super::prospect::Prospect;
use crate::analysis::{Cancelled, Effort, Progress};
use crate::rules::melee::{Encounter, Fighter, Group};

/// Whose chance the target is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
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
#[derive(Clone, Debug, PartialEq)]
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

#[derive(Clone, Debug, PartialEq)]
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
#[derive(Clone, Debug)]
pub struct Proposal {
    pub encounter: Encounter,
    pub odds: MeleeOdds,
}

/// What one dial can do.
#[derive(Clone, Debug)]
pub struct Bracket {
    pub dial: Dial,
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

    fn least_miss(&self, bracket: &Bracket) -> f64 {
        bracket.proposals.iter().map(|proposal| self.miss(proposal)).fold(1.0, f64::min)
    }

    /// A bracket for each of the most useful dials. The plainest changes come first; mixes, the closest first.
    pub fn advise(&self, progress: &Progress) -> Result<Vec<Bracket>, Cancelled> {
        // Solving the answers at the end takes about as long as finding them.
        const SOLVING: u64 = 2 * Brief::MOST_BRACKETS as u64 * Brief::BATTLES;
        progress.expect(SOLVING);
        let dials = match &self.scope {
            Scope::Enemies => self.dials_of_enemies(progress)?,
            Scope::Mixes(candidates) => self.best_mixes(candidates, progress)?,
            Scope::Party(stats) => Dial::of_party(self.encounter.party(), stats),
        };
        let mut brackets = self.turn_all(dials, Self::BATTLES, progress)?;
        if matches!(self.scope, Scope::Mixes(_)) {
            brackets.sort_by(|one, other| self.least_miss(one).total_cmp(&self.least_miss(other)));
        }
        self.keep_the_closest(&mut brackets, Self::MOST_BRACKETS);

        // A small fight is worth solving exactly.
        let effort = Effort::divided_by(10);
        let proposals: u64 = brackets.iter().map(|bracket| bracket.proposals.len() as u64).sum();
        brackets.par_iter_mut().flat_map(|bracket| &mut bracket.proposals).try_for_each(|proposal| {
            proposal.odds = MeleeOdds::at(&Prospect::of(&proposal.encounter), effort, &progress.uncounted())?;
            progress.advance(SOLVING / proposals);
            Ok(())
        })?;
        Ok(brackets)
    }

    /// For the last search, and for the rougher ones that choose what to search.
    const BATTLES: u64 = 10_000;
    const ROUGH_BATTLES: u64 = 1_000;

    /// Drops the brackets that miss by most, leaving the others in their order.
    fn keep_the_closest(&self, brackets: &mut Vec<Bracket>, most: usize) {
        let mut order: Vec<_> = (0..brackets.len()).collect();
        order.sort_by(|&one, &other| self.least_miss(&brackets[one]).total_cmp(&self.least_miss(&brackets[other])));
        let mut places = 0..;
        brackets.retain(|_| places.next().is_some_and(|place| order.iter().take(most).any(|&kept| kept == place)));
    }

    /// The enemies of the fight that is being changed.
    pub fn enemies_in<'a>(&self, encounter: &'a Encounter) -> &'a Group {
        &encounter.enemies()[self.fight]
    }

    /// Each kind's number and rating. Whole monsters are coarse, so the nearest numbers get a rating dial too.
    fn dials_of_enemies(&self, progress: &Progress) -> Result<Vec<Dial>, Cancelled> {
        let kinds: Vec<_> = self.enemies_in(&self.encounter).kinds().map(|(copies, it)| (copies, it.clone())).collect();
        let numbers: Vec<_> = (0..kinds.len()).map(|kind| Dial::Number { kinds: kinds.clone(), kind }).collect();
        let mut dials = numbers.clone();
        dials.extend((0..kinds.len()).map(|kind| Dial::Rating { kinds: kinds.clone(), kind }));
        if let [(copies, fighter)] = &kinds[..] {
            let nearest = self.turn_all(numbers, Self::ROUGH_BATTLES, progress)?;
            let sizes = nearest.iter().flat_map(|it| &it.proposals).map(|it| self.enemies_in(&it.encounter));
            let other_sizes = sizes.map(|group| group.len()).filter(|size| size != copies);
            dials.extend(other_sizes.map(|size| Dial::Rating { kinds: vec![(size, fighter.clone())], kind: 0 }));
        }
        Ok(dials)
    }

    /// Each candidate alone, and then as many as the party can take of one, topped up with a weaker one.
    fn best_mixes(&self, candidates: &[Fighter], progress: &Progress) -> Result<Vec<Dial>, Cancelled> {
        const FOLLOWERS: usize = 3;
        let alone = |fighter: &Fighter| Dial::Number { kinds: vec![(1, fighter.clone())], kind: 0 };
        let singles = candidates.iter().map(alone).collect();
        let mut brackets = self.turn_all(singles, Self::ROUGH_BATTLES, progress)?;

        // The most of each that keeps the chance above the target, strongest kind first.
        let safe = |bracket: &Bracket| {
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
                pairs.push(Dial::Number { kinds, kind: 1 });
            }
        }
        brackets.extend(self.turn_all(pairs, Self::ROUGH_BATTLES, progress)?);
        brackets.sort_by(|one, other| self.least_miss(one).total_cmp(&self.least_miss(other)));

        // One mix for each leader gives more of a choice.
        let mut dials: Vec<Dial> = Vec::new();
        for Bracket { dial, .. } in brackets {
            if dials.len() < Self::MOST_BRACKETS && dials.iter().all(|kept| kept.leader() != dial.leader()) {
                dials.push(dial);
            }
        }
        Ok(dials)
    }

    fn turn_all(&self, dials: Vec<Dial>, battles: u64, progress: &Progress) -> Result<Vec<Bracket>, Cancelled> {
        progress.expect(dials.len() as u64 * battles);
        let turn = |dial| self.turn(dial, battles, progress).inspect(|_| progress.advance(battles));
        dials.into_par_iter().map(turn).collect()
    }

    /// Strides out from where the dial is in doubling steps until the chance passes the target, then bisects.
    fn turn(&self, dial: Dial, battles: u64, progress: &Progress) -> Result<Bracket, Cancelled> {
        let effort = Effort { most_battles: battles, ..Effort::divided_by(10) };
        let propose = |setting: i32| {
            let encounter = dial.set(&self.encounter, self.fight, setting);
            MeleeOdds::estimate(&Prospect::of(&encounter), effort, progress).map(|odds| Proposal { encounter, odds })
        };
        // A target of 100% is met as long as nothing else is seen to happen.
        let is_safe = |proposal: &Proposal| self.aim.of(&proposal.odds) >= self.target.max(f64::MIN_POSITIVE);
        let (least, most) = dial.settings(&self.encounter).into_inner();
        let mut near = (dial.present(), propose(dial.present())?);
        let starts_safe = is_safe(&near.1);
        let mut stride = if starts_safe == dial.helps_party() { -1 } else { 1 };
        let mut closest = near.1.clone();
        let mut far = loop {
            let setting = (near.0 + stride).clamp(least, most);
            if setting == near.0 {
                return Ok(Bracket { dial, proposals: vec![closest] });
            }
            let proposal = propose(setting)?;
            if is_safe(&proposal) != starts_safe {
                break (setting, proposal);
            }
            // A much larger change must do better than the simulation's noise to be worth offering.
            if self.miss(&proposal) < self.miss(&closest) - Self::TOLERANCE / 2.0 {
                closest = proposal.clone();
            }
            (near, stride) = ((setting, proposal), 2 * stride);
        };
        while near.0.abs_diff(far.0) > 1 {
            let middle = near.0.midpoint(far.0);
            let proposal = propose(middle)?;
            let replaced = if is_safe(&proposal) == starts_safe { &mut near } else { &mut far };
            *replaced = (middle, proposal);
        }
        Ok(Bracket { dial, proposals: if starts_safe { vec![near.1, far.1] } else { vec![far.1, near.1] } })
    }
}
