//! Name plates, the action order and the triangle of types.

use std::f32::consts::TAU;

use bevy::math::{Rect, Vec2, vec2};

use super::Moment;
use crate::game::art::{Align, Label, Prop};
use crate::game::battle::party::beat;
use crate::game::palette;
use crate::game::stage::Canvas;
use crate::game::stage::bar::Gauge;
use crate::rules::Stat;
use crate::rules::party::{Element, Event, Slot};

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    for slot in moment.formation.slots() {
        plate(canvas, moment, slot);
    }
    if moment.finale.is_none() {
        action_order(canvas, moment);
        triangle(canvas, vec2(moment.stage.x / 2.0, 108.0));
    }
}

fn plate(canvas: &mut Canvas, moment: &Moment, slot: Slot) {
    let rect = moment.formation.plate(slot);
    let character = moment.battle.character(slot);
    let from = moment.state.health[slot];
    let (to, time) = moment.step.map_or((from, 0.0), |(step, _, time)| (step.after.health[slot], time - beat::IMPACT));
    canvas.plate(rect, 8, palette::INK).fade(0.9);

    let color = if from > 0 { palette::TEXT } else { palette::MUTED };
    let kind = character.element.label();
    let kind_width = 5.8 * kind.len() as f32;
    let name =
        Label::new(&moment.names[slot], 13, color).flat().align(Align::Left).within(rect.width() - 18.0 - kind_width);
    canvas.draw(name, rect.min + vec2(7.0, 11.0));
    canvas.draw(
        Label::new(kind, 11, palette::MUTED).flat().align(Align::Right),
        vec2(rect.max.x - 7.0, rect.min.y + 11.5),
    );
    canvas.draw(Prop::from(character.element), vec2(rect.max.x - 14.0, rect.max.y - 13.0)).size(0.42);
    let bar = Rect { min: rect.min + vec2(7.0, 22.0), max: rect.max - vec2(28.0, 5.0) };
    Gauge { from, to, full: character.max_health.get(), time }.draw(canvas, bar, slot.side, false, "");
}

/// Who acts when. Until the round is played, characters of equal speed are joined as a tie.
fn action_order(canvas: &mut Canvas, moment: &Moment) {
    let matchup = moment.battle.matchup();
    let number = moment.state.rounds + 1;
    let (sequence, heading) = match moment.step {
        Some((step, round, _)) => (round.sequence.clone(), what_happens(moment, step.event)),
        None => (matchup.by_speed(&moment.state).collect(), "Action order".to_owned()),
    };
    let ties_with_next = |index: usize| {
        let speed = |index: usize| sequence.get(index).map(|&slot| matchup.unit(slot).speed);
        moment.step.is_none() && speed(index) == speed(index + 1)
    };
    let mut heading = format!("Round {number}  ·  {heading}");
    if (0..sequence.len()).any(ties_with_next) {
        heading += "  ·  = is a tie, settled at random";
    }
    if moment.step.is_none() && matchup.exhaustion_due(&moment.state) > 0 {
        heading += &format!("  ·  Exhaustion: no Heal, and −{}% to all", matchup.exhaustion_due(&moment.state));
    }
    let middle = moment.stage.x / 2.0;
    canvas.draw(Label::new(heading, 13, palette::TEXT).within(moment.stage.x - 40.0), vec2(middle, 11.0));

    let pitch = ((moment.stage.x - 8.0) / sequence.len() as f32).min(104.0).floor();
    let current = moment.step.map_or(moment.pointing.actor, |(step, ..)| step.event.actor());
    for (index, &slot) in sequence.iter().enumerate() {
        let centre = vec2(middle + (index as f32 - (sequence.len() - 1) as f32 / 2.0) * pitch, 32.0);
        let pill = Rect::from_center_size(centre, vec2(pitch - 10.0, 20.0));
        let is_current = current == Some(slot);
        let opacity = if moment.state.health[slot] > 0 { 1.0 } else { 0.3 };
        // The second side's pills are square, so that the sides differ by more than colour.
        let radius = [10, 3][slot.side];
        canvas.plate(pill, radius, palette::side(slot.side)).fade(opacity);
        if !is_current {
            canvas.plate(pill.inflate(-1.5), radius - 1, palette::INK);
        }
        let color = if is_current { palette::INK } else { palette::TEXT };
        canvas.draw(Label::new(&moment.names[slot], 12, color).flat().within(pill.width() - 8.0), centre).fade(opacity);
        if ties_with_next(index) {
            canvas.draw(Label::new("=", 14, palette::TEXT), centre + vec2(pitch / 2.0, 0.0));
        }
    }
}

fn what_happens(moment: &Moment, event: Event) -> String {
    let names = &moment.names;
    match event {
        Event::Attack { actor, attack, target, .. } => {
            let attack = &moment.battle.character(actor).attacks[attack];
            format!("{} uses {} ({}) on {}", names[actor], attack.name, attack.element.label(), names[target])
        }
        Event::Heal { actor, target, .. } => format!("{} heals {}", names[actor], names[target]),
        Event::Lost { actor } => format!("{} has fallen", names[actor]),
        Event::Exhaustion { percent } => format!("Exhaustion takes {percent}% of max health"),
    }
}

/// Each type, with an arrow to the one that it beats.
fn triangle(canvas: &mut Canvas, centre: Vec2) {
    canvas.plate(Rect::from_center_size(centre - vec2(0.0, 7.0), vec2(104.0, 92.0)), 12, palette::INK);
    let corner = |element: Element| {
        let turn = [Element::Rock, Element::Scissors, Element::Paper].iter().position(|&it| it == element).unwrap_or(0);
        centre + Vec2::from_angle((turn as f32 / 3.0 - 0.25) * TAU) * vec2(32.0, 26.0)
    };
    for element in Element::ALL {
        let (from, to) = (corner(element), corner(element.prey()));
        canvas.draw(Prop::from(element), from).size(0.5);
        canvas.draw(Prop::Arrow, from.midpoint(to)).size(0.75).turn((to - from).to_angle()).tint(palette::ACCENT);
        let word = from + vec2(0.0, if element == Element::Rock { -18.0 } else { 18.0 });
        canvas.draw(Label::new(element.label(), 10, palette::TEXT).flat(), word);
    }
    canvas.draw(Label::new("beats", 9, palette::MUTED).flat(), centre + vec2(0.0, 2.0));
}
