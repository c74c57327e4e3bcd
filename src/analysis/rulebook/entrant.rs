//! A rulebook's teams in leagues and tournaments.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::contest::Contest;
use super::tuning::Number;
use super::verdict::usual_level;
use crate::analysis::computer::Level;
use crate::analysis::party::{
    Adjustment, Entrant, EvenedLeague, Fixtures, League, Sampling, Scalable, Scaling, Trial, TunableStat,
};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::Name;
use crate::rules::rulebook::{LineUp, MAX_HEALTH, Matchup, Rulebook, Team, TooLarge};
use crate::rules::tournament::RulebookTeams;

/// What a rulebook's teams meet under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    book: Arc<Rulebook>,
    /// Whether a team that says that it plays by script does so, whatever level is asked for.
    obeys_scripts: bool,
}

impl Setting {
    /// Checks that no pair of the teams is too large.
    pub fn new(book: &Arc<Rulebook>, teams: &[Team], obeys_scripts: bool) -> Result<Self, TooLarge> {
        Matchup::accept_pairs(book, teams).map(|()| Self { book: book.clone(), obeys_scripts })
    }
}

impl From<&RulebookTeams> for Fixtures<Team> {
    /// The odds of these are those of the battles that will be fought.
    fn from(entrants: &RulebookTeams) -> Self {
        let setting = Setting { book: entrants.book().clone(), obeys_scripts: true };
        let teams = (0..entrants.line_ups().len()).map(|entrant| entrants.team(entrant)).collect();
        let fixtures = Fixtures::new(teams, setting, [Level::Tactical; 2]);
        Self { sampling: Sampling { practice: Practice::Full, ..fixtures.sampling }, ..fixtures }
    }
}

/// A team travels as its line-up and its members' stats, which are all that a league may change.
type TravellingTeam = (LineUp, Vec<Vec<f64>>);

impl Serialize for Fixtures<Team> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let packed = |team: &Team| (team.line_up.clone(), team.members.iter().map(|it| it.stats.clone()).collect());
        let teams: Vec<TravellingTeam> = self.teams.iter().map(packed).collect();
        (teams, &self.settings, self.sampling).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Fixtures<Team> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (teams, settings, sampling) = <(Vec<TravellingTeam>, Setting, Sampling)>::deserialize(deserializer)?;
        let unpacked = |(line_up, stats): TravellingTeam| {
            let mut team = settings.book.team(&line_up, None);
            team.members.iter_mut().zip(stats).for_each(|(member, stats)| member.stats = stats);
            team
        };
        Ok(Self { teams: teams.into_iter().map(unpacked).collect(), settings, sampling })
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

/// Asks for every team against every other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeagueOf {
    pub book: Arc<Rulebook>,
    pub line_ups: Vec<LineUp>,
    /// With `None`, each team plays as it says.
    pub level: Option<Level>,
}

/// The teams that were played, with the result.
type Played<T> = Result<(Fixtures<Team>, T), TooLarge>;

impl LeagueOf {
    fn with<T>(&self, work: impl FnOnce(&Fixtures<Team>) -> Result<T, Cancelled>) -> Result<Played<T>, Cancelled> {
        let teams: Vec<_> = self.line_ups.iter().map(|line_up| self.book.team(line_up, None)).collect();
        let fixtures = match Setting::new(&self.book, &teams, self.level.is_none()) {
            Ok(setting) => Fixtures::new(teams.into(), setting, [self.level.unwrap_or(Level::Tactical); 2]),
            Err(too_large) => return Ok(Err(too_large)),
        };
        work(&fixtures).map(|result| Ok((fixtures, result)))
    }
}

impl Question for LeagueOf {
    type Answer = Played<League>;
    const DOING: &'static str = "playing every team against every other";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.with(|fixtures| fixtures.play(progress))
    }
}

/// Asks for a league to be evened out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EvenOut(pub LeagueOf);

impl Question for EvenOut {
    type Answer = Played<EvenedLeague<Team>>;
    const DOING: &'static str = "evening out a league";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.0.with(|fixtures| EvenedLeague::of(fixtures, progress))
    }
}
