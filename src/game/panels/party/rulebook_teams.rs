//! The teams under a rulebook, before a battle: picking one, and who is in it.

use std::sync::Arc;

use crate::analysis::rulebook::Number;
use crate::files::rulebook::editing::{Place, Section};
use crate::game::art::rig::figure_in;
use crate::game::forms::rules::{OpenRulebook, TeamPick, joined, parse_level};
use crate::game::panels::fields::{TextField, stepping_field, while_typing};
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::report::listed;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::describe;
use crate::report::rulebook::number;
use crate::rules::grouped;
use crate::rules::rulebook::{KnownSkill, LEVEL, MOST_LEVEL, Member, PackedSlot, Rulebook};

/// The menu of a side's team, with its level beside it.
pub fn picker(ui: &mut Ui, open: &mut OpenRulebook, side: Side) {
    let book = open.book().clone();
    let line_up = open.line_up(side).ok();
    let pick = &mut open.picks[side];
    let title = match book.team_names.find(&pick.team) {
        Some(team) => book.teams[team].name.to_string(),
        None if pick.team.is_empty() => "Nobody".to_owned(),
        None => pick.team.replace('+', ", "),
    };
    let opener = menu_button(ui, &format!("Player {} team", side.number()), &title, ui.available_width())
        .on_hover_text("Pick a team, or click characters to make up your own.");
    // The characters picked one by one, unless a team is.
    let members =
        line_up.filter(|_| book.team_names.find(&pick.team).is_none()).map(|it| it.members).unwrap_or_default();
    name_menu::popup(&opener, |ui| {
        let members_of = |team: &str| {
            let team = book.line_up(team).map(|it| it.members).unwrap_or_default();
            listed(&team.iter().map(|&it| &book.character_names[it]).collect::<Vec<_>>())
        };
        let is_member = |name: &str| book.character_names.find(name).is_some_and(|it| members.contains(&it));
        let groups = [
            Group::new("Teams", book.team_titles()).detailed(members_of).ticked(|name| name == title),
            Group::new("Characters: tick up to 8", book.character_names.iter()).ticked(is_member),
        ];
        match name_menu::list(ui, &groups)? {
            (0, team) => {
                *pick = TeamPick { team: book.team_names[book.team_names.find(&team)?].to_owned(), level: None };
                ui.close();
            }
            (_, name) => {
                let (character, mut members) = (book.character_names.find(&name)?, members.clone());
                match members.iter().position(|&it| it == character) {
                    Some(place) if members.len() > 1 => _ = members.remove(place),
                    None if members.len() < PackedSlot::PER_SIDE => members.push(character),
                    _ => {}
                }
                pick.team = joined(&book, &members);
            }
        }
        Some(())
    });
}

/// The field for a side's level, and its label, from the right.
pub fn level(ui: &mut Ui, open: &mut OpenRulebook, side: Side) {
    let Ok(line_up) = open.line_up(side) else { return };
    let levels: Vec<_> = line_up.members.iter().map(|&it| open.book().member(it, line_up.level).stats[LEVEL]).collect();
    let shown =
        levels.first().filter(|&first| levels.iter().all(|it| it == first)).map_or("own".to_owned(), |&it| number(it));
    let name = format!("Player {} level", side.number());
    let read = |text: &str| parse_level(text).ok().flatten();
    let step = |text: &str, by: i64| (read(text).map_or(0, i64::from) + by).clamp(1, MOST_LEVEL.into()).to_string();
    let help = format!("A whole number from 0 to {}. Empty it for the team's own level.", grouped(MOST_LEVEL));
    let (_, typed) = while_typing(ui, &name, &shown, false, |ui, text| {
        let is_bad = *text != shown && !text.trim().is_empty() && read(text).is_none();
        ui.allocate_ui(vec2(94.0, ROW), |ui| stepping_field(ui, &name, text, is_bad, step)).inner.on_hover_text(&help)
    });
    if let Some(typed) = typed.filter(|typed| typed.trim().is_empty() || read(typed).is_some()) {
        open.picks[side].level = read(&typed);
    }
    ui.label(RichText::new(if is_narrow(ui) { "Lv" } else { "Level" }).color(palette::MUTED));
}

