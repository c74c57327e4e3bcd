//! The form of one fighter against one: a card each.

use crate::game::forms::duel::DuelForm;
use crate::game::forms::fighter::FighterForm;
use crate::game::panels::entries::{Edits, ListedEntry, picker};
use crate::game::panels::fields::{attack_row, check, name_field, stat_row};
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::rules::Name;
use crate::rules::melee::{Armor, CombatRating};

pub(super) fn show(ui: &mut Ui, form: &mut DuelForm, edits: &mut Edits) {
    let Some(mut fighters) = form.pair_mut() else { return };
    let owner = |side: Side| format!("Fighter {}", side.number());
    let name_rows =
        Side::BOTH.map(|side| side_card(ui, side, |ui| fighter_fields(ui, &owner(side), fighters[side], ROW + 6.0)));
    // Added after all the fields, so that Tab runs straight through the names and numbers.
    for side in Side::BOTH {
        let (fighter, owner, name_row) = (&mut *fighters[side], owner(side), name_rows[side]);
        figure_picker(ui, name_row, &owner, fighter, side);
        let rect = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(ROW), name_row);
        let name = format!("Pick or save {}", owner.to_lowercase());
        let opener =
            paint_icon_button(ui, rect, ui.interact(rect, ui.id().with(&name), Sense::click()), icon::BOOK_OPEN, &name);
        let details = picker::Details { describe: &mut ListedEntry::summary, legend: None };
        picker::menu(&opener, side, edits, details, || fighter.fighter().ok());
    }
    Popup::menu(&link(ui, "+ Add a fighter", "Add a fighter")).show(|ui| {
        for (group, label) in ["To the first side", "To the second side"].into_iter().enumerate() {
            if menu_item(ui, label) {
                form.add_fighter(group);
            }
        }
        if menu_item(ui, "To a fight after this one") {
            form.add_fight();
        }
    });
}

/// The fighter's face, at the start of the row that [`fighter_fields`] returned.
pub fn figure_picker(ui: &Ui, name_row: Rect, owner: &str, fighter: &mut FighterForm, side: Side) {
    let face = Rect::from_min_size(name_row.min, Vec2::splat(name_row.height()));
    fighter.figure =
        portrait::picker(ui, face, &format!("{owner} Figure"), fighter.figure, side).unwrap_or(fighter.figure);
}

/// The name and stats of a fighter. Returns the name's row, with room for a face before it and `room_after`.
pub fn fighter_fields(ui: &mut Ui, owner: &str, fighter: &mut FighterForm, room_after: f32) -> Rect {
    Density::List.apply(ui);
    let name_row = |ui: &mut Ui| {
        ui.allocate_space(Vec2::splat(ROW + 4.0));
        name_field(ui, &format!("{owner} Name"), &mut fighter.name, ui.available_width() - room_after);
    };
    let row = ui.horizontal(name_row).response.rect.with_max_x(ui.max_rect().right());
    check::<Name>(ui, &fighter.name);
    stat_row::<CombatRating>(ui, owner, &mut fighter.cr, "Health; half of what is left is added to every attack.");
    stat_row::<Armor>(ui, owner, &mut fighter.armor, "Damage ignored each round.");
    attack_row(ui, owner, &mut fighter.dice);
    row
}
