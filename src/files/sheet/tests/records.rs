//! JSON and YAML, in the shapes that games keep their enemies in.

use super::{assert_notes, outline, read, read_with};

fn entries(text: &str) -> Vec<String> {
    outline(&read(text).unwrap())
}

const BOTH: [&str; 2] = ["Test: Rat None 5/0 [Attack None 2]", "Test: Elk None 9/0 [Attack None 3]"];

#[test]
fn every_shape_gives_the_same_entries() {
    for text in [
        r#"[null, {"name": "Rat", "hp": 5, "atk": 2}, {"atk": 3.0, "HP": "9", "name": "Elk"}]"#,
        r#"{"enemies": {"Rat": {"hp": 5, "atk": 2}, "Elk": {"hp": 9, "atk": 3}}, "name": "Game"}"#,
        r#"{"Rat": {"stats": {"hp": 5, "atk": 2}, "growth": {"hp": 1}}, "Elk": {"stats": {"hp": 9, "atk": 3}}}"#,
        r#"{"1": {"name": "Rat", "werte": {"hp": 5, "atk": 2}}, "2": {"name": "Elk", "werte": {"hp": 9, "atk": 3}}}"#,
        r#"{"data": {"list": [{"name": "Rat", "hp": 5, "atk": [1, 3]}, {"name": "Elk", "hp": 9, "atk": [3, 3]}]}}"#,
        r#"[{"name": "Rat", "hp": 5, "atk": [1, 3]}, {"name": "Elk", "hp": 9, "atk": 3}]"#,
        r#"[{"name": {"en": "Rat"}, "base": {"HP": 5, "Atk": 2}}, {"name": {"en": "Elk"}, "base": {"HP": 9, "Atk": 3}}]"#,
        "defaults: &all {hp: 5, atk: 2}\nfoes:\n  Rat: *all\n  Elk: {hp: 9, atk: 3}",
        r#"[["Name", "HP", "Damage"], ["Rat", 5, 2], ["Elk", 9, 3]]"#,
        "{\"name\": \"Rat\", \"hp\": 5, \"atk\": 2}\n{\"name\": \"Elk\", \"hp\": 9, \"atk\": 3}\n",
        "Rat: &rat\r\n  hp: 5\r\n  atk: 2\r\nElk:\r\n  <<: *rat\r\n  hp: 9\r\n  atk: 3\r\n",
        "---\nname: Rat\nhp: 5\natk: 2\n---\nname: Elk\nhp: 9\natk: 3\n",
        "foes:\n- !Foe {name: Rat, hp: 5, atk: 2, drops: [{name: Tail, damage: 7}]}\n- {name: Elk, hp: 9, atk: 3}",
    ] {
        assert_eq!(entries(text), BOTH, "{text}");
    }
}

