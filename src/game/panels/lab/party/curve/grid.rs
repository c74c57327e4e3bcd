//! A curve's cells: an enemy to a row, and a step to a column.

use bevy_egui::egui::EventFilter;

use crate::analysis::Chance;
use crate::analysis::rulebook::Reach;
use crate::game::panels::fidelity;
use crate::game::panels::prelude::*;
use crate::report::chance::bare_percent;
use crate::report::rulebook::{CurveWords, number};

const HEADER: f32 = 20.0;
const REACH_WIDTH: f32 = 92.0;

/// From blue at 0 to amber at 1, and dark enough for light text throughout.
fn fill(chance: f64) -> Color32 {
    let end = palette::side_shade(if chance > 0.5 { Side::First } else { Side::Second });
    palette::CONTROL.lerp_to_gamma(end, 1.6 * (chance as f32 - 0.5).abs())
}

/// Where the columns are.
#[derive(Clone, Copy)]
struct Columns {
    names: f32,
    pitch: f32,
    steps: usize,
}

impl Columns {
    fn cell(self, row: Rect, step: usize) -> Rect {
        Rect::from_min_size(row.min + vec2(self.names + self.pitch * step as f32, 0.0), vec2(self.pitch, row.height()))
    }

    /// The column after the last.
    fn reach(self, row: Rect) -> Rect {
        row.with_min_x(self.cell(row, self.steps).left()).shrink2(vec2(gap::NORMAL, 0.0))
    }
}

/// `verdict` takes the place of the chosen cell's own chance. Returns the cell that was picked.
pub fn show(ui: &mut Ui, words: CurveWords, chosen: Option<[usize; 2]>, verdict: Option<Chance>) -> Option<[usize; 2]> {
    let (rows, steps) = (words.curve.enemies.len(), words.values().len());
    let chosen = chosen.unwrap_or([rows, steps]);
    let room = ui.available_rect_before_wrap();
    let names = (room.width() * if words.curve.book.origin.is_some() { 0.25 } else { 0.19 }).floor();
    let pitch = ((room.width() - names - REACH_WIDTH - gap::WIDE) / steps as f32).floor().min(84.0);
    let columns = Columns { names, pitch, steps };
    // A troop has a second line, for where it is met.
    let least = if words.curve.book.origin.is_some() { 32.0 } else { 22.0 };
    let height = ((room.height() - HEADER - gap::NORMAL) / rows.max(1) as f32).clamp(least, 46.0).floor();
    let width = room.width() - gap::WIDE;
    headings(ui, words, columns, width, chosen[1]);

    let cells = |ui: &mut Ui| {
        let (whole, response) = ui.allocate_exact_size(vec2(width, height * rows as f32), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "The curve's cells"));
        let row_rect =
            |row: usize| Rect::from_min_size(whole.min + vec2(0.0, height * row as f32), vec2(width, height));
        let mut picked = by_keys(ui, &response, chosen, [rows, steps]);
        picked.inspect(|&[row, _]| ui.scroll_to_rect(row_rect(row), None));
        for row in (0..rows).filter(|&row| ui.is_rect_visible(row_rect(row))) {
            paint_row(ui, words, columns, row_rect(row), row, row == chosen[0]);
            for step in 0..steps {
                let (rect, point) =
                    (columns.cell(row_rect(row), step).shrink2(vec2(1.0, 1.5)), words.row(row).get(step));
                let chance = verdict.filter(|_| [row, step] == chosen).map(|chance| (chance, true));
                let chance = chance.or(point.map(|point| (point.chance(), point.details.is_some())));
                let text = paint_cell(ui, rect, chance);
                let cell = ui.interact(rect, response.id.with([row, step]), Sense::CLICK);
                let label = || format!("{} {}: {text}%", words.enemy(row), words.at(step));
                cell.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label()));
                if [row, step] == chosen || cell.hovered() {
                    let color = if [row, step] == chosen { palette::TEXT } else { palette::MUTED };
                    ui.painter().rect_stroke(rect, corner::SMALL, (2.0, color), StrokeKind::Inside);
                }
                if cell.clicked() {
                    picked = Some([row, step]);
                    response.request_focus();
                }
            }
        }
        // A click on a name keeps the step.
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked() && rows > 0);
        picked.or(clicked.map(|at| [(((at.y - whole.top()) / height) as usize).min(rows - 1), chosen[1]]))
    };
    ScrollArea::vertical().id_salt("cells").auto_shrink([false, true]).show(ui, cells).inner
}

