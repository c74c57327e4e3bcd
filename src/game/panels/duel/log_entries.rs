//! The cards of the log: a round, and the ending.

use crate::game::forms::duel::DuelForm;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::log;
use crate::game::panels::prelude::*;
use crate::report::melee::{self as words, Names};
use crate::rules::Outcome;
use crate::rules::melee::{Melee, Round};

pub fn round(ui: &mut Ui, round: &Round, names: &Names) {
    /// A card with more dice than the largest duel's would be slow to lay out, so its hands are summed.
    const MOST_DICE: usize = 2_000;
    const MOST_IN_A_SUMMED_CARD: usize = 24;
    let most_dice = if round.before.dice_needed() > MOST_DICE { MOST_IN_A_SUMMED_CARD } else { MOST_DICE };
    ui.label(strong(words::round_title(round, names), Size::Label, palette::ACCENT));
    for side in Side::BOTH {
        let (troop, fight) = (&round.before.sides[side], round.before.fight);
        for place in troop.places_standing() {
            attack_line(ui, &names.on(side, fight)[place], side, words::attack(round, side, place, most_dice));
        }
        if troop.standing().count() > 1 {
            row_from_right(ui, |ui| {
                ui.label(strong(format!("Together {}", round.attacks[side]), Size::Small, palette::side(side)))
            });
        }
    }
    for line in words::consequences(round, names) {
        log::line(ui, &line);
    }
}

fn attack_line(ui: &mut Ui, name: &str, side: Side, attack: String) {
    // The arithmetic goes beside the name if, at typical letter widths, both fit.
    let fits = attack.len() as f32 * 5.6 + name.chars().count() as f32 * 7.5 < ui.available_width();
    let (name, attack) =
        (Label::new(strong(name, Size::Small, palette::side(side))).truncate(), small(attack, palette::TEXT));
    if fits {
        row_from_right(ui, |ui| {
            ui.label(attack);
            from_left(ui, |ui| ui.add(name));
        });
    } else {
        ui.add(name);
        ui.label(attack);
    }
}

pub fn ending(ui: &mut Ui, melee: &Melee, leftover_dice: usize, awaits_dice: bool, names: &Names) {
    let end = melee.end();
    if awaits_dice {
        note(ui, "Waiting: the dice ran out. Type the next round under the stage.");
    } else {
        log::verdict(ui, &words::verdict(melee), melee.outcome.winner());
    }
    if melee.outcome == Outcome::Stalemate {
        ui.label(small(words::stalemate_reason(&end, names), palette::TEXT));
    }
    if let Some(warning) = words::leftover_dice(melee, leftover_dice) {
        ui.label(small(format!("{} {warning}", icon::WARNING), palette::ACCENT));
    }
}

/// The button that puts those still standing in the form.
pub fn offer_survivors(ui: &mut Ui, form: &DuelForm, melee: &Melee) -> Option<EditRequest> {
    let is_anyone_hurt = melee.rounds.iter().any(Round::is_bloody) && melee.outcome != Outcome::Draw;
    let offer = is_anyone_hurt.then(|| button(ui, icon::FIRST_AID, "Survivors to the form"))?;
    offer
        .on_hover_text("Those still standing go into the form with their wounds, and the fallen are left out.")
        .clicked()
        .then(|| {
            EditRequest::replace(
                Replacement::WholeDuel(Box::new(form.with_survivors(melee))),
                "Put the survivors in the form.",
            )
        })
}
