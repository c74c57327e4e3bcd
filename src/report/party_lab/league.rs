//! How a league was played, and how it was evened out.

use super::{adjustments, between, levels, name_in};
use crate::analysis::party::{Entrant, EvenedLeague, Fixtures, League, Scalable};
use crate::report::Table;
use crate::report::chance::{self, bare_percent, percent};
use crate::report::html::{Chart, Part};
use crate::report::party::stall;
use crate::rules::grouped;

/// How a league was played, and then each pair that is in doubt or cannot finish.
pub fn league_method<T: Entrant>(fixtures: &Fixtures<T>, league: &League) -> String {
    const MOST_LISTED: usize = 12;
    let method = format!(
        "Simulated: {} battles a pair with seed {}, {}. Each cell's 95% margin is at most {} points, and a draw counts as half a win.",
        grouped(league.fewest_battles()),
        fixtures.sampling.seed,
        levels(fixtures.sampling)
            + if fixtures.teams.iter().any(|it| it.follows_script(&fixtures.settings)) {
                " unless a team has a script"
            } else {
                ""
            },
        chance::margin(league.margin())
    );
    let pair =
        |[row, column]: [usize; 2]| format!("{} against {}", fixtures.teams[row].name(), fixtures.teams[column].name());
    let doubts =
        league.ranges().map(|(teams, range)| format!("{}: better play would put it {}.", pair(teams), between(range)));
    let stalls = league.stalls().map(|(teams, reason)| format!("{}: {}", pair(teams), stall(reason)));
    let mut remarks = doubts.chain(stalls);
    let listed: Vec<_> = [method].into_iter().chain(remarks.by_ref().take(MOST_LISTED)).collect();
    let more = Some(remarks.count()).filter(|&more| more > 0).map(|more| format!("\nAnd {more} more such pairs."));
    listed.join("\n") + &more.unwrap_or_default()
}

/// Each team's mean before and after, and what was changed.
pub fn evened_table(original: &Fixtures, evened: &EvenedLeague) -> Table {
    evened_table_with(evened, |place| {
        adjustments(&evened.adjustments[place], &original.teams[place], &evened.fixtures.teams[place])
    })
}

/// [`evened_table`] under any rules. `change` puts the change to one team in words.
pub fn evened_table_with<T: Scalable>(evened: &EvenedLeague<T>, change: impl Fn(usize) -> String) -> Table {
    let (before, after) = (evened.before.totals(), evened.after.totals());
    let row = |(place, team): (usize, &T)| {
        vec![team.name().to_string(), percent(before[place]), percent(after[place]), change(place)]
    };
    Table::new(
        evenness(evened),
        &["Team", "Before", "After", "Change"],
        evened.fixtures.teams.iter().enumerate().map(row),
    )
}

/// Whether evening out worked, in a sentence.
pub fn evenness<T: Scalable>(evened: &EvenedLeague<T>) -> &'static str {
    match (evened.is_even(), evened.adjustments.iter().all(Vec::is_empty)) {
        (true, true) => "Every team's mean is already between 45% and 55%.",
        (true, false) => "These changes bring every team's mean to between 45% and 55%.",
        _ if T::HAS_DODGE => {
            "Health, damage and dodge could not bring every mean to between 45% and 55%. This came nearest."
        }
        _ => "Health could not bring every mean to between 45% and 55%. This came nearest.",
    }
}

/// Each team's chance against each, in `order`.
pub fn league_part<T: Entrant>(fixtures: &Fixtures<T>, league: &League, order: &[usize]) -> Part {
    let (name, totals) = (|place: usize| fixtures.teams[place].name().as_str(), league.totals());
    let chances = |row: usize| [totals[row]].into_iter().chain(order.iter().map(move |&it| league.score(row, it)));
    let headings: Vec<_> = ["Team", "Mean"].into_iter().chain(order.iter().map(|&it| name(it))).collect();
    let rows =
        order.iter().map(|&row| [name(row).to_owned()].into_iter().chain(chances(row).map(bare_percent)).collect());
    let shares = order.iter().map(|&row| chances(row).map(|it| it.share()).collect()).collect();
    Part::new(Table::new("Each row's chance against each column, in %", &headings, rows), Chart::Heat(shares))
}

/// Each character's damage and survival over a league.
pub fn careers_table<T: Entrant>(fixtures: &Fixtures<T>, league: &League) -> Table {
    let rows = fixtures.teams.iter().enumerate().flat_map(|(place, team)| {
        (0..team.members().len()).filter_map(move |index| {
            let (damage, survival) = league.career(place, index)?;
            Some(vec![format!("{}: {}", team.name(), name_in(team, index)), format!("{damage:.1}"), percent(survival)])
        })
    });
    Table::new("Characters, against the other teams", &["Character", "Damage a battle", "Survives"], rows)
}
