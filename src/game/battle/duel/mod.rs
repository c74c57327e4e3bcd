//! The entities of the Duel tab's battle, be it a duel or a melee: one for the battle, and a child for each fighter.

pub mod beat;
mod chances;
mod setup;

use bevy::ecs::query::QueryData;
use bevy::ecs::spawn::SpawnIter;
use bevy::prelude::*;

pub use chances::WinChances;
pub use setup::{Dice, DuelRequest, DuelSetup};

use super::timer::{RoundDue, RoundResolved};
use super::{Appearance, OnScreen, Playback, Replayed};
use crate::game::art::rig::figure_of_fighter;
use crate::game::screen::Screen;
use crate::report::melee::Names;
use crate::rules::melee::{Adds, Armor, AttackDice, CombatRating, Melee, MeleeState, Round, Stats};
use crate::rules::{Outcome, Scenery, SeededDice, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, chances::plugin));
}

/// The rounds fought so far. The outcome counts only once playback is over.
#[derive(Component, Deref)]
#[require(OnScreen(Screen::Duel), Scenery)]
pub struct DuelRecord(Melee);

impl DuelRecord {
    /// Whether the stage has come to a change of CR that no round has followed yet.
    pub fn is_at_a_change(&self, playback: &Playback) -> bool {
        playback.is_caught_up() && self.changes_after(self.rounds.len()).next().is_some()
    }
}

/// Marks a fight at a real table whose typed dice have run out. Its last round stays on stage, with no finale.
#[derive(Component)]
pub struct AwaitsDice;

/// On a line-up: which of its fights is being typed, and so shown.
#[derive(Component)]
pub struct PreviewedFight(pub usize);

/// Where a fighter is in its side.
#[derive(Component, Clone, Copy)]
pub struct Place {
    /// The one fight that it is in. The party is in them all.
    pub fight: Option<usize>,
    pub index: usize,
}

impl Place {
    pub fn is_in(self, fight: usize) -> bool {
        self.fight.is_none_or(|own| own == fight)
    }
}

/// The dice that a duel has yet to roll.
#[derive(Component)]
pub enum UnrolledDice {
    Seeded(Box<SeededDice>),
    /// Those of a replay or of a table, and how many more were typed than it used.
    Recorded {
        melee: Box<Melee>,
        leftover: usize,
    },
}

impl UnrolledDice {
    /// How many given dice are unused.
    pub fn leftover(&self) -> usize {
        if let Self::Recorded { leftover, .. } = *self { leftover } else { 0 }
    }

    /// Makes any changes of CR that are due in `so_far`. Returns whether there were any.
    fn make_changes(&self, so_far: &mut Melee) -> bool {
        let Self::Recorded { melee, .. } = self else { return false };
        let (rounds, before) = (so_far.rounds.len(), so_far.cr_changes.len());
        let due = melee.changes_after(rounds).skip(so_far.changes_after(rounds).count());
        so_far.cr_changes.extend(due);
        so_far.cr_changes.len() > before
    }

    /// The round after this many, or why there is none.
    fn next_round(&mut self, state: &MeleeState, rounds: usize) -> Result<Round, Outcome> {
        match (self, state.outcome()) {
            (_, Some(outcome)) => Err(outcome),
            (Self::Seeded(dice), _) => state.next_round(dice.as_mut()),
            (Self::Recorded { melee, .. }, _) => {
                let recorded = melee.rounds.get(rounds).filter(|round| round.before.fight == state.fight);
                recorded.map(|round| state.settle_hands(round.hands.clone())).ok_or(Outcome::Undecided)
            }
        }
    }
}

/// A record, and all its fighters as they stand at the end of it.
pub fn line_up(melee: Melee) -> impl Bundle {
    let (names, end) = (Names::of(&melee.encounter), melee.end());
    let mut fighters = Vec::new();
    for (number, group) in melee.encounter.groups().iter().enumerate() {
        let (side, fight) = if number == 0 { (Side::First, None) } else { (Side::Second, Some(number - 1)) };
        let last_round = || melee.rounds.iter().rfind(|round| Some(round.after.fight) == fight);
        let troop = match fight.filter(|&fight| fight != end.fight) {
            None => end.sides[side],
            Some(_) => last_round().map_or(group.troop(), |round| round.after.sides[side]),
        };
        for (index, fighter) in group.iter().enumerate() {
            let Stats { cr, armor, dice, adds } = troop[index];
            let name = names.on(side, fight.unwrap_or(0))[index].clone();
            let appearance = Appearance { name, figure: figure_of_fighter(fighter, side) };
            fighters.push((side, Place { fight, index }, cr, armor, dice, adds, appearance));
        }
    }
    (DuelRecord(melee), Children::spawn(SpawnIter(fighters.into_iter())))
}

/// A fighter's real state.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct FighterState {
    side: &'static Side,
    place: &'static Place,
    cr: &'static mut CombatRating,
    armor: &'static mut Armor,
    dice: &'static mut AttackDice,
    adds: &'static Adds,
}

fn read_fighters(state: &mut MeleeState, fighters: &Query<FighterState>, children: &Children) {
    for it in fighters.iter_many(children).filter(|it| it.place.is_in(state.fight)) {
        state.sides[*it.side][it.place.index] = Stats { cr: *it.cr, armor: *it.armor, dice: *it.dice, adds: *it.adds };
    }
}

fn write_fighters(state: &MeleeState, fighters: &mut Query<FighterState>, children: &Children) {
    let mut own_fighters = fighters.iter_many_mut(children);
    while let Some(mut it) = own_fighters.fetch_next() {
        if it.place.is_in(state.fight) {
            Stats { cr: *it.cr, armor: *it.armor, dice: *it.dice, .. } = state.sides[*it.side][it.place.index];
        }
    }
}

/// The round system: answers the timer by fighting with the fighters' components as they are now.
pub(super) fn fight_rounds(
    mut commands: Commands,
    mut due: MessageReader<RoundDue>,
    mut duels: Query<(&mut DuelRecord, &mut UnrolledDice, &Children, Has<Replayed>)>,
    mut fighters: Query<FighterState>,
    mut resolved: MessageWriter<RoundResolved>,
) {
    for &RoundDue { battle, rounds } in due.read() {
        let Ok((mut record, mut unrolled, children, is_replayed)) = duels.get_mut(battle) else { continue };
        let melee = &mut record.0;
        let mut clips = Vec::new();
        let mut outcome = None;
        while outcome.is_none() && clips.len() < rounds {
            if unrolled.make_changes(melee) {
                write_fighters(&melee.end(), &mut fighters, children);
            }
            let mut state = melee.end();
            read_fighters(&mut state, &fighters, children);
            match unrolled.next_round(&state, melee.rounds.len()) {
                Ok(round) => {
                    // The two differ once a fight is won: the beaten stay as it left them, and the party rests.
                    let next = melee.encounter.carry_on(&round.after);
                    write_fighters(&round.after, &mut fighters, children);
                    write_fighters(&next, &mut fighters, children);
                    outcome = next.outcome();
                    clips.push(beat::clip(&melee.encounter, &round));
                    melee.rounds.push(round);
                }
                Err(ending) => {
                    outcome = Some(ending);
                    commands.entity(battle).insert_if(AwaitsDice, || state.outcome().is_none() && !is_replayed);
                }
            }
        }
        melee.outcome = outcome.unwrap_or(melee.outcome);
        resolved.write(RoundResolved { battle, clips, has_ended: outcome.is_some() });
    }
}
