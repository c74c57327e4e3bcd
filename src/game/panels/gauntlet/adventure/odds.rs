//! The odds, for a person who has asked to see them.

use crate::analysis::gauntlet::adventure::Prospects;
use crate::game::panels::prelude::*;
use crate::report::gauntlet::coach as words;
use crate::rules::gauntlet::adventure::{Band, Company, Run};

pub const EXPLANATION: &str = "The chance of winning a fight, and the health that a win would cost. They are rough, and come from a computer \
     that looks one round ahead, so careful play does better. Key: O";

/// A few words for each of these fights. They are an ellipsis until there is a first answer.
pub fn of(calculation: &mut Calculation<Prospects>, run: &Run, fights: &[(&Company, Band)]) -> Vec<String> {
    calculation.ask(Prospects(fights.iter().map(|&(company, band)| run.selection(company, band)).collect()));
    let prospect = |place: usize| calculation.answer_or_draft()?.0.get(place).copied();
    let in_words = |(place, &(company, _)): (usize, &(&Company, Band))| {
        prospect(place).map_or("…".to_owned(), |it| words::odds(company, it))
    };
    fights.iter().enumerate().map(in_words).collect()
}
