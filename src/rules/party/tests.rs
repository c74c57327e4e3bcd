//! A scripted battle for each ruling, and the properties of all battles.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::matchup::{Move, Unit};
use super::orders::Reason;
use super::*;
use crate::analysis::Progress;
use crate::analysis::computer::{self, Level};
use crate::rules::{Figure, Outcome, Percent, Seed, Side, Stat};

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Any legal team whose health, damage and healing are at most `most`.
pub fn teams(most: u32) -> impl Strategy<Value = Team> {
    let name = || r#"[-=+@'",;%a-zA-Z0-9éИ李][ -~ëÞ]{0,9}"#.prop_map(|name| name.parse().unwrap());
    let element = || proptest::sample::select(Element::ALL.to_vec());
    let percent = || {
        prop_oneof![Just(0), Just(10_000), 0..=100, 0..=10_000]
            .prop_map(|it| Percent::try_from(f64::from(it) / 100.0).unwrap())
    };
    let attack = (name(), element(), 0..=most).prop_map(|(name, element, damage)| Attack {
        name,
        element,
        damage: BaseDamage(damage),
    });
    let attacks = proptest::collection::vec(attack, 1..=MOST_ATTACKS);
    let figure = proptest::option::weighted(0.2, proptest::sample::select(Figure::ALL));
    let extras = (prop_oneof![3 => Just(0), 1 => 0..=most / 2], prop_oneof![3 => Just(most), 1 => 1..=most], figure);
    let character =
        (name(), element(), 1..=most, [percent(), percent(), percent()], 0..=most, 0..4_u32, attacks, extras).prop_map(
            |(name, element, health, [dodge, crit, mitigation], healing, speed, attacks, (armor, start, figure))| {
                Character {
                    name,
                    element,
                    max_health: MaxHealth(health),
                    dodge,
                    crit,
                    mitigation,
                    healing: Healing(healing),
                    speed: Speed(speed),
                    attacks: attacks.try_into().unwrap(),
                    armor: FlatArmor(armor),
                    start_health: Some(StartHealth(start)).filter(|_| start < health),
                    figure,
                }
            },
        );
    (name(), proptest::collection::vec(character, 1..=MOST_CHARACTERS))
        .prop_map(|(name, all)| Team { name, characters: all.try_into().unwrap() })
}

/// Any legal damage settings, with exhaustion that starts early enough to be met.
pub fn settings() -> impl Strategy<Value = BattleSettings> {
    let number = |hundredths: std::ops::RangeInclusive<u32>| hundredths.prop_map(|it| f64::from(it) / 100.0);
    let damage = (number(0..=100_000), number(0..=10_000), number(100..=1_000), 0..4_u32).prop_map(
        |(advantage, disadvantage, crit, least)| DamageSettings {
            advantage: advantage.try_into().unwrap(),
            disadvantage: disadvantage.try_into().unwrap(),
            crit_multiplier: crit.try_into().unwrap(),
            least_damage: LeastDamage(least),
        },
    );
    (1..12_u32, prop_oneof![Just(DamageSettings::default()), damage])
        .prop_map(|(round, damage)| BattleSettings { exhaustion: Exhaustion(Some(ExhaustionRound(round))), damage })
}

/// A whole battle with the computer on both sides.
pub fn play_out(teams: [Team; 2], settings: BattleSettings, levels: [Level; 2], seed: Seed) -> Battle {
    Progress::unwatched(|progress| computer::play(teams, settings, levels, seed, progress))
}

fn unit(health: u32, damage: u32, speed: u32) -> Unit {
    Unit {
        element: Element::Rock,
        max_health: MaxHealth(health),
        start_health: StartHealth(health),
        armor: FlatArmor::NONE,
        dodge: Percent::default(),
        crit: Percent::default(),
        mitigation: Percent::default(),
        healing: Healing(30),
        speed: Speed(speed),
        moves: vec![Move { element: Element::Rock, damage: BaseDamage(damage) }],
    }
}

