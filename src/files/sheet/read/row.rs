//! One row, read into a fighter or a character.

use super::cells::Cells;
use super::remarks::Remark;
use crate::files::sheet::field::{AttackPart, SheetColumn};
use crate::files::sheet::grid::Cell;
use crate::files::sheet::reading::Cause;
use crate::rules::melee::{self, CombatRating, Fighter, FixedAdds, Stats};
use crate::rules::party::{Attack, BaseDamage, Character, Element, MOST_ATTACKS, MaxHealth, StartHealth};
use crate::rules::{InputError, Name, Stat};

pub fn fighter(cells: &mut Cells) -> Option<Fighter> {
    let (name, rating_and_dice, armor) =
        (cells.name(SheetColumn::Name), rating_and_dice(cells), cells.whole(SheetColumn::Armor));
    let is_monster = matches!(rating_and_dice, Some((_, melee::Attack::Monster)));
    let has_own_adds = matches!(rating_and_dice, Some((_, melee::Attack::Fixed(..))));
    let adds = match cells.filled(SheetColumn::Adds) {
        None if is_monster || has_own_adds => Some(None),
        _ => cells.optional(SheetColumn::Adds, Cells::whole),
    };
    let figure = cells.optional(SheetColumn::Figure, Cells::word);
    let (cr, attack) = rating_and_dice?;
    let attack =
        with_adds(attack, adds?).map_err(|error| cells.refuse(SheetColumn::Adds, Cause::NotAllowed, error.to_string()));
    Some(Fighter { name: name?, stats: Stats::new(cr, armor?, attack.ok()?), figure: figure? })
}

/// MR stands for the CR and the dice of a row that lacks them.
fn rating_and_dice(cells: &mut Cells) -> Option<(CombatRating, melee::Attack)> {
    let has_rating = cells.has(SheetColumn::Mr);
    let by_rating = |field| {
        let has_no_other_source = !cells.sheet.layout.has(field) && !cells.has(field);
        cells.filled(field).is_none() && (has_rating || has_no_other_source)
    };
    let (is_monster, lacks_cr) = (by_rating(SheetColumn::Dice), by_rating(SheetColumn::Cr));
    // A monster with both is rated by its MR, from which its dice come.
    let (rating, unused) =
        if lacks_cr || is_monster { (SheetColumn::Mr, SheetColumn::Cr) } else { (SheetColumn::Cr, SheetColumn::Mr) };
    if cells.filled(unused).is_some() {
        cells.remark(Remark::UnusedRating, || format!(" goes by its {rating}, so its {unused} is not read"));
    }
    let cr = cells.whole(rating);
    let attack = if is_monster { Some(melee::Attack::Monster) } else { dice(cells) };
    cr.zip(attack)
}

fn dice(cells: &mut Cells) -> Option<melee::Attack> {
    let attack = cells.whole(SheetColumn::Dice)?;
    if let Some(Cell::Text(written)) = cells.filled(SheetColumn::Dice) {
        let remark = match attack {
            melee::Attack::Plain(_) if written.to_lowercase().ends_with("d6") && !written.contains('+') => {
                Some(Remark::CountOfDice)
            }
            melee::Attack::Plain(_) if !written.contains(['d', 'D']) => None,
            _ => Some(Remark::OtherDice),
        };
        remark
            .into_iter()
            .for_each(|remark| cells.remark(remark, || format!(": Dice {written:?} is read as {attack}")));
    }
    Some(attack)
}

/// The Adds column adds to any in the Dice cell.
fn with_adds(attack: melee::Attack, more: Option<FixedAdds>) -> Result<melee::Attack, InputError> {
    use melee::Attack::{Fixed, Monster, Plain};
    match (attack, more) {
        (_, None) => Ok(attack),
        (Plain(dice), Some(more)) => Ok(Fixed(dice, more)),
        (Fixed(dice, adds), Some(more)) => Ok(Fixed(dice, FixedAdds::new(adds.get() + more.get())?)),
        (Monster, Some(more)) if more.get() == 0 => Ok(Monster),
        (Monster, Some(more)) => {
            Err(InputError::new("A monster's adds", "empty, since they come from its rating", &more.get().to_string()))
        }
    }
}

/// An attack as a row has it. Without a type, it takes its owner's.
#[derive(Clone)]
pub struct RowAttack {
    name: Name,
    element: Option<Element>,
    damage: BaseDamage,
}

/// `listed` are its attacks in another sheet, if the file has such a sheet.
pub fn character(cells: &mut Cells, listed: Option<&[RowAttack]>) -> Option<Character> {
    let (name, element, max_health) =
        (cells.name(SheetColumn::Name), cells.element(SheetColumn::Type), cells.whole(SheetColumn::Health));
    let dodge = cells.percent(SheetColumn::Dodge, Character::DODGE);
    let crit = cells.percent(SheetColumn::Crit, Character::CRIT);
    let mitigation = cells.percent(SheetColumn::Mitigation, Character::MITIGATION);
    let (healing, speed, armor) =
        (cells.whole(SheetColumn::Healing), cells.whole(SheetColumn::Speed), cells.whole(SheetColumn::Armor));
    let (start_health, figure) = (start_health(cells, max_health), cells.optional(SheetColumn::Figure, Cells::word));
    let (attacks, element) = (attacks(cells, listed)?, element?);
    let attack = |it: RowAttack| Attack { name: it.name, element: it.element.unwrap_or(element), damage: it.damage };
    Some(Character {
        name: name?,
        element,
        max_health: max_health?,
        dodge: dodge?,
        crit: crit?,
        mitigation: mitigation?,
        healing: healing?,
        speed: speed?,
        attacks: attacks.into_iter().map(attack).collect::<Vec<_>>().try_into().ok()?,
        armor: armor?,
        start_health: start_health?,
        figure: figure?,
    })
}

