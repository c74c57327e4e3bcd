//! The odds of a party battle, by playing it many times.

use serde::{Deserialize, Serialize};

use super::details::Details;
use super::playable::{Playable, Possible};
use super::series::{Series, Totals};
use crate::analysis::computer::Level;
use crate::analysis::fast_party::{ImaginedLuck, RealLuck};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Progress};
use crate::rules::party::{Matchup, State};
use crate::rules::{Seed, Side};

/// Who plays, and how many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampling {
    pub levels: [Level; 2],
    pub practice: Practice,
    pub battles: u32,
    /// Whether fewer battles will do if they are very long.
    pub may_stop_early: bool,
    pub seed: Seed,
}

impl Sampling {
    /// Good play on both sides, to ±1 point.
    pub const VERDICT: Self = Self { practice: Practice::Checked, may_stop_early: true, ..Self::AS_PLAYED };

    /// The odds of the battles that `tactical` really plays. What a seed decides may rest on these.
    pub const AS_PLAYED: Self = Self {
        levels: [Level::Tactical; 2],
        practice: Practice::Full,
        battles: 10_000,
        may_stop_early: false,
        seed: Seed(1),
    };

    /// The same, for a first look.
    pub fn quick(self) -> Self {
        Self { practice: Practice::Quick, battles: self.battles.div_ceil(5), ..self }
    }

    /// For work that needs hundreds of verdicts, which `hard` would take days over.
    pub fn without_hard(self) -> Self {
        if !self.levels.contains(&Level::Hard) {
            return self;
        }
        let levels = self.levels.map(|level| if level == Level::Script { level } else { Level::Tactical });
        Self { levels, seed: self.seed, ..Self::VERDICT }
    }
}

/// A match-up, and how to find its odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial<M = Matchup> {
    pub matchup: M,
    pub sampling: Sampling,
}

impl<M: Playable> Trial<M> {
    pub fn odds(&self, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        self.odds_with(&self.players(progress)?, progress)
    }

    /// The same odds as [`Self::odds`], with what happened in the battles.
    pub fn details(&self, progress: &Progress) -> Result<(PartyOdds, Details), Cancelled> {
        self.details_with(&self.players(progress)?, progress)
    }

    pub fn players(&self, progress: &Progress) -> Result<M::Players, Cancelled> {
        self.matchup.players(self.sampling.levels, self.sampling.practice, progress)
    }

    pub fn odds_with(&self, players: &M::Players, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        Ok(self.odds_of(self.play(players, progress)?, players))
    }

    pub fn details_with(&self, players: &M::Players, progress: &Progress) -> Result<(PartyOdds, Details), Cancelled> {
        let details: Details = self.play(players, progress)?;
        Ok((self.odds_of(details.series, players), details))
    }

    fn play<T: Totals>(&self, players: &M::Players, progress: &Progress) -> Result<T, Cancelled> {
        let Sampling { levels, battles, may_stop_early, seed, .. } = self.sampling;
        let has_pilot = may_stop_early && !levels.contains(&Level::Hard);
        let battles = if has_pilot { self.matchup.affordable(players, battles, progress)? } else { battles };
        self.matchup.play(players, battles, seed, progress)
    }

    pub fn odds_of(&self, series: Series, players: &M::Players) -> PartyOdds {
        let score = series.score(Side::First);
        let range = M::range(players).map(|[low, high]| [low.min(score), high.max(score)]);
        PartyOdds { series, sampling: self.sampling, range, possible: self.matchup.possible() }
    }
}

impl Trial {
    /// The odds once the battle has reached `state`.
    pub fn odds_from(&self, state: State, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        let (players, Sampling { battles, seed, .. }) = (self.players(progress)?, self.sampling);
        Ok(self.odds_of(players.play::<ImaginedLuck, _>(&self.matchup, state, battles, seed, progress)?, &players))
    }

    /// Like [`Self::odds`], but each battle is just the one that could be watched with its own seed.
    pub fn odds_of_real_battles(&self, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        let (players, Sampling { battles, seed, .. }) = (self.players(progress)?, self.sampling);
        let start = self.matchup.start();
        Ok(self.odds_of(players.play::<RealLuck, _>(&self.matchup, start, battles, seed, progress)?, &players))
    }
}

/// Counted battles, and what the rules make certain whatever the count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartyOdds {
    pub series: Series,
    pub sampling: Sampling,
    /// If better play than this may well exist, the first side's scores between which it would come out.
    pub range: Option<[f64; 2]>,
    possible: Possible,
}

impl PartyOdds {
    pub fn win(&self, side: Side) -> Chance {
        self.chance(self.possible.fall[side.other()], self.series.wins[side])
    }

    pub fn draw(&self) -> Chance {
        self.chance(self.possible.draw, self.series.draw)
    }

    pub fn undecided(&self) -> Chance {
        if self.possible.fall == [false; 2] {
            Chance::Certain
        } else {
            self.chance(self.possible.undecided, self.series.undecided)
        }
    }

    fn chance(&self, is_possible: bool, count: u64) -> Chance {
        if is_possible { Chance::counted(count, self.series.battles) } else { Chance::Impossible }
    }
}
