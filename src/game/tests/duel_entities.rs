//! The duel's entities and stage.

use std::time::Duration;

use bevy::prelude::*;

use super::{Drawn, FRAME, Watch, game, with_files};
use crate::game::art::{Art, raster};
use crate::game::battle::duel::{self, Dice, DuelRecord, DuelRequest, DuelSetup, beat};
use crate::game::battle::{LineUp, PlaybackCommand};
use crate::game::settings::{Pace, Settings};
use crate::game::stage::StageArea;
use crate::game::stage::parts::{BarPart, Die, FighterOf, HealthBar, Puppet, Stage};
use crate::rules::melee::{Armor, CombatRating, Encounter, Fighter, HouseRule, HouseRules, Melee};
use crate::rules::{Figure, Seed, Side, Stat};

pub fn setup(first: &str, second: &str, rules: &str, dice: Dice) -> DuelSetup {
    let fighters = [first.parse().unwrap(), second.parse().unwrap()];
    DuelSetup::new(Encounter::pair(fighters, rules.parse().unwrap()), dice)
}

pub fn table(rolls: &str) -> Dice {
    Dice::Typed(rolls.parse().unwrap())
}

fn start(game: &mut App, setup: &DuelSetup) {
    game.world_mut().write_message(DuelRequest::Start(Box::new(setup.clone())));
    game.update();
}

pub fn started(setup: &DuelSetup) -> App {
    let mut game = game(FRAME);
    start(&mut game, setup);
    game
}

/// The width of the fill of each duellist's bar, from the fighter with the lowest CR to the one with the highest.
fn bar_widths(game: &mut App) -> Vec<(u32, f32)> {
    let mut bars = game.world_mut().query_filtered::<(&FighterOf, &Children), With<HealthBar>>();
    let world = game.world();
    let width = |(fighter_of, parts): (&FighterOf, &Children)| {
        let fill = parts.iter().find(|&part| world.get(part) == Some(&BarPart::Fill)).unwrap();
        let cr = world.get::<CombatRating>(fighter_of.0).unwrap().get();
        (cr, Drawn::of(game, fill).map_or(0.0, |fill| fill.size.x))
    };
    let mut widths: Vec<_> = bars.iter(world).map(width).collect();
    widths.sort_by_key(|&(cr, _)| cr);
    widths
}

#[test]
fn a_seed_gives_the_terminals_duel_at_any_frame_length_and_speed() {
    let setup = setup("A:30:6:4", "B:28:5:4", "fatigue,critical,armor-wear,rage", Dice::Seeded(Seed(11)));
    let expected = Melee::from_seed(setup.encounter.clone(), Seed(11));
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

    let hits: Vec<_> = game
        .one::<DuelRecord>()
        .rounds
        .iter()
        .map(|round| round.blows.each_ref().map(|blows| blows[0].hit()))
        .collect();
    assert_eq!(hits, [[0, 5], [0, 2]]);
    let world = game.world_mut();
    let lowest = world.query::<&CombatRating>().iter(world).min().unwrap().get();
    assert_eq!(lowest, 13);
}

#[test]
fn the_dice_and_bars_end_on_the_true_values() {
    let mut game = started(&setup("A:10:1:3", "B:20:2:2", "none", table("6 5 4  1 2")));
    game.run_until(|game| game.playback().position().is_some_and(|at| at.seconds >= beat::OF_PAIR.impact));
    assert!(game.labels().contains(&"CR 20 / 20".to_owned()), "the bar waits for the drain");
    assert_eq!(game.playback().shown(), 0);
    game.play_out();

    let face = |drawn: Drawn| if let Art::Die { face, .. } = drawn.art { face } else { None };
    let faces: Vec<_> = game.sprites().into_iter().filter_map(face).collect();
    assert_eq!((faces, game.count::<Die>()), (game.one::<DuelRecord>().rounds[0].all_rolls().collect(), 5));
    assert!(game.stage_says("CR 15 / 20"));
    let [(10, full), (15, drained)] = bar_widths(&mut game)[..] else { panic!("each fighter has one bar") };
    assert!((drained / full - 0.75).abs() < 0.01, "{drained} of {full}");
}

