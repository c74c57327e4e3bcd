//! The wording of the Gauntlet.

pub mod adventure;
pub mod card;
pub mod coach;
pub mod totals;

use super::chance::bare_percent;
use super::{count, rounds};
use crate::analysis::Chance;
use crate::analysis::gauntlet::Review;
use crate::rules::Outcome;
use crate::rules::gauntlet::{Difficulty, Leg, Run, Score};

pub fn difficulty(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Gentle => "Gentle",
        Difficulty::Standard => "Standard",
        Difficulty::Brutal => "Brutal",
        Difficulty::Merciless => "Merciless",
        Difficulty::Mythic => "Mythic",
    }
}

/// A chance that is only an estimate, in whole points.
pub fn rough(chance: Chance) -> String {
    bare_percent(chance) + "%"
}

/// How a run ended.
pub fn ending(run: &Run) -> String {
    match (run.is_cleared(), run.is_given_up) {
        (true, _) => "The Gauntlet is yours!".to_owned(),
        (false, true) => format!("You turned back after {}.", count(run.wins(), "win", "wins")),
        (false, false) => format!("Your road ends at fight {}.", run.fight() + 1),
    }
}

/// "9 wins in 41 rounds".
pub fn score(score: &Score) -> String {
    format!("{} in {}", count(score.wins, "win", "wins"), rounds(score.rounds))
}

/// All that a friend needs to try the same run.
pub fn summary(result: &Score) -> String {
    let edition = result.edition.map(|edition| format!(" of edition {edition}")).unwrap_or_default();
    format!(
        "{}, on {}, seed {}{edition}: {}.",
        result.company,
        difficulty(result.difficulty),
        result.seed,
        score(result)
    )
}

/// "Won at 84%, with Sparring".
pub fn leg(leg: &Leg, chance: Option<Chance>) -> String {
    let result = match leg.battle.state().outcome() {
        Some(Outcome::First) => "Won",
        Some(_) => "Lost",
        None => "Left",
    };
    format!(
        "{result}{}, with {}",
        chance.map(|chance| format!(" at {}", rough(chance))).unwrap_or_default(),
        leg.card_name
    )
}

pub fn closest_call(run: &Run, review: &Review) -> String {
    let Some(call) = review.closest_call else { return "There was no win to call close.".to_owned() };
    if call.chance.share() > 0.99 {
        return "Nothing was close: in the fights that you won, your chance stayed above 99%.".to_owned();
    }
    let (enemy, chance) = (&run.road[call.fight].team.name, rough(call.chance));
    match call.rounds {
        0 => format!("Fight {}, {enemy}: you went in with a chance of {chance}, and won.", call.fight + 1),
        rounds => {
            format!("Fight {}, {enemy}: your chance fell to {chance} in round {rounds}, and you won.", call.fight + 1)
        }
    }
}

pub fn luck(run: &Run, review: &Review) -> String {
    /// In standard deviations, how far from expectation counts as luck.
    const NOTABLE: f64 = 0.8;
    let [own, theirs] = review.luck;
    let lead = (f64::from(own.seen) - own.expected) - (f64::from(theirs.seen) - theirs.expected);
    let verdict = match lead / (own.expected + theirs.expected).max(1.0).sqrt() {
        lead if lead < -NOTABLE => "The dice were against you.",
        NOTABLE.. => "The dice were with you.",
        _ => "The dice were fair.",
    };
    format!(
        "{verdict} You had {} crits and dodges where {:.1} were expected, and your enemies {} where {:.1} were. \
         You won {}; good play expects {:.1} from these fights.",
        own.seen,
        own.expected,
        theirs.seen,
        theirs.expected,
        run.wins(),
        review.expected_wins
    )
}