/// The cell that the arrow keys have moved to.
fn by_keys(ui: &Ui, grid: &Response, chosen: [usize; 2], size: [usize; 2]) -> Option<[usize; 2]> {
    if !grid.has_focus() {
        return None;
    }
    let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(grid.id, arrows));
    let moves = |less, more| ui.input(|input| input.num_presses(more) as isize - input.num_presses(less) as isize);
    let shift = [moves(Key::ArrowUp, Key::ArrowDown), moves(Key::ArrowLeft, Key::ArrowRight)];
    let moved = [0, 1].map(|axis| chosen[axis].saturating_add_signed(shift[axis]).min(size[axis].saturating_sub(1)));
    (moved != chosen).then_some(moved)
}

fn headings(ui: &mut Ui, words: CurveWords, columns: Columns, width: f32, chosen: usize) {
    let (_, rect) = ui.allocate_space(vec2(width, HEADER - gap::TIGHT));
    let paint = |at, align, text: String, color| _ = ui.painter().text(at, align, text, bold(Size::Tiny), color);
    paint(rect.left_center() + vec2(gap::NORMAL, 0.0), Align2::LEFT_CENTER, "ENEMY".to_owned(), palette::MUTED);
    for (step, &value) in words.values().iter().enumerate() {
        let text = if words.survey.is_flat { "ANY".to_owned() } else { number(value) };
        let color = if step == chosen { palette::ACCENT } else { palette::MUTED };
        let text = fitted(ui, &text, bold(Size::Tiny), color, columns.pitch);
        ui.painter().galley(columns.cell(rect, step).center() - text.size() / 2.0, text, color);
    }
    paint(columns.reach(rect).right_center(), Align2::RIGHT_CENTER, words.target(), palette::MUTED);
}

fn paint_row(ui: &Ui, words: CurveWords, columns: Columns, rect: Rect, row: usize, is_chosen: bool) {
    if is_chosen {
        ui.painter().rect_stroke(rect, corner::CONTROL, (1.5, palette::ACCENT), StrokeKind::Inside);
    }
    let font = if is_chosen { bold(Size::Label) } else { regular(Size::Label) };
    let (mut room, whereabouts) = (rect.with_max_x(rect.left() + columns.names - gap::TIGHT), words.whereabouts(row));
    room.min.x += gap::NORMAL;
    if let Some(fidelity) = words.fidelity(row) {
        let (symbol, color) = fidelity::sign(fidelity.is_faithful());
        ui.painter().text(room.left_center(), Align2::LEFT_CENTER, symbol, regular(Size::Label), color);
        let label = format!("{}: {}", words.enemy(row), fidelity.word());
        let response = ui.interact(room, ui.id().with(("name", row)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &label));
        response.on_hover_text(format!("{}\n{whereabouts}\n{}", words.enemy(row), fidelity.summary()));
        room.min.x += 17.0;
    }
    let name = abridged(ui, words.enemy(row), font, palette::TEXT, room.width() - 1.0);
    let rise = if whereabouts.is_empty() { name.size().y / 2.0 } else { name.size().y - 2.0 };
    ui.painter().galley(room.left_center() - vec2(0.0, rise), name, palette::TEXT);
    let whereabouts = fitted(ui, &whereabouts, regular(Size::Tiny), palette::MUTED, room.width());
    ui.painter().galley(room.left_center(), whereabouts, palette::MUTED);
    let (reach, text) = words.reach(row);
    let color = match reach {
        _ if words.row(row).iter().any(|point| point.details.is_none()) => palette::MUTED,
        Reach::Never => palette::DANGER,
        _ => palette::TEXT,
    };
    let (room, text) = (columns.reach(rect), fitted(ui, &text, regular(Size::Small), color, REACH_WIDTH - gap::NORMAL));
    ui.painter().galley(room.right_center() - text.size() * vec2(1.0, 0.5), text, color);
}

/// `chance` comes with whether it is final. Returns the cell's text.
fn paint_cell(ui: &Ui, rect: Rect, chance: Option<(Chance, bool)>) -> String {
    let (text, color) = match chance {
        None => ("…".to_owned(), palette::MUTED),
        Some((chance, true)) => (bare_percent(chance), palette::TEXT),
        Some((chance, false)) => (format!("≈{}", ((20.0 * chance.share()).round() * 5.0).min(99.0)), palette::TEXT),
    };
    ui.painter().rect_filled(rect, corner::SMALL, chance.map_or(palette::PANEL, |(it, _)| fill(it.share())));
    let font = regular(if rect.width() < 30.0 { Size::Tiny } else { Size::Small });
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, &text, font, color);
    text
}
