//! A party battle in words.

use std::io::{self, Write};

use super::chance::percent;
use super::{Line, Tone, Verdict, count, rounds, side_names};
use crate::analysis::Chance;
use crate::analysis::party::Stall;
use crate::rules::party::{
    Battle, BattleSettings, Blow, Character, DamageSettings, Effectiveness, Event, Landing, Slot, Tally, Team, Turn,
};
use crate::rules::{Outcome, Percent, Side, Stat};

/// The teams' names, told apart if they are the same.
pub fn team_names(teams: &[Team; 2]) -> [String; 2] {
    side_names(teams.each_ref().map(|team| team.name.as_str()))
}

/// Every character's name. Namesakes get their side's number, and a letter if they share a side too.
pub fn names(teams: &[Team; 2]) -> [Vec<String>; 2] {
    told_apart(&teams.each_ref().map(|team| team.characters.iter().map(|it| it.name.as_str()).collect()))
}

/// [`names`], for each side's names in line-up order.
pub fn told_apart(names: &[Vec<&str>; 2]) -> [Vec<String>; 2] {
    Side::BOTH.map(|side| {
        let label = |(&name, index): (&&str, usize)| {
            let namesakes =
                |others: &[&str]| others.iter().filter(|other| other.to_lowercase() == name.to_lowercase()).count();
            if namesakes(&names[side]) > 1 {
                format!("{name} ({}{})", side.number(), char::from(b'a' + namesakes(&names[side][..index]) as u8))
            } else if namesakes(&names[side.other()]) > 0 {
                format!("{name} ({})", side.number())
            } else {
                name.to_owned()
            }
        };
        names[side].iter().zip(0..).map(label).collect()
    })
}

/// Why a fight cannot be fought to an end.
pub fn stall(stall: Stall) -> &'static str {
    match stall {
        Stall::NoDamage => "Neither can hurt the other.",
        Stall::Healing => "Healing outpaces damage.",
        Stall::TooSlow => "Damage is too low to end it before the round limit.",
    }
}

/// "Effective +20%", and so on.
pub fn effectiveness(blow: Blow) -> String {
    match blow.effectiveness {
        Effectiveness::Effective => format!("Effective +{}%", blow.settings.advantage),
        Effectiveness::Neutral => "Neutral".to_owned(),
        Effectiveness::Ineffective => format!("Ineffective −{}%", blow.settings.disadvantage),
    }
}

/// "Exhaustion: from round 31", and the numbers of the damage formula if they are not the usual ones.
pub fn settings(BattleSettings { exhaustion, damage }: BattleSettings) -> String {
    let exhaustion = format!("Exhaustion: {}{exhaustion}", if exhaustion.0.is_some() { "from round " } else { "" });
    if damage == DamageSettings::default() { exhaustion } else { format!("{exhaustion}. {}", damage_settings(damage)) }
}

/// "Types +20% and −20%, crits ×2, least damage 0".
pub fn damage_settings(settings: DamageSettings) -> String {
    let DamageSettings { advantage, disadvantage, crit_multiplier, least_damage } = settings;
    format!("Types +{advantage}% and −{disadvantage}%, crits ×{crit_multiplier}, least damage {least_damage}")
}

/// ", armor 3, starts at 50", as far as either applies.
pub fn extras(character: &Character) -> String {
    let armor = (character.armor.get() > 0).then(|| format!(", armor {}", character.armor));
    armor.into_iter().chain(character.start_health.map(|start| format!(", starts at {start}"))).collect()
}

/// "Hit", "Critical hit" or "Dodged".
pub fn landing(landing: Landing) -> &'static str {
    match landing {
        Landing::Hit => "Hit",
        Landing::Critical => "Critical hit",
        Landing::Dodged => "Dodged",
    }
}

/// The chance of a landing: "67.5%".
pub fn chance(blow: Blow, landing: Landing) -> String {
    percent(Chance::exactly(blow.chance(landing), Blow::CHANCE_PARTS))
}

