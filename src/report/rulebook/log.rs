//! The log of a battle under a rulebook.

use std::io::{self, Write};

use super::{names, number, team_names, title};
use crate::analysis::party::Stall;
use crate::report::{Line, Tone, Verdict, count, party, rounds, write_table};
use crate::rules::rulebook::{
    Battle, Cause, Does, Event, HEALTH, Happening, Matchup, PackedSlot, PerSlot, Reaction, Refusal, Roll, Unusable,
};
use crate::rules::{Outcome, Side};

pub struct Log<'a> {
    matchup: &'a Matchup,
    names: [Vec<String>; 2],
}

impl<'a> Log<'a> {
    pub fn new(matchup: &'a Matchup) -> Self {
        Self { matchup, names: names(matchup) }
    }

    pub fn lines(&self, Happening { event, steps }: &Happening) -> Vec<Line> {
        let (matchup, names) = (self.matchup, &self.names);
        vec![match *event {
            Event::Uses { actor, skill, is_forced } => {
                let verb = if is_forced { "is made to use" } else { "uses" };
                Tone::Side(actor.side()).line(format!("{} {verb} {}.", names[actor], matchup.move_name(actor, skill)))
            }
            Event::Lost { actor, skill, why } => Tone::Side(actor.side()).line(self.lost(actor, skill, why)),
            Event::Skips { actor } => Tone::Side(actor.side()).line(format!("{} cannot act.", names[actor])),
            Event::Retargeted { aimed_at, target } => {
                Tone::Rule.line(format!("{} is no longer a target, so it goes to {}.", names[aimed_at], names[target]))
            }
            Event::NoTarget => Tone::Rule.line("There is nobody to use it on."),
            Event::Reaction { kind, by, target } => Tone::Rule.line(match kind {
                Reaction::Counter => format!("{} counters with {}.", names[by], matchup.move_name(by, 0)),
                Reaction::Reflect => format!("{} reflects it.", names[by]),
                Reaction::Cover => format!("{} covers {}.", names[by], names[target]),
            }),
            Event::Strike { actor, skill, target, roll } => return self.strike(actor, skill, target, roll, steps),
            Event::Pool { who, pool, from, to, cause } => {
                let pool = self.matchup.book.pool_label(pool);
                Tone::Detail.line(format!(
                    "{}'s {pool} goes from {from} to {to}{}.",
                    names[who],
                    self.pool_cause(cause)
                ))
            }
            Event::Status { who, status, to: 0.0, cause, .. } => Tone::Rule.line(format!(
                "{} loses {}{}.",
                names[who],
                matchup.status_name(status),
                self.status_cause(cause)
            )),
            Event::Status { who, status, from, to, count, cause } => {
                Tone::Rule.line(self.gain(who, status, [from, to], count, cause))
            }
            Event::Refused { who, status, why } => {
                let why = match why {
                    Refusal::Chance => "its chance failed",
                    Refusal::Immune => "it is immune",
                    Refusal::Controlled => "it cannot take a stance while it is controlled",
                    Refusal::JustEnded => "this strike has just ended it",
                };
                Tone::Rule.line(format!("{} does not gain {}: {why}.", names[who], matchup.status_name(status)))
            }
            Event::Falls { who } => Tone::Plain.line(format!("{} falls.", names[who])),
            Event::Rises { who } => Tone::Plain.line(format!("{} rises.", names[who])),
            Event::Moves { who, is_in } => {
                Tone::Plain.line(format!("{} {} the battle.", names[who], if is_in { "enters" } else { "leaves" }))
            }
            Event::Triggered { side, event } => Tone::Side(side).line(team_event(matchup, side, event) + "."),
            Event::Fires { holder, status } => {
                Tone::Rule.line(format!("{}'s {} takes effect.", names[holder], matchup.status_name(status)))
            }
            Event::Variable { variable, to } => {
                Tone::Rule.line(format!("{} is now {}.", &matchup.book.names.variables[variable], number(to)))
            }
            Event::RoundEnds => Tone::Plain.line("The round ends."),
        }]
    }

    fn lost(&self, actor: PackedSlot, skill: u8, why: Unusable) -> String {
        let why = match why {
            Unusable::Fallen => "it has fallen".to_owned(),
            Unusable::Interrupted => "its turn was interrupted earlier in the round".to_owned(),
            Unusable::MustSkip => "it cannot act".to_owned(),
            Unusable::Cost(pool) => format!("it has too little {}", self.matchup.book.pool_label(pool)),
            Unusable::NoUses => "it has no uses left".to_owned(),
            Unusable::Cooldown => "its cooldown has not passed".to_owned(),
            Unusable::NoStock => "there are none left".to_owned(),
            Unusable::Condition => "its condition does not hold".to_owned(),
        };
        format!("{} loses the order to use {}: {why}.", self.names[actor], self.matchup.move_name(actor, skill))
    }

