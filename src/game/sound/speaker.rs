//! The audio device, on a thread of its own.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use bevy::prelude::{FromWorld, Resource, World};
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, Source};

use super::{Music, Note, music, synth};
use crate::game::tasks::{Task, Tasks};
use crate::rules::Scenery;

/// An open device costs CPU even in silence, so it is let go after this long.
const LINGER: Duration = Duration::from_secs(10);
/// Looking for a device is slow, so it is not done again at every note.
const RETRY_AFTER: Duration = Duration::from_secs(2);
const MOST_WAITING_NOTES: usize = 16;
const RATE: NonZero<u32> = NonZero::new(synth::SAMPLE_RATE).unwrap();

enum Request {
    Note(Note),
    Music(Option<Music>),
}

#[derive(Resource)]
pub struct Speaker {
    notes: SyncSender<Request>,
    _playing: Task<()>,
}

impl FromWorld for Speaker {
    fn from_world(world: &mut World) -> Self {
        let (notes, received) = mpsc::sync_channel(MOST_WAITING_NOTES);
        let playing = world
            .resource::<Tasks>()
            .start_waiting("playing sound", move |_| serve(&received, RETRY_AFTER, Device::open));
        Self { notes, _playing: playing }
    }
}

impl Speaker {
    /// With no device, or too many notes waiting, the note is dropped: nothing piles up.
    pub fn play(&self, note: Note) {
        let _ = self.notes.try_send(Request::Note(note));
    }

    /// Returns whether there was room for the request.
    pub fn set_music(&self, music: Option<Music>) -> bool {
        self.notes.try_send(Request::Music(music)).is_ok()
    }
}

/// Somewhere to play notes.
trait Output {
    fn play(&mut self, note: Note);
    /// Does nothing if it is playing just that already.
    fn set_music(&mut self, _: Option<Music>) {}
    /// Whether it has stopped working, as when headphones are unplugged.
    fn has_failed(&self) -> bool;
}

/// Plays notes until the speaker is dropped. An output that fails, or is missing, is looked for again.
fn serve<O: Output>(notes: &Receiver<Request>, retry_after: Duration, mut open: impl FnMut() -> Option<O>) {
    let (mut output, mut music) = (None, None);
    let mut next_try = Instant::now();
    loop {
        let note = match notes.recv_timeout(if output.is_some() && music.is_none() { LINGER } else { Duration::MAX }) {
            Ok(Request::Note(note)) => Some(note),
            Ok(Request::Music(wanted)) => {
                music = wanted;
                None
            }
            Err(RecvTimeoutError::Timeout) => {
                output = None;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        output.take_if(|output: &mut O| output.has_failed());
        if output.is_none() && Instant::now() >= next_try {
            output = open();
            next_try = Instant::now() + retry_after;
        }
        if let Some(output) = &mut output {
            note.into_iter().for_each(|note| output.play(note));
            output.set_music(music);
        }
    }
}

struct Device {
    sink: MixerDeviceSink,
    /// Dropping the player stops it.
    music: Option<(Scenery, Player)>,
    has_failed: Arc<AtomicBool>,
}

impl Device {
    fn open() -> Option<Self> {
        // ALSA prints a screenful when there is no device.
        let _hush = gag::Gag::stderr();
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let note_failure = move |error: rodio::cpal::Error| {
            // A gap in the sound is not worth a new device.
            if error.kind() != rodio::cpal::ErrorKind::Xrun {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let mut sink = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_error_callback(note_failure)
            .open_sink_or_fallback()
            .ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, music: None, has_failed })
    }
}

impl Output for Device {
    fn play(&mut self, Note { sound, pitch, volume }: Note) {
        let samples: Vec<_> = synth::samples(sound, pitch).into_iter().map(|sample| sample * volume).collect();
        self.sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, samples));
    }

    fn set_music(&mut self, wanted: Option<Music>) {
        self.music.take_if(|(scenery, _)| wanted.is_none_or(|wanted| wanted.scenery != *scenery));
        let Some(Music { scenery, volume }) = wanted else { return };
        let start = || {
            let (player, tune) = (Player::connect_new(self.sink.mixer()), music::samples(scenery));
            player.append(
                SamplesBuffer::new(NonZero::<u16>::MIN, RATE, tune).repeat_infinite().fade_in(Duration::from_secs(2)),
            );
            (scenery, player)
        };
        self.music.get_or_insert_with(start).1.set_volume(volume);
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::sound::Sound;

    /// Plays one note, and is then unplugged.
    struct Headphones {
        heard: mpsc::Sender<Sound>,
        is_unplugged: bool,
    }

    impl Output for Headphones {
        fn play(&mut self, note: Note) {
            if !std::mem::replace(&mut self.is_unplugged, true) {
                self.heard.send(note.sound).unwrap();
            }
        }

        fn has_failed(&self) -> bool {
            self.is_unplugged
        }
    }

    #[test]
    fn sound_comes_back_after_a_device_was_missing_or_has_failed() {
        let ((notes, received), (heard, was_heard)) = (mpsc::channel(), mpsc::channel());
        for sound in [Sound::Die, Sound::Hit, Sound::Fall] {
            notes.send(Request::Note(Note { sound, pitch: 1.0, volume: 1.0 })).unwrap();
        }
        drop(notes);
        let mut is_plugged_in = [false, true, true].into_iter();
        serve(&received, Duration::ZERO, || {
            is_plugged_in.next()?.then(|| Headphones { heard: heard.clone(), is_unplugged: false })
        });
        assert_eq!(was_heard.try_iter().collect::<Vec<_>>(), [Sound::Hit, Sound::Fall]);
    }

    #[test]
    fn the_speaker_does_not_keep_the_window_awake() {
        let mut app = bevy::app::App::new();
        app.add_plugins(crate::game::tasks::plugin).init_resource::<Speaker>();
        assert!(!app.world().resource::<Tasks>().is_busy());
    }
}
