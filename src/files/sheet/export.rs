//! Tables to be saved, as CSV or as XLSX.

use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::field::{AttackPart, Kind, SINGLE_CHARACTER, SheetColumn};
use super::guard::{guarded, is_called_total, unguarded};
use super::layout::familiar::required;
use crate::files::disk;
use crate::report::Table;
use crate::rules::melee::{Adds, Fighter};
use crate::rules::party::{Character, Team};
use crate::rules::rulebook::{self, Rulebook};
use crate::rules::{Figure, Stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Csv,
    Xlsx,
}

impl ExportFormat {
    /// The format that a file's name promises.
    pub fn of(file: &Path) -> Result<Self, &'static str> {
        match file.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("xlsx") => Ok(Self::Xlsx),
            Some("xls" | "ods" | "json") => {
                Err("the export is CSV or XLSX, so the file's name should end in .csv or .xlsx")
            }
            _ => Ok(Self::Csv),
        }
    }

    /// What is wrong with a file's name, if its extension promises something that an export is not.
    pub fn misnamed(file: &Path) -> Option<String> {
        const FITTING: [&str; 7] = ["csv", "xlsx", "txt", "dat", "out", "tmp", "bak"];
        disk::extension(file).filter(|extension| !FITTING.contains(&extension.as_str())).map(|extension| {
            format!("the export is a CSV table, not a .{extension} file. Its name should end in .csv, or in .xlsx for a workbook")
        })
    }
}

#[derive(Clone, Debug)]
enum Value {
    Text(String),
    /// As CSV writes it, perhaps with a `%`.
    Number(String),
    Empty,
}

fn text(text: impl ToString) -> Value {
    Value::Text(text.to_string())
}

fn number(number: impl ToString) -> Value {
    Value::Number(number.to_string())
}

/// Rows of cells, the first of them a heading.
#[derive(Clone, Debug)]
pub struct Export(Vec<Vec<Value>>);

impl Export {
    pub fn fighters(fighters: &[Fighter]) -> Self {
        let has_adds = fighters.iter().any(|it| matches!(it.stats.adds, Adds::Fixed(_)));
        let has_monsters = fighters.iter().any(|it| it.stats.adds == Adds::Monster);
        let extras = [(SheetColumn::Adds, has_adds), (SheetColumn::Mr, has_monsters), (SheetColumn::Figure, true)];
        let extras = extras.into_iter().filter_map(|(field, is_needed)| is_needed.then_some(field));
        let fields: Vec<_> = required(Kind::Fighters).into_iter().chain(extras).collect();
        let row = |fighter| fields.iter().map(|&field| fighter_value(fighter, field)).collect();
        Self([fields.iter().map(text).collect()].into_iter().chain(fighters.iter().map(row)).collect())
    }

    pub fn teams(teams: &[Team]) -> Self {
        let members = || teams.iter().flat_map(|team| team.characters.iter().map(move |character| (team, character)));
        let fields = character_fields(&members().map(|(_, character)| character).collect::<Vec<_>>());
        let row = |(team, character): (&Team, &Character)| {
            [text(&team.name)]
                .into_iter()
                .chain(fields.iter().map(|&field| character_value(character, field)))
                .collect()
        };
        let header = [SheetColumn::Team].iter().chain(&fields).map(text).collect();
        Self([header].into_iter().chain(members().map(row)).collect())
    }

    /// Its last column marks them as single, so that a few do not come back as a team.
    pub fn characters(characters: &[Character]) -> Self {
        let fields = character_fields(&characters.iter().collect::<Vec<_>>());
        let row =
            |character| fields.iter().map(|&field| character_value(character, field)).chain([text("yes")]).collect();
        let header = fields.iter().map(text).chain([text(SINGLE_CHARACTER)]).collect();
        Self([header].into_iter().chain(characters.iter().map(row)).collect())
    }

    /// Teams under a rulebook, with a column for each of its stats.
    pub fn stat_teams(book: &Rulebook, teams: &[rulebook::Team]) -> Self {
        let headings =
            ["Team", "Name"].into_iter().chain(book.names.stats.iter()).chain(["Type", "Skills", "Start Health"]);
        let row = |team: &rulebook::Team, member: &rulebook::Member| {
            let types: Vec<_> = member.types.iter().map(|&it| &book.names.types[it]).collect();
            let skills: Vec<_> = member.skills.iter().map(|known| &book.skill_names[known.skill.id]).collect();
            let start_health =
                member.start_health.as_ref().and_then(|it| it.steps[0].as_number()).map_or(Value::Empty, number);
            let lists = [types, skills].map(|names| text(names.join(", ")));
            [text(team.name()), text(&member.name)]
                .into_iter()
                .chain(member.stats.iter().map(number))
                .chain(lists)
                .chain([start_health])
                .collect()
        };
        let rows = teams.iter().flat_map(|team| team.members.iter().map(move |member| row(team, member)));
        Self([headings.map(text).collect()].into_iter().chain(rows).collect())
    }

    /// Each row's chance against each column, from 0 to 1.
    pub fn matrix(names: &[String], wins: &[Vec<f64>]) -> Self {
        let header = [text("Name")].into_iter().chain(names.iter().map(text)).collect();
        let chance =
            |&chance: &f64| if chance > 0.0 && chance < 1e-6 { number(format!("{chance:e}")) } else { number(chance) };
        let rows =
            names.iter().zip(wins).map(|(name, row)| [text(name)].into_iter().chain(row.iter().map(chance)).collect());
        Self([header].into_iter().chain(rows).collect())
    }

