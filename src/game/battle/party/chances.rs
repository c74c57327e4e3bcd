//! Each side's chance of winning with good play, worked out round by round as a party battle is fought.
//!
//! It is worked from health between rounds alone, so it can give away no secret orders.

use bevy::prelude::*;

use super::characters::PartyRecord;
use crate::analysis::story::{PartyStory, Story};
use crate::game::battle::{InView, Playback};
use crate::game::order::GameSystems;
use crate::game::tasks::{Answering, Tasks, take_result};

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

type BattleInView = (With<Playback>, With<InView>);

fn follow_battles(mut battles: Query<(&PartyRecord, &mut PartyChances), BattleInView>, tasks: Res<Tasks>) {
    for (battle, mut chances) in &mut battles {
        if let Some(Ok(more)) = take_result(&mut chances.task) {
            chances.story.extend(more);
        }
        if chances.task.is_none() && chances.states_sent <= battle.rounds.len() {
            let states: Vec<_> =
                (chances.states_sent..=battle.rounds.len()).map(|rounds| battle.state_after(rounds)).collect();
            chances.states_sent += states.len();
            chances.task = Some(tasks.ask(PartyStory { matchup: battle.matchup(), states }));
        }
    }
}
