//! The `tactical` level: both sides practise a match-up against each other until neither gains by changing.
//!
//! Start at [`playbook`] for how a side chooses, and [`practice`] for how it learns.

mod growth;
mod judge;
mod lesson;
mod openings;
pub mod playbook;
mod practice;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

pub use practice::Practice;

use super::fast_party::{Field, PerSeat, Table};
use super::{Cancelled, Progress};
use crate::rules::Side;
use crate::rules::party::{Matchup, Orders, State};
use playbook::{Playbook, Reader};

/// How each side of one match-up plays. It suits a slightly changed match-up too, if the teams' sizes are the same.
#[derive(Clone, Debug)]
pub struct Tactics(pub [Arc<Playbook>; 2]);

impl Tactics {
    /// They depend on nothing but the arguments, so they are the same on every machine and for every seed.
    pub fn of(matchup: &Matchup, practice: Practice, progress: &Progress) -> Result<Self, Cancelled> {
        // Practising in one fixed order means that a team plays the same on either side.
        if matchup.units(Side::First) > matchup.units(Side::Second) {
            let Self([second, first]) = Self::of(&matchup.swapped(), practice, progress)?;
            return Ok(Self([first, second]));
        }
        if let Some(known) = RECENT.find(matchup, practice) {
            return Ok(known);
        }
        let tactics = Self(practice.run(matchup, progress)?.map(Arc::new));
        RECENT.keep(matchup, practice, &tactics);
        Ok(tactics)
    }

    /// A side's orders. `key` is its random number, for where it is best to be unpredictable.
    pub fn orders(&self, matchup: &Matchup, state: &State, side: Side, key: u64) -> Orders {
        let (table, mut chosen, mut orders) = (Table::new(matchup), PerSeat::default(), Orders::default());
        if state.has_anyone(side.other()) {
            self.0[side].give_orders(&Reader::new(&table), &Field::from(state), side, key, &mut chosen, &mut ());
            state.living(side).for_each(|actor| orders[actor.index] = Some(chosen[actor.into()].action()));
        }
        orders
    }
}

/// Each round of a battle, its chance line and the Lab all want the same tactics, and practice takes a while.
static RECENT: Recent = Recent(Mutex::new(VecDeque::new()));

struct Recent(Mutex<VecDeque<(Matchup, Practice, Tactics)>>);

impl Recent {
    const MOST: usize = 128;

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
