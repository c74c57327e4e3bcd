//! The odds of every match that a tournament could have.

use serde::{Deserialize, Serialize};

use crate::analysis::melee::EncounterState;
use crate::analysis::party::{Entrant, Fixtures, Playable, Sampling, Trial};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Effort, MeleeOdds, Method, Progress};
use crate::rules::Side;
use crate::rules::melee::Encounter;
use crate::rules::tournament::{Entrants, Field, Fixture, MOST_BOUTS, Match};

/// The odds of one battle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct BattleOdds {
    wins: [f64; 2],
    draw: f64,
    /// The number simulated, and the 95% margin. `None` if the odds are exact.
    sample: Option<(u64, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchOdds {
    /// With the row's entrant as the first side.
    rows: Vec<Vec<BattleOdds>>,
}

impl MatchOdds {
    /// A winner whose chance was under this has made an upset.
    const UPSET: f64 = 1.0 / 3.0;

    pub fn of(field: &Field, progress: &Progress) -> Result<Self, Cancelled> {
        match field.entrants() {
            Entrants::Fighters(fighters, rules) => Self::of_pairs(fighters.len(), true, |pairs| {
                let duel = |pair: &[usize; 2]| Encounter::pair(pair.map(|entrant| fighters[entrant].clone()), *rules);
                odds_of_duels(&pairs.iter().map(duel).collect::<Vec<_>>(), progress)
            }),
            Entrants::Teams(teams, settings) => {
                let fixtures = Fixtures { teams: teams[..].into(), settings: *settings, sampling: Sampling::AS_PLAYED };
                Self::of_teams(&fixtures, progress)
            }
            Entrants::Rulebook(teams) => Self::of_teams(&Fixtures::from(teams), progress),
        }
    }

    /// With less practice and fewer battles than `fixtures` has, if there are many teams.
    pub fn of_teams<T: Entrant>(fixtures: &Fixtures<T>, progress: &Progress) -> Result<Self, Cancelled> {
        let fixtures = Fixtures { sampling: sampling_for(fixtures.teams.len(), fixtures.sampling), ..fixtures.clone() };
        Self::of_pairs(fixtures.teams.len(), fixtures.treats_sides_alike(), |pairs| {
            odds_of_each(pairs, progress, |&pair, progress| party_odds(fixtures.trial(pair), progress))
        })
    }

    /// If the sides are alike, each pair's odds hold either way round.
    fn of_pairs(
        size: usize,
        are_sides_alike: bool,
        work_out: impl FnOnce(&[[usize; 2]]) -> Result<Vec<BattleOdds>, Cancelled>,
    ) -> Result<Self, Cancelled> {
        let all = (0..size).flat_map(|second| (0..size).map(move |first| [first, second]));
        let pairs: Vec<_> =
            all.filter(|[first, second]| first < second || first > second && !are_sides_alike).collect();
        let mut rows = vec![vec![BattleOdds::default(); size]; size];
        for (&[first, second], odds) in pairs.iter().zip(work_out(&pairs)?) {
            rows[first][second] = odds;
            if are_sides_alike {
                rows[second][first] = BattleOdds { wins: [odds.wins[Side::Second], odds.wins[Side::First]], ..odds };
            }
        }
        Ok(Self { rows })
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The widest 95% margin of any battle's odds; `None` if all are exact.
    pub fn margin(&self) -> Option<f64> {
        self.samples().map(|(_, margin)| margin).reduce(f64::max)
    }

    /// The fewest battles that any pair's odds were counted over; `None` if all are exact.
    pub(super) fn fewest_battles(&self) -> Option<u64> {
        self.samples().map(|(battles, _)| battles).min()
    }

    fn samples(&self) -> impl Iterator<Item = (u64, f64)> {
        self.rows.iter().flatten().filter_map(|odds| odds.sample)
    }

    /// Each one's chance of going through, the better seed's first, once they have drawn so many battles.
    pub(super) fn through(&self, [better, worse]: [usize; 2], draws: usize) -> [f64; 2] {
        let BattleOdds { wins, draw, .. } = self.rows[better][worse];
        let upset: f64 = (0..MOST_BOUTS - draws).map(|more_draws| draw.powi(more_draws as i32) * wins[1]).sum();
        [1.0 - upset, upset].map(|chance| chance.clamp(0.0, 1.0))
    }

    /// Each side's chance of winning the match that a fixture belongs to.
    pub fn of_fixture(&self, fixture: Fixture) -> [Chance; 2] {
        self.chances(fixture.pair, fixture.earlier_draws)
    }

    fn chances(&self, pair @ [better, worse]: [usize; 2], draws: usize) -> [Chance; 2] {
        let battles = self.rows[better][worse].sample.map(|(battles, _)| battles);
        self.through(pair, draws).map(|share| Chance::from_tries(share, battles))
    }

    /// The chance that a match's winner had beforehand.
    pub fn of_result(&self, result: Match) -> Chance {
        self.chances(result.pair, 0)[result.side]
    }

    pub fn is_upset(&self, result: Match) -> bool {
        self.of_result(result).share() < Self::UPSET
    }

    /// The entrants by their mean score against the others, strongest first. Equals keep their order.
    pub fn by_strength(&self) -> Vec<usize> {
        let lead = |entrant: usize| self.rows[entrant].iter().map(|odds| odds.wins[0] - odds.wins[1]).sum::<f64>();
        let mut order: Vec<_> = (0..self.len()).collect();
        // Rounded, so that the noise of adding floats does not part equals.
        order.sort_by_key(|&entrant| (-1e9 * lead(entrant)).round() as i64);
        order
    }

    /// The odds of the field that [`Field::reordered`] gives.
    pub fn reordered(&self, order: &[usize]) -> Self {
        Self { rows: order.iter().map(|&row| order.iter().map(|&column| self.rows[row][column]).collect()).collect() }
    }
}

fn odds_of_each<T: Sync>(
    items: &[T],
    progress: &Progress,
    work_out: impl Fn(&T, &Progress) -> Result<BattleOdds, Cancelled> + Sync,
) -> Result<Vec<BattleOdds>, Cancelled> {
    progress.expect(items.len() as u64);
    progress.on_all_cores(items, |item| work_out(item, &progress.uncounted()).inspect(|_| progress.advance(1)))
}

/// A big field's duels share the solver's budget. If only a few need more than their share, they get it.
fn odds_of_duels(duels: &[Encounter], progress: &Progress) -> Result<Vec<BattleOdds>, Cancelled> {
    /// The pairs of 16 entrants.
    const MOST_AT_FULL_EFFORT: usize = 120;
    let share = Effort::divided_by(duels.len().div_ceil(MOST_AT_FULL_EFFORT) as u64);
    let mut answers = odds_of_each(duels, progress, |duel, progress| duel_odds(duel, share, progress))?;
    let inexact: Vec<_> = (0..duels.len()).filter(|&place| answers[place].sample.is_some()).collect();
    if share != Effort::default() && inexact.len() <= MOST_AT_FULL_EFFORT {
        let again =
            odds_of_each(&inexact, progress, |&place, progress| duel_odds(&duels[place], Effort::default(), progress))?;
        inexact.into_iter().zip(again).for_each(|(place, odds)| answers[place] = odds);
    }
    Ok(answers)
}

fn duel_odds(duel: &Encounter, effort: Effort, progress: &Progress) -> Result<BattleOdds, Cancelled> {
    /// Exact odds know no safety stop. A duel with a greater mean length may meet it, and go to the better seed.
    const LONGEST_SAFE_MEAN: f64 = 500.0;
    let encounter_state = EncounterState::of(duel);
    let mut odds = MeleeOdds::at(&encounter_state, effort, progress)?.overall;
    if odds.method == Method::Exact && odds.mean_rounds > LONGEST_SAFE_MEAN {
        odds = MeleeOdds::estimate(&encounter_state, effort, progress)?.overall;
    }
    let sample =
        if let Method::Simulated { battles, margin, .. } = odds.method { Some((battles, margin)) } else { None };
    Ok(BattleOdds { wins: [odds.first, odds.second], draw: odds.draw, sample })
}

/// The work grows with the square of the number of teams.
fn sampling_for(teams: usize, fullest: Sampling) -> Sampling {
    match teams {
        ..=8 => fullest,
        9..=16 => Sampling { practice: Practice::Quick, battles: fullest.battles.min(2_000), ..fullest },
        _ => Sampling { practice: Practice::Brief, battles: fullest.battles.min(1_000), ..fullest },
    }
}

fn party_odds(trial: Trial<impl Playable>, progress: &Progress) -> Result<BattleOdds, Cancelled> {
    let series = trial.odds(progress)?.series;
    let wins = series.wins.map(|wins| series.share(wins));
    Ok(BattleOdds { wins, draw: series.share(series.draw), sample: Some((series.battles, series.margin())) })
}
