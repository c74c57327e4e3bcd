//! Names, CR bars, armor badges and the round number.

use bevy::math::{Rect, vec2};

use super::Moment;
use crate::game::art::{Align, Label, Prop};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::bar::Gauge;
use crate::game::stage::motion::{facing, pop, progress, swell};
use crate::game::stage::{Canvas, effects};
use crate::rules::{Side, Stat};

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let middle = moment.stage.x / 2.0;
    match moment.round {
        Some((round, time)) => {
            canvas.draw(Label::new("ROUND", 13, palette::MUTED).flat(), vec2(middle, 27.0));
            let number = Label::new(round.after.rounds.to_string(), 36, palette::ACCENT).within(78.0);
            canvas.draw(number, vec2(middle, 57.0)).scale(0.6 + 0.4 * pop(progress(time, 0.0, 0.25)));
        }
        None => {
            canvas.draw(Label::new("VS", 28, palette::ACCENT), vec2(middle, 57.0));
        }
    }

    for side in Side::BOTH {
        let edge = (middle - 24.0).min(470.0);
        let align = [Align::Left, Align::Right][side];
        let name = Label::new(&moment.names[side], 22, palette::TEXT).align(align).within(edge - 94.0);
        canvas.draw(name, vec2(moment.out(side, edge), 28.0));

        let full = moment.fighters[side].stats.cr.get();
        let gauge = match moment.round {
            Some((round, time)) => Gauge {
                from: round.before.fighters[side].cr.get(),
                to: round.after.fighters[side].cr.get(),
                full,
                time: time - beat::NEW_CR,
            },
            None => Gauge { from: full, to: full, full, time: 0.0 },
        };
        let bar = Rect::new(moment.out(side, edge), 47.0, moment.out(side, 94.0), 69.0);
        gauge.draw(canvas, bar, side, side == Side::Second, "CR ");
        badge(canvas, moment, side);
    }
}

fn badge(canvas: &mut Canvas, moment: &Moment, side: Side) {
    let at = vec2(moment.out(side, 66.0), 57.0);
    let mut scale = 1.0;
    let mut cracked = false;
    if let Some((round, time)) = moment.round {
        let since_impact = time - beat::IMPACT;
        if round.loser == Some(side) && round.absorbed > 0 && since_impact >= 0.0 && moment.finale.is_none() {
            scale += 0.45 * swell(progress(since_impact, 0.0, 0.35));
            effects::ripple(canvas, at, since_impact, 0.6, palette::STEEL);
            let share = Label::new(format!("absorbs {}", round.absorbed), 15, palette::STEEL);
            canvas.draw(share, at + vec2(-10.0 * facing(side), 33.0)).fade(progress(since_impact, 0.0, 0.12));
        }
        cracked = time >= Moment::RULES && round.after.fighters[side].armor < round.before.fighters[side].armor;
        if cracked {
            scale += 0.5 * swell(progress(time, Moment::RULES, 0.4));
            effects::scatter_out(canvas, Prop::Spark, at, time - Moment::RULES, 0.1, palette::STEEL);
        }
    }
    canvas.draw(Prop::Badge, at).size(1.1).scale(scale);
    if cracked {
        canvas.draw(Prop::Crack, at).size(1.1).scale(scale);
    }
    let armor = moment.stats(side).armor.to_string();
    let size = [17, 17, 15, 12][armor.len().clamp(1, 4) - 1];
    canvas.draw(Label::new(armor, size, palette::INK).flat(), at - vec2(0.0, 2.0)).scale(scale);
}
