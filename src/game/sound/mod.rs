//! Sound: cues on the battle's timeline, synthesised as they are passed.

mod cues;
mod music;
#[cfg_attr(target_arch = "wasm32", path = "web_audio.rs")]
mod speaker;
mod synth;

use bevy::prelude::*;
use rand::RngExt;

pub use cues::{Cue, Sound, plugin as cues_plugin};
use speaker::Speaker;

use super::modes::gauntlet::Gauntlet;
use super::screen::Screen;
use super::settings::Settings;
use crate::rules::Scenery;

pub struct Note {
    pub sound: Sound,
    pub pitch: f32,
    pub volume: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Music {
    pub scenery: Scenery,
    pub volume: f32,
}

/// Plays the cues. The cues themselves are [`cues_plugin`], which needs no device.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>().add_systems(PostUpdate, (play, play_music));
}

fn volume(settings: &Settings) -> f32 {
    // Squared, because hearing is nearer to that than to a straight line.
    if settings.muted { 0.0 } else { (f32::from(settings.volume.min(100)) / 100.0).powi(2) }
}

/// There is music while an adventure is under way in a window that has the focus.
fn play_music(
    (gauntlet, screen, settings): (Res<Gauntlet>, Res<State<Screen>>, Res<Settings>),
    windows: Query<&Window>,
    speaker: Res<Speaker>,
    mut playing: Local<Option<Music>>,
) {
    let is_heard = *screen == Screen::Gauntlet && settings.music && windows.iter().any(|window| window.focused);
    let run = gauntlet.adventure.as_ref().filter(|run| is_heard && !run.is_over());
    let wanted =
        run.map(|run| Music { scenery: run.scenery(), volume: volume(&settings) }).filter(|it| it.volume > 0.0);
    if wanted != *playing && speaker.set_music(wanted) {
        *playing = wanted;
    }
}

fn play(mut cues: MessageReader<Cue>, settings: Res<Settings>, speaker: Res<Speaker>) {
    let volume = volume(&settings);
    for cue in cues.read().filter(|_| volume > 0.0) {
        let spread = if cue.sound == Sound::Victory { 0.01 } else { 0.07 };
        speaker.play(Note {
            sound: cue.sound,
            pitch: 1.0 + rand::rng().random_range(-spread..spread),
            volume: volume * cue.loudness,
        });
    }
}
