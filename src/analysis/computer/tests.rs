//! The computer's levels.

use proptest::prelude::*;

use super::{Level, Situation};
use crate::analysis::Progress;
use crate::analysis::party::{Sampling, Series, Trial};
use crate::files::built_in;
use crate::rules::party::tests::{play_out, seeded, teams};
use crate::rules::party::{Action, BattleSettings, Matchup, State, Team};
use crate::rules::{Seed, Side};

fn series(teams: [&Team; 2], levels: [Level; 2], battles: u32) -> Series {
    let matchup = Matchup::new(&teams.map(Team::clone), BattleSettings::default());
    let trial = Trial { matchup, sampling: Sampling { levels, battles, ..Sampling::AS_PLAYED } };
    trial.odds_of_real_battles(&Progress::default()).unwrap().series
}

fn trio() -> &'static Team {
    &built_in::teams()[0]
}

#[test]
fn normal_takes_the_most_expected_damage_and_heals_only_under_a_third() {
    let matchup = Matchup::new(&[trio().clone(), trio().clone()], BattleSettings::default());
    let orders = |snip_health, rounds| {
        let mut state = State { rounds, ..matchup.start() };
        state.health[Side::First][2] = snip_health;
        Situation::new(&matchup, state, Side::First, Seed(0))
            .answer_at_once(Level::Normal)
            .map(|order| order.unwrap_or(Action::heal(9)))[..3]
            .to_vec()
    };
    // Basalt's Boulder expects 26.5 on Snip, Quill's Ink Lash 27.0 on Basalt, Snip's Twin Shear 34.6 on Quill.
    let attacks = [Action::attack(0, 2), Action::attack(0, 0), Action::attack(0, 1)];
    assert_eq!(orders(30, 0), attacks);
    assert_eq!(orders(29, 0), [attacks[0], Action::heal(2), attacks[2]]);
    assert_eq!(orders(29, 30), attacks);
}

#[test]
fn a_mirror_match_favours_neither_side() {
    for level in [Level::Easy, Level::Normal] {
        let Series { wins: [first, second], .. } = series([trio(); 2], [level; 2], 6_000);
        assert!(first.abs_diff(second) < 3 * (first + second).isqrt(), "{level:?}: {first} to {second}");
    }
}

#[test]
fn each_level_beats_the_one_below() {
    assert!(series([trio(); 2], [Level::Normal, Level::Easy], 200).wins[0] > 160);
    assert!(series([trio(); 2], [Level::Tactical, Level::Normal], 1_000).wins[0] > 620);
    let crowd = built_in::teams().iter().max_by_key(|team| team.characters.len()).unwrap();
    assert!(series([crowd; 2], [Level::Normal, Level::Hard], 30).wins[1] >= 20);
}

#[test]
fn the_built_in_teams_are_roughly_even() {
    for team in built_in::teams() {
        let others = built_in::teams().iter().filter(|other| other.name != team.name);
        let wins: Vec<_> = others.map(|other| series([team, other], [Level::Normal; 2], 1_000).wins[0]).collect();
        let mean = wins.iter().sum::<u64>() / wins.len() as u64;
        assert!(
            (450..=550).contains(&mean) && wins.iter().all(|wins| (400..=600).contains(wins)),
            "{}: {wins:?}",
            team.name
        );
    }
}

#[test]
fn a_seed_keeps_its_battle_at_every_level() {
    let summary = |levels| {
        let battle = play_out([trio().clone(), trio().clone()], BattleSettings::default(), levels, Seed(7));
        (battle.rounds.len(), battle.state().health.map(|side| side.iter().sum::<u32>()))
    };
    let levels = [[Level::Normal; 2], [Level::Easy; 2], [Level::Hard, Level::Normal]];
    assert_eq!(levels.map(summary), [(7, [0, 19]), (8, [0, 143]), (8, [0, 44])]);
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_level_gives_legal_orders_for_any_teams(teams in [teams(300), teams(300)], seed: u64) {
        let battle = play_out(teams, BattleSettings::default(), [Level::Easy; 2], Seed(seed));
        let (matchup, state) = (battle.matchup(), battle.state_after(battle.rounds.len() / 2));
        for level in Level::ALL {
            let orders = Situation::new(&matchup, state, Side::Second, Seed(seed)).answer_at_once(level);
            prop_assert_eq!(matchup.check(&state, Side::Second, &orders), Ok(()));
        }
    }
}
