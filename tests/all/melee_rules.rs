//! The melee through the library: its tie to the released duel, and the solver's and simulator's ties to it.

use std::collections::HashMap;
use std::num::NonZeroU64;

use ironroll::analysis::{MeleeOdds, Method};
use ironroll::rules::duel::{self, Duel};
use ironroll::rules::melee::{Attack, Encounter, Fighter, Group, HouseRule, HouseRules, Melee, MeleeState};
use ironroll::rules::{DiceSource, Die, Outcome, Seed, SeededDice, Side, Stat, TableDice};
use proptest::prelude::*;

use crate::duel_rules::{fighters, house_rules};
use crate::support::seeded;

fn group(fighters: &str) -> Group {
    Group::new(fighters.split(' ').map(|text| text.parse().unwrap()).collect()).unwrap()
}

fn encounter(groups: &[&str], rules: &str) -> Encounter {
    let first = Encounter::new(group(groups[0]), group(groups[1]), rules.parse().unwrap());
    groups[2..].iter().fold(first, |so_far, next| so_far.then(group(next)).unwrap())
}

fn with_dice(encounter: Encounter, dice: &str) -> Melee {
    Melee::from_dice(encounter, &mut dice.parse::<TableDice>().unwrap())
}

fn any_group(most: usize, cr: u32, dice: u32) -> impl Strategy<Value = Group> {
    let attack = prop_oneof![
        (1..=dice).prop_map(|dice| dice.to_string()),
        (1..=dice, -2..=6).prop_map(|(dice, adds)| format!("{dice}d6{adds:+}")),
        Just("mr".to_owned()),
    ];
    let fighter =
        (1..=cr, 0..=3, attack).prop_map(|(cr, armor, attack)| format!("F:{cr}:{armor}:{attack}").parse().unwrap());
    proptest::collection::vec(fighter, 1..=most).prop_map(|fighters| Group::new(fighters).unwrap())
}

fn any_encounter(most: usize, cr: u32, dice: u32) -> impl Strategy<Value = Encounter> {
    let group = || any_group(most, cr, dice);
    (group(), group(), proptest::option::of(group()), house_rules()).prop_map(|(party, enemies, next, rules)| {
        next.into_iter().fold(Encounter::new(party, enemies, rules), |so_far, next| so_far.then(next).unwrap())
    })
}

/// Each round's CR, armor and dice, by the duel's rules as they were released. It shares no code with the melee.
fn released_duel(fighters: [duel::Stats; 2], rules: HouseRules, seed: Seed, rounds: usize) -> Vec<[[u32; 2]; 3]> {
    let (mut cr, mut armor) = (fighters.map(|it| it.cr.get()), fighters.map(|it| it.armor.get()));
    let (mut dice, mut source, mut bloodless) = (fighters.map(|it| it.dice.get()), SeededDice::new(seed), 0);
    let mut round = |number: usize| {
        let rolls =
            dice.map(|count| source.take(count as usize).unwrap().iter().map(|die| die.get()).collect::<Vec<_>>());
        let attacks = [0, 1].map(|side| rolls[side].iter().sum::<u32>() + cr[side] / 2);
        let hits = [0, 1].map(|side| {
            let damage = attacks[1 - side].saturating_sub(attacks[side]);
            let least = u32::from(damage > 0 && rules.has(HouseRule::MinDamage));
            let sixes = rolls[1 - side].iter().filter(|&&face| face == 6 && rules.has(HouseRule::Critical)).count();
            damage.saturating_sub(armor[side]).max(least) + sixes as u32
        });
        cr = [0, 1].map(|side| cr[side].saturating_sub(hits[side]));
        bloodless = if hits == [0, 0] { bloodless + 1 } else { 0 };
        for side in (0..2).filter(|_| !cr.contains(&0)) {
            let wears = rules.has(HouseRule::ArmorWear) && attacks[side] < attacks[1 - side];
            armor[side] =
                armor[side].saturating_sub(wears.into()) >> u32::from(rules.has(HouseRule::Fatigue) && bloodless >= 5);
            dice[side] = (dice[side] + u32::from(rules.has(HouseRule::Rage) && number.is_multiple_of(3))).min(999);
        }
        [cr, armor, dice]
    };
    (1..=rounds).map(&mut round).collect()
}

