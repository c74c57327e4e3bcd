//! Every sound, made from sine waves and noise.

use std::f32::consts::TAU;

use rand::RngExt;

use super::Sound;

pub const SAMPLE_RATE: u32 = 44_100;

/// Samples that layers are added to.
pub(super) struct Track {
    pub samples: Vec<f32>,
    pitch: f32,
}

impl Track {
    pub fn new(pitch: f32) -> Self {
        Self { samples: Vec::new(), pitch }
    }

    /// Adds `wave`, which is given its progress from 0 to 1, fading in quickly and out slowly.
    fn add(&mut self, start: f32, seconds: f32, level: f32, mut wave: impl FnMut(f32) -> f32) {
        let rate = SAMPLE_RATE as f32;
        let (first, count) = ((start * rate) as usize, (seconds * rate) as usize);
        self.samples.resize(self.samples.len().max(first + count), 0.0);
        for (index, sample) in self.samples[first..first + count].iter_mut().enumerate() {
            let progress = index as f32 / count as f32;
            *sample += level * (index as f32 / 60.0).min(1.0) * (1.0 - progress).powi(3) * wave(progress);
        }
    }

    /// A sine wave that glides between two frequencies.
    fn tone(&mut self, start: f32, seconds: f32, level: f32, [from, to]: [f32; 2]) {
        let (step, mut phase) = (self.pitch / SAMPLE_RATE as f32, 0_f32);
        self.add(start, seconds, level, |progress| {
            phase = (phase + step * (from + (to - from) * progress)).fract();
            (phase * TAU).sin()
        });
    }

    /// Noise with everything above a gliding frequency rolled off.
    fn noise(&mut self, start: f32, seconds: f32, level: f32, [from, to]: [f32; 2]) {
        let (step, mut smoothed, mut random) = (self.pitch * TAU / SAMPLE_RATE as f32, 0.0, rand::rng());
        self.add(start, seconds, level, |progress| {
            smoothed += (random.random_range(-1.0..1.0) - smoothed) * (step * (from + (to - from) * progress)).min(1.0);
            smoothed
        });
    }

    /// Several steady tones over one root, each quieter than the last.
    pub fn ring(&mut self, start: f32, seconds: f32, level: f32, root: f32, ratios: &[f32]) {
        for (index, ratio) in ratios.iter().enumerate() {
            self.tone(start, seconds, level / (index + 1) as f32, [root * ratio; 2]);
        }
    }

    /// One [`Self::ring`] after another, `gap` seconds apart.
    fn run(&mut self, gap: f32, seconds: f32, level: f32, notes: &[f32], ratios: &[f32]) {
        for (index, &note) in notes.iter().enumerate() {
            self.ring(index as f32 * gap, seconds, level, note, ratios);
        }
    }

    fn thump(&mut self, level: f32) {
        self.tone(0.0, 0.24, level, [170.0, 45.0]);
        self.noise(0.0, 0.14, level, [3_800.0, 500.0]);
    }
}

/// A struck bar's overtones, which are what sounds like metal.
const METAL: &[f32] = &[1.0, 2.76, 5.4];
const BRASS: &[f32] = &[1.0, 2.0, 3.0, 4.0, 5.0];

