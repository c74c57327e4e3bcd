//! The enemies of a run. They depend on the seed and the difficulty, and never on the company.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::content::{Band, Content};
use super::{Draw, FIGHTS};
use crate::rules::party::Team;
use crate::rules::stat::clamped;
use crate::rules::{InputError, Scenery, Seed, Stat, choose};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Gentle,
    #[default]
    Standard,
    Brutal,
    /// These two are only on the Adventure.
    Merciless,
    Mythic,
}

impl Difficulty {
    pub const ALL: [Self; 5] = [Self::Gentle, Self::Standard, Self::Brutal, Self::Merciless, Self::Mythic];
    pub const CLASSIC: [Self; 3] = [Self::Gentle, Self::Standard, Self::Brutal];

    pub fn key(self) -> &'static str {
        match self {
            Self::Gentle => "gentle",
            Self::Standard => "standard",
            Self::Brutal => "brutal",
            Self::Merciless => "merciless",
            Self::Mythic => "mythic",
        }
    }

    /// On the Classic road, the enemies' health, damage and healing, as a percentage of the standard ones.
    pub fn percent(self) -> u32 {
        match self {
            Self::Gentle => 90,
            Self::Standard => 100,
            Self::Brutal | Self::Merciless | Self::Mythic => 108,
        }
    }
}

impl FromStr for Difficulty {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("The difficulty", text, &Self::ALL, Self::key)
    }
}

/// A band as it is met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foe {
    pub team: Team,
    pub problem: String,
    pub scenery: Scenery,
}

impl Foe {
    /// `band` in a fight, with `percent` of the strength that it usually has there.
    pub fn new(content: &Content, band: &Band, fight: usize, percent: u32) -> Self {
        const WHOLE: i64 = 100 * 100;
        let factor = i64::from(content.scale(band, fight)) * i64::from(percent);
        let scaled = |value: u32| (i64::from(value) * factor + WHOLE / 2) / WHOLE;
        let mut team = band.team.clone();
        for character in team.characters.iter_mut() {
            character.max_health = clamped(scaled(character.max_health.get()));
            character.healing = clamped(scaled(character.healing.get()));
            character.attacks.iter_mut().for_each(|attack| attack.damage = clamped(scaled(attack.damage.get())));
        }
        Self { team, problem: band.problem.clone(), scenery: band.scenery }
    }
}

/// A foe for every fight, no two the same.
pub(super) fn draw(content: &Content, seed: Seed, difficulty: Difficulty) -> [Foe; FIGHTS] {
    let mut random = Draw::Road.stream(seed);
    let mut met = Vec::new();
    std::array::from_fn(|fight| {
        let unmet: Vec<_> = content.bands_of(fight).filter(|band| !met.contains(&&band.team.name)).collect();
        let band = unmet[random.below(unmet.len() as u32) as usize];
        met.push(&band.team.name);
        Foe::new(content, band, fight, difficulty.percent())
    })
}
