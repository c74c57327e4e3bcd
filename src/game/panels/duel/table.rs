//! The bar under the stage for playing with real dice: the next round's dice, and the odds from here.

use super::cr_dialog::CrDialog;
use super::log_entries::offer_survivors;
use crate::analysis::MeleeOdds;
use crate::analysis::melee::{EncounterState, QuickOddsOf};
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::{Hosted, Playback};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::round_entry::Refusal;
use crate::game::forms::table::{SoFar, TableFight, TableRequest};
use crate::game::forms::undo::EditRequest;
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts;
use crate::game::settings::Settings;
use crate::report::melee::{Names, verdict};
use crate::report::{count, odds as words};
use crate::rules::melee::MeleeState;

const HEIGHT: f32 = 128.0;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    (mut form, mut settings): (ResMut<DuelForm>, ResMut<Settings>),
    table: Res<TableFight>,
    on_stage: Query<&Playback, (With<DuelRecord>, Without<Hosted>)>,
    mut odds: ResMut<Calculation<QuickOddsOf>>,
    mut cr_dialog: Local<CrDialog>,
    (mut requests, mut edits): (MessageWriter<TableRequest>, MessageWriter<EditRequest>),
) {
    if !form.use_table_dice {
        return;
    }
    panel(&mut ui, Panel::bottom("at the table"), HEIGHT, |ui| {
        Density::List.apply(ui);
        let Some(so_far) = &table.0 else {
            note(ui, "Once the form is valid, each round's dice are typed here.");
            return;
        };
        let (melee, end) = (&so_far.melee, so_far.melee.end());
        // Nothing is given away while the stage is still showing the last round.
        let is_shown = on_stage.iter().all(|playback| playback.shown() >= melee.rounds.len() || !playback.is_moving());
        let request = if so_far.is_of_another_fight {
            ask_about_old_dice(ui)
        } else if end.outcome().is_some() && is_shown {
            one_line(ui, strong(verdict(melee).to_string(), Size::Body, palette::ACCENT));
            let buttons = |ui: &mut Ui| {
                edits.write_batch(offer_survivors(ui, &form, melee));
                let new_fight =
                    button(ui, icon::ARROWS_CLOCKWISE, "New fight").clicked().then_some(TableRequest::NewFight);
                take_back(ui, so_far).or(new_fight)
            };
            ui.horizontal(buttons).inner
        } else {
            line(ui, |ui| is_shown.then(|| who_rolls(ui, &end, &Names::of(&melee.encounter), &settings)));
            let played = row_from_right(ui, |ui| dice_entry(ui, so_far, &mut form.next_dice, &settings));
            // A fight that is over has no odds, though its last round is still being shown.
            let question = end.outcome().is_none().then(|| QuickOddsOf(EncounterState::at(&melee.encounter, end)));
            let from_here = question.and_then(|question| odds.ask(question).current()).filter(|_| is_shown);
            line(ui, |ui| status(ui, so_far, &form.next_dice, &settings, from_here));
            played.or(row_from_right(ui, |ui| tools(ui, so_far, &mut settings, &mut cr_dialog)))
        };
        requests.write_batch(request.or(cr_dialog.show(ui, melee).map(TableRequest::ChangeCr)));
    });
}

fn line<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) {
    ui.scope(|ui| {
        Density::Table.apply(ui);
        ui.horizontal(contents);
    });
}

fn ask_about_old_dice(ui: &mut Ui) -> Option<TableRequest> {
    ui.label("The dice so far were rolled for other fighters or rules.");
    let buttons = |ui: &mut Ui| {
        let new_fight = button(ui, icon::ARROWS_CLOCKWISE, "New fight").clicked().then_some(TableRequest::NewFight);
        button(ui, icon::PLAY, "Keep the dice").clicked().then_some(TableRequest::Resume).or(new_fight)
    };
    ui.horizontal(buttons).inner
}

/// "Round 3   Odda 3, Finn 2   Troll 5": whose dice to type, in order.
fn who_rolls(ui: &mut Ui, state: &MeleeState, names: &Names, settings: &Settings) {
    const MOST_NAMED: usize = 4;
    let fight = if names.fights() > 1 { format!("Fight {}, round", state.fight + 1) } else { "Round".to_owned() };
    ui.label(strong(format!("{fight} {}", state.rounds + 1), Size::Label, palette::ACCENT));
    for side in Side::BOTH.into_iter().filter(|&side| side == Side::First || !settings.rolls_for_enemies) {
        let troop = &state.sides[side];
        let hand = |place: usize| format!("{} ({})", names.on(side, state.fight)[place], troop[place].dice);
        let hands: Vec<_> = troop.places_standing().map(hand).collect();
        let in_short = format!("{} ({}, in line-up order)", names.side(side, state.fight), troop.pool());
        let text = if hands.len() > MOST_NAMED { in_short } else { hands.join(", ") };
        one_line(ui, small(text, palette::side(side))).on_hover_text(hands.join(", "));
    }
}

