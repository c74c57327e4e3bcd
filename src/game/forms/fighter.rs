//! What is typed for one dice fighter.

use crate::game::art::rig::figure_of_fighter;
use crate::rules::melee::{Copies, Fighter, Group, Stats};
use crate::rules::{Figure, InputError, Side, Stat};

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
    pub fn new([name, cr, armor, dice]: [&str; 4], figure: Figure) -> Self {
        Self { name: name.to_owned(), cr: cr.to_owned(), armor: armor.to_owned(), dice: dice.to_owned(), figure }
    }

    pub fn of(fighter: &Fighter, side: Side) -> Self {
        Self {
            name: fighter.name.to_string(),
            cr: fighter.stats.cr.to_string(),
            armor: fighter.stats.armor.to_string(),
            dice: fighter.stats.attack().to_string(),
            figure: figure_of_fighter(fighter, side),
        }
    }

    pub fn stats(&self) -> Result<Stats, InputError> {
        Ok(Stats::new(self.cr.parse()?, self.armor.parse()?, self.dice.parse()?))
    }

    pub fn fighter(&self) -> Result<Fighter, InputError> {
        Ok(Fighter { name: self.name.parse()?, stats: self.stats()?, figure: Some(self.figure) })
    }

    /// `last` with every field that is valid now, so that one bad field does not freeze the preview.
    pub fn over(&self, last: &Fighter) -> Fighter {
        Fighter {
            name: self.name.parse().unwrap_or_else(|_| last.name.clone()),
            stats: Stats::new(
                self.cr.parse().unwrap_or(last.stats.cr),
                self.armor.parse().unwrap_or(last.stats.armor),
                self.dice.parse().unwrap_or(last.stats.attack()),
            ),
            figure: Some(self.figure),
        }
    }
}

/// So many of one fighter.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub copies: String,
    pub fighter: FighterForm,
}

impl Row {
    pub fn new(copies: usize, fighter: FighterForm) -> Self {
        Self { copies: copies.to_string(), fighter }
    }

    pub fn all_of(group: &Group, side: Side) -> Vec<Self> {
        group.kinds().map(|(copies, fighter)| Self::new(copies, FighterForm::of(fighter, side))).collect()
    }

    pub fn copies(&self) -> Result<usize, InputError> {
        Ok(self.copies.parse::<Copies>()?.get() as usize)
    }
}

/// How many fighters some rows stand for. A row whose number is not valid counts as one.
pub fn head_count(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.copies().unwrap_or(1)).sum()
}
