//! One card: who or what it is about, and what it does.

use std::f32::consts::TAU;

use bevy_egui::egui::{CursorIcon, FontId, Shape};

use crate::game::art::Prop;
use crate::game::panels::portrait::{paint_icon, paint_standing};
use crate::game::panels::prelude::*;
use crate::rules::Figure;

/// All that a card shows.
pub struct Face {
    pub kind: &'static str,
    /// The icon and the colour of its kind.
    pub emblem: (&'static str, Color32),
    pub picture: Picture,
    pub title: String,
    pub lines: Vec<String>,
    /// A price or a chance, in the last lines.
    pub foot: Vec<RichText>,
    pub is_rare: bool,
    pub can_be_taken: bool,
}

pub enum Picture {
    /// With the sign of a type, if it has one.
    Figures(Vec<Figure>, Option<Prop>),
    /// With its colour.
    Icon(&'static str, Color32),
}

const HEADING_HEIGHT: f32 = 28.0;
const PADDING: f32 = 8.0;
const FOOT_LINE: f32 = 21.0;

impl Face {
    fn words(&self, width: f32) -> Vec<(&str, FontId, Color32)> {
        let [title, line] = match width {
            ..200.0 => [Size::Body, Size::Small],
            ..250.0 => [Size::Large, Size::Label],
            _ if self.title.chars().count() > 24 => [Size::Large, Size::Body],
            _ => [Size::Heading, Size::Body],
        };
        let lines = self.lines.iter().map(|text| (text.as_str(), regular(line), palette::STEEL));
        [(self.title.as_str(), bold(title), palette::FLASH)].into_iter().chain(lines).collect()
    }

    /// How much room all that is under its picture needs.
    pub fn text_height(&self, ui: &Ui, width: f32) -> f32 {
        let height = |(text, font, color): (&str, _, _)| {
            ui.painter().layout(text.to_owned(), font, color, width - 2.0 * PADDING).size().y
        };
        let words: f32 = self.words(width).into_iter().map(|words| height(words) + 2.0).sum();
        words + FOOT_LINE * self.foot.len() as f32 + 3.0 * PADDING
    }

    /// `number` is its key. All the cards of a hand have the same `text_height`.
    pub fn show(&self, ui: &mut Ui, place: Rect, number: usize, text_height: f32, is_highlighted: bool) -> Response {
        const LIFT: f32 = 8.0;
        let response = ui.interact(place, ui.id().with(("card", number)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, self.can_be_taken, format!("Card {number}")));
        let (symbol, color) = self.emblem;
        let rect = place.translate(vec2(0.0, if is_highlighted && self.can_be_taken { -LIFT } else { 0.0 }));
        let outline = match (is_highlighted, self.is_rare) {
            (true, _) => (3.0, palette::FLASH),
            (false, true) => (1.5, color),
            (false, false) => (1.5, palette::HOVER),
        };
        for spread in (1..=5).filter(|_| self.is_rare && self.can_be_taken) {
            ui.painter().rect_filled(
                rect.expand(2.0 * spread as f32),
                corner::DIALOG + 2 * spread,
                color.gamma_multiply(0.06),
            );
        }
        ui.painter().rect(rect, corner::DIALOG, palette::CARD, outline, StrokeKind::Inside);

        let (picture, text) =
            rect.with_min_y(rect.top() + HEADING_HEIGHT).split_top_bottom_at_y(rect.bottom() - text_height);
        let mut ui = part(ui, &format!("card {number}"), text.shrink(PADDING), Align::Center);
        let foot_top = rect.bottom() - PADDING - FOOT_LINE * self.foot.len() as f32;
        let mut foot = part(&mut ui, "foot", text.shrink(PADDING).with_min_y(foot_top), Align::Center);
        Density::Table.apply(&mut foot);
        self.foot.iter().for_each(|line| _ = foot.add(Label::new(line.clone()).truncate().selectable(false)));

        ui.multiply_opacity(if self.can_be_taken { 1.0 } else { 0.6 });
        let heading = format!("{number} · {}", self.kind.to_uppercase());
        ui.painter().text(rect.min + vec2(14.0, 12.0), Align2::LEFT_TOP, heading, bold(Size::Tiny), color);
        ui.painter().text(rect.right_top() + vec2(-12.0, 9.0), Align2::RIGHT_TOP, symbol, regular(Size::Title), color);
        self.picture.paint(&ui, picture, color);
        Density::Table.apply(&mut ui);
        for (text, font, color) in self.words(rect.width()) {
            ui.add(Label::new(RichText::new(text).font(font).color(color)).selectable(false));
        }
        if self.can_be_taken { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
    }
}

impl Picture {
    fn paint(&self, ui: &Ui, room: Rect, glow: Color32) {
        // In heights: how far the longest sword sticks out ahead, the longest tail behind, and the step to a neighbour.
        const AHEAD: f32 = 0.83;
        const BEHIND: f32 = 0.54;
        const STEP: f32 = 0.62;
        let radius = 0.48 * room.size().min_elem().max(0.0);
        ui.painter().circle_filled(room.center(), radius, glow.gamma_multiply(0.13));
        match self {
            &Self::Icon(symbol, color) => {
                // In steps, because egui draws each size of a font afresh.
                let size = FontId::proportional((radius / 8.0).floor().max(2.0) * 7.0);
                let corners = |reach: f32, turn: f32| {
                    (0..8).map(move |it| room.center() + radius * reach * Vec2::angled(TAU * (it as f32 + turn) / 8.0))
                };
                let facet = |reach, turn, fill, stroke: (f32, Color32)| {
                    Shape::convex_polygon(corners(reach, turn).collect(), fill, stroke)
                };
                ui.painter().add(facet(0.94, 0.0, color.lerp_to_gamma(palette::CARD, 0.6), (0.0, color)));
                ui.painter().add(facet(0.86, 0.5, color.lerp_to_gamma(palette::INK, 0.45), (2.0, color)));
                ui.painter().circle_filled(room.center(), 0.66 * radius, color.lerp_to_gamma(palette::INK, 0.78));
                ui.painter().text(
                    room.center(),
                    Align2::CENTER_CENTER,
                    symbol,
                    size,
                    color.lerp_to_gamma(palette::FLASH, 0.45),
                );
            }
            Self::Figures(figures, sign) => {
                let (inside, line) = (room.shrink(4.0), STEP * figures.len().saturating_sub(1) as f32);
                let height = (0.92 * inside.height()).min(inside.width() / (BEHIND + line + AHEAD));
                let front = (inside.center().x + height * line / 2.0).min(inside.right() - height * AHEAD);
                for (place, &figure) in figures.iter().enumerate().rev() {
                    let feet = pos2(front - height * STEP * place as f32, room.center().y + height / 2.0);
                    paint_standing(ui, feet, height, figure, Side::First);
                }
                let corner = Rect::from_center_size(room.left_bottom() + vec2(30.0, -22.0), Vec2::splat(34.0));
                sign.inspect(|&sign| paint_icon(ui, corner, sign));
            }
        }
    }
}
