use std::collections::BTreeSet;

use super::*;
use crate::analysis::Progress;
use crate::analysis::computer::{self, Level};
use crate::files::built_in::gauntlet as content;
use crate::report::gauntlet::card as words;
use crate::rules::party::{BaseDamage, Speed};
use crate::rules::{Scenery, Seed, Side, Stat};

/// Fights the battle that is due, with the company made strong enough to win it, or too weak to.
fn settle(run: &mut Run, wins: bool) {
    let Phase::Fighting(due) = run.phase() else { panic!("no battle is due") };
    let mut teams = due.teams.clone();
    for character in teams[if wins { Side::Second } else { Side::First }].characters.iter_mut() {
        character.attacks.iter_mut().for_each(|attack| attack.damage = BaseDamage(1));
        (character.speed, character.max_health) = (Speed(0), Stat::new(1).unwrap());
    }
    let play = |progress: &_| computer::play(teams, settings(), [Level::Normal; 2], run.battle_seed(), progress);
    let battle = Progress::unwatched(play);
    run.record(content(), battle);
}

#[test]
fn there_is_enough_of_everything_and_every_band_is_scaled_for_its_fights() {
    let Content { companies, recruits, rewards, bands, scales } = content();
    assert!(companies.len() >= 3 && companies.iter().all(|company| company.characters.len() == 2));
    assert!(recruits.len() >= 12 && rewards.len() >= 20 && bands.len() >= 12);
    for band in bands {
        assert!(scales[band.team.name.as_str()].keys().eq(&band.fights), "{} needs scaling", band.team.name);
        assert!(band.fights.iter().all(|&fight| has_champion(fight - 1) == has_champion(band.fights[0] - 1)));
    }
    assert!(Scenery::ALL.iter().all(|&scenery| bands.iter().any(|band| band.scenery == scenery)));
}

#[test]
fn every_offer_has_three_kinds_that_say_what_they_do_and_no_choice_changes_the_road() {
    for seed in (0..40).map(Seed) {
        let mut run = Run::new(content(), seed, Difficulty::Standard);
        let road = run.road.clone();
        assert_eq!(road.iter().map(|foe| foe.team.name.as_str()).collect::<BTreeSet<_>>().len(), FIGHTS);
        for fight in 0..FIGHTS {
            let kinds: BTreeSet<_> = run.offer.iter().map(|card| card.kind).collect();
            assert_eq!((run.offer.len(), kinds.len()), (3, if fight == 0 { 1 } else { 3 }));
            for card in &run.offer {
                assert!((1..=3).contains(&words::lines(card, run.company().as_ref()).len()), "{card:?}");
                assert!(card.company.characters.len() <= 4);
            }
            run.take((seed.0 as usize * (fight + 1) / 2) % 3);
            settle(&mut run, true);
        }
        assert!(run.is_cleared() && run.is_over() && run.road == road);
    }
}

#[test]
fn half_of_a_wound_heals_and_the_fallen_get_up_with_a_quarter() {
    let mut character = content().recruits[0].clone();
    character.max_health = Stat::new(101).unwrap();
    let after = [101, 100, 41, 1, 0].map(|left| {
        reward::recover(&mut character, left);
        character.health_at_start().get()
    });
    assert_eq!(after, [101, 101, 71, 51, 26]);
}

#[test]
fn a_trade_off_that_costs_health_never_fells_anyone() {
    let mut character = content().companies[0].characters[0].clone();
    (character.max_health, character.start_health) = (Stat::new(100).unwrap(), Stat::new(5).ok());
    character.attacks[0].damage = BaseDamage(30);
    let oath: reward::Reward =
        serde_json::from_str(r#"{"name": "Oath", "kind": "trade-off", "changes": {"damage": 75, "health": -20}}"#)
            .unwrap();
    oath.apply(&mut character);
    assert_eq!(
        [character.max_health.get(), character.health_at_start().get(), character.attacks[0].damage.get()],
        [80, 1, 53]
    );
}

#[test]
fn one_defeat_ends_a_run_and_nothing_more_can_be_taken() {
    let mut run = Run::new(content(), Seed(3), Difficulty::Gentle);
    for wins in [true, false] {
        run.take(0);
        settle(&mut run, wins);
    }
    let ended = run.clone();
    run.take(0);
    assert_eq!((run.score().unwrap().wins, run.fight(), &run), (1, 1, &ended));
}

#[test]
fn a_harder_difficulty_has_the_same_road_with_stronger_enemies() {
    let roads = Difficulty::CLASSIC.map(|difficulty| Run::new(content(), Seed(9), difficulty).road);
    let health = |foe: &Foe| foe.team.characters.iter().map(|it| it.max_health.get()).sum::<u32>();
    for (easier, harder) in roads.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
        assert!(easier.team.name == harder.team.name && health(easier) < health(harder));
    }
}

#[test]
fn a_seed_keeps_giving_the_run_that_friends_compared() {
    let run = Run::new(content(), Seed(7), Difficulty::Standard);
    let companies: Vec<_> = run.offer.iter().map(|card| card.name.as_str()).collect();
    assert_eq!(companies, ["Stone and Quill", "Oath and Censer", "Hex and Heft"]);
    // The page's tests expect the same names and healths.
    let healths = |foe: &Foe| foe.team.characters.iter().map(|it| it.max_health.get()).collect::<Vec<_>>();
    let road: Vec<_> = run.road.iter().map(|foe| (foe.team.name.to_string(), healths(foe))).collect();
    assert_eq!(road, serde_json::from_str::<Vec<_>>(include_str!("../../../tests/cases/classic-road-7.json")).unwrap());
}
