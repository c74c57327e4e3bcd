//! What the first fight teaches. Nothing waits for a hint to be read.

use bevy_egui::egui::Area;

use crate::game::battle::Playback;
use crate::game::forms::orders::OrderEntry;
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight, GauntletRequest};
use crate::game::panels::prelude::*;

const HINTS: [(&str, &str); 3] = [
    (
        "Orders",
        "For each of your two, pick a card below and click a target. Then fight the round. \
         Fell one enemy before you start on the next.",
    ),
    (
        "Types",
        "Along the arrows at the top left an attack does 20% more, and against them 20% less. Point at a card for the sum.",
    ),
    ("Speed", "The fastest act first, in the order shown at the top. Whoever falls before their turn never strikes."),
];

pub fn show(
    ui: Res<WindowUi>,
    gauntlet: Res<Gauntlet>,
    battle: Single<(&GauntletFight, &Playback, &OrderEntry)>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let (&GauntletFight(fight), playback, entry) = *battle;
    // One a round, unless they are read faster.
    let hint = gauntlet.hints_read.max(entry.state.rounds as usize);
    let Some((title, text)) = HINTS.get(hint).filter(|_| fight == 0 && playback.is_caught_up()) else { return };
    // Under the order of action and beside the chart of types, since the hints speak of both.
    let stage = ui.available_rect_before_wrap();
    let corner = stage.min + vec2(10.0, 0.15 * stage.height());
    let contents = |ui: &mut Ui| {
        ui.set_width((0.4 * stage.width()).min(440.0));
        Density::Table.apply(ui);
        ui.horizontal(|ui| {
            ui.label(strong(format!("{title} ({} of {})", hint + 1, HINTS.len()), Size::Label, palette::ACCENT));
            from_right(ui, |ui| {
                if link(ui, "Got it", "Got it").on_hover_text("Key: H").clicked() || pressed(ui, Key::H) {
                    requests.write(GauntletRequest::ReadHints(hint + 1));
                }
                ui.add_space(gap::WIDE);
                if link(ui, "No hints", "No hints").clicked() {
                    requests.write(GauntletRequest::ReadHints(HINTS.len()));
                }
            });
        });
        ui.label(small(*text, palette::TEXT));
    };
    let frame = Frame::new()
        .fill(palette::INK)
        .stroke((1.5, palette::ACCENT))
        .corner_radius(corner::CARD)
        .inner_margin(Margin::symmetric(10, 6));
    Area::new(Id::new("hint")).fixed_pos(corner).show(ui.ctx(), |ui| frame.show(ui, contents));
}
