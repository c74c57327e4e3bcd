//! What a reward does to a character, and what a battle leaves of one.

use serde::Deserialize;

use super::CardKind;
use crate::rules::party::{Attack, Character, Element, StartHealth};
use crate::rules::stat::clamped;
use crate::rules::{Name, Percent, Stat};

/// Any card but a company or a recruit.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reward {
    pub name: Name,
    pub kind: CardKind,
    /// Otherwise it goes to one character, drawn from the seed.
    #[serde(default)]
    pub for_everyone: bool,
    /// An attack with the reward's name. It replaces any of its type.
    learns: Option<NewAttack>,
    #[serde(default)]
    changes: Changes,
    /// A percentage of max health.
    #[serde(default)]
    recovers: i64,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct NewAttack {
    #[serde(rename = "type")]
    element: Element,
    /// Its damage, as a percentage of the character's strongest attack.
    power: i64,
}

/// Health and damage change by a percentage of themselves, and the rest by points.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Changes {
    health: i64,
    damage: i64,
    speed: i64,
    healing: i64,
    armor: i64,
    dodge: i64,
    crit: i64,
    mitigation: i64,
}

/// Rounded halves up.
fn share_of(stat: impl Stat, percent: i64) -> i64 {
    (i64::from(stat.get()) * percent + 50) / 100
}

fn raised<S: Stat>(stat: S, by: i64) -> S {
    clamped(i64::from(stat.get()) + by)
}

fn raised_chance(chance: Percent, points: i64) -> Percent {
    Percent::from_hundredths((i64::from(chance.hundredths()) + 100 * points).max(0) as u32)
}

fn set_health(character: &mut Character, health: i64) {
    character.start_health = clamped::<StartHealth>(health).below(character.max_health).unwrap_or(None);
}

impl Reward {
    pub(super) fn apply(&self, character: &mut Character) {
        let Changes { health, damage, speed, healing, armor, dodge, crit, mitigation } = self.changes;
        let wounds = i64::from(character.max_health.get() - character.health_at_start().get());
        character.max_health = clamped(share_of(character.max_health, 100 + health));
        let recovered = share_of(character.max_health, self.recovers);
        set_health(character, i64::from(character.max_health.get()) - wounds + recovered);

        character.attacks.iter_mut().for_each(|attack| attack.damage = clamped(share_of(attack.damage, 100 + damage)));
        character.speed = raised(character.speed, speed);
        character.healing = raised(character.healing, healing);
        character.armor = raised(character.armor, armor);
        character.dodge = raised_chance(character.dodge, dodge);
        character.crit = raised_chance(character.crit, crit);
        character.mitigation = raised_chance(character.mitigation, mitigation);

        if let Some(NewAttack { element, power }) = self.learns {
            let damage = clamped(share_of(character.attacks[character.strongest_attack()].damage, power));
            // First, so that it is the one that an order starts from.
            let kept = character.attacks.iter().filter(|attack| attack.element != element).cloned();
            let attacks: Vec<_> =
                [Attack { name: self.name.clone(), element, damage }].into_iter().chain(kept).collect();
            character.attacks = attacks.try_into().unwrap_or_else(|_| character.attacks.clone());
        }
    }
}

/// Between fights half of a character's wounds heal, and the fallen get up with a quarter of their health.
pub(super) fn recover(character: &mut Character, health_left: u32) {
    let most = character.max_health.get();
    let health = if health_left == 0 { most.div_ceil(4) } else { (health_left + most).div_ceil(2) };
    set_health(character, health.into());
}