#[test]
fn a_die_flies_down_to_its_place_and_stays() {
    let mut game = started(&setup("A:10:1:1", "B:10:1:1", "none", table("6 1")));
    let mut heights = Vec::new();
    while game.playback().shown() == 0 {
        game.update();
        let die = game.sprites().into_iter().find(|it| matches!(it.art, Art::Die { face: Some(_), side: Side::First }));
        heights.extend(die.map(|die| die.at().y));
    }
    let resting = heights[heights.len() / 2];
    assert!(heights[0] > resting + 30.0 && heights[heights.len() / 2..].iter().all(|&height| height == resting));
}

#[test]
fn the_picture_depends_on_the_position_and_not_on_the_way_there() {
    let setup = setup("A:40:2:3", "B:40:2:3", "critical,armor-wear", Dice::Seeded(Seed(4)));
    let picture_after = |commands: &[PlaybackCommand]| {
        let mut game = game(FRAME);
        game.world_mut().resource_mut::<Settings>().reduced_motion = true;
        start(&mut game, &setup);
        for &command in commands {
            game.control(command);
            game.run_until(|game| !game.playback().is_moving());
        }
        game.sprites()
    };
    use PlaybackCommand::{NextBeat, NextClip, PreviousBeat, Seek, Skip};
    let directly = picture_after(&[NextClip, NextBeat, NextBeat, NextBeat]);
    assert_eq!(picture_after(&[Skip, Seek(1), NextBeat, NextBeat, NextBeat, NextBeat, PreviousBeat]), directly);
    assert_ne!(picture_after(&[NextClip, NextBeat, NextBeat]), directly);
}

#[test]
fn two_duels_at_once_each_show_their_own_fighters() {
    let mut game = started(&setup("A:10:0:1", "B:10:0:1", "none", table("6 1")));
    let others = ["C:30:0:1", "D:40:0:1"].map(|text| text.parse().unwrap());
    let other =
        game.world_mut().spawn(duel::line_up(Melee::unfought(Encounter::pair(others, HouseRules::NONE), None))).id();
    game.play_out();
    assert_eq!((game.count::<Stage>(), game.count::<Puppet>()), (2, 4));
    let widths = bar_widths(&mut game);
    let tenths: Vec<_> = widths.iter().map(|&(cr, width)| (cr, (10.0 * width / widths[1].1).round())).collect();
    assert_eq!(tenths, [(5, 5.0), (10, 10.0), (30, 10.0), (40, 10.0)]);

    game.world_mut().despawn(other);
    assert_eq!((game.count::<Stage>(), game.count::<Puppet>()), (1, 2));
}

#[test]
fn the_backdrop_covers_the_stage_in_the_very_frame_of_a_resize() {
    let mut game = started(&setup("A:10:1:5", "B:10:1:5", "none", Dice::Seeded(Seed(1))));
    for size in [vec2(1500.0, 900.0), vec2(420.0, 510.0)] {
        game.world_mut().resource_mut::<StageArea>().rect = Rect::from_corners(Vec2::ZERO, size);
        game.update();
        let backdrop = game.sprites().into_iter().find(|drawn| matches!(drawn.art, Art::Arena(_))).unwrap();
        let top_left = backdrop.at();
        let covered = Rect::from_corners(top_left, top_left + backdrop.size * vec2(1.0, -1.0));
        assert!(covered.contains(Vec2::ZERO) && covered.contains(size), "{covered:?}");
    }
}

#[test]
fn a_form_that_opens_with_a_bad_value_still_has_a_stage() {
    let mut forms: serde_json::Value = serde_json::from_str(include_str!("../../../tests/saved/forms-1.json")).unwrap();
    forms["duel"]["fighters"][0]["cr"] = "lots".into();
    forms["duel"]["fighters"][0]["name"] = "Typed".into();
    let panels = with_files(&[("forms.json", &forms.to_string())]);
    assert!(panels.state().count::<LineUp>() > 0 && panels.state().stage_says("Typed"));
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
        setup.encounter.rules = HouseRules::from_iter(HouseRule::ALL.iter().copied());
        setup.encounter.groups_mut()[0] = Fighter { figure: Some(figure), ..setup.encounter.party()[0].clone() }.into();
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
