//! The odds of a dice fight in words.

use super::chance::{self, percent};
use super::count;
use crate::analysis::story::TurningPoint;
use crate::analysis::tune::{DuelStat, Goal, Suggestion, Sweep};
use crate::analysis::{Chance, Method, Odds};
use crate::rules::duel::Stats;
use crate::rules::{ROUND_LIMIT, Side, grouped};

/// A side's chance of winning.
pub fn win(odds: &Odds, side: Side) -> String {
    match odds.chance_of_win(side) {
        Chance::Sampled { .. } if odds.is_too_long_to_tell() => "?".to_owned(),
        chance => percent(chance),
    }
}

/// The other outcomes that can happen, with their chances.
pub fn other_outcomes(odds: &Odds) -> Vec<(&'static str, String)> {
    let stalemate = if odds.can_fall == [false; 2] { Chance::Certain } else { odds.chance(odds.stalemate) };
    let all = [
        ("Draw", odds.draw, odds.chance(odds.draw)),
        ("Stalemate", odds.stalemate, stalemate),
        ("Undecided", odds.undecided(), odds.chance(odds.undecided())),
    ];
    all.into_iter()
        .filter(|(_, share, _)| *share > 0.0)
        .map(|(name, _, chance): (_, _, Chance)| (name, percent(chance)))
        .collect()
}

/// The mean number of rounds: "3.6", "1,204", "43 million".
pub fn mean_rounds(odds: &Odds) -> String {
    let mean = odds.mean_rounds;
    let number = match mean {
        ..100.0 => format!("{mean:.1}"),
        ..1e6 => grouped(mean.round() as u64),
        ..1e9 => format!("{:.0} million", mean / 1e6),
        _ => format!("{mean:.1e}"),
    };
    if odds.undecided() > 0.0 { format!("over {number}") } else { number }
}

/// "exact", or "simulated, ±0.3".
pub fn method(odds: &Odds) -> String {
    match odds.method {
        Method::Exact => "exact".to_owned(),
        Method::Simulated { margin, .. } => format!("simulated, {}", chance::margin(margin)),
    }
}

/// How the odds were found, in a sentence.
pub fn method_in_full(odds: &Odds) -> String {
    match odds.method {
        Method::Exact => "These odds are exact.".to_owned(),
        Method::Simulated { battles, undecided, .. } if odds.is_too_long_to_tell() => format!(
            "Too long to tell: {} of {} simulated fights were still going after {} rounds.",
            percent(odds.chance(undecided)),
            grouped(battles),
            grouped(ROUND_LIMIT)
        ),
        Method::Simulated { battles, margin, seed, .. } => {
            format!(
                "Simulated: {} with seed {seed}, good to {} points at 95% confidence.",
                count(battles as usize, "fight", "fights"),
                chance::margin(margin)
            )
        }
    }
}

/// "CR 10 → 17, armor 2 → 3".
pub fn change(from: Stats, to: Stats) -> String {
    let changed = DuelStat::ALL.into_iter().filter(|stat| stat.of(from) != stat.of(to));
    let words: Vec<_> = changed.map(|stat| format!("{} {} → {}", stat.label(), stat.of(from), stat.of(to))).collect();
    if words.is_empty() { "no change".to_owned() } else { words.join(", ") }
}

/// The honest word on a stat that cannot reach the target by itself.
pub fn shortfall(goal: &Goal, sweep: &Sweep) -> Option<String> {
    let (stat, target) = (sweep.stat.label(), (goal.target * 1e4).round() / 100.0);
    let value = |it: &Suggestion| sweep.stat.of(it.stats);
    let chance = |it: &Suggestion| win(&it.odds, Side::First);
    let opening = format!("No {} gives {target}%", if sweep.stat == DuelStat::Dice { "number of dice" } else { stat });
    match (sweep.best.first(), &sweep.straddle) {
        (Some(best), _) if goal.is_reached_by(best) => None,
        (Some(_), Some([low, high])) => {
            Some(format!("{opening}: {} and {} give {} and {}.", value(low), value(high), chance(low), chance(high)))
        }
        (Some(best), None) => Some(format!("{opening}: the closest is {}, which gives {}.", value(best), chance(best))),
        (None, _) => Some(format!("With any {stat} that was tried, the duel is too long to tell.")),
    }
}

/// Who wins far more, or far less, than the rest: a sentence for each end that has any.
pub fn outliers(names: &[String], totals: &[Chance]) -> Vec<String> {
    const FAR: f64 = 0.3;
    const NAMED: usize = 6;
    let mut ranked: Vec<_> = names.iter().zip(totals).collect();
    ranked.sort_by(|one, other| (other.1.share() - 0.5).abs().total_cmp(&(one.1.share() - 0.5).abs()));
    let end = |(title, sign): (&str, f64)| {
        let far: Vec<_> = ranked
            .iter()
            .filter(|(_, total)| (total.share() - 0.5) * sign >= FAR)
            .map(|(name, total)| format!("{name} ({})", percent(**total)))
            .collect();
        let more = if far.len() > NAMED { format!(" and {} more", far.len() - NAMED) } else { String::new() };
        (!far.is_empty()).then(|| format!("{title}: {}{more}.", far[..far.len().min(NAMED)].join(", ")))
    };
    let lines: Vec<_> =
        [("Winning 80% or more", 1.0), ("Winning 20% or less", -1.0)].into_iter().filter_map(end).collect();
    if lines.is_empty() { vec!["No outliers: everyone wins between 20% and 80%.".to_owned()] } else { lines }
}

/// "Round 3 turned it: from 41.0% to 88.2%." Only a round that made the winner the favourite turned anything.
pub fn turning_point(turn: TurningPoint, last_round: usize) -> String {
    let [before, after] = turn.chances.map(Chance::share);
    if after - before < 0.01 {
        return "No round moved the odds by as much as 1 point.".to_owned();
    }
    let [first, last] = turn.rounds;
    let when = if first == last { format!("Round {last}") } else { format!("Rounds {first} to {last}") };
    let effect = if before < 0.5 && after > 0.5 { "turned it" } else { "did the most" };
    let end = if last == last_round { "the win".to_owned() } else { percent(turn.chances[1]) };
    format!("{when} {effect}: from {} to {end}.", percent(turn.chances[0]))
}
