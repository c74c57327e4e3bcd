//! A battle in numbers only: what stays fixed, and what changes from round to round.

use std::{fmt, ops, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{BaseDamage, Blow, Character, Element, Healing, MOST_CHARACTERS, MaxHealth, Speed, Team};
use crate::rules::{InputError, Outcome, Percent, ROUND_LIMIT, Side, Stat, stat::stat};

stat! {
    /// The first round of exhaustion.
    ExhaustionRound, "The exhaustion round", 1..=10_000
}

/// When exhaustion starts, if it does. Parses from a round or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exhaustion(pub Option<ExhaustionRound>);

impl Exhaustion {
    /// The percentage of max health lost at the end of `round`: 5, 10, 15 and so on. 0 before it starts.
    pub fn percent(self, round: u32) -> u32 {
        self.0.map_or(0, |start| 5 * (round + 1).saturating_sub(start.get()))
    }
}

impl Default for Exhaustion {
    fn default() -> Self {
        Self(Some(ExhaustionRound(31)))
    }
}

impl FromStr for Exhaustion {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("off") {
            return Ok(Self(None));
        }
        let refuse = |_| InputError::new("Exhaustion", "a round from 1 to 10,000, or off", text);
        text.parse().map(|round| Self(Some(round))).map_err(refuse)
    }
}

impl fmt::Display for Exhaustion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(round) => round.fmt(f),
            None => f.write_str("off"),
        }
    }
}

/// A place in a side's line-up, counted from 0. It indexes any `[first, second]` pair of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Component))]
pub struct Slot {
    pub side: Side,
    pub index: usize,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub element: Element,
    pub damage: BaseDamage,
}

/// A character without its names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub element: Element,
    pub max_health: MaxHealth,
    pub dodge: Percent,
    pub crit: Percent,
    pub mitigation: Percent,
    pub healing: Healing,
    pub speed: Speed,
    pub moves: Vec<Move>,
}

impl From<&Character> for Unit {
    fn from(character: &Character) -> Self {
        let Character { element, max_health, dodge, crit, mitigation, healing, speed, .. } = *character;
        let moves =
            character.attacks.iter().map(|attack| Move { element: attack.element, damage: attack.damage }).collect();
        Self { element, max_health, dodge, crit, mitigation, healing, speed, moves }
    }
}

/// Everything that changes during a battle. Empty places in a line-up have health 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    exhaustion: Exhaustion,
    by_speed: Vec<Slot>,
}

impl Matchup {
    pub fn new(teams: &[Team; 2], exhaustion: Exhaustion) -> Self {
        Self::of_units(teams.each_ref().map(|team| team.characters.iter().map(Unit::from).collect()), exhaustion)
    }

    pub fn of_units(units: [Vec<Unit>; 2], exhaustion: Exhaustion) -> Self {
        let mut matchup = Self { units, exhaustion, by_speed: Vec::new() };
        let mut by_speed: Vec<_> = matchup.slots().collect();
        by_speed.sort_by_key(|&slot| std::cmp::Reverse(matchup.unit(slot).speed));
        matchup.by_speed = by_speed;
        matchup
    }

    pub fn unit(&self, slot: Slot) -> &Unit {
        &self.units[slot]
    }

    /// Every character, the first side's first.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let sizes = self.units.each_ref().map(Vec::len);
        Side::BOTH.into_iter().flat_map(move |side| (0..sizes[side]).map(move |index| Slot { side, index }))
    }

    /// Everyone at full health.
    pub fn start(&self) -> State {
        let mut state = State { health: Default::default(), rounds: 0 };
        for slot in self.slots() {
            state.health[slot] = self.unit(slot).max_health.get();
        }
        state
    }

    /// The percentage of max health that exhaustion will take at the end of the next round.
    pub fn exhaustion_due(&self, state: &State) -> u32 {
        self.exhaustion.percent(state.rounds + 1)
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
        }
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
