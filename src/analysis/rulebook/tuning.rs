//! What can be changed in a rulebook's team: its characters' stats, and what their skills cost.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::contest::Contest;
use crate::analysis::party::{Adjustment, TunableMatchup, TunableStat};
use crate::rules::Side;
use crate::rules::rulebook::formula::{Block, Expr};
use crate::rules::rulebook::{LEVEL, MAX_HEALTH, MOST_IN_A_POOL, Matchup, Member, Rulebook, Skill, Team};

/// One of a character's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Number {
    Stat(usize),
    /// What a skill takes from a pool, where that is a plain number.
    Cost {
        skill: usize,
        pool: usize,
    },
}

impl Number {
    /// Every stat that can make a difference in this fight, then the costs of the member's skills.
    pub fn all_of(matchup: &Matchup, member: &Member) -> Vec<Self> {
        let is_ceiling = |stat: usize| matchup.book.pools.iter().any(|pool| pool.ceiling == stat);
        let matters = |&stat: &usize| stat != LEVEL && (is_ceiling(stat) || matchup.stats_read.contains(&stat));
        let stats = (0..member.stats.len()).filter(matters).map(Self::Stat);
        stats.filter(|it| it.can_change(&matchup.book)).chain(Self::costs_of(member)).collect()
    }

    /// In a converted rulebook, only a number that its own editor has can.
    pub fn can_change(self, book: &Rulebook) -> bool {
        let Self::Stat(stat) = self else { return true };
        book.origin.as_ref().is_none_or(|origin| origin.stats.is_empty() || origin.stats.contains_key(&stat))
    }

    pub fn costs_of(member: &Member) -> BTreeSet<Self> {
        let costs = member
            .skills
            .iter()
            .flat_map(|known| known.skill.cost.iter().map(|&(pool, _)| Self::Cost { skill: known.skill.id, pool }));
        costs.filter(|cost| cost.of(member).is_some()).collect()
    }

    /// `None` if the member has no such number.
    pub fn of(self, member: &Member) -> Option<f64> {
        match self {
            Self::Stat(stat) => Some(member.stats[stat]),
            Self::Cost { skill, pool } => {
                let known = member.skills.iter().find(|known| known.skill.id == skill)?;
                let (_, cost) = known.skill.cost.iter().find(|(paid_from, _)| *paid_from == pool)?;
                if let [Expr::Number(cost)] = cost.steps[..] { Some(cost) } else { None }
            }
        }
    }

    /// Sets it, as far as the rulebook allows.
    pub fn set(self, book: &Rulebook, member: &mut Member, value: f64) {
        match self {
            Self::Stat(stat) => member.stats[stat] = book.stats[stat].settle(value),
            Self::Cost { skill, pool } => {
                for known in member.skills.iter_mut().filter(|known| known.skill.id == skill) {
                    let costs = Arc::<Skill>::make_mut(&mut known.skill)
                        .cost
                        .iter_mut()
                        .filter(|(paid_from, _)| *paid_from == pool);
                    costs.for_each(|(_, cost)| *cost = Block::constant(value.round().max(0.0)));
                }
            }
        }
    }

    /// The smallest change worth making, given everyone who has it: 1, unless they are small fractions.
    pub fn point(self, teams: &[Team; 2]) -> f64 {
        let values = || teams.iter().flat_map(|team| &team.members).filter_map(|member| self.of(member));
        match values().map(f64::abs).fold(0.0, f64::max) {
            _ if values().all(|value| value.fract() == 0.0) => 1.0,
            ..2.0 => 0.01,
            ..10.0 => 0.1,
            _ => 1.0,
        }
    }
}

/// One number that differs between two versions of a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberChange {
    /// A place in the line-up.
    pub member: usize,
    pub number: Number,
    pub from: f64,
    pub to: f64,
}

impl NumberChange {
    pub fn between(before: &Team, after: &Team) -> Vec<Self> {
        let of_member = |(member, (old, new)): (usize, (&Member, &Member))| {
            let stats = (0..old.stats.len()).map(Number::Stat);
            let costs = Number::costs_of(old);
            let change = |number: Number| Some(Self { member, number, from: number.of(old)?, to: number.of(new)? });
            stats.chain(costs).filter_map(change).filter(|change| change.from != change.to).collect::<Vec<_>>()
        };
        before.members.iter().zip(&after.members).enumerate().flat_map(of_member).collect()
    }
}

/// The search for remedies in one team.
///
/// A tunable's character is the first of its kind in the line-up, and its copies change with it. A tunable for everyone
/// moves a stat in percent, and a cost in points.
pub struct Tuner<'a> {
    pub matchup: &'a Matchup,
    pub side: Side,
    /// What may be changed.
    pub numbers: Vec<Number>,
    /// Who may be changed, as places among the rulebook's characters.
    pub characters: Vec<usize>,
}

