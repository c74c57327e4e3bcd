//! What can be asked about an encounter's odds.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::encounter_state::EncounterState;
use super::odds::MeleeOdds;
use crate::analysis::{Cancelled, Effort, Odds, Progress, Question};
use crate::rules::melee::HouseRule;

/// The odds, exact if they can be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OddsOf(pub EncounterState);

impl Question for OddsOf {
    type Answer = MeleeOdds;
    const DOING: &'static str = "working out the odds";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        MeleeOdds::at(&self.0, Effort::default(), progress)
    }
}

/// The same, for a fight that is under way. It gives up sooner on solving a melee, because people are waiting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuickOddsOf(pub EncounterState);

impl Question for QuickOddsOf {
    type Answer = MeleeOdds;
    const DOING: &'static str = "working out the odds from here";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let parts = if self.0.as_duel().is_some() { 1 } else { 10 };
        MeleeOdds::at(&self.0, Effort::divided_by(parts), progress)
    }
}

/// Simulated odds, which take a few milliseconds where solving a melee can take a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EstimateOf(pub EncounterState);

impl Question for EstimateOf {
    type Answer = MeleeOdds;
    const DOING: &'static str = "estimating the odds";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        MeleeOdds::estimate(&self.0, Effort::default(), progress)
    }
}

/// The odds as they are, and with each rule of [`HouseRule::on_offer`] in turn switched on or off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EachRuleSwitched {
    pub encounter_state: EncounterState,
    pub has_monsters: bool,
}

impl Question for EachRuleSwitched {
    type Answer = (Odds, Vec<Odds>);
    const DOING: &'static str = "comparing the house rules";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let Self { encounter_state, has_monsters } = self;
        // Seven tries at solving a melee would take many seconds, at every letter typed.
        let effort = Effort::divided_by(if encounter_state.as_duel().is_some() { 1 } else { 25 });
        let odds = |rules| Ok(MeleeOdds::at(&encounter_state.with_rules(rules), effort, progress)?.overall);
        let now = encounter_state.now.rules;
        let switched: Vec<_> = HouseRule::on_offer(now, *has_monsters).map(|rule| now.toggled(rule)).collect();
        Ok((odds(now)?, switched.into_par_iter().map(odds).collect::<Result<_, _>>()?))
    }
}
