//! One instant of a duel or a melee, as the stage's systems read it.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::game::battle::duel::beat::LaterBeats;
use crate::game::battle::duel::{AwaitsDice, DuelRecord, Place, PreviewedFight};
use crate::game::battle::{Appearance, Playback};
use crate::game::stage::effects;
use crate::rules::melee::{Encounter, Fighter, Melee, MeleeState, Round, Stats};
use crate::rules::{Figure, Side, Stat};

/// One instant of a duel or a melee.
pub struct Moment<'a> {
    pub melee: &'a Melee,
    /// The fight on stage.
    pub fight: usize,
    /// The round on stage. The last one stays through the finale.
    pub round: Option<&'a Round>,
    /// How many came before it, in all the fights.
    pub rounds_before: usize,
    /// In place of a round: the fight as a change of CR has left it.
    pub changed: Option<MeleeState>,
    /// Since that round began.
    pub seconds: f32,
    /// The seconds since the battle ended.
    pub finale: Option<f32>,
    pub beats: LaterBeats,
}

impl Moment<'_> {
    pub fn is_pair(&self) -> bool {
        self.melee.encounter.as_pair().is_some()
    }

    /// A side's fighters as they began.
    pub fn group(&self, side: Side) -> &[Fighter] {
        &self.melee.encounter.groups()[Encounter::group_of(side, self.fight)]
    }

    /// A fighter as the round on stage found it.
    pub fn before(&self, side: Side, place: usize) -> Stats {
        self.round.map_or_else(|| self.at_rest(side, place), |round| round.before.sides[side][place])
    }

    /// A fighter as the round on stage leaves it.
    pub fn after(&self, side: Side, place: usize) -> Stats {
        self.round.map_or_else(|| self.at_rest(side, place), |round| round.after.sides[side][place])
    }

    /// A fighter's armor and dice as they should be shown now.
    pub fn stats(&self, side: Side, place: usize) -> Stats {
        let is_done = self.finale.is_some() || self.seconds >= self.beats.house_rules;
        if is_done { self.after(side, place) } else { self.before(side, place) }
    }

    fn at_rest(&self, side: Side, place: usize) -> Stats {
        self.changed.map_or(self.group(side)[place].stats, |state| state.sides[side][place])
    }

    /// How many rounds of the fight on stage have begun, if any has.
    pub fn round_number(&self) -> Option<u32> {
        self.round.map(|round| round.after).or(self.changed).map(|state| state.rounds).filter(|&rounds| rounds > 0)
    }

    /// What its bar holds: the CR that it began with, or a higher one that it was given.
    pub fn full_cr(&self, side: Side, place: usize) -> u32 {
        let in_its_fights = self.melee.cr_changes.iter().filter(|made| side == Side::First || made.fight == self.fight);
        let given = in_its_fights.map(|made| made.change).filter(|change| (change.side, change.index) == (side, place));
        given.map(|change| change.cr).fold(self.group(side)[place].stats.cr, Ord::max).get()
    }

    /// The damage that a fighter takes in this round.
    pub fn hit(&self, side: Side, place: usize) -> u32 {
        self.round.map_or(0, |round| round.blows[side][place].hit())
    }

    /// How hard a fighter is hit in this round, from 0 to 1.
    pub fn force(&self, side: Side, place: usize) -> f32 {
        effects::force(self.hit(side, place), self.full_cr(side, place))
    }

    pub fn greatest_force(&self) -> f32 {
        let of_side = |side: Side| (0..self.group(side).len()).map(move |place| self.force(side, place));
        Side::BOTH.into_iter().flat_map(of_side).fold(0.0, f32::max)
    }

    /// When a fighter begins to fall, by the stage's clock. One of a pair waits for the finale.
    pub fn falls_at(&self, side: Side, place: usize) -> Option<f32> {
        const LONG_AGO: f32 = -60.0;
        match (self.before(side, place).is_standing(), self.after(side, place).is_standing()) {
            (_, true) => None,
            _ if self.is_pair() => self.finale.map(|_| 0.0),
            (true, false) if self.finale.is_none() => Some(self.beats.new_cr),
            _ => Some(LONG_AGO),
        }
    }

    /// Negative before the blow lands.
    pub fn since_impact(&self) -> f32 {
        self.seconds - self.beats.impact
    }
}

/// A fighter entity, with what it takes to show it.
#[derive(Clone, Copy)]
pub struct Duellist<'a> {
    pub entity: Entity,
    pub side: Side,
    /// In its side's line-up.
    pub place: usize,
    pub name: &'a str,
    pub figure: Figure,
}

#[derive(QueryData)]
struct Battle {
    record: &'static DuelRecord,
    playback: Option<&'static Playback>,
    previewed: Option<&'static PreviewedFight>,
    awaits_dice: Has<AwaitsDice>,
    children: &'static Children,
}

/// Follows a battle to its fighters, and a fighter to its battle.
#[derive(SystemParam)]
pub struct Duels<'w, 's> {
    battles: Query<'w, 's, Battle>,
    fighters: Query<'w, 's, (&'static Side, &'static Place, &'static Appearance, &'static ChildOf)>,
}

impl Duels<'_, '_> {
    /// Where a battle's playback is. `None` if the entity is not a duel or a melee.
    pub fn moment(&self, battle: Entity) -> Option<Moment<'_>> {
        let battle = self.battles.get(battle).ok()?;
        let is_at_a_change = battle.playback.is_some_and(|playback| battle.record.is_at_a_change(playback));
        let changed = is_at_a_change.then(|| battle.record.end());
        let position = battle.playback.and_then(Playback::position).filter(|_| !is_at_a_change);
        let round = position.map(|position| &battle.record.rounds[position.clip]);
        Some(Moment {
            melee: battle.record,
            fight: (round.map(|round| round.before.fight).or(changed.map(|state| state.fight)))
                .unwrap_or(battle.previewed.map_or(0, |previewed| previewed.0)),
            changed,
            round,
            rounds_before: position.map_or(0, |position| position.clip),
            seconds: position.map_or(0.0, |position| position.seconds),
            finale: battle.playback.and_then(Playback::finale).filter(|_| !battle.awaits_dice),
            beats: LaterBeats::of(&battle.record.encounter),
        })
    }

    /// A fighter, and where its battle's playback is. `None` unless the entity is a fighter in the fight on stage.
    pub fn moment_of(&self, entity: Entity) -> Option<(Duellist<'_>, Moment<'_>)> {
        let (&side, place, Appearance { name, figure }, child_of) = self.fighters.get(entity).ok()?;
        let moment = self.moment(child_of.parent()).filter(|moment| place.is_in(moment.fight))?;
        Some((Duellist { entity, side, place: place.index, name, figure: *figure }, moment))
    }

    /// Each side's fighters in the fight on stage, in line-up order.
    pub fn fighters(&self, battle: Entity) -> [Vec<Duellist<'_>>; 2] {
        let children = self.battles.get(battle).into_iter().flat_map(|battle| battle.children.iter());
        let on_stage = children.filter_map(|child| self.moment_of(child)).map(|(fighter, _)| fighter);
        let (first, second) = on_stage.partition(|fighter| fighter.side == Side::First);
        [first, second]
    }
}
