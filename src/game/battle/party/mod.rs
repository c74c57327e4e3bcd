//! The party battle's entities: one for the battle, and a child for each character.

pub mod beat;
mod chances;
pub mod characters;
mod players;
mod record;
mod setup;

use bevy::prelude::*;

pub use chances::PartyChances;
pub use characters::line_up;
pub use players::{LockIn, Player, Players};
pub use record::{PartyBattle, PartyRecord};
pub use setup::{Entrance, FillsForm, HeldRequest, PartyRequest, PartySetup};

use super::timer::{RoundDue, RoundResolved};
use crate::rules::party::{Matchup, SeededLuck};
use crate::rules::rulebook::seeded;
use crate::rules::{Outcome, Seed};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, players::plugin, chances::plugin));
}

/// What a live Classic battle is fought with. Under a rulebook, a round's luck follows from the seed alone.
#[derive(Component)]
pub(super) struct ClassicRules {
    matchup: Matchup,
    luck: SeededLuck,
}

/// The round system: answers the timer as soon as both sides' orders are in.
pub(super) fn fight_rounds(
    mut due: MessageReader<RoundDue>,
    mut battles: Query<(&mut PartyRecord, &mut Players, Option<&mut ClassicRules>)>,
    mut resolved: MessageWriter<RoundResolved>,
) {
    for &RoundDue { battle, rounds } in due.read() {
        let Ok((mut record, mut players, mut classic)) = battles.get_mut(battle) else { continue };
        let first_turn = record.turns.len();
        for _ in 0..rounds {
            let goes_on = record.battle().outcome().is_none();
            let Some(orders) = goes_on.then(|| players.take_orders(&record, rounds > 1)).flatten() else { break };
            record.extend(|battle| match (battle, classic.as_deref_mut()) {
                (PartyBattle::Classic(battle), Some(ClassicRules { matchup, luck })) => {
                    battle.rounds.extend(matchup.play(battle.state(), matchup.classic_orders(&orders), luck));
                    battle.outcome = battle.state().outcome().unwrap_or(Outcome::Undecided);
                }
                (PartyBattle::Rulebook(battle), _) => {
                    seeded::play_round(battle, battle.seed.unwrap_or(Seed(0)), &orders)
                }
                (PartyBattle::Classic(_), None) => {}
            });
        }
        let clips = record.turns[first_turn..].iter().map(beat::clip).collect();
        resolved.write(RoundResolved { battle, clips, has_ended: record.battle().outcome().is_some() });
    }
}
