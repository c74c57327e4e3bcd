//! Each side's chance of winning, worked out round by round as a duel is fought.

use bevy::prelude::*;

use super::DuelRecord;
use crate::analysis::Odds;
use crate::analysis::melee::{EncounterState, QuickOddsOf};
use crate::analysis::story::{MeleeStory, Story};
use crate::game::order::GameSystems;
use crate::game::tasks::{Answering, Tasks, take_result};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_duels.in_set(GameSystems::Follow));
}

/// The chances so far. They run ahead of what the stage has shown.
#[derive(Component, Default)]
pub struct WinChances {
    pub story: Story,
    /// The odds before the first round.
    pub opening: Option<Odds>,
    /// How many of the duel's states have been sent to be worked out.
    states_sent: usize,
    story_task: Option<Answering<MeleeStory>>,
    opening_task: Option<Answering<QuickOddsOf>>,
}

impl WinChances {
    /// Whether the story has every round fought so far.
    pub fn is_complete(&self) -> bool {
        self.story_task.is_none()
    }
}

fn follow_duels(mut duels: Query<(&DuelRecord, &mut WinChances)>, tasks: Res<Tasks>) {
    for (duel, mut chances) in &mut duels {
        if chances.states_sent == 0 {
            chances.opening_task = Some(tasks.ask(QuickOddsOf(EncounterState::of(&duel.encounter))));
        }
        if let Some(Ok(odds)) = take_result(&mut chances.opening_task) {
            chances.opening = Some(odds.overall);
        }
        if let Some(Ok(more)) = take_result(&mut chances.story_task) {
            chances.story.extend(more);
        }
        if chances.story_task.is_none() && chances.states_sent <= duel.rounds.len() {
            let states: Vec<_> =
                (chances.states_sent..=duel.rounds.len()).map(|rounds| duel.state_after(rounds)).collect();
            let rounds_before = chances.states_sent;
            chances.states_sent += states.len();
            chances.story_task =
                Some(tasks.ask(MeleeStory { encounter: duel.encounter.clone(), rounds_before, states }));
        }
    }
}
