//! Which sheets of a file are read, and with what layout.

use std::collections::HashSet;

use super::choices::Choices;
use super::error::{MOST_ROWS, SheetError, unreadable};
use super::field::{AttackPart, Kind, SheetColumn, elemental_type, plain};
use super::grid::Grid;
use super::layout::{Layout, attack_list, familiar, guess, header};
use super::read::{self, AttackLists, Source, StatTable};
use super::reading::{Reading, TableReading};
use crate::files::roster::key;
use crate::rules::party::Element;

/// Reads the sheets that hold entries into `reading`. `title` names a team that has no other name.
pub fn read(grids: &[Grid], title: &str, choices: &Choices, reading: &mut Reading) -> Result<(), SheetError> {
    let offered = offered_sheets(grids, choices, &mut reading.remarks)?;
    let mut sources = match familiar_sources(grids, &offered, choices)? {
        Some(sources) => {
            for &sheet in offered.iter().filter(|&&sheet| sources.iter().all(|source| source.sheet != sheet)) {
                let name = grids[sheet].name.as_deref().unwrap_or_default();
                reading.remarks.push(format!("Sheet {name:?} was not read. Choose it by name to read it"));
            }
            sources
        }
        None => guessed_sources(grids, &offered, choices, &mut reading.remarks),
    };
    check_row_count(&sources)?;
    let stand_ins = stand_ins(&sources, choices);
    sources.iter_mut().for_each(|source| source.layout.stand_ins.clone_from(&stand_ins));

    let (lists, sources): (Vec<_>, Vec<_>) = sources.into_iter().partition(|source| source.layout.is_attack_list);
    let names = character_names(&sources);
    let mut attacks = AttackLists::default();
    for list in &lists {
        attacks.read(list, &names, choices, reading);
    }
    for source in &sources {
        let missing = source.layout.missing(choices, !lists.is_empty());
        if missing.is_empty() {
            let title = source.grid.name.as_deref().filter(|_| sources.len() > 1).unwrap_or(title);
            read::table(source, title, choices, (!lists.is_empty()).then_some(&attacks), reading);
        } else {
            let table = TableReading::new(source.sheet, source.grid.name.clone(), source.layout.clone());
            reading.tables.push(TableReading { missing, ..table });
        }
    }
    reading.tables.sort_by_key(|table| (table.layout.is_attack_list, table.sheet));
    let is_known = |heading: &str| sources.iter().chain(&lists).any(|source| source.has_column(heading));
    reading.unknown_headings = choices.columns.iter().map(|it| it.heading.clone()).filter(|it| !is_known(it)).collect();
    Ok(())
}

/// The sheets that hold characters, whatever their stats are called. Failing any, the first says what it lacks.
pub fn stat_tables<'a>(
    grids: &'a [Grid],
    title: &'a str,
    choices: &'a Choices,
    mut notes: Vec<String>,
) -> Result<Vec<StatTable<'a>>, SheetError> {
    let of_characters = Choices { kind: Some(Kind::Teams), ..choices.clone() };
    let source = |sheet: usize| Source {
        sheet,
        grid: &grids[sheet],
        layout: guess::layout(&grids[sheet], &of_characters, false),
    };
    let offered = offered_sheets(grids, choices, &mut notes)?;
    let (mut sources, mut others): (Vec<_>, Vec<_>) =
        offered.into_iter().map(source).partition(|it| holds_characters(&it.layout));
    sources.extend(sources.is_empty().then(|| others.remove(0)));
    check_row_count(&sources)?;
    for name in others.iter().filter_map(|source| source.grid.name.as_ref()) {
        notes.push(format!("Sheet {name:?} was not read: it has no columns for a name and health"));
    }
    let has_several = sources.len() > 1;
    let table = |source: Source<'a>| {
        let title = source.grid.name.as_deref().filter(|_| has_several).unwrap_or(title);
        StatTable::new(source, title, choices, std::mem::take(&mut notes)).map_err(unreadable)
    };
    sources.into_iter().map(table).collect()
}

