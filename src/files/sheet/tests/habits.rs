//! Headings, rows and cells in other people's habits.

use super::{assert_notes, outline, read, read_with};
use crate::files::sheet::choices::Correction;
use crate::files::sheet::{Choices, Spreadsheet};

fn entries(text: &str, options: &[&str]) -> Vec<String> {
    outline(&read_with(text, options).unwrap())
}

const FULL_HEADER: &str = "Name,Type,HP,Dodge,Crit,Mitigation,Healing,Speed,Attack 1,Attack 1 Type,Attack 1 Damage";

#[test]
fn a_file_that_the_first_release_read_gains_only_the_valid_extras() {
    let sheet = |last_speed| {
        format!(
            "{FULL_HEADER},Party,Defense,Armor,Figure\nA,Rock,9,5,5,0,0,1,Hit,Rock,2,X,7,3,elf\nB,Rock,9,5,5,0,0,{last_speed},Hit,Rock,2,Y,7,,"
        )
    };
    let reading = read(sheet("1")).unwrap();
    assert_eq!(outline(&reading), ["Test: A Rock 9/3 [Hit Rock 2]", "Test: B Rock 9/0 [Hit Rock 2]"]);
    assert_eq!(reading.unread, ["Party", "Defense", "Figure"]);
    assert_notes(&reading, &["The column Figure was not read: in row 2"]);
    assert!(entries(&sheet("1"), &["--column", "Party=Team"])[1].starts_with("Y: B"));

    // That release refused a blank, so this one is like any other sheet.
    assert!(entries(&sheet(""), &[])[0].contains("(Figure)"));
    assert!(entries(&sheet(""), &["--column", "Figure=ignore"])[1].starts_with("Y: B"));
    assert_eq!(entries("Name,CR,Armor,Dice,Adds,Combat Adds\nA,9,1,2,many,4", &[]), ["A:9:1:2"]);
}

#[test]
fn the_kind_follows_the_headings_and_the_answers() {
    let sheet = "Name,HP,Damage,MR\nA,9,2,30";
    assert_eq!(entries(sheet, &[]), ["Test: A None 9/0 [Attack None 2]"]);
    assert_eq!(entries(sheet, &["--kind", "characters"]), ["A None 9/0 [Attack None 2]"]);
    assert_eq!(entries(sheet, &["--kind", "fighters"]), ["A:30:0:mr"]);
    assert_eq!(entries(sheet, &["--column", "Damage=Dice"]), ["A:9:0:2"]);
    assert_eq!(entries("Name,HP,Damage,Dice\nA,2d6,2,3", &[]), ["A:7:0:3"]);
    assert_eq!(entries("Name,CON\nA,9", &["--default", "Dice=2d6+1"]), ["A:9:0:2d6+1"]);

    let seven = format!("Name,HP,Atk,Group\n{}", "A,9,2,Undead\n".repeat(7));
    assert!(entries(&seven, &[])[0].contains("already has 6"));
    assert_eq!(entries(&seven, &["--kind", "characters"]).len(), 7);
}

#[test]
fn every_guess_default_and_reading_is_reported() {
    let reading = read(
        "Unit,Max HP,HP,Attack,Dmg,Def,Evasion,Element,Loot\nA,22 (4d8),1,Bite,1d6,-,3.333%,Fire,x\nB,９,1,,4,2,0,,y",
    )
    .unwrap();
    assert_eq!(outline(&reading), ["Test: A Scissors 22/0 [Bite Scissors 4]", "Test: B None 9/2 [Attack None 4]"]);
    assert_eq!(reading.unread, ["HP", "Loot"]);
    let expected = [
        r#""Unit" as Name"#,
        r#""Max HP" is read as Max Health, rather than "HP""#,
        r#"Row 2: Max Health "22 (4d8)" is read as 22"#,
        r#"Row 3: Max Health "９" is read as 9"#,
        "1d6 is read as its mean, 4",
        "Row 2 has no Armor, so it is 0",
        "Row 3 has no Type, so it is none",
        "rounded to 3.33%",
        "Fire as Scissors",
        "Speed 0",
    ];
    assert_notes(&reading, &expected);
}

