//! The rule of a round, step by step. Start reading at [`MeleeState::advance`].

use serde::{Deserialize, Serialize};

use super::troop::{Blow, Troop};
use crate::rules::house_rules::{HouseRule, HouseRules};
use crate::rules::{Outcome, ROUND_LIMIT, Side};

/// Everything that the next round of a fight depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeleeState {
    /// Both sides as they stand now.
    pub sides: [Troop; 2],
    /// The house rules in force.
    pub rules: HouseRules,
    /// Which of its encounter's fights this is, from 0.
    pub fight: usize,
    /// How many rounds of this fight have been fought.
    pub rounds: u32,
    /// How many of the latest rounds, in a row, cost nobody any CR.
    pub bloodless: u32,
}

/// All that matters about a round's dice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Throw {
    /// The first side's attack, which is all its dice and adds together, less the second's.
    pub lead: i32,
    pub sixes: [u32; 2],
}

/// A change made by a house rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleEffect {
    /// Armor stopped every share, but the first standing loser took 1 anyway.
    #[non_exhaustive]
    MinDamage {
        /// The side that took it.
        loser: Side,
    },
    /// A side's sixes were shared among the other, through armor.
    #[non_exhaustive]
    Critical {
        /// Who rolled them.
        by: Side,
        /// How many, which is also the damage.
        sixes: u32,
    },
    /// The losing side lost 1 armor each.
    #[non_exhaustive]
    ArmorWear {
        /// Whose armor wore.
        loser: Side,
    },
    /// Everyone's armor was halved.
    Fatigue,
    /// Everyone gained a die, as far as the limit allows.
    Rage,
    /// A wounded monster lost a die or more.
    #[non_exhaustive]
    ShrinkingDice {
        /// The monster's side.
        side: Side,
    },
}

impl RuleEffect {
    /// The house rule that made the change.
    pub fn rule(self) -> HouseRule {
        match self {
            Self::MinDamage { .. } => HouseRule::MinDamage,
            Self::Critical { .. } => HouseRule::Critical,
            Self::ArmorWear { .. } => HouseRule::ArmorWear,
            Self::Fatigue => HouseRule::Fatigue,
            Self::Rage => HouseRule::Rage,
            Self::ShrinkingDice { .. } => HouseRule::ShrinkingDice,
        }
    }
}

/// Is told what happens in a round. A simulation passes `()`, which costs nothing.
pub(crate) trait Witness {
    fn blow(&mut self, _side: Side, _place: usize, _blow: Blow) {}
    fn effect(&mut self, _effect: RuleEffect) {}
}

impl Witness for () {}

impl MeleeState {
    /// Fatigue starts with this many bloodless rounds in a row.
    pub(crate) const FATIGUE_AFTER: u32 = 5;
    /// Rage adds a die once in this many rounds.
    pub(crate) const RAGE_EVERY: u32 = 3;

    /// A first fight that has not begun.
    pub(crate) fn new(sides: [Troop; 2], rules: HouseRules) -> Self {
        Self { sides, rules, fight: 0, rounds: 0, bloodless: 0 }
    }

    /// The start of the next fight, against `enemies`. Wounds carry over; armor and dice are as they were `at_first`.
    pub(crate) fn next_fight(&self, at_first: &Troop, enemies: &Troop) -> Self {
        let mut party = self.sides[Side::First].rested(at_first);
        if self.rules.has(HouseRule::ShrinkingDice) {
            party.shrink_dice(0);
        }
        Self { fight: self.fight + 1, ..Self::new([party, *enemies], self.rules) }
    }

