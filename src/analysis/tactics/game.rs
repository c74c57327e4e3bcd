//! What the learner needs to know of a match-up.

use super::policy::Policy;
use super::value::ValueFunction;
use crate::analysis::fast_party::ImaginedLuck;
use crate::rules::{Outcome, Side};

/// A match-up as the learner sees it. A *feature* is the index of a weight.
pub trait Game: Sync {
    /// The features in one [`Note`].
    type Features: Copy + Send + IntoIterator<Item: Into<u32>>;

    /// A battle is stopped after this many rounds, and scored by health.
    const HORIZON: u32 = 150;

    fn manner(&self) -> Manner;

    /// Whether the side plays by a policy. If not, the game plays it, and ignores the policy that it is given.
    fn learns(&self, side: Side) -> bool;

    /// Whether the two sides are the same.
    fn is_mirror(&self) -> bool;

    /// Whether a policy for one side makes sense for the other.
    fn can_swap_policies(&self) -> bool;

    fn enemies(&self, side: Side) -> usize;

    /// The logarithms of a side's weights before any practice.
    fn instincts(&self, side: Side) -> Vec<f32>;

    /// The features of attacking anyone else while the enemy at `favourite` stands.
    fn distractions(&self, side: Side, favourite: usize) -> Vec<usize>;

    /// The value function before any practice.
    fn first_values(&self) -> ValueFunction;

    /// Plays one battle.
    fn play(
        &self,
        policies: [&Policy; 2],
        luck: ImaginedLuck,
        observer: &mut impl OrderObserver<Self::Features>,
    ) -> Ending;
}

/// The settings of the learning that suit a kind of game.
#[derive(Clone, Copy)]
pub struct Manner {
    /// How many actions a batch has, as a share of the usual number. It is 0 if there is nothing to learn.
    pub batch_share: f32,
    /// How far a batch moves each weight. The more features a choice has, the less each must move.
    pub step: f32,
    /// How quickly what was learnt is forgotten.
    pub fading: f32,
    /// How much a round is judged by what really came of it, rather than by the guess at the next one.
    pub hindsight: f32,
    /// How much the lead in health counts beside the result. It keeps a side trying in a battle already decided.
    pub health_weight: f32,
}

/// One choice that a character had.
#[derive(Clone, Copy)]
pub struct Note<Features> {
    pub features: Features,
    /// 1 if it was picked and 0 if not, less its chance of being picked.
    pub surprise: f32,
    pub variance: f32,
}

impl<Features> Note<Features> {
    #[inline]
    pub fn new(features: Features, chance: f32, is_picked: bool) -> Self {
        Self { features, surprise: f32::from(is_picked) - chance, variance: chance * (1.0 - chance) }
    }
}

/// Looks on while orders are given in practice.
pub trait OrderObserver<Features> {
    /// The place of the enemy that every attack of `side` is to go to, until it is as good as down.
    #[inline]
    fn favourite(&self, _side: Side) -> Option<usize> {
        None
    }

    /// The share of battles in which a side should be kept from some of its choices, so that it meets positions
    /// which its habits would never lead to.
    #[inline]
    fn exploration(&self) -> f32 {
        0.0
    }

    /// Where to note a side's choices, if they are wanted.
    #[inline]
    fn notes(&mut self, _side: Side) -> Option<&mut Vec<Note<Features>>> {
        None
    }

    /// Both sides have given their orders. `describe` adds the features of the position to a list.
    #[inline]
    fn round_begins(&mut self, _describe: impl FnOnce(&mut Vec<u32>)) {}
}

/// Nobody looks on at a real battle.
impl<Features> OrderObserver<Features> for () {}

/// How a practice battle ended.
#[derive(Clone, Copy)]
pub struct Ending {
    pub outcome: Outcome,
    /// The share of its full health that each side has left.
    pub health: [f32; 2],
    /// How many actions it took, or what took as long.
    pub actions: usize,
    /// Whether it met a rule of which the released practice knows nothing.
    pub is_exhausted: bool,
}

impl Ending {
    /// The first side's score, with a battle that nobody won as a half.
    pub(super) fn score(self) -> f32 {
        self.outcome.winner().map_or(0.5, |winner| f32::from(winner == Side::First))
    }

    /// How well the first side did, from 0 to 1. `unwon` is what a battle that nobody won counts for, if that is fixed.
    pub(super) fn reward(self, unwon: Option<f32>, health_weight: f32) -> f32 {
        let lead = 0.5 + 0.5 * (self.health[Side::First] - self.health[Side::Second]);
        let result = match self.outcome {
            Outcome::First | Outcome::Second => self.score(),
            Outcome::Draw => unwon.unwrap_or(0.5),
            Outcome::Stalemate | Outcome::Undecided => unwon.unwrap_or(lead),
        };
        result + health_weight * (lead - result)
    }
}
