//! A row of cards to take one from, by pointer or by keys.

use super::card::Face;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::NUMBER_KEYS;

pub const LARGEST_CARD: Vec2 = vec2(268.0, 310.0);

/// Which of some choices is being considered.
#[derive(Default)]
pub struct Highlight(pub Option<usize>);

impl Highlight {
    /// A key only highlights a choice, and Enter takes it, so that no key left over from a battle can choose.
    pub fn take_keys(&mut self, ui: &Ui, count: usize, [back, forward]: [Key; 2]) -> Option<usize> {
        if let Some(place) = NUMBER_KEYS.into_iter().take(count).position(|key| pressed(ui, key)) {
            self.0 = Some(place);
            ui.memory_mut(|memory| memory.stop_text_input());
        } else if pressed(ui, forward) {
            self.0 = self.0.map_or(0, |place| place + 1).checked_rem(count);
        } else if pressed(ui, back) {
            self.0 = (self.0.unwrap_or(0) + count.saturating_sub(1)).checked_rem(count);
        }
        self.0.take_if(|&mut place| place < count && pressed(ui, Key::Enter))
    }

    /// Follows the pointer and the focus to a choice. Returns its place if it was clicked.
    pub fn follow(&mut self, response: &Response, place: usize) -> Option<usize> {
        let pointer_moved = response.ctx.input(|input| input.pointer.delta() != Vec2::ZERO);
        if response.hovered() && pointer_moved || response.gained_focus() || response.clicked() {
            self.0 = Some(place);
        }
        // The second half of a double click was meant for the screen before.
        self.0.take_if(|_| response.clicked() && !response.double_clicked())
    }
}

/// Where each of so many cards goes, in the middle of `room`.
pub fn places(room: Rect, cards: usize) -> Vec<Rect> {
    let gap = if cards > 3 { 12.0 } else { 24.0 };
    let size = LARGEST_CARD.min(vec2(room.width() / cards.max(3) as f32 - gap, room.height()));
    let out = |place: usize| (place as f32 - (cards - 1) as f32 / 2.0) * (size.x + gap);
    (0..cards).map(|place| Rect::from_center_size(room.center() + vec2(out(place), 0.0), size)).collect()
}

/// Shows the cards, as they are dealt in the first `seconds`. Returns the one that was taken.
///
/// `kept` is one that has been taken already, and how far the others have gone, from 0 to 1.
pub fn show(
    ui: &mut Ui,
    faces: &[Face],
    places: &[Rect],
    highlight: &mut Highlight,
    seconds: f32,
    kept: Option<(usize, f32)>,
) -> Option<usize> {
    const BETWEEN_CARDS: f32 = 0.11;
    const RISE_SECONDS: f32 = 0.35;
    const RISE: f32 = 46.0;
    let text_height =
        faces.iter().zip(places).map(|(face, rect)| face.text_height(ui, rect.width())).fold(0.0, f32::max);
    let mut taken = highlight.take_keys(ui, faces.len(), [Key::ArrowLeft, Key::ArrowRight]);
    for (place, (face, rect)) in faces.iter().zip(places).enumerate() {
        let dealt = ((seconds - BETWEEN_CARDS * place as f32) / RISE_SECONDS).clamp(0.0, 1.0);
        let (is_kept, gone) = kept.map_or((false, 0.0), |(kept, gone)| (kept == place, (2.0 * gone).min(1.0)));
        let rect = rect.translate(vec2(0.0, RISE * (1.0 - EaseFunction::BackOut.sample_clamped(dealt))));
        let mut ui = part(ui, &format!("place {place}"), rect, Align::Min);
        ui.set_opacity(if is_kept { 1.0 } else { (2.0 * dealt).min(1.0 - gone) });
        if is_kept {
            let ring = (10.0 * (1.0 - gone), palette::FLASH.gamma_multiply(1.0 - gone));
            ui.painter().rect_stroke(rect.expand(34.0 * gone), 2 * corner::DIALOG, ring, StrokeKind::Outside);
        }
        let response = face.show(&mut ui, rect, place + 1, text_height, is_kept || highlight.0 == Some(place));
        taken = taken.or(highlight.follow(&response, place));
    }
    taken.filter(|&place| faces[place].can_be_taken)
}