/// `parts` ÷ `whole`, a power of ten, with every decimal.
fn decimal(parts: u64, whole: u64) -> String {
    let in_full = format!("{}.{:0width$}", parts / whole, parts % whole, width = whole.ilog10() as usize);
    in_full.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// What is multiplied to give the blow: "30 × 1.2 × 2 × (1 − 10%)".
fn factors(blow: Blow, landing: Landing) -> String {
    let luck = match landing {
        Landing::Hit => String::new(),
        Landing::Critical => format!(" × {}", blow.settings.crit_multiplier),
        Landing::Dodged => " × 0".to_owned(),
    };
    let type_factor = decimal(blow.settings.type_factor(blow.effectiveness).into(), Percent::WHOLE.into());
    format!("{} × {type_factor}{luck} × (1 − {})", blow.base, blow.mitigation)
}

/// A sum to be worked out: "Hit: 30 × 1.2 × (1 − 10%) − 4 armor = ?".
pub fn question(blow: Blow, landing: Landing) -> String {
    let has_armor = blow.armor.get() > 0 && landing != Landing::Dodged;
    let armor = if has_armor { format!(" − {} armor", blow.armor) } else { String::new() };
    format!("{}: {}{armor} = ?", self::landing(landing), factors(blow, landing))
}

/// The formula with its numbers: "30 × 1.2 × 2 × (1 − 10%) = 64.8, rounded to 65, less 4 armor = 61".
pub fn formula(blow: Blow, landing: Landing) -> String {
    let exact = blow.exact(landing);
    let mut text = format!("{} = {}", factors(blow, landing), decimal(exact, Blow::DAMAGE_PARTS));
    if !exact.is_multiple_of(Blow::DAMAGE_PARTS) {
        text += &format!(", rounded to {}", blow.rounded(landing));
    }
    if blow.armor.get() > 0 && landing != Landing::Dodged {
        text += &format!(", less {} armor = {}", blow.armor, blow.after_armor(landing));
    }
    if blow.damage(landing) > blow.after_armor(landing) {
        text += &format!(", raised to {}", blow.damage(landing));
    }
    text
}

/// What happened in one turn.
pub fn turn(battle: &Battle, turn: &Turn, names: &[Vec<String>; 2]) -> Vec<Line> {
    let health = |slot: Slot| format!("{} {} to {}", names[slot], turn.before.health[slot], turn.after.health[slot]);
    let mut lines = Vec::new();
    if let Event::Attack { actor, aimed_at, target, .. } | Event::Heal { actor, aimed_at, target, .. } = turn.event
        && aimed_at != target
    {
        lines.push(Tone::Rule.line(format!(
            "Retargeted: {} has fallen, so {} turns to {}.",
            names[aimed_at], names[actor], names[target]
        )));
    }
    let everyone = || Side::BOTH.into_iter().flat_map(|side| turn.before.living(side));
    match turn.event {
        Event::Attack { actor, attack, target, blow, landing, .. } => {
            let attack = &battle.character(actor).attacks[attack].name;
            let notes: Vec<_> = [
                (blow.effectiveness == Effectiveness::Effective).then_some("effective"),
                (blow.effectiveness == Effectiveness::Ineffective).then_some("ineffective"),
                (landing == Landing::Critical).then_some("critical"),
            ]
            .into_iter()
            .flatten()
            .collect();
            let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
            let (who, whom, sum) = (&names[actor], &names[target], formula(blow, landing));
            let (headline, working) = match landing {
                Landing::Dodged => (format!("{who} uses {attack} on {whom}, who dodges."), format!("{sum}.")),
                _ => (
                    format!("{who} hits {whom} with {attack} for {}{notes}.", blow.damage(landing)),
                    format!("{sum}. {}.", health(target)),
                ),
            };
            lines.extend([Tone::Side(actor.side).line(headline), Tone::Detail.line(working)]);
        }
        Event::Heal { actor, target, amount, .. } => {
            let capped = if amount < battle.character(actor).healing.get() { ", stopping at max health" } else { "" };
            lines.push(
                Tone::Side(actor.side).line(format!("{} heals {} for {amount}{capped}.", names[actor], names[target])),
            );
            lines.push(Tone::Detail.line(format!("{}.", health(target))));
        }
        Event::Lost { actor } => {
            lines.push(Tone::Detail.line(format!("{} has fallen and loses the action.", names[actor])))
        }
        Event::Exhaustion { percent } => {
            lines.push(Tone::Rule.line(format!("Exhaustion: everyone loses {percent}% of max health, rounded up.")));
            lines.push(Tone::Detail.line(format!("{}.", everyone().map(health).collect::<Vec<_>>().join(", "))));
        }
    }
    lines.extend(
        everyone()
            .filter(|&slot| turn.knocks_out(slot))
            .map(|slot| Tone::Plain.line(format!("{} is knocked out.", names[slot]))),
    );
    lines
}

/// How the battle ended.
pub fn verdict(battle: &Battle) -> Verdict {
    let length = rounds(battle.rounds.len());
    let (headline, detail) = match battle.outcome.winner() {
        Some(side) => {
            let standing = count(battle.state().living(side).count(), "character", "characters");
            (format!("{} wins", team_names(&battle.teams)[side]), format!("after {length}, with {standing} standing."))
        }
        None if battle.outcome == Outcome::Draw => {
            ("A draw".into(), format!("after {length}: both sides fall together."))
        }
        None if battle.state().outcome().is_some() => ("Undecided".into(), format!("after {length}, the safety stop.")),
        None => ("Undecided".into(), format!("after {length}: the record stops here.")),
    };
    Verdict { headline, detail }
}

/// The headings of [`tally`]. The expected numbers are in brackets.
pub const TALLY_HEADINGS: [&str; 5] = ["Dealt", "Taken", "Healed", "Crits", "Dodges"];

/// A character's totals.
pub fn tally(tally: &Tally) -> [String; 5] {
    [
        tally.dealt.to_string(),
        tally.taken.to_string(),
        tally.healed.to_string(),
        format!("{} ({:.1})", tally.crits, tally.expected_crits),
        format!("{} ({:.1})", tally.dodges, tally.expected_dodges),
    ]
}

/// Writes the line-ups and the first `shown` turns.
pub fn write_turns(out: &mut dyn Write, battle: &Battle, shown: usize) -> io::Result<()> {
    let (names, teams) = (names(&battle.teams), team_names(&battle.teams));
    writeln!(out, "{} against {}", teams[0], teams[1])?;
    for side in Side::BOTH {
        let describe = |(name, it): (&String, &Character)| {
            format!("{name} ({}, {}{})", it.element.label(), it.max_health, extras(it))
        };
        let members: Vec<_> = names[side].iter().zip(battle.teams[side].characters.iter()).map(describe).collect();
        writeln!(out, "  {}: {}", teams[side], members.join(", "))?;
    }
    writeln!(out, "{}", settings(battle.settings))?;
    if let Some(seed) = battle.seed {
        writeln!(out, "Seed: {seed}")?;
    }
    for (index, happened) in battle.rounds.iter().flat_map(|round| round.turns.iter().enumerate()).take(shown) {
        if index == 0 {
            writeln!(out, "\nRound {}", happened.before.rounds + 1)?;
        }
        for (index, line) in turn(battle, happened, &names).iter().enumerate() {
            writeln!(out, "  {}{}", if index > 0 && line.tone == Tone::Detail { "  " } else { "" }, line.text)?;
        }
    }
    Ok(())
}

/// Writes the whole battle: its turns, each character's totals and the verdict.
pub fn write_all(out: &mut dyn Write, battle: &Battle) -> io::Result<()> {
    write_turns(out, battle, usize::MAX)?;
    let (names, tallies) = (names(&battle.teams), battle.tallies());
    let row = |name: &str, cells: [String; 5]| [name.to_owned()].into_iter().chain(cells).collect();
    let heading = row("(expected in brackets)", TALLY_HEADINGS.map(str::to_owned));
    let rows = battle.matchup().slots().map(|slot| row(&names[slot], tally(&tallies[slot])));
    writeln!(out)?;
    super::write_table(out, &[heading].into_iter().chain(rows).collect::<Vec<_>>())?;
    writeln!(out, "\n{}", verdict(battle))?;
    let total = |part: fn(&Tally) -> u64| tallies.iter().flatten().map(part).sum();
    let reason = Stall::of(total(|it| it.dealt), total(|it| it.healed), battle.outcome == Outcome::Undecided);
    reason.filter(|_| battle.state().outcome().is_some()).map_or(Ok(()), |reason| writeln!(out, "{}", stall(reason)))
}
