use super::*;
use crate::files::rulebook::characters::CHARACTER_FIELDS;
use crate::files::rulebook::skills::{KNOWN_FIELDS, SKILL_FIELDS};
use crate::files::rulebook::usual::UsualFormula;
use crate::files::rulebook::{BUILT_IN, Checked, EMPTY, parse};
use crate::report::rulebook::describe;

const EVERY_MECHANIC: &str = include_str!("../../../../tests/cases/rulebooks/every-mechanic.toml");

const MOOR: &str = r#"# The moor.
format = 1
name = "Moor"

[stats]
atk = 0 # Blows
max_mp = 5

[pools.mp]

[formulas]
attack = """
# Armor comes later.
blow = power * 2
amount = b.has('Burning') ? blow * 2 : blow
"""

[statuses]
Burning = { rounds = 3, each_round = { health = -6 } }

[skills]
# The plain one.
Strike = { power = "a.atk" }
Ignite = { cost = { mp = 5 }, effects = [{ give = "Burning" }, { change = "mp", by = "blow" }] }

# Our hero.
[characters.Knight]
ATK = 9
skills = "Strike"

[characters.Witch]
max_mp = "8 + level"

[[characters.Witch.skills]]
skill = "ignite"
when = "a.mp > 2"
"#;

fn after(text: &str, edits: &[Edit]) -> String {
    let text = edited(text, edits).unwrap();
    parse(&text, "the edited rulebook").unwrap_or_else(|faults| panic!("{faults}\n{text}"));
    text
}

fn rename(section: Section, from: &str, to: &str) -> Edit {
    Edit::Rename { section, from: from.into(), to: to.into() }
}

fn draft(text: &str) -> Draft {
    let checked = Checked::new(text, "");
    Draft::new(checked.text, checked.book.as_ref().err()).unwrap()
}

#[test]
fn an_edit_changes_only_its_own_place() {
    let set = |place: Place, text: &str| after(MOOR, &[Edit::Set(place, typed(text))]);
    let (atk, knight) = (Section::Stats.place("atk"), Section::Characters.place("knight"));
    assert_eq!(set(atk.key("default"), "4"), MOOR.replace("atk = 0 #", "atk = 4 #"));
    assert_eq!(set(atk.key("min"), "0.5"), MOOR.replace("atk = 0 #", "atk = { default = 0, min = 0.5 } #"));
    assert_eq!(set(knight.key("atk"), "7 + level"), MOOR.replace("ATK = 9", "ATK = \"7 + level\""));
    let learnt_later = MOOR.replace("skills = \"Strike\"", "skills = [{ skill = \"Strike\", level = 3 }]");
    assert_eq!(set(knight.key("skills").index(0).key("level"), "3"), learnt_later);
    let costly = MOOR.replace("\"a.atk\" }", "\"a.atk\", cost = { mp = 2 } }");
    assert_eq!(set(Section::Skills.place("Strike").key("cost").key("mp"), "2"), costly);
}

#[test]
fn lists_grow_shrink_and_change_order_however_they_are_written() {
    for (character, first) in [("Knight", "Strike"), ("Witch", "ignite")] {
        let list = Section::Characters.place(character).key("skills");
        let skills = |text: &str| [0, 1].map(|index| draft(text).shown(&list.index(index).key("skill")));
        let text = after(MOOR, &[Edit::Push(list.clone(), "Ignite".into()), Edit::MoveUp(list.index(1))]);
        assert_eq!(skills(&text), ["Ignite", first]);
        assert_eq!(skills(&after(&text, &[Edit::Remove(list.index(0))])), [first, ""]);
        assert_eq!(skills(&after(MOOR, &[Edit::Remove(list.index(0))])), ["", ""]);
    }
}