#[test]
fn a_file_may_hold_one_entry() {
    assert_eq!(entries(r#"{"name": "Rat", "stats": {"hp": 5, "atk": 2}, "phases": [{"hp": 1}]}"#), BOTH[..1]);
    assert_eq!(entries("enemies:\n  Rat:\n    hp: 5\n    atk: 2"), BOTH[..1]);
    assert_eq!(entries("- {name: No, mr: 5}\n- name: 007\n  mr: 6"), ["No:5:0:mr", "007:6:0:mr"]);
}

#[test]
fn each_list_of_entries_is_a_sheet_and_the_others_are_named() {
    let text = "heroes:\n- {name: Ann, hp: 9, atk: 3}\nitems:\n- {name: Rope, cost: 2}\nfoes:\n  Rat: {hp: 5, atk: 2}";
    let reading = read(text).unwrap();
    assert_eq!(outline(&reading), ["heroes: Ann None 9/0 [Attack None 3]", "foes: Rat None 5/0 [Attack None 2]"]);
    assert_notes(&reading, &["read as YAML", "were not read: \"items\""]);
    assert_eq!(outline(&read_with(text, &["--sheet", "foes"]).unwrap()), BOTH[..1]);

    let zones = r#"[{"name": "Cave", "foes": [{"name": "Rat", "hp": 5, "atk": 2}]}, {"name": "Moor", "foes": [{"name": "Elk", "hp": 9, "atk": 3}]}]"#;
    assert_eq!(entries(zones), [BOTH[0].replace("Test", "Cave"), BOTH[1].replace("Test", "Moor")]);
}

#[test]
fn a_list_of_attacks_gives_each_attack() {
    let listed =
        r#"[{"name": "Rat", "hp": 5, "attacks": [{"name": "Nip", "damage": 2}, {"name": "Gnaw", "damage": "1d6"}]}]"#;
    let keyed = "Rat:\n  hp: 5\n  attacks:\n    Nip: {damage: 2}\n    Gnaw: {damage: 4}";
    for text in [listed, keyed] {
        assert_eq!(entries(text), ["Test: Rat None 5/0 [Nip None 2, Gnaw None 4]"]);
    }
}

#[test]
fn unknown_keys_can_be_explained() {
    let text = r#"{"v": 1, "betes": [{"nom": "Rat", "vie": 5, "coup": 2}, {"nom": "Elk", "vie": 9, "coup": 3}]}"#;
    let options = ["--column", "nom=Name", "--column", "vie=HP", "--column", "coup=Damage"];
    assert_eq!(outline(&read_with(text, &options).unwrap()), BOTH);
}

#[test]
fn an_entry_that_cannot_be_read_is_a_bad_row() {
    for (text, part) in [
        (r#"[{"name": "Rat", "hp": 5, "atk": 2}, {"name": "Elk"}]"#, "row 3, column B (Max Health)"),
        ("Rat: {hp: 5, atk: 2}\nElk: {atk: 3}", "row 3, column B (Max Health)"),
        (r#"[{"name": "Rat", "hp": [1, 200], "atk": 2}]"#, "a list"),
    ] {
        assert!(entries(text)[0].contains(part), "{:?}", entries(text));
    }
}

#[test]
fn broken_text_is_refused_with_its_line() {
    for (text, parts) in [
        ("[\n{\"name\": \"Rat\",}\n]", ["not valid JSON", "line 2"]),
        ("// Foes\n[{\"name\": \"Rat\"}]", ["cannot have comments", "line 1"]),
        ("/* Foes */\n[{\"name\": \"Rat\"}]", ["cannot have comments", "line 1"]),
        ("{\n  Rat: {hp: 5}\n}", ["not valid JSON", "line 2"]),
        ("Rat:\n  hp: 5\n  atk: 2\nElk\n  hp: 9\n  atk: 3", ["not valid YAML", "line "]),
        ("Rat:\n  hp: 5\n  hp: 6", ["not valid YAML", "line 3"]),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(parts.iter().all(|part| refusal.contains(part)), "{refusal}");
    }
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let aliases: String =
        (0..12).map(|at| format!("a{}: &a{} [{}]\n", at + 1, at + 1, format!("*a{at},").repeat(9))).collect();
    let groups: String = (0..1_001).map(|at| format!("g{at}: [{{hp: 1}}]\n")).collect();
    for (text, part) in [
        ("[{\"a\":".repeat(5_000), "recursion limit"),
        (format!("a0: &a0 x\n{aliases}"), "YAML"),
        (groups, "1,000 tables"),
    ] {
        let refusal = read(text).unwrap_err();
        assert!(refusal.contains(part), "{refusal}");
    }
}

#[test]
fn a_sheet_under_a_title_that_looks_like_either_is_a_sheet_still() {
    for title in ["[Bestiary]", "{draft}", "Bestiary: the caves", "- draft -", "---\ntitle: Foes\n---"] {
        assert_eq!(entries(&format!("{title}\nName,HP,Dmg\nRat,5,2\nElk,9,3")), BOTH, "{title}");
    }
    for indented in
        ["Part 1: Caves\t\t\t\n\tName\tHP\tDmg\n\tRat\t5\t2\n\tElk\t9\t3", "Foes:\n Name,HP,Dmg\n Rat,5,2\n Elk,9,3"]
    {
        assert_eq!(entries(indented), BOTH, "{indented}");
    }
}
