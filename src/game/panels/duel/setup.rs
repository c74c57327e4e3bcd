//! The duel's left panel: fighters, house rules, dice and the Fight button.

use bevy::prelude::{MessageWriter, ResMut};
use bevy_egui::egui::{Align2, Margin, Rect, Sense, TextEdit, Ui, Vec2};
use egui_phosphor::regular as icon;

use super::odds::LiveOdds;
use crate::game::forms::duel::{DuelForm, FighterForm};
use crate::game::forms::fight::Fight;
use crate::game::palette;
use crate::game::panels::entries::{Edits, ListedEntry, picker};
use crate::game::panels::fields::{check, name_field, seed_field, stat_row};
use crate::game::panels::theme::ROW;
use crate::game::panels::widgets::{
    card, form_panel, form_with_footer, named, paint_icon_button, problem, scrolling, section, side_card, small,
    start_button, strong, switch,
};
use crate::game::panels::{portrait, shortcuts};
use crate::game::platform::WindowUi;
use crate::report;
use crate::rules::duel::{Armor, AttackDice, CombatRating, DuelState, HouseRule, HouseRules};
use crate::rules::{Name, Side, Stat, TableDice};

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut form: ResMut<DuelForm>,
    mut edits: Edits,
    mut odds: LiveOdds,
    mut fights: MessageWriter<Fight>,
) {
    let submitted = shortcuts::submitted(&ui);
    let fields = |ui: &mut Ui, form: &mut DuelForm| form_fields(ui, form, &mut edits);
    let footer = |ui: &mut Ui, form: &mut DuelForm| {
        if !stalemate_warning(ui, form) {
            odds.show(ui, form);
        }
        dice(ui, form);
        start_button(ui, "Fight!", form.setup().err(), submitted)
    };
    if form_panel(&mut ui, "duel form", |ui| form_with_footer(ui, &mut *form, fields, footer)) {
        fights.write(Fight::default());
    }
}

/// Both fighters and the house rules.
pub fn form_fields(ui: &mut Ui, form: &mut DuelForm, edits: &mut Edits) {
    fighter_cards(ui, form, edits);
    house_rules(ui, &mut form.rules);
}

fn fighter_cards(ui: &mut Ui, form: &mut DuelForm, edits: &mut Edits) {
    let owner = |side: Side| format!("Fighter {}", side.number());
    let rows = Side::BOTH
        .map(|side| side_card(ui, side, |ui| fighter_fields(ui, &owner(side), &mut form.fighters[side], ROW + 6.0)));
    // Added after all the fields, so that Tab runs straight through the names and numbers.
    for side in Side::BOTH {
        let (fighter, owner) = (&mut form.fighters[side], owner(side));
        figure_picker(ui, rows[side], &owner, fighter, side);
        let rect = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(ROW), rows[side]);
        let name = format!("Pick or save {}", owner.to_lowercase());
        let opener =
            paint_icon_button(ui, rect, ui.interact(rect, ui.id().with(&name), Sense::click()), icon::BOOK_OPEN, &name);
        let details = picker::Details { describe: &mut ListedEntry::summary, legend: None };
        picker::menu(&opener, side, edits, details, || fighter.fighter().ok());
    }
}

/// The fighter's face, at the start of the row that [`fighter_fields`] returned.
pub fn figure_picker(ui: &Ui, name_row: Rect, owner: &str, fighter: &mut FighterForm, side: Side) {
    let face = Rect::from_min_size(name_row.min, Vec2::splat(name_row.height()));
    fighter.figure =
        portrait::picker(ui, face, &format!("{owner} Figure"), fighter.figure, side).unwrap_or(fighter.figure);
}

