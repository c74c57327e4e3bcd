//! The sheet as it is, with a menu over each column. Only the cells in view are laid out.

use std::ops::Range;

use bevy_egui::egui::Pos2;

use super::answers;
use super::view::{EditedCell, Shown, View};
use crate::files::sheet::{Choices, Kind, Row, SheetColumn, StatTable, column_letter};
use crate::game::panels::fields;
use crate::game::panels::prelude::*;

const ROW_HEIGHT: f32 = 23.0;
const MENUS_HEIGHT: f32 = ROW + 5.0;
const GUTTER_WIDTH: f32 = 50.0;
const NARROWEST_COLUMN: f32 = 116.0;
const WIDEST_COLUMN: f32 = 190.0;
const NOT_USED: &str = "Not used";

/// Where the cells are on screen. The menus and the row numbers stay put as the rest scrolls under them.
#[derive(Clone, Copy)]
struct Geometry {
    /// What can be seen of the whole.
    window: Rect,
    /// Where the first cell would be.
    origin: Pos2,
    column_width: f32,
}

impl Geometry {
    fn cell(self, index: usize, column: usize) -> Rect {
        let corner = self.origin + vec2(column as f32 * self.column_width, index as f32 * ROW_HEIGHT);
        Rect::from_min_size(corner, vec2(self.column_width - 1.0, ROW_HEIGHT - 1.0))
    }

    fn cells_window(self) -> Rect {
        Rect::from_min_max(self.window.min + vec2(GUTTER_WIDTH, MENUS_HEIGHT), self.window.max)
    }

    /// The indexes of the rows in view, and the columns.
    fn visible(self, rows: usize, columns: usize) -> (Range<usize>, Range<usize>) {
        let (from, to) = (self.cells_window().min - self.origin, self.window.max - self.origin);
        let span = |from: f32, to: f32, size: f32, most: usize| {
            ((from / size) as usize).min(most)..((to / size) as usize + 1).min(most)
        };
        (span(from.y, to.y, ROW_HEIGHT, rows), span(from.x, to.x, self.column_width, columns))
    }
}

pub fn show(ui: &mut Ui, shown: Shown, choices: &mut Choices, view: &mut View) {
    const SCROLL_BAR: f32 = 12.0;
    let grid = shown.grid;
    let room = ui.available_size() - vec2(GUTTER_WIDTH + SCROLL_BAR, MENUS_HEIGHT);
    let column_width = (room.x / grid.width as f32).floor().clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
    let mut area = ScrollArea::both().id_salt(("cells", shown.table.sheet)).auto_shrink(false);
    if let Some((row, column)) = view.scroll_to.take() {
        let centre = vec2((column as f32 + 0.5) * column_width, grid.index_from(row) as f32 * ROW_HEIGHT);
        let last = vec2(grid.width as f32 * column_width, grid.rows.len() as f32 * ROW_HEIGHT + SCROLL_BAR);
        area = area.scroll_offset((centre - room / 2.0).min(last - room).max(vec2(0.0, 0.0)));
    }
    ui.painter().rect_filled(ui.available_rect_before_wrap(), corner::CONTROL, palette::INK);
    area.show_viewport(ui, |ui, viewport| {
        let margins = vec2(GUTTER_WIDTH, MENUS_HEIGHT);
        let (_, whole) =
            ui.allocate_space(margins + vec2(grid.width as f32 * column_width, grid.rows.len() as f32 * ROW_HEIGHT));
        let geometry =
            Geometry { window: viewport.translate(whole.min.to_vec2()), origin: whole.min + margins, column_width };
        let (rows, columns) = geometry.visible(grid.rows.len(), grid.width);

        let window = geometry.window;
        let mut menus = clipped(ui, "menus", window.with_min_x(window.left() + GUTTER_WIDTH));
        for column in columns.clone() {
            let room = Rect::from_x_y_ranges(
                geometry.cell(0, column).x_range(),
                window.top() + 2.0..=window.top() + 2.0 + ROW,
            );
            column_menu(&mut menus, room, shown, column, choices);
        }
        // Once the header has scrolled away, a copy of it stays under the menus.
        let header = grid.row(shown.table.layout.header.number).map(|row| (grid.index_from(row.number), row));
        let mut below = window.with_min_y(window.top() + MENUS_HEIGHT);
        if let Some((index, row)) = header.filter(|&(index, _)| geometry.cell(index, 0).top() < below.top()) {
            let pinned =
                Geometry { origin: pos2(geometry.origin.x, below.top() - index as f32 * ROW_HEIGHT), ..geometry };
            show_rows(&mut clipped(ui, "header", below), pinned, [(index, row)].into_iter(), shown, choices, view);
            below.min.y += ROW_HEIGHT;
        }
        let in_view = rows.clone().zip(&grid.rows[rows.clone()]);
        show_rows(&mut clipped(ui, "rows", below), geometry, in_view, shown, choices, view);

        let is_out_of_view =
            |cell: &EditedCell| !rows.contains(&grid.index_from(cell.row)) || !columns.contains(&cell.column);
        if view.editing.as_ref().is_some_and(|cell| cell.has_had_focus && is_out_of_view(cell)) {
            commit(shown, choices, view);
        }
    });
}

