//! The duel's entities and stage.

use std::time::Duration;

use bevy::prelude::*;

use super::{FRAME, Watch, game};
use crate::game::art::{Art, raster};
use crate::game::battle::PlaybackCommand;
use crate::game::battle::duel::{Dice, DuelRecord, DuelRequest, DuelSetup, beat};
use crate::game::settings::{Pace, Settings};
use crate::rules::duel::{Armor, CombatRating, Duel, HouseRules};
use crate::rules::{Figure, Seed, Side, Stat};

fn setup(first: &str, second: &str, rules: &str, dice: Dice) -> DuelSetup {
    let fighters = [first.parse().unwrap(), second.parse().unwrap()];
    DuelSetup::new(fighters, rules.parse().unwrap(), dice)
}

fn table(rolls: &str) -> Dice {
    Dice::Typed(rolls.parse().unwrap())
}

fn start(game: &mut App, setup: &DuelSetup) {
    game.world_mut().write_message(DuelRequest::Start(Box::new(setup.clone())));
    game.update();
}

fn started(setup: &DuelSetup) -> App {
    let mut game = game(FRAME);
    start(&mut game, setup);
    game
}

#[test]
fn a_seed_gives_the_terminals_duel_at_any_frame_length_and_speed() {
    let setup = setup("A:30:6:4", "B:28:5:4", "fatigue,critical,armor-wear,rage", Dice::Seeded(Seed(11)));
    let expected = Duel::from_seed(setup.fighters.clone(), setup.rules, Seed(11));
    assert!(expected.rounds.len() > 5);
    for (milliseconds, pace) in [(4, 8.0), (16, 1.0), (33, 4.0), (100, 0.5), (3_000, 8.0)] {
        let mut game = game(Duration::from_millis(milliseconds));
        game.world_mut().resource_mut::<Settings>().speed = Pace(pace);
        start(&mut game, &setup);
        game.play_out();
        assert_eq!(**game.one::<DuelRecord>(), expected);
    }
}

#[test]
fn changing_armor_mid_fight_changes_the_next_round() {
    let mut game = started(&setup("A:20:0:1", "B:20:0:1", "none", table("6 1  6 1")));
    game.run_until(|game| game.playback().shown() == 1);
    let world = game.world_mut();
    for (_, mut armor) in
        world.query::<(&Side, &mut Armor)>().iter_mut(world).filter(|(side, _)| **side == Side::Second)
    {
        *armor = Armor::new(6).unwrap();
    }
    game.play_out();

    let hits: Vec<_> = game.one::<DuelRecord>().rounds.iter().map(|round| round.hits).collect();
    assert_eq!(hits, [[0, 5], [0, 2]]);
    let world = game.world_mut();
    let lowest = world.query::<&CombatRating>().iter(world).min().unwrap().get();
    assert_eq!(lowest, 13);
}

#[test]
fn the_dice_and_bars_end_on_the_true_values() {
    let mut game = started(&setup("A:10:1:3", "B:20:2:2", "none", table("6 5 4  1 2")));
    game.run_until(|game| game.playback().position().is_some_and(|at| at.seconds >= beat::IMPACT));
    assert!(game.labels().contains(&"CR 20 / 20".to_owned()), "the bar waits for the drain");
    assert_eq!(game.playback().shown(), 0);
    game.play_out();

    let mut sprites = game.sprites();
    sprites.sort_by(|left, right| left.at.x.total_cmp(&right.at.x));
    let faces: Vec<_> =
        sprites.iter().filter_map(|drawn| if let Art::Die { face, .. } = drawn.art { face } else { None }).collect();
    assert_eq!(faces, game.one::<DuelRecord>().rounds[0].rolls.concat());
    assert!(game.labels().contains(&"CR 15 / 20".to_owned()));
    let part_full: Vec<_> =
        sprites.iter().map(|drawn| drawn.crop[1] - drawn.crop[0]).filter(|&share| share > 0.0 && share < 1.0).collect();
    assert_eq!(part_full, [0.75]);
}

#[test]
fn a_huge_pool_becomes_a_tally() {
    let rolls = format!("{}{}1", "6 ".repeat(900), "2 ".repeat(99));
    let mut game = started(&setup("A:10:0:999", "B:10:0:1", "none", table(&rolls)));
    game.play_out();
    let labels = game.labels();
    assert!(["×900", "×99", "×0", "5603"].iter().all(|&text| labels.iter().any(|label| label == text)), "{labels:?}");
    assert!(game.sprites().len() < 150);
}

#[test]
fn stepping_and_scrubbing_stay_within_the_rounds_seen() {
    let mut game = started(&setup("A:90:9:2", "B:90:9:2", "none", Dice::Seeded(Seed(1))));
    let idle = |game: &mut App| (0..200).for_each(|_| game.update());
    for expected in 1..=3 {
        game.control(PlaybackCommand::NextClip);
        idle(&mut game);
        assert_eq!((game.playback().shown(), game.one::<DuelRecord>().rounds.len()), (expected, expected));
    }
    game.control(PlaybackCommand::PreviousClip);
    idle(&mut game);
    assert_eq!(game.playback().shown(), 2);
    game.control(PlaybackCommand::Seek(50));
    assert_eq!(game.playback().shown(), 3);
    game.control(PlaybackCommand::TogglePause);
    idle(&mut game);
    assert!(game.playback().shown() > 3);
}

#[test]
fn a_thousand_rematches_leave_no_entities_behind() {
    let mut game = game(FRAME);
    let mut entities_after = |seed| {
        start(&mut game, &setup("A:10:1:5", "B:10:1:5", "fatigue", Dice::Seeded(Seed(seed))));
        game.control(PlaybackCommand::Skip);
        game.play_out();
        game.world_mut().query::<Entity>().iter(game.world()).count()
    };
    let at_first = entities_after(0);
    (1..1_000).for_each(|seed| _ = entities_after(seed));
    assert_eq!(entities_after(0), at_first);
}

#[test]
fn every_figure_and_effect_of_a_duel_has_pixels() {
    let mut seen = std::collections::HashSet::new();
    for &figure in Figure::ALL {
        let mut setup = setup("Zoë & <Иван>:12:4:3", "Þóra:12:4:3", "none", Dice::Seeded(Seed(3)));
        setup.rules = HouseRules::from_iter(crate::rules::duel::HouseRule::ALL.iter().copied());
        setup.fighters[Side::First].figure = Some(figure);
        let mut game = started(&setup);
        while game.playback().finale().is_none_or(|time| time < 2.0) {
            game.update();
            seen.extend(game.sprites().into_iter().map(|drawn| drawn.art));
        }
    }
    for art in seen {
        assert!(
            raster::art(&art, 1.0).is_some_and(|bitmap| bitmap.rgba.chunks(4).any(|pixel| pixel[3] > 0)),
            "{art:?}"
        );
    }
}
