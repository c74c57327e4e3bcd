//! Round trips, awkward spreadsheets and hostile bytes.

use std::io::Write;

use proptest::prelude::*;

use super::replay::Replay;
use super::roster::{Edit, Entry, NamedEncounter, Roster};
use super::sheet::{self, Choices, Reading, Spreadsheet};
use super::store::Store;
use super::{archive, built_in};
use crate::analysis::computer::Level;
use crate::rules::melee::{Encounter, Fighter, Group, HouseRule, HouseRules, Melee};
use crate::rules::party::tests::{play_out, seeded, settings, teams};
use crate::rules::{Figure, Seed, Stat};

fn read(bytes: impl AsRef<[u8]>) -> Result<Reading, String> {
    Spreadsheet::from_bytes(bytes.as_ref(), "Test")
        .and_then(|sheet| sheet.read(&Choices::default()))
        .map_err(|error| error.to_string())
}

/// The CR of the first row, or the first complaint.
fn first_cr(rows: &str) -> Result<u32, String> {
    let reading = read(format!("CR;Name;Armor;Dice\n{rows}"))?;
    reading.roster().map(|roster| roster.fighters[0].stats.cr.get()).ok_or_else(|| reading.problems[0].to_string())
}

fn fighter(cr: u32, armor: u32, dice: u32) -> impl Strategy<Value = Fighter> {
    let attack = prop_oneof![
        3 => (1..=dice).prop_map(|dice| dice.to_string()),
        1 => (1..=dice, -9..=9).prop_map(|(dice, adds)| format!("{dice}d6{adds:+}")),
        1 => Just("mr".to_owned()),
    ];
    let figure = proptest::option::of(proptest::sample::select(Figure::ALL));
    (r#"[-=+@'",;0-9a-cé李][ -~Þ\t]{0,8}"#, 1..=cr, 0..=armor, attack, figure).prop_filter_map(
        "a legal name",
        |(name, cr, armor, dice, figure)| {
            Some(Fighter { figure, ..format!("{name}:{cr}:{armor}:{dice}").parse().ok()? })
        },
    )
}

fn roster() -> impl Strategy<Value = Roster> {
    (
        proptest::collection::vec(fighter(9_999, 9_999, 999), 0..6),
        proptest::collection::vec(teams(99_999), 0..3),
        proptest::option::of(encounter()),
    )
        .prop_map(|(fighters, teams, encounter)| {
            let named = |encounter| NamedEncounter { name: "Ambush".parse().unwrap(), encounter };
            let encounters = encounter.into_iter().map(named).collect();
            let mut roster = Roster::default();
            roster.apply(&Edit::new(Roster::default(), Roster { fighters, teams, encounters }));
            roster
        })
}

fn encounter() -> impl Strategy<Value = Encounter> {
    let group = |most| proptest::collection::vec(fighter(60, 4, 6), 1..=most).prop_map(|it| Group::new(it).unwrap());
    let groups = prop_oneof![proptest::collection::vec(group(1), 2), proptest::collection::vec(group(4), 2..5)];
    let rules = proptest::sample::subsequence(HouseRule::ALL, 0..=5).prop_map(HouseRules::from_iter);
    (groups, rules).prop_map(|(groups, rules)| {
        let mut encounter = Encounter::of_groups(groups, rules.with(HouseRule::Fatigue)).unwrap();
        encounter.rules = encounter.rules_that_matter();
        encounter
    })
}

fn replay() -> impl Strategy<Value = Replay> {
    let duel = (encounter(), any::<u64>()).prop_map(|(it, seed)| Replay::Melee(Melee::from_seed(it, Seed(seed))));
    let party = ([teams(200), teams(200)], settings(), any::<u64>())
        .prop_map(|(teams, settings, seed)| Replay::Party(play_out(teams, settings, [Level::Easy; 2], Seed(seed))));
    prop_oneof![duel, party]
}

