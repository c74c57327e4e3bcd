//! The melee's entities and stage.

use std::time::Duration;

use bevy::prelude::*;

use super::duel_entities::{started, table};
use super::{Watch, game};
use crate::game::art::Art;
use crate::game::battle::PlaybackCommand::{NextBeat, NextClip, Seek, Skip};
use crate::game::battle::duel::{Dice, DuelRecord, DuelRequest, DuelSetup, Place};
use crate::game::settings::{Pace, Settings};
use crate::game::stage::StageArea;
use crate::game::stage::parts::{Die, HealthBar, Puppet};
use crate::rules::melee::{CombatRating, Encounter, Group, Melee};
use crate::rules::{Seed, Stat};

fn encounter(groups: &[&[(usize, &str)]], rules: &str) -> Encounter {
    let group = |kinds: &&[(usize, &str)]| {
        Group::of_kinds(kinds.iter().map(|&(copies, it)| (copies, it.parse().unwrap()))).unwrap()
    };
    Encounter::of_groups(groups.iter().map(group).collect(), rules.parse().unwrap()).unwrap()
}

const HEROES: &[(usize, &str)] = &[(1, "Odda:12:4:3d6+14"), (1, "Finn:9:2:2d6+6"), (1, "Ys:7:0:1d6-1")];

fn chain() -> Encounter {
    encounter(
        &[HEROES, &[(3, "Goblin:9:0:mr")], &[(1, "Troll:40:1:mr")]],
        "fatigue,critical,armor-wear,rage,shrinking-dice",
    )
}

#[test]
fn a_seed_gives_the_terminals_chain_and_the_fighters_end_as_it_does() {
    let expected = Melee::from_seed(chain(), Seed(3));
    assert_eq!(expected.end().fight, 1);
    for (milliseconds, pace) in [(16, 8.0), (3_000, 1.0)] {
        let mut game = game(Duration::from_millis(milliseconds));
        game.world_mut().resource_mut::<Settings>().speed = Pace(pace);
        game.world_mut().write_message(DuelRequest::start(DuelSetup::new(chain(), Dice::Seeded(Seed(3)))));
        game.update();
        game.play_out();
        assert_eq!(**game.one::<DuelRecord>(), expected);

        let world = game.world_mut();
        let mut total_cr = |fight| -> u32 {
            world
                .query::<(&Place, &CombatRating)>()
                .iter(world)
                .filter(|(it, _)| it.fight == fight)
                .map(|(_, cr)| cr.get())
                .sum()
        };
        let [party, troll] = expected.end().sides.map(|side| side.total_cr());
        assert_eq!([None, Some(0), Some(1)].map(&mut total_cr), [party, 0, troll]);
    }
}

#[test]
fn the_damage_is_seen_to_split_before_it_meets_the_armor() {
    let setup = DuelSetup::new(encounter(&[HEROES, &[(1, "Troll:45:1:mr")]], "none"), table("1 2 3 1 1 2 6 5 4 4 3"));
    let mut game = started(&setup);
    let mut says_after_a_beat = |texts: [&str; 3]| {
        game.control(NextBeat);
        game.run_until(|game| !game.playback().is_moving());
        texts.map(|text| game.stage_says(text))
    };
    assert_eq!(says_after_a_beat(["6 dice + ? adds", "Troll", "29"]), [true, true, false]);
    assert_eq!(says_after_a_beat(["6 dice + 19 adds", "5 dice + 23 adds", "29"]), [true, true, false]);
    assert_eq!(says_after_a_beat(["29", "45", "6"]), [true, true, false]);
    assert_eq!(says_after_a_beat(["45 − 29 = 16 damage, shared as 6, 5 and 5", "6", "−2"]), [true, true, false]);
    assert_eq!(
        says_after_a_beat(["After armor: 6 − 4 = 2, 5 − 2 = 3, 5 − 0 = 5", "−2", "10 / 12"]),
        [true, true, false]
    );
    assert_eq!(says_after_a_beat(["10 / 12", "6 / 9", "2 / 7"]), [true; 3]);
    assert_eq!(game.count::<Die>(), 11);
}

#[test]
fn scrubbing_across_fights_brings_back_each_ones_enemies() {
    let mut game = started(&DuelSetup::new(chain(), Dice::Seeded(Seed(3))));
    let mut after = |command| {
        game.control(command);
        game.run_until(|game| !game.playback().is_moving());
        (game.count::<Puppet>(), game.stage_says("Goblin 3"), game.stage_says("Troll"))
    };
    assert_eq!(
        [NextClip, Skip, Seek(1), Seek(0)].map(&mut after),
        [(6, true, false), (4, false, true), (6, true, false), (6, true, false)]
    );
}

#[test]
fn twelve_a_side_fit_the_smallest_stage_with_every_die_and_no_bars_overlapping() {
    let mut game = started(&DuelSetup::new(
        encounter(&[&[(12, "A:10:1:5")], &[(12, "B:39:0:mr")]], "none"),
        Dice::Seeded(Seed(1)),
    ));
    let stage = Rect::new(0.0, 0.0, 640.0, 512.0);
    game.world_mut().resource_mut::<StageArea>().rect = stage;
    game.control(NextClip);
    game.run_until(|game| !game.playback().is_moving());
    assert_eq!(game.count::<Die>(), 12 * (5 + 4));
    let dice = game.sprites().into_iter().filter(|drawn| matches!(drawn.art, Art::Die { .. }));
    assert!(dice.into_iter().all(|die| stage.contains(die.at()) && die.size.x >= 13.0));

    let world = game.world_mut();
    let bars: Vec<_> = world.query::<&HealthBar>().iter(world).map(|bar| bar.rect).collect();
    let touching = |one: &Rect| bars.iter().filter(|other| !one.intersect(**other).is_empty()).count();
    assert!(bars.len() == 24 && bars.iter().all(|bar| touching(bar) == 1));
}

#[test]
fn the_largest_hands_are_shown_as_sums() {
    let largest: &[_] = &[(12, "Titan:9999:9999:999d6+9999")];
    let mut game = started(&DuelSetup::new(encounter(&[largest, largest], "fatigue"), Dice::Seeded(Seed(1))));
    game.control(NextClip);
    game.run_until(|game| !game.playback().is_moving());
    assert_eq!(game.labels().iter().filter(|label| label.starts_with("999d6: 3")).count(), 24);
}
