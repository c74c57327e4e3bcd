//! The rows under a header, read into fighters or teams.

use std::collections::HashMap;

use super::grid::{Cell, Grid, Row, column_letter};
use super::header::{Column, Header, Kind};
use super::number::{Marks, percentage};
use super::row::RowReader;
use super::{PercentAs, Preview, Problem, Reading, ShownCell, extras};
use crate::files::roster::key;
use crate::rules::Name;
use crate::rules::party::{Character, MOST_CHARACTERS, Team};

/// Adds what `grid` holds to `reading`. `title` names a team that has no Team column.
pub fn read(grid: &Grid, header: &Header, title: &str, percent_as: Option<PercentAs>, reading: &mut Reading) {
    // A row with nothing in our columns is a note or a gap.
    let has_data = |row: &&Row| header.has_data_in(row) && !header.is_repeated_in(row);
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

    let header = &extras::add_to(header, &grid.rows[header.place], &rows, marks, &mut reading.notes);

    let mut preview = Preview {
        sheet: grid.name.clone(),
        headings: header.columns.keys().map(Column::to_string).collect(),
        rows: Vec::new(),
    };
    note_unread(grid, header, &mut reading.notes);
    let rating_unread = |row: &&&Row| {
        [Column::Mr, Column::Cr, Column::Dice]
            .iter()
            .all(|it| header.columns.get(it).and_then(|&at| row.cell(at)).is_some())
    };
    if let Some(row) = rows.iter().find(rating_unread) {
        reading.notes.push(format!("MR is not read where a row has its own CR and dice, as in row {}", row.number));
    }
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
                "the row runs past the end of the header, so {:?} may have shifted. Put quotes round any value with a separator in it",
                cell.shown()
            );
            reading.problems.push(problem(column_letter(*place), reason));
        }
    }
    reading.roster.teams.extend(teams.finish());
    reading.previews.push(preview);
}

/// Points out what looks like data but is passed over.
fn note_unread(grid: &Grid, header: &Header, notes: &mut Vec<String>) {
    let is_entry = |row: &&Row| {
        let mut reader = RowReader { header, row, marks: Marks::default(), in_fractions: false, refused: Vec::new() };
        if header.kind == Kind::Fighters { reader.fighter().is_some() } else { reader.character().is_some() }
    };
    if let Some(row) = grid.rows[..header.place].iter().find(is_entry) {
        notes.push(format!("Row {} looks like an entry, but rows above the header are not read", row.number));
    }
    let is_unread_attack = |(place, cell): &&(usize, Cell)| {
        cell.shown().to_lowercase().starts_with("attack") && header.columns.values().all(|read| read != place)
    };
    if let Some((_, heading)) =
        grid.rows[header.place].cells.iter().find(is_unread_attack).filter(|_| header.kind == Kind::Characters)
    {
        notes.push(format!(
            "The column {:?} was not read: attacks are headed Attack 2, Attack 2 Type and so on",
            heading.shown()
        ));
    }
}

/// Whether a row is called a total, and is one.
fn is_total(header: &Header, row: &Row, above: &[&Row]) -> bool {
    let shown = |row: &Row, column| Some(row.cell(*header.columns.get(&column)?)?.shown().to_lowercase());
    let Some(summed) = [Column::Cr, Column::Health, Column::Mr].into_iter().find(|&it| shown(row, it).is_some()) else {
        return false;
    };
    let health = |row: &Row| match shown(row, summed) {
        Some(text) => Marks::default().whole(&text).ok()?.parse::<u32>().ok().map(u64::from),
        // A monster has no CR to add.
        None => shown(row, Column::Mr).map(|_| 0),
    };
    let is_so_called = shown(row, Column::Name)
        .is_some_and(|name| ["total", "totals", "sum", "grand total"].contains(&name.trim_end_matches(':')));
    is_so_called
        && above.len() > 1
        && health(row).is_some_and(|total| above.iter().map(|row| health(row)).sum::<Option<u64>>() == Some(total))
}

/// In a text file, the cell that shows a row to have more fields than the header: the mark of an unquoted `1,200`.
fn overflow<'a>(header: &Row, row: &'a Row) -> Option<&'a (usize, Cell)> {
    let fields = header.fields.filter(|&fields| row.fields > Some(fields))?;
    let digits = |(_, cell): &(usize, Cell)| {
        Some(cell.shown()).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit())).map(|text| text.len())
    };
    // If the surplus is empty it may be just a trailing separator, unless two cells read as one number.
    let is_split = |pair: &&[(usize, Cell)]| {
        pair[0].0 + 1 == pair[1].0 && matches!((digits(&pair[0]), digits(&pair[1])), (Some(1..=3), Some(3)))
    };
    row.cells.iter().find(|(place, _)| *place >= fields).or_else(|| Some(&row.cells.windows(2).find(is_split)?[1]))
}

/// Whether the bare numbers in the percentage columns are to be read as fractions.
fn settle_fractions(bare: &[(Column, f64)], percent_as: Option<PercentAs>, reading: &mut Reading) -> bool {
    let doubtful = |only: Option<Column>| {
        let mut values =
            bare.iter().filter(|(column, _)| only.is_none_or(|only| only == *column)).map(|&(_, value)| value);
        values.clone().all(|value| value <= 1.0).then(|| values.find(|&value| value > 0.0)).flatten()
    };
    match (doubtful(None), percent_as) {
        (_, Some(answer)) => return answer == PercentAs::Fraction,
        (Some(example), None) => reading.doubtful_percentage = Some(example.to_string()),
        (None, None) => {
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
