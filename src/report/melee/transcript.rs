//! A whole duel or melee as plain text.

use std::io::{self, Write};

use super::names::Names;
use super::round::{cr_changes, dice, plus, round_lines, round_title};
use super::verdict::{stalemate_reason, verdict};
use crate::rules::melee::{Adds, Encounter, Melee, Stats};
use crate::rules::{Outcome, Side};

/// "CR 10, armor 2, 5 dice".
fn described(stats: Stats) -> String {
    match stats.adds {
        Adds::Plain => format!("CR {}, armor {}, {}", stats.cr, stats.armor, dice(stats)),
        Adds::Fixed(adds) => format!("CR {}, armor {}, {} {}", stats.cr, stats.armor, dice(stats), plus(adds.get())),
        Adds::Monster => format!("monster rating {}, armor {}, {}", stats.cr, stats.armor, dice(stats)),
    }
}

fn write_line_up(out: &mut dyn Write, encounter: &Encounter, names: &Names) -> io::Result<()> {
    let side = |side: Side, fight: usize| -> Vec<String> {
        let fighters = encounter.groups()[Encounter::group_of(side, fight)].iter().zip(names.on(side, fight));
        fighters.map(|(fighter, name)| format!("{name} ({})", described(fighter.stats))).collect()
    };
    if encounter.as_pair().is_some() {
        return writeln!(out, "{} against {}", side(Side::First, 0)[0], side(Side::Second, 0)[0]);
    }
    writeln!(out, "The party\n  {}", side(Side::First, 0).join("\n  "))?;
    for fight in 0..names.fights() {
        let title = if names.fights() == 1 { "Against".to_owned() } else { format!("Fight {}", fight + 1) };
        writeln!(out, "{title}\n  {}", side(Side::Second, fight).join("\n  "))?;
    }
    Ok(())
}

/// Writes the line-up and the first `shown` rounds.
pub fn write_rounds(out: &mut dyn Write, melee: &Melee, shown: usize) -> io::Result<()> {
    let names = Names::of(&melee.encounter);
    write_line_up(out, &melee.encounter, &names)?;
    writeln!(out, "House rules: {}", melee.encounter.rules)?;
    if let Some(seed) = melee.seed {
        writeln!(out, "Seed: {seed}")?;
    }
    let write_changes = |out: &mut dyn Write, rounds| {
        cr_changes(melee, rounds, &names).iter().try_for_each(|change| writeln!(out, "\n{change}"))
    };
    write_changes(out, 0)?;
    for (round, number) in melee.rounds.iter().take(shown).zip(1..) {
        writeln!(out, "\n{}\n  {}", round_title(round, &names), round_lines(round, &names).join("\n  "))?;
        write_changes(out, number)?;
    }
    Ok(())
}

/// Writes the rounds, both sides' CR histories and the verdict.
pub fn write_all(out: &mut dyn Write, melee: &Melee) -> io::Result<()> {
    let names = Names::of(&melee.encounter);
    write_rounds(out, melee, melee.rounds.len())?;
    if !melee.rounds.is_empty() {
        for side in Side::BOTH {
            write_history(out, melee, side, &names.sides()[side])?;
        }
    }
    writeln!(out)?;
    if melee.outcome == Outcome::Stalemate {
        writeln!(out, "{}", stalemate_reason(&melee.end(), &names))?;
    }
    writeln!(out, "{}", verdict(melee))
}

/// One row of asterisks a round, on a scale that both sides share.
fn write_history(out: &mut dyn Write, melee: &Melee, side: Side, name: &str) -> io::Result<()> {
    const WIDEST_ROW: u32 = 60;
    let per_star = melee.highest_total_cr().div_ceil(WIDEST_ROW).max(1);
    let scale = if per_star > 1 { format!(" (one asterisk is up to {per_star} CR)") } else { String::new() };
    writeln!(out, "\nCR history of {name}{scale}\n  Round    CR")?;
    for round in 0..=melee.rounds.len() {
        let cr = melee.state_after(round).sides[side].total_cr();
        let row = format!("  {round:>5} {cr:>5}  {}", "*".repeat(cr.div_ceil(per_star) as usize));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
