//! The numbers and words that a turn leaves over each character.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::formation::{Formation, Place};
use crate::game::art::Label;
use crate::game::battle::party::PartyRecord;
use crate::game::battle::party::beat::{self, IMPACT, NEW_HEALTH};
use crate::game::palette;
use crate::game::stage::text_effects::floating;
use crate::rules::rulebook::{Cause, Does, Event, HEALTH, PackedSlot, Reaction, Refusal, Turn, Unusable};

/// The sizes of the words over a figure.
mod text {
    pub const EFFECTIVE: u32 = 30;
    pub const NEUTRAL: u32 = 26;
    pub const INEFFECTIVE: u32 = 21;
    /// Added for a critical hit.
    pub const CRITICAL: u32 = 9;
    /// A word that stands in place of a number.
    pub const WORD: u32 = 19;
    pub const NOTE: u32 = 14;
}

const MOST_NOTES: usize = 4;
const KNOCKED_OUT_RISE: Vec2 = vec2(0.0, -8.0);
const KNOCKED_OUT_DELAY: f32 = 0.3;

/// A word under a headline.
type Note = (String, Color32);

pub fn spawn(clip: &mut ChildSpawnerCommands, formation: &Formation, record: &PartyRecord, turn: &Turn) {
    for place in formation.places() {
        let (headline, mut notes) = of_strikes(record, turn, place.slot);
        notes.extend(absorbed(turn, place.slot));
        notes.extend(turn.events().filter_map(|event| note(record, event, place.slot)));
        notes.dedup();
        let impact = turn.impact_on(place.slot);
        let headline = headline.or_else(|| match impact.gained - impact.lost {
            0.0 => None,
            change if change > 0.0 => Some(Label::new(format!("+{change}"), text::INEFFECTIVE, palette::GOOD)),
            change => Some(Label::new(format!("−{}", -change), text::INEFFECTIVE, palette::RULE)),
        });
        announce(clip, formation, place, headline, notes, if beat::is_brief(turn) { 0.0 } else { IMPACT });
        if turn.knocks_out(place.slot) {
            let words = Label::new("Knocked out", text::WORD, palette::TEXT).within(place.plate.width());
            clip.spawn(floating(words, place.puppet.feet + KNOCKED_OUT_RISE, NEW_HEALTH + KNOCKED_OUT_DELAY));
        }
    }
}

/// What the strikes on one character came to.
fn of_strikes(record: &PartyRecord, turn: &Turn, slot: PackedSlot) -> (Option<Label>, Vec<Note>) {
    let (matchup, impact) = (&record.matchup, turn.impact_on(slot));
    let Some((actor, skill)) = turn.skill().filter(|_| impact.strikes > 0) else { return (None, Vec::new()) };
    if impact.hits == 0 {
        let word = if record.classic().is_some() { "Dodged" } else { "Miss" };
        return (Some(Label::new(word, text::INEFFECTIVE, palette::STEEL)), Vec::new());
    }
    let chosen = &matchup.moves(actor)[usize::from(skill)];
    let pool = if chosen.skill.pool == HEALTH { "" } else { matchup.book.pool_label(chosen.skill.pool) };
    let amount = if chosen.does == Does::Heal && pool.is_empty() { impact.gained } else { impact.amount };
    let (sign, mut size, mut color, word) = match (chosen.does, matchup.type_factor(&turn.before, actor, skill, slot)) {
        (Does::Nothing, _) => return (None, Vec::new()),
        (Does::Heal, _) => (
            "+",
            text::NEUTRAL,
            palette::GOOD,
            (!turn.revives(slot) && pool.is_empty()).then_some(("Healed", palette::GOOD)),
        ),
        (_, 1.0) => ("−", text::NEUTRAL, palette::DANGER, None),
        (_, 1.0..) => ("−", text::EFFECTIVE, palette::DANGER, Some(("▲ Effective", palette::GOOD))),
        _ => ("−", text::INEFFECTIVE, palette::STEEL, Some(("▼ Ineffective", palette::STEEL))),
    };
    if impact.has_crit {
        (size, color) = (size + text::CRITICAL, palette::ACCENT);
    }
    let words = impact.has_crit.then_some(("Critical!", palette::ACCENT)).into_iter().chain(word);
    let hits = match impact.strikes {
        1 => None,
        strikes if strikes == impact.hits => Some((format!("{strikes} hits"), palette::TEXT)),
        strikes => Some((format!("{} of {strikes} hit", impact.hits), palette::TEXT)),
    };
    let notes = words.map(|(word, color)| (word.to_owned(), color)).chain(hits).collect();
    (Some(Label::new(format!("{sign}{amount} {pool}").trim_end(), size, color)), notes)
}