/// Each row comes with its index.
fn show_rows<'a>(
    ui: &mut Ui,
    geometry: Geometry,
    rows: impl Iterator<Item = (usize, &'a Row)>,
    shown: Shown,
    choices: &mut Choices,
    view: &mut View,
) {
    let (_, columns) = geometry.visible(0, shown.grid.width);
    let mut cells = clipped(ui, "cells", geometry.cells_window());
    for (index, row) in rows {
        let at = pos2(geometry.cells_window().left() - 6.0, geometry.cell(index, 0).center().y);
        ui.painter().text(at, Align2::RIGHT_CENTER, row.number, regular(Size::Small), palette::MUTED);
        for column in columns.clone() {
            cell(&mut cells, geometry.cell(index, column), shown, (row, column), choices, view);
        }
    }
}

fn clipped(ui: &mut Ui, id: &str, room: Rect) -> Ui {
    let mut part = ui.new_child(UiBuilder::new().id_salt(id).max_rect(room));
    part.shrink_clip_rect(room);
    part
}

fn column_menu(ui: &mut Ui, room: Rect, shown: Shown, column: usize, choices: &mut Choices) {
    let layout = &shown.table.layout;
    let field = layout.field_at(column);
    let player = || (layout.player_column(choices) == Some(column)).then(|| "Player".to_owned());
    let stat = || {
        shown
            .table
            .other_columns
            .get(&column)
            .map(|name| if name.starts_with(char::is_uppercase) { name.clone() } else { format!("Stat: {name}") })
    };
    let text = match field.map(SheetColumn::label).or_else(stat).or_else(player) {
        Some(label) => RichText::new(label).font(bold(Size::Small)).color(palette::ACCENT),
        None => RichText::new(NOT_USED).font(regular(Size::Small)).color(palette::MUTED),
    };
    let fill = if shown.table.is_read(column) { palette::CONTROL } else { palette::PANEL };
    let mut own = ui.new_child(UiBuilder::new().id(ui.id().with(column)).max_rect(room));
    Density::Packed.apply(&mut own);
    let button = own.add_sized(room.size(), Button::new(text).right_text(icon::CARET_DOWN).fill(fill).truncate());
    Popup::menu(&named(button, &format!("Read column {} as", column_letter(column)))).show(|ui| {
        ui.set_min_width(150.0);
        let attacks = usize::from(layout.attack_numbers().last().unwrap_or(1)) + 1;
        let offered = if shown.is_under_rulebook() {
            let is_offered =
                |&field: &_| StatTable::has_field(field) || [SheetColumn::DAMAGE, SheetColumn::Armor].contains(&field);
            SheetColumn::all_of(Kind::Teams, 1).into_iter().filter(is_offered).collect()
        } else if layout.is_attack_list {
            [SheetColumn::Name].into_iter().chain(SheetColumn::of_attack(1)).collect()
        } else {
            SheetColumn::all_of(layout.kind, attacks)
        };
        ScrollArea::vertical().max_height(ui.viewport_rect().height() - room.bottom() - 40.0).show(ui, |ui| {
            Density::Table.apply(ui);
            if shown.is_under_rulebook()
                && answers::has_column(choices, shown, column)
                && menu_item(ui, "As its heading says")
            {
                answers::forget_column(choices, shown, column);
            }
            for option in [None].into_iter().chain(offered.into_iter().map(Some)) {
                if menu_item(ui, &option.map_or(NOT_USED.to_owned(), SheetColumn::label)) {
                    answers::set_column(choices, shown, column, option);
                    // The menus are those of one kind of sheet, which no pick from them should change.
                    if layout.kind == Kind::Fighters && shown.reading.tables.len() == 1 {
                        choices.kind = Some(Kind::Fighters);
                    }
                }
            }
        });
    });
}

