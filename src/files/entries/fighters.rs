//! Dice fighters and encounters.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::format::items;
use crate::rules::melee::{
    Adds, Armor, Attack, AttackDice, CombatRating, Encounter, Fighter, FixedAdds, Group, HouseRules, Stats,
};
use crate::rules::{Figure, InputError, Name};

/// A plain fighter, in a format that knows no other kind.
#[derive(Serialize, Deserialize)]
pub struct SavedDuellist {
    name: Name,
    cr: CombatRating,
    armor: Armor,
    dice: AttackDice,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    figure: Option<Figure>,
}

impl From<&Fighter> for SavedDuellist {
    fn from(fighter: &Fighter) -> Self {
        let Stats { cr, armor, dice, .. } = fighter.stats;
        Self { name: fighter.name.clone(), cr, armor, dice, figure: fighter.figure }
    }
}

impl From<SavedDuellist> for Fighter {
    fn from(SavedDuellist { name, cr, armor, dice, figure }: SavedDuellist) -> Self {
        Self { name, stats: Stats::new(cr, armor, Attack::Plain(dice)), figure }
    }
}

/// A fighter of any kind.
#[derive(Serialize, Deserialize)]
pub struct SavedFighter {
    name: Name,
    cr: CombatRating,
    armor: Armor,
    /// Always written. A monster's follow from its rating, so another program may leave them out.
    dice: Option<AttackDice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    adds: Option<FixedAdds>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    monster: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<Figure>,
}

impl SavedFighter {
    /// Whether the first version of a format can say the same.
    pub fn is_plain(&self) -> bool {
        self.adds.is_none() && !self.monster && self.figure.is_none_or(Figure::is_in_format_1)
    }
}

impl From<&Fighter> for SavedFighter {
    fn from(fighter: &Fighter) -> Self {
        let Stats { cr, armor, dice, adds } = fighter.stats;
        Self {
            name: fighter.name.clone(),
            cr,
            armor,
            dice: Some(dice),
            adds: if let Adds::Fixed(adds) = adds { Some(adds) } else { None },
            monster: adds == Adds::Monster,
            figure: fighter.figure,
        }
    }
}

impl TryFrom<SavedFighter> for Fighter {
    type Error = InputError;

    fn try_from(saved: SavedFighter) -> Result<Self, InputError> {
        let SavedFighter { name, cr, armor, dice, adds, monster, figure } = saved;
        let refuse = |what: &str, allowed: &str, found: String| {
            InputError::new(format!("The {what} of {name}"), allowed, &found)
        };
        let attack = match (monster, dice, adds) {
            (true, _, Some(adds)) => {
                return Err(refuse("adds", "left out, as it is a monster", adds.get().to_string()));
            }
            (true, _, None) => Attack::Monster,
            (false, Some(dice), Some(adds)) => Attack::Fixed(dice, adds),
            (false, Some(dice), None) => Attack::Plain(dice),
            (false, None, _) => return Err(refuse("dice", "a whole number from 1 to 999", String::new())),
        };
        let stats = Stats::new(cr, armor, attack);
        match dice.filter(|&dice| dice != stats.dice) {
            Some(dice) => Err(refuse("dice", &format!("{} for a rating of {cr}", stats.dice), dice.to_string())),
            None => Ok(Self { name, stats, figure }),
        }
    }
}

/// Drops what a saved fighter has gained since it could only be plain. Older versions ignored those fields.
pub fn keep_plain(fighter: &mut Value) {
    if let Some(fields) = fighter.as_object_mut() {
        fields.retain(|field, _| !["adds", "monster"].contains(&field.as_str()));
    }
}

/// Brings a roster from version 2 to 3, which added adds, monsters, encounters and single characters.
pub fn migrate_roster_to_version_3(file: &mut Value) {
    items(file, "fighters").for_each(keep_plain);
    if let Some(fields) = file.as_object_mut() {
        fields.remove("encounters");
        fields.remove("characters");
    }
}

/// Who fights in an encounter.
#[derive(Serialize, Deserialize)]
pub struct SavedSides {
    sides: [Vec<SavedFighter>; 2],
    /// The enemies of the later fights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    then: Vec<Vec<SavedFighter>>,
}

impl From<&Encounter> for SavedSides {
    fn from(encounter: &Encounter) -> Self {
        let mut groups = encounter.groups().iter().map(|group| group.iter().map(SavedFighter::from).collect());
        Self { sides: [(); 2].map(|()| groups.next().unwrap_or_default()), then: groups.collect() }
    }
}

impl SavedSides {
    pub fn with_rules(self, rules: HouseRules) -> Result<Encounter, InputError> {
        let group =
            |saved: Vec<SavedFighter>| Group::new(saved.into_iter().map(Fighter::try_from).collect::<Result<_, _>>()?);
        Encounter::of_groups(self.sides.into_iter().chain(self.then).map(group).collect::<Result<_, _>>()?, rules)
    }
}

/// An encounter under a name, as the roster keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedEncounter {
    pub name: Name,
    pub encounter: Encounter,
}

#[derive(Serialize, Deserialize)]
pub struct SavedEncounter {
    name: Name,
    rules: HouseRules,
    #[serde(flatten)]
    sides: SavedSides,
}

impl From<&NamedEncounter> for SavedEncounter {
    fn from(NamedEncounter { name, encounter }: &NamedEncounter) -> Self {
        Self { name: name.clone(), rules: encounter.rules, sides: encounter.into() }
    }
}

impl TryFrom<SavedEncounter> for NamedEncounter {
    type Error = InputError;

    fn try_from(saved: SavedEncounter) -> Result<Self, InputError> {
        Ok(Self { name: saved.name, encounter: saved.sides.with_rules(saved.rules)? })
    }
}
