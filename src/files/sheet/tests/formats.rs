//! Workbooks, Markdown, the clipboard, and the formats that are only named.

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};

use super::{assert_notes, outline, read, read_with, zipped};
use crate::files::sheet::{Choices, Spreadsheet};

/// A workbook with a sheet for each text, whose cells are split at commas. `finish` gets the first sheet.
fn workbook(sheets: &[&str], finish: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for text in sheets {
        let sheet = workbook.add_worksheet();
        for (line, row) in text.lines().zip(0..) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    finish(workbook.worksheet_from_index(0).unwrap());
    workbook.save_to_buffer().unwrap()
}

#[test]
fn hidden_rows_and_merged_cells_are_read_and_noted() {
    let file = workbook(&["Name,HP,Dmg,Type\n\nA,1,1\nB,2,2"], |sheet| {
        sheet.merge_range(1, 0, 1, 3, "Cave", &Format::new()).unwrap();
        sheet.merge_range(2, 3, 3, 3, "Paper", &Format::new()).unwrap();
        sheet.set_row_hidden(3).unwrap();
    });
    let reading = read(file).unwrap();
    assert_eq!(outline(&reading), ["Test: A Paper 1/0 [Attack Paper 1]", "Test: B Paper 2/0 [Attack Paper 2]"]);
    assert_notes(
        &reading,
        &["Row 2 is only a heading", "Row 4 is hidden", "Row 4 takes its Type from the merged cell"],
    );
}

#[test]
fn a_workbook_is_read_alike_with_other_prefixes_paths_and_letter_case() {
    use std::io::{Cursor, Write};
    let usual = workbook(&["Name,HP,Dmg,Type\nA,1,1\nB,2,2"], |sheet| {
        sheet.merge_range(1, 3, 2, 3, "Paper", &Format::new()).unwrap();
    });
    let mut archive = zip::ZipArchive::new(Cursor::new(&usual)).unwrap();
    let mut odd = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let moved = |text: &str| text.replace("xl/", "data/").replace("workbook.xml", "book.xml");
    for index in 0..archive.len() {
        let part = archive.by_index(index).unwrap();
        let name = moved(&part.name().unwrap()).replace("sheet1", "SHEET1");
        let text = moved(&std::io::read_to_string(part).unwrap());
        odd.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        odd.write_all(text.replace("xmlns:r=", "xmlns:rel=").replace(" r:id=", " rel:id=").as_bytes()).unwrap();
    }
    let reading = read(odd.finish().unwrap().into_inner()).unwrap();
    assert_eq!(outline(&reading), ["Test: A Paper 1/0 [Attack Paper 1]", "Test: B Paper 2/0 [Attack Paper 2]"]);
}

#[test]
fn a_formula_that_was_never_calculated_is_not_taken_for_0() {
    let with =
        |formula: Formula| workbook(&["Name,MR,Armor\nA,9"], |sheet| _ = sheet.write_formula(1, 2, formula).unwrap());
    assert!(outline(&read(with(Formula::new("=1+2"))).unwrap())[0].contains("never calculated"));
    assert_eq!(outline(&read(with(Formula::new("=1+2").set_result("3"))).unwrap()), ["A:9:3:mr"]);
}

#[test]
fn a_flat_ods_is_read_with_its_merges_hidden_rows_and_formulas() {
    let file = |armor: &str| {
        let text = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
        let merged = r#"<table:table-cell table:number-rows-spanned="2"><text:p>9</text:p></table:table-cell>"#;
        format!(
            r#"<?xml version="1.0"?><office:document><table:table table:name="S">
            <table:table-row>{}</table:table-row><table:table-row>{}{merged}</table:table-row>
            <table:table-row table:visibility="filter">{}<table:covered-table-cell/>{armor}</table:table-row>
            </table:table></office:document>"#,
            ["Name", "MR", "Armor"].map(text).concat(),
            text("A"),
            text("B"),
        )
    };
    let reading = read(file("")).unwrap();
    assert_eq!(outline(&reading), ["A:9:0:mr", "B:9:0:mr"]);
    assert_notes(&reading, &["Row 3 is hidden"]);
    assert!(
        outline(&read(file(r#"<table:table-cell table:formula="of:=1+2"/>"#)).unwrap())[0].contains("never calculated")
    );
    assert!(read(file("").split("</table:table>").next().unwrap()).unwrap_err().contains("half written"));
}

#[test]
fn a_sheet_of_attacks_joins_its_characters() {
    let file = |moves: &str| workbook(&["Name,HP,Str,Type\nA,5,18,Rock\nB,6,9,Paper", moves], |_| {});
    let moves = "Name,Owner,Power\nJab,A,2\nHook,,3\nSlap,b,4";
    let expected = ["Test: A Rock 5/0 [Jab Rock 2, Hook Rock 3]", "Test: B Paper 6/0 [Slap Paper 4]"];
    assert_eq!(outline(&read(file(moves)).unwrap()), expected);
    assert!(outline(&read(file(&format!("{moves}\nKick,Z,1"))).unwrap())[0].contains("no character is called \"Z\""));
    assert!(
        outline(&read(file("Name,Owner,Power\nJab,A,2")).unwrap())[0].contains("no attack in the sheet of attacks")
    );
}

#[test]
fn a_workbook_that_the_first_release_read_keeps_its_other_sheets_unread() {
    let file = workbook(&["Name,CR,Armor,Dice\nA,1,1,1", "Monster,MR\nB,20"], |_| {});
    let reading = read(&file).unwrap();
    assert_eq!(outline(&reading), ["A:1:1:1"]);
    assert_notes(&reading, &["\"Sheet2\" was not read"]);
    assert_eq!(outline(&read_with(&file, &["--sheet", "sheet2"]).unwrap()), ["B:20:0:mr"]);
}

#[test]
fn a_markdown_table_is_found_among_prose() {
    let text = "# Foes, mostly\n\nName | MR\n--- | ---:\n**Rat** | 8\n[A\\|B](a.md) | `9`\n\nThat is all";
    assert_eq!(outline(&read(text).unwrap()), ["Rat:8:0:mr", "A|B:9:0:mr"]);
}

#[test]
fn each_markdown_table_is_a_sheet_unless_it_repeats_the_header() {
    let text = "# Shop\nItem|Cost\n-|-\nRope|15\n\n# Cave\nName|MR\n-|-\nRat|8\n\nBat|9\n\nName|MR\n-|-\nElk|7\n\nMR|Monster\n-|-\n5|Owl";
    let reading = read(text).unwrap();
    assert_eq!(outline(&reading), ["Rat:8:0:mr", "Bat:9:0:mr", "Elk:7:0:mr", "Owl:5:0:mr"]);
    assert_notes(&reading, &["Sheet \"Shop\" was not read"]);
    assert_eq!(outline(&read_with(text, &["--sheet", "Table 3"]).unwrap()), ["Owl:5:0:mr"]);
    let headed = read_with("# Cave\nName|MR\n-|-\nRat|8\n\n# Moor\nName|MR\n-|-\nElk|7", &["--sheet", "Moor"]);
    assert_eq!(outline(&headed.unwrap()), ["Elk:7:0:mr"]);
    let ruled = "+--+--+\n|Name|MR|\n+--+--+\n|Rat|8|\n+--+--+\n|Bat|9|\n+--+--+";
    assert_eq!(outline(&read(ruled).unwrap()), ["Rat:8:0:mr", "Bat:9:0:mr"]);
}

#[test]
fn pasted_cells_keep_their_own_quotation_marks() {
    let text = "Name\tMR\tNotes\r\n\"Ace\"\t1\t\"two\nlines\"\r\n\"Big\t2\t\r\nNail 6\"\t3\t\r\n\"Al\" Bo\t4\t\"";
    let reading = Spreadsheet::pasted(text, "").unwrap().read(&Choices::default()).unwrap();
    assert_eq!(outline(&reading), ["\"Ace\":1:0:mr", "\"Big:2:0:mr", "Nail 6\":3:0:mr", "\"Al\" Bo:4:0:mr"]);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let old = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec();
    let encrypted = [old.clone(), "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect()].concat();
    for (file, name) in [
        (old, "old .xls"),
        (encrypted, "password"),
        (zipped("META-INF/manifest.xml", b"<manifest:encryption-data/>"), "password"),
        (zipped("xl/workbook.bin", b""), ".xlsb"),
        (zipped("Index/Document.iwa", b""), "Numbers"),
        (zipped("heroes.csv", b""), "ZIP archive"),
        (b"<html><table>".to_vec(), "web page"),
        (b"[gd_scene load_steps=2 format=3]\n".to_vec(), "Godot"),
        (b"RSRC\0\0\0\0".to_vec(), "Godot"),
        (b"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  hp: 5\n".to_vec(), "Unity"),
        (Vec::new(), "empty"),
    ] {
        let refusal = read(file).unwrap_err();
        assert!(refusal.contains(name) && !refusal.contains("damaged"), "{refusal}");
    }
}

#[test]
fn a_line_break_in_any_name_is_a_space() {
    let csv = "Team,Name,HP,Attack,Damage\n\"Night\r\nWatch\",\"Town \n Guard\",9,\"Low\n\nblow\",2";
    let markdown = "Team|Name|HP|Attack|Damage\n-|-|-|-|-\nNight<br>Watch|Town<br/>Guard|9|Low<br />blow|2";
    let xlsx = workbook(&["Team,Name,HP", "Attack,Owner,Damage\nLow blow,Town Guard,2"], |sheet| {
        sheet.write_row(1, 0, ["Night\r\nWatch", "Town\nGuard", "9"]).unwrap();
    });
    for file in [csv.into(), markdown.into(), xlsx] {
        let reading = read(file).unwrap();
        assert_eq!(outline(&reading), ["Night Watch: Town Guard None 9/0 [Low blow None 2]"]);
        assert_notes(&reading, &["is read as a space"]);
    }
}
