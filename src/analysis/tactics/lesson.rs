//! Playing imagined battles, and noting which choices were followed by a better position than was expected.

use serde::{Deserialize, Serialize};

use super::game::{Game, Manner, Note, OrderObserver};
use super::openings::{Openings, Results};
use super::policy::Plans;
use super::value::{Evidence, ValueFunction};
use crate::analysis::fast_party::{FastLuck, ImaginedLuck};
use crate::rules::{Seed, Side};

/// All that a batch of battles is played with.
pub struct TrainingContext<'a, G> {
    pub game: &'a G,
    pub manner: Manner,
    pub plans: &'a [Plans; 2],
    /// How many weights each side is learning. It is 0 for a side whose plans are fixed.
    pub sizes: [usize; 2],
    /// While favourite targets are being tried out.
    pub openings: Option<&'a [Openings; 2]>,
    pub values: &'a ValueFunction,
    /// See [`OrderObserver::exploration`].
    pub exploration: f32,
}

/// What a batch of battles taught.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Lesson<Features> {
    pub for_policies: [Vec<Evidence>; 2],
    pub for_values: Vec<Evidence>,
    pub for_openings: [Results; 2],
    pub squared_swings: f32,
    pub rounds_played: u32,
    /// It is kept here only to reuse its memory.
    #[serde(skip)]
    battle: Episode<Features>,
}

/// The battle being played.
struct Episode<Features> {
    favourites: [Option<usize>; 2],
    exploration: f32,
    is_learning: [bool; 2],
    notes: [Vec<Note<Features>>; 2],
    positions: Vec<u32>,
    /// Where each round's notes and position end in those lists. The first entry is for where they begin.
    ends: Vec<([usize; 2], usize)>,
}

impl<Features> Default for Lesson<Features> {
    fn default() -> Self {
        let (for_policies, for_values, for_openings, squared_swings, rounds_played, battle) = Default::default();
        Self { for_policies, for_values, for_openings, squared_swings, rounds_played, battle }
    }
}

impl<Features> Default for Episode<Features> {
    fn default() -> Self {
        let (favourites, exploration, is_learning, notes, positions, ends) = Default::default();
        Self { favourites, exploration, is_learning, notes, positions, ends }
    }
}

impl<Features: Copy + IntoIterator<Item: Into<u32>>> Lesson<Features> {
    /// Forgets the last batch, and plays battles until `actions` actions have been taken.
    pub fn learn<G: Game<Features = Features>>(&mut self, context: &TrainingContext<G>, series: Seed, actions: usize) {
        let sizes = [context.sizes[0], context.sizes[1], context.values.weights.len()];
        for (evidence, size) in self.for_policies.iter_mut().chain([&mut self.for_values]).zip(sizes) {
            evidence.clear();
            evidence.resize(size, Evidence::default());
        }
        (self.for_openings, self.squared_swings, self.rounds_played) = Default::default();
        self.battle.exploration = context.exploration;
        self.battle.is_learning = context.sizes.map(|size| size > 0);
        // Against a side that the game plays, only a win will do. Otherwise stalling would pass for success.
        let unwon =
            Side::BOTH.into_iter().find(|&side| !context.game.learns(side)).map(|it| f32::from(it == Side::First));

        let (manner, mut taken, mut battles) = (context.manner, 0, 0);
        while taken < actions {
            let luck = ImaginedLuck::of_battle(series, battles);
            let favourite = |side: Side| Some(context.openings?[side].draw(luck.player_key(G::HORIZON, side)));
            self.battle.begin(Side::BOTH.map(|side| favourite(side).filter(|_| context.sizes[side] > 0)));
            let policies = Side::BOTH.map(|side| &**context.plans[side].draw(|| luck.plan_key(side)));
            let ending = context.game.play(policies, luck, &mut self.battle);
            let reward = ending.reward(unwon, manner.health_weight);
            for (side, reward) in [(Side::First, reward), (Side::Second, 1.0 - reward)] {
                self.battle.favourites[side].inspect(|&favourite| self.for_openings[side].add(favourite, reward));
            }
            self.review(context.values, reward, manner.hindsight);
            taken += ending.actions.max(1);
            battles += 1;
        }
    }

    /// Goes back through the battle, crediting each round's choices with how the score swung after them.
    fn review(&mut self, values: &ValueFunction, final_score: f32, hindsight: f32) {
        /// Keeps the value function's steps small where it is nearly sure.
        const LEAST_DOUBT: f32 = 0.02;
        let mut distributions = final_score;
        for &[(notes_from, position_from), (notes_to, position_to)] in self.battle.ends.array_windows().rev() {
            let position = &self.battle.positions[position_from..position_to];
            let guess = values.score(position);
            let swing = distributions - guess;
            for (side, own_swing) in [(Side::Second, -swing), (Side::First, swing)] {
                let all_evidence = &mut self.for_policies[side][..];
                for note in &self.battle.notes[side][notes_from[side]..notes_to[side]] {
                    for feature in note.features {
                        let evidence = &mut all_evidence[feature.into() as usize];
                        evidence.gain += own_swing * note.surprise;
                        evidence.exposure += note.variance;
                    }
                }
            }
            for &feature in position {
                let evidence = &mut self.for_values[feature as usize];
                evidence.gain += swing;
                evidence.exposure += guess * (1.0 - guess) + LEAST_DOUBT;
            }
            self.squared_swings += swing * swing;
            self.rounds_played += 1;
            distributions = guess + hindsight * swing;
        }
    }
}

impl<Features> Episode<Features> {
    fn begin(&mut self, favourites: [Option<usize>; 2]) {
        self.favourites = favourites;
        self.notes.iter_mut().for_each(Vec::clear);
        self.positions.clear();
        self.ends.clear();
        self.ends.push(([0; 2], 0));
    }
}

impl<Features> OrderObserver<Features> for Episode<Features> {
    #[inline]
    fn favourite(&self, side: Side) -> Option<usize> {
        self.favourites[side]
    }

    #[inline]
    fn exploration(&self) -> f32 {
        self.exploration
    }

    #[inline]
    fn notes(&mut self, side: Side) -> Option<&mut Vec<Note<Features>>> {
        self.is_learning[side].then_some(&mut self.notes[side])
    }

    #[inline]
    fn round_begins(&mut self, describe: impl FnOnce(&mut Vec<u32>)) {
        describe(&mut self.positions);
        self.ends.push((self.notes.each_ref().map(Vec::len), self.positions.len()));
    }
}