fn matchup(first: &[Unit], second: &[Unit]) -> Matchup {
    Matchup::of_units([first.to_vec(), second.to_vec()], BattleSettings::default())
}

fn orders(actions: &[Action]) -> Orders {
    std::array::from_fn(|index| actions.get(index).copied())
}

fn hit(target: usize) -> Action {
    Action::attack(0, target)
}

fn slot(side: Side, index: usize) -> Slot {
    Slot { side, index }
}

fn play(matchup: &Matchup, state: State, first: &[Action], second: &[Action]) -> Round {
    matchup.play(state, [orders(first), orders(second)], &mut ScriptedLuck::default()).unwrap()
}

#[test]
fn speed_ties_are_shuffled_fairly_and_anew_each_round() {
    let matchup = matchup(&[unit(9, 0, 5), unit(9, 0, 7)], &[unit(9, 0, 5), unit(9, 0, 5)]);
    let mut luck = SeededLuck::new(Seed(1));
    let mut counts = std::collections::HashMap::new();
    for _ in 0..6_000 {
        let round = matchup.play(matchup.start(), [orders(&[hit(0); 2]); 2], &mut luck).unwrap();
        assert_eq!(round.sequence[0], slot(Side::First, 1));
        *counts.entry(round.sequence).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 6);
    assert!(counts.values().all(|count| (900..1_100).contains(count)), "{counts:?}");
}

#[test]
fn a_fallen_actor_loses_its_action() {
    let matchup = matchup(&[unit(50, 10, 9)], &[unit(10, 7, 5), unit(10, 3, 1)]);
    let round = play(&matchup, matchup.start(), &[hit(0)], &[hit(0), hit(0)]);
    assert_eq!(round.turns[1].event, Event::Lost { actor: slot(Side::Second, 0) });
    assert_eq!(round.after.health[Side::First][0], 47);
}

#[test]
fn an_attack_on_the_fallen_goes_to_the_next_in_line_wrapping_round() {
    let matchup =
        matchup(&[unit(50, 10, 9), unit(50, 10, 8), unit(50, 4, 7)], &[unit(10, 0, 1), unit(10, 0, 1), unit(10, 0, 1)]);
    let round = play(&matchup, matchup.start(), &[hit(1); 3], &[hit(0); 3]);
    assert_eq!(round.after.health[Side::Second][..3], [6, 0, 0]);
}

#[test]
fn a_heal_on_the_fallen_goes_to_the_lowest_share_and_the_first_of_a_tie() {
    let matchup = matchup(&[unit(10, 0, 1), unit(50, 0, 1), unit(200, 0, 1), unit(100, 0, 2)], &[unit(50, 10, 9)]);
    let state = State { health: [[10, 20, 60, 30, 0, 0], [50, 0, 0, 0, 0, 0]], rounds: 1 };
    let round = play(&matchup, state, &[hit(0), hit(0), hit(0), Action::heal(0)], &[hit(0)]);
    assert_eq!(round.after.health[Side::First][..4], [0, 20, 90, 30]);
}

#[test]
fn a_heal_stops_at_max_health() {
    let matchup = matchup(&[unit(50, 0, 1)], &[unit(50, 12, 9)]);
    let round = play(&matchup, matchup.start(), &[Action::heal(0)], &[hit(0)]);
    let healer = slot(Side::First, 0);
    assert_eq!(round.turns[1].event, Event::Heal { actor: healer, aimed_at: healer, target: healer, amount: 12 });
}

#[test]
fn chances_of_0_and_100_percent_hold_on_every_roll() {
    for (crit, dodge, left) in [("0", "0", 40), ("100", "0", 30), ("0", "100", 50), ("100", "100", 50)] {
        let attacker = Unit { crit: crit.parse().unwrap(), ..unit(50, 10, 9) };
        let matchup = matchup(&[attacker], &[Unit { dodge: dodge.parse().unwrap(), ..unit(50, 0, 1) }]);
        for roll in [Roll::MIN, Roll::MAX] {
            let mut luck = ScriptedLuck { sequence: Vec::new(), rolls: [Roll(roll); 2].into() };
            let round =
                matchup.play(matchup.start(), [orders(&[hit(0)]), orders(&[Action::heal(0)])], &mut luck).unwrap();
            assert_eq!(round.turns[0].after.health[Side::Second][0], left);
            assert!(luck.rolls.is_empty(), "both are always rolled");
        }
    }
}

