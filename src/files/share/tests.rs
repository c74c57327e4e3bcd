use super::*;
use crate::files::store::Document;
use crate::files::tournament::Tournaments;
use crate::rules::melee::{Fighter, HouseRules};

fn duel(names: [&str; 2], rules: &str) -> Share {
    let fighter = |name| format!("{name}:1000:250:99d6+40").parse::<Fighter>().unwrap();
    Share::Encounter(Encounter::pair(names.map(fighter), rules.parse().unwrap()), Some(Seed(987_654)))
}

fn saved<D: Document>(text: &str) -> D {
    D::from_file(D::FORMAT.read(text).unwrap()).unwrap()
}

fn replay(text: &str) -> Share {
    Share::Battle(Box::new(Replay::from_bytes(text.as_bytes()).unwrap()), None)
}

/// One of each kind, in the order of `tests/saved/links-1.txt`.
fn samples() -> Vec<Share> {
    let teams = [0, 1].map(|place| crate::files::built_in::teams()[place].clone());
    let unfought = crate::rules::party::Battle::unfought(teams, Default::default(), Some(Seed(7)));
    let players = [SavedPlayer::Human, SavedPlayer::Computer(crate::analysis::computer::Level::Tactical)];
    let side = |team: &str| SideFile { team: team.to_owned(), level: Some(3), player: None };
    let tournament: Tournaments = saved(include_str!("../../../tests/saved/tournament-3.json"));
    vec![
        duel(["Conan", "Žofie 竜"], "fatigue,rage"),
        replay(include_str!("../../../tests/saved/melee-3.json")),
        replay(include_str!("../../../tests/saved/party-2.json")),
        replay(include_str!("../../../tests/saved/rulebook-battle-1.json")),
        Share::Battle(Box::new(Replay::Party(unfought)), Some(players)),
        Share::Rulebook(include_str!("../../../tests/saved/rulebook-1.toml").to_owned(), ["Us", "Them"].map(side)),
        Share::Tournament(Box::new(tournament.latest.unwrap())),
        Share::of_run(&saved(include_str!("../../../tests/saved/gauntlet-1.json"))),
        Share::of_run(&saved(include_str!("../../../tests/saved/gauntlet-2.json"))),
    ]
}

#[test]
fn every_kind_comes_back_whole_from_todays_link_and_from_a_released_one() {
    let mut released = include_str!("../../../tests/saved/links-1.txt").lines();
    for (place, share) in samples().into_iter().enumerate() {
        let (code, carrier) = share.pack().unwrap();
        assert_eq!(carrier, Carrier::Link);
        assert!(Share::unpack(&code, carrier).unwrap() == share, "sample {place}");
        assert!(Share::unpack(released.next().unwrap(), carrier).unwrap() == share, "released sample {place}");
    }
}

#[test]
fn a_duels_link_is_under_200_characters() {
    const ADDRESS: &str = "https://a-long-user-name.github.io/ironroll/#";
    let every_rule = "fatigue,critical,min-damage,armor-wear,rage,shrinking-dice";
    let (code, _) = duel(["Sir Quixote of La Mancha", "Grendel's Mother, Vexed"], every_rule).pack().unwrap();
    assert!(ADDRESS.len() + code.len() < 200, "{code}");
}

#[test]
fn a_melee_goes_by_its_seed_only_if_that_gives_its_dice() {
    let pair = ["A:10:1:5", "B:10:1:5"].map(|it| it.parse::<Fighter>().unwrap());
    let mut melee = Melee::from_seed(Encounter::pair(pair, HouseRules::default()), Seed(7));
    assert!(matches!(Share::of_melee(&melee), Share::Encounter(_, Some(Seed(7)))));
    melee.seed = Some(Seed(8));
    assert!(matches!(Share::of_melee(&melee), Share::Battle(..)));
}

#[test]
fn a_link_opens_as_people_pass_it_on() {
    let share = duel(["Conan", "Orc"], "none");
    let (code, _) = share.pack().unwrap();
    let (start, end) = code.split_at(30);
    for text in [
        format!("  {code}\r\n"),
        format!("\u{feff}\"{code}\""),
        format!("Try #3 (https://example.org/play/?from=chat#{code})."),
        format!("<https://example.org/#{start}\r\n  {end}>"),
        format!("https://example.org/#{code} who wins"),
    ] {
        assert!(is_link(&text) && Share::unpack(&text, Carrier::Link).unwrap() == share, "{text}");
    }
    assert!(!is_link("name\tcr\nir1\t5") && is_link("https://example.org/#i"));
}

#[test]
fn a_link_that_is_cut_short_changed_too_new_or_too_large_is_refused() {
    let refusal = |text: &str| Share::unpack(text, Carrier::Link).err();
    let (code, _) = duel(["Conan", "Orc"], "rage").pack().unwrap();
    for length in 0..code.len() {
        let expected = if length < "ir1.".len() { LinkError::NoCode } else { LinkError::CutShort };
        assert_eq!(refusal(&code[..length]), Some(expected), "{length}");
    }
    // The last character has bits that are only padding.
    for place in "ir1.".len()..code.len() - 2 {
        let other = if &code[place..=place] == "A" { "z" } else { "A" };
        assert!(refusal(&format!("{}{other}{}", &code[..place], &code[place + 1..])).is_some(), "{place}");
    }
    assert_eq!(refusal(&code.replacen("ir1.", "ir2.", 1)), Some(LinkError::Newer(2)));
    let (bomb, carrier) = code::pack(&vec![b' '; 3 << 20]).unwrap();
    assert_eq!((carrier, refusal(&bomb)), (Carrier::File, Some(LinkError::TooLarge(2))));
    let (bad, _) =
        code::pack(br#"{"encounter":{"rules":[],"sides":[[{"name":"A","cr":0,"armor":0,"dice":1}],[]]}}"#).unwrap();
    assert!(refusal(&bad).unwrap().to_string().contains("must be a whole number"));
}

#[test]
fn a_pages_address_is_checked() {
    assert_eq!(page_address(" https://example.org/play/#ir1.abc").unwrap(), Some("https://example.org/play/"));
    assert_eq!(page_address(" ").unwrap(), None);
    assert!(
        ["example.org", "https://", "https://a b", "javascript:alert(1)"].iter().all(|it| page_address(it).is_err())
    );
}
