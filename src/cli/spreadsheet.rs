//! Reading a spreadsheet for a command. A refusal names the option that would settle it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::{Failure, tell};
use crate::files::roster::Roster;
use crate::files::sheet::{Choices, Players, Reading, Spreadsheet, TableReading};
use crate::report::{count, some_of};
use crate::rules::grouped;
use crate::rules::party::Element;

const MOST_LISTED: usize = 20;

/// What a spreadsheet held, as `roster show` prints it.
#[derive(Serialize)]
pub struct Contents {
    #[serde(flatten)]
    pub roster: Roster,
    #[serde(skip)]
    pub players: Players,
    notes: Vec<String>,
    unread: Vec<String>,
    pub unused_stats: Vec<String>,
    skipped: Vec<usize>,
}

/// Everything in a spreadsheet, or everything that is wrong with it.
pub fn read(path: &Path, choices: &Choices) -> Result<Contents, Failure> {
    let reading = open(path, choices)?;
    check_headings(path, std::slice::from_ref(&reading))?;
    contents(path, reading)
}

/// Like [`read`], for files that share the options. A `--column` need fit only one of them.
pub fn read_all(paths: &[&Path], choices: &Choices) -> Result<Vec<Contents>, Failure> {
    let readings: Vec<_> = paths.iter().map(|path| open(path, choices)).collect::<Result<_, _>>()?;
    paths.first().map_or(Ok(()), |path| check_headings(path, &readings))?;
    paths.iter().zip(readings).map(|(path, reading)| contents(path, reading)).collect()
}

fn open(path: &Path, choices: &Choices) -> Result<Reading, Failure> {
    Spreadsheet::open(path).and_then(|sheet| sheet.read(choices)).map_err(|error| Failure::at(path.display(), error))
}

fn check_headings(path: &Path, readings: &[Reading]) -> Result<(), Failure> {
    let [first, others @ ..] = readings else { return Ok(()) };
    let is_in_none = |heading: &&String| others.iter().all(|other| other.unknown_headings.contains(heading));
    match first.unknown_headings.iter().find(is_in_none).zip(first.tables.first()) {
        Some((heading, table)) => {
            Err(Failure::at(path.display(), format_args!("--column names {heading:?}, but {}", headings(table))))
        }
        None => Ok(()),
    }
}

fn contents(path: &Path, reading: Reading) -> Result<Contents, Failure> {
    let notes = reading.notes();
    let guesses = reading.incomplete_table().map_or(&[][..], |table| &table.layout.notes);
    for note in notes.iter().chain(guesses) {
        tell(format_args!("note: {note}."));
    }
    let (unread, skipped) = (reading.unread.clone(), reading.skipped());
    match reading.roster() {
        Some(roster) => Ok(Contents {
            roster: roster.clone(),
            players: reading.players,
            notes,
            unread,
            unused_stats: reading.unused_stats,
            skipped,
        }),
        None => Err(Failure::at(path.display(), refusal(&reading))),
    }
}

fn headings(table: &TableReading) -> String {
    let header = &table.layout.header;
    let headings = some_of(header.cells.iter().map(|(_, cell)| format!("{:?}", cell.shown())));
    if headings.is_empty() {
        "there are no headings".to_owned()
    } else {
        format!("the headings in row {} are {headings}", header.number)
    }
}

fn refusal(reading: &Reading) -> String {
    if let Some(table) = reading.incomplete_table() {
        return missing_columns(table);
    }
    if reading.is_all_skipped() {
        let problems = reading.tables.iter().flat_map(|table| table.problems.iter().map(|it| table.describe(it)));
        let listed: String = problems.take(MOST_LISTED).map(|problem| format!("\n  {problem}")).collect();
        return format!("every row is bad, so --skip-bad-rows leaves none:{listed}");
    }
    let parts = [bad_cells(reading), unknown_types(reading), doubtful_percentage(reading)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn missing_columns(table: &TableReading) -> String {
    let field = table.missing.first().map(|field| field.label()).unwrap_or_default();
    format!(
        "{}no column is known to hold {}: {}.\n\
         Say which does, as in --column \"HEADING={field}\", or give every row a value with --default \"{field}=VALUE\".\n\
         Fighters need Name, CR and Dice, or Name and MR. Characters need Name, Max Health and Damage. \
         See also --kind and --header-row",
        table.sheet_prefix(),
        table.missing_in_words(),
        headings(table)
    )
}

fn bad_cells(reading: &Reading) -> Option<String> {
    let total = Some(reading.problems().count()).filter(|&total| total > 0)?;
    let mut lines = vec![format!("nothing was read, because of {}:", count(total, "bad cell", "bad cells"))];
    lines.extend(reading.problems().take(MOST_LISTED).map(|(table, problem)| format!("  {}", table.describe(problem))));
    if total > MOST_LISTED {
        lines.push(format!("Those are the first {MOST_LISTED}. In all:"));
        lines.extend(reading.tables.iter().flat_map(counts_by_cause).take(MOST_LISTED));
    }
    for table in &reading.tables {
        if table.has_full_team() {
            lines.push("Use a Team column to make more teams, or --kind characters to take them singly.".to_owned());
        }
        let ignore =
            |column| format!("To do without a column, add --column \"{}=ignore\".", table.layout.column_name(column));
        lines.extend(table.hopeless_columns().into_iter().map(ignore));
    }
    lines.push("To take the good rows and leave the others, add --skip-bad-rows.".to_owned());
    Some(lines.join("\n"))
}

fn counts_by_cause(table: &TableReading) -> impl Iterator<Item = String> {
    let mut counts = BTreeMap::<_, u64>::new();
    for problem in table.open_problems() {
        *counts.entry((problem.column, problem.cause)).or_default() += 1;
    }
    counts.into_iter().map(|((column, cause), number)| {
        format!("  {}{}: {} with {cause}", table.sheet_prefix(), table.column_title(column), grouped(number))
    })
}

fn unknown_types(reading: &Reading) -> Option<String> {
    let first = reading.unknown_types().next()?;
    let has_one_of_ours = reading.unknown_types().any(|it| it.word.parse::<Element>().is_ok());
    let (complaint, example) = if has_one_of_ours {
        ("have no meaning yet", "none")
    } else {
        ("are not Rock, Paper, Scissors or None", "rock")
    };
    Some(format!(
        "these types {complaint}: {}. \
         Say what each means, as in --type \"{}={example}\", or give the rest none with --type other=none",
        some_of(reading.unknown_types().map(|it| format!("{:?} (row {})", it.word, it.first_row))),
        first.word
    ))
}

fn doubtful_percentage(reading: &Reading) -> Option<String> {
    let example = reading.doubtful_percentage.as_ref().filter(|_| reading.is_percentage_unsettled)?;
    Some(format!(
        "the bare percentages are all at most 1, so {example} may be a fraction or a percentage. \
         Say which with --percent-as fraction or --percent-as percent"
    ))
}
