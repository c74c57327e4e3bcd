//! The map of a run. It depends on the seed and the difficulty, and never on the company.

use std::collections::BTreeMap;

use super::Draw;
use super::content::{Content, StopKind, place_of};
use crate::rules::gauntlet::Difficulty;
use crate::rules::rulebook::{LineUp, Loadout, MAX_HEALTH};
use crate::rules::{Seed, Stream};

/// Where a stop is on the map. Each is counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub act: usize,
    pub row: usize,
    pub lane: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    pub kind: StopKind,
    pub band: Option<Band>,
    /// A place among the content's events, if it is one.
    pub event: Option<usize>,
    /// The lanes of the next row that it leads to.
    pub leads_to: Vec<usize>,
}

/// One of the rulebook's teams, as it is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub team: usize,
    /// Its health and its damage, as a percentage of what is written.
    pub strength: u32,
}

impl Band {
    pub fn line_up(self, content: &Content, difficulty: Difficulty) -> LineUp {
        let (book, rule) = (&content.book, &content.difficulties[&difficulty]);
        let strength = self.strength * rule.strength / 100;
        let loadout = Loadout {
            statuses: rule.statuses.iter().map(|name| place_of(name, &book.names.statuses)).collect(),
            percent: vec![(MAX_HEALTH, strength), (content.stat("scale"), strength)],
            ..Loadout::default()
        };
        let team = &book.teams[self.team];
        LineUp { loadouts: vec![loadout; team.members.len()], ..team.clone() }
    }
}

/// By act, row and lane.
pub(super) fn draw(content: &Content, seed: Seed) -> Vec<Vec<Vec<Stop>>> {
    let mut events: Vec<_> = (0..content.events.len()).collect();
    Draw::Events.stream(seed).shuffle(&mut events);
    let mut events = events.into_iter().cycle();
    (0..content.acts.len()).map(|act| draw_act(content, act, &mut events, Draw::Act(act).stream(seed))).collect()
}

fn draw_act(
    content: &Content,
    act: usize,
    events: &mut impl Iterator<Item = usize>,
    mut random: Stream,
) -> Vec<Vec<Stop>> {
    let act = &content.acts[act];
    let mut deck = |bands: &BTreeMap<String, u32>| {
        let band =
            |(name, strength): (&String, &u32)| (place_of(name, &content.book.team_names), strength * act.strength);
        let mut deck: Vec<_> = bands.iter().map(band).collect();
        random.shuffle(&mut deck);
        deck.into_iter().cycle()
    };
    let mut decks = BTreeMap::from([
        (StopKind::Fight, deck(&act.fights)),
        (StopKind::Elite, deck(&act.elites)),
        (StopKind::Boss, deck(&act.bosses)),
    ]);
    let mut rows = Vec::new();
    for (row, rule) in content.rows.iter().enumerate() {
        let mut kinds = rule.stops.clone();
        random.shuffle(&mut kinds);
        let ways = ways(kinds.len(), content.rows.get(row + 1).map_or(0, |next| next.stops.len()), &mut random);
        let stop = |(kind, leads_to)| {
            let band = decks.get_mut(&kind).and_then(Iterator::next);
            let band =
                band.map(|(team, strength)| Band { team, strength: strength * rule.strength.unwrap_or(100) / 10_000 });
            Stop { kind, band, event: if kind == StopKind::Event { events.next() } else { None }, leads_to }
        };
        rows.push(kinds.into_iter().zip(ways).map(stop).collect());
    }
    rows
}

/// For each lane of a row, the lanes of the next that it leads to: its own, and one beside it.
fn ways(lanes: usize, next_lanes: usize, random: &mut Stream) -> Vec<Vec<usize>> {
    if lanes != next_lanes || lanes == 1 {
        return vec![(0..next_lanes).collect(); lanes];
    }
    let ways_from = |lane: usize| {
        let leads_down = lane == 0 || lane + 1 < lanes && random.below(2) == 0;
        if leads_down { vec![lane, lane + 1] } else { vec![lane - 1, lane] }
    };
    (0..lanes).map(ways_from).collect()
}
