//! The speaker in a browser. `web/sound.js` keeps each sound once it is made, since making one here holds up a frame.

use bevy::prelude::Resource;
use wasm_bindgen::prelude::*;

use super::{Music, Note, music, synth};

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    fn lacks(name: &str) -> bool;
    fn keep(name: &str, samples: &[f32], rate: u32);
    fn play(name: &str, pitch: f32, volume: f32);
    #[wasm_bindgen(js_name = setMusic)]
    fn set_music(name: Option<String>, volume: f32);
}

#[derive(Resource, Default)]
pub struct Speaker {}

fn kept(name: String, samples: impl FnOnce() -> Vec<f32>) -> String {
    if lacks(&name) {
        keep(&name, &samples(), synth::SAMPLE_RATE);
    }
    name
}

impl Speaker {
    pub fn play(&self, Note { sound, pitch, volume }: Note) {
        play(&kept(format!("{sound:?}"), || synth::samples(sound, 1.0)), pitch, volume);
    }

    /// Returns whether there was room for the request, which here there always is.
    pub fn set_music(&self, music: Option<Music>) -> bool {
        let name = music.map(|Music { scenery, .. }| kept(format!("music {scenery:?}"), || music::samples(scenery)));
        set_music(name, music.map_or(0.0, |music| music.volume));
        true
    }
}
