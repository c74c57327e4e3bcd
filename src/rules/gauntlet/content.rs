//! What runs are drawn from. It is all data, in `assets/gauntlet/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::reward::Reward;
use crate::rules::Scenery;
use crate::rules::party::{Character, Team};

#[derive(Clone, Debug)]
pub struct Content {
    pub companies: Vec<Team>,
    pub recruits: Vec<Character>,
    pub rewards: Vec<Reward>,
    pub bands: Vec<Band>,
    /// For a band's name and each of its fights, the percentage that its health, damage and healing are scaled to.
    pub scales: BTreeMap<String, BTreeMap<usize, u32>>,
}

/// Enemies with a theme, before they are scaled.
#[derive(Clone, Debug, Deserialize)]
pub struct Band {
    #[serde(flatten)]
    pub team: Team,
    /// The problem that it poses, in a sentence.
    pub problem: String,
    pub scenery: Scenery,
    /// The fights that it can be met in, counted from 1.
    pub fights: Vec<usize>,
}

impl Content {
    /// The bands that can be met in a fight.
    pub fn bands_of(&self, fight: usize) -> impl Iterator<Item = &Band> {
        self.bands.iter().filter(move |band| band.fights.contains(&(fight + 1)))
    }

    /// A band that has not been scaled yet fights as it is written.
    pub fn scale(&self, band: &Band, fight: usize) -> u32 {
        self.scales.get(band.team.name.as_str()).and_then(|scales| scales.get(&(fight + 1))).copied().unwrap_or(100)
    }
}