/// The field for one level for every team.
pub fn level_of_all(ui: &mut Ui, level: &mut String) {
    row_from_right(ui, |ui| {
        TextField::new("Level of all").hint("own").centred().flagged(parse_level(level).is_err()).show(ui, level, 70.0);
        lead(ui, RichText::new("Level of all").color(palette::MUTED));
    });
}

/// A side's members, and all about the one that is `chosen`. Returns what is to be edited, if anything.
pub fn members(ui: &mut Ui, open: &OpenRulebook, side: Side, chosen: &mut usize) -> Option<Place> {
    let book = open.book();
    let team = book.team(&open.line_up(side).ok()?, None);
    *chosen = (*chosen).min(team.members.len().checked_sub(1)?);
    let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
    for (row, pair) in team.members.chunks(2).enumerate() {
        ui.horizontal(|ui| {
            for (member, index) in pair.iter().zip(row * 2..) {
                let figure = figure_in(book, member);
                let tile = Tile { title: member.name.as_str(), detail: "", chosen: index == *chosen };
                if tile.show(ui, vec2(width, TALL_ROW), |ui, rect| portrait::paint(ui, rect, figure, side)).clicked() {
                    *chosen = index;
                }
            }
        });
    }
    let member = &team.members[*chosen];
    let is_to_be_edited = side_card(ui, side, |ui| stats(ui, book, member));
    let describe = |ui: &mut Ui, title: String, words: String| {
        ui.label(strong(title, Size::Label, palette::TEXT));
        note(ui, words);
        ui.add_space(gap::TIGHT);
    };
    let is_first = |&(place, it): &(usize, &KnownSkill)| {
        member.skills[..place].iter().all(|other| !Arc::ptr_eq(&other.skill, &it.skill))
    };
    let skills = member
        .skills
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|(_, it)| it)
        .map(|it| (book.skill_names[it.skill.id].to_owned(), &it.skill));
    let items = team
        .line_up
        .items
        .iter()
        .map(|&(id, stock)| (format!("{} × {stock}", &book.skill_names[id]), &book.skills[id]));
    for (title, list) in [("Skills", skills.collect::<Vec<_>>()), ("The team's items", items.collect())] {
        if !list.is_empty() {
            section(ui, title);
            card(ui, |ui| {
                Density::Flush.apply(ui);
                list.into_iter().for_each(|(title, skill)| describe(ui, title, describe::skill(book, skill)));
            });
        }
    }
    is_to_be_edited.then(|| Section::Characters.place(&book.character_names[member.character]))
}

/// Returns whether Edit was pressed.
fn stats(ui: &mut Ui, book: &Rulebook, member: &Member) -> bool {
    const MOST_SHOWN: usize = 24;
    let types: Vec<_> = member.types.iter().map(|&it| &book.names.types[it]).collect();
    let is_to_be_edited = row_from_right(ui, |ui| {
        let edit = icon_button(ui, icon::PENCIL_SIMPLE, &format!("Edit {}", member.name));
        note(ui, format!("Level {}", number(member.stats[LEVEL])));
        lead(ui, strong(member.name.as_str(), Size::Large, palette::TEXT));
        edit.clicked()
    });
    if !types.is_empty() {
        note(ui, listed(&types));
    }
    Density::Table.apply(ui);
    // A converted rulebook has many rates that nearly everyone leaves at 100%.
    let is_plain = |stat: usize| !Number::Stat(stat).can_change(book) && member.stats[stat] == book.stats[stat].default;
    let is_shown = |&stat: &usize| stat != LEVEL && member.stats[stat] != 0.0 && !is_plain(stat);
    let shown: Vec<_> = (0..book.stats.len()).filter(is_shown).take(MOST_SHOWN).collect();
    for pair in shown.chunks(2) {
        ui.columns(2, |columns| {
            for ((ui, &stat), margin) in columns.iter_mut().zip(pair).zip([gap::WIDE, 0.0]) {
                let value = number(member.stat(book, stat));
                row_from_right(ui, |ui| {
                    ui.add_space(margin);
                    ui.label(strong(value, Size::Small, palette::TEXT));
                    lead(ui, small(capitalised(&describe::label(book, &book.names.stats[stat])), palette::MUTED));
                });
            }
        });
    }
    is_to_be_edited
}