    /// Fights a round with the dice that were thrown for it. Nothing here is random.
    #[inline]
    pub(crate) fn advance(&mut self, throw: Throw, witness: &mut impl Witness) {
        // Step 1. The lower attack loses the round. Equal attacks have no loser.
        let loser = Side::behind(throw.lead);

        // Step 2. The losers share the difference, and each one's armor absorbs what it can.
        let damage = throw.lead.unsigned_abs();

        // House rule `min-damage`: losing a round always costs something.
        let shrugs_off = |loser: &Side| self.rules.has(HouseRule::MinDamage) && self.sides[*loser].shrugs_off(damage);
        let takes_least = loser.filter(shrugs_off).inspect(|&loser| witness.effect(RuleEffect::MinDamage { loser }));

        // House rule `critical`: a side's sixes are shared among the other, whoever won the round.
        let sixes = if self.rules.has(HouseRule::Critical) { throw.sixes } else { [0, 0] };
        for by in Side::BOTH.into_iter().filter(|&by| sixes[by] > 0) {
            witness.effect(RuleEffect::Critical { by, sixes: sixes[by] });
        }

        // Step 3. Everyone loses their CR at the same moment.
        let mut is_bloody = false;
        let behind = loser.unwrap_or(Side::First);
        for (side, damage) in [(behind, damage), (behind.other(), 0)] {
            let (sixes, least) = (sixes[side.other()], u32::from(takes_least == Some(side)));
            if damage + sixes > 0 {
                is_bloody |= self.sides[side].take(damage, sixes, least, |place, blow| witness.blow(side, place, blow));
            }
        }
        self.rounds += 1;
        self.bloodless = if is_bloody { 0 } else { self.bloodless + 1 };

        if self.has_preparing_to_do() && self.sides.iter().all(Troop::is_standing) {
            self.prepare_next_round(loser, witness);
        }
    }

    #[inline]
    fn has_preparing_to_do(&self) -> bool {
        self.rules.without(HouseRule::Fatigue) != HouseRules::NONE || self.bloodless >= Self::FATIGUE_AFTER
    }

    /// The house rules that apply only if both sides still stand.
    fn prepare_next_round(&mut self, loser: Option<Side>, witness: &mut impl Witness) {
        let rules = self.rules;
        if let Some(loser) = loser.filter(|&loser| rules.has(HouseRule::ArmorWear) && self.sides[loser].has_armor()) {
            self.sides[loser].wear_armor();
            witness.effect(RuleEffect::ArmorWear { loser });
        }
        let is_tiring = rules.has(HouseRule::Fatigue) && self.bloodless >= Self::FATIGUE_AFTER;
        if is_tiring && self.sides.iter().any(Troop::has_armor) {
            self.sides.iter_mut().for_each(Troop::halve_armor);
            witness.effect(RuleEffect::Fatigue);
        }
        if self.can_rage() && self.rounds.is_multiple_of(Self::RAGE_EVERY) {
            self.sides.iter_mut().for_each(Troop::gain_dice);
            witness.effect(RuleEffect::Rage);
        }
        for side in Side::BOTH.into_iter().filter(|_| rules.has(HouseRule::ShrinkingDice)) {
            if self.sides[side].shrink_dice(Self::dice_from_rage(rules, self.rounds)) {
                witness.effect(RuleEffect::ShrinkingDice { side });
            }
        }
    }

    /// How many dice `rage` has given everyone after this many rounds.
    pub(crate) fn dice_from_rage(rules: HouseRules, rounds: u32) -> u32 {
        if rules.has(HouseRule::Rage) { rounds / Self::RAGE_EVERY } else { 0 }
    }

    /// Whether `rage` has any dice left to give.
    pub(crate) fn can_rage(&self) -> bool {
        self.rules.has(HouseRule::Rage) && self.sides.iter().any(Troop::can_gain_dice)
    }

    /// How many dice the next round takes.
    pub fn dice_needed(&self) -> usize {
        self.sides.iter().map(|side| side.pool() as usize).sum()
    }

    /// The most damage `side` can deal before armor: all sixes against all ones.
    pub(crate) fn best_damage(&self, side: Side) -> u32 {
        let (own, other) = (&self.sides[side], &self.sides[side.other()]);
        (6 * own.pool() as i32 + own.bonus() - other.pool() as i32 - other.bonus()).max(0) as u32
    }

    /// Whether nobody can ever be hurt again, with no house rule able to change that.
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        let is_harmless = |side: Side| !self.sides[side.other()].is_hurt_by(self.best_damage(side));
        !self.rules.always_draw_blood() && !self.can_rage() && Side::BOTH.into_iter().all(is_harmless)
    }

    /// How this fight has ended, or `None` if another round is due.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of_standing([self.sides[0].is_standing(), self.sides[1].is_standing()])
            .or_else(|| self.is_stalemate().then_some(Outcome::Stalemate))
            .or_else(|| (self.rounds >= ROUND_LIMIT).then_some(Outcome::Undecided))
    }
}
