//! Small changes to one team that bring it to a wanted score.
//!
//! A lever is first searched with tactics that are already known, which is quick. Both sides then practise the
//! changed match-up afresh, and it is checked on new battles. If that misses, the search goes on from there.

mod search;

use rayon::prelude::*;

use super::adjustment::{Adjustment, Lever};
use super::breakpoints::Breakpoint;
use super::players::Players;
use super::stats::TeamStat;
use super::trial::{PartyOdds, Sampling, Trial};
use crate::analysis::{Cancelled, Progress};
use crate::rules::Side;
use crate::rules::party::{BattleSettings, MOST_CHARACTERS, Matchup, Team};
use search::Candidate;

/// What may not be changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locks {
    /// In the order of [`TeamStat::ALL`].
    pub stats: [bool; TeamStat::ALL.len()],
    pub characters: [bool; MOST_CHARACTERS],
}

/// What is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamGoal {
    /// The first is the one to change.
    pub teams: [Team; 2],
    pub settings: BattleSettings,
    /// The first team's score.
    pub target: f64,
    pub locks: Locks,
    pub sampling: Sampling,
}

/// A changed first team, and its odds with tactics found afresh.
#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub adjustments: Vec<Adjustment>,
    pub team: Team,
    pub odds: PartyOdds,
}

impl TeamGoal {
    /// A score this close to the target has reached it.
    pub const TOLERANCE: f64 = 0.03;
    /// The search goes on until it is this close, which leaves room for the margin of the check.
    const AIM: f64 = 0.018;
    /// A battle that mostly nobody wins scores a half, but is not what anyone means by fair.
    const MOST_UNWON: f64 = 0.5;
    const MOST_REMEDIES: usize = 4;
    const MOST_CHECKS: usize = 4;

    pub fn is_reached_by(&self, remedy: &Remedy) -> bool {
        self.excess(&remedy.odds).abs() <= Self::TOLERANCE && remedy.odds.series.unwon() < Self::MOST_UNWON
    }

    /// The remedies that reach the target, smallest first; or else the one that comes nearest.
    ///
    /// A team that is already there gets one remedy that changes nothing.
    pub fn advise(&self, progress: &Progress) -> Result<Vec<Remedy>, Cancelled> {
        progress.expect(2 + 2 * Self::MOST_REMEDIES as u64);
        let (unchanged, players) = self.check(Vec::new(), progress)?;
        progress.advance(1);
        if self.excess(&unchanged.odds).abs() <= Self::AIM && self.is_reached_by(&unchanged) {
            return Ok(vec![unchanged]);
        }
        let shortlist = self.shortlist(&players, self.excess(&unchanged.odds) < 0.0, progress)?;
        progress.advance(1);
        let mut remedies: Vec<_> =
            shortlist.into_par_iter().map(|candidate| self.refine(candidate, progress)).collect::<Result<_, _>>()?;
        remedies.sort_by(|one, other| self.size(&one.team).total_cmp(&self.size(&other.team)));
        remedies.dedup_by(|one, other| one.team == other.team);
        if remedies.iter().any(|remedy| self.is_reached_by(remedy)) {
            remedies.retain(|remedy| self.is_reached_by(remedy));
            // Nobody wants a change that is many times the size of another which does as well.
            let largest = 4.0 * remedies.first().map_or(0.0, |smallest| self.size(&smallest.team)) + 0.5;
            remedies.retain(|remedy| self.size(&remedy.team) <= largest);
            return Ok(remedies);
        }
        Ok(vec![remedies.into_iter().fold(unchanged, |one, other| self.nearer(one, other))])
    }

    fn excess(&self, odds: &PartyOdds) -> f64 {
        odds.series.score(Side::First) - self.target
    }

    fn nearer(&self, one: Remedy, other: Remedy) -> Remedy {
        if self.excess(&other.odds).abs() < self.excess(&one.odds).abs() { other } else { one }
    }

    fn changed(&self, adjustments: &[Adjustment]) -> Team {
        Adjustment::apply_all(adjustments, &self.teams[Side::First], |index| self.locks.characters[index])
    }

    fn matchup(&self, adjustments: &[Adjustment]) -> Matchup {
        Matchup::new(&[self.changed(adjustments), self.teams[Side::Second].clone()], self.settings)
    }

    /// How large a change looks: about 1 for doubling a middling character's stat.
    fn size(&self, changed: &Team) -> f64 {
        let everyone: Vec<_> = self.teams.iter().flat_map(|team| team.characters.iter()).collect();
        let mean =
            |stat: TeamStat| everyone.iter().map(|it| f64::from(stat.of(it))).sum::<f64>() / everyone.len() as f64;
        let of_stat = |stat: TeamStat| {
            let unit = match stat {
                TeamStat::Armor | TeamStat::Healing => mean(TeamStat::Damage),
                TeamStat::Speed => 3.0 * mean(stat),
                _ if stat.is_percentage() => 50.0 * f64::from(stat.point()),
                _ => mean(stat),
            };
            let pairs = self.teams[Side::First].characters.iter().zip(changed.characters.iter());
            pairs.map(|(old, new)| f64::from(stat.of(old).abs_diff(stat.of(new)))).sum::<f64>() / unit.max(1.0)
        };
        TeamStat::ALL.into_iter().map(of_stat).sum()
    }

