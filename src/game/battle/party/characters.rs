//! A party battle's record, and the components of its characters.

use bevy::ecs::query::QueryData;
use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;

use crate::game::art::rig::figure_of;
use crate::game::battle::{Appearance, OnScreen};
use crate::game::screen::Screen;
use crate::report;
use crate::rules::party::{
    Battle, Element, FlatArmor, Healing, Matchup, MaxHealth, Move, Round, Slot, Speed, StartHealth, State, Turn, Unit,
};
use crate::rules::{Outcome, Percent, Scenery};

/// The rounds played so far. The outcome counts only once playback is over.
#[derive(Component, Deref)]
#[require(OnScreen(Screen::Party), Scenery)]
pub struct PartyRecord {
    #[deref]
    battle: Battle,
    /// Each turn is one clip. These are the indexes of its round, and of the turn within that.
    clips: Vec<(usize, usize)>,
}

impl PartyRecord {
    fn new(mut battle: Battle) -> Self {
        let rounds = std::mem::take(&mut battle.rounds);
        let mut record = Self { battle, clips: Vec::new() };
        rounds.into_iter().for_each(|round| record.push(round));
        record
    }

    /// The round that a clip belongs to, and the index of its turn there.
    pub fn round_of(&self, clip: usize) -> (&Round, usize) {
        let (round, turn) = self.clips[clip];
        (&self.battle.rounds[round], turn)
    }

    /// The turn that a clip shows.
    pub fn turn(&self, clip: usize) -> &Turn {
        let (round, turn) = self.round_of(clip);
        &round.turns[turn]
    }

    pub(super) fn push(&mut self, round: Round) {
        let index = self.battle.rounds.len();
        self.clips.extend((0..round.turns.len()).map(|turn| (index, turn)));
        self.battle.rounds.push(round);
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.battle.outcome = outcome;
    }
}

/// The health that a character has left.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health(pub u32);

#[derive(Component)]
pub struct DodgeChance(pub Percent);

#[derive(Component)]
pub struct CritChance(pub Percent);

#[derive(Component)]
pub struct Mitigation(pub Percent);

/// A character's attacks.
#[derive(Component)]
pub struct Moves(Vec<Move>);

/// A character's components.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Member {
    pub(super) slot: &'static Slot,
    pub(super) health: &'static mut Health,
    element: &'static Element,
    max_health: &'static MaxHealth,
    start_health: &'static StartHealth,
    armor: &'static FlatArmor,
    dodge: &'static DodgeChance,
    crit: &'static CritChance,
    mitigation: &'static Mitigation,
    healing: &'static Healing,
    speed: &'static Speed,
    moves: &'static Moves,
}

/// A battle's record, and its characters as they stand at the end of it.
pub fn line_up(battle: Battle) -> impl Bundle {
    let (matchup, state, names) = (battle.matchup(), battle.state(), report::party::names(&battle.teams));
    let character = |slot: Slot| {
        let Unit { element, max_health, start_health, armor, dodge, crit, mitigation, healing, speed, moves } =
            matchup.unit(slot).clone();
        let chances = (DodgeChance(dodge), CritChance(crit), Mitigation(mitigation));
        let figure = figure_of(battle.character(slot).figure, battle.character(slot).name.as_str(), element);
        let appearance = Appearance { name: names[slot].clone(), figure };
        (
            slot,
            Health(state.health[slot]),
            element,
            (max_health, start_health, armor),
            chances,
            healing,
            speed,
            Moves(moves),
            appearance,
        )
    };
    let characters: Vec<_> = matchup.slots().map(character).collect();
    (PartyRecord::new(battle), Children::spawn(SpawnIter(characters.into_iter())))
}

/// The battle as its characters' components have it now.
pub fn gather<'w, 's>(
    members: impl IntoIterator<Item = MemberReadOnlyItem<'w, 's>>,
    battle: &Battle,
) -> (Matchup, State) {
    let mut members: Vec<_> = members.into_iter().collect();
    members.sort_by_key(|member| *member.slot);
    let mut state = State { health: Default::default(), rounds: battle.rounds.len() as u32 };
    let mut units: [Vec<Unit>; 2] = Default::default();
    for member in members {
        state.health[*member.slot] = member.health.0;
        units[member.slot.side].push(Unit {
            element: *member.element,
            max_health: *member.max_health,
            start_health: *member.start_health,
            armor: *member.armor,
            dodge: member.dodge.0,
            crit: member.crit.0,
            mitigation: member.mitigation.0,
            healing: *member.healing,
            speed: *member.speed,
            moves: member.moves.0.clone(),
        });
    }
    (Matchup::of_units(units, battle.settings), state)
}
