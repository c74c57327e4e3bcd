//! Whole runs played by the computer, which is how the Gauntlet is tuned.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::ENEMY;
use super::choice::best_card;
use crate::analysis::computer::{self, Level};
use crate::analysis::{Cancelled, Progress};
use crate::rules::Seed;
use crate::rules::gauntlet::{CardKind, Content, Difficulty, FIGHTS, Phase, Run};
use crate::rules::splitmix;

/// The runs to play.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub runs: u32,
    pub level: Level,
    pub difficulty: Difficulty,
    /// The first run's own, and the source of the others'.
    pub seed: Seed,
}

/// How often something came up, and how often it went well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub tries: u64,
    pub successes: u64,
}

impl Count {
    pub(super) fn note(&mut self, is_success: bool) {
        self.tries += 1;
        self.successes += u64::from(is_success);
    }
}

impl std::ops::Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { tries: self.tries + other.tries, successes: self.successes + other.successes }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Runs, and those that were cleared.
    pub runs: Count,
    pub lost_at: [u64; FIGHTS],
    /// The same as `runs`, by starting company.
    pub companies: BTreeMap<String, Count>,
    /// Cards offered, and those that were taken.
    pub rewards: BTreeMap<CardKind, Count>,
    pub battles: u64,
    pub rounds: u64,
}

/// What the totals need of one run.
struct Summary {
    company: String,
    wins: usize,
    battles: usize,
    rounds: usize,
    /// Each reward on offer, and whether it was taken.
    rewards: Vec<(CardKind, bool)>,
}

impl Series {
    /// Plays each run from its own seed, on either road.
    pub(super) fn each<T: Send>(
        self,
        progress: &Progress,
        play_one: impl Fn(Seed, &Progress) -> Result<T, Cancelled> + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        progress.expect(self.runs.into());
        let play = |index: u32| {
            let seed = if index == 0 { self.seed } else { self.seed.nth((FIGHTS as u32 + index).into()) };
            play_one(seed, &progress.uncounted()).inspect(|_| progress.advance(1))
        };
        (0..self.runs).into_par_iter().map(play).collect()
    }

    /// On the Classic road.
    pub fn play(self, content: &Content, progress: &Progress) -> Result<Totals, Cancelled> {
        let summaries = self.each(progress, |seed, progress| self.play_one(content, seed, progress))?;
        let mut totals = Totals::default();
        summaries.into_iter().for_each(|summary| totals.add(summary));
        Ok(totals)
    }

    fn play_one(self, content: &Content, seed: Seed, progress: &Progress) -> Result<Summary, Cancelled> {
        let (mut run, mut rewards) = (Run::new(content, seed, self.difficulty), Vec::new());
        loop {
            match run.phase() {
                Phase::Choosing(cards) => {
                    let taken = choose(content, &run, self.level, progress)?;
                    let offered = cards.iter().enumerate().filter(|(_, card)| card.kind != CardKind::Company);
                    rewards.extend(offered.map(|(place, card)| (card.kind, place == taken)));
                    run.take(taken);
                }
                Phase::Fighting(_) => fight(content, &mut run, self.level, progress)?,
                Phase::Over => break,
            }
        }
        Ok(Summary {
            company: run.legs.first().map(|leg| leg.card_name.to_string()).unwrap_or_default(),
            wins: run.wins(),
            battles: run.legs.len(),
            rounds: run.legs.iter().map(|leg| leg.battle.rounds.len()).sum(),
            rewards,
        })
    }
}

/// Every level takes its company at random, so that the companies can be compared.
pub(super) fn choose(content: &Content, run: &Run, level: Level, progress: &Progress) -> Result<usize, Cancelled> {
    if level == Level::Easy || run.legs.is_empty() {
        Ok((splitmix::nth(run.seed.0, run.fight() as u64) % run.offer.len() as u64) as usize)
    } else {
        best_card(content, run, progress)
    }
}

/// Plays the battle that is due.
pub(super) fn fight(content: &Content, run: &mut Run, level: Level, progress: &Progress) -> Result<(), Cancelled> {
    if let Phase::Fighting(due) = run.phase() {
        let battle = computer::play(due.teams.clone(), due.settings, [level, ENEMY], run.battle_seed(), progress)?;
        run.record(content, battle);
    }
    Ok(())
}

impl Totals {
    fn add(&mut self, run: Summary) {
        let is_cleared = run.wins == FIGHTS;
        self.runs.note(is_cleared);
        self.companies.entry(run.company).or_default().note(is_cleared);
        if let Some(lost) = self.lost_at.get_mut(run.wins) {
            *lost += 1;
        }
        run.rewards.into_iter().for_each(|(kind, is_taken)| self.rewards.entry(kind).or_default().note(is_taken));
        self.battles += run.battles as u64;
        self.rounds += run.rounds as u64;
    }
}
