//! What an action looks like, and the words that name it.

use bevy::math::{Vec2, vec2};
use bevy_egui::egui::Color32;

use super::Moment;
use crate::game::art::{Label, Prop, scatter};
use crate::game::battle::party::beat;
use crate::game::palette;
use crate::game::stage::motion::{during, facing, progress, settle, swell};
use crate::game::stage::puppet::Puppet;
use crate::game::stage::{Canvas, effects};
use crate::rules::party::{Blow, Effectiveness, Element, Event, Landing, Slot};

/// How long a thrown attack is in the air.
pub(super) const FLIGHT: f32 = 0.36;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let Some((step, _, time)) = moment.step else { return };
    let puppet = |slot: Slot| moment.formation.puppet(slot);
    let since_impact = time - beat::IMPACT;

    if let Event::Attack { aimed_at, target, .. } | Event::Heal { aimed_at, target, .. } = step.event
        && aimed_at != target
    {
        let moved = settle(progress(time, 0.1, 0.4));
        let at = puppet(aimed_at).feet.lerp(puppet(target).top(), moved) - vec2(0.0, 30.0 * swell(moved) + 16.0);
        let opacity = 1.0 - progress(since_impact, -0.1, 0.1);
        canvas.draw(Prop::Pointer, at + vec2(0.0, 26.0)).tint(palette::RULE).fade(opacity);
        canvas.draw(Label::new("Retargeted", 16, palette::RULE), at).fade(opacity);
    }

    match step.event {
        Event::Attack { actor, attack, target, blow, landing, .. } => {
            let element = moment.battle.character(actor).attacks[attack].element;
            let (from, to) = (puppet(actor), puppet(target));
            delivery(canvas, element, &from, &to, since_impact, landing == Landing::Dodged);
            if landing != Landing::Dodged {
                hit(canvas, element, to.chest(), since_impact, moment.force(target), landing, blow);
            }
            let (headline, notes) = attack_words(blow, landing);
            announce(canvas, &to, headline, &notes, since_impact);
        }
        Event::Heal { target, amount, .. } => {
            motes(canvas, &puppet(target), since_impact + 0.3);
            announce(
                canvas,
                &puppet(target),
                Label::new(format!("+{amount}"), 28, palette::GOOD),
                &[("Healed", palette::GOOD)],
                since_impact,
            );
        }
        Event::Lost { actor } => {
            effects::float(
                canvas,
                Label::new("Loses the action", 14, palette::TEXT),
                puppet(actor).feet - vec2(0.0, 30.0),
                time,
            );
        }
        Event::Exhaustion { .. } => {
            for slot in moment.formation.slots().filter(|&slot| step.loss(slot) > 0) {
                effects::ripple(canvas, puppet(slot).chest(), since_impact + 0.1, 0.9, palette::RULE);
                let loss = Label::new(format!("−{}", step.loss(slot)), 22, palette::RULE);
                announce(canvas, &puppet(slot), loss, &[("Exhausted", palette::RULE)], since_impact);
            }
        }
    }

    for slot in moment.formation.slots().filter(|&slot| step.knocks_out(slot)) {
        effects::float(
            canvas,
            Label::new("Knocked out", 18, palette::TEXT),
            puppet(slot).feet + vec2(0.0, 8.0),
            since_impact - 0.7,
        );
    }
}

