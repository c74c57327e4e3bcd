//! A battle in numbers only: what stays fixed, and what changes from round to round.

use std::cmp::Reverse;
use std::ops;

use serde::{Deserialize, Serialize};

use super::as_rulebook::UnderRulebook;
use super::{
    BaseDamage, BattleSettings, Blow, Character, Element, FlatArmor, Healing, MOST_CHARACTERS, MaxHealth, Speed,
    StartHealth, Team,
};
use crate::rules::rulebook::PackedSlot;
use crate::rules::{Outcome, Percent, ROUND_LIMIT, Side, Stat};

/// A place in a side's line-up, counted from 0. It indexes any `[first, second]` pair of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Slot {
    pub side: Side,
    pub index: usize,
}

impl From<Slot> for PackedSlot {
    fn from(slot: Slot) -> Self {
        Self::new(slot.side, slot.index)
    }
}

impl From<PackedSlot> for Slot {
    fn from(packed: PackedSlot) -> Self {
        Self { side: packed.side(), index: packed.index() }
    }
}

impl<L: ops::Index<usize>> ops::Index<Slot> for [L; 2] {
    type Output = L::Output;

    fn index(&self, slot: Slot) -> &L::Output {
        &self[slot.side][slot.index]
    }
}

impl<L: ops::IndexMut<usize>> ops::IndexMut<Slot> for [L; 2] {
    fn index_mut(&mut self, slot: Slot) -> &mut L::Output {
        &mut self[slot.side][slot.index]
    }
}

/// An attack without its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Move {
    pub element: Element,
    pub damage: BaseDamage,
}

/// A character without its names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Unit {
    pub element: Element,
    pub max_health: MaxHealth,
    pub start_health: StartHealth,
    pub armor: FlatArmor,
    pub dodge: Percent,
    pub crit: Percent,
    pub mitigation: Percent,
    pub healing: Healing,
    pub speed: Speed,
    pub moves: Vec<Move>,
}

impl From<&Character> for Unit {
    fn from(character: &Character) -> Self {
        let Character { element, max_health, armor, dodge, crit, mitigation, healing, speed, .. } = *character;
        let moves =
            character.attacks.iter().map(|attack| Move { element: attack.element, damage: attack.damage }).collect();
        let start_health = character.health_at_start();
        Self { element, max_health, start_health, armor, dodge, crit, mitigation, healing, speed, moves }
    }
}

/// Everything that changes during a battle. Empty places in a line-up have health 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub health: [[u32; MOST_CHARACTERS]; 2],
    /// How many rounds have been played.
    pub rounds: u32,
}

impl State {
    /// A side's living characters, in line-up order.
    pub fn living(&self, side: Side) -> impl Iterator<Item = Slot> + use<> {
        let health = self.health[side];
        (0..MOST_CHARACTERS).filter(move |&index| health[index] > 0).map(move |index| Slot { side, index })
    }

    pub fn has_anyone(&self, side: Side) -> bool {
        self.health[side] != [0; MOST_CHARACTERS]
    }

    /// How the battle has ended, or `None` if another round is due.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of_standing(Side::BOTH.map(|side| self.has_anyone(side)))
            .or((self.rounds >= ROUND_LIMIT).then_some(Outcome::Undecided))
    }
}

/// Everything that stays fixed during a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matchup {
    units: [Vec<Unit>; 2],
    settings: BattleSettings,
    by_speed: Vec<Slot>,
    pub(super) general: UnderRulebook,
}

/// The rest follows from the units and the settings.
impl Serialize for Matchup {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.units, self.settings).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Matchup {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(units, settings)| Self::of_units(units, settings))
    }
}

impl Matchup {
    pub fn new(teams: &[Team; 2], settings: BattleSettings) -> Self {
        Self::of_units(teams.each_ref().map(|team| team.characters.iter().map(Unit::from).collect()), settings)
    }

    pub fn of_units(units: [Vec<Unit>; 2], settings: BattleSettings) -> Self {
        let mut matchup = Self { units, settings, by_speed: Vec::new(), general: UnderRulebook::default() };
        let mut by_speed: Vec<_> = matchup.slots().collect();
        by_speed.sort_by_key(|&slot| Reverse(matchup.unit(slot).speed));
        matchup.by_speed = by_speed;
        matchup
    }

    pub fn settings(&self) -> BattleSettings {
        self.settings
    }

    /// A side's characters, in line-up order.
    pub fn units(&self, side: Side) -> &[Unit] {
        &self.units[side]
    }

    /// The same battle with the sides changed over.
    pub fn swapped(&self) -> Self {
        Self::of_units(Side::BOTH.map(|side| self.units[side.other()].clone()), self.settings)
    }

    pub fn unit(&self, slot: Slot) -> &Unit {
        &self.units[slot]
    }

    /// Every character, the first side's first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let sizes = self.units.each_ref().map(Vec::len);
        Side::BOTH.into_iter().flat_map(move |side| (0..sizes[side]).map(move |index| Slot { side, index }))
    }

    /// Everyone at their start health.
    pub fn start(&self) -> State {
        let mut state = State { health: Default::default(), rounds: 0 };
        for slot in self.slots() {
            state.health[slot] = self.unit(slot).start_health.get();
        }
        state
    }

    /// The percentage of max health that exhaustion will take at the end of the next round.
    pub fn exhaustion_due(&self, state: &State) -> u32 {
        self.settings.exhaustion.percent(state.rounds + 1)
    }

    /// Whether a character may Heal in the next round.
    pub fn can_heal(&self, state: &State, slot: Slot) -> bool {
        self.unit(slot).healing.get() > 0 && self.exhaustion_due(state) == 0
    }

    /// The living characters from fastest to slowest, with ties still in line-up order.
    pub fn by_speed(&self, state: &State) -> impl Iterator<Item = Slot> {
        self.by_speed.iter().copied().filter(|&slot| state.health[slot] > 0)
    }

    /// The attacker's type plays no part: only the attack's does.
    pub fn blow(&self, attacker: Slot, attack: usize, defender: Slot) -> Blow {
        let (attacker, defender) = (self.unit(attacker), self.unit(defender));
        let attack = attacker.moves[attack];
        Blow {
            base: attack.damage,
            effectiveness: attack.element.against(defender.element),
            crit: attacker.crit,
            dodge: defender.dodge,
            mitigation: defender.mitigation,
            armor: defender.armor,
            settings: self.settings.damage,
        }
    }

    /// The attack with the highest expected damage on `defender`, and its blow. On a tie, the first.
    pub fn best_blow(&self, attacker: Slot, defender: Slot) -> (usize, Blow) {
        let attacks = 0..self.unit(attacker).moves.len();
        let best = attacks.min_by_key(|&attack| Reverse(self.blow(attacker, attack, defender).expected())).unwrap_or(0);
        (best, self.blow(attacker, best, defender))
    }

    /// The health that a Heal would restore, stopping at max health.
    pub fn healing(&self, state: &State, healer: Slot, target: Slot) -> u32 {
        self.unit(healer).healing.get().min(self.unit(target).max_health.get().saturating_sub(state.health[target]))
    }

    /// The living character with the lowest share of health; on a tie, the first in the line-up.
    pub fn weakest(&self, state: &State, side: Side) -> Option<Slot> {
        // Shares are compared by cross-multiplying, which is exact.
        let product =
            |slot: Slot, other: Slot| u64::from(state.health[slot]) * u64::from(self.unit(other).max_health.get());
        state.living(side).min_by(|&one, &other| product(one, other).cmp(&product(other, one)))
    }
}
