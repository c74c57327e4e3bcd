//! The record of one round, and rolling for it.

use super::rolls::Hand;
use super::state::{MeleeState, RuleEffect, Throw, Witness};
use super::troop::Blow;
use crate::rules::{DiceSource, Die, InputError, Outcome, Side};

/// What happened in one round. Pairs are `[first, second]`, and lists are in line-up order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// The fight before the round.
    pub before: MeleeState,
    pub(crate) hands: [Vec<Hand>; 2],
    /// Each side's dice plus adds.
    pub attacks: [i32; 2],
    /// Who had the lower attack; `None` on a tie.
    pub loser: Option<Side>,
    /// The gap between the attacks.
    pub damage: u32,
    /// What each fighter was dealt.
    pub blows: [Vec<Blow>; 2],
    /// The house rules that changed something, in the order that they did.
    pub effects: Vec<RuleEffect>,
    /// The fight after the round.
    pub after: MeleeState,
}

impl Round {
    /// The dice of the fighter at `place` in a side's line-up. The fallen have none.
    pub fn rolls(&self, side: Side, place: usize) -> impl Iterator<Item = Die> + Clone {
        self.hands[side].get(place).into_iter().flat_map(Hand::faces)
    }

    /// Every die, in the order rolled.
    pub fn all_rolls(&self) -> impl Iterator<Item = Die> {
        self.hands.iter().flatten().flat_map(Hand::faces)
    }

    /// Whether anyone lost CR.
    pub fn is_bloody(&self) -> bool {
        self.after.bloodless == 0
    }

    /// The places of those on `side` who fell in this round.
    pub(crate) fn fallen(&self, side: Side) -> impl Iterator<Item = usize> {
        let (before, after) = (&self.before.sides[side], &self.after.sides[side]);
        (0..before.len()).filter(|&place| before[place].is_standing() && !after[place].is_standing())
    }
}

impl Witness for Round {
    fn blow(&mut self, side: Side, place: usize, blow: Blow) {
        self.blows[side][place] = blow;
    }

    fn effect(&mut self, effect: RuleEffect) {
        self.effects.push(effect);
    }
}

impl MeleeState {
    /// Works out a round from its dice: the first side's in line-up order, then the second's.
    pub fn settle(&self, dice: &[Die]) -> Result<Round, InputError> {
        if dice.len() != self.dice_needed() {
            let allowed = self.dice_needed().to_string();
            return Err(InputError::new("The number of dice in this round", allowed, &dice.len().to_string()));
        }
        let mut rest = dice;
        let mut deal = |count: u32| rest.split_off(..count as usize).unwrap_or_default();
        Ok(self
            .settle_hands(self.sides.each_ref().map(|side| side.iter().map(|it| Hand::new(deal(it.pool()))).collect())))
    }

    /// Works out a round from each fighter's dice, however many they are.
    pub(crate) fn settle_hands(&self, hands: [Vec<Hand>; 2]) -> Round {
        let sums = hands.each_ref().map(|side| side.iter().map(|hand| hand.sum).sum::<u32>() as i32);
        let sixes = hands.each_ref().map(|side| side.iter().map(|hand| hand.sixes).sum());
        let attacks = Side::BOTH.map(|side| sums[side] + self.sides[side].bonus());
        let lead = attacks[Side::First] - attacks[Side::Second];
        let mut round = Round {
            before: *self,
            hands,
            attacks,
            loser: Side::behind(lead),
            damage: lead.unsigned_abs(),
            blows: self.sides.each_ref().map(|side| vec![Blow::default(); side.len()]),
            effects: Vec::new(),
            after: *self,
        };
        let mut after = *self;
        after.advance(Throw { lead, sixes }, &mut round);
        Round { after, ..round }
    }

    /// Rolls and settles the next round, or says why there is none. A round short of dice is not fought.
    pub fn next_round(&self, dice: &mut dyn DiceSource) -> Result<Round, Outcome> {
        match self.outcome() {
            Some(outcome) => Err(outcome),
            None => dice.take(self.dice_needed()).and_then(|dice| self.settle(&dice).ok()).ok_or(Outcome::Undecided),
        }
    }
}
