//! One run of the Adventure. Its [`Setup`] and its [`Step`]s give all the rest.

use std::sync::Arc;

use super::company::{Company, Gain};
use super::content::{Content, StopKind};
use super::map::{self, Band, Place, Stop};
use super::offer::Offer;
use super::{Draw, HEROES};
use crate::rules::gauntlet::{Difficulty, Score};
use crate::rules::rulebook::{Battle, Matchup, Order, PackedSlot, Selection, seeded};
use crate::rules::{Name, Outcome, Scenery, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub seed: Seed,
    pub difficulty: Difficulty,
    /// Places among the content's heroes.
    pub heroes: [usize; HEROES],
}

impl Setup {
    /// With heroes that follow from the seed.
    pub fn drawn(content: &Content, seed: Seed, difficulty: Difficulty) -> Self {
        let mut all: Vec<_> = (0..content.heroes.len()).collect();
        Draw::Heroes.stream(seed).shuffle(&mut all);
        Self { seed, difficulty, heroes: std::array::from_fn(|place| all[place]) }
    }

    /// The run that everyone has on a day, counted from 1 January 1970.
    pub fn of_day(content: &Content, day: u64) -> Self {
        Self::drawn(content, Seed(1_000_000 + day), Difficulty::Standard)
    }
}

/// One decision of the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// To this lane of the next row.
    Go(usize),
    /// The card at this place in the offer.
    Take(usize),
    /// Takes no more cards of the offer.
    Leave,
    Round(Vec<(PackedSlot, Order)>),
    GiveUp,
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub place: Place,
    /// The company is the first side.
    pub battle: Arc<Battle>,
}

impl Fight {
    /// A draw is a defeat: nobody is left to go on.
    pub fn is_won(&self) -> bool {
        self.battle.outcome() == Some(Outcome::First)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Phase<'a> {
    /// One of [`Run::ways`] is to be taken.
    Travelling,
    Choosing(&'a Offer),
    Fighting(&'a Fight),
    Over,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub content: &'static Content,
    pub setup: Setup,
    pub company: Company,
    /// By act, row and lane.
    pub map: Arc<Vec<Vec<Vec<Stop>>>>,
    /// Where the company has been.
    pub path: Vec<Place>,
    /// Only the last can be unfinished or lost.
    pub fights: Vec<Fight>,
    steps: Vec<Step>,
    offer: Option<Offer>,
}

impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        (self.content.edition, self.setup, &self.steps) == (other.content.edition, other.setup, &other.steps)
    }
}

impl Run {
    pub fn new(content: &'static Content, setup: Setup) -> Self {
        let (company, map) = (Company::new(content, &setup.heroes), map::draw(content, setup.seed).into());
        Self { content, setup, company, map, path: Vec::new(), fights: Vec::new(), steps: Vec::new(), offer: None }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn phase(&self) -> Phase<'_> {
        match (self.fights.last(), &self.offer) {
            _ if self.is_given_up() || self.is_cleared() => Phase::Over,
            (Some(fight), _) if fight.battle.outcome().is_none() => Phase::Fighting(fight),
            (Some(fight), _) if !fight.is_won() => Phase::Over,
            (_, Some(offer)) => Phase::Choosing(offer),
            (_, None) => Phase::Travelling,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase(), Phase::Over)
    }

    pub fn is_given_up(&self) -> bool {
        self.steps.last() == Some(&Step::GiveUp)
    }

    pub fn is_cleared(&self) -> bool {
        self.fights.last().is_some_and(|fight| fight.place == self.boss_of(self.map.len() - 1) && fight.is_won())
    }

    pub fn wins(&self) -> usize {
        self.fights.iter().filter(|fight| fight.is_won()).count()
    }

    /// How many fights a run that is cleared has.
    pub fn length(&self) -> usize {
        self.map.iter().flatten().filter(|row| row.iter().all(|stop| stop.band.is_some())).count()
    }

    /// `None` while it goes on.
    pub fn score(&self) -> Option<Score> {
        let names = self.setup.heroes.map(|hero| self.content.heroes[hero].name.as_str());
        let Setup { seed, difficulty, .. } = self.setup;
        let rounds = self.fights.iter().filter(|it| it.is_won()).map(|it| it.battle.rounds.len()).sum();
        let (edition, company) = (Some(self.content.edition), Name::fitted(&names.join(", ")));
        self.is_over().then(|| Score { edition, seed, difficulty, company, wins: self.wins(), rounds })
    }

    pub fn stop(&self, place: Place) -> &Stop {
        &self.map[place.act][place.row][place.lane]
    }