/// The name and stats of a fighter. Returns the name's row, with room for a face before it and `room_after`.
pub fn fighter_fields(ui: &mut Ui, owner: &str, fighter: &mut FighterForm, room_after: f32) -> Rect {
    ui.spacing_mut().item_spacing.y = 4.0;
    let name_row = |ui: &mut Ui| {
        ui.allocate_space(Vec2::splat(ROW + 4.0));
        name_field(ui, &format!("{owner} Name"), &mut fighter.name, ui.available_width() - room_after);
    };
    let row = ui.horizontal(name_row).response.rect.with_max_x(ui.max_rect().right());
    check::<Name>(ui, &fighter.name);
    stat_row::<CombatRating>(ui, owner, &mut fighter.cr, "Health; half of what is left is added to every attack.");
    stat_row::<Armor>(ui, owner, &mut fighter.armor, "Damage ignored each round.");
    stat_row::<AttackDice>(ui, owner, &mut fighter.dice, "Six-sided dice rolled each round.");
    row
}

pub fn house_rules(ui: &mut Ui, rules: &mut HouseRules) {
    const LETTERS_IN_HALF_A_ROW: usize = 13;
    section(ui, "Against endless battles")
        .on_hover_text("Heavy armor can make a duel last for ever. These house rules prevent it, and they combine.");
    ui.spacing_mut().item_spacing.y = 1.0;
    let fits_half_a_row = |&rule: &HouseRule| report::duel::rule_title(rule).len() <= LETTERS_IN_HALF_A_ROW;
    let (short, long): (Vec<_>, Vec<_>) = HouseRule::ALL.iter().copied().partition(fits_half_a_row);
    for row in short.chunks(2).chain(long.chunks(1)) {
        ui.columns(row.len(), |columns| {
            for (ui, &rule) in columns.iter_mut().zip(row) {
                let mut on = rules.has(rule);
                switch(ui, &mut on, report::duel::rule_title(rule)).on_hover_text(report::duel::rule_summary(rule));
                *rules = if on { rules.with(rule) } else { rules.without(rule) };
            }
        });
    }
}

/// Returns whether there is a stalemate to warn of.
fn stalemate_warning(ui: &mut Ui, form: &mut DuelForm) -> bool {
    let Ok(fighters) = form.fighters() else { return false };
    let state = DuelState::new(fighters.each_ref().map(|fighter| fighter.stats), form.rules);
    if state.is_stalemate() {
        card(ui, |ui| {
            ui.label(strong(format!("{} Stalemate", icon::WARNING), 14.0, palette::ACCENT));
            ui.label(small(report::duel::stalemate_reason(&state, &report::duel::names(&fighters)), palette::TEXT));
            if ui.button("Switch on Fatigue").on_hover_text(report::duel::rule_summary(HouseRule::Fatigue)).clicked() {
                form.rules = form.rules.with(HouseRule::Fatigue);
            }
        });
    }
    state.is_stalemate()
}

fn dice(ui: &mut Ui, form: &mut DuelForm) {
    ui.horizontal(|ui| {
        ui.add_enabled_ui(!form.use_table_dice, |ui| seed_field(ui, &mut form.seed, 88.0));
        switch(ui, &mut form.use_table_dice, "My dice").on_hover_text("Type in dice that were rolled at a real table.");
    });
    if form.use_table_dice {
        let dice = TextEdit::multiline(&mut form.table_dice)
            .hint_text("3 3 6 2 …")
            .desired_rows(2)
            .desired_width(f32::INFINITY);
        ui.scope(|ui| {
            ui.set_max_height(64.0);
            scrolling(ui, "table dice", |ui| {
                named(ui.add(dice.background_color(palette::CONTROL).margin(Margin::symmetric(8, 4))), "Table dice")
            });
        });
        if let (Ok(dice), Ok(fighters)) = (form.table_dice.parse::<TableDice>(), form.fighters()) {
            let [first, second] = fighters.map(|fighter| fighter.stats.dice.get());
            let typed = dice.remaining();
            ui.label(small(
                format!("Each round: the first fighter's {first}, then the second's {second}. Typed: {typed}."),
                palette::MUTED,
            ));
        }
    }
    if let Err(error) = form.dice() {
        problem(ui, error);
    }
}
