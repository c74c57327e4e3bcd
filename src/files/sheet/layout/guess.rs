//! The best guess at each column of a sheet in anybody's words.

use std::collections::BTreeMap;

use super::SAMPLE;
use super::combat_stats::{is_armor_class, is_charisma, is_strength};
use super::damage_range::{self, DamageRange};
use super::header::{self, meanings};
use super::places::Layout;
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{AttackPart, FIRST_LOOSE_DAMAGE_RANK, Kind, SheetColumn, elemental_type, plain};
use crate::files::sheet::grid::{Cell, Grid, Row};
use crate::report::listed;
use crate::rules::party::Element;

/// A column whose heading means a field.
#[derive(Clone, Copy)]
struct Claim {
    column: usize,
    field: SheetColumn,
    /// Lower is better.
    rank: usize,
    contents: Contents,
}

impl Claim {
    fn of_range(range: &DamageRange) -> Self {
        Self { column: range.low, field: SheetColumn::DAMAGE, rank: range.rank, contents: Contents::Numbers }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Nothing,
    Words,
    Numbers,
}

/// What most of a column's cells hold. Dice are numbers.
pub fn contents(rows: &[Row], column: usize) -> Contents {
    let is_word = |cell: &Cell| match cell {
        Cell::Text(text) => {
            let after_die = text.strip_prefix(['d', 'D']).unwrap_or(text);
            after_die.starts_with(char::is_alphabetic) && !text.eq_ignore_ascii_case("mr")
        }
        _ => false,
    };
    let filled = || filled_cells(rows, column);
    match filled().count() {
        0 => Contents::Nothing,
        count if 2 * filled().filter(|cell| is_word(cell)).count() > count => Contents::Words,
        _ => Contents::Numbers,
    }
}

fn filled_cells(rows: &[Row], column: usize) -> impl Iterator<Item = &Cell> {
    rows.iter().take(SAMPLE).filter_map(move |row| row.cell(column)).filter(|cell| !cell.is_placeholder())
}

/// `has_attack_list` says that another sheet gives the attacks.
pub fn layout(grid: &Grid, choices: &Choices, has_attack_list: bool) -> Layout {
    let mut layout = header::start_layout(header::find(grid, choices), choices);
    let rows = grid.rows_below(layout.header.number);
    layout.obey(choices);
    let chosen = layout.chosen_columns(choices);

    let mut claims: Vec<_> = meanings(&layout.header)
        .filter(|(column, ..)| chosen.iter().all(|(chosen, _)| chosen != column))
        .map(|(column, field, rank)| Claim { column, field, rank, contents: contents(rows, column) })
        .collect();
    let mut ranges = Vec::new();
    if layout.kind == Kind::Fighters {
        let_health_stand_for_cr(&mut claims);
    } else {
        ranges = damage_range::find(&layout.header, rows);
        claims.retain(|claim| ranges.iter().all(|range| ![range.low, range.high].contains(&claim.column)));
        ranges.retain(|range| chosen.iter().all(|(chosen, _)| ![range.low, range.high].contains(chosen)));
        claims.extend(ranges.iter().map(Claim::of_range));
        drop_strength_score(&mut claims, &mut layout, choices);
        sort_out_attacks(&mut claims, &layout, rows, choices, has_attack_list);
    }
    let mut by_field = BTreeMap::<_, Vec<_>>::new();
    for claim in claims.into_iter().filter(|claim| claim.field.belongs_to(layout.kind) && !layout.has(claim.field)) {
        by_field.entry(claim.field).or_default().push(claim);
    }
    let renamed: Vec<_> =
        by_field.into_iter().filter_map(|(field, claims)| settle(&mut layout, field, claims)).collect();
    if !renamed.is_empty() {
        layout.notes.insert(0, format!("Headings are read as ours: {}", renamed.join(", ")));
    }
    if let Some(range) = ranges.iter().find(|range| layout.field_at(range.low) == Some(SheetColumn::DAMAGE)) {
        let [low, high] = [range.low, range.high].map(|column| layout.heading(column));
        layout.notes.push(format!("{low:?} and {high:?} are read as the two ends of one attack's damage"));
        layout.columns.entry(SheetColumn::DamageTop).or_insert(range.high);
    }
    layout
}

/// In a game with armor class or charisma, strength is a score of about 10, and not what a hit deals.
fn drop_strength_score(claims: &mut Vec<Claim>, layout: &mut Layout, choices: &Choices) {
    let mut headings = layout.header.cells.iter().map(|(_, cell)| cell.shown().into_owned());
    let Some(sign) = headings.find(|heading| is_armor_class(heading) || is_charisma(heading)) else { return };
    let scores: Vec<_> = claims.extract_if(.., |claim| is_strength(&layout.heading(claim.column))).collect();
    let has_damage = layout.has(SheetColumn::DAMAGE)
        || choices.default_for(SheetColumn::DAMAGE).is_some()
        || claims.iter().any(|claim| claim.field.is_damage());
    if let Some(score) = scores.first().filter(|_| !has_damage) {
        let strength = layout.heading(score.column);
        layout.notes.push(format!("Beside {sign:?}, {strength:?} is an ability score, so it is not read as Damage"));
    }
}

fn let_health_stand_for_cr(claims: &mut [Claim]) {
    const AFTER_ALL_ITS_OWN: usize = 100;
    for claim in claims.iter_mut().filter(|claim| claim.field == SheetColumn::Health) {
        (claim.field, claim.rank) = (SheetColumn::Cr, claim.rank + AFTER_ALL_ITS_OWN);
    }
}

/// Attack may head a name or a number, and several columns may each be the damage.
fn sort_out_attacks(claims: &mut Vec<Claim>, layout: &Layout, rows: &[Row], choices: &Choices, has_attack_list: bool) {
    let damage_columns = |claims: &[Claim], number: u8| {
        let field = SheetColumn::Attack(number, AttackPart::Damage);
        let given = layout.has(field) || choices.default_for(field).is_some();
        usize::from(given) + claims.iter().filter(|claim| claim.field == field).count()
    };
    let before: Vec<_> = (0..=u8::MAX).map(|number| damage_columns(claims, number)).collect();
    for claim in claims.iter_mut() {
        let is_headed_attack = ["attack", "atk"].contains(&plain(&layout.heading(claim.column)).as_str());
        match (claim.field, claim.contents) {
            (SheetColumn::DAMAGE, Contents::Words) if is_headed_attack && before[1] > 1 => {
                claim.field = SheetColumn::ATTACK_NAME
            }
            (SheetColumn::Attack(number, AttackPart::Name), Contents::Numbers) if before[usize::from(number)] == 0 => {
                claim.field = SheetColumn::Attack(number, AttackPart::Damage);
            }
            _ => {}
        }
    }

    let is_typed = |claim: &Claim| matches!(claim.field, SheetColumn::TypedDamage(_));
    let is_loose = |claim: &Claim| claim.field == SheetColumn::DAMAGE && claim.rank >= FIRST_LOOSE_DAMAGE_RANK;
    let has_chosen_typed = layout.columns.keys().any(|field| matches!(field, SheetColumn::TypedDamage(_)));
    if has_attack_list || has_chosen_typed || claims.iter().filter(|claim| is_typed(claim)).count() > 1 {
        claims.retain(|claim| !is_loose(claim));
    }
    let after: Vec<_> = (0..=u8::MAX).map(|number| damage_columns(claims, number)).collect();
    let has_plain_damage =
        layout.has(SheetColumn::DAMAGE) || claims.iter().any(|claim| claim.field == SheetColumn::DAMAGE);
    claims.retain(|claim| match claim.field {
        SheetColumn::TypedDamage(_) => !has_plain_damage,
        SheetColumn::Attack(number, _) if after[usize::from(number)] == 0 => false,
        // "Damage Type" is as often slashing or melee as one of ours.
        SheetColumn::ATTACK_TYPE if !layout.heading(claim.column).contains('1') => {
            holds_types(rows, claim.column, choices)
        }
        _ => true,
    });
}

fn holds_types(rows: &[Row], column: usize, choices: &Choices) -> bool {
    filled_cells(rows, column).map(Cell::shown).any(|word| {
        word.parse::<Element>().is_ok() || elemental_type(&word).is_some() || choices.type_for(&word).is_some()
    })
}

/// Gives a field the best of the columns that claim it. A choice between several gets a note.
///
/// Returns `"HP" as Max Health` if there was no choice, but the heading is not the field's own.
fn settle(layout: &mut Layout, field: SheetColumn, mut claims: Vec<Claim>) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let is_unsuited = |claim: &Claim| match claim.contents {
        Contents::Nothing => true,
        Contents::Words => field.is_whole_number() || field.is_percentage(),
        Contents::Numbers => field == SheetColumn::Name,
    };
    claims.sort_by_key(|claim| (is_unsuited(claim), claim.rank));
    let (best, others) = claims.split_first()?;
    layout.columns.insert(field, best.column);

    let (heading, label) = (layout.heading(best.column), field.label());
    let rivals: Vec<_> =
        others.iter().take(MOST_NAMED).map(|it| format!("{:?}", layout.column_name(it.column))).collect();
    if !rivals.is_empty() {
        layout.notes.push(format!("{heading:?} is read as {label}, rather than {}", listed(&rivals)));
        return None;
    }
    let is_own_heading = [plain(&label), plain(&field.to_string())].contains(&plain(&heading));
    (!is_own_heading).then(|| format!("{heading:?} as {label}"))
}
