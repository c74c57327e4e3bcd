//! The audio device, on a thread of its own.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use bevy::prelude::Resource;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::{Sound, synth};

pub struct Note {
    pub sound: Sound,
    pub pitch: f32,
    pub volume: f32,
}

#[derive(Resource)]
pub struct Speaker(SyncSender<Note>);

impl Speaker {
    pub fn start() -> Self {
        let (sender, notes) = mpsc::sync_channel(16);
        std::thread::spawn(move || serve(&notes));
        Self(sender)
    }

    /// With no device, or too many notes waiting, the note is dropped: nothing piles up.
    pub fn play(&self, note: Note) {
        let _ = self.0.try_send(note);
    }
}

/// Holds the device only while there are sounds, because an open one costs CPU even in silence.
fn serve(notes: &Receiver<Note>) {
    const LINGER: Duration = Duration::from_secs(10);
    const RATE: NonZero<u32> = NonZero::new(synth::SAMPLE_RATE).unwrap();
    while let Ok(first) = notes.recv() {
        let Some(device) = open() else { return };
        for note in [first].into_iter().chain(std::iter::from_fn(|| notes.recv_timeout(LINGER).ok())) {
            let samples: Vec<_> =
                synth::samples(note.sound, note.pitch).into_iter().map(|sample| sample * note.volume).collect();
            device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, samples));
        }
    }
}

fn open() -> Option<MixerDeviceSink> {
    // ALSA prints a screenful when there is no device.
    let _hush = gag::Gag::stderr();
    let mut device =
        DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {}).open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    Some(device)
}
