//! One skill used by one character on another, as the editor shows it.

use serde::{Deserialize, Serialize};

use super::forecast::StrikeOdds;
use super::knock_out::knock_out;
use crate::analysis::party::KnockOut;
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Side;
use crate::rules::rulebook::{Does, HEALTH, Matchup, PackedSlot, Selection};

/// The first member of the first team uses `skill` on the first member of the second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExampleOf {
    pub selection: Selection,
    pub skill: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    pub odds: StrikeOdds,
    pub does: Does,
    /// The name of the formula that it went by.
    pub formula: String,
    /// `None` if it takes no health.
    pub knock_out: Option<KnockOut>,
}

impl Question for ExampleOf {
    /// `None` if its formulas are too large.
    type Answer = Option<Example>;
    const DOING: &'static str = "working out an example";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let (book, mut teams) = (&self.selection.book, self.selection.teams());
        let user = &mut teams[Side::First].members[0];
        user.skills = vec![book.skill_as_known(user.character, self.skill)];
        let Ok(matchup) = Matchup::new(book, teams) else { return Ok(None) };
        let [actor, target] = Side::BOTH.map(|side| PackedSlot::new(side, 0));
        let chosen = &matchup.moves(actor)[0];
        let odds = StrikeOdds::of(&matchup, chosen, target);
        progress.check()?;
        let takes_health = matches!(chosen.does, Does::Damage | Does::Drain) && chosen.skill.pool == HEALTH;
        let knock_out = takes_health.then(|| knock_out(&matchup, chosen, target));
        Ok(Some(Example { odds, does: chosen.does, formula: chosen.skill.strike.name.to_string(), knock_out }))
    }
}