    fn strike(&self, actor: PackedSlot, skill: u8, target: PackedSlot, roll: Roll, steps: &[f64]) -> Vec<Line> {
        let (chosen, whom) = (&self.matchup.moves(actor)[usize::from(skill)], &self.names[target]);
        let pool = if chosen.skill.pool == HEALTH {
            String::new()
        } else {
            format!(" {}", self.matchup.book.pool_label(chosen.skill.pool))
        };
        let crit = if roll.is_crit { ", a critical hit" } else { "" };
        let headline = match chosen.does {
            _ if !roll.is_hit => format!("It misses {whom}."),
            Does::Damage | Does::Drain => format!("It hits {whom} for {}{pool}{crit}.", roll.amount),
            Does::Heal if self.matchup.book.pools[chosen.skill.pool].absorbs => {
                format!("It gives {whom} {}{pool}{crit}.", roll.amount)
            }
            Does::Heal => format!("It heals {whom} for {}{pool}{crit}.", roll.amount),
            Does::Nothing => format!("It reaches {whom}."),
        };
        let written = chosen.skill.strike.formula.source.steps.iter().zip(steps);
        let working: Vec<_> =
            written.filter_map(|(step, &value)| Some(format!("{} = {}", step.name.as_ref()?, number(value)))).collect();
        // The amount of a skill that does nothing with it is of no interest alone.
        let is_telling = working.len() > usize::from(chosen.does == Does::Nothing);
        [Tone::Plain.line(headline)]
            .into_iter()
            .chain(is_telling.then(|| Tone::Detail.line(working.join(", "))))
            .collect()
    }

    fn gain(&self, who: PackedSlot, status: usize, [from, to]: [f64; 2], left: f64, cause: Cause) -> String {
        let (who, name) = (&self.names[who], self.matchup.status_name(status));
        if to < from {
            return format!(
                "{who}'s {name} falls to {}{}.",
                count(to as usize, "stack", "stacks"),
                self.status_cause(cause)
            );
        }
        let stacks = if to > 1.0 { format!(", now {to} stacks") } else { String::new() };
        let length = if left.is_finite() { format!(", for {}", rounds(left as usize)) } else { String::new() };
        let source = match cause {
            Cause::TeamEvent => "the event",
            Cause::Status(status) => self.matchup.status_name(status),
            _ => "the skill",
        };
        format!("{who} {} {name} from {source}{stacks}{length}.", if from == to { "renews" } else { "gains" })
    }

    fn pool_cause(&self, cause: Cause) -> String {
        match cause {
            Cause::Cost => ", the cost",
            Cause::Absorbed => ", absorbing it",
            Cause::Drain => ", by draining",
            Cause::Hurt => ", from being hurt",
            Cause::Effect => ", by the skill's effect",
            Cause::TeamEvent => ", by the event",
            Cause::EachRound => ", as in each round",
            Cause::Status(status) => return format!(", from {}", self.matchup.status_name(status)),
            Cause::CeilingFell => ", as its ceiling falls",
            _ => "",
        }
        .to_owned()
    }

    fn status_cause(&self, cause: Cause) -> String {
        match cause {
            Cause::Opposite(status) => return format!(": {} cancels it", self.matchup.status_name(status)),
            Cause::Control(status) => return format!(": {} ends the stance", self.matchup.status_name(status)),
            Cause::Immunity(status) => return format!(": {} keeps it off", self.matchup.status_name(status)),
            Cause::Status(status) => return format!(": {} ends it", self.matchup.status_name(status)),
            Cause::TeamEvent => ": the event cures it",
            Cause::Expired => ": its time is up",
            Cause::Broken => ": the strike breaks it",
            Cause::Fell => " in falling",
            _ => ": the skill cures it",
        }
        .to_owned()
    }
}

/// "Ogre: Page 2".
pub fn team_event(matchup: &Matchup, side: Side, event: usize) -> String {
    format!("{}: {}", team_names(matchup)[side], matchup.team_event(side, event).map_or("an event", |it| &it.name))
}

pub const TALLY_HEADINGS: [&str; 3] = ["Dealt", "Taken", "Healed"];

