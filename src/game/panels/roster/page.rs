//! A page of fighters or of teams: the table, and the editor beside it.

use bevy_egui::egui::{
    Align2, Button, Key, Margin, Panel, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::shelf::{Filter, Listing, Shelved};
use crate::files::roster::{Edit, Roster};
use crate::game::palette;
use crate::game::panels::keeping::Library;
use crate::game::panels::shortcuts::{pressed, submitted};
use crate::game::panels::theme::{bold, regular};
use crate::game::panels::widgets::{
    button, fitted, form_with_footer, named, panel, primary, problem, sheet, small, strong,
};
use crate::rules::{Side, grouped};

const ROW: f32 = 34.0;

/// The entry being edited.
struct Selection<E: Shelved> {
    original: E,
    form: E::Form,
}

pub struct Page<E: Shelved> {
    pub filter: Filter,
    listing: Listing,
    selection: Option<Selection<E>>,
    /// The roster's revision when the selection was last checked against it.
    revision: u64,
    /// A row to bring into view.
    reveal: Option<usize>,
}

impl<E: Shelved> Default for Page<E> {
    fn default() -> Self {
        Self { filter: Filter::default(), listing: Listing::default(), selection: None, revision: 0, reveal: None }
    }
}

impl<E: Shelved> Selection<E> {
    fn of(entry: &E) -> Self {
        Self { original: entry.clone(), form: entry.form() }
    }

    /// What Save would save: `None` if nothing has changed.
    fn changed(&self, library: &Library) -> Result<Option<E>, String> {
        let entry = E::from_form(&self.form).map_err(|error| error.to_string())?;
        if E::from_form(&self.original.form()).is_ok_and(|original| original == entry) {
            Ok(None)
        } else if entry.key() != self.original.key() && library.roster().saved::<E>(entry.name().as_str()).is_some() {
            Err(format!("Another saved {} is called {}", E::KIND, entry.name()))
        } else {
            Ok(Some(entry))
        }
    }

    fn save(&mut self, library: &mut Library) {
        if let Ok(Some(entry)) = self.changed(library) {
            let renamed =
                if entry.key() == self.original.key() { Roster::default() } else { self.original.clone().alone() };
            library.change(Edit::new(renamed, entry.clone().alone()), format!("Saved {}.", entry.name()));
            self.original = entry;
        }
    }
}

impl<E: Shelved> Page<E> {
    /// Saves a copy of `entry` under a free name, and opens it.
    pub fn add(&mut self, library: &mut Library, mut entry: E, name: &str) {
        if self.select(library, None)
            && let Some(name) = library.roster().free_name::<E>(name)
        {
            *entry.name_mut() = name;
            self.filter.search.clear();
            self.selection = Some(Selection::of(&entry));
            library.put(entry);
            self.listing.update::<E>(library, &self.filter);
            self.reveal = self.selected_row(library);
        }
    }

    /// Moves on to another entry. Edits to the last one are saved; if they cannot be, it stays and this is false.
    fn select(&mut self, library: &mut Library, entry: Option<E>) -> bool {
        if let Some(selection) = &mut self.selection {
            if let Err(reason) = selection.changed(library) {
                library.notices.problem(format!("{reason}. Fix that, or press Revert, before moving on."));
                return false;
            }
            selection.save(library);
        }
        self.selection = entry.as_ref().map(Selection::of);
        true
    }

    fn selected_row(&self, library: &Library) -> Option<usize> {
        let name = self.selection.as_ref()?.original.name();
        (0..self.listing.len())
            .find(|&row| self.listing.get::<E>(library, row).is_some_and(|(entry, _)| entry.name() == name))
    }

    /// Shows the page. Returns an entry to load into a side of its battle's form.
    pub fn show(&mut self, ui: &mut Ui, library: &mut Library) -> Option<(Side, E)> {
        self.listing.update::<E>(library, &self.filter);
        // An undo, or a command, may have changed the entry since it was opened.
        let is_stale =
            |it: &mut Selection<E>| library.roster().find::<E>(it.original.name().as_str()) != Some(&it.original);
        if std::mem::replace(&mut self.revision, library.revision()) != library.revision()
            && let Some(stale) = self.selection.take_if(is_stale)
        {
            self.selection = library.roster().find(stale.original.name().as_str()).map(Selection::of);
        }
        if self.selection.is_none() {
            self.selection = self.listing.get(library, 0).map(|(entry, _)| Selection::of(entry));
        }

        let editor = panel(Panel::right("roster editor"), 320.0, palette::PANEL, Margin::same(10));
        let used = editor.show(ui, |ui| self.editor(ui, library)).inner;
        self.listing.update::<E>(library, &self.filter);
        sheet(ui, |ui| {
            self.headings(ui);
            self.rows(ui, library);
        });
        used
    }

    fn editor(&mut self, ui: &mut Ui, library: &mut Library) -> Option<(Side, E)> {
        let selection = self.selection.as_mut()?;
        let is_submitted = submitted(ui);
        let is_saved = E::all_in(library.roster()).iter().any(|entry| entry.name() == selection.original.name());
        let (mut used, mut copy, mut delete) = (None, false, false);
        form_with_footer(
            ui,
            selection,
            |ui, selection| E::fields(ui, &mut selection.form),
            |ui, selection| {
                let changed = selection.changed(library);
                match &changed {
                    Err(reason) if E::from_form(&selection.form).is_ok() => problem(ui, reason),
                    Ok(Some(_)) => _ = ui.label(small("Changed, and not saved yet.", palette::ACCENT)),
                    _ if !is_saved => {
                        _ = ui.label(small("Built in. Saving a change keeps your own version.", palette::MUTED))
                    }
                    _ => {}
                }
                ui.horizontal(|ui| {
                    for side in Side::BOTH {
                        let button = Button::new(strong(
                            format!("{} Use on side {}", icon::SWORD, side.number()),
                            13.0,
                            palette::side(side),
                        ));
                        if named(ui.add_sized(vec2(147.0, 28.0), button), &format!("Use on side {}", side.number()))
                            .clicked()
                        {
                            used = E::from_form(&selection.form).ok().map(|entry| (side, entry));
                        }
                    }
                });
                ui.horizontal(|ui| {
                    ui.spacing_mut().interact_size.y = 32.0;
                    if changed == Ok(None) {
                        copy = button(ui, icon::COPY, "Copy").clicked();
                    } else if button(ui, icon::ARROW_U_UP_LEFT, "Revert").clicked() {
                        selection.form = selection.original.form();
                    }
                    let remove = ui.add_enabled_ui(is_saved, |ui| button(ui, icon::TRASH, "Delete")).inner;
                    delete = remove.on_disabled_hover_text("Built-in entries cannot be deleted.").clicked()
                        || is_saved && pressed(ui, Key::Delete);
                    if primary(ui, "Save", vec2(ui.available_width(), 32.0), matches!(changed, Ok(Some(_)))).clicked()
                        || is_submitted
                    {
                        selection.save(library);
                    }
                });
            },
        );

        let entry = selection.original.clone();
        if delete {
            let news = format!("Deleted {}.", selection.original.name());
            library.change(Edit::new(selection.original.clone().alone(), Roster::default()), news);
            self.selection = None;
        } else if copy {
            self.selection = None;
            self.add(library, entry.clone(), entry.name().as_str());
        }
        used
    }

    fn headings(&mut self, ui: &mut Ui) {
        let has_scroll_bar = self.listing.len() as f32 * (ROW + 2.0) > ui.available_height() - 30.0;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width() - if has_scroll_bar { 8.0 } else { 0.0 }, 26.0));
        let name = format!("Name ({})", grouped(self.listing.len() as u64));
        for (column, heading) in [name.as_str()].into_iter().chain(E::HEADINGS).enumerate() {
            let area = cell(rect, column);
            let response = ui.interact(area, ui.id().with(("sort", column)), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Sort by {heading}")));
            let direction = self.filter.sort.filter(|&(sorted, _)| sorted == column).map(|(_, downwards)| downwards);
            if response.clicked() {
                self.filter.sort = Some((column, direction == Some(false)));
            }
            let arrow = direction.map_or("", |downwards| if downwards { " ▼" } else { " ▲" });
            let color = if direction.is_some() || response.hovered() { palette::ACCENT } else { palette::MUTED };
            let (at, anchor) = if column == 0 {
                (area.left_center(), Align2::LEFT_CENTER)
            } else {
                (area.right_center(), Align2::RIGHT_CENTER)
            };
            ui.painter().text(at, anchor, format!("{heading}{arrow}"), bold(13.0), color);
        }
    }

    fn rows(&mut self, ui: &mut Ui, library: &mut Library) {
        let count = self.listing.len();
        if count == 0 {
            ui.label(small(format!("No {} has \"{}\" in its name.", E::KIND, self.filter.search), palette::MUTED));
            return;
        }
        let mut chosen = None;
        let shift = isize::from(pressed(ui, Key::ArrowDown)) - isize::from(pressed(ui, Key::ArrowUp));
        if shift != 0 {
            chosen = Some(self.selected_row(library).map_or(0, |row| row.saturating_add_signed(shift).min(count - 1)));
            self.reveal = chosen;
        }

        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().id_salt(E::KIND).auto_shrink(false).show_rows(ui, ROW, count, |ui, rows| {
            if let Some(row) = self.reveal.take() {
                let top = ui.max_rect().min + vec2(0.0, (row as f32 - rows.start as f32) * (ROW + 2.0));
                ui.scroll_to_rect(Rect::from_min_size(top, Vec2::splat(ROW)), None);
            }
            for row in rows {
                let Some((entry, is_built_in)) = self.listing.get::<E>(library, row) else { continue };
                let is_selected = self.selection.as_ref().is_some_and(|it| it.original.name() == entry.name());
                if entry_row(ui, entry, is_built_in, is_selected) && !is_selected {
                    chosen = Some(row);
                }
            }
        });
        if let Some(entry) = chosen.and_then(|row| self.listing.get::<E>(library, row)).map(|(entry, _)| entry.clone())
        {
            self.select(library, Some(entry));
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
fn entry_row<E: Shelved>(ui: &mut Ui, entry: &E, is_built_in: bool, is_selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_selected, entry.name()));
    let fill = if is_selected || response.hovered() { palette::CONTROL } else { palette::CARD };
    ui.painter().rect(rect, 6, fill, (if is_selected { 2.0 } else { 0.0 }, palette::ACCENT), StrokeKind::Inside);
    entry.paint(ui, Rect::from_center_size(rect.left_center() + vec2(22.0, 0.0), Vec2::splat(ROW - 6.0)));

    let name = fitted(ui, entry.name().as_str(), bold(14.0), palette::TEXT, cell(rect, 0).width());
    let name_rect = Align2::LEFT_CENTER.align_size_within_rect(name.size(), cell(rect, 0));
    ui.painter().galley(name_rect.min, name, palette::TEXT);
    if is_built_in {
        ui.painter().text(
            name_rect.right_center() + vec2(10.0, 1.0),
            Align2::LEFT_CENTER,
            "built in",
            regular(12.0),
            palette::MUTED,
        );
    }
    for (number, column) in entry.numbers().into_iter().zip(1..) {
        ui.painter().text(
            cell(rect, column).right_center(),
            Align2::RIGHT_CENTER,
            grouped(number),
            regular(14.0),
            palette::TEXT,
        );
    }
    response.clicked()
}
