//! One instant of a duel, as the stage's systems read it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::game::battle::duel::{DuelRecord, beat};
use crate::game::battle::{Appearance, Playback};
use crate::game::stage::effects;
use crate::rules::duel::{Duel, Round, Stats};
use crate::rules::{Figure, Side, Stat};

/// One instant of a duel.
pub struct Moment<'a> {
    pub duel: &'a Duel,
    /// The round on stage. The last one stays through the finale.
    pub round: Option<&'a Round>,
    /// Since that round began.
    pub seconds: f32,
    /// The seconds since the duel ended.
    pub finale: Option<f32>,
}

impl Moment<'_> {
    /// A fighter's armor and dice as they should be shown now.
    pub fn stats(&self, side: Side) -> Stats {
        match self.round {
            Some(round) if self.finale.is_some() || self.seconds >= beat::HOUSE_RULES => round.after.fighters[side],
            Some(round) => round.before.fighters[side],
            None => self.duel.fighters[side].stats,
        }
    }

    pub fn full_cr(&self, side: Side) -> u32 {
        self.duel.fighters[side].stats.cr.get()
    }

    /// How hard `side` is hit in this round, from 0 to 1.
    pub fn force(&self, side: Side) -> f32 {
        self.round.map_or(0.0, |round| effects::force(round.hits[side], self.full_cr(side)))
    }

    /// Negative before the blow lands.
    pub fn since_impact(&self) -> f32 {
        self.seconds - beat::IMPACT
    }
}

/// A fighter entity, with what it takes to show it.
pub struct Duellist<'a> {
    pub entity: Entity,
    pub side: Side,
    pub name: &'a str,
    pub figure: Figure,
}

/// Follows a duel to its fighters, and a fighter to its duel.
#[derive(SystemParam)]
pub struct Duels<'w, 's> {
    battles: Query<'w, 's, (&'static DuelRecord, Option<&'static Playback>, &'static Children)>,
    fighters: Query<'w, 's, (Entity, &'static Side, &'static Appearance, &'static ChildOf)>,
}

impl Duels<'_, '_> {
    /// Where a duel's playback is. `None` if the entity is not a duel.
    pub fn moment(&self, battle: Entity) -> Option<Moment<'_>> {
        let (record, playback, _) = self.battles.get(battle).ok()?;
        let position = playback.and_then(Playback::position);
        Some(Moment {
            duel: record,
            round: position.map(|position| &record.rounds[position.clip]),
            seconds: position.map_or(0.0, |position| position.seconds),
            finale: playback.and_then(Playback::finale),
        })
    }

    /// A duellist's side, and where its duel's playback is. `None` if the entity is not a duellist.
    pub fn moment_of(&self, fighter: Entity) -> Option<(Side, Moment<'_>)> {
        let (_, &side, _, child_of) = self.fighters.get(fighter).ok()?;
        Some((side, self.moment(child_of.parent())?))
    }

    /// Both fighters of a duel, first side first.
    pub fn fighters(&self, battle: Entity) -> Option<[Duellist<'_>; 2]> {
        let (.., children) = self.battles.get(battle).ok()?;
        let on_side = |wanted: Side| {
            let (entity, &side, appearance, _) =
                self.fighters.iter_many(children).find(|(_, side, ..)| **side == wanted)?;
            Some(Duellist { entity, side, name: &appearance.name, figure: appearance.figure })
        };
        Some([on_side(Side::First)?, on_side(Side::Second)?])
    }
}
