//! What is written in the sky about a duel's round.

use bevy::prelude::*;

use super::layout::Layout;
use crate::game::art::{Label, shortened};
use crate::game::battle::duel::beat::{self, OF_PAIR};
use crate::game::palette;
use crate::game::stage::duel::sky_lines::{self, LINE_SPACING, Line, RULE_SCALE};
use crate::game::stage::layer;
use crate::game::stage::motion::facing;
use crate::game::stage::picture::picture;
use crate::game::stage::text_effects::FadeIn;
use crate::game::stage::timed::Effect;
use crate::report::count;
use crate::rules::melee::{Adds, Round, RuleEffect};
use crate::rules::{Side, Stat};

pub fn spawn(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round, names: [&str; 2]) {
    let room = layout.arithmetic();
    sky_lines::spawn(clip, lines(round, names), room, layout.measures.arithmetic_text, layout.is_presenting());
    if layout.is_presenting() {
        spawn_bonuses(clip, layout, round);
        sky_lines::spawn_beat_names(clip, room, round, OF_PAIR);
    }
}

fn lines(round: &Round, names: [&str; 2]) -> Vec<Line> {
    let armor = match round.loser.map(|loser| round.blows[loser][0]) {
        None => "A tie: nothing to absorb".to_owned(),
        Some(blow) => format!("{} − {} absorbed = {}", blow.share, blow.absorbed, blow.share - blow.absorbed),
    };
    let mut lines = vec![
        Line::new(beat::DAMAGE, sky_lines::damage(round), palette::TEXT),
        Line::new(OF_PAIR.impact, armor, palette::STEEL),
    ];
    lines.extend(round.effects.iter().map(|&effect| Line::of_rule(OF_PAIR, effect, &caption(effect, names))));
    let hurt = Side::BOTH.into_iter().filter(|&side| round.blows[side][0].hit() > 0);
    lines.extend(hurt.map(|side| Line::new(OF_PAIR.new_cr, new_cr(round, side, names[side]), palette::side(side))));
    if !round.is_bloody() {
        lines.push(Line::new(OF_PAIR.new_cr, "Nobody loses CR", palette::TEXT));
    }
    lines
}

fn caption(effect: RuleEffect, names: [&str; 2]) -> String {
    match effect {
        RuleEffect::MinDamage { .. } => "1 gets through".to_owned(),
        RuleEffect::Critical { by, sixes } => format!("{} for {}", count(sixes as usize, "six", "sixes"), names[by]),
        RuleEffect::ArmorWear { .. } => "the loser's armor cracks".to_owned(),
        RuleEffect::Fatigue => "both armors are halved".to_owned(),
        RuleEffect::Rage => "one more die each".to_owned(),
        RuleEffect::ShrinkingDice { side } => format!("fewer for {}", names[side]),
    }
}

fn new_cr(round: &Round, side: Side, name: &str) -> String {
    /// The name gives way, so that the line never has to lose a number.
    const LONGEST_NAME: usize = 14;
    let name = if name.chars().count() > LONGEST_NAME { shortened(name, LONGEST_NAME - 1) } else { name.to_owned() };
    let (before, after) = (round.before.sides[side][0].cr.get(), round.after.sides[side][0].cr);
    let hit = round.blows[side][0].hit();
    format!("{name}: CR {before} − {hit} {} {after}", if hit > before { "stops at" } else { "=" })
}

/// How each bonus comes from its CR. It makes way for the damage.
fn spawn_bonuses(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round) {
    const GAP: f32 = 30.0;
    let (room, size) = (layout.arithmetic(), layout.measures.arithmetic_text);
    for side in Side::BOTH {
        let stats = round.before.sides[side][0];
        let halved = format!("{} ÷ 2 = {}", stats.cr, stats.bonus());
        let is_odd = stats.cr.get() % 2 == 1;
        let (sum, note) = match stats.adds {
            Adds::Plain => (halved, is_odd.then_some("rounded down")),
            Adds::Monster => (halved, is_odd.then_some("rounded up")),
            Adds::Fixed(adds) => (sky_lines::signed(adds.get()), Some("fixed adds")),
        };
        let working = [(sum, 1.0)].into_iter().chain(note.map(|note| (note.to_owned(), RULE_SCALE * RULE_SCALE)));
        for (row, (text, scale)) in working.enumerate() {
            let label = Label::new(text, (size * scale) as u32, palette::side(side)).within(room.width() / 2.0 - GAP);
            let position =
                vec2(-facing(side) * room.width() / 4.0, room.max.y - size * (LINE_SPACING / 2.0 + row as f32));
            clip.spawn(FadeIn.starting(beat::BONUS, picture(label, position, layer::WORDS)).until(beat::DAMAGE));
        }
    }
}
