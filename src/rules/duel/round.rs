//! One round of a duel, step by step. Start reading at [`DuelState::settle`].

use std::cmp::Ordering;

use super::{AttackDice, HouseRule, HouseRules, Stats};
use crate::rules::{DiceSource, Die, Outcome, ROUND_LIMIT, Side, Stat};

/// Everything that the next round depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Fatigue starts with this many bloodless rounds in a row.
    pub(crate) const FATIGUE_AFTER: u32 = 5;
    /// Rage adds a die once in this many rounds.
    pub(crate) const RAGE_EVERY: u32 = 3;

    /// A duel that has not begun.
    pub fn new(fighters: [Stats; 2], rules: HouseRules) -> Self {
        Self { fighters, rules, rounds: 0, bloodless: 0 }
    }

    /// Works out a round from the dice that were rolled for it. Nothing here is random.
    pub fn settle(&self, rolls: [Vec<Die>; 2]) -> Round {
        let mut effects = Vec::new();
        let mut hits = [0; 2];

        // Step 1. Attack = the sum of the dice + half the current CR, rounded down.
        let attacks =
            Side::BOTH.map(|side| rolls[side].iter().map(|die| die.get()).sum::<u32>() + self.fighters[side].bonus());

        // Step 2. The lower attack loses the round. Equal attacks have no loser.
        let loser = match attacks[Side::First].cmp(&attacks[Side::Second]) {
            Ordering::Less => Some(Side::First),
            Ordering::Greater => Some(Side::Second),
            Ordering::Equal => None,
        };

        // Step 3. Damage is the difference between the attacks.
        let damage = attacks[Side::First].abs_diff(attacks[Side::Second]);

        // Step 4. The loser's armor absorbs what it can. What is left is the real damage.
        let mut absorbed = 0;
        if let Some(loser) = loser {
            absorbed = damage.min(self.fighters[loser].armor.get());
            hits[loser] = damage - absorbed;

            // House rule `min-damage`: losing a round always costs something.
            if hits[loser] == 0 && self.rules.has(HouseRule::MinDamage) {
                hits[loser] = 1;
                effects.push(RuleEffect::MinDamage { loser });
            }
        }

        // House rule `critical`: each 6 costs the opponent 1 CR, whoever won the round.
        if self.rules.has(HouseRule::Critical) {
            for by in Side::BOTH {
                let sixes = rolls[by].iter().filter(|die| die.get() == 6).count() as u32;
                if sixes > 0 {
                    hits[by.other()] += sixes;
                    effects.push(RuleEffect::Critical { by, sixes });
                }
            }
        }

        // Step 5. Both fighters lose their CR at the same moment. CR stops at 0.
        let mut after = *self;
        for side in Side::BOTH {
            let cr = &mut after.fighters[side].cr;
            cr.0 = cr.0.saturating_sub(hits[side]);
        }
        after.rounds += 1;
        after.bloodless = if hits == [0, 0] { self.bloodless + 1 } else { 0 };

        // The other house rules prepare the next round, so they need both fighters standing.
        if after.fighters.iter().all(|fighter| fighter.is_standing()) {
            effects.extend(after.wear_armor(loser));
            effects.extend(after.tire());
            effects.extend(after.enrage());
        }

        Round { before: *self, rolls, attacks, loser, damage, absorbed, hits, effects, after }
    }

    /// House rule `armor-wear`: the loser loses 1 armor, hurt or not.
    fn wear_armor(&mut self, loser: Option<Side>) -> Option<RuleEffect> {
        let loser = loser.filter(|_| self.rules.has(HouseRule::ArmorWear))?;
        let armor = &mut self.fighters[loser].armor;
        armor.0 = armor.0.checked_sub(1)?;
        Some(RuleEffect::ArmorWear { loser, to: armor.0 })
    }

    /// House rule `fatigue`: the fifth bloodless round in a row, and each further one, halves both armors.
    fn tire(&mut self) -> Option<RuleEffect> {
        if !self.rules.has(HouseRule::Fatigue) || self.bloodless < Self::FATIGUE_AFTER {
            return None;
        }
        let from = self.fighters.map(|fighter| fighter.armor.get());
        for fighter in &mut self.fighters {
            fighter.armor.0 /= 2;
        }
        (from != [0, 0]).then_some(RuleEffect::Fatigue { from })
    }

    /// House rule `rage`: after every third round both fighters gain a die.
    fn enrage(&mut self) -> Option<RuleEffect> {
        if !self.can_rage() || !self.rounds.is_multiple_of(Self::RAGE_EVERY) {
            return None;
        }
        for fighter in &mut self.fighters {
            fighter.dice.0 = (fighter.dice.0 + 1).min(AttackDice::MAX);
        }
        Some(RuleEffect::Rage)
    }

    /// Whether `rage` has any dice left to give.
    pub(crate) fn can_rage(&self) -> bool {
        self.rules.has(HouseRule::Rage) && self.fighters.iter().any(|fighter| fighter.dice.get() < AttackDice::MAX)
    }

    /// The most damage `side` can deal before armor: all sixes against all ones.
    pub(crate) fn best_damage(&self, side: Side) -> u32 {
        let (own, other) = (self.fighters[side], self.fighters[side.other()]);
        (6 * own.dice.get() + own.bonus()).saturating_sub(other.dice.get() + other.bonus())
    }

    /// Whether neither fighter can ever hurt the other, with no house rule able to change that.
    pub fn is_stalemate(&self) -> bool {
        let rules_can_help = self.can_rage() || self.rules.without(HouseRule::Rage) != HouseRules::NONE;
        let harmless = |side: Side| self.best_damage(side) <= self.fighters[side.other()].armor.get();
        !rules_can_help && Side::BOTH.into_iter().all(harmless)
    }

    /// How the duel has ended, or `None` if another round is due.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of_standing(self.fighters.map(Stats::is_standing))
            .or_else(|| self.is_stalemate().then_some(Outcome::Stalemate))
            .or_else(|| (self.rounds >= ROUND_LIMIT).then_some(Outcome::Undecided))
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
