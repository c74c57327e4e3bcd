//! One run, from the first card to the last battle.

use std::cmp::Reverse;

use super::content::Content;
use super::offer::{self, Card, CardKind};
use super::road::{self, Difficulty, Foe};
use super::{FIGHTS, Road, reward, settings};
use crate::rules::party::{Battle, Team};
use crate::rules::{Name, Outcome, Seed, Side};

/// It holds its own enemies and cards, so that a saved run outlives a change to the content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: Seed,
    pub difficulty: Difficulty,
    pub road: [Foe; FIGHTS],
    /// Only the last can be unfinished or lost.
    pub legs: Vec<Leg>,
    /// Empty unless a card is to be taken now.
    pub offer: Vec<Card>,
    pub is_given_up: bool,
}

/// A card that was taken, and the battle after it. The company is the first side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub card_kind: CardKind,
    pub card_name: Name,
    pub battle: Battle,
}

impl Leg {
    /// A draw is a defeat: nobody is left to go on.
    pub fn is_won(&self) -> bool {
        self.battle.state().outcome() == Some(Outcome::First)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Phase<'a> {
    Choosing(&'a [Card]),
    /// The battle so far.
    Fighting(&'a Battle),
    Over,
}

/// What is remembered of a run that is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// Of the Adventure. `None` on the Classic road.
    pub edition: Option<u32>,
    pub seed: Seed,
    pub difficulty: Difficulty,
    pub company: Name,
    pub wins: usize,
    /// In the battles that were won.
    pub rounds: usize,
}

impl Score {
    pub fn road(&self) -> Road {
        if self.edition.is_some() { Road::Adventure } else { Road::Classic }
    }

    /// Better scores sort first: more wins, and then fewer rounds.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.wins), self.rounds)
    }
}

impl Run {
    pub fn new(content: &Content, seed: Seed, difficulty: Difficulty) -> Self {
        let (road, offer) = (road::draw(content, seed, difficulty), offer::starting_companies(content, seed));
        Self { seed, difficulty, road, legs: Vec::new(), offer, is_given_up: false }
    }

    pub fn phase(&self) -> Phase<'_> {
        match self.legs.last() {
            _ if self.is_given_up => Phase::Over,
            _ if !self.offer.is_empty() => Phase::Choosing(&self.offer),
            Some(leg) if leg.battle.state().outcome().is_none() => Phase::Fighting(&leg.battle),
            _ => Phase::Over,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase(), Phase::Over)
    }

    pub fn wins(&self) -> usize {
        self.legs.iter().filter(|leg| leg.is_won()).count()
    }

    pub fn is_cleared(&self) -> bool {
        self.wins() == FIGHTS
    }

    /// The fight that is next or under way, or else the one that ended the run.
    pub fn fight(&self) -> usize {
        self.wins().min(FIGHTS - 1)
    }

    pub fn foe(&self) -> &Foe {
        &self.road[self.fight()]
    }

    /// The company as it has recovered from its last battle. `None` until there has been one.
    pub fn company(&self) -> Option<Team> {
        let battle = &self.legs.last()?.battle;
        let mut company = battle.teams[Side::First].clone();
        for (character, health) in company.characters.iter_mut().zip(battle.state().health[Side::First]) {
            reward::recover(character, health);
        }
        Some(company)
    }

    /// Takes the card at this place in the offer, if there is one, and begins the next battle.
    pub fn take(&mut self, place: usize) {
        let Phase::Choosing(cards) = self.phase() else { return };
        let Some(card) = cards.get(place).cloned() else { return };
        let teams = [card.company, self.foe().team.clone()];
        let battle = Battle::unfought(teams, settings(), Some(self.battle_seed()));
        self.legs.push(Leg { card_kind: card.kind, card_name: card.name, battle });
        self.offer.clear();
    }

    /// The luck of a fight is fixed from the start, so that leaving and coming back cannot change it.
    pub fn battle_seed(&self) -> Seed {
        self.seed.short_nth(self.fight() as u64)
    }

    /// Takes on the battle under way, as far as it has now been fought. A win brings the next offer.
    pub fn record(&mut self, content: &Content, battle: Battle) {
        let is_fighting = matches!(self.phase(), Phase::Fighting(_));
        let Some(leg) = self.legs.last_mut().filter(|_| is_fighting) else { return };
        leg.battle = battle;
        if leg.is_won()
            && !self.is_cleared()
            && let Some(company) = self.company()
        {
            self.offer = offer::rewards(content, self.seed, self.fight(), &company);
        }
    }

    /// `None` while it goes on, and if no company was ever picked.
    pub fn score(&self) -> Option<Score> {
        let company = self.legs.first().filter(|_| self.is_over())?.card_name.clone();
        let rounds = self.legs.iter().filter(|leg| leg.is_won()).map(|leg| leg.battle.rounds.len()).sum();
        Some(Score { edition: None, seed: self.seed, difficulty: self.difficulty, company, wins: self.wins(), rounds })
    }
}
