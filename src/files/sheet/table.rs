//! The rows under a header, read into fighters or teams.

use std::collections::HashMap;
use std::str::FromStr;

use super::export::unguarded;
use super::grid::{Cell, Grid, Row, column_letter};
use super::header::{AttackPart, Column, Header, Kind};
use super::number::{Marks, percentage};
use super::{PercentAs, Preview, Problem, Reading, ShownCell};
use crate::files::roster::key;
use crate::rules::duel::{Fighter, Stats};
use crate::rules::party::{Attack, Character, MOST_ATTACKS, MOST_CHARACTERS, Team};
use crate::rules::{InputError, Name, Percent};

/// Adds what `grid` holds to `reading`. `title` names a team that has no Team column.
pub fn read(grid: &Grid, header: &Header, title: &str, percent_as: Option<PercentAs>, reading: &mut Reading) {
    // A row with nothing in our columns is a note or a gap.
    let has_data =
        |row: &&Row| header.columns.values().any(|&place| row.cell(place).is_some()) && !header.is_repeated_in(row);
    let mut rows: Vec<_> = grid.rows[header.place + 1..].iter().filter(has_data).collect();
    if let [above @ .., last] = &rows[..]
        && is_total(header, last, above)
    {
        reading.notes.push(format!("Row {} is the total of the rows above it, so it was not read", last.number));
        rows.pop();
    }
    let cells_of = |wanted: fn(Column) -> bool| {
        let columns = header.columns.iter().filter(move |(column, _)| wanted(**column));
        columns.flat_map(|(&column, &place)| rows.iter().filter_map(move |row| Some((column, row.cell(place)?))))
    };

    let mut marks = Marks::default();
    for (column, cell) in cells_of(|column| column.is_whole_number() || column.is_percentage()) {
        if let Cell::Text(text) = cell {
            marks.observe(text, column.is_percentage());
        }
    }
    let bare = |(column, cell): (Column, &Cell)| {
        percentage(&cell.shown()).filter(|(_, has_sign)| !has_sign).map(|(value, _)| (column, value))
    };
    let bare: Vec<_> = cells_of(Column::is_percentage).filter_map(bare).collect();
    let in_fractions = settle_fractions(&bare, percent_as, reading);
    let has_teams = cells_of(|column| column == Column::Team).next().is_some();

    let mut preview = Preview {
        sheet: grid.name.clone(),
        headings: header.columns.keys().map(Column::to_string).collect(),
        rows: Vec::new(),
    };
    let mut teams = Teams::default();
    for &row in &rows {
        let mut reader = RowReader { header, row, marks, in_fractions, refused: Vec::new() };
        match header.kind {
            Kind::Fighters => reading.roster.fighters.extend(reader.fighter()),
            Kind::Characters => {
                let team = if has_teams { reader.name(Column::Team) } else { team_name(title) };
                let character = reader.character();
                if let Some(Err(reason)) = team.map(|team| teams.add(team, character)) {
                    reader.refused.push((if has_teams { Column::Team } else { Column::Name }, reason));
                }
            }
        }
        let shown = |(column, &place): (&Column, &usize)| ShownCell {
            text: row.cell(place).map(|cell| cell.shown().into_owned()).unwrap_or_default(),
            is_bad: reader.refused.iter().any(|(refused, _)| refused == column),
        };
        preview.rows.push((row.number, header.columns.iter().map(shown).collect()));

        let problem = |column, reason| Problem { sheet: grid.name.clone(), row: row.number, column, reason };
        reader.refused.sort_by_key(|(column, _)| header.columns.get(column));
        for (column, reason) in reader.refused {
            reading.problems.push(problem(format!("{} ({column})", column_letter(header.columns[&column])), reason));
        }
        if let Some((place, cell)) = overflow(&grid.rows[header.place], row) {
            let reason = format!(
                "{:?} is past the end of the header, so the row may have shifted. Put quotes round any value with a separator in it",
                cell.shown()
            );
            reading.problems.push(problem(column_letter(*place), reason));
        }
    }
    reading.roster.teams.extend(teams.finish());
    reading.previews.push(preview);
}

/// Whether a row is called a total, and is one.
fn is_total(header: &Header, row: &Row, above: &[&Row]) -> bool {
    let shown = |row: &Row, column| Some(row.cell(*header.columns.get(&column)?)?.shown().to_lowercase());
    let health = |row: &Row| {
        Marks::default()
            .whole(&shown(row, Column::Cr).or_else(|| shown(row, Column::Health))?)
            .ok()?
            .parse::<u32>()
            .ok()
            .map(u64::from)
    };
    let is_so_called = shown(row, Column::Name)
        .is_some_and(|name| ["total", "totals", "sum", "grand total"].contains(&name.trim_end_matches(':')));
    is_so_called
        && above.len() > 1
        && health(row).is_some_and(|total| above.iter().map(|row| health(row)).sum::<Option<u64>>() == Some(total))
}

