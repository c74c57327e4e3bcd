//! A round's arithmetic, written across the sky a line at a time.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::game::art::Label;
use crate::game::battle::duel::beat::{self, LaterBeats};
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::text_effects::{Appear, FadeIn, SeeThrough};
use crate::game::stage::timed::Effect;
use crate::report::house_rules::rule_title;
use crate::rules::melee::{Round, RuleEffect};

/// A line's height, and a house rule's line, as multiples of the size of the text.
pub const LINE_SPACING: f32 = 1.25;
pub const RULE_SCALE: f32 = 0.8;
const BOARD_ROUNDING: u32 = 12;

/// One line, and the beat at which it is shown.
pub struct Line {
    start: f32,
    text: String,
    color: Color32,
    scale: f32,
}

impl Line {
    pub fn new(start: f32, text: impl Into<String>, color: Color32) -> Self {
        Self { start, text: text.into(), color, scale: 1.0 }
    }

    pub fn of_rule(beats: LaterBeats, effect: RuleEffect, caption: &str) -> Self {
        let text = format!("{}: {caption}", rule_title(effect.rule()));
        Self { scale: RULE_SCALE, ..Self::new(beats.of_effect(effect), text, palette::RULE) }
    }
}

/// A whole number with a proper minus sign.
pub fn signed(number: i32) -> String {
    number.to_string().replace('-', "−")
}

/// "45 − 29 = 16 damage".
pub fn damage(round: &Round) -> String {
    let [first, second] = round.attacks;
    let (higher, lower) = (signed(first.max(second)), first.min(second));
    let lower = if lower < 0 { format!("({})", signed(lower)) } else { signed(lower) };
    format!("{higher} − {lower} = {} damage", round.damage)
}

/// Writes the lines from the top of `room` in the order in which they are shown, smaller if there are many.
pub fn spawn(clip: &mut ChildSpawnerCommands, mut lines: Vec<Line>, room: Rect, text_size: f32, has_board: bool) {
    lines.sort_by(|one, other| one.start.total_cmp(&other.start));
    let height_in_lines: f32 = lines.iter().map(|line| line.scale * LINE_SPACING).sum();
    let text_size = text_size.min(room.height() / height_in_lines);
    let mut top = room.max.y;
    let next_starts: Vec<_> = lines.iter().skip(1).map(|line| line.start).chain([f32::INFINITY]).collect();
    for (Line { start, text, color, scale }, next_start) in lines.into_iter().zip(next_starts) {
        let height = text_size * scale * LINE_SPACING;
        // Large lines reach down among the fighters, so they get a board that grows with them.
        if has_board && next_start > start {
            let board = Rect::new(room.min.x, top - height, room.max.x, room.max.y);
            let board = plate(board, BOARD_ROUNDING, palette::INK, layer::WORDS - layer::ABOVE);
            clip.spawn(SeeThrough.starting(start, board).until(next_start));
        }
        let label = Label::new(text, (text_size * scale) as u32, color).within(room.width());
        clip.spawn(FadeIn.starting(start, picture(label, vec2(0.0, top - height / 2.0), layer::WORDS)));
        top -= height;
    }
}

/// The beats by name above `room`, with the present one lit, so that a class knows which number comes next.
pub fn spawn_beat_names(clip: &mut ChildSpawnerCommands, room: Rect, round: &Round, later: LaterBeats) {
    const PILL: Vec2 = vec2(84.0, 26.0);
    const PITCH: f32 = 88.0;
    const RISE: f32 = 17.0;
    const TEXT: u32 = 16;
    let all = [
        ("Dice", 0.0),
        ("Bonus", beat::BONUS),
        ("Totals", beat::TOTALS),
        ("Damage", beat::DAMAGE),
        ("Armor", later.armor),
        ("New CR", later.new_cr),
        ("Rules", later.house_rules),
    ];
    let beats = &all[..all.len() - usize::from(!beat::has_house_rules_beat(round))];
    for (index, &(name, start)) in beats.iter().enumerate() {
        let end = beats.get(index + 1).map_or(f32::INFINITY, |&(_, next)| next);
        let centre = vec2((index as f32 - (beats.len() - 1) as f32 / 2.0) * PITCH, room.max.y + RISE);
        let pill = |color, layer| plate(Rect::from_center_size(centre, PILL), (PILL.y / 2.0) as u32, color, layer);
        let word = |color, layer| picture(Label::new(name, TEXT, color).flat(), centre, layer);
        clip.spawn(pill(palette::INK, layer::HUD));
        clip.spawn(word(palette::MUTED, layer::HUD + layer::ABOVE));
        clip.spawn(Appear.starting(start, pill(palette::ACCENT, layer::HUD + 2.0 * layer::ABOVE)).until(end));
        clip.spawn(Appear.starting(start, word(palette::INK, layer::HUD + 3.0 * layer::ABOVE)).until(end));
    }
}
