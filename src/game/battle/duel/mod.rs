//! The duel's entities: one for the battle, and a child for each fighter.

pub mod beat;
mod chances;
mod setup;

use bevy::prelude::*;

pub use chances::WinChances;
pub use setup::{Dice, DuelRequest, DuelSetup};

use super::timer::{RoundDue, RoundResolved};
use super::{Appearance, OnScreen};
use crate::game::art::rig::usual_figure;
use crate::game::screen::Screen;
use crate::report;
use crate::rules::duel::{Armor, AttackDice, CombatRating, Duel, Stats};
use crate::rules::{DiceSource, SeededDice, Side, TableDice};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, chances::plugin));
}

/// The rounds fought so far. The outcome counts only once playback is over.
#[derive(Component, Deref)]
#[require(OnScreen(Screen::Duel))]
pub struct DuelRecord(Duel);

/// The dice that a duel has yet to roll.
#[derive(Component)]
pub enum UnrolledDice {
    Seeded(Box<SeededDice>),
    Given(TableDice),
}

impl UnrolledDice {
    /// How many given dice are unused.
    pub fn leftover(&self) -> usize {
        match self {
            Self::Seeded(_) => 0,
            Self::Given(dice) => dice.remaining(),
        }
    }

    fn source(&mut self) -> &mut dyn DiceSource {
        match self {
            Self::Seeded(dice) => dice.as_mut(),
            Self::Given(dice) => dice,
        }
    }
}

/// A duel's record, and its two fighters as they stand at the end of it.
pub fn line_up(duel: Duel) -> impl Bundle {
    let names = report::duel::names(&duel.fighters);
    let [first, second] = Side::BOTH.map(|side| {
        let Stats { cr, armor, dice } = duel.state_after(duel.rounds.len()).fighters[side];
        let figure = duel.fighters[side].figure.unwrap_or(usual_figure(side));
        (side, cr, armor, dice, Appearance { name: names[side].clone(), figure })
    });
    (DuelRecord(duel), children![first, second])
}

/// The round system: answers the timer by fighting with the fighters' components as they are now.
pub(super) fn fight_rounds(
    mut due: MessageReader<RoundDue>,
    mut duels: Query<(&mut DuelRecord, &mut UnrolledDice, &Children)>,
    mut fighters: Query<(&Side, &mut CombatRating, &mut Armor, &mut AttackDice)>,
    mut resolved: MessageWriter<RoundResolved>,
) {
    for &RoundDue { battle, rounds } in due.read() {
        let Ok((mut record, mut unrolled, children)) = duels.get_mut(battle) else { continue };
        let duel = &mut record.0;
        let mut state = duel.state_after(duel.rounds.len());
        for (&side, cr, armor, dice) in fighters.iter_many(children) {
            state.fighters[side] = Stats { cr: *cr, armor: *armor, dice: *dice };
        }

        let mut clips = Vec::new();
        let mut outcome = None;
        while outcome.is_none() && clips.len() < rounds {
            match state.next_round(unrolled.source()) {
                Ok(round) => {
                    state = round.after;
                    outcome = state.outcome();
                    clips.push(beat::clip(&round));
                    duel.rounds.push(round);
                }
                Err(ending) => outcome = Some(ending),
            }
        }

        let mut own_fighters = fighters.iter_many_mut(children);
        while let Some((&side, mut cr, mut armor, mut dice)) = own_fighters.fetch_next() {
            Stats { cr: *cr, armor: *armor, dice: *dice } = state.fighters[side];
        }
        duel.outcome = outcome.unwrap_or(duel.outcome);
        resolved.write(RoundResolved { battle, clips, has_ended: outcome.is_some() });
    }
}
