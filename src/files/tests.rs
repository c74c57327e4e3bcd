//! Round trips and hostile bytes.

use proptest::prelude::*;

use super::archive;
use super::replay::Replay;
use super::roster::{Edit, Entry, NamedEncounter, Roster};
use super::sheet::tests::{read, zipped};
use super::sheet::{Export, ExportFormat};
use super::store::{Document, Store};
use crate::analysis::computer::Level;
use crate::rules::melee::{Encounter, Fighter, Group, HouseRule, HouseRules, Melee};
use crate::rules::party::tests::{play_out, seeded, settings, teams};
use crate::rules::{Figure, Seed};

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
            let characters = teams.iter().flat_map(|team| team.characters.to_vec()).collect();
            let named = |encounter| NamedEncounter { name: "Ambush".parse().unwrap(), encounter };
            let encounters = encounter.into_iter().map(named).collect();
            let mut roster = Roster::default();
            roster.apply(&Edit::new(Roster::default(), Roster { fighters, teams, characters, encounters }));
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

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_roster_survives_export_and_the_store(roster in roster(), is_csv in any::<bool>()) {
        let format = if is_csv { ExportFormat::Csv } else { ExportFormat::Xlsx };
        let again = |export: Export| read(export.bytes(format).unwrap()).unwrap().roster().unwrap().clone();
        let Roster { fighters, teams, characters, .. } = roster.clone();
        prop_assert_eq!(again(Export::fighters(&fighters)), Roster { fighters, ..Roster::default() });
        prop_assert_eq!(again(Export::teams(&teams)), Roster { teams, ..Roster::default() });
        prop_assert_eq!(again(Export::characters(&characters)), Roster { characters, ..Roster::default() });

        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        store.save(roster.clone(), false, &mut |warning| panic!("{warning}")).unwrap();
        prop_assert_eq!(store.load::<Roster>(&mut |warning| panic!("{warning}")).unwrap(), roster);
    }

    #[test]
    fn an_edit_can_be_undone(before in roster(), put in roster()) {
        let sorted = |mut roster: Roster| {
            roster.fighters.sort_by_key(Entry::key);
            roster.teams.sort_by_key(Entry::key);
            roster.characters.sort_by_key(Entry::key);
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
        let is_refused = |bytes: &[u8]| read(bytes).map_or(true, |reading| reading.roster().is_none());
        prop_assert!(is_refused(&bytes) && Replay::from_bytes(&bytes).is_err());
        prop_assert!(read(zipped("content.xml", &bytes)).is_err() && read(zipped("xl/workbook.xml", &bytes)).is_err());
    }

    #[test]
    fn a_corrupted_replay_never_panics_and_what_is_accepted_is_sound(replay in replay(), changes in proptest::collection::vec((any::<usize>(), "[0-9,.;d%\"\n é-]"), 1..5)) {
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
    }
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
    Store::at(folder.path()).save(Roster::default(), false, &mut drop).unwrap();
    assert!(path("roster.json").is_symlink() && path("synced.json").is_file());
    assert_eq!(std::fs::read(path("synced.damaged-1.json")).unwrap(), b"{");
}

#[test]
fn a_figure_that_the_first_release_lacks_raises_the_format() {
    for (figure, formats) in [(Figure::Dragon, [1, 1]), (Figure::Troll, [2, 3])] {
        let mut fighter: Fighter = "Gorm:5:0:2".parse().unwrap();
        fighter.figure = Some(figure);
        let pair = Encounter::pair([fighter.clone(), fighter.clone()], HouseRules::default());
        let replay = Replay::Melee(Melee::from_seed(pair, Seed(1)));
        let roster = Roster { fighters: vec![fighter], ..Roster::default() };
        let written = serde_json::to_value(&replay).unwrap()["format"].as_u64().unwrap() as u32;
        assert_eq!([written, Roster::version_needed(&roster.to_file())], formats);
        assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), replay);
    }
    let saved = include_str!("../../tests/saved/duel-2.json");
    assert_eq!(Replay::from_bytes(saved.as_bytes()).unwrap().to_bytes(), saved.as_bytes());
}
