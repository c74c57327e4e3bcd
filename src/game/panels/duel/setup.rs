//! The duel's left panel: fighters, house rules, dice and the Fight button.

use bevy_egui::egui::{Key, Margin, Rect, RichText, TextEdit, Ui, UiBuilder, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::form::{DuelForm, FighterForm};
use crate::game::palette;
use crate::game::panels::fields::{Field, stat_row};
use crate::game::panels::theme::ROW;
use crate::game::panels::widgets::{
    card, named, primary, problem, scrolling, section, side_card, small, strong, switch,
};
use crate::game::panels::{portrait, shortcuts};
use crate::report;
use crate::rules::duel::{Armor, AttackDice, CombatRating, DuelState, HouseRule};
use crate::rules::{Name, Side, Stat, TableDice};

/// Shows the form. Returns whether Fight was pressed.
pub fn show(ui: &mut Ui, form: &mut DuelForm) -> bool {
    let submitted = shortcuts::submitted(ui);
    // The footer is laid out last, to come last in Tab order, in the room that it needed last frame.
    let footer_id = ui.id().with("footer height");
    let footer_height = ui.data(|data| data.get_temp(footer_id)).unwrap_or(80.0);
    let (upper, lower) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - footer_height);
    ui.scope_builder(UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - 6.0)), |ui| {
        scrolling(ui, "duel form", |ui| {
            fighter_cards(ui, form);
            ui.add_space(3.0);
            house_rules(ui, form);
        });
    });
    let footer = ui.scope_builder(UiBuilder::new().max_rect(lower), |ui| {
        stalemate_warning(ui, form);
        dice(ui, form);
        let check = form.setup();
        let fight = primary(ui, "Fight!", vec2(ui.available_width(), 40.0), check.is_ok())
            .on_hover_text("Key: F, or Ctrl+Enter");
        match check {
            Ok(_) => fight.clicked() || submitted || shortcuts::pressed(ui, Key::F),
            Err(error) => {
                fight.on_disabled_hover_text(format!("{error}."));
                false
            }
        }
    });
    let needed = footer.response.rect.height();
    if (needed - footer_height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(footer_id, needed));
        ui.request_discard("the footer changed height");
    }
    footer.inner
}

fn fighter_cards(ui: &mut Ui, form: &mut DuelForm) {
    let owner = |side: Side| format!("Fighter {}", side.number());
    let faces =
        Side::BOTH.map(|side| side_card(ui, side, |ui| fighter_fields(ui, &owner(side), &mut form.fighters[side])));
    // Added after all the fields, so that Tab runs straight through the names and numbers.
    for side in Side::BOTH {
        let figure = &mut form.fighters[side].figure;
        *figure =
            portrait::picker(ui, faces[side], &format!("{} Figure", owner(side)), *figure, side).unwrap_or(*figure);
    }
}

/// The name and stats of a fighter. Returns the room left for the portrait.
pub fn fighter_fields(ui: &mut Ui, owner: &str, fighter: &mut FighterForm) -> Rect {
    ui.spacing_mut().item_spacing.y = 4.0;
    let name_row = |ui: &mut Ui| {
        let (_, face) = ui.allocate_space(Vec2::splat(ROW + 4.0));
        let label = format!("{owner} Name");
        let field = Field::new(&label).bold().hint("Name").flagged(fighter.name.parse::<Name>().is_err());
        field
            .show(ui, &mut fighter.name, ui.available_width())
            .on_hover_text("A name of 1 to 40 characters, in any script.");
        face
    };
    let face = ui.horizontal(name_row).inner;
    if let Err(error) = fighter.name.parse::<Name>() {
        problem(ui, error);
    }
    stat_row::<CombatRating>(ui, owner, &mut fighter.cr, "Health; half of what is left is added to every attack.");
    stat_row::<Armor>(ui, owner, &mut fighter.armor, "Damage ignored each round.");
    stat_row::<AttackDice>(ui, owner, &mut fighter.dice, "Six-sided dice rolled each round.");
    face
}

fn house_rules(ui: &mut Ui, form: &mut DuelForm) {
    section(ui, "Against endless battles")
        .on_hover_text("Heavy armor can make a duel last for ever. These house rules prevent it, and they combine.");
    ui.spacing_mut().item_spacing.y = 1.0;
    use HouseRule::*;
    for row in [&[Fatigue, Critical][..], &[ArmorWear, Rage], &[MinDamage]] {
        ui.columns(row.len(), |columns| {
            for (ui, &rule) in columns.iter_mut().zip(row) {
                let mut on = form.rules.has(rule);
                switch(ui, &mut on, report::duel::rule_title(rule)).on_hover_text(report::duel::rule_summary(rule));
                form.rules = if on { form.rules.with(rule) } else { form.rules.without(rule) };
            }
        });
    }
}

fn stalemate_warning(ui: &mut Ui, form: &mut DuelForm) {
    let Ok(fighters) = form.fighters() else { return };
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
}

fn dice(ui: &mut Ui, form: &mut DuelForm) {
    ui.horizontal(|ui| {
        ui.add_enabled_ui(!form.use_table_dice, |ui| {
            ui.label(RichText::new("Seed").color(palette::MUTED));
            let field = Field::new("Seed").hint("random").flagged(!form.use_table_dice && form.dice().is_err());
            field
                .show(ui, &mut form.seed, ui.available_width() - 92.0)
                .on_hover_text("The same seed always gives the same duel. Leave it empty for a new one.");
        });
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
