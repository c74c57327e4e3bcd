//! What is written in the sky about a melee's round.

use bevy::prelude::*;

use super::formation::Formation;
use crate::game::art::Label;
use crate::game::battle::duel::beat::{self, OF_MELEE};
use crate::game::palette;
use crate::game::screen::View;
use crate::game::stage::duel::moment::Moment;
use crate::game::stage::duel::sky_lines::{self, Line};
use crate::game::stage::layer;
use crate::game::stage::picture::picture;
use crate::report::melee::{Names, group_title, shared_as};
use crate::report::{count, listed};
use crate::rules::Side;
use crate::rules::melee::{Round, RuleEffect};

/// More fighters than this are counted rather than named or worked through.
const MOST_LISTED: usize = 4;

/// "FIGHT 1 OF 2 · ROUND 3".
pub fn spawn_heading(clip: &mut ChildSpawnerCommands, formation: &Formation, moment: &Moment) {
    const SHARE_OF_ARITHMETIC: f32 = 0.6;
    const LEAST_TEXT: f32 = 13.0;
    let fights = moment.melee.encounter.enemies().len();
    let fight = (fights > 1).then(|| format!("FIGHT {} OF {fights}", moment.fight + 1));
    let round = match moment.round {
        Some(round) => format!("ROUND {}", round.after.rounds),
        None => Side::BOTH.map(|side| moment.group(side).len().to_string()).join(" AGAINST "),
    };
    let text = fight.into_iter().chain([round]).collect::<Vec<_>>().join(" · ");
    let size = (SHARE_OF_ARITHMETIC * formation.arithmetic_text).max(LEAST_TEXT);
    clip.spawn(picture(Label::new(text, size as u32, palette::ACCENT), formation.heading, layer::HUD));
}

pub fn spawn(clip: &mut ChildSpawnerCommands, formation: &Formation, moment: &Moment, round: &Round, view: View) {
    let names = Names::of(&moment.melee.encounter);
    let sharing = shared_as(round).map(|shares| format!(", {shares}")).unwrap_or_default();
    let mut lines = vec![
        Line::new(beat::DAMAGE, sky_lines::damage(round) + &sharing, palette::TEXT),
        Line::new(OF_MELEE.impact, against_armor(round), palette::STEEL),
    ];
    lines.extend(round.effects.iter().map(|&effect| Line::of_rule(OF_MELEE, effect, &caption(effect, round, &names))));
    let encounter = &moment.melee.encounter;
    match encounter.enemies().get(moment.fight + 1).filter(|_| beat::leads_to_next_fight(encounter, round)) {
        Some(next) => {
            let text = format!("Won! Next: {}", group_title(next.iter().map(|fighter| &fighter.name)));
            lines.extend(falls(round, Side::First, &names).into_iter().chain([Line::new(
                OF_MELEE.new_cr,
                text,
                palette::ACCENT,
            )]));
        }
        None => lines.extend(Side::BOTH.into_iter().filter_map(|side| falls(round, side, &names))),
    }
    sky_lines::spawn(clip, lines, formation.arithmetic, formation.arithmetic_text, formation.is_sky_low());
    if view == View::Presentation {
        sky_lines::spawn_beat_names(clip, formation.arithmetic, round, OF_MELEE);
    }
}

fn against_armor(round: &Round) -> String {
    let Some(loser) = round.loser else { return "A tie: nothing to absorb".to_owned() };
    let blows: Vec<_> = round.before.sides[loser].places_standing().map(|place| round.blows[loser][place]).collect();
    match blows.iter().map(|blow| blow.absorbed).sum::<u32>() {
        0 => "Armor absorbs nothing".to_owned(),
        absorbed if blows.len() > MOST_LISTED => {
            format!("Armor absorbs {absorbed}, and {} gets through", round.damage - absorbed)
        }
        _ => {
            let sums: Vec<_> =
                blows.iter().map(|it| format!("{} − {} = {}", it.share, it.absorbed, it.share - it.absorbed)).collect();
            format!("After armor: {}", sums.join(", "))
        }
    }
}

fn falls(round: &Round, side: Side, names: &Names) -> Option<Line> {
    let fallen: Vec<_> = round.fallen(side).map(|place| &names.on(side, round.before.fight)[place]).collect();
    let text = match fallen.len() {
        0 => return None,
        1 => format!("{} falls", fallen[0]),
        2..=MOST_LISTED => format!("{} fall", listed(&fallen)),
        many => format!("{many} fall"),
    };
    Some(Line::new(OF_MELEE.new_cr, text, palette::side(side)))
}

fn caption(effect: RuleEffect, round: &Round, names: &Names) -> String {
    match effect {
        RuleEffect::MinDamage { .. } => "1 gets through".to_owned(),
        RuleEffect::Critical { by, sixes } => {
            format!("{} rolls {}", names.side(by, round.before.fight), count(sixes as usize, "six", "sixes"))
        }
        RuleEffect::ArmorWear { .. } => "the losers' armor cracks".to_owned(),
        RuleEffect::Fatigue => "all armor is halved".to_owned(),
        RuleEffect::Rage => "one more die each".to_owned(),
        RuleEffect::ShrinkingDice { .. } => "the wounded roll fewer".to_owned(),
    }
}
