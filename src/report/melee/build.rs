//! The proposals of an encounter's builder, in words.

use crate::analysis::melee::build::{Aim, Brief, Proposal, Proposals, Tunable};
use crate::report::listed;
use crate::rules::melee::{Adds, Fighter};

/// What a tunable changes: "How many: Goblin".
pub fn title(brief: &Brief, tunable: &Tunable) -> String {
    match tunable {
        Tunable::Number { kinds, kind } => format!("How many: {}", kinds[*kind].1.name),
        Tunable::Rating { kinds, kind } => match &kinds[*kind] {
            (1, fighter) => format!("What rating: {}", fighter.name),
            (copies, fighter) => format!("What rating: {copies}× {}", fighter.name),
        },
        Tunable::Party { stat, place } => match (place, &brief.encounter.party()[..]) {
            (&Some(place), party) => format!("{}'s {}", party[place].name, stat.label()),
            (None, [only]) => format!("{}'s {}", only.name, stat.label()),
            (None, _) => format!("Everyone's {}", stat.label()),
        },
    }
}

/// What a proposal is: "4× Goblin (MR 12)", or "armor 4 → 6, 2 → 4".
pub fn change(brief: &Brief, tunable: &Tunable, proposal: &Proposal) -> String {
    if let Tunable::Party { stat, .. } = tunable {
        let value = |fighter: &Fighter| stat.of(fighter.stats);
        let pairs = brief.encounter.party().iter().map(value).zip(proposal.encounter.party().iter().map(value));
        let mut changes: Vec<_> = pairs
            .filter(|(from, to)| from != to)
            .filter_map(|(from, to)| Some(format!("{} → {}", from?, to?)))
            .collect();
        changes.dedup();
        return if changes.is_empty() {
            "no change".to_owned()
        } else {
            format!("{} {}", stat.label(), changes.join(", "))
        };
    }
    let kind = |(copies, fighter): (usize, &Fighter)| {
        let rating = if fighter.stats.adds == Adds::Monster { "MR" } else { "CR" };
        format!("{copies}× {} ({rating} {})", fighter.name, fighter.stats.cr)
    };
    listed(&brief.enemies_in(&proposal.encounter).kinds().map(kind).collect::<Vec<_>>())
}

/// The honest word on a tunable that never passes the target.
pub fn shortfall(brief: &Brief, bracket: &Proposals) -> Option<&'static str> {
    match &bracket.proposals[..] {
        [only] if brief.miss(only) <= Brief::TOLERANCE => None,
        [only] if brief.aim.of(&only.odds) > brief.target => Some("This alone cannot make it hard enough."),
        [_] => Some("This alone cannot make it easy enough."),
        _ => None,
    }
}

/// "90% to win".
pub fn target(brief: &Brief) -> String {
    let percent = (brief.target * 1e4).round() / 100.0;
    match brief.aim {
        Aim::Win => format!("{percent}% to win"),
        Aim::Flawless => format!("{percent}% that nobody falls"),
    }
}
