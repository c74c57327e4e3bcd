//! One row, read into a fighter or a character.

use std::str::FromStr;

use super::export::unguarded;
use super::grid::{Cell, Row};
use super::header::{AttackPart, Column, Header};
use super::number::{Marks, percentage};
use crate::rules::melee::{self, CombatRating, Fighter, FixedAdds, Stats};
use crate::rules::party::{Attack, Character, FlatArmor, MOST_ATTACKS, MaxHealth, StartHealth};
use crate::rules::{Figure, InputError, Name, Percent};

/// Reads one row, noting every cell that it refuses.
pub struct RowReader<'a> {
    pub header: &'a Header,
    pub row: &'a Row,
    pub marks: Marks,
    pub in_fractions: bool,
    pub refused: Vec<(Column, String)>,
}

impl RowReader<'_> {
    fn cell(&self, column: Column) -> Option<&Cell> {
        self.row.cell(*self.header.columns.get(&column)?)
    }

    /// Hands the cell to `parse`: as it is shown, or as `respell` rewrites a person's text.
    fn read<T>(
        &mut self,
        column: Column,
        respell: impl FnOnce(&str) -> Result<String, String>,
        parse: impl FnOnce(&str) -> Result<T, InputError>,
    ) -> Option<T> {
        let result = match self.cell(column) {
            Some(Cell::Other(what)) => {
                Err(format!("the cell holds {what}. Type the value in as text or a plain number"))
            }
            Some(Cell::Text(text)) => respell(text).and_then(|plain| parse(&plain).map_err(|error| error.to_string())),
            cell => parse(&cell.map(Cell::shown).unwrap_or_default()).map_err(|error| error.to_string()),
        };
        result.map_err(|reason| self.refused.push((column, reason))).ok()
    }

    fn word<T: FromStr<Err = InputError>>(&mut self, column: Column) -> Option<T> {
        self.read(column, |text| Ok(text.to_owned()), str::parse)
    }

    pub fn name(&mut self, column: Column) -> Option<Name> {
        self.read(column, |text| Ok(unguarded(text)), str::parse)
    }

    fn whole<S: FromStr<Err = InputError>>(&mut self, column: Column) -> Option<S> {
        let marks = self.marks;
        let respell = |text: &str| match column {
            Column::Dice => marks.dice(text),
            Column::Adds => marks.signed(text),
            _ => marks.whole(text),
        };
        self.read(column, respell, str::parse)
    }

    fn percent(&mut self, column: Column, label: &str) -> Option<Percent> {
        let in_fractions = self.in_fractions;
        self.read(
            column,
            |text| Ok(text.to_owned()),
            |written| {
                let plain = percentage(written).map(|(value, has_sign)| {
                    if in_fractions && !has_sign { Cell::Share(value) } else { Cell::Number(value) }
                });
                Percent::read(label, &plain.as_ref().map_or(written.into(), Cell::shown))
            },
        )
    }

    /// `Some(None)` for an empty cell.
    fn figure(&mut self) -> Option<Option<Figure>> {
        if self.cell(Column::Figure).is_some() { self.word(Column::Figure).map(Some) } else { Some(None) }
    }

    /// `Some(None)` for full health.
    fn start_health(&mut self, max_health: Option<MaxHealth>) -> Option<Option<StartHealth>> {
        if self.cell(Column::StartHealth).is_none() {
            return Some(None);
        }
        let checked = self.whole::<StartHealth>(Column::StartHealth)?.below(max_health?);
        checked.map_err(|error| self.refused.push((Column::StartHealth, error.to_string()))).ok()
    }

    pub fn fighter(&mut self) -> Option<Fighter> {
        let (name, rating_and_dice, armor) =
            (self.name(Column::Name), self.rating_and_dice(), self.whole(Column::Armor));
        let adds = if self.cell(Column::Adds).is_some() { self.whole(Column::Adds).map(Some) } else { Some(None) };
        let figure = self.figure();
        let (cr, attack) = rating_and_dice?;
        let attack =
            with_adds(attack, adds?).map_err(|error| self.refused.push((Column::Adds, error.to_string()))).ok();
        Some(Fighter { name: name?, stats: Stats::new(cr, armor?, attack?), figure: figure? })
    }

    /// MR stands for the CR and the dice of a row that lacks them.
    fn rating_and_dice(&mut self) -> Option<(CombatRating, melee::Attack)> {
        let by_rating = |column: Column| {
            self.cell(column).is_none()
                && (self.cell(Column::Mr).is_some() || !self.header.columns.contains_key(&column))
        };
        let (is_monster, lacks_cr) = (by_rating(Column::Dice), by_rating(Column::Cr));
        // A monster with both is rated by its MR, from which its dice come.
        let cr = self.whole(if lacks_cr || is_monster { Column::Mr } else { Column::Cr });
        let attack = if is_monster { Some(melee::Attack::Monster) } else { self.whole(Column::Dice) };
        cr.zip(attack)
    }

    pub fn character(&mut self) -> Option<Character> {
        let (name, element, max_health) =
            (self.name(Column::Name), self.word(Column::Type), self.whole(Column::Health));
        let dodge = self.percent(Column::Dodge, Character::DODGE);
        let crit = self.percent(Column::Crit, Character::CRIT);
        let mitigation = self.percent(Column::Mitigation, Character::MITIGATION);
        let (healing, speed, attacks) = (self.whole(Column::Healing), self.whole(Column::Speed), self.attacks());
        let armor = if self.cell(Column::Armor).is_some() { self.whole(Column::Armor) } else { Some(FlatArmor::NONE) };
        let (start_health, figure) = (self.start_health(max_health), self.figure());
        Some(Character {
            name: name?,
            element: element?,
            max_health: max_health?,
            dodge: dodge?,
            crit: crit?,
            mitigation: mitigation?,
            healing: healing?,
            speed: speed?,
            attacks: attacks?.try_into().ok()?,
            armor: armor?,
            start_health: start_health?,
            figure: figure?,
        })
    }

    fn attacks(&mut self) -> Option<Vec<Attack>> {
        let number = |column: &Column| {
            if let Column::Attack(number, AttackPart::Name) = column { Some(Column::of_attack(*number)) } else { None }
        };
        let is_filled = |columns: &[Column; 3]| columns.iter().any(|&column| self.cell(column).is_some());
        let mut filled: Vec<_> = self.header.columns.keys().filter_map(number).filter(is_filled).collect();
        if filled.is_empty() {
            filled.push(Column::of_attack(1));
        }
        if let Some(&[name, ..]) = filled.get(MOST_ATTACKS) {
            self.refused.push((name, format!("a character may have at most {MOST_ATTACKS} attacks")));
        }
        let attack = |[name, element, damage]: [Column; 3]| {
            let (name, element, damage) = (self.name(name), self.word(element), self.whole(damage));
            Some(Attack { name: name?, element: element?, damage: damage? })
        };
        filled.into_iter().map(attack).collect::<Vec<_>>().into_iter().collect()
    }
}

/// The Adds column adds to any in the Dice cell.
fn with_adds(attack: melee::Attack, more: Option<FixedAdds>) -> Result<melee::Attack, InputError> {
    use melee::Attack::{Fixed, Monster, Plain};
    match (attack, more) {
        (_, None) => Ok(attack),
        (Plain(dice), Some(more)) => Ok(Fixed(dice, more)),
        (Fixed(dice, adds), Some(more)) => Ok(Fixed(dice, FixedAdds::new(adds.get() + more.get())?)),
        (Monster, Some(more)) => {
            Err(InputError::new("A monster's adds", "empty, since they come from its rating", &more.get().to_string()))
        }
    }
}
