//! Faults and their places, the limits, and the promise that no rulebook can hang or panic.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::analysis::Progress;
use crate::analysis::computer::Level;
use crate::analysis::party::Playable;
use crate::analysis::rulebook::{Contest, StrikeOdds};
use crate::analysis::tactics::Practice;
use crate::files::replay::Replay;
use crate::rules::party::tests::seeded;
use crate::rules::rulebook::{Matchup, PackedSlot, tests as rules};
use crate::rules::{Seed, Side};

const EMBER_ROAD: &str = include_str!("../../../tests/cases/rulebooks/ember-road.toml");
const EVERY_MECHANIC: &str = include_str!("../../../tests/cases/rulebooks/every-mechanic.toml");

fn faults(text: &str) -> Vec<(usize, usize, String)> {
    let faults = parse(text, "test.toml").expect_err("it has faults");
    faults.iter().map(|it| (it.line().unwrap(), it.column().unwrap(), it.message().to_owned())).collect()
}

fn with_head(body: &str) -> String {
    format!("format = 1\nname = \"Test\"\n{body}")
}

#[test]
fn a_slip_is_shown_where_it_is_with_the_nearest_name() {
    for (right, wrong, at, advice) in [
        ("power * 2 - b.def", "power * 2 - b.deff", "deff", "\"def\""),
        ("blow * rand", "blwo * rand", "blwo", "\"blow\""),
        ("chance(5)", "chanse(5)", "chanse", "\"chance\""),
        ("skill.accuracy", "skill.acuracy", "acuracy", "\"accuracy\""),
        ("give = \"Poison\"", "give = \"Posion\"", "\"Posion", "\"Poison\""),
        ("Ice = { Earth = 2", "Ice = { Eart = 2", "Eart =", "\"Earth\""),
        ("cooldown = 2", "coldown = 2", "coldown", "\"cooldown\""),
        ("\"fallen ally\"", "\"falen ally\"", "\"falen", "\"fallen ally\""),
        ("\"Cleric\", \"Thief\"]", "\"Clerik\", \"Thief\"]", "\"Clerik", "\"Cleric\""),
        ("[statuses.Protected]\nrounds", "[statuses.Protected]\nround", "round = 4", "\"rounds\""),
        ("when = \"rounds > 0\"", r#"when = "a.has(\"Poison\") + a.has(\"Poisn\")""#, "Poisn", "\"Poison\""),
        ("\"7 + level\"", "\"7 + d6\"", "d6", "no luck here"),
        ("when = \"rounds > 0\"", "when = \"b.health > 0\"", "b.health > 0", "no b here"),
        ("\"13 + level\"", "\"13 ^ level\"", "^", "**"),
        ("\"13 + level\"", "\"-2 ** level\"", "** level", "two ways"),
        ("speed = 14", "speed = 14\nSpeed = 3", "Speed", "given twice"),
        ("speed = 14", "speed = 14\nlike = \"thief\"", "\"thief", "circle"),
    ] {
        let text = EMBER_ROAD.replacen(right, wrong, 1);
        let before = &text[..text.find(at).unwrap()];
        let (line, column) =
            (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
        let found = faults(&text);
        assert!(
            matches!(&found[..], [(l, c, message)] if (*l, *c) == (line, column) && message.contains(advice)),
            "{wrong}: {found:?}"
        );
    }
}

#[test]
fn all_faults_come_at_once_even_past_a_line_that_is_not_toml() {
    let text =
        EMBER_ROAD.replace("b.def", "b.deff").replace("speed = 14", "speed = 1 4").replace("Potion = 3", "Potoin = 3");
    let shown = parse(&text, "game.toml").unwrap_err().to_string();
    assert!(
        shown.starts_with("game.toml has 3 faults.\n\ngame.toml, line 20, column 31: there is no stat \"deff\""),
        "{shown}"
    );
    assert!(shown.contains("  20 | blow   = max(1, power * 2 - b.deff) * type") && shown.contains("^^^^\n"), "{shown}");
    assert!(shown.contains("not valid TOML") && shown.contains("\"Potion\"?"), "{shown}");
}

#[test]
fn a_file_as_notepad_saves_it_reads_the_same() {
    let (folder, text) = (
        tempfile::tempdir().unwrap(),
        EMBER_ROAD.replace("Wolf", "Löwe").replace("characters.Löwe", "characters.\"Löwe\""),
    );
    let windows = text.replace('\n', "\r\n");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(to_bytes).collect();
    let ansi = encoding_rs::WINDOWS_1252.encode(&windows).0.into_owned();
    for bytes in [format!("\u{feff}{windows}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), ansi] {
        let file = folder.path().join("game.toml");
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(open(&file).unwrap().text, text);
    }
}

#[test]
fn each_limit_is_allowed_and_one_more_is_refused() {
    let many = |table: &str, count: usize, value: &str| {
        format!("[{table}]\n{}", (0..count).map(|it| format!("x{it} = {value}\n")).collect::<String>())
    };
    let formula = |text: String| format!("[formulas]\nattack = '{text}'");
    let cases: [(usize, &dyn Fn(usize) -> String); 12] = [
        (20_000, &|count| many("skills", count, "{}")),
        (2_000, &|count| many("statuses", count, "{}")),
        (2_000, &|count| many("stats", count, "1")),
        (100, &|count| many("types", count, "{}")),
        (8, &|count| many("pools", count, "{}")),
        (64, &|count| format!("[skills]\nS = {{}}\n[characters.A]\nskills = [{}]", "'S',".repeat(count))),
        (999, &|count| format!("[statuses.S]\nstacks = {count}")),
        (100, &|count| format!("[skills.S]\ntimes = {count}")),
        (10_000, &|count| format!("[battle]\nround_limit = {count}")),
        (999_999_999, &|count| format!("[characters.A]\nmax_health = {count}")),
        (1_000, &|count| formula(format!("{count}d6"))),
        (64, &|count| formula(format!("{}1{}", "(".repeat(count), ")".repeat(count)))),
    ];
    let length = |count: usize| formula(format!("1{}", " ".repeat(count - 1)));
    for (limit, write) in cases.into_iter().chain([(4_000, &length as _)]) {
        assert_eq!(parse(&with_head(&write(limit)), "test").err(), None);
        let (.., message) = faults(&with_head(&write(limit + 1))).remove(0);
        assert!(message.contains(&crate::rules::grouped(limit as u64)), "{message}");
    }
}

#[test]
fn what_is_probably_not_meant_gets_a_note() {
    assert_eq!([EMBER_ROAD, EVERY_MECHANIC].map(|text| parse(text, "test").unwrap().notes.len()), [0, 0]);
    for (right, wrong, note) in [
        ("chance = 60", "chance = 0.6", "under 1%: skills.Poison Dagger.effects.chance"),
        ("chance(5)", "chance(0.05)", "under 1%: formulas.attack"),
        ("hit    = chance(skill.accuracy)", "hit = 0.9", "is certain"),
        ("hit    =", "hits =", "Nothing reads these steps: \"hits = chance(skill.accuracy)\" in attack"),
        ("attack = ", "atack = ", "No skill uses these formulas: atack"),
        (" * type", "", "does not read it: Fire, Blizzard"),
        ("[pools.mp]", "[pools.mp]\n[pools.tp]", "0 for every character: max_tp"),
        ("Fire = { Ice = 2", "Fire = { Fairy = 3, Ice = 2", "\"Fairy\" is in the chart"),
    ] {
        let notes = parse(&EMBER_ROAD.replacen(right, wrong, 1), "test").unwrap().notes;
        assert!(matches!(&notes[..], [only] if only.contains(note)), "{wrong}: {notes:?}");
    }
}

#[test]
fn a_newer_format_is_refused_before_anything_else() {
    assert!(
        matches!(&faults("format = 2\n[stats]\n'x y' = 1")[..], [(1, 10, message)] if message.contains("newer Ironroll"))
    );
}

#[test]
fn the_built_in_rulebooks_are_sound() {
    for (name, _) in BUILT_IN {
        let book = Arc::new(built_in(name).unwrap());
        assert!(book.teams.len() >= 3 && book.notes.is_empty(), "{name}: {:?}", book.notes);
        for pair in book.teams.windows(2) {
            exercise(&book, [pair[0].name.as_str(), pair[1].name.as_str()], Level::Normal);
        }
        assert_eq!(book.warnings().next(), None);
    }
}

#[test]
fn formulas_too_large_to_compile_or_too_slow_to_finish_are_stopped() {
    let long = |term: &str| vec![term; 3_990 / (term.len() + 1)].join("+");
    let text = with_head(&format!(
        "[battle]\nround_limit = 10000\n[formulas]\nattack = '0 * ({})'\n[skills]\nS = {{ power = '{}', times = 100 }}\n\
         [characters]\nA = {{ actions = 4, skills = ['S'] }}\nB = {{ skills = [{}] }}",
        long("power"),
        long("1000d9"),
        "'S',".repeat(64)
    ));
    let book = Arc::new(parse(&text, "test").unwrap());
    let matchup = |team| Matchup::new(&book, [(); 2].map(|()| book.team(&book.line_up(team).unwrap(), None)));
    assert!(matchup("8xB").is_err());
    let battle = Contest::from(matchup("A").unwrap()).fight([Level::Script; 2], Seed(1), &Progress::default()).unwrap();
    assert!(battle.is_cut_short() && battle.rounds.len() == 1);

    let statuses: String =
        (0..500).map(|it| format!("S{it} = {{ each_round = {{ health = {} }} }}\n", it % 2 * 2 - 1)).collect();
    let held: Vec<_> = (0..500).map(|it| format!("S{it}")).collect();
    let text = format!(
        "[battle]\nround_limit = 10000\n[statuses]\n{statuses}[characters]\nA = {{ max_health = 9, statuses = {held:?} }}"
    );
    let contest = Contest::from(rules::matchup(&rules::book(&text), ["8xA"; 2]));
    assert!(contest.fight([Level::Script; 2], Seed(1), &Progress::default()).unwrap().is_cut_short());
}

/// Fights a battle, which must replay, and works out a strike.
fn exercise(book: &Arc<Rulebook>, teams: [&str; 2], level: Level) {
    let [Ok(first), Ok(second)] = teams.map(|team| book.line_up(team).map(|it| book.team(&it, None))) else { return };
    let (contest, progress) = (Contest::from(Matchup::new(book, [first, second]).unwrap()), Progress::default());
    let players = contest.players([level, Level::Script], Practice::Brief, &progress).unwrap();
    let battle = contest.fight_with(&players, Seed(3), &progress).unwrap();
    crate::report::rulebook::write_all(&mut Vec::new(), &battle).unwrap();
    let json = Replay::Rulebook(battle.clone()).to_bytes();
    let Replay::Rulebook(again) = Replay::from_bytes(&json).unwrap() else { panic!("it is another kind") };
    assert_eq!((&again.rounds, &again.state), (&battle.rounds, &battle.state));

    let (matchup, state) = (&battle.matchup, &battle.state);
    for (slot, pool) in matchup.everyone.flat_map(|slot| (0..book.pools.len()).map(move |pool| (slot, pool))) {
        let held = matchup.pool(state, slot, pool);
        assert!(held.fract() == 0.0 && (0.0..=matchup.ceiling(state, slot, pool)).contains(&held), "{held}");
    }
    if let Some(chosen) = matchup.moves(PackedSlot::new(Side::First, 0)).first().filter(|_| level == Level::Easy) {
        let total: f64 = StrikeOdds::of(matchup, chosen, PackedSlot::new(Side::Second, 0)).amounts.values().sum();
        assert!((total - 1.0).abs() < 1e-6, "{total}");
    }
}

fn formulas() -> impl Strategy<Value = String> {
    let leaves = [
        "0",
        "1",
        "2.5",
        "1e308",
        "1e-308",
        "999999999",
        "d6",
        "a.atk",
        "a.health",
        "a.mp",
        "a.has('S')",
        "a.fallen",
        "rounds",
        "v.n",
        "enemy_level",
    ];
    select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(3, 12, 3, |inner| {
        let shapes = [
            "(x + y)",
            "(x - y)",
            "(x * y)",
            "(x / y)",
            "(x % y)",
            "(x ** y)",
            "(x < y)",
            "(x && y)",
            "(-x)",
            "(x ? y : x)",
            "sqrt(x)",
            "min(x, y)",
            "chance(x)",
            "dice(min(x, 9), y)",
            "rand(x, y)",
        ];
        (select(shapes.to_vec()), inner.clone(), inner)
            .prop_map(|(shape, x, y)| shape.replace('y', "#").replace('x', &x).replace('#', &y))
    })
}

/// A rulebook with a formula at every `$`.
const HOLES: &str = r#"
    [stats]
    atk = 3
    max_mp = 9
    [variables]
    n = 2
    [pools]
    mp = { start = $, each_round = $, when_hurt = $, absorbs = true }
    [battle]
    order = $
    aggro = $
    counter = $
    cover = $
    survives = $
    round_limit = 12
    [formulas]
    attack = $
    [statuses]
    S = { stacks = 999, rounds = $, breaks = $, each_round = { health = $ }, multiply = { atk = "stacks ** 200", max_health = "-1e308 * stacks" }, reflect = $ }
    C = { rounds = $, control = "attack anyone", add = { max_mp = 1e308 }, immune = ["S"] }
    T = { triggers = [{ at = "hit", when = $, effects = [{ change = "health", by = $, on = "enemies" }] }, { at = "ally falls", effects = [{ give = "S", stacks = $, on = "allies" }] }, { at = "fall", effects = [{ change = "health", by = $, on = "weakest ally" }] }] }
    [skills]
    Hit = { power = 1, times = $, cost = { mp = $ }, effects = [{ give = "S", stacks = $, chance = $ }, { change = "health", by = $, on = "user" }] }
    Wild = { power = $, target = "random enemy", picks = $, usable = $, does = "drain", effects = [{ give = "C", rounds = $ }, { set = "n", to = $ }] }
    Lift = { power = $, target = "fallen ally", cost = { health = $ } }
    [characters]
    A = { max_health = 40, statuses = ["T"], start_health = $, skills = ["Hit", { skill = "Wild", weight = $, when = $ }, "Lift"] }
    B = { max_health = 999999999, actions = $, skills = [{ skill = "Hit", aim = $ }, "Wild", "Lift"] }
    [teams.T]
    members = ["B", "A"]
    reserves = ["A"]
    events = [
      { when = $, repeats = true, effects = [{ move = "out", member = 2, chance = $ }, { move = "in", chance = $ }] },
      { at = "start", effects = [{ change = "health", by = $, on = "enemies" }, { set = "n", to = $ }] },
    ]
"#;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_or_fights(
        source in select(vec![(EMBER_ROAD, ["Heroes", "Boss"]), (EVERY_MECHANIC, ["C0+C24+C29", "C16+C31"])]),
        damage in proptest::collection::vec((any::<Index>(), 0..12_usize, select(vec!["", "\"", "\n", "[", "}", "-", "0", "99999999999", "é", "\\", "'''", "(", "=", "."])), 1..4),
    ) {
        let mut text = source.0.to_owned();
        for (place, length, new) in damage {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length / 4), new);
        }
        match parse(&text, "damaged") {
            Ok(book) => exercise(&Arc::new(book), source.1, Level::Normal),
            Err(faults) => prop_assert!(faults.iter().all(|it| it.line() <= Some(text.lines().count() + 1)) && faults.to_string().contains(" | ")),
        }
    }

    #[test]
    fn any_text_as_a_formula_is_refused_or_parsed(formula in r#"[-+*/%()?:<>=!&|.,;#"a-ex0-9é \n]{0,24}"#) {
        let text = with_head(&format!("[formulas]\nattack = '''{formula}'''\n[skills]\nS = {{}}\n[characters]\nA = {{ skills = ['S'] }}"));
        match parse(&text, "random") {
            Ok(book) => exercise(&Arc::new(book), ["A", "A"], Level::Script),
            Err(faults) => prop_assert!(faults.iter().all(|it| it.line() >= Some(4))),
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_formulas_everywhere_keep_every_pool_whole_and_in_bounds(
        formulas in proptest::collection::vec(formulas(), HOLES.matches('$').count()),
        level in select(vec![Level::Script, Level::Script, Level::Normal, Level::Normal, Level::Easy, Level::Tactical]),
    ) {
        let text = formulas.iter().fold(with_head(HOLES), |text, formula| text.replacen('$', &format!("{formula:?}"), 1));
        exercise(&Arc::new(parse(&text, "random").unwrap()), ["A+B", "T"], level);
    }
}
