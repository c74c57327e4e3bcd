//! One edition of the Adventure. It is all data, in `assets/adventure/`.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use serde::Deserialize;

use crate::rules::Scenery;
use crate::rules::gauntlet::Difficulty;
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::catalogue::Index;

#[derive(Debug)]
pub struct Content {
    /// Counted from 1.
    pub edition: u32,
    pub book: Arc<Rulebook>,
    pub road: RoadRules,
}

impl Deref for Content {
    type Target = RoadRules;

    fn deref(&self) -> &RoadRules {
        &self.road
    }
}

/// `road.toml`, whose comments explain it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadRules {
    pub gold: u32,
    pub potions: Vec<String>,
    pub most_potions: usize,
    pub most_skills: usize,
    pub revival: u32,
    pub heroes: Vec<HeroRule>,
    pub rows: Vec<RowRule>,
    pub trainings: Vec<Training>,
    pub relics: Vec<Relic>,
    pub colors: BTreeMap<String, [u8; 3]>,
    pub difficulties: BTreeMap<Difficulty, DifficultyRule>,
    pub offers: BTreeMap<StopKind, OfferRule>,
    pub events: Vec<OfferRule>,
    pub acts: Vec<Act>,
    pub entrances: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroRule {
    pub name: String,
    /// How many fights of one run must have been won to unlock it.
    pub wins: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StopKind {
    Fight,
    Elite,
    Boss,
    Camp,
    Shop,
    Event,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RowRule {
    pub stops: Vec<StopKind>,
    pub strength: Option<u32>,
    /// In place of the usual one for each kind of stop.
    pub offer: Option<OfferRule>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Training {
    pub name: String,
    pub stat: String,
    pub by: i32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rarity {
    #[default]
    Common,
    Rare,
}

/// A status that every hero holds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relic {
    pub name: String,
    /// Its name in the icon font.
    pub icon: String,
    /// One of the [`RoadRules::colors`].
    pub color: String,
    #[serde(default)]
    pub rarity: Rarity,
    pub needs: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyRule {
    pub strength: u32,
    #[serde(default)]
    pub statuses: Vec<String>,
    pub text: String,
}

/// The picture beside an offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Scene {
    Campfire,
    Stall,
    #[default]
    Chest,
    Shrine,
    Signpost,
}

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OfferRule {
    pub name: String,
    pub text: String,
    pub scene: Scene,
    pub gold: u32,
    pub health: i32,
    /// `None` for all.
    pub count: Option<usize>,
    pub cards: Vec<CardRule>,
}

/// What a card is to have. Which relic, skill, training or potion is drawn when it is dealt.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CardRule {
    pub name: Option<String>,
    pub price: u32,
    pub relic: Option<Rarity>,
    pub skill: bool,
    pub training: bool,
    pub potion: bool,
    pub health: i32,
    pub gold: u32,
}

/// Each list has the rulebook's teams, with their strengths.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub name: String,
    pub scenery: Scenery,
    pub strength: u32,
    pub fights: BTreeMap<String, u32>,
    pub elites: BTreeMap<String, u32>,
    pub bosses: BTreeMap<String, u32>,
}

/// The place of something that the road names, in one of its rulebook's lists.
pub(super) fn place_of(name: &str, names: &Index) -> usize {
    names.find(name).expect("the road names only what its rulebook has")
}

impl Content {
    /// The character of one of the [`RoadRules::heroes`].
    pub fn hero(&self, hero: usize) -> usize {
        place_of(&self.heroes[hero].name, &self.book.character_names)
    }

    /// The status of one of the [`RoadRules::relics`].
    pub fn relic(&self, relic: usize) -> usize {
        place_of(&self.relics[relic].name, &self.book.names.statuses)
    }

    pub fn stat(&self, name: &str) -> usize {
        place_of(name, &self.book.names.stats)
    }

    /// Every character who can be met as an enemy in an act, once.
    pub fn enemies_of(&self, act: &Act) -> Vec<usize> {
        let teams = act.fights.keys().chain(act.elites.keys()).chain(act.bosses.keys());
        let members = teams.flat_map(|name| &self.book.teams[place_of(name, &self.book.team_names)].members);
        members.copied().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}
