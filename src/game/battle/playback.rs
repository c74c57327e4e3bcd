//! What is *shown* of a battle, which lags behind what is true.

use std::time::Duration;

use bevy::prelude::*;

use crate::game::settings::Pace;

/// The timing of a duel's round or a party member's turn, in seconds at normal speed.
#[derive(Clone, Copy, Debug)]
pub struct Clip {
    pub length: f32,
    /// When the log and the chart may show its result.
    pub reveal: f32,
    /// When each beat but the first begins.
    pub beats: &'static [f32],
}

impl Clip {
    /// Where stepping by beats stops: just before each beat gives way to the next.
    fn stops(self) -> impl DoubleEndedIterator<Item = Duration> {
        const JUST_BEFORE: f32 = 0.001;
        self.beats.iter().copied().chain([self.length]).map(|end| Duration::from_secs_f32(end - JUST_BEFORE))
    }
}

/// A moment in a battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The index of the clip.
    pub clip: usize,
    /// Since the clip began.
    pub seconds: f32,
}

/// What the playback controls can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackCommand {
    TogglePause,
    /// Play one clip, then pause.
    NextClip,
    PreviousClip,
    /// Play one beat, then pause.
    NextBeat,
    PreviousBeat,
    /// Pause with this many clips shown, as far as they have been seen.
    Seek(usize),
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Playing,
    Paused,
    /// Playing until this many clips are over.
    UntilClip(usize),
    /// This many beats are still to come. Only the last of them is played; the others are jumped over.
    Beats(u32),
    /// Jumping over everything that can be fought.
    Skipping,
}

/// A battle's place on its timeline of clips.
#[derive(Component, Debug)]
pub struct Playback {
    clips: Vec<Clip>,
    /// How many clips have begun. The last of them is on stage.
    begun: usize,
    /// Runs through the clip on stage, or the short pause before the first.
    timer: Timer,
    mode: Mode,
    /// The length of that pause.
    opening: f32,
    furthest: usize,
    has_ended: bool,
    finale: Duration,
}

impl Playback {
    const OPENING_SECONDS: f32 = 0.35;
    /// Rounds fought in one frame while skipping, few enough to keep the window alive.
    const SKIP_BATCH: usize = 250;
    /// How long the fall, the cheer and the banner take.
    pub const FINALE_SECONDS: f32 = 4.0;

    /// A battle that starts playing from its beginning.
    pub(super) fn new() -> Self {
        Self {
            clips: Vec::new(),
            begun: 0,
            timer: Timer::from_seconds(Self::OPENING_SECONDS, TimerMode::Once),
            mode: Mode::Playing,
            opening: Self::OPENING_SECONDS,
            furthest: 0,
            has_ended: false,
            finale: Duration::ZERO,
        }
    }

    /// A battle that starts playing after these clips, which were seen before.
    pub(super) fn after(seen: Vec<Clip>) -> Self {
        let mut playback = Self { furthest: seen.len(), clips: seen, ..Self::new() };
        if playback.furthest > 0 {
            playback.jump_to(playback.furthest);
        }
        playback
    }

    /// With this long a pause before the first clip.
    pub(super) fn with_opening(mut self, seconds: f32) -> Self {
        self.opening = seconds;
        if self.begun == 0 {
            self.begin(0);
        }
        self
    }

    /// The seconds since the clip on stage began, or the pause before the first.
    pub fn seconds(&self) -> f32 {
        self.timer.elapsed_secs()
    }

    /// What is on stage; `None` before the first clip.
    pub fn position(&self) -> Option<Position> {
        Some(Position { clip: self.begun.checked_sub(1)?, seconds: self.timer.elapsed_secs() })
    }

    /// How many clips the log and the chart may show.
    pub fn shown(&self) -> usize {
        match self.position() {
            Some(Position { clip, seconds }) if seconds < self.clips[clip].reveal => clip,
            _ => self.begun,
        }
    }

    /// The most clips that have ever been shown, which is as far as scrubbing goes.
    pub fn furthest(&self) -> usize {
        self.furthest
    }

    /// Whether everything fought so far has been played.
    pub fn is_caught_up(&self) -> bool {
        self.begun == self.clips.len() && self.clip_is_done()
    }

    /// Whether the last round has been fought, shown or not.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether the ending is on stage.
    pub fn is_over(&self) -> bool {
        self.has_ended && self.is_caught_up()
    }

    /// The seconds since the ending came on stage.
    pub fn finale(&self) -> Option<f32> {
        self.is_over().then_some(self.finale.as_secs_f32())
    }

    pub fn is_paused(&self) -> bool {
        !matches!(self.mode, Mode::Playing | Mode::Skipping)
    }

    /// Whether the picture is changing by itself.
    pub fn is_moving(&self) -> bool {
        self.finale().map_or(self.mode != Mode::Paused, |seconds| seconds < Self::FINALE_SECONDS)
    }

