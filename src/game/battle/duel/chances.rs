//! Each side's chance of winning, worked out round by round as a duel is fought.

use bevy::prelude::*;

use super::DuelRecord;
use crate::analysis::melee::Prospect;
use crate::analysis::story::Story;
use crate::analysis::{Cancelled, Effort, MeleeOdds, Odds};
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
            let start = Prospect::of(&duel.encounter);
            // At a table this is asked again for every round, and a melee's solver is slow to give up.
            let effort = if start.as_duel().is_some() { Effort::default() } else { Effort::divided_by(10) };
            chances.opening_task =
                Some(tasks.start(DOING, move |progress| Ok(MeleeOdds::at(&start, effort, progress)?.overall)));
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
            let (encounter, before) = (duel.encounter.clone(), chances.states_sent);
            chances.states_sent += states.len();
            chances.story_task =
                Some(tasks.start(DOING, move |progress| Story::of(&encounter, before, &states, progress)));
        }
    }
}
