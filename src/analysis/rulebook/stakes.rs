//! What a side's orders put at stake for one character, if every strike is made as it was ordered.

use std::collections::BTreeMap;

use super::forecast::StrikeOdds;

/// Beyond this many pairs of totals and amounts, the chance is not worked out.
const MOST_WORK: usize = 200_000;

/// The chance that these strikes together do at least `health`. `None` if that would take too long.
pub fn chance_of_falling<'a>(health: u32, strikes: impl IntoIterator<Item = &'a StrikeOdds>) -> Option<f64> {
    let (mut totals, mut work) = (BTreeMap::from([(0, 1.0)]), 0);
    for strike in strikes {
        work += totals.len() * strike.amounts.len();
        if work > MOST_WORK {
            return None;
        }
        for (total, so_far) in std::mem::take(&mut totals) {
            for (&amount, chance) in &strike.amounts {
                *totals.entry(health.min(amount.saturating_add(total))).or_default() += so_far * chance;
            }
        }
    }
    Some(totals.get(&health).copied().unwrap_or(0.0))
}
