//! What the first fight teaches. Nothing waits for a hint to be read.

use bevy_egui::egui::Area;

use crate::game::battle::Playback;
use crate::game::battle::party::PartyRecord;
use crate::game::forms::orders::OrderEntry;
use crate::game::modes::gauntlet::{Gauntlet, GauntletFight, GauntletRequest};
use crate::game::panels::prelude::*;

const CLASSIC: [(&str, &str); 3] = [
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

/// The Adventure's hints follow what the person has done, so there is nothing to dismiss.
fn of_the_adventure(record: &PartyRecord, entry: &OrderEntry) -> Option<(&'static str, String)> {
    let actor = entry.actor().map(|actor| record.names[actor].as_str());
    let (title, text) = match (entry.state.rounds, actor) {
        (0, Some(actor)) if entry.is_empty() => {
            return Some((
                "They show their hand",
                format!("A red tag says what that enemy will do, and to whom. Click an enemy, and {actor} attacks it."),
            ));
        }
        (0, Some(_)) => (
            "Gang up",
            "The stripes show what this round would cost everyone. An enemy that falls before its turn never strikes.",
        ),
        (0, None) => {
            ("Nothing has happened yet", "Undo, and try other orders, for as long as you like. Then fight the round.")
        }
        (1, Some(_)) => (
            "Spend energy",
            "Each hero gains 1 a round. Pick a card that costs some, and watch the tags change. Quick skills go first.",
        ),
        (2, Some(_)) => {
            ("Types", "Along the arrows above, a strike does half as much again. Point at anyone to read their habits.")
        }
        _ => return None,
    };
    Some((title, text.to_owned()))
}

pub fn show(
    ui: Res<WindowUi>,
    gauntlet: Res<Gauntlet>,
    battle: Single<(&GauntletFight, &PartyRecord, &Playback, &OrderEntry)>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let (&GauntletFight(fight), record, playback, entry) = *battle;
    // Classic has one a round, unless they are read faster.
    let number = record.classic().map(|_| gauntlet.hints_read.max(entry.state.rounds as usize));
    let hint = match number {
        _ if fight > 0 || !playback.is_caught_up() => None,
        Some(it) => CLASSIC
            .get(it)
            .map(|&(title, text)| (format!("{title} ({} of {})", it + 1, CLASSIC.len()), text.to_owned())),
        None => of_the_adventure(record, entry)
            .filter(|_| !gauntlet.knows_the_adventure)
            .map(|(title, text)| (title.to_owned(), text)),
    };
    let Some((title, text)) = hint else { return };
    // Under the order of action and beside the chart of types, since the hints speak of both.
    let stage = ui.available_rect_before_wrap();
    let corner = stage.min + vec2(10.0, 0.15 * stage.height());
    let contents = |ui: &mut Ui| {
        ui.set_width((0.4 * stage.width()).min(440.0));
        Density::Table.apply(ui);
        ui.horizontal(|ui| {
            ui.label(strong(title, Size::Label, palette::ACCENT));
            from_right(ui, |ui| {
                if let Some(number) = number {
                    if link(ui, "Got it", "Got it").on_hover_text("Key: H").clicked() || pressed(ui, Key::H) {
                        requests.write(GauntletRequest::ReadHints(number + 1));
                    }
                    ui.add_space(gap::WIDE);
                }
                if link(ui, "No hints", "No hints").clicked() || number.is_none() && pressed(ui, Key::H) {
                    requests.write(GauntletRequest::ReadHints(CLASSIC.len()));
                }
            });
        });
        ui.label(small(text, palette::TEXT));
    };
    let frame = Frame::new()
        .fill(palette::INK)
        .stroke((1.5, palette::ACCENT))
        .corner_radius(corner::CARD)
        .inner_margin(Margin::symmetric(10, 6));
    Area::new(Id::new("hint")).fixed_pos(corner).show(ui.ctx(), |ui| frame.show(ui, contents));
}
