//! The headings of stats that other games fight with.

use crate::files::sheet::field::{SheetColumn, plain};

const WORDS: &str = "ac acc accuracy agi agility armor armour atk attack block con constitution crit critical damage \
    def defence defense dex dexterity dmg dodge endurance eva evade evasion hit int intelligence luck luk mag magic mana \
    mat matk mdef mdf mp parry penetration pierce power regen res resist resistance resistances shield sp spatk spd \
    spdef speed spirit stamina str strength tohit toughness vit vitality willpower wis wisdom";

/// Whether any word of a heading is a combat stat. A second column of health is only the first at another time.
pub fn is_combat_stat(heading: &str) -> bool {
    let is_health = SheetColumn::headed(heading).is_some_and(|(field, _)| field == SheetColumn::Health);
    let mut spaced = String::new();
    for character in heading.chars() {
        // `magicPower` is two words.
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let mut words = spaced.split(|it: char| !it.is_alphabetic());
    !is_health && words.any(|word| WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
}

pub fn is_armor_class(heading: &str) -> bool {
    // As in "AC (natural)" and "ac/value".
    let stem = plain(heading.split(['(', '/', '.']).next().unwrap_or_default());
    ["ac", "armorclass", "armourclass"].contains(&stem.as_str())
}

/// Only games with ability scores have it.
pub fn is_charisma(heading: &str) -> bool {
    ["cha", "charisma"].contains(&plain(heading).as_str())
}

pub fn is_bonus_to_hit(heading: &str) -> bool {
    ["tohit", "tohitbonus", "hitbonus", "attackbonus", "atkbonus", "attack1tohit", "attack1bonus", "bab"]
        .contains(&plain(heading).as_str())
}

pub fn is_strength(heading: &str) -> bool {
    ["str", "strength"].contains(&plain(heading).as_str())
}
