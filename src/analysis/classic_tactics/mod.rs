//! The `tactical` level in a Classic battle: what it can tell about a choice and a position, and what it has practised.
//!
//! Released seeds rest on the first few features alone. The others, which see exhaustion coming, serve only the check
//! of a verdict.

mod game;
mod playbook;

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

pub use playbook::{ALL_FEATURES, Playbook};

use super::fast_party::{FastState, MatchupTables};
use super::tactics::{Practice, Tactics};
use super::{Cancelled, Progress};
use crate::rules::Side;
use crate::rules::party::{Matchup, Orders, State};
use crate::rules::rulebook::PerSlot;
use game::ClassicGame;
use playbook::RELEASED_FEATURES;

/// They depend on nothing but the arguments, so they are the same on every machine and for every seed.
pub fn tactics(matchup: &Matchup, practice: Practice, progress: &Progress) -> Result<Tactics, Cancelled> {
    // Practising in one fixed order means that a team plays the same on either side.
    if matchup.units(Side::First) > matchup.units(Side::Second) {
        return Ok(tactics(&matchup.swapped(), practice, progress)?.swapped());
    }
    let known = RECENT.find(matchup, practice);
    let is_known_to_all = !progress.of_each_worker(known.is_some())?.contains(&false);
    if let Some(known) = known.filter(|_| is_known_to_all) {
        return Ok(known);
    }
    let table = MatchupTables::new(matchup);
    let practised = if practice == Practice::Checked {
        let game = ClassicGame::<ALL_FEATURES>::new(matchup, &table);
        tactics(matchup, Practice::Full, progress)?.checked(&game, progress)?
    } else {
        practice.run(&ClassicGame::<RELEASED_FEATURES>::new(matchup, &table), progress)?
    };
    RECENT.keep(matchup, practice, &practised);
    Ok(practised)
}

/// A side's orders in a real battle. `key` is its random number, for where it is best to be unpredictable.
pub fn orders(
    matchup: &Matchup,
    state: &State,
    side: Side,
    key: u64,
    progress: &Progress,
) -> Result<Orders, Cancelled> {
    let tactics = tactics(matchup, Practice::Full, progress)?;
    let (table, mut chosen, mut orders) = (MatchupTables::new(matchup), PerSlot::default(), Orders::default());
    if state.has_anyone(side.other()) {
        let (policy, field) = (tactics.plans[side].draw(|| key), FastState::from(state));
        Playbook::new(&table).give_orders::<RELEASED_FEATURES>(policy, &field, side, key, &mut chosen, &mut ());
        state.living(side).for_each(|actor| orders[actor.index] = Some(chosen[actor.into()].action()));
    }
    Ok(orders)
}

/// Each round of a battle, its chance line and the Lab all want the same tactics, and practice takes a while.
static RECENT: Recent = Recent(Mutex::new(VecDeque::new()));

struct Recent(Mutex<VecDeque<(Matchup, Practice, Tactics)>>);

impl Recent {
    /// Room for the two kinds of practice of every pair in the largest league that is checked.
    const MOST: usize = 160;

    fn find(&self, matchup: &Matchup, practice: Practice) -> Option<Tactics> {
        let recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (.., tactics) = recent.iter().find(|(known, effort, _)| known == matchup && *effort == practice)?;
        Some(tactics.clone())
    }

    fn keep(&self, matchup: &Matchup, practice: Practice, tactics: &Tactics) {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.truncate(Self::MOST - 1);
        recent.push_front((matchup.clone(), practice, tactics.clone()));
    }
}
