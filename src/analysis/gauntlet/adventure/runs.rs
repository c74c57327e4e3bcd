//! Whole runs of the Adventure played by the computer, which is how it is tuned.

use std::collections::BTreeMap;

use super::choice;
use crate::analysis::computer::Level;
use crate::analysis::gauntlet::{Count, Series};
use crate::analysis::rulebook::coach::Advice;
use crate::analysis::rulebook::live::ReadyComputer;
use crate::analysis::rulebook::lookahead::Lookahead;
use crate::analysis::{Cancelled, Progress};
use crate::rules::gauntlet::adventure::{Content, Fight, Gain, Phase, Run, Setup, Step, StopKind};
use crate::rules::rulebook::{Event, PackedSlot};
use crate::rules::{Seed, Side, splitmix};

/// How many futures `tactical`'s orders are compared with `normal`'s in, for each round.
const FUTURES: u64 = 16;

/// The fights against one band, or one kind of band.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BandTotals {
    /// Fights, and those that were lost.
    pub fights: Count,
    pub rounds: u64,
    /// The health that the company went in with, less what it came out with.
    pub wounds: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Runs, and those that were cleared.
    pub runs: Count,
    /// The same, by hero.
    pub heroes: BTreeMap<String, Count>,
    /// By act, kind and name.
    pub bands: BTreeMap<(usize, StopKind, String), BandTotals>,
    /// Cards offered, and those that were taken.
    pub skills: BTreeMap<String, Count>,
    pub relics: BTreeMap<String, Count>,
    /// Fights with a skill or a potion at hand, and those in which it was used.
    pub uses: BTreeMap<String, Count>,
    /// Rounds that `tactical` played, and those in which its orders were clearly better than `normal`'s.
    pub better_rounds: Count,
    /// The fights of each cleared run, and those that the next cleared run had too.
    pub shared_fights: Count,
    /// The bands of the latest run that was cleared.
    last_cleared: Vec<String>,
}

impl BandTotals {
    fn add(self, other: Self) -> Self {
        Self {
            fights: self.fights + other.fights,
            rounds: self.rounds + other.rounds,
            wounds: self.wounds + other.wounds,
        }
    }
}

impl Series {
    /// Each run has three heroes drawn at random, so that the heroes can be compared.
    pub fn play_adventure(self, content: &'static Content, progress: &Progress) -> Result<Totals, Cancelled> {
        let runs = self.each(progress, |seed, progress| self.play_an_adventure(content, seed, progress))?;
        Ok(runs.into_iter().fold(Totals::default(), Totals::add))
    }

    fn play_an_adventure(
        self,
        content: &'static Content,
        seed: Seed,
        progress: &Progress,
    ) -> Result<Totals, Cancelled> {
        let (mut run, mut totals) =
            (Run::new(content, Setup::drawn(content, seed, self.difficulty)), Totals::default());
        loop {
            progress.check()?;
            let at_random = |count: usize| (splitmix::nth(seed.0, run.steps().len() as u64) % count as u64) as usize;
            match run.phase() {
                Phase::Travelling if self.level == Level::Easy => {
                    _ = run.step(Step::Go(run.ways()[at_random(run.ways().len())].lane))
                }
                Phase::Travelling => _ = run.step(choice::way(&run)),
                Phase::Choosing(offer) => {
                    let is_easy = self.level == Level::Easy;
                    let step = if is_easy {
                        Step::Take(at_random(offer.cards.len().max(1)))
                    } else {
                        choice::card(&run, offer)
                    };
                    // A shop's cards are bought one after another, and not in place of one another.
                    for (place, card) in offer.cards.iter().enumerate().filter(|_| offer.kind != StopKind::Shop) {
                        totals.note_offer(content, &card.gains, step == Step::Take(place));
                    }
                    _ = run.step(step) || run.step(Step::Leave);
                }
                Phase::Fighting(_) => self.fight(&mut run, &mut totals, progress)?,
                Phase::Over => break,
            }
        }
        totals.runs.note(run.is_cleared());
        totals.heroes.extend(run.setup.heroes.map(|hero| (content.heroes[hero].name.clone(), totals.runs)));
        run.fights.iter().for_each(|fight| totals.note_fight(&run, fight));
        Ok(totals)
    }

