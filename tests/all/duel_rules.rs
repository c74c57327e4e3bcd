//! Properties of the duel.

use ironroll::rules::duel::{Duel, DuelState, Fighter, HouseRule, HouseRules};
use ironroll::rules::{DiceSource, Name, Outcome, ROUND_LIMIT, Seed, SeededDice, Side, Stat, TableDice};
use proptest::prelude::*;

use crate::support::seeded;

pub fn pair(first: &str, second: &str) -> [Fighter; 2] {
    [first.parse().unwrap(), second.parse().unwrap()]
}

pub fn fighters(cr: u32, armor: u32, dice: u32) -> impl Strategy<Value = [Fighter; 2]> {
    let one = || {
        (1..=cr, 0..=armor, 1..=dice).prop_map(|(cr, armor, dice)| format!("F:{cr}:{armor}:{dice}").parse().unwrap())
    };
    [one(), one()]
}

pub fn house_rules() -> impl Strategy<Value = HouseRules> {
    proptest::sample::subsequence(HouseRule::ALL, 0..=HouseRule::ALL.len()).prop_map(HouseRules::from_iter)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cr_never_rises(fighters in fighters(80, 12, 8), rules in house_rules(), seed: u64) {
        for round in Duel::from_seed(fighters, rules, Seed(seed)).rounds {
            for side in Side::BOTH {
                prop_assert!(round.after.fighters[side].cr <= round.before.fighters[side].cr);
            }
        }
    }

    #[test]
    fn swapping_the_fighters_mirrors_the_duel(fighters in fighters(80, 12, 8), rules in house_rules(), seed: u64) {
        let duel = Duel::from_seed(fighters.clone(), rules, Seed(seed));
        let mut swapped_dice: TableDice = duel.rounds.iter().flat_map(|round| round.rolls.iter().rev().flatten().copied()).collect();
        let [first, second] = fighters;
        let mirror = Duel::from_dice([second, first], rules, &mut swapped_dice);

        prop_assert_eq!(mirror.rounds.len(), duel.rounds.len());
        for (round, mirrored) in duel.rounds.iter().zip(&mirror.rounds) {
            let [first, second] = round.after.fighters;
            prop_assert_eq!(mirrored.after.fighters, [second, first]);
        }
        match duel.outcome.winner() {
            Some(side) => prop_assert_eq!(mirror.outcome.winner(), Some(side.other())),
            None => prop_assert_eq!(mirror.outcome, duel.outcome),
        }
    }

    #[test]
    fn fatigue_always_ends_a_duel(fighters in fighters(9_999, 9_999, 12), rules in house_rules(), seed: u64) {
        let outcome = Duel::from_seed(fighters, rules.with(HouseRule::Fatigue), Seed(seed)).outcome;
        prop_assert!(matches!(outcome, Outcome::First | Outcome::Second | Outcome::Draw));
    }

    #[test]
    fn a_stalemate_is_exactly_when_the_best_rolls_do_no_harm(fighters in fighters(12, 14, 3)) {
        let state = DuelState::new(fighters.map(|fighter| fighter.stats), HouseRules::NONE);
        let all = |face: &str, side: Side| vec![face.parse().unwrap(); state.fighters[side].dice.get() as usize];
        let harmless = |first, second| state.settle([all(first, Side::First), all(second, Side::Second)]).hits == [0, 0];
        prop_assert_eq!(state.is_stalemate(), harmless("6", "1") && harmless("1", "6"));
    }
}

#[test]
fn the_dice_are_fair_and_independent() {
    let dice = SeededDice::new(Seed(1)).take(360_000).unwrap();
    let mut pairs = [0.0_f64; 36];
    for pair in dice.chunks(2) {
        pairs[((pair[0].get() - 1) * 6 + pair[1].get() - 1) as usize] += 1.0;
    }
    let chi_squared: f64 = pairs.iter().map(|count| (count - 5_000.0).powi(2) / 5_000.0).sum();
    assert!(chi_squared < 66.6, "{chi_squared} is past the 99.9% point for 35 degrees of freedom");
}

#[test]
fn a_seed_keeps_its_dice() {
    let faces: Vec<_> = SeededDice::new(Seed(7)).take(16).unwrap().iter().map(|die| die.get()).collect();
    assert_eq!(faces, [6, 5, 2, 3, 3, 4, 1, 1, 6, 5, 3, 2, 6, 1, 3, 1]);
}

fn scripted(first: &str, second: &str, rules: &str, rolls: &str) -> Duel {
    Duel::from_dice(pair(first, second), rules.parse().unwrap(), &mut rolls.parse::<TableDice>().unwrap())
}

#[test]
fn armor_wears_before_fatigue_halves_it() {
    let duel = scripted("A:10:21:1", "B:10:21:1", "fatigue,armor-wear", &"1 2 ".repeat(5));
    assert_eq!(duel.state_after(5).fighters.map(|fighter| fighter.armor.get()), [8, 10]);
}

#[test]
fn a_six_on_a_tie_draws_blood_and_restarts_fatigue() {
    let duel = scripted("A:10:8:1", "B:10:8:1", "fatigue,critical", &format!("{}6 6 1 1", "1 1 ".repeat(4)));
    assert_eq!(duel.rounds[4].hits, [1, 1]);
    assert_eq!(duel.state_after(6).fighters.map(|fighter| fighter.armor.get()), [8, 8]);
}

#[test]
fn rage_alone_ends_in_stalemate_at_the_dice_limit() {
    let duel = Duel::from_seed(pair("A:10:9999:998", "B:10:9999:997"), "rage".parse().unwrap(), Seed(1));
    assert_eq!((duel.outcome, duel.rounds.len()), (Outcome::Stalemate, 6));
}

#[test]
fn an_enormous_duel_meets_the_safety_stop() {
    let duel = Duel::from_seed(pair("A:10:24:5", "B:10:24:5"), HouseRules::NONE, Seed(1));
    assert_eq!((duel.outcome, duel.rounds.len()), (Outcome::Undecided, ROUND_LIMIT as usize));
}

#[test]
fn names_are_trimmed_and_measured_in_characters() {
    assert_eq!(" Þóra ".parse::<Name>().unwrap().as_str(), "Þóra");
    assert!("И".repeat(40).parse::<Name>().is_ok());
    for bad in [&"И".repeat(41), " ", "a\tb", "\u{1b}[31m"] {
        assert!(bad.parse::<Name>().is_err(), "{bad:?}");
    }
}
