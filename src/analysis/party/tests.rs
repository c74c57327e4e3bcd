//! The fast battles against the real rules, and the exact parts of the analysis.

use proptest::prelude::*;

use super::*;
use crate::analysis::computer::{self, Level};
use crate::analysis::fast_party::RealLuck;
use crate::analysis::tactics::Practice;
use crate::analysis::{Chance, Progress};
use crate::files::built_in;
use crate::rules::party::tests::{seeded, settings, teams};
use crate::rules::party::{Battle, BattleSettings, Exhaustion, FlatArmor, Matchup, Slot, Team};
use crate::rules::{Seed, Side, Stat};

fn built_in(name: &str) -> Team {
    built_in::teams().iter().find(|team| team.name.as_str() == name).unwrap().clone()
}

/// Checks that a few fast battles are, in every total, the battles that the real rules give.
fn assert_fast_is_real(teams: &[Team; 2], settings: BattleSettings, levels: [Level; 2], seed: Seed) {
    const BATTLES: u32 = 3;
    let (matchup, progress) = (Matchup::new(teams, settings), Progress::default());
    let players = matchup.players(levels, Practice::Full, &progress).unwrap();
    let fast: Details = players.play::<RealLuck, _>(&matchup, matchup.start(), BATTLES, seed, &progress).unwrap();
    let real: Vec<_> = (0..BATTLES)
        .map(|index| computer::play(teams.clone(), settings, levels, seed.nth(index.into()), &progress).unwrap())
        .collect();
    let total = |count: &dyn Fn(&Battle) -> u64| real.iter().map(count).sum::<u64>();
    assert_eq!(fast.series.rounds, total(&|battle| battle.rounds.len() as u64));
    assert_eq!(
        fast.series.wins,
        Side::BOTH.map(|side| total(&|battle| (battle.outcome.winner() == Some(side)).into()))
    );
    for slot in matchup.slots() {
        assert_eq!(fast.dealt(slot), fast.series.share(total(&|battle| battle.tallies()[slot].dealt)));
        assert_eq!(
            fast.falls(slot).share(),
            fast.series.share(total(&|battle| (battle.state().health[slot] == 0).into()))
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fast_battles_are_the_real_rules(teams in [teams(60), teams(60)], settings in settings(), is_easy: [bool; 2], seed: u64) {
        assert_fast_is_real(&teams, settings, is_easy.map(|is_easy| if is_easy { Level::Easy } else { Level::Normal }), Seed(seed));
    }

    #[test]
    fn a_breakpoint_is_the_least_value_that_saves_a_hit(teams in [teams(200), teams(200)], settings in settings()) {
        for Breakpoint { slot, enemy, gain, to, .. } in Breakpoint::all(&Matchup::new(&teams, settings)) {
            let Gain::FewerHits { attack, hits } = gain else { continue };
            let hits_with = |damage| {
                let mut teams = teams.clone();
                teams[slot.side].characters[slot.index].attacks[attack].damage = Stat::new(damage).unwrap();
                hits_to_knock_out(&Matchup::new(&teams, settings), slot, enemy)
            };
            prop_assert_eq!(hits_with(to), Some(hits));
            prop_assert!(hits_with(to - 1).is_none_or(|more| more > hits));
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn practice_copes_with_extreme_teams(teams in [teams(99_999), teams(3)], settings in settings()) {
        let trial = Trial { matchup: Matchup::new(&teams, settings), sampling: Sampling::VERDICT.quick() };
        let series = trial.odds(&Progress::default()).unwrap().series;
        prop_assert_eq!(series.wins[0] + series.wins[1] + series.draw, series.battles);
    }
}

#[test]
fn fast_tactical_battles_are_the_ones_that_can_be_watched() {
    assert_fast_is_real(&["Bulwark", "Trio"].map(built_in), BattleSettings::default(), [Level::Tactical; 2], Seed(4));
}

#[test]
fn a_team_is_as_strong_on_either_side() {
    let score = |names: [&str; 2], side| {
        let trial = Trial {
            matchup: Matchup::new(&names.map(built_in), BattleSettings::default()),
            sampling: Sampling::VERDICT,
        };
        trial.odds(&Progress::default()).unwrap().series.score(side)
    };
    assert!((score(["Bulwark", "Trio"], Side::First) - score(["Trio", "Bulwark"], Side::Second)).abs() < 0.015);
}

#[test]
fn only_the_rules_make_an_outcome_impossible() {
    let mut teams = ["Bulwark", "Trio"].map(built_in);
    teams[Side::First].characters[0].armor = FlatArmor::new(999).unwrap();
    let odds = |exhaustion| {
        let matchup = Matchup::new(&teams, BattleSettings { exhaustion, ..BattleSettings::default() });
        let sampling = Sampling { levels: [Level::Normal; 2], battles: 50, ..Sampling::VERDICT };
        let odds = Trial { matchup, sampling }.odds(&Progress::default()).unwrap();
        [odds.win(Side::Second), odds.draw(), odds.undecided()]
    };
    assert_eq!(odds(Exhaustion(None)), [Chance::Impossible, Chance::Impossible, Chance::counted(0, 50)]);
    assert_eq!(odds(Exhaustion::default()), [Chance::counted(0, 50), Chance::counted(0, 50), Chance::Impossible]);
}

#[test]
fn a_speed_breakpoint_passes_the_next_enemy() {
    let matchup = Matchup::new(&["Bulwark", "Trio"].map(built_in), BattleSettings::default());
    let [cairn, basalt] = Side::BOTH.map(|side| Slot { side, index: 0 });
    let expected = Breakpoint { slot: cairn, enemy: basalt, gain: Gain::ActsFirst, from: 2, to: 4 };
    assert_eq!(Breakpoint::of_speed(&matchup, cairn), Some(expected));
    assert_eq!(Breakpoint::of_speed(&matchup, basalt), None);
}

#[test]
fn an_adjustment_keeps_proportions_and_spares_the_locked() {
    let mut team = built_in("Bulwark");
    team.characters[0].start_health = Some(Stat::new(71).unwrap());
    let everyones = |stat, amount| TunableStat { stat, character: None }.by(amount);
    let changed =
        Adjustment::apply_all(&[everyones(TeamStat::Health, 50), everyones(TeamStat::Damage, 10)], &team, |index| {
            index == 1
        });
    let changes: Vec<_> =
        Change::between(&team, &changed).into_iter().map(|it| (it.character, it.field, it.to)).collect();
    let expected =
        [("max_health", 213.0), ("start_health", 107.0), ("damage", 43.0), ("damage", 31.0), ("damage", 33.0)];
    assert_eq!(changes, expected.map(|(field, to)| (0, field, to)));
}
