//! A duel in words.

use std::io::{self, Write};

use super::{Line, Tone, Verdict, count, rounds, side_names};
use crate::rules::duel::{Duel, DuelState, Fighter, HouseRule, Round, RuleEffect};
use crate::rules::{Die, Outcome, ROUND_LIMIT, Side, Stat};

/// The fighters' names, told apart if they are the same.
pub fn names(fighters: &[Fighter; 2]) -> [String; 2] {
    side_names(fighters.each_ref().map(|fighter| fighter.name.as_str()))
}

/// What people call a house rule.
pub fn rule_title(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::Fatigue => "Fatigue",
        HouseRule::Critical => "Critical hits",
        HouseRule::MinDamage => "Minimum damage",
        HouseRule::ArmorWear => "Armor wear",
        HouseRule::Rage => "Rage",
    }
}

/// A house rule in one line.
pub fn rule_summary(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::Fatigue => "From the fifth bloodless round in a row, both armors are halved each round.",
        HouseRule::Critical => "Every 6 rolled takes 1 CR from the opponent, ignoring armor.",
        HouseRule::MinDamage => "The loser of a round always takes at least 1 damage.",
        HouseRule::ArmorWear => "The loser of a round loses 1 armor, hurt or not.",
        HouseRule::Rage => "After every third round both fighters gain one attack die.",
    }
}

/// "(2 5 3) + 5 = 15": every die, the bonus and the attack.
pub fn attack(round: &Round, side: Side) -> String {
    let digit = |die: &Die| char::from(b'0' + die.get() as u8);
    let dice: String = round.rolls[side].iter().flat_map(|die| [' ', digit(die)]).skip(1).collect();
    format!("({dice}) + {} = {}", round.before.fighters[side].bonus(), round.attacks[side])
}

/// Everything that follows from the two attacks.
pub fn consequences(round: &Round, names: &[String; 2]) -> Vec<Line> {
    let mut lines = match round.loser {
        None if round.hits == [0, 0] => vec![Tone::Plain.line("Equal attacks: nobody is hurt.")],
        None => vec![Tone::Plain.line("Equal attacks: nobody loses the round.")],
        Some(loser) => {
            let Round { damage, absorbed, .. } = round;
            vec![
                Tone::Plain.line(format!("{} loses the round: damage {damage}.", names[loser])),
                Tone::Plain.line(format!("Armor absorbs {absorbed}, real damage {}.", damage - absorbed)),
            ]
        }
    };
    for &effect in &round.effects {
        lines.push(Tone::Rule.line(format!("{}: {}.", rule_title(effect.rule()), rule_effect(effect, round, names))));
    }
    let [first, second] = Side::BOTH.map(|side| {
        let (before, after) = (round.before.fighters[side].cr, round.after.fighters[side].cr);
        if before == after {
            format!("{} {after}", names[side])
        } else {
            format!("{} {before} to {after}", names[side])
        }
    });
    lines.push(Tone::Detail.line(format!("CR: {first}, {second}.")));
    lines
}

/// A whole round as plain text.
pub fn round_lines(round: &Round, names: &[String; 2]) -> Vec<String> {
    let attacks = Side::BOTH.map(|side| format!("{}: {}", names[side], attack(round, side)));
    attacks.into_iter().chain(consequences(round, names).into_iter().map(|line| line.text)).collect()
}

fn rule_effect(effect: RuleEffect, round: &Round, names: &[String; 2]) -> String {
    let [first, second] = round.after.fighters;
    match effect {
        RuleEffect::MinDamage { loser } => format!("{} takes 1 anyway", names[loser]),
        RuleEffect::Critical { by, sixes } => {
            format!(
                "{} rolls {}, so {} takes {sixes}",
                names[by],
                count(sixes as usize, "six", "sixes"),
                names[by.other()]
            )
        }
        RuleEffect::ArmorWear { loser, to } => format!("{} drops from armor {} to {to}", names[loser], to + 1),
        RuleEffect::Fatigue { from } => format!(
            "after {} bloodless rounds armor is halved, {} {} to {}, {} {} to {}",
            round.after.bloodless, names[0], from[0], first.armor, names[1], from[1], second.armor
        ),
        RuleEffect::Rage => format!("{} now rolls {} dice, {} {}", names[0], first.dice, names[1], second.dice),
    }
}

