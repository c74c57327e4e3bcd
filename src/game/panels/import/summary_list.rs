//! A tile for each entry that has just come in.

use crate::files::roster::Roster;
use crate::game::art::rig::figure_in;
use crate::game::panels::entries::ListedEntry;
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::game::storage::Arrivals;
use crate::report::count;
use crate::report::rulebook::number;
use crate::rules::rulebook::{MAX_HEALTH, Rulebook};

const HEIGHT: f32 = 32.0;

pub fn show(ui: &mut Ui, arrivals: &Arrivals) {
    match arrivals {
        Arrivals::InRoster { entries, .. } => {
            let Roster { fighters, teams, characters, .. } = entries;
            tiles(ui, entries.len(), |ui, index, size| match index.checked_sub(fighters.len()) {
                None => entry(ui, &fighters[index], size),
                Some(index) if index < teams.len() => entry(ui, &teams[index], size),
                Some(index) => entry(ui, &characters[index - teams.len()], size),
            });
        }
        Arrivals::InRulebook { book, brought, .. } => {
            let names = if brought.teams.len() > 1 { &brought.teams } else { &brought.characters };
            tiles(ui, names.len(), |ui, index, size| line_up(ui, book, &names[index], size));
        }
    }
}

fn tiles(ui: &mut Ui, count: usize, tile: impl Fn(&mut Ui, usize, Vec2)) {
    const ACROSS: usize = 2;
    let area =
        ScrollArea::vertical().max_height((ui.viewport_rect().height() - 340.0).min(330.0)).auto_shrink([false, true]);
    ui.scope(|ui| {
        Density::Packed.apply(ui);
        area.show_rows(ui, HEIGHT, count.div_ceil(ACROSS), |ui, rows| {
            let size = vec2((ui.available_width() - gap::TIGHT) / ACROSS as f32, HEIGHT);
            for row in rows {
                ui.horizontal(|ui| (row * ACROSS..count).take(ACROSS).for_each(|index| tile(ui, index, size)));
            }
        });
    });
}

fn entry(ui: &mut Ui, entry: &impl ListedEntry, size: Vec2) {
    let tile = Tile { title: entry.name().as_str(), detail: &entry.summary(), chosen: false };
    tile.show_inert(ui, size, |ui, rect| entry.paint(ui, rect));
}

fn line_up(ui: &mut Ui, book: &Rulebook, name: &str, size: Vec2) {
    let Ok(team) = book.line_up(name).map(|line_up| book.team(&line_up, None)) else { return };
    let (leader, health) = (&team.members[0], number(team.members.iter().map(|it| it.stats[MAX_HEALTH]).sum()));
    let detail = match team.members.len() {
        1 => format!("{health} health"),
        size => format!("{} · {health} health", count(size, "character", "characters")),
    };
    let figure = figure_in(book, leader);
    let tile = Tile { title: name, detail: &detail, chosen: false };
    tile.show_inert(ui, size, |ui, rect| portrait::paint(ui, rect, figure, Side::First));
}
