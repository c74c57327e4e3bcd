//! The changes to a rulebook's team that would give a wanted chance, as a question.

use serde::{Deserialize, Serialize};

use super::contest::Contest;
use super::tuning::{Number, Tuner};
use super::verdict::OddsOf;
use crate::analysis::party::{Checked, Tuning};
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Side;
use crate::rules::rulebook::{Member, TooLarge};

/// What is wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub fight: OddsOf,
    /// The first team's score.
    pub target: f64,
    /// The one to change.
    pub side: Side,
    /// A place among the rulebook's characters. `None` for anyone.
    pub character: Option<usize>,
    /// `None` for any.
    pub number: Option<Number>,
}

/// See [`Tuning::advise`].
#[derive(Serialize, Deserialize)]
pub struct Advice {
    contest: Contest,
    goal: Goal,
    pub remedies: Vec<Checked<Number>>,
}

impl Advice {
    /// Whatever the other side has too is left alone, since a change to the rulebook would change it for both.
    pub fn tuner(&self) -> Tuner<'_> {
        let (matchup, Goal { side, character, number, .. }) = (&*self.contest.0, &self.goal);
        let others = &matchup.teams[side.other()].members;
        let is_free = |member: &&Member| {
            character.is_none_or(|only| only == member.character)
                && others.iter().all(|other| other.character != member.character)
        };
        let (free, fixed): (Vec<_>, Vec<_>) = matchup.teams[*side].members.iter().partition(is_free);
        let is_shared = |it: Number| {
            let Number::Cost { skill, .. } = it else { return false };
            // In a converted rulebook, even a character's own formula for a cost comes from the skill's one number.
            let knows = |who: &Member| who.skills.iter().any(|known| known.skill.id == skill);
            let shares = |who| it.of(who).is_some() || matchup.book.origin.is_some() && knows(who);
            fixed.iter().copied().chain(others).any(shares)
        };
        let mut numbers: Vec<_> = free.iter().flat_map(|member| Number::all_of(matchup, member)).collect();
        numbers.retain(|&it| number.is_none_or(|only| only == it) && !is_shared(it));
        numbers.sort_unstable();
        numbers.dedup();
        Tuner { matchup, side: *side, numbers, characters: free.iter().map(|it| it.character).collect() }
    }
}

impl Question for Goal {
    type Answer = Result<Advice, TooLarge>;
    const DOING: &'static str = "looking for a fair change to a team";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let advise = |contest| {
            let advice = Advice { contest, goal: self.clone(), remedies: Vec::new() };
            let (subject, sampling) = (&advice.tuner(), self.fight.sampling.without_hard());
            let remedies = Tuning { subject, target: self.target, sampling, progress }.advise()?;
            Ok(Advice { remedies, ..advice })
        };
        self.fight.trial().map_or_else(|too_large| Ok(Err(too_large)), |trial| advise(trial.matchup).map(Ok))
    }
}