    /// Every lever that is not locked, the finest first.
    fn levers(&self) -> Vec<Lever> {
        use TeamStat::*;
        let team = &self.teams[Side::First].characters;
        let free: Vec<_> = (0..team.len()).filter(|&index| !self.locks.characters[index]).collect();
        let for_everyone = [Health, Damage, Mitigation, Dodge, Crit, Armor, Healing, Speed]
            .map(|stat| Lever { stat, character: None })
            .into_iter()
            .filter(|_| free.len() > 1);
        let own_stats: &[_] =
            if free.len() > 1 { &[Health, Damage] } else { &[Health, Damage, Mitigation, Dodge, Crit, Armor, Speed] };
        let for_one =
            free.iter().flat_map(|&index| own_stats.iter().map(move |&stat| Lever { stat, character: Some(index) }));
        for_everyone.chain(for_one).filter(|lever| !self.locks.stats[lever.stat as usize]).collect()
    }

    /// A few candidates of different kinds, from a first search of every lever.
    fn shortlist(&self, players: &Players, must_rise: bool, progress: &Progress) -> Result<Vec<Candidate>, Cancelled> {
        let levers = self.levers();
        let mut starts: Vec<_> = levers.iter().map(|&lever| (Vec::new(), lever)).collect();
        // Acting sooner is a leap, so the same character's health makes up the rest.
        let matchup = self.matchup(&[]);
        for slot in
            matchup.start().living(Side::First).filter(|_| must_rise && !self.locks.stats[TeamStat::Speed as usize])
        {
            let [speed, health] =
                [TeamStat::Speed, TeamStat::Health].map(|stat| Lever { stat, character: Some(slot.index) });
            if let Some(breakpoint) = Breakpoint::of_speed(&matchup, slot).filter(|_| levers.contains(&health)) {
                starts.push((vec![speed.by((breakpoint.to - breakpoint.from) as i32)], health));
            }
        }
        let search = |(settled, lever): (Vec<Adjustment>, Lever)| {
            self.search(players, settled, lever, lever.range(&self.teams[Side::First]), progress)
        };
        let mut candidates: Vec<_> = starts.into_par_iter().map(search).collect::<Result<_, _>>()?;

        // One that is far off, or needs a second lever to finish it, goes after one that does not.
        let cost = |it: &Candidate| {
            let is_plain = it.last.lever.is_proportional() && it.last.lever.stat != TeamStat::Healing;
            let size = self.size(&self.changed(&it.adjustments())) * if is_plain { 0.5 } else { 1.0 };
            let miss = (it.excess.abs() - Self::AIM).max(0.0);
            size.min(20.0)
                + miss * if it.can_pass { 3.0 } else { 100.0 }
                + if it.unwon < Self::MOST_UNWON { 0.0 } else { 50.0 }
        };
        candidates.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        let kind = |it: &Candidate| (it.last.lever.stat, it.last.lever.character.is_some());
        let mut shortlist: Vec<Candidate> = Vec::new();
        for candidate in candidates {
            if shortlist.len() < Self::MOST_REMEDIES && shortlist.iter().all(|listed| kind(listed) != kind(&candidate))
            {
                shortlist.push(candidate);
            }
        }
        Ok(shortlist)
    }

    /// Searches and checks by turns, and returns the nearest that was checked.
    fn refine(&self, mut candidate: Candidate, progress: &Progress) -> Result<Remedy, Cancelled> {
        let team = &self.teams[Side::First];
        let mut range = candidate.last.lever.range(team);
        let mut players = Trial { matchup: self.matchup(&candidate.adjustments()), sampling: self.sampling.quick() }
            .players(progress)?;
        let mut nearest: Option<Remedy> = None;
        progress.advance(1);
        for _ in 0..Self::MOST_CHECKS {
            if !range.is_empty() {
                candidate = self.search(&players, candidate.settled, candidate.last.lever, range.clone(), progress)?;
            }
            // A lever too coarse to land on the target is left where it is, and another one finishes.
            let is_too_coarse = range.is_empty() || candidate.excess.abs() > Self::AIM;
            if is_too_coarse
                && candidate.settled.is_empty()
                && let Some(finished) = self.finish(&players, candidate.last, progress)?
            {
                range = finished.last.lever.range(team);
                candidate = finished;
            } else if range.is_empty() {
                break;
            }

            let remedy;
            (remedy, players) = self.check(candidate.adjustments(), progress)?;
            let (excess, amount) = (self.excess(&remedy.odds), candidate.last.amount);
            nearest = nearest.into_iter().chain([remedy]).reduce(|one, other| self.nearer(one, other));
            if excess.abs() <= Self::AIM {
                break;
            }
            range = if excess > 0.0 { *range.start()..=amount - 1 } else { amount + 1..=*range.end() };
        }
        progress.advance(1);
        nearest.map_or_else(|| Ok(self.check(candidate.adjustments(), progress)?.0), Ok)
    }

    fn check(&self, adjustments: Vec<Adjustment>, progress: &Progress) -> Result<(Remedy, Players), Cancelled> {
        let trial = Trial { matchup: self.matchup(&adjustments), sampling: self.sampling };
        let (players, odds) = (trial.players(progress)?, trial.odds(&progress.uncounted())?);
        Ok((Remedy { team: self.changed(&adjustments), adjustments, odds }, players))
    }
}
