//! Sheets under a formula, and read again into a rulebook that has been edited since.

use std::sync::Arc;

use super::{Destination, Offer, SheetBook};
use crate::analysis::rulebook::StrikeOdds;
use crate::files::rulebook::usual::UsualFormula;
use crate::files::rulebook::{built_in, parse};
use crate::files::sheet::{Choices, DamageRule, Spreadsheet};
use crate::rules::Side;
use crate::rules::rulebook::{Matchup, PackedSlot, Rulebook};

const MARSH: &str =
    "Team,Name,HP,ATK,DEF,Element,Luck\nUs,Ann,50,30,5,Ember,3\nThem,Toad,80,12,10,Reed,1\nThem,Eel,20,9,0,,2\n";

fn sheet(text: &str) -> Spreadsheet {
    Spreadsheet::from_bytes(text.as_bytes(), "marsh").unwrap()
}

fn answered(rule: DamageRule) -> Choices {
    Choices { damage: Some(rule), ..Choices::default() }
}

fn usual(name: &str) -> DamageRule {
    DamageRule::Usual(name.to_owned())
}

fn own(text: &str) -> DamageRule {
    DamageRule::Own(text.to_owned())
}

fn marsh() -> Destination {
    Destination { file_name: "marsh.csv".to_owned(), ..Destination::default() }
}

fn read(destination: &Destination, text: &str, rule: DamageRule) -> SheetBook {
    destination.read(&sheet(text), &answered(rule)).unwrap().unwrap()
}

/// What one character's first skill can deal to another.
fn amounts(book: &Arc<Rulebook>, names: [&str; 2]) -> Vec<u32> {
    let matchup = Matchup::new(book, names.map(|name| book.team(&book.line_up(name).unwrap(), None))).unwrap();
    let [actor, target] = Side::BOTH.map(|side| PackedSlot::new(side, 0));
    StrikeOdds::of(&matchup, &matchup.moves(actor)[0], target).amounts.into_keys().collect()
}

/// Where the marsh goes once its rulebook has been edited.
fn edited(first: &SheetBook, edits: &[(&str, &str)]) -> Destination {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old} is missing from:\n{text}");
        text.replacen(old, new, 1)
    };
    let text = edits.iter().fold(first.settled().unwrap().text.clone(), edit);
    Destination { open: Some(Arc::new(parse(&text, "").unwrap())), earlier: first.brought.clone(), ..marsh() }
}

#[test]
fn each_usual_formula_is_offered_with_its_example_where_the_sheet_has_its_columns() {
    let offered = |text: &str| -> Vec<_> {
        let ends = |odds: StrikeOdds| [odds.amounts.keys().next(), odds.amounts.keys().last()].map(|it| *it.unwrap());
        let offer = Offer::of(&sheet(text), &Choices::default()).unwrap();
        offer.usual.into_iter().map(|it| format!("{}: {:?}", it.summary, ends(it.example.unwrap()))).collect()
    };
    let expected = [
        "ATK − DEF, at least 1: [20, 20]",
        "2 × ATK − DEF, ±10%: [45, 55]",
        "ATK² ÷ (ATK + DEF): [23, 23]",
        "ATK × 100 ÷ (100 + DEF): [27, 27]",
    ];
    assert_eq!(offered(MARSH), expected);
    let d20 = "Name,HP,AC,To Hit,Damage\nOrc,15 (2d8+6),13,5,9 (1d12+3)\nElf,9,15,4,1d8";
    assert_eq!(offered(d20), ["Damage, if d20 + To Hit reaches AC: [0, 15]"]);
    assert_eq!(UsualFormula::all().len(), expected.len() + 1);
    assert!(offered("Name,HP,Damage\nOrc,15,4").is_empty());
}

#[test]
fn a_usual_formula_deals_the_same_once_it_is_made_ones_own() {
    for text in [MARSH, "Name,HP,Min Damage,Max Damage,Armor,AC\nAnn,9,3,8,1,12\nToad,9,2,4,2,14"] {
        for offered in Offer::of(&sheet(text), &Choices::default()).unwrap().usual {
            let [before, after] = [usual(offered.name), own(&offered.as_typed)]
                .map(|rule| amounts(read(&marsh(), text, rule).settled().unwrap(), ["Ann", "Toad"]));
            assert_eq!(before, after, "{}", offered.as_typed);
        }
    }
}

#[test]
fn dice_are_rolled_once_for_each_strike() {
    let text = "Name,HP,Damage,Armor,Magic\nAnn,2d6+3,1d4+10,0,1d4+1d6\nToad,9,7,d2,0";
    let dealt = |rule, pair| amounts(read(&marsh(), text, rule).settled().unwrap(), pair);
    assert_eq!(dealt(usual("Difference"), ["Ann", "Toad"]), [9, 10, 11, 12, 13]);
    assert_eq!(dealt(usual("Difference"), ["Toad", "Ann"]), [7]);
    assert_eq!(dealt(own("a.damage + A.Damage"), ["Ann", "Toad"]), [22, 24, 26, 28]);
    assert_eq!(dealt(own("a.magic + a.hp"), ["Ann", "Toad"]), [16]);
    let notes = read(&marsh(), text, usual("Ratio")).reading.remarks.join("\n");
    for part in ["rolled in battle: damage, armor", "their mean, in 2 cells", "no formula reads them: magic"] {
        assert!(notes.contains(part), "{notes}");
    }
}

