//! Why a battle was won, from what happened in it.

use std::collections::BTreeMap;

use crate::rules::Side;
use crate::rules::rulebook::{Cause, Event, HEALTH, PackedSlot, Timeline, TurnKind};

/// Where lost health went.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Skill(PackedSlot, u8),
    Status(usize),
    EachRound,
    /// Costs, and strikes from their own side.
    Themselves,
}

/// A battle's totals, as its winner sees them.
#[derive(Default)]
struct Totals {
    dealt: BTreeMap<Source, f64>,
    dealt_to_weakness: f64,
    dealt_by_crits: f64,
    taken: f64,
    healed: f64,
    enemy_turns: f64,
    enemy_turns_skipped: f64,
    enemy_strikes: f64,
    enemy_misses: f64,
    first_fall: Option<(PackedSlot, usize)>,
}

impl Totals {
    fn of(timeline: &Timeline, winner: Side) -> Self {
        let (mut totals, matchup) = (Self::default(), &timeline.matchup);
        for turn in &timeline.turns {
            let is_enemys = turn.actor().is_some_and(|actor| actor.side() != winner && turn.before.standing.has(actor));
            totals.enemy_turns += f64::from(is_enemys);
            totals.enemy_turns_skipped += f64::from(is_enemys && matches!(turn.kind, TurnKind::Skips { .. }));
            let mut is_crit = false;
            for event in turn.events() {
                match event {
                    Event::Strike { target, roll, .. } => {
                        is_crit = roll.is_crit;
                        totals.enemy_strikes += f64::from(is_enemys && target.side() == winner);
                        totals.enemy_misses += f64::from(is_enemys && target.side() == winner && !roll.is_hit);
                    }
                    Event::Pool { who, pool: HEALTH, from, to, .. } if who.side() == winner => {
                        totals.taken += (from - to).max(0.0);
                        totals.healed += (to - from).max(0.0);
                    }
                    Event::Pool { who, pool: HEALTH, from, to, cause } if to < from => {
                        let source = match (cause, turn.skill()) {
                            (Cause::Status(status), _) => Source::Status(status),
                            (Cause::EachRound, _) => Source::EachRound,
                            (_, Some((actor, skill))) if actor.side() == winner => {
                                let factor = matchup.type_factor(&turn.before, actor, skill, who);
                                totals.dealt_to_weakness += if factor > 1.0 { from - to } else { 0.0 };
                                totals.dealt_by_crits += if is_crit { from - to } else { 0.0 };
                                Source::Skill(actor, skill)
                            }
                            _ => Source::Themselves,
                        };
                        *totals.dealt.entry(source).or_default() += from - to;
                    }
                    Event::Falls { who } => _ = totals.first_fall.get_or_insert((who, turn.round() + 1)),
                    _ => {}
                }
            }
        }
        totals
    }
}

/// The winner's greatest source of damage, and whatever else stood out. `each_round` names the loss that the rules
/// themselves inflict at the end of a round.
pub fn why_won(timeline: &Timeline, names: &[Vec<String>; 2], winner: Side, each_round: &str) -> Option<String> {
    let (totals, matchup) = (Totals::of(timeline, winner), &timeline.matchup);
    let dealt: f64 = totals.dealt.values().sum();
    let (&source, &most) = totals.dealt.iter().max_by(|one, other| one.1.total_cmp(other.1))?;
    let source = match source {
        Source::Skill(actor, skill) => format!("{}'s {}", names[actor], matchup.move_name(actor, skill)),
        Source::Status(status) => matchup.status_name(status).to_owned(),
        Source::EachRound => each_round.to_owned(),
        Source::Themselves => "The losers' own actions".to_owned(),
    };
    let share = |part: f64, whole: f64| match (100.0 * part / whole).round() {
        _ if part >= whole => "all".to_owned(),
        percent => format!("{}%", percent.min(99.0)),
    };
    let out_of = |part: f64, whole: f64| format!("{part} of their {whole}");
    let Totals { dealt_to_weakness, dealt_by_crits, taken, healed, enemy_misses, enemy_strikes, .. } = totals;
    let (skipped, turns) = (totals.enemy_turns_skipped, totals.enemy_turns);
    // Each has its share, and the share from which it is worth telling.
    let findings = [
        (skipped / turns, 0.2, format!("the losers lost {} turns", out_of(skipped, turns))),
        (healed / taken, 0.3, format!("healing undid {} of the winners' wounds", share(healed, taken))),
        (
            enemy_misses / enemy_strikes,
            0.3,
            format!("the losers missed {} strikes", out_of(enemy_misses, enemy_strikes)),
        ),
        (dealt_by_crits / dealt, 0.35, format!("{} of it came from critical hits", share(dealt_by_crits, dealt))),
        (dealt_to_weakness / dealt, 0.5, format!("{} of it struck a weakness", share(dealt_to_weakness, dealt))),
    ];
    let telling = findings.into_iter().filter(|(share, least, _)| share >= least);
    let finding = telling.max_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1))).map(|it| it.2);
    let first_fall =
        totals.first_fall.filter(|(who, _)| who.side() != winner && matchup.everyone.on(who.side()).size() > 1);
    let besides =
        finding.or_else(|| first_fall.map(|(who, round)| format!("{} fell first, in round {round}", names[who])));
    let besides = besides.map_or(String::new(), |clause| format!(", and {clause}"));
    Some(format!("{source} did {} of the damage{besides}.", share(most, dealt)))
}
