//! The screen between fights: the road, three cards, and who comes next.

use super::battle::GivingUp;
use super::card::CardView;
use super::{companies, overlay, road};
use crate::analysis::gauntlet::CardChances;
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::panels::prelude::*;
use crate::report::gauntlet as words;
use crate::rules::gauntlet::{Phase, Run};

const HEADING_HEIGHT: f32 = 58.0;

pub fn show(
    mut ui: ResMut<WindowUi>,
    gauntlet: Res<Gauntlet>,
    card_chances: Res<Calculation<CardChances>>,
    mut highlighted: Local<Option<usize>>,
    mut giving_up: ResMut<GivingUp>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some((run, Phase::Choosing(cards))) = gauntlet.run.as_ref().map(|run| (run, run.phase())) else {
        return *highlighted = None;
    };
    let company = run.company();
    let chances = card_chances.status().current();
    let chance = |place: usize| chances?.get(place).copied();

    // The strip shows the company as the highlighted card would leave it.
    let previewed = highlighted.and_then(|place| cards.get(place)).map(|card| &card.company).or(company.as_ref());
    let height = if ui.viewport_rect().height() < 680.0 { 164.0 } else { 190.0 };
    panel(&mut ui, Panel::bottom("companies"), height, |ui| companies::show(ui, previewed, run.foe()));

    let room = overlay::dimmed(&ui);
    road::show(&ui, room, run);
    giving_up.0 |= corners(&mut ui, room, run);
    let places = card_places(room, cards.len());
    heading(&mut ui, Rect::from_x_y_ranges(room.x_range(), places[0].top() - HEADING_HEIGHT..=places[0].top()), run);

    let mut taken = take_keys(&ui, &mut highlighted, cards.len());
    let pointer_moved = ui.input(|input| input.pointer.delta() != Vec2::ZERO);
    for (place, (card, rect)) in cards.iter().zip(places).enumerate() {
        let view = CardView {
            card,
            number: place + 1,
            company_before: company.as_ref(),
            chance_before: chance(cards.len()),
            chance: chance(place),
            is_highlighted: *highlighted == Some(place),
        };
        let response = view.show(&mut ui, rect);
        if response.hovered() && pointer_moved || response.gained_focus() {
            *highlighted = Some(place);
        }
        taken = taken.or(response.clicked().then_some(place));
    }
    if let Some(place) = taken {
        *highlighted = None;
        requests.write(GauntletRequest::Take(place));
    }
}

/// A key only highlights a card, and Enter takes it, so that no key left over from a battle can choose.
fn take_keys(ui: &Ui, highlighted: &mut Option<usize>, cards: usize) -> Option<usize> {
    if let Some(place) = [Key::Num1, Key::Num2, Key::Num3].into_iter().take(cards).position(|key| pressed(ui, key)) {
        *highlighted = Some(place);
        ui.memory_mut(|memory| memory.stop_text_input());
    } else if pressed(ui, Key::ArrowRight) {
        *highlighted = Some(highlighted.map_or(0, |place| (place + 1) % cards));
    } else if pressed(ui, Key::ArrowLeft) {
        *highlighted = Some((highlighted.unwrap_or(0) + cards - 1) % cards);
    }
    highlighted.filter(|_| pressed(ui, Key::Enter))
}

fn card_places(room: Rect, cards: usize) -> Vec<Rect> {
    const LARGEST: Vec2 = vec2(268.0, 310.0);
    const GAP: f32 = 24.0;
    let room = room.with_min_y(room.top() + road::HEIGHT + HEADING_HEIGHT).with_max_y(room.bottom() - 12.0);
    let size = LARGEST.min(vec2(room.width() / 3.0 - GAP, room.height()));
    let out = |place: usize| (place as f32 - (cards - 1) as f32 / 2.0) * (size.x + GAP);
    (0..cards).map(|place| Rect::from_center_size(pos2(room.center().x + out(place), room.center().y), size)).collect()
}

fn heading(ui: &mut Ui, room: Rect, run: &Run) {
    let (title, advice) = match run.legs.last() {
        None => ("Choose your company.", "Click one, or press 1, 2 or 3 and Enter. The chances are for good play."),
        Some(_) => (
            "Victory. Take one.",
            "The chances are for the next fight only, but what you gain is yours for the whole run.",
        ),
    };
    let mut ui = part(ui, "heading", room, Align::Center);
    Density::Flush.apply(&mut ui);
    ui.label(strong(title, Size::Title, palette::TEXT));
    ui.label(small(advice, palette::TEXT));
}

/// What the run is, and the way out of it. Returns whether that was asked for.
fn corners(ui: &mut Ui, room: Rect, run: &Run) -> bool {
    let top = room.shrink2(vec2(16.0, 12.0));
    let about = format!("{}\nSeed {}", words::difficulty(run.difficulty), run.seed);
    part(ui, "about", top, Align::Min).label(small(about, palette::MUTED));
    let way_out = if run.legs.is_empty() { "Back" } else { "Give up" };
    link(&mut part(ui, "way out", top, Align::Max), way_out, way_out).clicked()
}
