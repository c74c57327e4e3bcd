//! A character's skills and items, as cards.

use super::forecast;
use super::view::BattleView;
use crate::game::art::looks;
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::portrait::paint_badge;
use crate::game::panels::prelude::*;
use crate::report::rulebook::{Card, describe};
use crate::rules::rulebook::{Does, Order, PackedSlot};

const NUMBER_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
/// Cards that would be narrower make two rows, and then scroll.
const WIDTH: [f32; 2] = [150.0, 220.0];
const PADDING: f32 = 8.0;
const BADGE: f32 = 18.0;

/// Shows the actor's cards, and takes clicks and number keys.
pub fn show(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry, actor: PackedSlot) {
    let (count, room) = (view.record.matchup.moves(actor).len(), ui.available_size() + Vec2::splat(gap::NORMAL));
    let rows = if count as f32 * WIDTH[0] > room.x { 2 } else { 1 };
    let across = count.div_ceil(rows);
    let pitch = vec2((room.x / across as f32).clamp(WIDTH[0] - 24.0, WIDTH[1]), room.y / rows as f32).floor();
    let mut clicked = None;
    ScrollArea::horizontal().id_salt(actor).show(ui, |ui| {
        let (_, whole) = ui.allocate_space(pitch * vec2(across as f32, rows as f32) - Vec2::splat(gap::NORMAL));
        for (index, skill) in (0..count).zip(0..) {
            let corner = whole.min + pitch * vec2((index % across) as f32, (index / across) as f32);
            let rect = Rect::from_min_size(corner, pitch - Vec2::splat(gap::NORMAL));
            if ui.is_rect_visible(rect) && one_card(ui, rect, view, entry, actor, entry.aimed(actor, skill)).clicked() {
                clicked = Some(skill);
            }
        }
    });
    for (_, skill) in NUMBER_KEYS.into_iter().take(count).zip(0..).filter(|&(key, _)| pressed(ui, key)) {
        entry.choose(skill);
    }
    if let Some(skill) = clicked.filter(|&skill| entry.objection(actor, skill).is_none()) {
        // A card that is chosen already, or that has nobody to aim at, gives its order.
        let is_all_said =
            entry.pick().is_some_and(|(_, it)| it.skill == skill) || entry.aimed(actor, skill).target.is_none();
        entry.choose(skill);
        if is_all_said {
            entry.confirm();
        }
    }
}

/// What a card says it does, and what it says under that.
fn words(view: &BattleView, entry: &OrderEntry, actor: PackedSlot, order: Order) -> (String, RichText) {
    let (record, matchup) = (view.record, &view.record.matchup);
    let chosen = &matchup.moves(actor)[usize::from(order.skill)];
    let card = Card { matchup, state: &entry.state, chosen };
    let outline = entry.targets(actor, order).first().map_or("Nobody has fallen".to_owned(), |target| {
        let hurts = matches!(chosen.does, Does::Damage | Does::Drain) && order.target.is_some();
        let arrow = match matchup.type_factor(&entry.state, actor, order.skill, target) {
            factor if hurts && factor > 1.0 => "▲ ",
            factor if hurts && factor < 1.0 => "▼ ",
            _ => "",
        };
        let odds = entry.forecast(record, actor, order.skill, target);
        format!("{arrow}{}", card.outline(&odds, target, &record.names[target]))
    });
    let footer = match (entry.objection(actor, order.skill), record.classic()) {
        (Some(_), Some(_)) => small("Too exhausted", palette::DANGER),
        (Some(why), None) => small(card.objection(why), palette::DANGER),
        (None, Some(_)) => small(chosen.skill.element.map_or("", |it| &matchup.book.names.types[it]), palette::MUTED),
        (None, None) => small(card.cost(), if chosen.is_free { palette::MUTED } else { palette::RULE }),
    };
    (outline, footer)
}

fn one_card(
    ui: &mut Ui,
    rect: Rect,
    view: &BattleView,
    entry: &OrderEntry,
    actor: PackedSlot,
    order: Order,
) -> Response {
    let (matchup, skill) = (&view.record.matchup, order.skill);
    let (chosen, name) = (&matchup.moves(actor)[usize::from(skill)], matchup.move_name(actor, skill));
    let (is_usable, is_picked) =
        (entry.objection(actor, skill).is_none(), entry.pick().is_some_and(|it| it.1.skill == skill));
    let response = ui.interact(rect, ui.id().with(skill), Sense::click());
    let fill = match is_picked || response.hovered() {
        _ if !is_usable => palette::CARD,
        true => palette::HOVER,
        false => palette::CONTROL,
    };
    ui.painter().rect(
        rect,
        corner::CARD,
        fill,
        (if is_picked { 2.0 } else { 0.0 }, palette::ACCENT),
        StrokeKind::Inside,
    );

    let is_tall = rect.height() > 60.0;
    let inside = rect.shrink2(vec2(PADDING, if is_tall { PADDING } else { 2.0 }));
    let line = |index: f32| {
        let pitch = inside.height() / if is_tall { 3.0 } else { 2.0 };
        Rect::from_min_size(inside.min + vec2(0.0, pitch * index), vec2(inside.width(), pitch))
    };
    let style = looks::of_skill(matchup, actor, skill);
    let of_look = looks::Badge { icon: style.icon, color: style.color(), prop: None };
    let badge = chosen.skill.element.map_or(of_look, |it| looks::of_type(&matchup.book.names.types[it]));
    paint_badge(
        ui,
        Rect::from_center_size(line(0.0).left_center() + vec2(BADGE / 2.0, 0.0), Vec2::splat(BADGE)),
        badge,
    );

    let (outline, footer) = words(view, entry, actor, order);
    let key = if usize::from(skill) < NUMBER_KEYS.len() { format!("{} ", skill + 1) } else { String::new() };
    let title = strong(
        format!("{key}{name}"),
        if is_tall { Size::Large } else { Size::Label },
        if is_usable { palette::TEXT } else { palette::MUTED },
    );
    let outline = small(outline, if is_usable { palette::TEXT } else { palette::MUTED });
    let mut row = |rect: Rect, id: &str, left: RichText, right: Option<RichText>| {
        let mut row = ui.new_child(UiBuilder::new().id_salt((skill, id)).max_rect(rect));
        let label = |text| Label::new(text).truncate().selectable(false).show_tooltip_when_elided(false);
        from_right(&mut row, |ui| {
            right.map(|text| ui.add(label(text)));
            from_left(ui, |ui| ui.add(label(left)));
        });
    };
    let title_line = line(0.0).with_min_x(inside.left() + BADGE + 4.0);
    if is_tall {
        row(title_line, "title", title, None);
        row(line(1.0), "outline", outline, None);
        row(line(2.0), "footer", footer, None);
    } else if is_usable {
        row(title_line, "title", title, Some(footer).filter(|_| !chosen.is_free && view.record.classic().is_none()));
        row(line(1.0), "outline", outline, None);
    } else {
        row(title_line, "title", title, None);
        row(line(1.0), "footer", footer, None);
    }

    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, is_usable, is_picked, name));
    response.on_hover_ui(|ui| {
        ui.set_width(300.0);
        if view.record.classic().is_none() {
            ui.label(small(describe::skill(&matchup.book, &chosen.skill), palette::TEXT));
        }
        forecast::of_order(ui, view, entry, actor, order);
    })
}
