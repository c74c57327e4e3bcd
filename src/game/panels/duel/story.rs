//! The win-chance line of the duel on stage, and what it says about the result.

use bevy::prelude::Entity;
use bevy_egui::egui::Ui;

use super::history::Shown;
use crate::analysis::story::Story;
use crate::analysis::{Cancelled, Effort, Odds};
use crate::game::palette;
use crate::game::panels::answer::Answer;
use crate::game::panels::chart;
use crate::game::panels::job::Job;
use crate::game::panels::widgets::{rightwards, section, small, strong};
use crate::report::{self, odds as words};
use crate::rules::duel::DuelState;
use crate::rules::{Outcome, Side};

/// Works out the chances of each round as it is fought.
#[derive(Default)]
pub struct Storyteller {
    duel: Option<Entity>,
    story: Story,
    /// How many of the duel's states have been sent to be worked out.
    asked: usize,
    job: Option<Job<Result<Story, Cancelled>>>,
    opening: Answer<DuelState, Odds>,
}

impl Storyteller {
    fn catch_up(&mut self, ui: &Ui, shown: Shown) {
        if self.duel != Some(shown.entity) {
            *self = Self { duel: Some(shown.entity), ..Self::default() };
        }
        if let Some(Ok(more)) = self.job.as_mut().and_then(Job::poll) {
            self.story.extend(more);
        }
        self.job.take_if(|job| !job.is_running());
        if self.job.is_none() && self.asked <= shown.duel.rounds.len() {
            let states: Vec<_> =
                (self.asked..=shown.duel.rounds.len()).map(|rounds| shown.duel.state_after(rounds)).collect();
            self.asked += states.len();
            self.job = Some(Job::start(move |progress| Story::of(&states, progress)));
        }
        if self.job.is_some() {
            ui.request_repaint();
        }
    }

    /// Both fighters' chances, up to the round shown.
    pub fn chart(&mut self, ui: &mut Ui, shown: Shown, height: f32) {
        self.catch_up(ui, shown);
        let rounds = shown.playback.shown();
        let points = self.story.until(rounds);
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal(|ui| {
                section(ui, if self.story.is_simulated { "Chance (simulated)" } else { "Win chance" });
                let is_live = shown.duel.state_after(rounds).outcome().is_none();
                if let Some((_, chances)) = points.last().filter(|&&(round, _)| round == rounds && is_live) {
                    rightwards(ui, |ui| {
                        [Side::Second, Side::First]
                            .map(|side| ui.label(strong(words::percent(chances[side]), 12.0, palette::side(side))))
                    });
                }
            });
        });
        let names = report::duel::names(&shown.duel.fighters);
        let describe =
            |name: &str, round, chance: f64| format!("{name}: {} after round {round}", words::percent(chance / 100.0));
        chart::show(ui, "win chance", height, [rounds.max(4) as f64, 100.0], describe, |plot| {
            for side in Side::BOTH.into_iter().filter(|_| !points.is_empty()) {
                let line = chart::sampled(points.len() - 1)
                    .map(|index| [points[index].0 as f64, 100.0 * points[index].1[side]]);
                chart::side_line(plot, side, &names[side], line.collect());
            }
        });
    }

    /// How likely the result was, and which round turned it.
    pub fn moral(&mut self, ui: &mut Ui, shown: Shown) {
        let duel = shown.duel;
        let opening =
            self.opening.ask(ui, &duel.state_after(0), |state, progress| Odds::at(state, Effort::default(), progress));
        let Some(odds) = opening.filter(|odds| !odds.is_too_long_to_tell()) else { return };
        let chance = match duel.outcome.winner() {
            Some(side) => words::win(odds, side),
            None if duel.outcome == Outcome::Draw => words::percent(odds.draw),
            None => return,
        };
        let upset = if duel.outcome.winner().is_some_and(|side| odds.of_win(side) < 0.25) { "An upset! " } else { "" };
        ui.label(small(
            format!("{upset}This result had a {chance} chance ({}).", words::method(odds)),
            palette::ACCENT,
        ));
        if let Some(turn) =
            duel.outcome.winner().filter(|_| self.job.is_none()).and_then(|side| self.story.turning_point(side))
        {
            ui.label(small(words::turning_point(turn, duel.rounds.len()), palette::TEXT));
        }
    }
}