fn absorbed(turn: &Turn, slot: PackedSlot) -> Option<Note> {
    let amount = |event| match event {
        Event::Pool { who, from, to, cause: Cause::Absorbed, .. } if who == slot => from - to,
        _ => 0.0,
    };
    let total: f64 = turn.events().map(amount).sum();
    (total > 0.0).then(|| (format!("{total} absorbed"), palette::STEEL))
}

/// What an event says of one character, beyond its health.
fn note(record: &PartyRecord, event: Event, slot: PackedSlot) -> Option<Note> {
    let matchup = &record.matchup;
    let word = |word: &str, color| Some((word.to_owned(), color));
    match event {
        Event::Lost { actor, why: Unusable::Fallen, .. } if actor == slot => None,
        Event::Lost { actor, .. } if actor == slot => word("Loses the action", palette::TEXT),
        Event::Skips { actor } if actor == slot => word("Cannot act", palette::RULE),
        Event::Uses { actor, is_forced: true, .. } if actor == slot => word("Out of control", palette::RULE),
        Event::Reaction { kind, by, .. } if by == slot => match kind {
            Reaction::Counter => word("Counter!", palette::ACCENT),
            Reaction::Reflect => word("Reflected!", palette::ACCENT),
            Reaction::Cover => word("Covers!", palette::ACCENT),
        },
        Event::Fires { holder, status } if holder == slot => word(matchup.status_name(status), palette::ACCENT),
        Event::Status { status, .. } if matchup.status(status).is_hidden => None,
        Event::Rises { who } if who == slot => word("Revived!", palette::ACCENT),
        Event::Moves { who, is_in } if who == slot => word(if is_in { "Appears!" } else { "Leaves" }, palette::ACCENT),
        Event::Pool { who, pool, from, to, cause } if who == slot => match (pool, cause) {
            (HEALTH, Cause::Status(status)) if !matchup.status(status).is_hidden => {
                word(matchup.status_name(status), palette::RULE)
            }
            (HEALTH, Cause::Drain) => word("Drained", palette::GOOD),
            (HEALTH, Cause::EachRound) if record.classic().is_some() => word("Exhausted", palette::RULE),
            (1.., Cause::Effect | Cause::TeamEvent | Cause::Drain | Cause::Status(_)) => {
                let sign = if to > from { "+" } else { "−" };
                let name = matchup.book.pool_label(pool);
                Some((format!("{sign}{} {name}", (to - from).abs()), palette::RULE))
            }
            _ => None,
        },
        Event::Status { who, status, from, to, cause, .. } if who == slot && cause != Cause::Fell => {
            let name = matchup.status_name(status);
            Some(match to {
                0.0 => (format!("{name} ends"), palette::MUTED),
                _ if to < from => (format!("{name} weakens"), palette::MUTED),
                _ => (format!("{name}!"), if matchup.is_harmful(status) { palette::DANGER } else { palette::GOOD }),
            })
        }
        Event::Refused { who, status, why } if who == slot => {
            let name = matchup.status_name(status);
            Some((
                if why == Refusal::Immune { format!("Immune to {name}") } else { format!("No {name}") },
                palette::STEEL,
            ))
        }
        _ => None,
    }
}

/// A headline over a figure, with notes beneath it. Without one, the first note takes its place.
fn announce(
    clip: &mut ChildSpawnerCommands,
    formation: &Formation,
    place: &Place,
    headline: Option<Label>,
    notes: Vec<Note>,
    start: f32,
) {
    /// Words drift this far up.
    const RISE: f32 = 36.0;
    const FIRST_NOTE_DROP: f32 = 23.0;
    const NOTE_SPACING: f32 = 16.0;
    const NOTE_DELAY: f32 = 0.08;
    let (mut notes, width) = (notes.into_iter(), place.plate.width() + 10.0);
    let promoted = || notes.next().map(|(words, color)| Label::new(words, text::WORD, color));
    let Some(headline) = headline.or_else(promoted) else { return };
    let level = place.puppet.top().y - if place.is_crowded { RISE } else { 0.0 };
    let position = vec2(place.plate.center().x, level.min(formation.ceiling - RISE));
    clip.spawn(floating(headline.within(width), position, start));
    for (index, (words, color)) in notes.take(MOST_NOTES).enumerate() {
        let at = position - Vec2::Y * (FIRST_NOTE_DROP + NOTE_SPACING * index as f32);
        clip.spawn(floating(Label::new(words, text::NOTE, color).within(width), at, start + NOTE_DELAY));
    }
}
