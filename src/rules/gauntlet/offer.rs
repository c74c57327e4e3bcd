//! The three cards before each fight.

use serde::{Deserialize, Serialize};

use super::Draw;
use super::content::Content;
use crate::rules::party::Team;
use crate::rules::{Name, Seed};

const CARDS: usize = 3;
/// More would make a round's orders a chore.
const LARGEST_COMPANY: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CardKind {
    /// A starting company.
    Company,
    Recruit,
    Attack,
    Training,
    TradeOff,
    Rest,
}

impl CardKind {
    pub const REWARDS: [Self; 5] = [Self::Recruit, Self::Attack, Self::Training, Self::TradeOff, Self::Rest];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub kind: CardKind,
    pub name: Name,
    /// The place of the one character that it is about, if it is not about them all.
    pub receiver: Option<usize>,
    /// The company once the card is taken.
    pub company: Team,
}

pub(super) fn starting_companies(content: &Content, seed: Seed) -> Vec<Card> {
    let mut companies: Vec<_> = content.companies.iter().collect();
    Draw::Companies.stream(seed).shuffle(&mut companies);
    let card =
        |team: &Team| Card { kind: CardKind::Company, name: team.name.clone(), receiver: None, company: team.clone() };
    companies.into_iter().take(CARDS).map(card).collect()
}

/// Rewards of three different kinds, for the company that is about to have this fight.
pub(super) fn rewards(content: &Content, seed: Seed, fight: usize, company: &Team) -> Vec<Card> {
    let mut receivers = Draw::Receivers(fight).stream(seed);
    let card = |kind: CardKind| match kind {
        CardKind::Recruit => recruit(content, seed, fight, company),
        _ => reward(content, seed, fight, kind, company, receivers.below(company.characters.len() as u32) as usize),
    };
    let mut cards: Vec<_> = kinds_in_line(seed, fight).into_iter().filter_map(card).take(CARDS).collect();
    cards.sort_by_key(|card| card.kind);
    cards
}

/// The kinds that an offer leaves out are first in line for the next, so none is ever missing twice running.
fn kinds_in_line(seed: Seed, fight: usize) -> [CardKind; 5] {
    let (mut kinds, mut random) = (CardKind::REWARDS, Draw::Kinds.stream(seed));
    random.shuffle(&mut kinds);
    for _ in 0..fight {
        random.shuffle(&mut kinds[..CARDS]);
        kinds.rotate_left(CARDS);
    }
    kinds
}

/// The fight's card in a deck that is shuffled once for the run.
fn dealt<T>(deck: impl Iterator<Item = T>, seed: Seed, kind: CardKind, fight: usize) -> Option<T> {
    let mut deck: Vec<_> = deck.collect();
    Draw::Deck(kind).stream(seed).shuffle(&mut deck);
    let place = fight.checked_rem(deck.len())?;
    deck.into_iter().nth(place)
}

fn recruit(content: &Content, seed: Seed, fight: usize, company: &Team) -> Option<Card> {
    let place = Some(company.characters.len()).filter(|&size| size < LARGEST_COMPANY)?;
    let recruit = dealt(content.recruits.iter(), seed, CardKind::Recruit, fight)?;
    let characters = company.characters.iter().chain([recruit]).cloned().collect::<Vec<_>>().try_into().ok()?;
    let company = Team { name: company.name.clone(), characters };
    Some(Card { kind: CardKind::Recruit, name: recruit.name.clone(), receiver: Some(place), company })
}

/// `None` if it would change nothing, as a rest may not.
fn reward(content: &Content, seed: Seed, fight: usize, kind: CardKind, before: &Team, drawn: usize) -> Option<Card> {
    let reward = dealt(content.rewards.iter().filter(|reward| reward.kind == kind), seed, kind, fight)?;
    let (receiver, mut company) = ((!reward.for_everyone).then_some(drawn), before.clone());
    for (place, character) in company.characters.iter_mut().enumerate() {
        if receiver.is_none_or(|receiver| receiver == place) {
            reward.apply(character);
        }
    }
    (company != *before).then(|| Card { kind, name: reward.name.clone(), receiver, company })
}