fn take_back(ui: &mut Ui, so_far: &SoFar) -> Option<TableRequest> {
    let button = enabled(ui, so_far.melee.has_begun(), |ui| button(ui, icon::ARROW_U_UP_LEFT, "Take back"));
    let explanation = "Undo the last change of CR, or the last round, whose dice can then be corrected.";
    button.on_hover_text(explanation).clicked().then_some(TableRequest::TakeBack)
}

/// The field and its buttons, from the right.
fn dice_entry(ui: &mut Ui, so_far: &SoFar, typed: &mut String, settings: &Settings) -> Option<TableRequest> {
    const HOW: &str = "Faces, with or without spaces: 3 6 2 or 362. Or one total for each fighter: 11 7 9. \
        Among faces, mark a fighter's sum with =, as in =11 3 6.";
    let taken_back = take_back(ui, so_far);
    let reading = so_far.read(typed, settings);
    let play = primary(ui, "Play round", vec2(104.0, ROW), so_far.melee.end().outcome().is_none() && reading.is_ok());
    let needed = if let Err(Refusal::TooFew([given, needed])) = reading { needed - given } else { 0 };
    let hint = format!("{} or each one's total, then Enter", count(needed as usize, "die", "dice"));
    let field = TextField::new("This round's dice").hint(&hint).flagged(matches!(reading, Err(Refusal::Wrong(_))));
    let field = from_left(ui, |ui| field.show(ui, typed, ui.available_width())).on_hover_text(HOW);
    let is_played = play.clicked() || field.lost_focus() && ui.input(shortcuts::entered);
    // The keyboard stays in the field from one round to the next.
    if is_played || taken_back.is_some() {
        field.request_focus();
    }
    // The last die may have been typed in this very frame, so whether the round is whole is decided later.
    taken_back.or(is_played.then_some(TableRequest::PlayRound))
}

/// The ways of typing, and what else can be done between rounds. Laid out from the right.
fn tools(ui: &mut Ui, so_far: &SoFar, settings: &mut Settings, cr_dialog: &mut CrDialog) -> Option<TableRequest> {
    let restart =
        enabled(ui, so_far.melee.has_begun(), |ui| icon_button(ui, icon::TRASH, "Clear the dice and start again"));
    let change = enabled(ui, so_far.melee.end().outcome().is_none(), |ui| button(ui, icon::FIRST_AID, "Change a CR"));
    if change.on_hover_text("For a potion or a spell between rounds.").clicked() {
        cr_dialog.open(&so_far.melee);
    }
    from_left(ui, |ui| {
        switch(ui, &mut settings.rolls_for_enemies, "Roll the enemies")
            .on_hover_text("Type only the first side's dice. Ironroll rolls the others.");
        let label = if ui.available_width() < 150.0 { "With adds" } else { "Totals include adds" };
        switch(ui, &mut settings.totals_include_adds, label)
            .on_hover_text("A fighter's total is its whole attack, rather than the sum of its dice.");
    });
    restart.clicked().then_some(TableRequest::NewFight)
}

/// How the typing stands, or else the odds from here.
fn status(ui: &mut Ui, so_far: &SoFar, typed: &str, settings: &Settings, odds: Option<&MeleeOdds>) {
    let mut say = |text: String, color| one_line(ui, small(text, color));
    let refusal = |reason: &dyn std::fmt::Display| format!("{} {reason}.", icon::WARNING);
    match (&so_far.misfit, so_far.read(typed, settings)) {
        (Some(misfit), _) => {
            say(refusal(misfit), palette::DANGER);
            return;
        }
        (_, Err(Refusal::Wrong(reason))) => {
            say(refusal(&reason), palette::DANGER);
            return;
        }
        (_, Err(Refusal::TooFew([0, _]))) => {}
        (_, Err(Refusal::TooFew([given, needed]))) => _ = say(format!("{given} of {needed} typed."), palette::TEXT),
        (_, Ok(reading)) if reading.totals.is_empty() => _ = say("All typed.".to_owned(), palette::TEXT),
        (_, Ok(reading)) => {
            say(format!("Read as {}.", reading.totals.join(", ")), palette::TEXT);
            return;
        }
    }
    let Some(odds) = odds else { return };
    let mut text = format!("From here: {} to win", words::win(&odds.overall, Side::First));
    if odds.falls.len() > 1 && so_far.melee.end().sides[Side::First].is_whole() {
        text += &format!(", {} that nobody falls", percent(odds.chance_of_flawless()));
    }
    one_line(ui, small(format!("{text} ({}).", words::method(&odds.overall)), palette::MUTED));
}
