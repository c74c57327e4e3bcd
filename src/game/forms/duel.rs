//! What is typed into the duel's form, and what the rules make of it.

use bevy::prelude::Resource;

use super::parse_seed;
use crate::game::art::rig::usual_figure;
use crate::game::battle::duel::{Dice, DuelSetup};
use crate::rules::duel::{Duel, DuelState, Fighter, HouseRules, Stats};
use crate::rules::{Figure, InputError, Side};

/// One fighter's fields, exactly as typed.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterForm {
    pub name: String,
    pub cr: String,
    pub armor: String,
    pub dice: String,
    pub figure: Figure,
}

impl FighterForm {
    pub fn of(fighter: &Fighter, side: Side) -> Self {
        Self {
            name: fighter.name.to_string(),
            cr: fighter.stats.cr.to_string(),
            armor: fighter.stats.armor.to_string(),
            dice: fighter.stats.dice.to_string(),
            figure: fighter.figure.unwrap_or(usual_figure(side)),
        }
    }

    pub fn stats(&self) -> Result<Stats, InputError> {
        Ok(Stats { cr: self.cr.parse()?, armor: self.armor.parse()?, dice: self.dice.parse()? })
    }

    pub fn fighter(&self) -> Result<Fighter, InputError> {
        Ok(Fighter { name: self.name.parse()?, stats: self.stats()?, figure: Some(self.figure) })
    }

    /// `last` with every field that is valid now, so that one bad field does not freeze the preview.
    pub fn over(&self, last: &Fighter) -> Fighter {
        Fighter {
            name: self.name.parse().unwrap_or_else(|_| last.name.clone()),
            stats: Stats {
                cr: self.cr.parse().unwrap_or(last.stats.cr),
                armor: self.armor.parse().unwrap_or(last.stats.armor),
                dice: self.dice.parse().unwrap_or(last.stats.dice),
            },
            figure: Some(self.figure),
        }
    }
}

/// The whole form.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct DuelForm {
    pub fighters: [FighterForm; 2],
    pub rules: HouseRules,
    /// Empty for a random one.
    pub seed: String,
    pub use_table_dice: bool,
    pub table_dice: String,
}

impl Default for DuelForm {
    fn default() -> Self {
        let fighter = |side: Side| FighterForm {
            name: ["Conan", "Trogdar"][side].to_owned(),
            cr: "10".to_owned(),
            armor: "1".to_owned(),
            dice: "5".to_owned(),
            figure: usual_figure(side),
        };
        Self {
            fighters: Side::BOTH.map(fighter),
            rules: HouseRules::default(),
            seed: String::new(),
            use_table_dice: false,
            table_dice: String::new(),
        }
    }
}

impl DuelForm {
    /// This form with the fighters, the rules and any seed of `duel`.
    pub fn with_duel(&self, duel: &Duel) -> Self {
        Self {
            fighters: Side::BOTH.map(|side| FighterForm::of(&duel.fighters[side], side)),
            rules: duel.rules,
            seed: duel.seed.map_or(self.seed.clone(), |seed| seed.to_string()),
            use_table_dice: self.use_table_dice && duel.seed.is_none(),
            table_dice: self.table_dice.clone(),
        }
    }

    pub fn fighters(&self) -> Result<[Fighter; 2], InputError> {
        Ok([self.fighters[Side::First].fighter()?, self.fighters[Side::Second].fighter()?])
    }

    /// The start of the duel, which needs no valid names.
    pub fn state(&self) -> Result<DuelState, InputError> {
        Ok(DuelState::new([self.fighters[Side::First].stats()?, self.fighters[Side::Second].stats()?], self.rules))
    }

    pub fn dice(&self) -> Result<Dice, InputError> {
        Ok(if self.use_table_dice {
            Dice::Typed(self.table_dice.parse()?)
        } else {
            Dice::Seeded(parse_seed(&self.seed)?)
        })
    }

    /// The duel that Fight would start.
    pub fn setup(&self) -> Result<DuelSetup, InputError> {
        Ok(DuelSetup::new(self.fighters()?, self.rules, self.dice()?))
    }
}