fn zipped(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(contents).unwrap();
    archive.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_roster_survives_csv_and_the_store(roster in roster()) {
        let fighters = read(sheet::fighters_csv(&roster.fighters)).unwrap();
        prop_assert_eq!(&fighters.roster().unwrap().fighters, &roster.fighters);
        let teams = read(sheet::teams_csv(&roster.teams)).unwrap();
        prop_assert_eq!(&teams.roster().unwrap().teams, &roster.teams);

        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        store.save(roster.clone(), &mut |warning| panic!("{warning}")).unwrap();
        prop_assert_eq!(store.load::<Roster>(&mut |warning| panic!("{warning}")).unwrap(), roster);
    }

    #[test]
    fn an_edit_can_be_undone(before in roster(), put in roster()) {
        let sorted = |mut roster: Roster| {
            roster.fighters.sort_by_key(Entry::key);
            roster.teams.sort_by_key(Entry::key);
            roster
        };
        let mut roster = before.clone();
        let doomed = Roster { fighters: before.fighters.iter().step_by(2).cloned().collect(), ..before.clone() };
        let undo = roster.apply(&Edit::new(doomed, put));
        roster.apply(&undo);
        prop_assert_eq!(sorted(roster), sorted(before));
    }

    #[test]
    fn a_replay_survives_json(replay in replay()) {
        prop_assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), replay);
    }

    #[test]
    fn arbitrary_bytes_are_refused_without_a_panic(bytes in proptest::collection::vec(any::<u8>(), 0..300), start in 0..4_usize) {
        let bytes = [[&b""[..], b"\xff\xfe", b"PK\x03\x04", b"sep="][start], &bytes].concat();
        prop_assert!(read(&bytes).is_err() && Replay::from_bytes(&bytes).is_err());
        prop_assert!(read(zipped("content.xml", &bytes)).is_err() && read(zipped("xl/workbook.xml", &bytes)).is_err());
    }

    #[test]
    fn a_corrupted_file_never_panics_and_what_is_accepted_is_sound(replay in replay(), changes in proptest::collection::vec((any::<usize>(), "[0-9,.;d%\"\n é-]"), 1..5)) {
        let corrupt = |mut bytes: Vec<u8>| {
            for (at, text) in &changes {
                let at = at % bytes.len();
                bytes.splice(at..=at, text.bytes());
            }
            bytes
        };
        if let Ok(accepted) = Replay::from_bytes(&corrupt(replay.to_bytes())) {
            prop_assert_eq!(Replay::from_bytes(&accepted.to_bytes()).unwrap(), accepted);
        }
        for file in [built_in::TEAMS_TEMPLATE.as_bytes(), built_in::FIGHTERS_TEMPLATE.as_bytes(), include_bytes!("../../tests/cases/workbooks/party.xlsx")] {
            if let Ok(reading) = read(corrupt(file.to_vec())) {
                prop_assert!(reading.problems.iter().all(|problem| problem.row > 0 && !problem.reason.is_empty()));
            }
        }
    }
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
    let complaint = |text: &str| read(text).map_or_else(|error| error, |reading| reading.problems[0].to_string());
    assert!(complaint("Name,CR,Armor,Dice\nGrub,1,200,6,88").contains("past the end of the header"));
    assert!(complaint("Name,CR,Armor,Dice,Notes\nA,1,1,1,\"oops\nB,2,2,2,").contains("row 2 opens a quotation mark"));
    assert!(complaint("Name,CR,Armor,Dice,Notes\nGrub,1,200,6,88,").contains("\"200\" may have shifted"));
    assert!(
        complaint("Name\tCR\tArmor\tDice\tNotes\nA\t1\t1\t1\t\"\nB\t2\t2\t2\t\"")
            .contains("row 2 opens a quotation mark")
    );
    assert!(complaint("Name,CR,Armor,Dice,Combat Rating\nA,1,1,1,2").contains("both mean CR"));
    assert!(complaint("Name,CR,Armor,Dice,Notes\r\n\r\nA,1,1,1,\"two\nlines\"\r\n\r\nB,0,1,1").starts_with("row 5,"));
}

