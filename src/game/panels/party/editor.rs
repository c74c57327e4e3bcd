//! The fields of a team.

use super::character_editor::{character_fields, tool};
use crate::game::forms::party::{CharacterForm, TeamForm};
use crate::game::panels::entries::{Edits, ListedEntry, picker};
use crate::game::panels::fields::{check, name_field};
use crate::game::panels::portrait::paint_icon;
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::rules::Name;
use crate::rules::party::{Character, Element, MOST_CHARACTERS};

/// The line-up, and the fields of whichever character is open.
///
/// A change that must be undoable is not made here: the changed team is returned, with the news of it.
pub fn team_fields(ui: &mut Ui, team: &mut TeamForm, side: Side, edits: &mut Edits) -> Option<(TeamForm, String)> {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Team").color(palette::MUTED));
        name_field(ui, "Team name", &mut team.name, ui.available_width());
    });
    check::<Name>(ui, &team.name);
    let changed = line_up(ui, team, edits);
    let open = team.characters.get_mut(team.open)?;
    let without_attack = ui.push_id((side, team.open), |ui| character_fields(ui, open, side)).inner;
    changed.or(without_attack.map(|(character, news)| {
        let mut changed = team.clone();
        changed.characters[team.open] = character;
        (changed, news)
    }))
}

fn without_open_character(team: &TeamForm) -> (TeamForm, String) {
    let mut without = team.clone();
    let news = format!("Removed {}.", without.characters.remove(team.open).name);
    without.open = team.open.min(without.characters.len() - 1);
    (without, news)
}

fn line_up(ui: &mut Ui, team: &mut TeamForm, edits: &mut Edits) -> Option<(TeamForm, String)> {
    let mut changed = None;
    team.open = team.open.min(team.characters.len().saturating_sub(1));
    section_with(ui, "Line-up", |ui| {
        let TeamForm { characters, open, .. } = team;
        let count = characters.len();
        if tool(ui, count > 1, icon::TRASH, "Remove this character") {
            changed = Some(without_open_character(team));
        } else if tool(ui, *open + 1 < count, icon::ARROW_RIGHT, "Move later in the line-up") {
            characters.swap(*open, *open + 1);
            *open += 1;
        } else if tool(ui, *open > 0, icon::ARROW_LEFT, "Move earlier in the line-up") {
            characters.swap(*open, *open - 1);
            *open -= 1;
        } else if tool(ui, (1..MOST_CHARACTERS).contains(&count), icon::COPY, "Copy this character") {
            characters.insert(*open + 1, characters[*open].clone());
            *open += 1;
        } else if tool(ui, count < MOST_CHARACTERS, icon::PLUS, "Add a character") {
            characters.push(CharacterForm::recruit(Element::RIVALS[count % Element::RIVALS.len()]));
            *open = count;
        } else {
            changed = roster_menu(ui, team, edits);
        }
    });
    let TeamForm { characters, open, .. } = team;
    let width = ((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0).floor();
    for (row, characters) in characters.chunks(3).enumerate() {
        ui.horizontal(|ui| {
            for (character, index) in characters.iter().zip(row * 3..) {
                let detail = if character.character().is_err() { icon::WARNING } else { "" };
                let tile = Tile { title: &character.name, detail, chosen: index == *open };
                if tile.show(ui, vec2(width, ROW), |ui, rect| paint_icon(ui, rect, character.element.into())).clicked()
                {
                    *open = index;
                }
            }
        });
    }
    changed
}

/// The menu that adds a single character to the team, or saves the open one as such.
fn roster_menu(ui: &mut Ui, team: &TeamForm, edits: &mut Edits) -> Option<(TeamForm, String)> {
    let opener = icon_button(ui, icon::BOOK_OPEN, "Add a character from the roster, or save this one");
    let is_full = team.characters.len() >= MOST_CHARACTERS;
    let legend = is_full.then_some("The team is full, so a pick takes the open character's place.");
    let details = picker::Details { describe: &mut Character::summary, legend };
    let picked = picker::choose(&opener, edits, details, || team.characters.get(team.open)?.character().ok())?;

    let mut joined = team.clone();
    let news = if is_full {
        let replaced = std::mem::replace(&mut joined.characters[team.open], CharacterForm::of(&picked));
        format!("Put {} in place of {}.", picked.name, replaced.name)
    } else {
        joined.open = joined.characters.len();
        joined.characters.push(CharacterForm::of(&picked));
        format!("Added {} to {}.", picked.name, team.name)
    };
    Some((joined, news))
}
