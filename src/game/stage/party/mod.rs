//! The party battle's scene.

mod action;
mod figures;
mod formation;
mod hud;

use bevy::prelude::*;

use super::{Canvas, Hotspots, arena, banner, effects};
use crate::game::battle::Playback;
use crate::game::battle::party::{PartyRecord, beat};
use crate::game::forms::{orders::OrderEntry, party::PartyForm};
use crate::report;
use crate::rules::party::{Battle, Event, Landing, Round, Slot, State, Turn};
use formation::Formation;

/// The least room that the scene needs, in stage units.
const LEAST: Vec2 = vec2(920.0, 352.0);

#[derive(Clone, Copy)]
struct Pointing {
    actor: Option<Slot>,
    target: Option<Slot>,
}

/// One instant of a party battle.
struct Moment<'a> {
    stage: Vec2,
    battle: &'a Battle,
    names: [Vec<String>; 2],
    formation: Formation,
    /// Health before the step on stage, or, between rounds, now.
    state: State,
    /// The step on stage, its round, and the seconds since it began.
    step: Option<(&'a Turn, &'a Round, f32)>,
    pointing: Pointing,
    /// The seconds since the battle ended.
    finale: Option<f32>,
}

impl Moment<'_> {
    /// How hard `slot` is hit in this step, from 0 to 1.
    fn force(&self, slot: Slot) -> f32 {
        let Some((step, ..)) = self.step else { return 0.0 };
        let force = effects::force(step.loss(slot), self.battle.character(slot).max_health.0);
        match step.event {
            Event::Attack { landing: Landing::Critical, .. } if force > 0.0 => force.max(0.8),
            _ => force,
        }
    }
}

pub(super) fn compose(
    mut canvas: ResMut<Canvas>,
    mut hotspots: ResMut<Hotspots>,
    record: Single<&PartyRecord>,
    form: Res<PartyForm>,
    live: Option<Single<(&PartyRecord, &Playback, Option<&OrderEntry>)>>,
) {
    let canvas = &mut *canvas;
    let live = live.map(Single::into_inner);
    let battle: &Battle = &record;
    let pick = live.and_then(|(_, playback, entry)| entry.filter(|_| playback.is_caught_up())?.pick());
    let open = Slot { side: form.open, index: form.teams[form.open].open };
    let open = Some(open).filter(|slot| live.is_none() && slot.index < battle.teams[slot.side].characters.len());
    let pointing = &Pointing {
        actor: pick.map(|(actor, _)| actor).or(open),
        target: pick.map(|(actor, action)| action.target_of(actor)),
    };
    let Some(stage) = canvas.fit(LEAST) else { return };

    let mut moment = Moment {
        stage,
        battle,
        names: report::party::names(&battle.teams),
        formation: Formation::new(stage, &battle.teams),
        state: battle.state_after(0),
        step: None,
        pointing: *pointing,
        finale: live.and_then(|(_, playback, _)| playback.finale()),
    };
    if let Some((record, playback, seats)) = live {
        if playback.is_over() || playback.is_caught_up() && seats.is_some() {
            moment.state = record.state();
        } else if let Some(crate::game::battle::Position { clip, seconds: time }) = playback.position() {
            let (round, step) = record.round_of(clip);
            moment.state = round.turns[step].before;
            moment.step = Some((&round.turns[step], round, time));
        }
    }

    let force = moment.formation.slots().map(|slot| moment.force(slot)).fold(0.0, f32::max);
    let since_impact = moment.step.map_or(-1.0, |(.., time)| time - beat::IMPACT);
    canvas.shake(effects::shake(since_impact, force * 0.7));
    let excitement = moment.finale.map_or(effects::uproar(since_impact, force), banner::ovation);
    arena::draw(canvas, stage, moment.formation.horizon(), excitement);
    figures::draw(canvas, &moment);
    canvas.shake(Vec2::ZERO);
    hud::draw(canvas, &moment);
    action::draw(canvas, &moment);
    if let Some(time) = moment.finale {
        let place = if moment.formation.is_crowded() { [4.0, 42.0] } else { [12.0, banner::FULL_HEIGHT] };
        banner::draw(canvas, stage, place, &report::party::verdict(battle), battle.outcome.winner(), time);
    }

    let in_pixels = |rect: Rect| Rect { min: canvas.pixel(rect.min), max: canvas.pixel(rect.max) };
    hotspots.0 = moment.formation.slots().map(|slot| (slot, in_pixels(moment.formation.hotspot(slot)))).collect();
}
