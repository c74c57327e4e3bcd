//! Who fights: a party, and the groups that it meets in turn.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::attack::Adds;
use super::fighter::Fighter;
use super::state::MeleeState;
use super::troop::Troop;
use crate::rules::house_rules::{HouseRule, HouseRules};
use crate::rules::input::sized;
use crate::rules::stat::stat;
use crate::rules::{InputError, Outcome, Side};

stat! {
    /// How many there are of one fighter.
    Copies, "The number of copies", 1..=12
}

/// One to twelve fighters, in line-up order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group(#[serde(deserialize_with = "sized::<_, _, 1, { Group::MOST }>")] Vec<Fighter>);

impl Group {
    /// The most fighters in a group.
    pub(crate) const MOST: usize = Troop::MOST;

    /// Checks the number of fighters.
    pub fn new(fighters: Vec<Fighter>) -> Result<Self, InputError> {
        Self::check_size(fighters.len()).map(|()| Self(fighters))
    }

    pub(crate) fn check_size(size: usize) -> Result<(), InputError> {
        if (1..=Self::MOST).contains(&size) {
            return Ok(());
        }
        Err(InputError::new("The number of fighters on a side", format!("1 to {}", Self::MOST), &size.to_string()))
    }

    /// So many of each of these.
    pub(crate) fn of_kinds(kinds: impl IntoIterator<Item = (usize, Fighter)>) -> Result<Self, InputError> {
        Self::new(kinds.into_iter().flat_map(|(copies, fighter)| vec![fighter; copies]).collect())
    }

    /// Each run of identical fighters, with its length.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (usize, &Fighter)> {
        self.0.chunk_by(|one, other| one == other).map(|run| (run.len(), &run[0]))
    }

    pub(crate) fn troop(&self) -> Troop {
        Troop::of(self.0.iter().map(|fighter| fighter.stats))
    }
}

impl From<Fighter> for Group {
    fn from(fighter: Fighter) -> Self {
        Self(vec![fighter])
    }
}

impl Deref for Group {
    type Target = [Fighter];

    fn deref(&self) -> &[Fighter] {
        &self.0
    }
}

/// A party, the groups that it fights one after another with its wounds carried over, and the house rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    /// The party, then one group or more.
    #[serde(deserialize_with = "sized::<_, _, 2, { Encounter::MOST_FIGHTS + 1 }>")]
    groups: Vec<Group>,
    /// The house rules in force.
    pub rules: HouseRules,
}

impl Encounter {
    /// The most fights in a row.
    pub(crate) const MOST_FIGHTS: usize = 10;

    /// One fight.
    pub fn new(party: Group, enemies: Group, rules: HouseRules) -> Self {
        Self { groups: vec![party, enemies], rules }
    }

    /// This encounter with another fight after its last. There can be ten in all.
    pub fn then(mut self, enemies: Group) -> Result<Self, InputError> {
        self.groups.push(enemies);
        Self::of_groups(self.groups, self.rules)
    }

    /// One fighter against another.
    pub(crate) fn pair([first, second]: [Fighter; 2], rules: HouseRules) -> Self {
        Self::new(first.into(), second.into(), rules)
    }

    /// The party, then its enemies.
    pub(crate) fn of_groups(groups: Vec<Group>, rules: HouseRules) -> Result<Self, InputError> {
        let fights = groups.len().saturating_sub(1);
        if (1..=Self::MOST_FIGHTS).contains(&fights) {
            return Ok(Self { groups, rules });
        }
        Err(InputError::new("The number of fights", format!("1 to {}", Self::MOST_FIGHTS), &fights.to_string()))
    }

    /// The first side of every fight.
    pub fn party(&self) -> &Group {
        &self.groups[0]
    }

    /// The second side of each fight.
    pub fn enemies(&self) -> &[Group] {
        &self.groups[1..]
    }

    /// The party, then its enemies.
    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The party can be replaced, and so can each group of enemies.
    pub(crate) fn groups_mut(&mut self) -> &mut [Group] {
        &mut self.groups
    }

    /// The place among [`Self::groups`] of a side in a fight.
    pub(crate) fn group_of(side: Side, fight: usize) -> usize {
        [0, fight + 1][side]
    }

    /// The two fighters, if there are no others.
    pub(crate) fn as_pair(&self) -> Option<[&Fighter; 2]> {
        match &self.groups[..] {
            [first, second] if first.len() + second.len() == 2 => Some([&first[0], &second[0]]),
            _ => None,
        }
    }

    /// Whether it is one plain fighter against another.
    pub(crate) fn is_plain_duel(&self) -> bool {
        self.as_pair().is_some_and(|pair| pair.iter().all(|fighter| fighter.stats.adds == Adds::Plain))
    }

    pub(crate) fn has_monsters(&self) -> bool {
        self.groups.iter().flat_map(|group| group.iter()).any(|fighter| fighter.stats.adds == Adds::Monster)
    }

    /// The house rules, less any that has nobody to apply to.
    pub(crate) fn rules_that_matter(&self) -> HouseRules {
        if self.has_monsters() { self.rules } else { self.rules.without(HouseRule::ShrinkingDice) }
    }

    /// The first fight, before its first round.
    pub fn start(&self) -> MeleeState {
        MeleeState::new([self.party().troop(), self.groups[1].troop()], self.rules)
    }

    /// Where the encounter goes on from: `state` itself, or the next fight if that one has been won.
    pub fn carry_on(&self, state: &MeleeState) -> MeleeState {
        match self.enemies().get(state.fight.saturating_add(1)) {
            Some(next) if state.outcome() == Some(Outcome::First) => {
                state.next_fight(&self.party().troop(), &next.troop())
            }
            _ => *state,
        }
    }
}
