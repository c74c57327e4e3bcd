//! Every team against every other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::details::Details;
use super::playable::Playable;
use super::series::Stall;
use super::trial::{Sampling, Trial};
use crate::analysis::computer::Level;
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Progress, Question};
use crate::rules::party::{BattleSettings, Matchup, Slot, Team};
use crate::rules::{Name, Side};

/// A team under some kind of rules.
pub trait Entrant: Clone + Send + Sync {
    /// All that a battle needs besides its teams.
    type Settings: Clone + Send + Sync;
    type Matchup: Playable;

    fn name(&self) -> &Name;

    /// The names of its characters.
    fn members(&self) -> Vec<&Name>;

    fn trial(pair: [&Self; 2], settings: &Self::Settings, sampling: Sampling) -> Trial<Self::Matchup>;

    /// Whether it plays by script, whatever level is asked for.
    fn follows_script(&self, _: &Self::Settings) -> bool {
        false
    }

    /// Whether it makes no difference which team is the first side.
    fn treats_sides_alike(_: &Self::Settings) -> bool {
        true
    }
}

impl Entrant for Team {
    type Settings = BattleSettings;
    type Matchup = Matchup;

    fn name(&self) -> &Name {
        &self.name
    }

    fn members(&self) -> Vec<&Name> {
        self.characters.iter().map(|character| &character.name).collect()
    }

    fn trial(pair: [&Self; 2], settings: &BattleSettings, sampling: Sampling) -> Trial {
        Trial { matchup: Matchup::new(&pair.map(Self::clone), *settings), sampling }
    }
}

/// What a league is played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize, T::Settings: Serialize"))]
#[serde(bound(deserialize = "T: Deserialize<'de>, T::Settings: Deserialize<'de>"))]
pub struct Fixtures<T: Entrant = Team> {
    pub teams: Arc<[T]>,
    pub settings: T::Settings,
    /// For each pair. The first level is that of a cell's row.
    pub sampling: Sampling,
}

impl Fixtures {
    /// The work grows with the square of the number of teams.
    pub const MOST_TEAMS: usize = 100;
    /// In a bigger league, each pair gets only a quick practice.
    pub const MOST_FULLY_PRACTISED: usize = 12;
}

impl<T: Entrant> Fixtures<T> {
    /// A league with as much care as its size allows.
    pub fn new(teams: Arc<[T]>, settings: T::Settings, levels: [Level; 2]) -> Self {
        let is_small = teams.len() <= Fixtures::MOST_FULLY_PRACTISED;
        let (practice, battles) = if is_small { (Practice::Checked, 10_000) } else { (Practice::Quick, 2_500) };
        let battles = if levels.contains(&Level::Hard) { 50 } else { battles };
        Self { teams, settings, sampling: Sampling { levels, practice, battles, ..Sampling::VERDICT } }
    }

    pub fn treats_sides_alike(&self) -> bool {
        self.sampling.levels[Side::First] == self.sampling.levels[Side::Second] && T::treats_sides_alike(&self.settings)
    }

    /// The rows and columns that have to be played. If the sides are alike, half of them tell the rest.
    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let count = self.teams.len();
        let all = (0..count).flat_map(|row| (0..count).map(move |column| [row, column]));
        all.filter(|[row, column]| row < column || !self.treats_sides_alike()).collect()
    }

    /// How a pair is played.
    pub fn sampling_of(&self, pair: [usize; 2]) -> Sampling {
        let level = |side: Side| match self.teams[pair[side]].follows_script(&self.settings) {
            true => Level::Script,
            false => self.sampling.levels[side],
        };
        Sampling { levels: Side::BOTH.map(level), ..self.sampling }
    }

    pub fn trial(&self, pair: [usize; 2]) -> Trial<T::Matchup> {
        T::trial(pair.map(|place| &self.teams[place]), &self.settings, self.sampling)
    }

    pub fn play(&self, progress: &Progress) -> Result<League, Cancelled> {
        progress.expect(self.pairs().len() as u64);
        self.play_expected(progress)
    }

    /// Advances `progress` by one for each pair.
    pub(super) fn play_expected(&self, progress: &Progress) -> Result<League, Cancelled> {
        let play = |&pair: &[usize; 2]| {
            let (odds, details) = self.trial(pair).details(&progress.uncounted())?;
            progress.advance(1);
            Ok((pair, details, odds.range))
        };
        Ok(League { size: self.teams.len(), results: progress.on_all_cores(&self.pairs(), play)? })
    }
}

