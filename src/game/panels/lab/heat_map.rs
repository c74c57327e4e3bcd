//! A table of win chances, coloured from blue to amber: a pair that colour-blind people can tell apart.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{EventFilter, Pos2};

use crate::analysis::Chance;
use crate::files::sheet::Export;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::report::chance::bare_percent;
use crate::report::odds::outliers;

/// What a heat map shows. Rows and columns are indexes into `names`.
pub struct Chances<'a> {
    pub names: &'a [String],
    pub totals: &'a [Chance],
    /// A cell's chance, and its text.
    pub cell: &'a dyn Fn(usize, usize) -> (f64, String),
    pub explain: &'a dyn Fn(usize, usize) -> String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    #[default]
    Strongest,
    Weakest,
    Name,
}

/// What can be done with a pair.
#[derive(Clone, Copy)]
pub enum Pick {
    MatchUp,
    Watch,
}

#[derive(Default)]
pub struct HeatMap {
    order: Order,
    /// The cell under the pointer or the arrow keys, as it is laid out.
    cursor: [usize; 2],
}

/// The fill for a chance, and the text colour that reads on it.
pub fn colors(chance: f64) -> (Color32, Color32) {
    let far = (chance as f32 - 0.5) * 2.0;
    let end = palette::side(if far > 0.0 { Side::First } else { Side::Second });
    // The middle of the ramp is left out: neither light nor dark text has enough contrast there.
    let (share, text) =
        if far.abs() < 0.5 { (far.abs() * 0.66, palette::TEXT) } else { (0.4 + far.abs() * 0.6, palette::INK) };
    (palette::CONTROL.lerp_to_gamma(end, share), text)
}

impl HeatMap {
    /// The places of the names, in the order chosen.
    pub fn order(&self, names: &[String], totals: &[Chance]) -> Vec<usize> {
        let mut order: Vec<_> = (0..names.len()).collect();
        match self.order {
            Order::Strongest => order.sort_by(|&one, &other| totals[other].share().total_cmp(&totals[one].share())),
            Order::Weakest => order.sort_by(|&one, &other| totals[one].share().total_cmp(&totals[other].share())),
            Order::Name => order.sort_by_cached_key(|&place| names[place].to_lowercase()),
        }
        order
    }

    /// The outliers, and the button that exports the chances in the order shown.
    pub fn findings(
        &self,
        ui: &mut Ui,
        names: &[String],
        totals: &[Chance],
        win: impl Fn(usize, usize) -> f64,
    ) -> Option<ChooseFile> {
        ui.add_space(gap::NORMAL);
        card(ui, |ui| {
            section(ui, "Outliers");
            for line in outliers(names, totals) {
                ui.label(small(line, palette::TEXT));
            }
        });
        button(ui, icon::UPLOAD_SIMPLE, "Export the grid").clicked().then(|| {
            let order = self.order(names, totals);
            let wins: Vec<Vec<_>> =
                order.iter().map(|&row| order.iter().map(|&column| win(row, column)).collect()).collect();
            let names: Vec<_> = order.iter().map(|&place| names[place].clone()).collect();
            ChooseFile::Export { name: "matrix".to_owned(), table: Export::matrix(&names, &wins) }
        })
    }

