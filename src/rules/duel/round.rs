//! One round of a duel. The rule itself is the melee's, in `melee/state.rs`.

use serde::{Deserialize, Serialize};

use super::{HouseRule, HouseRules, Stats};
use crate::rules::melee::{self, MeleeState, Troop};
use crate::rules::{DiceSource, Die, Outcome, Side, Stat};

/// Everything that the next round depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DuelState {
    /// Both fighters as they stand now.
    pub fighters: [Stats; 2],
    /// The house rules in force.
    pub rules: HouseRules,
    /// How many rounds have been fought.
    pub rounds: u32,
    /// How many of the latest rounds, in a row, cost nobody any CR.
    pub bloodless: u32,
}

/// What happened in one round. Pairs are `[first, second]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// The duel before the round.
    pub before: DuelState,
    /// Each fighter's dice.
    pub rolls: [Vec<Die>; 2],
    /// Each fighter's dice plus bonus.
    pub attacks: [u32; 2],
    /// Who had the lower attack; `None` on a tie.
    pub loser: Option<Side>,
    /// The gap between the attacks.
    pub damage: u32,
    /// How much of the damage the loser's armor stopped.
    pub absorbed: u32,
    /// All the damage that each fighter took, before CR is stopped at 0.
    pub hits: [u32; 2],
    /// The house rules that changed something, in the order that they did.
    pub effects: Vec<RuleEffect>,
    /// The duel after the round.
    pub after: DuelState,
}

/// A change made by a house rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleEffect {
    /// Armor stopped the whole blow, but the loser took 1 anyway.
    MinDamage {
        /// Who took it.
        loser: Side,
    },
    /// A fighter's sixes went through the opponent's armor.
    Critical {
        /// Who rolled them.
        by: Side,
        /// How many, which is also the damage.
        sixes: u32,
    },
    /// The loser lost 1 armor.
    ArmorWear {
        /// Whose armor wore.
        loser: Side,
        /// The armor left.
        to: u32,
    },
    /// Both armors were halved.
    Fatigue {
        /// The armors just before.
        from: [u32; 2],
    },
    /// Both fighters gained a die, as far as the limit allows.
    Rage,
}

impl RuleEffect {
    /// The house rule that made the change.
    pub fn rule(self) -> HouseRule {
        match self {
            Self::MinDamage { .. } => HouseRule::MinDamage,
            Self::Critical { .. } => HouseRule::Critical,
            Self::ArmorWear { .. } => HouseRule::ArmorWear,
            Self::Fatigue { .. } => HouseRule::Fatigue,
            Self::Rage => HouseRule::Rage,
        }
    }
}

impl DuelState {
    /// A duel that has not begun.
    pub fn new(fighters: [Stats; 2], rules: HouseRules) -> Self {
        Self { fighters, rules, rounds: 0, bloodless: 0 }
    }

    /// The same fight, if it is of one plain fighter a side.
    pub(crate) fn of_melee(state: &MeleeState) -> Option<Self> {
        let ([first], [second]) = (&*state.sides[Side::First], &*state.sides[Side::Second]) else { return None };
        let fighters = [Stats::of_plain(*first)?, Stats::of_plain(*second)?];
        let rules = state.rules.without(HouseRule::ShrinkingDice);
        Some(Self { fighters, rules, rounds: state.rounds, bloodless: state.bloodless })
    }

    pub(crate) fn to_melee(self) -> MeleeState {
        let sides = self.fighters.map(|fighter| Troop::of([fighter.into()]));
        MeleeState { rounds: self.rounds, bloodless: self.bloodless, ..MeleeState::new(sides, self.rules) }
    }

    /// Works out a round from the dice that were rolled for it. Nothing here is random.
    pub fn settle(&self, rolls: [Vec<Die>; 2]) -> Round {
        let round =
            self.to_melee().settle_hands(rolls.each_ref().map(|dice| vec![crate::rules::melee::Hand::new(dice)]));
        let fighters = round.after.sides.each_ref().map(|side| {
            let melee::Stats { cr, armor, dice, .. } = side[0];
            Stats { cr, armor, dice }
        });
        Round {
            before: *self,
            rolls,
            attacks: round.attacks.map(i32::unsigned_abs),
            loser: round.loser,
            damage: round.damage,
            absorbed: round.loser.map_or(0, |loser| round.blows[loser][0].absorbed),
            hits: round.blows.each_ref().map(|blows| blows[0].hit()),
            effects: self.effects_in(&round),
            after: Self { fighters, rounds: round.after.rounds, bloodless: round.after.bloodless, ..*self },
        }
    }

    /// The round's effects, with the armor as each of them found or left it.
    fn effects_in(&self, round: &melee::Round) -> Vec<RuleEffect> {
        let mut armor = self.fighters.map(|fighter| fighter.armor.get());
        let in_a_duel = |&effect: &melee::RuleEffect| match effect {
            melee::RuleEffect::MinDamage { loser } => Some(RuleEffect::MinDamage { loser }),
            melee::RuleEffect::Critical { by, sixes } => Some(RuleEffect::Critical { by, sixes }),
            melee::RuleEffect::ArmorWear { loser } => {
                armor[loser] -= 1;
                Some(RuleEffect::ArmorWear { loser, to: armor[loser] })
            }
            melee::RuleEffect::Fatigue => Some(RuleEffect::Fatigue { from: armor }),
            melee::RuleEffect::Rage => Some(RuleEffect::Rage),
            melee::RuleEffect::ShrinkingDice { .. } => None,
        };
        round.effects.iter().filter_map(in_a_duel).collect()
    }

    /// Whether `rage` has any dice left to give.
    pub(crate) fn can_rage(&self) -> bool {
        self.rules.has(HouseRule::Rage) && self.to_melee().can_rage()
    }

    /// Whether neither fighter can ever hurt the other, with no house rule able to change that.
    pub fn is_stalemate(&self) -> bool {
        !self.rules.always_draw_blood() && self.to_melee().is_stalemate()
    }

    /// How the duel has ended, or `None` if another round is due.
    pub fn outcome(&self) -> Option<Outcome> {
        self.to_melee().outcome()
    }

    /// Rolls and settles the next round, or says why there is none.
    pub fn next_round(&self, dice: &mut dyn DiceSource) -> Result<Round, Outcome> {
        if let Some(outcome) = self.outcome() {
            return Err(outcome);
        }
        // The first fighter rolls all dice, then the second. A round short of dice is not fought.
        let [first_count, second_count] = self.fighters.map(|fighter| fighter.dice.get() as usize);
        let mut first = dice.take(first_count + second_count).ok_or(Outcome::Undecided)?;
        let second = first.split_off(first_count.min(first.len()));
        first.shrink_to_fit();
        Ok(self.settle([first, second]))
    }
}
