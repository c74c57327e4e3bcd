//! What the company carries: gold, potions and relics.

use bevy_egui::egui::Area;

use crate::game::art::looks::Icon;
use crate::game::battle::Playback;
use crate::game::battle::party::PartyRecord;
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight};
use crate::game::panels::prelude::*;
use crate::report::gauntlet::adventure as words;
use crate::rules::gauntlet::adventure::{Company, Content, Gain};

const SIZE: f32 = 26.0;

/// A relic's icon, and its colour.
pub fn relic_emblem(content: &Content, relic: usize) -> (&'static str, Color32) {
    let rule = &content.relics[relic];
    let [red, green, blue] = content.colors[&rule.color];
    (Icon::named(&rule.icon).map_or(icon::DIAMOND, |it| it.0), Color32::from_rgb(red, green, blue))
}

/// An icon in a ring, which says what it is when pointed at.
fn token(ui: &mut Ui, (symbol, color): (&str, Color32), [name, what]: [String; 2]) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIZE), Sense::hover());
    ui.painter().circle(rect.center(), SIZE / 2.0 - 1.0, palette::INK, (1.5, color));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, symbol, regular(Size::Large), color);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &name));
    response.on_hover_ui(|ui| {
        ui.label(strong(&name, Size::Body, color));
        ui.label(what);
    });
}

/// Adds these relics to a row.
pub fn relics(ui: &mut Ui, content: &Content, company: &Company, relics: impl Iterator<Item = usize>) {
    relics.for_each(|relic| token(ui, relic_emblem(content, relic), words::gain(content, company, Gain::Relic(relic))));
}

/// The gold and the potions, and under them the relics.
pub fn show(ui: &mut Ui, content: &Content, company: &Company) {
    ui.spacing_mut().item_spacing = Vec2::splat(gap::NORMAL);
    ui.horizontal(|ui| {
        let gold = format!("{} gold", company.gold);
        named(ui.label(strong(format!("{} {gold}", icon::COINS), Size::Heading, palette::ACCENT)), &gold);
        for &potion in &company.potions {
            token(ui, (icon::FLASK, palette::GOOD), words::gain(content, company, Gain::Potion(potion)));
        }
    });
    ui.horizontal_wrapped(|ui| relics(ui, content, company, company.relics.iter().copied()));
}

/// The relics of the battle on stage, under the chart of types.
pub fn show_in_battle(
    ui: Res<WindowUi>,
    gauntlet: Res<Gauntlet>,
    battle: Single<(&PartyRecord, &Playback), With<GauntletFight>>,
) {
    let (record, playback) = *battle;
    let is_under_way = !playback.is_over() && (playback.is_caught_up() || playback.position().is_some());
    let Some(run) = gauntlet.adventure.as_ref().filter(|_| is_under_way) else { return };
    let held = &record.matchup.teams[Side::First].members[0].statuses;
    let in_battle = run.company.relics.iter().copied().filter(|&relic| held.contains(&run.content.relic(relic)));
    let stage = ui.available_rect_before_wrap();
    Area::new(Id::new("relics")).fixed_pos(stage.min + vec2(6.0, 0.085 * stage.height())).show(ui.ctx(), |ui| {
        Density::Packed.apply(ui);
        // No wider than the room that the order of turns leaves.
        ui.set_max_width(0.15 * stage.width());
        ui.horizontal_wrapped(|ui| relics(ui, run.content, &run.company, in_battle));
    });
}
