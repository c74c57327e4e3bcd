//! Showing what a link holds, without touching any of the person's own work.

use bevy::prelude::*;

use super::rulebooks::RulebookRequest;
use crate::files::replay::Replay;
use crate::files::share::Share;
use crate::game::battle;
use crate::game::battle::duel::{Dice, DuelRequest, DuelSetup};
use crate::game::battle::party::{PartyBattle, PartyRequest, PartySetup, Player};
use crate::game::modes::{gauntlet, tournament};
use crate::rules::Seed;

pub(super) fn show(share: Share, commands: &mut Commands) {
    match share {
        Share::Encounter(encounter, seed) => {
            let setup = DuelSetup::new(encounter, Dice::Seeded(seed.unwrap_or_else(Seed::random)));
            commands.write_message(DuelRequest::start(DuelSetup { is_replay: true, ..setup }));
        }
        Share::Battle(replay, players) => match unfinished(&replay).zip(players) {
            Some((battle, players)) => {
                let players = players.map(Player::from);
                // One that only plays itself must not push one of the person's own out of the latest battles.
                let is_replay = !players.contains(&Player::Human);
                commands.write_message(PartyRequest::start(PartySetup {
                    is_replay,
                    ..PartySetup::resuming(battle, players)
                }));
            }
            None => battle::watch(&replay, commands),
        },
        Share::Rulebook(text, sides) => _ = commands.write_message(RulebookRequest::OpenShared(text, sides)),
        Share::Tournament(event) => commands.queue(|world: &mut World| tournament::show_shared(world, *event)),
        Share::Run(career) => commands.queue(|world: &mut World| gauntlet::show_shared(world, *career)),
    }
}

fn unfinished(replay: &Replay) -> Option<PartyBattle> {
    PartyBattle::of(replay.clone()).filter(|battle| battle.outcome().is_none())
}