    pub fn boss_of(&self, act: usize) -> Place {
        Place { act, row: self.map[act].len() - 1, lane: 0 }
    }

    /// The first boss that has yet to be met.
    pub fn next_boss(&self) -> Option<Band> {
        self.stop(self.boss_of(self.ways().first()?.act)).band
    }

    /// The act that the company is in, or is about to enter.
    pub fn act(&self) -> usize {
        let ahead = self.ways().first().copied().filter(|_| matches!(self.phase(), Phase::Travelling));
        ahead.or(self.path.last().copied()).map_or(0, |place| place.act)
    }

    pub fn scenery(&self) -> Scenery {
        self.content.acts[self.act()].scenery
    }

    /// The stops that the latest one leads to.
    pub fn ways(&self) -> Vec<Place> {
        self.ways_from(self.path.last().copied())
    }

    /// The stops that follow a place, or with `None` those that a run begins with.
    pub fn ways_from(&self, from: Option<Place>) -> Vec<Place> {
        let entrances = |act: usize| {
            (0..self.map.get(act).map_or(0, |rows| rows[0].len())).map(move |lane| Place { act, row: 0, lane })
        };
        match from {
            None => entrances(0).collect(),
            Some(from) if from == self.boss_of(from.act) => entrances(from.act + 1).collect(),
            Some(from) => {
                self.stop(from).leads_to.iter().map(|&lane| Place { row: from.row + 1, lane, ..from }).collect()
            }
        }
    }

    /// A company against a band, on this run's difficulty.
    pub fn selection(&self, company: &Company, band: Band) -> Selection {
        let line_ups = [company.line_up(self.content), band.line_up(self.content, self.setup.difficulty)];
        Selection { book: self.content.book.clone(), line_ups }
    }

    /// Takes a step. Returns `false`, and changes nothing, if it cannot be taken now.
    pub fn step(&mut self, step: Step) -> bool {
        let is_taken = match (&step, self.phase()) {
            (_, Phase::Over) => false,
            (Step::GiveUp, _) => true,
            (&Step::Go(lane), Phase::Travelling) => self.go(lane),
            (&Step::Take(place), Phase::Choosing(_)) => self.take(place),
            (Step::Leave, Phase::Choosing(_)) => self.offer.take().is_some(),
            (Step::Round(given), Phase::Fighting(_)) => self.fight(given),
            _ => false,
        };
        self.steps.extend(is_taken.then_some(step));
        is_taken
    }

    fn go(&mut self, lane: usize) -> bool {
        let Some(place) = self.ways().into_iter().find(|place| place.lane == lane) else { return false };
        self.path.push(place);
        match self.stop(place).band {
            Some(band) => {
                // The luck of a fight is fixed from the start, so that leaving and coming back cannot change it.
                let seed = Seed(Draw::Battle(place).stream(self.setup.seed).word() % 1_000_000_000);
                let matchup = Matchup::of_accepted(&self.content.book, self.selection(&self.company, band).teams());
                self.fights.push(Fight { place, battle: seeded::begin(matchup.into(), seed).into() });
            }
            None => self.make_offer(place),
        }
        true
    }

    fn make_offer(&mut self, place: Place) {
        let (content, &Stop { kind, event, .. }) = (self.content, self.stop(place));
        let usual = || event.map_or_else(|| &content.offers[&kind], |event| &content.events[event]);
        let rule = content.rows[place.row].offer.as_ref().unwrap_or_else(usual);
        self.company.gain(content, Gain::Gold(rule.gold));
        self.company.gain(content, Gain::Health(rule.health));
        self.offer = Some(Offer::deal(content, kind, rule, &self.company, Draw::Offer(place).stream(self.setup.seed)));
    }

    fn take(&mut self, place: usize) -> bool {
        let card = self.offer.as_mut().and_then(|offer| offer.cards.get_mut(place));
        let Some(card) = card.filter(|card| card.can_be_taken_by(&self.company)) else { return false };
        (self.company, card.is_taken) = (card.applied_to(self.content, &self.company), true);
        self.offer.take_if(|offer| offer.kind != StopKind::Shop);
        true
    }

    fn fight(&mut self, given: &[(PackedSlot, Order)]) -> bool {
        let Some(fight) = self.fights.last_mut() else { return false };
        let seed = fight.battle.seed.unwrap_or(self.setup.seed);
        if !seeded::play_given(Arc::make_mut(&mut fight.battle), seed, given) {
            return false;
        }
        let (place, is_won) = (fight.place, fight.is_won());
        if fight.battle.outcome().is_some() {
            self.company.come_back_from(self.content, &fight.battle, is_won);
        }
        if is_won && !self.is_cleared() {
            self.make_offer(place);
        }
        true
    }
}