impl Tuner<'_> {
    fn team(&self) -> &Team {
        &self.matchup.teams[self.side]
    }

    fn is_moved(&self, tunable: TunableStat<Number>, member: &Member) -> bool {
        let is_named = tunable.character.is_none_or(|first| self.team().members[first].character == member.character);
        is_named && self.characters.contains(&member.character) && tunable.stat.of(member).is_some()
    }

    fn values(&self, tunable: TunableStat<Number>) -> impl Iterator<Item = f64> {
        self.team()
            .members
            .iter()
            .filter(move |it| self.is_moved(tunable, it))
            .filter_map(move |it| tunable.stat.of(it))
    }

    pub fn is_proportional(tunable: TunableStat<Number>) -> bool {
        tunable.character.is_none() && matches!(tunable.stat, Number::Stat(_))
    }

    /// The team with the adjustments made.
    pub fn changed(&self, adjustments: &[Adjustment<Number>]) -> Team {
        let mut team = self.team().clone();
        for &Adjustment { tunable, amount } in adjustments {
            let per_point = 1.0 / tunable.stat.point(&self.matchup.teams);
            for member in team.members.iter_mut().filter(|member| self.is_moved(tunable, member)) {
                let old = tunable.stat.of(member).unwrap_or(0.0);
                let points = if Self::is_proportional(tunable) {
                    (old * per_point * f64::from(amount) / 100.0).round()
                } else {
                    amount.into()
                };
                // Rounding drops the noise of adding tenths.
                let new = ((old + points / per_point) * 1e9).round() / 1e9;
                let is_kept_positive = Self::is_proportional(tunable) && old > 0.0;
                tunable.stat.set(
                    &self.matchup.book,
                    member,
                    if is_kept_positive { new.max(old.min(1.0 / per_point)) } else { new },
                );
            }
        }
        team
    }
}

impl TunableMatchup for Tuner<'_> {
    type Stat = Number;
    type Matchup = Contest;

    const FIRST_BATTLES: u32 = 500;

    fn tunables(&self) -> Vec<TunableStat<Number>> {
        let members = &self.team().members;
        let is_first_of_its_kind =
            |&place: &usize| members[..place].iter().all(|it| it.character != members[place].character);
        let kinds: Vec<_> = (0..members.len())
            .filter(is_first_of_its_kind)
            .filter(|&it| self.characters.contains(&members[it].character))
            .collect();
        let is_cost = |number: Number| matches!(number, Number::Cost { .. });
        let for_everyone = self
            .numbers
            .iter()
            .filter(|&&it| kinds.len() > 1 || is_cost(it))
            .map(|&stat| TunableStat { stat, character: None });
        let own_stats = self.numbers.iter().filter(|&&number| !is_cost(number));
        let for_one =
            own_stats.flat_map(|&stat| kinds.iter().map(move |&first| TunableStat { stat, character: Some(first) }));
        // A stat at 0 is usually one that the character is not meant to have, unless it is all that is asked for.
        let is_wanted = |&tunable: &TunableStat<Number>| {
            self.values(tunable).any(|value| value != 0.0 || self.numbers.len() == 1 && !Self::is_proportional(tunable))
        };
        for_everyone.chain(for_one).filter(is_wanted).collect()
    }

    fn range(&self, tunable: TunableStat<Number>) -> RangeInclusive<i32> {
        if Self::is_proportional(tunable) {
            return -99..=10_000;
        }
        let (now, point) = (self.values(tunable).fold(f64::MIN, f64::max), tunable.stat.point(&self.matchup.teams));
        let far = (1_000.0 * (now.abs() + point)).min(MOST_IN_A_POOL);
        let [least, most] = match tunable.stat {
            Number::Stat(stat) => {
                let rule = self.matchup.book.stats[stat];
                let is_signed = self.matchup.teams.iter().flat_map(|team| &team.members).any(|it| it.stats[stat] < 0.0);
                // A formula may divide by it, so it stops short of 0.
                [rule.min.max(if is_signed { -far } else { point }), rule.max.min(far)]
            }
            Number::Cost { .. } => [0.0, far],
        };
        let amount = |value: f64| ((value - now) / point).clamp(-1e9, 1e9) as i32;
        amount(least).min(0)..=amount(most).max(0)
    }

    fn helps(&self, tunable: TunableStat<Number>) -> Option<bool> {
        (tunable.stat == Number::Stat(MAX_HEALTH)).then_some(self.side == Side::First)
    }

    fn origin(&self, tunable: TunableStat<Number>) -> i32 {
        let now = self.values(tunable).next().filter(|_| !Self::is_proportional(tunable)).unwrap_or(0.0);
        (now / tunable.stat.point(&self.matchup.teams)).round() as i32
    }

    fn is_plain(&self, tunable: TunableStat<Number>) -> bool {
        Self::is_proportional(tunable)
    }

    fn size(&self, adjustments: &[Adjustment<Number>]) -> f64 {
        let of_change = |change: NumberChange| {
            let everyone = self.matchup.teams.iter().flat_map(|team| &team.members);
            let others: Vec<_> =
                everyone.filter_map(|it| change.number.of(it)).map(f64::abs).filter(|&it| it > 0.0).collect();
            let usual = if others.is_empty() { 10.0 } else { others.iter().sum::<f64>() / others.len() as f64 };
            (change.to - change.from).abs() / usual.min(2.0 * change.from.abs().max(change.to.abs()))
        };
        NumberChange::between(self.team(), &self.changed(adjustments)).into_iter().map(of_change).sum()
    }

    /// Most of a real game's enemies are far too weak, and enough health would beat the party only by wearing it down.
    fn avoids_long_battles(&self) -> bool {
        self.matchup.book.origin.is_some()
    }

    fn matchup(&self, adjustments: &[Adjustment<Number>]) -> Contest {
        let mut teams = self.matchup.teams.clone();
        teams[self.side] = self.changed(adjustments);
        Matchup::of_accepted(&self.matchup.book, teams).into()
    }
}
