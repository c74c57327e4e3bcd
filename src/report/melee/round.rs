//! One round in words.

use super::names::Names;
use crate::report::house_rules::rule_title;
use crate::report::{Line, Tone, count, listed};
use crate::rules::melee::{HouseRule, Melee, Round, RuleEffect, Stats};
use crate::rules::{Side, Stat};

/// "+ 5" or "- 2".
pub fn plus(number: i32) -> String {
    format!("{} {}", if number < 0 { '-' } else { '+' }, number.abs())
}

/// "Round 3", or in a chain "Fight 2, round 3".
pub fn round_title(round: &Round, names: &Names) -> String {
    match names.fights() {
        1 => format!("Round {}", round.after.rounds),
        _ => format!("Fight {}, round {}", round.before.fight + 1, round.after.rounds),
    }
}

/// "(2 5 3) + 5 = 15": a fighter's dice, adds and attack. More than `most_dice` are given only as their sum.
pub fn attack(round: &Round, side: Side, place: usize, most_dice: usize) -> String {
    let (stats, rolls) = (round.before.sides[side][place], round.rolls(side, place));
    let hand = &round.hands[side][place];
    let sum = hand.sum;
    let dice = if stats.pool() as usize > most_dice || hand.is_only_a_sum() {
        format!("{} dice: {sum}", stats.dice)
    } else {
        rolls.flat_map(|die| [' ', char::from(b'0' + die.get() as u8)]).skip(1).collect()
    };
    format!("({dice}) {} = {}", plus(stats.bonus()), sum as i32 + stats.bonus())
}

/// "shared as 6, 5 and 5", if more than one shared the damage.
pub fn shared_as(round: &Round) -> Option<String> {
    const MOST_LISTED: usize = 4;
    let loser = round.loser?;
    let shares: Vec<_> = round.before.sides[loser].places_standing().map(|at| round.blows[loser][at].share).collect();
    match shares.chunk_by(|one, other| one == other).collect::<Vec<_>>()[..] {
        _ if shares.len() < 2 => None,
        _ if shares.len() <= MOST_LISTED => Some(format!("shared as {}", listed(&shares))),
        [more, less] => Some(format!("shared as {} × {} and {} × {}", more.len(), more[0], less.len(), less[0])),
        _ => Some(format!("shared as {} × {}", shares.len(), shares[0])),
    }
}

/// The CRs that were changed by hand after this many rounds.
pub fn cr_changes(melee: &Melee, rounds: usize, names: &Names) -> Vec<String> {
    let changes = melee.changes_after(rounds).map(|made| {
        let name = &names.on(made.change.side, made.fight)[made.change.index];
        format!("{name}'s CR is changed from {} to {}.", made.from, made.change.cr)
    });
    changes.collect()
}

/// A whole round as plain text.
pub fn round_lines(round: &Round, names: &Names) -> Vec<String> {
    let mut lines = Vec::new();
    for side in Side::BOTH {
        let (troop, fight) = (&round.before.sides[side], round.before.fight);
        let line = |place| format!("{}: {}", names.on(side, fight)[place], attack(round, side, place, usize::MAX));
        lines.extend(troop.places_standing().map(line));
        if troop.len() > 1 {
            lines.push(format!("{} attacks with {}.", names.side(side, fight), round.attacks[side]));
        }
    }
    lines.extend(consequences(round, names).into_iter().map(|line| line.text));
    lines
}

/// Everything that follows from the two attacks.
pub fn consequences(round: &Round, names: &Names) -> Vec<Line> {
    let mut lines = match round.loser {
        None if !round.is_bloody() => vec![Tone::Plain.line("Equal attacks: nobody is hurt.")],
        None => vec![Tone::Plain.line("Equal attacks: nobody loses the round.")],
        Some(loser) => blow_lines(round, loser, names),
    };
    for &effect in &round.effects {
        lines.push(Tone::Rule.line(format!("{}: {}.", rule_title(effect.rule()), rule_effect(effect, round, names))));
    }
    lines.push(Tone::Detail.line(new_cr(round, names)));
    for side in Side::BOTH.into_iter().filter(|_| !is_pair(round) || names.fights() > 1) {
        let fallen: Vec<_> = round.fallen(side).map(|place| &names.on(side, round.before.fight)[place]).collect();
        if !fallen.is_empty() {
            let verb = if fallen.len() == 1 { "falls" } else { "fall" };
            lines.push(Tone::Side(side).line(format!("{} {verb}.", listed(&fallen))));
        }
    }
    lines
}

