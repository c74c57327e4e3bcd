//! The strip under the cards: the company on the left, and the next enemy on the right.

use crate::game::panels::portrait::{paint_character, paint_icon};
use crate::game::panels::prelude::*;
use crate::report::gauntlet::card as words;
use crate::rules::Stat;
use crate::rules::gauntlet::Foe;
use crate::rules::party::{Character, Team};

/// `company` is `None` until one has been picked, or is being considered.
pub fn show(ui: &mut Ui, company: Option<&Team>, foe: &Foe) {
    const WIDEST: f32 = 116.0;
    const BETWEEN_SIDES: f32 = 30.0;
    Density::Flush.apply(ui);
    ui.horizontal(|ui| {
        section(ui, &company.map_or("Your company".to_owned(), |company| format!("Your company: {}", company.name)));
        from_right(ui, |ui| section(ui, &format!("Next: {}, in {}", foe.team.name, foe.scenery.label())));
    });
    row_from_right(ui, |ui| one_line(ui, small(&foe.problem, palette::ACCENT)));

    let room = ui.available_rect_before_wrap();
    if company.is_none() {
        let invitation = "Point at a card to meet its company.";
        ui.painter().text(room.left_center(), Align2::LEFT_CENTER, invitation, regular(Size::Label), palette::MUTED);
    }
    let sides = [company.map_or(&[][..], |company| &company.characters), &foe.team.characters];
    // Room is kept for a full company, so that looking at a recruit moves nobody.
    let width = ((room.width() - BETWEEN_SIDES) / (4 + sides[Side::Second].len()) as f32).min(WIDEST);
    for side in Side::BOTH {
        let left = [room.left(), room.right() - width * sides[side].len() as f32][side];
        for (place, character) in sides[side].iter().enumerate() {
            let rect = Rect::from_min_size(pos2(left + width * place as f32, room.top()), vec2(width, room.height()));
            member(ui, rect.shrink2(vec2(4.0, 0.0)), character, side, place);
        }
    }
}

fn member(ui: &Ui, rect: Rect, character: &Character, side: Side, place: usize) {
    let line = |from_bottom: f32| {
        Rect::from_min_size(rect.left_bottom() - vec2(0.0, LINE * from_bottom), vec2(rect.width(), LINE))
    };
    let (name_line, bar) = (line(3.0), line(2.0).shrink2(vec2(0.0, 1.0)));
    paint_character(ui, name_line.center_top() - vec2(0.0, 2.0), name_line.top() - rect.top() - 2.0, character, side);

    let name = fitted(ui, character.name.as_str(), bold(Size::Small), palette::TEXT, rect.width() - LINE);
    let label = Align2::CENTER_CENTER.align_size_within_rect(name.size() + vec2(LINE, 0.0), name_line);
    paint_icon(ui, Rect::from_min_size(label.min, Vec2::splat(LINE - 2.0)), character.element.into());
    ui.painter().galley(label.min + vec2(LINE, 0.0), name, palette::TEXT);

    let (health, most) = (character.health_at_start().get(), character.max_health.get());
    ui.painter().rect_filled(bar, corner::SMALL, palette::INK);
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + bar.width() * health as f32 / most as f32),
        corner::SMALL,
        palette::side_shade(side),
    );
    ui.painter().text(
        bar.center(),
        Align2::CENTER_CENTER,
        format!("{health} / {most}"),
        bold(Size::Small),
        palette::FLASH,
    );

    let damage = character.attacks[character.strongest_attack()].damage;
    let numbers = match character.healing.get() {
        0 => format!("hit {damage} · spd {}", character.speed),
        healing => format!("hit {damage} · heal {healing}"),
    };
    ui.painter().text(line(1.0).center(), Align2::CENTER_CENTER, numbers, regular(Size::Tiny), palette::MUTED);

    let response = ui.interact(rect, ui.id().with((side, place)), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{}, {health} / {most}", character.name)));
    response.on_hover_text(words::in_full(character));
}
