//! Telling what kind of file this is, and turning it into cells or saying why not.

mod markdown;
mod ods;
mod paste;
mod record_cells;
mod records;
mod text;
mod tree;
mod xlsx;
mod xlsx_marks;
mod xml;

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

pub use paste::pasted_as_file;

use super::error::{MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES, SheetError, damaged, unreadable};
use super::grid::Grid;
use crate::files::disk::MEGABYTE;
use crate::files::encoding::decode;

const SAVE_AGAIN: &str = "Save it as XLSX, ODS or CSV";
const HAS_PASSWORD: &str = "it is protected by a password. Save a copy without one";

/// The sheets of a file. `notes` is told of anything that had to be assumed.
pub fn grids(bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Grid>, SheetError> {
    if bytes.len() as u64 > MOST_MEGABYTES * MEGABYTE {
        Err(unreadable(format!("it is larger than the limit of {MOST_MEGABYTES} MB")))
    } else if bytes.starts_with(b"PK\x03\x04") {
        zipped(bytes)
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        Err(compound_file(bytes))
    } else if bytes.starts_with(b"%PDF-") {
        Err(unreadable("it is a PDF, which has no cells. Copy its table into a spreadsheet"))
    } else if bytes.starts_with(b"RSRC\0") {
        Err(engine_file("a Godot resource"))
    } else {
        let (text, note) = decode(bytes).map_err(unreadable)?;
        notes.extend(note);
        written(&text, notes)
    }
}

/// Excel keeps both its old workbooks and its encrypted new ones in this container.
fn compound_file(bytes: &[u8]) -> SheetError {
    let stream_name: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if bytes.windows(stream_name.len()).any(|window| window == stream_name) {
        unreadable(HAS_PASSWORD)
    } else {
        unsupported("in the old .xls format of Excel 97–2003")
    }
}

/// `calamine` opens .xls and .xlsb, but does not say which of their cells are percentages.
fn unsupported(what: &str) -> SheetError {
    unreadable(format!("it is {what}, which Ironroll does not read. {SAVE_AGAIN}"))
}

fn engine_file(what: &str) -> SheetError {
    unreadable(format!("it is {what}, which Ironroll does not read. Export the stats as CSV, JSON or YAML"))
}

fn written(text: &str, notes: &mut Vec<String>) -> Result<Vec<Grid>, SheetError> {
    const START: usize = 4_096;
    let start = text[..text.floor_char_boundary(START)].trim_start().to_lowercase();
    let is_markup_with = |part: &str| start.starts_with('<') && start.contains(part);
    if is_markup_with("<office:document") {
        ods::grids(text.as_bytes())
    } else if is_markup_with("urn:schemas-microsoft-com:office:spreadsheet") {
        Err(unsupported("in the XML format of Excel 2003"))
    } else if is_markup_with("<html") || start.starts_with("<table") {
        Err(unsupported("a web page"))
    } else if start.starts_with("[gd_resource") || start.starts_with("[gd_scene") {
        Err(engine_file("a Godot resource or scene"))
    } else if start.contains("tag:unity3d.com") || start.starts_with("--- !u!") {
        Err(engine_file("a Unity asset, prefab or scene"))
    } else if tree::is_json(text) {
        records::grids(&tree::json(text)?, "JSON", notes)
    } else if tree::is_yaml(text) {
        records::grids(&tree::yaml(text)?, "YAML", notes)
    } else {
        text::grids(text, notes)
    }
}

fn zipped(bytes: &[u8]) -> Result<Vec<Grid>, SheetError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |archive: &ZipArchive<_>, part: &str| archive.index_for_name(part).is_some();
    if has(&archive, "xl/workbook.bin") {
        return Err(unsupported("a binary .xlsb workbook"));
    } else if has(&archive, "Index/Document.iwa") || has(&archive, "Index.zip") {
        return Err(unreadable(
            "it is an Apple Numbers document. In Numbers, choose File, Export To, then Excel or CSV",
        ));
    } else if has(&archive, "word/document.xml") {
        return Err(unreadable("it is a Word document. Copy its table and paste that, or put it in a spreadsheet"));
    }
    check_unpacked_size(&mut archive)?;
    let manifest = archive.by_name("META-INF/manifest.xml").ok().and_then(|part| io::read_to_string(part).ok());
    if manifest.is_some_and(|manifest| manifest.contains("encryption-data")) {
        return Err(unreadable(HAS_PASSWORD));
    }
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::grids(io::BufReader::new(content));
    }
    if !["[Content_Types].xml", "xl/workbook.xml", "_rels/.rels"].iter().any(|part| has(&archive, part)) {
        return Err(unreadable("it is a ZIP archive, and not a workbook. Unpack it first"));
    }
    // A file from anywhere must not be able to bring the game down through a bug in the XLSX reader.
    std::panic::catch_unwind(|| xlsx::grids(bytes)).unwrap_or_else(|_| Err(damaged("its contents make no sense")))
}

fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), SheetError> {
    let too_large = || unreadable(format!("it unpacks to more than the limit of {MOST_UNPACKED_MEGABYTES} MB"));
    let mut room = MOST_UNPACKED_MEGABYTES * MEGABYTE;
    if archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Err(too_large());
    }
    // The sizes that a file declares may be false.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}
