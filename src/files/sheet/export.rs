//! CSV that opens properly in Excel and LibreOffice.

use std::fmt::Display;

use super::header::{Column, Kind};
use crate::report::Table;
use crate::rules::Stat;
use crate::rules::melee::{Adds, Fighter};
use crate::rules::party::{Character, Team};

/// Where this is the list separator, Excel starts a new cell at it even inside quotation marks.
const OTHER_SEPARATOR: &str = ";";

/// Whether a spreadsheet would run this as a formula, once any apostrophes that guard it are gone.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A name with an apostrophe before each part that could otherwise be taken for a formula.
fn guarded(name: &impl Display) -> String {
    let guard = |part: &str| if needs_guard(part) { format!("'{part}") } else { part.to_owned() };
    name.to_string().split(OTHER_SEPARATOR).map(guard).collect::<Vec<_>>().join(OTHER_SEPARATOR)
}

/// The name that [`guarded`] was given.
pub(super) fn unguarded(text: &str) -> String {
    let parts = text
        .split(OTHER_SEPARATOR)
        .map(|part| part.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(part));
    parts.collect::<Vec<_>>().join(OTHER_SEPARATOR)
}

/// Rows as CSV. The byte order mark is how Excel knows that it is UTF-8.
fn csv_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let written = rows.into_iter().try_for_each(|row| csv.write_record(row.iter().map(String::as_str)));
    written.ok().and_then(|()| csv.into_inner().ok()).expect("writing to memory cannot fail")
}

fn with_header(columns: impl Iterator<Item = Column>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    csv_bytes([columns.map(|column| column.to_string()).collect()].into_iter().chain(rows))
}

pub fn fighters_csv(fighters: &[Fighter]) -> Vec<u8> {
    let has_adds = fighters.iter().any(|it| matches!(it.stats.adds, Adds::Fixed(_)));
    let has_monsters = fighters.iter().any(|it| it.stats.adds == Adds::Monster);
    let extras = [(Column::Adds, has_adds), (Column::Mr, has_monsters), (Column::Figure, true)];
    let extras = extras.into_iter().filter_map(|(column, is_needed)| is_needed.then_some(column));
    let columns: Vec<_> = Kind::Fighters.required().into_iter().chain(extras).collect();
    let cell = |Fighter { name, stats, figure }: &Fighter, column: Column| match (column, stats.adds, figure) {
        (Column::Name, ..) => guarded(name),
        (Column::Mr, Adds::Monster, _) | (Column::Cr, Adds::Plain | Adds::Fixed(_), _) => stats.cr.to_string(),
        (Column::Armor, ..) => stats.armor.to_string(),
        (Column::Dice, Adds::Plain | Adds::Fixed(_), _) => stats.dice.to_string(),
        (Column::Adds, Adds::Fixed(adds), _) => adds.get().to_string(),
        (Column::Figure, _, Some(figure)) => figure.label().to_owned(),
        _ => String::new(),
    };
    let row = |fighter: &Fighter| columns.iter().map(|&column| cell(fighter, column)).collect();
    with_header(columns.iter().copied(), fighters.iter().map(row))
}

pub fn teams_csv(teams: &[Team]) -> Vec<u8> {
    let members = || teams.iter().flat_map(|team| team.characters.iter().map(move |character| (team, character)));
    let most_attacks = members().map(|(_, character)| character.attacks.len()).max().unwrap_or(1);
    let columns: Vec<_> = [Column::Team]
        .into_iter()
        .chain(Kind::Characters.required())
        .chain((2..=most_attacks as u8).flat_map(Column::of_attack))
        .collect();
    let has_extras = members().any(|(_, it)| it.armor.get() > 0 || it.start_health.is_some() || it.figure.is_some());
    let extras = [Column::Armor, Column::StartHealth, Column::Figure].into_iter().filter(|_| has_extras);
    let row =
        |(team, it): (&Team, &Character)| {
            let mut row =
                vec![guarded(&team.name), guarded(&it.name), it.element.label().to_owned(), it.max_health.to_string()];
            row.extend([it.dodge, it.crit, it.mitigation].map(|percent| percent.to_string()));
            row.extend([it.healing.to_string(), it.speed.to_string()]);
            row.extend(it.attacks.iter().flat_map(|attack| {
                [guarded(&attack.name), attack.element.label().to_owned(), attack.damage.to_string()]
            }));
            row.resize(columns.len(), String::new());
            if has_extras {
                let start_health = it.start_health.map(|start| start.to_string());
                let figure = it.figure.map(|figure| figure.label().to_owned());
                row.extend([it.armor.to_string(), start_health.unwrap_or_default(), figure.unwrap_or_default()]);
            }
            row
        };
    with_header(columns.iter().copied().chain(extras), members().map(row))
}

/// Each row's chance against each column, from 0 to 1.
pub fn matrix_csv(names: &[String], wins: &[Vec<f64>]) -> Vec<u8> {
    let header = ["Name".to_owned()].into_iter().chain(names.iter().map(guarded)).collect();
    let number =
        |chance: &f64| if *chance > 0.0 && *chance < 1e-6 { format!("{chance:e}") } else { chance.to_string() };
    let rows =
        names.iter().zip(wins).map(|(name, row)| [guarded(name)].into_iter().chain(row.iter().map(number)).collect());
    csv_bytes([header].into_iter().chain(rows))
}

/// Tables one under another, each with its title, and an empty row between.
pub fn tables_csv(tables: &[Table]) -> Vec<u8> {
    let cell = |text: &String| if text.parse::<f64>().is_ok_and(f64::is_finite) { text.clone() } else { guarded(text) };
    let rows_of = |table: &Table| {
        let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
        [vec![guarded(&table.title)]].into_iter().chain(rows).chain([vec![String::new(); 2]]).collect::<Vec<_>>()
    };
    csv_bytes(tables.iter().flat_map(rows_of))
}