#[test]
fn harmless_oddities_are_read_and_what_is_passed_over_is_noted() {
    let reading = read("Imp,1,1,1\nName,CR,Armor,Dice\n\"Big\" Jim,9,1,3,\n").unwrap();
    assert_eq!(reading.roster().unwrap().fighters, ["\"Big\" Jim:9:1:3".parse().unwrap()]);
    assert!(reading.notes[0].starts_with("Row 1 looks like an entry"));
    assert!(read(built_in::TEAMS_TEMPLATE.replace("Attack 2", "Attack Two")).unwrap().notes[0].contains("Attack Two"));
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
    let trio = read(include_bytes!("../../tests/cases/sheets/trio.csv")).unwrap();
    assert_eq!(trio.roster().unwrap().teams[0].characters, built_in::teams()[0].characters);
}

#[test]
fn the_archive_keeps_the_latest_and_never_drops_what_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    std::fs::create_dir(folder.path().join("battles")).unwrap();
    std::fs::write(folder.path().join("battles/1.json"), r#"{"format": 2}"#).unwrap();
    let duel = |seed| {
        Replay::Melee(Melee::from_seed(
            Encounter::pair(["A:5:0:2", "B:5:0:2"].map(|it| it.parse().unwrap()), HouseRules::NONE),
            Seed(seed),
        ))
    };
    for seed in 0..35 {
        archive::add(&store, &duel(seed)).unwrap();
    }
    let list = archive::list(&store);
    assert_eq!(list.len(), archive::KEPT + 1);
    assert_eq!(Replay::open(&list[0].path).unwrap(), duel(34));
    assert!(list[archive::KEPT].summary.is_err());
}

#[test]
fn the_same_battle_twice_running_is_archived_once() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let replay = Replay::from_bytes(include_bytes!("../../tests/saved/duel-1.json")).unwrap();
    (0..3).for_each(|_| archive::add(&store, &replay).unwrap());
    assert_eq!(archive::list(&store).len(), 1);
}

#[test]
fn no_part_of_an_exported_name_can_start_a_formula() {
    let fighters = ["x;=1+1;y:1:1:1", "＝1+1:1:1:1", "a;'-b;＠c:1:1:1"].map(|text| text.parse().unwrap());
    let csv = String::from_utf8(sheet::fighters_csv(&fighters)).unwrap();
    assert!(csv.split([',', ';', '\n']).all(|cell| !cell.starts_with(['=', '＝', '-', '＠'])), "{csv}");
    assert_eq!(read(csv).unwrap().roster().unwrap().fighters, fighters);
}

#[test]
fn a_replay_reads_the_same_with_every_number_written_as_a_float() {
    fn to_floats(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Number(number) => *value = number.as_f64().into(),
            serde_json::Value::Array(items) => items.iter_mut().for_each(to_floats),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(to_floats),
            _ => {}
        }
    }
    for text in [include_str!("../../tests/saved/duel-1.json"), include_str!("../../tests/saved/party-1.json")] {
        let mut file = serde_json::from_str(text).unwrap();
        to_floats(&mut file);
        let floats = file.to_string();
        assert!(floats.contains(r#""format":1.0"#));
        assert_eq!(Replay::from_bytes(floats.as_bytes()).unwrap(), Replay::from_bytes(text.as_bytes()).unwrap());
    }
}

#[test]
#[cfg(unix)]
fn a_damaged_file_behind_a_link_is_set_aside_and_the_link_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("synced.json"), "{").unwrap();
    std::os::unix::fs::symlink("synced.json", path("roster.json")).unwrap();
    Store::at(folder.path()).save(Roster::default(), &mut drop).unwrap();
    assert!(path("roster.json").is_symlink() && path("synced.json").is_file());
    assert_eq!(std::fs::read(path("synced.damaged-1.json")).unwrap(), b"{");
}
