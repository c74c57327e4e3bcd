//! Spreadsheets as people make them, and as accidents leave them.

mod damage;
mod formats;
mod habits;
mod records;
mod spellings;

use std::io::Write;

use clap::Parser;

use super::{Choices, Reading, Spreadsheet};

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Reading, String> {
    read_with(bytes, &[])
}

/// `options` are a command's.
fn read_with(bytes: impl AsRef<[u8]>, options: &[&str]) -> Result<Reading, String> {
    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        choices: Choices,
    }
    let choices = Command::parse_from([&["test"], options].concat()).choices;
    Spreadsheet::from_bytes(bytes.as_ref(), "Test")
        .and_then(|sheet| sheet.read(&choices))
        .map_err(|error| error.to_string())
}

/// What was read, an entry to a line, or else what stands in the way.
fn outline(reading: &Reading) -> Vec<String> {
    let Some(roster) = reading.roster() else { return reading.obstacle().into_iter().collect() };
    let character = |it: &crate::rules::party::Character| {
        let attacks: Vec<_> =
            it.attacks.iter().map(|it| format!("{} {} {}", it.name, it.element.label(), it.damage)).collect();
        format!("{} {} {}/{} [{}]", it.name, it.element.label(), it.max_health, it.armor, attacks.join(", "))
    };
    let members = roster
        .teams
        .iter()
        .flat_map(|team| team.characters.iter().map(|it| format!("{}: {}", team.name, character(it))));
    roster
        .fighters
        .iter()
        .map(ToString::to_string)
        .chain(members)
        .chain(roster.characters.iter().map(character))
        .collect()
}

#[track_caller]
fn assert_notes(reading: &Reading, parts: &[&str]) {
    let notes = reading.notes().join("\n");
    for part in parts {
        assert!(notes.contains(part), "{part:?} is missing from:\n{notes}");
    }
}

pub fn zipped(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(contents).unwrap();
    archive.finish().unwrap().into_inner()
}
