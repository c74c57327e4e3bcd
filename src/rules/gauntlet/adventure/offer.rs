//! The cards of a reward, a camp, a shop or an event.

use super::company::{Company, Gain};
use super::content::{CardRule, Content, OfferRule, StopKind, place_of};
use crate::rules::Stream;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// What it is called, if that is not what it gives.
    pub name: Option<&'static str>,
    pub price: u32,
    /// The chief one first.
    pub gains: Vec<Gain>,
    /// Only a shop has any that are.
    pub is_taken: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kind: StopKind,
    pub rule: &'static OfferRule,
    pub cards: Vec<Card>,
}

impl Card {
    pub fn can_be_taken_by(&self, company: &Company) -> bool {
        !self.is_taken && self.price <= company.gold
    }

    /// The company once it has paid for this, and taken it.
    pub fn applied_to(&self, content: &Content, company: &Company) -> Company {
        let mut company = Company { gold: company.gold.saturating_sub(self.price), ..company.clone() };
        self.gains.iter().for_each(|&gain| company.gain(content, gain));
        company
    }
}

impl Offer {
    pub(super) fn deal(
        content: &Content,
        kind: StopKind,
        rule: &'static OfferRule,
        company: &Company,
        random: Stream,
    ) -> Self {
        let mut dealer = Dealer { content, company, random, dealt: Vec::new() };
        let cards = rule.cards.iter().filter_map(|card| dealer.card(card)).take(rule.count.unwrap_or(usize::MAX));
        Self { kind, rule, cards: cards.collect() }
    }
}

struct Dealer<'a> {
    content: &'a Content,
    company: &'a Company,
    random: Stream,
    /// No two cards of an offer give the same.
    dealt: Vec<Gain>,
}

impl Dealer<'_> {
    /// `None` if there is nothing left of something that it is to have.
    fn card(&mut self, rule: &'static CardRule) -> Option<Card> {
        let (content, company, mut gains) = (self.content, self.company, Vec::new());
        let heroes = || company.heroes.iter().enumerate();
        if let Some(rarity) = rule.relic {
            let can_give = |name: &String| company.can_give(content, place_of(name, &content.book.names.statuses));
            let is_of_use = |&relic: &usize| {
                let rule = &content.relics[relic];
                rule.rarity == rarity && !company.relics.contains(&relic) && rule.needs.as_ref().is_none_or(can_give)
            };
            gains.push(self.one_of((0..content.relics.len()).filter(is_of_use).map(Gain::Relic))?);
        }
        if rule.skill {
            let of_hero = |(hero, it): (usize, &super::Hero)| {
                it.can_learn(content).into_iter().map(move |skill| Gain::Skill { hero, skill })
            };
            gains.push(self.one_of(heroes().flat_map(of_hero))?);
        }
        if rule.training {
            let of_hero =
                |(hero, _)| (0..content.trainings.len()).map(move |training| Gain::Training { hero, training });
            gains.push(self.one_of(heroes().flat_map(of_hero))?);
        }
        if rule.potion {
            let kinds = content.potions.iter().filter(|_| company.potions.len() < content.most_potions);
            gains.push(self.one_of(kinds.map(|name| Gain::Potion(place_of(name, &content.book.skill_names))))?);
        }
        gains.extend((rule.gold > 0).then_some(Gain::Gold(rule.gold)));
        gains.extend((rule.health != 0).then_some(Gain::Health(rule.health)));
        Some(Card { name: rule.name.as_deref(), price: rule.price, gains, is_taken: false })
    }

    fn one_of(&mut self, gains: impl Iterator<Item = Gain>) -> Option<Gain> {
        let fresh: Vec<_> = gains.filter(|gain| !self.dealt.contains(gain)).collect();
        let gain = *fresh.get(self.random.below(fresh.len().max(1) as u32) as usize)?;
        Some(*self.dealt.push_mut(gain))
    }
}