#[test]
fn a_column_of_numbers_wins_over_one_of_words() {
    let sheet = "Name,HP,Atk,Armor,Armor Value,Damage Type\nA,9,2,chain,5,slashing";
    assert_eq!(entries(sheet, &[]), ["Test: A None 9/5 [Attack None 2]"]);
    assert_eq!(entries("Name,HP,Str,Fire Dmg,Water Dmg\nA,9,18,4,0", &[]), ["Test: A None 9/0 [Scissors Scissors 4]"]);
    assert_eq!(entries("Name,HP,Attack 1,Attack 2\nA,9,3,-", &[]), ["Test: A None 9/0 [Attack None 3]"]);
}

#[test]
fn teams_run_down_from_a_heading_and_their_totals_are_left_out() {
    let sheet =
        "Team,Name,HP,Dmg\nRed,,,\n,A,1,1\n,B,2,1\n,Total,3,2\nBlue,C,4,1\nBlue total,,4,1\n,Grand Total,7,3\n# draft";
    let names: Vec<_> =
        entries(sheet, &[]).iter().map(|entry| entry.split(" None").next().unwrap().to_owned()).collect();
    assert_eq!(names, ["Red: A", "Red: B", "Blue: C"]);
    assert!(entries("Team,Name,HP,Dmg\n,A,1,1\nRed,B,1,1", &[])[0].starts_with("row 2, column A (Team)"));
}

#[test]
fn a_total_is_known_however_its_rows_are_written() {
    let sheet = "```\nid,Name,HP,Dmg\n,,(points),-\n1,A,１０,1\n2,B,2d6,1\nTotal,,17,2\n```";
    assert_eq!(entries(sheet, &[]).len(), 2);
    let reading = read("Name,MR\nA,5\nTotal,9").unwrap();
    assert_eq!(outline(&reading).len(), 2);
    assert_notes(&reading, &["Row 3 is called a total"]);
}

#[test]
fn cells_beyond_the_header_are_refused_only_if_they_could_be_a_split_number() {
    assert!(entries("Name,HP,Dmg\nA,1,200,5", &[])[0].contains("may have shifted"));
    assert_eq!(entries("Name;HP;Dmg\nA;1;200;5", &[]), ["Test: A None 1/0 [Attack None 200]"]);
    assert_eq!(entries("Name,HP,Dmg\nA,20,150,FLYING", &[]), ["Test: A None 20/0 [Attack None 150]"]);
}

#[test]
fn the_header_can_be_chosen_or_done_without() {
    assert_eq!(entries("Name,MR\nA,1\nName,MR\nB,2", &["--header-row", "3"]), ["B:2:0:mr"]);
    assert_eq!(entries("Rat,8\nBat,9", &["--header-row", "0", "--column", "A=Name", "--column", "B=MR"]).len(), 2);
    let french = "Bestiaire\nNom;Vie;Force\nLoup, gris;30;7";
    let columns = ["--column", "nom=Name", "--column", "Vie=HP", "--column", "C=Damage"];
    assert_eq!(entries(french, &columns), ["Test: Loup, gris None 30/0 [Attack None 7]"]);
}

#[test]
fn a_correction_follows_its_row_and_lapses_once_the_cell_changes() {
    let correction = Correction { row: "B".into(), column: "MR".into(), was: "varies".into(), now: "20".into() };
    let choices =
        Choices { corrections: vec![correction], rows_to_skip: ["C".to_owned()].into(), ..Choices::default() };
    let entries = |text: &str| outline(&Spreadsheet::from_bytes(text.as_bytes(), "").unwrap().read(&choices).unwrap());
    assert_eq!(entries("Name,MR\nC,?\nB,varies"), ["B:20:0:mr"]);
    assert_eq!(entries("MR,Name\n31,B\n5,C"), ["B:31:0:mr", "C:5:0:mr"]);
    assert!(entries("Name,MR\nA,varies")[0].starts_with("row 2"));
}

