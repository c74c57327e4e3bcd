//! The journal: every enemy that has been met, and every relic that has been found.

use super::supplies::relic_emblem;
use crate::files::built_in;
use crate::game::art::rig::figure_in;
use crate::game::modes::gauntlet::Gauntlet;
use crate::game::panels::dialog::dialog;
use crate::game::panels::gauntlet::overlay::Opened;
use crate::game::panels::portrait::paint_standing_in;
use crate::game::panels::prelude::*;
use crate::report::gauntlet::adventure as words;
use crate::report::rulebook::describe;
use crate::rules::Figure;
use crate::rules::gauntlet::adventure::{Content, Record};

struct Entry {
    name: String,
    /// A figure, or else an icon with its colour.
    picture: Result<Figure, (&'static str, Color32)>,
    is_known: bool,
    text: String,
}

/// A page for each act, and one for the relics.
fn pages(content: &Content, record: &Record) -> Vec<(String, Vec<Entry>)> {
    let book = &content.book;
    let enemy = |character: usize| {
        let member = book.member(character, None);
        let (name, text) = (member.name.to_string(), words::member(book, &member, Side::Second));
        Entry { picture: Ok(figure_in(book, &member)), is_known: record.enemies_met.contains(&name), name, text }
    };
    let relic = |relic: usize| {
        let (name, text) =
            (content.relics[relic].name.clone(), describe::status(book, &book.statuses[content.relic(relic)]));
        Entry { picture: Err(relic_emblem(content, relic)), is_known: record.relics_found.contains(&name), name, text }
    };
    let acts =
        content.acts.iter().map(|act| (act.name.clone(), content.enemies_of(act).into_iter().map(enemy).collect()));
    acts.chain([("Relics".to_owned(), (0..content.relics.len()).map(relic).collect())]).collect()
}

pub fn show(ui: Res<WindowUi>, gauntlet: Res<Gauntlet>, mut opened: ResMut<Opened>, mut shown: Local<String>) {
    const GRID_HEIGHT: f32 = 252.0;
    let Some(page) = &mut opened.journal else { return };
    let pages = pages(built_in::adventure(), &gauntlet.record_so_far());
    let is_closed = dialog(&ui, "Journal", 860.0, |ui| {
        ui.horizontal(|ui| {
            for (number, (name, entries)) in pages.iter().enumerate() {
                let known = entries.iter().filter(|entry| entry.is_known).count();
                choice(ui, page, number, &format!("{name} {known} / {}", entries.len()));
            }
        });
        let entries = &pages[(*page).min(pages.len() - 1)].1;
        let rows = if entries.len() > 18 { 3 } else { 2 };
        let (across, (_, room)) =
            (entries.len().div_ceil(rows), ui.allocate_space(vec2(ui.available_width(), GRID_HEIGHT)));
        let pitch = room.size() / vec2(across as f32, rows as f32);
        for (place, entry) in entries.iter().enumerate() {
            let corner = room.min + pitch * vec2((place % across) as f32, (place / across) as f32);
            let response = tile(ui, Rect::from_min_size(corner, pitch).shrink(2.0), entry, *shown == entry.name);
            if response.hovered() || response.gained_focus() || response.clicked() {
                shown.clone_from(&entry.name);
            }
        }
        let (_, about) = ui.allocate_space(vec2(ui.available_width(), 84.0));
        let mut ui = part(ui, "about", about, Align::Min);
        Density::Table.apply(&mut ui);
        match entries.iter().find(|entry| entry.name == *shown) {
            Some(entry) if entry.is_known => {
                ui.label(strong(&entry.name, Size::Large, palette::ACCENT));
                ui.label(&entry.text)
            }
            Some(_) => note(&mut ui, "You have not come across this yet."),
            None => note(&mut ui, "Point at one to read about it."),
        };
        false
    });
    opened.journal.take_if(|_| is_closed);
}

fn tile(ui: &mut Ui, rect: Rect, entry: &Entry, is_shown: bool) -> Response {
    let name = if entry.is_known { entry.name.as_str() } else { "?" };
    let response = ui.interact(rect, ui.id().with(&entry.name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let mut ui = part(ui, &entry.name, rect, Align::Min);
    ui.set_clip_rect(rect);
    ui.painter().rect_filled(rect, corner::CONTROL, if is_shown { palette::SELECTION } else { palette::CONTROL });
    match entry.picture {
        Ok(figure) => {
            let light = if entry.is_known { Color32::WHITE } else { Color32::BLACK };
            paint_standing_in(
                &ui,
                rect.center_bottom() - vec2(-4.0, 24.0),
                0.85 * rect.width(),
                (figure, Side::Second),
                light,
            );
        }
        Err((symbol, color)) => {
            let color = if entry.is_known { color } else { palette::INK };
            ui.painter().text(
                rect.center() - vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                symbol,
                regular(Size::Display),
                color,
            );
        }
    }
    let name = fitted(&ui, name, regular(Size::Tiny), palette::TEXT, rect.width() - 4.0);
    ui.painter().galley(rect.center_bottom() - vec2(name.size().x / 2.0, LINE), name, palette::TEXT);
    response
}
