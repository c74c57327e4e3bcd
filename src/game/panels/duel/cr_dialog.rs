//! Changing anyone's CR between rounds, for a potion or a spell.

use std::cmp::Reverse;

use crate::game::panels::dialog::dialog;
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::entered;
use crate::report::melee::Names;
use crate::rules::melee::{CombatRating, CrChange, Melee};
use crate::rules::{InputError, Stat};

/// What is typed for each fighter, while the dialog is open.
#[derive(Default)]
pub struct CrDialog(Option<[Vec<String>; 2]>);

impl CrDialog {
    pub fn open(&mut self, melee: &Melee) {
        self.0 = Some(melee.end().sides.map(|troop| troop.iter().map(|fighter| fighter.cr.to_string()).collect()));
    }

    /// Returns the changes once they are applied.
    pub fn show(&mut self, ui: &Ui, melee: &Melee) -> Option<Vec<CrChange>> {
        let (texts, state, names) = (self.0.as_mut()?, melee.end(), Names::of(&melee.encounter));
        let (mut changes, mut refusal, mut is_applied) = (Vec::new(), None, false);
        let mut stands = [false; 2];
        let is_closed = dialog(ui, "Change a CR", 520.0, |ui| {
            note(ui, "Type a new CR, or an amount such as +6 or -4. At 0 a fighter falls, and above it gets up.");
            ui.spacing_mut().item_spacing.x = 3.0 * gap::WIDE;
            ui.columns(2, |columns| {
                for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                    ui.spacing_mut().item_spacing.x = gap::NORMAL;
                    Density::List.apply(ui);
                    let fighters = state.sides[side].iter().zip(names.on(side, state.fight)).zip(&mut texts[side]);
                    for (index, ((stats, name), text)) in fighters.enumerate() {
                        row_from_right(ui, |ui| {
                            let label = format!("CR of {name}");
                            TextField::new(&label)
                                .bold()
                                .centred()
                                .flagged(read(text, stats.cr).is_err())
                                .show(ui, text, 64.0);
                            cell(ui, 52.0, small(format!("now {}", stats.cr), palette::MUTED));
                            lead(ui, strong(name, Size::Label, palette::side(side)));
                        });
                        stands[side] |= !read(text, stats.cr).is_ok_and(|cr| cr.get() == 0);
                        match read(text, stats.cr) {
                            Ok(cr) => changes.extend((cr != stats.cr).then_some(CrChange { side, index, cr })),
                            Err(error) => refusal = Some(error),
                        }
                    }
                }
            });
            // The fight would end with the first side, and the other's changes would be lost.
            if stands == [false; 2] {
                problem(ui, "Someone must be left standing.");
            }
            refusal.iter().for_each(|error| problem(ui, error));
            let can_apply = refusal.is_none() && stands != [false; 2] && !changes.is_empty();
            let apply = primary(ui, "Apply", vec2(ui.available_width(), TALL_ROW), can_apply);
            is_applied = apply.clicked() || can_apply && ui.input(entered);
            is_applied
        });
        self.0.take_if(|_| is_closed);
        // Those who get up do so first, or a side could be wiped out half way through.
        changes.sort_by_key(|change| Reverse(change.cr));
        is_applied.then_some(changes)
    }
}

fn read(text: &str, now: CombatRating) -> Result<CombatRating, InputError> {
    let text = text.trim().replace('−', "-");
    let base = if text.starts_with(['+', '-']) { i64::from(now.get()) } else { 0 };
    let value = text.parse::<i64>().ok().and_then(|amount| u32::try_from(base.saturating_add(amount).max(0)).ok());
    let refusal = || InputError::new("A CR", "a whole number from 0 to 9,999, or an amount such as +6 or -4", &text);
    value.and_then(|value| CombatRating::or_zero(value).ok()).ok_or_else(refusal)
}
