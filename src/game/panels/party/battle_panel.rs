//! What lies under a party battle: the orders or what is happening, and on request the details.

use bevy_egui::egui::Area;

use super::condition::Conditions;
use super::details::{self, Log};
use super::orders;
use super::pointer::Pointed;
use super::view::BattleView;
use crate::game::battle::party::{LockIn, PartyChances, PartyRecord, Players};
use crate::game::battle::{InView, Playback};
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::prelude::*;
use crate::game::panels::transport::{CORNER_ROOM, StepsByBeat};
use crate::game::screen::View;
use crate::game::settings::Settings;
use crate::game::stage::Hotspot;
use crate::report::Tone;

/// The orders take the place of both the commentary and the transport, so that the stage keeps its size.
const HEIGHT: f32 = 104.0;
/// For cards that have their skills' own text.
const TEXT_HEIGHT: f32 = 22.0;

type ShownBattle<'a> = (Entity, &'a PartyRecord, &'a PartyChances, &'a Playback, Option<&'a Players>);

pub fn show(
    mut ui: ResMut<WindowUi>,
    battle: Single<ShownBattle, With<InView>>,
    mut entries: Query<&mut OrderEntry>,
    (hotspots, conditions): (Query<&Hotspot>, Conditions),
    (layout, steps, mut settings): (Res<State<View>>, Res<StepsByBeat>, ResMut<Settings>),
    mut log: Log,
    mut locks: MessageWriter<LockIn>,
) {
    let (entity, record, chances, playback, players) = *battle;
    let view = BattleView { entity, record, chances, playback, players };
    let mut entry = entries.get_mut(entity).ok().filter(|_| playback.is_caught_up());
    let is_presenting = *layout == View::Presentation;
    let mut moves = record.matchup.everyone.flat_map(|slot| record.matchup.moves(slot));
    let height = HEIGHT + if moves.any(|it| it.skill.text.is_some()) { TEXT_HEIGHT } else { 0.0 };
    if let Some(entry) = &mut entry {
        let tip =
            |slot, figure: &Response| _ = figure.clone().on_hover_ui(|ui| conditions.show(ui, entity, record, slot));
        let pointed = Pointed::on_stage(&ui, &hotspots, tip);
        if panel(&mut ui, Panel::bottom("orders"), height, |ui| orders::show(ui, &view, entry, &conditions, pointed)) {
            let by_beat = steps.in_view(**layout);
            locks.write(LockIn { battle: entity, side: entry.side, orders: entry.orders(), by_beat });
        }
    } else if !is_presenting {
        panel(&mut ui, Panel::bottom("commentary"), height - BAR_HEIGHT, |ui| commentary(ui, &view));
    }
    if is_presenting {
        return;
    }
    if settings.shows_details {
        details::show(&mut ui, &view, entry.as_deref(), &mut log);
    }
    if details_button(&ui, settings.shows_details) {
        settings.shows_details ^= true;
    }
}

/// In the top right corner of the stage. Returns whether it, or its key, was used.
fn details_button(ui: &Ui, is_on: bool) -> bool {
    let corner = ui.available_rect_before_wrap().right_top() + vec2(-CORNER_ROOM, 4.0);
    let text = small("Details (D)", if is_on { palette::INK } else { palette::TEXT });
    let button = Button::new(text).fill(if is_on { palette::ACCENT } else { palette::CONTROL });
    let add = |ui: &mut Ui| named(ui.add_sized(vec2(CORNER_ROOM - gap::NORMAL, ROW), button), "Details");
    let response = Area::new(Id::new("details")).fixed_pos(corner).show(ui.ctx(), add).inner;
    response.on_hover_text("The forecast, the chances and the log").clicked() || pressed(ui, Key::D)
}

/// The two teams, and between them the latest news.
fn commentary(ui: &mut Ui, view: &BattleView) {
    Density::Table.apply(ui);
    let [first, mut middle, second] = columns(ui, [0.18, 0.64, 0.18], gap::WIDE);
    for (mut ui, side) in [first, second].into_iter().zip(Side::BOTH) {
        let player = view.players.map_or("Replay".to_owned(), |players| players.sides[side].to_string());
        ui.with_layout(bevy_egui::egui::Layout::top_down([Align::Min, Align::Max][side]), |ui| {
            one_line(ui, strong(&view.record.team_names[side], Size::Large, palette::side(side)));
            if view.players.is_none() || !view.record.matchup.has_intentions() {
                one_line(ui, small(player, palette::MUTED));
            }
        });
    }

    let (playback, record) = (view.playback, view.record);
    // Against intentions turns come fast, and news of the last would be read as news of this one.
    let has_intentions = record.matchup.has_intentions();
    let is_current = |&clip: &usize| !has_intentions || playback.position().is_some_and(|it| it.clip == clip);
    let lines = playback.shown().checked_sub(1).filter(is_current).map(|clip| record.lines(clip)).unwrap_or_default();
    let news: Vec<_> = lines.iter().filter(|line| line.tone != Tone::Detail).map(|line| line.text.as_str()).collect();
    let remark = match view.players {
        _ if playback.is_over() && has_intentions => String::new(),
        _ if playback.is_over() => record.battle().seed().map_or(String::new(), |seed| format!("Seed {seed}")),
        Some(players) if playback.is_paused() && players.has_human() => {
            "Paused. Play on, or Skip, to give the next orders.".to_owned()
        }
        _ if playback.is_paused() => "Paused.".to_owned(),
        _ if playback.is_caught_up() => "The computer is thinking…".to_owned(),
        _ => String::new(),
    };
    middle.vertical_centered(|ui| {
        one_line(ui, RichText::new(if playback.is_over() { record.verdict().to_string() } else { news.join(" ") }));
        one_line(ui, small(remark, palette::MUTED));
    });
}
