//! One card: who it is about, what it does, and what that does to the next fight.

use bevy_egui::egui::CursorIcon;

use crate::analysis::Chance;
use crate::game::panels::portrait::{paint_character, paint_icon};
use crate::game::panels::prelude::*;
use crate::report::gauntlet::{card as words, rough};
use crate::rules::gauntlet::{Card, CardKind};
use crate::rules::party::Team;

pub struct CardView<'a> {
    pub card: &'a Card,
    /// Its key.
    pub number: usize,
    pub company_before: Option<&'a Team>,
    pub chance_before: Option<Chance>,
    /// `None` while it is worked out.
    pub chance: Option<Chance>,
    pub is_highlighted: bool,
}

/// Under the picture: the title, up to three lines, and the chance.
const TEXT_HEIGHT: f32 = 132.0;
const CHANCE_HEIGHT: f32 = 40.0;

impl CardView<'_> {
    pub fn show(&self, ui: &mut Ui, place: Rect) -> Response {
        const LIFT: f32 = 8.0;
        let title = words::title(self.card);
        let response = ui.interact(place, ui.id().with(("card", self.number)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Card {}", self.number)));
        let rect = place.translate(vec2(0.0, if self.is_highlighted { -LIFT } else { 0.0 }));
        let outline = if self.is_highlighted { (2.5, palette::ACCENT) } else { (1.5, palette::HOVER) };
        ui.painter().rect(rect, corner::DIALOG, palette::CARD, outline, StrokeKind::Inside);

        let (symbol, color) = emblem(self.card.kind);
        let heading = format!("{} · {}", self.number, words::kind(self.card.kind).to_uppercase());
        ui.painter().text(rect.min + vec2(14.0, 12.0), Align2::LEFT_TOP, heading, bold(Size::Tiny), color);
        ui.painter().text(rect.right_top() + vec2(-12.0, 9.0), Align2::RIGHT_TOP, symbol, regular(Size::Title), color);
        let (picture, text) = rect.with_min_y(rect.top() + 28.0).split_top_bottom_at_y(rect.bottom() - TEXT_HEIGHT);
        self.paint_picture(ui, picture, color);

        let (text, foot) = text.shrink2(vec2(8.0, 0.0)).split_top_bottom_at_y(rect.bottom() - CHANCE_HEIGHT);
        let mut lines = part(ui, &title, text.with_min_y(text.top() + 6.0), Align::Center);
        Density::Table.apply(&mut lines);
        lines.add(Label::new(strong(&title, Size::Large, palette::TEXT)).truncate());
        for line in words::lines(self.card, self.company_before) {
            lines.add(Label::new(RichText::new(line).font(regular(Size::Label)).color(palette::MUTED)).truncate());
        }
        part(ui, &format!("{title} chance"), foot.with_min_y(foot.top() + 8.0), Align::Center).label(self.verdict());
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn paint_picture(&self, ui: &Ui, room: Rect, glow: Color32) {
        // In heights: how far the longest sword sticks out ahead, the longest tail behind, and the step to a neighbour.
        const AHEAD: f32 = 0.83;
        const BEHIND: f32 = 0.54;
        const STEP: f32 = 0.62;
        let everyone = &self.card.company.characters[..];
        let shown = self.card.receiver.and_then(|place| everyone.get(place..=place)).unwrap_or(everyone);
        let inside = room.shrink(4.0);
        let line = STEP * (shown.len() - 1) as f32;
        let height = inside.height().min(inside.width() / (BEHIND + line + AHEAD));
        let front = (inside.center().x + height * line / 2.0).min(inside.right() - height * AHEAD);
        ui.painter().circle_filled(room.center(), room.height() * 0.48, glow.gamma_multiply(0.13));
        let floor = room.center().y + height / 2.0;
        for (place, character) in shown.iter().enumerate().rev() {
            let x = front - height * STEP * place as f32;
            paint_character(ui, pos2(x, floor), height, character, Side::First);
        }
        let element = match (self.card.kind, shown) {
            (CardKind::Attack, [learner]) => learner.attacks[0].element,
            (CardKind::Recruit, [recruit]) => recruit.element,
            _ => return,
        };
        paint_icon(
            ui,
            Rect::from_center_size(room.left_bottom() + vec2(34.0, -24.0), Vec2::splat(34.0)),
            element.into(),
        );
    }

    fn verdict(&self) -> RichText {
        /// Less than this is within the margin.
        const NOTICEABLE: f64 = 0.015;
        let (text, color) = match (self.chance_before, self.chance) {
            (_, None) => ("Next fight: …".to_owned(), palette::MUTED),
            (None, Some(chance)) => (format!("First fight: {}", rough(chance)), palette::GOOD),
            (Some(before), Some(after)) if (after.share() - before.share()).abs() < NOTICEABLE => {
                (format!("Next fight: still {}", rough(before)), palette::TEXT)
            }
            (Some(before), Some(after)) => {
                let color = if after.share() > before.share() { palette::GOOD } else { palette::DANGER };
                (format!("Next fight: {} to {}", rough(before), rough(after)), color)
            }
        };
        strong(text, Size::Body, color)
    }
}

fn emblem(kind: CardKind) -> (&'static str, Color32) {
    match kind {
        CardKind::Company => (icon::USERS, palette::ACCENT),
        CardKind::Recruit => (icon::USER_PLUS, palette::ACCENT),
        CardKind::Attack => (icon::SWORD, palette::DANGER),
        CardKind::Training => (icon::BARBELL, palette::STEEL),
        CardKind::TradeOff => (icon::SCALES, palette::RULE),
        CardKind::Rest => (icon::CAMPFIRE, palette::GOOD),
    }
}
