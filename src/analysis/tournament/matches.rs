//! The odds of every match that a tournament could have.

use rayon::prelude::*;

use crate::analysis::melee::Prospect;
use crate::analysis::party::{Sampling, Trial};
use crate::analysis::{Cancelled, Chance, Effort, MeleeOdds, Method, Progress};
use crate::rules::Side;
use crate::rules::melee::Encounter;
use crate::rules::party::Matchup;
use crate::rules::tournament::{Entrants, Field, Fixture, MOST_BOUTS, Match};

/// The odds of one battle. Both systems treat the sides alike, so they hold either way round.
#[derive(Clone, Copy, Debug, Default)]
struct BattleOdds {
    wins: [f64; 2],
    draw: f64,
    /// `None` if they are exact.
    margin: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct MatchOdds {
    /// With the row's entrant as the first side.
    rows: Vec<Vec<BattleOdds>>,
}

impl MatchOdds {
    /// A winner whose chance was under this has made an upset.
    const UPSET: f64 = 1.0 / 3.0;

    pub fn of(field: &Field, progress: &Progress) -> Result<Self, Cancelled> {
        let size = field.len();
        let pairs: Vec<_> = (0..size).flat_map(|second| (0..second).map(move |first| [first, second])).collect();
        progress.expect(pairs.len() as u64);
        let work_out = |&pair: &[usize; 2]| {
            battle_odds(field, pair, pairs.len(), &progress.uncounted()).inspect(|_| progress.advance(1))
        };
        let answers: Vec<_> = pairs.par_iter().map(work_out).collect::<Result<_, _>>()?;

        let mut rows = vec![vec![BattleOdds::default(); size]; size];
        for ([first, second], odds) in pairs.into_iter().zip(answers) {
            rows[first][second] = odds;
            rows[second][first] = BattleOdds { wins: [odds.wins[Side::Second], odds.wins[Side::First]], ..odds };
        }
        Ok(Self { rows })
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The widest 95% margin of any battle's odds; `None` if all are exact.
    pub fn margin(&self) -> Option<f64> {
        self.rows.iter().flatten().filter_map(|odds| odds.margin).reduce(f64::max)
    }

    /// Each one's chance of going through, the better seed's first, once they have drawn so many battles.
    pub(super) fn through(&self, [better, worse]: [usize; 2], draws: usize) -> [f64; 2] {
        let BattleOdds { wins, draw, .. } = self.rows[better][worse];
        let upset: f64 = (0..MOST_BOUTS - draws).map(|more_draws| draw.powi(more_draws as i32) * wins[1]).sum();
        [1.0 - upset, upset].map(|chance| chance.clamp(0.0, 1.0))
    }

    /// Each side's chance of winning the match that a fixture belongs to.
    pub fn of_fixture(&self, fixture: Fixture) -> [Chance; 2] {
        self.through(fixture.pair, fixture.earlier_draws).map(Chance::from)
    }

    /// The chance that a match's winner had beforehand.
    pub fn of_result(&self, result: Match) -> f64 {
        self.through(result.pair, 0)[result.side]
    }

    pub fn is_upset(&self, result: Match) -> bool {
        self.of_result(result) < Self::UPSET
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

fn battle_odds(field: &Field, pair: [usize; 2], pairs: usize, progress: &Progress) -> Result<BattleOdds, Cancelled> {
    match field.entrants() {
        Entrants::Fighters(fighters, rules) => {
            duel_odds(&Encounter::pair(pair.map(|entrant| fighters[entrant].clone()), *rules), pairs, progress)
        }
        Entrants::Teams(teams, settings) => {
            party_odds(Matchup::new(&pair.map(|entrant| teams[entrant].clone()), *settings), pairs, progress)
        }
    }
}

fn duel_odds(duel: &Encounter, pairs: usize, progress: &Progress) -> Result<BattleOdds, Cancelled> {
    /// Up to 16 entrants, each pair gets the solver's whole budget.
    const PAIRS_AT_FULL_EFFORT: usize = 120;
    /// Exact odds know no safety stop. A duel with a greater mean length may meet it, and go to the better seed.
    const LONGEST_SAFE_MEAN: f64 = 500.0;
    let (prospect, effort) = (Prospect::of(duel), Effort::divided_by(pairs.div_ceil(PAIRS_AT_FULL_EFFORT) as u64));
    let mut odds = MeleeOdds::at(&prospect, effort, progress)?.overall;
    if odds.method == Method::Exact && odds.mean_rounds > LONGEST_SAFE_MEAN {
        odds = MeleeOdds::estimate(&prospect, effort, progress)?.overall;
    }
    let margin = if let Method::Simulated { margin, .. } = odds.method { Some(margin) } else { None };
    Ok(BattleOdds { wins: [odds.first, odds.second], draw: odds.draw, margin })
}

fn party_odds(matchup: Matchup, pairs: usize, progress: &Progress) -> Result<BattleOdds, Cancelled> {
    /// Up to 8 entrants, each pair gets the Lab's verdict, and beyond that its first estimate.
    const PAIRS_WITH_A_VERDICT: usize = 28;
    let sampling = if pairs <= PAIRS_WITH_A_VERDICT { Sampling::VERDICT } else { Sampling::VERDICT.quick() };
    let series = Trial { matchup, sampling }.odds(progress)?.series;
    let wins = series.wins.map(|wins| series.share(wins));
    Ok(BattleOdds { wins, draw: series.share(series.draw), margin: Some(series.margin()) })
}