/// `Some(None)` for full health.
fn start_health(cells: &mut Cells, max_health: Option<MaxHealth>) -> Option<Option<StartHealth>> {
    let Some(start) = cells.optional(SheetColumn::StartHealth, Cells::whole::<StartHealth>)? else { return Some(None) };
    start
        .below(max_health?)
        .map_err(|error| cells.refuse(SheetColumn::StartHealth, Cause::NotAllowed, error.to_string()))
        .ok()
}

fn attacks(cells: &mut Cells, listed: Option<&[RowAttack]>) -> Option<Vec<RowAttack>> {
    let layout = cells.sheet.layout;
    let is_filled = |&number: &u8| SheetColumn::of_attack(number).iter().any(|&field| cells.filled(field).is_some());
    let numbers: Vec<_> = layout.attack_numbers().filter(is_filled).collect();
    // The first release refused a dash here, so it must be said that one is passed over.
    let has_dash = |field: SheetColumn| {
        matches!(field, SheetColumn::Attack(number, _) if !numbers.contains(&number))
            && cells.row.cell(layout.columns[&field]).is_some()
    };
    if layout.columns.keys().any(|&field| has_dash(field)) {
        cells.remark(Remark::NoAttack, || " has an attack that is only a dash, so it has one fewer".to_owned());
    }

    let mut attacks: Vec<_> = numbers.iter().map(|&number| attack(cells, number)).collect();
    attacks.extend(typed_attacks(cells));
    attacks.extend(listed.unwrap_or_default().iter().take(MOST_ATTACKS + 1).cloned().map(Some));
    if attacks.is_empty() {
        let first_damage = layout.columns.keys().copied().find(|field| field.is_damage());
        if cells.has(SheetColumn::DAMAGE) || layout.has(SheetColumn::DAMAGE) {
            attacks.push(attack(cells, 1));
        } else {
            let reason = if listed.is_some() {
                "it has no attack in the sheet of attacks"
            } else {
                "it has no damage in any column"
            };
            cells.refuse(first_damage.unwrap_or(SheetColumn::Name), Cause::Empty, reason.to_owned());
            return None;
        }
    }
    if attacks.len() > MOST_ATTACKS {
        let field = numbers
            .get(MOST_ATTACKS)
            .map_or(SheetColumn::Name, |&number| SheetColumn::Attack(number, AttackPart::Name));
        cells.refuse(field, Cause::TooManyAttacks, format!("a character may have at most {MOST_ATTACKS} attacks"));
    }
    attacks.into_iter().collect()
}

/// The attack in the columns with this number.
pub fn attack(cells: &mut Cells, number: u8) -> Option<RowAttack> {
    let [name, element, damage] = SheetColumn::of_attack(number);
    let (name, element, damage) = (cells.name(name), cells.optional(element, Cells::element), cells.whole(damage));
    let damage = if number == 1 && cells.has(SheetColumn::DamageTop) { mean_of_range(cells, damage) } else { damage };
    Some(RowAttack { name: name?, element: element?, damage: damage? })
}

/// Halves are rounded up, as for dice.
fn mean_of_range(cells: &mut Cells, low: Option<BaseDamage>) -> Option<BaseDamage> {
    let (high, low) = (cells.whole::<BaseDamage>(SheetColumn::DamageTop)?, low?);
    if high.get() < low.get() {
        let reason = format!("the top of a range must be at least its bottom, {low}, not {high}");
        cells.refuse(SheetColumn::DamageTop, Cause::NotAllowed, reason);
        return None;
    }
    let mean = BaseDamage::new((low.get() + high.get()).div_ceil(2)).ok()?;
    cells.remark(Remark::Mean(SheetColumn::DamageTop), || {
        format!(": Damage {low} to {high} is read as its mean, {mean}")
    });
    Some(mean)
}

/// One attack for each of Rock Damage, Paper Damage and Scissors Damage that has a number.
fn typed_attacks(cells: &mut Cells) -> Vec<Option<RowAttack>> {
    let mut filled: Vec<_> =
        Element::RIVALS.into_iter().filter(|&it| cells.has(SheetColumn::TypedDamage(it))).collect();
    filled.sort_by_key(|&element| cells.sheet.layout.columns.get(&SheetColumn::TypedDamage(element)));
    let read = |element: Element| {
        let damage = cells.whole(SheetColumn::TypedDamage(element))?;
        Some(RowAttack { name: element.label().parse().ok()?, element: Some(element), damage })
    };
    let mut attacks: Vec<_> = filled.into_iter().map(read).collect();
    let is_zero = |attack: &Option<RowAttack>| attack.as_ref().is_some_and(|attack| attack.damage.get() == 0);
    if attacks.iter().any(is_zero) && !attacks.iter().all(is_zero) {
        attacks.retain(|attack| !is_zero(attack));
        cells.remark(Remark::NoAttack, || " has 0 damage of one type, so it has no such attack".to_owned());
    }
    attacks
}
