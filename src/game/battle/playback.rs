//! What is *shown* of a battle, which lags behind what is true.

use std::time::Duration;

use bevy::prelude::*;

use super::Pace;

/// The timing of one animated piece of a battle, in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub length: f32,
    /// When the log and the chart may show its result.
    pub reveal: f32,
}

/// What the playback controls can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    TogglePause,
    /// Play one scene, then pause.
    Step,
    StepBack,
    /// Pause with this many scenes shown, as far as they have been seen.
    Seek(usize),
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Playing,
    Paused,
    /// Playing until this many scenes are over.
    Until(usize),
    /// Jumping over scenes until this many are over.
    Skipping(usize),
}

/// A battle's place on its timeline of scenes.
#[derive(Component, Debug)]
pub struct Playback {
    scenes: Vec<Scene>,
    /// How many scenes have begun. The last of them is on stage.
    begun: usize,
    /// Runs through the scene on stage, or the short pause before the first.
    timer: Timer,
    mode: Mode,
    furthest: usize,
    ended: bool,
    finale: Duration,
}

impl Playback {
    const OPENING_SECONDS: f32 = 0.35;
    /// Rounds fought in one frame while skipping, few enough to keep the window alive.
    const SKIP_BATCH: usize = 250;
    /// How long the fall, the cheer and the banner take.
    pub const FINALE_SECONDS: f32 = 4.0;

    /// A battle that starts playing after its first `already_seen` scenes.
    pub fn new(already_seen: usize) -> Self {
        Self {
            scenes: Vec::new(),
            begun: 0,
            timer: Timer::from_seconds(Self::OPENING_SECONDS, TimerMode::Once),
            mode: if already_seen > 0 { Mode::Skipping(already_seen) } else { Mode::Playing },
            furthest: 0,
            ended: false,
            finale: Duration::ZERO,
        }
    }

    /// The index of the scene on stage, and the seconds since it began.
    pub fn on_stage(&self) -> Option<(usize, f32)> {
        Some((self.begun.checked_sub(1)?, self.timer.elapsed_secs()))
    }

    /// How many scenes the log and the chart may show.
    pub fn shown(&self) -> usize {
        match self.on_stage() {
            Some((index, seconds)) if seconds < self.scenes[index].reveal => index,
            _ => self.begun,
        }
    }

    /// The most scenes that have ever been shown, which is as far as scrubbing goes.
    pub fn furthest(&self) -> usize {
        self.furthest
    }

    /// Whether everything fought so far has been played.
    pub fn is_caught_up(&self) -> bool {
        self.begun == self.scenes.len() && self.scene_is_done()
    }

    /// Whether the last round has been fought, shown or not.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether the ending is on stage.
    pub fn is_over(&self) -> bool {
        self.ended && self.is_caught_up()
    }

    /// The seconds since the ending came on stage.
    pub fn finale(&self) -> Option<f32> {
        self.is_over().then_some(self.finale.as_secs_f32())
    }

    pub fn is_paused(&self) -> bool {
        !matches!(self.mode, Mode::Playing | Mode::Skipping(_))
    }

    /// Whether the picture is changing by itself.
    pub fn is_moving(&self) -> bool {
        self.finale().map_or(self.mode != Mode::Paused, |seconds| seconds < Self::FINALE_SECONDS)
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::TogglePause if self.is_over() => {
                self.jump_to(0);
                self.mode = Mode::Playing;
            }
            Command::TogglePause => self.mode = if self.is_paused() { Mode::Playing } else { Mode::Paused },
            Command::Step => {
                // A second press in the middle of a step cuts it short.
                if matches!(self.mode, Mode::Until(_)) {
                    self.jump_to(self.begun);
                }
                self.mode = Mode::Until(self.begun + usize::from(self.scene_is_done() || self.begun == 0));
            }
            Command::StepBack => self.obey(Command::Seek(self.begun.saturating_sub(1))),
            Command::Seek(scenes) => {
                self.jump_to(scenes.min(self.furthest));
                self.mode = Mode::Paused;
            }
            Command::Skip => self.mode = Mode::Skipping(usize::MAX),
        }
    }

    /// Plays on at normal pace, as when a player has just given orders.
    pub(super) fn resume(&mut self) {
        self.mode = Mode::Playing;
    }

    pub(super) fn tick(&mut self, delta: Duration, pace: Pace) {
        if self.is_over() {
            self.finale += delta;
        } else if self.mode != Mode::Paused {
            self.timer.tick(delta.mul_f32(pace.0));
        }
        self.move_on();
    }

    /// How many rounds the rules should fight now, if any.
    pub(super) fn rounds_due(&self) -> Option<usize> {
        match self.mode {
            _ if self.ended || !self.is_caught_up() => None,
            Mode::Paused => None,
            Mode::Playing | Mode::Until(_) => Some(1),
            Mode::Skipping(target) => Some(target.saturating_sub(self.begun).min(Self::SKIP_BATCH)),
        }
    }

    pub(super) fn extend(&mut self, scenes: &[Scene], ended: bool) {
        self.scenes.extend(scenes);
        self.ended = ended;
        self.move_on();
    }

    fn scene_is_done(&self) -> bool {
        self.timer.remaining().is_zero()
    }

    fn move_on(&mut self) {
        match self.mode {
            Mode::Skipping(target) => {
                self.jump_to(target.min(self.scenes.len()));
                if self.begun == target || self.ended {
                    self.mode = Mode::Playing;
                }
            }
            _ if !self.scene_is_done() => {}
            Mode::Until(target) if self.begun >= target || self.is_over() => self.mode = Mode::Paused,
            Mode::Playing | Mode::Until(_) if self.begun < self.scenes.len() => self.begin(self.begun + 1),
            _ => {}
        }
        self.furthest = self.furthest.max(self.shown());
    }

    fn begin(&mut self, begun: usize) {
        if begun != self.begun {
            self.finale = Duration::ZERO;
        }
        self.begun = begun;
        let seconds = begun.checked_sub(1).map_or(Self::OPENING_SECONDS, |index| self.scenes[index].length);
        self.timer = Timer::from_seconds(seconds, TimerMode::Once);
    }

    fn jump_to(&mut self, scenes: usize) {
        self.begin(scenes);
        self.timer.finish();
    }
}
