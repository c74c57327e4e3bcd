//! Each side's chance of winning with good play, worked out round by round as a party battle is fought.
//!
//! It is worked from the state between rounds alone, so it can give away no secret orders.

use bevy::prelude::*;

use super::players::{Player, Players};
use super::record::PartyRecord;
use crate::analysis::computer::Level;
use crate::analysis::story::{PartyStory, RulebookStory, Story};
use crate::game::battle::{InView, Playback};
use crate::game::order::GameSystems;
use crate::game::settings::Settings;
use crate::game::tasks::{Answering, Tasks, take_result};
use crate::rules::Side;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<PartyRecord, PartyChances>()
        .add_systems(Update, follow_battles.in_set(GameSystems::Follow));
}

/// The chances so far. They run ahead of what the stage has shown.
#[derive(Component, Default)]
pub struct PartyChances {
    pub story: Story,
    /// How many of the battle's states have been sent to be worked out.
    states_sent: usize,
    task: Option<Answering<PartyStory>>,
}

impl PartyChances {
    /// Whether the story has every round fought so far.
    pub fn is_complete(&self) -> bool {
        self.task.is_none()
    }
}

type BattleInView<'a> = (&'a PartyRecord, &'a Playback, Option<&'a Players>, &'a mut PartyChances);

fn follow_battles(mut battles: Query<BattleInView, With<InView>>, tasks: Res<Tasks>, settings: Res<Settings>) {
    for (record, playback, players, mut chances) in &mut battles {
        if let Some(Ok(more)) = take_result(&mut chances.task) {
            chances.story.extend(more);
        }
        let rounds = chances.states_sent..=record.rounds.len().min(record.rounds_within(playback.furthest()) + 1);
        if chances.task.is_some() || rounds.is_empty() || !settings.shows_details {
            continue;
        }
        chances.states_sent = rounds.end() + 1;
        chances.task = Some(match record.classic() {
            Some(battle) => {
                let states = rounds.map(|rounds| battle.state_after(rounds)).collect();
                tasks.ask(PartyStory { matchup: battle.matchup(), states })
            }
            None => {
                let is_scripted = |side| {
                    players.map_or(record.is_scripted(side), |it| it.sides[side] == Player::Computer(Level::Script))
                };
                let levels = Side::BOTH.map(|side| if is_scripted(side) { Level::Script } else { Level::Tactical });
                let states = rounds.map(|rounds| record.state_after(rounds).clone()).collect();
                tasks.ask(RulebookStory { selection: record.matchup.selection(), levels, states })
            }
        });
    }
}
