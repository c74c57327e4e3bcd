//! The computer's levels under a rulebook.

use std::sync::Arc;

use super::*;
use crate::analysis::Progress;
use crate::analysis::computer::Level;
use crate::analysis::party::{Details, Playable, Sampling, Series, Trial};
use crate::analysis::tactics::Practice;
use crate::files::{built_in, rulebook};
use crate::rules::party::{self, BattleSettings};
use crate::rules::rulebook::tests::{book, matchup};
use crate::rules::rulebook::{Event, PackedSlot};
use crate::rules::{Seed, Side};

fn details(contest: &Contest, levels: [Level; 2], practice: Practice, battles: u32) -> Details {
    let trial =
        Trial { matchup: contest.clone(), sampling: Sampling { levels, practice, battles, ..Sampling::VERDICT } };
    trial.details(&Progress::default()).unwrap().1
}

fn series(contest: &Contest, levels: [Level; 2], battles: u32) -> Series {
    details(contest, levels, Practice::Full, battles).series
}

/// The names of the skills that the first side uses in one battle.
fn skills_used(contest: &Contest, level: Level) -> Vec<String> {
    let battle = contest.fight([level, Level::Script], Seed(1), &Progress::default()).unwrap();
    let name = |event| match event {
        Event::Uses { actor, skill, .. } if actor.side() == Side::First => {
            Some(contest.0.move_name(actor, skill).to_owned())
        }
        _ => None,
    };
    battle.rounds.iter().flat_map(|round| &round.happenings).filter_map(|it| name(it.event)).collect()
}

#[test]
fn a_script_goes_by_its_weights_within_the_window_and_never_uses_items() {
    let book = book(
        "[battle]\nweight_window = 3\nround_limit = 1\n[skills]\nS = {}\n[characters]\n\
         A = { skills = [{ skill = 'S', weight = 9 }, { skill = 'S', weight = 7 }, { skill = 'S', weight = 6 }, { skill = 'S', weight = 99, when = 0 }] }\n\
         [teams]\nT = { members = ['A'], items = { S = 5 } }",
    );
    let details = details(&matchup(&book, ["T", "A"]).into(), [Level::Script; 2], Practice::Full, 8_000);
    let shares = [0, 1, 2, 3, 4].map(|skill| details.usage_of(PackedSlot::new(Side::First, 0), skill));
    assert!((shares[0].unwrap() - 0.75).abs() < 0.02 && shares[1].is_some() && shares[2..] == [None; 3], "{shares:?}");
}

#[test]
fn a_random_target_is_drawn_by_aggro() {
    let book = book(
        "[stats]\nlure = 1\n[battle]\naggro = 'a.lure'\nround_limit = 1\n[skills]\nHit = { power = 1 }\n\
         [characters]\nA = { skills = ['Hit'] }\nB = {}\nLoud = { lure = 3 }\nHidden = { lure = 0 }",
    );
    let details = details(&matchup(&book, ["A", "B+Loud+Hidden"]).into(), [Level::Script; 2], Practice::Full, 8_000);
    let falls = [0, 1, 2].map(|index| details.falls(party::Slot { side: Side::Second, index }).share());
    assert!((falls[1] - 0.75).abs() < 0.02 && falls[2] == 0.0, "{falls:?}");
}

#[test]
fn normal_takes_the_most_expected_damage_as_things_stand_and_heals_at_need() {
    let book = book(
        "[formulas]\nattack = 'hit = chance(skill.aim_at); amount = power'\n[skill_stats]\naim_at = 100\n\
         [skills]\nWild = { power = 30, aim_at = 10 }\nSure = { power = 5 }\nLate = { power = 'rounds * 4' }\nHeal = { power = 99, target = 'self' }\n\
         [characters]\nA = { max_health = 17, speed = 1, skills = ['Wild', 'Sure', 'Late', 'Heal'] }\nB = { max_health = 30, skills = [{ skill = 'Sure', power = 4 }] }",
    );
    assert_eq!(
        skills_used(&matchup(&book, ["A", "B"]).into(), Level::Normal),
        ["Sure", "Sure", "Late", "Heal", "Late"]
    );
}

