//! A turn's arithmetic, written large for the presentation view: first as a question, then with its answer.

use bevy::prelude::*;

use crate::game::art::Label;
use crate::game::battle::party::PartyRecord;
use crate::game::battle::party::beat::{IMPACT, NEW_HEALTH};
use crate::game::palette;
use crate::game::stage::layer;
use crate::game::stage::picture::picture;
use crate::game::stage::root::Stage;
use crate::game::stage::text_effects::{Appear, FadeIn};
use crate::game::stage::timed::Effect;
use crate::report::party as words;
use crate::report::rulebook::number;
use crate::rules::party;
use crate::rules::rulebook::{Does, Event, HEALTH, Matchup, Turn};

const TEXT: u32 = 30;
/// How far below the top each of the two lines is.
const LINE_DROPS: [f32; 2] = [76.0, 112.0];
const MARGIN: f32 = 20.0;

pub fn spawn(clip: &mut ChildSpawnerCommands, stage: Stage, record: &PartyRecord, index: usize) {
    let line = |row: usize, text: String, color| {
        picture(
            Label::new(text, TEXT, color).within(stage.size.x - 2.0 * MARGIN),
            stage.below_top(LINE_DROPS[row]),
            layer::WORDS,
        )
    };
    let (turn, matchup) = (&record.turns[index], &record.matchup);
    let sum = match record.classic_turn(index).map(|turn| turn.event) {
        Some(party::Event::Attack { blow, landing, .. }) => {
            Some([words::question(blow, landing), words::formula(blow, landing)])
        }
        Some(party::Event::Heal { amount, .. }) => Some(["Heals ?".to_owned(), format!("Heals {amount}")]),
        _ => steps(matchup, turn),
    };
    let (Some([question, answer]), Some((target, _)), Some((actor, skill))) =
        (sum, turn.strikes().next(), turn.skill())
    else {
        return;
    };
    clip.spawn(FadeIn.starting(0.0, line(0, question, palette::TEXT)).until(IMPACT));
    clip.spawn(Appear.starting(IMPACT, line(0, answer, palette::TEXT)));

    let (chosen, impact) = (&matchup.moves(actor)[usize::from(skill)], turn.impact_on(target));
    let [before, after] = [&turn.before, &turn.after].map(|state| matchup.health(state, target));
    let (sign, change) = if chosen.does == Does::Heal { ("+", impact.gained) } else { ("−", -impact.amount) };
    let name = &record.names[target];
    let new_health = match before + change {
        _ if chosen.does == Does::Nothing || chosen.skill.pool != HEALTH => return,
        exact if exact == after => format!("{name}: {before} {sign} {} = {after}", change.abs()),
        exact if exact < 0.0 && after == 0.0 => format!("{name}: {before} {sign} {} stops at 0", change.abs()),
        // A shield or an effect had a part in it.
        _ => format!("{name}: from {before} to {after}"),
    };
    clip.spawn(FadeIn.starting(NEW_HEALTH, line(1, new_health, palette::side(target.side()))));
}

/// The named steps of a turn's first strike, without their amount and with it.
fn steps(matchup: &Matchup, turn: &Turn) -> Option<[String; 2]> {
    let (actor, skill) = turn.skill()?;
    let strike = &matchup.moves(actor)[usize::from(skill)].skill.strike;
    let happening = turn.happenings.iter().find(|it| matches!(it.event, Event::Strike { .. }))?;
    let named = strike.formula.source.steps.iter().zip(&happening.steps).enumerate();
    let working: String = named
        .filter(|&(index, _)| index != strike.amount)
        .filter_map(|(_, (step, &value))| Some(format!("{} = {}, ", step.name.as_ref()?, number(value))))
        .collect();
    let (_, roll) = turn.strikes().next()?;
    let amount = if roll.is_hit { roll.amount.to_string() } else { "0, a miss".to_owned() };
    Some([format!("{working}amount = ?"), format!("{working}amount = {amount}")])
}
