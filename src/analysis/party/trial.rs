//! The odds of a party battle, by playing it many times.

use super::details::Details;
use super::players::Players;
use super::series::{Series, Totals};
use crate::analysis::computer::Level;
use crate::analysis::fast_party::{FastLuck, ImaginedLuck, RealLuck};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Progress};
use crate::rules::party::{Matchup, Slot, State};
use crate::rules::{Seed, Side};

/// Who plays, and how many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub levels: [Level; 2],
    pub practice: Practice,
    pub battles: u32,
    pub seed: Seed,
}

impl Sampling {
    /// Good play on both sides, to ±1 point.
    pub const VERDICT: Self =
        Self { levels: [Level::Tactical; 2], practice: Practice::Full, battles: 10_000, seed: Seed(1) };

    /// The same, for a first look.
    pub fn quick(self) -> Self {
        Self { practice: Practice::Quick, battles: self.battles.div_ceil(5), ..self }
    }

    /// For work that needs hundreds of verdicts, which `hard` would take days over.
    pub fn without_hard(self) -> Self {
        if self.levels.contains(&Level::Hard) { Self { seed: self.seed, ..Self::VERDICT } } else { self }
    }
}

/// A match-up, and how to find its odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub matchup: Matchup,
    pub sampling: Sampling,
}

impl Trial {
    pub fn odds(&self, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        self.odds_from(self.matchup.start(), progress)
    }

    /// The odds once the battle has reached `state`.
    pub fn odds_from(&self, state: State, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        Ok(self.odds_of(self.play::<ImaginedLuck, _>(state, progress)?))
    }

    /// Like [`Self::odds`], but each battle is just the one that could be watched with its own seed.
    pub fn odds_of_real_battles(&self, progress: &Progress) -> Result<PartyOdds, Cancelled> {
        Ok(self.odds_of(self.play::<RealLuck, _>(self.matchup.start(), progress)?))
    }

    /// The same odds as [`Self::odds`], with what happened in the battles.
    pub fn details(&self, progress: &Progress) -> Result<(PartyOdds, Details), Cancelled> {
        let details: Details = self.play::<ImaginedLuck, _>(self.matchup.start(), progress)?;
        Ok((self.odds_of(details.series), details))
    }

    pub(super) fn players(&self, progress: &Progress) -> Result<Players, Cancelled> {
        Players::prepare(&self.matchup, self.sampling.levels, self.sampling.practice, progress)
    }

    fn play<Luck: FastLuck, T: Totals>(&self, start: State, progress: &Progress) -> Result<T, Cancelled> {
        let Sampling { battles, seed, .. } = self.sampling;
        self.players(progress)?.play::<Luck, T>(&self.matchup, start, battles, seed, progress)
    }

    fn odds_of(&self, series: Series) -> PartyOdds {
        let (matchup, start) = (&self.matchup, self.matchup.start());
        let exhaustion = matchup.settings().exhaustion;
        let can_be_hurt = |target: Slot| {
            start.living(target.side.other()).any(|actor| matchup.best_blow(actor, target).1.expected() > 0)
        };
        PartyOdds {
            series,
            sampling: self.sampling,
            can_fall: Side::BOTH.map(|side| exhaustion.0.is_some() || start.living(side).all(can_be_hurt)),
            can_draw: exhaustion.0.is_some(),
            can_last_forever: !exhaustion.ends_every_battle(),
        }
    }
}

/// Counted battles, and what the rules make certain whatever the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartyOdds {
    pub series: Series,
    pub sampling: Sampling,
    can_fall: [bool; 2],
    can_draw: bool,
    can_last_forever: bool,
}

impl PartyOdds {
    pub fn win(&self, side: Side) -> Chance {
        self.chance(self.can_fall[side.other()], self.series.wins[side])
    }

    pub fn draw(&self) -> Chance {
        self.chance(self.can_draw, self.series.draw)
    }

    pub fn undecided(&self) -> Chance {
        if self.can_fall == [false; 2] {
            Chance::Certain
        } else {
            self.chance(self.can_last_forever, self.series.undecided)
        }
    }

    fn chance(&self, is_possible: bool, count: u64) -> Chance {
        if is_possible { Chance::counted(count, self.series.battles) } else { Chance::Impossible }
    }
}