impl Question for Fixtures {
    type Answer = League;
    const DOING: &'static str = "playing every team against every other";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        self.play(progress)
    }
}

/// Asks for each team's mean chance against the others, under the usual settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strengths(pub Vec<Team>);

impl Question for Strengths {
    type Answer = Vec<Chance>;
    const DOING: &'static str = "rating some teams";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        Ok(Fixtures::new(self.0[..].into(), BattleSettings::default(), Sampling::VERDICT.levels)
            .play(progress)?
            .totals())
    }
}

/// A league's results. A draw counts as half a win throughout.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct League {
    size: usize,
    /// Sorted by pair. The last part is the range of a doubtful result.
    results: Vec<([usize; 2], Details, Option<[f64; 2]>)>,
}

impl League {
    /// What was played for a cell, and which side of it `row` was.
    fn result(&self, row: usize, column: usize) -> Option<(&Details, Side)> {
        let find =
            |pair, side| Some((&self.results[self.results.binary_search_by_key(&pair, |it| it.0).ok()?].1, side));
        find([row, column], Side::First).or_else(|| find([column, row], Side::Second))
    }

    /// Exactly a half for a team against itself at the same level.
    pub fn score(&self, row: usize, column: usize) -> Chance {
        self.result(row, column).map_or(Chance::Uncertain(0.5), |(details, side)| details.series.chance(side))
    }

    pub fn scores(&self) -> Vec<Vec<f64>> {
        (0..self.size).map(|row| (0..self.size).map(|column| self.score(row, column).share()).collect()).collect()
    }

    /// Of any pair. Only very long battles make it fewer than were asked for.
    pub fn fewest_battles(&self) -> u64 {
        self.results.iter().map(|(_, details, _)| details.series.battles).min().unwrap_or(0)
    }

    /// The widest 95% margin of any cell.
    pub fn margin(&self) -> f64 {
        self.results.iter().map(|(_, details, _)| details.series.margin()).fold(0.0, f64::max)
    }

    /// Each row and column whose result is doubtful, with the range of the row's score.
    pub fn ranges(&self) -> impl Iterator<Item = ([usize; 2], [f64; 2])> {
        self.results.iter().filter_map(|&(pair, _, range)| Some((pair, range?)))
    }

    /// Each row and column whose battles cannot be fought to an end, with the reason.
    pub fn stalls(&self) -> impl Iterator<Item = ([usize; 2], Stall)> {
        self.results.iter().filter_map(|(pair, details, _)| Some((*pair, details.series.stall()?)))
    }

    /// The range of one cell, if it is doubtful.
    pub fn range(&self, row: usize, column: usize) -> Option<[f64; 2]> {
        let find = |wanted| self.ranges().find(|&(pair, _)| pair == wanted).map(|(_, range)| range);
        let is_row_first = self.result(row, column)?.1 == Side::First;
        if is_row_first { find([row, column]) } else { find([column, row]).map(|[low, high]| [1.0 - high, 1.0 - low]) }
    }

    /// Each team's mean score against the others.
    pub fn totals(&self) -> Vec<Chance> {
        let total = |row| Chance::mean(self.against_others(row).map(|(details, side)| details.series.chance(side)));
        (0..self.size).map(total).collect()
    }

    /// A character's damage a battle against other teams, and its chance of surviving such a battle.
    pub fn career(&self, row: usize, index: usize) -> Option<(f64, Chance)> {
        let played = || self.against_others(row).map(|(details, side)| (details, Slot { side, index }));
        let dealt = played().map(|(details, slot)| details.dealt(slot)).sum::<f64>() / (self.size as f64 - 1.0);
        (self.size > 1).then(|| (dealt, Chance::mean(played().map(|(details, slot)| details.falls(slot).opposite()))))
    }

    fn against_others(&self, row: usize) -> impl Iterator<Item = (&Details, Side)> {
        (0..self.size).filter(move |&column| column != row).filter_map(move |column| self.result(row, column))
    }
}