#[test]
fn the_battle_ends_as_soon_as_a_side_is_down() {
    let matchup = matchup(&[unit(1, 10, 9), unit(1, 10, 8)], &[unit(10, 5, 1)]);
    let round = play(&matchup, State { rounds: 33, ..matchup.start() }, &[hit(0); 2], &[hit(0)]);
    assert_eq!((round.turns.len(), round.after.outcome()), (1, Some(Outcome::First)));
}

#[test]
fn exhaustion_grows_rounds_up_and_ends_in_a_draw() {
    let matchup = matchup(&[unit(101, 0, 1)], &[unit(100, 0, 1)]);
    let mut state = State { rounds: 29, ..matchup.start() };
    let mut history = Vec::new();
    while state.outcome().is_none() {
        state = play(&matchup, state, &[hit(0)], &[hit(0)]).after;
        history.push(state.health.map(|side| side[0]));
    }
    assert_eq!(history, [[101, 100], [95, 95], [84, 85], [68, 70], [47, 50], [21, 25], [0, 0]]);
    assert_eq!((state.rounds, state.outcome()), (36, Some(Outcome::Draw)));
}

#[test]
fn an_illegal_order_is_refused_with_its_reason() {
    let matchup =
        matchup(&[Unit { healing: Healing(0), ..unit(9, 1, 1) }, unit(9, 1, 1)], &[unit(9, 1, 1), unit(9, 1, 1)]);
    let state = State { health: [[9, 9, 0, 0, 0, 0], [9, 0, 0, 0, 0, 0]], rounds: 30 };
    let reason = |actions: &[Action]| matchup.check(&state, Side::First, &orders(actions)).unwrap_err().reason;
    assert_eq!(reason(&[hit(0)]), Reason::Missing);
    assert_eq!(reason(&[hit(0); 3]), Reason::Fallen);
    assert_eq!(reason(&[hit(1), hit(0)]), Reason::NoSuchTarget(1));
    assert_eq!(reason(&[hit(99), hit(0)]), Reason::NoSuchTarget(99));
    assert_eq!(reason(&[Action::attack(1, 0), hit(0)]), Reason::NoSuchAttack(1));
    assert_eq!(reason(&[Action::heal(0), hit(0)]), Reason::NoHealing);
    assert_eq!(reason(&[hit(0), Action::heal(0)]), Reason::Exhausted);
    assert!(matchup.play(state, [orders(&[hit(0)]); 2], &mut ScriptedLuck::default()).is_err());
}

#[test]
fn percentages_are_exact_and_bounded() {
    for (text, hundredths) in [("12.5", 1_250), (" 12.50 % ", 1_250), (".07", 7), ("100", 10_000), ("0.100", 10)] {
        assert_eq!(text.parse::<Percent>().unwrap().hundredths(), hundredths);
    }
    for bad in ["", "%", ".", "100.01", "-1", "1.234", "1e1", "NaN", "1.+5", "99999999999"] {
        assert!(bad.parse::<Percent>().is_err(), "{bad:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn health_stays_in_bounds_and_exhaustion_ends_it_by_round_36(teams in [teams(99_999), teams(99_999)], seed: u64) {
        let battle = play_out(teams, BattleSettings::default(), [Level::Easy, Level::Normal], Seed(seed));
        prop_assert!(battle.rounds.len() <= 36 && battle.outcome != Outcome::Undecided);
        for turn in battle.rounds.iter().flat_map(|round| &round.turns) {
            for slot in battle.matchup().slots() {
                prop_assert!(turn.after.health[slot] <= battle.character(slot).max_health.get());
                prop_assert!(turn.before.health[slot] > 0 || turn.after.health[slot] == 0, "nobody is revived");
            }
        }
    }
}
