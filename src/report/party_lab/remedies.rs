//! Changes to a team, and the chances that they give.

use super::{accuracy, name_in};
use crate::analysis::Chance;
use crate::analysis::party::{Adjustment, Change, PartyOdds, TeamStat};
use crate::report::Table;
use crate::report::chance::percent;
use crate::rules::Side;
use crate::rules::party::Team;

/// A stat as it is typed: "142", "12.5%".
pub fn value(stat: TeamStat, value: u32) -> String {
    format!("{}{}", f64::from(value) / f64::from(stat.point()), if stat.is_percentage() { "%" } else { "" })
}

/// "Everyone's damage +20%", or "Tome: speed 1 to 7, health 156 to 170".
pub fn adjustments(adjustments: &[Adjustment], before: &Team, after: &Team) -> String {
    let mut text = String::new();
    let mut last_subject = None;
    for &Adjustment { tunable, amount } in adjustments {
        let (stat, is_same_subject) = (tunable.stat, last_subject == Some(tunable.character));
        let change = match tunable.character {
            None => {
                let unit = if tunable.is_proportional() {
                    "%"
                } else if stat.is_percentage() {
                    " points"
                } else {
                    ""
                };
                format!("{} {}{}{unit}", stat.label(), if amount < 0 { '−' } else { '+' }, amount.abs())
            }
            Some(index) => {
                let [from, to] = [before, after].map(|team| value(stat, stat.of(&team.characters[index])));
                format!("{} {from} to {to}", stat.label())
            }
        };
        let spared = || {
            before
                .characters
                .iter()
                .zip(after.characters.iter())
                .filter(|(old, new)| old == new)
                .map(|(old, _)| old.name.as_str())
                .collect::<Vec<_>>()
        };
        let subject = match tunable.character {
            _ if is_same_subject => String::new(),
            Some(index) => format!("{}: ", name_in(before, index)),
            None if spared().is_empty() => "Everyone's ".to_owned(),
            None => format!("All but {}: ", spared().join(" and ")),
        };
        let joint = if is_same_subject {
            ", "
        } else if text.is_empty() {
            ""
        } else {
            ". "
        };
        text += &format!("{joint}{subject}{change}");
        last_subject = Some(tunable.character);
    }
    if text.is_empty() { "No change".to_owned() } else { text }
}

/// A change, with a warning if it leaves many battles unwon.
pub fn with_warning(change: String, odds: &PartyOdds) -> String {
    let series = odds.series;
    match series.unwon() {
        ..0.02 => change,
        _ => format!(
            "{change} (nobody wins {})",
            percent(Chance::counted(series.draw + series.undecided, series.battles))
        ),
    }
}

/// "Cairn: Landslide 39 to 46, Dust Cloud 30 to 35. Tome: …"
pub fn every_number(before: &Team, after: &Team) -> String {
    let of_character = |changes: &[Change]| {
        let character = &before.characters[changes[0].character];
        let of_number = |change: &Change| {
            let name = change
                .attack
                .map_or(change.field.replace('_', " "), |attack| character.attacks[attack].name.to_string());
            format!("{name} {} to {}", change.from, change.to)
        };
        format!(
            "{}: {}.",
            name_in(before, changes[0].character),
            changes.iter().map(of_number).collect::<Vec<_>>().join(", ")
        )
    };
    Change::between(before, after)
        .chunk_by(|one, other| one.character == other.character)
        .map(of_character)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Some changes to either side, each in words, with the chance that it gives.
pub fn offers_table(
    teams: &[String; 2],
    side: Side,
    target: f64,
    offers: impl Iterator<Item = (String, PartyOdds)>,
) -> Table {
    let row = |(change, odds): (String, PartyOdds)| {
        vec![
            with_warning(change, &odds),
            percent(odds.series.chance(Side::First)),
            accuracy(odds.series.margin(), odds.range),
        ]
    };
    let ([first, second], target) = (teams, (target * 1e4).round() / 100.0);
    let title = match side {
        Side::First => format!("Changes to {first} for {target}% against {second}, a draw counting as half"),
        Side::Second => format!("Changes to {second} that give {first} {target}%, a draw counting as half"),
    };
    Table::new(title, &["Change", &format!("{first}'s chance"), "Margin"], offers.map(row))
}