/// Both of a pair, but in a melee only those who were hurt.
fn new_cr(round: &Round, names: &Names) -> String {
    let cr = |it: Member| match (it.before.cr == it.after.cr, is_pair(round)) {
        (true, true) => Some(format!("{} {}", it.name, it.after.cr)),
        (true, false) => None,
        (false, true) => Some(format!("{} {} to {}", it.name, it.before.cr, it.after.cr)),
        (false, false) => Some(format!("{} from {} to {}", it.name, it.before.cr, it.after.cr)),
    };
    let changes = joined(members(round, names).filter_map(cr));
    if changes.is_empty() { "Nobody loses CR.".to_owned() } else { format!("CR: {changes}.") }
}

fn is_pair(round: &Round) -> bool {
    round.before.sides.iter().all(|side| side.len() == 1)
}

fn blow_lines(round: &Round, loser: Side, names: &Names) -> Vec<Line> {
    let (fight, blows) = (round.before.fight, &round.blows[loser]);
    let sharing = shared_as(round).map(|shares| format!(", {shares}")).unwrap_or_default();
    let mut lines = vec![format!("{} loses the round: damage {}{sharing}.", names.side(loser, fight), round.damage)];
    let armored = blows.iter().zip(names.on(loser, fight)).filter(|(blow, _)| blow.absorbed > 0);
    match blows[..] {
        [blow] => lines.push(format!("Armor absorbs {}, real damage {}.", blow.absorbed, blow.share - blow.absorbed)),
        _ => lines.extend(armored.map(|(blow, name)| {
            format!("{name}: armor absorbs {}, real damage {}.", blow.absorbed, blow.share - blow.absorbed)
        })),
    }
    lines.into_iter().map(|text| Tone::Plain.line(text)).collect()
}

/// Someone who stood when the round began.
struct Member<'a> {
    name: &'a str,
    side: Side,
    before: Stats,
    after: Stats,
}

fn members<'a>(round: &'a Round, names: &'a Names) -> impl Iterator<Item = Member<'a>> {
    Side::BOTH.into_iter().flat_map(move |side| {
        round.before.sides[side].places_standing().map(move |place| Member {
            name: &names.on(side, round.before.fight)[place],
            side,
            before: round.before.sides[side][place],
            after: round.after.sides[side][place],
        })
    })
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn rule_effect(effect: RuleEffect, round: &Round, names: &Names) -> String {
    let side_name = |side: Side| names.side(side, round.before.fight);
    let standing = || members(round, names).filter(|it| it.after.is_standing());
    let after_wear = |it: &Member| {
        let wears = round.before.rules.has(HouseRule::ArmorWear) && round.loser == Some(it.side);
        it.before.armor.get().saturating_sub(wears.into())
    };
    match effect {
        RuleEffect::MinDamage { loser } => {
            let first = members(round, names).find(|it| it.side == loser);
            format!("{} takes 1 anyway", first.map_or(side_name(loser), |it| it.name))
        }
        RuleEffect::Critical { by, sixes } => {
            let rolled = format!("{} rolls {}", side_name(by), count(sixes as usize, "six", "sixes"));
            match round.blows[by.other()].len() {
                1 => format!("{rolled}, so {} takes {sixes}", side_name(by.other())),
                _ => format!("{rolled}, shared among the other side through armor"),
            }
        }
        RuleEffect::ArmorWear { loser } => {
            let worn = standing().filter(|it| it.side == loser && it.before.armor.get() > 0);
            joined(worn.map(|it| format!("{} drops from armor {} to {}", it.name, it.before.armor, after_wear(&it))))
        }
        RuleEffect::Fatigue => {
            let from = if is_pair(round) { "" } else { "from " };
            let halved =
                joined(standing().map(|it| format!("{} {from}{} to {}", it.name, after_wear(&it), it.after.armor)));
            format!("after {} bloodless rounds armor is halved, {halved}", round.after.bloodless)
        }
        RuleEffect::Rage => joined(standing().enumerate().map(|(index, it)| match index {
            0 => format!("{} now rolls {}", it.name, dice(it.after)),
            _ if is_pair(round) => format!("{} {}", it.name, it.after.dice),
            _ => format!("{} rolls {}", it.name, it.after.dice),
        })),
        RuleEffect::ShrinkingDice { side } => {
            let from_rage = u32::from(round.effects.contains(&RuleEffect::Rage));
            let shrunk =
                standing().filter(|it| it.side == side && it.after.dice.get() < it.before.dice.get() + from_rage);
            joined(shrunk.map(|it| format!("{} now rolls {}", it.name, dice(it.after))))
        }
    }
}

pub(super) fn dice(stats: Stats) -> String {
    count(stats.dice.get() as usize, "die", "dice")
}
