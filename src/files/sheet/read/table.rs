//! A sheet of fighters, teams or single characters.

use super::attack_lists::AttackLists;
use super::cells::Cells;
use super::pass::Pass;
use super::remarks::{Remark, Remarks};
use super::row;
use super::source::Source;
use super::teams::Teams;
use crate::files::roster::Roster;
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{Field, Kind};
use crate::files::sheet::grid::Row;
use crate::files::sheet::reading::{Cause, Reading};
use crate::rules::Name;
use crate::rules::party::MOST_CHARACTERS;

/// Adds what a sheet holds to `reading`. `title` names a team that has no Team column.
pub fn table(source: &Source, title: &str, choices: &Choices, attacks: Option<&AttackLists>, reading: &mut Reading) {
    let mut pass = Pass::new(source, choices, reading);
    note_entries_above_header(source, &mut pass);
    let team_column = source.layout.columns.get(&Field::Team);
    let names_teams = choices.default_for(Field::Team).is_some()
        || team_column.is_some_and(|&column| pass.rows.iter().any(|row| row.cells.cell(column).is_some()));
    if pass.kind == Kind::Teams && !names_teams {
        if pass.rows.len() > MOST_CHARACTERS && choices.kind.is_none() {
            pass.kind = Kind::Characters;
            pass.notes.push(format!(
                "There is no Team column and more than {MOST_CHARACTERS} rows, so they are single characters"
            ));
        } else if !source.layout.is_familiar {
            pass.notes.push("There is no Team column, so the rows are one team".to_owned());
        }
    }

    let (kind, mut found, mut teams) = (pass.kind, Roster::default(), Teams::default());
    pass.run(reading, |cells| {
        if kind == Kind::Fighters {
            return found.fighters.extend(row::fighter(cells).filter(|_| cells.problems.is_empty()));
        }
        let team = if names_teams && kind == Kind::Teams { cells.name(Field::Team) } else { Some(Name::fitted(title)) };
        let listed = attacks.map(|lists| lists.of(&source.layout.row_label(cells.row)));
        match (row::character(cells, listed).filter(|_| cells.problems.is_empty()), team) {
            (Some(character), _) if kind == Kind::Characters => found.characters.push(character),
            (Some(character), Some(team)) => {
                teams
                    .add(team, character)
                    .unwrap_or_else(|reason| cells.refuse(Field::Team, Cause::TeamIsFull, reason));
            }
            _ => {}
        }
    });
    reading.roster.fighters.append(&mut found.fighters);
    reading.roster.characters.append(&mut found.characters);
    reading.roster.teams.extend(teams.finish());
}

fn note_entries_above_header(source: &Source, pass: &mut Pass) {
    let (conventions, mut ignored) = (pass.conventions, Remarks::default());
    let is_entry = |row: &&Row| {
        let cells = &mut Cells::new(conventions, row, &mut ignored);
        if source.layout.kind == Kind::Fighters {
            row::fighter(cells).is_some()
        } else {
            row::character(cells, None).is_some()
        }
    };
    for row in source.grid.rows[..source.grid.index_from(source.layout.header.number)].iter().filter(is_entry) {
        let text = || " looks like an entry, but rows above the header are not read".to_owned();
        pass.remarks.add(Remark::AboveHeader, row.number, text);
    }
}
