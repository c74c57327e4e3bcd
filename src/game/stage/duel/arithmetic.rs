//! The round's arithmetic, written across the sky a line at a time.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::layout::Layout;
use crate::game::art::{Label, shortened};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::motion::facing;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::text_effects::{Appear, FadeIn, SeeThrough};
use crate::game::stage::timed::Effect;
use crate::report::count;
use crate::report::duel::rule_title;
use crate::rules::duel::{Round, RuleEffect};
use crate::rules::{Side, Stat};

/// A line's height, and a house rule's line, as multiples of the size of the text.
const LINE_SPACING: f32 = 1.25;
const RULE_SCALE: f32 = 0.8;
const BOARD_ROUNDING: u32 = 12;

/// One line, and the beat at which it is shown.
struct Line {
    start: f32,
    text: String,
    color: Color32,
    scale: f32,
}

pub fn spawn(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round, names: [&str; 2]) {
    let (lines, room) = (lines(round, names), layout.arithmetic());
    // A round with many house rules is written smaller.
    let height_in_lines: f32 = lines.iter().map(|line| line.scale * LINE_SPACING).sum();
    let text_size = layout.measures.arithmetic_text.min(room.height() / height_in_lines);
    let mut top = room.max.y;
    let next_starts: Vec<_> = lines.iter().skip(1).map(|line| line.start).chain([f32::INFINITY]).collect();
    for (Line { start, text, color, scale }, next_start) in lines.into_iter().zip(next_starts) {
        let height = text_size * scale * LINE_SPACING;
        // Large lines reach down among the fighters, so they get a board that grows with them.
        if layout.is_presenting() && next_start > start {
            let board = Rect::new(room.min.x, top - height, room.max.x, room.max.y);
            let board = plate(board, BOARD_ROUNDING, palette::INK, layer::WORDS - layer::ABOVE);
            clip.spawn(SeeThrough.starting(start, board).until(next_start));
        }
        let label = Label::new(text, (text_size * scale) as u32, color).within(room.width());
        clip.spawn(FadeIn.starting(start, picture(label, vec2(0.0, top - height / 2.0), layer::WORDS)));
        top -= height;
    }
    if layout.is_presenting() {
        spawn_bonuses(clip, layout, round);
        spawn_beat_names(clip, layout, round);
    }
}

/// In the order in which they are shown.
fn lines(round: &Round, names: [&str; 2]) -> Vec<Line> {
    let line = |start, text, color| Line { start, text, color, scale: 1.0 };
    let Round { attacks: [first, second], damage, absorbed, .. } = *round;
    let mut lines = match round.loser {
        None => vec![
            line(beat::DAMAGE, format!("{first} − {second} = 0 damage"), palette::TEXT),
            line(beat::IMPACT, "A tie: nothing to absorb".to_owned(), palette::STEEL),
        ],
        Some(_) => vec![
            line(
                beat::DAMAGE,
                format!("{} − {} = {damage} damage", first.max(second), first.min(second)),
                palette::TEXT,
            ),
            line(beat::IMPACT, format!("{damage} − {absorbed} absorbed = {}", damage - absorbed), palette::STEEL),
        ],
    };
    lines.extend(round.effects.iter().map(|&effect| Line {
        start: beat::of_effect(effect),
        text: format!("{}: {}", rule_title(effect.rule()), caption(effect, names)),
        color: palette::RULE,
        scale: RULE_SCALE,
    }));
    let hurt = Side::BOTH.into_iter().filter(|&side| round.hits[side] > 0);
    lines.extend(hurt.map(|side| line(beat::NEW_CR, new_cr(round, side, names[side]), palette::side(side))));
    if round.hits == [0, 0] {
        lines.push(line(beat::NEW_CR, "Nobody loses CR".to_owned(), palette::TEXT));
    }
    lines.sort_by(|one, other| one.start.total_cmp(&other.start));
    lines
}