    /// Plays the battle that is due.
    fn fight(self, run: &mut Run, totals: &mut Totals, progress: &Progress) -> Result<(), Cancelled> {
        let Phase::Fighting(Fight { battle, .. }) = run.phase() else { return Ok(()) };
        let (matchup, seed) = (battle.matchup.clone(), battle.seed.unwrap_or(run.setup.seed));
        let [own, normal] = [self.level, Level::Normal]
            .map(|level| ReadyComputer::new(matchup.clone(), [level, Level::Script], progress));
        let (own, normal, lookahead) =
            (own?, normal?, Lookahead::new(&matchup).filter(|_| self.level == Level::Tactical));
        while let Phase::Fighting(Fight { battle, .. }) = run.phase() {
            progress.check()?;
            let orders = own.orders(&battle.state, seed);
            if let Some(lookahead) = &lookahead {
                let pair = [normal.orders(&battle.state, seed), orders];
                totals
                    .better_rounds
                    .note(Advice::comparing(lookahead, &battle.state, pair, Level::Hard, FUTURES).cost() > 0.0);
            }
            _ = run.step(Step::Round(matchup.given(&orders))) || run.step(Step::GiveUp);
        }
        Ok(())
    }
}

impl Totals {
    fn note_offer(&mut self, content: &Content, gains: &[Gain], is_taken: bool) {
        for &gain in gains {
            match gain {
                Gain::Skill { skill, .. } => {
                    self.skills.entry(content.book.skill_names[skill].to_owned()).or_default().note(is_taken)
                }
                Gain::Relic(relic) => self.relics.entry(content.relics[relic].name.clone()).or_default().note(is_taken),
                _ => {}
            }
        }
    }

    fn note_fight(&mut self, run: &Run, fight: &Fight) {
        let (battle, matchup) = (&fight.battle, &fight.battle.matchup);
        let name = matchup.teams[Side::Second].name().to_string();
        self.last_cleared.extend(run.is_cleared().then(|| name.clone()));
        let band = self.bands.entry((fight.place.act, run.stop(fight.place).kind, name)).or_default();
        band.fights.note(!fight.is_won());
        band.rounds += battle.rounds.len() as u64;
        band.wounds +=
            (matchup.health_left(&battle.start, Side::First) - matchup.health_left(&battle.state, Side::First)) as i64;

        let mut used = BTreeMap::<_, bool>::new();
        let name = |actor: PackedSlot, skill| matchup.move_name(actor, skill).to_owned();
        for actor in matchup.everyone.on(Side::First) {
            used.extend((0..matchup.moves(actor).len() as u8).map(|skill| (name(actor, skill), false)));
        }
        for happening in battle.rounds.iter().flat_map(|round| &round.happenings) {
            if let Event::Uses { actor, skill, .. } = happening.event
                && actor.side() == Side::First
            {
                used.insert(name(actor, skill), true);
            }
        }
        used.into_iter().for_each(|(name, is_used)| self.uses.entry(name).or_default().note(is_used));
    }

    /// With the totals of one more run.
    fn add(mut self, run: Self) -> Self {
        let lists = [
            (&mut self.heroes, run.heroes),
            (&mut self.skills, run.skills),
            (&mut self.relics, run.relics),
            (&mut self.uses, run.uses),
        ];
        for (all, more) in lists {
            for (name, count) in more {
                let sum = all.entry(name).or_default();
                *sum = *sum + count;
            }
        }
        for (band, totals) in run.bands {
            let sum = self.bands.entry(band).or_default();
            *sum = sum.add(totals);
        }
        if !run.last_cleared.is_empty() {
            for band in std::mem::replace(&mut self.last_cleared, run.last_cleared) {
                self.shared_fights.note(self.last_cleared.contains(&band));
            }
        }
        Self { runs: self.runs + run.runs, better_rounds: self.better_rounds + run.better_rounds, ..self }
    }

    /// All the fights of one kind.
    pub fn of_kind(&self, kind: StopKind) -> BandTotals {
        self.bands
            .iter()
            .filter(|((_, its, _), _)| *its == kind)
            .map(|(_, &it)| it)
            .fold(BandTotals::default(), BandTotals::add)
    }
}
