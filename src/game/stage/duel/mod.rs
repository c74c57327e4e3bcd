//! The duel's scene.

mod captions;
mod figures;
mod hud;
mod tray;

use bevy::prelude::*;

use super::{Canvas, arena, banner, effects, pose};
use crate::game::battle::Playback;
use crate::game::battle::duel::{DuelRecord, beat};
use crate::report;
use crate::rules::duel::{Fighter, Round, Stats};
use crate::rules::{Outcome, Side, Stat};

/// The least room that the scene needs, in stage units.
const LEAST: Vec2 = vec2(680.0, 624.0);

/// One instant of a duel.
struct Moment<'a> {
    stage: Vec2,
    fighters: &'a [Fighter; 2],
    names: [String; 2],
    /// The round on stage, and the seconds since it began.
    round: Option<(&'a Round, f32)>,
    /// How the duel ended, and the seconds since then.
    finale: Option<(Outcome, f32)>,
}

impl Moment<'_> {
    /// When the house rules that prepare the next round are shown.
    const RULES: f32 = beat::HOUSE_RULES;

    /// A fighter's armor and dice as they should be shown now.
    fn stats(&self, side: Side) -> Stats {
        match self.round {
            Some((round, time)) if time >= Self::RULES => round.after.fighters[side],
            Some((round, _)) => round.before.fighters[side],
            None => self.fighters[side].stats,
        }
    }

    /// How hard `side` is hit in this round, from 0 to 1.
    fn force(&self, side: Side) -> f32 {
        self.round.map_or(0.0, |(round, _)| effects::force(round.hits[side], self.fighters[side].stats.cr.get()))
    }

    /// The x that lies `distance` from the middle, on this side's half.
    fn out(&self, side: Side, distance: f32) -> f32 {
        self.stage.x / 2.0 - distance * super::motion::facing(side)
    }
}

pub(super) fn compose(
    mut canvas: ResMut<Canvas>,
    line_up: Single<&DuelRecord>,
    duel: Option<Single<(&DuelRecord, &Playback)>>,
) {
    let canvas = &mut *canvas;
    let duel = duel.map(Single::into_inner);
    let Some(stage) = canvas.fit(LEAST) else { return };
    let fighters = &line_up.fighters;
    let moment = Moment {
        stage,
        fighters,
        names: report::duel::names(fighters),
        round: duel.and_then(|(record, playback)| playback.position().map(|at| (&record.rounds[at.clip], at.seconds))),
        finale: duel.and_then(|(record, playback)| Some((record.outcome, playback.finale()?))),
    };

    let force = moment.force(Side::First).max(moment.force(Side::Second));
    let since_impact = moment.round.map_or(-1.0, |(_, time)| time - beat::IMPACT);
    let (shake, excitement) = match moment.finale {
        Some((Outcome::Stalemate | Outcome::Undecided, _)) => (Vec2::ZERO, 0.0),
        Some((_, time)) => (effects::shake(time - pose::FALL, 0.5), banner::ovation(time)),
        None => (effects::shake(since_impact, force), effects::uproar(since_impact, force)),
    };
    canvas.shake(shake);
    arena::draw(canvas, stage, stage.y - 238.0, excitement);
    figures::draw(canvas, &moment);
    canvas.shake(Vec2::ZERO);

    for side in Side::BOTH {
        tray::draw(canvas, &moment, side);
    }
    hud::draw(canvas, &moment);
    match duel.zip(moment.finale) {
        Some(((record, _), (outcome, time))) if time >= banner::RAISED => {
            let top = 86.0 + (stage.y - LEAST.y) / 2.0;
            banner::draw(
                canvas,
                stage,
                [top, banner::FULL_HEIGHT],
                &report::duel::verdict(record),
                outcome.winner(),
                time,
            );
        }
        _ => captions::draw(canvas, &moment),
    }
}
