//! A character's skills and items, as cards.

use super::forecast;
use super::view::BattleView;
use crate::game::art::looks;
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::portrait::paint_badge;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::NUMBER_KEYS;
use crate::report::rulebook::{Card, describe};
use crate::rules::rulebook::{Does, Order, PackedSlot};

/// Cards that would be narrower make two rows, and then scroll.
const WIDTH: [f32; 2] = [150.0, 220.0];
const PADDING: f32 = 8.0;
const BADGE: f32 = 18.0;

/// Items that have their own text are small buttons, if there are no more kinds than this.
const MOST_BOTTLES: usize = 4;

/// How many of the actor's moves are cards. The rest are its [`bottles`].
fn card_count(view: &BattleView, actor: PackedSlot) -> usize {
    let moves = view.record.matchup.moves(actor);
    let bottles = moves.iter().rev().take_while(|it| it.stock.is_some() && it.skill.text.is_some()).count();
    moves.len() - if bottles <= MOST_BOTTLES && bottles < moves.len() { bottles } else { 0 }
}

/// Shows the actor's cards, and takes clicks and number keys.
pub fn show(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry, actor: PackedSlot) {
    let (count, room) = (card_count(view, actor), ui.available_size() + Vec2::splat(gap::NORMAL));
    let has_text = view.record.matchup.moves(actor).iter().any(|it| it.skill.text.is_some());
    let narrowest = WIDTH[0] - 26.0;
    let rows = if count as f32 * if has_text { narrowest } else { WIDTH[0] } > room.x { 2 } else { 1 };
    let across = count.div_ceil(rows);
    let pitch = vec2((room.x / across as f32).clamp(narrowest, WIDTH[1]), room.y / rows as f32).floor();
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
    let keys = NUMBER_KEYS.into_iter().take(view.record.matchup.moves(actor).len()).zip(0..);
    match (clicked, keys.filter(|&(key, _)| pressed(ui, key)).last()) {
        (Some(skill), _) => take(view, entry, actor, skill, false),
        // Against intentions the stage shows what an order would do, so a key needs no Enter after it.
        (None, Some((_, skill))) if view.record.matchup.has_intentions() => take(view, entry, actor, skill, true),
        (None, Some((_, skill))) => entry.choose(skill),
        (None, None) => {}
    }
}

/// Chooses a skill. It is ordered if it was chosen already, or if its target is settled. `keeps_target` settles it.
fn take(view: &BattleView, entry: &mut OrderEntry, actor: PackedSlot, skill: u8, keeps_target: bool) {
    if entry.objection(actor, skill).is_some() {
        return;
    }
    let target = entry.aimed(actor, skill).target;
    let is_all_said = target.is_none()
        || entry.pick().is_some_and(|(_, it)| it.skill == skill || keeps_target && it.target == target)
        || view.record.matchup.has_intentions() && entry.candidates(actor, skill).size() == 1;
    entry.choose(skill);
    if is_all_said {
        entry.confirm_and_finish();
    }
}

/// A row of small buttons, for the items that have no card.
pub fn bottles(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry, actor: PackedSlot) {
    let (matchup, mut clicked) = (&view.record.matchup, None);
    ui.horizontal(|ui| {
        Density::Packed.apply(ui);
        for (chosen, skill) in matchup.moves(actor).iter().zip(0..).skip(card_count(view, actor)) {
            let (name, left) = (matchup.move_name(actor, skill), chosen.stock.map_or(0.0, |it| entry.state.values[it]));
            let style = looks::of_skill(matchup, actor, skill);
            let words = strong(format!("{}{}", icon::FLASK, style.icon.0), Size::Body, style.color());
            let button = Button::new(words)
                .min_size(Vec2::splat(ROW))
                .selected(entry.pick().is_some_and(|it| it.1.skill == skill));
            let tip =
                format!("{name}, {left} left. {} Key: {}", describe::skill(&matchup.book, &chosen.skill), skill + 1);
            let response = named(ui.add_enabled(entry.objection(actor, skill).is_none(), button), name);
            if response.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
                clicked = Some(skill);
            }
        }
    });
    if let Some(skill) = clicked {
        take(view, entry, actor, skill, false);
    }
}

