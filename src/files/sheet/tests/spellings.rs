//! Numbers, encodings, limits and exports.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::{assert_notes, outline, read, zipped};
use crate::files::built_in;
use crate::files::sheet::{Export, ExportFormat};
use crate::rules::Stat;

/// The CR of the first row, or the first complaint.
fn first_cr(rows: &str) -> Result<u32, String> {
    let reading = read(format!("CR;Name;Armor;Dice\n{rows}"))?;
    reading.roster().map(|roster| roster.fighters[0].stats.cr.get()).ok_or_else(|| reading.obstacle().unwrap())
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for (written, expected) in [
        ("10.0", 10),
        ("10,00", 10),
        ("1,200", 1_200),
        ("1,000", 1_000),
        ("1\u{a0}200", 1_200),
        ("1'200", 1_200),
        ("1.200,0", 1_200),
        ("1,200.00", 1_200),
        ("1.2E+03", 1_200),
        ("+7", 7),
    ] {
        assert_eq!(first_cr(&format!("{written};A;1;1")), Ok(expected), "{written}");
    }
    for bad in ["2.5", "2,5", "1,20", "12 34", "1 2", "5d6", "10%", "-3", "", "1.2.3", "NaN", "1e99"] {
        assert!(first_cr(&format!("{bad};A;1;1")).is_err_and(|why| why.starts_with("row 2, column A (CR)")), "{bad}");
    }
}

#[test]
fn one_or_a_thousand_is_settled_by_the_file_or_refused() {
    assert!(first_cr("1.000;A;1;1").unwrap_err().contains("may be 1 or 1000"));
    assert!(first_cr("1.000;A;1,0;1.0").unwrap_err().contains("ambiguous"));
    assert_eq!(first_cr("1.000;A;2,0;1"), Ok(1_000));
    assert_eq!(first_cr("1.000;A;2.0;1"), Ok(1));
    assert_eq!(first_cr("1.000;A;1,200;1"), Ok(1));
}

#[test]
fn what_would_be_a_silent_misread_is_refused() {
    let complaint = |text: &str| read(text).map_or_else(|error| error, |reading| reading.obstacle().unwrap());
    assert!(complaint("Name,CR,Armor,Dice\nGrub,1,200,6,88").contains("past the end of the header"));
    assert!(complaint("Name,CR,Armor,Dice,Notes\nA,1,1,1,\"oops\nB,2,2,2,").contains("row 2 opens a quotation mark"));
    assert!(complaint("Name,CR,Armor,Dice,Notes\nGrub,1,200,6,88,").contains("\"200\" may have shifted"));
    assert!(
        complaint("Name\tCR\tArmor\tDice\tNotes\nA\t1\t1\t1\t\"\nB\t2\t2\t2\t\"")
            .contains("row 2 opens a quotation mark")
    );
    assert!(
        complaint("Name,HP,Damage\nA,9,1\nName,Damage,HP\nB,2,30").contains("row 3 is the header of another table")
    );
    assert!(complaint("Name,CR,Armor,Dice,Notes\r\n\r\nA,1,1,1,\"two\nlines\"\r\n\r\nB,0,1,1").starts_with("row 5,"));
}

#[test]
fn harmless_oddities_are_read_and_what_is_passed_over_is_noted() {
    let reading = read("Imp,1,1,1\nName,CR,Armor,Dice\n\"Big\" Jim,9,1,3,\n").unwrap();
    assert_eq!(reading.roster().unwrap().fighters, ["\"Big\" Jim:9:1:3".parse().unwrap()]);
    assert!(reading.notes()[0].starts_with("Row 1 looks like an entry"));
    assert!(
        read(built_in::TEAMS_TEMPLATE.replace("Attack 2", "Attack Two"))
            .unwrap()
            .unread
            .contains(&"Attack Two".to_owned())
    );
}

#[test]
fn a_total_row_is_left_out_only_if_it_adds_up() {
    let fighters = |total| {
        read(format!("Name,CR,Armor,Dice\nA,3,1,1\nB,4,1,1\nTotal,{total},2,2")).unwrap().roster().unwrap().len()
    };
    assert_eq!((fighters(7), fighters(8)), (2, 3));
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    let text = "Name\tCR\tArmor\tDice\rZoë\t3\t2\t1\r";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>();
    for bytes in
        [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.chars().map(|c| c as u8).collect()]
    {
        assert_eq!(read(bytes).unwrap().roster().unwrap().fighters, ["Zoë:3:2:1".parse().unwrap()]);
    }
}

/// `names` are separated by commas.
#[track_caller]
fn assert_survive(names: &str, encoding: &'static Encoding, noted: &str) {
    let rows: String = names.split(',').map(|name| format!("{name},9,2,4\r\n")).collect();
    let reading = read(encoding.encode(&format!("Name,CR,Armor,Dice\r\n{rows}")).0).unwrap();
    assert_eq!(outline(&reading), names.split(',').map(|name| format!("{name}:9:2:4")).collect::<Vec<_>>());
    assert_notes(&reading, &[noted]);
}