fn cell(ui: &mut Ui, room: Rect, shown: Shown, (row, column): (&Row, usize), choices: &mut Choices, view: &mut View) {
    if view.editing.as_ref().is_some_and(|edited| (edited.row, edited.column) == (row.number, column)) {
        return cell_editor(ui, room, shown, row, choices, view);
    }
    let table = shown.table;
    let is_used = table.is_read(column);
    let (is_entry, is_skipped) = (shown.is_entry(row.number), table.skipped.contains(&row.number));
    let problem = shown.problem_at(row.number, column);
    let correction = answers::corrected(choices, shown, row, column).filter(|_| is_entry);
    let text = correction.map_or_else(|| row.shown(column).replace('\n', " "), str::to_owned);

    let faint = palette::MUTED.gamma_multiply(0.62);
    let (fill, color, mark): (Color32, _, _) = match () {
        () if row.number == table.layout.header.number => {
            (palette::HOVER, if is_used { palette::TEXT } else { palette::MUTED }, "")
        }
        () if is_skipped => (palette::PANEL, faint, if problem.is_some() { icon::WARNING } else { "" }),
        () if problem.is_some() => (palette::DANGER, palette::INK, icon::WARNING),
        () if correction.is_some() => (palette::CARD, palette::GOOD, icon::PENCIL_SIMPLE),
        () if is_used && is_entry => (palette::CARD, palette::TEXT, ""),
        () => (palette::PANEL, faint, ""),
    };
    let font = if row.number == table.layout.header.number { bold(Size::Small) } else { regular(Size::Label) };
    let words = fitted(ui, format!("{mark} {text}").trim_start(), font, color, room.width() - 10.0);
    let (is_cut, start) = (words.elided, room.left_center() + vec2(6.0, -words.size().y / 2.0));
    ui.painter().rect_filled(room, corner::SMALL, fill);
    ui.painter().galley(start, words, color);
    if is_skipped {
        ui.painter().hline(room.x_range(), room.center().y, (1.0, faint));
    }

    let can_edit = is_entry && is_used || problem.is_some();
    let response =
        ui.interact(room, ui.id().with((row.number, column)), if can_edit { Sense::CLICK } else { Sense::hover() });
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, can_edit, format!("Cell {}{}", column_letter(column), row.number))
    });
    if response.clicked() {
        commit(shown, choices, view);
        view.edit(row.number, column, text);
    } else if let Some(explanation) = problem.map(|it| format!("{}.", it.reason)).or(is_cut.then_some(text)) {
        response.on_hover_text(explanation);
    }
}

fn cell_editor(ui: &mut Ui, room: Rect, shown: Shown, row: &Row, choices: &mut Choices, view: &mut View) {
    let Some(edited) = &mut view.editing else { return };
    let name = format!("Correct {}{}", column_letter(edited.column), row.number);
    let response = fields::TextField::new(&name).compact().show_in(ui, &mut edited.text, room, room);
    if response.has_focus() {
        edited.has_had_focus = true;
    } else if edited.has_had_focus {
        commit(shown, choices, view);
    } else {
        response.request_focus();
        fields::select_all(ui, response.id, &edited.text);
    }
}

/// Makes a correction of whatever is being typed into a cell.
fn commit(shown: Shown, choices: &mut Choices, view: &mut View) {
    if let Some(edited) = view.editing.take()
        && let Some(row) = shown.grid.row(edited.row)
    {
        answers::correct(choices, shown, row, edited.column, &edited.text);
    }
}
