//! What is written in the sky about a round.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::layout::Layout;
use super::moment::Moment;
use super::sky_lines::{self, LINE_SPACING, Line, RULE_SCALE};
use crate::game::art::{Label, shortened};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::screen::View;
use crate::game::stage::layer;
use crate::game::stage::motion::facing;
use crate::game::stage::picture::picture;
use crate::game::stage::text_effects::FadeIn;
use crate::game::stage::timed::Effect;
use crate::report::melee::{Names, cr_changes, group_title, shared_as};
use crate::report::{count, listed};
use crate::rules::melee::{Adds, Blow, Round, RuleEffect};
use crate::rules::{Side, Stat};

/// More fighters than this are counted rather than named or worked through.
const MOST_LISTED: usize = 4;

pub fn spawn(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment, round: &Round, view: View) {
    let (names, beats) = (Names::of(&moment.melee.encounter), moment.beats);
    let sharing = shared_as(round).map(|shares| format!(", {shares}")).unwrap_or_default();
    let mut lines = vec![
        Line::new(beat::DAMAGE, sky_lines::damage(round) + &sharing, palette::TEXT),
        Line::new(beats.impact, against_armor(round), palette::STEEL),
    ];
    lines.extend(changes(moment, moment.rounds_before, 0.0));
    lines.extend(round.effects.iter().map(|&effect| Line::of_rule(beats, effect, &caption(effect, round, &names))));
    lines.extend(results(moment, round, &names).into_iter().map(|(text, color)| Line::new(beats.new_cr, text, color)));
    sky_lines::spawn(clip, lines, layout.arithmetic, layout.arithmetic_text, layout.has_board);
    if view == View::Presentation {
        sky_lines::spawn_beat_names(clip, layout.arithmetic, round, beats);
        if moment.is_pair() {
            spawn_bonuses(clip, layout, round);
        }
    }
}

/// The CRs that have just been changed by hand.
pub fn spawn_changes(clip: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment) {
    // The stage's clock stands still between rounds, so these begin before it does.
    let lines = changes(moment, moment.melee.rounds.len(), -1.0);
    sky_lines::spawn(clip, lines, layout.arithmetic, layout.arithmetic_text, layout.has_board);
}

fn changes(moment: &Moment, after_rounds: usize, start: f32) -> Vec<Line> {
    let all = cr_changes(moment.melee, after_rounds, &Names::of(&moment.melee.encounter));
    let texts = if all.len() > MOST_LISTED { vec![format!("{} CRs are changed.", all.len())] } else { all };
    texts.into_iter().map(|text| Line::new(start, text, palette::GOOD)).collect()
}

fn against_armor(round: &Round) -> String {
    let Some(loser) = round.loser else { return "A tie: nothing to absorb".to_owned() };
    let blows: Vec<_> = round.before.sides[loser].places_standing().map(|place| round.blows[loser][place]).collect();
    let sum = |blow: &Blow, word| format!("{} − {}{word} = {}", blow.share, blow.absorbed, blow.share - blow.absorbed);
    match (&blows[..], blows.iter().map(|blow| blow.absorbed).sum::<u32>()) {
        ([only], _) => sum(only, " absorbed"),
        (_, 0) => "Armor absorbs nothing".to_owned(),
        (_, absorbed) if blows.len() > MOST_LISTED => {
            format!("Armor absorbs {absorbed}, and {} gets through", round.damage - absorbed)
        }
        _ => format!("After armor: {}", blows.iter().map(|blow| sum(blow, "")).collect::<Vec<_>>().join(", ")),
    }
}

/// A pair's new CRs; in a melee, who fell and who comes next.
fn results(moment: &Moment, round: &Round, names: &Names) -> Vec<(String, Color32)> {
    let encounter = &moment.melee.encounter;
    let next = encounter.enemies().get(moment.fight + 1).filter(|_| beat::leads_to_next_fight(encounter, round));
    let of_side = |side: Side| match next {
        _ if moment.is_pair() => new_cr(round, side, names.side(side, 0)),
        Some(_) if side == Side::Second => None,
        _ => falls(round, side, names),
    };
    let mut lines: Vec<_> =
        Side::BOTH.into_iter().filter_map(|side| Some((of_side(side)?, palette::side(side)))).collect();
    lines.extend(
        next.map(|next| (format!("Won! Next: {}", group_title(next.iter().map(|it| &it.name))), palette::ACCENT)),
    );
    lines.extend((moment.is_pair() && !round.is_bloody()).then(|| ("Nobody loses CR".to_owned(), palette::TEXT)));
    lines
}

fn falls(round: &Round, side: Side, names: &Names) -> Option<String> {
    let fallen: Vec<_> = round.fallen(side).map(|place| &names.on(side, round.before.fight)[place]).collect();
    match fallen.len() {
        0 => None,
        1 => Some(format!("{} falls", fallen[0])),
        2..=MOST_LISTED => Some(format!("{} fall", listed(&fallen))),
        many => Some(format!("{many} fall")),
    }
}

fn new_cr(round: &Round, side: Side, name: &str) -> Option<String> {
    /// The name gives way, so that the line never has to lose a number.
    const LONGEST_NAME: usize = 14;
    let name = if name.chars().count() > LONGEST_NAME { shortened(name, LONGEST_NAME - 1) } else { name.to_owned() };
    let (before, after) = (round.before.sides[side][0].cr.get(), round.after.sides[side][0].cr);
    let hit = round.blows[side][0].hit();
    (hit > 0).then(|| format!("{name}: CR {before} − {hit} {} {after}", if hit > before { "stops at" } else { "=" }))
}

fn caption(effect: RuleEffect, round: &Round, names: &Names) -> String {
    match effect {
        RuleEffect::MinDamage { .. } => "1 gets through".to_owned(),
        RuleEffect::Critical { by, sixes } => {
            format!("{} rolls {}", names.side(by, round.before.fight), count(sixes as usize, "six", "sixes"))
        }
        RuleEffect::ArmorWear { .. } => "the losing side's armor cracks".to_owned(),
        RuleEffect::Fatigue => "all armor is halved".to_owned(),
        RuleEffect::Rage => "one more die each".to_owned(),
        RuleEffect::ShrinkingDice { .. } => "the wounded roll fewer".to_owned(),
    }
}

/// How each bonus comes from its CR. It makes way for the damage.
fn spawn_bonuses(clip: &mut ChildSpawnerCommands, layout: &Layout, round: &Round) {
    const GAP: f32 = 30.0;
    let (room, size) = (layout.arithmetic, layout.arithmetic_text);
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
