//! What a fighter looks like. It has no effect on any battle.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{InputError, choose};

/// The figure that stands for a fighter on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Figure {
    /// Bare-chested, with a long sword.
    Barbarian,
    /// In plate, with an axe and a shield.
    Knight,
    /// A walking heap of stone.
    Golem,
    /// Robed in folded paper, with a staff.
    Mage,
    /// Hooded, with two blades.
    Rogue,
    /// A giant rat.
    Rat,
    /// A collared wolf.
    Wolf,
    /// Small, with large ears and a knife.
    Goblin,
    /// Bones and a notched sabre.
    Skeleton,
    /// Tusked, with a spiked club.
    Orc,
    /// Red and winged.
    Dragon,
    /// Hooded, with a longbow.
    Archer,
    /// In a tall hat, with a swinging censer.
    Priest,
    /// Stooped, with a crooked wand.
    Witch,
    /// Huge and hunched, with an uprooted tree.
    Troll,
    /// A floating shroud.
    Ghost,
    /// A crowned skull in robes.
    Lich,
    /// A walking toadstool.
    Mushroom,
    /// A blot of living ink.
    Slime,
    /// A giant spider.
    Spider,
    /// A giant crab.
    Crab,
    /// A giant bat.
    Bat,
    /// A giant stag beetle.
    Beetle,
    /// A giant wasp.
    Wasp,
    /// A giant toad.
    Toad,
    /// In spectacles, with a pointer.
    Owl,
    /// A flying book with teeth.
    Tome,
    /// A living candle.
    Wisp,
    /// A chest with teeth.
    Mimic,
    /// Hunched, with long claws.
    Ghoul,
    /// Small and horned, with a fork.
    Imp,
    /// A walking oak.
    Treant,
    /// Crowned, and plated with stone.
    Boar,
    /// Clockwork, with huge shears.
    Censor,
    /// Of ink, out of an inkwell.
    Kraken,
    /// An empty suit of armour, with a crown.
    Revenant,
    /// Three heads of bone.
    Hydra,
}

impl Figure {
    /// Every figure.
    pub const ALL: &[Self] = &[
        Self::Barbarian,
        Self::Knight,
        Self::Golem,
        Self::Mage,
        Self::Rogue,
        Self::Rat,
        Self::Wolf,
        Self::Goblin,
        Self::Skeleton,
        Self::Orc,
        Self::Dragon,
        Self::Archer,
        Self::Priest,
        Self::Witch,
        Self::Troll,
        Self::Ghost,
        Self::Lich,
        Self::Mushroom,
        Self::Slime,
        Self::Spider,
        Self::Crab,
        Self::Bat,
        Self::Beetle,
        Self::Wasp,
        Self::Toad,
        Self::Owl,
        Self::Tome,
        Self::Wisp,
        Self::Mimic,
        Self::Ghoul,
        Self::Imp,
        Self::Treant,
        Self::Boar,
        Self::Censor,
        Self::Kraken,
        Self::Revenant,
        Self::Hydra,
    ];

    /// What people call the figure.
    pub fn label(self) -> &'static str {
        match self {
            Self::Barbarian => "Barbarian",
            Self::Knight => "Knight",
            Self::Golem => "Golem",
            Self::Mage => "Mage",
            Self::Rogue => "Rogue",
            Self::Rat => "Rat",
            Self::Wolf => "Wolf",
            Self::Goblin => "Goblin",
            Self::Skeleton => "Skeleton",
            Self::Orc => "Orc",
            Self::Dragon => "Dragon",
            Self::Archer => "Archer",
            Self::Priest => "Priest",
            Self::Witch => "Witch",
            Self::Troll => "Troll",
            Self::Ghost => "Ghost",
            Self::Lich => "Lich",
            Self::Mushroom => "Mushroom",
            Self::Slime => "Slime",
            Self::Spider => "Spider",
            Self::Crab => "Crab",
            Self::Bat => "Bat",
            Self::Beetle => "Beetle",
            Self::Wasp => "Wasp",
            Self::Toad => "Toad",
            Self::Owl => "Owl",
            Self::Tome => "Tome",
            Self::Wisp => "Wisp",
            Self::Mimic => "Mimic",
            Self::Ghoul => "Ghoul",
            Self::Imp => "Imp",
            Self::Treant => "Treant",
            Self::Boar => "Boar",
            Self::Censor => "Censor",
            Self::Kraken => "Kraken",
            Self::Revenant => "Revenant",
            Self::Hydra => "Hydra",
        }
    }

    /// The figure that a name mentions, as "Orc chief" and "Old thief" do. A figure's own label wins over other words.
    pub(crate) fn mentioned_in(name: &str) -> Option<Self> {
        let has =
            |word: &str| name.split(|letter: char| !letter.is_alphabetic()).any(|it| it.eq_ignore_ascii_case(word));
        let labelled = |figures: &[Self]| figures.iter().copied().find(|figure| has(figure.label()));
        let described = || Self::ALL.iter().copied().find(|figure| figure.synonyms().split_whitespace().any(has));
        // The Adventure's figures come last, so that a name that had a figure keeps it.
        let (older, newer) = Self::ALL.split_at(Self::Bat as usize);
        labelled(older).or_else(described).or_else(|| labelled(newer))
    }

    /// Other words for it, between spaces.
    fn synonyms(self) -> &'static str {
        match self {
            Self::Barbarian => "berserker viking gladiator",
            Self::Knight => "paladin crusader cavalier templar",
            Self::Golem => "gargoyle colossus automaton",
            Self::Mage => {
                "wizard sorcerer sorceress warlock magician enchanter enchantress illusionist conjurer archmage"
            }
            Self::Rogue => "thief assassin bandit burglar ninja robber cutpurse brigand",
            Self::Rat => "mouse wererat",
            Self::Wolf => "werewolf warg worg hound hellhound dog",
            Self::Goblin => "hobgoblin kobold gremlin",
            Self::Orc => "ork uruk",
            Self::Dragon => "drake wyrm wyvern",
            Self::Archer => "ranger hunter huntress bowman crossbowman",
            Self::Priest => "cleric priestess healer bishop acolyte friar",
            Self::Witch => "hag crone",
            Self::Troll => "ogre cyclops ettin",
            Self::Ghost => "wraith spectre specter phantom banshee poltergeist",
            Self::Lich => "necromancer",
            Self::Mushroom => "fungus toadstool myconid",
            Self::Slime => "ooze blob jelly",
            Self::Spider => "tarantula",
            Self::Crab => "lobster",
            Self::Skeleton => "skeletal",
            _ => "",
        }
    }

    /// Whether the first version of the saved formats has a word for it.
    pub(crate) fn is_in_format_1(self) -> bool {
        self <= Self::Dragon
    }
}

impl FromStr for Figure {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        choose("Figure", text, Self::ALL, Self::label)
    }
}

impl TryFrom<String> for Figure {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::Figure;

    #[test]
    fn a_name_gets_the_figure_of_a_whole_word_in_it() {
        for (name, figure) in [
            ("Thief", Some(Figure::Rogue)),
            ("Mira the CLERIC", Some(Figure::Priest)),
            ("Ogre #2", Some(Figure::Troll)),
            ("Goblin thief", Some(Figure::Goblin)),
            ("Dogberry, Jr.", None),
        ] {
            assert_eq!(Figure::mentioned_in(name), figure, "{name}");
        }
    }
}
