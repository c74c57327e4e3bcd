//! The chances in a tournament, and its battles as the computer plays them.

mod matches;
mod title;

pub use matches::MatchOdds;

use serde::{Deserialize, Serialize};

use super::computer::{self, Level};
use super::party::Playable;
use super::rulebook::{Contest, live, usual_levels};
use super::tactics::Practice;
use super::{Cancelled, Progress, Question};
use crate::rules::melee::{Encounter, Melee};
use crate::rules::party::Battle;
use crate::rules::tournament::{Bout, Entrants, Field, Fixture, RoundOrders};

/// The level that plays every team that no person or script does.
pub const COMPUTER: Level = Level::Tactical;

/// Fights a fixture with nobody watching. The computer takes over from any orders that people have given.
pub fn fight(
    field: &Field,
    fixture: Fixture,
    orders_so_far: &[RoundOrders],
    progress: &Progress,
) -> Result<Bout, Cancelled> {
    match field.entrants() {
        Entrants::Fighters(fighters, rules) => {
            let pair = fixture.pair.map(|entrant| fighters[entrant].clone());
            let duel = Melee::from_seed(Encounter::pair(pair, *rules), fixture.seed);
            Ok(Bout { outcome: duel.outcome, rounds: duel.rounds.len(), orders: Vec::new() })
        }
        Entrants::Teams(teams, settings) => {
            let due =
                Battle::unfought(fixture.pair.map(|entrant| teams[entrant].clone()), *settings, Some(fixture.seed));
            let given = RoundOrders::classic(orders_so_far);
            let battle = computer::play_on(due, &given, [COMPUTER; 2], fixture.seed, &progress.uncounted())?;
            let orders = if orders_so_far.is_empty() { Vec::new() } else { RoundOrders::of_classic(&battle) };
            Ok(Bout { outcome: battle.outcome, rounds: battle.rounds.len(), orders })
        }
        Entrants::Rulebook(teams) => {
            let (contest, progress) = (Contest(teams.matchup(fixture.pair)), &progress.uncounted());
            let players = contest.players(usual_levels(contest.0.teams.each_ref()), Practice::Full, progress)?;
            let so_far = live::after(contest.0.clone(), fixture.seed, orders_so_far);
            let battle = contest.fight_on(so_far, &players, fixture.seed, progress)?;
            let orders = if orders_so_far.is_empty() { Vec::new() } else { RoundOrders::of_rulebook(&battle) };
            Ok(Bout { outcome: battle.state.outcome(), rounds: battle.rounds.len(), orders })
        }
    }
}

impl Question for Field {
    type Answer = MatchOdds;
    const DOING: &'static str = "working out a tournament's odds";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        MatchOdds::of(self, progress)
    }
}

/// Asks for the result of a fixture. See [`fight`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnwatchedBout {
    pub field: Field,
    pub fixture: Fixture,
    pub orders_so_far: Vec<RoundOrders>,
}

impl Question for UnwatchedBout {
    type Answer = Bout;
    const DOING: &'static str = "playing a match";

    fn answer(&self, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        fight(&self.field, self.fixture, &self.orders_so_far, progress)
    }
}