#[test]
fn a_legacy_encoding_is_detected_and_named() {
    assert_survive("勇者,ゴブリン,魔法使い", SHIFT_JIS, "read as Shift_JIS");
    assert_survive("哥布林,战士,史莱姆,巨龙", GBK, "read as GBK");
    assert_survive("戰士,史萊姆", BIG5, "read as Big5");
    assert_survive("용사,고블린", EUC_KR, "read as EUC-KR");
    assert_survive("Воин,Гоблин", WINDOWS_1251, "read as Windows-1251");
}

#[test]
fn short_western_files_are_not_taken_for_another_encoding() {
    let names = [
        "Anaïs",
        "Hélène",
        "Œil",
        "Maître",
        "Ñu",
        "Dûrin",
        "Inês",
        "Søren",
        "Þór",
        "Conceição",
        "GRÖSSE",
        "£5 Rat",
        "«Loup»",
        "¡Toro!",
        "Rat ×3",
        "5€",
        "“Big” Jim",
        "O’Neil",
        "Orc – chief",
        "Orc—chief",
        "Wolf…",
        "Orc •••",
        "€€",
        "½× Rat",
    ];
    for (place, name) in names.iter().enumerate() {
        assert_survive(name, WINDOWS_1252, "read as Windows-1252");
        for other in &names[..place] {
            assert_survive(&format!("{name},{other}"), WINDOWS_1252, "read as Windows-1252");
        }
    }
}

#[test]
fn damaged_utf8_is_not_taken_for_a_legacy_encoding() {
    for name in ["Zoë", "勇者", "Гоблин"] {
        let file = [format!("Name,MR\n{name},9\n").as_bytes(), b"Jos\xe9,9\n"].concat();
        assert!(read(file).unwrap_err().contains("mixes encodings"), "{name}");
    }
}

#[test]
fn the_limits_hold_exactly() {
    let rows = |count| format!("Name,CR,Armor,Dice\n{}", "A,1,1,1\n".repeat(count));
    assert_eq!(read(rows(100_000)).unwrap().roster().unwrap().len(), 100_000);
    assert!(read(rows(100_001)).unwrap_err().contains("100,000 rows"));
    assert!(read(vec![b'a'; (20 << 20) + 1]).unwrap_err().contains("20 MB"));

    let endless = r#"<table:table><table:table-row table:number-rows-repeated="4000000000"><table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>"#;
    assert!(read(zipped("content.xml", endless.as_bytes())).unwrap_err().contains("100,000 rows"));

    // Declares its one part to be 2 GB.
    let mut bomb = zipped("content.xml", b"x");
    let directory = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[directory + 27] = 0x7f;
    assert!(read(bomb).unwrap_err().contains("200 MB"));
}

#[test]
fn the_templates_and_the_built_in_trio_are_right() {
    assert_eq!(read(built_in::FIGHTERS_TEMPLATE).unwrap().roster().unwrap().fighters.len(), 2);
    assert_eq!(read(built_in::TEAMS_TEMPLATE).unwrap().roster().unwrap().teams.len(), 1);
    let trio = read(include_bytes!("../../../../tests/cases/sheets/trio.csv")).unwrap();
    assert_eq!(trio.roster().unwrap().teams[0].characters, built_in::teams()[0].characters);
}

#[test]
fn no_part_of_an_exported_name_can_start_a_formula() {
    let fighters = ["x;=1+1;y:1:1:1", "＝1+1:1:1:1", "a;'-b;＠c:1:1:1"].map(|text| text.parse().unwrap());
    let csv = String::from_utf8(Export::fighters(&fighters).bytes(ExportFormat::Csv).unwrap()).unwrap();
    assert!(csv.split([',', ';', '\n']).all(|cell| !cell.starts_with(['=', '＝', '-', '＠'])), "{csv}");
    assert_eq!(read(csv).unwrap().roster().unwrap().fighters, fighters);
}

#[test]
fn a_file_past_a_limit_is_refused_before_it_is_expanded() {
    assert!(read("h,".repeat(200_000)).unwrap_err().contains("16,384 columns"));
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="9000"><table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/></table:table-row></table:table>"#;
    assert!(read(zipped("content.xml", repeated.as_bytes())).unwrap_err().contains("2 million repeated"));
}

#[test]
fn a_fighter_called_total_comes_back_even_if_it_adds_up() {
    let fighters = ["A:3:0:1", "'=B:4:0:1", "Total:7:0:1"].map(|text| text.parse().unwrap());
    for format in [ExportFormat::Csv, ExportFormat::Xlsx] {
        let reading = read(Export::fighters(&fighters).bytes(format).unwrap()).unwrap();
        assert_eq!(reading.roster().unwrap().fighters, fighters);
    }
}
