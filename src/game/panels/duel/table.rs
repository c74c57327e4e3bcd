//! The bar under the stage for playing with real dice: the next round's dice, and the odds from here.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Margin, Panel, Ui, vec2};
use egui_phosphor::regular as icon;

use super::log_entries::offer_survivors;
use crate::analysis::melee::Prospect;
use crate::analysis::{Cancelled, Effort, MeleeOdds, Progress};
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::{Hosted, Playback};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::table::{SoFar, Table, TableRequest};
use crate::game::forms::undo::EditRequest;
use crate::game::palette;
use crate::game::panels::fields::Field;
use crate::game::panels::shortcuts;
use crate::game::panels::theme::ROW;
use crate::game::panels::widgets::{
    button, from_left, from_right, icon_button, panel, primary, problem, small, strong,
};
use crate::game::platform::WindowUi;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::chance::percent;
use crate::report::melee::{Names, verdict};
use crate::report::{count, odds as words};
use crate::rules::melee::MeleeState;
use crate::rules::{Side, TableDice};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<OddsFromHere>);
}

const HEIGHT: f32 = 76.0;

#[derive(Clone, PartialEq)]
pub struct OddsFromHere(Prospect);

impl Question for OddsFromHere {
    type Answer = MeleeOdds;
    const DOING: &'static str = "working out the odds from here";

    fn answer(&self, progress: &Progress) -> Result<MeleeOdds, Cancelled> {
        // The table is waiting.
        MeleeOdds::at(&self.0, Effort::divided_by(10), progress)
    }
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    table: Res<Table>,
    on_stage: Query<(&DuelRecord, &Playback), Without<Hosted>>,
    mut odds: ResMut<Calculation<OddsFromHere>>,
    mut requests: MessageWriter<TableRequest>,
    mut edits: MessageWriter<EditRequest>,
) {
    if !form.use_table_dice {
        return;
    }
    let bar = panel(Panel::bottom("at the table"), HEIGHT, palette::PANEL, Margin::symmetric(12, 5));
    bar.show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let Some(so_far) = &table.0 else {
            ui.label(small("Once the form is valid, each round's dice are typed here.", palette::MUTED));
            return;
        };
        let (melee, end) = (&so_far.melee, so_far.melee.end());
        // Nothing is given away while the stage is still showing the last round.
        let is_shown =
            on_stage.iter().all(|(_, playback)| playback.shown() >= melee.rounds.len() || !playback.is_moving());
        let request = if so_far.is_of_another_fight {
            ask_about_old_dice(ui)
        } else if end.outcome().is_some() && is_shown {
            ui.add(Label::new(strong(verdict(melee).to_string(), 14.0, palette::ACCENT)).truncate());
            let buttons = |ui: &mut Ui| {
                edits.write_batch(offer_survivors(ui, &form, melee));
                let new_fight =
                    button(ui, icon::ARROWS_CLOCKWISE, "New fight").clicked().then_some(TableRequest::NewFight);
                take_back(ui, so_far).or(new_fight)
            };
            ui.horizontal(buttons).inner
        } else {
            line(ui, |ui| {
                if is_shown {
                    who_rolls(ui, &end, &Names::of(&melee.encounter))
                }
            });
            let request = ui.horizontal(|ui| from_right(ui, |ui| dice_entry(ui, so_far, &mut form.next_dice))).inner;
            let from_here = odds.ask(OddsFromHere(Prospect::at(&melee.encounter, end))).current().filter(|_| is_shown);
            line(ui, |ui| status(ui, so_far, &form.next_dice, from_here));
            request
        };
        requests.write_batch(request);
    });
}

fn line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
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
fn who_rolls(ui: &mut Ui, state: &MeleeState, names: &Names) {
    const MOST_NAMED: usize = 4;
    let fight = if names.fights() > 1 { format!("Fight {}, round", state.fight + 1) } else { "Round".to_owned() };
    ui.label(strong(format!("{fight} {}", state.rounds + 1), 13.0, palette::ACCENT));
    for side in Side::BOTH {
        let troop = &state.sides[side];
        let hand = |place: usize| format!("{} ({})", names.on(side, state.fight)[place], troop[place].dice);
        let hands: Vec<_> = troop.places_standing().map(hand).collect();
        let in_short = format!("{} ({}, in line-up order)", names.side(side, state.fight), troop.pool());
        let text = if hands.len() > MOST_NAMED { in_short } else { hands.join(", ") };
        ui.add(Label::new(small(text, palette::side(side))).truncate()).on_hover_text(hands.join(", "));
    }
}

fn take_back(ui: &mut Ui, so_far: &SoFar) -> Option<TableRequest> {
    let button =
        ui.add_enabled_ui(!so_far.melee.rounds.is_empty(), |ui| button(ui, icon::ARROW_U_UP_LEFT, "Take back")).inner;
    button.on_hover_text("Undo the last round, and correct its dice.").clicked().then_some(TableRequest::TakeBack)
}

/// The field and its buttons, from the right.
fn dice_entry(ui: &mut Ui, so_far: &SoFar, typed: &mut String) -> Option<TableRequest> {
    let has_begun = !so_far.melee.rounds.is_empty();
    let restart =
        ui.add_enabled_ui(has_begun, |ui| icon_button(ui, icon::TRASH, "Clear the dice and start again")).inner;
    let taken_back = take_back(ui, so_far);
    let is_ready = so_far.melee.end().outcome().is_none() && so_far.check(typed).is_ok();
    let play = primary(ui, "Play round", vec2(104.0, ROW), is_ready);
    let hint = format!("{}, then Enter", count(so_far.needed(), "die", "dice"));
    let field = Field::new("This round's dice").hint(&hint).flagged(typed.parse::<TableDice>().is_err());
    let field = from_left(ui, |ui| field.show(ui, typed, ui.available_width()));
    let is_entered = field.lost_focus() && ui.input(shortcuts::entered);
    // The keyboard stays in the field from one round to the next.
    if is_entered || play.clicked() || taken_back.is_some() {
        field.request_focus();
    }
    let played = (is_ready && (is_entered || play.clicked())).then_some(TableRequest::PlayRound);
    restart.clicked().then_some(TableRequest::NewFight).or(taken_back).or(played)
}

/// How the typing stands, and the odds from here.
fn status(ui: &mut Ui, so_far: &SoFar, typed: &str, odds: Option<&MeleeOdds>) {
    match (typed.parse::<TableDice>().map(|dice| dice.remaining()), so_far.check(typed)) {
        (Ok(0), _) => {}
        (Ok(count), _) if count <= so_far.needed() => {
            ui.label(small(format!("{count} of {} typed.", so_far.needed()), palette::TEXT));
        }
        (_, Err(reason)) => return problem(ui, reason),
        (_, Ok(())) => {}
    }
    let Some(odds) = odds else { return };
    let mut text = format!("From here: {} to win", words::win(&odds.overall, Side::First));
    if odds.falls.len() > 1 && so_far.melee.end().sides[Side::First].is_whole() {
        text += &format!(", {} that nobody falls", percent(odds.chance_of_flawless()));
    }
    ui.add(Label::new(small(format!("{text} ({}).", words::method(&odds.overall)), palette::MUTED)).truncate());
}
