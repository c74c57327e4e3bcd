//! A sheet of fighters, teams or single characters.

use std::mem::take;

use super::attack_lists::AttackLists;
use super::cells::Cells;
use super::pass::Pass;
use super::remarks::{Remark, Remarks};
use super::row;
use super::source::Source;
use super::teams::Teams;
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{Kind, SheetColumn};
use crate::files::sheet::grid::Row;
use crate::files::sheet::players::Players;
use crate::files::sheet::reading::{Cause, Reading};
use crate::rules::Name;
use crate::rules::party::MOST_CHARACTERS;

/// Adds what a sheet holds to `reading`. `title` names a team that has no Team column.
pub fn table(source: &Source, title: &str, choices: &Choices, attacks: Option<&AttackLists>, reading: &mut Reading) {
    let mut pass = Pass::new(source, choices, reading);
    note_entries_above_header(source, &mut pass);
    let team_column = source.layout.columns.get(&SheetColumn::Team);
    let names_teams = choices.default_for(SheetColumn::Team).is_some()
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

    let player_column = source.layout.player_column(choices);
    reading.player_headings.extend(player_column.map(|column| source.layout.heading(column)));
    let (kind, mut roster, mut players) = (pass.kind, take(&mut reading.roster), take(&mut reading.players));
    let mut teams = Teams::default();
    pass.run(reading, |cells| {
        let player = Players::of_row(cells.row, player_column);
        if kind == Kind::Fighters {
            if let Some(fighter) = row::fighter(cells).filter(|_| cells.problems.is_empty()) {
                roster.fighters.push(fighter);
                players.fighters.push(player);
            }
            return;
        }
        let team =
            if names_teams && kind == Kind::Teams { cells.name(SheetColumn::Team) } else { Some(Name::fitted(title)) };
        let listed = attacks.map(|lists| lists.of(&source.layout.row_label(cells.row)));
        match (row::character(cells, listed).filter(|_| cells.problems.is_empty()), team) {
            (Some(character), _) if kind == Kind::Characters => {
                roster.characters.push(character);
                players.characters.push(player);
            }
            (Some(character), Some(team)) => {
                teams
                    .add(team, (character, player))
                    .unwrap_or_else(|reason| cells.refuse(SheetColumn::Team, Cause::TeamIsFull, reason));
            }
            _ => {}
        }
    });
    for (team, player) in teams.finish() {
        roster.teams.push(team);
        players.teams.push(player);
    }
    (reading.roster, reading.players) = (roster, players);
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
