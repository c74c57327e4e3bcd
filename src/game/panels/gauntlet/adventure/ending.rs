//! The end of an adventure: the heroes, the fights that they had, and what comes of it.

use bevy_egui::egui::CursorIcon;

use super::map::leader;
use super::{coach, supplies};
use crate::files::gauntlet::Career;
use crate::game::art::rig::figure_in;
use crate::game::modes::SetAside;
use crate::game::modes::gauntlet::{Coach, Gauntlet, GauntletRequest};
use crate::game::notices::Notices;
use crate::game::panels::gauntlet::ending;
use crate::game::panels::gauntlet::overlay::{self, Opened};
use crate::game::panels::portrait::{self, paint_standing, paint_standing_in};
use crate::game::panels::prelude::*;
use crate::game::settings::Settings;
use crate::report::gauntlet::adventure::{self as words, Cost};
use crate::report::gauntlet::summary;
use crate::rules::gauntlet::adventure::Run;

pub fn show(
    mut ui: ResMut<WindowUi>,
    (gauntlet, coach, settings): (Res<Gauntlet>, Res<Coach>, Res<Settings>),
    (mut opened, own): (ResMut<Opened>, Option<Res<SetAside<Career>>>),
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some((run, score)) = gauntlet.adventure.as_ref().and_then(|run| Some((run, run.score()?))) else { return };
    panel(&mut ui, Panel::bottom("looking back"), 176.0, |ui| {
        let (_, upper) = ui.allocate_space(ui.available_size() - vec2(0.0, 44.0));
        let [mut left, mut right] = columns(&mut part(ui, "upper", upper, Align::Min), [0.56, 0.44], 2.0 * gap::WIDE);
        Density::List.apply(&mut left);
        section(&mut left, "The road travelled");
        opened.coach = fights(&mut left, run).map(|fight| (fight, None)).or(opened.coach);
        left.horizontal(|ui| {
            Density::Packed.apply(ui);
            supplies::relics(ui, run.content, &run.company, run.company.relics.iter().copied());
        });
        section(&mut right, "The coach");
        coach::summary(&mut right, run, &coach, 0..run.fights.len(), &mut opened);
        row_from_right(ui, |ui| {
            let result = || format!("{}\n{}", summary(&score), words::squares(run));
            requests.write_batch(ending::buttons(
                ui,
                GauntletRequest::BeginAdventure(run.content, run.setup),
                result,
                &mut notices,
            ));
            // A run from a link unlocks nothing.
            if own.is_none() {
                let unlocked = strong(words::unlocked(&gauntlet.record, run), Size::Label, palette::GOOD);
                from_left(ui, |ui| ui.add(Label::new(unlocked).wrap()));
            }
        });
    });
    let (room, seconds) = (overlay::dimmed(&ui), overlay::seconds_shown(&ui, "ending", &settings));
    if run.is_cleared() {
        overlay::rays(&ui, room, room.lerp_inside([0.5, 0.6]), palette::ACCENT, seconds);
    }
    let mut top = part(&mut ui, "title", room.with_min_y(room.top() + 10.0), Align::Center);
    ending::title(&mut top, &words::ending(run), run.is_cleared(), &gauntlet, &score);
    heroes(&mut ui, room.with_min_y(top.min_rect().bottom()), run, seconds);
}

/// They jump for joy, or stand in the shadow of whoever beat them.
fn heroes(ui: &mut Ui, room: Rect, run: &Run, seconds: f32) {
    const CAPTION_HEIGHT: f32 = 78.0;
    const CHEER_SECONDS: f32 = 4.2;
    let book = &run.content.book;
    let victor = run
        .fights
        .last()
        .filter(|_| !run.is_cleared() && !run.is_given_up())
        .and_then(|fight| leader(run, fight.place));
    let tallest = (room.height() - CAPTION_HEIGHT - 12.0).min(300.0);
    let (floor, height) = (
        room.center().y + (tallest - CAPTION_HEIGHT) / 2.0 + 6.0,
        if victor.is_some() { 0.68 * tallest } else { tallest },
    );
    let pitch = (room.width() / 5.0).min(270.0);
    let middle = room.center().x - if victor.is_some() { 0.7 * pitch } else { 0.0 };
    victor.inspect(|&figure| {
        paint_standing(ui, pos2(middle + 2.55 * pitch, floor + 20.0), tallest, figure, Side::Second)
    });
    for (place, hero) in run.company.heroes.iter().enumerate() {
        let (member, x) = (book.member(hero.character, None), middle + pitch * (place as f32 - 1.0));
        let cheers = run.is_cleared() && seconds < CHEER_SECONDS;
        let jump = if cheers {
            26.0 * (1.0 - seconds / CHEER_SECONDS) * (5.0 * seconds + place as f32).sin().abs()
        } else {
            0.0
        };
        let light = Color32::from_gray(if victor.is_some() { 130 } else { 255 });
        paint_standing_in(ui, pos2(x, floor - jump), height, (figure_in(book, &member), Side::First), light);
        let caption = Rect::from_min_size(pos2(x - pitch / 2.0, floor + 10.0), vec2(pitch, CAPTION_HEIGHT))
            .shrink2(vec2(6.0, 0.0));
        let mut caption = part(ui, member.name.as_str(), caption, Align::Center);
        Density::Flush.apply(&mut caption);
        caption.label(strong(member.name.as_str(), Size::Heading, palette::side(Side::First)));
        caption.label(small(words::deeds(run, place), palette::TEXT));
    }
}

/// The face of each fight, in the colour of what it cost. Returns the one that was clicked.
fn fights(ui: &mut Ui, run: &Run) -> Option<usize> {
    let pitch = (ui.available_width() / run.length() as f32).min(54.0).floor();
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), pitch));
    let mut clicked = None;
    for number in 0..run.length() {
        let rect = Rect::from_min_size(room.min + vec2(pitch * number as f32, 0.0), Vec2::splat(pitch - 4.0));
        ui.painter().rect_filled(rect, corner::CONTROL, palette::CONTROL);
        let Some(fight) = run.fights.get(number) else { continue };
        leader(run, fight.place).inspect(|&figure| portrait::paint(ui, rect, figure, Side::Second));
        let color = match Cost::of(fight) {
            Cost::Light => palette::GOOD,
            Cost::Fair => palette::ACCENT,
            Cost::Heavy => palette::DANGER,
            Cost::Defeat => palette::MUTED,
        };
        ui.painter().rect_stroke(rect, corner::CONTROL, (2.0, color), StrokeKind::Inside);
        let response =
            ui.interact(rect, ui.id().with(number), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Fight {}", number + 1)));
        clicked = clicked.or(response
            .on_hover_text(format!("{} Click to go over it.", words::fight(fight)))
            .clicked()
            .then_some(number));
    }
    clicked
}
