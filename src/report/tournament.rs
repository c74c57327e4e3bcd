//! The wording of a tournament.

use std::io::{self, Write};

use super::chance::{margin, percent};
use super::{Table, rounds};
use crate::analysis::tournament::MatchOdds;
use crate::rules::Outcome;
use crate::rules::tournament::{Entrants, Field, Match, Named, Spot, Tournament};

/// What the matches for the spots at this depth are called.
pub fn round_name(depth: usize) -> String {
    match depth {
        0 => "Final".to_owned(),
        1 => "Semi-final".to_owned(),
        2 => "Quarter-final".to_owned(),
        _ => format!("Last {}", 2 << depth),
    }
}

/// How far the chances can be trusted.
pub fn method(odds: &MatchOdds) -> String {
    match odds.margin() {
        None => "The chances are exact".to_owned(),
        Some(widest) => format!("Simulated, to {} a battle", margin(widest)),
    }
}

/// "in 4 rounds, after a draw".
fn how(result: Match) -> String {
    let Some(((_, last), draws)) = result.bouts.split_last() else { return String::new() };
    let after_draws = ["", ", after a draw", ", after two draws"].get(draws.len()).unwrap_or(&"");
    match last.outcome {
        Outcome::First | Outcome::Second => format!("in {}{after_draws}", rounds(last.rounds)),
        Outcome::Draw => "as the better seed, after three draws".to_owned(),
        Outcome::Stalemate => "as the better seed, after a stalemate".to_owned(),
        Outcome::Undecided => "as the better seed, after an undecided battle".to_owned(),
    }
}

/// "An upset! Orc beat Conan in 4 rounds, with a chance of 12.0%."
pub fn result(tournament: &Tournament<impl Named>, result: Match, odds: Option<&MatchOdds>) -> String {
    let [winner, loser] = [result.winner(), result.loser()].map(|entrant| tournament.field().name(entrant));
    let upset = if odds.is_some_and(|odds| odds.is_upset(result)) { "An upset! " } else { "" };
    let chance = odds.map(|odds| format!(", with a chance of {}", percent(odds.of_result(result))));
    format!("{upset}{winner} beat {loser} {}{}.", how(result), chance.unwrap_or_default())
}

/// "Orc beat Conan (12.0%)".
pub fn upset(tournament: &Tournament<impl Named>, result: Match, odds: Option<&MatchOdds>) -> String {
    let [winner, loser] = [result.winner(), result.loser()].map(|entrant| tournament.field().name(entrant));
    let chance = odds.map(|odds| format!(" ({})", percent(odds.of_result(result))));
    format!("{winner} beat {loser}{}", chance.unwrap_or_default())
}

/// "At the draw, Orc's chance of the title was 12.0%."
pub fn champions_chance(tournament: &Tournament<impl Named>, odds: &MatchOdds) -> Option<String> {
    let champion = tournament.bracket().champion()?;
    let (name, chance) = (tournament.field().name(champion), odds.chances_at_the_draw(tournament)[champion]);
    Some(format!("At the draw, {name}'s chance of the title was {}.", percent(chance)))
}

/// The rules that the battles are fought under.
pub fn rules(field: &Field) -> String {
    match field.entrants() {
        Entrants::Fighters(_, rules) => format!("House rules: {rules}"),
        Entrants::Teams(_, settings) => super::party::settings(*settings),
        Entrants::Rulebook(teams) => super::rulebook::settings(teams.book(), teams.line_ups()),
    }
}

/// Which entrants' battles are approximate, if they come from a converted rulebook.
pub fn marks(field: &Field) -> Option<String> {
    let Entrants::Rulebook(teams) = field.entrants() else { return None };
    super::rulebook::marks(teams.book(), teams.line_ups())
}

/// The entrants and the matches so far, and any [`marks`]. Without odds, their columns are empty.
pub fn tables(tournament: &Tournament<impl Named>, odds: Option<&MatchOdds>, marks: Option<String>) -> Vec<Table> {
    let marks = marks.map(|marks| Table::new("How faithful the odds are", &[], [vec![marks]]));
    [entrants_table(tournament, odds), matches_table(tournament, odds)].into_iter().chain(marks).collect()
}

fn entrants_table(tournament: &Tournament<impl Named>, odds: Option<&MatchOdds>) -> Table {
    let (field, bracket) = (tournament.field(), tournament.bracket());
    let at_the_draw = odds.map(|odds| odds.chances_at_the_draw(tournament));
    let row = |entrant: usize| {
        let reached = bracket.spot_of(entrant).and_then(Spot::next).map(|next| round_name(next.depth()));
        vec![
            field.name(entrant).to_string(),
            (entrant + 1).to_string(),
            at_the_draw.as_ref().map(|chances| percent(chances[entrant])).unwrap_or_default(),
            reached.unwrap_or("Champion".to_owned()),
        ]
    };
    Table::new("Entrants", &["Name", "Seed", "Chance of the title", "Reached"], (0..field.count()).map(row))
}

fn matches_table(tournament: &Tournament<impl Named>, odds: Option<&MatchOdds>) -> Table {
    let row = |result: Match| {
        vec![
            round_name(result.spot.depth()),
            tournament.field().name(result.winner()).to_string(),
            tournament.field().name(result.loser()).to_string(),
            how(result),
            odds.map(|odds| percent(odds.of_result(result))).unwrap_or_default(),
            if odds.is_some_and(|odds| odds.is_upset(result)) { "yes" } else { "" }.to_owned(),
        ]
    };
    let headings = ["Round", "Winner", "Loser", "Won", "Winner's chance", "Upset"];
    Table::new(format!("Matches, from seed {}", tournament.seed()), &headings, tournament.matches().map(row))
}

/// Writes the draw, every match and the champion.
pub fn write_all(
    out: &mut dyn Write,
    tournament: &Tournament<impl Named>,
    odds: &MatchOdds,
    rules: &str,
) -> io::Result<()> {
    writeln!(out, "Seed {}. {rules}\n", tournament.seed())?;
    entrants_table(tournament, Some(odds)).write(out)?;
    writeln!(out, "{}.", method(odds))?;
    let matches: Vec<_> = tournament.matches().collect();
    for round in matches.chunk_by(|one, other| one.spot.depth() == other.spot.depth()) {
        writeln!(out, "\n{}", round_name(round[0].spot.depth()))?;
        round.iter().try_for_each(|&each| writeln!(out, "  {}", result(tournament, each, Some(odds))))?;
    }
    let champion = tournament.bracket().champion().map(|entrant| tournament.field().name(entrant));
    let Some((name, chance)) = champion.zip(champions_chance(tournament, odds)) else { return Ok(()) };
    writeln!(out, "\n{chance}\n{name} is the champion!")
}