/// The health that each character took from its enemies, lost, and restored to anyone.
pub fn tallies(battle: &Battle) -> PerSlot<[u64; 3]> {
    let (mut tallies, mut striker) = (PerSlot::<[u64; 3]>::default(), None);
    for happening in battle.rounds.iter().flat_map(|round| &round.happenings) {
        match happening.event {
            Event::Strike { actor, .. } => striker = Some(actor),
            Event::RoundEnds | Event::Triggered { .. } => striker = None,
            Event::Pool { cause: Cause::Cost | Cause::EachRound, from, to, .. } if to < from => {}
            Event::Pool { who, pool: HEALTH, from, to, .. } if to < from => {
                tallies[who][1] += (from - to) as u64;
                striker
                    .filter(|it: &PackedSlot| it.side() != who.side())
                    .inspect(|&it| tallies[it][0] += (from - to) as u64);
            }
            Event::Pool { who, pool: HEALTH, from, to, .. } => tallies[striker.unwrap_or(who)][2] += (to - from) as u64,
            _ => {}
        }
    }
    tallies
}

/// How the battle ended.
pub fn verdict(battle: &Battle) -> Verdict {
    let length = rounds(battle.rounds.len());
    let (headline, detail) = match battle.outcome() {
        Some(outcome) if let Some(side) = outcome.winner() => {
            let standing = count(battle.state.standing.on(side).size(), "character", "characters");
            (
                format!("{} wins", team_names(&battle.matchup)[side]),
                format!("after {length}, with {standing} standing."),
            )
        }
        Some(Outcome::Draw) => ("A draw".into(), format!("after {length}: both sides fall together.")),
        Some(_) if battle.is_cut_short() => {
            ("Undecided".into(), format!("after {length}: its formulas took too long."))
        }
        Some(_) => ("Undecided".into(), format!("after {length}, the round limit.")),
        None => ("Undecided".into(), format!("after {length}: the record stops here.")),
    };
    Verdict { headline, detail }
}

/// Writes the line-ups and the first `shown` rounds.
pub fn write_rounds(out: &mut dyn Write, battle: &Battle, shown: usize) -> io::Result<()> {
    let (matchup, log) = (&*battle.matchup, Log::new(&battle.matchup));
    writeln!(out, "{}", title(matchup))?;
    for side in Side::BOTH {
        let describe = |slot: PackedSlot| {
            let statuses: String =
                matchup.held(&battle.start, slot).map(|it| format!(", {}", matchup.status_name(it))).collect();
            let absence = if matchup.is_absent(&battle.start, slot) { ", in reserve" } else { "" };
            format!("{} ({}{statuses}{absence})", log.names[slot], matchup.health(&battle.start, slot))
        };
        writeln!(
            out,
            "  {}: {}",
            team_names(matchup)[side],
            matchup.everyone.on(side).map(describe).collect::<Vec<_>>().join(", ")
        )?;
    }
    if let Some(seed) = battle.seed {
        writeln!(out, "Seed: {seed}")?;
    }
    for (round, number) in battle.rounds.iter().zip(1..).take(shown) {
        writeln!(out, "\nRound {number}")?;
        let happenings = round
            .happenings
            .split_last()
            .filter(|(last, _)| last.event == Event::RoundEnds)
            .map_or(&round.happenings[..], |it| it.1);
        for happening in happenings {
            for line in log.lines(happening) {
                let depth = match line.tone {
                    _ if happening.event == Event::RoundEnds => 1,
                    Tone::Side(_) => 1,
                    Tone::Detail if matches!(happening.event, Event::Strike { .. }) => 3,
                    _ => 2,
                };
                writeln!(out, "{}{}", "  ".repeat(depth), line.text)?;
            }
        }
    }
    Ok(())
}

/// Writes the whole battle: its rounds, each character's totals and the verdict.
pub fn write_all(out: &mut dyn Write, battle: &Battle) -> io::Result<()> {
    write_rounds(out, battle, usize::MAX)?;
    let (matchup, names, tallies) = (&*battle.matchup, names(&battle.matchup), tallies(battle));
    let row =
        |slot: PackedSlot| [names[slot].clone()].into_iter().chain(tallies[slot].map(|it| it.to_string())).collect();
    let heading = [""].into_iter().chain(TALLY_HEADINGS).map(str::to_owned).collect();
    writeln!(out)?;
    write_table(out, &[heading].into_iter().chain(matchup.everyone.map(row)).collect::<Vec<_>>())?;
    writeln!(out, "\n{}", verdict(battle))?;
    let [hurt, healed] = [1, 2].map(|kind| matchup.everyone.map(|slot| tallies[slot][kind]).sum());
    let is_undecided = battle.outcome() == Some(Outcome::Undecided) && !battle.is_cut_short();
    Stall::of(hurt, healed, is_undecided)
        .filter(|_| battle.outcome().is_some() && !battle.rounds.is_empty())
        .map_or(Ok(()), |it| writeln!(out, "{}", party::stall(it)))
}