#[test]
fn renaming_follows_through_and_keeps_comments() {
    let renamed = |edit| after(MOOR, &[edit]);
    assert_eq!(renamed(rename(Section::Stats, "atk", "might")), MOOR.replace("atk", "might").replace("ATK", "might"));
    assert_eq!(renamed(rename(Section::Pools, "mp", "mana")), MOOR.replace("mp", "mana"));
    assert_eq!(renamed(rename(Section::Statuses, "Burning", "Alight")), MOOR.replace("Burning", "Alight"));
    assert_eq!(renamed(rename(Section::Characters, "Knight", "Sir Bo")), MOOR.replace("Knight", "\"Sir Bo\""));
    assert!(renamed(rename(Section::Statuses, "Burning", "Devil's Fire")).contains("b.has(\"Devil's Fire\")"));
    let step = Edit::RenameStep { formula: "attack".into(), from: "blow".into(), to: "force".into() };
    assert_eq!(renamed(step), MOOR.replace("blow", "force"));
}

/// A reference that the tables of fields do not know would be left behind, and be a fault.
#[test]
fn everything_in_every_sample_can_be_renamed() {
    for text in BUILT_IN.map(|(_, text)| text).into_iter().chain([EVERY_MECHANIC]) {
        let draft = draft(text);
        let mut edits = Vec::new();
        for section in Section::ALL {
            let is_ceiling =
                |name: &str| name.strip_prefix("max_").is_some_and(|it| draft.names(Section::Pools).find(it).is_some());
            let own =
                draft.names(section).iter().filter(|name| !section.built_in().contains(name) && !is_ceiling(name));
            edits.extend(own.map(|name| rename(section, name, &format!("new_{name}"))));
        }
        let renamed = after(text, &edits);
        assert!(renamed.lines().count() == text.lines().count() && renamed.matches("new_").count() > edits.len());
    }
}

#[test]
fn the_tables_of_fields_have_all_that_the_reader_has() {
    let keys = |record: Record| record.fields().map(|field| field.key).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(keys(Record::Character), CHARACTER_FIELDS.into());
    assert_eq!(keys(Record::KnownSkill), SKILL_FIELDS.into_iter().chain(KNOWN_FIELDS).collect());
    // For the others, the reader lists what it knows when it meets a field that it does not.
    for (record, text) in [
        (Record::Stat, "stats.x = { qqqq = 1 }"),
        (Record::Pool, "pools.x = { qqqq = 1 }"),
        (Record::Status, "statuses.x = { qqqq = 1 }"),
        (Record::Effect, "skills.x = { effects = [{ qqqq = 1 }] }"),
        (Record::Team, "teams.x = { qqqq = 1 }"),
        (Record::Battle, "battle = { qqqq = 1 }"),
    ] {
        let message = draft(&format!("{EMPTY}{text}")).faults.remove(0).message;
        assert_eq!(keys(record), message.split_once("It may be ").unwrap().1.split(", ").collect());
    }
}

#[test]
fn deleting_says_what_uses_the_thing_and_then_takes_it_out() {
    let delete =
        |section, name: &str, is_confirmed| edited(MOOR, &[Edit::Delete { section, name: name.into(), is_confirmed }]);
    assert_eq!(
        delete(Section::Statuses, "Burning", false).unwrap_err().users,
        ["the formula attack", "the skill Ignite"]
    );
    assert_eq!(delete(Section::Pools, "mp", false).unwrap_err().users, ["the skill Ignite", "the character Witch"]);
    assert!(!delete(Section::Characters, "Knight", false).unwrap().contains("Knight"));

    let without_skill = parse(&delete(Section::Skills, "Ignite", true).unwrap(), "").unwrap();
    assert!(without_skill.member(1, None).skills.is_empty());
    let without_status = draft(&delete(Section::Statuses, "Burning", true).unwrap());
    assert_eq!(without_status.items(&Section::Skills.place("Ignite").key("effects")).count(), 1);
    assert_eq!(without_status.faults.iter().map(|it| it.place.to_string()).collect::<Vec<_>>(), ["formulas › attack"]);
}

#[test]
fn a_fault_is_placed_at_its_field_and_what_was_typed_is_kept() {
    let by = Section::Skills.place("Ignite").key("effects").index(1).key("by");
    let when = Section::Characters.place("Witch").key("skills").index(0).key("when");
    let edits = [Edit::Set(by.clone(), typed("2 * a.akt")), Edit::Set(when.clone(), typed("\"\\ +"))];
    let draft = draft(&edited(MOOR, &edits).unwrap());
    assert_eq!(draft.faults.iter().map(|it| &it.place).collect::<Vec<_>>(), [&by, &when]);
    assert_eq!((draft.faults[0].offset, draft.shown(&when)), (6, "\"\\ +".to_owned()));
}