/// First, second, draw, flawless, the first fighter's fall and the mean length, by settling every possible roll.
fn by_the_real_rules(encounter: &Encounter) -> [f64; 6] {
    let (mut totals, mut live) = ([0.0; 6], vec![(encounter.start(), 1.0)]);
    while live.iter().map(|(_, chance)| chance).sum::<f64>() > 1e-12 {
        let mut next = HashMap::new();
        for (state, chance) in live {
            totals[5] += chance;
            let dice = state.dice_needed() as u32;
            for throw in 0..6_u32.pow(dice) {
                let faces: Vec<_> = (0..dice).map(|die| Die::new(throw / 6_u32.pow(die) % 6 + 1).unwrap()).collect();
                let after: MeleeState = encounter.carry_on(&state.settle(&faces).unwrap().after);
                let chance = chance / f64::from(6_u32.pow(dice));
                let Some(outcome) = after.outcome() else {
                    next.entry((after.sides, after.fight, after.bloodless.min(5))).or_insert((after, 0.0)).1 += chance;
                    continue;
                };
                let party = after.sides[Side::First];
                let is = [Outcome::First, Outcome::Second, Outcome::Draw].map(|it| it == outcome);
                let happened = is.into_iter().chain([is[0] && party.is_whole(), !party[0].is_standing()]);
                totals.iter_mut().zip(happened).for_each(|(total, it)| *total += if it { chance } else { 0.0 });
            }
        }
        live = next.into_values().collect();
    }
    totals
}

