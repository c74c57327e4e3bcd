//! A quiet loop for each of the Adventure's places, made from the same sine waves as the sounds.

use super::synth::{SAMPLE_RATE, Track};
use crate::rules::Scenery;

const BEATS_IN_A_BAR: usize = 4;
/// In a melody, a beat on which nothing begins.
const REST: i8 = i8::MIN;

/// Notes are semitones above the key note.
struct Tune {
    /// The key note, in hertz.
    key: f32,
    seconds_a_beat: f32,
    /// One for each bar. Its notes are plucked in turn, over the first of them an octave down.
    chords: [[i8; 3]; 8],
    /// A note for each beat.
    melody: [[i8; BEATS_IN_A_BAR]; 8],
    /// The overtones of the melody's instrument.
    voice: &'static [f32],
}

fn tune(scenery: Scenery) -> Tune {
    const R: i8 = REST;
    match scenery {
        // A flute, in the Dorian mode.
        Scenery::Forest | Scenery::Colosseum => Tune {
            key: 146.83,
            seconds_a_beat: 0.72,
            chords: [
                [0, 7, 15],
                [0, 7, 15],
                [5, 12, 21],
                [5, 12, 21],
                [3, 10, 19],
                [-2, 5, 14],
                [5, 12, 21],
                [-5, 7, 14],
            ],
            melody: [
                [19, R, 22, 24],
                [27, R, 26, R],
                [24, R, 21, 17],
                [21, R, R, R],
                [22, R, 19, 22],
                [26, R, 24, 22],
                [21, R, 17, 21],
                [19, R, R, R],
            ],
            voice: &[1.0, 2.0],
        },
        // A music box, in the harmonic minor.
        Scenery::Library => Tune {
            key: 220.0,
            seconds_a_beat: 0.64,
            chords: [
                [0, 7, 15],
                [-4, 3, 12],
                [-7, 0, 8],
                [-5, 2, 11],
                [0, 7, 15],
                [-2, 3, 10],
                [-7, 0, 8],
                [-5, 2, 11],
            ],
            melody: [
                [19, 24, 27, R],
                [24, R, 20, R],
                [17, 20, 24, R],
                [23, R, R, 19],
                [27, 26, 24, R],
                [22, R, 19, R],
                [20, 17, 14, R],
                [11, R, 14, R],
            ],
            voice: &[1.0, 4.0],
        },
        // A slow bell, in the Phrygian mode.
        Scenery::Crypt => Tune {
            key: 130.81,
            seconds_a_beat: 0.9,
            chords: [[0, 7, 12], [1, 8, 13], [0, 7, 15], [-2, 5, 13], [-4, 3, 12], [-2, 5, 13], [1, 8, 17], [0, 7, 12]],
            melody: [
                [19, R, R, R],
                [20, R, 17, R],
                [15, R, R, 19],
                [17, R, R, R],
                [24, R, 20, R],
                [22, R, R, 17],
                [13, R, 17, R],
                [12, R, R, R],
            ],
            voice: &[1.0, 2.0, 2.4],
        },
    }
}

/// One time through. Whatever still sounds at its end is added to its start, so that it loops without a gap.
pub fn samples(scenery: Scenery) -> Vec<f32> {
    let Tune { key, seconds_a_beat: beat, chords, melody, voice } = tune(scenery);
    let (mut track, hertz) = (Track::new(1.0), |note: i8| key * (f32::from(note) / 12.0).exp2());
    for (bar, (chord, notes)) in chords.iter().zip(melody).enumerate() {
        let start = |beats: usize| beat * (bar * BEATS_IN_A_BAR + beats) as f32;
        track.ring(start(0), 7.0 * beat, 0.1, hertz(chord[0] - 12), &[1.0, 2.0]);
        for (place, note) in notes.into_iter().enumerate() {
            track.ring(start(place), 3.5 * beat, 0.045, hertz(chord[[0, 1, 2, 1][place]]), &[1.0, 2.0]);
            if note != REST {
                track.ring(start(place), 4.5 * beat, 0.06, hertz(note), voice);
            }
        }
    }
    let length = (beat * (chords.len() * BEATS_IN_A_BAR) as f32 * SAMPLE_RATE as f32) as usize;
    let tail = track.samples.split_off(length);
    track.samples.iter_mut().zip(tail).for_each(|(sample, late)| *sample += late);
    track.samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_act_has_its_own_quiet_loop_that_joins_without_a_click() {
        let loops = [Scenery::Forest, Scenery::Library, Scenery::Crypt].map(samples);
        for samples in &loops {
            let peak = samples.iter().fold(0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.1..0.45).contains(&peak), "it peaks at {peak}");
            assert!((samples[0] - samples[samples.len() - 1]).abs() < 0.01);
        }
        assert!(loops[0] != loops[1] && loops[1] != loops[2]);
    }
}
