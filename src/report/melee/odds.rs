//! The odds of a melee in words.

use super::names::{Names, group_title};
use crate::analysis::MeleeOdds;
use crate::analysis::melee::Danger;
use crate::report::Table;
use crate::report::chance::percent;
use crate::rules::melee::Encounter;

/// "Risky: the party wins at least…".
pub fn danger(odds: &MeleeOdds) -> String {
    const FEWEST_FIGHTS: u64 = 100;
    let danger = Danger::of(odds);
    if danger != Danger::Endless && odds.overall.battles().is_some_and(|battles| battles < FEWEST_FIGHTS) {
        return "That is too few fights to say how dangerous it is.".to_owned();
    }
    format!("{}: {}.", danger.label(), danger.meaning())
}

/// The place in the party of whoever is likeliest to fall; the first of them, on a tie.
pub fn most_at_risk(odds: &MeleeOdds) -> usize {
    (0..odds.falls.len()).rev().max_by(|&one, &other| odds.falls[one].total_cmp(&odds.falls[other])).unwrap_or(0)
}

/// Each of the party's chance of falling.
pub fn falls_table(odds: &MeleeOdds, names: &Names) -> Table {
    let row = |(name, &falls): (&String, &f64)| vec![name.clone(), percent(odds.chance(falls))];
    Table::new("Who might fall", &[], names.party().iter().zip(&odds.falls).map(row))
}

/// For a chain, what can go wrong in each fight.
pub fn fights_table(odds: &MeleeOdds, encounter: &Encounter) -> Option<Table> {
    let rows = encounter.enemies().iter().zip(&odds.fights).zip(1..).map(|((group, fight), number)| {
        let title = format!("{number}. {}", group_title(group.iter().map(|fighter| &fighter.name)));
        vec![title, percent(odds.chance(fight.first_fall)), percent(odds.chance(fight.not_won))]
    });
    (odds.fights.len() > 1).then(|| Table::new("Where it goes wrong", &["Fight", "First fall", "Ends here"], rows))
}