/// In a text file, a cell beyond the header's last: the mark of an unquoted `1,200`.
fn overflow<'a>(header: &Row, row: &'a Row) -> Option<&'a (usize, Cell)> {
    row.cells.iter().find(|(place, _)| header.fields.is_some_and(|fields| *place >= fields))
}

/// Whether the bare numbers in the percentage columns are to be read as fractions.
fn settle_fractions(bare: &[(Column, f64)], percent_as: Option<PercentAs>, reading: &mut Reading) -> bool {
    let doubtful = |only: Option<Column>| {
        let mut values =
            bare.iter().filter(|(column, _)| only.is_none_or(|only| only == *column)).map(|&(_, value)| value);
        values.clone().all(|value| value <= 1.0).then(|| values.find(|&value| value > 0.0)).flatten()
    };
    match (doubtful(None), percent_as) {
        (Some(_), Some(answer)) => return answer == PercentAs::Fraction,
        (Some(example), None) => reading.doubtful_percentage = Some(example.to_string()),
        (None, _) => {
            for column in [Column::Dodge, Column::Crit, Column::Mitigation] {
                if let Some(example) = doubtful(Some(column)) {
                    reading.notes.push(format!(
                        "{column} {example} was read as {example}%, because other percentages are above 1"
                    ));
                }
            }
        }
    }
    false
}

fn team_name(title: &str) -> Option<Name> {
    let title: String = title.chars().filter(|c| !c.is_control()).take(Name::LONGEST).collect();
    title.parse().or_else(|_| "Team".parse()).ok()
}

/// Characters gathered into teams, in the order in which the teams first appear.
#[derive(Default)]
struct Teams {
    places: HashMap<String, usize>,
    /// A character is `None` if its row was refused.
    teams: Vec<(Name, Vec<Option<Character>>)>,
}

impl Teams {
    fn add(&mut self, team: Name, character: Option<Character>) -> Result<(), String> {
        let place = *self.places.entry(key(team.as_str())).or_insert(self.teams.len());
        if place == self.teams.len() {
            self.teams.push((team, Vec::new()));
        }
        let (name, members) = &mut self.teams[place];
        if members.len() == MOST_CHARACTERS {
            return Err(format!(
                "team \"{name}\" already has {MOST_CHARACTERS} characters, the most allowed. Use the Team column to make more teams"
            ));
        }
        members.push(character);
        Ok(())
    }

    fn finish(self) -> impl Iterator<Item = Team> {
        let team = |(name, members): (Name, Vec<_>)| {
            Some(Team { name, characters: members.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()? })
        };
        self.teams.into_iter().filter_map(team)
    }
}

/// Reads one row, noting every cell that it refuses.
struct RowReader<'a> {
    header: &'a Header,
    row: &'a Row,
    marks: Marks,
    in_fractions: bool,
    refused: Vec<(Column, String)>,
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

    fn name(&mut self, column: Column) -> Option<Name> {
        self.read(column, |text| Ok(unguarded(text).to_owned()), str::parse)
    }

    fn whole<S: FromStr<Err = InputError>>(&mut self, column: Column) -> Option<S> {
        let marks = self.marks;
        self.read(column, |text| if column == Column::Dice { marks.dice(text) } else { marks.whole(text) }, str::parse)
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

    fn fighter(&mut self) -> Option<Fighter> {
        let (name, cr, armor, dice) =
            (self.name(Column::Name), self.whole(Column::Cr), self.whole(Column::Armor), self.whole(Column::Dice));
        let figure = if self.cell(Column::Figure).is_some() { Some(self.word(Column::Figure)?) } else { None };
        Some(Fighter { name: name?, stats: Stats { cr: cr?, armor: armor?, dice: dice? }, figure })
    }

    fn character(&mut self) -> Option<Character> {
        let (name, element, max_health) =
            (self.name(Column::Name), self.word(Column::Type), self.whole(Column::Health));
        let dodge = self.percent(Column::Dodge, Character::DODGE);
        let crit = self.percent(Column::Crit, Character::CRIT);
        let mitigation = self.percent(Column::Mitigation, Character::MITIGATION);
        let (healing, speed, attacks) = (self.whole(Column::Healing), self.whole(Column::Speed), self.attacks());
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
