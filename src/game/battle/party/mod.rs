//! The party battle's entities: one for the battle, and a child for each character.

pub mod beat;
mod chances;
pub mod characters;
mod players;
mod setup;

use std::collections::VecDeque;

use bevy::prelude::*;

pub use chances::PartyChances;
pub use characters::{PartyRecord, line_up};
pub use players::{LockIn, Player, Players};
pub use setup::{FillsForm, HeldRequest, PartyRequest, PartySetup};

use super::timer::{RoundDue, RoundResolved};
use crate::rules::Outcome;
use crate::rules::party::{Orders, ScriptedLuck, SeededLuck};
use characters::{Health, Member, gather};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, players::plugin, chances::plugin));
}

/// A live battle's dice.
#[derive(Component)]
pub(super) struct Luck(SeededLuck);

/// The rounds that a replay has yet to play.
#[derive(Component)]
pub(super) struct Script(VecDeque<ScriptedRound>);

/// A round that was played before.
#[derive(Clone, Debug)]
pub struct ScriptedRound {
    orders: [Orders; 2],
    luck: ScriptedLuck,
}

/// A battle is either live, with players and luck, or scripted.
type Sources<'a> = AnyOf<(&'a mut Players, &'a mut Luck, &'a mut Script)>;

/// The round system: answers the timer as soon as both sides' orders are in.
pub(super) fn fight_rounds(
    mut due: MessageReader<RoundDue>,
    mut battles: Query<(&mut PartyRecord, &Children, Sources)>,
    mut members: Query<Member>,
    mut resolved: MessageWriter<RoundResolved>,
) {
    for &RoundDue { battle, rounds } in due.read() {
        let Ok((mut record, children, (mut players, mut luck, mut script))) = battles.get_mut(battle) else { continue };
        let (matchup, mut state) = gather(members.iter_many(children), &record);
        let mut clips = Vec::new();
        for _ in 0..rounds {
            let played = match (&mut players, &mut luck, &mut script) {
                _ if state.outcome().is_some() => None,
                (Some(players), Some(luck), _) => players
                    .take_orders(&matchup, state, rounds > 1)
                    .map(|orders| matchup.play(state, orders, &mut luck.0)),
                (_, _, Some(script)) => {
                    script.0.pop_front().map(|mut round| matchup.play(state, round.orders, &mut round.luck))
                }
                _ => None,
            };
            // Orders that a change to the components has made illegal are simply asked for again.
            let Some(Ok(round)) = played else { break };
            state = round.after;
            clips.extend(round.turns.iter().map(beat::clip));
            record.push(round);
        }

        let mut own_members = members.iter_many_mut(children);
        while let Some(mut member) = own_members.fetch_next() {
            member.health.set_if_neq(Health(state.health[*member.slot]));
        }
        let script_ran_out = script.is_some_and(|script| script.0.is_empty());
        let outcome = state.outcome().or(script_ran_out.then_some(Outcome::Undecided));
        if let Some(outcome) = outcome {
            record.end(outcome);
        }
        resolved.write(RoundResolved { battle, clips, has_ended: outcome.is_some() });
    }
}