fn attack_words(blow: Blow, landing: Landing) -> (Label, Vec<(&'static str, Color32)>) {
    if landing == Landing::Dodged {
        return (Label::new("Dodged", 24, palette::STEEL), Vec::new());
    }
    let (mut size, mut color, mut notes) = match blow.effectiveness {
        Effectiveness::Effective => (32, palette::DANGER, vec![("▲ Effective", palette::GOOD)]),
        Effectiveness::Neutral => (27, palette::DANGER, Vec::new()),
        Effectiveness::Ineffective => (22, palette::STEEL, vec![("▼ Ineffective", palette::STEEL)]),
    };
    if landing == Landing::Critical {
        (size, color) = (size + 10, palette::ACCENT);
        notes.insert(0, ("Critical!", palette::ACCENT));
    }
    (Label::new(format!("−{}", blow.damage(landing)), size, color), notes)
}

/// A headline over a figure, with notes beneath it.
fn announce(canvas: &mut Canvas, puppet: &Puppet, headline: Label, notes: &[(&str, Color32)], time: f32) {
    let at = puppet.top() + vec2(0.0, 26.0 - 260.0 * (puppet.size - 0.52));
    effects::float(canvas, headline, at, time);
    for (index, &(note, color)) in notes.iter().enumerate() {
        effects::float(canvas, Label::new(note, 15, color), at + vec2(0.0, 26.0 + 18.0 * index as f32), time - 0.08);
    }
}

/// How an attack gets there: a lobbed boulder, a flurry of sheets, or two crossing cuts.
fn delivery(canvas: &mut Canvas, element: Element, from: &Puppet, to: &Puppet, time: f32, misses: bool) {
    let direction = facing(from.side);
    let (start, end) = (from.chest() + vec2(30.0 * direction, -10.0), to.chest());
    // What misses flies on past.
    let reach = if misses { 1.3 } else { 1.0 };
    match element {
        Element::Rock => {
            if let Some(flown) = during(time, -FLIGHT, FLIGHT * reach).map(|life| life * reach) {
                let at = start.lerp(end, flown) - vec2(0.0, 74.0 * swell(flown));
                canvas.draw(Prop::Rock, at).size(1.15).turn(flown * 7.0 * direction);
            }
        }
        Element::Paper => {
            for index in 0..7 {
                let Some(life) = during(time, -FLIGHT + 0.02 * (index as f32 - 3.0), FLIGHT * reach) else { continue };
                let flown = life * reach;
                let sway =
                    (index as f32 - 3.0) * 13.0 * swell(flown.min(1.0)) + 7.0 * (flown * 9.0 + index as f32).sin();
                let at = start.lerp(end, flown) + vec2(0.0, sway);
                canvas
                    .draw(Prop::Paper, at)
                    .size(0.55)
                    .turn(flown * 9.0 + index as f32)
                    .stretch(vec2((flown * 14.0).cos(), 1.0));
            }
        }
        Element::Scissors => {
            if let Some(life) = during(time, -0.05, 0.4) {
                for angle in [-0.7, 0.7] {
                    let stretch = vec2(1.4 * settle(life * 3.0), 0.5 * (1.0 - life));
                    canvas.draw(Prop::Spark, end).size(5.0).stretch(stretch).turn(angle).tint(palette::FLASH);
                }
            }
        }
    }
}

/// The moment of contact: debris of the attack's type, in proportion to the harm.
fn hit(canvas: &mut Canvas, element: Element, at: Vec2, time: f32, force: f32, landing: Landing, blow: Blow) {
    match blow.effectiveness {
        Effectiveness::Effective => effects::ripple(canvas, at, time, 1.0, palette::GOOD),
        Effectiveness::Neutral => {}
        Effectiveness::Ineffective => {
            if let Some(life) = during(time, 0.0, 0.45) {
                canvas.draw(Prop::Badge, at).size(1.5).fade(2.0 * (1.0 - life));
            }
        }
    }
    if landing == Landing::Critical {
        effects::ripple(canvas, at, time - 0.06, 1.7, palette::ACCENT);
        effects::impact(canvas, at, time, 1.0, palette::ACCENT);
    } else if blow.effectiveness != Effectiveness::Ineffective {
        effects::impact(canvas, at, time, force * 0.5, palette::FLASH);
    }
    match element {
        Element::Rock => effects::scatter_out(canvas, Prop::Dust, at, time, force * 0.2, palette::STEEL),
        Element::Paper => effects::scatter_out(canvas, Prop::Confetti, at, time, force * 0.6, palette::FLASH),
        Element::Scissors => {}
    }
}

/// Green crosses rising round someone being healed.
fn motes(canvas: &mut Canvas, puppet: &Puppet, time: f32) {
    if let Some(life) = during(time, 0.0, 1.0) {
        canvas.draw(Prop::Glow, puppet.chest()).tint(palette::GOOD).scale(4.0 * puppet.size).fade(0.5 * swell(life));
    }
    for index in 0..9 {
        let Some(life) = during(time, 0.05 * index as f32, 0.7) else { continue };
        let offset = vec2((scatter(41, index) - 0.5) * 150.0, -30.0 - 170.0 * life);
        canvas.draw(Prop::Plus, puppet.feet + offset * puppet.size).size(0.45).scale(swell(life));
    }
}
