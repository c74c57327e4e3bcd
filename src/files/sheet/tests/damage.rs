//! Damaged sheets, under any answers.

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;

use super::{read, read_with};
use crate::files::sheet::{Choices, Export, ExportFormat, Spreadsheet};
use crate::rules::party::tests::seeded;

/// Every sample sheet and workbook.
fn samples() -> Vec<Vec<u8>> {
    let files = ["sheets", "workbooks", "tables"]
        .into_iter()
        .flat_map(|it| std::fs::read_dir(format!("tests/cases/{it}")).unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| std::fs::read(path).unwrap()).collect()
}

/// A place, how many bytes to take out there, and what to put in.
type Change = (usize, usize, String);

fn changed(mut bytes: Vec<u8>, changes: &[Change]) -> Vec<u8> {
    for (at, length, text) in changes {
        let at = at % (bytes.len() + 1);
        bytes.splice(at..(at + length).min(bytes.len()), text.bytes());
    }
    bytes
}

/// Damages the sheets inside a workbook, since its checksums would catch damage from outside.
fn damaged(file: Vec<u8>, changes: &[Change]) -> Vec<u8> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(file.clone())) else { return changed(file, changes) };
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        let name = part.name().unwrap().to_string();
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        copy.start_file(&name, stored).unwrap();
        let holds_cells = name == "content.xml" || name.contains("worksheets/sheet");
        copy.write_all(&if holds_cells { changed(bytes, changes) } else { bytes }).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

const OPTIONS: [&str; 12] = [
    "--skip-bad-rows",
    "--type=other=none",
    "--percent-as=fraction",
    "--kind=characters",
    "--header-row=2",
    "--column=B=Name",
    "--column=C=Attack 3",
    "--column=D=Dice",
    "--column=Name=ignore",
    "--default=Damage=3",
    "--default=Team=T",
    "--default=Start Health=50",
];

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_damaged_sheet_never_panics_and_what_is_accepted_is_sound(
        file in proptest::sample::select(samples()),
        changes in proptest::collection::vec((any::<usize>(), 0..4_usize, "[0-9,.;d%\"\n\t|() é９+-]{0,3}"), 0..5),
        options in proptest::sample::subsequence(&OPTIONS, 0..4),
    ) {
        let file = damaged(file, &changes);
        _ = Spreadsheet::pasted(&String::from_utf8_lossy(&file), "").map(|sheet| sheet.read(&Choices::default()));
        let Ok(reading) = read_with(&file, &options) else { return Ok(()) };
        let Some(roster) = reading.roster() else { return Ok(()) };

        // Each row that held an entry came in or is listed as skipped.
        let tables = reading.tables.iter().filter(|table| !table.layout.is_attack_list);
        let taken_rows: usize = tables.map(|table| table.entry_rows.len() - table.skipped.len()).sum();
        let members = roster.teams.iter().flat_map(|team| team.characters.iter().cloned());
        let characters: Vec<_> = members.chain(roster.characters.clone()).collect();
        prop_assert_eq!(roster.fighters.len() + characters.len(), taken_rows);

        let again = |export: Export| read(export.bytes(ExportFormat::Csv).unwrap()).unwrap().roster().unwrap().clone();
        prop_assert_eq!(&again(Export::fighters(&roster.fighters)).fighters, &roster.fighters);
        prop_assert_eq!(again(Export::characters(&characters)).characters, characters);
    }
}
