//! Playing imagined battles, and noting which choices were followed by a better position than the judge expected.

use super::judge::{Judge, Position};
use super::openings::{Openings, Results};
use super::playbook::{Choice, Coach, Cues, Playbook, Reader};
use crate::analysis::fast_party::{FastLuck, Field, ImaginedLuck, PerSeat, Seat, Table};
use crate::rules::{Outcome, Seed, Side};

/// A battle is stopped after this many rounds, and scored by health.
const HORIZON: u32 = 150;
/// How much a round is judged by what really came of it, rather than by the judge's view of the next one.
const HINDSIGHT: f32 = 0.7;
/// How much the lead in health counts beside the result. It keeps a side trying in a battle already won or lost.
const HEALTH_WEIGHT: f32 = 0.1;

/// What some battles say about one weight.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// How much better than expected things went where it counted.
    pub gain: f32,
    /// How much it was put to the test.
    pub exposure: f32,
}

/// All that a batch of battles is played with.
pub struct Ground<'a> {
    pub reader: &'a Reader<'a>,
    pub start: Field,
    pub playbooks: &'a [Playbook; 2],
    /// While favourite targets are being tried out.
    pub openings: Option<&'a [Openings; 2]>,
    pub judge: &'a Judge<'a>,
}

/// What a batch of battles taught.
#[derive(Default)]
pub struct Lesson {
    pub for_playbooks: [Vec<Evidence>; 2],
    pub for_judge: Vec<Evidence>,
    pub for_openings: [Results; 2],
    pub squared_swings: f32,
    pub rounds_played: u32,
    // The battle being played. They are kept here only to reuse their memory.
    rounds: Vec<PlayedRound>,
    notes: Vec<Note>,
}

struct PlayedRound {
    position: Position,
    /// The judge's guess at the first side's score.
    guess: f32,
    /// Where each side's notes begin.
    notes_from: [usize; 2],
}

/// One choice that a character had.
struct Note {
    cues: Cues,
    /// 1 if it was picked and 0 if not, less its chance of being picked.
    surprise: f32,
    variance: f32,
}

impl Lesson {
    /// Forgets the last batch, and plays battles until `actions` actions have been taken.
    pub fn learn(&mut self, ground: &Ground, series: Seed, actions: usize) {
        let sizes = [ground.playbooks[0].size(), ground.playbooks[1].size(), ground.judge.weights.len()];
        for (evidence, size) in self.for_playbooks.iter_mut().chain([&mut self.for_judge]).zip(sizes) {
            evidence.clear();
            evidence.resize(size, Evidence::default());
        }
        (self.for_openings, self.squared_swings, self.rounds_played) = Default::default();

        let (mut taken, mut battles) = (0, 0);
        while taken < actions {
            let luck = ImaginedLuck::of_battle(series, battles);
            let favourites = ground
                .openings
                .map(|openings| Side::BOTH.map(|side| openings[side].draw(luck.player_key(HORIZON, side))));
            let end = self.play(ground, luck, favourites, &mut taken);
            let score = final_score(ground.reader.table, &end);
            if let Some([first, second]) = favourites {
                self.for_openings[Side::First].add(first, score);
                self.for_openings[Side::Second].add(second, 1.0 - score);
            }
            self.review(score);
            battles += 1;
        }
    }

    fn play(
        &mut self,
        ground: &Ground,
        mut luck: ImaginedLuck,
        favourites: Option<[usize; 2]>,
        taken: &mut usize,
    ) -> Field {
        let (mut field, mut orders) = (ground.start, PerSeat::default());
        self.notes.clear();
        self.rounds.clear();
        while !field.is_over() && field.rounds < HORIZON {
            let mut notes_from = [0; 2];
            for side in Side::BOTH {
                notes_from[side] = self.notes.len();
                let favourite = favourites.map(|favourites| Seat::new(side.other(), favourites[side]));
                let mut coach = NoteTaker { favourite, notes: &mut self.notes };
                let key = luck.player_key(field.rounds, side);
                ground.playbooks[side].give_orders(ground.reader, &field, side, key, &mut orders, &mut coach);
            }
            let position = ground.judge.describe(&field);
            self.rounds.push(PlayedRound { position, guess: ground.judge.score(&position), notes_from });
            *taken += field.living.size();
            ground.reader.table.play_round(&mut field, &orders, &mut luck, &mut ());
        }
        field
    }

    /// Goes back through the battle, crediting each round's choices with how the score swung after them.
    fn review(&mut self, final_score: f32) {
        /// Keeps the judge's steps small where it is nearly sure.
        const LEAST_DOUBT: f32 = 0.02;
        let (mut outlook, mut notes_end) = (final_score, self.notes.len());
        for round in self.rounds.iter().rev() {
            let swing = outlook - round.guess;
            for (side, own_swing) in [(Side::Second, -swing), (Side::First, swing)] {
                let all_evidence = &mut self.for_playbooks[side][..];
                for note in &self.notes[round.notes_from[side]..notes_end] {
                    for cue in note.cues {
                        let evidence = &mut all_evidence[usize::from(cue)];
                        evidence.gain += own_swing * note.surprise;
                        evidence.exposure += note.variance;
                    }
                }
                notes_end = round.notes_from[side];
            }
            for &cue in round.position.cues() {
                let evidence = &mut self.for_judge[usize::from(cue)];
                evidence.gain += swing;
                evidence.exposure += round.guess * (1.0 - round.guess) + LEAST_DOUBT;
            }
            self.squared_swings += swing * swing;
            self.rounds_played += 1;
            outlook = round.guess + HINDSIGHT * swing;
        }
    }
}

struct NoteTaker<'a> {
    favourite: Option<Seat>,
    notes: &'a mut Vec<Note>,
}

impl Coach for NoteTaker<'_> {
    #[inline]
    fn favourite(&self) -> Option<Seat> {
        self.favourite
    }

    #[inline]
    fn saw(&mut self, choices: &[Choice], total_appeal: f32, picked: usize) {
        let scale = 1.0 / total_appeal;
        let note = |(index, choice): (usize, &Choice)| {
            let chance = choice.appeal * scale;
            Note { cues: choice.cues, surprise: f32::from(index == picked) - chance, variance: chance * (1.0 - chance) }
        };
        if choices.len() > 1 {
            self.notes.extend(choices.iter().enumerate().map(note));
        }
    }
}

/// How well the first side did, from 0 to 1.
fn final_score(table: &Table, end: &Field) -> f32 {
    let health_left = |side: Side| {
        let left: u32 = table.everyone.on(side).map(|seat| end.health[seat]).sum();
        let full: u32 = table.everyone.on(side).map(|seat| table.numbers[seat].max_health).sum();
        left as f32 / full as f32
    };
    let lead = 0.5 + 0.5 * (health_left(Side::First) - health_left(Side::Second));
    let result = match end.outcome() {
        Outcome::First => 1.0,
        Outcome::Second => 0.0,
        Outcome::Draw => 0.5,
        Outcome::Stalemate | Outcome::Undecided => lead,
    };
    result + HEALTH_WEIGHT * (lead - result)
}