fn summary(odds: &MeleeOdds) -> [f64; 6] {
    [odds.overall.first, odds.overall.second, odds.overall.draw, odds.flawless, odds.falls[0], odds.overall.mean_rounds]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn one_plain_fighter_a_side_is_the_released_duel(fighters in fighters(60, 14, 5), rules in house_rules(), seed: u64) {
        let [first, second] = fighters.clone().map(|fighter| Group::from(Fighter::from(fighter)));
        let melee = Melee::from_seed(Encounter::new(first, second, rules), Seed(seed));
        let numbers = |state: &MeleeState| {
            let pair = state.sides.map(|side| side[0]);
            [pair.map(|it| it.cr.get()), pair.map(|it| it.armor.get()), pair.map(|it| it.dice.get())]
        };
        let rounds: Vec<_> = melee.rounds.iter().map(|round| numbers(&round.after)).collect();
        prop_assert_eq!(&rounds, &released_duel(fighters.each_ref().map(|it| it.stats), rules, Seed(seed), rounds.len()));

        let duel = Duel::from_seed(fighters, rules, Seed(seed));
        prop_assert_eq!((duel.outcome, duel.rounds.len()), (melee.outcome, rounds.len()));
        for (view, round) in duel.rounds.iter().zip(&melee.rounds) {
            prop_assert_eq!(view.rolls.concat(), round.all_rolls().collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_shares_add_up_and_the_fallen_stay_out(encounter in any_encounter(12, 40, 4), seed: u64) {
        for round in Melee::from_seed(encounter, Seed(seed)).rounds.iter().take(200) {
            prop_assert_eq!(round.blows.concat().iter().map(|blow| blow.share).sum::<u32>(), round.damage);
            for side in Side::BOTH {
                for (place, before) in round.before.sides[side].iter().enumerate().filter(|(_, it)| !it.is_standing()) {
                    prop_assert_eq!((round.rolls(side, place).count(), round.blows[side][place].hit()), (0, 0));
                    prop_assert_eq!(&round.after.sides[side][place], before);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_solver_equals_every_roll_settled_by_the_rules(
        party in any_group(2, 4, 1),
        enemies in [any_group(1, 7, 1), any_group(1, 3, 1)],
        rules in house_rules(),
    ) {
        let [first, second] = enemies;
        let encounter = Encounter::new(party, first, rules.without(HouseRule::Rage)).then(second).unwrap();
        let odds = MeleeOdds::of(&encounter);
        prop_assume!(odds.overall.mean_rounds < 12.0 && odds.overall.stalemate == 0.0);
        for (solved, expected) in summary(&odds).into_iter().zip(by_the_real_rules(&encounter)) {
            prop_assert!((solved - expected).abs() < 1e-9 * expected.max(1.0), "{odds:?} against {expected}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_solver_and_the_simulator_agree_with_real_melees(encounter in any_encounter(2, 14, 2)) {
        const REAL: u64 = 2_000;
        const FAST: u64 = 60_000;
        let odds = MeleeOdds::of(&encounter);
        prop_assume!(odds.overall.method == Method::Exact && odds.overall.mean_rounds < 40.0);
        let tolerance = |chance: f64, battles: u64| 5.0 * (chance * (1.0 - chance) / battles as f64).sqrt() + 3.0 / battles as f64;

        let fast = MeleeOdds::simulated(&encounter, NonZeroU64::new(FAST).unwrap(), Seed(1));
        let chances = |odds: &MeleeOdds| {
            let by_fight = odds.fights.iter().flat_map(|fight| [fight.not_won, fight.first_fall]);
            summary(odds).into_iter().take(5).chain(by_fight).collect::<Vec<_>>()
        };
        for (exact, fast) in chances(&odds).into_iter().zip(chances(&fast)) {
            prop_assert!((exact - fast).abs() <= tolerance(exact, FAST), "{exact} against {fast} simulated");
        }
        prop_assert!((odds.overall.mean_rounds - fast.overall.mean_rounds).abs() <= 0.02 * odds.overall.mean_rounds);

        let is_won = |seed: &u64| Melee::from_seed(encounter.clone(), Seed(*seed)).outcome == Outcome::First;
        let real = (0..REAL).filter(is_won).count() as f64 / REAL as f64;
        prop_assert!((odds.overall.first - real).abs() <= tolerance(odds.overall.first, REAL), "{odds:?} against {real}");
    }
}

#[test]
fn huge_pools_are_simulated_with_the_right_spread() {
    // One round decides it, and the first side leads by about one standard deviation.
    let encounter = encounter(&["A:1:0:999d6+85 A:1:0:200d6+0", "B:1:0:999d6+0 B:1:0:200d6+0"], "none");
    let fast = MeleeOdds::simulated(&encounter, NonZeroU64::new(100_000).unwrap(), Seed(1));
    let exact = MeleeOdds::of(&encounter).overall;
    assert!(exact.method == Method::Exact && (exact.first - 0.845).abs() < 0.01, "{exact:?}");
    assert!((exact.first - fast.overall.first).abs() < 0.005);
}

#[test]
fn a_chain_carries_wounds_and_nothing_else() {
    let groups = ["Ogre:25:3:mr Imp:1:0:1", "A:1:0:1d6+20", "B:9:0:1"];
    // The party loses by 9, which fells Imp and takes 2 from Ogre, and then wins.
    let dice = "1 1 1 1 6   6 6 6 1";
    let melee = with_dice(encounter(&groups, "armor-wear"), dice);
    let (won, next) = (melee.rounds[1].after.sides[0], melee.end());
    assert_eq!((won[0].armor.get(), next.fight, next.rounds, melee.outcome), (2, 1, 0, Outcome::Undecided));
    let [ogre, imp] = next.sides[0][..] else { panic!("the fallen keep their places") };
    assert_eq!((ogre.cr.get(), ogre.armor.get(), ogre.dice.get(), imp.cr.get()), (23, 3, 3, 0));

    for (rules, rolled, dice_of_ogre) in [("none", "1 1 1 6  6 6 6 1", 3), ("shrinking-dice", "1 1 1 6  6 6 1", 2)] {
        let melee = with_dice(encounter(&["Ogre:20:0:mr", "A:1:0:1d6+10", "B:9:0:1"], rules), rolled);
        assert_eq!((melee.end().fight, melee.end().sides[0][0].dice.get()), (1, dice_of_ogre), "{rules}");
    }
}

#[test]
fn dice_are_read_as_people_write_them() {
    for (written, printed) in
        [("5", "5"), ("5D6", "5"), ("d6", "1"), ("3d + 4", "3d6+4"), ("4d6−2", "4d6-2"), (" MR ", "mr")]
    {
        assert_eq!(written.parse::<Attack>().unwrap().to_string(), printed);
    }
    for bad in ["", "d", "0d6", "3-5", "4d6+", "4d6+1+1", "4d6-1000", "1000d6", "mr0", "2d6x", "é+é"] {
        assert!(bad.parse::<Attack>().is_err(), "{bad}");
    }
    assert_eq!("Dragon:9999:0:mr".parse::<Fighter>().unwrap().stats.dice.get(), 999);
}
