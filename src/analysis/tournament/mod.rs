//! The chances in a tournament, and its battles as the computer plays them.

mod matches;
mod title;

pub use matches::MatchOdds;

use super::computer::{self, Level};
use super::{Cancelled, Progress};
use crate::rules::melee::{Encounter, Melee};
use crate::rules::tournament::{Bout, Entrants, Field, Fixture};

/// The level that plays every team that no person does.
pub const COMPUTER: Level = Level::Tactical;

/// Fights a fixture with nobody watching.
pub fn fight(field: &Field, fixture: Fixture, progress: &Progress) -> Result<Bout, Cancelled> {
    let (outcome, rounds) = match field.entrants() {
        Entrants::Fighters(fighters, rules) => {
            let pair = fixture.pair.map(|entrant| fighters[entrant].clone());
            let duel = Melee::from_seed(Encounter::pair(pair, *rules), fixture.seed);
            (duel.outcome, duel.rounds.len())
        }
        Entrants::Teams(teams, settings) => {
            let pair = fixture.pair.map(|entrant| teams[entrant].clone());
            let battle = computer::play(pair, *settings, [COMPUTER; 2], fixture.seed, &progress.uncounted())?;
            (battle.outcome, battle.rounds.len())
        }
    };
    Ok(Bout { outcome, rounds, orders: Vec::new() })
}
