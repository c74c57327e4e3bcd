//! A fighter's dice: thrown, counted and totalled.

use std::f32::consts::PI;

use bevy::math::{Rect, Vec2, vec2};

use super::Moment;
use crate::game::art::{Align, Art, DIE_SIZE, Label, Prop, scatter};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::Canvas;
use crate::game::stage::motion::{facing, pop, progress, settle, swell};
use crate::report::count;
use crate::rules::duel::{HouseRule, Round};
use crate::rules::{Die, Side, Stat};

/// Larger pools are shown as a tally by face.
const MOST_DICE: usize = 24;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment, side: Side) {
    let edge = (moment.stage.x / 2.0 - 24.0).min(440.0);
    let tray = Rect::new(moment.out(side, edge), moment.stage.y - 130.0, moment.out(side, 20.0), moment.stage.y - 14.0);
    canvas.plate(tray, 14, palette::INK).fade(0.78);

    let felt = Rect { min: tray.min + vec2(12.0, 7.0), max: tray.max - vec2(12.0, 42.0) };
    let pool = moment.stats(side).dice.get() as usize;
    let rolled = moment.round.map_or(pool, |(round, _)| round.rolls[side].len());
    if rolled > MOST_DICE {
        tally(canvas, felt, moment.round, side);
    } else {
        loose_dice(canvas, felt, moment.round, side, pool);
    }

    let left = vec2(tray.min.x + 20.0, tray.max.y - 23.0);
    let bonus = moment.round.map_or(moment.stats(side), |(round, _)| round.before.fighters[side]).bonus();
    let mut working = |text: String, color| {
        canvas.draw(Label::new(text, 17, color).flat().align(Align::Left).within(tray.width() - 124.0), left);
    };
    let Some((round, time)) = moment.round.filter(|&(_, time)| time >= beat::TOTALS) else {
        return working(format!("{} + {bonus} CR bonus", count(pool, "die", "dice")), palette::MUTED);
    };

    // The sum counts up in a few jumps, and then the bonus joins it.
    const JUMPS: u32 = 4;
    let counted = progress(time, beat::TOTALS, 0.22);
    let sum = round.attacks[side] - bonus;
    if counted < 1.0 {
        return working((sum * (1 + (counted * JUMPS as f32) as u32) / JUMPS).to_string(), palette::TEXT);
    }
    working(format!("{sum} + {bonus} CR bonus ="), palette::TEXT);
    let is_higher = round.loser == Some(side.other());
    let swollen = if is_higher { 0.5 * swell(progress(time, beat::DAMAGE - 0.1, 0.4)) } else { 0.0 };
    let size = if is_higher && time > beat::DAMAGE + 0.1 { 34 } else { 28 };
    let total = Label::new(round.attacks[side].to_string(), size, palette::side(side)).align(Align::Right);
    canvas
        .draw(total, vec2(tray.max.x - 20.0, left.y - 1.0))
        .scale(pop(progress(time, beat::TOTALS + 0.22, 0.12)) + swollen);
}

/// The places of `count` dice in as few rows as keeps them largest, and their size.
fn arrange(felt: Rect, count: usize) -> (impl Fn(usize) -> Vec2, f32) {
    let pitch = |rows: usize| (felt.width() / count.div_ceil(rows) as f32).min(felt.height() / rows as f32).min(54.0);
    let rows = if pitch(2) > pitch(1) { 2 } else { 1 };
    let (pitch, columns) = (pitch(rows), count.div_ceil(rows));
    let place = move |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let in_row = columns.min(count - row * columns);
        let cell = vec2(column as f32 - (in_row - 1) as f32 / 2.0, row as f32 - (rows - 1) as f32 / 2.0);
        felt.center() + cell * pitch
    };
    (place, pitch * 0.82 / DIE_SIZE)
}

fn loose_dice(canvas: &mut Canvas, felt: Rect, round: Option<(&Round, f32)>, side: Side, pool: usize) {
    let rolls = round.map_or(&[][..], |(round, _)| &round.rolls[side]);
    let count = pool.max(rolls.len());
    let (place, size) = arrange(felt, count);
    for index in 0..count {
        if let Some((round, time)) = round.filter(|_| index < rolls.len()) {
            let throw = Throw { round, time, side, order: (index + 1) as f32 / rolls.len() as f32, size };
            throw.draw(canvas, rolls[index], place(index), index);
        } else {
            // Not rolled yet: the whole pool before the fight, or the die that rage has just added.
            let joined = round.map_or(1.0, |(_, time)| progress(time, Moment::RULES, 0.35));
            let at = place(index) - vec2(0.0, 70.0 * (1.0 - settle(joined)));
            canvas.draw(Art::Die { face: None, side }, at).size(size).scale(pop(joined));
        }
    }
}

fn tally(canvas: &mut Canvas, felt: Rect, round: Option<(&Round, f32)>, side: Side) {
    let size = 0.8;
    for (index, face) in (Die::MIN..=Die::MAX).filter_map(|face| Die::new(face).ok()).enumerate() {
        let at = vec2(felt.min.x + felt.width() * (index as f32 + 0.5) / 6.0, felt.min.y + 23.0);
        let Some((round, time)) = round else {
            canvas.draw(Art::Die { face: None, side }, at).size(size);
            continue;
        };
        let throw = Throw { round, time, side, order: face.get() as f32 / 6.0, size };
        throw.draw(canvas, face, at, index);
        if throw.flight() >= 1.0 {
            let rolled = round.rolls[side].iter().filter(|&&die| die == face).count();
            canvas.draw(Label::new(format!("×{rolled}"), 15, palette::TEXT).flat(), at + vec2(0.0, 33.0));
        }
    }
}

/// One die's flight from the fighter's hand to its place in the tray.
struct Throw<'a> {
    round: &'a Round,
    time: f32,
    side: Side,
    /// Its turn to land, up to 1 for the last.
    order: f32,
    size: f32,
}

impl Throw<'_> {
    fn flight(&self) -> f32 {
        progress(self.time, 0.0, beat::landing(self.order))
    }

    fn draw(&self, canvas: &mut Canvas, face: Die, place: Vec2, index: usize) {
        let flight = self.flight();
        let luck = |salt: usize| scatter(self.round.after.rounds as usize * 8 + salt + self.side as usize * 4, index);
        let left = 1.0 - flight;
        let bounce = (flight * 2.5 * PI).cos().abs() * left * left * (90.0 + 50.0 * luck(0));
        let at = place - vec2(facing(self.side) * left * left * (30.0 + 50.0 * luck(1)), bounce);
        let angle = (luck(2) - 0.5) * 0.24 - facing(self.side) * left * left * (6.0 + 6.0 * luck(3));
        let tumbling = Die::new(1 + (scatter(index + 9 * self.side as usize, (flight * 9.0) as usize) * 6.0) as u32);
        let shown = if flight < 0.8 { tumbling.unwrap_or(face) } else { face };

        let is_critical = self.round.before.rules.has(HouseRule::Critical) && face.get() == 6;
        if is_critical && flight >= 1.0 && self.round.rolls[self.side].contains(&face) {
            let pulse = 1.0 + 0.3 * swell(progress(self.time, beat::IMPACT, 0.5));
            canvas.draw(Prop::Glow, at).tint(palette::FIRE).scale(self.size * 1.75 * pulse);
        }
        canvas
            .draw(Art::Die { face: Some(shown), side: self.side }, at)
            .size(self.size)
            .turn(angle)
            .stretch(vec2(1.0, 1.0 - 0.3 * left * (flight * 9.0 * PI).sin().abs()))
            .fade(flight * 10.0);
    }
}
