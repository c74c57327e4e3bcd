//! What a player has done in all runs, and what that unlocks.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::content::HeroRule;
use super::run::Run;
use crate::rules::Side;
use crate::rules::gauntlet::Difficulty;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// In one run.
    pub most_wins: usize,
    pub hardest_cleared: Option<Difficulty>,
    /// By name, so that they outlast an edition.
    pub enemies_met: BTreeSet<String>,
    pub relics_found: BTreeSet<String>,
}

impl Record {
    /// With all that a run has done so far.
    pub fn with(&self, run: &Run) -> Self {
        let enemies = run.fights.iter().flat_map(|fight| &fight.battle.matchup.teams[Side::Second].members);
        let relics = run.company.relics.iter().map(|&relic| run.content.relics[relic].name.clone());
        Self {
            most_wins: self.most_wins.max(run.wins()),
            hardest_cleared: self.hardest_cleared.max(run.is_cleared().then_some(run.setup.difficulty)),
            enemies_met: self.enemies_met.iter().cloned().chain(enemies.map(|it| it.name.to_string())).collect(),
            relics_found: self.relics_found.iter().cloned().chain(relics).collect(),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.most_wins = self.most_wins.max(other.most_wins);
        self.hardest_cleared = self.hardest_cleared.max(other.hardest_cleared);
        self.enemies_met.extend(other.enemies_met);
        self.relics_found.extend(other.relics_found);
    }

    pub fn has_hero(&self, hero: &HeroRule) -> bool {
        self.most_wins >= hero.wins
    }

    /// The difficulty that must be cleared before this one can be played, if it has not been.
    pub fn lock_on(&self, difficulty: Difficulty) -> Option<Difficulty> {
        let easier = Difficulty::ALL.into_iter().rfind(|&it| it < difficulty)?;
        Some(easier).filter(|_| difficulty > Difficulty::Standard && self.hardest_cleared < Some(easier))
    }
}
