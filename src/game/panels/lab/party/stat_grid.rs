//! A grid of characters and their stats. Each cell has a field, and under it what a little more would gain.

use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::report::chance::points;
use crate::rules::Figure;

const ROW_HEIGHT: f32 = 48.0;
const FIELD_HEIGHT: f32 = 27.0;
const GAP: f32 = 4.0;
/// A gain as small as this is within the noise of the simulation.
const NOISE: f64 = 0.003;
/// A gain as large as this has the strongest colour.
const LARGE: f64 = 0.12;
const LINES_SHOWN: usize = 3;

/// What is known of a stat's worth.
pub enum Gain {
    Awaited,
    /// It cannot rise, or nothing reads it.
    None,
    /// With the change in words.
    Of(f64, String),
}

pub struct StatGrid {
    names_width: f32,
    pub pitch: f32,
    columns: usize,
}

impl StatGrid {
    /// With many columns, it is wider than the room for it.
    pub fn new(ui: &Ui, columns: usize, names_share: f32) -> Self {
        let names_width = (ui.available_width() * names_share).floor();
        let pitch = ((ui.available_width() - names_width + GAP) / columns.max(1) as f32).floor().clamp(56.0, 130.0);
        Self { names_width, pitch, columns }
    }

    fn allocate(&self, ui: &mut Ui, height: f32) -> Rect {
        ui.allocate_space(vec2(self.names_width + self.pitch * self.columns as f32 - GAP, height)).1
    }

    fn cells(&self, row: Rect) -> impl Iterator<Item = Rect> {
        let size = vec2(self.pitch - GAP, row.height());
        let left = |column: usize| self.names_width + self.pitch * column as f32;
        (0..self.columns).map(move |column| Rect::from_min_size(row.min + vec2(left(column), 0.0), size))
    }

    pub fn headings(&self, ui: &mut Ui, headings: impl IntoIterator<Item = String>) {
        let headings: Vec<_> = headings.into_iter().collect();
        let lay_out = |ui: &Ui, heading: &str, size, room| fitted(ui, heading, regular(size), palette::MUTED, room);
        // A long heading may take room from short neighbours. If two would touch, all are set smaller.
        let widths: Vec<_> =
            headings.iter().map(|it| lay_out(ui, it, Size::Small, 2.0 * self.pitch).size().x).collect();
        let do_fit = widths.array_windows().all(|[one, next]| (one + next) / 2.0 <= self.pitch - GAP / 2.0);
        let (size, room) = if do_fit { (Size::Small, self.pitch + 2.0 * GAP) } else { (Size::Tiny, self.pitch - 2.0) };
        for (rect, heading) in self.cells(self.allocate(ui, 16.0)).zip(&headings) {
            let text = lay_out(ui, heading, size, room);
            ui.painter().galley(rect.center() - text.size() / 2.0, text, palette::MUTED);
        }
    }

    /// Paints a character's face and name, and returns the places of its cells.
    pub fn row(&self, ui: &mut Ui, name: &str, figure: Figure, side: Side) -> Vec<Rect> {
        let row = self.allocate(ui, ROW_HEIGHT);
        let rect = row.with_max_x(row.left() + self.names_width - GAP);
        let face = Align2::LEFT_CENTER
            .align_size_within_rect(Vec2::splat((rect.width() / 3.0).min(ROW_HEIGHT - 6.0).floor()), rect);
        portrait::paint(ui, face, figure, side);
        let name = fitted(ui, name, bold(Size::Label), palette::TEXT, rect.right() - face.right() - 6.0);
        ui.painter().galley(face.right_center() + vec2(6.0, -name.size().y / 2.0), name, palette::TEXT);
        self.cells(row).collect()
    }
}

/// `field` is given its place and its fill.
pub fn stat_cell(ui: &mut Ui, rect: Rect, label: &str, worth: Gain, field: impl FnOnce(&mut Ui, Rect, Color32)) {
    let gain = if let Gain::Of(gain, _) = worth { gain } else { 0.0 };
    let fill = palette::CONTROL.lerp_to_gamma(palette::GOOD, 0.3 * (gain / LARGE).clamp(0.0, 1.0) as f32);
    ui.painter().rect_filled(rect, corner::CONTROL, fill);
    let (upper, lower) = rect.split_top_bottom_at_y(rect.top() + FIELD_HEIGHT);
    field(ui, upper, fill);

    let (text, color) = match worth {
        Gain::Awaited => ("…".to_owned(), palette::MUTED),
        _ if gain.abs() < NOISE => ("–".to_owned(), palette::MUTED),
        _ => (points(gain).replace('-', "−"), if gain > 0.0 { palette::GOOD } else { palette::DANGER }),
    };
    ui.painter().text(lower.center() - vec2(0.0, 2.0), Align2::CENTER_CENTER, &text, regular(Size::Small), color);
    if let Gain::Of(_, change) = worth {
        let explanation = format!("{change}: {} points.", points(gain));
        let response = ui.interact(lower, ui.id().with((label, "worth")), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &explanation));
        response.on_hover_text(explanation);
    }
}

/// The first few of some other changes, each with its gain. They have their room even while there are none.
pub fn other_gains(ui: &mut Ui, changes: impl IntoIterator<Item = (String, f64)>) {
    ui.vertical(|ui| {
        Density::Flush.apply(ui);
        ui.set_min_height(LINES_SHOWN as f32 * LINE);
        for (change, gain) in changes.into_iter().take(LINES_SHOWN) {
            let color = if gain >= NOISE { palette::GOOD } else { palette::MUTED };
            let gain = small(format!("{} points", points(gain).replace('-', "−")), color);
            table_row(ui, small(change, palette::MUTED), [(80.0, gain)]);
        }
    });
}