/// Why nobody can be hurt, with the numbers.
pub fn stalemate_reason(state: &DuelState, names: &[String; 2]) -> String {
    let [first, second] = Side::BOTH.map(|side| {
        let armor = state.fighters[side.other()].armor;
        format!("{} deals at most {} against armor {armor}", names[side], state.best_damage(side))
    });
    format!("Neither can ever hurt the other: {first}, and {second}.")
}

/// How the duel ended.
pub fn verdict(duel: &Duel) -> Verdict {
    let names = names(&duel.fighters);
    let length = rounds(duel.rounds.len());
    let end = duel.state_after(duel.rounds.len());
    let win = |side: Side| {
        (format!("{} wins", names[side]), format!("after {length}, with {} CR left.", end.fighters[side].cr))
    };
    let (headline, detail) = match duel.outcome {
        Outcome::First => win(Side::First),
        Outcome::Second => win(Side::Second),
        Outcome::Draw => ("A draw".into(), format!("after {length}: both fall together.")),
        Outcome::Stalemate => ("Stalemate".into(), format!("after {length}: neither can hurt the other.")),
        Outcome::Undecided if end.rounds >= ROUND_LIMIT => {
            ("Undecided".into(), format!("after {length}, the safety stop."))
        }
        Outcome::Undecided => ("Undecided".into(), format!("after {length}: the dice ran out.")),
    };
    Verdict { headline, detail }
}

/// A warning about typed-in dice that the duel did not use.
pub fn leftover_dice(duel: &Duel, left: usize) -> Option<String> {
    let end = duel.state_after(duel.rounds.len());
    let reason = if end.outcome().is_some() {
        "the duel was over".to_owned()
    } else {
        format!("round {} needs {}", end.rounds + 1, end.fighters.iter().map(|fighter| fighter.dice.get()).sum::<u32>())
    };
    (left > 0).then(|| format!("{} left over and not used: {reason}.", count(left, "die was", "dice were")))
}

/// Writes the line-up and the first `shown` rounds.
pub fn write_rounds(out: &mut dyn Write, duel: &Duel, shown: usize) -> io::Result<()> {
    let names = names(&duel.fighters);
    let [first, second] = Side::BOTH.map(|side| {
        let stats = duel.fighters[side].stats;
        format!(
            "{} (CR {}, armor {}, {})",
            names[side],
            stats.cr,
            stats.armor,
            count(stats.dice.get() as usize, "die", "dice")
        )
    });
    writeln!(out, "{first} against {second}\nHouse rules: {}", duel.rules)?;
    if let Some(seed) = duel.seed {
        writeln!(out, "Seed: {seed}")?;
    }
    for round in duel.rounds.iter().take(shown) {
        writeln!(out, "\nRound {}\n  {}", round.after.rounds, round_lines(round, &names).join("\n  "))?;
    }
    Ok(())
}

/// Writes the whole duel: its rounds, both CR histories and the verdict.
pub fn write_all(out: &mut dyn Write, duel: &Duel) -> io::Result<()> {
    let names = names(&duel.fighters);
    write_rounds(out, duel, duel.rounds.len())?;
    if !duel.rounds.is_empty() {
        for side in Side::BOTH {
            write_history(out, duel, side, &names[side])?;
        }
    }
    writeln!(out)?;
    if duel.outcome == Outcome::Stalemate {
        writeln!(out, "{}", stalemate_reason(&duel.state_after(duel.rounds.len()), &names))?;
    }
    writeln!(out, "{}", verdict(duel))
}

/// One row of asterisks a round, on a scale that both fighters share.
fn write_history(out: &mut dyn Write, duel: &Duel, side: Side, name: &str) -> io::Result<()> {
    const WIDEST_ROW: u32 = 60;
    let [first, second] = duel.fighters.each_ref().map(|fighter| fighter.stats.cr.get());
    let per_star = first.max(second).div_ceil(WIDEST_ROW).max(1);
    let scale = if per_star > 1 { format!(" (one asterisk is up to {per_star} CR)") } else { String::new() };
    writeln!(out, "\nCR history of {name}{scale}\n  Round    CR")?;
    for round in 0..=duel.rounds.len() {
        let cr = duel.state_after(round).fighters[side].cr.get();
        let row = format!("  {round:>5} {cr:>5}  {}", "*".repeat(cr.div_ceil(per_star) as usize));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
