//! The table of a page of fighters, teams or characters. It lays out only the rows in view.

use crate::files::roster::Roster;
use crate::game::forms::roster::OpenRoster;
use crate::game::panels::entries::{Filter, ListedEntry, Listing, Sort};
use crate::game::panels::prelude::*;
use crate::rules::grouped;

const ENTRY_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub struct RosterTable {
    pub filter: Filter,
    /// Where the entry that was just deleted stood. The arrow keys go on from there.
    pub deleted_row: Option<usize>,
    listing: Listing,
    /// Whether to bring the open entry's row into view.
    reveals_open_entry: bool,
}

impl RosterTable {
    pub fn update<E: ListedEntry>(&mut self, roster: &OpenRoster) {
        self.listing.update::<E>(roster, &self.filter);
    }

    pub fn entry<'a, E: ListedEntry>(&self, roster: &'a Roster, row: usize) -> Option<&'a E> {
        self.listing.get(roster, row)
    }

    pub fn row_of<E: ListedEntry>(&self, roster: &Roster, entry: &E) -> Option<usize> {
        (0..self.listing.len()).find(|&row| self.entry::<E>(roster, row).is_some_and(|it| it.name() == entry.name()))
    }

    /// Makes sure that an entry which has just been added and opened will be seen.
    pub fn reveal_new_entry(&mut self) {
        self.filter.search.clear();
        self.reveals_open_entry = true;
    }

    /// Shows the table, with `open` marked. Returns another entry, if one was chosen.
    pub fn show<E: ListedEntry>(&mut self, ui: &mut Ui, roster: &Roster, open: Option<&E>) -> Option<E> {
        self.headings::<E>(ui);
        let count = self.listing.len();
        if count == 0 {
            note(ui, format!("No {} has \"{}\" in its name.", E::KIND, self.filter.search));
            return None;
        }
        self.deleted_row.take_if(|_| open.is_some());
        let revealed =
            open.filter(|_| std::mem::take(&mut self.reveals_open_entry)).and_then(|open| self.row_of(roster, open));
        let mut chosen = self.row_by_arrow_keys(ui, roster, open).map(|row| row.min(count - 1));
        self.reveals_open_entry |= chosen.is_some();

        Density::List.apply(ui);
        ScrollArea::vertical().id_salt(E::KIND).auto_shrink(false).show_rows(ui, ENTRY_HEIGHT, count, |ui, rows| {
            if let Some(row) = revealed {
                let top = ui.max_rect().min + vec2(0.0, (row as f32 - rows.start as f32) * (ENTRY_HEIGHT + gap::TIGHT));
                ui.scroll_to_rect(Rect::from_min_size(top, Vec2::splat(ENTRY_HEIGHT)), None);
            }
            for row in rows {
                let Some(entry) = self.entry::<E>(roster, row) else { continue };
                let is_open = open.is_some_and(|open| open.name() == entry.name());
                if entry_row(ui, entry, self.listing.is_built_in::<E>(roster, row), is_open) {
                    chosen = Some(row);
                }
            }
        });
        self.entry::<E>(roster, chosen?).filter(|entry| open.is_none_or(|open| open.name() != entry.name())).cloned()
    }

    fn row_by_arrow_keys<E: ListedEntry>(&self, ui: &Ui, roster: &Roster, open: Option<&E>) -> Option<usize> {
        let shift = isize::from(pressed(ui, Key::ArrowDown)) - isize::from(pressed(ui, Key::ArrowUp));
        if shift == 0 {
            return None;
        }
        Some(match (open.and_then(|open| self.row_of(roster, open)), self.deleted_row) {
            (Some(row), _) => row.saturating_add_signed(shift),
            // The next entry has moved up into the deleted one's row.
            (None, Some(row)) => row.saturating_add_signed(shift.min(0)),
            (None, None) => 0,
        })
    }

    fn headings<E: ListedEntry>(&mut self, ui: &mut Ui) {
        let has_scroll_bar = self.listing.len() as f32 * (ENTRY_HEIGHT + gap::TIGHT) > ui.available_height() - 30.0;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width() - if has_scroll_bar { 8.0 } else { 0.0 }, 26.0));
        let name = format!("Name ({})", grouped(self.listing.len() as u64));
        for (column, heading) in [name.as_str()].into_iter().chain(E::HEADINGS).enumerate() {
            let area = cell(rect, column);
            let response = ui.interact(area, ui.id().with(("sort", column)), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Sort by {heading}")));
            let direction = self.filter.sort.filter(|sort| sort.column == column).map(|sort| sort.is_descending);
            if response.clicked() {
                self.filter.sort = Some(Sort { column, is_descending: direction == Some(false) });
            }
            let arrow = direction.map_or("", |is_descending| if is_descending { " ▼" } else { " ▲" });
            let color = if direction.is_some() || response.hovered() { palette::ACCENT } else { palette::MUTED };
            let (at, anchor) = if column == 0 {
                (area.left_center(), Align2::LEFT_CENTER)
            } else {
                (area.right_center(), Align2::RIGHT_CENTER)
            };
            ui.painter().text(at, anchor, format!("{heading}{arrow}"), bold(Size::Label), color);
        }
    }
}

/// The room for the name (column 0) or a number in a row.
fn cell(row: Rect, column: usize) -> Rect {
    let width = (row.width() * 0.13).min(130.0);
    let right = row.right() - 16.0 - (3 - column) as f32 * width;
    row.with_min_x(if column == 0 { row.left() + 44.0 } else { right - width }).with_max_x(right)
}

/// Returns whether the row was clicked.
fn entry_row<E: ListedEntry>(ui: &mut Ui, entry: &E, is_built_in: bool, is_selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ENTRY_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_selected, entry.name()));
    let fill = if is_selected || response.hovered() { palette::CONTROL } else { palette::CARD };
    ui.painter().rect(
        rect,
        corner::CONTROL,
        fill,
        (if is_selected { 2.0 } else { 0.0 }, palette::ACCENT),
        StrokeKind::Inside,
    );
    entry.paint(ui, Rect::from_center_size(rect.left_center() + vec2(22.0, 0.0), Vec2::splat(ENTRY_HEIGHT - 6.0)));

    let name = fitted(ui, entry.name().as_str(), bold(Size::Body), palette::TEXT, cell(rect, 0).width());
    let name_rect = Align2::LEFT_CENTER.align_size_within_rect(name.size(), cell(rect, 0));
    ui.painter().galley(name_rect.min, name, palette::TEXT);
    if is_built_in {
        ui.painter().text(
            name_rect.right_center() + vec2(10.0, 1.0),
            Align2::LEFT_CENTER,
            "built in",
            regular(Size::Small),
            palette::MUTED,
        );
    }
    for (number, column) in entry.cells().into_iter().zip(1..) {
        ui.painter().text(
            cell(rect, column).right_center(),
            Align2::RIGHT_CENTER,
            number,
            regular(Size::Body),
            palette::TEXT,
        );
    }
    response.clicked()
}