fn caption(effect: RuleEffect, names: [&str; 2]) -> String {
    match effect {
        RuleEffect::MinDamage { .. } => "1 gets through".to_owned(),
        RuleEffect::Critical { by, sixes } => format!("{} for {}", count(sixes as usize, "six", "sixes"), names[by]),
        RuleEffect::ArmorWear { .. } => "the loser's armor cracks".to_owned(),
        RuleEffect::Fatigue { .. } => "both armors are halved".to_owned(),
        RuleEffect::Rage => "one more die each".to_owned(),
    }
}

fn new_cr(round: &Round, side: Side, name: &str) -> String {
    /// The name gives way, so that the line never has to lose a number.
    const LONGEST_NAME: usize = 14;
    let name = if name.chars().count() > LONGEST_NAME { shortened(name, LONGEST_NAME - 1) } else { name.to_owned() };
    let (before, hit, after) = (round.before.fighters[side].cr.get(), round.hits[side], round.after.fighters[side].cr);
    format!("{name}: CR {before} − {hit} {} {after}", if hit > before { "stops at" } else { "=" })
}

/// How each bonus comes from its CR. It makes way for the damage.
fn spawn_bonuses(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round) {
    const GAP: f32 = 30.0;
    let (room, size) = (layout.arithmetic(), layout.measures.arithmetic_text);
    for side in Side::BOTH {
        let stats = round.before.fighters[side];
        let rounding = (stats.cr.get() % 2 == 1).then(|| ("rounded down".to_owned(), RULE_SCALE * RULE_SCALE));
        let working = [(format!("{} ÷ 2 = {}", stats.cr, stats.bonus()), 1.0)].into_iter().chain(rounding);
        for (row, (text, scale)) in working.enumerate() {
            let label = Label::new(text, (size * scale) as u32, palette::side(side)).within(room.width() / 2.0 - GAP);
            let position =
                vec2(-facing(side) * room.width() / 4.0, room.max.y - size * (LINE_SPACING / 2.0 + row as f32));
            clip.spawn(FadeIn.starting(beat::BONUS, picture(label, position, layer::WORDS)).until(beat::DAMAGE));
        }
    }
}

/// The beats by name, with the present one lit, so that a class knows which number comes next.
fn spawn_beat_names(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round) {
    const BEATS: [(&str, f32); 7] = [
        ("Dice", 0.0),
        ("Bonus", beat::BONUS),
        ("Totals", beat::TOTALS),
        ("Damage", beat::DAMAGE),
        ("Armor", beat::ARMOR),
        ("New CR", beat::NEW_CR),
        ("Rules", beat::HOUSE_RULES),
    ];
    const PILL: Vec2 = vec2(84.0, 26.0);
    const PITCH: f32 = 88.0;
    const RISE: f32 = 17.0;
    const TEXT: u32 = 16;
    let beats = &BEATS[..BEATS.len() - usize::from(!beat::has_house_rules_beat(round))];
    for (index, &(name, start)) in beats.iter().enumerate() {
        let end = beats.get(index + 1).map_or(f32::INFINITY, |&(_, next)| next);
        let centre = vec2((index as f32 - (beats.len() - 1) as f32 / 2.0) * PITCH, layout.arithmetic().max.y + RISE);
        let pill = |color, layer| plate(Rect::from_center_size(centre, PILL), (PILL.y / 2.0) as u32, color, layer);
        let word = |color, layer| picture(Label::new(name, TEXT, color).flat(), centre, layer);
        clip.spawn(pill(palette::INK, layer::HUD));
        clip.spawn(word(palette::MUTED, layer::HUD + layer::ABOVE));
        clip.spawn(Appear.starting(start, pill(palette::ACCENT, layer::HUD + 2.0 * layer::ABOVE)).until(end));
        clip.spawn(Appear.starting(start, word(palette::INK, layer::HUD + 3.0 * layer::ABOVE)).until(end));
    }
}