/// The chosen sheet, or every visible one that has anything in it.
fn offered_sheets(grids: &[Grid], choices: &Choices, notes: &mut Vec<String>) -> Result<Vec<usize>, SheetError> {
    let mut offered = Vec::new();
    for (sheet, grid) in grids.iter().enumerate() {
        match (&choices.sheet, &grid.name) {
            (Some(wanted), Some(name)) if !wanted.eq_ignore_ascii_case(name) => {}
            (None, Some(name)) if grid.is_hidden => notes.push(format!("Sheet {name:?} is hidden, so it was not read")),
            _ => offered.push(sheet),
        }
    }
    if offered.is_empty() {
        let names: Vec<_> = grids.iter().filter_map(|grid| grid.name.as_deref()).collect();
        return Err(unreadable(format!("there is no such sheet to read. The workbook has {names:?}")));
    }
    offered.retain(|&sheet| !grids[sheet].rows.is_empty());
    if offered.is_empty() { Err(unreadable("it is empty")) } else { Ok(offered) }
}

fn check_row_count(sources: &[Source]) -> Result<(), SheetError> {
    let rows: usize = sources.iter().map(|source| source.rows().len()).sum();
    if rows > MOST_ROWS { Err(SheetError::TooManyRows) } else { Ok(()) }
}

/// The sheets that the first release read, if it could read the file and the answers leave those as they are.
fn familiar_sources<'a>(
    grids: &'a [Grid],
    offered: &[usize],
    choices: &Choices,
) -> Result<Option<Vec<Source<'a>>>, SheetError> {
    let source = |&sheet: &usize| {
        let layout = familiar::layout(&grids[sheet])?;
        let keeps_header = choices.header_row.is_none_or(|number| number == layout.header.number);
        let holds_fighters = header::is_said_to_hold_fighters(&layout.header, choices);
        let keeps_kind = holds_fighters.is_none_or(|said| said == (layout.kind == Kind::Fighters));
        (keeps_header && keeps_kind).then_some(Source { sheet, grid: &grids[sheet], layout })
    };
    let mut sources: Vec<_> = offered.iter().filter_map(source).collect();
    check_row_count(&sources)?;
    let was_read = |source: &Source| {
        let trial = trial(source, choices);
        let is_marked = source.layout.single_character_mark().is_some();
        let is_regrouped = trial.tables.iter().any(|table| table.kind == Kind::Characters) && !is_marked;
        trial.problems().next().is_none() && trial.types.is_empty() && !trial.needed_new_readings && !is_regrouped
    };
    if sources.is_empty() || !sources.iter().all(was_read) {
        return Ok(None);
    }
    for source in &mut sources {
        add_extras(source, choices);
        source.layout.choose_grouping(choices);
        source.layout.obey(choices);
    }
    Ok(Some(sources))
}

/// What comes of a sheet with none of the answers that the first release lacked.
fn trial(source: &Source, choices: &Choices) -> Reading {
    let mut reading = Reading::default();
    read::table(source, "", &Choices { percent_as: choices.percent_as, ..Choices::default() }, None, &mut reading);
    reading
}

/// Sheets had columns with these headings before they meant anything here, so one with a bad cell is left, with a note.
fn add_extras(source: &mut Source, choices: &Choices) {
    let chosen = source.layout.chosen_columns(choices);
    let mut added = Vec::new();
    for &field in familiar::extras(source.layout.kind) {
        let heading = plain(&field.to_string());
        let headed = source.layout.header.cells.iter().filter(|(_, cell)| plain(&cell.shown()) == heading);
        match headed.map(|&(column, _)| column).collect::<Vec<_>>()[..] {
            [] => {}
            [column] if chosen.iter().any(|&(chosen, _)| chosen == column) => {}
            [column] => added.push((field, column)),
            _ => source.layout.notes.push(format!("The column {field} was not read: there is more than one")),
        }
    }
    if added.is_empty() {
        return;
    }
    source.layout.columns.extend(added.iter().copied());
    let trial = trial(source, choices);
    for (field, column) in added {
        if let Some((_, problem)) = trial.problems().find(|(_, problem)| problem.column == column) {
            source.layout.columns.remove(&field);
            source
                .layout
                .notes
                .push(format!("The column {field} was not read: in row {}, {}", problem.row, problem.reason));
        }
    }
}

