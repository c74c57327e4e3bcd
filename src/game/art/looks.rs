//! What skills and types look like, read from `assets/looks.json`.

use std::sync::LazyLock;

use bevy_egui::egui::Color32;
use serde::{Deserialize, Deserializer, de::Error};

use super::{Prop, rig};
use crate::game::palette;
use crate::rules::Figure;
use crate::rules::party::Element;
use crate::rules::rulebook::{Does, Look, Matchup, PackedSlot};

/// How a skill gets to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    /// The user goes there, and leaves a mark.
    Close,
    /// In an arc.
    Thrown,
    Shot,
    /// It strikes down from the sky.
    Above,
    /// It drifts up, or down, around the target.
    Rising,
    Sinking,
}

/// How one [`Look`] is drawn.
#[derive(Clone, Copy, Deserialize)]
pub struct Style {
    pub look: Look,
    pub delivery: Delivery,
    pub prop: Prop,
    pub count: usize,
    pub size: f32,
    /// What flies off when it lands.
    pub debris: Option<Prop>,
    pub icon: Icon,
    color: Option<Hex>,
    /// Those that give a skill this look, in its name or its type's.
    words: &'static str,
}

impl Style {
    pub fn color(&self) -> Color32 {
        self.color.map_or(palette::FLASH, |hex| hex.0)
    }
}

/// A character of the icon font. It is written by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub fn named(name: &str) -> Option<Self> {
        egui_phosphor::regular::ICONS.iter().find(|(known, _)| *known == name).map(|&(_, icon)| Self(icon))
    }
}

impl<'de> Deserialize<'de> for Icon {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = <&str>::deserialize(deserializer)?;
        Self::named(name).ok_or_else(|| D::Error::custom(format!("there is no icon {name}")))
    }
}

#[derive(Clone, Copy)]
struct Hex(Color32);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Color32::from_hex(<&str>::deserialize(deserializer)?).map(Self).map_err(|_| D::Error::custom("not a colour"))
    }
}

#[derive(Deserialize)]
struct KnownType {
    words: &'static str,
    color: Hex,
    icon: Icon,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'static")]
struct Looks {
    skills: Vec<Style>,
    types: Vec<KnownType>,
    other_colors: Vec<Hex>,
    other_icons: Vec<Icon>,
}

static LOOKS: LazyLock<Looks> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/looks.json")).expect("the built-in looks are valid")
});

fn mentions(name: &str, words: &str) -> bool {
    name.split(|letter: char| !letter.is_alphabetic())
        .any(|word| words.split_whitespace().any(|known| known.eq_ignore_ascii_case(word)))
}

/// The sign of a type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Badge {
    pub icon: Icon,
    pub color: Color32,
    /// Classic's three have a picture, to be shown in place of the icon where that can be done.
    pub prop: Option<Prop>,
}

/// The badge of any type. One with an unknown name gets a shape and a colour that follow from its letters.
pub fn of_type(name: &str) -> Badge {
    use egui_phosphor::regular as icon;
    let classic = |icon, prop| Badge { icon: Icon(icon), color: palette::FLASH, prop: Some(prop) };
    match (name.parse(), LOOKS.types.iter().find(|known| mentions(name, known.words))) {
        (Ok(Element::Rock), _) => classic(icon::CUBE, Prop::Rock),
        (Ok(Element::Paper), _) => classic(icon::FILE, Prop::Paper),
        (Ok(Element::Scissors), _) => classic(icon::SCISSORS, Prop::Scissors),
        (_, Some(known)) => Badge { icon: known.icon, color: known.color.0, prop: None },
        (_, None) => {
            let key = name.to_lowercase().bytes().fold(0, |key, byte| (key * 31 + usize::from(byte)) % 1_000_003);
            let Looks { other_icons: icons, other_colors: colors, .. } = &*LOOKS;
            Badge { icon: icons[key % icons.len()], color: colors[key % colors.len()].0, prop: None }
        }
    }
}

/// The look that a skill is given, or else one that follows from what it does, its name, its type or its user.
pub fn of_skill(matchup: &Matchup, actor: PackedSlot, skill: u8) -> Style {
    let chosen = &matchup.moves(actor)[usize::from(skill)];
    let element = chosen.skill.element.map(|element| &matchup.book.names.types[element]);
    let suggested_by = |name: &str| LOOKS.skills.iter().find(|style| mentions(name, style.words)).map(|it| it.look);
    let by_words = || suggested_by(matchup.move_name(actor, skill)).or_else(|| suggested_by(element?));
    let look = chosen.skill.look.unwrap_or_else(|| match (chosen.target.is_hostile(), chosen.does) {
        (_, Does::Heal) => Look::Heal,
        (false, Does::Nothing) => Look::Boost,
        (true, Does::Nothing) => by_words().unwrap_or(Look::Hex),
        _ => by_words().unwrap_or_else(|| usual_look(rig::figure_of_member(matchup, actor))),
    });
    let style = *LOOKS.skills.iter().find(|style| style.look == look).expect("every look has a style");
    Style { color: style.color.or(element.map(|name| Hex(of_type(name).color))), ..style }
}

fn usual_look(figure: Figure) -> Look {
    use Figure::*;
    match figure {
        Archer => Look::Arrow,
        Rat | Wolf | Spider | Bat | Toad | Mimic | Hydra => Look::Bite,
        Dragon | Crab | Ghost | Owl | Ghoul => Look::Claw,
        Golem | Orc | Troll | Priest | Mage | Witch | Lich | Mushroom | Slime => Look::Smash,
        Beetle | Treant | Boar | Kraken => Look::Smash,
        Tome => Look::Paper,
        Wisp => Look::Fire,
        Rogue | Goblin | Wasp | Imp => Look::Stab,
        Barbarian | Knight | Skeleton | Censor | Revenant => Look::Slash,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::art::{Label, raster};

    #[test]
    fn every_look_can_be_drawn() {
        for (word, look) in Look::WORDS {
            let style = LOOKS.skills.iter().find(|style| style.look == look).expect(word);
            assert!(raster::art(&style.prop.into(), 1.0).is_some(), "{word}");
        }
    }

    #[test]
    fn any_type_has_a_badge_of_its_own() {
        let drawn =
            |name| raster::art(&Label::new(of_type(name).icon.0, 20, of_type(name).color).into(), 1.0).unwrap().rgba;
        let badges = ["Fire", "Deep Frost", "Peat", "Brine", "氷"].map(drawn);
        assert!((1..badges.len()).all(|index| !badges[..index].contains(&badges[index])));
        assert_eq!(of_type("PEAT"), of_type("peat"));
    }
}
