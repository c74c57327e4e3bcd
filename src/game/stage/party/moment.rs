//! One instant of a party battle, as the stage's systems read it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::game::battle::party::{Entrance, PartyRecord, beat};
use crate::game::battle::{Appearance, LineUp};
use crate::game::forms::orders::OrderEntry;
use crate::game::forms::party::PartyForm;
use crate::game::stage::effects;
use crate::game::stage::motion::progress;
use crate::game::stage::root::{Clock, Showing, Staged};
use crate::rules::Figure;
use crate::rules::rulebook::{self, HEALTH, PackedSlot, SlotSet, Turn};

/// One instant of a party battle.
pub struct Moment<'a> {
    pub record: &'a PartyRecord,
    /// Before the turn on stage, or, between rounds, now.
    pub state: &'a rulebook::State,
    pub turn: Option<&'a Turn>,
    /// Since that turn began.
    pub seconds: f32,
    /// The seconds since the battle ended.
    pub finale: Option<f32>,
    /// The entrance that is being made.
    pub entrance: Option<&'a Entrance>,
    /// Who is acting, being given an order or being edited.
    pub actor: Option<PackedSlot>,
    pub targets: SlotSet,
}

impl Moment<'_> {
    /// How hard `slot` is hit in this turn, from 0 to 1.
    pub fn force(&self, slot: PackedSlot) -> f32 {
        const LEAST_CRITICAL_FORCE: f32 = 0.8;
        let Some(impact) = self.turn.map(|turn| turn.impact_on(slot)) else { return 0.0 };
        let force = effects::force(impact.lost as u32, self.record.matchup.ceiling(self.state, slot, HEALTH) as u32);
        if impact.has_crit && force > 0.0 { force.max(LEAST_CRITICAL_FORCE) } else { force }
    }

    /// From 0 for someone who is in the battle to 1 for someone who is out of it.
    pub fn absence(&self, slot: PackedSlot) -> f32 {
        const SECONDS: f32 = 0.4;
        let of = |state| f32::from(self.record.matchup.is_absent(state, slot));
        let after = self.turn.map_or(self.state, |turn| &turn.after);
        of(self.state) + (of(after) - of(self.state)) * progress(self.seconds, beat::RESULT, SECONDS)
    }

    /// Negative before the action lands.
    pub fn since_impact(&self) -> f32 {
        self.seconds - beat::IMPACT
    }
}

/// A character entity, with what it takes to place it.
pub struct Member {
    pub entity: Entity,
    pub slot: PackedSlot,
    pub figure: Figure,
}

/// Follows a party battle to its characters and its stage, and a character to its battle.
#[derive(SystemParam)]
pub struct Battles<'w, 's> {
    battles: Query<'w, 's, (&'static PartyRecord, &'static Staged, Has<LineUp>)>,
    entrances: Query<'w, 's, &'static Entrance>,
    entries: Query<'w, 's, &'static OrderEntry>,
    stages: Query<'w, 's, (&'static Showing, &'static Clock)>,
    children: Query<'w, 's, &'static Children>,
    characters: Query<'w, 's, (Entity, &'static PackedSlot, &'static Appearance, &'static ChildOf)>,
    form: Res<'w, PartyForm>,
}

impl Battles<'_, '_> {
    /// What a battle's stage is showing. `None` if the entity is not a party battle with a stage.
    pub fn moment(&self, battle: Entity) -> Option<Moment<'_>> {
        let (record, staged, is_line_up) = self.battles.get(battle).ok()?;
        let (showing, &Clock(seconds)) = self.stages.get(staged.stage()).ok()?;
        let at_rest = |state| Moment {
            record,
            state,
            turn: None,
            seconds,
            finale: None,
            entrance: None,
            actor: None,
            targets: default(),
        };
        Some(match *showing {
            Showing::Opening => {
                let open = PackedSlot::new(self.form.open, self.form.teams[self.form.open].open);
                let is_edited = is_line_up && record.matchup.everyone.has(open);
                Moment {
                    actor: is_edited.then_some(open),
                    entrance: self.entrances.get(battle).ok(),
                    ..at_rest(record.state_after(0))
                }
            }
            Showing::BetweenRounds(_) => {
                let entry = self.entries.get(battle).ok().filter(|entry| !entry.awaits_hand_over);
                let targets = entry.and_then(|entry| entry.pick().map(|(actor, order)| entry.targets(actor, order)));
                let actor = entry.and_then(OrderEntry::actor);
                Moment { actor, targets: targets.unwrap_or_default(), ..at_rest(record.state()) }
            }
            Showing::Clip(clip) => {
                let turn = &record.turns[clip];
                let targets = turn.strikes().map(|(target, _)| target).collect();
                Moment { turn: Some(turn), actor: turn.actor(), targets, ..at_rest(&turn.before) }
            }
            Showing::Finale => Moment { finale: Some(seconds), ..at_rest(record.state()) },
        })
    }

    /// A character's slot, and what its battle's stage is showing. `None` if the entity is not a character.
    pub fn moment_of(&self, character: Entity) -> Option<(PackedSlot, Moment<'_>)> {
        let (_, &slot, _, child_of) = self.characters.get(character).ok()?;
        Some((slot, self.moment(child_of.parent())?))
    }

    /// In line-up order.
    pub fn characters(&self, battle: Entity) -> Vec<Member> {
        let characters = self.characters.iter_many(self.children.relationship_sources(battle));
        characters.map(|(entity, &slot, appearance, _)| Member { entity, slot, figure: appearance.figure }).collect()
    }
}