/// The samples of a sound, from -1 to 1, with its frequencies times `pitch`.
pub fn samples(sound: Sound, pitch: f32) -> Vec<f32> {
    let mut track = Track::new(pitch);
    match sound {
        Sound::Die => {
            track.noise(0.0, 0.025, 0.35, [7_000.0, 2_500.0]);
            track.ring(0.0, 0.05, 0.22, 1_150.0, &[1.0, 1.83]);
        }
        Sound::Hit => track.thump(0.6),
        Sound::Block => {
            track.noise(0.0, 0.04, 0.3, [9_000.0, 4_000.0]);
            track.ring(0.0, 0.5, 0.28, 740.0, METAL);
        }
        Sound::Critical => {
            track.thump(0.7);
            track.ring(0.02, 0.7, 0.2, 1_320.0, METAL);
        }
        Sound::Dodge => {
            track.noise(0.0, 0.34, 0.9, [250.0, 5_000.0]);
            track.tone(0.0, 0.2, 0.05, [500.0, 1_100.0]);
        }
        Sound::Heal => track.run(0.07, 0.6, 0.16, &[523.3, 659.3, 784.0, 1_046.5], &[1.0, 2.0]),
        Sound::Cut => {
            track.noise(0.0, 0.16, 0.5, [11_000.0, 1_500.0]);
            track.thump(0.3);
        }
        Sound::Twang => {
            track.tone(0.0, 0.18, 0.25, [420.0, 300.0]);
            track.noise(0.0, 0.06, 0.6, [5_000.0, 900.0]);
        }
        Sound::Blaze => {
            track.noise(0.0, 0.7, 1.0, [500.0, 2_600.0]);
            track.tone(0.0, 0.4, 0.3, [110.0, 55.0]);
        }
        Sound::Shatter => {
            track.noise(0.0, 0.1, 0.35, [12_000.0, 6_000.0]);
            track.run(0.035, 0.25, 0.13, &[2_640.0, 3_520.0, 2_090.0, 3_140.0], METAL);
        }
        Sound::Zap => {
            track.tone(0.0, 0.16, 0.3, [3_200.0, 180.0]);
            track.noise(0.0, 0.5, 0.6, [12_000.0, 200.0]);
        }
        Sound::Splash => {
            track.noise(0.0, 0.3, 0.5, [2_600.0, 700.0]);
            for (start, low) in [(0.0, 280.0), (0.08, 390.0), (0.17, 330.0)] {
                track.tone(start, 0.1, 0.25, [low, 2.4 * low]);
            }
        }
        Sound::Spell => {
            track.tone(0.0, 0.35, 0.2, [1_500.0, 520.0]);
            track.ring(0.0, 0.55, 0.18, 880.0, &[1.0, 1.5, 2.01]);
        }
        Sound::Boost => track.run(0.09, 0.4, 0.16, &[392.0, 587.3], BRASS),
        Sound::Hex => track.run(0.1, 0.5, 0.18, &[311.1, 293.7, 220.0], &[1.0, 1.41, 2.0]),
        Sound::Revive => track.run(0.11, 1.1, 0.14, &[392.0, 523.3, 659.3, 784.0, 1_046.5, 1_318.5], &[1.0, 2.0]),
        Sound::Fall => {
            track.tone(0.0, 0.45, 0.65, [95.0, 35.0]);
            track.noise(0.0, 0.35, 0.8, [700.0, 120.0]);
        }
        Sound::Roar => {
            track.noise(0.0, 1.5, 1.0, [900.0, 160.0]);
            [82.0, 87.0, 123.0].into_iter().for_each(|low| track.tone(0.0, 1.6, 0.3, [1.3 * low, 0.7 * low]));
        }
        Sound::Reward => track.run(0.08, 0.9, 0.13, &[784.0, 987.8, 1_174.7, 1_568.0], &[1.0, 3.0]),
        Sound::Victory => {
            for (start, seconds, note) in [
                (0.0, 0.3, 392.0),
                (0.14, 0.3, 523.3),
                (0.28, 0.3, 659.3),
                (0.44, 1.7, 784.0),
                (0.44, 1.7, 523.3),
                (0.44, 1.7, 329.6),
            ] {
                track.ring(start, seconds, 0.15, note, BRASS);
            }
        }
    }
    track.samples.into_iter().map(f32::tanh).collect()
}

#[cfg(test)]
mod tests {
    use super::{Sound::*, samples};

    #[test]
    fn every_sound_is_audible_and_starts_and_ends_without_a_click() {
        let skills = [Cut, Twang, Blaze, Shatter, Zap, Splash, Spell, Boost, Hex, Revive, Roar, Reward];
        for sound in [Die, Hit, Block, Critical, Dodge, Heal, Fall, Victory].into_iter().chain(skills) {
            let samples = samples(sound, 1.0);
            let peak = samples.iter().fold(0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01, "{sound:?}");
        }
    }

    #[test]
    fn pitch_scales_the_frequency() {
        let crossings = |pitch| samples(Heal, pitch).windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32;
        assert!((crossings(1.07) / crossings(1.0) - 1.07).abs() < 0.03);
    }
}