#[test]
fn strength_beside_armor_class_is_not_damage() {
    let reading = read("Name,AC,HP,STR,DEX\nA,15,7,8,14").unwrap();
    assert_eq!(outline(&reading), ["no column is known to hold Damage"]);
    assert!(reading.tables[0].layout.notes.iter().any(|note| note.contains("ability score")));
    assert_eq!(entries("Name,AC,HP,STR\nA,15,7,8", &["--column", "STR=Damage"]), ["Test: A None 7/0 [Attack None 8]"]);
    for other in ["AC (natural)", "ac/value", "CHA"] {
        assert_eq!(entries(&format!("Name,{other},HP,STR\nA,15,7,8"), &[]), ["no column is known to hold Damage"]);
    }
    assert_eq!(entries("Name,HP,STR,DEX\nA,7,8,14", &[]), ["Test: A None 7/0 [Attack None 8]"]);
    assert_eq!(read("Name,AC,HP,STR,Dmg,XP\nA,15,7,8,5,50").unwrap().unused_stats, ["AC", "STR"]);
}

#[test]
fn the_two_ends_of_a_range_are_one_attack() {
    for ends in ["attack/0,attack/1", "damage[0],damage[1]", "Min Damage,Max Damage", "atk_min,atk_max"] {
        let reading = read(format!("Name,HP,{ends}\nA,9,3,8\nB,9,4,")).unwrap();
        assert_eq!(
            outline(&reading),
            ["Test: A None 9/0 [Attack None 6]", "Test: B None 9/0 [Attack None 4]"],
            "{ends}"
        );
        assert_notes(&reading, &["two ends", "3 to 8 is read as its mean, 6"]);
        assert!(reading.unread.is_empty());
    }
    let reversed = entries("Name,HP,Min Damage,Max Damage\nA,9,5,4", &[]);
    assert!(reversed[0].contains("at least its bottom, 5, not 4"), "{reversed:?}");
    let two_attacks = ["Test: A None 9/0 [Attack None 8, Attack None 3]"];
    assert_eq!(entries("Name,HP,attack/0,attack/1\nA,9,8,3", &[]), two_attacks);
    assert_eq!(entries("Name,HP,Attack 0,Attack 1\nA,9,3,8", &[])[0].matches("Attack").count(), 2);
    assert_eq!(entries("Name,HP,Atk,Min Damage,Max Damage\nA,9,2,3,8", &[]), ["Test: A None 9/0 [Attack None 2]"]);
}

#[test]
fn a_game_with_both_rock_and_water_keeps_them_apart() {
    let types = |sheet: &str, options| -> Vec<String> {
        entries(sheet, options).iter().map(|entry| entry.split(' ').nth(2).unwrap().to_owned()).collect()
    };
    let sheet = "Name,HP,Dmg,Type\nA,9,2,Rock\nB,9,2,Water\nC,9,2,Fire";
    assert!(entries(sheet, &[])[0].contains("\"Rock\", which has no meaning yet"));
    assert_eq!(types(sheet, &["--type", "other=none"]), ["None", "Rock", "Scissors"]);
    assert_eq!(types(sheet, &["--type", "Water=paper"]), ["Rock", "Paper", "Scissors"]);
    assert_eq!(types("Name,HP,Dmg,Type\nA,9,2,Rock\nC,9,2,Fire", &[]), ["Rock", "Scissors"]);
}

#[test]
fn skipping_every_row_is_a_refusal() {
    assert_eq!(entries("Name,MR\nA,x\nB,y", &["--skip-bad-rows"]), ["every row is bad, so skipping leaves none"]);
    assert_eq!(entries("Name,MR\nA,x\nB,2", &["--skip-bad-rows"]), ["B:2:0:mr"]);
}