#[test]
fn each_level_beats_the_one_below() {
    let contest = matchup(&Arc::new(rulebook::built_in("console-rpg").unwrap()), ["Party", "Party"]).into();
    assert!(series(&contest, [Level::Normal, Level::Easy], 200).wins[0] > 160);
    assert!(series(&contest, [Level::Tactical, Level::Normal], 200).wins[0] > 140);
    assert!(series(&contest, [Level::Hard, Level::Normal], 24).wins[0] > 14);
}

#[test]
fn practice_alone_comes_near_the_best_play() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../../tests/cases/rulebooks/best-play.json")).unwrap();
    // In turn these need a potion, poison and sleep, bracing, and mana saved for a heal.
    for case in [0, 12, 14, 23].map(|index| &cases[index]) {
        let book = Arc::new(rulebook::parse(case["rulebook"].as_str().unwrap(), "puzzle").unwrap());
        let series = series(&matchup(&book, ["Party", "Foes"]).into(), [Level::Tactical, Level::Script], 10_000);
        assert!(
            series.share(series.wins[0]) > case["best"].as_f64().unwrap() - 0.06,
            "{series:?} against {}",
            case["best"]
        );
    }
}

#[test]
fn four_play_well_against_eight() {
    let contest = matchup(&Arc::new(rulebook::built_in("console-rpg").unwrap()), ["Party", "Ambush"]).into();
    let [tactical, normal] =
        [Level::Tactical, Level::Normal].map(|level| series(&contest, [level, Level::Script], 1_000).wins[0]);
    assert!(tactical > 850 && tactical > normal + 200, "{tactical} against {normal}");
}

#[test]
fn counted_battles_are_the_ones_that_can_be_recorded() {
    let book =
        Arc::new(rulebook::parse(include_str!("../../../tests/cases/rulebooks/every-mechanic.toml"), "test").unwrap());
    let (contest, progress) = (Contest::from(matchup(&book, ["C33+C24+C16", "C35+C29+C26"])), Progress::default());
    let players = contest.players([Level::Tactical, Level::Script], Practice::Brief, &progress).unwrap();
    let counted: Series = contest.play(&players, 20, Seed(5), &progress).unwrap();
    let battles =
        (0..20).map(|index| contest.fight_with(&players, contest::seed_of(Seed(5), index), &progress).unwrap());
    let recorded = battles.fold((0, 0.0), |(rounds, health), it| {
        (rounds + it.rounds.len(), health + contest.0.health_left(&it.state, Side::First))
    });
    assert_eq!((counted.rounds as usize, counted.health_left as f64), recorded);
}

#[test]
fn the_classic_rulebook_strikes_as_classic_does() {
    let book = Arc::new(rulebook::built_in("classic").unwrap());
    for teams in built_in::teams()[..3].array_windows::<2>() {
        let classic = party::Matchup::new(teams, BattleSettings::default());
        let general = matchup(&book, teams.each_ref().map(|team| team.name.as_str()));
        for (actor, target) in
            classic.slots().flat_map(|actor| classic.start().living(actor.side.other()).map(move |it| (actor, it)))
        {
            for attack in 0..classic.unit(actor).moves.len() {
                let odds = StrikeOdds::of(&general, &general.moves(actor.into())[attack], target.into());
                assert!((odds.expected() - classic.blow(actor, attack, target).mean()).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn normal_orders_no_skill_twice_that_it_can_use_only_once() {
    let book = book(
        "[battle]\nround_limit = 1\n[skills]\nHit = { power = 1 }\nBig = { power = 9, cooldown = 1 }\nOnce = { power = 5, uses = 1 }\n\
         [characters]\nA = { actions = 3, skills = ['Hit', 'Big', 'Once'] }\nB = { max_health = 99 }",
    );
    assert_eq!(skills_used(&matchup(&book, ["A", "B"]).into(), Level::Normal), ["Big", "Once", "Hit"]);
}

#[test]
fn the_best_play_minds_the_round_limit() {
    // Poking is safe but too slow, so one gamble is needed, and it is lost one time in five.
    let book = book(
        "[skills]\nPoke = { power = 1 }\nGamble = { power = 60, effects = [{ change = 'health', by = -99, on = 'user', chance = 20 }] }\n\
         [characters]\nA = { max_health = 10, skills = ['Poke', 'Gamble'] }\nB = { max_health = 150 }",
    );
    let wins = series(&matchup(&book, ["A", "B"]).into(), [Level::Tactical, Level::Script], 2_000).wins[0];
    assert!((1_520..1_680).contains(&wins), "{wins}");
}