    /// Shows the map in at most `height`. Returns the row and column that were picked, and what for.
    pub fn show(&mut self, ui: &mut Ui, chances: &Chances, height: f32) -> Option<(Pick, [usize; 2])> {
        ui.horizontal(|ui| {
            for (order, label) in
                [(Order::Strongest, "Strongest first"), (Order::Weakest, "Weakest first"), (Order::Name, "By name")]
            {
                choice(ui, &mut self.order, order, label);
            }
            one_line(ui, small("Row's % against column. Click a cell for more.", palette::MUTED));
        });
        let order = self.order(chances.names, chances.totals);
        let count = order.len() as f32;
        let room = vec2(ui.available_width() - 10.0, height - 42.0);
        let width = ((room.x - Layout::NAMES) / (count + 1.2)).clamp(32.0, 104.0).floor();
        let header = if width < 80.0 { 84.0 } else { 24.0 };
        let layout = Layout { cell: vec2(width, ((room.y - header) / count).clamp(21.0, 46.0).floor()), header };
        let area = ScrollArea::both().id_salt("heat map").max_height(height - 32.0).auto_shrink([false, true]);
        area.show_viewport(ui, |ui, view| self.grid(ui, view, chances, &order, layout)).inner
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        chances: &Chances,
        order: &[usize],
        layout: Layout,
    ) -> Option<(Pick, [usize; 2])> {
        let (whole, response) =
            ui.allocate_exact_size(layout.corner() + layout.cell * order.len() as f32, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Heat map"));
        let origin = whole.min + layout.corner();
        let rect_of = |[row, column]: [usize; 2]| {
            Rect::from_min_size(origin + layout.cell * vec2(column as f32, row as f32), layout.cell)
        };
        // The names stay in view, so the cells scroll beneath them.
        let pinned = whole.min + view.min.to_vec2();
        let body = ui
            .clip_rect()
            .with_min_x(pinned.x + layout.corner().x)
            .with_min_y(pinned.y + layout.header)
            .intersect(whole);

        let has_menu = Popup::is_id_open(ui.ctx(), Popup::default_response_id(&response));
        let pointer = response.hover_pos().filter(|&at| body.contains(at) && !has_menu);
        if let Some(at) =
            pointer.filter(|_| !response.has_focus() || response.clicked()).map(|at| (at - origin) / layout.cell)
        {
            self.cursor = [at.y as usize, at.x as usize];
        }
        if response.has_focus() {
            ui.memory_mut(|it| {
                it.set_focus_lock_filter(
                    response.id,
                    EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() },
                )
            });
            let moves =
                |less, more| ui.input(|input| input.num_presses(more) as isize - input.num_presses(less) as isize);
            let shift = [moves(Key::ArrowUp, Key::ArrowDown), moves(Key::ArrowLeft, Key::ArrowRight)];
            self.cursor = [0, 1].map(|axis| self.cursor[axis].saturating_add_signed(shift[axis]));
            if shift != [0, 0] {
                let cell = rect_of(self.cursor);
                ui.scroll_to_rect(Rect { min: cell.min - layout.corner(), max: cell.max }, None);
            }
        }
        self.cursor = self.cursor.map(|place| place.min(order.len() - 1));
        let cursor = (pointer.is_some() || response.has_focus() || has_menu).then_some(self.cursor);

        let first = (view.min.to_vec2() / layout.cell).floor();
        let last = ((view.max - layout.corner()).to_vec2() / layout.cell).ceil();
        let (rows, columns) = (
            first.y as usize..(last.y as usize).min(order.len()),
            first.x as usize..(last.x as usize).min(order.len()),
        );
        let paint_cell = |clip: Rect, rect: Rect, chance: f64, text: &str| {
            let ((fill, color), painter) = (colors(chance), ui.painter_at(clip));
            painter.rect_filled(rect.shrink(1.0), corner::SMALL, fill);
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                bold(if layout.cell.min_elem() > 30.0 { Size::Body } else { Size::Small }),
                color,
            );
        };
        let name_color = |axis: usize, place| {
            if cursor.is_some_and(|cursor| cursor[axis] == place) { palette::ACCENT } else { palette::TEXT }
        };
        let margin = body.with_min_x(pinned.x).with_max_x(body.left());
        for row in rows {
            for column in columns.clone() {
                let (chance, text) = (chances.cell)(order[row], order[column]);
                paint_cell(body, rect_of([row, column]), chance, &text);
            }
            let total = Rect::from_min_size([pinned.x + Layout::NAMES, rect_of([row, 0]).top()].into(), layout.cell);
            paint_cell(margin, total, chances.totals[order[row]].share(), &bare_percent(chances.totals[order[row]]));
            let name =
                fitted(ui, &chances.names[order[row]], regular(Size::Label), name_color(0, row), Layout::NAMES - 8.0);
            ui.painter_at(margin).galley(
                total.left_center() - name.size() * vec2(1.0, 0.5) - vec2(6.0, 0.0),
                name,
                palette::TEXT,
            );
        }
        layout.heading(ui, ui.clip_rect(), pinned + vec2(Layout::NAMES, 0.0), "Mean", palette::ACCENT);
        for column in columns {
            let at = [rect_of([0, column]).left(), pinned.y].into();
            layout.heading(
                ui,
                ui.clip_rect().with_min_x(body.left()),
                at,
                &chances.names[order[column]],
                name_color(1, column),
            );
        }

        let cursor = cursor?;
        ui.painter_at(body).rect_stroke(rect_of(cursor), corner::SMALL, (2.0, palette::TEXT), StrokeKind::Inside);
        let [row, column] = cursor.map(|place| order[place]);
        let explanation = (chances.explain)(row, column);
        let menu = |ui: &mut Ui| {
            ui.set_width(260.0);
            note(ui, &explanation);
            let buttons =
                [(Pick::MatchUp, icon::FLASK, "Open the Match-up"), (Pick::Watch, icon::PLAY, "Watch this fight")]
                    .map(|(pick, symbol, name)| (pick, button(ui, symbol, name)));
            if buttons.iter().all(|(_, button)| !button.has_focus()) && !response.clicked() {
                buttons[0].1.request_focus();
            }
            buttons.into_iter().find(|(_, button)| button.clicked()).map(|(pick, _)| pick).inspect(|_| ui.close())
        };
        let picked = Popup::menu(&response).anchor(rect_of(cursor)).show(menu).and_then(|it| it.inner);
        if !has_menu {
            response.on_hover_text_at_pointer(explanation);
        }
        picked.map(|pick| (pick, [row, column]))
    }
}

#[derive(Clone, Copy)]
struct Layout {
    cell: Vec2,
    header: f32,
}

impl Layout {
    const NAMES: f32 = 116.0;

    /// The room taken by the names, the totals and the headings.
    fn corner(self) -> Vec2 {
        vec2(Self::NAMES + (self.cell.x * 1.2).floor(), self.header)
    }

    /// A column's heading, turned upright if the column is narrow.
    fn heading(self, ui: &Ui, clip: Rect, at: Pos2, text: &str, color: Color32) {
        let is_upright = self.header > self.cell.x.min(40.0);
        let text = fitted(
            ui,
            text,
            regular(Size::Label),
            color,
            if is_upright { self.header - 6.0 } else { self.cell.x - 4.0 },
        );
        let (offset, angle) = if is_upright {
            (vec2((self.cell.x - text.size().y) / 2.0, self.header - 4.0), -FRAC_PI_2)
        } else {
            (vec2((self.cell.x - text.size().x) / 2.0, 2.0), 0.0)
        };
        ui.painter_at(clip).add(TextShape::new((at + offset).round(), text, color).with_angle(angle));
    }
}
