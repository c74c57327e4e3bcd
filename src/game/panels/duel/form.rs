//! The fighters and the house rules, as the Duel tab and the Lab both show them.

use super::house_rules::{ComparingRules, opener};
use super::{pair, rows};
use crate::game::forms::duel::DuelForm;
use crate::game::panels::entries::Edits;
use crate::game::panels::prelude::*;

/// Rows need a wider panel than a pair's cards do.
pub fn form_width(ui: &Ui, form: &DuelForm) -> f32 {
    match form.shows_rows() {
        false => usual_form_width(ui),
        true if is_narrow(ui) => 320.0,
        true => 344.0,
    }
}

pub fn form_fields(ui: &mut Ui, form: &mut DuelForm, edits: &mut Edits, comparing: &mut ComparingRules) {
    if form.shows_rows() {
        rows::show(ui, form, edits)
    } else {
        pair::show(ui, form, edits)
    }
    comparing.0 |= opener(ui, form.rules);
}