#[test]
fn a_fault_or_a_bad_cell_stands_in_the_way_and_is_named() {
    let obstacle = |text: &str, rule| read(&marsh(), text, rule).settled().unwrap_err();
    assert!(obstacle(MARSH, own("a.atk - b.dfe")).contains("Did you mean \"def\"?"));
    assert!(obstacle(MARSH, own("hit = chance(90)")).contains("its last step is the damage"));
    assert!(obstacle(MARSH, own("")).contains("empty"));
    assert!(obstacle(MARSH, usual("Roll to hit")).contains("lacks a column"));
    let bad = MARSH.replace("80,12", "80,lots");
    assert!(obstacle(&bad, usual("Ratio")).starts_with("row 3, column D (ATK): it must be a number"));
    let skipping = Choices { rows_to_skip: ["Toad".to_owned()].into(), ..answered(usual("Ratio")) };
    assert_eq!(marsh().read(&sheet(&bad), &skipping).unwrap().unwrap().brought.characters, ["Ann", "Eel"]);
}

#[test]
fn reading_again_keeps_the_chart_the_formula_and_what_else_was_added() {
    let first = read(&marsh(), MARSH, own("a.atk - b.def"));
    let edits = [
        ("name = \"marsh\"", "name = \"Fen\""),
        ("Ember = {}", "Ember = { Reed = 2 } # burns"),
        ("a.atk - b.def", "a.atk - b.def + 1"),
        ("Toad = { ", "Toad = { actions = 2, "),
        ("[teams]", "[teams]\nPond = { members = [\"Toad\", \"Eel\"] }\nEels = { members = [\"Eel\"] }"),
    ];
    let destination = Destination { joins: true, ..edited(&first, &edits) };
    let unchanged = read(&destination, MARSH, own("1"));
    assert_eq!(unchanged.settled().unwrap().text, destination.open.as_ref().unwrap().text);

    let later =
        "Team,Name,HP,ATK,DEF,Element,Luck\nUs,Ann,50,40,5,Ember,\nThem,Toad,80,12,10,Reed,1\nThem,Owl,7,7,7,Air,7\n";
    let second = read(&destination, later, own("1"));
    let book = second.settled().unwrap();
    assert_eq!(amounts(book, ["Ann", "Toad"]), [62]);
    assert_eq!(book.character_names.iter().collect::<Vec<_>>(), ["Ann", "Toad", "Owl"]);
    assert_eq!(book.team_names.iter().collect::<Vec<_>>(), ["Pond", "Us", "Them"]);
    assert!(["# burns", "actions = 2"].iter().all(|part| book.text.contains(part)) && !book.text.contains("luck = 3"));
    assert!(second.reading.remarks.contains(&"These types are new to the chart: Air".to_owned()));

    let retyped = read(&destination, &MARSH.replace("5,Ember", "5,Reed"), own("1"));
    assert_eq!(amounts(retyped.settled().unwrap(), ["Ann", "Toad"]), [21]);
    let by_another_formula = read(&edited(&first, &edits), MARSH, usual("Ratio"));
    assert_eq!(amounts(by_another_formula.settled().unwrap(), ["Ann", "Toad"]), [45]);
}

#[test]
fn a_second_sheet_joins_the_open_rulebook_under_its_formulas() {
    let open = read(&marsh(), MARSH, usual("Difference")).book.ok();
    let bosses = Destination { file_name: "bosses.csv".to_owned(), open, joins: true, ..Destination::default() };
    let joined = read(&bosses, "Name,Health,Attack,Defense\nHag,99,20,8", DamageRule::Classic);
    let book = joined.settled().unwrap();
    assert_eq!([amounts(book, ["Hag", "Ann"]), amounts(book, ["Ann", "Hag"])], [[15], [22]]);
    assert!(book.names.stats.find("attack").is_none());
    assert!(Destination { open: Some(book.clone()), ..bosses.clone() }.linked().is_some() && bosses.linked().is_none());

    let ranged = read(&bosses, "Name,Health,attack/0,attack/1\nHag,99,16,24", DamageRule::Classic);
    assert!(ranged.reading.remarks.iter().any(|it| it.starts_with("The mean of")), "{:?}", ranged.reading.remarks);
    assert_eq!(amounts(ranged.settled().unwrap(), ["Hag", "Ann"]), [15]);

    let written = Destination { open: built_in("console-rpg").ok().map(Arc::new), ..bosses };
    let joined = read(&written, "Name,HP,Attack,Gold,Skills\nHag,99,20,8,Flam", DamageRule::Classic);
    let refusal = joined.settled().unwrap_err();
    assert!(refusal.contains("Did you mean \"Flame\"?"), "{refusal}");
}

#[test]
fn rows_of_one_name_are_one_character_only_if_they_are_alike() {
    let read =
        read(&marsh(), "Name,HP,ATK,DEF\nImp,5,2,0\nImp,5,2,0\nImp,9,2,0\n\"A \"\"b\"\" #\",1,1,1", usual("Ratio"));
    assert_eq!(read.brought.characters, ["Imp", "Imp 2", "A \"b\" #"]);
    assert_eq!(read.settled().unwrap().teams[0].members, [0, 0, 1, 2]);
}
