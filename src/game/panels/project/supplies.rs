//! What a project's party carries, and the values of the variables and switches that its battles read.

use super::entry_menu::pick;
use crate::files::rulebook::rpg_maker::{Setup, Shared};
use crate::game::forms::rules::OpenProject;
use crate::game::panels::fields::{stepping_field, while_typing};
use crate::game::panels::prelude::*;
use crate::rules::rulebook::MOST_SKILLS;

/// As many of one item as a party can hold in the game.
const MOST_CARRIED: i32 = 99;
/// The most that the editor lets an event give a variable.
const MOST_VALUE: i32 = 99_999_999;

pub fn show(ui: &mut Ui, open: &OpenProject, setup: &mut Setup) {
    let (database, items) = (&open.project.database, &open.project.database.items);
    let usable = || items.named().filter(|(_, item)| item.is_for_battle()).map(|(id, _)| id);
    section(ui, "What they carry into each fight");
    for (id, count) in setup.items.clone().into_iter().filter(|&(id, _)| items.get(id).is_some()) {
        ui.push_id(id, |ui| {
            let problem = row_from_right(ui, |ui| {
                let name = items.name(id);
                let is_removed = icon_button(ui, icon::X, &format!("Remove {name}")).clicked();
                let count = number_row(ui, &name, count as i32, 1..=MOST_CARRIED);
                setup.items.extend(count.iter().flatten().map(|&count| (id, count as u32)));
                setup.items.retain(|&it, _| it != id || !is_removed);
                count.err()
            });
            problem.into_iter().for_each(|it| self::problem(ui, it));
        });
    }
    let others =
        || usable().filter(|id| !setup.items.contains_key(id)).map(|id| (id, items.title(id))).collect::<Vec<_>>();
    let opener = enabled(ui, setup.items.len() < MOST_SKILLS && usable().next().is_some(), |ui| {
        button(ui, icon::PLUS, "Add an item")
    });
    if let Some(id) = pick(&opener, others, "") {
        setup.items.insert(id, 3);
    }

    if !open.variables.is_empty() {
        ui.add_space(gap::WIDE);
        section(ui, "Variables and switches that battles read");
    }
    for &shared in &open.variables {
        let (title, value) = (shared.title(database), setup.value(shared).unwrap_or(0));
        match shared {
            Shared::Variable(id) => {
                match row_from_right(ui, |ui| number_row(ui, &title, value, -MOST_VALUE..=MOST_VALUE)) {
                    Ok(typed) => setup.variables.extend(typed.map(|value| (id, value))),
                    Err(error) => problem(ui, error),
                }
            }
            Shared::Switch(id) => {
                let mut is_on = value == 1;
                if switch(ui, &mut is_on, &title).changed() {
                    setup.switches.insert(id, is_on);
                }
            }
        }
    }
}

/// A field for a whole number and its name, from the right. Returns a value that has just been typed.
fn number_row(
    ui: &mut Ui,
    name: &str,
    value: i32,
    range: std::ops::RangeInclusive<i32>,
) -> Result<Option<i32>, String> {
    let read = |text: &str| text.trim().replace('−', "-").parse().ok().filter(|it| range.contains(it));
    let step =
        |text: &str, by: i64| (read(text).unwrap_or(value) + by as i32).clamp(*range.start(), *range.end()).to_string();
    let mut bad_text = None;
    let (_, typed) = while_typing(ui, name, &value.to_string(), false, |ui, text| {
        bad_text = (read(text).is_none() && !text.trim().is_empty()).then(|| text.clone());
        ui.allocate_ui(vec2(94.0, ROW), |ui| stepping_field(ui, name, text, bad_text.is_some(), step)).inner
    });
    lead(ui, name);
    match bad_text {
        Some(text) => Err(format!("It must be a whole number from {} to {}, not {text:?}", range.start(), range.end())),
        None => Ok(typed.and_then(|text| read(&text))),
    }
}
