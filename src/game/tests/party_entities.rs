//! The party battle's entities and stage.

use std::collections::HashSet;
use std::time::Duration;

use bevy::prelude::*;

use super::{Watch, game};
use crate::analysis::computer::Level;
use crate::files::built_in;
use crate::game::art::{Art, raster};
use crate::game::battle::PlaybackCommand;
use crate::game::battle::party::characters::Pool;
use crate::game::battle::party::{LockIn, PartyBattle, PartyRecord, PartyRequest, PartySetup, Player};
use crate::game::settings::{Pace, Settings};
use crate::rules::party::tests::play_out;
use crate::rules::party::{Action, BattleSettings, Slot, Team};
use crate::rules::rulebook::PackedSlot;
use crate::rules::{Seed, Side};

fn teams(first: usize, second: usize) -> [Team; 2] {
    [first, second].map(|index| built_in::teams()[index].clone())
}

fn started(setup: PartySetup, frame_milliseconds: u64) -> App {
    let mut game = game(Duration::from_millis(frame_milliseconds));
    game.world_mut().write_message(PartyRequest::start(setup));
    game.update();
    game
}

fn live(players: [Player; 2]) -> PartySetup {
    PartySetup::live(teams(0, 1), BattleSettings::default(), players, Seed(5))
}

#[test]
fn a_seed_gives_the_terminals_battle_whether_watched_or_skipped() {
    for levels in [[Level::Easy, Level::Normal], [Level::Hard, Level::Easy]] {
        let expected = play_out(teams(0, 1), BattleSettings::default(), levels, Seed(5));
        for skips in [false, true] {
            let mut game = started(live(levels.map(Player::Computer)), 100);
            game.world_mut().resource_mut::<Settings>().speed = Pace(8.0);
            if skips {
                game.control(PlaybackCommand::Skip);
            }
            game.play_out();
            assert_eq!(*game.classic(), expected);
        }
    }
}

#[test]
fn a_round_waits_for_legal_orders_and_the_components_follow_the_record() {
    let mut game = started(live([Player::Human, Player::Computer(Level::Normal)]), 50);
    let lock_in = |game: &mut App, target| {
        let own = std::array::from_fn(|index| (index < 3).then_some(Action::attack(0, target)));
        let orders = game.classic().matchup().general_orders(&[own, default()]);
        let battle = game.entity_with::<PartyRecord>();
        game.world_mut().write_message(LockIn { battle, side: Side::First, orders, by_beat: false });
    };
    lock_in(&mut game, 5);
    (0..60).for_each(|_| game.update());
    assert!(game.one::<PartyRecord>().rounds.is_empty());

    lock_in(&mut game, 0);
    game.run_until(|game| game.one::<PartyRecord>().rounds.len() == 1);
    let (state, world) = (game.classic().state(), game.world_mut());
    let pools: Vec<_> = world.query::<(&Pool, &ChildOf)>().iter(world).collect();
    assert!(pools.len() == 6 && pools.iter().any(|(pool, _)| pool.value < pool.ceiling));
    for (pool, child_of) in pools {
        let slot = Slot::from(*world.get::<PackedSlot>(child_of.parent()).unwrap());
        assert_eq!(pool.value, f64::from(state.health[slot]));
    }
}

#[test]
fn a_replay_plays_the_same_battle_and_names_every_kind_of_event() {
    let (mut labels, mut art) = (HashSet::new(), HashSet::new());
    for (teams, exhaustion) in [(teams(0, 3), "4"), (teams(4, 1), "off")] {
        let battle = play_out(
            teams,
            BattleSettings { exhaustion: exhaustion.parse().unwrap(), ..default() },
            [Level::Easy, Level::Normal],
            Seed(3),
        );
        let mut game = started(PartySetup::replaying(PartyBattle::Classic(battle.clone())), 200);
        while !game.playback().is_over() {
            game.update();
            labels.extend(game.labels());
            art.extend(game.sprites().into_iter().map(|drawn| drawn.art));
        }
        assert_eq!(*game.classic(), battle);
    }
    for word in
        ["▲ Effective", "▼ Ineffective", "Critical!", "Dodged", "Healed", "Retargeted", "Knocked out", "Exhausted"]
    {
        assert!(labels.contains(word), "{word}");
    }
    for art in art.iter().filter(|art| !matches!(art, Art::Label(_))) {
        assert!(raster::art(art, 1.0).is_some(), "{art:?}");
    }
}
