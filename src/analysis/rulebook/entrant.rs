//! A rulebook's teams in leagues and tournaments.

use std::sync::Arc;

use super::contest::Contest;
use super::tuning::Number;
use super::verdict::usual_level;
use crate::analysis::computer::Level;
use crate::analysis::party::{Adjustment, Entrant, Sampling, Scalable, Scaling, Trial, TunableStat};
use crate::rules::Name;
use crate::rules::rulebook::{MAX_HEALTH, Matchup, Rulebook, Team, TooLarge};

/// What a rulebook's teams meet under.
#[derive(Clone, Debug)]
pub struct Setting {
    book: Arc<Rulebook>,
    /// Whether a team that says that it plays by script does so, whatever level is asked for.
    obeys_scripts: bool,
}

impl Setting {
    /// Checks that no pair of the teams is too large.
    pub fn new(book: &Arc<Rulebook>, teams: &[Team], obeys_scripts: bool) -> Result<Self, TooLarge> {
        for (place, team) in teams.iter().enumerate() {
            teams[..=place].iter().try_for_each(|other| Matchup::new(book, [team.clone(), other.clone()]).map(drop))?;
        }
        Ok(Self { book: book.clone(), obeys_scripts })
    }
}

/// The [`usual_level`] of each.
pub fn usual_levels(teams: [&Team; 2]) -> [Level; 2] {
    teams.map(|team| usual_level(&team.line_up))
}

impl Entrant for Team {
    type Settings = Setting;
    type Matchup = Contest;

    fn name(&self) -> &Name {
        &self.line_up.name
    }

    fn members(&self) -> Vec<&Name> {
        self.members.iter().map(|member| &member.name).collect()
    }

    fn trial(pair: [&Self; 2], setting: &Setting, sampling: Sampling) -> Trial<Contest> {
        let levels = if setting.obeys_scripts { usual_levels(pair) } else { sampling.levels };
        Trial {
            matchup: Matchup::of_accepted(&setting.book, pair.map(Self::clone)).into(),
            sampling: Sampling { levels, ..sampling },
        }
    }

    fn follows_script(&self, setting: &Setting) -> bool {
        setting.obeys_scripts && self.line_up.plays_by_script
    }

    fn treats_sides_alike(setting: &Setting) -> bool {
        setting.book.battle.shuffles_ties
    }
}

/// Only health means the same in every rulebook.
impl Scalable for Team {
    type Stat = Number;

    const HAS_DODGE: bool = false;

    fn scaled(&self, scaling: Scaling, setting: &Setting) -> (Vec<Adjustment<Number>>, Self) {
        let percent = Scaling::percent(scaling.strength);
        let mut team = self.clone();
        for member in &mut team.members {
            let health = member.stats[MAX_HEALTH] * f64::from(100 + percent) / 100.0;
            member.stats[MAX_HEALTH] = setting.book.stats[MAX_HEALTH].settle(health);
        }
        let adjustment = TunableStat { stat: Number::Stat(MAX_HEALTH), character: None }.by(percent);
        (if team.is_same_as(self) { Vec::new() } else { vec![adjustment] }, team)
    }
}
