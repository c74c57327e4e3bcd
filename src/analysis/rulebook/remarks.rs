//! What stands out in a match-up's battles.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::contest::{Contest, Players};
use super::estimates::Purpose;
use crate::analysis::computer::Level;
use crate::analysis::party::{Culprit, Details, Playable, Trial};
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Progress};
use crate::rules::Side;
use crate::rules::rulebook::formula::Block;
use crate::rules::rulebook::{Matchup, PackedSlot, Skill, SlotSet};

/// The scores of a fight in which choices matter. Any other is won or lost whatever is done.
pub const CLOSE: RangeInclusive<f64> = 0.03..=0.97;
/// A skill is hardly used if it has less than this share of the turns of everyone who knows it.
pub const HARDLY: f64 = 0.02;
/// An attack is always chosen if it has this share of a character's attacks.
pub const ALWAYS: f64 = 0.95;

/// A skill is a place among the rulebook's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    /// No attack does anything to it at the start, and it never lost any health to one.
    Unhurt(PackedSlot),
    /// One thing causes this share of a side's falls, which is most of them.
    Deadly { victims: Side, culprit: Culprit, share: f64 },
    /// A side that is played well hardly uses it, and does as well without it.
    NotWorthUsing { side: Side, skill: usize },
    /// A character that is played well has other attacks, but this one has this share of them.
    AlwaysBest { slot: PackedSlot, skill: usize, share: f64 },
    /// The chance of a side that is played well, were it played simply.
    PlayedSimply { side: Side, chance: Chance },
}

/// `details` are of `players` in `trial`, and `hits` is by attacker and enemy.
pub(super) fn remarks(
    trial: &Trial<Contest>,
    players: &Players,
    details: &Details,
    hits: &[Vec<Vec<Option<u32>>>; 2],
    progress: &Progress,
) -> Result<Vec<Remark>, Cancelled> {
    /// The battles of each comparison, and the loss that they cannot tell from none.
    const BATTLES: u32 = 3_000;
    const NO_LOSS: f64 = 0.01;
    let (matchup, levels) = (&*trial.matchup.0, trial.sampling.levels);
    let play = |contest: &Contest, players: &Players| contest.series(players, BATTLES, trial.sampling.seed, progress);
    let mut remarks: Vec<_> = unhurt(matchup, details, hits).map(Remark::Unhurt).collect();
    remarks.extend(deadly(details, Side::First));
    if levels.contains(&Level::Hard) {
        return Ok(remarks);
    }

    for side in Side::BOTH.into_iter().filter(|&side| levels[side] == Level::Tactical) {
        if CLOSE.contains(&details.series.score(side)) {
            // The copy is played as the changed ones are, even if the match-up itself has been solved.
            let score = |skill| Ok(play(&without(matchup, side, skill), players)?.score(side));
            let mut with_all = None;
            for (skill, _) in most_usage(matchup, details, side).into_iter().filter(|&(_, share)| share < HARDLY) {
                let with_all = *with_all.insert(with_all.map_or_else(|| score(None), Ok)?);
                if with_all - score(Some(skill))? < NO_LOSS {
                    remarks.push(Remark::NotWorthUsing { side, skill });
                }
            }
            for slot in matchup.everyone.on(side).filter(|&slot| is_first_of_its_kind(matchup, slot)) {
                let favourite = favourite_attack(matchup, details, slot).filter(|&(_, share)| share >= ALWAYS);
                remarks.extend(favourite.map(|(skill, share)| Remark::AlwaysBest { slot, skill, share }));
            }
        }
        // An enemy that learns would have to practise against simple play, which takes as long as the verdict.
        if levels[side.other()] != Level::Tactical {
            let levels = levels.map(|level| if level == Level::Tactical { Level::Normal } else { level });
            let simple = trial.matchup.players(levels, Practice::Quick, progress)?;
            remarks.push(Remark::PlayedSimply { side, chance: play(&trial.matchup, &simple)?.chance(side) });
        }
    }
    Ok(remarks)
}