    /// Tables one under another, each with its title, and an empty row between.
    pub fn tables(tables: &[Table]) -> Self {
        let cell =
            |cell: &String| if cell.parse::<f64>().is_ok_and(f64::is_finite) { number(cell) } else { text(cell) };
        let rows_of = |table: &Table| {
            let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
            [vec![text(&table.title)]].into_iter().chain(rows).chain([vec![Value::Empty; 2]]).collect::<Vec<_>>()
        };
        Self(tables.iter().flat_map(rows_of).collect())
    }

    pub fn bytes(&self, format: ExportFormat) -> std::io::Result<Vec<u8>> {
        match format {
            ExportFormat::Csv => self.csv(),
            ExportFormat::Xlsx => self.xlsx().map_err(std::io::Error::other),
        }
    }

    /// The byte order mark is how Excel knows that it is UTF-8.
    fn csv(&self) -> std::io::Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer("\u{feff}".as_bytes().to_vec());
        for row in &self.0 {
            csv.write_record(row.iter().map(|value| match value {
                Value::Text(text) => guarded(text),
                Value::Number(number) => number.clone(),
                Value::Empty => String::new(),
            }))?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }

    fn xlsx(&self) -> Result<Vec<u8>, XlsxError> {
        const WIDEST_COLUMN: u32 = 300;
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        // Formatted as text, a name stays text even after it has been edited.
        let as_text = Format::new().set_num_format("@");
        let (as_heading, as_percentage) = (as_text.clone().set_bold(), Format::new().set_num_format("0.00%"));
        for (values, row) in self.0.iter().zip(0..) {
            for (value, column) in values.iter().zip(0..=u16::MAX) {
                match value {
                    Value::Text(text) => {
                        // No formula can run here, so the guard is only for what our own reader would change.
                        let is_safe = unguarded(text) == *text && !is_called_total(text);
                        let text = if is_safe { text.clone() } else { guarded(text) };
                        sheet.write_string_with_format(
                            row,
                            column,
                            text,
                            if row == 0 { &as_heading } else { &as_text },
                        )?;
                    }
                    Value::Number(number) => match (number.trim_end_matches('%').parse::<f64>(), number.ends_with('%'))
                    {
                        (Ok(percent), true) => {
                            _ = sheet.write_number_with_format(row, column, percent / 100.0, &as_percentage)?
                        }
                        (Ok(number), false) => _ = sheet.write_number(row, column, number)?,
                        (Err(_), _) => _ = sheet.write_string(row, column, number)?,
                    },
                    Value::Empty => {}
                }
            }
        }
        sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(WIDEST_COLUMN).autofit();
        workbook.save_to_buffer()
    }
}

fn figure_value(figure: Option<Figure>) -> Value {
    figure.map_or(Value::Empty, |figure| text(figure.label()))
}

fn fighter_value(Fighter { name, stats, figure }: &Fighter, field: SheetColumn) -> Value {
    match (field, stats.adds) {
        (SheetColumn::Name, _) => text(name),
        (SheetColumn::Mr, Adds::Monster) | (SheetColumn::Cr, Adds::Plain | Adds::Fixed(_)) => number(stats.cr),
        (SheetColumn::Armor, _) => number(stats.armor),
        (SheetColumn::Dice, Adds::Plain | Adds::Fixed(_)) => number(stats.dice),
        (SheetColumn::Adds, Adds::Fixed(adds)) => number(adds.get()),
        (SheetColumn::Figure, _) => figure_value(*figure),
        _ => Value::Empty,
    }
}

/// The columns that these characters need.
fn character_fields(characters: &[&Character]) -> Vec<SheetColumn> {
    let most_attacks = characters.iter().map(|character| character.attacks.len()).max().unwrap_or(1);
    let has_extras = characters.iter().any(|it| it.armor.get() > 0 || it.start_health.is_some() || it.figure.is_some());
    let extras = [SheetColumn::Armor, SheetColumn::StartHealth, SheetColumn::Figure].into_iter().filter(|_| has_extras);
    required(Kind::Teams)
        .into_iter()
        .chain((2..=most_attacks as u8).flat_map(SheetColumn::of_attack))
        .chain(extras)
        .collect()
}

fn character_value(character: &Character, field: SheetColumn) -> Value {
    match field {
        SheetColumn::Name => text(&character.name),
        SheetColumn::Type => text(character.element.label()),
        SheetColumn::Health => number(character.max_health),
        SheetColumn::Dodge => number(character.dodge),
        SheetColumn::Crit => number(character.crit),
        SheetColumn::Mitigation => number(character.mitigation),
        SheetColumn::Healing => number(character.healing),
        SheetColumn::Speed => number(character.speed),
        SheetColumn::Armor => number(character.armor),
        SheetColumn::StartHealth => character.start_health.map_or(Value::Empty, number),
        SheetColumn::Figure => figure_value(character.figure),
        SheetColumn::Attack(ordinal, part) => match (character.attacks.get(usize::from(ordinal) - 1), part) {
            (Some(attack), AttackPart::Name) => text(&attack.name),
            (Some(attack), AttackPart::Type) => text(attack.element.label()),
            (Some(attack), AttackPart::Damage) => number(attack.damage),
            (None, _) => Value::Empty,
        },
        _ => Value::Empty,
    }
}