#[test]
fn everything_ready_made_brings_all_that_it_needs() {
    for text in [EMPTY].into_iter().chain(BUILT_IN.map(|(_, text)| text)) {
        for section in Section::ALL {
            let all: Vec<_> = ready_made::names(section).map(|name| Edit::Bring(section, name.into())).collect();
            let each = if text == EMPTY { 1 } else { all.len().max(1) };
            all.chunks(each).for_each(|edits| _ = after(text, edits));
        }
    }
    let book = parse(&after(EMPTY, &[Edit::Bring(Section::Skills, "Poison Blade".into())]), "").unwrap();
    let names = [&book.names.stats, &book.names.pools, &book.names.statuses].map(|it| it.iter().last().unwrap());
    assert_eq!(names, ["max_mp", "mp", "Poison"]);
    assert_eq!(book.stats[book.pools[1].ceiling].default, 20.0);
}

#[test]
fn every_ready_made_formula_is_valid_in_its_field() {
    let known = Section::Characters.place("Mage").key("skills").index(0);
    let (effect, status) =
        (Section::Skills.place("Protect").key("effects").index(1), Section::Statuses.place("Protected"));
    let start = after(EMPTY, &["Mage", "Cleric"].map(|name| Edit::Bring(Section::Characters, name.into())));
    let change = toml_edit::InlineTable::from_iter([("change", typed("mp")), ("by", typed("1"))]);
    let start = after(&start, &[Edit::Push(effect.parent(), change.into())]);
    let mut tried = 0;
    for (record, place) in [
        (Record::KnownSkill, known),
        (Record::Character, Section::Characters.place("Mage")),
        (Record::Battle, Place::top("battle")),
        (Record::Status, status),
        (Record::Effect, effect),
    ] {
        for field in record.fields().filter(|it| it.only_with.is_none_or(|(key, _)| key == "change")) {
            let place = if let Shape::Map(..) = field.shape {
                place.key(field.key).key("health")
            } else {
                place.key(field.key)
            };
            for formula in ready_made::choices(field.key).map(|(_, it)| it.replace("STATUS", "Protected")) {
                after(&start, &[Edit::BringFor(formula.clone()), Edit::Set(place.clone(), typed(&formula))]);
                tried += 1;
            }
        }
    }
    assert!(tried > 50, "only {tried} were tried");
    for usual in UsualFormula::all() {
        for (_, step) in ready_made::choices("steps") {
            let formula = format!("{}\n{step}", usual.text);
            after(
                EMPTY,
                &[Edit::BringFor(formula.clone()), Edit::Set(Section::Formulas.place("attack"), formula.into())],
            );
        }
    }
}

#[test]
fn skills_and_statuses_are_described_from_their_data() {
    let book = ready_made::book();
    let skill = |name| describe::skill(book, &book.skills[book.skill_names.find(name).unwrap()]);
    let status = |name| describe::status(book, &book.statuses[book.names.statuses.find(name).unwrap()]);
    assert_eq!(skill("Blizzard"), "Deals Ice damage to all enemies, with power MAG × 0.9. Costs 10 MP.");
    assert_eq!(skill("Raise"), "Raises a fallen ally with 40% of the target's max health. Costs 12 MP.");
    assert_eq!(skill("Sleep"), "Gives one enemy Asleep for 3 rounds, 60% of the time. Costs 4 MP.");
    assert_eq!(skill("Ether"), "Restores 20 MP to one ally.");
    assert_eq!(status("Burning"), "Loses 6 health each round. Lasts 3 rounds.");
    assert_eq!(status("Asleep"), "Cannot act. Lasts 3 rounds. Being hurt ends it.");
    assert_eq!(status("Weak"), "ATK × 0.7. Lasts 3 rounds. Cancels Strong.");
}