/// What a card says it does, and what it says under that. A brief one leaves out the enemy's name and the cooldown.
fn words(view: &BattleView, entry: &OrderEntry, actor: PackedSlot, order: Order, is_brief: bool) -> (String, RichText) {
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
        let name = if is_brief && chosen.target.is_hostile() { "it" } else { &record.names[target] };
        format!("{arrow}{}", card.outline(&odds, target, name))
    });
    let footer = match (entry.objection(actor, order.skill), record.classic()) {
        (Some(_), Some(_)) => small("Too exhausted", palette::DANGER),
        (Some(why), None) => small(card.objection(why), palette::DANGER),
        (None, Some(_)) => small(chosen.skill.element.map_or("", |it| &matchup.book.names.types[it]), palette::MUTED),
        (None, None) => small(
            if is_brief { card.price() } else { card.cost() },
            if chosen.is_free { palette::MUTED } else { palette::RULE },
        ),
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
    let text = chosen.skill.text.as_deref().filter(|_| is_tall);
    let inside = rect.shrink2(vec2(
        PADDING,
        if is_tall && text.is_none() {
            PADDING
        } else if is_tall {
            5.0
        } else {
            2.0
        },
    ));
    let is_narrow = rect.width() < WIDTH[0] + 10.0;
    let is_cramped = text.is_some() && rect.width() < WIDTH[0];
    let line = |index: f32| {
        let pitch = if text.is_some() { LINE } else { inside.height() / if is_tall { 3.0 } else { 2.0 } };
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

    let (outline, footer) = words(view, entry, actor, order, is_cramped);
    let key = if usize::from(skill) < NUMBER_KEYS.len() { format!("{} ", skill + 1) } else { String::new() };
    let title = strong(
        format!("{key}{name}"),
        match is_tall && !is_narrow {
            _ if is_cramped && name.len() > 10 => Size::Tiny,
            true => Size::Large,
            false => Size::Label,
        },
        if is_usable { palette::TEXT } else { palette::MUTED },
    );
    // Over a text that gives the usual amount, the real one must stand out.
    let outline = match outline.chars().next() {
        _ if !is_usable => small(outline, palette::MUTED),
        _ if text.is_none() => small(outline, palette::TEXT),
        Some('▲') => strong(outline, Size::Label, palette::GOOD),
        Some('▼') => strong(outline, Size::Label, palette::DANGER),
        _ => strong(outline, Size::Label, palette::TEXT),
    };
    if let Some(text) = text {
        let font = regular(if is_narrow { Size::Tiny } else { Size::Small });
        let words = ui.painter().layout(text.to_owned(), font, palette::MUTED, inside.width());
        ui.painter().with_clip_rect(inside.with_max_y(inside.bottom() - LINE + 4.0)).galley(
            line(2.0).min,
            words,
            palette::MUTED,
        );
    }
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
        row(
            if text.is_some() { inside.with_min_y(inside.bottom() - LINE + 2.0) } else { line(2.0) },
            "footer",
            footer,
            None,
        );
    } else if is_usable {
        row(title_line, "title", title, Some(footer).filter(|_| !chosen.is_free && view.record.classic().is_none()));
        row(line(1.0), "outline", outline, None);
    } else {
        row(title_line, "title", title, None);
        row(line(1.0), "footer", footer, None);
    }

    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, is_usable, is_picked, name));
    let terms = describe::terms(&matchup.book, text.unwrap_or_default());
    if text.is_some() && !is_narrow && terms.is_empty() {
        return response;
    }
    response.on_hover_ui(|ui| {
        ui.set_width(300.0);
        if view.record.classic().is_none() {
            ui.label(small(describe::skill(&matchup.book, &chosen.skill), palette::TEXT));
        }
        terms.into_iter().for_each(|term| _ = note(ui, term));
        if chosen.skill.text.is_none() {
            forecast::of_order(ui, view, entry, actor, order);
        }
    })
}
