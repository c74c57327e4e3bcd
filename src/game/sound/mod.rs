//! Sound: cues on the battle's timeline, synthesised as they are passed.

mod cues;
mod speaker;
mod synth;

use bevy::prelude::*;
use rand::RngExt;

pub use cues::{Cue, Sound, plugin as cues_plugin};
use speaker::{Note, Speaker};

use super::settings::Settings;

/// Plays the cues. The cues themselves are [`cues_plugin`], which needs no device.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>().add_systems(PostUpdate, play);
}

fn play(mut cues: MessageReader<Cue>, settings: Res<Settings>, speaker: Res<Speaker>) {
    // Squared, because hearing is nearer to that than to a straight line.
    let volume = if settings.muted { 0.0 } else { (f32::from(settings.volume.min(100)) / 100.0).powi(2) };
    for cue in cues.read().filter(|_| volume > 0.0) {
        let spread = if cue.sound == Sound::Victory { 0.01 } else { 0.07 };
        speaker.play(Note {
            sound: cue.sound,
            pitch: 1.0 + rand::rng().random_range(-spread..spread),
            volume: volume * cue.loudness,
        });
    }
}