/// One of each kind of character that cannot be hurt.
pub(super) fn unhurt(matchup: &Matchup, details: &Details, hits: &[Vec<Vec<Option<u32>>>; 2]) -> SlotSet {
    let is_unhurt = |&slot: &PackedSlot| {
        !details.was_hurt(slot) && hits[slot.side().other()].iter().all(|row| row[slot.index()].is_none())
    };
    matchup.everyone.filter(|&slot| is_first_of_its_kind(matchup, slot)).filter(is_unhurt).collect()
}

pub(super) fn is_first_of_its_kind(matchup: &Matchup, slot: PackedSlot) -> bool {
    let earlier = &matchup.teams[slot.side()].members[..slot.index()];
    earlier.iter().all(|it| it.character != matchup.member(slot).character)
}

fn deadly(details: &Details, victims: Side) -> Option<Remark> {
    const FEWEST_FALLS_A_BATTLE: f64 = 0.1;
    let culprits = details.culprits(victims);
    let (falls, (&culprit, &count)) = (culprits.values().sum::<u64>(), culprits.iter().max_by_key(|it| it.1)?);
    let stands_out = culprits.len() > 1 && 2 * count > falls && details.series.share(falls) >= FEWEST_FALLS_A_BATTLE;
    stands_out.then(|| Remark::Deadly { victims, culprit, share: count as f64 / falls as f64 })
}

/// The share of a character's turns that went on each of its skills and items that is `wanted`.
fn usage(
    matchup: &Matchup,
    details: &Details,
    slot: PackedSlot,
    wanted: impl Fn(Purpose) -> bool,
) -> BTreeMap<usize, f64> {
    let mut shares = BTreeMap::new();
    // A script may list one skill several times.
    for (place, chosen) in matchup.moves(slot).iter().enumerate().filter(|(_, it)| wanted(Purpose::of(it))) {
        *shares.entry(chosen.skill.id).or_default() += details.usage_of(slot, place).unwrap_or(0.0);
    }
    shares
}

/// Each of a side's skills and items, with the greatest share of anyone's turns that went on it.
pub(super) fn most_usage(matchup: &Matchup, details: &Details, side: Side) -> BTreeMap<usize, f64> {
    let mut most = BTreeMap::new();
    for (skill, share) in matchup.everyone.on(side).flat_map(|slot| usage(matchup, details, slot, |_| true)) {
        most.entry(skill).and_modify(|most| *most = share.max(*most)).or_insert(share);
    }
    most
}

/// The attack that a character uses most, with its share of its attacks. `None` unless it has a choice.
pub(super) fn favourite_attack(matchup: &Matchup, details: &Details, slot: PackedSlot) -> Option<(usize, f64)> {
    let mut attacks = usage(matchup, details, slot, |purpose| purpose == Purpose::Damage);
    attacks.retain(|&skill, _| matchup.member(slot).skills.iter().any(|known| known.skill.id == skill));
    let (total, (&skill, share)) = (attacks.values().sum::<f64>(), attacks.iter().max_by(|a, b| a.1.total_cmp(b.1))?);
    (attacks.len() > 1 && total >= HARDLY).then(|| (skill, share / total))
}

/// The match-up with a skill that `side` cannot use. It stays in the lists, so that the same players can play it.
fn without(matchup: &Matchup, side: Side, skill: Option<usize>) -> Contest {
    let mut teams = matchup.teams.clone();
    let known = teams[side].members.iter_mut().flat_map(|member| &mut member.skills);
    for known in known.filter(|known| Some(known.skill.id) == skill) {
        Arc::<Skill>::make_mut(&mut known.skill).usable = Some(Block::constant(0.0));
    }
    teams[side].line_up.items.iter_mut().filter(|(item, _)| Some(*item) == skill).for_each(|(_, stock)| *stock = 0);
    Matchup::of_accepted(&matchup.book, teams).into()
}