/// Every sheet that has what it needs; failing any, the one that comes nearest.
fn guessed_sources<'a>(
    grids: &'a [Grid],
    offered: &[usize],
    choices: &Choices,
    notes: &mut Vec<String>,
) -> Vec<Source<'a>> {
    let guessed = |sheet: usize, has_lists| Source {
        sheet,
        grid: &grids[sheet],
        layout: guess::layout(&grids[sheet], choices, has_lists),
    };
    let mut sources: Vec<_> = offered.iter().map(|&sheet| guessed(sheet, false)).collect();

    let names = character_names(&sources);
    // A sheet that was chosen alone borrows attacks only if it has none.
    let may_borrow = choices.sheet.is_none() || sources.iter().any(|it| !it.layout.missing(choices, false).is_empty());
    let list = |(sheet, grid): (usize, &'a Grid)| {
        Some(Source { sheet, grid, layout: attack_list::layout(grid, &names, choices)? })
    };
    let is_of_characters =
        |sheet| sources.iter().any(|source| source.sheet == sheet && holds_characters(&source.layout));
    let candidates =
        grids.iter().enumerate().filter(|&(sheet, grid)| may_borrow && !grid.is_hidden && !is_of_characters(sheet));
    let lists: Vec<_> = candidates.filter(|_| !names.is_empty()).filter_map(list).collect();
    if !lists.is_empty() {
        let others = offered.iter().filter(|&&sheet| lists.iter().all(|list| list.sheet != sheet));
        sources = others.map(|&sheet| guessed(sheet, true)).collect();
    }

    let missing = |source: &Source| source.layout.missing(choices, !lists.is_empty());
    let (complete, incomplete): (Vec<_>, Vec<_>) = sources.into_iter().partition(|source| missing(source).is_empty());
    if complete.is_empty() {
        let nearness = |source: &Source| (source.layout.columns.len(), source.grid.rows.len());
        return incomplete.into_iter().rev().max_by_key(nearness).into_iter().collect();
    }
    for source in incomplete {
        let table = TableReading { missing: missing(&source), ..TableReading::new(source.sheet, None, source.layout) };
        let name = source.grid.name.as_deref().unwrap_or_default();
        notes.push(format!("Sheet {name:?} was not read: it has no column for {}", table.missing_in_words()));
    }
    complete.into_iter().chain(lists).collect()
}

/// The types that Water, Grass and Fire stand for in these sheets, unless an answer gives them a meaning.
fn stand_ins(sources: &[Source], choices: &Choices) -> Vec<(Element, String)> {
    let mut found: Vec<(Element, String)> = Vec::new();
    for source in sources {
        let is_type =
            |field: &SheetColumn| matches!(field, SheetColumn::Type | SheetColumn::Attack(_, AttackPart::Type));
        let columns = source.layout.columns.iter().filter(|(field, _)| is_type(field));
        for word in columns.flat_map(|(_, &column)| source.rows().iter().map(move |row| row.shown(column))) {
            let is_new = |element: &Element| found.iter().all(|(known, _)| known != element);
            if let Some(element) = elemental_type(&word).filter(is_new).filter(|_| choices.type_for(&word).is_none()) {
                found.push((element, word.into_owned()));
            }
        }
    }
    found
}

fn holds_characters(layout: &Layout) -> bool {
    layout.kind != Kind::Fighters && layout.has(SheetColumn::Name) && layout.has(SheetColumn::Health)
}

/// The keys of all the characters' names.
fn character_names(sources: &[Source]) -> HashSet<String> {
    let of_characters = sources.iter().filter(|source| holds_characters(&source.layout));
    of_characters.flat_map(|source| source.rows().iter().map(|row| key(&source.layout.row_label(row)))).collect()
}
