//! What stands out in a match-up under a rulebook, and what a win costs, in words.

use super::describe::label;
use crate::analysis::party::Culprit;
use crate::analysis::rulebook::{Number, Remark, Verdict};
use crate::report::chance::bare_percent;
use crate::report::listed;
use crate::rules::Side;
use crate::rules::rulebook::{MAX_HEALTH, Rulebook};

/// A number as the window names it: "health", "ATK", "Fire's cost in MP".
pub fn number_label(book: &Rulebook, number: Number) -> String {
    match number {
        Number::Stat(MAX_HEALTH) if !book.labels.contains_key("max_health") => "health".to_owned(),
        Number::Stat(stat) => label(book, &book.names.stats[stat]),
        Number::Cost { skill, pool } => {
            format!("{}'s cost in {}", &book.skill_names[skill], label(book, &book.names.pools[pool]))
        }
    }
}

/// "A win costs 71% of their health, 0.4 fallen and 2.6 × Potion." `None` if there were too few to tell.
pub fn win_cost(verdict: &Verdict) -> Option<String> {
    const WORTH_SAYING: f64 = 0.05;
    let (cost, matchup) = (verdict.findings.details.win_cost()?, &verdict.contest.0);
    let team = &matchup.teams[Side::First];
    let lost = (1.0 - cost.health_left / verdict.start_health).max(0.0);
    let fallen = team.members.len() as f64 - cost.standing;
    let items = cost.items.iter().filter(|(_, used)| *used >= WORTH_SAYING);
    let costs: Vec<_> = [format!("{:.0}% of health", 100.0 * lost)]
        .into_iter()
        .chain((fallen >= WORTH_SAYING).then(|| format!("{fallen:.1} fallen")))
        .chain(items.map(|&(item, used)| format!("{used:.1} × {}", &matchup.book.skill_names[item])))
        .collect();
    Some(format!("A win costs {}.", listed(&costs)))
}

/// A sentence for each of a verdict's remarks that is worth one.
pub fn remarks(verdict: &Verdict) -> Vec<String> {
    /// Chances nearer than this are within the noise of each other.
    const SAME: f64 = 0.04;
    let (matchup, odds) = (&verdict.contest.0, &verdict.findings.odds);
    let (skills, teams) = (&matchup.book.skill_names, super::team_names(matchup));
    let unused = |team: Side| {
        let name = |remark: &Remark| match *remark {
            Remark::NotWorthUsing { side, skill } if side == team => Some(skills[skill].to_owned()),
            _ => None,
        };
        verdict.remarks.iter().filter_map(name).collect::<Vec<_>>()
    };
    let sentence = |remark: &Remark| {
        Some(match *remark {
            Remark::Unhurt(slot) => {
                format!(
                    "{} cannot be hurt: no attack of {} does anything to it.",
                    matchup.member(slot).name,
                    teams[slot.side().other()]
                )
            }
            Remark::Deadly { victims, culprit, share } => {
                let cause = match culprit {
                    Culprit::Skill(skill) => &skills[skill],
                    Culprit::Status(status) => &matchup.book.names.statuses[status],
                    Culprit::Rule => "The end of the round",
                };
                let share = (100.0 * share).floor();
                format!("{cause} causes {share}% of the falls among {}.", teams[victims])
            }
            Remark::NotWorthUsing { side, skill } => match &unused(side)[..] {
                [only] => format!("{only} is not worth its turn: {} can do as well without it.", teams[side]),
                all @ [first, ..] if *first == skills[skill] => {
                    format!("{} are not worth their turns: {} can do as well without each.", listed(all), teams[side])
                }
                _ => return None,
            },
            Remark::AlwaysBest { slot, skill, share } => {
                let (who, share) = (&matchup.member(slot).name, (100.0 * share).floor());
                format!("{} is nearly always {who}'s best attack: it gets {share}% of them.", &skills[skill])
            }
            Remark::PlayedSimply { side, chance } => {
                let well = odds.series.chance(side);
                let both = format!("{}% played well, and {}% played simply", bare_percent(well), bare_percent(chance));
                match well.share() - chance.share() {
                    0.25.. => format!("Skill matters a lot to {}: {both}.", teams[side]),
                    SAME.. => format!("Skill matters to {}: {both}.", teams[side]),
                    _ if well.share() < SAME => return None,
                    gap if gap > -SAME => format!("Skill hardly matters to {}: {both}.", teams[side]),
                    _ => {
                        format!("Practice missed the best play for {}, so its chance is too low: {both}.", teams[side])
                    }
                }
            }
        })
    };
    verdict.remarks.iter().filter_map(sentence).collect()
}
