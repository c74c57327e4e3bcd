//! Each fighter's chance of winning, worked out round by round as a duel is fought.

use bevy::prelude::*;

use super::DuelRecord;
use crate::analysis::story::Story;
use crate::analysis::{Cancelled, Effort, Odds};
use crate::game::order::GameSystems;
use crate::game::tasks::{Task, Tasks, take_result};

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
    story_task: Option<Task<Result<Story, Cancelled>>>,
    opening_task: Option<Task<Result<Odds, Cancelled>>>,
}

impl WinChances {
    /// Whether the story has every round fought so far.
    pub fn is_complete(&self) -> bool {
        self.story_task.is_none()
    }
}

fn follow_duels(mut duels: Query<(&DuelRecord, &mut WinChances)>, tasks: Res<Tasks>) {
    const DOING: &str = "working out the chances of a duel";
    for (duel, mut chances) in &mut duels {
        if chances.states_sent == 0 {
            let start = duel.state_after(0);
            chances.opening_task =
                Some(tasks.start(DOING, move |progress| Odds::at(&start, Effort::default(), progress)));
        }
        if let Some(Ok(odds)) = take_result(&mut chances.opening_task) {
            chances.opening = Some(odds);
        }
        if let Some(Ok(more)) = take_result(&mut chances.story_task) {
            chances.story.extend(more);
        }
        if chances.story_task.is_none() && chances.states_sent <= duel.rounds.len() {
            let states: Vec<_> =
                (chances.states_sent..=duel.rounds.len()).map(|rounds| duel.state_after(rounds)).collect();
            chances.states_sent += states.len();
            chances.story_task = Some(tasks.start(DOING, move |progress| Story::of(&states, progress)));
        }
    }
}
