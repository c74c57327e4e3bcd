//! The fields of one character.

use bevy_egui::egui::CollapsingHeader;

use crate::game::art::rig::figure_of;
use crate::game::forms::party::{AttackForm, CharacterForm};
use crate::game::panels::fields::{TextField, check, name_field, percent_row, stat_row, stepper};
use crate::game::panels::portrait::{self, paint_icon};
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::rules::party::{
    BaseDamage, Character, Effectiveness, Element, FlatArmor, Healing, MOST_ATTACKS, MaxHealth, Speed, StartHealth,
};
use crate::rules::{Name, Stat};

/// A removal must be undoable, so it is not made here: the character without that attack is returned, with the news.
pub fn character_fields(ui: &mut Ui, form: &mut CharacterForm, side: Side) -> Option<(CharacterForm, String)> {
    side_card(ui, side, |ui| {
        character(ui, form);
        extras(ui, form, side);
    });
    let removed = attacks(ui, form)?;
    let mut without = form.clone();
    let news = format!("Removed {}.", without.attacks.remove(removed).name);
    Some((without, news))
}

pub fn tool(ui: &mut Ui, is_enabled: bool, icon: &str, name: &str) -> bool {
    enabled(ui, is_enabled, |ui| icon_button(ui, icon, name)).clicked()
}

fn character(ui: &mut Ui, character: &mut CharacterForm) {
    Density::List.apply(ui);
    name_field(ui, "Character name", &mut character.name, ui.available_width());
    check::<Name>(ui, &character.name);
    ui.horizontal(|ui| {
        Density::Packed.apply(ui);
        let room = ui.available_width() - 6.0;
        for (element, share) in Element::RIVALS.into_iter().zip([0.29, 0.32, 0.39]) {
            let tile = Tile { title: element.label(), detail: "", chosen: element == character.element };
            let response =
                tile.show(ui, vec2((room * share).floor(), ROW), |ui, rect| paint_icon(ui, rect, element.into()));
            let attacks = |effect| {
                Element::RIVALS
                    .into_iter()
                    .filter(move |it| it.against(element) == effect)
                    .map(Element::label)
                    .collect::<String>()
            };
            let (weak, strong) = (attacks(Effectiveness::Ineffective), attacks(Effectiveness::Effective));
            let explanation = format!("Takes less from {weak} attacks, and more from {strong}.");
            if response.on_hover_text(explanation).clicked() {
                character.element = element;
            }
        }
    });
    stat_row::<MaxHealth>(ui, "Character", &mut character.max_health, "The most health that it can have.");
    percent_row(ui, Character::DODGE, &mut character.dodge, "The chance to avoid an attack altogether.");
    percent_row(ui, Character::CRIT, &mut character.crit, "The chance that its attack is a critical hit.");
    percent_row(
        ui,
        Character::MITIGATION,
        &mut character.mitigation,
        "The share taken off all attack damage that it receives.",
    );
    stat_row::<Healing>(ui, "Character", &mut character.healing, "Health restored by its Heal; at 0 it has none.");
    stat_row::<Speed>(ui, "Character", &mut character.speed, "Higher acts earlier in each round.");
}

/// The fields that most characters do without. They stay folded away unless one is in use.
fn extras(ui: &mut Ui, character: &mut CharacterForm, side: Side) {
    let title = small("Armor, start health, figure…", palette::MUTED);
    CollapsingHeader::new(title).default_open(character.has_extras()).show_unindented(ui, |ui| {
        stat_row::<FlatArmor>(ui, "Character", &mut character.armor, "Taken off each attack on it, after mitigation.");
        ui.horizontal(|ui| {
            ui.label(RichText::new(StartHealth::LABEL).color(palette::MUTED));
            let field = TextField::new(StartHealth::LABEL)
                .bold()
                .centred()
                .hint("full")
                .flagged(character.start_health().is_err());
            from_right(ui, |ui| field.show(ui, &mut character.start_health, 94.0))
                .on_hover_text("From 1 to its max health. Leave it empty for full health.");
        });
        if let Err(error) = character.start_health() {
            problem(ui, error);
        }
        ui.horizontal(|ui| {
            let mut has_no_type = character.element == Element::None;
            if switch(ui, &mut has_no_type, "No type").on_hover_text("No attack beats it, and it beats none.").changed()
            {
                character.element = if has_no_type { Element::None } else { Element::Rock };
            }
            from_right(ui, |ui| {
                let (_, face) = ui.allocate_space(vec2(34.0, 34.0));
                let now = figure_of(character.figure, &character.name, character.element);
                character.figure = portrait::picker(ui, face, "Character figure", now, side).or(character.figure);
                if character.figure.is_some()
                    && icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Go by name and type").clicked()
                {
                    character.figure = None;
                }
                ui.label(RichText::new("Figure").color(palette::MUTED));
            });
        });
    });
}

/// Returns the index of an attack that is to be removed.
fn attacks(ui: &mut Ui, character: &mut CharacterForm) -> Option<usize> {
    let attacks = &mut character.attacks;
    section_with(ui, "Attacks", |ui| {
        if tool(ui, attacks.len() < MOST_ATTACKS, icon::PLUS, "Add an attack") {
            attacks.push(AttackForm::new(character.element));
        }
    });
    let can_remove = attacks.len() > 1;
    let mut removed = None;
    card(ui, |ui| {
        for (index, attack) in attacks.iter_mut().enumerate() {
            let owner = format!("Attack {}", index + 1);
            ui.horizontal(|ui| {
                Density::Packed.apply(ui);
                name_field(ui, &format!("{owner} name"), &mut attack.name, ui.available_width() - 156.0);
                element_button(ui, &owner, &mut attack.element);
                stepper::<BaseDamage>(ui, &format!("{owner} damage"), &mut attack.damage)
                    .on_hover_text("Base damage, from 0 to 99,999.");
                if tool(ui, can_remove, icon::X, &format!("Remove {}", owner.to_lowercase())) {
                    removed = Some(index);
                }
            });
            check::<Name>(ui, &attack.name);
            check::<BaseDamage>(ui, &attack.damage);
        }
    });
    removed
}

/// An attack's type, which a click moves on to the next.
fn element_button(ui: &mut Ui, owner: &str, element: &mut Element) {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW, ROW), Sense::click());
    let prey = element.prey().map_or("nothing", Element::label);
    let name = format!("{owner} type: {}, which beats {prey}. Click to change it.", element.label());
    if paint_icon_button(ui, rect, response, "", &name).clicked() {
        *element = Element::ALL[(*element as usize + 1) % Element::ALL.len()];
    }
    paint_icon(ui, rect.shrink(3.0), (*element).into());
}
