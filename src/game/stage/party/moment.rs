//! One instant of a party battle, as the stage's systems read it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::game::battle::party::{PartyRecord, beat};
use crate::game::battle::{Appearance, LineUp};
use crate::game::forms::orders::OrderEntry;
use crate::game::forms::party::PartyForm;
use crate::game::stage::effects;
use crate::game::stage::root::{Clock, Showing, Staged};
use crate::rules::party::{Battle, Element, Event, FlatArmor, Landing, Round, Slot, State, Turn};

/// One instant of a party battle.
pub struct Moment<'a> {
    pub battle: &'a Battle,
    /// Health before the turn on stage, or, between rounds, now.
    pub state: State,
    /// The turn on stage, and its round.
    pub turn: Option<&'a Turn>,
    pub round: Option<&'a Round>,
    /// Since that turn began.
    pub seconds: f32,
    /// The seconds since the battle ended.
    pub finale: Option<f32>,
    /// Who is acting, being given an order or being edited.
    pub actor: Option<Slot>,
    pub target: Option<Slot>,
}

impl Moment<'_> {
    /// How hard `slot` is hit in this turn, from 0 to 1.
    pub fn force(&self, slot: Slot) -> f32 {
        const LEAST_CRITICAL_FORCE: f32 = 0.8;
        let Some(turn) = self.turn else { return 0.0 };
        let force = effects::force(turn.loss(slot), self.battle.character(slot).max_health.0);
        match turn.event {
            Event::Attack { landing: Landing::Critical, .. } if force > 0.0 => force.max(LEAST_CRITICAL_FORCE),
            _ => force,
        }
    }

    /// Negative before the action lands.
    pub fn since_impact(&self) -> f32 {
        self.seconds - beat::IMPACT
    }
}

/// A character entity, with what it takes to show it.
pub struct Member<'a> {
    pub entity: Entity,
    pub slot: Slot,
    pub element: Element,
    pub armor: FlatArmor,
    pub appearance: &'a Appearance,
}

type CharacterParts =
    (Entity, &'static Slot, (&'static Element, &'static FlatArmor), &'static Appearance, &'static ChildOf);

/// Follows a party battle to its characters and its stage, and a character to its battle.
#[derive(SystemParam)]
pub struct Battles<'w, 's> {
    battles: Query<'w, 's, (&'static PartyRecord, &'static Staged, Has<LineUp>)>,
    entries: Query<'w, 's, &'static OrderEntry>,
    stages: Query<'w, 's, (&'static Showing, &'static Clock)>,
    children: Query<'w, 's, &'static Children>,
    characters: Query<'w, 's, CharacterParts>,
    form: Res<'w, PartyForm>,
}

impl Battles<'_, '_> {
    /// What a battle's stage is showing. `None` if the entity is not a party battle with a stage.
    pub fn moment(&self, battle: Entity) -> Option<Moment<'_>> {
        let (record, staged, is_line_up) = self.battles.get(battle).ok()?;
        let (showing, &Clock(seconds)) = self.stages.get(staged.stage()).ok()?;
        let at_rest = |state| Moment {
            battle: record,
            state,
            turn: None,
            round: None,
            seconds,
            finale: None,
            actor: None,
            target: None,
        };
        Some(match *showing {
            Showing::Opening => {
                let open = Slot { side: self.form.open, index: self.form.teams[self.form.open].open };
                let is_on_stage = is_line_up && open.index < record.teams[open.side].characters.len();
                Moment { actor: is_on_stage.then_some(open), ..at_rest(record.state_after(0)) }
            }
            Showing::BetweenRounds(_) => {
                let pick = self.entries.get(battle).ok().and_then(OrderEntry::pick);
                let (actor, target) = pick.map(|(actor, action)| (actor, action.target_of(actor))).unzip();
                Moment { actor, target, ..at_rest(record.state()) }
            }
            Showing::Clip(clip) => {
                let (turn, round) = (record.turn(clip), record.round_of(clip).0);
                let target = match turn.event {
                    Event::Attack { target, .. } | Event::Heal { target, .. } => Some(target),
                    Event::Lost { .. } | Event::Exhaustion { .. } => None,
                };
                Moment {
                    turn: Some(turn),
                    round: Some(round),
                    actor: turn.event.actor(),
                    target,
                    ..at_rest(turn.before)
                }
            }
            Showing::Finale => Moment { finale: Some(seconds), ..at_rest(record.state()) },
        })
    }

    /// A character's slot, and what its battle's stage is showing. `None` if the entity is not a character.
    pub fn moment_of(&self, character: Entity) -> Option<(Slot, Moment<'_>)> {
        let (_, &slot, .., child_of) = self.characters.get(character).ok()?;
        Some((slot, self.moment(child_of.parent())?))
    }

    pub fn characters(&self, battle: Entity) -> Vec<Member<'_>> {
        let characters = self.characters.iter_many(self.children.relationship_sources(battle));
        characters
            .map(|(entity, &slot, (&element, &armor), appearance, _)| Member {
                entity,
                slot,
                element,
                armor,
                appearance,
            })
            .collect()
    }
}
