//! The chances in a run of the Adventure, and runs as the computer plays them.

mod choice;
mod runs;

pub use runs::{BandTotals, Totals};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::analysis::computer::Level;
use crate::analysis::rulebook::lookahead::{Lookahead, Prospect};
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::rulebook::{Middling, Selection};
use crate::rules::splitmix;

/// How a fight would go from its start, with `hard` playing it so many times. Every fight meets the same luck.
fn prospect(selection: &Selection, fights: u64) -> Prospect {
    let Ok(matchup) = selection.matchup() else { return Prospect::default() };
    let start = matchup.start(&mut matchup.calculator(Middling));
    let futures = (0..fights).map(|future| splitmix::nth(2, future));
    Lookahead::new(&matchup).map(|lookahead| lookahead.prospect(&start, None, Level::Hard, futures)).unwrap_or_default()
}

/// Asks how each of some fights would go. A rough answer comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prospects(pub Vec<Selection>);

impl Prospects {
    /// How many times each is played for the rough answer, and for the last.
    pub const FIGHTS: [u64; 2] = [20, 300];
}

impl Question for Prospects {
    /// With the number of times that each was played.
    type Answer = (Vec<Prospect>, u64);
    const DOING: &'static str = "working out the odds";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let all = |fights| {
            let prospects = self.0.par_iter().map(|selection| progress.check().map(|()| prospect(selection, fights)));
            Ok((prospects.collect::<Result<Vec<_>, _>>()?, fights))
        };
        progress.offer_draft(all(Self::FIGHTS[0])?);
        all(Self::FIGHTS[1])
    }
}
