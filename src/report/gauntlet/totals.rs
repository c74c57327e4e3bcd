//! What came of the computer's runs, for the terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::card;
use crate::analysis;
use crate::analysis::gauntlet::{Count, Series, Totals, adventure};
use crate::report::chance::margin;
use crate::report::{Table, count};
use crate::rules::gauntlet::adventure::StopKind;
use crate::rules::gauntlet::{FIGHTS, has_champion};

fn share(successes: u64, tries: u64) -> String {
    format!("{:.1}%", 100.0 * successes as f64 / tries.max(1) as f64)
}

fn counted(name: &str, it: &Count) -> Vec<String> {
    vec![name.to_owned(), it.tries.to_string(), it.successes.to_string(), share(it.successes, it.tries)]
}

fn write_headline(
    out: &mut dyn Write,
    series: Series,
    Count { tries: runs, successes: cleared }: Count,
) -> io::Result<()> {
    writeln!(out, "Seed {}. Difficulty: {}.", series.seed, series.difficulty.key())?;
    write!(out, "{} cleared {cleared} of {}", series.level.key(), count(runs as usize, "run", "runs"))?;
    // With none or all cleared, a share and its margin would only blur the count.
    if (1..runs).contains(&cleared) {
        write!(out, ": {} {}", share(cleared, runs), margin(analysis::margin(cleared, runs)))?;
    }
    writeln!(out, ".")
}

pub fn write_classic(out: &mut dyn Write, series: Series, totals: &Totals) -> io::Result<()> {
    write_headline(out, series, totals.runs)?;
    let fight_row = |fight: usize| {
        let name = format!("{}{}", fight + 1, if has_champion(fight) { " (champion)" } else { "" });
        let lost = totals.lost_at[fight];
        vec![name, lost.to_string(), share(lost, totals.runs.tries - totals.runs.successes)]
    };
    let companies = totals.companies.iter().map(|(name, it)| counted(name, it));
    let rewards = totals.rewards.iter().map(|(&kind, it)| counted(card::kind(kind), it));
    let tables = [
        Table::new("\nWhere the runs were lost", &["Fight", "Runs", "Share"], (0..FIGHTS).map(fight_row)),
        Table::new("\nStarting companies", &["Name", "Runs", "Cleared", "Share"], companies),
        Table::new("\nRewards", &["Kind", "Offered", "Taken", "Share"], rewards),
    ];
    tables.iter().try_for_each(|table| table.write(out))
}

pub fn write_adventure(
    out: &mut dyn Write,
    series: Series,
    edition: u32,
    totals: &adventure::Totals,
) -> io::Result<()> {
    write!(out, "The Adventure, edition {edition}. ")?;
    write_headline(out, series, totals.runs)?;
    for (it, what) in [
        (totals.better_rounds, "rounds, its orders were clearly better than normal's"),
        (totals.shared_fights, "fights of cleared runs, the next cleared run met the same band"),
    ] {
        if it.tries > 0 {
            writeln!(out, "In {} of {} {what}.", share(it.successes, it.tries), it.tries)?;
        }
    }
    let fights = |name: String, it: &adventure::BandTotals| {
        let mean = |total: f64| format!("{:.1}", total / it.fights.tries.max(1) as f64);
        vec![
            name,
            it.fights.tries.to_string(),
            it.fights.successes.to_string(),
            mean(it.rounds as f64),
            mean(it.wounds as f64),
        ]
    };
    let kinds = [(StopKind::Fight, "Ordinary"), (StopKind::Elite, "Elite"), (StopKind::Boss, "Boss")];
    let kinds = kinds.map(|(kind, name)| fights(name.to_owned(), &totals.of_kind(kind)));
    let bands = totals.bands.iter().map(|((act, _, name), it)| fights(format!("{} {name}", act + 1), it));
    let table = |title, headings: [&str; 3], counts: &BTreeMap<String, Count>| {
        Table::new(title, &[&headings[..], &["Share"]].concat(), counts.iter().map(|(name, it)| counted(name, it)))
    };
    let tables = [
        table("\nHeroes", ["Name", "Runs", "Cleared"], &totals.heroes),
        Table::new("\nFights", &["Kind", "Fought", "Lost", "Rounds", "Wounds"], kinds),
        Table::new("\nBands, by act", &["Name", "Fought", "Lost", "Rounds", "Wounds"], bands),
        table("\nSkills to learn, outside shops", ["Name", "Offered", "Taken"], &totals.skills),
        table("\nRelics, outside shops", ["Name", "Offered", "Taken"], &totals.relics),
        table("\nSkills and potions in battle", ["Name", "Fights", "Used in"], &totals.uses),
    ];
    tables.iter().try_for_each(|table| table.write(out))
}
