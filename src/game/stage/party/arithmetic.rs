//! A turn's arithmetic, written large for the presentation view: first as a question, then with its answer.

use bevy::prelude::*;

use super::formation::Formation;
use crate::game::art::Label;
use crate::game::battle::party::beat::{IMPACT, NEW_HEALTH};
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::picture::picture;
use crate::game::stage::root::Stage;
use crate::game::stage::text_effects::{Appear, FadeIn};
use crate::game::stage::timed::Effect;
use crate::report::party as words;
use crate::rules::party::{Event, Turn};

const TEXT: u32 = 32;
/// How far below the top each of the two lines is.
const LINE_DROPS: [f32; 2] = [72.0, 114.0];
/// Left free at each side, for the chart of types.
const MARGIN: f32 = 125.0;

pub fn spawn(clip: &mut ChildSpawnerCommands, stage: Stage, formation: &Formation, turn: &Turn) {
    let line = |row: usize, text: String, color| {
        picture(
            Label::new(text, TEXT, color).within(stage.size.x - 2.0 * MARGIN),
            stage.below_top(LINE_DROPS[row]),
            layer::WORDS,
        )
    };
    let (target, question, answer, change) = match turn.event {
        Event::Attack { target, blow, landing, .. } => {
            (target, words::question(blow, landing), words::formula(blow, landing), -i64::from(blow.damage(landing)))
        }
        Event::Heal { target, amount, .. } => {
            (target, "Heals ?".to_owned(), format!("Heals {amount}"), i64::from(amount))
        }
        Event::Lost { .. } | Event::Exhaustion { .. } => return,
    };
    clip.spawn(FadeIn.starting(0.0, line(0, question, palette::TEXT)).until(IMPACT));
    clip.spawn(Appear.starting(IMPACT, line(0, answer, palette::TEXT)));

    let (before, after) = (turn.before.health[target], turn.after.health[target]);
    let sign = if matches!(turn.event, Event::Heal { .. }) { "+" } else { "−" };
    let equals = if i64::from(before) + change < 0 { "stops at" } else { "=" };
    let new_health = format!("{}: {before} {sign} {} {equals} {after}", formation.name(target), change.abs());
    clip.spawn(FadeIn.starting(NEW_HEALTH, line(1, new_health, palette::side(target.side))));
}