    pub(super) fn obey(&mut self, command: PlaybackCommand) {
        use PlaybackCommand::*;
        match (command, self.mode) {
            (TogglePause, _) if self.is_over() => {
                self.jump_to(0);
                self.mode = Mode::Playing;
            }
            (TogglePause, _) => self.mode = if self.is_paused() { Mode::Playing } else { Mode::Paused },
            (NextClip, mode) => {
                // A second press in the middle of a clip cuts it short.
                if matches!(mode, Mode::UntilClip(_)) {
                    self.jump_to(self.begun);
                }
                self.mode = Mode::UntilClip(self.begun + usize::from(self.next_stop().is_none()));
            }
            (PreviousClip, _) => self.obey(Seek(self.begun.saturating_sub(1))),
            (NextBeat, Mode::Beats(beats)) => self.mode = Mode::Beats(beats + 1),
            (NextBeat, _) => self.mode = Mode::Beats(1),
            (PreviousBeat, _) => {
                self.go_back_a_beat();
                self.mode = Mode::Paused;
            }
            (Seek(clips), _) => {
                self.jump_to(clips.min(self.furthest));
                self.mode = Mode::Paused;
            }
            (Skip, _) => self.mode = Mode::Skipping,
        }
    }

    /// Goes on after a person has given orders: by one beat if asked, or if that is how it got there.
    pub(super) fn resume(&mut self, by_beat: bool) {
        self.mode = if by_beat || matches!(self.mode, Mode::Beats(_)) { Mode::Beats(1) } else { Mode::Playing };
    }

    pub(super) fn tick(&mut self, delta: Duration, pace: Pace) {
        let played = delta.mul_f32(pace.0);
        match self.mode {
            _ if self.is_over() => self.finale += delta,
            Mode::Paused => {}
            Mode::Beats(beats) => self.play_beat(played, beats),
            _ => _ = self.timer.tick(played),
        }
        self.move_on();
    }

    /// How many rounds the rules should fight now, if any.
    pub(super) fn rounds_due(&self) -> Option<usize> {
        match self.mode {
            _ if self.has_ended || !self.is_caught_up() => None,
            Mode::Paused => None,
            Mode::Playing | Mode::UntilClip(_) | Mode::Beats(_) => Some(1),
            Mode::Skipping => Some(Self::SKIP_BATCH),
        }
    }

    pub(super) fn extend(&mut self, clips: &[Clip], has_ended: bool) {
        self.clips.extend(clips);
        self.has_ended = has_ended;
        self.move_on();
    }

    fn clip_is_done(&self) -> bool {
        self.timer.remaining().is_zero()
    }

    /// The stops of the clip on stage.
    fn stops(&self) -> impl DoubleEndedIterator<Item = Duration> + use<> {
        self.position().map(|position| self.clips[position.clip]).into_iter().flat_map(Clip::stops)
    }

    fn next_stop(&self) -> Option<Duration> {
        self.stops().find(|&stop| stop > self.timer.elapsed())
    }

    fn play_beat(&mut self, played: Duration, beats: u32) {
        match self.next_stop() {
            Some(stop) if beats > 1 || self.timer.elapsed() + played >= stop => {
                self.timer.set_elapsed(stop);
                self.mode = if beats > 1 { Mode::Beats(beats - 1) } else { Mode::Paused };
            }
            Some(_) => _ = self.timer.tick(played),
            None => self.timer.finish(),
        }
    }

    fn go_back_a_beat(&mut self) {
        // The end of a clip looks just like its last stop, unless the finale is on.
        let is_at_last_stop = self.next_stop().is_none() && !self.is_over();
        let now = self.stops().next_back().filter(|_| is_at_last_stop).unwrap_or(self.timer.elapsed());
        let earlier = self.stops().rfind(|&stop| stop < now);
        self.begin(if earlier.is_some() { self.begun } else { self.begun.saturating_sub(1) });
        self.finale = Duration::ZERO;
        match earlier.or_else(|| self.stops().next_back()) {
            Some(stop) => self.timer.set_elapsed(stop),
            None => self.timer.finish(),
        }
    }

    fn move_on(&mut self) {
        match self.mode {
            Mode::Skipping => {
                self.jump_to(self.clips.len());
                if self.has_ended {
                    self.mode = Mode::Playing;
                }
            }
            _ if !self.clip_is_done() => {}
            Mode::UntilClip(_) | Mode::Beats(_) if self.is_over() => self.mode = Mode::Paused,
            Mode::UntilClip(target) if self.begun >= target => self.mode = Mode::Paused,
            Mode::Playing | Mode::UntilClip(_) | Mode::Beats(_) if self.begun < self.clips.len() => {
                self.begin(self.begun + 1);
            }
            _ => {}
        }
        self.furthest = self.furthest.max(self.shown());
    }

    fn begin(&mut self, begun: usize) {
        if begun != self.begun {
            self.finale = Duration::ZERO;
        }
        self.begun = begun;
        let seconds = begun.checked_sub(1).map_or(self.opening, |index| self.clips[index].length);
        self.timer = Timer::from_seconds(seconds, TimerMode::Once);
    }

    fn jump_to(&mut self, clips: usize) {
        self.begin(clips);
        self.timer.finish();
    }
}
