//! What the house rules are called, and what they do.

use crate::rules::melee::HouseRule;

/// What people call a house rule.
pub fn rule_title(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::Fatigue => "Fatigue",
        HouseRule::Critical => "Critical hits",
        HouseRule::MinDamage => "Minimum damage",
        HouseRule::ArmorWear => "Armor wear",
        HouseRule::Rage => "Rage",
        HouseRule::ShrinkingDice => "Shrinking dice",
    }
}

/// A house rule in one line.
pub fn rule_summary(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::Fatigue => "From the fifth bloodless round in a row, all armor is halved each round.",
        HouseRule::Critical => "Every 6 rolled takes 1 CR from the other side, ignoring armor.",
        HouseRule::MinDamage => "The loser of a round always takes at least 1 damage.",
        HouseRule::ArmorWear => "Whoever loses a round loses 1 armor, hurt or not.",
        HouseRule::Rage => "After every third round everyone gains one attack die.",
        HouseRule::ShrinkingDice => "A monster's dice follow its rating as it is wounded.",
    }
}
