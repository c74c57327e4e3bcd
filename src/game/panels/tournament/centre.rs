//! The middle of the bracket: the favourite or the champion above the final, and the latest news below it.

use bevy_egui::egui::{Layout, ProgressBar};

use crate::files::tournament::Event;
use crate::game::art::rig::{figure_in, figure_of, figure_of_fighter};
use crate::game::modes::tournament::FieldOdds;
use crate::game::panels::portrait::paint_standing;
use crate::game::panels::prelude::*;
use crate::report::tournament as words;
use crate::rules::Figure;
use crate::rules::tournament::{Entrants, Field, Tournament};

pub fn show(ui: &mut Ui, [above, below]: [Rect; 2], event: &Event, odds: &FieldOdds) {
    let part = |ui: &mut Ui, id, rect, layout| ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect).layout(layout));
    leader(&mut part(ui, "leader", above, Layout::bottom_up(Align::Center)), event, odds);
    news(&mut part(ui, "news", below, Layout::top_down(Align::Center)), event, odds);
}

/// Laid out from the bottom up.
fn leader(ui: &mut Ui, event: &Event, odds: &FieldOdds) {
    Density::Table.apply(ui);
    let (tournament, name) = (&event.tournament, |entrant| event.name(entrant).to_string());
    if let Some(champion) = tournament.bracket().champion() {
        if let Some(odds) = odds.get() {
            let chance = odds.chances_at_the_draw(tournament)[champion];
            ui.label(small(format!("Began with a chance of {}", percent(chance)), palette::TEXT));
        }
        one_line(ui, strong(name(champion), Size::Title, palette::ACCENT));
        ui.label(strong(format!("{} CHAMPION", icon::TROPHY), Size::Body, palette::ACCENT));
        let room = ui.available_rect_before_wrap();
        let radius = (room.size().min_elem() / 2.0 - 6.0).min(100.0);
        for (share, opacity) in [(1.0, 0.1), (0.78, 0.12)] {
            let glow = palette::ACCENT.gamma_multiply(opacity);
            ui.painter().circle_filled(room.center_bottom() - vec2(0.0, radius + 4.0), radius * share, glow);
        }
        paint_entrant(ui, tournament, champion, 1.7 * radius);
    } else if let Some(odds) = odds.get() {
        let chances = odds.title_chances(tournament).into_iter().enumerate().rev();
        let Some((favourite, chance)) = chances.max_by(|(_, one), (_, other)| one.share().total_cmp(&other.share()))
        else {
            return;
        };
        ui.label(small(format!("{} to take the title", percent(chance)), palette::ACCENT));
        one_line(ui, strong(name(favourite), Size::Heading, palette::TEXT));
        section(ui, "The favourite");
        paint_entrant(ui, tournament, favourite, 110.0);
    }
}

/// Stands it at the bottom of what is left.
fn paint_entrant(ui: &Ui, tournament: &Tournament, entrant: usize, tallest: f32) {
    let room = ui.available_rect_before_wrap();
    let (height, floor) = (tallest.min(room.height() - 16.0), room.bottom() - 12.0);
    let figures = figures(tournament.field(), entrant);
    let pitch = ((room.width() - 40.0) / figures.len() as f32).min(0.5 * height);
    for (place, &figure) in figures.iter().enumerate().rev() {
        let x = room.center().x + pitch * ((figures.len() - 1) as f32 / 2.0 - place as f32) - 0.08 * height;
        paint_standing(ui, pos2(x, floor), height.min(2.4 * pitch), figure, Side::First);
    }
}

/// An entrant's figures, of which there is at least one.
pub fn figures(field: &Field, entrant: usize) -> Vec<Figure> {
    match field.entrants() {
        Entrants::Fighters(fighters, _) => vec![figure_of_fighter(&fighters[entrant], Side::First)],
        Entrants::Teams(teams, _) => {
            teams[entrant].characters.iter().map(|it| figure_of(it.figure, it.name.as_str(), it.element)).collect()
        }
        Entrants::Rulebook(teams) => {
            teams.team(entrant).members.iter().map(|member| figure_in(teams.book(), member)).collect()
        }
    }
}

fn news(ui: &mut Ui, event: &Event, odds: &FieldOdds) {
    const ROOM_FOR_AN_UPSET: f32 = 96.0;
    let tournament = &event.named();
    let matches: Vec<_> = tournament.matches().collect();
    let is_upset = |result| odds.get().is_some_and(|odds| odds.is_upset(result));
    // The latest result, and then the upsets before it for as long as there is room.
    for (age, &result) in matches.iter().rev().enumerate().filter(|&(age, &result)| age == 0 || is_upset(result)) {
        if age > 0 && ui.available_height() < ROOM_FOR_AN_UPSET {
            break;
        }
        let text = words::result(tournament, result, odds.get());
        match (age, is_upset(result)) {
            (0, true) => ui.label(strong(format!("{} {text}", icon::LIGHTNING), Size::Label, palette::DANGER)),
            (0, false) => ui.label(strong(text, Size::Label, palette::TEXT)),
            _ => ui.label(small(
                format!("{} {}", icon::LIGHTNING, words::upset(tournament, result, odds.get())),
                palette::DANGER,
            )),
        };
    }
    if let Some(share) = odds.progress() {
        note(ui, "Working out the chances…");
        ui.add(ProgressBar::new(share).desired_height(6.0).desired_width(140.0).fill(palette::ACCENT));
    } else if let Some(odds) = odds.get() {
        let field = event.tournament.field();
        let marks = words::marks(field).unwrap_or_default();
        note(ui, format!("{}. {marks}", words::method(odds)).trim_end()).on_hover_ui(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(words::rules(field));
        });
    }
}
